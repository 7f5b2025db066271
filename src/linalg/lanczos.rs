//! The leading eigenpairs of a symmetric operator, by block Lanczos iteration with full reorthogonalization.

use crate::base::random::Random;
use crate::base::{Error, Result};
use crate::linalg::orthonormalization::orthonormalize_against;
use crate::linalg::vector::{are_all_finite, find_max_abs, norm};
use crate::linalg::{
    Eigenpairs, Matrix, add_product, compute_symmetric_eigenpairs, copy_first_columns, get_column, matmul, matmul_tn,
    sample_normal_matrix,
};

const DEFAULT_BLOCK_SIZE: usize = 4;
/// A scree plot needs this many eigenvalues, even if fewer eigenvectors are requested.
const MIN_VALUE_COUNT: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Accuracy {
    Full,
    /// For large inputs, whose results need to be accurate only to 1e-4.
    Reduced,
}

impl Accuracy {
    /// Returns the maximum residual norm, relative to the eigenvalue. It is larger if only the eigenvalue is needed,
    /// because the eigenvalue's error is about the square of the residual.
    fn get_tolerance(self, needs_vector: bool) -> f64 {
        match self {
            Self::Full if needs_vector => 1e-8,
            Self::Full => 1e-3,
            Self::Reduced if needs_vector => 1e-5,
            Self::Reduced => 2e-2,
        }
    }
}

/// Returns at least `vector_count` leading eigenpairs of a symmetric `matrix`, or all of them if that is cheaper.
pub fn compute_leading_eigenpairs(matrix: &Matrix, vector_count: usize) -> Result<Eigenpairs> {
    if matrix.nrows() <= 100 + 6 * vector_count {
        return compute_symmetric_eigenpairs(matrix);
    }
    compute_operator_eigenpairs(&|block| matmul_tn(matrix, block), matrix.nrows(), vector_count, Accuracy::Full)
}

/// Returns the `vector_count` algebraically largest eigenpairs of a symmetric operator.
/// `apply_operator` maps a block of column vectors of length `size`.
pub fn compute_operator_eigenpairs(
    apply_operator: &dyn Fn(&Matrix) -> Matrix,
    size: usize,
    vector_count: usize,
    accuracy: Accuracy,
) -> Result<Eigenpairs> {
    let vector_count = vector_count.min(size);
    let eigen = run_block_lanczos(apply_operator, size, vector_count, DEFAULT_BLOCK_SIZE, accuracy)?;
    // A block of b vectors finds at most b copies of a repeated eigenvalue, so after b copies there may be more.
    let noise_threshold = 1e-12 * find_max_abs(&eigen.values);
    let is_repeated =
        |window: &[f64]| window[0] > noise_threshold && window[0] - window[DEFAULT_BLOCK_SIZE - 1] <= 1e-7 * window[0];
    if vector_count > DEFAULT_BLOCK_SIZE && eigen.values[..vector_count].windows(DEFAULT_BLOCK_SIZE).any(is_repeated) {
        return run_block_lanczos(apply_operator, size, vector_count, vector_count, accuracy);
    }
    Ok(eigen)
}

fn run_block_lanczos(
    apply_operator: &dyn Fn(&Matrix) -> Matrix,
    size: usize,
    vector_count: usize,
    block_size: usize,
    accuracy: Accuracy,
) -> Result<Eigenpairs> {
    let value_count = vector_count.max(MIN_VALUE_COUNT).min(size);
    let max_basis_size = (600 + 8 * vector_count).min(size);
    let mut random = Random::new(1);
    let mut basis = Matrix::zeros(size, 0);
    let mut projected_operator = Matrix::zeros(0, 0);
    let mut residual_block = sample_normal_matrix(&mut random, size, block_size);
    let mut next_check_size = 2 * value_count;
    loop {
        let block_start = basis.ncols();
        let added_count = block_size.min(size - block_start);
        let basis_size = block_start + added_count;
        let block = orthonormalize_against(copy_first_columns(&residual_block, added_count), &basis, &mut random);
        basis = append_columns(basis, &block);
        residual_block = apply_operator(&block);
        if !are_all_finite(residual_block.as_slice()) {
            return Err(Error::Overflow { operation: "the Lanczos iteration" });
        }
        let coefficients = matmul_tn(&basis, &residual_block);
        add_product(&mut residual_block, -1.0, &basis, &coefficients);
        projected_operator.resize_mut(basis_size, basis_size, 0.0);
        projected_operator.columns_mut(block_start, added_count).copy_from(&coefficients);
        if basis_size < next_check_size.min(max_basis_size) {
            continue;
        }
        next_check_size = basis_size + basis_size / 8;

        let mut ritz = compute_symmetric_eigenpairs(&projected_operator)?;
        let scale = find_max_abs(&ritz.values).max(f64::MIN_POSITIVE);
        // Only the last block's image has a component outside the basis, so it determines every Ritz pair's residual.
        let last_block_weights = ritz.vectors.view((block_start, 0), (added_count, value_count)).into_owned();
        let residuals = matmul(&residual_block, &last_block_weights) / scale;
        let has_converged = |i: usize| {
            let tolerance = accuracy.get_tolerance(i < vector_count);
            norm(get_column(&residuals, i)) <= tolerance * ritz.values[i].abs() / scale + 1e-14
        };
        let converged_count = (0..value_count).take_while(|&i| basis_size == size || has_converged(i)).count();
        if converged_count == value_count || basis_size >= max_basis_size {
            ritz.values.truncate(converged_count.max(vector_count));
            return Ok(Eigenpairs {
                values: ritz.values,
                vectors: matmul(&basis, &copy_first_columns(&ritz.vectors, vector_count)),
                has_converged: converged_count >= vector_count,
                scores: None,
            });
        }
    }
}

fn append_columns(matrix: Matrix, new_columns: &Matrix) -> Matrix {
    let row_count = matrix.nrows();
    let column_count = matrix.ncols() + new_columns.ncols();
    let mut values: Vec<f64> = matrix.data.into();
    values.extend_from_slice(new_columns.as_slice());
    Matrix::from_vec(row_count, column_count, values)
}
