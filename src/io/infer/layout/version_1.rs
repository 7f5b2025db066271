//! The layout of a file in a version 1 project. Such a project refers to rows by index and to columns by name, and
//! does not record how its file was read, so these rules must not change.

use crate::base::{Error, LayoutMessage, Result};
use crate::io::cells::Row;
use crate::io::infer::layout::body::{note_skipped_lines, remove_remarks};
use crate::io::infer::layout::header::find_single_header;
use crate::io::infer::layout::headings::align_header;
use crate::io::infer::layout::row_profile::RowProfile;
use crate::io::infer::layout::summary_rows::note_summary_rows;
use crate::io::infer::layout::table_region::{BodyWidth, TableRegion};
use crate::io::read_options::ReadOptions;
use crate::io::report::ReadReport;

const MAX_ANNOTATION_ROW_COUNT: usize = 50;
const SUMMARY_LABELS: [&str; 6] = ["total", "totals", "grand total", "sum", "mean", "average"];

/// `rows` are those below the skipped lines. There is at least one, and none is blank.
pub fn find_region<'a>(
    mut rows: Vec<Row<'a>>,
    file_name: &str,
    options: &ReadOptions,
    report: &mut ReadReport,
) -> Result<TableRegion<'a>> {
    let profile = RowProfile::from_first_rows(&rows);
    let header_range = find_single_header(&rows, &profile, options);
    let header_rows = rows[header_range.clone()].to_vec();
    let mut skipped_rows: Vec<Row> = rows.drain(..header_range.end).take(header_range.start).collect();
    let is_annotation = |row: &&Row| !header_rows.is_empty() && profile.is_only_text(**row);
    let annotation_count = rows.iter().take(MAX_ANNOTATION_ROW_COUNT).take_while(is_annotation).count();
    let annotations = rows.drain(..annotation_count).collect();
    skipped_rows.extend(remove_remarks(&mut rows, &header_rows, &profile));
    note_skipped_lines(&skipped_rows, LayoutMessage::RemarksSkipped, report);
    let is_summary = |row: &mut Row| {
        let label = row.get(0).trim_end_matches(':');
        profile.has_numeric_columns() && SUMMARY_LABELS.iter().any(|other| other.eq_ignore_ascii_case(label))
    };
    note_summary_rows(rows.pop_if(is_summary).as_slice(), None, report);
    if rows.is_empty() {
        return Err(Error::NoRows { file: file_name.into() });
    }

    let width = BodyWidth::measure(&rows);
    let mut headings: Vec<String> = match header_rows.first() {
        Some(&row) => align_header(row, width.trimmed_length).into_iter().map(String::from).collect(),
        None => Vec::new(),
    };
    let column_count = width.trimmed_length.max(headings.len());
    if !header_rows.is_empty() {
        headings.resize(column_count, String::new());
    }
    if let Some(&row) = rows.iter().find(|row| width.is_short(**row) || row.trimmed_len() > column_count) {
        return Err(width.make_ragged_error(row));
    }
    Ok(TableRegion {
        header_rows,
        headings,
        column_count,
        skipped_columns: Vec::new(),
        attribute_column_count: 0,
        annotations,
        body: rows,
        numeric_columns: profile.numeric_columns,
    })
}
