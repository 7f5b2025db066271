//! t-SNE (van der Maaten and Hinton), with sparse affinities and Barnes-Hut repulsion.

use std::rc::Rc;

use crate::algorithms::manifold::affinities::Affinities;
use crate::algorithms::manifold::barnes_hut::BarnesHutTree;
use crate::algorithms::manifold::edge_weights::calibrate_weights;
use crate::algorithms::manifold::embedding::{Embedding, Initialization, MAX_AXIS_COUNT};
use crate::algorithms::neighbors::{KnnResult, Metric, SampleSource, compute_spatial_order};
use crate::algorithms::samples::CenteredSamples;
use crate::algorithms::validation::check_range;
use crate::base::Result;
use crate::base::random::Random;
use crate::linalg::simd::f32x4;
use crate::linalg::{Matrix, vector};

/// Each step makes several gradient updates.
pub(crate) const STEP_COUNT: usize = 150;
/// The first steps multiply the attraction by `EARLY_EXAGGERATION`, which lets clusters form.
pub(crate) const EXAGGERATED_STEP_COUNT: usize = 50;
/// The KL divergence is recorded once per this many steps.
pub(crate) const DIVERGENCE_INTERVAL: usize = 5;
const EARLY_EXAGGERATION: f32 = 12.0;
const EARLY_MOMENTUM: f32 = 0.5;
const FINAL_MOMENTUM: f32 = 0.8;
const NEIGHBORS_PER_PERPLEXITY: usize = 3;
/// The standard deviation of the initial embedding.
const INITIAL_SCALE: f64 = 1e-4;
/// The constant factor of the gradient, which the updates omit.
const GRADIENT_FACTOR: f64 = 4.0;
const GAIN_INCREMENT: f32 = 0.2;
const GAIN_DECAY: f32 = 0.8;
const MIN_GAIN: f32 = 0.01;
const MAX_VELOCITY: f32 = 5.0;

/// The parameters of t-SNE.
///
/// ```
/// use eigenlens::Matrix;
/// use eigenlens::algorithms::manifold::TsneParams;
///
/// // The even rows and the odd rows form two distant clusters.
/// let samples = Matrix::from_fn(40, 3, |row, column| (row % 2 * 50) as f64 + ((row * (column + 2)) as f64).sin());
/// let tsne = TsneParams { perplexity: 10, ..TsneParams::default() }.fit(&samples)?;
/// let get_distance = |i, j| (tsne.embedding().row(i) - tsne.embedding().row(j)).norm();
/// assert!(get_distance(0, 2) < get_distance(0, 1));
/// # Ok::<(), eigenlens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TsneParams {
    /// From 1 to 3.
    pub component_count: usize,
    /// The effective number of neighbors of each row; at most a third of the other rows.
    pub perplexity: usize,
    pub metric: Metric,
    pub initialization: Initialization,
    pub seed: u64,
}

impl Default for TsneParams {
    fn default() -> Self {
        Self {
            component_count: 2,
            perplexity: 30,
            metric: Metric::Euclidean,
            initialization: Initialization::Pca,
            seed: 1,
        }
    }
}

impl TsneParams {
    /// Embeds `samples`, which has one row per sample.
    pub fn fit(&self, samples: &Matrix) -> Result<Tsne> {
        let samples = CenteredSamples::new(samples)?;
        let centered = samples.get_centered_samples();
        check_range("component_count", self.component_count, 1..=MAX_AXIS_COUNT)?;
        check_range("perplexity", self.perplexity, 1..=Self::get_max_perplexity(centered.nrows()))?;
        let mut optimizer = self.start(centered, &vec![0.0; centered.ncols()])?;
        let neighbors = KnnResult::search(&samples, self.metric, optimizer.get_neighbor_count(), self.seed)?;
        optimizer.compute_affinities(centered, &neighbors);
        for iteration in 0..STEP_COUNT {
            optimizer.step(iteration);
        }
        let kl_divergence = optimizer.kl_divergences[optimizer.kl_divergences.len() - 1];
        Ok(Tsne { embedding: optimizer.embedding.to_matrix(), kl_divergence })
    }

    pub(crate) fn get_max_perplexity(row_count: usize) -> usize {
        ((row_count - 1) / NEIGHBORS_PER_PERPLEXITY).max(1)
    }

    /// Computes the initial embedding of `centered`. `rounding` is the absolute rounding error of each column.
    pub(crate) fn start(&self, centered: &Matrix, rounding: &[f64]) -> Result<TsneOptimizer> {
        let mut random = Random::new(self.seed);
        let embedding =
            Embedding::new(centered, rounding, self.component_count, self.initialization, INITIAL_SCALE, &mut random)?;
        Ok(TsneOptimizer {
            params: *self,
            embedding,
            kl_divergences: Vec::new(),
            mean_forces: Vec::new(),
            bandwidths: Rc::default(),
            exaggeration: EARLY_EXAGGERATION,
            affinities: Rc::default(),
            velocities: vec![f32x4::ZERO; centered.nrows()],
            gains: vec![f32x4::ONE; centered.nrows()],
        })
    }
}

/// A fitted t-SNE embedding.
#[derive(Clone, Debug)]
pub struct Tsne {
    embedding: Matrix,
    kl_divergence: f64,
}

impl Tsne {
    /// Returns one row per sample, centered.
    pub fn embedding(&self) -> &Matrix {
        &self.embedding
    }

    /// Returns the final Kullback-Leibler divergence, which is the objective.
    pub fn kl_divergence(&self) -> f64 {
        self.kl_divergence
    }
}

/// Gradient descent with momentum and per-coordinate gains.
#[derive(Clone)]
pub(crate) struct TsneOptimizer {
    pub(crate) params: TsneParams,
    pub(crate) embedding: Embedding,
    /// Before the first step, and then after every `DIVERGENCE_INTERVAL` steps.
    pub(crate) kl_divergences: Vec<f64>,
    /// The standard deviation of each row's Gaussian. Empty until `compute_affinities`.
    pub(crate) bandwidths: Rc<Vec<f64>>,
    /// The result of `compute_mean_magnitudes` at the start of each step.
    mean_forces: Vec<[f64; 3]>,
    /// The factor of the attraction in the next step.
    exaggeration: f32,
    affinities: Rc<Affinities>,
    velocities: Vec<f32x4>,
    gains: Vec<f32x4>,
}

impl TsneOptimizer {
    /// Returns how many neighbors per row `compute_affinities` needs.
    pub(crate) fn get_neighbor_count(&self) -> usize {
        (NEIGHBORS_PER_PERPLEXITY * self.params.perplexity).min(self.embedding.positions.len() - 1)
    }

    /// Must be called before the first step. It is separate from `TsneParams::start`, so that the initial embedding is
    /// available before the neighbor search.
    pub(crate) fn compute_affinities(&mut self, centered: &Matrix, neighbors: &KnnResult) {
        let target_entropy = (self.params.perplexity as f64).ln();
        let mut bandwidths = Vec::new();
        let probabilities =
            neighbors.iter_neighbor_lists(self.get_neighbor_count()).enumerate().flat_map(|(row, list)| {
                let shifted_distances: Vec<f64> =
                    list.iter().map(|neighbor| neighbor.distance.powi(2) - list[0].distance.powi(2)).collect();
                let (weights, precision) = calibrate_weights(&shifted_distances, target_entropy, compute_entropy);
                bandwidths.push((0.5 / precision).sqrt());
                let weight_sum = vector::sum(&weights);
                list.iter().zip(weights).map(move |(neighbor, weight)| (row, neighbor.row, weight / weight_sum))
            });
        self.affinities = Rc::new(Affinities::new(compute_spatial_order(centered), probabilities));
        self.bandwidths = Rc::new(bandwidths);
    }

    /// Takes step number `iteration`, which is below `STEP_COUNT`.
    pub(crate) fn step(&mut self, iteration: usize) {
        let momentum = if iteration < EXAGGERATED_STEP_COUNT { EARLY_MOMENTUM } else { FINAL_MOMENTUM };
        if iteration == EXAGGERATED_STEP_COUNT {
            self.gains.fill(f32x4::ONE);
        }
        let mut tree = BarnesHutTree::new(&self.embedding.positions);
        if iteration == 0 {
            self.record_kl_divergence(&mut tree);
        }
        // The learning rate is proportional to the row count, so a large input converges in fewer updates.
        let update_count = match self.embedding.positions.len() {
            ..=5000 => 5,
            5001..=50_000 => 4,
            _ => 3,
        };
        for update_index in 0..update_count {
            let forces = self.compute_forces(&mut tree);
            if update_index == 0 {
                self.mean_forces.push(compute_mean_magnitudes(&forces));
            }
            self.update_positions(&forces, momentum);
        }
        if iteration + 1 == EXAGGERATED_STEP_COUNT {
            self.exaggeration = 1.0;
        }
        if (iteration + 1).is_multiple_of(DIVERGENCE_INTERVAL) {
            self.record_kl_divergence(&mut tree);
        }
    }

    /// Returns the attraction and the repulsion on `row`, as two rows along the axes of `Embedding::to_matrix`. Without
    /// exaggeration, their sum is the negative gradient of the KL divergence.
    pub(crate) fn compute_row_forces(&self, row: usize) -> Matrix {
        let [attraction, repulsion] = self.compute_forces(&mut BarnesHutTree::new(&self.embedding.positions))[row];
        self.embedding.orient_displacements(&[attraction, repulsion]) * -GRADIENT_FACTOR
    }

    /// Returns the mean magnitudes of the attraction, the repulsion and their sum: before each step so far, and now.
    pub(crate) fn list_mean_forces(&self) -> Vec<[f64; 3]> {
        let mut history = self.mean_forces.clone();
        history.push(compute_mean_magnitudes(&self.compute_forces(&mut BarnesHutTree::new(&self.embedding.positions))));
        history
    }

    /// Returns the attractive and the repulsive term of each row's gradient, divided by `GRADIENT_FACTOR`.
    fn compute_forces(&self, tree: &mut BarnesHutTree) -> Vec<[f32x4; 2]> {
        let Embedding { positions, axis_count } = &self.embedding;
        let (repulsive_forces, kernel_sum) = tree.compute_repulsive_forces(positions, *axis_count);
        let attractive_forces = self.affinities.compute_attractive_forces(positions);
        let repulsion_factor = -kernel_sum.recip() as f32;
        (attractive_forces.into_iter().zip(repulsive_forces))
            .map(|(attraction, repulsion)| [attraction * self.exaggeration, repulsion * repulsion_factor])
            .collect()
    }

    fn update_positions(&mut self, forces: &[[f32x4; 2]], momentum: f32) {
        let positions = &mut self.embedding.positions;
        // The largest rate at which the attraction is stable (Belkina et al.).
        let learning_rate = positions.len() as f32 / self.exaggeration;
        let states = positions.iter_mut().zip(&mut self.velocities).zip(&mut self.gains);
        for (((position, velocity), gain), &[attraction, repulsion]) in states.zip(forces) {
            let scaled_gradient = (attraction + repulsion) * learning_rate;
            let is_descending = (scaled_gradient * *velocity).simd_lt(f32x4::ZERO);
            *gain = is_descending.select(*gain + GAIN_INCREMENT, (*gain * GAIN_DECAY).fast_max(f32x4::splat(MIN_GAIN)));
            *velocity = (*velocity * momentum - *gain * scaled_gradient)
                .fast_clamp(f32x4::splat(-MAX_VELOCITY), f32x4::splat(MAX_VELOCITY));
            *position += *velocity;
        }
        // On data without clusters, exaggerated attraction would shrink the embedding until it rounds to one point.
        self.embedding.center_and_rescale(INITIAL_SCALE);
    }

    fn record_kl_divergence(&mut self, tree: &mut BarnesHutTree) {
        let Embedding { positions, axis_count } = &self.embedding;
        let kernel_sum = tree.compute_repulsive_forces(positions, *axis_count).1;
        self.kl_divergences.push(self.affinities.compute_kl_divergence(positions, kernel_sum));
    }
}

/// Returns the mean magnitudes of the attraction, the repulsion and their sum, given the result of `compute_forces`.
fn compute_mean_magnitudes(forces: &[[f32x4; 2]]) -> [f64; 3] {
    let mut sums = [0.0; 3];
    for &[attraction, repulsion] in forces {
        for (sum, force) in sums.iter_mut().zip([attraction, repulsion, attraction + repulsion]) {
            *sum += f64::from((force * force).reduce_add().sqrt());
        }
    }
    sums.map(|sum| GRADIENT_FACTOR * sum / forces.len() as f64)
}

/// Returns the entropy, in nats, of the distribution proportional to `weights`, which equal exp(−`exponents`).
fn compute_entropy(weights: &[f64], exponents: &[f64]) -> f64 {
    let weight_sum = vector::sum(weights);
    weight_sum.ln() + vector::dot(weights, exponents) / weight_sum
}
