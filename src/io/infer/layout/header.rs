//! Recognizing a single header row.

use std::ops::Range;

use crate::base::number_parsing::parse_number;
use crate::io::cells::Row;
use crate::io::infer::layout::row_profile::{RowProfile, SNIFF_COLUMN_COUNT, SNIFF_ROW_COUNT};
use crate::io::read_options::ReadOptions;

/// In a table of only text, a cell with more words than this is not a heading.
const MAX_HEADING_WORD_COUNT: usize = 3;
/// The number of rows with which a header of numbers is compared.
const NUMERIC_HEADER_SNIFF_ROW_COUNT: usize = 8;
/// This many numbers in monotonic order, such as wavelengths, are unlikely to be so by chance.
const MIN_MONOTONIC_HEADING_COUNT: usize = 10;

/// Returns the range of `rows` that holds the header, which is the first row of full width or else empty. The rows
/// before it are titles.
pub fn find_single_header(rows: &[Row], profile: &RowProfile, options: &ReadOptions) -> Range<usize> {
    let first_full_index = match options.skipped_line_count {
        None | Some(0) => rows.iter().take(SNIFF_ROW_COUNT).position(|&row| profile.is_full_width(row)).unwrap_or(0),
        Some(_) => 0,
    };
    let has_header = match options.header_row_count {
        Some(row_count) => row_count > 0,
        None => is_header(rows[first_full_index], &rows[first_full_index + 1..], profile),
    };
    if has_header {
        return first_full_index..first_full_index + 1;
    }
    // Without a header, sparse rows at the top are data, and not titles.
    let first_data_index = rows[..first_full_index].iter().position(|&row| profile.is_data(row));
    let start = first_data_index.unwrap_or(first_full_index);
    start..start
}

/// Returns whether `row` names the columns of `rows_below`.
pub fn is_header(row: Row, rows_below: &[Row], profile: &RowProfile) -> bool {
    let rows_below = &rows_below[..rows_below.len().min(SNIFF_ROW_COUNT)];
    if !profile.has_numeric_columns() {
        return is_header_of_text_table(row, rows_below);
    }
    let is_first_column_text = !profile.numeric_columns.contains(&0);
    // Over its row names, R writes an empty cell or no cell.
    let has_empty_first_cell = row.get(0).is_empty()
        && row.count_non_empty() + 1 == row.trimmed_len()
        && rows_below.iter().all(|other_row| !other_row.get(0).is_empty());
    let is_one_cell_short = row.len() + 1 == profile.length;
    profile.is_mostly_text(row)
        || (is_first_column_text && (has_empty_first_cell || is_one_cell_short))
        || is_numeric_header(row, rows_below)
}

/// In a table without numbers, a heading is short, is not a sentence, and does not recur in its column.
fn is_header_of_text_table(row: Row, rows_below: &[Row]) -> bool {
    (0..row.len().min(SNIFF_COLUMN_COUNT)).all(|column| {
        let cell = row.get(column);
        cell.split_whitespace().count() <= MAX_HEADING_WORD_COUNT
            && !cell.ends_with(['.', '!'])
            && rows_below.iter().all(|other_row| other_row.get(column) != cell)
    })
}

/// Recognizes headings that are years, wavelengths, or 0, 1, 2, ...
fn is_numeric_header(row: Row, rows_below: &[Row]) -> bool {
    let parse_row = |row: Row| -> Vec<f64> { row.iter().take(SNIFF_COLUMN_COUNT).filter_map(parse_number).collect() };
    let headings = parse_row(row);
    let sample_rows = rows_below.iter().copied().take(NUMERIC_HEADER_SNIFF_ROW_COUNT);
    let body: Vec<Vec<f64>> = sample_rows.map(parse_row).filter(|values| values.len() > 1).collect();
    if headings.len() < 2 || !is_strictly_monotonic(&headings) || body.is_empty() {
        return false;
    }
    let is_year_header = are_years(&headings) && !body.iter().any(|values| are_years(values));
    let is_index_header = headings.len() > 2
        && (headings[0] == 0.0 || headings[0] == 1.0)
        && headings.array_windows().all(|&[heading, next_heading]| next_heading == heading + 1.0)
        && body.iter().all(|values| values.iter().any(|value| value.fract() != 0.0));
    let is_axis_header =
        headings.len() >= MIN_MONOTONIC_HEADING_COUNT && !body.iter().all(|values| is_strictly_monotonic(values));
    is_year_header || is_index_header || is_axis_header
}

pub fn is_strictly_monotonic(values: &[f64]) -> bool {
    values.is_sorted_by(|value, next| value < next) || values.is_sorted_by(|value, next| value > next)
}

pub fn are_years(values: &[f64]) -> bool {
    values.iter().all(|value| value.fract() == 0.0 && (1800.0..=2200.0).contains(value))
}
