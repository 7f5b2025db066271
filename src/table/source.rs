//! How a table was read from its file.

use crate::params::Options;

#[derive(Clone, Debug, Default)]
pub struct Source {
    /// The name of the sheet, if the file is a workbook.
    pub sheet_name: Option<String>,
    /// Whether the samples are in the file's columns.
    pub is_transposed: bool,
    /// Whether the caller chose the orientation, so that no evidence may change it.
    pub is_orientation_explicit: bool,
    /// Whether the file is from a version 1 project, whose rows and columns must not change.
    pub is_version_1: bool,
    /// For each column of the table, the index of its column in the file, or of its row in the transposed region.
    pub column_indices: Vec<usize>,
    /// Read options that give this table without inference.
    pub resolved_options: Options,
}
