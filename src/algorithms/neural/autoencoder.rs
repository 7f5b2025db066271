//! Nonlinear PCA by a five-layer autoencoder: input, tanh layer, linear bottleneck, tanh layer, output.

use crate::algorithms::neural::graph_ordering::compute_graph_ordering;
use crate::algorithms::neural::training_data::prepare_training_data;
use crate::algorithms::neural::{Network, Trainer};
use crate::algorithms::validation::{check_new_samples, check_positive, check_range};
use crate::base::Result;
use crate::base::random::sample_indices;
use crate::linalg::{Matrix, shift_columns};

/// A single code is pretrained on an ordering of at most this many rows.
const MAX_PRETRAINING_ROW_COUNT: usize = 1000;

/// The parameters of a nonlinear autoencoder.
///
/// ```
/// use eigenlens::Matrix;
/// use eigenlens::algorithms::neural::AutoencoderParams;
///
/// // The samples lie on a parabola, which one nonlinear component can follow.
/// let samples = Matrix::from_fn(41, 2, |row, column| (row as f64 / 20.0 - 1.0).powi(column as i32 + 1));
/// let model = AutoencoderParams { component_count: 1, ..Default::default() }.fit(&samples)?;
/// let reconstructed = model.inverse_transform(&model.transform(&samples)?)?;
/// assert!((reconstructed - &samples).amax() < 0.05);
/// # Ok::<(), eigenlens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AutoencoderParams {
    /// The number of neurons in the bottleneck.
    pub component_count: usize,
    /// The number of neurons in each of the two tanh layers, at most [`Self::MAX_HIDDEN_LAYER_SIZE`].
    pub hidden_layer_size: usize,
    /// Adam's initial learning rate, for data that is scaled to a total variance of 1.
    pub learning_rate: f64,
    pub seed: u64,
}

impl Default for AutoencoderParams {
    fn default() -> Self {
        Self { component_count: 2, hidden_layer_size: 16, learning_rate: Trainer::DEFAULT_LEARNING_RATE, seed: 1 }
    }
}

impl AutoencoderParams {
    pub const MAX_HIDDEN_LAYER_SIZE: usize = 100;

    /// Trains on `samples`, which has one row per sample and at most 2,000 columns.
    ///
    /// # Errors
    /// If `samples` has no variance, too many columns or a value that is not finite, if a parameter is out of range,
    /// or if `learning_rate` is so high that the weights diverge.
    pub fn fit(&self, samples: &Matrix) -> Result<Autoencoder> {
        check_range("hidden_layer_size", self.hidden_layer_size, 1..=Self::MAX_HIDDEN_LAYER_SIZE)?;
        check_positive("learning_rate", self.learning_rate)?;
        let (centered, mean) = prepare_training_data(samples, self.component_count)?;
        let mut trainer = self.create_trainer(&centered)?;
        for step_index in 0..Trainer::STEP_COUNT {
            trainer.step(step_index)?;
        }
        Ok(Autoencoder { mean, code_signs: trainer.network.compute_code_signs(&centered), network: trainer.network })
    }

    pub(crate) fn create_trainer(&self, centered: &Matrix) -> Result<Trainer> {
        Trainer::check_feature_count(centered.ncols())?;
        let hidden_sizes = [self.hidden_layer_size, self.component_count, self.hidden_layer_size];
        let mut trainer = Trainer::new(centered, &hidden_sizes, self.learning_rate, self.seed);
        if self.component_count == 1 {
            // From random weights, the code is nearly linear. Where that maps two arms of a curve to the same values,
            // gradient descent cannot separate them again.
            let rows = centered.select_rows(&sample_indices(centered.nrows(), MAX_PRETRAINING_ROW_COUNT, self.seed));
            if let Some(codes) = compute_graph_ordering(&rows) {
                trainer = trainer.with_target_codes(&rows, &codes, self.seed);
            }
        }
        Ok(trainer)
    }
}

/// A trained nonlinear autoencoder. [`AutoencoderParams`] fits it.
#[derive(Clone)]
pub struct Autoencoder {
    mean: Vec<f64>,
    network: Network,
    code_signs: Vec<f64>,
}

impl Autoencoder {
    /// The mean of each feature in the training samples.
    pub fn mean(&self) -> &[f64] {
        &self.mean
    }

    /// Returns the codes of `samples`, one row per sample. Over the training samples, each code's value of largest
    /// magnitude is positive.
    ///
    /// # Errors
    /// If `samples` has the wrong number of columns, or a value that is not finite.
    pub fn transform(&self, samples: &Matrix) -> Result<Matrix> {
        check_new_samples(samples, self.mean.len())?;
        let mut centered = samples.clone();
        shift_columns(&mut centered, &self.mean, -1.0);
        Ok(self.network.encode_with_signs(&centered, &self.code_signs))
    }

    /// Returns the samples that `codes` decode to.
    ///
    /// # Errors
    /// If `codes` does not have one column per component, or has a value that is not finite.
    pub fn inverse_transform(&self, codes: &Matrix) -> Result<Matrix> {
        check_new_samples(codes, self.code_signs.len())?;
        let mut samples = self.network.decode_with_signs(codes, &self.code_signs);
        shift_columns(&mut samples, &self.mean, 1.0);
        Ok(samples)
    }
}
