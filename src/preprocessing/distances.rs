//! A table of distances as a validated, symmetric matrix.

use crate::base::{Error, Message, Result};
use crate::linalg::Matrix;
use crate::preprocessing::features::SAFE_MAGNITUDES;
use crate::table::{Column, Role, Table};

/// A diagonal entry counts as zero up to this fraction of the maximum distance.
const DIAGONAL_TOLERANCE: f64 = 1e-6;
/// Entries (i, j) and (j, i) may differ by `RELATIVE_TOLERANCE` of the larger one plus `ABSOLUTE_TOLERANCE` of the
/// maximum distance.
const RELATIVE_TOLERANCE: f64 = 0.01;
const ABSOLUTE_TOLERANCE: f64 = 0.001;
/// A smaller relative difference is floating-point error, and is averaged without a warning.
const ROUNDING_TOLERANCE: f64 = 1e-12;

/// Returns the entries of `table` whose row and column are in `table_rows`, or `None` if its features are not square.
pub(super) fn select_square_matrix(table: &Table, table_rows: &[usize]) -> Option<Matrix> {
    let columns: Vec<&[f64]> = table.columns_with_role(Role::Feature).filter_map(Column::numbers).collect();
    let size = table_rows.len();
    (columns.len() == table.row_count())
        .then(|| Matrix::from_fn(size, size, |i, j| columns[table_rows[j]][table_rows[i]]))
}

/// Returns the distances between the `table_rows` of `table`. Entries (i, j) and (j, i) are averaged, and a missing
/// one is taken from the other. Fails if a distance is missing, negative, or too asymmetric.
pub(crate) fn build_distance_matrix(
    table: &Table,
    table_rows: &[usize],
    warnings: &mut Vec<Message>,
) -> Result<Matrix> {
    let mut matrix =
        select_square_matrix(table, table_rows).ok_or(Error::NotSquare { row_count: table.row_count() })?;
    let row_count = table_rows.len();
    let get_name = |index: usize| table.row_name(table_rows[index]);
    let max_distance = matrix.iter().copied().fold(0.0, f64::max);
    let mut max_asymmetry = 0.0;
    let mut asymmetry_error = None;
    let mut is_averaged = false;
    for j in 0..row_count {
        for i in 0..=j {
            let forward = matrix[(i, j)];
            let backward = matrix[(j, i)];
            // If one of the two is NaN, `min` and `max` both return the other.
            let smaller = forward.min(backward);
            let larger = forward.max(backward);
            let invalid_reason = if i == j {
                (smaller.abs() > DIAGONAL_TOLERANCE * max_distance).then_some("not zero")
            } else if smaller.is_nan() {
                Some("missing")
            } else {
                (smaller < 0.0).then_some("negative")
            };
            if let Some(reason) = invalid_reason {
                return Err(Error::InvalidDistance { from: get_name(i), to: get_name(j), reason });
            }
            let asymmetry = larger - smaller;
            if asymmetry > RELATIVE_TOLERANCE * larger + ABSOLUTE_TOLERANCE * max_distance && asymmetry > max_asymmetry
            {
                max_asymmetry = asymmetry;
                asymmetry_error =
                    Some(Error::AsymmetricDistances { from: get_name(i), to: get_name(j), forward, backward });
            }
            is_averaged |= asymmetry > ROUNDING_TOLERANCE * larger;
            let distance = if i == j { 0.0 } else { smaller + asymmetry / 2.0 };
            matrix[(i, j)] = distance;
            matrix[(j, i)] = distance;
        }
    }
    if let Some(error) = asymmetry_error {
        return Err(error);
    }
    if max_distance == 0.0 {
        return Err(Error::ZeroVariance);
    }
    if !SAFE_MAGNITUDES.contains(&max_distance) {
        return Err(Error::ExtremeValues { column: "distance".into(), magnitude: max_distance });
    }
    if is_averaged {
        warnings.push(Message::DistancesSymmetrized);
    }
    Ok(matrix)
}
