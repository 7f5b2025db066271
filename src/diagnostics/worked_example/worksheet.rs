//! The named matrices and texts of one worked example.

use super::{CORNER_LENGTH, MAX_FULL_LENGTH};
use crate::diagnostics::DiagnosticContext;
use crate::diagnostics::chart_data::PrintedMatrix;
use crate::linalg::{F64Array, Matrix, RowMajorMatrix, get_column, vector};
use crate::preprocessing::{Input, PreparedData};

/// A value below this fraction of those that it was computed from is rounding error.
const NOISE_RATIO: f64 = 1e-13;

/// Returns 0 if `value` is rounding error in a computation on values of this `magnitude`, and otherwise `value`.
pub(super) fn drop_noise(value: f64, magnitude: f64) -> f64 {
    if value.abs() <= NOISE_RATIO * magnitude.abs() { 0.0 } else { value }
}

/// Returns `left - right`, or 0 if that is rounding error.
pub(super) fn subtract(left: f64, right: f64) -> f64 {
    drop_noise(left - right, left)
}

/// Returns 0, 1, ..., `count` - 1.
#[inline(never)]
pub(super) fn list_indices(count: usize) -> Vec<usize> {
    (0..count).collect()
}

/// Like `Matrix::from_fn`, but compiled once.
#[inline(never)]
pub(super) fn create_matrix(row_count: usize, column_count: usize, get_entry: &dyn Fn(usize, usize) -> f64) -> Matrix {
    Matrix::from_fn(row_count, column_count, get_entry)
}

/// Returns the entries of `matrix` in these `rows` and `columns`.
pub(super) fn select_block(matrix: &Matrix, rows: &[usize], columns: &[usize]) -> Matrix {
    create_matrix(rows.len(), columns.len(), &|i, j| matrix[(rows[i], columns[j])])
}

/// Returns the top left `row_count` × `column_count` entries of `matrix`.
pub(super) fn copy_corner(matrix: &Matrix, row_count: usize, column_count: usize) -> Matrix {
    create_matrix(row_count, column_count, &|i, j| matrix[(i, j)])
}

/// The rows, or the columns, of a printed matrix.
pub(super) struct Dimension {
    /// Of the printed entries.
    labels: Vec<String>,
    pub length: usize,
    pub printed_count: usize,
}

impl Dimension {
    /// The short side of a vector, and both sides of a scalar.
    const UNLABELED: &Self = &Self { labels: Vec::new(), length: 1, printed_count: 1 };

    #[inline(never)]
    pub fn new(length: usize, get_label: &dyn Fn(usize) -> String) -> Self {
        let printed_count = if length <= MAX_FULL_LENGTH { length } else { CORNER_LENGTH };
        Self { labels: (0..printed_count).map(get_label).collect(), length, printed_count }
    }

    /// The labels are `prefix` and a number from 1.
    pub fn from_prefix(prefix: &str, length: usize) -> Self {
        Self::new(length, &|index| format!("{prefix}{}", index + 1))
    }

    pub fn from_rows(data: &PreparedData) -> Self {
        Self::new(data.table_rows.len(), &|row| data.row_name(row))
    }

    /// The features or the terms of `data`, or the rows of a square matrix.
    pub fn from_columns(data: &PreparedData) -> Self {
        match &data.input {
            Input::Features(features) => Self::new(features.columns.len(), &|j| features.columns[j].name.clone()),
            Input::Documents(documents) => Self::new(documents.terms.len(), &|j| documents.terms[j].clone()),
            Input::Distances(_) => Self::from_rows(data),
        }
    }
}

/// Its methods are not generic and not inlined, because they have many callers and the page has a size limit.
#[derive(Default)]
pub(super) struct Worksheet {
    matrices: Vec<PrintedMatrix>,
    texts: Vec<(&'static str, String)>,
}

impl Worksheet {
    /// Adds the matrix `name`. `get_entry` is called for the printed entries only.
    #[inline(never)]
    pub fn add_entries(
        &mut self,
        name: &'static str,
        rows: &Dimension,
        columns: &Dimension,
        get_entry: &dyn Fn(usize, usize) -> f64,
    ) {
        let width = columns.printed_count;
        // Adding 0 turns -0 into 0.
        let values = (0..rows.printed_count * width).map(|index| get_entry(index / width, index % width) + 0.0);
        self.matrices.push(PrintedMatrix {
            name,
            symbol: "",
            row_labels: rows.labels.clone(),
            column_labels: columns.labels.clone(),
            row_count: rows.length,
            column_count: columns.length,
            cells: RowMajorMatrix { rows: rows.printed_count, columns: width, values: F64Array(values.collect()) },
        });
    }

    /// `matrix` has at least the printed entries.
    #[inline(never)]
    pub fn add_matrix(&mut self, name: &'static str, rows: &Dimension, columns: &Dimension, matrix: &Matrix) {
        self.add_entries(name, rows, columns, &|i, j| matrix[(i, j)]);
    }

    /// Adds `matrix`, which has one column per component, with the signs of the plot. Column j is divided by
    /// `get_divisor(j)`.
    #[inline(never)]
    pub fn add_components(
        &mut self,
        name: &'static str,
        [rows, components]: [&Dimension; 2],
        context: &DiagnosticContext,
        matrix: &Matrix,
        get_divisor: &dyn Fn(usize) -> f64,
    ) {
        let magnitudes: Vec<f64> =
            (0..components.printed_count).map(|j| vector::find_max_abs(get_column(matrix, j))).collect();
        self.add_entries(name, rows, components, &|i, j| {
            drop_noise(matrix[(i, j)], magnitudes[j]) * context.get_sign(j) / get_divisor(j)
        });
    }

    #[inline(never)]
    pub fn add_row_vector(&mut self, name: &'static str, columns: &Dimension, get_entry: &dyn Fn(usize) -> f64) {
        self.add_entries(name, Dimension::UNLABELED, columns, &|_, j| get_entry(j));
    }

    #[inline(never)]
    pub fn add_column_vector(&mut self, name: &'static str, rows: &Dimension, get_entry: &dyn Fn(usize) -> f64) {
        self.add_entries(name, rows, Dimension::UNLABELED, &|i, _| get_entry(i));
    }

    #[inline(never)]
    pub fn add_scalar(&mut self, name: &'static str, value: f64) {
        self.add_row_vector(name, Dimension::UNLABELED, &|_| value);
    }

    #[inline(never)]
    pub fn add_text(&mut self, name: &'static str, text: &str) {
        self.texts.push((name, text.into()));
    }

    pub fn find_matrix(&self, name: &str) -> Option<&PrintedMatrix> {
        self.matrices.iter().find(|matrix| matrix.name == name)
    }

    /// Replaces each `$name$` in `template` by that text, or by nothing if there is none.
    #[inline(never)]
    pub fn substitute_texts(&self, template: &str) -> String {
        let mut result = String::new();
        for (index, part) in template.split('$').enumerate() {
            let find_text = || self.texts.iter().find(|(name, _)| *name == part).map_or("", |(_, text)| text);
            result += if index % 2 == 0 { part } else { find_text() };
        }
        result
    }

    /// Adds "E", the difference of the matrices "X" and "Xhat", which must have been added.
    pub fn add_residuals(&mut self, rows: &Dimension, columns: &Dimension) {
        let [samples, estimates] = ["X", "Xhat"]
            .map(|name| self.find_matrix(name).expect("the caller adds both matrices first").cells.values.0.clone());
        // A reconstruction accumulates the rounding errors of a decomposition.
        let magnitude = 100.0 * vector::find_max_abs(&samples);
        self.add_entries("E", rows, columns, &|i, j| {
            let index = i * columns.printed_count + j;
            drop_noise(samples[index] - estimates[index], magnitude)
        });
    }
}
