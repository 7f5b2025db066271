//! The solver's result.

use crate::linalg::{Matrix, compute_signs, scale_columns};

/// Eigenvalues below this fraction of the largest are single-precision rounding error.
pub(super) const NOISE_RATIO: f64 = 1e-6;

pub struct SampledEigenpairs {
    /// Each column is an eigenvector times the square root of its eigenvalue, under the sign rule.
    pub scores: Matrix,
    /// In descending order. There may be more than `scores` has columns.
    pub positive_values: Vec<f64>,
    /// In descending order. Only some of the most negative eigenvalues are computed.
    pub negative_values: Vec<f64>,
    /// The trace of the centered matrix.
    pub trace: f64,
    /// The indices of the sampled columns. `scores` is those columns of K times `weights`, centered.
    pub column_indices: Vec<usize>,
    pub weights: Matrix,
    /// The linear combination of the sampled columns that estimates the mean of all columns.
    pub mean_weights: Vec<f64>,
    /// False if the matrix was sampled, or if Lanczos iteration did not converge.
    pub is_exact: bool,
}

impl SampledEigenpairs {
    /// Applies the sign rule, and converts to the matrix whose entries are `scale` times the visited ones.
    pub(super) fn normalize(mut self, scale: f64) -> Self {
        let column_signs = compute_signs(&self.scores);
        scale_columns(&mut self.scores, column_signs.iter().map(|sign| sign * scale.sqrt()));
        scale_columns(&mut self.weights, column_signs.iter().map(|sign| sign / scale.sqrt()));
        self.positive_values.iter_mut().chain(&mut self.negative_values).for_each(|value| *value *= scale);
        self.trace *= scale;
        self
    }
}
