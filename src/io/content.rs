//! The content of a file or of one of its sheets, and access to it as a grid of text.

use std::borrow::Cow;

use crate::base::Result;
use crate::base::number_parsing::DecimalSeparator;
use crate::io::cells::{Cells, DecimalPolicy, KnownLayout, RawTable, Row};
use crate::table::Column;

#[derive(Clone)]
pub enum Content {
    /// Untyped cells, whose layout and types are inferred.
    Cells(RawTable),
    /// At least one column, from a format that declares names and types. They have equal lengths and distinct names. A
    /// numeric column has the feature role, or the ignored role if it is beside an embedding. A
    /// categorical one has the label role. As a grid, their names are line 1.
    Columns(Vec<Column>),
}

impl Content {
    pub fn count_rows(&self) -> usize {
        match self {
            Self::Cells(raw_table) => raw_table.cells.count_rows(),
            Self::Columns(columns) => 1 + columns.first().map_or(0, Column::len),
        }
    }

    pub fn count_columns(&self) -> usize {
        match self {
            Self::Cells(raw_table) => raw_table.cells.rows().map(Row::trimmed_len).max().unwrap_or(0),
            Self::Columns(columns) => columns.len(),
        }
    }

    pub fn count_cells(&self, row: usize) -> usize {
        match self {
            Self::Cells(raw_table) => raw_table.cells.get_row(row).len(),
            Self::Columns(columns) => columns.len(),
        }
    }

    pub fn get_line_number(&self, row: usize) -> usize {
        match self {
            Self::Cells(raw_table) => raw_table.cells.get_row(row).line_number,
            Self::Columns(_) => row + 1,
        }
    }

    pub fn get_cell(&self, row: usize, column: usize) -> Cow<'_, str> {
        match (self, row.checked_sub(1)) {
            (Self::Cells(raw_table), _) => raw_table.cells.get_row(row).get(column).into(),
            (Self::Columns(columns), None) => columns[column].name.as_str().into(),
            (Self::Columns(columns), Some(table_row)) => {
                columns[column].format_cell(table_row).unwrap_or_default().into()
            }
        }
    }

    /// Returns the content as untyped cells, whose layout can be changed.
    pub fn to_raw_table(&self) -> Result<Cow<'_, RawTable>> {
        if let Self::Cells(raw_table) = self {
            return Ok(Cow::Borrowed(raw_table));
        }
        let mut cells = Cells::default();
        for row in 0..self.count_rows() {
            let row_cells: Vec<_> = (0..self.count_cells(row)).map(|column| self.get_cell(row, column)).collect();
            cells.push_row(self.get_line_number(row), &row_cells)?;
        }
        Ok(Cow::Owned(RawTable {
            cells,
            decimal_policy: DecimalPolicy::Fixed(DecimalSeparator::Point),
            known_layout: Some(KnownLayout { annotation_row_count: 0, has_samples_in_columns: false }),
        }))
    }
}
