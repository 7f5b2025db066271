//! A low-rank factorization K ≈ L L' by pivoted Cholesky, which never forms K and tracks its own error.

use crate::algorithms::kernel::{Kernel, KernelKind};
use crate::linalg::{self, Matrix, vector};

/// The error's rate of decay is measured over this many pivots.
const DECAY_WINDOW: usize = 16;

pub(super) struct PivotedCholesky<'a> {
    kernel: Kernel,
    points: &'a Matrix,
    /// L, in column-major order.
    factor: Vec<f64>,
    /// The pivot row of each column of L.
    pub pivots: Vec<usize>,
    /// The diagonal of K - L L'.
    residual_diagonal: Vec<f64>,
    /// The trace of K - L L' at each rank so far, from rank 0.
    errors: Vec<f64>,
    /// Residuals up to this value are rounding error.
    noise_floor: f64,
}

impl<'a> PivotedCholesky<'a> {
    /// Returns the factorization of rank 0. `points` are prepared for the kernel.
    pub fn new(kernel: Kernel, points: &'a Matrix) -> Self {
        let residual_diagonal = kernel.compute_diagonal(points);
        let errors = vec![vector::sum(&residual_diagonal)];
        let noise_floor = 1e-14 * vector::find_min_max(&residual_diagonal).1;
        Self { kernel, points, factor: Vec::new(), pivots: Vec::new(), residual_diagonal, errors, noise_floor }
    }

    /// Returns the trace of K.
    pub fn get_trace(&self) -> f64 {
        self.errors[0]
    }

    /// Returns the trace of K - L L', which bounds the error of every eigenvalue.
    pub fn get_error(&self) -> f64 {
        self.errors[self.pivots.len()]
    }

    /// Returns whether L has reached the numerical rank of K.
    pub fn has_full_rank(&self) -> bool {
        vector::find_min_max(&self.residual_diagonal).1 <= self.noise_floor
    }

    pub fn copy_factor(&self) -> Matrix {
        Matrix::from_column_slice(self.points.nrows(), self.pivots.len(), &self.factor)
    }

    /// Adds columns until the error is at most `target_error`. Returns false if that requires, or is predicted to
    /// require, more than `max_rank` columns.
    pub fn extend_to_error(&mut self, target_error: f64, max_rank: usize) -> bool {
        while self.get_error() > target_error && !self.has_full_rank() {
            let rank = self.pivots.len();
            // An early prediction is too low, and stopping early wastes the least work, so its limit is stricter.
            let max_predicted_rank = max_rank as f64 * if 3 * rank < max_rank { 0.75 } else { 1.0 };
            if rank >= max_rank || (rank >= 2 * DECAY_WINDOW && self.predict_rank(target_error) > max_predicted_rank) {
                return false;
            }
            self.add_column();
        }
        true
    }

    /// Returns the rank at which the error reaches `target_error` at its recent rate of decay. That rate only
    /// decreases, except that the rank of a dot-product kernel is at most the feature count.
    fn predict_rank(&self, target_error: f64) -> f64 {
        let rank = self.pivots.len();
        let decay_rate = (self.errors[rank - DECAY_WINDOW] / self.get_error()).ln() / DECAY_WINDOW as f64;
        let predicted_rank = rank as f64 + (self.get_error() / target_error).ln() / decay_rate;
        match self.kernel.kind {
            KernelKind::Linear | KernelKind::Cosine => predicted_rank.min(self.points.ncols() as f64),
            _ => predicted_rank,
        }
    }

    fn add_column(&mut self) {
        let row_count = self.points.nrows();
        let max_residual = vector::find_min_max(&self.residual_diagonal).1;
        let pivot = self.residual_diagonal.iter().position(|&residual| residual == max_residual).unwrap_or(0);
        let previous_length = self.factor.len();
        self.factor.resize(previous_length + row_count, 0.0);
        let (previous_columns, new_column) = self.factor.split_at_mut(previous_length);
        self.kernel.compute_column(self.points, &linalg::copy_row(self.points, pivot), new_column);
        let weights: Vec<f64> = previous_columns.chunks(row_count).map(|column| -column[pivot]).collect();
        vector::add_linear_combination(new_column, previous_columns, &weights);
        let scale = max_residual.sqrt().recip();
        for (value, residual) in new_column.iter_mut().zip(&mut self.residual_diagonal) {
            *value *= scale;
            *residual -= *value * *value;
        }
        self.residual_diagonal[pivot] = 0.0;
        self.pivots.push(pivot);
        self.errors.push(vector::sum(&self.residual_diagonal).max(0.0));
    }
}
