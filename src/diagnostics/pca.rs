//! The charts that only PCA has: its axes, its correlations, and the covariance before and after it.

use crate::base::format::{format_significant, make_numbered_names};
use crate::diagnostics::heatmap::{MAX_SIDE_LENGTH, format_subset_note, select_names};
use crate::diagnostics::{DiagnosticContext, Emphasis, LazyDiagnostic, Placement, Section, Space, linear, weights};
use crate::linalg::{Eigenpairs, Matrix, copy_first_columns, matmul};
use crate::preprocessing::{Features, PreparedData};

/// The correlations are computed for this many components, and for any further ones up to the last that is plotted.
const MIN_CORRELATION_COLUMN_COUNT: usize = 5;

/// Returns the overlay that draws the principal `axes` on the input plot.
pub(crate) fn create_axes_overlay<'a>(
    context: &'a DiagnosticContext,
    data: &'a PreparedData,
    axes: &'a Matrix,
) -> LazyDiagnostic<'a> {
    LazyDiagnostic::new(
        Space::Input.to_overlay_placement(data.image_width().is_none()),
        "axes",
        "Principal axes",
        move || {
            let directions = context.orient_columns(linear::scale_to_data(data.expect_features(), axes));
            let arrows = linear::create_arrows(context, &directions, "PC", Emphasis::Result);
            Ok(Space::Input.plot_marks(vec![arrows]).with_caption(""))
        },
    )
}

/// Returns the correlation circle and the ranked correlations. `axes` has at least two columns.
pub(crate) fn list_correlation_diagnostics<'a>(
    context: &'a DiagnosticContext,
    features: &'a Features,
    axes: &'a Matrix,
) -> [LazyDiagnostic<'a>; 2] {
    let section = Placement::Section(Section::Correlations);
    let table = LazyDiagnostic::new(section, "correlation-table", "Variable–component correlations", move || {
        let column_count =
            context.projection_axes.iter().fold(MIN_CORRELATION_COLUMN_COUNT, |count, axis| count.max(axis + 1));
        let scores = matmul(&features.centered, &copy_first_columns(axes, column_count));
        let correlations = linear::compute_correlations(features, &scores);
        let caption = "The correlation of each column with each component.";
        Ok(weights::plot_ranked_weights(context, &features.names(), &correlations, "PC").with_caption(caption))
    });
    [linear::create_correlation_circle_card(section, context, features, axes, "PC"), table]
}

/// Returns heatmaps of the covariance of `features`, and of their scores on the principal components `eigen`.
pub(crate) fn list_covariance_diagnostics<'a>(
    features: &'a Features,
    eigen: &'a Eigenpairs,
) -> [LazyDiagnostic<'a>; 2] {
    let section = Placement::Section(Section::Covariance);
    let feature_covariance =
        LazyDiagnostic::new(section, "covariance-before", "Covariance of the variables", move || {
            let total_variance = features.total_variance();
            let columns = features.select_most_variable(MAX_SIDE_LENGTH);
            let note = format_subset_note(columns.len(), features.columns.len(), "columns, the most variable");
            Ok(linear::plot_covariance(
                &features.centered.select_columns(&columns),
                select_names(&features.names(), &columns),
            )
            .with_caption(format!("The variances on the diagonal sum to {}.{note}", format_significant(total_variance)))
            .with_number("total", total_variance))
        });
    let score_covariance =
        LazyDiagnostic::new(section, "covariance-after", "Covariance of the components", move || {
            let axes = copy_first_columns(&eigen.vectors, MAX_SIDE_LENGTH);
            let retained_variance: f64 = eigen.values[..axes.ncols()].iter().sum();
            Ok(linear::plot_covariance(&matmul(&features.centered, &axes), make_numbered_names("PC", axes.ncols()))
                .with_caption(format!(
                    "No covariance is left, and the diagonal sums to {}.",
                    format_significant(retained_variance)
                ))
                .with_number("total", retained_variance)
                .with_number("first", eigen.values[0]))
        });
    [feature_covariance, score_covariance]
}
