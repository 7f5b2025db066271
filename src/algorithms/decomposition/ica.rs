//! Independent component analysis, by symmetric FastICA with the log cosh contrast.

use std::rc::Rc;

use crate::algorithms::decomposition::linear_map::LinearMap;
use crate::algorithms::decomposition::pca::{compute_principal_components, compute_whitening_factors};
use crate::algorithms::samples::{CenteredSamples, add_mean, check_transform_input, subtract_mean};
use crate::algorithms::validation::check_range;
use crate::base::Result;
use crate::base::random::Random;
use crate::linalg::{
    self, Matrix, copy_first_columns, find_nearest_orthogonal, get_column, matmul, matmul_tn, simd, vector,
};

pub(crate) const MAX_STEP_COUNT: usize = 300;
/// The fit has converged when 1 - cos(angle) is below this for the step of every unmixing vector.
const TOLERANCE: f64 = 1e-8;
/// From this iteration on, steps are halved, which stops an oscillation between two solutions.
const FIRST_DAMPED_ITERATION: usize = 30;

/// The parameters of FastICA. The order of the sources is arbitrary, and depends on `seed`.
///
/// ```
/// use eigenlens::Matrix;
/// use eigenlens::algorithms::decomposition::IcaParams;
///
/// // Two mixtures of a square wave and a sawtooth.
/// let sources = Matrix::from_fn(140, 2, |time, source| [time / 2 % 2, time % 7][source] as f64);
/// let mixed = sources * Matrix::from_row_slice(2, 2, &[2.0, 1.0, 1.0, 1.0]);
/// let ica = IcaParams { component_count: 2, seed: 1 }.fit(&mixed)?;
/// assert!(ica.has_converged());
///
/// // One recovered source takes only two values, as the square wave does.
/// let recovered = ica.transform(&mixed)?;
/// assert!(recovered.column_iter().any(|source| source.iter().all(|value| (value.abs() - 1.0).abs() < 0.01)));
/// # Ok::<(), eigenlens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct IcaParams {
    /// The number of sources. From 1 to the smaller of the feature count and the sample count minus 1. The model has
    /// fewer if the data's numerical rank is lower.
    pub component_count: usize,
    /// Determines the initial rotation.
    pub seed: u64,
}

impl Default for IcaParams {
    fn default() -> Self {
        Self { component_count: 2, seed: 1 }
    }
}

impl IcaParams {
    /// Fits ICA to `samples`, which has one row per sample, until it converges or for 300 steps.
    ///
    /// # Errors
    /// If `samples` has fewer than 2 rows, a non-finite value or no variation, or `component_count` is out of range.
    pub fn fit(&self, samples: &Matrix) -> Result<Ica> {
        let centered = CenteredSamples::new(samples)?;
        check_range("component_count", self.component_count, 1..=centered.get_max_rank())?;
        let mut solver = self.start(&centered.values, &centered.rounding_errors)?;
        let mut has_converged = false;
        for iteration in 0..MAX_STEP_COUNT {
            has_converged = solver.step(iteration)?;
            if has_converged {
                break;
            }
        }
        Ok(Ica { mean: centered.mean, map: solver.map, has_converged })
    }

    /// Whitens `centered`, and returns the solver at a random rotation.
    pub(crate) fn start(&self, centered: &Matrix, rounding_errors: &[f64]) -> Result<FastIcaSolver> {
        let eigen = compute_principal_components(centered, self.component_count, rounding_errors)?;
        let whitening = LinearMap::from_orthonormal_axes(copy_first_columns(&eigen.vectors, self.component_count))
            .scale_components(&compute_whitening_factors(&eigen.values));
        let rank = whitening.rank();
        let rotation = find_nearest_orthogonal(&linalg::sample_normal_matrix(&mut Random::new(self.seed), rank, rank))?;
        Ok(FastIcaSolver {
            whitened: Rc::new(whitening.transform(centered)),
            map: rotate_map(&whitening, &rotation),
            whitening: Rc::new(whitening),
            rotation,
        })
    }
}

/// A fitted ICA model. See [`IcaParams`] for an example.
#[derive(Clone, Debug)]
pub struct Ica {
    mean: Vec<f64>,
    map: LinearMap,
    has_converged: bool,
}

impl Ica {
    /// Returns the unmixing matrix, which includes the whitening: sources by features.
    pub fn components(&self) -> Matrix {
        self.map.encoder.transpose()
    }

    /// Returns the mixing matrix: features by sources.
    pub fn mixing(&self) -> &Matrix {
        &self.map.decoder
    }

    /// Returns false if the fit stopped at its step limit.
    pub fn has_converged(&self) -> bool {
        self.has_converged
    }

    /// Returns the sources of `samples`: samples by sources. Those of the training samples have unit variance.
    ///
    /// # Errors
    /// If `samples` has no rows, a non-finite value, or another feature count than the training samples.
    pub fn transform(&self, samples: &Matrix) -> Result<Matrix> {
        Ok(self.map.transform(&subtract_mean(samples, &self.mean)?))
    }

    /// Returns the mixture of `sources`: samples by features.
    ///
    /// # Errors
    /// If `sources` has no rows, a non-finite value, or not one column per source.
    pub fn inverse_transform(&self, sources: &Matrix) -> Result<Matrix> {
        check_transform_input(sources, self.map.rank())?;
        Ok(add_mean(self.map.inverse_transform(sources), &self.mean))
    }
}

/// The state of the fixed-point iteration. Clones share the whitened data.
#[derive(Clone)]
pub(crate) struct FastIcaSolver {
    /// Whitened PCA.
    pub whitening: Rc<LinearMap>,
    /// The training samples under `whitening`.
    pub whitened: Rc<Matrix>,
    /// The orthogonal matrix that maps whitened points to sources.
    rotation: Matrix,
    /// The whitening followed by the rotation: the encoder unmixes, and the decoder mixes.
    pub map: LinearMap,
}

impl FastIcaSolver {
    /// Takes step number `iteration`, counted from 0. Returns whether the fit has converged.
    ///
    /// With the whitened data Z, the step is W ← Z' tanh(Z W) - W diag(Σ tanh'(Z W)), orthogonalized symmetrically.
    pub fn step(&mut self, iteration: usize) -> Result<bool> {
        let row_count = self.whitened.nrows() as f64;
        let mut activations = matmul(&self.whitened, &self.rotation);
        // The contrast function is a free choice, so a single-precision tanh is sufficient.
        simd::tanh_in_place(activations.as_mut_slice());
        let sum_derivatives = |source| {
            let values = get_column(&activations, source);
            row_count - vector::dot(values, values)
        };
        let mut derivative_term = self.rotation.clone();
        linalg::scale_columns(&mut derivative_term, (0..activations.ncols()).map(sum_derivatives));
        let update = matmul_tn(&self.whitened, &activations) - derivative_term;
        let mut rotation = linalg::align_signs(find_nearest_orthogonal(&update)?, &self.rotation);
        if iteration >= FIRST_DAMPED_ITERATION {
            rotation = find_nearest_orthogonal(&(rotation + &self.rotation))?;
        }
        let max_change = 1.0 - matmul_tn(&rotation, &self.rotation).diagonal().min();
        self.map = rotate_map(&self.whitening, &rotation);
        self.rotation = rotation;
        Ok(max_change < TOLERANCE)
    }
}

fn rotate_map(map: &LinearMap, rotation: &Matrix) -> LinearMap {
    LinearMap { encoder: matmul(&map.encoder, rotation), decoder: matmul(&map.decoder, rotation) }.normalize_signs()
}

/// Returns the mean absolute excess kurtosis of the columns of `centered`, which is 0 for Gaussian data.
pub(crate) fn compute_mean_abs_excess_kurtosis(centered: &Matrix) -> f64 {
    let compute_abs_excess_kurtosis = |index| {
        let values = get_column(centered, index);
        let squares = vector::dot(values, values);
        let fourth_powers = vector::sum_terms(values, 0.0, |value| (value * value) * (value * value));
        if squares > 0.0 { (values.len() as f64 * fourth_powers / squares / squares - 3.0).abs() } else { 0.0 }
    };
    (0..centered.ncols()).map(compute_abs_excess_kurtosis).sum::<f64>() / centered.ncols() as f64
}
