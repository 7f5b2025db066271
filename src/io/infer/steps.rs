//! The steps of inference, in order. A setting in the read options replaces the corresponding step.

use std::borrow::Cow;

use crate::base::format::format_column_name;
use crate::base::{Error, Result};
use crate::io::cells::RawTable;
use crate::io::formats::Content;
use crate::io::infer::layout::pivot::pivot_long_table;
use crate::io::infer::layout::transposition::TransposedCells;
use crate::io::infer::layout::{TableRegion, find_table_region, resolve_orientation};
use crate::io::infer::{ParsedColumn, distance_matrix, roles, values};
use crate::io::read_options::ReadOptions;
use crate::io::report::ReadReport;
use crate::table::limits::check_shape;
use crate::table::{Column, Role, Source, Table};

/// Infers the table in `content`. `report` keeps what was inferred, also after an error.
pub fn infer_table(
    content: Cow<Content>,
    file_name: &str,
    options: &ReadOptions,
    report: &mut ReadReport,
) -> Result<Table> {
    report.resolve_option("transpose", options.transpose == Some(true));
    let mut table = match content {
        Cow::Owned(Content::Columns(columns)) if !options.has_layout() => infer_from_columns(columns, options, report)?,
        Cow::Borrowed(Content::Columns(columns)) if !options.has_layout() => {
            infer_from_columns(columns.clone(), options, report)?
        }
        _ => infer_from_cells(&*content.to_raw_table()?, file_name, options, report)?,
    };
    table.notes = report.notes.clone();
    let source = table.source.get_or_insert_default();
    source.is_orientation_explicit = options.transpose.is_some();
    source.is_version_1 = options.is_version_1;
    source.resolved_options = report.resolved_options.clone();
    Ok(table)
}

fn infer_from_columns(mut columns: Vec<Column>, options: &ReadOptions, report: &mut ReadReport) -> Result<Table> {
    roles::use_declared_scores_as_features(&mut columns, report);
    let wrap_column = |(source_index, column): (usize, Column)| ParsedColumn {
        heading: Some(column.name.clone()).filter(|name| *name != format_column_name(source_index)),
        is_attribute: column.role == Role::Ignored,
        column,
        source_index,
    };
    build_table(columns.into_iter().enumerate().map(wrap_column).collect(), None, options, report)
}

fn infer_from_cells(
    raw_table: &RawTable,
    file_name: &str,
    options: &ReadOptions,
    report: &mut ReadReport,
) -> Result<Table> {
    if options.lines.is_none()
        && options.columns.is_none()
        && let Some(table) = distance_matrix::parse_triangular_matrix(&raw_table.cells, options, report)
    {
        return Ok(table);
    }
    let selected_cells;
    let mut region = find_table_region(&raw_table.cells, raw_table.known_layout, file_name, options, report)?;
    let orientation = resolve_orientation(&region, raw_table.known_layout, options, report);
    region.resolve_options(&raw_table.cells, orientation.is_transposed, report);
    if orientation.is_transposed {
        let transposed_cells = TransposedCells::new(&region, options, report)?;
        let region = transposed_cells.find_region(file_name, options, report)?;
        check_shape(region.body.len(), region.column_count)?;
        let columns = values::parse_columns(&region, raw_table.decimal_policy, options, report)?;
        let mut table =
            build_table(columns, Some(&region), &ReadOptions { pivot: Some(false), ..options.clone() }, report)?;
        table.source.get_or_insert_default().is_transposed = true;
        return Ok(table);
    }
    check_shape(region.body.len(), region.column_count)?;
    if !region.skipped_columns.is_empty() {
        selected_cells = region.copy_selected_cells()?;
        region.use_selected_cells(&selected_cells);
    }
    let mut columns = values::parse_columns(&region, raw_table.decimal_policy, options, report)?;
    for parsed in &mut columns {
        parsed.is_attribute |= orientation.annotation_columns.contains(&parsed.source_index);
    }
    build_table(columns, Some(&region), options, report)
}

fn build_table(
    mut columns: Vec<ParsedColumn>,
    mut region: Option<&TableRegion>,
    options: &ReadOptions,
    report: &mut ReadReport,
) -> Result<Table> {
    let plain_columns: Vec<&Column> = columns.iter().map(|parsed| &parsed.column).collect();
    if let Some(table) = distance_matrix::convert_square_matrix(&plain_columns, options, report) {
        return Ok(table);
    }
    if options.is_similarity_matrix == Some(true) {
        return Err(Error::NotSquareSimilarities);
    }
    if options.is_distance_matrix == Some(true) {
        return Err(Error::NotSquare { row_count: columns.first().map_or(0, |parsed| parsed.column.len()) });
    }
    values::interpret_columns(&mut columns, options, report)?;
    let wide_columns = pivot_long_table(&columns, options, report)?;
    report.resolve_option("pivot", wide_columns.is_some());
    if let Some(wide_columns) = wide_columns {
        columns = wide_columns;
        region = None;
    }
    roles::infer_roles(&mut columns, region, report);
    let source =
        Source { column_indices: columns.iter().map(|parsed| parsed.source_index).collect(), ..Source::default() };
    Ok(Table { source: Some(source), ..Table::new(columns.into_iter().map(|parsed| parsed.column).collect()) })
}
