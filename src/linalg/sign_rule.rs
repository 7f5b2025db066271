//! The sign rule, which makes eigenvectors deterministic: each column's entry of largest magnitude is positive.

use crate::linalg::{Matrix, get_column, scale_columns, vector};

/// Magnitudes within this fraction of the largest are ties. The first tie sets the sign, so rounding cannot change it.
const TIE_TOLERANCE: f64 = 1e-9;

/// Returns, for each column, the factor of 1 or -1 that makes it follow the sign rule.
#[inline(never)]
pub fn compute_signs(matrix: &Matrix) -> Vec<f64> {
    (0..matrix.ncols()).map(|j| find_dominant_sign(get_column(matrix, j))).collect()
}

#[inline(never)]
pub fn apply_sign_rule(matrix: &mut Matrix) {
    scale_columns(matrix, compute_signs(matrix));
}

/// Negates each column of `directions` whose dot product with the same column of `reference` is negative.
pub fn align_signs(mut directions: Matrix, reference: &Matrix) -> Matrix {
    let column_pairs = directions.column_iter().zip(reference.column_iter());
    let signs: Vec<f64> = column_pairs.map(|(direction, reference)| direction.dot(&reference).signum()).collect();
    scale_columns(&mut directions, signs);
    directions
}

fn find_dominant_sign(values: &[f64]) -> f64 {
    let threshold = vector::find_max_abs(values) * (1.0 - TIE_TOLERANCE);
    values.iter().find(|value| value.abs() >= threshold).map_or(1.0, |value| value.signum())
}
