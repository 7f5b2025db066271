//! A one-dimensional Isomap coordinate, on which an autoencoder with a single code is pretrained.

use crate::algorithms::manifold::embed_from_landmarks;
use crate::algorithms::neighbors::{Graph, Metric};
use crate::linalg::{Matrix, get_column, top_k_indices, vector};

/// Too few neighbors disconnect a curve, and too many connect its separate arms, so each of these counts is tried.
const NEIGHBOR_COUNTS: [usize; 4] = [3, 5, 8, 12];
const LANDMARK_COUNT: usize = 30;

/// Returns a one-dimensional Isomap coordinate of `rows`, at variance 1, or `None` if all rows are equal.
/// Among the candidates, it is the one whose order minimizes the squared distances between consecutive rows.
pub(super) fn compute_graph_ordering(rows: &Matrix) -> Option<Matrix> {
    let transposed_rows = rows.transpose();
    let compute_step_cost = |&[from, to]: &[usize; 2]| {
        vector::compute_squared_distance(get_column(&transposed_rows, from), get_column(&transposed_rows, to))
    };
    let compute_candidate = |neighbor_count: usize| {
        let graph = Graph::from_points(rows, Metric::Euclidean, neighbor_count.min(rows.nrows() - 1)).ok()?;
        let (landmarks, distances) = graph.select_landmarks(LANDMARK_COUNT);
        let codes = embed_from_landmarks(distances, &landmarks, 1).ok()?;
        let path_cost: f64 = top_k_indices(codes.as_slice(), codes.len()).array_windows().map(compute_step_cost).sum();
        Some((path_cost, codes))
    };
    let candidates = NEIGHBOR_COUNTS.into_iter().filter_map(compute_candidate);
    let (_, codes) = candidates.min_by(|(cost, _), (other_cost, _)| cost.total_cmp(other_cost))?;
    Some(codes.normalize() * (rows.nrows() as f64).sqrt())
}
