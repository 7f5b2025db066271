//! Removing the rows of a table's body that are not samples: comments, footnotes and rows of text.

use crate::base::LayoutMessage;
use crate::io::cells::{Row, list_lines};
use crate::io::infer::layout::header_block::is_filler;
use crate::io::infer::layout::row_profile::{RowProfile, has_number};
use crate::io::report::ReadReport;
use crate::table::{Note, Severity};

/// A row is taken for a description of the columns only if there are this many numeric ones.
const MIN_ANNOTATED_COLUMN_COUNT: usize = 3;

/// Removes comments, repetitions of the header, and one-cell footnotes from `body`, and returns them.
pub fn remove_remarks<'a>(body: &mut Vec<Row<'a>>, header_rows: &[Row], profile: &RowProfile) -> Vec<Row<'a>> {
    let repeats_header = |row: Row| {
        header_rows.iter().any(|header| header.has_same_cells(row))
            && (profile.is_mostly_text(row) || !profile.has_numeric_columns())
    };
    let is_remark = |row: &mut Row| repeats_header(*row) || (row.is_comment() && profile.is_remark(*row));
    let mut remarks: Vec<Row> = body.extract_if(.., is_remark).collect();
    while let Some(footnote) = body.pop_if(|row| profile.is_remark(*row)) {
        remarks.push(footnote);
    }
    remarks
}

/// Removes the notes at the end of `body`, and returns them. Below a blank line, they may include a few numbers.
pub fn remove_footer<'a>(body: &mut Vec<Row<'a>>, profile: &RowProfile) -> Vec<Row<'a>> {
    let is_double_spaced = body.array_windows().take(2).all(|&[row, next_row]| next_row.is_after_blank_line(row));
    let mut footer_start = body.len();
    for index in (1..body.len()).rev() {
        let row = body[index];
        let has_value = profile.has_value(row) && !profile.is_mostly_text(row);
        let is_text = profile.has_numeric_columns() && !has_value;
        let is_partial = profile.is_sparse(row) || row.len() + 1 < profile.length;
        if !is_text && !is_partial {
            break;
        }
        let is_end_marker = index + 1 == body.len() && row.len() == 1 && profile.length > 2;
        let is_note = is_end_marker
            || is_filler(row)
            || (is_text && is_partial && (profile.is_mostly_text(row) || row.len() != profile.length));
        let is_separated = !is_double_spaced && row.is_after_blank_line(body[index - 1]);
        if is_separated || (footer_start == index + 1 && (is_note || profile.is_remark(row))) {
            footer_start = index;
        }
    }
    body.split_off(footer_start)
}

/// Removes the rules and section titles within `body`, and returns them. A named sample without values stays.
pub fn remove_section_titles<'a>(body: &mut Vec<Row<'a>>, profile: &RowProfile) -> Vec<Row<'a>> {
    let has_first_column = body.iter().any(|row| !row.get(0).is_empty());
    let is_title = |row: &mut Row| {
        let row = *row;
        let is_misplaced = || {
            row.len() < profile.length
                || profile.is_only_text(row)
                || row.get(0).ends_with(':')
                || (has_first_column && row.get(0).is_empty())
        };
        profile.numeric_columns.len() > 1
            && !profile.has_value(row)
            && ((row.count_non_empty() == 1 && is_misplaced())
                || (is_filler(row) && !row.get(0).is_empty())
                || (row.len() + 1 < profile.length && !has_number(row)))
    };
    body.extract_if(.., is_title).collect()
}

/// Removes the rows that have text in nearly all numeric columns from `body`, and returns them.
pub fn remove_text_rows<'a>(body: &mut Vec<Row<'a>>, profile: &RowProfile) -> Vec<Row<'a>> {
    let column_count = profile.numeric_columns.len();
    let is_text = |row: &mut Row| {
        column_count >= MIN_ANNOTATED_COLUMN_COUNT
            && !profile.has_value(*row)
            && 5 * profile.count_cell_types(*row).text_count >= 4 * column_count
    };
    body.extract_if(.., is_text).collect()
}

/// Adds a note that names the lines of `rows`, unless there are none.
pub fn note_skipped_lines(rows: &[Row], make_message: fn(Vec<usize>) -> LayoutMessage, report: &mut ReadReport) {
    let lines = list_lines(rows);
    if !lines.is_empty() {
        report.add_note(Note::new(Severity::Notice, make_message(lines.clone())).with_lines(lines));
    }
}
