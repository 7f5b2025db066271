//! The steps of the singular value decomposition.

use super::preprocessing::copy_samples;
use super::{Decomposition, Dimension, Step, Worksheet, list_steps};
use crate::diagnostics::{DiagnosticContext, LazyDiagnostic};
use crate::linalg::{compute_column_gram, compute_row_gram, matmul};
use crate::preprocessing::PreparedData;

static STEPS: [Step; 8] = [
    Step {
        id: "worked-column-products",
        title: "Products of the columns",
        formula: r"X^\top X = V S^2 V^\top",
        matrices: &[("XtX", r"X^\top X")],
        ..Step::EMPTY
    },
    Step {
        id: "worked-row-products",
        title: "Products of the rows",
        formula: r"X X^\top = U S^2 U^\top",
        matrices: &[("XXt", r"X X^\top")],
        ..Step::EMPTY
    },
    Step {
        id: "worked-singular-values",
        title: "Singular values",
        formula: r"s_k = \sqrt{\lambda_k}",
        matrices: &[("lambda", r"\lambda"), ("S", "S")],
        caption: "Both products have the eigenvalues λ. $omitted$",
        ..Step::EMPTY
    },
    Step {
        id: "worked-right-vectors",
        title: "Right singular vectors",
        formula: r"X^\top X v_k = \lambda_k v_k",
        matrices: &[("V", "V")],
        caption: "One per column, of length 1, with the plot's signs.",
        ..Step::EMPTY
    },
    Step {
        id: "worked-left-vectors",
        title: "Left singular vectors",
        formula: "U = X V S^{-1}",
        matrices: &[("U", "U")],
        ..Step::EMPTY
    },
    Step { id: "worked-scores", title: "Coordinates", formula: "Y = U S", matrices: &[("Y", "Y")], ..Step::EMPTY },
    Step {
        id: "worked-reconstruction",
        title: "Rank-m product",
        formula: r"\hat X = U_m S_m V_m^\top",
        matrices: &[("m", "m"), ("Xhat", r"\hat X")],
        caption: "From the first m singular values and vectors.",
        ..Step::EMPTY
    },
    Step {
        id: "worked-error",
        title: "Error",
        formula: "E = X - \\hat X\n\\lVert E \\rVert_F^2 = \\sum_{k > m} s_k^2",
        matrices: &[("E", "E"), ("error", r"\lVert E \rVert_F")],
        ..Step::EMPTY
    },
];

/// `decomposition` is that of X'X.
pub(crate) fn list_diagnostics<'a>(
    context: &'a DiagnosticContext,
    data: &'a PreparedData,
    decomposition: Decomposition<'a>,
) -> Vec<LazyDiagnostic<'a>> {
    let fill_sheet = move |sheet: &mut Worksheet| {
        let rows = &Dimension::from_rows(data);
        let columns = &Dimension::from_columns(data);
        let first_columns = copy_samples(data, rows.length, columns.printed_count);
        let first_rows = copy_samples(data, rows.printed_count, columns.length);
        sheet.add_matrix("XtX", columns, columns, &compute_column_gram(&first_columns));
        sheet.add_matrix("XXt", rows, rows, &compute_row_gram(&first_rows));

        let eigen = decomposition.select_printed(context, "SV", rows.length.min(columns.length))?;
        let components = &eigen.components;
        let get_singular_value = |k: usize| eigen.values[k].sqrt();
        sheet.add_text("omitted", if eigen.is_complete { "Any others are 0." } else { "A larger m lists more." });
        sheet.add_row_vector("lambda", components, &|k| eigen.values[k]);
        sheet.add_entries("S", components, components, &|i, k| if i == k { get_singular_value(k) } else { 0.0 });
        sheet.add_components("V", [columns, components], context, &eigen.vectors, &|_| 1.0);
        let scores = matmul(&first_rows, &eigen.vectors);
        sheet.add_components("U", [rows, components], context, &scores, &get_singular_value);
        sheet.add_components("Y", [rows, components], context, &scores, &|_| 1.0);
        eigen.add_reconstruction(sheet, [rows, columns], &scores, &|_| 0.0);
        sheet.add_residuals(rows, columns);
        sheet.add_scalar("error", eigen.sum_dropped_values().sqrt());
        Ok(())
    };
    list_steps(data, &STEPS, None, Box::new(fill_sheet))
}
