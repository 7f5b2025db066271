//! The part of a file's cells that holds the table.

use crate::base::format::format_column_name;
use crate::base::{Error, Result};
use crate::io::cells::{Cells, Row, find_modal_length, list_lines, sort_by_line_number};
use crate::io::read_options::{HEADER_IDS, format_columns};
use crate::io::report::{ReadReport, RegionMap};

pub struct TableRegion<'a> {
    /// The rows that name the columns.
    pub header_rows: Vec<Row<'a>>,
    /// One heading per column, or none if the file has no header.
    pub headings: Vec<String>,
    pub column_count: usize,
    /// The columns that are not part of the table, in ascending order.
    pub skipped_columns: Vec<usize>,
    /// The number of leading columns that describe the samples, in a transposed file.
    pub attribute_column_count: usize,
    /// The rows that describe the columns, such as units or groups. Transposing turns them into columns.
    pub annotations: Vec<Row<'a>>,
    pub body: Vec<Row<'a>>,
    /// The columns that hold mostly numbers, among a sample of the columns.
    pub numeric_columns: Vec<usize>,
}

impl<'a> TableRegion<'a> {
    /// Returns the heading of `column`, which may be empty, or `None` if there is no header.
    pub fn get_heading(&self, column: usize) -> Option<&str> {
        self.headings.get(column).map(String::as_str)
    }

    /// Returns the heading of `column`, or its number if it has none.
    pub fn describe_column(&self, column: usize) -> String {
        let heading = self.get_heading(column).filter(|heading| !heading.is_empty());
        heading.map_or_else(|| format_column_name(column), String::from)
    }

    pub fn list_columns(&self) -> Vec<usize> {
        (0..self.column_count).filter(|column| self.skipped_columns.binary_search(column).is_err()).collect()
    }

    /// Returns the rows down to the last header row, and the rows below it, each in the file's order.
    pub fn split_at_header(&self) -> (Vec<Row<'a>>, Vec<Row<'a>>) {
        let mut rows = [&self.header_rows[..], &self.annotations[..], &self.body[..]].concat();
        sort_by_line_number(&mut rows);
        let last_header_line = self.header_rows.last().map_or(0, |row| row.line_number);
        let rows_below = rows.split_off(rows.partition_point(|row| row.line_number <= last_header_line));
        (rows, rows_below)
    }

    /// Reports the region's position in `cells`, and the options that select it. If it `is_transposed`, its
    /// annotations are part of it.
    pub fn resolve_options(&self, cells: &Cells, is_transposed: bool, report: &mut ReadReport) {
        let (header_lines, data_lines) = if is_transposed {
            let (header_rows, rows_below) = self.split_at_header();
            (list_lines(&header_rows), list_lines(&rows_below))
        } else {
            (list_lines(&self.header_rows), list_lines(&self.body))
        };
        let columns = self.list_columns();
        report.resolve_option(
            "skip",
            header_lines.iter().chain(&data_lines).next().map_or(0, |line| line.saturating_sub(1)),
        );
        report.resolve_option("header", HEADER_IDS[header_lines.len().min(HEADER_IDS.len() - 1)]);
        report.resolve_option("lines", cells.format_lines(&data_lines));
        report.resolve_option("columns", format_columns(&columns));
        let column_count = self.column_count;
        report.region = Some(RegionMap {
            header_lines,
            data_lines,
            column_count,
            columns,
            is_transposed,
            sample_columns: Vec::new(),
        });
    }

    /// Returns a copy of the body in which the skipped columns are empty.
    pub fn copy_selected_cells(&self) -> Result<Cells> {
        let columns = self.list_columns();
        let mut cells = Cells::default();
        let mut selected_cells = vec![""; columns.last().map_or(0, |last_column| last_column + 1)];
        for row in &self.body {
            for &column in &columns {
                selected_cells[column] = row.get_raw(column);
            }
            cells.push_row(row.line_number, &selected_cells)?;
        }
        Ok(cells)
    }

    /// Replaces the body with `cells`, the result of `copy_selected_cells`.
    pub fn use_selected_cells(&mut self, cells: &'a Cells) {
        self.body = cells.rows().collect();
        for &column in &self.skipped_columns {
            if let Some(heading) = self.headings.get_mut(column) {
                heading.clear();
            }
        }
    }
}

/// The number of cells in the rows of a body.
#[derive(Clone, Copy)]
pub struct BodyWidth {
    /// The most frequent number.
    pub modal_length: usize,
    /// `modal_length`, without the trailing columns that are empty in all rows of that length.
    pub trimmed_length: usize,
}

impl BodyWidth {
    pub fn measure(body: &[Row]) -> Self {
        let modal_length = match body {
            [first_row, other_rows @ ..] if other_rows.iter().all(|row| row.len() == first_row.len()) => {
                first_row.len()
            }
            _ => find_modal_length(body.iter().copied()).length,
        };
        let mut trimmed_length = 0;
        for row in body.iter().filter(|row| row.len() == modal_length) {
            trimmed_length = trimmed_length.max(row.trimmed_len());
            if trimmed_length == modal_length {
                break;
            }
        }
        Self { modal_length, trimmed_length }
    }

    pub fn is_short(self, row: Row) -> bool {
        row.len() < self.trimmed_length
    }

    pub fn make_ragged_error(self, row: Row) -> Error {
        Error::RaggedRow { line: row.line_number, actual: row.len(), expected: self.modal_length }
    }
}
