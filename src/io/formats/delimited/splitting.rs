//! Splitting text into cells at a known delimiter.

use std::borrow::Cow;

use crate::base::Result;
use crate::base::number_parsing::is_number;
use crate::io::cells::{Cells, Row, find_modal_length};
use crate::io::formats::delimited::fixed_width::{split_at_wide_gaps, split_fixed_width};

/// A line of few numbers is a title if it has this many more words than there are columns.
const MIN_TITLE_EXCESS: usize = 4;

pub fn is_line_break(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Returns the byte offset of the first quote that opens a cell and is not closed at the end of a cell.
pub fn find_unclosed_quote(text: &str, delimiter: u8) -> Option<usize> {
    let bytes = text.as_bytes();
    let is_cell_boundary = |byte: u8| is_line_break(byte) || byte == delimiter || (delimiter == b' ' && byte == b'\t');
    let mut quote_offsets = memchr::memchr_iter(b'"', bytes).peekable();
    while let Some(opening_offset) = quote_offsets.next() {
        if opening_offset > 0 && !is_cell_boundary(bytes[opening_offset - 1]) {
            continue;
        }
        let closing_offset = loop {
            let Some(offset) = quote_offsets.next() else { return Some(opening_offset) };
            // A doubled quote is an escaped one.
            if quote_offsets.next_if_eq(&(offset + 1)).is_none() {
                break offset;
            }
        };
        let byte_after_padding = bytes[closing_offset + 1..].iter().find(|&&byte| byte != b' ' || delimiter == b' ');
        if byte_after_padding.is_some_and(|&byte| !is_cell_boundary(byte)) {
            return Some(opening_offset);
        }
    }
    None
}

/// Splits `text` at `delimiter`. Without `quoting`, a quote is an ordinary character.
pub fn split_cells(text: &str, delimiter: u8, quoting: bool, is_version_1: bool) -> Result<Cells> {
    let is_space_delimited = delimiter == b' ';
    let csv_text = if is_space_delimited { Cow::Owned(text.replace('\t', " ")) } else { Cow::Borrowed(text) };
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .quoting(quoting)
        .from_reader(csv_text.as_bytes());
    let mut cells = Cells::with_capacity(text.len());
    cells.is_split_at_spaces = is_space_delimited;
    let mut line_number = 0;
    let mut record = csv::StringRecord::new();
    while reader.read_record(&mut record).expect("a flexible reader cannot fail on UTF-8 in memory") {
        // The CSV reader counts only line feeds, and a carriage return also ends a row.
        line_number = record.position().map_or(0, |position| get_line_number(&csv_text, position)).max(line_number + 1);
        if is_space_delimited {
            cells.push_row(line_number, &record.iter().filter(|cell| !cell.is_empty()).collect::<Vec<_>>())?;
        } else {
            cells.push_concatenated_row(
                line_number,
                record.as_slice(),
                (0..record.len()).map(|index| record.range(index).map_or(0, |range| range.len())),
            )?;
        }
    }
    if is_space_delimited && is_ragged(&cells, is_version_1) {
        if let Some(fixed_width_cells) = split_fixed_width(text)? {
            return Ok(fixed_width_cells);
        }
        if !is_version_1 && let Some(gap_cells) = split_at_wide_gaps(text)? {
            return Ok(gap_cells);
        }
    }
    Ok(cells)
}

/// Returns the line of `text` on which the record at `position` starts.
fn get_line_number(text: &str, position: &csv::Position) -> usize {
    // `position` lies before any blank lines that the CSV reader skipped.
    let skipped_breaks = text.as_bytes()[position.byte() as usize..].iter().take_while(|&&byte| is_line_break(byte));
    position.line() as usize + skipped_breaks.filter(|&&byte| byte == b'\n').count()
}

/// Returns whether any row is longer than most, or has numbers and is shorter. A triangular matrix is not ragged.
/// Except in a version 1 project, titles do not count, nor do words after a last column of numbers.
fn is_ragged(cells: &Cells, is_version_1: bool) -> bool {
    let rows: Vec<Row> = cells.rows().filter(|row| row.len() > 0 && !row.is_comment()).collect();
    let last_rows = &rows[rows.len().saturating_sub(4)..];
    let modal_length = find_modal_length(rows[rows.len() / 2..].iter().copied()).length;
    let has_remark = |row: &Row| {
        let ends_with_number =
            row.get(modal_length.saturating_sub(1)).starts_with(|first: char| first.is_ascii_digit());
        !is_version_1 && ends_with_number && !row.iter().skip(modal_length).any(is_number)
    };
    let is_title = |row: &Row| {
        !is_version_1
            && 3 * row.iter().filter(|cell| is_number(cell)).count() < row.len()
            && row.len() >= modal_length + MIN_TITLE_EXCESS
    };
    let is_irregular = |row: &Row| {
        (row.len() > modal_length && !has_remark(row)) || (row.len() < modal_length && row.iter().any(is_number))
    };
    let first_data_index = if is_version_1 {
        0
    } else {
        rows.iter().take(rows.len() / 2).rposition(is_title).map_or(0, |index| index + 1)
    };
    !is_triangular(last_rows) && rows[first_data_index..].iter().any(is_irregular)
}

/// Returns whether there are at least three rows, and their lengths increase or decrease in steps of one.
pub fn is_triangular(rows: &[Row]) -> bool {
    let has_length_step = |step: isize| {
        rows.array_windows().all(|[row, next_row]| row.len().checked_add_signed(step) == Some(next_row.len()))
    };
    rows.len() > 2 && (has_length_step(1) || has_length_step(-1))
}
