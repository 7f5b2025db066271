//! Converting a `Worksheet` to untyped cells, with a note for each cell that is left out or reinterpreted.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::cell_value::{CellValue, NumberStyle};
use super::decimal_policy::select_decimal_policy;
use super::merged_cells::fill_merged_ranges;
use super::worksheet::{Cell, Worksheet, format_column_letters};
use crate::base::{FormatMessage, Result};
use crate::io::cells::{Cells, RawTable};
use crate::io::read_options::ReadOptions;
use crate::io::report::ReadReport;
use crate::table::limits::check_shape;
use crate::table::{Action, Note, Severity};

/// Cells beyond this many empty columns or rows are stray, if they are at most one in `STRAY_SHARE_DIVISOR` of all.
const STRAY_COLUMN_GAP: u32 = 100;
const STRAY_ROW_GAP: u32 = 1000;
const STRAY_SHARE_DIVISOR: usize = 5;

/// Rows keep their line numbers and columns their indices. Blank rows are omitted, and the others have equal lengths.
pub fn convert_worksheet(mut worksheet: Worksheet, options: &ReadOptions, report: &mut ReadReport) -> Result<RawTable> {
    worksheet.sort_cells();
    if options.is_version_1 {
        for cell in &mut worksheet.cells {
            cell.value = cell.value.to_version_1();
        }
    } else {
        remove_stray_cells(&mut worksheet, report);
        let filled_positions = fill_merged_ranges(&mut worksheet)?;
        if !filled_positions.is_empty() {
            let addresses = filled_positions.into_iter().map(|(row, column)| format_address(row, column)).collect();
            report.add_note(Note::new(Severity::Detail, FormatMessage::MergedCellsFilled { addresses }));
        }
    }
    apply_hidden_ranges(&mut worksheet, options.skips_hidden_cells, report);
    report_number_formats(&worksheet, report);

    let (decimal_policy, number_style) = select_decimal_policy(&worksheet, options, report);
    Ok(RawTable { cells: build_cells(&worksheet, number_style)?, decimal_policy, known_layout: None })
}

fn build_cells(worksheet: &Worksheet, number_style: NumberStyle) -> Result<Cells> {
    let column_count = worksheet.count_columns();
    check_shape(worksheet.rows().count(), column_count)?;
    let mut cells = Cells::default();
    let mut row_text = String::new();
    let mut cell_lengths = vec![0; column_count];
    for row in worksheet.rows() {
        row_text.clear();
        cell_lengths.fill(0);
        for cell in row {
            let start_offset = row_text.len();
            cell.value.write_text(&mut row_text, number_style);
            cell_lengths[cell.column as usize] = row_text.len() - start_offset;
        }
        cells.push_concatenated_row(row[0].get_line_number(), &row_text, cell_lengths.iter().copied())?;
    }
    Ok(cells)
}

fn format_address(row: u32, column: u32) -> String {
    format!("{}{}", format_column_letters(column), u64::from(row) + 1)
}

fn remove_stray_cells(worksheet: &mut Worksheet, report: &mut ReadReport) {
    let last_row = find_last_index(worksheet.cells.iter().map(|cell| cell.row).collect(), STRAY_ROW_GAP);
    let last_column = find_last_index(worksheet.cells.iter().map(|cell| cell.column).collect(), STRAY_COLUMN_GAP);
    let stray_cells = worksheet.cells.extract_if(.., |cell| cell.row > last_row || cell.column > last_column);
    let addresses: Vec<String> = stray_cells.map(|cell| format_address(cell.row, cell.column)).collect();
    if !addresses.is_empty() {
        report.add_note(Note::new(Severity::Notice, FormatMessage::StrayCellsDropped { addresses }));
    }
}

/// Returns the last row or column before the stray cells, given that of each cell.
fn find_last_index(mut indices: Vec<u32>, min_gap: u32) -> u32 {
    let Some(tail_start) = indices.len().checked_sub(indices.len() / STRAY_SHARE_DIVISOR + 1) else { return u32::MAX };
    indices.sort_unstable();
    let gap = indices[tail_start..].array_windows().find(|&[index, next_index]| next_index - index > min_gap);
    gap.map_or(u32::MAX, |&[index, _]| index)
}

/// Reports the hidden rows and columns that have cells, and removes those cells if `skips_hidden_cells`.
fn apply_hidden_ranges(worksheet: &mut Worksheet, skips_hidden_cells: bool, report: &mut ReadReport) {
    let rows = select_indices(worksheet, &worksheet.structure.hidden_rows, |cell| cell.row);
    let columns = select_indices(worksheet, &worksheet.structure.hidden_columns, |cell| cell.column);
    if rows.is_empty() && columns.is_empty() {
        return;
    }
    let line_numbers: Vec<usize> = rows.iter().map(|&row| (row as usize).saturating_add(1)).collect();
    let message = FormatMessage::HiddenCells {
        is_skipped: skips_hidden_cells,
        line_numbers: line_numbers.clone(),
        column_letters: columns.iter().copied().map(format_column_letters).collect(),
    };
    let (severity, label) =
        if skips_hidden_cells { (Severity::Notice, "Read them") } else { (Severity::Doubt, "Leave them out") };
    let note = Note::new(severity, message).with_lines(line_numbers).with_columns(worksheet.find_headings(&columns));
    report.add_note(note.with_action(Action::set_option(label, "hidden", skips_hidden_cells)));
    if skips_hidden_cells {
        worksheet
            .cells
            .retain(|cell| rows.binary_search(&cell.row).is_err() && columns.binary_search(&cell.column).is_err());
    }
}

/// Returns, in order, the rows or columns in `ranges` that have a cell.
fn select_indices(worksheet: &Worksheet, ranges: &[RangeInclusive<u32>], get_index: fn(&Cell) -> u32) -> Vec<u32> {
    if ranges.is_empty() {
        return Vec::new();
    }
    let mut candidates = BTreeSet::new();
    candidates.extend(worksheet.cells.iter().map(get_index));
    let mut indices = Vec::new();
    for range in ranges.iter().filter(|range| !range.is_empty()) {
        indices.extend(candidates.extract_if(range.clone(), |_| true));
    }
    indices.sort_unstable();
    indices
}

fn report_number_formats(worksheet: &Worksheet, report: &mut ReadReport) {
    let mut percentage_columns = BTreeSet::new();
    let mut duration_columns = BTreeSet::new();
    for cell in &worksheet.cells {
        match cell.value {
            CellValue::Percentage(_) => _ = percentage_columns.insert(cell.column),
            CellValue::Duration(_) | CellValue::ShortDuration(_) => _ = duration_columns.insert(cell.column),
            _ => {}
        }
    }
    let mut add_note = |columns: BTreeSet<u32>, severity, create_message: fn(Vec<String>) -> FormatMessage| {
        let columns = Vec::from_iter(columns);
        if !columns.is_empty() {
            let message = create_message(columns.iter().copied().map(format_column_letters).collect());
            report.add_note(Note::new(severity, message).with_columns(worksheet.find_headings(&columns)));
        }
    };
    add_note(percentage_columns, Severity::Detail, |column_letters| FormatMessage::Percentages { column_letters });
    add_note(duration_columns, Severity::Notice, |column_letters| FormatMessage::Durations { column_letters });
}
