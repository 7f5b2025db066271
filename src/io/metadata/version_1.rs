//! The join of version 1 projects: by exactly equal row names, and otherwise by position.

use std::collections::HashMap;

use crate::io::metadata::plan::JoinPlan;
use crate::io::metadata::sheet::MetadataFile;
use crate::table::{Column, Role, Table};

/// Only the first this many columns of the metadata are tried as the join key.
const MAX_KEY_CANDIDATE_COUNT: usize = 100;

/// A column of the metadata that holds the table's row names.
struct JoinKey {
    column_index: usize,
    /// For each row of the table, the metadata row with its name.
    metadata_rows: Vec<Option<usize>>,
}

impl JoinKey {
    fn count_matches(&self) -> usize {
        self.metadata_rows.iter().flatten().count()
    }
}

/// Returns `None` if neither the names nor the row counts match.
pub fn plan_join(table: &Table, file: &mut MetadataFile) -> Option<JoinPlan> {
    let metadata = read_metadata(table, file)?;
    match find_join_key(table, &metadata) {
        Some(key) => Some(JoinPlan::by_key(metadata, key.column_index, key.metadata_rows)),
        None => (metadata.row_count() == table.row_count()).then(|| JoinPlan::by_position(metadata)),
    }
}

/// Reads the metadata with its first row as a header, unless that row is data that `table` needs.
fn read_metadata(table: &Table, file: &mut MetadataFile) -> Option<Table> {
    let with_header = file.read_table(Some(1), true).ok()?;
    // The Embedding Projector writes no header for a single column. With more columns, the header is inferred.
    let alternative = file.read_table(if with_header.columns.len() == 1 { Some(0) } else { None }, true);
    let matches_table = |metadata: &Table| match find_join_key(table, metadata) {
        Some(key) => key.metadata_rows.contains(&Some(0)),
        None => metadata.row_count() == table.row_count(),
    };
    Some(alternative.ok().filter(matches_table).unwrap_or(with_header))
}

/// Returns the first column of `metadata` that matches the most row names of `table`, if it matches at least half
/// the rows of the shorter table.
fn find_join_key(table: &Table, metadata: &Table) -> Option<JoinKey> {
    let name_column = table.columns_with_role(Role::Name).next()?;
    let candidates = metadata.columns.iter().take(MAX_KEY_CANDIDATE_COUNT).enumerate();
    candidates
        .filter_map(|(column_index, column)| {
            Some(JoinKey { column_index, metadata_rows: match_rows(name_column, column)? })
        })
        .rev()
        .max_by_key(JoinKey::count_matches)
        .filter(|key| 2 * key.count_matches() >= table.row_count().min(metadata.row_count()))
}

/// Returns, for each row of `name_column`, the row of `key_column` with the same value. `None` if a key repeats.
fn match_rows(name_column: &Column, key_column: &Column) -> Option<Vec<Option<usize>>> {
    let mut row_by_key = HashMap::new();
    for row in 0..key_column.len() {
        if let Some(key) = key_column.format_cell(row)
            && row_by_key.insert(key, row).is_some()
        {
            return None;
        }
    }
    Some((0..name_column.len()).map(|row| row_by_key.get(&name_column.format_cell(row)?).copied()).collect())
}
