//! Turning header rows into one heading per column.

use std::collections::HashSet;
use std::ops::Range;

use crate::io::cells::Row;
use crate::io::infer::layout::row_profile::RowProfile;
use crate::io::read_options::HEADER_IDS;

/// A single header row with this many gaps over numbers has headings that span several columns.
const MIN_SPANNED_COLUMN_COUNT: usize = 2;

/// Returns the headings in `row`, each at the index of its column in a body of `column_count` columns.
pub fn align_header(row: Row<'_>, column_count: usize) -> Vec<&str> {
    let mut headings: Vec<&str> = row.iter().take(row.trimmed_len()).collect();
    if headings.is_empty() {
        return headings;
    }
    // A header may be written as a comment.
    if headings[0] == "#" && headings.len() > column_count {
        headings.remove(0);
    }
    headings[0] = headings[0].strip_prefix("# ").unwrap_or(headings[0]);
    // R writes no heading over its row names.
    if row.len() + 1 == column_count {
        headings.insert(0, "");
    }
    headings
}

/// Joins the cells of `header_rows` above each of the columns, of which there are at least `column_count`. A heading
/// with empty cells to its right spans them, unless it is in the last of several rows.
pub fn compose_headings(header_rows: &[Row], column_count: usize, profile: &RowProfile) -> Vec<String> {
    let aligned_rows: Vec<Vec<&str>> = header_rows.iter().map(|&row| align_header(row, column_count)).collect();
    let Some(max_length) = aligned_rows.iter().map(Vec::len).max() else { return Vec::new() };
    let mut headings = vec![String::new(); column_count.max(max_length)];
    let first_numeric_column = profile.numeric_columns.first().copied().unwrap_or(usize::MAX);
    let mut has_heading_above = vec![false; headings.len()];
    for (row_index, cells) in aligned_rows.iter().enumerate() {
        let get_cell = |column: usize| cells.get(column).copied().unwrap_or("");
        let gap_count = profile.numeric_columns.iter().filter(|&&column| get_cell(column).is_empty()).count();
        let has_spans = match aligned_rows.len() {
            1 => gap_count >= MIN_SPANNED_COLUMN_COUNT,
            row_count => row_index + 1 < row_count,
        };
        let mut spanning_cell = "";
        for (column, heading) in headings.iter_mut().enumerate() {
            let mut cell = get_cell(column);
            // A span ends where a heading of a higher row begins.
            if !cell.is_empty() || has_heading_above[column] {
                has_heading_above[column] = true;
                spanning_cell = if column >= first_numeric_column { cell } else { "" };
            } else if has_spans && profile.may_be_numeric(column) {
                cell = spanning_cell;
            } else {
                spanning_cell = "";
            }
            if !cell.is_empty() && cell != heading {
                heading.extend([if heading.is_empty() { "" } else { " " }, cell]);
            }
        }
    }
    headings
}

/// Returns the shortest range of `block` that tells the most numeric columns apart. A tie goes to the first.
pub fn select_header_rows(block: &[Row], profile: &RowProfile) -> Range<usize> {
    if block.len() < 2 {
        return 0..block.len();
    }
    let count_distinct = |range: &Range<usize>| {
        let headings = compose_headings(&block[range.clone()], profile.length, profile);
        let numeric_headings = profile.numeric_columns.iter().map(|&column| &headings[column]);
        numeric_headings.filter(|heading| !heading.is_empty()).collect::<HashSet<_>>().len()
    };
    let mut best_range = 0..1;
    let mut best_count = 0;
    for length in 1..=block.len().min(HEADER_IDS.len() - 1) {
        for range in (0..=block.len() - length).map(|start| start..start + length) {
            let distinct_count = count_distinct(&range);
            if distinct_count == profile.numeric_columns.len() {
                return range;
            }
            if distinct_count > best_count {
                best_count = distinct_count;
                best_range = range;
            }
        }
    }
    best_range
}
