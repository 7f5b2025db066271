//! The steps of canonical correlation analysis.

use super::worksheet::drop_noise;
use super::{Dimension, Step, Worksheet, list_steps};
use crate::algorithms::decomposition::Cca;
use crate::diagnostics::{DiagnosticContext, LazyDiagnostic};
use crate::linalg::{get_column, vector};
use crate::preprocessing::PreparedData;

static STEPS: [Step; 4] = [
    Step {
        id: "worked-within-blocks",
        title: "Covariance within each block",
        formula: "C_{xx} = \\frac{X_c^\\top X_c}{n - 1}\nC_{yy} = \\frac{Y_c^\\top Y_c}{n - 1}",
        matrices: &[("Cxx", "C_{xx}"), ("Cyy", "C_{yy}")],
        caption: "From here on, X and Y are the two blocks of columns, and c marks them as centred.",
        ..Step::EMPTY
    },
    Step {
        id: "worked-between-blocks",
        title: "Covariance between the blocks",
        formula: r"C_{xy} = C_{yx}^\top = \frac{X_c^\top Y_c}{n - 1}",
        matrices: &[("Cxy", "C_{xy}")],
        ..Step::EMPTY
    },
    Step {
        id: "worked-weights",
        title: "Canonical weights",
        formula: "$ridge$C_{xx}^{-1} C_{xy} C_{yy}^{-1} C_{yx}\\, a $eigenvalue$\\, a\nb \\propto C_{yy}^{-1} C_{yx}\\, a",
        matrices: &[("r", "r"), ("a", "a"), ("b", "b")],
        caption: "Each column is scaled so that its variate has a variance of 1. $ridgeNote$",
        ..Step::EMPTY
    },
    Step {
        id: "worked-scores",
        title: "Canonical variates",
        formula: "U = X_c\\, a\nV = Y_c\\, b\n\\rho_k = \\operatorname{corr}(u_k, v_k)",
        matrices: &[("U", "U"), ("V", "V"), ("rho", r"\rho")],
        ..Step::EMPTY
    },
];

/// `blocks` has the feature indices of blocks X and Y.
pub(crate) fn list_diagnostics<'a>(
    context: &'a DiagnosticContext,
    data: &'a PreparedData,
    blocks: [&'a [usize]; 2],
    cca: &'a Cca,
) -> Vec<LazyDiagnostic<'a>> {
    let fill_sheet = move |sheet: &mut Worksheet| {
        let features = data.expect_features();
        let rows = &Dimension::from_rows(data);
        let columns = blocks.map(|block| Dimension::new(block.len(), &|j| features.columns[block[j]].name.clone()));
        for (name, left, right) in [("Cxx", 0, 0), ("Cyy", 1, 1), ("Cxy", 0, 1)] {
            sheet.add_entries(name, &columns[left], &columns[right], &|i, j| {
                let [first, second] = [blocks[left][i], blocks[right][j]].map(|j| get_column(&features.centered, j));
                let product = drop_noise(vector::dot(first, second), vector::norm(first) * vector::norm(second));
                product / (rows.length - 1) as f64
            });
        }
        if cca.ridge > 0.0 {
            sheet.add_scalar("r", cca.ridge);
            sheet.add_text("ridge", "C \\leftarrow C + r \\operatorname{diag} C\n");
            sheet.add_text("ridgeNote", "The ridge penalty r applies to the covariance within each block.");
        }
        sheet.add_text("eigenvalue", if cca.ridge > 0.0 { r"= \lambda" } else { r"= \rho^2" });
        let pairs = &Dimension::from_prefix("Pair ", cca.component_count);
        for (weights, variates, block, columns) in [("a", "U", &cca.x, &columns[0]), ("b", "V", &cca.y, &columns[1])] {
            sheet.add_components(weights, [columns, pairs], context, &block.weights, &|_| 1.0);
            sheet.add_components(variates, [rows, pairs], context, &block.variates, &|_| 1.0);
        }
        sheet.add_row_vector("rho", pairs, &|k| cca.correlations[k]);
        Ok(())
    };
    list_steps(data, &STEPS, None, Box::new(fill_sheet))
}
