//! The interface of the iterative learners that approximate PCA, and the model that they fit.

use crate::algorithms::decomposition::linear_map::LinearMap;
use crate::algorithms::neural::training_data::prepare_training_data;
use crate::algorithms::neural::{HebbianRule, PcaBaseline};
use crate::algorithms::validation::check_new_samples;
use crate::base::Result;
use crate::linalg::{Matrix, shift_columns};

/// A layer of linear neurons in training. Each neuron learns one component.
pub(crate) trait LinearLearner {
    fn get_max_step_count(&self) -> usize;

    /// Whether it converges to the principal axes themselves, and not only to their subspace.
    fn converges_to_axes(&self) -> bool;

    /// Takes step number `step_index`, counted from 0, on the `centered` rows that the learner was created with.
    /// Returns whether training has finished.
    fn step(&mut self, centered: &Matrix, step_index: usize) -> Result<bool>;

    /// Returns the current weights, with arbitrary signs.
    fn get_linear_map(&self) -> LinearMap;

    /// Returns the update that led to the current weights, or `None` before the first step.
    fn get_last_update(&self) -> Option<&WeightUpdate>;
}

#[derive(Clone)]
pub(crate) struct WeightUpdate {
    pub rule: UpdateRule,
    /// The encoder before the update, features by neurons.
    pub previous_weights: Matrix,
}

#[derive(Clone)]
pub(crate) enum UpdateRule {
    /// An update from the sample at index `row`. `rate` applies to that sample as it is, centered but not rescaled.
    Hebbian { rule: HebbianRule, row: usize, rate: f64 },
    /// Direction `component` moved by `rate` × `gradient`, and was normalized.
    Rayleigh { component: usize, rate: f64, gradient: Matrix },
    /// All the mini-batch updates of one step.
    Adam,
}

/// An approximation of PCA that was learned iteratively.
///
/// [`HebbianParams`](super::HebbianParams), [`RayleighParams`](super::RayleighParams) and
/// [`LinearAutoencoderParams`](super::LinearAutoencoderParams) fit it. It has fewer components than requested if the
/// numerical rank of the samples is lower.
#[derive(Clone)]
pub struct OnlinePca {
    mean: Vec<f64>,
    map: LinearMap,
    angle_to_pca: f64,
}

impl OnlinePca {
    /// Trains a learner to its end. `create_learner` receives the centered samples and the number of neurons.
    pub(super) fn fit(
        samples: &Matrix,
        component_count: usize,
        seed: u64,
        create_learner: &dyn Fn(&Matrix, usize) -> Box<dyn LinearLearner>,
    ) -> Result<Self> {
        let (centered, mean) = prepare_training_data(samples, component_count)?;
        let baseline = PcaBaseline::fit(&centered, &vec![0.0; centered.ncols()], component_count, seed)?;
        let mut learner = create_learner(&centered, baseline.get_component_count());
        for step_index in 0..learner.get_max_step_count() {
            if learner.step(&centered, step_index)? {
                break;
            }
        }
        let map = learner.get_linear_map();
        let angle_to_pca = baseline.compute_angles(&map.decoder)?.get_max_angle(learner.converges_to_axes());
        Ok(Self { mean, map: map.normalize_signs(), angle_to_pca })
    }

    /// The encoder's weights, components by features. In each row, the entry of largest magnitude is positive.
    pub fn components(&self) -> Matrix {
        self.map.encoder.transpose()
    }

    /// The mean of each feature in the training samples.
    pub fn mean(&self) -> &[f64] {
        &self.mean
    }

    /// The largest angle to the exact PCA solution, in degrees. A few degrees or more mean that training has not
    /// converged. For a method that learns only the principal subspace, it is the angle between the subspaces.
    pub fn angle_to_pca(&self) -> f64 {
        self.angle_to_pca
    }

    /// Returns the scores of `samples`, one row per sample.
    ///
    /// # Errors
    /// If `samples` has the wrong number of columns, or a value that is not finite.
    pub fn transform(&self, samples: &Matrix) -> Result<Matrix> {
        check_new_samples(samples, self.mean.len())?;
        let mut centered = samples.clone();
        shift_columns(&mut centered, &self.mean, -1.0);
        Ok(self.map.transform(&centered))
    }

    /// Returns the samples that `scores` reconstruct.
    ///
    /// # Errors
    /// If `scores` does not have one column per component, or has a value that is not finite.
    pub fn inverse_transform(&self, scores: &Matrix) -> Result<Matrix> {
        check_new_samples(scores, self.map.rank())?;
        let mut samples = self.map.inverse_transform(scores);
        shift_columns(&mut samples, &self.mean, 1.0);
        Ok(samples)
    }
}
