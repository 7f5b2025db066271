//! A table of similarities as a validated, symmetric matrix, and the distances that it implies.

use crate::base::{Error, Message, Result};
use crate::linalg::{Matrix, vector};
use crate::preprocessing::distances::select_square_matrix;
use crate::preprocessing::features::SAFE_MAGNITUDES;
use crate::table::Table;

/// Entries (i, j) and (j, i) may differ by this fraction of the geometric mean of their diagonal entries.
const SYMMETRY_TOLERANCE: f64 = 0.0101;
/// A smaller relative difference is floating-point error, and causes no warning.
const ROUNDING_TOLERANCE: f64 = 1e-12;

/// Returns the similarities between the `table_rows` of `table`, with entries (i, j) and (j, i) averaged. Fails if one
/// is missing or too asymmetric.
pub(crate) fn build_similarity_matrix(
    table: &Table,
    table_rows: &[usize],
    warnings: &mut Vec<Message>,
) -> Result<Matrix> {
    let mut matrix = select_square_matrix(table, table_rows).ok_or(Error::NotSquareSimilarities)?;
    let mut is_averaged = false;
    for j in 0..matrix.ncols() {
        for i in (0..=j).rev() {
            let mean = matrix[(i, j)].midpoint(matrix[(j, i)]);
            let asymmetry = (matrix[(i, j)] - matrix[(j, i)]).abs();
            let scale = matrix[(i, i)].abs().sqrt() * matrix[(j, j)].abs().sqrt();
            if mean.is_nan() || asymmetry > SYMMETRY_TOLERANCE * scale {
                return Err(Error::InvalidSimilarity {
                    from: table.row_name(table_rows[i]),
                    to: table.row_name(table_rows[j]),
                    reason: if mean.is_nan() { "missing" } else { "not the same in both directions" },
                });
            }
            is_averaged |= asymmetry > ROUNDING_TOLERANCE * scale;
            matrix[(i, j)] = mean;
            matrix[(j, i)] = mean;
        }
    }
    let magnitude = vector::find_max_abs(matrix.as_slice());
    if magnitude > 0.0 && !SAFE_MAGNITUDES.contains(&magnitude) {
        return Err(Error::ExtremeValues { column: "similarity".into(), magnitude });
    }
    if is_averaged {
        warnings.push(Message::SimilaritiesSymmetrized);
    }
    Ok(matrix)
}

/// Returns the distances sqrt(s_ii + s_jj - 2 s_ij) of symmetric `similarities`. A negative square counts as zero.
pub(crate) fn convert_to_distances(similarities: &Matrix, warnings: &mut Vec<Message>) -> Result<Matrix> {
    let mut pair_count = 0;
    let distances = similarities.map_with_location(|i, j, similarity| {
        let diagonal_sum = similarities[(i, i)] + similarities[(j, j)];
        let squared_distance = diagonal_sum - 2.0 * similarity;
        pair_count += usize::from(i < j && squared_distance < -ROUNDING_TOLERANCE * diagonal_sum.abs());
        squared_distance.max(0.0).sqrt()
    });
    if distances.max() == 0.0 {
        return Err(Error::ZeroVariance);
    }
    if pair_count > 0 {
        warnings.push(Message::NegativeSquaredDistances { pair_count });
    }
    Ok(distances)
}
