//! What the steps of reading a file have inferred.

use crate::base::Error;
use crate::params::{Options, Value};
use crate::table::{Action, Note};

#[derive(Default)]
pub struct ReadReport {
    pub notes: Vec<Note>,
    /// The value of each read option that a step has inferred or applied.
    pub resolved_options: Options,
    pub region: Option<RegionMap>,
    /// The changes that may remedy the error, if a step fails.
    pub error_actions: Vec<Action>,
    /// Whether a format must return its cells despite an unclosed quote, and leave that error in `deferred_error`.
    pub tolerates_unclosed_quote: bool,
    pub deferred_error: Option<Error>,
}

/// Where the table is in its file. All lists are in ascending order.
pub struct RegionMap {
    pub header_lines: Vec<usize>,
    pub data_lines: Vec<usize>,
    pub column_count: usize,
    /// The indices of the columns that are read.
    pub columns: Vec<usize>,
    pub is_transposed: bool,
    /// The column of each of the table's rows, if the file is transposed.
    pub sample_columns: Vec<usize>,
}

impl ReadReport {
    pub fn add_note(&mut self, note: Note) {
        self.notes.push(note);
    }

    /// Records that setting the read option `name` to `value` gives the same result as the inference did.
    pub fn resolve_option(&mut self, name: &str, value: impl Into<Value>) {
        self.resolved_options.set(name, Some(value.into()));
    }
}
