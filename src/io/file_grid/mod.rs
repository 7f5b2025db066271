//! A file's cells as they stand, with what the reader made of each row and column. The import view draws it.

mod grid;
mod views;

pub use grid::FileGrid;
pub use views::{GridColumn, GridDescription, GridRow, GridWindow, RowKind, Target};
