//! NumPy's array format. The first axis is the samples, and the other axes are flattened in C order.

mod elements;
mod reader;

pub use reader::FORMAT;
