//! Text with vertically aligned columns, as programs print it. Its cells may contain spaces or be blank.
//!
//! It has no signature, so it is not in `FORMATS`: `delimited` tries it when splitting at spaces gives ragged rows.

use crate::base::Result;
use crate::base::number_parsing::is_number;
use crate::io::cells::{Cells, Row, find_modal_length};

/// The number of lines from which the column boundaries are inferred.
const SNIFF_LINE_COUNT: usize = 200;
/// The number of words from which a line is classified as data.
const SNIFF_WORD_COUNT: usize = 200;

/// Splits `text` at its column boundaries. Returns `None` if its lines are not aligned.
pub fn split_fixed_width(text: &str) -> Result<Option<Cells>> {
    if text.contains(['\t', '"']) {
        return Ok(None);
    }
    let sample_lines: Vec<&str> = text.lines().take(SNIFF_LINE_COUNT).collect();
    let Some(first_data_index) = sample_lines.iter().position(|line| is_data_line(line)) else { return Ok(None) };
    let header_index = first_data_index.checked_sub(1).filter(|&index| !is_comment(sample_lines[index]));
    let data_lines: Vec<&str> = sample_lines.iter().copied().filter(|line| is_data_line(line)).collect();
    let column_starts = find_column_starts(&data_lines, header_index.map(|index| sample_lines[index]));
    let is_aligned =
        |line: &&str| split_line(line, &column_starts).is_some_and(|row| !row.into_iter().any(has_several_values));
    if column_starts.len() < 2 || !data_lines.iter().all(is_aligned) {
        return Ok(None);
    }
    let table_start_index = header_index.unwrap_or(first_data_index);
    let mut cells = Cells::with_capacity(text.len());
    for (index, line) in text.lines().enumerate() {
        let row = match split_line(line, &column_starts) {
            Some(row) if index >= table_start_index => row,
            _ if is_data_line(line) || Some(index) == header_index => return Ok(None),
            _ => vec![line],
        };
        cells.push_row(index + 1, &row)?;
    }
    Ok(Some(cells))
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

/// Returns whether more than a third of the words of `line` are numbers, and it is not a comment.
fn is_data_line(line: &str) -> bool {
    let words = line.split_whitespace().take(SNIFF_WORD_COUNT);
    let score: i32 = words.map(|word| if is_number(word) { 2 } else { -1 }).sum();
    score > 0 && !is_comment(line)
}

fn has_several_values(cell: &str) -> bool {
    cell.contains("  ") || (cell.contains(' ') && cell.split(' ').all(is_number))
}

/// Returns the character offset at which each column starts: after a position that is blank in every line. Each column
/// must contain data, so the first word of a heading does not form a column of its own.
fn find_column_starts(data_lines: &[&str], header: Option<&str>) -> Vec<usize> {
    let mut is_occupied_by_data = Vec::new();
    for line in data_lines {
        mark_occupied_offsets(&mut is_occupied_by_data, line);
    }
    let mut is_occupied = is_occupied_by_data.clone();
    mark_occupied_offsets(&mut is_occupied, header.unwrap_or_default());
    let mut column_starts = vec![0];
    let mut column_has_data = false;
    for (offset, &has_data) in is_occupied_by_data.iter().enumerate() {
        if column_has_data && is_occupied[offset] && !is_occupied[offset - 1] {
            column_starts.push(offset);
            column_has_data = false;
        }
        column_has_data |= has_data;
    }
    column_starts
}

/// Sets `is_occupied` at each character offset at which `line` is not a space, and extends it to the line's length.
fn mark_occupied_offsets(is_occupied: &mut Vec<bool>, line: &str) {
    for (offset, character) in line.chars().enumerate() {
        is_occupied.resize(is_occupied.len().max(offset + 1), false);
        is_occupied[offset] |= character != ' ';
    }
}

/// Splits `line` at `column_starts`. Returns `None` if a word crosses a column boundary.
fn split_line<'a>(line: &'a str, column_starts: &[usize]) -> Option<Vec<&'a str>> {
    let mut remainder = line;
    let mut row = Vec::with_capacity(column_starts.len());
    for [start, next_start] in column_starts.array_windows() {
        let byte_count = remainder.char_indices().nth(next_start - start).map_or(remainder.len(), |(offset, _)| offset);
        let (cell, after_cell) = remainder.split_at(byte_count);
        if !after_cell.is_empty() && !cell.ends_with(' ') {
            return None;
        }
        row.push(cell.trim());
        remainder = after_cell;
    }
    row.push(remainder.trim());
    Some(row)
}

/// Splits `text` at tabs and at runs of two or more spaces, if that gives every line the same number of cells.
pub fn split_at_wide_gaps(text: &str) -> Result<Option<Cells>> {
    let mut cells = Cells::default();
    for (index, line) in text.lines().enumerate() {
        let parts = line.split('\t').flat_map(|part| part.split("  ")).map(str::trim);
        cells.push_row(index + 1, &parts.filter(|part| !part.is_empty()).collect::<Vec<_>>())?;
    }
    let mode = find_modal_length(cells.content_rows());
    let has_joined_numbers = |row: Row| row.iter().any(|cell| cell.contains(' ') && cell.split(' ').all(is_number));
    let is_regular = mode.length > 1
        && mode.row_count == cells.content_rows().count()
        && !cells.content_rows().any(has_joined_numbers);
    Ok(is_regular.then_some(cells))
}
