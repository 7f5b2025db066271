//! Reading a table from a file: opening its format, selecting a sheet, and inferring the table from its content.

use std::borrow::Cow;

use crate::base::{Error, LayoutMessage, Message, Result, ValueMessage};
use crate::io::formats::{FormatReader, open_file};
use crate::io::infer::infer_table;
use crate::io::infer::roles::use_categories_as_features;
use crate::io::read_options::ReadOptions;
use crate::io::reading::note_changes_since_version_1;
use crate::io::report::ReadReport;
use crate::params::{Options, ParamParser, ResolvedParams};
use crate::table::{Column, Note, Role, Severity, Table};

const MIN_DATA_SHEET_ROW_COUNT: usize = 3;
const MAX_DESCRIPTION_ROW_COUNT: usize = 100;
const MAX_DESCRIPTION_COLUMN_COUNT: usize = 20;
/// A sheet with measurements is passed over only for one with this many times more cells.
const MIN_DATA_SHEET_SIZE_RATIO: usize = 10;

/// Reads a table from the contents of a file. The format is detected from `bytes`, and `file_name` is used only in
/// messages. Each of `options` overrides an inferred setting; `docs/files.md` lists them.
pub fn read_table(bytes: &[u8], file_name: &str, options: &Options) -> Result<Table> {
    let mut reader = open_file(bytes.into(), file_name)?;
    let (read_options, resolved_params) = parse_options(&*reader, options)?;
    let mut table = read_first_table(&mut *reader, file_name, &read_options, true)?;
    note_changes_since_version_1(&mut table, &mut *reader, file_name, &read_options);
    Ok(table.with_params(resolved_params))
}

pub(super) fn parse_options(reader: &dyn FormatReader, options: &Options) -> Result<(ReadOptions, ResolvedParams)> {
    let mut parser = ParamParser::new(options);
    let read_options = ReadOptions::parse(&mut parser, &reader.list_sheets(), reader.is_text());
    let (resolved_params, validation) = parser.finish();
    validation.map(|()| (read_options, resolved_params))
}

/// Infers the table of the sheet that `options` selects, or else of the first visible one that holds data.
pub(super) fn read_first_table(
    reader: &mut dyn FormatReader,
    file_name: &str,
    options: &ReadOptions,
    requires_features: bool,
) -> Result<Table> {
    read_first_sheet(reader, file_name, options, requires_features).1
}

/// Like `read_first_table`, and also returns the index of the sheet that gave the table or the error.
pub(super) fn read_first_sheet(
    reader: &mut dyn FormatReader,
    file_name: &str,
    options: &ReadOptions,
    requires_features: bool,
) -> (usize, Result<Table>) {
    let sheets = reader.list_sheets();
    let is_visible = |index: &usize| !sheets[*index].is_hidden || options.is_version_1;
    let mut candidates: Vec<usize> = (0..sheets.len()).filter(is_visible).collect();
    if options.sheet_index.is_some() || candidates.is_empty() {
        candidates = vec![options.sheet_index.unwrap_or(0)];
    }
    let mut first_error = None;
    let mut selection: Option<(usize, Table)> = None;
    for &sheet_index in &candidates {
        let mut report = ReadReport::default();
        let result = reader
            .read_content(sheet_index, options, &mut report)
            .and_then(|content| infer_table(Cow::Owned(content), file_name, options, &mut report))
            .map(|mut table| {
                // Version 1 skipped a sheet of categories.
                let was_skipped = options.is_version_1 && candidates.len() > 1 && !has_former_features(&table);
                if requires_features && !was_skipped {
                    use_categories_as_features(&mut table);
                }
                table
            })
            .and_then(|table| if requires_features { check_features(&table).map(|()| table) } else { Ok(table) });
        match result {
            Ok(table) => {
                let is_final =
                    candidates.len() == 1 || options.is_version_1 || !requires_features || holds_measurements(&table);
                let is_better = |(_, other): &(usize, Table)| {
                    let min_ratio = if count_numeric_features(other) > 1 { MIN_DATA_SHEET_SIZE_RATIO } else { 1 };
                    count_numeric_features(&table) > 1 && count_cells(&table) / min_ratio > count_cells(other)
                };
                if selection.as_ref().is_none_or(is_better) {
                    selection = Some((sheet_index, table));
                }
                if is_final {
                    break;
                }
            }
            // A sheet without a table, such as a cover sheet, is skipped. A sheet with a malformed table is not.
            Err(error @ (Error::EmptyFile { .. } | Error::NoRows { .. } | Error::NoFeatures)) => {
                first_error.get_or_insert(error);
            }
            Err(_) if selection.is_some() => {}
            Err(error) => return (sheet_index, Err(error)),
        }
    }
    let Some((sheet_index, mut table)) = selection else {
        return (candidates[0], Err(first_error.expect("there is a candidate, and it gave no table")));
    };
    if let Some(sheet) = sheets.get(sheet_index) {
        let source = table.source.get_or_insert_default();
        source.sheet_name = Some(sheet.name.clone());
        source.resolved_options.set("sheet", Some(sheet.name.as_str().into()));
        if options.sheet_index.is_none() && sheets.len() > 1 {
            let message = LayoutMessage::ReadSheet { sheet_name: sheet.name.clone(), sheet_count: sheets.len() };
            table.notes.insert(0, Note::new(Severity::Notice, message));
        }
    }
    (sheet_index, Ok(table))
}

pub(super) fn check_features(table: &Table) -> Result<()> {
    if table.has_role(Role::Feature) { Ok(()) } else { Err(Error::NoFeatures) }
}

/// Returns whether `table` has numbers that were features in a version 1 project, and no longer are.
fn has_former_features(table: &Table) -> bool {
    table
        .notes
        .iter()
        .any(|note| matches!(note.message, Message::Value(ValueMessage::NotFeatures { is_new_rule: true, .. })))
}

/// Returns false for a sheet that may be a cover or a description of the variables.
fn holds_measurements(table: &Table) -> bool {
    let count_observed = |is_feature: bool| -> usize {
        let columns = table.columns.iter().filter(|column| (column.role == Role::Feature) == is_feature);
        columns.map(|column| (0..column.len()).filter_map(|row| column.format_cell(row)).count()).sum()
    };
    count_numeric_features(table) > 1
        && table.row_count() >= MIN_DATA_SHEET_ROW_COUNT
        && (table.row_count() > MAX_DESCRIPTION_ROW_COUNT
            || table.columns.len() > MAX_DESCRIPTION_COLUMN_COUNT
            || count_observed(true) >= count_observed(false))
}

fn count_numeric_features(table: &Table) -> usize {
    table.columns_with_role(Role::Feature).filter_map(Column::numbers).count()
}

fn count_cells(table: &Table) -> usize {
    table.row_count() * table.columns.len()
}
