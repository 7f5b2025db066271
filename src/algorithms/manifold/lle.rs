//! Locally linear embedding: the bottom eigenvectors of (I - W)'(I - W), where W reconstructs each row from its neighbors.

use std::rc::Rc;

use crate::algorithms::manifold::progressive::{EstimateCallback, compute_final_estimate};
use crate::algorithms::neighbors::anchor_graph::ANCHOR_FIT_COST;
use crate::algorithms::neighbors::graph::check_neighbor_count;
use crate::algorithms::neighbors::{AnchorGraph, Graph, KnnResult, Metric, SampleSource};
use crate::algorithms::samples::CenteredSamples;
use crate::algorithms::validation::{check_positive, check_range};
use crate::base::work_meter::{NANOSECOND, WorkMeter};
use crate::base::{Approximation, Error, Message, Result};
use crate::linalg::null_space::{CsrMatrix, IterativeSolver, LANE_COUNT, ShiftInvertSolver};
use crate::linalg::{self, CholeskySolver, Eigenpairs, Matrix, compute_column_gram, copy_first_columns};

/// A factorization that costs at most this many seconds is used without trying the iterative solver first.
const MAX_DIRECT_COST: f64 = 6.0;
/// The cost limit of the iterative solver if no factorization fits in memory, in seconds.
const MAX_ITERATION_COST: f64 = 75.0;
/// `IterativeSolver` needs this many more vectors than there are components.
const EXTRA_VECTOR_COUNT: usize = 6;
const MIN_REGULARIZATION: f64 = 1e-12;

/// The parameters of locally linear embedding. A disconnected neighbor graph is joined at its closest points, with a warning.
///
/// ```
/// use eigenlens::Matrix;
/// use eigenlens::algorithms::manifold::LleParams;
///
/// // Three quarters of a circle, along which no linear projection is monotonic.
/// let samples = Matrix::from_fn(48, 2, |row, column| {
///     let angle = 0.1 * row as f64;
///     if column == 0 { angle.cos() } else { angle.sin() }
/// });
/// let lle = LleParams { neighbor_count: 2, component_count: 1, ..Default::default() }.fit(&samples)?;
/// let positions = lle.embedding().as_slice();
/// assert!(positions.is_sorted() || positions.iter().rev().is_sorted());
/// # Ok::<(), eigenlens::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct LleParams {
    /// From 1 to 200, and less than the number of rows.
    pub neighbor_count: usize,
    /// From 1 to 10, less than the number of rows, and at most the number of columns.
    pub component_count: usize,
    /// The fraction of its trace that is added to the diagonal of each local Gram matrix. Must be positive.
    pub regularization: f64,
    /// Draws the anchors from which the solver may start above 4,000 rows.
    pub seed: u64,
}

impl Default for LleParams {
    fn default() -> Self {
        Self { neighbor_count: 12, component_count: 2, regularization: 1e-3, seed: 1 }
    }
}

impl LleParams {
    /// Up to this many rows, the fit is exact in any dimension.
    pub(crate) const MAX_EXACT_ROW_COUNT: usize = 4000;

    /// Embeds `samples`, which has one row per sample.
    pub fn fit(&self, samples: &Matrix) -> Result<Lle> {
        let centered = CenteredSamples::new(samples)?;
        let max_component_count = Self::get_max_component_count(samples.ncols().min(samples.nrows() - 1));
        check_neighbor_count(self.neighbor_count, samples.nrows())?;
        check_range("component_count", self.component_count, 1..=max_component_count)?;
        check_positive("regularization", self.regularization)?;
        let (mut lle, approximation) =
            compute_final_estimate(async |meter, publish| self.fit_progressively(&centered, meter, publish).await)?;
        lle.warnings.extend(approximation.map(|approximation| approximation.to_warning(true)));
        Ok(lle)
    }

    /// `max_rank` is the largest rank that the centered samples can have.
    pub(crate) fn get_max_component_count(max_rank: usize) -> usize {
        max_rank.min(10)
    }

    /// Passes each estimate to `publish`. If the exact neighbor search exceeds its limits, the estimate from an anchor
    /// graph is the last.
    pub(crate) async fn fit_progressively(
        &self,
        samples: &dyn SampleSource,
        meter: &WorkMeter,
        publish: &mut EstimateCallback<'_, Lle>,
    ) -> Result<()> {
        let centered = samples.get_centered_samples();
        let mut initial_vectors = None;
        if KnnResult::is_exact_search_slow(centered, self.neighbor_count) {
            initial_vectors = Some(self.fit_anchor_graph(samples, meter, publish).await?);
        }
        let Some(graph) =
            Graph::from_samples(samples, Metric::Euclidean, self.neighbor_count, self.seed, meter).await?
        else {
            return Ok(());
        };
        let (graph, residual_matrix) = self.compute_weights(centered, AnchorGraph::from_graph(graph), meter).await?;
        let direct_solver = ShiftInvertSolver::new(&residual_matrix);
        let direct_cost = direct_solver.as_ref().map(ShiftInvertSolver::get_cost);
        if centered.nrows() > Self::MAX_EXACT_ROW_COUNT && direct_cost.is_none_or(|cost| cost > MAX_DIRECT_COST) {
            let initial_vectors = match initial_vectors {
                Some(vectors) => vectors,
                None => self.fit_anchor_graph(samples, meter, publish).await?,
            };
            let mut solver = IterativeSolver::new(&residual_matrix, initial_vectors, self.component_count)?;
            let cost_limit = meter.get_total_cost() + direct_cost.map_or(MAX_ITERATION_COST, |cost| 0.5 * cost);
            while !solver.has_converged() && meter.get_total_cost() + solver.get_iteration_cost() <= cost_limit {
                solver.run_iteration(meter).await?;
                let approximation = Approximation { description: Message::IterativeEigenvectors, error: solver.error };
                publish(self.create_estimate(&graph, &solver.ritz_pairs), Some(approximation));
            }
            if solver.has_converged() {
                return Ok(());
            }
        }
        if let Some(solver) = direct_solver {
            publish(self.create_estimate(&graph, &solver.solve(self.component_count)?), None);
        }
        Ok(())
    }

    /// Publishes a fit on random anchors. Returns its bottom eigenvectors, as the start of an `IterativeSolver`.
    async fn fit_anchor_graph(
        &self,
        samples: &dyn SampleSource,
        meter: &WorkMeter,
        publish: &mut EstimateCallback<'_, Lle>,
    ) -> Result<Matrix> {
        let graph = AnchorGraph::from_random_anchors(samples, Metric::Euclidean, self.neighbor_count, self.seed)?;
        let approximation = graph.get_approximation();
        let (graph, residual_matrix) = self.compute_weights(samples.get_centered_samples(), graph, meter).await?;
        let solver = ShiftInvertSolver::new(&residual_matrix).ok_or(Error::OutOfMemory)?;
        let mut eigen = solver.solve((self.component_count + EXTRA_VECTOR_COUNT).next_multiple_of(LANE_COUNT))?;
        eigen.vectors = graph.interpolate_rows(&eigen.vectors);
        let inverse_norms: Vec<f64> = eigen.vectors.column_iter().map(|vector| vector.norm().recip()).collect();
        linalg::scale_columns(&mut eigen.vectors, inverse_norms);
        publish(self.create_estimate(&graph, &eigen), Some(approximation));
        meter.add_cost(ANCHOR_FIT_COST).await;
        Ok(eigen.vectors)
    }

    /// Returns `graph` with its reconstruction weights W, and the matrix I - W over its anchors.
    async fn compute_weights(
        &self,
        points: &Matrix,
        graph: AnchorGraph,
        meter: &WorkMeter,
    ) -> Result<(Rc<WeightedGraph>, CsrMatrix)> {
        let transposed_points = points.transpose();
        let mut weights = Vec::new();
        let mut residual_matrix = CsrMatrix::default();
        for (row, neighbors) in graph.get_neighbor_lists().iter().enumerate() {
            let neighbor_rows: Vec<usize> = neighbors.iter().map(|neighbor| graph.anchor_rows[neighbor.row]).collect();
            let row_weights = compute_barycenter_weights(&transposed_points, row, &neighbor_rows, self.regularization)?;
            if let Some(anchor_index) = graph.find_anchor_index(row) {
                let off_diagonal = neighbors.iter().zip(&row_weights).map(|(neighbor, weight)| (neighbor.row, -weight));
                residual_matrix.push_row(off_diagonal.chain([(anchor_index, 1.0)]));
            }
            weights.extend(row_weights);
            let degree = neighbors.len() as f64;
            meter.add_cost(0.4 * degree * degree * (points.ncols() as f64 + degree + 50.0) * NANOSECOND).await;
        }
        Ok((Rc::new(WeightedGraph { edges: graph, weights }), residual_matrix))
    }

    fn create_estimate(&self, graph: &Rc<WeightedGraph>, eigen: &Eigenpairs) -> Lle {
        let mut embedding = copy_first_columns(&eigen.vectors, self.component_count);
        linalg::apply_sign_rule(&mut embedding);
        let mut warnings = graph.edges.subgraph.list_warnings();
        warnings.extend(eigen.list_warnings());
        warnings.extend(linalg::check_eigengaps(&eigen.values, embedding.ncols()));
        Lle { embedding, eigenvalues: eigen.values.clone(), graph: graph.clone(), warnings }
    }
}

/// Returns the weights, which sum to 1, that best reconstruct point `row` from `neighbor_rows`.
/// `transposed_points` has one column per point.
fn compute_barycenter_weights(
    transposed_points: &Matrix,
    row: usize,
    neighbor_rows: &[usize],
    regularization: f64,
) -> Result<Vec<f64>> {
    let offsets = Matrix::from_fn(transposed_points.nrows(), neighbor_rows.len(), |feature, index| {
        transposed_points[(feature, neighbor_rows[index])] - transposed_points[(feature, row)]
    });
    let mut gram = compute_column_gram(&offsets);
    gram /= gram.trace().max(f64::MIN_POSITIVE);
    gram.set_diagonal(&gram.diagonal().add_scalar(regularization.max(MIN_REGULARIZATION)));
    let cholesky = CholeskySolver::new(&gram).ok_or(Error::NotPositiveDefinite {
        matrix: "local Gram matrix",
        size: gram.nrows(),
        label: "Regularisation",
        value: regularization,
    })?;
    let weights = cholesky.solve(Matrix::repeat(neighbor_rows.len(), 1, 1.0));
    Ok((&weights / weights.sum()).data.into())
}

/// A neighbor graph with the reconstruction weight of each edge.
pub(crate) struct WeightedGraph {
    pub edges: AnchorGraph,
    /// In the order of the graph's concatenated neighbor lists.
    pub weights: Vec<f64>,
}

impl WeightedGraph {
    /// Returns the weights of the neighbors of `row`, nearest first.
    pub fn get_row_weights(&self, row: usize) -> &[f64] {
        let neighbor_lists = self.edges.get_neighbor_lists();
        let offset: usize = neighbor_lists[..row].iter().map(Vec::len).sum();
        &self.weights[offset..][..neighbor_lists[row].len()]
    }

    /// Extends `anchor_values`, which has one row per anchor, to all rows. Every other row gets the weighted average of
    /// its nearest anchors.
    fn interpolate_rows(&self, anchor_values: &Matrix) -> Matrix {
        let neighbor_lists = self.edges.get_neighbor_lists();
        let mut values = Matrix::zeros(neighbor_lists.len(), anchor_values.ncols());
        let mut remaining_weights = self.weights.as_slice();
        for (row, neighbors) in neighbor_lists.iter().enumerate() {
            let row_weights = remaining_weights.split_off(..neighbors.len()).expect("there is one weight per edge");
            let anchor_index = self.edges.find_anchor_index(row);
            for column in 0..values.ncols() {
                values[(row, column)] = match anchor_index {
                    Some(index) => anchor_values[(index, column)],
                    None => neighbors
                        .iter()
                        .zip(row_weights)
                        .map(|(neighbor, weight)| weight * anchor_values[(neighbor.row, column)])
                        .sum(),
                };
            }
        }
        values
    }
}

/// A fitted locally linear embedding.
#[derive(Clone)]
pub struct Lle {
    embedding: Matrix,
    eigenvalues: Vec<f64>,
    pub(crate) graph: Rc<WeightedGraph>,
    warnings: Vec<Message>,
}

impl Lle {
    /// Returns samples by components. Each column has unit norm.
    pub fn embedding(&self) -> &Matrix {
        &self.embedding
    }

    /// Returns the smallest eigenvalues in ascending order, without that of the constant vector: at least one per component.
    pub fn eigenvalues(&self) -> &[f64] {
        &self.eigenvalues
    }

    /// Returns the sum of the components' eigenvalues, which is ‖(I - W) Y‖² for the embedding Y.
    pub fn reconstruction_error(&self) -> f64 {
        self.eigenvalues[..self.embedding.ncols()].iter().sum()
    }

    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }
}
