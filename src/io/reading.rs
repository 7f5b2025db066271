//! The record of how a file was read, which a project stores so that a later reader gives the same table.

use std::collections::HashMap;

use flate2::Crc;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::base::{LayoutMessage, Message, Result};
use crate::io::formats::FormatReader;
use crate::io::read_options::ReadOptions;
use crate::io::reader::{read_first_table, read_table};
use crate::params::Options;
use crate::table::{Action, Note, Role, Severity, Table, Values};

/// The number of bytes that are checksummed at a time.
const CHECKSUM_BLOCK_LENGTH: usize = 1 << 16;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reading {
    /// Read options that leave no part of the layout to inference.
    pub options: Options,
    /// The roles of the columns that are not features.
    pub roles: IndexMap<String, Role>,
    /// The CRC-32 of the columns' names and values.
    pub checksum: String,
}

impl Reading {
    /// Returns `None` unless `table` was read from a file.
    pub fn from_table(table: &Table) -> Option<Self> {
        let source = table.source.as_ref()?;
        let mut options = source.resolved_options.clone();
        // Options for which no step resolved a value stay as the user set them.
        for param in table.params.iter().filter(|param| param.value != param.default) {
            if options.get(param.name).is_none() && !matches!(param.name, "locale" | "table") {
                options.set(param.name, Some(param.value.clone()));
            }
        }
        let other_columns = table.columns.iter().filter(|column| column.role != Role::Feature);
        let roles = other_columns.map(|column| (column.name.clone(), column.role)).collect();
        Some(Self { options, roles, checksum: compute_checksum(table) })
    }

    fn get_role(&self, column_name: &str) -> Role {
        self.roles.get(column_name).copied().unwrap_or(Role::Feature)
    }

    /// Returns whether `table` has the recorded names, values and roles.
    fn describes(&self, table: &Table) -> bool {
        table.columns.iter().all(|column| column.role == self.get_role(&column.name))
            && compute_checksum(table) == self.checksum
    }
}

/// Like `read_table`, for a file whose `reading` was recorded under the same `options`. If inference now gives another
/// table, the recorded options and roles are applied, and a note says whether that restores the values.
pub fn restore_table(bytes: &[u8], file_name: &str, options: &Options, reading: &Reading) -> Result<Table> {
    if let Ok(table) = read_table(bytes, file_name, options)
        && reading.describes(&table)
    {
        return Ok(table);
    }
    let table = read_table(bytes, file_name, &reading.options)?;
    let changed_columns = table.columns.iter().filter(|column| column.role != reading.get_role(&column.name));
    let roles: HashMap<_, _> =
        changed_columns.map(|column| (column.name.clone(), reading.get_role(&column.name))).collect();
    let mut table = table.with_roles(&roles)?;
    let note = if reading.describes(&table) {
        Note::new(Severity::Notice, LayoutMessage::ReadingRestored)
    } else {
        Note::new(Severity::Doubt, LayoutMessage::ReadingDiffers)
    };
    table.notes.insert(0, note);
    Ok(table)
}

/// If `table` is from a version 1 project, adds notes on how today's reading of its file differs from the saved one.
pub(super) fn note_changes_since_version_1(
    table: &mut Table,
    reader: &mut dyn FormatReader,
    file_name: &str,
    options: &ReadOptions,
) {
    if !options.is_version_1 {
        return;
    }
    let is_new = |note: &&Note| match &note.message {
        Message::Value(message) => message.is_new_since_version_1(),
        Message::Format(_) => note.severity == Severity::Notice && !note.columns.is_empty(),
        _ => false,
    };
    let new_notes: Vec<&Note> = table.notes.iter().filter(is_new).collect();
    if !new_notes.is_empty() {
        let is_affected = |name: &&String| new_notes.iter().any(|note| note.columns.contains(name));
        let column_names: Vec<String> =
            table.columns.iter().map(|column| &column.name).filter(is_affected).cloned().collect();
        let message = LayoutMessage::Version1ValuesDiffer { column_names: column_names.clone() };
        table.notes.insert(0, Note::new(Severity::Notice, message).with_columns(column_names));
    }
    let current_table =
        read_first_table(reader, file_name, &ReadOptions { is_version_1: false, ..options.clone() }, true);
    if current_table.is_ok_and(|current_table| compute_checksum(&current_table) != compute_checksum(table)) {
        let mut action = Action { label: "Read it anew".into(), ..Action::default() };
        action.options.set("reader", None);
        table.notes.insert(0, Note::new(Severity::Doubt, LayoutMessage::Version1LayoutDiffers).with_action(action));
    }
}

/// A level that is a number counts as that number, since a column's role decides which of the two it holds.
fn compute_checksum(table: &Table) -> String {
    let mut crc = Crc::new();
    let mut block = Vec::new();
    for column in &table.columns {
        block.extend(column.name.as_bytes());
        let numbers = column.to_numbers();
        for row in 0..column.len() {
            match (&numbers, &column.values) {
                (Some(numbers), _) if !numbers[row].is_nan() => block.extend(numbers[row].to_le_bytes()),
                (None, Values::Categorical(categories)) => {
                    block.extend(categories.get(row).unwrap_or("").bytes().chain([0]))
                }
                _ => block.push(0),
            }
            if block.len() >= CHECKSUM_BLOCK_LENGTH {
                crc.update(&block);
                block.clear();
            }
        }
    }
    crc.update(&block);
    format!("{:08x}", crc.sum())
}
