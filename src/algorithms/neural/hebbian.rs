//! Hebbian learning, one sample at a time: each weight vector moves by the learning rate times its neuron's output
//! times the residual of the input.

use crate::algorithms::decomposition::linear_map::LinearMap;
use crate::algorithms::neural::batch_sampler::BatchSampler;
use crate::algorithms::neural::{LinearLearner, OnlinePca, UpdateRule, WeightUpdate};
use crate::algorithms::validation::check_positive;
use crate::base::random::Random;
use crate::base::{Error, Result};
use crate::linalg::pairwise::compute_squared_row_norms;
use crate::linalg::vector::{add_scaled, dot, find_min_max};
use crate::linalg::{Matrix, get_column, get_column_mut, sample_normal_matrix};

const STEP_COUNT: usize = 200;
/// The first step is one sample, so that an animation shows single updates. Steps grow until this one.
const RAMP_STEP_COUNT: usize = 110;
/// From this step, the learning rate decays exponentially to `FINAL_RATE_FACTOR` times its initial value.
const DECAY_START_STEP: usize = 120;
const FINAL_RATE_FACTOR: f64 = 3e-4;
const INITIAL_WEIGHT_NORM: f64 = 0.3;
/// A weight of this magnitude means that training has diverged.
const MAX_WEIGHT: f64 = 1e3;

/// Which reconstructions a neuron subtracts from the input. With one neuron, both are Oja's rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HebbianRule {
    /// Sanger's generalized Hebbian algorithm: its own and those of the preceding neurons.
    /// The weights converge to the principal axes, in order.
    Sanger,
    /// Oja's subspace rule: those of all neurons. The weights converge to some basis of the principal subspace.
    Subspace,
}

/// The parameters of PCA by Hebbian learning.
///
/// ```
/// use eigenlens::Matrix;
/// use eigenlens::algorithms::neural::HebbianParams;
///
/// let samples = Matrix::from_row_slice(4, 2, &[3.0, 0.0, -3.0, 0.0, 0.0, 1.0, 0.0, -1.0]);
/// let model = HebbianParams { component_count: 1, ..Default::default() }.fit(&samples)?;
/// assert!((model.components()[(0, 0)] - 1.0).abs() < 0.01);
/// assert!(model.angle_to_pca() < 1.0);
/// # Ok::<(), eigenlens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HebbianParams {
    pub rule: HebbianRule,
    pub component_count: usize,
    /// The initial learning rate, in units of 1 over the largest squared norm of a centered sample.
    pub learning_rate: f64,
    pub seed: u64,
}

impl Default for HebbianParams {
    fn default() -> Self {
        Self { rule: HebbianRule::Sanger, component_count: 2, learning_rate: 0.5, seed: 1 }
    }
}

impl HebbianParams {
    /// Trains on `samples`, which has one row per sample.
    ///
    /// # Errors
    /// If `samples` has no variance or a value that is not finite, if a parameter is out of range, or if
    /// `learning_rate` is so high that the weights diverge.
    pub fn fit(&self, samples: &Matrix) -> Result<OnlinePca> {
        check_positive("learning_rate", self.learning_rate)?;
        OnlinePca::fit(samples, self.component_count, self.seed, &|centered, neuron_count| {
            Box::new(self.create_learner(centered, neuron_count))
        })
    }

    /// `neuron_count` is `component_count`, limited to the numerical rank of `centered`.
    pub(crate) fn create_learner(&self, centered: &Matrix, neuron_count: usize) -> HebbianLearner {
        let mut random = Random::new(self.seed);
        let mut weights = sample_normal_matrix(&mut random, centered.ncols(), neuron_count);
        weights.column_iter_mut().for_each(|mut neuron_weights| neuron_weights.set_magnitude(INITIAL_WEIGHT_NORM));
        let (_, max_squared_norm) = find_min_max(&compute_squared_row_norms(centered));
        HebbianLearner {
            rule: self.rule,
            initial_rate: self.learning_rate,
            sampler: BatchSampler::new(centered, max_squared_norm.sqrt(), random),
            // With many weights, a step has fewer samples, which bounds its cost.
            max_samples_per_step: (6_000_000 / weights.len()).clamp(50, 5000),
            weights,
            max_squared_norm,
            last_update: None,
        }
    }
}

#[derive(Clone)]
pub(crate) struct HebbianLearner {
    rule: HebbianRule,
    initial_rate: f64,
    sampler: BatchSampler,
    /// Features by neurons.
    weights: Matrix,
    max_samples_per_step: usize,
    /// Of a centered row. The sampler divides the rows by its square root.
    max_squared_norm: f64,
    last_update: Option<WeightUpdate>,
}

impl HebbianLearner {
    fn get_sample_count(&self, step_index: usize) -> usize {
        let ramp_progress = (step_index as f64 / RAMP_STEP_COUNT as f64).min(1.0);
        (self.max_samples_per_step as f64).powf(ramp_progress.powi(2)).round() as usize
    }

    fn get_learning_rate(&self, step_index: usize) -> f64 {
        let decay_progress =
            step_index.saturating_sub(DECAY_START_STEP) as f64 / (STEP_COUNT - DECAY_START_STEP) as f64;
        self.initial_rate * FINAL_RATE_FACTOR.powf(decay_progress)
    }
}

impl LinearLearner for HebbianLearner {
    fn get_max_step_count(&self) -> usize {
        STEP_COUNT
    }

    fn converges_to_axes(&self) -> bool {
        self.rule == HebbianRule::Sanger
    }

    fn step(&mut self, _centered: &Matrix, step_index: usize) -> Result<bool> {
        let learning_rate = self.get_learning_rate(step_index);
        let mut outputs = vec![0.0; self.weights.ncols()];
        let mut residual = vec![0.0; self.weights.nrows()];
        for remaining_count in (0..self.get_sample_count(step_index)).rev() {
            residual.copy_from_slice(self.sampler.draw_sample());
            if remaining_count == 0 {
                let rate = learning_rate / self.max_squared_norm;
                let rule = UpdateRule::Hebbian { rule: self.rule, row: self.sampler.get_last_index(), rate };
                self.last_update = Some(WeightUpdate { rule, previous_weights: self.weights.clone() });
            }
            for (neuron, output) in outputs.iter_mut().enumerate() {
                *output = dot(get_column(&self.weights, neuron), &residual);
            }
            if self.rule == HebbianRule::Subspace {
                for (neuron, output) in outputs.iter().enumerate() {
                    add_scaled(&mut residual, -output, get_column(&self.weights, neuron));
                }
            }
            for (neuron, output) in outputs.iter().enumerate() {
                if self.rule == HebbianRule::Sanger {
                    add_scaled(&mut residual, -output, get_column(&self.weights, neuron));
                }
                add_scaled(get_column_mut(&mut self.weights, neuron), learning_rate * output, &residual);
            }
        }
        if self.weights.iter().all(|weight| weight.abs() < MAX_WEIGHT) {
            Ok(step_index + 1 == STEP_COUNT)
        } else {
            Err(Error::Diverged { rate: self.initial_rate })
        }
    }

    fn get_linear_map(&self) -> LinearMap {
        LinearMap::from_orthonormal_axes(self.weights.clone())
    }

    fn get_last_update(&self) -> Option<&WeightUpdate> {
        self.last_update.as_ref()
    }
}
