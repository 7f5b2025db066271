//! Seeded random numbers that are the same on every platform.

use rand::distr::weighted::WeightedIndex;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_distr::StandardNormal;

#[derive(Clone)]
pub struct Random(rand_pcg::Pcg32);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(rand_pcg::Pcg32::seed_from_u64(seed))
    }

    pub fn sample_uniform(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.random::<f64>()
    }

    pub fn sample_normal(&mut self) -> f64 {
        self.0.sample(StandardNormal)
    }

    /// Returns four indices below `length`, for inner loops. Without rejection sampling, the bias is at most `length` / 2³².
    #[inline(always)]
    pub fn sample_four_indices(&mut self, length: usize) -> [usize; 4] {
        let mut sample = || ((u64::from(self.0.next_u32()) * length as u64) >> 32) as usize;
        [sample(), sample(), sample(), sample()]
    }

    /// Returns an index, with probability proportional to its weight.
    pub fn sample_weighted_index(&mut self, weights: &[f64]) -> usize {
        self.0.sample(WeightedIndex::new(weights).expect("the weights are finite, and not all zero"))
    }

    pub fn sample_permutation(&mut self, length: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..length).collect();
        order.shuffle(&mut self.0);
        order
    }
}

/// Returns `min(length, max_count)` distinct indices below `length`, drawn with `seed`, in ascending order.
pub fn sample_indices(length: usize, max_count: usize, seed: u64) -> Vec<usize> {
    if length <= max_count {
        return (0..length).collect();
    }
    let mut indices = rand::seq::index::sample(&mut Random::new(seed).0, length, max_count).into_vec();
    indices.sort_unstable();
    indices
}
