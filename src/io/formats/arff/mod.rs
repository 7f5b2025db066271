//! Weka's attribute-relation file format, and KEEL's variant of it.

mod attribute;
mod reader;
mod tokens;

pub use reader::FORMAT;
