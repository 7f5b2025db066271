//! A square sparse matrix that is built row by row.

use crate::linalg::{Matrix, get_column, get_column_mut};

/// A square matrix in compressed sparse row form.
#[derive(Default)]
pub struct CsrMatrix {
    /// For each row, the index after its last entry.
    end_offsets: Vec<usize>,
    column_indices: Vec<u32>,
    values: Vec<f64>,
}

impl CsrMatrix {
    /// Appends a row. Each of `entries` is a column index and a value.
    pub fn push_row(&mut self, entries: impl Iterator<Item = (usize, f64)>) {
        for (column, value) in entries {
            self.column_indices.push(column as u32);
            self.values.push(value);
        }
        self.end_offsets.push(self.column_indices.len());
    }

    pub(super) fn get_size(&self) -> usize {
        self.end_offsets.len()
    }

    pub(super) fn get_entry_count(&self) -> usize {
        self.values.len()
    }

    /// Iterates over the column indices and values of the stored entries in `row`.
    pub(super) fn iter_row(&self, row: usize) -> impl Iterator<Item = (usize, f64)> {
        let start = row.checked_sub(1).map_or(0, |previous| self.end_offsets[previous]);
        let end = self.end_offsets[row];
        let columns = self.column_indices[start..end].iter().map(|&column| column as usize);
        columns.zip(self.values[start..end].iter().copied())
    }

    pub(super) fn transpose(&self) -> Self {
        // A counting sort by column. Each offset advances from the start of its column to the end.
        let mut offsets = vec![0; self.get_size() + 1];
        self.column_indices.iter().for_each(|&column| offsets[column as usize + 1] += 1);
        (1..offsets.len()).for_each(|index| offsets[index] += offsets[index - 1]);
        let mut column_indices = vec![0; self.get_entry_count()];
        let mut values = vec![0.0; self.get_entry_count()];
        for row in 0..self.get_size() {
            for (column, value) in self.iter_row(row) {
                column_indices[offsets[column]] = row as u32;
                values[offsets[column]] = value;
                offsets[column] += 1;
            }
        }
        offsets.pop();
        Self { end_offsets: offsets, column_indices, values }
    }

    /// Returns this matrix times `block`.
    pub(super) fn multiply(&self, block: &Matrix) -> Matrix {
        let mut result = Matrix::zeros(block.nrows(), block.ncols());
        for k in 0..block.ncols() {
            let input = get_column(block, k);
            for (row, sum) in get_column_mut(&mut result, k).iter_mut().enumerate() {
                *sum = self.iter_row(row).map(|(index, value)| value * input[index]).sum();
            }
        }
        result
    }
}
