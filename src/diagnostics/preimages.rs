//! The pre-images of kernel PCA, beside the reconstruction by linear PCA.

use std::rc::Rc;

use crate::algorithms::decomposition::linear_map::reconstruct_from_axes;
use crate::algorithms::kernel::components::KernelComponents;
use crate::algorithms::kernel::preimage::PreimageSolver;
use crate::base::Result;
use crate::base::format::format_count;
use crate::diagnostics::kernel::format_approximation_note;
use crate::diagnostics::reconstruction::{Reconstructor, SECTION};
use crate::diagnostics::{Chart, DiagnosticContext, Emphasis, LazyDiagnostic, Mark, Space};
use crate::linalg::{self, Matrix};
use crate::preprocessing::PreparedData;

/// `get_components` returns a fit on all rows of `data`, with at least the rank of `context` if the kernel has it.
pub(crate) fn list_diagnostics<'a>(
    context: &'a DiagnosticContext,
    data: &'a PreparedData,
    get_components: impl Fn() -> Result<Rc<KernelComponents>> + Copy + 'a,
) -> Vec<LazyDiagnostic<'a>> {
    let features = data.expect_features();
    let rank = context.get_rank();
    let find_preimages = move |points: &Matrix| {
        Ok(PreimageSolver::new(&*get_components()?, &features.centered, rank).reconstruct(points))
    };
    let search_path =
        LazyDiagnostic::new(Space::Input.to_overlay_placement(false), "path", "Pre-image search", move || {
            const HINT: &str = "Click a point to see its path to its pre-image.";
            match context.focused_rows.last() {
                Some(&row) => Ok(plot_search_path(context, data, &*get_components()?, row)),
                None => Ok(Space::Input.plot_marks(Vec::new()).with_caption(HINT).with_hint(HINT)),
            }
        });
    let get_note = move || Ok(format_approximation_note(&*get_components()?));
    let mut diagnostics = list_reconstructions(context, data, find_preimages, get_note);
    diagnostics.insert(1, search_path);
    diagnostics
}

/// Returns the overlay of the pre-images from `find_preimages`, and then the cards. `get_note` adds to their captions.
pub(crate) fn list_reconstructions<'a>(
    context: &'a DiagnosticContext,
    data: &'a PreparedData,
    find_preimages: impl Fn(&Matrix) -> Result<Matrix> + 'a,
    get_note: impl Fn() -> Result<Option<String>> + Copy + 'a,
) -> Vec<LazyDiagnostic<'a>> {
    let features = data.expect_features();
    let rank = context.get_rank();
    let kernel_reconstructor =
        Reconstructor::new(data, context, format!("Kernel PCA, m = {rank}"), Emphasis::Result, find_preimages);
    if data.image_width().is_some() {
        return kernel_reconstructor.list_diagnostics(false).map(|diagnostic| diagnostic.with_note(get_note)).into();
    }

    // At full rank, linear PCA would reconstruct every point exactly.
    let linear_rank = rank.min(features.columns.len() - 1).max(1);
    let reconstruct_linearly = move |points: &Matrix| {
        Ok(reconstruct_from_axes(points, &features.compute_principal_components(linear_rank)?.vectors, linear_rank))
    };
    let linear_label = format!("Linear PCA, m = {linear_rank}");
    let linear_reconstructor =
        Reconstructor::new(data, context, linear_label, Emphasis::Reference, reconstruct_linearly);

    let is_tuned = data.table.ground_truth.as_ref().is_some_and(|truth| truth.kernel_defaults.is_some());
    let overlay = Space::Input.to_overlay_placement(features.columns.len() <= 2 || is_tuned);
    vec![
        kernel_reconstructor.create_residual_diagnostic(overlay, "pre-images", "Pre-images").with_note(get_note),
        kernel_reconstructor
            .create_residual_diagnostic(SECTION, "reconstruction", "Kernel PCA pre-images")
            .with_note(get_note),
        linear_reconstructor.create_residual_diagnostic(SECTION, "linear-reconstruction", "Linear PCA reconstruction"),
    ]
}

/// Plots the iterates of the pre-image search that starts from `row`.
fn plot_search_path(
    context: &DiagnosticContext,
    data: &PreparedData,
    components: &KernelComponents,
    row: usize,
) -> Chart {
    let training_rows = &data.expect_features().centered;
    let solver = PreimageSolver::new(components, training_rows, context.get_rank());
    let iterates = solver.trace_search(&linalg::copy_row(training_rows, row));
    let caption =
        format!("{} reaches its pre-image in {}.", data.row_name(row), format_count(iterates.nrows() - 1, "step"));
    let path = Mark::Path {
        points: context.select_visible_axes(Space::Input, &iterates),
        emphasis: Emphasis::Result,
        dotted: true,
    };
    Space::Input.plot_marks(vec![path]).with_caption(caption)
}
