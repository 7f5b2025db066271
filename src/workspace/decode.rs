//! The Decode tool, which maps a position in the projection back to the input space.

use std::cell::LazyCell;
use std::rc::Rc;

use crate::base::Result;
use crate::base::format::format_significant;
use crate::diagnostics::heatmap::format_subset_note;
use crate::diagnostics::reconstruction::create_image_row;
use crate::diagnostics::{
    Chart, ChartData, DiagnosticContext, DragTarget, LazyDiagnostic, Mark, Placement, Ranking, Section, Space,
};
use crate::fit::Fit;
use crate::linalg::pairwise::Measure;
use crate::linalg::vector::are_all_finite;
use crate::linalg::{self, Matrix, top_k_indices};
use crate::workspace::ViewRequest;

const OVERLAY_ID: &str = "decode";
const PLACEMENT: Placement = Placement::Section(Section::Decoded);
const NEIGHBOR_COUNT: usize = 5;
const MAX_LISTED_FEATURE_COUNT: usize = 10;
const HINT: &str = "Click or drag anywhere.";

struct DecodedPoint {
    /// One row, with every coordinate of the fit.
    coordinates: Matrix,
    /// One row, in preprocessed units.
    point: Matrix,
    /// The rows that are nearest along the plotted axes, nearest first.
    neighbors: Vec<usize>,
    /// Whether `point` is the mean of `neighbors`, because the method has no inverse.
    is_neighbor_mean: bool,
}

/// `position` is along the axes of `context`; without one, the mean is decoded. While the tool is disabled, only its
/// overlay is listed.
pub fn list_diagnostics<'a>(
    fit: &'a Fit,
    context: &'a DiagnosticContext,
    request: &ViewRequest,
    position: Option<Vec<f64>>,
) -> Vec<LazyDiagnostic<'a>> {
    let Some(features) = fit.data.features() else { return Vec::new() };
    let decoded = Rc::new(LazyCell::new(move || decode_position(fit, context, position)));
    let create_diagnostic = |placement, id, title, plot: Box<dyn Fn(&DecodedPoint) -> Chart + 'a>| {
        let decoded = decoded.clone();
        LazyDiagnostic::new(placement, id, title, move || (**decoded).as_ref().map(&plot).map_err(Clone::clone))
    };
    let create_marker = move |space: Space, point: &Matrix| {
        space.plot_marks(vec![Mark::Marker { points: context.select_visible_axes(space, point) }])
    };
    let plot_position = move |decoded: &DecodedPoint| {
        let marker = create_marker(Space::Projection, &decoded.coordinates);
        if decoded.is_neighbor_mean {
            marker.with_caption(format!(
                "This method has no inverse, so the {} nearest rows are averaged.",
                decoded.neighbors.len()
            ))
        } else {
            marker.with_caption(HINT).with_hint(HINT)
        }
    };
    let overlay =
        create_diagnostic(Space::Projection.to_overlay_placement(false), OVERLAY_ID, "Decode", Box::new(plot_position));
    let mut diagnostics = vec![overlay.with_drag_target(DragTarget::Position)];
    if !request.is_overlay_enabled(OVERLAY_ID) {
        return diagnostics;
    }
    let plot_point = move |decoded: &DecodedPoint| create_marker(Space::Input, &decoded.point).with_caption("");
    diagnostics.push(create_diagnostic(
        Space::Input.to_overlay_placement(true),
        "decoded-point",
        "Decoded point",
        Box::new(plot_point),
    ));
    let Some(width) = fit.data.image_width() else {
        let plot = Box::new(|decoded: &DecodedPoint| plot_values(fit, &decoded.point));
        diagnostics.push(create_diagnostic(PLACEMENT, "decoded-row", "Decoded row", plot));
        return diagnostics;
    };
    let plot_images = move |points: &Matrix, caption: &str| {
        ChartData::Images {
            width,
            signed: false,
            rows: vec![create_image_row("", &features.inverse_transform(points))],
        }
        .with_caption(caption)
    };
    let plot_image = move |decoded: &DecodedPoint| plot_images(&decoded.point, "Nobody wrote this one.");
    let plot_neighbors = move |decoded: &DecodedPoint| {
        plot_images(&features.centered.select_rows(&decoded.neighbors), "The real images around it, nearest first.")
    };
    diagnostics.push(create_diagnostic(PLACEMENT, "decoded-row", "Decoded image", Box::new(plot_image)));
    diagnostics.push(create_diagnostic(PLACEMENT, "decoded-nearest", "Nearest neighbours", Box::new(plot_neighbors)));
    diagnostics
}

/// Axes that are not plotted take their mean.
fn decode_position(fit: &Fit, context: &DiagnosticContext, position: Option<Vec<f64>>) -> Result<DecodedPoint> {
    let embedding = fit.coordinates()?;
    let mut coordinates = compute_mean_row(&embedding);
    for (&axis, value) in context.projection_axes.iter().zip(position.into_iter().flatten()) {
        coordinates[axis] = value;
    }
    let distances = Measure::SquaredEuclidean.compute_pairwise(
        &embedding.select_columns(&context.projection_axes),
        &coordinates.select_columns(&context.projection_axes),
    );
    let neighbors = top_k_indices((-distances).as_slice(), NEIGHBOR_COUNT);
    let inverse = fit.model.as_inverse_transform().map(|model| model.inverse_transform(&coordinates));
    let inverse = inverse.filter(|point| are_all_finite(point.as_slice()));
    let is_neighbor_mean = inverse.is_none();
    let point =
        inverse.unwrap_or_else(|| compute_mean_row(&fit.data.expect_features().centered.select_rows(&neighbors)));
    Ok(DecodedPoint { coordinates, point, neighbors, is_neighbor_mean })
}

fn compute_mean_row(matrix: &Matrix) -> Matrix {
    Matrix::from_vec(1, matrix.ncols(), linalg::compute_column_means(matrix))
}

/// Plots the features of `point` with the largest z-scores, labeled with their values in the table's units.
fn plot_values(fit: &Fit, point: &Matrix) -> Chart {
    let features = fit.data.expect_features();
    let get_z_score = |index: usize| point[index] / features.columns[index].variance.sqrt().max(f64::MIN_POSITIVE);
    let magnitudes: Vec<f64> = (0..features.columns.len()).map(|index| get_z_score(index).abs()).collect();
    let mut indices = top_k_indices(&magnitudes, MAX_LISTED_FEATURE_COUNT);
    indices.sort_unstable();
    let items = indices
        .iter()
        .map(|&index| (fit.data.format_axis_title(features.columns[index].source_index), get_z_score(index)));
    let mut ranking = Ranking::new("", items, format_significant).with_signed_colors();
    let table_row = features.inverse_transform(point);
    for (item, &index) in ranking.items.iter_mut().zip(&indices) {
        item.text = format_significant(table_row[features.columns[index].source_index]);
    }
    let note = format_subset_note(indices.len(), features.columns.len(), "columns, the most unusual");
    ranking
        .into_chart_data()
        .with_caption(format!("Bars show how far each value is above (red) or below (blue) its mean.{note}"))
}
