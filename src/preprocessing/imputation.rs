//! Imputing missing values, with column means or by regularized iterative PCA.

use crate::algorithms::decomposition::linear_map::LinearMap;
use crate::algorithms::decomposition::pca::compute_principal_components;
use crate::base::{Message, Result};
use crate::linalg::vector::are_all_finite;
use crate::linalg::{self, Matrix, copy_first_columns};
use crate::preprocessing::features::{Features, SourceColumn};
use crate::preprocessing::missing_values::compute_observed_mean;
use crate::preprocessing::options::{MissingValuePolicy, PreprocessingOptions};
use crate::table::Scaling;

const MAX_ITERATION_COUNT: usize = 200;
/// Iterative PCA stops when the root mean square change of the imputed values is at most this, in standard deviations.
const TOLERANCE: f64 = 1e-4;

#[derive(Clone, Copy)]
struct CellIndex {
    row: usize,
    column: usize,
}

/// Replaces every NaN in `columns`. Dropped columns are imputed with their means, and are not reported in `warnings`.
pub(crate) fn impute_missing_values(
    columns: &mut [SourceColumn],
    options: &PreprocessingOptions,
    warnings: &mut Vec<Message>,
) -> Result<()> {
    let mut missing_cells = Vec::new();
    let mut column_names = Vec::new();
    for (column_index, column) in columns.iter_mut().enumerate().filter(|(_, column)| !are_all_finite(&column.values)) {
        let mean = compute_observed_mean(&column.values);
        for (row, value) in column.values.to_mut().iter_mut().enumerate().filter(|(_, value)| value.is_nan()) {
            *value = mean;
            if column.is_used {
                missing_cells.push(CellIndex { row, column: column_index });
            }
        }
        if column.is_used {
            column_names.push(column.name.to_string());
        }
    }
    if missing_cells.is_empty() {
        return Ok(());
    }
    let rank = match options.missing_value_policy {
        MissingValuePolicy::LowRank => impute_with_iterative_pca(columns, &missing_cells, options.imputation_rank)?,
        _ => 0,
    };
    let value_count = missing_cells.len();
    warnings.push(match rank {
        0 => Message::ImputedWithMean { value_count, column_names },
        _ => Message::ImputedWithLowRank { value_count, rank, column_names },
    });
    Ok(())
}

/// Regularized iterative PCA (Josse and Husson): alternates between fitting PCA and imputing `missing_cells` from the
/// fit, starting from their present values. Returns the rank used, which is below the data's maximum rank and may be 0.
fn impute_with_iterative_pca(
    columns: &mut [SourceColumn],
    missing_cells: &[CellIndex],
    requested_rank: usize,
) -> Result<usize> {
    let Features { centered: mut standardized, columns: features, .. } =
        Features::new(columns, Scaling::Standard, &mut Vec::new())?;
    // Standardizing drops constant columns, so source indices are mapped to the columns of `standardized`.
    let to_feature_cell = |cell: &CellIndex| {
        let column = features.binary_search_by_key(&cell.column, |feature| feature.source_index).ok()?;
        Some(CellIndex { row: cell.row, column })
    };
    let missing_cells: Vec<CellIndex> = missing_cells.iter().filter_map(to_feature_cell).collect();
    let max_rank = standardized.ncols().min(standardized.nrows() - 1);
    let rank = requested_rank.min(max_rank - 1);
    if rank > 0 {
        for _ in 0..MAX_ITERATION_COUNT {
            let squared_change = update_imputed_values(&mut standardized, &missing_cells, rank, max_rank)?;
            if squared_change <= TOLERANCE * TOLERANCE * missing_cells.len() as f64 {
                break;
            }
        }
    }
    for CellIndex { row, column } in missing_cells {
        let feature = &features[column];
        columns[feature.source_index].values.to_mut()[row] =
            feature.center + feature.scale * standardized[(row, column)];
    }
    Ok(rank)
}

/// Replaces `missing_cells` of `values` with their reconstruction from `rank` principal components. Returns the sum of
/// their squared changes.
fn update_imputed_values(
    values: &mut Matrix,
    missing_cells: &[CellIndex],
    rank: usize,
    max_rank: usize,
) -> Result<f64> {
    let mut centered = values.clone();
    let means = linalg::center_columns(&mut centered);
    let pca = compute_principal_components(&centered, rank, &vec![0.0; centered.ncols()])?;
    let mut map = LinearMap::from_orthonormal_axes(copy_first_columns(&pca.vectors, rank));
    let total_variance = centered.norm_squared() / (centered.nrows() - 1) as f64;
    let residual_variance = total_variance - pca.values[..map.rank()].iter().sum::<f64>();
    let noise_variance = residual_variance.max(0.0) / (max_rank - rank) as f64;
    // Shrinking each component by its fraction of noise keeps the imputed values from overfitting.
    linalg::scale_columns(&mut map.decoder, pca.values.iter().map(|variance| 1.0 - noise_variance / variance));
    let scores = map.transform(&centered);
    let mut squared_change = 0.0;
    for &CellIndex { row, column } in missing_cells {
        let imputed_value = means[column] + scores.row(row).dot(&map.decoder.row(column));
        squared_change += (imputed_value - values[(row, column)]).powi(2);
        values[(row, column)] = imputed_value;
    }
    Ok(squared_change)
}
