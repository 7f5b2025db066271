//! A general sparse matrix.

use faer::sparse::linalg::matmul::sparse_dense_matmul;
use faer::sparse::{SparseColMat, Triplet};
use faer::{Accum, Par};

use crate::base::{Error, Result};
use crate::linalg::faer_views::{as_faer, as_faer_mut};
use crate::linalg::{LinearOperator, Matrix};

/// A matrix in compressed sparse column form.
#[derive(Debug)]
pub struct SparseMatrix(SparseColMat<usize, f64>);

impl SparseMatrix {
    /// Each of `entries` is a row index, a column index and a value. Duplicate entries are summed.
    pub fn new(
        row_count: usize,
        column_count: usize,
        entries: impl IntoIterator<Item = (usize, usize, f64)>,
    ) -> Result<Self> {
        let triplets: Vec<_> =
            entries.into_iter().map(|(row, column, value)| Triplet::new(row, column, value)).collect();
        SparseColMat::try_new_from_triplets(row_count, column_count, &triplets)
            .map(Self)
            .map_err(|_| Error::OutOfMemory)
    }

    /// Iterates over the row indices and values of the stored entries in column `index`.
    pub fn iter_column(&self, index: usize) -> impl Iterator<Item = (usize, f64)> {
        self.0.row_idx_of_col(index).zip(self.0.val_of_col(index).iter().copied())
    }

    /// Returns the stored values, column by column.
    pub fn get_values(&self) -> &[f64] {
        self.0.val()
    }

    /// Returns a dense submatrix. `row_indices` must be ascending.
    pub fn select_dense(&self, row_indices: &[usize], column_indices: &[usize]) -> Matrix {
        let mut dense = Matrix::zeros(row_indices.len(), column_indices.len());
        for (j, &column) in column_indices.iter().enumerate() {
            for (row, value) in self.iter_column(column) {
                if let Ok(i) = row_indices.binary_search(&row) {
                    dense[(i, j)] = value;
                }
            }
        }
        dense
    }

    /// Returns the Gram matrix of the rows at `row_indices`, which must be ascending.
    pub fn compute_row_gram(&self, row_indices: &[usize]) -> Matrix {
        let mut gram = Matrix::zeros(row_indices.len(), row_indices.len());
        for column in 0..self.0.ncols() {
            let select_entry = |(row, value)| Some((row_indices.binary_search(&row).ok()?, value));
            let entries: Vec<(usize, f64)> = self.iter_column(column).filter_map(select_entry).collect();
            for &(j, right_value) in &entries {
                for &(i, left_value) in &entries {
                    gram[(i, j)] += left_value * right_value;
                }
            }
        }
        gram
    }
}

impl LinearOperator for SparseMatrix {
    fn get_shape(&self) -> (usize, usize) {
        (self.0.nrows(), self.0.ncols())
    }

    fn multiply(&self, block: &Matrix) -> Matrix {
        let mut result = Matrix::zeros(self.0.nrows(), block.ncols());
        sparse_dense_matmul(as_faer_mut(&mut result), Accum::Add, self.0.as_ref(), as_faer(block), 1.0, Par::Seq);
        result
    }

    fn multiply_transposed(&self, block: &Matrix) -> Matrix {
        let mut result = Matrix::zeros(self.0.ncols(), block.ncols());
        let transposed = self.0.as_ref().transpose();
        sparse_dense_matmul(as_faer_mut(&mut result), Accum::Add, transposed, as_faer(block), 1.0, Par::Seq);
        result
    }
}
