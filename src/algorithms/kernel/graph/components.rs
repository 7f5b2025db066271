//! The principal components of a graph kernel, with the scores of new points and their pre-images.

use std::collections::HashMap;

use crate::algorithms::decomposition::rank_cache::LowRank;
use crate::algorithms::kernel::graph::GraphKernel;
use crate::algorithms::kernel::graph::kernel_graph::Geometry;
use crate::algorithms::kernel::graph::local_average::{interpolate_row, is_coincident, regress_points};
use crate::algorithms::neighbors::{KdTree, Neighbor};
use crate::base::Message;
use crate::base::random::Random;
use crate::linalg::pairwise::Measure;
use crate::linalg::{self, Matrix, copy_first_columns, copy_row, matmul_tn};

/// The score of a point x on component c is `sum_i weights[i, c] kernel(landmark i, x) - score_offsets[c]`.
pub(super) struct Projection {
    pub weights: Matrix,
    pub score_offsets: Vec<f64>,
}

/// What the solver of either kernel returns.
pub(crate) struct GraphAxes {
    /// Training rows by components.
    pub scores: Matrix,
    /// Along each component, with n - 1 degrees of freedom. There may be more than `scores` has columns.
    pub variances: Vec<f64>,
    pub total_variance: f64,
    /// Each component's factor in the distance by which pre-images select their training rows.
    pub(super) preimage_scales: Vec<f64>,
    /// `None` if the kernel has no value at a new point, whose scores are then interpolated.
    pub(super) projection: Option<Projection>,
    pub(super) warnings: Vec<Message>,
}

/// Its methods take and return centered points. `training_rows` are those that the graph was built on.
pub(crate) struct GraphComponents {
    pub kernel: GraphKernel,
    pub axes: GraphAxes,
}

impl LowRank for GraphComponents {
    fn rank(&self) -> usize {
        self.axes.scores.ncols()
    }
}

impl GraphComponents {
    /// Applies the sign rule to `axes`.
    pub(super) fn new(kernel: GraphKernel, mut axes: GraphAxes) -> Self {
        let signs = linalg::compute_signs(&axes.scores);
        if let Some(Projection { weights, score_offsets }) = &mut axes.projection {
            linalg::scale_columns(weights, signs.clone());
            score_offsets.iter_mut().zip(&signs).for_each(|(offset, sign)| *offset *= sign);
        }
        linalg::scale_columns(&mut axes.scores, signs);
        Self { kernel, axes }
    }

    /// Returns the fraction of the total variance of each of the first `component_count` components.
    pub fn compute_variance_ratios(&self, component_count: usize) -> Vec<f64> {
        self.axes.variances[..component_count].iter().map(|variance| variance / self.axes.total_variance).collect()
    }

    /// Returns the warnings of the graph and the solver, and one about near-equal eigenvalues among the first `axis_count`.
    pub fn list_warnings(&self, axis_count: usize) -> Vec<Message> {
        self.axes.warnings.iter().cloned().chain(linalg::check_eigengaps(&self.axes.variances, axis_count)).collect()
    }

    /// Returns the scores of `points` on the first `component_count` components.
    pub fn transform(&self, training_rows: &Matrix, points: &Matrix, component_count: usize) -> Matrix {
        let GraphKernel { graph, decay_rate } = &self.kernel;
        let training_scores = copy_first_columns(&self.axes.scores, component_count);
        let weights = self.axes.projection.as_ref().map(|projection| {
            (copy_first_columns(&projection.weights, component_count), projection.score_offsets.as_slice())
        });
        let compute_scores = |neighbors: &[Neighbor]| match (&graph.geometry, &weights) {
            (Geometry::Geodesic(distances), Some((weights, offsets))) if !is_coincident(neighbors) => {
                let kernel_values = distances.compute_column(*decay_rate, &neighbors[..graph.neighbor_count]);
                matmul_tn(weights, &kernel_values).iter().zip(*offsets).map(|(score, offset)| score - offset).collect()
            }
            _ => interpolate_row(neighbors, &training_scores),
        };
        // The additional neighbor is the distance at which the interpolation weights reach zero.
        let neighbor_lists = find_training_neighbors(training_rows, points, graph.neighbor_count + 1);
        let scores: Vec<f64> = neighbor_lists.iter().flat_map(|neighbors| compute_scores(neighbors)).collect();
        Matrix::from_row_slice(points.nrows(), training_scores.ncols(), &scores)
    }

    /// Returns the pre-image of each row of `scores`, which has one column per leading component.
    pub fn inverse_transform(&self, training_rows: &Matrix, scores: &Matrix) -> Matrix {
        let [training_scores, scores] = [&self.axes.scores, scores].map(|matrix| {
            let mut scaled = copy_first_columns(matrix, scores.ncols());
            linalg::scale_columns(&mut scaled, self.axes.preimage_scales.clone());
            scaled
        });
        regress_points(training_rows, &training_scores, &scores, self.kernel.graph.seed)
    }

    /// Returns the pre-image of the projection of each row of `points` on the first `rank` components.
    pub fn reconstruct(&self, training_rows: &Matrix, points: &Matrix, rank: usize) -> Matrix {
        self.inverse_transform(training_rows, &self.transform(training_rows, points, rank))
    }
}

/// Returns the `neighbor_count` nearest `training_rows` of each of `points`. A point that equals a training row gets
/// only that row, from a hash table, because a search in many dimensions compares all pairs.
fn find_training_neighbors(training_rows: &Matrix, points: &Matrix, neighbor_count: usize) -> Vec<Vec<Neighbor>> {
    let direction = linalg::sample_normal_matrix(&mut Random::new(1), points.ncols(), 1);
    let [training_hashes, point_hashes] = [training_rows, points].map(|matrix| {
        let mut hashes = vec![0.0; matrix.nrows()];
        Measure::Dot.compute_to_point(matrix, direction.as_slice(), &mut hashes);
        hashes
    });
    let row_by_hash: HashMap<u64, usize> = training_hashes.iter().map(|hash| hash.to_bits()).zip(0..).collect();
    let mut neighbor_lists = vec![Vec::new(); points.nrows()];
    let mut unmatched_indices = Vec::new();
    for (index, hash) in point_hashes.iter().enumerate() {
        match row_by_hash.get(&hash.to_bits()) {
            Some(&row) if copy_row(training_rows, row) == copy_row(points, index) => {
                neighbor_lists[index].push(Neighbor { row, distance: 0.0 });
            }
            _ => unmatched_indices.push(index),
        }
    }
    if !unmatched_indices.is_empty() {
        let queries = points.select_rows(&unmatched_indices);
        let searched_lists = KdTree::find_euclidean_neighbors(training_rows, &queries, neighbor_count);
        for (index, neighbors) in unmatched_indices.into_iter().zip(searched_lists) {
            neighbor_lists[index] = neighbors;
        }
    }
    neighbor_lists
}
