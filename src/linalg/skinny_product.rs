//! Products whose right operand has at most `MAX_COLUMN_COUNT` columns. They read the large left operand once, in
//! storage order, which in wasm is several times faster than a general product.

use wide::f64x2;

use crate::linalg::vector::add_linear_combination;
use crate::linalg::{Matrix, get_column, get_column_mut};

pub(super) const MAX_COLUMN_COUNT: usize = 12;

/// Adds `factor` × `left` × `right` to `target`.
pub(super) fn add_product(target: &mut Matrix, factor: f64, left: &Matrix, right: &Matrix) {
    const GROUP_SIZE: usize = 4;
    let weights = right * factor;
    for (group_index, group) in left.as_slice().chunks(GROUP_SIZE * left.nrows().max(1)).enumerate() {
        let column_range = GROUP_SIZE * group_index..left.ncols().min(GROUP_SIZE * (group_index + 1));
        for k in 0..right.ncols() {
            add_linear_combination(get_column_mut(target, k), group, &get_column(&weights, k)[column_range.clone()]);
        }
    }
}

/// Returns `left`' × `right`.
pub(super) fn matmul_tn(left: &Matrix, right: &Matrix) -> Matrix {
    if right.ncols().is_multiple_of(5) {
        matmul_tn_in_groups::<5>(left, right)
    } else {
        matmul_tn_in_groups::<4>(left, right)
    }
}

/// Multiplies two columns of `left` by `GROUP_SIZE` columns of `right` at a time.
fn matmul_tn_in_groups<const GROUP_SIZE: usize>(left: &Matrix, right: &Matrix) -> Matrix {
    let mut result = Matrix::zeros(left.ncols(), right.ncols());
    if result.is_empty() {
        return result;
    }
    // An incomplete group repeats the last column, so that the inner loop has a fixed size.
    let get_group = |start: usize| std::array::from_fn(|k| get_column(right, (start + k).min(right.ncols() - 1)));
    let right_groups: Vec<[&[f64]; GROUP_SIZE]> = (0..right.ncols()).step_by(GROUP_SIZE).map(get_group).collect();
    for left_start in (0..left.ncols()).step_by(2) {
        let left_indices = [left_start, (left_start + 1).min(left.ncols() - 1)];
        for (right_start, &right_group) in (0..).step_by(GROUP_SIZE).zip(&right_groups) {
            let block = compute_dot_products(left_indices.map(|j| get_column(left, j)), right_group);
            for (j, dot_products) in left_indices.into_iter().zip(block) {
                (right_start..right.ncols()).zip(dot_products).for_each(|(k, value)| result[(j, k)] = value);
            }
        }
    }
    result
}

/// Returns the dot product of each slice of `left` with each slice of `right`.
fn compute_dot_products<const GROUP_SIZE: usize>(
    left: [&[f64]; 2],
    right: [&[f64]; GROUP_SIZE],
) -> [[f64; GROUP_SIZE]; 2] {
    let chunk_count = left[0].len() / 2;
    let left_chunks = left.map(|values| &values.as_chunks().0[..chunk_count]);
    let right_chunks = right.map(|values| &values.as_chunks().0[..chunk_count]);
    let mut sums = [[f64x2::ZERO; GROUP_SIZE]; 2];
    for i in 0..chunk_count {
        let first_left = f64x2::from_array(left_chunks[0][i]);
        let second_left = f64x2::from_array(left_chunks[1][i]);
        for (k, chunks) in right_chunks.iter().enumerate() {
            let right_values = f64x2::from_array(chunks[i]);
            sums[0][k] += first_left * right_values;
            sums[1][k] += second_left * right_values;
        }
    }
    let tail_index = 2 * chunk_count;
    let multiply_tails = |j: usize, k: usize| left[j].get(tail_index).map_or(0.0, |tail| tail * right[k][tail_index]);
    std::array::from_fn(|j| std::array::from_fn(|k| sums[j][k].reduce_add() + multiply_tails(j, k)))
}
