//! Gradient ascent on the Rayleigh quotient w'Cw / w'w of the covariance C, one component at a time, with deflation.

use crate::algorithms::decomposition::linear_map::LinearMap;
use crate::algorithms::neural::{LinearLearner, OnlinePca, UpdateRule, WeightUpdate};
use crate::algorithms::validation::{check_positive, check_range};
use crate::base::Result;
use crate::base::random::Random;
use crate::linalg::{Matrix, add_product, copy_first_columns, matmul, matmul_tn, sample_normal_matrix};

const MAX_STEPS_PER_COMPONENT: usize = 100;
/// A component has converged when the gradient's norm, relative to the quotient, is below this.
const TOLERANCE: f64 = 1e-5;

/// The parameters of PCA by gradient ascent on the Rayleigh quotient.
///
/// ```
/// use eigenlens::Matrix;
/// use eigenlens::algorithms::neural::RayleighParams;
///
/// let samples = Matrix::from_row_slice(4, 2, &[3.0, 0.0, -3.0, 0.0, 0.0, 1.0, 0.0, -1.0]);
/// let model = RayleighParams::default().fit(&samples)?;
/// assert!((model.components() - Matrix::identity(2, 2)).norm() < 1e-3);
/// # Ok::<(), eigenlens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayleighParams {
    pub component_count: usize,
    /// In units of 1 over the current quotient, and at most 1. At 1, this is power iteration.
    pub learning_rate: f64,
    pub seed: u64,
}

impl Default for RayleighParams {
    fn default() -> Self {
        Self { component_count: 2, learning_rate: 0.3, seed: 1 }
    }
}

impl RayleighParams {
    /// Trains on `samples`, which has one row per sample.
    ///
    /// # Errors
    /// If `samples` has no variance or a value that is not finite, or if a parameter is out of range.
    pub fn fit(&self, samples: &Matrix) -> Result<OnlinePca> {
        check_positive("learning_rate", self.learning_rate)?;
        check_range("learning_rate", self.learning_rate, 0.0..=1.0)?;
        OnlinePca::fit(samples, self.component_count, self.seed, &|centered, neuron_count| {
            Box::new(self.create_learner(centered, neuron_count))
        })
    }

    /// `neuron_count` is `component_count`, limited to the numerical rank of `centered`.
    pub(crate) fn create_learner(&self, centered: &Matrix, neuron_count: usize) -> RayleighAscent {
        let mut learner = RayleighAscent {
            learning_rate: self.learning_rate,
            directions: sample_normal_matrix(&mut Random::new(self.seed), centered.ncols(), neuron_count),
            active_component: 0,
            active_step_count: 0,
            last_update: None,
        };
        learner.orthonormalize_directions();
        learner
    }
}

#[derive(Clone)]
pub(crate) struct RayleighAscent {
    learning_rate: f64,
    /// Features by components, with orthonormal columns.
    directions: Matrix,
    /// The index of the component in training. Those before it are final.
    active_component: usize,
    /// The number of steps that the active component has taken.
    active_step_count: usize,
    last_update: Option<WeightUpdate>,
}

impl RayleighAscent {
    /// Returns `vector` minus its projection onto the first `direction_count` directions.
    fn deflate_vector(&self, mut vector: Matrix, direction_count: usize) -> Matrix {
        let basis = copy_first_columns(&self.directions, direction_count);
        let coefficients = matmul_tn(&basis, &vector);
        add_product(&mut vector, -1.0, &basis, &coefficients);
        vector
    }

    /// Applies Gram-Schmidt to the active direction, and to the untrained directions after it.
    fn orthonormalize_directions(&mut self) {
        for k in self.active_component..self.directions.ncols() {
            let direction = self.deflate_vector(self.directions.columns(k, 1).into_owned(), k).normalize();
            self.directions.columns_mut(k, 1).copy_from(&direction);
        }
    }

    /// Makes one gradient update, and returns the gradient's norm relative to the quotient.
    fn update_active_direction(&mut self, centered: &Matrix) -> f64 {
        let direction = self.directions.columns(self.active_component, 1).into_owned();
        let scores = matmul(centered, &direction);
        // Cw / w'Cw, with the final components deflated.
        let power_iterate = self.deflate_vector(matmul_tn(centered, &scores), self.active_component)
            / scores.norm_squared().max(f64::MIN_POSITIVE);
        let gradient = power_iterate - &direction;
        let rule = UpdateRule::Rayleigh {
            component: self.active_component,
            rate: self.learning_rate,
            gradient: gradient.clone(),
        };
        self.last_update = Some(WeightUpdate { rule, previous_weights: self.directions.clone() });
        self.directions.columns_mut(self.active_component, 1).copy_from(&(direction + &gradient * self.learning_rate));
        self.orthonormalize_directions();
        gradient.norm()
    }
}

impl LinearLearner for RayleighAscent {
    fn get_max_step_count(&self) -> usize {
        MAX_STEPS_PER_COMPONENT * self.directions.ncols()
    }

    fn converges_to_axes(&self) -> bool {
        true
    }

    fn step(&mut self, centered: &Matrix, _step_index: usize) -> Result<bool> {
        // A component's first steps are one update each, so that an animation shows them. Later steps have more.
        let update_count = 1 + self.active_step_count / 4;
        let has_converged = (0..update_count).any(|_| self.update_active_direction(centered) < TOLERANCE);
        self.active_step_count += 1;
        if has_converged || self.active_step_count == MAX_STEPS_PER_COMPONENT {
            self.active_component += 1;
            self.active_step_count = 0;
        }
        Ok(self.active_component == self.directions.ncols())
    }

    fn get_linear_map(&self) -> LinearMap {
        LinearMap::from_orthonormal_axes(self.directions.clone())
    }

    fn get_last_update(&self) -> Option<&WeightUpdate> {
        self.last_update.as_ref()
    }
}
