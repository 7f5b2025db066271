//! Undoing what spreadsheets and typists do to delimited text: wrapping each line in one cell, and aligning with tabs.

use crate::base::Result;
use crate::base::number_parsing::is_number;
use crate::io::cells::{Cells, Row};
use crate::io::formats::delimited::detection::take_sample;
use crate::io::formats::delimited::splitting::split_cells;
use crate::io::limits::check_text_size;
use crate::io::read_options::NO_DELIMITER;

/// Returns the lines of `text`, if a spreadsheet has quoted each of them whole or padded it with separators.
pub fn unwrap_lines(text: &str) -> Result<Option<String>> {
    let last_line = text.trim_end_matches(['\r', '\n']).rsplit('\n').next().unwrap_or("");
    let is_quoted_whole =
        || last_line.strip_circumfix('"', '"').is_some_and(|content| !content.replace("\"\"", "").contains('"'));
    let delimiter = match last_line.bytes().last() {
        Some(delimiter @ (b',' | b';')) => delimiter,
        _ if is_quoted_whole() => NO_DELIMITER,
        _ => return Ok(None),
    };
    let sample = take_sample(text, false);
    if join_single_cells(&split_cells(sample, delimiter, true, false)?).is_none() {
        return Ok(None);
    }
    check_text_size(text, sample, delimiter)?;
    Ok(join_single_cells(&split_cells(text, delimiter, true, false)?))
}

/// Returns the text in `cells` if each row has one cell, and most of those hold several numbers. A spreadsheet writes
/// this if it opened a CSV file with the wrong separator.
fn join_single_cells(cells: &Cells) -> Option<String> {
    let has_several_numbers = |row: &Row| {
        !is_number(row.get(0)) && row.get(0).split([',', ';', '\t']).filter(|part| is_number(part)).nth(1).is_some()
    };
    if cells.rows().any(|row| row.trimmed_len() > 1)
        || 2 * cells.rows().filter(has_several_numbers).count() <= cells.count_rows()
    {
        return None;
    }
    let mut text = String::new();
    let mut line_number = 1;
    for row in cells.rows() {
        text.extend((line_number..row.line_number).map(|_| '\n'));
        text.push_str(row.get_raw(0));
        line_number = row.line_number;
    }
    Some(text)
}

/// Returns `cells` without the empty ones, if the rows differ in length only by tabs that align them.
pub fn remove_alignment_tabs(cells: &Cells) -> Result<Option<Cells>> {
    let trimmed_lengths = || cells.content_rows().map(Row::trimmed_len);
    let Some(first_row) = cells.content_rows().next() else { return Ok(None) };
    let cell_count = first_row.count_non_empty();
    if cells.content_rows().all(|row| row.len() == first_row.len())
        || trimmed_lengths().all(|length| length == first_row.trimmed_len())
        || cells.content_rows().any(|row| row.count_non_empty() != cell_count)
    {
        return Ok(None);
    }
    let mut collapsed = Cells::default();
    for row in cells.rows() {
        collapsed.push_row(row.line_number, &row.iter().filter(|cell| !cell.is_empty()).collect::<Vec<_>>())?;
    }
    Ok(Some(collapsed))
}
