//! The charts of a principal curve or surface.

use crate::algorithms::manifold::principal_curve::PrincipalCurveSolver;
use crate::base::format::format_significant;
use crate::diagnostics::{
    ChartData, DiagnosticContext, Emphasis, LazyDiagnostic, Line, LineStyle, Mark, Placement, Section, Series, Space,
};

/// Draws the spline in the input plot.
pub(crate) fn create_spline_overlay<'a>(
    context: &'a DiagnosticContext,
    solver: &'a PrincipalCurveSolver,
) -> LazyDiagnostic<'a> {
    LazyDiagnostic::new(Space::Input.to_overlay_placement(true), "curve", get_spline_title(solver), || {
        let points = context.select_visible_axes(Space::Input, &solver.spline.get_nodes());
        let mark = if solver.spline.parameter_count() == 1 {
            Mark::Path { points, emphasis: Emphasis::Result, dotted: false }
        } else {
            Mark::from_edges(points, &solver.spline.list_supported_edges())
        };
        let caption =
            if solver.is_graph_initialized { "Started along the neighbour graph." } else { "Started from PCA." };
        Ok(Space::Input.plot_marks(vec![mark]).with_caption(caption))
    })
}

/// Plots the mean squared error against the step, with that of PCA as a baseline.
pub(crate) fn create_error_card(solver: &PrincipalCurveSolver) -> LazyDiagnostic<'_> {
    LazyDiagnostic::new(Placement::Section(Section::Fit), "error", "Reconstruction error", || {
        let last_step = solver.errors.len().max(2) as f64 - 1.0;
        let lines = vec![
            Line::from_sequence(get_spline_title(solver), LineStyle::Solid, 0, solver.errors.iter().copied()),
            Line::new("PCA", LineStyle::Reference, [(0.0, solver.pca_error), (last_step, solver.pca_error)]),
        ];
        let caption = format!(
            "Now {}, against PCA's {}.",
            format_significant(solver.get_error()),
            format_significant(solver.pca_error)
        );
        Ok(ChartData::Series(Series { logarithmic: true, ..Series::new("Step", "Mean squared error", lines) })
            .with_caption(caption)
            .with_number("error", solver.get_error())
            .with_number("pca", solver.pca_error))
    })
}

fn get_spline_title(solver: &PrincipalCurveSolver) -> &'static str {
    if solver.spline.parameter_count() == 1 { "Curve" } else { "Surface" }
}
