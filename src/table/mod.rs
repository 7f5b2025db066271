//! A table of typed columns, each with a role. `io` builds it, and `preprocessing` turns it into a method's input.

pub mod categories;
pub mod cell_edits;
pub mod column;
pub mod data_table;
pub mod ground_truth;
pub mod limits;
pub mod note;
pub mod schema;
pub mod source;
pub mod summary;

pub use categories::Categories;
pub use cell_edits::{CellEdit, EditedCell};
pub use column::{Column, ColumnValues, Role, Values};
pub use data_table::{Table, TableKind};
pub use ground_truth::{GroundTruth, KernelDefaults, TrueShape};
pub use note::{Action, Note, Severity};
pub use schema::{InputKind, Scaling, TableSchema};
pub use source::Source;
pub use summary::{ColumnSummary, Summary};
