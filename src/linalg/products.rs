//! Dense matrix products. As in BLAS, the suffixes `tn` and `nt` say which operand is transposed.

use faer::linalg::matmul::triangular::{self, BlockStructure};
use faer::{Accum, MatRef, Par};

use crate::linalg::faer_views::{as_faer, as_faer_mut};
use crate::linalg::{Matrix, skinny_product};

/// Below this size, the triangular product's small blocks cost more than the half that it skips.
const MIN_TRIANGULAR_SIZE: usize = 128;

/// Returns `left` × `right`.
#[inline(never)]
pub fn matmul(left: &Matrix, right: &Matrix) -> Matrix {
    let mut result = Matrix::zeros(left.nrows(), right.ncols());
    add_product(&mut result, 1.0, left, right);
    result
}

/// Returns `left`' × `right`.
#[inline(never)]
pub fn matmul_tn(left: &Matrix, right: &Matrix) -> Matrix {
    if right.ncols() <= skinny_product::MAX_COLUMN_COUNT {
        skinny_product::matmul_tn(left, right)
    } else {
        multiply_views(as_faer(left).transpose(), as_faer(right))
    }
}

/// Returns `left` × `right`'.
#[inline(never)]
pub fn matmul_nt(left: &Matrix, right: &Matrix) -> Matrix {
    multiply_views(as_faer(left), as_faer(right).transpose())
}

/// Adds `factor` × `left` × `right` to `target`.
pub fn add_product(target: &mut Matrix, factor: f64, left: &Matrix, right: &Matrix) {
    if right.ncols() <= skinny_product::MAX_COLUMN_COUNT {
        skinny_product::add_product(target, factor, left, right);
    } else {
        faer::linalg::matmul::matmul(as_faer_mut(target), Accum::Add, as_faer(left), as_faer(right), factor, Par::Seq);
    }
}

/// Returns the Gram matrix of the columns, `matrix`' × `matrix`.
#[inline(never)]
pub fn compute_column_gram(matrix: &Matrix) -> Matrix {
    multiply_by_own_transpose(as_faer(matrix).transpose())
}

/// Returns the Gram matrix of the rows, `matrix` × `matrix`'.
#[inline(never)]
pub fn compute_row_gram(matrix: &Matrix) -> Matrix {
    multiply_by_own_transpose(as_faer(matrix))
}

fn multiply_views(left: MatRef<f64>, right: MatRef<f64>) -> Matrix {
    let mut result = Matrix::zeros(left.nrows(), right.ncols());
    faer::linalg::matmul::matmul(as_faer_mut(&mut result), Accum::Replace, left, right, 1.0, Par::Seq);
    result
}

fn multiply_by_own_transpose(view: MatRef<f64>) -> Matrix {
    if view.nrows() < MIN_TRIANGULAR_SIZE {
        return multiply_views(view, view.transpose());
    }
    let mut result = Matrix::zeros(view.nrows(), view.nrows());
    triangular::matmul(
        as_faer_mut(&mut result),
        BlockStructure::TriangularLower,
        Accum::Replace,
        view,
        BlockStructure::Rectangular,
        view.transpose(),
        BlockStructure::Rectangular,
        1.0,
        Par::Seq,
    );
    result.fill_upper_triangle_with_lower_triangle();
    result
}
