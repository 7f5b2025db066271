//! The steps of the CUR decomposition.

use super::worksheet::{copy_corner, drop_noise};
use super::{Dimension, Step, Worksheet, list_steps};
use crate::algorithms::decomposition::cur::compute_squared_column_norms;
use crate::algorithms::decomposition::{Cur, MiddleMatrix};
use crate::diagnostics::LazyDiagnostic;
use crate::linalg::pairwise::compute_squared_row_norms;
use crate::linalg::{Matrix, copy_first_columns, matmul, vector};
use crate::preprocessing::PreparedData;

/// The parameters that replace the random draws.
pub(crate) const COLUMNS_PARAM: &str = "drawnColumns";
pub(crate) const ROWS_PARAM: &str = "drawnRows";

static STEPS: [Step; 7] = [
    Step {
        id: "worked-probabilities",
        title: "Probabilities",
        formula: "p_j = \\frac{\\sum_i x_{ij}^2}{\\lVert X \\rVert_F^2}\nq_i = \\frac{\\sum_j x_{ij}^2}{\\lVert X \\rVert_F^2}",
        matrices: &[("total", r"\lVert X \rVert_F^2"), ("p", "p"), ("q", "q")],
        caption: "Each column's and each row's share of the sum of squares.",
        ..Step::EMPTY
    },
    Step {
        id: "worked-draws",
        title: "Draws",
        formula: "a_j = \\frac{1}{\\sqrt{c\\, p_j}}\nb_i = \\frac{1}{\\sqrt{r\\, q_i}}",
        matrices: &[("a", "a"), ("b", "b"), ("c", "c"), ("r", "r")],
        caption: "The scale of each of the c drawn columns and r drawn rows. To choose them, type their numbers from the probabilities, such as 2, 4, 4.",
        params: &[COLUMNS_PARAM, ROWS_PARAM],
    },
    Step {
        id: "worked-columns",
        title: "Drawn columns",
        formula: r"C_{ij} = a_j\, x_{ij}",
        matrices: &[("C", "C")],
        ..Step::EMPTY
    },
    Step {
        id: "worked-rows",
        title: "Drawn rows",
        formula: r"R_{ij} = b_i\, x_{ij}",
        matrices: &[("R", "R")],
        ..Step::EMPTY
    },
    Step {
        id: "worked-intersection",
        title: "Intersection",
        formula: r"W_{ij} = $scales$x_{ij}",
        matrices: &[("W", "W")],
        caption: "Where the drawn rows and columns cross. $intersection$",
        ..Step::EMPTY
    },
    Step {
        id: "worked-middle",
        title: "Middle matrix",
        formula: "$middle$",
        matrices: &[("U", "U")],
        caption: "The plus marks a pseudo-inverse.",
        ..Step::EMPTY
    },
    Step {
        id: "worked-reconstruction",
        title: "Product and error",
        formula: "\\hat X = C U R\nE = X - \\hat X",
        matrices: &[("Xhat", r"\hat X"), ("E", "E"), ("error", r"\lVert E \rVert_F")],
        ..Step::EMPTY
    },
];

/// Each label is `get_name(index)`, after the number that selects it as a draw.
fn create_numbered_dimension(length: usize, get_name: &dyn Fn(usize) -> String) -> Dimension {
    Dimension::new(length, &|index| {
        let name = get_name(index);
        let number = index + 1;
        if name.ends_with(&format!(" {number}")) { name } else { format!("{number}. {name}") }
    })
}

/// `samples` is X, the uncentered matrix that `cur` decomposes.
pub(crate) fn list_diagnostics<'a>(
    data: &'a PreparedData,
    samples: &'a Matrix,
    cur: &'a Cur,
) -> Vec<LazyDiagnostic<'a>> {
    let fill_sheet = move |sheet: &mut Worksheet| {
        let rows = &Dimension::from_rows(data);
        let columns = &Dimension::from_columns(data);
        let get_row_name = |row| data.row_name(row);
        let get_column_name = |column: usize| data.expect_features().columns[column].name.clone();
        let column_norms = compute_squared_column_norms(samples);
        let row_norms = compute_squared_row_norms(&copy_corner(samples, rows.printed_count, columns.length));
        let total = vector::sum(&column_norms);
        sheet.add_scalar("total", total);
        let numbered_columns = create_numbered_dimension(columns.length, &get_column_name);
        let numbered_rows = create_numbered_dimension(rows.length, &get_row_name);
        sheet.add_column_vector("p", &numbered_columns, &|j| column_norms[j] / total);
        sheet.add_column_vector("q", &numbered_rows, &|i| row_norms[i] / total);

        let factors = &cur.factors;
        let drawn_columns = &Dimension::new(cur.column_indices().len(), &|j| get_column_name(cur.column_indices()[j]));
        let drawn_rows = &Dimension::new(cur.row_indices().len(), &|i| get_row_name(cur.row_indices()[i]));
        sheet.add_scalar("c", drawn_columns.length as f64);
        sheet.add_scalar("r", drawn_rows.length as f64);
        sheet.add_column_vector("a", drawn_columns, &|j| factors.columns.scales[j]);
        sheet.add_column_vector("b", drawn_rows, &|i| factors.rows.scales[i]);
        sheet.add_matrix("C", rows, drawn_columns, cur.c());
        sheet.add_matrix("R", drawn_rows, columns, cur.r());
        sheet.add_matrix("W", drawn_rows, drawn_columns, &factors.compute_intersection(samples, cur.middle_matrix));
        let [scales, intersection, middle] = match cur.middle_matrix {
            MiddleMatrix::Projection => ["", "The optimal middle matrix does not need it.", "U = C^+ X R^+"],
            MiddleMatrix::Intersection => [r"b_i\, a_j\, ", "", "U = W^+"],
            MiddleMatrix::SquaredInverse => ["", "", "W = A \\Sigma B^\\top\nU = B (\\Sigma^+)^2 A^\\top"],
        };
        sheet.add_text("scales", scales);
        sheet.add_text("intersection", intersection);
        sheet.add_text("middle", middle);
        sheet.add_matrix("U", drawn_columns, drawn_rows, cur.u());

        let left = matmul(&copy_corner(cur.c(), rows.printed_count, drawn_columns.length), cur.u());
        sheet.add_matrix("Xhat", rows, columns, &matmul(&left, &copy_first_columns(cur.r(), columns.printed_count)));
        sheet.add_residuals(rows, columns);
        sheet.add_scalar("error", drop_noise(factors.compute_relative_error(samples, cur.u()), 100.0) * total.sqrt());
        Ok(())
    };
    list_steps(data, &STEPS, None, Box::new(fill_sheet))
}
