//! Spearman's rank correlation.

use crate::linalg::{top_k_indices, vector};

/// Ties get their mean rank. Returns 0 if either list is constant.
pub(crate) fn compute_rank_correlation(left: &[f64], right: &[f64]) -> f64 {
    let [left_ranks, right_ranks] = [left, right].map(compute_centered_ranks);
    let norm_product = vector::norm(&left_ranks) * vector::norm(&right_ranks);
    vector::dot(&left_ranks, &right_ranks) / norm_product.max(f64::MIN_POSITIVE)
}

/// Ranks `values` in descending order, and subtracts the mean rank.
fn compute_centered_ranks(values: &[f64]) -> Vec<f64> {
    let mut ranks = vec![0.0; values.len()];
    let mut first_rank = 0;
    for tied_indices in top_k_indices(values, values.len()).chunk_by(|&a, &b| values[a] == values[b]) {
        let centered_rank = first_rank as f64 + (tied_indices.len() as f64 - values.len() as f64) / 2.0;
        tied_indices.iter().for_each(|&index| ranks[index] = centered_rank);
        first_rank += tied_indices.len();
    }
    ranks
}
