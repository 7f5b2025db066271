//! Dimensionality reduction: read a table, run a method, get coordinates and diagnostics.
//!
//! ```
//! use eigenlens::{Options, datasets, reduce};
//!
//! let iris = datasets::load("iris", &Options::new())?.into();
//! let result = reduce(&iris, "pca", &Options::new().with("dims", 2))?;
//! assert_eq!(result.coordinates.0.len(), 150 * 2);
//! # Ok::<(), eigenlens::Error>(())
//! ```
//!
//! [`reduce`] and [`Fit`] take a [`Table`] and preprocess it. [`algorithms`] offers the same methods on plain matrices, with
//! typed parameters and models.

pub mod algorithms;
mod base;
mod diagnostics;
mod export;
mod fit;
mod io;
mod linalg;
mod methods;
mod params;
mod preprocessing;
mod table;
#[cfg(any(target_arch = "wasm32", test))]
mod wasm;
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, unused_imports, reason = "only the wasm bindings call it"))]
mod workspace;

#[cfg(test)]
#[path = "../tests/core/mod.rs"]
mod tests;

pub use algorithms::metrics::Scores;
pub use base::{Error, Message, Result};
pub use diagnostics::{ChartData, Diagnostic};
pub use export::{export_cleaned_table, generate_methods_text, generate_script};
pub use fit::{Fit, Progress, Reduction, reduce};
pub use io::{datasets, read_table};
pub use linalg::{F64Array, Matrix, RowMajorMatrix, U32Array};
pub use methods::MethodInfo;
pub use methods::preset::{Preset, ResolvedPreset};
pub use methods::registry::list_methods;
pub use params::{Options, Value};
pub use table::{CellEdit, Column, InputKind, Role, Summary, Table};
