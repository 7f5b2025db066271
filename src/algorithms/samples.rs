//! Conversions between the raw samples of the public API and the centered matrices that the solvers take.

use crate::algorithms::validation::{check_magnitude, check_new_samples, check_samples};
use crate::base::{Error, Result};
use crate::linalg::{self, Matrix, vector};

/// Validated training samples.
pub(crate) struct CenteredSamples {
    /// Each column has a mean of zero. A constant column is exactly zero.
    pub values: Matrix,
    pub mean: Vec<f64>,
    /// Per column, the absolute rounding error of an input value.
    pub rounding_errors: Vec<f64>,
}

impl CenteredSamples {
    pub fn new(samples: &Matrix) -> Result<Self> {
        check_samples(samples, 2)?;
        check_magnitude(samples)?;
        let mut values = samples.clone();
        let mean = linalg::center_columns(&mut values);
        let mut rounding_errors = Vec::with_capacity(samples.ncols());
        for index in 0..samples.ncols() {
            let (min, max) = vector::find_min_max(linalg::get_column(samples, index));
            let rounding_error = f64::EPSILON * max.max(-min);
            // Centering a constant column leaves rounding error, which whitening would scale up to unit variance.
            if max - min <= 2.0 * rounding_error {
                linalg::get_column_mut(&mut values, index).fill(0.0);
            }
            rounding_errors.push(rounding_error);
        }
        if values.iter().all(|&value| value == 0.0) {
            return Err(Error::ZeroVariance);
        }
        check_magnitude(&values)?;
        Ok(Self { values, mean, rounding_errors })
    }

    /// Returns the largest rank that a centered matrix of this shape can have.
    pub fn get_max_rank(&self) -> usize {
        self.values.ncols().min(self.values.nrows() - 1)
    }

    /// Returns the sum of the columns' variances, with n - 1 degrees of freedom.
    pub fn compute_total_variance(&self) -> f64 {
        self.values.norm_squared() / (self.values.nrows() - 1) as f64
    }
}

/// Checks that `input`, an argument of `transform` or `inverse_transform`, has a row and `column_count` finite columns.
pub(crate) fn check_transform_input(input: &Matrix, column_count: usize) -> Result<()> {
    check_new_samples(input, column_count)?;
    if input.nrows() == 0 { Err(Error::TooFewRows { min_count: 1, actual: 0 }) } else { Ok(()) }
}

/// Checks `samples`, and returns a copy from which the training `mean` is subtracted.
pub(crate) fn subtract_mean(samples: &Matrix, mean: &[f64]) -> Result<Matrix> {
    check_transform_input(samples, mean.len())?;
    let mut centered = samples.clone();
    linalg::shift_columns(&mut centered, mean, -1.0);
    Ok(centered)
}

pub(crate) fn add_mean(mut centered: Matrix, mean: &[f64]) -> Matrix {
    linalg::shift_columns(&mut centered, mean, 1.0);
    centered
}
