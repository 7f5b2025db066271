//! Separating tables that stand below each other in one file or sheet.

use std::collections::HashSet;
use std::ops::Range;

use crate::base::format::truncate_text;
use crate::base::number_parsing::is_number;
use crate::base::{Error, LayoutMessage, Result};
use crate::io::cells::Row;
use crate::io::infer::layout::row_profile::{SNIFF_COLUMN_COUNT, has_number};
use crate::io::infer::values::is_measurement_text;
use crate::io::infer::values::is_missing_marker;
use crate::io::read_options::ReadOptions;
use crate::io::report::ReadReport;
use crate::table::{Action, Note, Severity};

/// A block with fewer rows of numbers is a preamble or a footnote.
const MIN_TABLE_ROW_COUNT: usize = 3;
/// A block above the largest one is a preamble if the largest has this many times more numbers.
const MAX_SIZE_RATIO: usize = 8;
const MAX_OFFERED_TABLE_COUNT: usize = 6;
const MAX_TITLE_LENGTH: usize = 24;
/// The number of rows above a table's first numbers that are searched for its header.
const MAX_HEADER_DISTANCE: usize = 8;

/// Rows of text, followed by rows of numbers.
struct Block {
    rows: Range<usize>,
    first_numeric_index: usize,
    numeric_row_count: usize,
}

/// Returns the range of `rows` that holds the table that `options` selects, with its titles and footnotes.
pub fn select_table(rows: &[Row], options: &ReadOptions, report: &mut ReadReport) -> Result<Range<usize>> {
    let blocks = split_blocks(rows);
    let estimate_size = |block: &Block| {
        let last_numeric_row = rows[block.rows.clone()].iter().rfind(|&&row| has_number(row));
        let column_count = last_numeric_row.map_or(0, |&row| list_number_columns(row).len());
        let column_count = column_count.max(list_number_columns(rows[block.first_numeric_index]).len());
        // A list of settings has one number per row.
        if column_count > 1 { block.numeric_row_count * column_count } else { 1 }
    };
    let sizes: Vec<usize> = blocks.iter().map(estimate_size).collect();
    let max_size = sizes.iter().copied().max().unwrap_or(0);
    let is_table = |index: &usize| {
        blocks[*index].numeric_row_count >= MIN_TABLE_ROW_COUNT || (max_size > 1 && sizes[*index] == max_size)
    };
    let is_preamble = |index: &usize| !options.has_explicit_start() && MAX_SIZE_RATIO * sizes[*index] < max_size;
    let tables: Vec<&Block> =
        (0..blocks.len()).filter(is_table).skip_while(is_preamble).map(|index| &blocks[index]).collect();
    if options.table_index >= tables.len().max(1) {
        let expected = format!("at most {}", tables.len().max(1));
        return Err(Error::InvalidParameter { name: "Table", expected, actual: (options.table_index + 1).to_string() });
    }
    let Some(table) = tables.get(options.table_index) else { return Ok(0..rows.len()) };
    if tables.len() > 1 {
        let message = LayoutMessage::StackedTables { table_number: options.table_index + 1, table_count: tables.len() };
        let mut note = Note::new(Severity::Doubt, message);
        let other_tables = tables.iter().enumerate().filter(|&(index, _)| index != options.table_index);
        for (index, other_table) in other_tables.take(MAX_OFFERED_TABLE_COUNT) {
            note.actions.push(Action::set_option(describe_table(rows, other_table, index), "table", index + 1));
        }
        report.add_note(note);
    }
    let start = if options.has_explicit_start() && options.table_index == 0 { 0 } else { table.rows.start };
    Ok(start..table.rows.end)
}

fn describe_table(rows: &[Row], table: &Block, index: usize) -> String {
    match rows[table.rows.start..table.first_numeric_index].iter().rfind(|row| row.count_non_empty() == 1) {
        Some(title_row) => format!("Open “{}”", truncate_text(title_row.get_first_filled(), MAX_TITLE_LENGTH)),
        None => format!("Open table {}", index + 1),
    }
}

fn split_blocks(rows: &[Row]) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    // The index after the last row with a number.
    let mut text_start = 0;
    for index in (0..rows.len()).filter(|&index| has_number(rows[index])) {
        match blocks.last_mut() {
            Some(block) if !starts_table(rows, block, text_start..index) => block.numeric_row_count += 1,
            previous_block => {
                if let Some(block) = previous_block {
                    block.rows.end = text_start;
                }
                blocks.push(Block { rows: text_start..rows.len(), first_numeric_index: index, numeric_row_count: 1 });
            }
        }
        text_start = index + 1;
    }
    blocks
}

/// Returns whether `text_range` of `rows`, which may be empty, and the row of numbers after it start a new table.
fn starts_table(rows: &[Row], previous: &Block, text_range: Range<usize>) -> bool {
    let last_row = rows[text_range.start - 1];
    let numeric_row = rows[text_range.end];
    let text_rows = &rows[text_range.clone()];
    let has_blank_line = rows[text_range.start - 1..=text_range.end]
        .array_windows()
        .any(|&[row, next_row]| next_row.is_after_blank_line(row));
    if text_rows.is_empty() && !has_blank_line {
        return false;
    }
    let previous_header = &rows[previous.rows.start..=previous.first_numeric_index];
    let was_seen =
        |row: &Row| previous_header.iter().rev().take(MAX_HEADER_DISTANCE).any(|other| other.has_same_cells(*row));
    let has_title = text_rows.iter().any(|row| row.count_non_empty() == 1 && !row.is_comment() && !was_seen(row));
    let number_columns = list_number_columns(numeric_row);
    let has_other_length = numeric_row.len().abs_diff(last_row.len()) > 1;
    if number_columns.len() < 2 && !has_other_length {
        return false;
    }
    let is_separated = has_blank_line || has_title || has_other_length;
    let is_header = |row: &&Row| {
        let cells = number_columns.iter().map(|&column| row.get(column));
        let headings: HashSet<&str> =
            cells.filter(|cell| !is_missing_marker(cell) && !is_measurement_text(cell)).collect();
        let is_full = 5 * headings.len() >= 4 * number_columns.len();
        row.count_non_empty() > 1
            && (!row.is_comment() || has_other_length)
            && (is_full || (is_separated && 2 * headings.len() >= number_columns.len()))
    };
    // Titles and settings above a header may have numbers.
    let follows_preamble =
        previous.numeric_row_count < MIN_TABLE_ROW_COUNT && previous.first_numeric_index == previous.rows.start;
    match text_rows.iter().rev().take(MAX_HEADER_DISTANCE).find(is_header) {
        // A header that only repeats, as on each printed page, continues the table.
        Some(header) if was_seen(header) => has_title,
        Some(_) => is_separated || follows_preamble || previous.numeric_row_count >= MIN_TABLE_ROW_COUNT,
        None if has_other_length => {
            has_blank_line && rows.get(text_range.end + 1).is_some_and(|row| row.len() == numeric_row.len())
        }
        // Headings may be numbers, such as years.
        None => {
            has_title
                && previous.numeric_row_count > 1
                && numeric_row.has_same_cells(rows[previous.first_numeric_index])
        }
    }
}

fn list_number_columns(row: Row) -> Vec<usize> {
    (0..row.len().min(SNIFF_COLUMN_COUNT)).filter(|&column| is_number(row.get(column))).collect()
}
