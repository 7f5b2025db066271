//! t-SNE's sparse joint probabilities P, stored so that SIMD processes four pairs at a time.

use std::array;
use std::f64::consts::LN_2;

use crate::algorithms::manifold::edge_weights::symmetrize_edges;
use crate::linalg;
use crate::linalg::simd::{f32x4, log2};

/// Each pair is stored once, at the point that comes first in `row_order`.
#[derive(Default)]
pub(crate) struct Affinities {
    /// The row of each point. Points are indexed and processed in this order.
    row_order: Vec<usize>,
    blocks: Vec<EdgeBlock>,
    /// For each point, the index in `blocks` after its last block.
    end_offsets: Vec<usize>,
    /// The sum of p ln p over the stored pairs.
    negative_entropy: f64,
}

/// Four edges of one point. Unused lanes have the point itself as their target, and a probability of 0.
struct EdgeBlock {
    targets: [u32; 4],
    probabilities: f32x4,
}

impl Affinities {
    /// Symmetrizes `conditional_probabilities`, which are (i, j, p(j | i)). A `row_order` that keeps neighbors adjacent
    /// reduces cache misses.
    pub(crate) fn new(
        row_order: Vec<usize>,
        conditional_probabilities: impl Iterator<Item = (usize, usize, f64)>,
    ) -> Self {
        let point_count = row_order.len();
        let point_indices = linalg::invert_permutation(&row_order);
        let directed_edges =
            conditional_probabilities.map(|(i, j, probability)| (point_indices[i], point_indices[j], probability));
        let edges =
            symmetrize_edges(directed_edges, |forward, backward| (forward + backward) / (2 * point_count) as f32);

        let mut blocks = Vec::with_capacity(edges.len() / 4 + point_count);
        let mut end_offsets = Vec::new();
        let mut remaining_edges = &edges[..];
        for point in 0..point_count as u32 {
            let edge_count = remaining_edges.partition_point(|edge| edge.source == point);
            let point_edges = remaining_edges.split_off(..edge_count).unwrap_or_default();
            blocks.extend(point_edges.chunks(4).map(|chunk| EdgeBlock {
                targets: array::from_fn(|lane| chunk.get(lane).map_or(point, |edge| edge.target)),
                probabilities: f32x4::from_array(array::from_fn(|lane| {
                    chunk.get(lane).map_or(0.0, |edge| edge.weight)
                })),
            }));
            end_offsets.push(blocks.len());
        }
        let negative_entropy_bits: f64 =
            blocks.iter().map(|block| f64::from((block.probabilities * log2(block.probabilities)).reduce_add())).sum();
        Self { row_order, blocks, end_offsets, negative_entropy: negative_entropy_bits * LN_2 }
    }

    /// Returns, for each row i, the sum over j of p(i, j) (yᵢ − yⱼ) / (1 + |yᵢ − yⱼ|²), where y is `positions`.
    pub(crate) fn compute_attractive_forces(&self, positions: &[f32x4]) -> Vec<f32x4> {
        let mut point_forces = vec![f32x4::ZERO; positions.len()];
        self.visit_blocks(positions, |point, block, offsets, inverse_kernels| {
            let coefficients = (block.probabilities / inverse_kernels).to_array();
            let mut block_force = f32x4::ZERO;
            for lane in 0..4 {
                let force = offsets[lane] * coefficients[lane];
                point_forces[block.targets[lane] as usize] -= force;
                block_force += force;
            }
            point_forces[point] += block_force;
        });
        let mut row_forces = point_forces.clone();
        for (&row, force) in self.row_order.iter().zip(point_forces) {
            row_forces[row] = force;
        }
        row_forces
    }

    /// Returns KL(P ‖ Q). `kernel_sum` is the sum of 1 / (1 + d²) over all ordered pairs, which normalizes Q.
    pub(crate) fn compute_kl_divergence(&self, positions: &[f32x4], kernel_sum: f64) -> f64 {
        let mut cross_entropy_bits = 0.0;
        self.visit_blocks(positions, |_, block, _, inverse_kernels| {
            cross_entropy_bits += f64::from((block.probabilities * log2(inverse_kernels)).reduce_add());
        });
        2.0 * (self.negative_entropy + cross_entropy_bits * LN_2) + kernel_sum.ln()
    }

    /// Calls `visit` for each block, with its point, the block, the point's offsets from the four targets, and
    /// 1 + d² for each offset. `positions` is indexed by row.
    #[inline(always)]
    fn visit_blocks(&self, positions: &[f32x4], mut visit: impl FnMut(usize, &EdgeBlock, [f32x4; 4], f32x4)) {
        let positions: Vec<f32x4> = self.row_order.iter().map(|&row| positions[row]).collect();
        let mut start = 0;
        for (point, (&end, &position)) in self.end_offsets.iter().zip(&positions).enumerate() {
            for block in &self.blocks[start..end] {
                let offsets = [0, 1, 2, 3].map(|lane| position - positions[block.targets[lane] as usize]);
                let [x, y, z, _] = f32x4::transpose(offsets);
                visit(point, block, offsets, (f32x4::ONE + x * x) + (y * y + z * z));
            }
            start = end;
        }
    }
}
