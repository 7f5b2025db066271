//! Deciding which row of the metadata belongs to each row of the table, or refusing to.

use crate::base::{Error, MetadataError, Result};
use crate::io::metadata::join_key::{IdColumn, JoinKey, find_join_key, list_metadata_ids, list_table_ids};
use crate::io::metadata::sheet::{MetadataFile, is_text_of_names};
use crate::io::metadata::transposition::{find_heading_key, transpose_table};
use crate::table::{Role, Table};

/// The number of header rows in each reading of the metadata, in order of preference. `None` is inferred.
const HEADER_ROW_COUNTS: [Option<usize>; 3] = [Some(1), None, Some(0)];

pub struct JoinPlan {
    pub metadata: Table,
    /// The column of `metadata` with the ids, or `None` for a join by position.
    pub key_index: Option<usize>,
    /// For each row of the table, its row in `metadata`.
    pub metadata_rows: Vec<Option<usize>>,
    /// The table to join to, if the join changes its orientation or a role.
    pub replacement_table: Option<Table>,
    /// The ids that are in several identical rows of `metadata`.
    pub repeated_ids: Vec<String>,
}

impl JoinPlan {
    pub fn by_key(metadata: Table, key_index: usize, metadata_rows: Vec<Option<usize>>) -> Self {
        Self { metadata, key_index: Some(key_index), metadata_rows, replacement_table: None, repeated_ids: Vec::new() }
    }

    pub fn by_position(metadata: Table) -> Self {
        let metadata_rows = (0..metadata.row_count()).map(Some).collect();
        Self { metadata, key_index: None, metadata_rows, replacement_table: None, repeated_ids: Vec::new() }
    }
}

/// A reading of the metadata, and its ids that match the table's rows or columns.
struct KeyedReading {
    metadata: Table,
    key: JoinKey,
    matches_headings: bool,
}

pub fn plan_join(table: &Table, file: &mut MetadataFile) -> Result<JoinPlan> {
    let mut best_reading: Option<KeyedReading> = None;
    for header_row_count in HEADER_ROW_COUNTS {
        let reading = file.read_table(header_row_count, false).ok().and_then(|metadata| find_ids(table, metadata));
        // The first row is data only if it has an id.
        let is_plausible =
            |reading: &KeyedReading| header_row_count != Some(0) || reading.key.metadata_rows.contains(&Some(0));
        let Some(reading) = reading.filter(is_plausible) else { continue };
        let is_complete = reading.key.compute_coverage() == 1.0;
        if best_reading.as_ref().is_none_or(|best| reading.key.match_count > best.key.match_count) {
            best_reading = Some(reading);
        }
        if is_complete {
            break;
        }
    }
    match best_reading {
        Some(reading) => plan_join_by_key(table, reading, file.name),
        None => plan_join_by_position(table, file),
    }
}

fn find_ids(table: &Table, metadata: Table) -> Option<KeyedReading> {
    let row_key = find_join_key(&list_table_ids(table, &metadata), &metadata);
    let row_coverage = row_key.as_ref().map_or(0.0, JoinKey::compute_coverage);
    let heading_key = (row_coverage < 0.5).then(|| find_heading_key(table, &metadata)).flatten();
    match heading_key.filter(|key| row_key.is_none() || key.compute_coverage() > row_coverage) {
        Some(key) => Some(KeyedReading { metadata, key, matches_headings: true }),
        None => Some(KeyedReading { metadata, key: row_key?, matches_headings: false }),
    }
}

fn plan_join_by_key(table: &Table, reading: KeyedReading, file_name: &str) -> Result<JoinPlan> {
    let KeyedReading { metadata, mut key, matches_headings } = reading;
    let file = file_name.to_owned();
    if !key.conflicting_ids.is_empty() {
        return Err(Error::Metadata(MetadataError::RepeatedIds { file, ids: key.conflicting_ids }));
    }
    if !key.ambiguous_ids.is_empty() {
        return Err(Error::Metadata(MetadataError::AmbiguousIds { file, ids: key.ambiguous_ids }));
    }
    let mut replacement_table = None;
    if matches_headings {
        replacement_table = Some(transpose_table(table, &key, file_name)?);
        key.metadata_rows.retain(Option::is_some);
    } else if table.columns[key.table_index].role == Role::Feature {
        let named_table = replacement_table.insert(table.clone());
        named_table.columns[key.table_index].set_role(Role::Name);
    }
    let plan = JoinPlan::by_key(metadata, key.metadata_index, key.metadata_rows);
    Ok(JoinPlan { replacement_table, repeated_ids: key.repeated_ids, ..plan })
}

fn plan_join_by_position(table: &Table, file: &mut MetadataFile) -> Result<JoinPlan> {
    let metadata = file.read_rows(table.row_count())?;
    let file = file.name.to_owned();
    if let Some((table_ids, metadata_ids)) = find_unmatched_names(table, &metadata) {
        return Err(Error::Metadata(MetadataError::DifferentIds { file, table_ids, metadata_ids }));
    }
    if metadata.row_count() != table.row_count() {
        return Err(Error::MetadataMismatch { file, actual: metadata.row_count(), expected: table.row_count() });
    }
    Ok(JoinPlan::by_position(metadata))
}

/// If both tables name their rows, returns the names of each that the other lacks.
fn find_unmatched_names(table: &Table, metadata: &Table) -> Option<(Vec<String>, Vec<String>)> {
    let table_columns = list_table_ids(table, metadata);
    let table_names = table_columns
        .iter()
        .find(|column| matches!(column.role, Role::Name | Role::Feature) && !column.is_row_number())?;
    let metadata_columns = list_metadata_ids(metadata);
    let is_name = |column: &&IdColumn| {
        let is_first_text = column.index == 0 && column.role == Role::Label && is_text_of_names(&column.ids);
        (column.role == Role::Name || is_first_text) && !column.is_row_number()
    };
    let has_same_heading = |column: &&IdColumn| column.has_heading_of(table_names);
    let metadata_names =
        metadata_columns.iter().find(has_same_heading).or_else(|| metadata_columns.iter().find(is_name))?;
    Some((table_names.list_ids_not_in(metadata_names), metadata_names.list_ids_not_in(table_names)))
}
