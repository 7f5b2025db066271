//! Inferring a `Table` from a file's content: its layout, its columns' values, and their roles.

pub mod distance_matrix;
pub mod layout;
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only the wasm bindings call it"))]
pub mod level_order;
pub mod parsed_column;
pub mod roles;
pub mod similarity_matrix;
mod steps;
pub mod triangular_matrix;
pub mod values;

pub use parsed_column::ParsedColumn;
pub use steps::infer_table;
