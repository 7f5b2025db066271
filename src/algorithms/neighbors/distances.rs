//! Pairwise distances between rows, precomputed or computed on demand.

use std::rc::Rc;

use crate::algorithms::neighbors::{Metric, SampleSource};
use crate::base::{Error, Result};
use crate::linalg::{LinearOperator, Matrix, SparseMatrix, vector};

#[derive(Clone)]
pub(crate) enum Distances {
    /// A symmetric matrix with a zero diagonal.
    Precomputed(Rc<Matrix>),
    /// Euclidean distances between the rows of a sparse matrix, such as tf-idf weights.
    SparseRows(Rc<SparseMatrix>),
    /// `points` is the result of `Metric::transform_points`.
    Points { points: Rc<Matrix>, metric: Metric },
}

impl Distances {
    pub fn from_samples(samples: &dyn SampleSource, metric: Metric) -> Result<Self> {
        Ok(Self::Points { points: Rc::new(metric.transform_points(samples)?), metric })
    }

    pub fn row_count(&self) -> usize {
        match self {
            Self::Precomputed(matrix) | Self::Points { points: matrix, .. } => matrix.nrows(),
            Self::SparseRows(matrix) => matrix.get_shape().0,
        }
    }

    /// Returns the square matrix of the distances among `rows`, which must be ascending for a sparse matrix.
    pub fn compute_submatrix(&self, rows: &[usize]) -> Matrix {
        match self {
            Self::Precomputed(matrix) => Matrix::from_fn(rows.len(), rows.len(), |i, j| matrix[(rows[i], rows[j])]),
            Self::SparseRows(matrix) => {
                let gram = matrix.compute_row_gram(rows);
                gram.map_with_location(|i, j, dot| (gram[(i, i)] + gram[(j, j)] - 2.0 * dot).max(0.0).sqrt())
            }
            Self::Points { points, metric } => {
                let selected_points = points.select_rows(rows);
                let mut matrix = metric.get_measure().compute_pairwise(&selected_points, &selected_points);
                matrix.as_mut_slice().iter_mut().for_each(|value| *value = metric.convert_to_distance(*value));
                matrix
            }
        }
    }

    /// Returns the square matrix of the distances among all rows.
    ///
    /// # Errors
    /// `Error::NoVariation` if every distance is zero.
    pub fn compute_full_matrix(&self) -> Result<Matrix> {
        let all_rows: Vec<usize> = (0..self.row_count()).collect();
        let matrix = self.compute_submatrix(&all_rows);
        if vector::find_max_abs(matrix.as_slice()) > 0.0 { Ok(matrix) } else { Err(Error::ZeroVariance) }
    }

    /// Returns the distances restricted to `rows`.
    pub fn select_rows(&self, rows: &[usize]) -> Self {
        match self {
            Self::Points { points, metric } => {
                Self::Points { points: Rc::new(points.select_rows(rows)), metric: *metric }
            }
            _ => Self::Precomputed(Rc::new(self.compute_submatrix(rows))),
        }
    }
}
