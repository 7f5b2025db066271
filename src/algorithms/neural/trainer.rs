//! Minibatch training of an autoencoder network.

use crate::algorithms::neural::adam::Adam;
use crate::algorithms::neural::batch_sampler::BatchSampler;
use crate::algorithms::neural::network::{Gradient, Network};
use crate::base::error::check_limit;
use crate::base::random::Random;
use crate::base::{Error, Result};
use crate::linalg::{Matrix, copy_first_columns};

const BATCH_SIZE: usize = 64;
/// In the second half of training, the learning rate decays to this fraction of its initial value.
const FINAL_RATE_FACTOR: f64 = 2e-3;
/// The steps that `with_target_codes` applies to: a quarter of all updates.
const PRETRAINING_STEP_COUNT: usize = 100;
const MAX_FEATURE_COUNT: usize = 2000;
/// A loss above this means that training has diverged. An output of all zeros has a loss of 1.
const MAX_LOSS: f64 = 1e3;

#[derive(Clone)]
pub(crate) struct Trainer {
    pub network: Network,
    optimizer: Adam,
    initial_rate: f64,
    sampler: BatchSampler,
    /// Samples rows that have their target codes in the last columns.
    pretraining_sampler: Option<BatchSampler>,
}

impl Trainer {
    pub const STEP_COUNT: usize = 200;
    pub const DEFAULT_LEARNING_RATE: f64 = 0.02;

    pub fn check_feature_count(feature_count: usize) -> Result<()> {
        check_limit("An autoencoder", feature_count, MAX_FEATURE_COUNT, "columns")
    }

    /// `hidden_sizes` has the neuron counts of the layers between the input and the output.
    pub(super) fn new(centered: &Matrix, hidden_sizes: &[usize], learning_rate: f64, seed: u64) -> Self {
        let layer_sizes = [&[centered.ncols()], hidden_sizes, &[centered.ncols()]].concat();
        let rms_row_norm = (centered.norm_squared() / centered.nrows() as f64).sqrt().max(f64::MIN_POSITIVE);
        let network = Network::new(&layer_sizes, rms_row_norm, seed);
        Self {
            optimizer: Adam::new(&network.parameters),
            network,
            initial_rate: learning_rate,
            sampler: BatchSampler::new(centered, rms_row_norm, Random::new(seed)),
            pretraining_sampler: None,
        }
    }

    /// Pretrains the first steps on the centered `rows` and their `codes`, which should have a variance of about 1.
    pub(super) fn with_target_codes(self, rows: &Matrix, codes: &Matrix, seed: u64) -> Self {
        let mut rows_and_codes =
            (rows / self.network.data_scale).resize_horizontally(rows.ncols() + codes.ncols(), 0.0);
        rows_and_codes.as_mut_slice()[rows.len()..].copy_from_slice(codes.as_slice());
        Self { pretraining_sampler: Some(BatchSampler::new(&rows_and_codes, 1.0, Random::new(seed))), ..self }
    }

    /// Takes step number `step_index`, which is below `STEP_COUNT`.
    pub fn step(&mut self, step_index: usize) -> Result<()> {
        let progress = step_index as f64 / Self::STEP_COUNT as f64;
        let learning_rate = self.initial_rate * FINAL_RATE_FACTOR.powf((2.0 * progress - 1.0).max(0.0).powi(2));
        // The first steps are one update each, so that an animation shows them. Later steps have up to 41.
        let update_count = 1 + (160.0 * progress * progress).min(40.0) as usize;
        for _ in 0..update_count {
            let Gradient { loss, derivatives } = self.compute_batch_gradient(step_index);
            if loss > MAX_LOSS || loss.is_nan() {
                return Err(Error::Diverged { rate: self.initial_rate });
            }
            self.optimizer.update_parameters(&mut self.network.parameters, derivatives, learning_rate);
        }
        Ok(())
    }

    fn compute_batch_gradient(&mut self, step_index: usize) -> Gradient {
        let Some(sampler) = self.pretraining_sampler.as_mut().filter(|_| step_index < PRETRAINING_STEP_COUNT) else {
            return self.network.compute_gradient(&self.sampler.draw_batch(BATCH_SIZE), None);
        };
        let batch = sampler.draw_batch(BATCH_SIZE);
        let code_size = self.network.get_code_size();
        let rows = copy_first_columns(&batch, batch.ncols() - code_size);
        let codes = Matrix::from_column_slice(batch.nrows(), code_size, &batch.as_slice()[rows.len()..]);
        self.network.compute_gradient(&rows, Some(&codes))
    }
}
