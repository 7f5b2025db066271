//! Canonical correlation analysis, solved directly: each block is whitened, and one SVD gives all pairs.

use crate::algorithms::samples::{CenteredSamples, subtract_mean};
use crate::algorithms::validation::check_range;
use crate::base::{Error, Message, Result};
use crate::linalg::{self, Matrix, Whitening, copy_first_columns, get_column, matmul, matmul_tn, vector};

/// Replaces a ridge of zero if the blocks' ranks sum to the row count or more, which makes a correlation of 1 certain.
const FALLBACK_RIDGE: f64 = 0.5;
const MAX_RIDGE: f64 = 1e6;
/// At least this many pairs are computed, if the blocks have them, so that their correlations can be compared.
const MIN_PAIR_COUNT: usize = 10;

/// The parameters of canonical correlation analysis. Without a ridge, the correlations match R's `cancor`.
///
/// ```
/// use eigenlens::Matrix;
/// use eigenlens::algorithms::decomposition::CcaParams;
///
/// let x = Matrix::from_row_slice(5, 2, &[1.0, 0.0, 2.0, 5.0, 3.0, 1.0, 4.0, 4.0, 5.0, 2.0]);
/// let y = Matrix::from_fn(5, 1, |row, _| 2.0 * x[(row, 0)] - x[(row, 1)]);
/// let cca = CcaParams { component_count: 1, ridge: 0.0 }.fit(&x, &y)?;
/// assert!((cca.correlations()[0] - 1.0).abs() < 1e-12);
/// assert!((cca.transform(&x)? - cca.transform_y(&y)?).norm() < 1e-9);
/// # Ok::<(), eigenlens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CcaParams {
    /// The number of pairs of variates. From 1 to the smallest of the blocks' feature counts and the sample count
    /// minus 1. The model has fewer if a block's numerical rank is lower.
    pub component_count: usize,
    /// From 0 to 1e6: added to the variance of each standardized feature. If there are too few rows for the blocks'
    /// ranks, 0 is replaced by 0.5, with a warning.
    pub ridge: f64,
}

impl Default for CcaParams {
    fn default() -> Self {
        Self { component_count: 2, ridge: 0.0 }
    }
}

impl CcaParams {
    /// Fits CCA to the blocks `x` and `y`, which each have one row per sample.
    ///
    /// # Errors
    /// If a block has fewer than 2 rows, a non-finite value or no variation, if the row counts differ, or if a
    /// parameter is out of range.
    pub fn fit(&self, x: &Matrix, y: &Matrix) -> Result<Cca> {
        if y.nrows() != x.nrows() {
            return Err(Error::LengthMismatch { unit: "rows in y", expected: x.nrows(), actual: y.nrows() });
        }
        let x = CenteredSamples::new(x)?;
        let y = CenteredSamples::new(y)?;
        check_range("component_count", self.component_count, 1..=x.get_max_rank().min(y.get_max_rank()))?;
        check_range("ridge", self.ridge, 0.0..=MAX_RIDGE)?;
        self.fit_centered(&x, &y)
    }

    pub(crate) fn fit_centered(&self, x: &CenteredSamples, y: &CenteredSamples) -> Result<Cca> {
        let row_count = x.values.nrows();
        let mut x_whitening = compute_whitening(x)?;
        let mut y_whitening = compute_whitening(y)?;
        let mut ridge = self.ridge;
        let mut warnings = Vec::new();
        if ridge == 0.0 && x_whitening.get_rank() + y_whitening.get_rank() >= row_count {
            ridge = FALLBACK_RIDGE;
            warnings.push(Message::CcaRidgeAdded { ridge });
        }
        for Whitening { matrix, variances } in [&mut x_whitening, &mut y_whitening] {
            linalg::scale_columns(matrix, variances.iter().map(|variance| (variance / (variance + ridge)).sqrt()));
        }

        let cross_products =
            matmul_tn(&matmul(&x.values, &x_whitening.matrix), &matmul(&y.values, &y_whitening.matrix));
        let svd = linalg::compute_svd(&cross_products)?;
        let pair_count = svd.values.len().min(self.component_count.max(MIN_PAIR_COUNT));
        let x_weights = matmul(&x_whitening.matrix, &copy_first_columns(&svd.u, pair_count));
        let y_weights = matmul(&y_whitening.matrix, &copy_first_columns(&svd.v, pair_count));
        let signs = linalg::compute_signs(&x_weights);
        let x = CanonicalBlock::new(x, x_weights, &signs);
        let y = CanonicalBlock::new(y, y_weights, &signs);
        let correlations = (0..pair_count)
            .map(|pair| {
                vector::dot(get_column(&x.variates, pair), get_column(&y.variates, pair)) / (row_count - 1) as f64
            })
            .collect();
        Ok(Cca { x, y, correlations, component_count: self.component_count.min(pair_count), ridge, warnings })
    }
}

fn compute_whitening(block: &CenteredSamples) -> Result<Whitening> {
    if block.values.iter().all(|&value| value == 0.0) {
        return Err(Error::EmptyBlock);
    }
    Whitening::new(&block.values, &block.rounding_errors)
}

/// One block's side of every computed pair.
#[derive(Clone, Debug)]
pub(crate) struct CanonicalBlock {
    mean: Vec<f64>,
    /// The block's features by pairs.
    pub weights: Matrix,
    /// Samples by pairs. Each column has unit variance.
    pub variates: Matrix,
}

impl CanonicalBlock {
    /// Scales each column of `weights` by its entry of `signs`, and so that its variate has unit variance.
    fn new(block: &CenteredSamples, mut weights: Matrix, signs: &[f64]) -> Self {
        let unit_variance_norm = ((block.values.nrows() - 1) as f64).sqrt();
        let unscaled_variates = matmul(&block.values, &weights);
        let compute_factor =
            |pair| signs[pair] * unit_variance_norm / vector::norm(get_column(&unscaled_variates, pair));
        linalg::scale_columns(&mut weights, (0..signs.len()).map(compute_factor));
        Self { mean: block.mean.clone(), variates: matmul(&block.values, &weights), weights }
    }

    fn transform(&self, samples: &Matrix, pair_count: usize) -> Result<Matrix> {
        Ok(matmul(&subtract_mean(samples, &self.mean)?, &copy_first_columns(&self.weights, pair_count)))
    }
}

/// A fitted CCA model. See [`CcaParams`] for an example.
#[derive(Clone, Debug)]
pub struct Cca {
    pub(crate) x: CanonicalBlock,
    pub(crate) y: CanonicalBlock,
    /// One per computed pair, of which there may be more than `component_count`.
    pub(crate) correlations: Vec<f64>,
    pub(crate) component_count: usize,
    /// The value that was applied: the requested one, or `FALLBACK_RIDGE`.
    pub(crate) ridge: f64,
    warnings: Vec<Message>,
}

impl Cca {
    /// Returns the correlation of each pair of variates on the training samples.
    pub fn correlations(&self) -> &[f64] {
        &self.correlations[..self.component_count]
    }

    /// Returns the weights that give the variates of block X: features by components.
    pub fn x_weights(&self) -> Matrix {
        copy_first_columns(&self.x.weights, self.component_count)
    }

    /// Returns the weights that give the variates of block Y: features by components.
    pub fn y_weights(&self) -> Matrix {
        copy_first_columns(&self.y.weights, self.component_count)
    }

    /// Returns the variates of the training block X, which have unit variance: samples by components.
    pub fn embedding(&self) -> Matrix {
        copy_first_columns(&self.x.variates, self.component_count)
    }

    /// Reports a ridge that the fit added.
    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    /// Returns the variates of `x`: samples by components.
    ///
    /// # Errors
    /// If `x` has no rows, a non-finite value, or another feature count than the training block X.
    pub fn transform(&self, x: &Matrix) -> Result<Matrix> {
        self.x.transform(x, self.component_count)
    }

    /// Returns the variates of `y`: samples by components.
    ///
    /// # Errors
    /// If `y` has no rows, a non-finite value, or another feature count than the training block Y.
    pub fn transform_y(&self, y: &Matrix) -> Result<Matrix> {
        self.y.transform(y, self.component_count)
    }
}
