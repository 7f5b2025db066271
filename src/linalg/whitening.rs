//! PCA whitening: a linear map after which the data has identity covariance.

use crate::base::{Error, Result};
use crate::linalg::vector::norm;
use crate::linalg::{Matrix, compute_principal_axes, get_column, scale_columns};

/// The columns are standardized first, so that a feature in small units is not mistaken for rounding error.
/// There are as many components as the numerical rank.
pub struct Whitening {
    /// Features by components. The centered data times this matrix has identity covariance.
    pub matrix: Matrix,
    /// The variance of the standardized data along each component. Adding r to each is ridge regularization by r.
    pub variances: Vec<f64>,
}

impl Whitening {
    /// `rounding_errors[j]` bounds the error of the entries in column j of `centered`.
    pub fn new(centered: &Matrix, rounding_errors: &[f64]) -> Result<Self> {
        let degrees_of_freedom = (centered.nrows() - 1) as f64;
        let invert_deviation = |j| {
            let inverse = degrees_of_freedom.sqrt() / norm(get_column(centered, j));
            if inverse.is_finite() { inverse } else { 0.0 }
        };
        let inverse_deviations: Vec<f64> = (0..centered.ncols()).map(invert_deviation).collect();
        let mut standardized = centered.clone();
        scale_columns(&mut standardized, inverse_deviations.iter().copied());
        let standardized_errors: Vec<f64> =
            rounding_errors.iter().zip(&inverse_deviations).map(|(error, factor)| error * factor).collect();
        let max_rank = centered.ncols().min(centered.nrows() - 1);
        let mut eigen = compute_principal_axes(&standardized, max_rank, &standardized_errors)?;
        eigen.truncate(max_rank);
        if eigen.values.is_empty() {
            return Err(Error::ZeroVariance);
        }
        let variances: Vec<f64> = eigen.values.iter().map(|value| value / degrees_of_freedom).collect();
        let matrix = eigen.vectors.map_with_location(|j, k, value| value * inverse_deviations[j] / variances[k].sqrt());
        Ok(Self { matrix, variances })
    }

    pub fn get_rank(&self) -> usize {
        self.variances.len()
    }
}
