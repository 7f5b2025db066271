//! Exporting a fit: as CSV tables, as a methods paragraph, and as a Python script that repeats it.

mod cleaned_table;
mod csv;
mod csv_writer;
mod methods_text;
mod python;
mod script;

pub use cleaned_table::export_cleaned_table;
pub(crate) use cleaned_table::get_cleaned_table_name;
pub(crate) use csv::{ExportKind, NewRows, export_csv, list_export_kinds};
pub use methods_text::generate_methods_text;
pub use script::generate_script;
