//! The geodesic kernel, exp(-gamma d²) for the shortest-path distance d.

use crate::algorithms::kernel::eigendecomposition::CenteredKernelEigen;
use crate::algorithms::kernel::graph::components::{GraphAxes, Projection};
use crate::algorithms::kernel::graph::get_max_component_count;
use crate::algorithms::kernel::{Kernel, KernelKind};
use crate::algorithms::neighbors::shortest_paths::relax_edge;
use crate::algorithms::neighbors::{GeodesicMatrix, Graph, Neighbor};
use crate::base::random::{self, Random};
use crate::base::{Approximation, Message, Result};
use crate::linalg::{self, Matrix, copy_first_columns, get_column, matmul, matmul_tn, vector};

/// Up to this many nodes, every node is a landmark. Their distances take 72 MB.
pub(super) const MAX_EXACT_NODE_COUNT: usize = 3000;
/// Above that, the landmark count is a multiple of this, which is two batches of a `GeodesicMatrix`.
const MIN_LANDMARK_COUNT: usize = 2 * linalg::BATCH_SIZE;
const MAX_LANDMARK_COUNT: usize = 512;
/// Between those limits, the landmark count keeps nodes × landmarks near this value.
const TARGET_DISTANCE_COUNT: usize = 6_400_000;

pub(super) struct LandmarkDistances {
    /// Ascending.
    pub landmark_nodes: Vec<usize>,
    /// Landmarks by nodes.
    distances: Matrix,
    pub default_gamma: f64,
}

impl LandmarkDistances {
    pub fn new(graph: &Graph, seed: u64) -> Self {
        let node_count = graph.neighbor_lists.len();
        let (landmark_nodes, distances) = if node_count <= MAX_EXACT_NODE_COUNT {
            ((0..node_count).collect(), graph.compute_geodesic_distances())
        } else {
            let landmark_count = (TARGET_DISTANCE_COUNT / node_count).clamp(MIN_LANDMARK_COUNT, MAX_LANDMARK_COUNT);
            let nodes = random::sample_indices(node_count, landmark_count.next_multiple_of(MIN_LANDMARK_COUNT), seed);
            let distances = GeodesicMatrix::new(graph).compute_distances_from(&nodes);
            (nodes, distances)
        };
        let mean_squared_distance = vector::dot(distances.as_slice(), distances.as_slice()) / distances.len() as f64;
        Self { landmark_nodes, distances, default_gamma: 0.5 / mean_squared_distance.max(f64::MIN_POSITIVE) }
    }

    /// Returns the kernel matrix among `nodes`, which must be landmarks.
    pub fn compute_matrix(&self, gamma: f64, nodes: &[usize]) -> Matrix {
        let indices: Vec<usize> =
            nodes.iter().map(|&node| self.landmark_nodes.partition_point(|&landmark| landmark < node)).collect();
        apply_kernel(gamma, self.distances.select_columns(nodes).select_rows(&indices))
    }

    /// Returns the kernel values between the landmarks and a new point, as a column. Its shortest paths start with an
    /// edge to one of its `neighbors`.
    pub fn compute_column(&self, gamma: f64, neighbors: &[Neighbor]) -> Matrix {
        let mut distances = Matrix::repeat(self.landmark_nodes.len(), 1, f64::INFINITY);
        for neighbor in neighbors {
            relax_edge(distances.as_mut_slice(), get_column(&self.distances, neighbor.row), neighbor.distance);
        }
        apply_kernel(gamma, distances)
    }

    pub fn fit(&self, gamma: f64, component_count: usize) -> Result<GraphAxes> {
        let values = apply_kernel(gamma, self.distances.clone());
        if values.is_square() {
            return fit_square_matrix(gamma, values, component_count);
        }
        // The error is measured against the estimate from a random half of the landmarks.
        let landmark_count = self.landmark_nodes.len();
        let subset = &Random::new(1).sample_permutation(landmark_count)[..landmark_count / 2];
        let subset_nodes: Vec<usize> = subset.iter().map(|&index| self.landmark_nodes[index]).collect();
        let coarse_axes = fit_by_nystrom(gamma, &values.select_rows(subset), &subset_nodes).ok();
        let mut axes = fit_by_nystrom(gamma, &values, &self.landmark_nodes)?;
        let get_coordinates = |axes: &GraphAxes| copy_first_columns(&axes.scores, component_count);
        let error = coarse_axes
            .map(|coarse| linalg::compute_procrustes_distance(&get_coordinates(&coarse), &get_coordinates(&axes)))
            .transpose()?;
        let description = Message::SampledKernelMatrix { row_count: landmark_count };
        axes.warnings.push(Approximation { description, error }.to_warning(true));
        Ok(axes)
    }
}

/// Replaces each of `distances` by the kernel's value.
fn apply_kernel(gamma: f64, mut distances: Matrix) -> Matrix {
    vector::map_in_place(distances.as_mut_slice(), |distance| distance * distance);
    Kernel::new(KernelKind::Rbf, gamma).evaluate_in_place(distances.as_mut_slice());
    distances
}

/// Fits kernel PCA to the full kernel `matrix`.
fn fit_square_matrix(gamma: f64, matrix: Matrix, component_count: usize) -> Result<GraphAxes> {
    let degrees_of_freedom = (matrix.nrows() - 1) as f64;
    let mut centered = CenteredKernelEigen::from_matrix(Kernel::new(KernelKind::Rbf, gamma), matrix, component_count)?;
    let (scores, weights, score_offsets) = centered.compute_projection()?;
    Ok(GraphAxes {
        preimage_scales: vec![1.0; scores.ncols()],
        scores,
        variances: centered.eigen.values.iter().map(|value| value / degrees_of_freedom).collect(),
        total_variance: centered.trace / degrees_of_freedom,
        projection: Some(Projection { weights, score_offsets }),
        warnings: centered.eigen.list_warnings(),
    })
}

/// Projects all nodes on the leading kernel principal components of the landmarks, and returns the PCA of those
/// projections. `values` is the kernel matrix of `landmark_nodes` by all nodes.
fn fit_by_nystrom(gamma: f64, values: &Matrix, landmark_nodes: &[usize]) -> Result<GraphAxes> {
    let node_count = values.ncols();
    // The kernel is indefinite, so the eigenvalues in the middle of the spectrum are too near zero to divide by.
    let rank = get_max_component_count(node_count).min(landmark_nodes.len() / 2);
    let landmark_values = values.select_columns(landmark_nodes);
    let landmark_mean = vector::mean(landmark_values.as_slice());
    let mut centered = CenteredKernelEigen::from_matrix(Kernel::new(KernelKind::Rbf, gamma), landmark_values, rank)?;
    centered.eigen.truncate(rank);
    let (_, weights, landmark_offsets) = centered.compute_projection()?;
    let mut projections = matmul_tn(values, &weights);
    let means = linalg::center_columns(&mut projections);
    let eigen = linalg::compute_symmetric_eigenpairs(&linalg::compute_column_gram(&projections))?;
    // The mean squared distance from the landmarks' mean, less the squared distance of the nodes' mean from it.
    let total_variance = 1.0 - 2.0 * vector::mean(values.as_slice()) + landmark_mean
        - vector::compute_squared_distance(&means, &landmark_offsets);
    Ok(GraphAxes {
        scores: matmul(&projections, &eigen.vectors),
        variances: eigen.values.iter().map(|value| value.max(0.0) / (node_count - 1) as f64).collect(),
        total_variance,
        preimage_scales: vec![1.0; means.len()],
        projection: Some(Projection {
            weights: matmul(&weights, &eigen.vectors),
            score_offsets: matmul_tn(&eigen.vectors, &Matrix::from_vec(means.len(), 1, means)).data.into(),
        }),
        warnings: centered.eigen.list_warnings(),
    })
}
