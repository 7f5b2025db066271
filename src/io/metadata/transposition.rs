//! Transposing a table whose column headings are the ids of a sample sheet.

use std::borrow::Cow;
use std::collections::HashSet;

use crate::base::format::format_column_name;
use crate::base::{Error, MetadataError, MetadataMessage, Result};
use crate::io::metadata::join_key::{IdColumn, JoinKey, find_join_key};
use crate::params::Value;
use crate::table::limits::check_shape;
use crate::table::{Action, Categories, Column, Note, Role, Severity, Source, Table, TableKind};

const MIN_SAMPLE_COUNT: usize = 2;

/// Matches the ids of `metadata` to the headings of the numeric columns. The key's `metadata_rows` has one entry per
/// column of `table`.
pub fn find_heading_key(table: &Table, metadata: &Table) -> Option<JoinKey> {
    if table.table_kind != TableKind::Features {
        return None;
    }
    let headings = table.columns.iter().map(|column| {
        let may_be_sample = !column.name.starts_with("Column ") && column.to_numbers().is_some();
        may_be_sample.then_some(&column.name)
    });
    let headings = IdColumn { index: 0, name: "", role: Role::Name, ids: Cow::Owned(Categories::new(headings)) };
    // A data frame's default headings 0, 1, 2, ... match the row numbers of any metadata.
    if headings.is_counter() && metadata.row_count() == table.row_count() {
        return None;
    }
    find_join_key(&[headings], metadata).filter(|key| key.match_count + key.ambiguous_ids.len() >= MIN_SAMPLE_COUNT)
}

/// Returns `table` with the columns that `key` matches as its rows. Fails if its orientation must not change.
pub fn transpose_table(table: &Table, key: &JoinKey, file_name: &str) -> Result<Table> {
    let (sample_indices, other_indices): (Vec<usize>, Vec<usize>) =
        (0..table.columns.len()).partition(|&index| key.metadata_rows[index].is_some());
    let list_names = |indices: &[usize]| indices.iter().map(|&index| table.columns[index].name.clone()).collect();
    let sample_names: Vec<String> = list_names(&sample_indices);
    let Some(source) = table.source.as_ref().filter(|source| can_transpose(source, table)) else {
        return Err(Error::Metadata(MetadataError::IdsMatchHeadings { file: file_name.into(), ids: sample_names }));
    };
    check_shape(sample_indices.len(), table.row_count() + 1)?;
    let find_column =
        |predicate: fn(&Column) -> bool| other_indices.iter().copied().find(|&index| predicate(&table.columns[index]));
    let name_index =
        find_column(|column| column.role == Role::Name).or_else(|| find_column(|column| column.categories().is_some()));
    let name_column = name_index.map(|index| &table.columns[index]);

    let samples: Vec<Cow<[f64]>> =
        sample_indices.iter().filter_map(|&index| table.columns[index].to_numbers()).collect();
    let heading = name_column.map_or("Column 1", |column| &column.name);
    let mut columns = vec![Column::new_categorical(heading, Role::Name, sample_names.iter().map(Some))];
    for row in 0..table.row_count() {
        let name =
            name_column.and_then(|column| column.format_cell(row)).unwrap_or_else(|| format_column_name(row + 1));
        columns.push(Column::new_feature(name, samples.iter().map(|values| values[row]).collect()));
    }
    number_repeated_names(&mut columns);

    let is_obsolete = |action: &Action| action.options.get("transpose").is_some() || !action.roles.is_empty();
    let mut notes: Vec<Note> =
        table.notes.iter().filter(|note| !note.actions.iter().any(is_obsolete)).cloned().collect();
    notes.push(Note::new(Severity::Notice, MetadataMessage::TransposedToMatchIds { file_name: file_name.into() }));
    let omitted_indices: Vec<usize> =
        other_indices.iter().copied().filter(|&index| Some(index) != name_index).collect();
    if !omitted_indices.is_empty() {
        let column_names: Vec<String> = list_names(&omitted_indices);
        let message =
            MetadataMessage::UnlistedColumnsDropped { file_name: file_name.into(), column_names: column_names.clone() };
        notes.push(Note::new(Severity::Notice, message).with_columns(column_names));
    }
    let file_columns = sample_indices.iter().chain(&name_index).map(|&index| source.column_indices[index]).collect();
    let resolved_options =
        source.resolved_options.clone().with("transpose", true).with("columns", format_column_ranges(file_columns));
    let source = Source { is_transposed: true, resolved_options, column_indices: Vec::new(), ..source.clone() };
    Ok(Table { notes, params: table.params.clone(), source: Some(source), ..Table::new(columns) })
}

/// Returns whether the orientation was only a default, and each column of `table` is a column of its file.
fn can_transpose(source: &Source, table: &Table) -> bool {
    let is_pivoted = source.resolved_options.get("pivot").and_then(Value::as_bool) == Some(true);
    !(source.is_orientation_explicit || source.is_version_1 || source.is_transposed || is_pivoted)
        && source.column_indices.len() == table.columns.len()
}

/// Appends its column number to each name that an earlier column has, as the reader does.
fn number_repeated_names(columns: &mut [Column]) {
    let mut used_names = HashSet::new();
    for (column, number) in columns.iter_mut().zip(1..) {
        while !used_names.insert(column.name.clone()) {
            column.name += &format!(" ({number})");
        }
    }
}

/// Formats `indices`, which count from 0, as ranges that count from 1: "1,7-12".
fn format_column_ranges(mut indices: Vec<usize>) -> String {
    indices.sort_unstable();
    indices.dedup();
    let format_range = |range: &[usize]| match range {
        [first, .., last] => format!("{}-{}", first + 1, last + 1),
        _ => (range[0] + 1).to_string(),
    };
    indices.chunk_by(|index, next| index + 1 == *next).map(format_range).collect::<Vec<_>>().join(",")
}
