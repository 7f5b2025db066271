//! Orthonormal bases for the iterative eigensolvers.

use crate::base::random::Random;
use crate::base::{Error, Result};
use crate::linalg::vector::{add_scaled, dot, find_max_abs, norm};
use crate::linalg::{
    Matrix, add_product, center_columns, compute_column_gram, compute_symmetric_eigenpairs, get_column_mut, matmul,
    matmul_tn,
};

/// For unit vectors, singular values below this are single-precision rounding error.
const MIN_SINGULAR_VALUE: f64 = 1e-6;

/// Makes the columns of `block` orthonormal and orthogonal to `basis`, by repeated Gram-Schmidt passes.
/// A linearly dependent column is replaced by a random one.
pub(super) fn orthonormalize_against(mut block: Matrix, basis: &Matrix, random: &mut Random) -> Matrix {
    let row_count = block.nrows();
    loop {
        let initial_norms: Vec<f64> =
            (0..block.ncols()).map(|j| rescale_and_compute_norm(get_column_mut(&mut block, j))).collect();
        let coefficients = matmul_tn(basis, &block);
        add_product(&mut block, -1.0, basis, &coefficients);
        let mut is_accurate = true;
        for (j, initial_norm) in initial_norms.into_iter().enumerate() {
            let (previous_columns, current) = block.as_mut_slice()[..(j + 1) * row_count].split_at_mut(j * row_count);
            for previous in previous_columns.chunks(row_count) {
                add_scaled(current, -dot(current, previous), previous);
            }
            let residual_norm = norm(current);
            // Severe cancellation amplifies the rounding error, which another pass removes.
            is_accurate &= residual_norm > 0.1 * initial_norm;
            if residual_norm <= 1e-13 * initial_norm {
                current.fill_with(|| random.sample_normal());
            }
            let current_norm = norm(current);
            current.iter_mut().for_each(|value| *value /= current_norm);
        }
        if is_accurate {
            return block;
        }
    }
}

/// Rescales `values` so that their squares neither overflow nor underflow, and returns their new norm.
fn rescale_and_compute_norm(values: &mut [f64]) -> f64 {
    let scale = find_max_abs(values);
    if scale > 0.0 {
        values.iter_mut().for_each(|value| *value /= scale);
    }
    norm(values)
}

/// Returns an orthonormal basis of the centered columns of `vectors`, without directions that are rounding error.
pub(super) fn orthonormalize_centered(mut vectors: Matrix) -> Result<Matrix> {
    center_columns(&mut vectors);
    let gram = compute_column_gram(&vectors);
    let invert_norm = |&squared_norm: &f64| if squared_norm > 0.0 { squared_norm.sqrt().recip() } else { 0.0 };
    let inverse_norms: Vec<f64> = gram.diagonal().iter().map(invert_norm).collect();
    let mut eigen = compute_symmetric_eigenpairs(
        &gram.map_with_location(|i, j, value| value * inverse_norms[i] * inverse_norms[j]),
    )?;
    eigen.retain_above(MIN_SINGULAR_VALUE * MIN_SINGULAR_VALUE);
    if eigen.values.is_empty() {
        return Err(Error::ZeroVariance);
    }
    let weights = eigen.vectors.map_with_location(|i, k, value| value * inverse_norms[i] / eigen.values[k].sqrt());
    Ok(matmul(&vectors, &weights))
}
