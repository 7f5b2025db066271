//! Principal component analysis.

use crate::algorithms::decomposition::linear_map::LinearMap;
use crate::algorithms::samples::{CenteredSamples, add_mean, check_transform_input, subtract_mean};
use crate::algorithms::validation::check_range;
use crate::base::{Error, Message, Result};
use crate::linalg::{self, Eigenpairs, Matrix, copy_first_columns};

/// The parameters of principal component analysis. Results match scikit-learn's `PCA`, signs included.
///
/// ```
/// use eigenlens::Matrix;
/// use eigenlens::algorithms::decomposition::PcaParams;
///
/// let samples = Matrix::from_row_slice(4, 2, &[13.0, 5.0, 7.0, 5.0, 10.0, 6.0, 10.0, 4.0]);
/// let pca = PcaParams { component_count: 2, whiten: false }.fit(&samples)?;
/// assert!((pca.explained_variance()[0] - 6.0).abs() < 1e-12);
/// assert!((pca.explained_variance_ratio()[0] - 0.9).abs() < 1e-12);
///
/// let scores = pca.transform(&samples)?;
/// assert!((pca.inverse_transform(&scores)? - samples).norm() < 1e-12);
/// # Ok::<(), eigenlens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PcaParams {
    /// From 1 to the smaller of the feature count and the sample count minus 1. The model has fewer components if the
    /// data's numerical rank is lower.
    pub component_count: usize,
    /// Whether to scale each component's scores to unit variance.
    pub whiten: bool,
}

impl Default for PcaParams {
    fn default() -> Self {
        Self { component_count: 2, whiten: false }
    }
}

impl PcaParams {
    /// Fits PCA to `samples`, which has one row per sample.
    ///
    /// # Errors
    /// If `samples` has fewer than 2 rows, a non-finite value or no variation, or `component_count` is out of range.
    pub fn fit(&self, samples: &Matrix) -> Result<Pca> {
        let centered = CenteredSamples::new(samples)?;
        check_range("component_count", self.component_count, 1..=centered.get_max_rank())?;
        let eigen = compute_principal_components(&centered.values, self.component_count, &centered.rounding_errors)?;
        let pca = self.create_model(&centered.values, &eigen, centered.compute_total_variance());
        Ok(Pca { mean: centered.mean, ..pca })
    }

    /// Returns the model of `centered`, whose principal components are `eigen`.
    pub(crate) fn create_model(&self, centered: &Matrix, eigen: &Eigenpairs, total_variance: f64) -> Pca {
        let mut map = LinearMap::from_orthonormal_axes(copy_first_columns(&eigen.vectors, self.component_count));
        let rank = map.rank();
        let mut scores = match &eigen.scores {
            Some(scores) => copy_first_columns(scores, rank),
            None => map.transform(centered),
        };
        if self.whiten {
            let factors = compute_whitening_factors(&eigen.values);
            map = map.scale_components(&factors);
            linalg::scale_columns(&mut scores, factors);
        }
        let warnings = list_eigen_warnings(eigen, rank);
        let variances = eigen.values[..rank].to_vec();
        Pca { mean: vec![0.0; centered.ncols()], map, scores, variances, total_variance, warnings }
    }
}

/// A fitted PCA model. See [`PcaParams`] for an example.
#[derive(Clone, Debug)]
pub struct Pca {
    mean: Vec<f64>,
    /// For centered points. It includes the whitening.
    pub(crate) map: LinearMap,
    scores: Matrix,
    variances: Vec<f64>,
    total_variance: f64,
    warnings: Vec<Message>,
}

impl Pca {
    /// Returns the principal axes as orthonormal rows: components by features.
    pub fn components(&self) -> Matrix {
        // Whitening scales the encoder's columns.
        let mut axes = self.map.encoder.clone();
        axes.column_iter_mut().for_each(|mut axis| axis /= axis.norm());
        axes.transpose()
    }

    /// Returns the variance of the training samples along each component, with n - 1 degrees of freedom. Whitening
    /// does not change it.
    pub fn explained_variance(&self) -> &[f64] {
        &self.variances
    }

    /// Returns each component's fraction of the total variance of the training samples.
    pub fn explained_variance_ratio(&self) -> Vec<f64> {
        self.variances.iter().map(|variance| variance / self.total_variance).collect()
    }

    /// Returns the mean of the training samples.
    pub fn mean(&self) -> &[f64] {
        &self.mean
    }

    /// Returns the scores of the training samples: samples by components.
    pub fn embedding(&self) -> &Matrix {
        &self.scores
    }

    /// Reports near-equal eigenvalues, and an eigensolver that did not converge.
    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    /// Returns the scores of `samples`: samples by components.
    ///
    /// # Errors
    /// If `samples` has no rows, a non-finite value, or another feature count than the training samples.
    pub fn transform(&self, samples: &Matrix) -> Result<Matrix> {
        Ok(self.map.transform(&subtract_mean(samples, &self.mean)?))
    }

    /// Returns the points in the span of the components that have these `scores`: samples by features.
    ///
    /// # Errors
    /// If `scores` has no rows, a non-finite value, or not one column per component.
    pub fn inverse_transform(&self, scores: &Matrix) -> Result<Matrix> {
        check_transform_input(scores, self.map.rank())?;
        Ok(add_mean(self.map.inverse_transform(scores), &self.mean))
    }
}

/// Returns the principal axes of `centered` with their variances: at least `min_count`, up to the numerical rank.
///
/// `rounding_errors` has the absolute error of each column's values. Components within that error are dropped.
pub(crate) fn compute_principal_components(
    centered: &Matrix,
    min_count: usize,
    rounding_errors: &[f64],
) -> Result<Eigenpairs> {
    let degrees_of_freedom = centered.nrows() - 1;
    let mut eigen = linalg::compute_principal_axes(centered, min_count.min(degrees_of_freedom), rounding_errors)?;
    eigen.truncate(degrees_of_freedom);
    eigen.values.iter_mut().for_each(|value| *value /= degrees_of_freedom as f64);
    if eigen.values.is_empty() { Err(Error::ZeroVariance) } else { Ok(eigen) }
}

/// Returns the factors that scale components with these `variances` to unit variance.
pub(crate) fn compute_whitening_factors(variances: &[f64]) -> Vec<f64> {
    variances.iter().map(|variance| variance.sqrt().recip()).collect()
}

/// Returns the eigensolver's warnings, and one about near-equal eigenvalues among the first `axis_count`.
pub(crate) fn list_eigen_warnings(eigen: &Eigenpairs, axis_count: usize) -> Vec<Message> {
    let mut warnings = eigen.list_warnings();
    warnings.extend(linalg::check_eigengaps(&eigen.values, axis_count));
    warnings
}
