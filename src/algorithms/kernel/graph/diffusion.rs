//! The diffusion kernel, exp(-t L) for the graph Laplacian L.
//!
//! It has the eigenvectors of L, with the eigenvalues exp(-t λ). Centering removes only the constant eigenvector, so
//! the components are the other eigenvectors of L, whatever t is.

use std::cell::OnceCell;

use crate::algorithms::kernel::graph::components::GraphAxes;
use crate::algorithms::kernel::graph::get_max_component_count;
use crate::algorithms::neighbors::Graph;
use crate::base::format::format_significant;
use crate::base::{Error, Message, Result};
use crate::linalg::null_space::{CsrMatrix, ShiftInvertSolver};
use crate::linalg::{self, Eigenpairs, Matrix, copy_first_columns, get_column_mut, vector};

/// Up to this many nodes, all eigenpairs are computed if the leading ones do not suffice.
pub(super) const MAX_DENSE_NODE_COUNT: usize = 1000;
/// Up to this many nodes, that is also the fastest way to the leading ones.
const MAX_SMALL_NODE_COUNT: usize = 200;
/// At the default t, this many eigenpairs hold the whole trace of the kernel on a curve or a strip.
const LEADING_PAIR_COUNT: usize = 12;
/// The limit of a sparse factorization's cost, in seconds.
const MAX_FACTORIZATION_COST: f64 = 6.0;
/// More eigenpairs are computed if the omitted ones may hold over this fraction of the trace.
const TRACE_TOLERANCE: f64 = 1e-8;
/// A warning is given if they may still hold over this fraction.
const MAX_UNREPORTED_TRACE_RATIO: f64 = 1e-3;
/// Components with a larger t λ are dropped: their eigenvalue is below 1e-200, near the range of a float.
const MAX_EXPONENT: f64 = 460.0;

/// The smallest nonzero eigenvalues of L in ascending order, and one eigenvector for each.
pub(super) struct LaplacianSpectrum {
    /// Each node's adjacent nodes.
    adjacency_lists: Vec<Vec<usize>>,
    /// For each node, the first node at the same position.
    first_duplicates: Vec<usize>,
    leading_pairs: Eigenpairs,
    /// As many as `get_max_component_count` allows.
    extended_pairs: OnceCell<Result<Eigenpairs>>,
}

impl LaplacianSpectrum {
    /// # Errors
    /// `Error::OutOfMemory` if the Laplacian's Cholesky factor exceeds the limits of memory or work.
    pub fn new(graph: &Graph) -> Result<Self> {
        let mut adjacency_lists = Vec::new();
        let mut first_duplicates: Vec<usize> = Vec::new();
        for (node, neighbors) in graph.get_undirected_neighbors().iter().enumerate() {
            adjacency_lists.push(neighbors.iter().map(|neighbor| neighbor.row).collect());
            let duplicate = neighbors.iter().find(|neighbor| neighbor.distance == 0.0 && neighbor.row < node);
            first_duplicates.push(duplicate.map_or(node, |duplicate| first_duplicates[duplicate.row]));
        }
        let node_count = adjacency_lists.len();
        let pair_count = if node_count <= MAX_SMALL_NODE_COUNT { node_count - 1 } else { LEADING_PAIR_COUNT };
        let leading_pairs = compute_eigenpairs(&adjacency_lists, pair_count)?;
        Ok(Self { adjacency_lists, first_duplicates, leading_pairs, extended_pairs: OnceCell::new() })
    }

    pub fn get_default_time(&self) -> f64 {
        self.leading_pairs.values[0].recip()
    }

    /// Returns the kernel matrix among `nodes`.
    pub fn compute_matrix(&self, time: f64, nodes: &[usize]) -> Result<Matrix> {
        let eigen = self.get_eigenpairs(time, 1)?;
        let singular_values = list_singular_values(&eigen.values, time);
        let mut features = copy_first_columns(&eigen.vectors.select_rows(nodes), singular_values.len());
        linalg::scale_columns(&mut features, singular_values);
        Ok(linalg::compute_row_gram(&features).add_scalar(1.0 / self.adjacency_lists.len() as f64))
    }

    pub fn fit(&self, time: f64, component_count: usize) -> Result<GraphAxes> {
        let eigen = self.get_eigenpairs(time, component_count)?;
        let singular_values = list_singular_values(&eigen.values, time);
        if singular_values.is_empty() {
            let expected = format!("a number below {}", format_significant(MAX_EXPONENT * self.get_default_time()));
            return Err(Error::InvalidParameter { name: "t", expected, actual: format_significant(time) });
        }
        let column_count = component_count.max(LEADING_PAIR_COUNT).min(singular_values.len());
        let mut scores = copy_first_columns(&eigen.vectors, column_count);
        self.average_duplicates(&mut scores);
        linalg::scale_columns(&mut scores, singular_values.clone());
        let degrees_of_freedom = (scores.nrows() - 1) as f64;
        let variances: Vec<f64> = singular_values.iter().map(|value| value * value / degrees_of_freedom).collect();
        let mut warnings = eigen.list_warnings();
        if self.bound_omitted_trace(eigen, time) > MAX_UNREPORTED_TRACE_RATIO {
            warnings.push(Message::TruncatedDiffusionKernel { component_count: eigen.values.len() });
        }
        // These give the commute-time embedding v / √λ, in which a later component is not negligible beside the first.
        let scales = singular_values.iter().zip(&eigen.values).map(|(scale, value)| (scale * value.sqrt()).recip());
        Ok(GraphAxes {
            scores,
            total_variance: vector::sum(&variances),
            variances,
            preimage_scales: scales.collect(),
            projection: None,
            warnings,
        })
    }

    /// Returns at least `min_count` eigenpairs, and enough for the trace at `time` if the limit allows.
    fn get_eigenpairs(&self, time: f64, min_count: usize) -> Result<&Eigenpairs> {
        let leading_pairs = &self.leading_pairs;
        if min_count <= leading_pairs.values.len() && self.bound_omitted_trace(leading_pairs, time) <= TRACE_TOLERANCE {
            return Ok(leading_pairs);
        }
        let pair_count = get_max_component_count(self.adjacency_lists.len());
        let result = self.extended_pairs.get_or_init(|| compute_eigenpairs(&self.adjacency_lists, pair_count));
        result.as_ref().map_err(Clone::clone)
    }

    /// Returns an upper bound of the kernel's trace outside `eigen`, as a fraction of its largest eigenvalue.
    fn bound_omitted_trace(&self, eigen: &Eigenpairs, time: f64) -> f64 {
        let omitted_count = self.adjacency_lists.len() - 1 - eigen.values.len();
        omitted_count as f64 * (-time * (eigen.values[eigen.values.len() - 1] - eigen.values[0])).exp()
    }

    /// Gives equal rows their mean score. They differ in the graph only by how ties among neighbors were broken.
    fn average_duplicates(&self, scores: &mut Matrix) {
        for component in 0..scores.ncols() {
            let column = get_column_mut(scores, component);
            let mut sums = vec![0.0; column.len()];
            let mut counts = vec![0.0; column.len()];
            for (score, &first) in column.iter().zip(&self.first_duplicates) {
                sums[first] += score;
                counts[first] += 1.0;
            }
            for (score, &first) in column.iter_mut().zip(&self.first_duplicates) {
                *score = sums[first] / counts[first];
            }
        }
    }
}

/// Returns the square roots of the kernel's eigenvalues, for the Laplacian's `eigenvalues` within `MAX_EXPONENT`.
fn list_singular_values(eigenvalues: &[f64], time: f64) -> Vec<f64> {
    let exponents = eigenvalues.iter().map(|value| time * value).take_while(|&exponent| exponent <= MAX_EXPONENT);
    exponents.map(|exponent| (-0.5 * exponent).exp()).collect()
}

/// Returns the Laplacian's `pair_count` smallest nonzero eigenvalues, with their eigenvectors. The graph is connected.
fn compute_eigenpairs(adjacency_lists: &[Vec<usize>], pair_count: usize) -> Result<Eigenpairs> {
    let node_count = adjacency_lists.len();
    let iter_row = |node: usize| {
        let adjacent_nodes = &adjacency_lists[node];
        adjacent_nodes.iter().map(|&other| (other, -1.0)).chain([(node, adjacent_nodes.len() as f64)])
    };
    if pair_count == node_count - 1 {
        let mut negated_laplacian = Matrix::zeros(node_count, node_count);
        for node in 0..node_count {
            iter_row(node).for_each(|(other, value)| negated_laplacian[(other, node)] = -value);
        }
        let eigen = linalg::compute_symmetric_eigenpairs(&negated_laplacian)?;
        let values = eigen.values[1..].iter().map(|value| -value).collect();
        let vectors = Matrix::from_vec(node_count, pair_count, eigen.vectors.as_slice()[node_count..].to_vec());
        return Ok(Eigenpairs { values, vectors, ..eigen });
    }
    let mut laplacian = CsrMatrix::default();
    let mut identity = CsrMatrix::default();
    for node in 0..node_count {
        laplacian.push_row(iter_row(node));
        identity.push_row(std::iter::once((node, 1.0)));
    }
    let solver = ShiftInvertSolver::from_product(&identity, &laplacian);
    let solver = solver.filter(|solver| solver.get_cost() <= MAX_FACTORIZATION_COST).ok_or(Error::OutOfMemory)?;
    let mut eigen = solver.solve(pair_count)?;
    eigen.truncate(pair_count);
    Ok(eigen)
}
