//! The iterative solver: preconditioned block steepest descent on the Rayleigh quotient of A'A.

use crate::base::Result;
use crate::base::approximation::MAX_ERROR;
use crate::base::work_meter::WorkMeter;
use crate::linalg::null_space::CsrMatrix;
use crate::linalg::null_space::preconditioner::{ChebyshevPreconditioner, LANE_COUNT, Lanes};
use crate::linalg::orthonormalization::orthonormalize_centered;
use crate::linalg::{
    Eigenpairs, Matrix, MeasuredError, compute_column_gram, compute_procrustes_distance, compute_symmetric_eigenpairs,
    copy_first_columns, get_column, get_column_mut, matmul, vector,
};

/// Apart from preconditioning, an iteration costs as much as this many products per `LANE_COUNT` vectors.
const OVERHEAD_PRODUCT_COUNT: usize = 50;

pub struct IterativeSolver<'a> {
    matrix: &'a CsrMatrix,
    transposed: CsrMatrix,
    preconditioner: ChebyshevPreconditioner,
    component_count: usize,
    /// The current estimates of the eigenpairs, in ascending order.
    pub ritz_pairs: Eigenpairs,
    /// The error of the first `component_count` vectors.
    pub error: MeasuredError,
}

impl<'a> IterativeSolver<'a> {
    /// `initial_vectors` has a multiple of `LANE_COUNT` independent columns, at least 6 more than `component_count`.
    pub fn new(matrix: &'a CsrMatrix, initial_vectors: Matrix, component_count: usize) -> Result<Self> {
        let transposed = matrix.transpose();
        Ok(Self {
            preconditioner: ChebyshevPreconditioner::new(matrix, &transposed),
            ritz_pairs: compute_ritz_pairs(matrix, initial_vectors.ncols(), initial_vectors)?,
            matrix,
            transposed,
            component_count,
            error: None,
        })
    }

    pub fn has_converged(&self) -> bool {
        self.error.is_some_and(|error| error < MAX_ERROR)
    }

    fn get_largest_ritz_value(&self) -> f64 {
        self.ritz_pairs.values[self.ritz_pairs.values.len() - 1]
    }

    /// Returns the cost of the next iteration, in seconds.
    pub fn get_iteration_cost(&self) -> f64 {
        let product_count = self.preconditioner.compute_degree(self.get_largest_ritz_value()) + OVERHEAD_PRODUCT_COUNT;
        let batch_count = self.ritz_pairs.values.len().div_ceil(LANE_COUNT);
        product_count as f64 * batch_count as f64 * self.preconditioner.get_product_cost()
    }

    /// Replaces the Ritz pairs by the best ones in the span of the Ritz vectors and their preconditioned residuals.
    pub async fn run_iteration(&mut self, meter: &WorkMeter) -> Result<()> {
        let Eigenpairs { values, vectors, .. } = &self.ritz_pairs;
        let vector_count = values.len();
        let row_order = &self.preconditioner.row_order;
        let residuals = self.compute_scaled_residuals();
        let mut basis = vectors.clone().resize_horizontally(2 * vector_count, 0.0);
        for start in (0..vector_count).step_by(LANE_COUNT) {
            let load_lanes = |&row: &usize| {
                let load_lane = |lane| residuals.get((row, start + lane)).map_or(0.0, |&value| value as f32);
                bytemuck::cast::<[f32; LANE_COUNT], Lanes>(std::array::from_fn(load_lane))
            };
            let batch = row_order.iter().map(load_lanes).collect();
            let corrections = self.preconditioner.solve(batch, self.get_largest_ritz_value(), meter).await;
            let corrections: &[[f32; LANE_COUNT]] = bytemuck::cast_slice(&corrections);
            for k in start..vector_count.min(start + LANE_COUNT) {
                let correction = get_column_mut(&mut basis, vector_count + k);
                for (&row, lanes) in row_order.iter().zip(corrections) {
                    correction[row] = f64::from(lanes[k - start]);
                }
            }
            meter.add_cost(OVERHEAD_PRODUCT_COUNT as f64 * self.preconditioner.get_product_cost()).await;
        }
        let next_ritz = compute_ritz_pairs(self.matrix, vector_count, basis)?;
        let change = compute_procrustes_distance(
            &copy_first_columns(vectors, self.component_count),
            &copy_first_columns(&next_ritz.vectors, self.component_count),
        )?;
        // While a later Ritz value still decreases quickly, the subspace may lack one of the requested eigenvectors.
        let guard_index = (self.component_count + 2).min(next_ritz.values.len() - 1);
        let is_stable = next_ritz.values[guard_index] > 0.8 * values[guard_index];
        // Once it is stable, an iteration removes most of the error, so the change exceeds the error that remains.
        self.error = is_stable.then_some(1.5 * change);
        self.ritz_pairs = next_ritz;
        Ok(())
    }

    /// Returns A'A v - λ v for each Ritz pair, scaled to a largest magnitude of 1 for single precision.
    fn compute_scaled_residuals(&self) -> Matrix {
        let mut residuals = self.transposed.multiply(&self.matrix.multiply(&self.ritz_pairs.vectors));
        for (k, ritz_value) in self.ritz_pairs.values.iter().enumerate() {
            let residual = get_column_mut(&mut residuals, k);
            vector::add_scaled(residual, -ritz_value, get_column(&self.ritz_pairs.vectors, k));
            let scale = vector::find_max_abs(residual).max(f64::MIN_POSITIVE);
            residual.iter_mut().for_each(|value| *value /= scale);
        }
        residuals
    }
}

/// Returns the `pair_count` smallest Ritz pairs of A'A in the span of the centered columns of `basis`.
fn compute_ritz_pairs(matrix: &CsrMatrix, pair_count: usize, basis: Matrix) -> Result<Eigenpairs> {
    // The second pass restores the orthogonality that the first loses to squaring.
    let basis = orthonormalize_centered(orthonormalize_centered(basis)?)?;
    let mut eigen = compute_symmetric_eigenpairs(&-compute_column_gram(&matrix.multiply(&basis)))?;
    eigen.truncate(pair_count);
    eigen.values.iter_mut().for_each(|value| *value = (-*value).max(0.0));
    eigen.vectors = matmul(&basis, &eigen.vectors);
    Ok(eigen)
}
