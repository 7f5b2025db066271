//! The interface that dense and sparse matrices share.

use crate::linalg::{Matrix, matmul, matmul_tn};

/// A matrix A that is accessed only through products with a `block` of column vectors.
pub trait LinearOperator {
    /// Returns the row count and the column count.
    fn get_shape(&self) -> (usize, usize);

    /// Returns A × `block`.
    fn multiply(&self, block: &Matrix) -> Matrix;

    /// Returns A' × `block`.
    fn multiply_transposed(&self, block: &Matrix) -> Matrix;
}

impl LinearOperator for Matrix {
    fn get_shape(&self) -> (usize, usize) {
        self.shape()
    }

    fn multiply(&self, block: &Matrix) -> Matrix {
        matmul(self, block)
    }

    fn multiply_transposed(&self, block: &Matrix) -> Matrix {
        matmul_tn(self, block)
    }
}
