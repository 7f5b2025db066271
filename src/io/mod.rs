//! Reading tables. `formats` turns a file's bytes into untyped cells, and `infer` turns those into a `Table`.

pub mod cells;
mod code_page;
pub mod content;
pub mod datasets;
pub mod encoding;
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, unused_imports, reason = "only the wasm bindings call it"))]
pub mod file_grid;
pub mod formats;
pub mod infer;
pub mod limits;
pub mod metadata;
pub mod read_options;
pub mod reader;
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only the wasm bindings call it"))]
pub mod reading;
pub mod report;

pub use reader::read_table;
