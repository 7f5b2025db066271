//! Conversions between `Matrix` and faer's matrix views.

use faer::{MatMut, MatRef};

use crate::linalg::Matrix;

pub(super) fn as_faer(matrix: &Matrix) -> MatRef<'_, f64> {
    MatRef::from_column_major_slice(matrix.as_slice(), matrix.nrows(), matrix.ncols())
}

pub(super) fn as_faer_mut(matrix: &mut Matrix) -> MatMut<'_, f64> {
    let (row_count, column_count) = matrix.shape();
    MatMut::from_column_major_slice_mut(matrix.as_mut_slice(), row_count, column_count)
}

pub(super) fn copy_from_faer(view: MatRef<f64>) -> Matrix {
    Matrix::from_fn(view.nrows(), view.ncols(), |i, j| view[(i, j)])
}
