//! A sheet as a sparse list of cells, so that its cost does not depend on how far apart they are.

use std::ops::RangeInclusive;

use calamine::Dimensions;

use super::cell_value::CellValue;
use crate::base::Result;
use crate::io::limits::check_worksheet_size;

/// `row` and `column` are counted from 0.
#[derive(Clone)]
pub struct Cell {
    pub row: u32,
    pub column: u32,
    pub value: CellValue,
}

#[derive(Default)]
pub struct Worksheet {
    /// The cells that are not blank.
    pub cells: Vec<Cell>,
    pub structure: SheetStructure,
    /// Shared strings and repeated cells count each time that they are used.
    text_byte_count: u64,
}

#[derive(Default)]
pub struct SheetStructure {
    pub merged_ranges: Vec<Dimensions>,
    pub hidden_rows: Vec<RangeInclusive<u32>>,
    pub hidden_columns: Vec<RangeInclusive<u32>>,
}

impl Worksheet {
    /// Appends a cell unless it is blank. Fails if the sheet then exceeds a size limit.
    pub fn push_cell(&mut self, row: u32, column: u32, value: CellValue) -> Result<()> {
        if let CellValue::Text(text) = &value {
            if text.trim().is_empty() {
                return Ok(());
            }
            self.text_byte_count += text.len() as u64;
        }
        check_worksheet_size(self.cells.len() as u64 + 1, self.text_byte_count)?;
        self.cells.push(Cell { row, column, value });
        Ok(())
    }

    /// Puts the cells in row-major order. Of several cells at one position, the first is kept.
    pub fn sort_cells(&mut self) {
        if !self.cells.is_sorted_by_key(Cell::get_position) {
            self.cells.sort_by_key(Cell::get_position);
        }
        self.cells.dedup_by_key(|cell| cell.get_position());
    }

    /// Returns the cells of each row that has any. The cells must be sorted.
    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunk_by(|cell, next_cell| cell.row == next_cell.row)
    }

    /// Returns the value at a row and a column. The cells must be sorted.
    pub fn find_value(&self, position: (u32, u32)) -> Option<&CellValue> {
        let index = self.cells.binary_search_by_key(&position, Cell::get_position).ok()?;
        Some(&self.cells[index].value)
    }

    /// Returns the number of columns up to the last one that has a cell.
    pub fn count_columns(&self) -> usize {
        self.cells.iter().map(|cell| (cell.column as usize).saturating_add(1)).max().unwrap_or(0)
    }

    /// Returns the texts of the sorted `columns` in the first row that is more than half as long as the longest.
    pub fn find_headings(&self, columns: &[u32]) -> Vec<String> {
        let max_length = self.rows().map(<[Cell]>::len).max().unwrap_or(0);
        let header = self.rows().find(|row| 2 * row.len() > max_length).unwrap_or_default();
        let cells = header.iter().filter(|cell| columns.binary_search(&cell.column).is_ok());
        cells.filter_map(|cell| Some(cell.value.as_text()?.split_whitespace().collect::<Vec<_>>().join(" "))).collect()
    }
}

impl Cell {
    fn get_position(&self) -> (u32, u32) {
        (self.row, self.column)
    }

    pub fn get_line_number(&self) -> usize {
        (self.row as usize).saturating_add(1)
    }
}

/// Formats the column index 0 as "A", and 26 as "AA".
pub fn format_column_letters(column: u32) -> String {
    let prefix = (column / 26).checked_sub(1).map(format_column_letters).unwrap_or_default();
    format!("{prefix}{}", char::from(b'A' + (column % 26) as u8))
}
