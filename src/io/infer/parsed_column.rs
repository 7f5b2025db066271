//! A column whose values have been read, with what its role depends on.

use crate::table::Column;

pub struct ParsedColumn {
    /// Until roles are inferred, a numeric column has the feature role, and a text column the label role.
    pub column: Column,
    /// The index of the column of the region, or of the typed format, that it comes from.
    pub source_index: usize,
    /// As the file has it, so it may be empty. `None` if the file has no header.
    pub heading: Option<String>,
    /// Whether the layout shows that it describes the samples, so that it is not a feature even if it is numeric.
    pub is_attribute: bool,
}
