//! Weighted averages over neighbors, which map between the input space and a graph kernel's scores.
//!
//! Every neighbor list here holds Euclidean distances, nearest first.

use crate::algorithms::neighbors::{AnchorGraph, KdTree, Neighbor};
use crate::base::random;
use crate::linalg::{Matrix, copy_row, get_column};

/// Pre-images average over a random sample of this many rows at most. Denser neighborhoods are narrower than the
/// noise, so their averages would keep it.
pub(crate) const MAX_PREIMAGE_ROW_COUNT: usize = 2000;
/// More rows remove more noise, but cut across more of the shape's curvature.
const MAX_PREIMAGE_NEIGHBOR_COUNT: usize = 15;
/// Distances that differ by less than this fraction of a neighborhood's radius differ only by rounding.
const RELATIVE_TOLERANCE: f64 = 1e-9;

/// Returns a distance just beyond the last of `neighbors`, so that equidistant neighbors have positive weights.
fn get_radius(neighbors: &[Neighbor]) -> f64 {
    (neighbors[neighbors.len() - 1].distance * (1.0 + RELATIVE_TOLERANCE)).max(f64::MIN_POSITIVE)
}

/// Returns whether the point that has these `neighbors` is at the first of them.
pub(super) fn is_coincident(neighbors: &[Neighbor]) -> bool {
    neighbors[0].distance <= RELATIVE_TOLERANCE * get_radius(neighbors)
}

/// Returns the average of the rows of `values` at `neighbors`. `get_weight` takes a neighbor's distance over the radius.
fn average_rows(neighbors: &[Neighbor], values: &Matrix, get_weight: fn(f64) -> f64) -> Vec<f64> {
    let radius = get_radius(neighbors);
    let weights: Vec<f64> = neighbors.iter().map(|neighbor| get_weight(neighbor.distance / radius)).collect();
    let total_weight: f64 = weights.iter().sum();
    let average_column = |index| {
        let column = get_column(values, index);
        neighbors.iter().zip(&weights).map(|(neighbor, weight)| weight / total_weight * column[neighbor.row]).sum()
    };
    (0..values.ncols()).map(average_column).collect()
}

/// Returns the modified Shepard interpolant of the rows of `values`, at the point that has these `neighbors`.
pub(super) fn interpolate_row(neighbors: &[Neighbor], values: &Matrix) -> Vec<f64> {
    if is_coincident(neighbors) {
        return copy_row(values, neighbors[0].row);
    }
    average_rows(neighbors, values, |distance| (distance.recip() - 1.0).powi(2))
}

/// Extends `anchor_values`, which has one row per anchor of `graph`, to all rows by interpolation.
pub(super) fn extend_from_anchors(graph: &AnchorGraph, anchor_values: &Matrix) -> Matrix {
    let neighbor_lists = graph.get_neighbor_lists();
    let mut values = Vec::new();
    for (row, neighbors) in neighbor_lists.iter().enumerate() {
        values.extend(match graph.find_anchor_index(row) {
            Some(anchor_index) => copy_row(anchor_values, anchor_index),
            None => interpolate_row(neighbors, anchor_values),
        });
    }
    Matrix::from_row_slice(neighbor_lists.len(), anchor_values.ncols(), &values)
}

/// Returns the point at each row of `scores`, by kernel regression of `training_rows` on `training_scores`.
///
/// A local average lies on the inside of a bend. Tukey's twicing cancels that bias, by adding the local average of the
/// training rows' residuals. `seed` draws the rows of a table that exceeds `MAX_PREIMAGE_ROW_COUNT`.
pub(super) fn regress_points(training_rows: &Matrix, training_scores: &Matrix, scores: &Matrix, seed: u64) -> Matrix {
    let rows = random::sample_indices(training_rows.nrows(), MAX_PREIMAGE_ROW_COUNT, seed);
    let sample_points = training_rows.select_rows(&rows);
    let sample_scores = training_scores.select_rows(&rows);
    // The last neighbor only sets the radius.
    let neighbor_count = (rows.len() / 4).clamp(1, MAX_PREIMAGE_NEIGHBOR_COUNT) + 1;
    let smooth_values = |neighbor_lists: &[Vec<Neighbor>], values: &Matrix| {
        let smooth_row = |neighbors: &Vec<Neighbor>| average_rows(neighbors, values, |distance| 1.0 - distance.powi(2));
        let averages: Vec<f64> = neighbor_lists.iter().flat_map(smooth_row).collect();
        Matrix::from_row_slice(neighbor_lists.len(), values.ncols(), &averages)
    };
    let find_neighbors = |queries| KdTree::find_euclidean_neighbors(&sample_scores, queries, neighbor_count);
    let sample_neighbors = find_neighbors(&sample_scores);
    let corrected_points = &sample_points * 2.0 - smooth_values(&sample_neighbors, &sample_points);
    let neighbor_lists = if *scores == sample_scores { sample_neighbors } else { find_neighbors(scores) };
    smooth_values(&neighbor_lists, &corrected_points)
}
