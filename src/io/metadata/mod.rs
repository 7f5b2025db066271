//! Joining a metadata file to a table: by id if both hold the same ids, and by position if either has none.

mod id_matching;
mod join_key;
mod plan;
#[cfg(any(target_arch = "wasm32", test))]
mod selection;
mod sheet;
mod transposition;
mod version_1;

use std::collections::HashSet;

use crate::base::{MetadataMessage, Result};
use crate::io::metadata::plan::{JoinPlan, plan_join};
use crate::io::metadata::sheet::{MetadataFile, is_text_of_names};
use crate::table::{Action, Note, Role, Severity, Table};

#[cfg(any(target_arch = "wasm32", test))]
pub use selection::find_metadata_index;

impl Table {
    /// Returns a copy with the columns of the file `bytes` appended. None of them becomes a feature. The copy is
    /// transposed if the file's ids match the table's column headings, unless the table's orientation was given.
    pub fn with_metadata(&self, bytes: &[u8], file_name: &str) -> Result<Self> {
        let mut file = MetadataFile::open(bytes, file_name)?;
        let plan = plan_join(self, &mut file);
        let is_version_1 = self.source.as_ref().is_some_and(|source| source.is_version_1);
        if is_version_1 && let Some(stored_plan) = version_1::plan_join(self, &mut file) {
            let is_confirmed = plan.is_ok_and(|plan| plan.metadata_rows == stored_plan.metadata_rows);
            let mut joined = apply_plan(self, stored_plan, file_name);
            if !is_confirmed {
                let mut action = Action { label: "Read as new files".into(), ..Action::default() };
                action.options.set("reader", None);
                let message = MetadataMessage::StoredJoinDiffers { file_name: file_name.into() };
                joined.notes.push(Note::new(Severity::Doubt, message).with_action(action));
            }
            return Ok(joined);
        }
        Ok(apply_plan(self, plan?, file_name))
    }
}

fn apply_plan(table: &Table, plan: JoinPlan, file_name: &str) -> Table {
    let JoinPlan { mut metadata, key_index, metadata_rows, replacement_table, repeated_ids } = plan;
    let mut joined = replacement_table.unwrap_or_else(|| table.clone());
    let file_name = file_name.to_owned();
    let mut messages = vec![match key_index {
        Some(key_index) => {
            let unmatched_rows = (0..joined.row_count()).filter(|&row| metadata_rows[row].is_none());
            MetadataMessage::MetadataJoinedByKey {
                file_name: file_name.clone(),
                key_column: metadata.columns.remove(key_index).name,
                unmatched_row_names: unmatched_rows.map(|row| joined.row_name(row)).collect(),
            }
        }
        None => MetadataMessage::MetadataJoinedByPosition { file_name: file_name.clone() },
    }];
    if !repeated_ids.is_empty() {
        messages.push(MetadataMessage::DuplicateRowsMerged { file_name: file_name.clone(), ids: repeated_ids });
    }
    // The actions and line numbers of these notes would refer to the table's file, so only their texts are kept.
    for note in metadata.notes.into_iter().filter(|note| note.severity == Severity::Notice) {
        messages.push(MetadataMessage::ReadNote { file_name: file_name.clone(), message: Box::new(note.message) });
    }
    joined.notes.extend(messages.into_iter().map(|message| Note::new(Severity::Notice, message)));

    let has_row_names = joined.has_role(Role::Name);
    let mut column_names: HashSet<String> = joined.columns.iter().map(|column| column.name.clone()).collect();
    for column in &metadata.columns {
        let mut joined_column = column.select_rows(&metadata_rows);
        joined_column.role = match column.role {
            Role::Feature if column.categories().is_some_and(is_text_of_names) && !has_row_names => Role::Name,
            Role::Feature if column.categories().is_some_and(|categories| !is_text_of_names(categories)) => Role::Label,
            Role::Feature => Role::Ignored,
            Role::Name if has_row_names => Role::Ignored,
            role => role,
        };
        while !column_names.insert(joined_column.name.clone()) {
            joined_column.name += " (metadata)";
        }
        joined.columns.push(joined_column);
    }
    joined
}
