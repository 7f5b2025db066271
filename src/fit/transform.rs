//! Projecting and reconstructing rows that are in the table's own units.

use crate::base::{Error, Result};
use crate::fit::Fit;
use crate::fit::fitted_method::check_finite;
use crate::linalg::{self, Matrix};
use crate::table::{Column, Table};

impl Fit {
    /// Reshapes row-major `values` into a matrix with one column per numeric feature of the table.
    pub fn reshape_rows(&self, values: &[f64]) -> Result<Matrix> {
        let column_count = self.list_numeric_features().count().max(1);
        match values.len() % column_count {
            0 => Ok(Matrix::from_row_slice(values.len() / column_count, column_count, values)),
            remainder => {
                Err(Error::LengthMismatch { unit: "values in the last row", expected: column_count, actual: remainder })
            }
        }
    }

    /// Returns the coordinates of `rows`, which has one column per numeric feature of the table.
    pub fn project(&self, rows: &Matrix) -> Result<Matrix> {
        self.project_table(&self.create_table(rows)?)
    }

    /// Returns the coordinates of the rows of `table`, whose columns are matched by name. A missing value gets the mean of
    /// the training rows.
    pub fn project_table(&self, table: &Table) -> Result<Matrix> {
        let (points, _) = self.preprocess_table(table)?;
        self.transform_points(&points)
    }

    /// Returns `rows`, or else the training rows, as reconstructed from `rank` components, with the scaling undone.
    pub fn reconstruct(&self, rank: usize, rows: Option<&Matrix>) -> Result<Matrix> {
        if rank == 0 {
            return Err(Error::InvalidParameter {
                name: "rank",
                expected: "a whole number from 1 up".into(),
                actual: "0".into(),
            });
        }
        let (Some(features), Some(model)) = (self.data.features(), self.model.as_reconstruct()) else {
            return Err(self.create_unsupported_error("reconstruct these rows"));
        };
        let preprocessed = rows.map(|rows| self.preprocess_table(&self.create_table(rows)?)).transpose()?;
        let points = preprocessed.as_ref().map_or(&features.centered, |(points, _)| points);
        check_finite(features.inverse_transform(&model.reconstruct(points, rank)?))
    }

    /// Returns the coordinates of preprocessed `points`.
    pub(crate) fn transform_points(&self, points: &Matrix) -> Result<Matrix> {
        let model = self.model.as_transform().ok_or(self.create_unsupported_error("project new rows"))?;
        check_finite(model.transform(points))
    }

    /// Preprocesses `table` like the training rows. Also returns the number of imputed values.
    pub(crate) fn preprocess_table(&self, table: &Table) -> Result<(Matrix, usize)> {
        self.data.transform_table(table).ok_or(self.create_unsupported_error("project new rows"))?
    }

    fn list_numeric_features(&self) -> impl Iterator<Item = &Column> {
        let table = &self.data.table;
        table.list_numeric_features().into_iter().map(|index| &table.columns[index])
    }

    fn create_table(&self, rows: &Matrix) -> Result<Table> {
        let names: Vec<&String> = self.list_numeric_features().map(|column| &column.name).collect();
        if rows.ncols() != names.len() {
            return Err(Error::LengthMismatch { unit: "values a row", expected: names.len(), actual: rows.ncols() });
        }
        if let Some(index) = rows.iter().position(|value| !value.is_finite()) {
            return Err(Error::NotFinite {
                column: names[index / rows.nrows()].clone(),
                row: index % rows.nrows() + 1,
            });
        }
        let create_column = |(index, name)| Column::new_feature(name, linalg::get_column(rows, index).to_vec());
        Ok(Table::new(names.into_iter().enumerate().map(create_column).collect()))
    }
}
