//! Pivoting a long table, which has one row per value, into one row per sample.

use std::collections::HashSet;

use crate::base::{Error, LayoutMessage, Result};
use crate::io::infer::ParsedColumn;
use crate::io::infer::layout::long_format::{LongFormat, find_long_format};
use crate::io::read_options::ReadOptions;
use crate::io::report::ReadReport;
use crate::table::limits::check_shape;
use crate::table::{Action, Column, Note, Role, Severity};

/// Returns the pivoted `columns`, or `None` if they are not in long format or `options` rules that out.
pub fn pivot_long_table(
    columns: &[ParsedColumn],
    options: &ReadOptions,
    report: &mut ReadReport,
) -> Result<Option<Vec<ParsedColumn>>> {
    let is_explicit = options.pivot == Some(true);
    if options.pivot == Some(false) || (options.is_version_1 && !is_explicit) {
        return Ok(None);
    }
    let Some(format) = find_long_format(columns, is_explicit, options.transpose == Some(true)) else {
        return if is_explicit { Err(Error::NotLongFormat) } else { Ok(None) };
    };
    let LongFormat { value_index, variable_indices, sample_indices, samples, variables, attribute_indices } = format;
    check_shape(samples.first_rows.len(), variables.first_rows.len())?;
    let get_column = |index: usize| &columns[index].column;
    let sample_rows: Vec<Option<usize>> = samples.first_rows.iter().copied().map(Some).collect();
    let format_key = |indices: &[usize], row: usize| {
        indices.iter().filter_map(|&index| get_column(index).format_cell(row)).collect::<Vec<_>>().join(" ")
    };

    let join_names =
        |indices: &[usize]| indices.iter().map(|&index| get_column(index).name.as_str()).collect::<Vec<_>>().join(" ");
    let mut wide_columns = Vec::new();
    let mut used_names = HashSet::new();
    let mut push_column = |mut column: Column, source_index: usize, is_attribute: bool| {
        // A variable's name says nothing about its role, since all are measured alike.
        let heading = Some(if is_attribute { column.name.clone() } else { "value".into() });
        while !used_names.insert(column.name.clone()) {
            column.name += " (2)";
        }
        wide_columns.push(ParsedColumn { column, source_index, heading, is_attribute });
    };
    if let [first_index, _, ..] = sample_indices[..] {
        let names = samples.first_rows.iter().map(|&row| Some(format_key(&sample_indices, row)));
        push_column(
            Column::new_categorical(join_names(&sample_indices), Role::Label, names),
            columns[first_index].source_index,
            true,
        );
    }
    for &index in sample_indices.iter().chain(&attribute_indices) {
        push_column(get_column(index).select_rows(&sample_rows), columns[index].source_index, true);
    }
    let mut features = vec![vec![f64::NAN; samples.first_rows.len()]; variables.first_rows.len()];
    for (row, &value) in get_column(value_index).numbers().unwrap_or_default().iter().enumerate() {
        features[variables.codes[row]][samples.codes[row]] = value;
    }
    for (values, &row) in features.into_iter().zip(&variables.first_rows) {
        if values.iter().any(|value| !value.is_nan()) {
            push_column(
                Column::new_feature(format_key(&variable_indices, row), values),
                columns[value_index].source_index,
                false,
            );
        }
    }

    let message = LayoutMessage::Pivoted {
        variable_column: join_names(&variable_indices),
        value_column: get_column(value_index).name.clone(),
        feature_count: wide_columns.iter().filter(|parsed| !parsed.is_attribute).count(),
    };
    let mut swap_action = Action::set_option("Swap rows and columns", "transpose", options.transpose != Some(true));
    swap_action.options.set("pivot", Some(true.into()));
    let note = Note::new(Severity::Notice, message).with_action(Action::set_option("Keep it long", "pivot", false));
    report.add_note(note.with_action(swap_action));
    let used_indices = [vec![value_index], variable_indices, sample_indices, attribute_indices].concat();
    let dropped_indices = (0..columns.len()).filter(|index| !used_indices.contains(index));
    let column_names: Vec<String> = dropped_indices.map(|index| get_column(index).name.clone()).collect();
    if !column_names.is_empty() {
        let message = LayoutMessage::PivotColumnsDropped { column_names: column_names.clone() };
        report.add_note(Note::new(Severity::Detail, message).with_columns(column_names));
    }
    Ok(Some(wide_columns))
}
