//! What the import view receives: a description of the file, and windows of its cells.

use serde::Serialize;

use crate::params::{Options, Param};
use crate::table::{Action, Note, Role};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct GridDescription {
    pub row_count: usize,
    pub column_count: usize,
    pub params: Vec<Param>,
    /// The values that the options were inferred to have.
    pub resolved_options: Options,
    pub notes: Vec<Note>,
    /// Why the file gives no table.
    pub error: Option<String>,
    pub error_actions: Vec<Action>,
    pub error_line: Option<usize>,
    pub is_transposed: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GridWindow {
    pub rows: Vec<GridRow>,
    pub columns: Vec<GridColumn>,
    pub cells: Vec<Vec<String>>,
    /// How a cell was read, where that differs from its text. A missing value is "".
    pub values: Vec<Vec<Option<String>>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GridRow {
    pub line: usize,
    pub kind: RowKind,
    /// The table column that this row became, if the file is transposed.
    pub target: Option<Target>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum RowKind {
    Header,
    Data,
    Skipped,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct GridColumn {
    pub is_skipped: bool,
    /// The table column that this column became, unless the file is transposed.
    pub target: Option<Target>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Target {
    pub name: String,
    pub role: Role,
}
