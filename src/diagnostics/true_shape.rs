//! The noise-free shape of a generated set: its overlay, and the scores of a fit against it.

use crate::algorithms::metrics::rank_correlation::compute_rank_correlation;
use crate::base::Result;
use crate::base::format::format_significant;
use crate::diagnostics::heatmap::format_subset_note;
use crate::diagnostics::reconstruction::sample_rows;
use crate::diagnostics::{Chart, DiagnosticContext, LazyDiagnostic, Mark, Ranking, Space};
use crate::linalg::{Matrix, get_column, top_k_indices};
use crate::preprocessing::PreparedData;
use crate::table::{Role, TrueShape};

/// A sheet is drawn as its two edges, with a straight line across it at every this many vertices.
const RULING_INTERVAL: usize = 20;
/// Rows that are nearer than this to the polylines of the shape have no noise that can be measured.
const MIN_INPUT_DISTANCE: f64 = 1e-3;

/// Root mean square distances from the true shape, in the table's units.
pub(crate) struct ShapeDistances {
    input: f64,
    reconstruction: f64,
    row_count: usize,
}

impl ShapeDistances {
    /// `reconstruct` takes and returns preprocessed rows. Returns `None` unless `data` has a true shape.
    pub fn measure(
        data: &PreparedData,
        seed: u64,
        reconstruct: &dyn Fn(&Matrix) -> Result<Matrix>,
    ) -> Result<Option<Self>> {
        let Some(shape) = find_shape(data) else { return Ok(None) };
        let features = data.expect_features();
        let rows = features.centered.select_rows(&sample_rows(data, seed));
        let measure = |points: &Matrix| shape.measure_distance(&features.inverse_transform(points));
        Ok(Some(Self { input: measure(&rows), reconstruction: measure(&reconstruct(&rows)?), row_count: rows.nrows() }))
    }

    /// Returns `None` if the input has no noise.
    pub fn get_ratio(&self) -> Option<f64> {
        (self.input > MIN_INPUT_DISTANCE).then(|| self.reconstruction / self.input)
    }

    /// `total_row_count` includes the rows that were not sampled.
    pub fn plot(&self, rank: usize, total_row_count: usize) -> Chart {
        let items = [("Input".into(), self.input), (format!("Reconstructed, m = {rank}"), self.reconstruction)];
        let summary = match self.get_ratio() {
            Some(ratio) => {
                format!("The reconstruction is {ratio:.2} times as far as the input; below 1, it de-noises.")
            }
            None => "The input has no noise.".into(),
        };
        let note = format_subset_note(self.row_count, total_row_count, "rows, chosen at random");
        Ranking::new("", items, format_significant)
            .into_chart_data()
            .with_caption(format!("Root mean square distance. {summary}{note}"))
            .with_number("input", self.input)
            .with_number("reconstruction", self.reconstruction)
            .with_optional_number("ratio", self.get_ratio())
    }
}

/// Returns the shape if the features are still its coordinates, up to scaling.
pub(crate) fn find_shape(data: &PreparedData) -> Option<&TrueShape> {
    let shape = &data.table.ground_truth.as_ref()?.shape;
    let features = data.features()?;
    let has_coordinates = [features.columns.len(), features.source_count()] == [shape.dimension; 2]
        && data.table.columns[..shape.dimension].iter().all(|column| column.role == Role::Feature);
    (has_coordinates && data.options.logarithm.is_none() && data.options.row_norm.is_none()).then_some(shape)
}

/// Returns the true position of each prepared row.
pub(crate) fn find_positions(data: &PreparedData) -> Option<Vec<f64>> {
    let positions = data.table.ground_truth.as_ref()?.positions.as_ref()?;
    Some(data.table_rows.iter().map(|&row| positions[row]).collect())
}

/// Returns the absolute rank correlation of each column of `coordinates` with `positions`.
pub(crate) fn correlate_with_positions(positions: &[f64], coordinates: &Matrix) -> Vec<f64> {
    (0..coordinates.ncols())
        .map(|axis| compute_rank_correlation(positions, get_column(coordinates, axis)).abs())
        .collect()
}

/// `correlations` has one value for each of `axis_names`.
pub(crate) fn plot_position_correlations(axis_names: Vec<String>, correlations: &[f64]) -> Chart {
    // The longest bar fills the chart, so the ideal sets its scale.
    let items = axis_names.into_iter().zip(correlations.iter().copied()).chain([("Unrolled".into(), 1.0)]);
    Ranking::new("", items, |value| format!("{value:.3}"))
        .into_chart_data()
        .with_caption("The rank correlation of each axis with the position along the shape.")
        .with_number("first", correlations[0])
        .with_number("best", correlations[top_k_indices(correlations, 1)[0]])
}

pub(crate) fn create_overlay<'a>(data: &'a PreparedData, context: &'a DiagnosticContext) -> Option<LazyDiagnostic<'a>> {
    let shape = find_shape(data)?;
    Some(LazyDiagnostic::new(Space::Input.to_overlay_placement(false), "true-shape", "True shape", move || {
        let create_mark = |curve: &Vec<[f64; 3]>| {
            let (vertices, edges) = build_mesh(shape, curve);
            let points = data.expect_features().transform(&vertices);
            Mark::from_edges(context.select_visible_axes(Space::Input, &points), &edges)
        };
        Ok(Space::Input
            .plot_marks(shape.curves.iter().map(create_mark).collect())
            .with_caption("The shape that the points were drawn from, before noise."))
    }))
}

/// Returns the vertices and edges that outline one `curve` of `shape`.
fn build_mesh(shape: &TrueShape, curve: &[[f64; 3]]) -> (Matrix, Vec<[usize; 2]>) {
    let length = curve.len();
    let copy_count = if shape.width > 0.0 { 2 } else { 1 };
    let vertices = Matrix::from_fn(copy_count * length, shape.dimension, |vertex, axis| {
        curve[vertex % length][axis] + if axis == 1 && vertex >= length { shape.width } else { 0.0 }
    });
    let outline = (1..copy_count * length).filter(|vertex| vertex % length > 0).map(|vertex| [vertex - 1, vertex]);
    let rulings = (length..copy_count * length).step_by(RULING_INTERVAL).map(|vertex| [vertex - length, vertex]);
    (vertices, outline.chain(rulings).collect())
}
