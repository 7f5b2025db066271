//! Recognizing the rows that describe a file's columns, and so show that those are its samples.

use std::collections::HashMap;

use crate::base::number_parsing::is_number;
use crate::io::cells::Row;
use crate::io::infer::layout::annotation_columns::simplify_heading;
use crate::io::infer::layout::table_region::TableRegion;
use crate::io::infer::values::is_missing_marker;

const MAX_ATTRIBUTE_ROW_COUNT: usize = 100;

/// Returns the number of rows at the top of the body that describe the samples. A text column that describes the
/// features leaves them empty, and is filled from there on.
pub fn count_attribute_rows(region: &TableRegion) -> usize {
    let first_numeric_column = region.numeric_columns.first().copied().unwrap_or(0);
    let is_text = |cell: &str| !is_missing_marker(cell) && !is_number(cell);
    let has_description = |row: &Row| (1..first_numeric_column).any(|column| is_text(row.get(column)));
    let row_count = region.body.iter().take(MAX_ATTRIBUTE_ROW_COUNT).position(has_description).unwrap_or(0);
    let rows_below = &region.body[row_count..region.body.len().min(row_count + MAX_ATTRIBUTE_ROW_COUNT)];
    if rows_below.iter().all(has_description) { row_count } else { 0 }
}

/// Returns whether `row` sorts the columns into groups. Units do too, but they have signs such as / and %.
pub fn is_label_row(row: Row, numeric_columns: &[usize]) -> bool {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for cell in numeric_columns.iter().map(|&column| row.get(column)).filter(|cell| !is_missing_marker(cell)) {
        *counts.entry(cell).or_default() += 1;
    }
    let cell_count: usize = counts.values().sum();
    let is_unit = |cell: &&str| {
        cell.contains(['/', '%', '°', 'µ', '[', '(']) || matches!(*cell, "ppm" | "ppb" | "mm" | "cm" | "kg")
    };
    5 * cell_count >= 4 * numeric_columns.len()
        && 2 * counts.len() <= cell_count
        && !counts.keys().any(is_unit)
        && !simplify_heading(row.get(0)).starts_with("unit")
}
