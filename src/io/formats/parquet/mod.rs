//! Apache Parquet.

mod leaf;
mod pages;
mod reader;

pub use reader::FORMAT;
