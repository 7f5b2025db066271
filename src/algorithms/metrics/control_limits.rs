//! Hotelling's T² and the residual Q of PCA, and their 99 % control limits. Outliers inflate neither limit.

use statrs::function::beta::beta_reg;

use crate::base::median::compute_median;
use crate::linalg::pairwise::compute_squared_row_norms;
use crate::linalg::{self, Eigenpairs, Matrix, copy_first_columns, matmul};

const CONFIDENCE: f64 = 0.99;
/// The standard normal quantile at `CONFIDENCE`.
const NORMAL_QUANTILE: f64 = 2.326_347_874_040_841;
/// The standard deviation of a normal distribution over its median absolute deviation.
const DEVIATION_PER_MAD: f64 = 1.482_602_218_505_602;
/// A residual below this fraction of its row's squared norm is rounding error.
const MIN_RELATIVE_RESIDUAL: f64 = 1e-12;

/// One value per row in each field.
pub(crate) struct OutlierScores {
    /// The squared Mahalanobis distance within the principal subspace.
    pub(crate) t2: Vec<f64>,
    /// The squared distance from the principal subspace.
    pub(crate) q: Vec<f64>,
}

impl OutlierScores {
    /// Scores the rows of `centered` against its first `rank` principal `components`.
    pub(crate) fn compute(centered: &Matrix, components: &Eigenpairs, rank: usize) -> Self {
        let mut scores = matmul(centered, &copy_first_columns(&components.vectors, rank));
        let get_residual = |(squared_norm, projected_squared_norm): (f64, f64)| {
            let residual = squared_norm - projected_squared_norm;
            if residual > MIN_RELATIVE_RESIDUAL * squared_norm { residual } else { 0.0 }
        };
        let q = compute_squared_row_norms(centered)
            .into_iter()
            .zip(compute_squared_row_norms(&scores))
            .map(get_residual)
            .collect();
        linalg::scale_columns(&mut scores, components.values.iter().map(|variance| variance.sqrt().recip()));
        Self { t2: compute_squared_row_norms(&scores), q }
    }
}

/// Returns the T² limit for a row that is one of the `row_count` that `component_count` components were fitted on:
/// (n − 1)² / n times the quantile of Beta(m / 2, (n − m − 1) / 2).
pub(crate) fn compute_t2_limit(row_count: usize, component_count: usize) -> f64 {
    let max_t2 = (row_count as f64 - 1.0).powi(2) / row_count as f64;
    if component_count + 1 >= row_count {
        return max_t2;
    }
    let alpha = component_count as f64 / 2.0;
    let beta = (row_count - component_count - 1) as f64 / 2.0;
    // Bisection, because the Newton iteration of `inv_beta_reg` clamps its start to 1e-4, far above the quantile of a
    // large table.
    let mut lower_bound = 0.0;
    let mut upper_bound = 1.0;
    for _ in 0..64 {
        let midpoint = f64::midpoint(lower_bound, upper_bound);
        if beta_reg(alpha, beta, midpoint) < CONFIDENCE { lower_bound = midpoint } else { upper_bound = midpoint }
    }
    max_t2 * upper_bound
}

/// Returns the Q limit. The cube roots of `residuals` are nearly normal (Wilson and Hilferty), and their location and
/// scale are estimated by the median and the median absolute deviation.
pub(crate) fn compute_q_limit(residuals: &[f64]) -> f64 {
    let mut cube_roots: Vec<f64> = residuals.iter().map(|residual| residual.cbrt()).collect();
    let location = compute_median(&mut cube_roots);
    cube_roots.iter_mut().for_each(|root| *root = (*root - location).abs());
    (location + NORMAL_QUANTILE * DEVIATION_PER_MAD * compute_median(&mut cube_roots)).powi(3)
}
