//! Turning the sample columns of a region into rows.

use crate::base::{Error, LayoutMessage, Result};
use crate::io::cells::{Cells, Row};
use crate::io::infer::layout::annotation_columns::split_columns;
use crate::io::infer::layout::annotation_rows::count_attribute_rows;
use crate::io::infer::layout::headings::align_header;
use crate::io::infer::layout::region_search::find_table_region;
use crate::io::infer::layout::row_profile::RowProfile;
use crate::io::infer::layout::summary_rows::{note_summary_rows, remove_summary_rows};
use crate::io::infer::layout::table_region::TableRegion;
use crate::io::read_options::{ReadOptions, format_columns};
use crate::io::report::ReadReport;
use crate::table::{Action, Note, Severity};

/// A region with its rows and columns swapped. Each row's line number is its column number in the file.
pub struct TransposedCells {
    cells: Cells,
    has_header: bool,
    /// The number of leading columns that describe the samples.
    attribute_column_count: usize,
}

impl TransposedCells {
    /// Swaps the rows and columns of `region`, and reports the columns that it leaves out since they are no samples.
    pub fn new(region: &TableRegion, options: &ReadOptions, report: &mut ReadReport) -> Result<Self> {
        let mut columns = region.list_columns();
        let mut has_header = false;
        if !options.has_version_1_layout() {
            let split = split_columns(region, options.columns.is_some());
            if !split.annotation_columns.is_empty() {
                let names: Vec<String> =
                    split.annotation_columns.iter().map(|&column| region.describe_column(column)).collect();
                let message = LayoutMessage::AnnotationColumnsSkipped { column_names: names.clone() };
                let mut note = Note::new(Severity::Notice, message).with_columns(names);
                if split.annotation_columns.iter().any(|column| region.numeric_columns.contains(column)) {
                    note.actions.push(Action::set_option(
                        "Read their numbers as samples",
                        "columns",
                        format_columns(&columns),
                    ));
                }
                report.add_note(note);
            }
            has_header = split.name_column.is_some();
            columns = split.name_column.into_iter().chain(split.sample_columns).collect();
        }

        let (header_rows, rows_below) = region.split_at_header();
        let mut headers: Vec<Vec<&str>> =
            header_rows.iter().map(|&row| align_header(row, region.column_count)).collect();
        // A group's name may stand only over its first sample.
        for header in headers.iter_mut().rev().skip(1) {
            header.resize(region.column_count, "");
            for &[column, next_column] in columns[usize::from(has_header)..].array_windows() {
                if header[next_column].is_empty() {
                    header[next_column] = header[column];
                }
            }
        }
        let mut cells = Cells::default();
        for &column in &columns {
            let headings = headers.iter().map(|header| header.get(column).copied().unwrap_or(""));
            cells.push_row(
                column + 1,
                &headings.chain(rows_below.iter().map(|row| row.get(column))).collect::<Vec<_>>(),
            )?;
        }
        let first_feature_line = region.body[count_attribute_rows(region)].line_number;
        let attribute_column_count =
            headers.len() + rows_below.partition_point(|row| row.line_number < first_feature_line);
        Ok(Self { cells, has_header, attribute_column_count })
    }

    pub fn find_region(
        &self,
        file_name: &str,
        options: &ReadOptions,
        report: &mut ReadReport,
    ) -> Result<TableRegion<'_>> {
        let mut region = if options.has_version_1_layout() {
            let inner_options = ReadOptions { is_version_1: true, ..ReadOptions::default() };
            find_table_region(&self.cells, None, file_name, &inner_options, &mut ReadReport::default())?
        } else {
            self.build_region(file_name, options, report)?
        };
        let has_annotation = |column: &usize| region.annotations.iter().any(|row| !row.get(*column).is_empty());
        region.attribute_column_count = match options.has_version_1_layout() {
            true => (1..region.column_count).find(has_annotation).unwrap_or(0),
            false => self.attribute_column_count,
        };
        let sample_columns: Vec<usize> = region.body.iter().map(|row| row.line_number - 1).collect();
        let mut columns: Vec<usize> =
            region.header_rows.iter().map(|row| row.line_number - 1).chain(sample_columns.clone()).collect();
        columns.sort_unstable();
        report.resolve_option("columns", format_columns(&columns));
        if let Some(map) = &mut report.region {
            map.columns = columns;
            map.sample_columns = sample_columns;
        }
        Ok(region)
    }

    fn build_region(&self, file_name: &str, options: &ReadOptions, report: &mut ReadReport) -> Result<TableRegion<'_>> {
        let mut body: Vec<Row> = self.cells.rows().collect();
        let header_rows: Vec<Row> = body.drain(..usize::from(self.has_header)).collect();
        if body.is_empty() {
            return Err(Error::NoRows { file: file_name.into() });
        }
        if options.columns.is_none() {
            let profile = RowProfile::from_rows(&body);
            let summary_rows = remove_summary_rows(&mut body, &profile);
            let mut column_report = ReadReport::default();
            note_summary_rows(&summary_rows, None, &mut column_report);
            report.notes.extend(column_report.notes.into_iter().map(|note| note.with_lines(Vec::new())));
        }
        Ok(TableRegion {
            headings: header_rows.iter().flat_map(|row| row.iter()).map(String::from).collect(),
            header_rows,
            column_count: body[0].len(),
            skipped_columns: Vec::new(),
            attribute_column_count: 0,
            annotations: Vec::new(),
            body,
            numeric_columns: Vec::new(),
        })
    }
}
