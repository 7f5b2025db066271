//! A serializable description of a table, without its values.

use serde::Serialize;

use crate::table::Role;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    /// The number of rows.
    pub rows: usize,
    pub columns: Vec<ColumnSummary>,
    pub row_names: Option<Vec<String>>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ColumnSummary {
    pub name: String,
    pub role: Role,
}
