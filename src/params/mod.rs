//! Declaring parameters, and parsing and validating their values.

mod options;
mod param;
mod parser;
mod resolved;

pub use options::{Options, Value};
pub use param::{Choice, Control, Param, ParamBuilder};
pub use parser::ParamParser;
pub use resolved::ResolvedParams;
