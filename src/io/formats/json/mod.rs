//! JSON and JSON Lines.

mod frame;
mod node;
mod orientation;
mod reader;
mod shapes;

pub use reader::FORMAT;
