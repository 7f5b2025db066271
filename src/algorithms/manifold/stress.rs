//! Comparison of input distances with embedding distances, on a random sample of rows.

use crate::algorithms::neighbors::Distances;
use crate::base::random::sample_indices;
use crate::linalg::Matrix;
use crate::linalg::pairwise::Measure;

/// `estimate_stress` samples at most this many rows.
pub(crate) const STRESS_SAMPLE_SIZE: usize = 1000;

/// Returns (input distance, embedding distance) for every pair among at most `max_row_count` random rows.
pub(crate) fn sample_distance_pairs(
    distances: &Distances,
    embedding: &Matrix,
    max_row_count: usize,
    seed: u64,
) -> Vec<(f64, f64)> {
    let rows = sample_indices(distances.row_count(), max_row_count, seed);
    let input_distances = distances.compute_submatrix(&rows);
    let points = embedding.select_rows(&rows);
    let squared_embedding_distances = Measure::SquaredEuclidean.compute_pairwise(&points, &points);
    let mut pairs = Vec::new();
    for j in 0..rows.len() {
        pairs.extend((0..j).map(|i| (input_distances[(i, j)], squared_embedding_distances[(i, j)].sqrt())));
    }
    pairs
}

/// Returns the normalized stress, √(Σ (input - embedding)² / Σ input²), over the pairs of a random sample of rows.
pub(crate) fn estimate_stress(distances: &Distances, embedding: &Matrix, seed: u64) -> f64 {
    let mut raw_stress = 0.0;
    let mut sum_of_squares = f64::MIN_POSITIVE;
    for (input_distance, embedding_distance) in sample_distance_pairs(distances, embedding, STRESS_SAMPLE_SIZE, seed) {
        raw_stress += (input_distance - embedding_distance).powi(2);
        sum_of_squares += input_distance * input_distance;
    }
    (raw_stress / sum_of_squares).sqrt()
}
