//! The truncated singular value decomposition of an uncentered matrix.

use crate::algorithms::decomposition::pca::list_eigen_warnings;
use crate::algorithms::samples::{CenteredSamples, check_transform_input};
use crate::algorithms::validation::check_range;
use crate::base::{Message, Result};
use crate::linalg::{self, LinearOperator, Matrix, SparseMatrix, copy_first_columns, matmul, matmul_nt, vector};

/// A column whose standard deviation is below this fraction of its mean is constant, up to rounding error.
const MIN_RELATIVE_DEVIATION: f64 = 1e-12;

/// The parameters of a truncated SVD, X ≈ U S V'. As in scikit-learn's `TruncatedSVD`, X is not centered.
///
/// ```
/// use eigenlens::Matrix;
/// use eigenlens::algorithms::decomposition::TruncatedSvdParams;
///
/// let samples = Matrix::from_row_slice(3, 2, &[3.0, 0.0, 4.0, 0.0, 0.0, 2.0]);
/// let svd = TruncatedSvdParams { component_count: 1 }.fit(&samples)?;
/// assert!((svd.singular_values()[0] - 5.0).abs() < 1e-12);
/// assert!((svd.transform(&samples)?[(1, 0)] - 4.0).abs() < 1e-12);
/// # Ok::<(), eigenlens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TruncatedSvdParams {
    /// From 1 to the smaller dimension of the data. The model has fewer components if the numerical rank is lower.
    pub component_count: usize,
}

impl Default for TruncatedSvdParams {
    fn default() -> Self {
        Self { component_count: 2 }
    }
}

impl TruncatedSvdParams {
    /// Decomposes `samples`, which has one row per sample.
    ///
    /// # Errors
    /// If `samples` has fewer than 2 rows, a non-finite value or no variation, or `component_count` is out of range.
    pub fn fit(&self, samples: &Matrix) -> Result<TruncatedSvd> {
        let centered = CenteredSamples::new(samples)?;
        check_range("component_count", self.component_count, 1..=samples.nrows().min(samples.ncols()))?;
        let eigen = linalg::compute_principal_axes(samples, self.component_count, &centered.rounding_errors)?;
        let axes = copy_first_columns(&eigen.vectors, self.component_count);
        Ok(TruncatedSvd {
            singular_values: eigen.values[..axes.ncols()].iter().map(|value| value.sqrt()).collect(),
            scores: matmul(samples, &axes),
            total_variance: centered.compute_total_variance(),
            warnings: list_eigen_warnings(&eigen, axes.ncols()),
            axes,
        })
    }
}

/// A fitted truncated SVD. See [`TruncatedSvdParams`] for an example.
#[derive(Clone, Debug)]
pub struct TruncatedSvd {
    /// V: features by components.
    axes: Matrix,
    singular_values: Vec<f64>,
    /// U S
    scores: Matrix,
    total_variance: f64,
    warnings: Vec<Message>,
}

impl TruncatedSvd {
    /// Returns V', the right singular vectors as rows: components by features.
    pub fn components(&self) -> Matrix {
        self.axes.transpose()
    }

    /// Returns the diagonal of S, in descending order.
    pub fn singular_values(&self) -> &[f64] {
        &self.singular_values
    }

    /// Returns the variance of each column of U S, with n - 1 degrees of freedom. Since the data is not centered, the
    /// values need not be in descending order.
    pub fn explained_variance(&self) -> Vec<f64> {
        compute_column_variances(&self.scores)
    }

    /// Returns each component's explained variance as a fraction of the total variance of the training samples.
    pub fn explained_variance_ratio(&self) -> Vec<f64> {
        compute_variance_ratios(&self.scores, self.total_variance)
    }

    /// Returns U S, the scores of the training samples.
    pub fn embedding(&self) -> &Matrix {
        &self.scores
    }

    /// Reports near-equal singular values, and an eigensolver that did not converge.
    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    /// Returns `samples` times V.
    ///
    /// # Errors
    /// If `samples` has no rows, a non-finite value, or another feature count than the training samples.
    pub fn transform(&self, samples: &Matrix) -> Result<Matrix> {
        check_transform_input(samples, self.axes.nrows())?;
        Ok(matmul(samples, &self.axes))
    }

    /// Returns `scores` times V'.
    ///
    /// # Errors
    /// If `scores` has no rows, a non-finite value, or not one column per component.
    pub fn inverse_transform(&self, scores: &Matrix) -> Result<Matrix> {
        check_transform_input(scores, self.axes.ncols())?;
        Ok(matmul_nt(scores, &self.axes))
    }
}

/// Returns the variance of each column of `scores`, with n - 1 degrees of freedom.
pub(crate) fn compute_column_variances(scores: &Matrix) -> Vec<f64> {
    let compute_variance = |index| {
        let values = linalg::get_column(scores, index);
        let mean = vector::mean(values);
        values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (values.len() - 1) as f64
    };
    (0..scores.ncols()).map(compute_variance).collect()
}

/// Returns the variance of each column of `scores` as a fraction of `total_variance`, or zeros if that is zero.
pub(crate) fn compute_variance_ratios(scores: &Matrix, total_variance: f64) -> Vec<f64> {
    let compute_ratio = |variance| if total_variance > 0.0 { variance / total_variance } else { 0.0 };
    compute_column_variances(scores).into_iter().map(compute_ratio).collect()
}

/// Returns the sum of the variances of the columns of `samples`, with n - 1 degrees of freedom.
pub(crate) fn compute_sparse_total_variance(samples: &SparseMatrix) -> f64 {
    let (row_count, column_count) = samples.get_shape();
    let mut total_variance = 0.0;
    for index in 0..column_count {
        let mean = samples.iter_column(index).map(|(_, value)| value).sum::<f64>() / row_count as f64;
        let zero_count = row_count - samples.iter_column(index).count();
        let nonzero_squares: f64 = samples.iter_column(index).map(|(_, value)| (value - mean).powi(2)).sum();
        let variance = (nonzero_squares + zero_count as f64 * mean * mean) / (row_count - 1) as f64;
        if variance.sqrt() > MIN_RELATIVE_DEVIATION * mean.abs() {
            total_variance += variance;
        }
    }
    total_variance
}
