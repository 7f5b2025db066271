//! The charts of both kernel methods: the kernel matrix, and components as contour maps.

use crate::algorithms::kernel::any_kernel::AnyKernel;
use crate::algorithms::kernel::components::KernelComponents;
use crate::base::Result;
use crate::base::format::{make_numbered_names, truncate_text};
use crate::diagnostics::heatmap::{format_subset_note, sample_evenly};
use crate::diagnostics::scree::Variances;
use crate::diagnostics::{
    Chart, ChartData, DiagnosticContext, LazyDiagnostic, Mark, Placement, ScalarField, Space, heatmap,
};
use crate::linalg::{self, Matrix};
use crate::preprocessing::PreparedData;
use crate::table::{Column, Role};

/// Up to this many components are drawn as contour maps.
pub(crate) const CONTOUR_MAP_COUNT: usize = 4;

/// Returns the spectrum of a kernel PCA on `row_count` rows, for its scree plot.
pub(crate) fn create_variances(values: &[f64], total: f64, row_count: usize) -> Variances {
    Variances { values: values.to_vec(), total, count: row_count - 1, unit: "variance in feature space" }
}

pub(crate) fn create_matrix_heatmap<'a>(
    placement: Placement,
    data: &'a PreparedData,
    kernel: impl Into<AnyKernel>,
    scores: &'a Matrix,
) -> LazyDiagnostic<'a> {
    let kernel = kernel.into();
    LazyDiagnostic::new(placement, "kernel-matrix", "Kernel matrix", move || {
        plot_kernel_matrix(data, &kernel, scores, false)
    })
}

pub(crate) fn create_centered_matrix_heatmap<'a>(
    data: &'a PreparedData,
    kernel: impl Into<AnyKernel>,
    scores: &'a Matrix,
) -> LazyDiagnostic<'a> {
    let kernel = kernel.into();
    LazyDiagnostic::new(Placement::Unlisted, "centred-kernel", "Centred kernel matrix", move || {
        plot_kernel_matrix(data, &kernel, scores, true)
    })
}

/// Plots the kernel matrix of evenly spaced rows. They are sorted by the first label column, or else by the first
/// column of `scores`, which reveals the matrix's blocks and bands.
fn plot_kernel_matrix(data: &PreparedData, kernel: &AnyKernel, scores: &Matrix, is_centered: bool) -> Result<Chart> {
    let features = data.expect_features();
    let labels = data.table.columns_with_role(Role::Label).next().map(Column::to_column_values);
    let candidate_rows = kernel.list_matrix_rows(scores.nrows());
    let get_sort_key =
        |&row: &usize| labels.as_ref().map_or(scores[(row, 0)], |labels| -labels.values.0[data.table_rows[row]]);
    let sort_keys: Vec<f64> = candidate_rows.iter().map(get_sort_key).collect();
    let sort_key_name = labels.map_or("the first component".into(), |labels| truncate_text(&labels.name, 24));
    let order = linalg::top_k_indices(&sort_keys, sort_keys.len());
    let rows: Vec<usize> = sample_evenly(order.len()).into_iter().map(|index| candidate_rows[order[index]]).collect();

    let mut values = kernel.compute_matrix(&features.centered, &features.means(), &rows)?;
    if is_centered {
        linalg::double_center(&mut values);
    }
    let mean = if values.mean().abs() < 1e-12 * values.amax() { 0.0 } else { values.mean() };

    let names = data.row_names(&rows);
    let description =
        if is_centered { "Similarities less their row and column means" } else { "The similarity of each pair" };
    let note = format_subset_note(rows.len(), scores.nrows(), "rows");
    Ok(heatmap::create_heatmap(&values, names.clone(), names)
        .with_caption(format!("{description}, sorted by {sort_key_name}.{note}"))
        .with_number("mean", mean))
}

/// Returns a contour overlay and a card of contour maps for the components that `transform` computes, whose names start
/// with `prefix`. Returns nothing unless `data` has two features and the input plot shows both.
pub(crate) fn list_contour_diagnostics<'a>(
    placement: Placement,
    data: &'a PreparedData,
    context: &'a DiagnosticContext,
    prefix: &'static str,
    transform: impl Fn(&Matrix) -> Matrix + Copy + 'a,
) -> Vec<LazyDiagnostic<'a>> {
    let points = &data.expect_features().centered;
    if points.ncols() != 2 || !matches!(context.input_axes[..], [0, 1] | [1, 0]) {
        return Vec::new();
    }
    // A permutation of two columns is its own inverse, so `input_axes` converts both to and from plot coordinates.
    let sample_fields = move || {
        ScalarField::sample(&points.select_columns(&context.input_axes), |grid_points| {
            context.orient_columns(transform(&grid_points.select_columns(&context.input_axes)))
        })
    };
    let overlay =
        LazyDiagnostic::new(Space::Input.to_overlay_placement(false), "contour-lines", "Contours", move || {
            let component = context.projection_axes[0];
            let marks = vec![Mark::Contours(sample_fields().swap_remove(component))];
            Ok(Space::Input.plot_marks(marks).with_caption(format!("Lines of equal {prefix}{}.", component + 1)))
        });
    let maps = LazyDiagnostic::new(placement, "contours", "Component contours", move || {
        let fields: Vec<ScalarField> = sample_fields().into_iter().take(CONTOUR_MAP_COUNT).collect();
        Ok(ChartData::Fields { titles: make_numbered_names(prefix, fields.len()), fields }
            .with_caption("Each line joins points of the input space with the same score."))
    });
    vec![overlay, maps]
}

/// Returns a caption's note on the error of `components`, if they were fitted for that diagnostic and are not exact.
/// The error of the plotted fit is among its warnings instead.
pub(crate) fn format_approximation_note(components: &KernelComponents) -> Option<String> {
    components.approximation.as_ref().map(|approximation| approximation.to_warning(true).to_string())
}
