//! The per-row distortion of an embedding.

use crate::algorithms::neighbors::KdTree;
use crate::linalg::Matrix;
use crate::linalg::pairwise::Measure;

/// Returns, for each row, the fraction of its `input_neighbors` that are not among its nearest neighbors in
/// `embedding`. The lists have equal lengths.
pub(crate) fn compute_neighbor_loss(input_neighbors: &[Vec<usize>], embedding: &Matrix) -> Vec<f64> {
    let neighbor_count = input_neighbors[0].len();
    let embedding_neighbors =
        KdTree::new(embedding, Measure::SquaredEuclidean).find_neighbors(neighbor_count, |row| row);
    let mut losses = Vec::with_capacity(input_neighbors.len());
    for (input_list, embedding_list) in input_neighbors.iter().zip(embedding_neighbors) {
        let lost_count = embedding_list.iter().filter(|neighbor| !input_list.contains(&neighbor.row)).count();
        losses.push(lost_count as f64 / input_list.len() as f64);
    }
    losses
}
