//! Distances from a few query rows to all rows, without an n × n matrix.

use crate::linalg::pairwise::Measure;
use crate::linalg::{LinearOperator, Matrix, SparseMatrix, vector};

/// The data that an embedding is compared with.
#[derive(Clone, Copy)]
pub(crate) enum InputMatrix<'a> {
    /// Samples by features.
    Dense(&'a Matrix),
    /// Samples by features.
    Sparse(&'a SparseMatrix),
    /// Precomputed distances between all pairs of samples.
    Distances(&'a Matrix),
}

impl InputMatrix<'_> {
    /// Returns one column per query row, with its Euclidean or precomputed distance to every row. `queries` is ascending.
    pub(crate) fn measure_distances(self, queries: &[usize]) -> Matrix {
        match self {
            Self::Dense(points) => measure_dense_distances(points, queries),
            Self::Sparse(points) => measure_sparse_distances(points, queries),
            Self::Distances(distances) => distances.select_columns(queries),
        }
    }
}

fn measure_dense_distances(points: &Matrix, queries: &[usize]) -> Matrix {
    let mut distances = Measure::SquaredEuclidean.compute_pairwise(points, &points.select_rows(queries));
    vector::map_in_place(distances.as_mut_slice(), |squared_distance| squared_distance.sqrt());
    distances
}

fn measure_sparse_distances(points: &SparseMatrix, queries: &[usize]) -> Matrix {
    let (row_count, column_count) = points.get_shape();
    let mut squared_norms = vec![0.0; row_count];
    let mut dot_products = Matrix::zeros(row_count, queries.len());
    for column in 0..column_count {
        for (row, value) in points.iter_column(column) {
            squared_norms[row] += value * value;
            let Ok(query_index) = queries.binary_search(&row) else { continue };
            for (other_row, other_value) in points.iter_column(column) {
                dot_products[(other_row, query_index)] += value * other_value;
            }
        }
    }
    dot_products.map_with_location(|row, query_index, dot_product| {
        (squared_norms[row] + squared_norms[queries[query_index]] - 2.0 * dot_product).max(0.0).sqrt()
    })
}
