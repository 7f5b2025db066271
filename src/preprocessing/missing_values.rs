//! Dropping the rows and columns that have missing values. `imputation` fills the values that remain.

use crate::base::Message;
use crate::linalg;
use crate::linalg::vector::are_all_finite;
use crate::preprocessing::features::SourceColumn;
use crate::preprocessing::options::{MissingValuePolicy, PreprocessingOptions};

fn count_missing(values: &[f64]) -> usize {
    if are_all_finite(values) { 0 } else { values.iter().filter(|value| value.is_nan()).count() }
}

/// Returns the mean of the values that are not missing, or 0 if all are missing.
pub(crate) fn compute_observed_mean(values: &[f64]) -> f64 {
    let observed = values.iter().copied().filter(|value| !value.is_nan());
    let observed_count = observed.clone().count() as f64;
    // Summing offsets from one of the values makes the mean of a constant column exact.
    let origin = observed.clone().next().unwrap_or(0.0);
    origin + observed.map(|value| (value - origin) / observed_count).sum::<f64>()
}

/// Keeps only the values at `indices`, which must be ascending, in every column. Copies nothing if that is all of them.
pub(crate) fn select_rows(columns: &mut [SourceColumn], indices: &[usize]) {
    for column in columns.iter_mut().filter(|column| indices.len() < column.values.len()) {
        column.values = indices.iter().map(|&index| column.values[index]).collect();
    }
}

/// Drops the rows that have no values, and then the rows or columns that the missing value policy of `options` drops.
/// `table_rows` has the table row of each row of `columns`, and loses the same rows.
pub(crate) fn drop_missing_values(
    columns: &mut [SourceColumn],
    table_rows: &mut Vec<usize>,
    options: &PreprocessingOptions,
    warnings: &mut Vec<Message>,
) {
    let non_empty_rows: Vec<usize> =
        (0..table_rows.len()).filter(|&row| columns.iter().any(|column| !column.values[row].is_nan())).collect();
    let empty_row_count = retain_rows(columns, table_rows, &non_empty_rows);
    if empty_row_count > 0 {
        warnings.push(Message::EmptyRowsDropped { row_count: empty_row_count });
    }
    match options.missing_value_policy {
        MissingValuePolicy::Mean | MissingValuePolicy::LowRank => {}
        MissingValuePolicy::DropColumns => {
            let max_missing_count = options.max_missing_fraction * table_rows.len() as f64;
            for column in columns.iter_mut() {
                column.is_used = count_missing(&column.values) as f64 <= max_missing_count;
            }
        }
        MissingValuePolicy::DropRows => {
            let complete_rows = select_complete_cases(columns, table_rows.len());
            let incomplete_row_count = retain_rows(columns, table_rows, &complete_rows);
            if incomplete_row_count > 0 {
                warnings.push(Message::IncompleteRowsDropped { row_count: incomplete_row_count });
            }
        }
    }
    let column_names: Vec<String> =
        columns.iter().filter(|column| !column.is_used).map(|column| column.name.to_string()).collect();
    if !column_names.is_empty() {
        warnings.push(Message::SparseColumnsDropped { column_names });
    }
}

/// Keeps only the rows at `indices`, in both `columns` and `table_rows`. Returns the number of rows dropped.
fn retain_rows(columns: &mut [SourceColumn], table_rows: &mut Vec<usize>, indices: &[usize]) -> usize {
    let dropped_count = table_rows.len() - indices.len();
    select_rows(columns, indices);
    *table_rows = indices.iter().map(|&index| table_rows[index]).collect();
    dropped_count
}

/// Drops the columns that are too sparse, and returns the rows that have a value in all the others. In order of
/// increasing missing count, each column after the first is dropped if it would leave fewer than half the rows.
fn select_complete_cases(columns: &mut [SourceColumn], row_count: usize) -> Vec<usize> {
    let completeness: Vec<f64> = columns.iter().map(|column| -(count_missing(&column.values) as f64)).collect();
    let mut complete_rows: Vec<usize> = (0..row_count).collect();
    for (rank, column_index) in linalg::top_k_indices(&completeness, columns.len()).into_iter().enumerate() {
        let column = &mut columns[column_index];
        let remaining_rows: Vec<usize> =
            complete_rows.iter().copied().filter(|&row| !column.values[row].is_nan()).collect();
        column.is_used = rank == 0 || 2 * remaining_rows.len() >= row_count;
        if column.is_used {
            complete_rows = remaining_rows;
        }
    }
    complete_rows
}
