//! Heatmaps, and the selection of the rows and columns that fit in a card.

use crate::base::format::format_thousands;
use crate::diagnostics::{ChartData, EquationTerm, Heatmap};
use crate::linalg::pairwise::compute_squared_row_norms;
use crate::linalg::{Matrix, RowMajorMatrix, top_k_indices};

/// The maximum number of rows, and of columns, in a heatmap.
pub const MAX_SIDE_LENGTH: usize = 120;

pub fn create_heatmap(cells: &Matrix, row_labels: Vec<String>, column_labels: Vec<String>) -> ChartData {
    ChartData::Heatmap(Heatmap { cells: RowMajorMatrix::from(cells), row_labels, column_labels, ranking: None })
}

/// Returns one matrix of an equation, with `operator` to its left.
pub fn create_equation_term(
    operator: &'static str,
    name: impl Into<String>,
    cells: &Matrix,
    row_labels: &[String],
    column_labels: &[String],
) -> EquationTerm {
    let matrix = Heatmap {
        cells: RowMajorMatrix::from(cells),
        row_labels: row_labels.to_vec(),
        column_labels: column_labels.to_vec(),
        ranking: None,
    };
    EquationTerm { operator, name: name.into(), matrix }
}

/// Returns evenly spaced indices below `length`, as many as fit along one side of a heatmap.
pub fn sample_evenly(length: usize) -> Vec<usize> {
    sample_indices(length, MAX_SIDE_LENGTH)
}

/// Returns up to `max_count` evenly spaced indices below `length`.
pub fn sample_indices(length: usize, max_count: usize) -> Vec<usize> {
    let sample_size = length.min(max_count);
    (0..sample_size).map(|index| (index as u64 * length as u64 / sample_size as u64) as usize).collect()
}

/// Returns the indices of the `row_count` rows of `matrix` with the largest norms, ascending.
pub fn find_largest_rows(matrix: &Matrix, row_count: usize) -> Vec<usize> {
    let mut rows = top_k_indices(&compute_squared_row_norms(matrix), row_count);
    rows.sort_unstable();
    rows
}

pub fn select_names(names: &[String], indices: &[usize]) -> Vec<String> {
    indices.iter().map(|&index| names[index].clone()).collect()
}

/// Returns " Shows 5 of 9 `description`.", with its leading space, or an empty string if `displayed_count` is not below
/// `total_count`.
pub fn format_subset_note(displayed_count: usize, total_count: usize, description: &str) -> String {
    if displayed_count < total_count {
        format!(" Shows {} of {} {description}.", format_thousands(displayed_count), format_thousands(total_count))
    } else {
        String::new()
    }
}
