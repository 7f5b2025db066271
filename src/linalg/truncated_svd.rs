//! Truncated SVD: the leading eigenpairs of X'X, which are the squared singular values and the right singular vectors
//! of X. The shape of X selects the cheapest solver that is accurate enough.

use crate::base::Result;
use crate::linalg::{
    Accuracy, Eigenpairs, LinearOperator, Matrix, Svd, compute_column_gram, compute_leading_eigenpairs,
    compute_operator_eigenpairs, compute_row_gram, compute_signs, compute_svd, copy_first_columns, get_column,
    scale_columns, simd, vector,
};

/// Below this fraction of the largest, an eigenvalue of X'X has lost too many digits to squaring.
const MIN_EIGENVALUE_RATIO: f64 = 1e-9;
/// Single precision is tried if the Gram matrix takes more multiplications than this, or if X has more columns.
const LARGE_MULTIPLICATION_COUNT: f64 = 2e8;
const LARGE_COLUMN_COUNT: usize = 10_000;
/// If two eigenvalues are closer than this fraction of the largest, single-precision rounding mixes their vectors.
const MIN_SINGLE_PRECISION_GAP: f64 = 3e-4;

/// Returns at least `rank` leading eigenpairs of X'X under the sign rule, unless the numerical rank of `x` is lower.
///
/// `rounding_errors[j]` bounds the error of the entries in column j. Directions within that error are dropped.
pub fn compute_principal_axes(x: &Matrix, rank: usize, rounding_errors: &[f64]) -> Result<Eigenpairs> {
    let rank = rank.min(x.nrows()).min(x.ncols());
    let mut eigen = solve_with_gram_matrix(x, rank)?;
    if eigen.vectors.ncols() < rank {
        eigen = solve_with_full_svd(x, rounding_errors)?;
    }
    Ok(normalize_signs(eigen))
}

/// As `compute_principal_axes`, for a matrix that is accessed only through products.
pub fn compute_operator_principal_axes(x: &impl LinearOperator, rank: usize) -> Result<Eigenpairs> {
    let gram_eigen = solve_gram_with_lanczos(x, rank)?;
    Ok(normalize_signs(convert_to_right_vectors(x, rank, gram_eigen)))
}

fn normalize_signs(mut eigen: Eigenpairs) -> Eigenpairs {
    let column_signs = compute_signs(&eigen.vectors);
    if let Some(scores) = &mut eigen.scores {
        scale_columns(scores, column_signs.clone());
    }
    scale_columns(&mut eigen.vectors, column_signs);
    eigen
}

/// Decomposes the smaller of X'X and XX'.
fn solve_with_gram_matrix(x: &Matrix, rank: usize) -> Result<Eigenpairs> {
    let gram_size = x.nrows().min(x.ncols());
    let is_large = x.len() as f64 * gram_size as f64 > LARGE_MULTIPLICATION_COUNT || x.ncols() > LARGE_COLUMN_COUNT;
    // Forming the Gram matrix costs a pass over X for each of its rows; Lanczos needs a few per requested vector.
    let is_matrix_free = gram_size > 140 + 10 * rank.max(8);
    let single_precision_eigen =
        if is_large && 2 * rank <= gram_size { solve_gram_in_single_precision(x, rank, is_matrix_free) } else { None };
    let gram_eigen = match single_precision_eigen {
        Some(eigen) => eigen,
        None if is_matrix_free => solve_gram_with_lanczos(x, rank)?,
        None if x.ncols() > x.nrows() => compute_leading_eigenpairs(&compute_row_gram(x), rank)?,
        None => compute_leading_eigenpairs(&compute_column_gram(x), rank)?,
    };
    Ok(convert_to_right_vectors(x, rank, gram_eigen))
}

/// Returns `None` if the solver fails, or if a gap after one of the first `rank` eigenvalues is too small.
fn solve_gram_in_single_precision(x: &Matrix, rank: usize, is_matrix_free: bool) -> Option<Eigenpairs> {
    let mut eigen = if is_matrix_free {
        compute_operator_eigenpairs(
            &simd::create_gram_operator(x),
            x.nrows().min(x.ncols()),
            rank + 1,
            Accuracy::Reduced,
        )
        .ok()?
    } else {
        compute_leading_eigenpairs(&simd::compute_smaller_gram(x), rank + 1).ok()?
    };
    let min_gap = MIN_SINGLE_PRECISION_GAP * eigen.values[0];
    let is_well_separated = eigen.values[..=rank].array_windows().all(|[value, next]| value - next > min_gap);
    eigen.vectors = copy_first_columns(&eigen.vectors, rank);
    eigen.retain_above(min_gap / 30.0);
    is_well_separated.then_some(eigen)
}

/// Decomposes the smaller of X'X and XX' without forming it.
fn solve_gram_with_lanczos(x: &impl LinearOperator, rank: usize) -> Result<Eigenpairs> {
    let (row_count, column_count) = x.get_shape();
    if column_count > row_count {
        compute_operator_eigenpairs(&|block| x.multiply(&x.multiply_transposed(block)), row_count, rank, Accuracy::Full)
    } else {
        compute_operator_eigenpairs(
            &|block| x.multiply_transposed(&x.multiply(block)),
            column_count,
            rank,
            Accuracy::Full,
        )
    }
}

/// Converts the eigenpairs of the smaller of X'X and XX' to those of X'X, and drops the inaccurate ones.
fn convert_to_right_vectors(x: &impl LinearOperator, rank: usize, mut eigen: Eigenpairs) -> Eigenpairs {
    eigen.retain_above(MIN_EIGENVALUE_RATIO * eigen.values[0]);
    let (row_count, column_count) = x.get_shape();
    if column_count > row_count {
        let mut left_vectors = copy_first_columns(&eigen.vectors, rank);
        scale_columns(&mut left_vectors, eigen.values.iter().map(|value| value.sqrt().recip()));
        eigen.vectors = x.multiply_transposed(&left_vectors);
        scale_columns(&mut left_vectors, eigen.values.iter().copied());
        eigen.scores = Some(left_vectors);
    }
    eigen
}

fn solve_with_full_svd(x: &Matrix, rounding_errors: &[f64]) -> Result<Eigenpairs> {
    let Svd { values: singular_values, v, .. } = compute_svd(x)?;
    let solver_noise = 8.0 * f64::EPSILON * (x.nrows().max(x.ncols()) as f64).sqrt() * singular_values[0];
    let estimate_data_noise = |k: usize| {
        let noise_per_row =
            vector::sum_pair_terms(get_column(&v, k), rounding_errors, |loading, error| loading.abs() * error);
        noise_per_row * (x.nrows() as f64).sqrt()
    };
    let retained_indices: Vec<usize> =
        (0..singular_values.len()).filter(|&k| singular_values[k] > solver_noise + estimate_data_noise(k)).collect();
    let values = retained_indices.iter().map(|&k| singular_values[k].powi(2)).collect();
    Ok(Eigenpairs { values, vectors: v.select_columns(&retained_indices), has_converged: true, scores: None })
}
