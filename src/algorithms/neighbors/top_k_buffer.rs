//! Selection of the nearest candidates in the single-precision searches.

use crate::linalg::simd::{PANEL_SIZE, f32x4};

/// The nearest candidates of one query row. They accumulate unsorted, and are pruned only when the buffer is full.
pub(super) struct TopKBuffer {
    /// The high 32 bits of a key are a distance, whose bit pattern sorts like its value, and the low 32 bits a row.
    keys: Vec<u64>,
    length: usize,
    retained_count: usize,
    /// Candidates at this distance or beyond are rejected.
    pub radius: f32,
}

/// Returns a mask with one bit for each of `distances` that is below `radius`.
#[inline(always)]
pub(super) fn get_mask_within_radius([low, high]: [f32x4; 2], radius: f32) -> u32 {
    let radius = f32x4::splat(radius);
    low.simd_lt(radius).to_bitmask() | high.simd_lt(radius).to_bitmask() << 4
}

impl TopKBuffer {
    /// Returns an empty buffer that is pruned to the `retained_count` nearest candidates, the query row included,
    /// whenever it holds more than `capacity`. `capacity` must be at least `retained_count`.
    pub fn new(retained_count: usize, capacity: usize) -> Self {
        Self { keys: vec![0; capacity + PANEL_SIZE], length: 0, retained_count, radius: f32::INFINITY }
    }

    pub fn clear(&mut self) {
        self.length = 0;
        self.radius = f32::INFINITY;
    }

    /// Adds those of one panel's `rows` whose `distances` are below `radius`.
    #[inline(always)]
    pub fn add_candidates(&mut self, distances: [f32x4; 2], rows: &[usize]) {
        let mut mask = get_mask_within_radius(distances, self.radius);
        if mask == 0 {
            return;
        }
        mask &= (1 << rows.len()) - 1;
        let distances: [f32; PANEL_SIZE] = bytemuck::cast(distances);
        while mask != 0 {
            let lane = mask.trailing_zeros() as usize;
            self.keys[self.length] = u64::from(distances[lane % PANEL_SIZE].to_bits()) << 32 | rows[lane] as u64;
            self.length += 1;
            mask &= mask - 1;
        }
        if self.length + PANEL_SIZE > self.keys.len() {
            self.prune();
        }
    }

    fn prune(&mut self) {
        if self.length >= self.retained_count {
            let (_, &mut farthest_key, _) = self.keys[..self.length].select_nth_unstable(self.retained_count - 1);
            self.length = self.retained_count;
            self.radius = f32::from_bits((farthest_key >> 32) as u32);
        }
    }

    /// Returns the `retained_count - 1` nearest rows other than `query_row`, nearest first.
    pub fn list_nearest_rows(&mut self, query_row: usize) -> Vec<usize> {
        self.prune();
        self.keys[..self.length].sort_unstable();
        let rows = self.keys[..self.length].iter().map(|&key| key as u32 as usize);
        rows.filter(|&row| row != query_row).take(self.retained_count - 1).collect()
    }
}
