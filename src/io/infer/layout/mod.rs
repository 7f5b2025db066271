//! Inferring where the table is among a file's cells, and which way round.

mod annotation_columns;
mod annotation_rows;
mod body;
mod header;
mod header_block;
mod headings;
mod long_format;
mod orientation;
mod orientation_evidence;
pub mod pivot;
mod region_search;
mod row_lengths;
mod row_profile;
mod side_notes;
mod stacked_tables;
mod summary_rows;
mod table_region;
pub mod transposition;
mod value_sample;
mod version_1;

pub use orientation::resolve_orientation;
pub use region_search::find_table_region;
pub use table_region::TableRegion;
