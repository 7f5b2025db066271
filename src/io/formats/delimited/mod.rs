//! Delimited text, such as CSV and TSV.

mod detection;
mod fixed_width;
mod reader;
mod repairs;
mod splitting;

pub use reader::{DelimitedReader, FORMAT};
