//! Checking the lengths of a region's rows against its header.

use crate::base::number_parsing::is_number;
use crate::base::{LayoutMessage, Result};
use crate::io::cells::{Cells, Row, list_lines};
use crate::io::infer::layout::body::note_skipped_lines;
use crate::io::infer::layout::headings::compose_headings;
use crate::io::infer::layout::row_profile::RowProfile;
use crate::io::infer::layout::table_region::{BodyWidth, TableRegion};
use crate::io::infer::values::{is_measurement_text, is_missing_marker};
use crate::io::read_options::ReadOptions;
use crate::io::report::ReadReport;
use crate::table::Action;

/// This many short rows are taken for a program's habit of omitting trailing empty cells, and not for damage.
const MIN_TRIMMED_ROW_COUNT: usize = 3;

/// Sets the headings and the column count of `region`, and checks that every row of its body agrees with them.
pub fn measure_columns(
    region: &mut TableRegion,
    cells: &Cells,
    profile: &RowProfile,
    options: &ReadOptions,
    report: &mut ReadReport,
) -> Result<()> {
    let width = BodyWidth::measure(&region.body);
    region.headings = compose_headings(&region.header_rows, width.trimmed_length, profile);
    // Headings that contain spaces cannot be told apart.
    if cells.is_split_at_spaces && region.headings.len() > width.modal_length {
        note_skipped_lines(&std::mem::take(&mut region.header_rows), LayoutMessage::UnalignedHeaderSkipped, report);
        region.headings.clear();
    }
    region.column_count = width.trimmed_length.max(region.headings.len());
    let column_count = region.column_count;
    let has_extra_cells =
        |row: &Row| options.columns.is_none() && row.len() > column_count && row.trimmed_len() > column_count;
    // If a cell held an unquoted separator, the later cells would not fit their columns.
    let has_remark = |row: &Row| {
        let is_value = |cell: &str| is_measurement_text(cell) || is_missing_marker(cell);
        let are_cells_aligned = profile.numeric_columns.iter().all(|&column| is_value(row.get(column)));
        profile.has_value(*row) && are_cells_aligned && !row.iter().skip(column_count).any(is_number)
    };
    let is_long = |row: &Row| has_extra_cells(row) && !has_remark(row);
    let is_short = |row: &Row| width.is_short(*row) || (row.len() < column_count && width.modal_length < column_count);
    let other_rows: Vec<Row> = region.body.iter().copied().filter(|row| row.len() != column_count).collect();
    let short_rows: Vec<Row> = other_rows.iter().copied().filter(is_short).collect();
    let are_rows_trimmed =
        !cells.is_split_at_spaces && !region.headings.is_empty() && short_rows.len() >= MIN_TRIMMED_ROW_COUNT;
    let allows_short_rows = are_rows_trimmed || options.lines.is_some();
    let is_ragged = |row: &&Row| is_long(row) || (!allows_short_rows && is_short(row));
    if let Some(&row) = other_rows.iter().find(is_ragged) {
        let regular_lines = cells.format_lines(&list_lines(region.body.iter().filter(|row| !is_ragged(row))));
        if !regular_lines.is_empty() {
            report.error_actions.push(Action::set_option("Leave out such lines", "lines", regular_lines));
        }
        if !is_long(&row) {
            report.error_actions.push(Action::set_option(
                "Fill their ends with missing values",
                "lines",
                cells.format_lines(&list_lines(&region.body)),
            ));
        }
        let is_header_at_fault = !is_long(&row) && !width.is_short(row);
        return Err(width.make_ragged_error(if is_header_at_fault { region.header_rows[0] } else { row }));
    }
    let remarked_rows: Vec<Row> = other_rows.iter().copied().filter(has_extra_cells).collect();
    note_skipped_lines(&remarked_rows, LayoutMessage::TrailingRemarksSkipped, report);
    note_skipped_lines(&short_rows, LayoutMessage::ShortRowsPadded, report);
    Ok(())
}
