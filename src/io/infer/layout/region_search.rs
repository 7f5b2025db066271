//! Finding the table among a file's cells: separating its header and body from titles, notes and other tables.

use crate::base::{Error, LayoutMessage, Result};
use crate::io::cells::{Cells, KnownLayout, Row, list_lines, sort_by_line_number};
use crate::io::infer::layout::body::{
    note_skipped_lines, remove_footer, remove_remarks, remove_section_titles, remove_text_rows,
};
use crate::io::infer::layout::header_block::find_header_block;
use crate::io::infer::layout::headings::select_header_rows;
use crate::io::infer::layout::row_lengths::measure_columns;
use crate::io::infer::layout::row_profile::RowProfile;
use crate::io::infer::layout::side_notes::find_side_note_columns;
use crate::io::infer::layout::stacked_tables::select_table;
use crate::io::infer::layout::summary_rows::{note_summary_rows, remove_summary_rows};
use crate::io::infer::layout::table_region::TableRegion;
use crate::io::infer::layout::version_1;
use crate::io::read_options::{ReadOptions, contains_number};
use crate::io::report::ReadReport;
use crate::table::{Action, Note, Severity};

/// Finds the table in `cells`, and reports what it skips. Fails if there are no rows, or if they are ragged.
pub fn find_table_region<'a>(
    cells: &'a Cells,
    known_layout: Option<KnownLayout>,
    file_name: &str,
    options: &ReadOptions,
    report: &mut ReadReport,
) -> Result<TableRegion<'a>> {
    let skipped_line_count = options.skipped_line_count.unwrap_or(0);
    let mut rows = Vec::with_capacity(cells.count_rows());
    rows.extend(cells.rows().filter(|row| row.line_number > skipped_line_count && !row.is_blank()));
    if rows.is_empty() {
        return Err(Error::EmptyFile { file: file_name.into() });
    }
    if options.has_version_1_layout() {
        return version_1::find_region(rows, file_name, options, report);
    }
    let known_layout = known_layout.filter(|_| skipped_line_count == 0);
    let table_range = match &options.lines {
        Some(lines) => {
            0..rows.iter().rposition(|row| contains_number(lines, row.line_number)).map_or(1, |index| index + 1)
        }
        None if known_layout.is_some() => 0..rows.len(),
        None => select_table(&rows, options, report)?,
    };
    let mut other_rows = rows.split_off(table_range.end);
    other_rows.extend(rows.drain(..table_range.start));
    let profile = RowProfile::from_rows(&rows);
    let (mut skipped_rows, mut region) = split_header(rows, known_layout, &profile, options);

    if let Some(lines) = &options.lines {
        region.annotations.retain(|row| contains_number(lines, row.line_number));
        region.body.retain(|row| contains_number(lines, row.line_number));
        region.body.extend(
            region.annotations.extract_if(.., |row| options.transpose != Some(true) && profile.has_value(*row)),
        );
        sort_by_line_number(&mut region.body);
    } else {
        let repeated_rows = [&region.header_rows[..], &region.annotations[..]].concat();
        skipped_rows.extend(remove_remarks(&mut region.body, &repeated_rows, &profile));
        skipped_rows.extend(remove_footer(&mut region.body, &profile));
        let mut summary_rows = remove_summary_rows(&mut region.body, &profile);
        skipped_rows.extend(remove_section_titles(&mut summary_rows, &profile));
        if !region.body.iter().all(|&row| profile.has_value(row)) {
            skipped_rows.extend(remove_section_titles(&mut region.body, &profile));
            region.annotations.extend(remove_text_rows(&mut region.body, &profile));
        }
        note_skipped_lines(&skipped_rows, LayoutMessage::RemarksSkipped, report);
        note_skipped_lines(&other_rows, LayoutMessage::OtherBlocksSkipped, report);
        let restore_action = (!summary_rows.is_empty()).then(|| {
            let lines = cells.format_lines(&list_lines(region.body.iter().chain(&summary_rows)));
            Action::set_option("Read them as samples", "lines", lines)
        });
        note_summary_rows(&summary_rows, restore_action, report);
    }
    if region.body.is_empty() {
        return Err(Error::NoRows { file: file_name.into() });
    }
    if let Err(error) = measure_columns(&mut region, cells, &profile, options, report) {
        region.resolve_options(cells, false, report);
        return Err(error);
    }
    select_columns(&mut region, options, report);
    if region.body.is_empty() {
        return Err(Error::NoRows { file: file_name.into() });
    }
    Ok(region)
}

/// Returns the title rows, and a region with the other `rows` as its header, annotations and body.
fn split_header<'a>(
    mut rows: Vec<Row<'a>>,
    known_layout: Option<KnownLayout>,
    profile: &RowProfile,
    options: &ReadOptions,
) -> (Vec<Row<'a>>, TableRegion<'a>) {
    let mut block = match known_layout {
        Some(layout) => 0..rows.len().min(1 + layout.annotation_row_count),
        None => find_header_block(&rows, profile, options),
    };
    let selected = if known_layout.is_some() { 0..1 } else { select_header_rows(&rows[block.clone()], profile) };
    let mut header = block.start + selected.start..block.start + selected.end;
    if options.has_explicit_start() {
        header = 0..if header.is_empty() || header.start == 0 { header.len() } else { 1 };
        block = 0..if block.is_empty() { 0 } else { block.end };
    }
    if let Some(row_count) = options.header_row_count {
        header.end = rows.len().min(header.start + row_count);
        // Rows that were wrongly taken for headings are data, unless they are text.
        let text_row_count =
            rows[header.end..block.end.max(header.end)].iter().take_while(|&&row| !profile.has_value(row)).count();
        let keeps_block = known_layout.is_some() && row_count > 0;
        block.end = if keeps_block {
            block.end.max(header.end)
        } else if row_count == 0 {
            header.end
        } else {
            header.end + text_row_count
        };
    } else if let Some(first_line) = options.lines.iter().flatten().map(|range| *range.start()).min() {
        header.end = header.start + rows[header.clone()].iter().take_while(|row| row.line_number < first_line).count();
    }
    let mut titles: Vec<Row> = rows.drain(..block.end).collect();
    let mut annotations = titles.split_off(block.start);
    let header_rows = annotations.drain(header.start - block.start..header.end - block.start).collect();
    let region = TableRegion {
        header_rows,
        headings: Vec::new(),
        column_count: 0,
        skipped_columns: Vec::new(),
        attribute_column_count: 0,
        annotations,
        body: rows,
        numeric_columns: profile.numeric_columns.clone(),
    };
    (titles, region)
}

/// Skips the columns that `options` leaves out, or else those with notes, and the rows that have no other cell.
fn select_columns(region: &mut TableRegion, options: &ReadOptions, report: &mut ReadReport) {
    region.skipped_columns = match &options.columns {
        Some(ranges) => (0..region.column_count).filter(|column| !contains_number(ranges, column + 1)).collect(),
        None => find_side_note_columns(region),
    };
    if region.skipped_columns.is_empty() {
        return;
    }
    if options.columns.is_none() {
        let names: Vec<String> = region.skipped_columns.iter().map(|&column| region.describe_column(column)).collect();
        let action = Action::set_option("Read them too", "columns", format!("1-{}", region.column_count));
        let note = Note::new(Severity::Notice, LayoutMessage::SideNotesSkipped { column_names: names.clone() });
        report.add_note(note.with_columns(names).with_action(action));
    }
    let columns = region.list_columns();
    region.body.retain(|row| columns.iter().any(|&column| !row.get(column).is_empty()));
}
