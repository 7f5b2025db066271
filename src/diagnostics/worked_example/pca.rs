//! The steps of PCA, of a table and of a given similarity matrix.

use super::low_rank::{Decomposition, PrintedEigenpairs};
use super::worksheet::{copy_corner, drop_noise};
use super::{Dimension, Step, Worksheet, list_steps};
use crate::diagnostics::{DiagnosticContext, LazyDiagnostic};
use crate::linalg::{compute_column_gram, copy_first_columns, matmul};
use crate::params::Value;
use crate::preprocessing::PreparedData;

/// The parameter that selects the covariance's divisor, and its choice for dividing by the row count.
pub(crate) const DIVISOR_PARAM: &str = "divisor";
pub(crate) const POPULATION_DIVISOR: &str = "n";

const EIGENVALUES: Step = Step {
    id: "worked-eigenvalues",
    title: "Eigenvalues",
    formula: r"\det(C - \lambda I) = 0",
    matrices: &[("lambda", r"\lambda"), ("share", r"\lambda / \operatorname{tr} C")],
    caption: "Each is the variance along one component. $omitted$",
    ..Step::EMPTY
};
const EIGENVECTORS: Step = Step {
    id: "worked-eigenvectors",
    title: "Eigenvectors",
    formula: "C v_k = \\lambda_k v_k\n\\lVert v_k \\rVert = 1",
    matrices: &[("V", "V")],
    caption: "One per column. Each could be negated; these signs are the plot's.",
    ..Step::EMPTY
};
const WHITENING_ID: &str = "worked-whitening";

static STEPS: [Step; 9] = [
    Step {
        id: "worked-means",
        title: "Means",
        formula: r"\bar x_j = \frac{1}{n} \sum_i x_{ij}",
        matrices: &[("n", "n"), ("mean", r"\bar x")],
        ..Step::EMPTY
    },
    Step {
        id: "worked-centred",
        title: "Centred table",
        formula: r"X_c = X - \mathbf{1} \bar x",
        matrices: &[("Xc", "X_c")],
        caption: "Each column now sums to 0.",
        ..Step::EMPTY
    },
    Step {
        id: "worked-scatter",
        title: "Scatter matrix",
        formula: r"S = X_c^\top X_c",
        matrices: &[("S", "S")],
        ..Step::EMPTY
    },
    Step {
        id: "worked-covariance",
        title: "Covariance matrix",
        formula: r"C = \frac{1}{$divisor$} S",
        matrices: &[("C", "C")],
        caption: "The divisor scales the eigenvalues, but not the eigenvectors. $divisorNote$",
        params: &[DIVISOR_PARAM],
    },
    EIGENVALUES,
    EIGENVECTORS,
    Step {
        id: "worked-scores",
        title: "Scores",
        formula: "Y = X_c V",
        matrices: &[("Y", "Y")],
        caption: "Each row's coordinates along the components.",
        ..Step::EMPTY
    },
    Step {
        id: WHITENING_ID,
        title: "Whitened scores",
        formula: r"z_{ik} = y_{ik} / s_k",
        matrices: &[("deviation", "s"), ("Z", "Z")],
        caption: "s is the scores' standard deviation, with divisor n − 1.",
        ..Step::EMPTY
    },
    Step {
        id: "worked-reconstruction",
        title: "Reconstruction",
        formula: r"\hat X = Y_m V_m^\top + \mathbf{1} \bar x",
        matrices: &[("m", "m"), ("Xhat", r"\hat X"), ("squaredError", r"\lVert X - \hat X \rVert_F^2")],
        caption: "From the first m columns of Y and V. The squared error is the divisor times the dropped eigenvalues' sum.",
        ..Step::EMPTY
    },
];

static MATRIX_STEPS: [Step; 3] =
    [Step { caption: "C is the given matrix. $omitted$", ..EIGENVALUES }, EIGENVECTORS, Step::COORDINATES];

/// Adds the eigenvalues times `factor`, their fractions of the total, and the eigenvectors.
fn add_eigenpairs(
    sheet: &mut Worksheet,
    context: &DiagnosticContext,
    columns: &Dimension,
    eigen: &PrintedEigenpairs,
    factor: f64,
) {
    let components = &eigen.components;
    sheet.add_row_vector("lambda", components, &|k| eigen.values[k] * factor);
    sheet.add_row_vector("share", components, &|k| eigen.values[k] / eigen.total);
    sheet.add_components("V", [columns, components], context, &eigen.vectors, &|_| 1.0);
    if components.length < columns.length {
        sheet.add_text("omitted", if eigen.is_complete { "No other is above 0." } else { "A larger m lists more." });
    }
}

/// The eigenvalues are variances with divisor n - 1.
pub(crate) fn list_diagnostics<'a>(
    context: &'a DiagnosticContext,
    data: &'a PreparedData,
    is_whitened: bool,
    decomposition: Decomposition<'a>,
) -> Vec<LazyDiagnostic<'a>> {
    let fill_sheet = move |sheet: &mut Worksheet| {
        let features = data.expect_features();
        let rows = &Dimension::from_rows(data);
        let columns = &Dimension::from_columns(data);
        let degrees_of_freedom = (rows.length - 1) as f64;
        let is_population =
            matches!(context.params.get_value(DIVISOR_PARAM), Some(Value::Text(id)) if id == POPULATION_DIVISOR);
        let divisor = if is_population { rows.length as f64 } else { degrees_of_freedom };
        sheet.add_text("divisor", if is_population { "n" } else { "n - 1" });
        if is_population {
            sheet.add_text("divisorNote", "The other tabs and the exports divide by n − 1.");
        }
        sheet.add_scalar("n", rows.length as f64);
        sheet.add_row_vector("mean", columns, &|j| {
            drop_noise(features.columns[j].mean, features.columns[j].variance.sqrt())
        });
        sheet.add_matrix("Xc", rows, columns, &features.centered);
        let scatter = compute_column_gram(&copy_first_columns(&features.centered, columns.printed_count));
        sheet.add_matrix("S", columns, columns, &scatter);
        sheet.add_entries("C", columns, columns, &|i, j| scatter[(i, j)] / divisor);

        let eigen = decomposition.select_printed(context, "PC", columns.length.min(rows.length - 1))?;
        add_eigenpairs(sheet, context, columns, &eigen, degrees_of_freedom / divisor);
        let components = &eigen.components;
        let scores = matmul(&copy_corner(&features.centered, rows.printed_count, columns.length), &eigen.vectors);
        sheet.add_components("Y", [rows, components], context, &scores, &|_| 1.0);
        sheet.add_row_vector("deviation", components, &|k| eigen.values[k].sqrt());
        sheet.add_components("Z", [rows, components], context, &scores, &|k| eigen.values[k].sqrt());
        eigen.add_reconstruction(sheet, [rows, columns], &scores, &|j| features.columns[j].mean);
        sheet.add_scalar("squaredError", eigen.sum_dropped_values() * degrees_of_freedom);
        Ok(())
    };
    list_steps(data, &STEPS, (!is_whitened).then_some(WHITENING_ID), Box::new(fill_sheet))
}

/// For a given similarity matrix.
pub(crate) fn list_matrix_diagnostics<'a>(
    context: &'a DiagnosticContext,
    data: &'a PreparedData,
    decomposition: Decomposition<'a>,
) -> Vec<LazyDiagnostic<'a>> {
    let fill_sheet = move |sheet: &mut Worksheet| {
        let rows = &Dimension::from_rows(data);
        let eigen = decomposition.select_printed(context, "PC", rows.length)?;
        add_eigenpairs(sheet, context, rows, &eigen, 1.0);
        let components = &eigen.components;
        sheet.add_components("Y", [rows, components], context, &eigen.vectors, &|k| eigen.values[k].sqrt().recip());
        Ok(())
    };
    list_steps(data, &MATRIX_STEPS, None, Box::new(fill_sheet))
}
