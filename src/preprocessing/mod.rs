//! Turning a `Table` into a method's input: a centered feature matrix, a distance matrix, or tf-idf weights.
//!
//! `PreparedData::new` is the entry point, and `pipeline::preprocess_features` lists the steps for features in order.

pub mod distances;
pub mod feature_selection;
pub mod features;
pub mod imputation;
pub mod kernel_graph;
pub mod missing_values;
pub mod neighbors;
pub mod options;
pub mod pipeline;
pub mod prepared_data;
pub mod principal_components;
pub mod similarities;
pub mod tfidf;

pub use features::{Feature, Features};
pub use options::{Logarithm, MissingValuePolicy, PreprocessingOptions, RowNorm};
pub use prepared_data::{Input, PreparedData};
pub use tfidf::{Documents, Tokenizer};
