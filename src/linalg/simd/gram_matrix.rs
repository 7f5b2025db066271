//! The smaller of the Gram matrices X'X and XX' in single precision, as a matrix or as an operator.

use crate::linalg::simd::block_operator::apply_in_lanes;
use crate::linalg::simd::{PANEL_SIZE, PointPanels, TileOp, f32x4};
use crate::linalg::{Matrix, call_uninlined};

/// Partial sums of this many terms are computed in single precision, and accumulated in double precision.
const PARTIAL_SUM_LENGTH: usize = 256;

/// One of the two dimensions of a matrix.
#[derive(Clone, Copy)]
struct Dimension {
    length: usize,
    /// The distance in storage between consecutive entries.
    stride: usize,
}

impl Dimension {
    fn list_offsets(self) -> Vec<usize> {
        (0..self.length).map(|index| index * self.stride).collect()
    }
}

/// Returns the shorter dimension of `x`, and then the longer one.
fn sort_dimensions(x: &Matrix) -> [Dimension; 2] {
    let rows = Dimension { length: x.nrows(), stride: 1 };
    let columns = Dimension { length: x.ncols(), stride: x.nrows() };
    if x.ncols() > x.nrows() { [rows, columns] } else { [columns, rows] }
}

/// Returns the largest magnitude in a sample of the entries. If other entries are so much larger that they overflow
/// single precision, the Gram matrix is not finite.
fn estimate_scale(x: &Matrix) -> f64 {
    x.as_slice().iter().step_by(997).fold(f64::MIN_POSITIVE, |scale, value| scale.max(value.abs()))
}

/// Returns the smaller of X'X and XX'.
pub fn compute_smaller_gram(x: &Matrix) -> Matrix {
    let [short, long] = sort_dimensions(x);
    let scale = estimate_scale(x);
    let size = short.length;
    let padded_size = size.next_multiple_of(PANEL_SIZE);
    let offsets = short.list_offsets();
    let mut sums = vec![[0.0; PANEL_SIZE]; padded_size * padded_size / PANEL_SIZE];
    for start in (0..long.length).step_by(PARTIAL_SUM_LENGTH) {
        let term_count = PARTIAL_SUM_LENGTH.min(long.length - start);
        let data = &x.as_slice()[start * long.stride..];
        let panels = PointPanels::from_strided(data, &offsets, term_count, long.stride, scale.recip());
        for quad in 0..size.div_ceil(4) {
            call_uninlined(|| {
                for panel in 0..=quad / 2 {
                    let tile: [[f32; PANEL_SIZE]; 4] =
                        bytemuck::cast(panels.compute_tile(quad, &panels, panel, TileOp::Dot));
                    for (tile_row, dot_products) in tile.iter().enumerate() {
                        let row_sums = &mut sums[(4 * quad + tile_row) * padded_size / PANEL_SIZE + panel];
                        (0..PANEL_SIZE).for_each(|j| row_sums[j] += f64::from(dot_products[j]));
                    }
                }
            });
        }
    }
    Matrix::from_fn(size, size, |i, j| sums.as_flattened()[i.max(j) * padded_size + i.min(j)] * scale * scale)
}

/// Returns a function that multiplies the smaller of X'X and XX' by a block of vectors whose norms are about 1.
/// It makes one pass over X for every four vectors.
pub(crate) fn create_gram_operator(x: &Matrix) -> impl Fn(&Matrix) -> Matrix + use<> {
    let [short, long] = sort_dimensions(x);
    let scale = estimate_scale(x);
    let panels =
        PointPanels::from_strided(x.as_slice(), &long.list_offsets(), short.length, short.stride, scale.recip());
    let multiply_lanes = move |input: &[f32x4]| {
        let mut result = vec![f32x4::ZERO; input.len()];
        for (panel_index, panel) in panels.coordinates.chunks(panels.dimension_count).enumerate() {
            let mut scores = [f32x4::ZERO; PANEL_SIZE];
            for (coordinates, &weights) in panel.iter().zip(input) {
                (0..PANEL_SIZE).for_each(|i| scores[i] += weights * coordinates[i]);
            }
            // The points that pad the last panel must not contribute.
            let remaining_count = long.length - panel_index * PANEL_SIZE;
            let scores: [f32x4; PANEL_SIZE] =
                std::array::from_fn(|i| if i < remaining_count { scores[i] } else { f32x4::ZERO });
            for (coordinates, sum) in panel.iter().zip(&mut result) {
                let sum_pair = |i: usize| scores[i] * coordinates[i] + scores[i + 1] * coordinates[i + 1];
                *sum += (sum_pair(0) + sum_pair(2)) + (sum_pair(4) + sum_pair(6));
            }
        }
        result
    };
    move |block| apply_in_lanes(block, &multiply_lanes) * (scale * scale)
}
