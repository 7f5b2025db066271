//! The steps of kernel PCA. They read the kernel only through its values between fitted rows.

use std::cell::LazyCell;

use super::double_centering::{BlockFn, CenteredBlock, compute_grand_mean};
use super::worksheet::{drop_noise, list_indices, select_block};
use super::{Dimension, Step, Worksheet, list_steps};
use crate::algorithms::kernel::graph::GraphKernel;
use crate::algorithms::kernel::{GraphKernelKind, Kernel, KernelKind};
use crate::base::format::{format_exact, round_significant, truncate_text};
use crate::diagnostics::{DiagnosticContext, LazyDiagnostic};
use crate::linalg::Matrix;
use crate::preprocessing::PreparedData;

/// The whole matrix of this many rows takes 72 MB.
const MAX_GRAPH_ROW_COUNT: usize = 3000;

static STEPS: [Step; 5] = [
    Step {
        id: "worked-kernel",
        title: "Kernel matrix",
        formula: "K_{ij} = $kernel$",
        matrices: &[("K", "K")],
        caption: "The similarity of each pair of rows.",
        ..Step::EMPTY
    },
    Step {
        id: "worked-centred-kernel",
        title: "Centred kernel matrix",
        formula: r"\tilde K_{ij} = K_{ij} - r_i - r_j + g",
        matrices: &[("r", "r"), ("g", "g"), ("Kc", r"\tilde K")],
        caption: "r has the mean of each row of K, and g is the mean of all entries. $estimate$",
        ..Step::EMPTY
    },
    Step {
        id: "worked-eigenvectors",
        title: "Eigenvalues and eigenvectors",
        formula: "\\tilde K v_k = \\lambda_k v_k\n\\lVert v_k \\rVert = 1",
        matrices: &[("lambda", r"\lambda"), ("V", "V")],
        caption: "The scree plot shows the variances, λ / (n − 1).",
        ..Step::EMPTY
    },
    Step {
        id: "worked-alpha",
        title: "Normalisation",
        formula: "\\alpha_k = \\frac{v_k}{\\sqrt{\\lambda_k}}\n\\lambda_k\\, \\alpha_k^\\top \\alpha_k = 1",
        matrices: &[("alpha", r"\alpha")],
        caption: "With these weights on the rows, each axis has length 1 in feature space.",
        ..Step::EMPTY
    },
    Step {
        id: "worked-projection",
        title: "One point's projection",
        formula: r"y = \tilde k\, \alpha",
        matrices: &[("k", "k"), ("kc", r"\tilde k"), ("y", "y")],
        caption: "k is the row of K for $row$, centred in the same way. Click another point to see its own. $estimate$",
        ..Step::EMPTY
    },
];

/// A kernel's values between the fitted rows.
pub(crate) struct KernelValues<'a> {
    /// The entry for rows i and j, in TeX.
    pub formula: String,
    pub compute_block: Box<BlockFn<'a>>,
}

impl<'a> KernelValues<'a> {
    /// For a `kernel` that is a function of two rows of `data`.
    pub fn from_function(data: &'a PreparedData, kernel: Kernel) -> Self {
        let gamma = format_tex_number(kernel.gamma);
        let argument = format!(r"({gamma}\, x_i \cdot x_j + {})", format_tex_number(kernel.coef0)).replace("+ -", "- ");
        let formula = match kernel.kind {
            KernelKind::Linear => r"x_i \cdot x_j".into(),
            KernelKind::Poly => format!("{argument}^{{{}}}", kernel.degree),
            KernelKind::Rbf => format!(r"\exp(-{gamma}\, \lVert x_i - x_j \rVert^2)"),
            KernelKind::Sigmoid => format!(r"\tanh{argument}"),
            KernelKind::Laplacian => format!(r"\exp(-{gamma}\, \lVert x_i - x_j \rVert_1)"),
            KernelKind::Cosine => r"\frac{x_i \cdot x_j}{\lVert x_i \rVert\, \lVert x_j \rVert}".into(),
        };
        let compute_block = move |rows: &[usize], columns: &[usize]| {
            let features = data.expect_features();
            let means = features.means();
            // The fit applies the linear kernel to centered rows, which changes K but not the centered K.
            let offset = if kernel.kind == KernelKind::Linear { means } else { kernel.get_input_offset(&means) };
            let all_features = list_indices(offset.len());
            let prepare = |rows| kernel.prepare_points(&select_block(&features.centered, rows, &all_features), &offset);
            kernel.compute_matrix(&prepare(rows), &prepare(columns))
        };
        Self { formula, compute_block: Box::new(compute_block) }
    }

    /// Returns `None` if `data` has too many rows for the whole matrix of a graph `kernel`, which has no single entries.
    pub fn from_graph(data: &PreparedData, kernel: &'a GraphKernel) -> Option<Self> {
        let rows = kernel.list_matrix_rows();
        if rows.len() < data.table_rows.len() || rows.len() > MAX_GRAPH_ROW_COUNT {
            return None;
        }
        let decay_rate = format_tex_number(round_significant(kernel.decay_rate));
        let formula = match kernel.get_kind() {
            GraphKernelKind::Geodesic => format!(r"\exp(-{decay_rate}\, d_G(x_i, x_j)^2)"),
            GraphKernelKind::Diffusion => format!(r"\left[\exp(-{decay_rate}\, L)\right]_{{ij}}"),
        };
        let matrix = LazyCell::new(move || kernel.compute_matrix(&rows).expect("the fit has decomposed this kernel"));
        let compute_block = move |rows: &[usize], columns: &[usize]| select_block(&matrix, rows, columns);
        Some(Self { formula, compute_block: Box::new(compute_block) })
    }
}

fn format_tex_number(value: f64) -> String {
    let text = format_exact(value);
    match text.split_once('e') {
        Some((mantissa, exponent)) => format!(r"{mantissa} \times 10^{{{exponent}}}"),
        None => text,
    }
}

/// Prints one component for each of `variances`, which have the divisor n - 1. `scores` has at least those components.
pub(crate) fn list_diagnostics<'a>(
    context: &'a DiagnosticContext,
    data: &'a PreparedData,
    kernel: KernelValues<'a>,
    scores: &'a Matrix,
    variances: &'a [f64],
) -> Vec<LazyDiagnostic<'a>> {
    let fill_sheet = move |sheet: &mut Worksheet| {
        let rows = &Dimension::from_rows(data);
        let focused_row = context.focused_rows.last().copied().unwrap_or(0);
        // The focused row is the last of the block.
        let mut block_rows = list_indices(rows.printed_count);
        block_rows.push(focused_row);
        let grand_mean =
            compute_grand_mean(sheet, &kernel.compute_block, rows.length, Dimension::from_columns(data).length);
        let block = CenteredBlock::new(&kernel.compute_block, rows.length, &block_rows, grand_mean);
        sheet.add_text("kernel", &kernel.formula);
        sheet.add_matrix("K", rows, rows, &block.entries);
        sheet.add_row_vector("r", rows, &|i| block.row_means[i]);
        sheet.add_scalar("g", grand_mean);
        sheet.add_matrix("Kc", rows, rows, &block.centered);

        let components = &Dimension::from_prefix("KPC", variances.len());
        let get_eigenvalue = |k: usize| variances[k] * (rows.length - 1) as f64;
        sheet.add_row_vector("lambda", components, &get_eigenvalue);
        sheet.add_components("V", [rows, components], context, scores, &|k| get_eigenvalue(k).sqrt());
        sheet.add_components("alpha", [rows, components], context, scores, &get_eigenvalue);
        sheet.add_text("row", &truncate_text(&data.row_name(focused_row), 40));
        sheet.add_row_vector("k", rows, &|j| block.entries[(rows.printed_count, j)]);
        sheet.add_row_vector("kc", rows, &|j| block.centered[(rows.printed_count, j)]);
        sheet.add_row_vector("y", components, &|k| {
            drop_noise(scores[(focused_row, k)], variances[k].sqrt()) * context.get_sign(k)
        });
        Ok(())
    };
    list_steps(data, &STEPS, None, Box::new(fill_sheet))
}
