//! Reading a file for the import view, and mapping its cells to those of the table.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use crate::base::format::truncate_text;
use crate::base::number_parsing::parse_unformatted;
use crate::base::{Error, Result};
use crate::io::file_grid::{GridColumn, GridDescription, GridRow, GridWindow, RowKind, Target};
use crate::io::formats::{Content, open_file};
use crate::io::infer::infer_table;
use crate::io::infer::roles::use_categories_as_features;
use crate::io::reader::{check_features, parse_options, read_first_sheet};
use crate::io::reading::note_changes_since_version_1;
use crate::io::report::{ReadReport, RegionMap};
use crate::params::{Options, Value};
use crate::table::{Action, Column, Table};

const MAX_CELL_LENGTH: usize = 200;

pub struct FileGrid {
    content: Content,
    /// `None` if the layout was not inferred: for typed columns, a triangular matrix, or a file without rows.
    region: Option<RegionMap>,
    table: Option<Table>,
    /// For each column of the region, which is a line if it is transposed, the table columns that come from it.
    table_columns: HashMap<usize, Range<usize>>,
    pub description: GridDescription,
}

impl FileGrid {
    /// Fails only if the file has no cells to show. Any other error is in the description.
    pub fn new(bytes: &[u8], file_name: &str, options: &Options) -> Result<Self> {
        let mut reader = open_file(bytes.into(), file_name)?;
        let (read_options, resolved_params) = parse_options(&*reader, options)?;
        let sheets = reader.list_sheets();
        let mut report = ReadReport { tolerates_unclosed_quote: true, ..ReadReport::default() };
        let sheet_index = match read_options.sheet_index {
            None if sheets.len() > 1 => read_first_sheet(&mut *reader, file_name, &read_options, true).0,
            sheet_index => sheet_index.unwrap_or(0),
        };
        if let Some(sheet) = sheets.get(sheet_index) {
            report.resolve_option("sheet", sheet.name.as_str());
        }
        let content = reader.read_content(sheet_index, &read_options, &mut report)?;
        let mut result = infer_table(Cow::Borrowed(&content), file_name, &read_options, &mut report);
        if let Ok(table) = &mut result {
            use_categories_as_features(table);
        }
        let error = match (report.deferred_error.take(), &result) {
            (None, Ok(table)) => check_features(table).err(),
            (deferred_error, _) => deferred_error.or(result.as_ref().err().cloned()),
        };
        let mut table = result.ok();
        let mut table_columns: HashMap<usize, Range<usize>> = HashMap::new();
        if let Some(table) = &mut table {
            note_changes_since_version_1(table, &mut *reader, file_name, &read_options);
            for (index, &source_index) in table.source.iter().flat_map(|source| &source.column_indices).enumerate() {
                table_columns.entry(source_index).or_insert(index..index).end = index + 1;
            }
        }
        if let Some(Error::AmbiguousNumber { .. }) = error {
            report.error_actions.push(Action::set_option("The comma is a decimal mark", "decimal", "comma"));
            report.error_actions.push(Action::set_option("The comma separates thousands", "decimal", "point"));
        }
        let description = GridDescription {
            row_count: content.count_rows(),
            column_count: content.count_columns(),
            params: resolved_params.params,
            notes: table.as_ref().map_or(report.notes, |table| table.notes.clone()),
            error_line: error.as_ref().and_then(get_error_line),
            error: error.as_ref().map(Error::to_string),
            error_actions: report.error_actions,
            is_transposed: report.region.as_ref().is_some_and(|region| region.is_transposed),
            resolved_options: report.resolved_options,
        };
        Ok(Self { content, region: report.region, table, table_columns, description })
    }

    /// Returns the index of the first row whose line number is at least `line`, or else of the last row.
    pub fn find_row(&self, line: usize) -> usize {
        let row_count = self.description.row_count;
        (0..row_count).find(|&row| self.content.get_line_number(row) >= line).unwrap_or(row_count.saturating_sub(1))
    }

    /// Returns the cells of `rows` and `columns` that are within the grid.
    pub fn get_window(&self, rows: Range<usize>, columns: Range<usize>) -> GridWindow {
        let rows = rows.start..rows.end.min(self.description.row_count);
        let columns = columns.start..columns.end.min(self.description.column_count);
        let mut window = GridWindow {
            rows: rows.clone().map(|row| self.describe_row(self.content.get_line_number(row))).collect(),
            columns: columns.clone().map(|column| self.describe_column(column)).collect(),
            cells: Vec::new(),
            values: Vec::new(),
        };
        for (row, &GridRow { line, kind, .. }) in rows.zip(&window.rows) {
            let cells: Vec<Cow<str>> = columns.clone().map(|column| self.get_aligned_cell(row, column, kind)).collect();
            let find_change = |(column, cell): (usize, &Cow<str>)| {
                self.get_value(line, column).filter(|value| !is_same_value(cell, value))
            };
            window.values.push(columns.clone().zip(&cells).map(find_change).collect());
            window.cells.push(cells.iter().map(|cell| truncate_text(cell, MAX_CELL_LENGTH)).collect());
        }
        window
    }

    /// A header that is one cell short stands over the last columns, as R writes it.
    fn get_aligned_cell(&self, row: usize, column: usize, kind: RowKind) -> Cow<'_, str> {
        let is_short = |region: &RegionMap| self.content.count_cells(row) + 1 == region.column_count;
        let shift = usize::from(kind == RowKind::Header && self.region.as_ref().is_some_and(is_short));
        column.checked_sub(shift).map_or("".into(), |column| self.content.get_cell(row, column))
    }

    fn describe_row(&self, line: usize) -> GridRow {
        let Some(region) = &self.region else {
            let is_header = line == 1 && matches!(self.content, Content::Columns(_));
            return GridRow { line, kind: if is_header { RowKind::Header } else { RowKind::Data }, target: None };
        };
        let kind = if region.header_lines.contains(&line) {
            RowKind::Header
        } else if region.data_lines.binary_search(&line).is_ok() {
            RowKind::Data
        } else {
            RowKind::Skipped
        };
        GridRow {
            line,
            kind,
            target: self
                .find_line_index(line)
                .filter(|_| region.is_transposed)
                .and_then(|index| self.get_target(index)),
        }
    }

    fn describe_column(&self, column: usize) -> GridColumn {
        let is_skipped = self.region.as_ref().is_some_and(|region| region.columns.binary_search(&column).is_err());
        GridColumn { is_skipped, target: self.get_target(column).filter(|_| !self.description.is_transposed) }
    }

    /// Returns the table column of a transposed file's `line`, or else the table row.
    fn find_line_index(&self, line: usize) -> Option<usize> {
        let Some(region) = &self.region else {
            return line.checked_sub(2).filter(|_| matches!(self.content, Content::Columns(_)));
        };
        let header_lines = if region.is_transposed { &region.header_lines[..] } else { &[] };
        let data_index = || Some(header_lines.len() + region.data_lines.binary_search(&line).ok()?);
        header_lines.iter().position(|&header_line| header_line == line).or_else(data_index)
    }

    /// Returns the table column that comes from the region's column `source_index`, if there is exactly one.
    fn get_table_column(&self, source_index: usize) -> Option<&Column> {
        let indices = self.table_columns.get(&source_index).filter(|indices| indices.len() == 1)?;
        self.table.as_ref()?.columns.get(indices.start)
    }

    fn get_target(&self, source_index: usize) -> Option<Target> {
        self.get_table_column(source_index).map(|column| Target { name: column.name.clone(), role: column.role })
    }

    /// Returns the table's value for a cell of the file, as text.
    fn get_value(&self, line: usize, column: usize) -> Option<String> {
        if self.description.resolved_options.get("pivot") != Some(&Value::Bool(false)) {
            return None;
        }
        let line_index = self.find_line_index(line)?;
        let (table_column, row) = match self.region.as_ref().filter(|region| region.is_transposed) {
            Some(region) => (self.get_table_column(line_index)?, region.sample_columns.binary_search(&column).ok()?),
            None => (self.get_table_column(column)?, line_index),
        };
        (row < table_column.len()).then(|| table_column.format_cell(row).unwrap_or_default())
    }
}

fn is_same_value(cell: &str, value: &str) -> bool {
    cell == value
        || parse_unformatted(cell.replace(',', ".")).is_some_and(|number| parse_unformatted(value) == Some(number))
}

fn get_error_line(error: &Error) -> Option<usize> {
    match *error {
        Error::RaggedRow { line, .. }
        | Error::UnclosedQuote { line }
        | Error::InvalidSyntax { line, .. }
        | Error::AmbiguousNumber { line, .. } => Some(line),
        _ => None,
    }
}
