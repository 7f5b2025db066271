//! The dense matrix type, and operations on its rows and columns.

use crate::base::random::Random;
use crate::linalg::vector;

/// A dense matrix in column-major order. In a data matrix, each row is a sample.
pub type Matrix = nalgebra::DMatrix<f64>;

/// Returns a matrix of standard normal values, drawn column by column.
pub fn sample_normal_matrix(random: &mut Random, row_count: usize, column_count: usize) -> Matrix {
    Matrix::from_fn(row_count, column_count, |_, _| random.sample_normal())
}

pub fn get_column(matrix: &Matrix, index: usize) -> &[f64] {
    &matrix.as_slice()[index * matrix.nrows()..][..matrix.nrows()]
}

pub fn get_column_mut(matrix: &mut Matrix, index: usize) -> &mut [f64] {
    let row_count = matrix.nrows();
    &mut matrix.as_mut_slice()[index * row_count..][..row_count]
}

#[inline(never)]
pub fn copy_row(matrix: &Matrix, index: usize) -> Vec<f64> {
    matrix.row(index).iter().copied().collect()
}

/// Returns a copy of the first `max_count` columns, or of all columns if there are fewer.
#[inline(never)]
pub fn copy_first_columns(matrix: &Matrix, max_count: usize) -> Matrix {
    let column_count = max_count.min(matrix.ncols());
    Matrix::from_vec(matrix.nrows(), column_count, matrix.as_slice()[..column_count * matrix.nrows()].to_vec())
}

#[inline(never)]
pub fn compute_column_means(matrix: &Matrix) -> Vec<f64> {
    (0..matrix.ncols()).map(|j| vector::mean(get_column(matrix, j))).collect()
}

/// Adds `factor * offsets[j]` to column j.
#[inline(never)]
pub fn shift_columns(matrix: &mut Matrix, offsets: &[f64], factor: f64) {
    for (j, offset) in offsets.iter().enumerate() {
        get_column_mut(matrix, j).iter_mut().for_each(|value| *value += factor * offset);
    }
}

/// Multiplies column j by item j of `factors`. Surplus columns or factors are ignored.
#[inline(never)]
pub fn scale_columns(matrix: &mut Matrix, factors: impl IntoIterator<Item = f64>) {
    for (j, factor) in (0..matrix.ncols()).zip(factors) {
        get_column_mut(matrix, j).iter_mut().for_each(|value| *value *= factor);
    }
}

/// Subtracts the column means, and returns them.
#[inline(never)]
pub fn center_columns(matrix: &mut Matrix) -> Vec<f64> {
    let means = compute_column_means(matrix);
    shift_columns(matrix, &means, -1.0);
    means
}

/// Subtracts the row and column means of a symmetric `matrix`, and adds its grand mean. Returns the column means.
pub fn double_center(matrix: &mut Matrix) -> Vec<f64> {
    let means = compute_column_means(matrix);
    let grand_mean = vector::mean(&means);
    for (j, column_mean) in means.iter().enumerate() {
        let shift = grand_mean - column_mean;
        get_column_mut(matrix, j).iter_mut().zip(&means).for_each(|(value, row_mean)| *value += shift - row_mean);
    }
    means
}
