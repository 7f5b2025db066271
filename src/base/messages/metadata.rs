//! Notes on joining a metadata file, and the reasons for refusing to.

use derive_more::Display;

use crate::base::Message;
use crate::base::format::{format_count, format_name_list};

#[derive(Clone, Debug, Display, PartialEq)]
pub enum MetadataMessage {
    #[display(
        "Joined {file_name} by “{key_column}”{}.",
        match unmatched_row_names.len() {
            0 => String::new(),
            count => format!("; it has nothing for {}: {}", format_count(count, "row"), format_name_list(unmatched_row_names)),
        }
    )]
    MetadataJoinedByKey { file_name: String, key_column: String, unmatched_row_names: Vec<String> },
    #[display("Joined {file_name} line by line.")]
    MetadataJoinedByPosition { file_name: String },
    #[display("{file_name} repeats {} in identical rows, which count once.", format_name_list(ids))]
    DuplicateRowsMerged { file_name: String, ids: Vec<String> },
    #[display("In {file_name}: {message}")]
    ReadNote { file_name: String, message: Box<Message> },
    #[display("The samples are in columns, since the ids in {file_name} match the headings.")]
    TransposedToMatchIds { file_name: String },
    #[display(
        "Left out {} that {file_name} does not list: {}.",
        format_count(column_names.len(), "column"),
        format_name_list(column_names)
    )]
    UnlistedColumnsDropped { file_name: String, column_names: Vec<String> },
    #[display(
        "{file_name} is joined as when the project was saved, but its ids suggest that labels are on the wrong rows or missing."
    )]
    StoredJoinDiffers { file_name: String },
}

#[derive(Clone, Debug, Display, PartialEq)]
pub enum MetadataError {
    #[display("{file} repeats {} in rows that differ. Give each id one row.", format_name_list(ids))]
    RepeatedIds { file: String, ids: Vec<String> },
    #[display(
        "The ids in {file} do not match {} one to one. Spell the ids alike in both files.",
        format_name_list(ids)
    )]
    AmbiguousIds { file: String, ids: Vec<String> },
    #[display(
        "The names do not match: the table has {}, and {file} has {}. Make them agree, or remove them from one file to join line by line.",
        format_name_list(table_ids),
        format_name_list(metadata_ids)
    )]
    DifferentIds { file: String, table_ids: Vec<String>, metadata_ids: Vec<String> },
    #[display(
        "The ids in {file} match the table's column headings ({}), not its rows. Change “Samples are in columns”.",
        format_name_list(ids)
    )]
    IdsMatchHeadings { file: String, ids: Vec<String> },
}
