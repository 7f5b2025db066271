//! The `Table` type: its constructors and accessors.

use std::collections::HashMap;

use crate::base::format::{make_numbered_names, truncate_text};
use crate::base::{Error, Result};
use crate::linalg::vector::are_all_finite;
use crate::params::{Param, ResolvedParams};
use crate::table::{
    Categories, Column, ColumnSummary, EditedCell, GroundTruth, InputKind, Note, Role, Scaling, Severity, Source,
    Summary, TableSchema, limits,
};

/// `Table::cells` truncates each cell to this many characters.
const MAX_CELL_LENGTH: usize = 200;
/// A document that serves as a row name is truncated to this many characters.
const MAX_DOCUMENT_NAME_LENGTH: usize = 160;
/// The number of rows that are transposed at a time, so that they stay in the CPU cache.
const TRANSPOSE_BLOCK_ROW_COUNT: usize = 64;

/// Columns of equal length, with one row per sample.
#[derive(Clone, Debug)]
pub struct Table {
    pub columns: Vec<Column>,
    pub table_kind: TableKind,
    /// The scaling that applies if neither the method nor the options specify one.
    pub default_scaling: Scaling,
    /// The cells that `with_cells` changed.
    pub edited_cells: Vec<EditedCell>,
    /// What the reader inferred, skipped or joined.
    pub notes: Vec<Note>,
    /// The parameters of the reader or generator that created the table.
    pub params: Vec<Param>,
    /// `None` unless the table was read from a user's file.
    pub source: Option<Source>,
    /// `None` unless the table was generated from a known shape.
    pub ground_truth: Option<GroundTruth>,
}

/// What the feature columns represent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TableKind {
    Features,
    /// Feature j holds each row's distance to row j.
    Distances,
    /// Feature j holds each row's correlation, covariance or similarity with row j.
    Similarities,
    /// Each row is an image, with pixel values in [0, 1] in row-major order.
    Images {
        width: usize,
    },
    /// Each row is a point in the unit hypercube, whose axes are divided into equal bins.
    Hypercube {
        cells_per_axis: usize,
    },
}

impl Table {
    pub fn new(columns: Vec<Column>) -> Self {
        Self {
            columns,
            table_kind: TableKind::Features,
            default_scaling: Scaling::Standard,
            edited_cells: Vec::new(),
            notes: Vec::new(),
            params: Vec::new(),
            source: None,
            ground_truth: None,
        }
    }

    /// Creates features x1, x2, ... from row-major `values`, in which NaN marks a missing value.
    pub fn from_matrix(
        values: &[f64],
        row_count: usize,
        column_count: usize,
        labels: Option<&[String]>,
    ) -> Result<Self> {
        limits::check_shape(row_count, column_count)?;
        let cell_count = row_count * column_count;
        if values.len() != cell_count {
            return Err(Error::LengthMismatch { unit: "values", expected: cell_count, actual: values.len() });
        }
        if column_count == 0 {
            return Err(Error::NoFeatures);
        }
        if row_count == 0 {
            return Err(Error::TooFewRows { min_count: 2, actual: 0 });
        }
        let names = make_numbered_names("x", column_count);
        if !are_all_finite(values)
            && let Some(index) = values.iter().position(|value| value.is_infinite())
        {
            let column = names[index % column_count].clone();
            return Err(Error::NotFinite { column, row: index / column_count + 1 });
        }
        let column_values = split_into_columns(values, row_count, column_count);
        let mut columns: Vec<Column> =
            names.into_iter().zip(column_values).map(|(name, values)| Column::new_feature(name, values)).collect();
        if let Some(labels) = labels {
            if labels.len() != row_count {
                return Err(Error::LengthMismatch { unit: "labels", expected: row_count, actual: labels.len() });
            }
            columns.push(Column::new_categorical("label", Role::Label, labels.iter().map(Some)));
        }
        Ok(Self::new(columns))
    }

    /// Creates a table from a square, row-major distance matrix. A NaN at (i, j) stands for the distance at (j, i).
    pub fn from_distances(values: &[f64], names: Option<&[String]>) -> Result<Self> {
        let row_count = names.map_or(values.len().isqrt(), <[String]>::len);
        let mut table = Self::from_matrix(values, row_count, row_count, None)?;
        if let Some(names) = names {
            table.columns.push(Column::new_categorical("name", Role::Name, names.iter().map(Some)));
        }
        Ok(Self { table_kind: TableKind::Distances, ..table })
    }

    /// Records the parameters of the reader or generator, and appends their warnings to the notes.
    pub(crate) fn with_params(mut self, resolved: ResolvedParams) -> Self {
        self.notes.extend(resolved.warnings.into_iter().map(|message| Note::new(Severity::Notice, message)));
        self.params = resolved.params;
        self
    }

    pub fn row_count(&self) -> usize {
        self.columns.first().map_or(0, Column::len)
    }

    pub fn columns_with_role(&self, role: Role) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(move |column| column.role == role)
    }

    pub(crate) fn has_role(&self, role: Role) -> bool {
        self.columns_with_role(role).next().is_some()
    }

    pub fn column(&self, name: &str) -> Result<&Column> {
        self.columns.iter().find(|column| column.name == name).ok_or_else(|| Error::UnknownColumn { name: name.into() })
    }

    pub(crate) fn index_columns_by_name(&self) -> HashMap<&str, &Column> {
        self.columns.iter().map(|column| (column.name.as_str(), column)).collect()
    }

    /// Returns a copy in which the columns named in `roles` have those roles. Preprocessing one-hot encodes a
    /// categorical feature, or treats it as documents.
    pub fn with_roles(&self, roles: &HashMap<String, Role>) -> Result<Self> {
        let mut table = self.clone();
        let mut match_count = 0;
        for column in &mut table.columns {
            let Some(&role) = roles.get(&column.name) else { continue };
            match_count += 1;
            let changes_features = (role == Role::Feature) != (column.role == Role::Feature);
            if changes_features && !matches!(self.table_kind, TableKind::Distances | TableKind::Similarities) {
                table.table_kind = TableKind::Features;
            }
            column.set_role(role);
        }
        // Looking up a column takes linear time, so the names are checked only if one of them is unknown.
        if match_count < roles.len() {
            for name in roles.keys() {
                self.column(name)?;
            }
        }
        Ok(table)
    }

    /// Returns the cells at `rows` and `columns` as text, row by row. A missing or out-of-range cell is empty.
    pub fn cells(&self, rows: &[usize], columns: &[usize]) -> Vec<Vec<String>> {
        let format_cell = |row: usize, column_index: usize| {
            let column = self.columns.get(column_index).filter(|_| row < self.row_count());
            truncate_text(&column.and_then(|column| column.format_cell(row)).unwrap_or_default(), MAX_CELL_LENGTH)
        };
        rows.iter().map(|&row| columns.iter().map(|&column_index| format_cell(row, column_index)).collect()).collect()
    }

    pub fn compute_schema(&self) -> TableSchema {
        TableSchema {
            kind: self.kind(),
            feature_count: self.columns_with_role(Role::Feature).count(),
            has_missing_values: self.columns_with_role(Role::Feature).any(Column::has_missing_values),
            has_categorical_labels: self.columns_with_role(Role::Label).any(|column| column.categories().is_some()),
            default_scaling: self.default_scaling,
        }
    }

    pub fn kind(&self) -> InputKind {
        match self.table_kind {
            TableKind::Distances => InputKind::Distances,
            TableKind::Similarities => InputKind::Similarities,
            _ if self.documents().is_some() => InputKind::Documents,
            _ => InputKind::Features,
        }
    }

    /// Returns the only feature column, if there is exactly one and its cells are text of several words.
    pub fn document_column(&self) -> Option<&Column> {
        let mut features = self.columns_with_role(Role::Feature);
        let column = features.next()?;
        let categories = column.categories().filter(|categories| !categories.has_few_repeated_levels())?;
        (features.next().is_none() && categories.estimate_word_count() > 1).then_some(column)
    }

    pub(crate) fn documents(&self) -> Option<&Categories> {
        self.document_column()?.categories()
    }

    /// Returns the name of `row`: its cell in a name column, or else the start of its document, or else "Row N".
    pub fn row_name(&self, row: usize) -> String {
        self.columns_with_role(Role::Name)
            .find_map(|column| column.format_cell(row))
            .or_else(|| Some(truncate_text(self.documents()?.get(row)?, MAX_DOCUMENT_NAME_LENGTH)))
            .unwrap_or_else(|| format!("Row {}", row + 1))
    }

    pub fn summary(&self) -> Summary {
        let has_row_names = self.has_role(Role::Name) || self.documents().is_some();
        let summarize_column = |column: &Column| ColumnSummary { name: column.name.clone(), role: column.role };
        Summary {
            rows: self.row_count(),
            columns: self.columns.iter().map(summarize_column).collect(),
            row_names: has_row_names.then(|| (0..self.row_count()).map(|row| self.row_name(row)).collect()),
            notes: self.notes.iter().map(|note| note.message.to_string()).collect(),
        }
    }
}

/// Returns the columns of the row-major matrix `values`.
fn split_into_columns(values: &[f64], row_count: usize, column_count: usize) -> Vec<Vec<f64>> {
    let mut columns: Vec<Vec<f64>> = (0..column_count).map(|_| Vec::with_capacity(row_count)).collect();
    for block in values.chunks(TRANSPOSE_BLOCK_ROW_COUNT * column_count) {
        for (column_index, column) in columns.iter_mut().enumerate() {
            column.extend(block[column_index..].iter().step_by(column_count));
        }
    }
    columns
}
