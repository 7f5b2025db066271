//! Applying a single-precision operator on four vectors to a double-precision block of any width.

use crate::linalg::Matrix;
use crate::linalg::simd::{PANEL_SIZE, f32x4};

/// Returns the image of the columns of `block` under a square operator.
///
/// `apply_operator` maps four columns at once, one per lane. Its input is padded with zeros to a whole number of panels.
pub(super) fn apply_in_lanes(block: &Matrix, apply_operator: &dyn Fn(&[f32x4]) -> Vec<f32x4>) -> Matrix {
    let mut result = Matrix::zeros(block.nrows(), block.ncols());
    for first_column in (0..block.ncols()).step_by(4) {
        let load_row = |i: usize| {
            let load_lane = |lane| block.get((i, first_column + lane)).map_or(0.0, |&value| value as f32);
            f32x4::from_array(std::array::from_fn(load_lane))
        };
        let input: Vec<f32x4> = (0..block.nrows().next_multiple_of(PANEL_SIZE)).map(load_row).collect();
        for (i, lanes) in apply_operator(&input).iter().take(block.nrows()).enumerate() {
            for (j, &value) in (first_column..block.ncols()).zip(lanes.as_array()) {
                result[(i, j)] = f64::from(value);
            }
        }
    }
    result
}
