//! What the reader inferred or doubts, with the changes that the user can make in one click.

use indexmap::IndexMap;
use serde::{Serialize, Serializer};

use crate::base::Message;
use crate::params::{Options, Value};
use crate::table::Role;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Note {
    #[serde(rename = "text", serialize_with = "serialize_message")]
    #[cfg_attr(test, ts(type = "string"))]
    pub message: Message,
    pub severity: Severity,
    /// The names of all columns that it concerns. The text may list only the first few.
    pub columns: Vec<String>,
    /// The numbers of the file's lines that it concerns.
    pub lines: Vec<usize>,
    pub actions: Vec<Action>,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// A routine inference. It is listed only in the import view.
    Detail,
    /// Values were changed or left out. It is shown beside the plot.
    Notice,
    /// Another reading is plausible. It is shown beside the plot, with its actions.
    Doubt,
    /// Another reading is as likely. It is shown like a doubt, and opens the import view.
    Ambiguity,
}

/// A change of the reading or the fit.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Action {
    pub label: String,
    /// The read options to set. Null restores an option's default.
    pub options: Options,
    /// The roles to set, by column name.
    pub roles: IndexMap<String, Role>,
    /// The indices of the table rows to exclude.
    pub excluded_rows: Vec<usize>,
}

impl Note {
    pub fn new(severity: Severity, message: impl Into<Message>) -> Self {
        Self { message: message.into(), severity, columns: Vec::new(), lines: Vec::new(), actions: Vec::new() }
    }

    pub fn with_columns(self, columns: Vec<String>) -> Self {
        Self { columns, ..self }
    }

    pub fn with_lines(self, lines: Vec<usize>) -> Self {
        Self { lines, ..self }
    }

    pub fn with_action(mut self, action: Action) -> Self {
        self.actions.push(action);
        self
    }
}

impl Action {
    pub fn set_option(label: impl Into<String>, name: &str, value: impl Into<Value>) -> Self {
        Self { label: label.into(), options: Options::new().with(name, value), ..Self::default() }
    }

    pub fn set_role(label: impl Into<String>, column_names: &[String], role: Role) -> Self {
        let roles = column_names.iter().map(|name| (name.clone(), role)).collect();
        Self { label: label.into(), roles, ..Self::default() }
    }
}

fn serialize_message<S: Serializer>(message: &Message, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(message)
}
