//! A linear autoencoder: one network with a bottleneck of m neurons, or m one-neuron networks on successive residuals.

use crate::algorithms::decomposition::linear_map::LinearMap;
use crate::algorithms::neural::{LinearLearner, OnlinePca, Trainer, UpdateRule, WeightUpdate};
use crate::algorithms::validation::check_positive;
use crate::base::Result;
use crate::linalg::{Matrix, copy_first_columns, matmul, matmul_tn};

/// Until its training starts, a neuron has weights of this size, which barely affect the reconstruction.
const UNTRAINED_WEIGHT: f64 = 1e-3;

/// The parameters of a linear autoencoder that is trained by backpropagation.
///
/// ```
/// use eigenlens::Matrix;
/// use eigenlens::algorithms::neural::LinearAutoencoderParams;
///
/// // The samples lie on a line, so one neuron reconstructs them.
/// let samples = Matrix::from_fn(20, 2, |row, column| (row * (column + 1)) as f64);
/// let model = LinearAutoencoderParams { component_count: 1, ..Default::default() }.fit(&samples)?;
/// let reconstructed = model.inverse_transform(&model.transform(&samples)?)?;
/// assert!((reconstructed - &samples).amax() < 0.01);
/// # Ok::<(), eigenlens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LinearAutoencoderParams {
    pub component_count: usize,
    /// Trains each neuron on the residual of the preceding ones, which gives the principal axes in order.
    /// Otherwise the neurons converge to some basis of the principal subspace.
    pub is_sequential: bool,
    /// Adam's initial learning rate, for data that is scaled to a total variance of 1.
    pub learning_rate: f64,
    pub seed: u64,
}

impl Default for LinearAutoencoderParams {
    fn default() -> Self {
        Self { component_count: 2, is_sequential: false, learning_rate: Trainer::DEFAULT_LEARNING_RATE, seed: 1 }
    }
}

impl LinearAutoencoderParams {
    /// Trains on `samples`, which has one row per sample and at most 2,000 columns.
    ///
    /// # Errors
    /// If `samples` has no variance, too many columns or a value that is not finite, if a parameter is out of range,
    /// or if `learning_rate` is so high that the weights diverge.
    pub fn fit(&self, samples: &Matrix) -> Result<OnlinePca> {
        check_positive("learning_rate", self.learning_rate)?;
        Trainer::check_feature_count(samples.ncols())?;
        OnlinePca::fit(samples, self.component_count, self.seed, &|centered, neuron_count| {
            Box::new(self.create_learner(centered, neuron_count))
        })
    }

    /// `neuron_count` is `component_count`, limited to the numerical rank of `centered`.
    pub(crate) fn create_learner(&self, centered: &Matrix, neuron_count: usize) -> LinearAutoencoderLearner {
        let code_size = if self.is_sequential { 1 } else { neuron_count };
        let mut learner = LinearAutoencoderLearner {
            params: *self,
            trainer: Trainer::new(centered, &[code_size], self.learning_rate, self.seed),
            map: LinearMap::from_orthonormal_axes(Matrix::identity(centered.ncols(), neuron_count) * UNTRAINED_WEIGHT),
            trained_neuron_count: 0,
            last_update: None,
        };
        learner.copy_network_weights();
        learner
    }
}

#[derive(Clone)]
pub(crate) struct LinearAutoencoderLearner {
    params: LinearAutoencoderParams,
    /// Trains the neurons from index `trained_neuron_count`: one if training is sequential, and otherwise all.
    trainer: Trainer,
    /// The weights of all neurons.
    map: LinearMap,
    trained_neuron_count: usize,
    last_update: Option<WeightUpdate>,
}

impl LinearAutoencoderLearner {
    /// Copies the weights of the neurons in training to `map`.
    fn copy_network_weights(&mut self) {
        let weights = self.trainer.network.get_weights();
        let code_size = self.trainer.network.get_code_size();
        // The network's input is the residual of the trained neurons, so its encoder is composed with that deflation.
        let trained_encoder = copy_first_columns(&self.map.encoder, self.trained_neuron_count);
        let trained_decoder = copy_first_columns(&self.map.decoder, self.trained_neuron_count);
        let encoder = &weights[0] - matmul(&trained_encoder, &matmul_tn(&trained_decoder, &weights[0]));
        self.map.encoder.columns_mut(self.trained_neuron_count, code_size).copy_from(&encoder);
        self.map.decoder.columns_mut(self.trained_neuron_count, code_size).copy_from(&weights[1].transpose());
    }

    fn start_next_neuron(&mut self, centered: &Matrix) {
        self.trained_neuron_count += 1;
        let residuals = centered - self.map.reconstruct(centered, self.trained_neuron_count);
        let seed = (self.params.seed as usize).wrapping_add(self.trained_neuron_count) as u64;
        self.trainer = Trainer::new(&residuals, &[1], self.params.learning_rate, seed);
    }
}

impl LinearLearner for LinearAutoencoderLearner {
    fn get_max_step_count(&self) -> usize {
        Trainer::STEP_COUNT * self.map.rank() / self.trainer.network.get_code_size()
    }

    fn converges_to_axes(&self) -> bool {
        self.params.is_sequential
    }

    fn step(&mut self, centered: &Matrix, step_index: usize) -> Result<bool> {
        if step_index > 0 && step_index.is_multiple_of(Trainer::STEP_COUNT) {
            self.start_next_neuron(centered);
        }
        self.trainer.step(step_index % Trainer::STEP_COUNT)?;
        self.last_update = Some(WeightUpdate { rule: UpdateRule::Adam, previous_weights: self.map.encoder.clone() });
        self.copy_network_weights();
        Ok(step_index + 1 == self.get_max_step_count())
    }

    fn get_linear_map(&self) -> LinearMap {
        self.map.clone()
    }

    fn get_last_update(&self) -> Option<&WeightUpdate> {
        self.last_update.as_ref()
    }
}
