//! Inferring each column's type, and reading its values.

mod cell_values;
pub mod column_types;
mod conversion_notes;
pub mod decimal_separators;
mod durations;
mod formatted_columns;
pub mod graded_words;
mod group_labels;
mod interpretation;
mod labels;
mod likert;
pub mod likert_scales;
mod missing_codes;
pub mod missing_values;
mod sentinels;
mod separator_votes;
pub mod value_range;
mod vectors;

pub use cell_values::{is_measurement_text, is_missing_marker};
pub use column_types::parse_columns;
pub use interpretation::interpret_columns;
