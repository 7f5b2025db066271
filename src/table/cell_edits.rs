//! Replacing single values of a table, which keeps a record of the original ones.

use serde::Deserialize;

use crate::base::{Error, Result};
use crate::table::{Role, Table, TableKind, Values};

/// A new value for one cell.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CellEdit {
    /// Counted from 0.
    pub row: usize,
    /// The name of a column of numbers.
    pub column: String,
    /// NaN is a missing value.
    pub value: f64,
}

/// A cell whose value differs from the one that was read or generated.
#[derive(Clone, Copy, Debug)]
pub struct EditedCell {
    pub row: usize,
    pub column_index: usize,
    pub original_value: f64,
    /// Whether it only follows the edit of the opposite entry of a symmetric matrix.
    pub is_mirrored: bool,
}

impl Table {
    /// Returns a copy with `edits` applied in order. In a matrix of distances or similarities, an edit of entry (i, j)
    /// also sets entry (j, i).
    pub fn with_cells(&self, edits: &[CellEdit]) -> Result<Self> {
        let mut table = self.clone();
        let matrix_columns = self.list_symmetric_columns();
        for edit in edits {
            let column_index = self.check_edit(edit)?;
            let mirror_row = matrix_columns.iter().position(|&index| index == column_index);
            if let Some(mirror_row) = mirror_row.filter(|&row| row != edit.row) {
                table.set_cell(mirror_row, matrix_columns[edit.row], edit.value, true);
            }
            table.set_cell(edit.row, column_index, edit.value, false);
        }
        Ok(table)
    }

    /// Returns the index of the column of `edit`. Fails unless the cell exists and can hold the value.
    pub fn check_edit(&self, CellEdit { row, column, value }: &CellEdit) -> Result<usize> {
        let column_index = (self.columns.iter().position(|candidate| candidate.name == *column))
            .ok_or_else(|| Error::UnknownColumn { name: column.clone() })?;
        if *row >= self.row_count() {
            let expected = format!("an index below {}", self.row_count());
            return Err(Error::InvalidParameter { name: "row", expected, actual: row.to_string() });
        }
        if self.columns[column_index].to_numbers().is_none() {
            return Err(Error::NonNumericColumn { column: column.clone() });
        }
        if value.is_infinite() {
            return Err(Error::NotFinite { column: column.clone(), row: row + 1 });
        }
        Ok(column_index)
    }

    /// Returns the edited cells, with one of each symmetric pair.
    pub(crate) fn iter_edited_cells(&self) -> impl Iterator<Item = &EditedCell> {
        self.edited_cells.iter().filter(|cell| !cell.is_mirrored)
    }

    /// Returns the indices of the feature columns that hold numbers.
    pub(crate) fn list_numeric_features(&self) -> Vec<usize> {
        let is_numeric_feature =
            |&index: &usize| self.columns[index].role == Role::Feature && self.columns[index].numbers().is_some();
        (0..self.columns.len()).filter(is_numeric_feature).collect()
    }

    /// Returns the index of each row's column in a square matrix of distances or similarities. It is empty for any
    /// other table.
    pub(crate) fn list_symmetric_columns(&self) -> Vec<usize> {
        let indices = self.list_numeric_features();
        let is_matrix = matches!(self.table_kind, TableKind::Distances | TableKind::Similarities);
        if is_matrix && indices.len() == self.row_count() { indices } else { Vec::new() }
    }

    /// Returns the name of the column at `column_index`, or of the row that it stands for in a symmetric matrix.
    pub(crate) fn get_column_label(&self, column_index: usize) -> String {
        let row = self.list_symmetric_columns().iter().position(|&index| index == column_index);
        row.map_or_else(|| self.columns[column_index].name.clone(), |row| self.row_name(row))
    }

    /// The column must hold numbers, or levels that are numbers.
    fn set_cell(&mut self, row: usize, column_index: usize, value: f64, is_mirrored: bool) {
        let column = &mut self.columns[column_index];
        let role = column.role;
        let is_categorical = column.categories().is_some();
        column.set_role(Role::Feature);
        let Values::Numeric(numbers) = &mut column.values else { unreachable!("check_edit rejects a column of text") };
        let previous_value = std::mem::replace(&mut numbers[row], value);
        if is_categorical {
            column.set_role(Role::Label);
        }
        column.role = role;

        let earlier_index =
            self.edited_cells.iter().position(|cell| cell.row == row && cell.column_index == column_index);
        let original_value =
            earlier_index.map_or(previous_value, |index| self.edited_cells.remove(index).original_value);
        if value != original_value && !(value.is_nan() && original_value.is_nan()) {
            self.edited_cells.push(EditedCell { row, column_index, original_value, is_mirrored });
        }
    }
}
