//! UMAP (McInnes, Healy and Melville): a fuzzy neighbor graph, embedded by stochastic gradient descent with negative
//! sampling.

use std::array;
use std::rc::Rc;

use crate::algorithms::manifold::edge_weights::{Edge, calibrate_weights, symmetrize_edges};
use crate::algorithms::manifold::embedding::{Embedding, Initialization, MAX_AXIS_COUNT};
use crate::algorithms::manifold::umap_kernel::UmapKernel;
use crate::algorithms::neighbors::{KnnResult, Metric, SampleSource};
use crate::algorithms::samples::CenteredSamples;
use crate::algorithms::validation::check_range;
use crate::base::Result;
use crate::base::random::Random;
use crate::linalg::simd::{exp2, f32x4, log2};
use crate::linalg::{Matrix, vector};

/// Each step runs several epochs.
pub(crate) const STEP_COUNT: usize = 100;
/// The standard deviation of the initial embedding.
const INITIAL_SCALE: f64 = 3.0;
/// The number of repulsive updates per attractive update.
const NEGATIVE_SAMPLE_RATE: usize = 5;
/// Each coordinate of a gradient is clipped to this magnitude.
const MAX_GRADIENT: f32 = 4.0;
/// With fewer rows, edges are processed singly, because the four edges of a batch would often share a point.
const MIN_BATCHED_ROW_COUNT: usize = 100;

/// The parameters of UMAP.
///
/// ```
/// use eigenlens::Matrix;
/// use eigenlens::algorithms::manifold::UmapParams;
///
/// // The even rows and the odd rows form two distant clusters.
/// let samples = Matrix::from_fn(40, 3, |row, column| (row % 2 * 50) as f64 + ((row * (column + 2)) as f64).sin());
/// let umap = UmapParams::default().fit(&samples)?;
/// let get_distance = |i, j| (umap.embedding().row(i) - umap.embedding().row(j)).norm();
/// assert!(get_distance(0, 2) < get_distance(0, 1));
/// # Ok::<(), eigenlens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UmapParams {
    /// From 1 to 3.
    pub component_count: usize,
    /// Counts the row itself, as in umap-learn. It must be below the row count.
    pub neighbor_count: usize,
    /// The distance in the embedding below which points are fully similar, from 0 to 1.
    pub min_distance: f64,
    pub metric: Metric,
    pub initialization: Initialization,
    pub seed: u64,
}

impl Default for UmapParams {
    fn default() -> Self {
        Self {
            component_count: 2,
            neighbor_count: 15,
            min_distance: 0.1,
            metric: Metric::Euclidean,
            initialization: Initialization::Pca,
            seed: 1,
        }
    }
}

impl UmapParams {
    /// Embeds `samples`, which has one row per sample.
    pub fn fit(&self, samples: &Matrix) -> Result<Umap> {
        let samples = CenteredSamples::new(samples)?;
        let centered = samples.get_centered_samples();
        check_range("component_count", self.component_count, 1..=MAX_AXIS_COUNT)?;
        check_range("neighbor_count", self.neighbor_count, 1..=centered.nrows() - 1)?;
        check_range("min_distance", self.min_distance, 0.0..=1.0)?;
        let mut optimizer = self.start(centered, &vec![0.0; centered.ncols()])?;
        let neighbors = KnnResult::search(&samples, self.metric, optimizer.get_neighbor_count(), self.seed)?;
        optimizer.build_graph(&neighbors);
        for iteration in 0..STEP_COUNT {
            optimizer.step(iteration);
        }
        Ok(Umap { embedding: optimizer.embedding.to_matrix() })
    }

    /// Computes the initial embedding of `centered`. `rounding` is the absolute rounding error of each column.
    pub(crate) fn start(&self, centered: &Matrix, rounding: &[f64]) -> Result<UmapOptimizer> {
        let mut random = Random::new(self.seed);
        let embedding =
            Embedding::new(centered, rounding, self.component_count, self.initialization, INITIAL_SCALE, &mut random)?;
        let kernel = UmapKernel::fit(self.min_distance);
        Ok(UmapOptimizer { params: *self, embedding, kernel, edges: Rc::default(), random })
    }
}

/// A fitted UMAP embedding.
#[derive(Clone, Debug)]
pub struct Umap {
    embedding: Matrix,
}

impl Umap {
    /// Returns one row per sample, centered.
    pub fn embedding(&self) -> &Matrix {
        &self.embedding
    }
}

#[derive(Clone)]
pub(crate) struct UmapOptimizer {
    pub(crate) params: UmapParams,
    pub(crate) embedding: Embedding,
    pub(crate) kernel: UmapKernel,
    /// Each weight is a membership strength, of at most 1.
    edges: Rc<Vec<Edge>>,
    random: Random,
}

impl UmapOptimizer {
    /// Returns how many neighbors per row `build_graph` needs, without the row itself.
    pub(crate) fn get_neighbor_count(&self) -> usize {
        (self.params.neighbor_count - 1).max(1)
    }

    /// Must be called before the first step. It is separate from `UmapParams::start`, so that the initial embedding is
    /// available before the neighbor search.
    pub(crate) fn build_graph(&mut self, neighbors: &KnnResult) {
        let target_sum = (self.params.neighbor_count as f64).log2();
        let memberships =
            neighbors.iter_neighbor_lists(self.get_neighbor_count()).enumerate().flat_map(|(row, list)| {
                let min_positive_distance =
                    list.iter().map(|neighbor| neighbor.distance).find(|&distance| distance > 0.0).unwrap_or(0.0);
                let shifted_distances: Vec<f64> =
                    list.iter().map(|neighbor| (neighbor.distance - min_positive_distance).max(0.0)).collect();
                let (weights, _) = calibrate_weights(&shifted_distances, target_sum, |weights, _| vector::sum(weights));
                list.iter().zip(weights).map(move |(neighbor, weight)| (row, neighbor.row, weight))
            });
        let edges = symmetrize_edges(memberships, |forward, backward| forward + backward - forward * backward);
        // Shuffled, so that the four edges of a batch rarely share a point.
        self.edges =
            Rc::new(self.random.sample_permutation(edges.len()).into_iter().map(|index| edges[index]).collect());
    }

    /// Takes step number `iteration`, which is below `STEP_COUNT`.
    pub(crate) fn step(&mut self, iteration: usize) {
        let row_count = self.embedding.positions.len();
        let epochs_per_step = if row_count <= 10_000 { 5 } else { 2 };
        let batch_size = if row_count < MIN_BATCHED_ROW_COUNT { 1 } else { 4 };
        let mut active_edges = vec![(0, 0); self.edges.len() + 1];
        for epoch in iteration * epochs_per_step..(iteration + 1) * epochs_per_step {
            let epoch = epoch as f32;
            let learning_rate = 1.0 - epoch / (STEP_COUNT * epochs_per_step) as f32;
            // An edge is active in a fraction of the epochs equal to its weight. Writing every edge avoids a branch.
            let mut active_count = 0;
            for &Edge { source, target, weight } in self.edges.iter() {
                active_edges[active_count] = (source as usize, target as usize);
                active_count += usize::from(((epoch + 1.0) * weight).floor() > (epoch * weight).floor());
            }
            for is_reversed in [false, true] {
                for batch in active_edges[..active_count].chunks(batch_size) {
                    let get_edge = |lane: usize| batch[lane.min(batch.len() - 1)];
                    let mut heads = array::from_fn(|lane| get_edge(lane).0);
                    let mut tails = array::from_fn(|lane| get_edge(lane).1);
                    if is_reversed {
                        std::mem::swap(&mut heads, &mut tails);
                    }
                    self.update_batch(heads, tails, batch.len(), learning_rate);
                }
            }
        }
    }

    /// Attracts each of `heads` and the matching row of `tails` to each other, and repels the head from random rows.
    /// Only the first `edge_count` lanes are applied.
    #[inline(always)]
    fn update_batch(&mut self, heads: [usize; 4], tails: [usize; 4], edge_count: usize, learning_rate: f32) {
        let twice_b = f32x4::splat(2.0 * self.kernel.b as f32);
        let row_count = self.embedding.positions.len();
        let positions = f32x4::transpose(heads.map(|row| self.embedding.positions[row]));
        let [x, y, z] = self.compute_forces(&positions, tails, |squared_distance, power| {
            -twice_b * power / (squared_distance.fast_max(f32x4::splat(1e-12)) * (power + 1.0))
        });
        let attraction = [x * learning_rate, y * learning_rate, z * learning_rate, f32x4::ZERO];
        let attracted_positions =
            [positions[0] + attraction[0], positions[1] + attraction[1], positions[2] + attraction[2], f32x4::ZERO];
        let mut displacement = attraction;
        for _ in 0..NEGATIVE_SAMPLE_RATE {
            let negative_samples = self.random.sample_four_indices(row_count);
            let repulsion = self.compute_forces(&attracted_positions, negative_samples, |squared_distance, power| {
                twice_b / ((squared_distance + 0.001) * (power + 1.0))
            });
            for axis in 0..MAX_AXIS_COUNT {
                displacement[axis] += repulsion[axis] * learning_rate;
            }
        }
        let head_displacements = f32x4::transpose(displacement);
        let tail_displacements = f32x4::transpose(attraction);
        for lane in 0..edge_count.min(4) {
            self.embedding.positions[heads[lane]] += head_displacements[lane];
            self.embedding.positions[tails[lane]] -= tail_displacements[lane];
        }
    }

    /// Returns the clipped forces that `other_rows` exert on four `positions`. Both the positions and the forces have
    /// one vector per axis. A force is the offset times `get_coefficient(d², a d^2b)`.
    #[inline(always)]
    fn compute_forces(
        &self,
        positions: &[f32x4; 4],
        other_rows: [usize; 4],
        get_coefficient: impl Fn(f32x4, f32x4) -> f32x4,
    ) -> [f32x4; 3] {
        let all_positions = &self.embedding.positions;
        let other_positions = f32x4::transpose([
            all_positions[other_rows[0]],
            all_positions[other_rows[1]],
            all_positions[other_rows[2]],
            all_positions[other_rows[3]],
        ]);
        let x = positions[0] - other_positions[0];
        let y = positions[1] - other_positions[1];
        let z = positions[2] - other_positions[2];
        let squared_distance = x * x + y * y + z * z;
        let power = exp2(log2(squared_distance) * self.kernel.b as f32) * self.kernel.a as f32;
        let coefficient = get_coefficient(squared_distance, power);
        let get_force = |offset: f32x4| {
            (offset * coefficient).fast_max(f32x4::splat(-MAX_GRADIENT)).fast_min(f32x4::splat(MAX_GRADIENT))
        };
        [get_force(x), get_force(y), get_force(z)]
    }
}
