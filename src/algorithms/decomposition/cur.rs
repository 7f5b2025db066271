//! The CUR decomposition: a matrix approximated from a random sample of its own columns and rows.

use crate::algorithms::decomposition::linear_map::{LinearMap, reconstruct_from_axes};
use crate::algorithms::samples::{CenteredSamples, check_transform_input};
use crate::algorithms::validation::check_range;
use crate::base::random::Random;
use crate::base::{Error, Message, Result};
use crate::linalg::pairwise::compute_squared_row_norms;
use crate::linalg::{self, Matrix, Svd, compute_pseudo_inverse, copy_first_columns, matmul};

/// U has this many rows and columns at most, and is dense.
const MAX_DRAW_COUNT: usize = 5000;
/// Singular values of C U R below this fraction of the largest are rounding error.
const NOISE_RATIO: f64 = 1e-11;

/// The definition of U. W is the intersection of the sampled rows and columns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MiddleMatrix {
    /// C⁺ X R⁺, which minimizes the Frobenius norm of the error for the given C and R.
    Projection,
    /// W⁺, with W scaled like C and R.
    Intersection,
    /// The pseudo-inverse of the unscaled W with its singular values squared. Course notes often print it, but it does
    /// not approximate X.
    SquaredInverse,
}

/// The parameters of a CUR decomposition, X ≈ C U R. X is not centered.
///
/// ```
/// use eigenlens::Matrix;
/// use eigenlens::algorithms::decomposition::CurParams;
///
/// let rank_one = Matrix::from_fn(5, 4, |row, column| ((row + 1) * (column + 2)) as f64);
/// let cur = CurParams { draw_count: 3, component_count: 1, ..Default::default() }.fit(&rank_one)?;
/// assert_eq!(cur.column_indices().len(), 3);
/// assert!((cur.c() * cur.u() * cur.r() - rank_one).norm() < 1e-9);
/// # Ok::<(), eigenlens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CurParams {
    /// The number of columns, and of rows, that are sampled with replacement. From 1 to 5,000.
    pub draw_count: usize,
    pub middle_matrix: MiddleMatrix,
    /// The number of singular vectors of C U R that `transform` projects onto. From 1 to the smallest of `draw_count`
    /// and the data's dimensions. The model has fewer components if the rank of C U R is lower.
    pub component_count: usize,
    pub seed: u64,
}

impl Default for CurParams {
    fn default() -> Self {
        Self { draw_count: 8, middle_matrix: MiddleMatrix::Projection, component_count: 2, seed: 1 }
    }
}

impl CurParams {
    /// Decomposes `samples`, which has one row per sample.
    ///
    /// # Errors
    /// If `samples` has fewer than 2 rows, a non-finite value or no variation, if a parameter is out of range, or if
    /// C U R is zero.
    pub fn fit(&self, samples: &Matrix) -> Result<Cur> {
        CenteredSamples::new(samples)?;
        check_range("draw_count", self.draw_count, 1..=MAX_DRAW_COUNT)?;
        let max_rank = self.draw_count.min(samples.nrows()).min(samples.ncols());
        check_range("component_count", self.component_count, 1..=max_rank)?;
        self.fit_unchecked(samples, &[], &[])
    }

    /// Like `fit`, for valid parameters and finite `samples` that are not all zero. Unless they are empty,
    /// `chosen_columns` and `chosen_rows` replace the random draws; one that is all zeros is an error.
    pub(crate) fn fit_unchecked(
        &self,
        samples: &Matrix,
        chosen_columns: &[usize],
        chosen_rows: &[usize],
    ) -> Result<Cur> {
        let mut random = Random::new(self.seed);
        let mut draw = |label, squared_norms: &[f64], chosen: &[usize]| {
            // The random draws are always made, so that choosing the columns does not change the rows.
            let indices: Vec<usize> =
                (0..self.draw_count).map(|_| random.sample_weighted_index(squared_norms)).collect();
            if let Some(index) = chosen.iter().find(|&&index| squared_norms[index] == 0.0) {
                let actual = format!("{}, which is all zeros", index + 1);
                return Err(Error::InvalidParameter {
                    name: label,
                    expected: "ones with a probability above 0".into(),
                    actual,
                });
            }
            Ok(WeightedDraws::new(squared_norms, if chosen.is_empty() { indices } else { chosen.to_vec() }))
        };
        let columns = draw("Drawn columns", &compute_squared_column_norms(samples), chosen_columns)?;
        let rows = draw("Drawn rows", &compute_squared_row_norms(samples), chosen_rows)?;
        let factors = OuterFactors { c: columns.select_columns(samples), r: rows.select_rows(samples), columns, rows };
        let u = factors.compute_middle_matrix(samples, self.middle_matrix)?;
        let map = factors.compute_singular_map(&u)?;
        let component_count = self.component_count.min(map.rank());
        Ok(Cur { factors, u, middle_matrix: self.middle_matrix, map, component_count })
    }
}

pub(crate) fn compute_squared_column_norms(samples: &Matrix) -> Vec<f64> {
    samples.column_iter().map(|column| column.norm_squared()).collect()
}

/// A fitted CUR decomposition. See [`CurParams`] for an example.
#[derive(Clone, Debug)]
pub struct Cur {
    pub(crate) factors: OuterFactors,
    u: Matrix,
    pub(crate) middle_matrix: MiddleMatrix,
    /// The projection onto all singular vectors of C U R. It reads only the sampled columns of a row.
    pub(crate) map: LinearMap,
    pub(crate) component_count: usize,
}

impl Cur {
    /// Returns the sampled columns, each scaled by 1 / √(`draw_count` × its probability).
    pub fn c(&self) -> &Matrix {
        &self.factors.c
    }

    pub fn u(&self) -> &Matrix {
        &self.u
    }

    /// Returns the sampled rows, each scaled by 1 / √(`draw_count` × its probability).
    pub fn r(&self) -> &Matrix {
        &self.factors.r
    }

    /// Returns the source index of each column of C, in ascending order. An index may repeat.
    pub fn column_indices(&self) -> &[usize] {
        &self.factors.columns.indices
    }

    /// Returns the source index of each row of R, in ascending order. An index may repeat.
    pub fn row_indices(&self) -> &[usize] {
        &self.factors.rows.indices
    }

    /// Returns the weights that `transform` applies: components by features. They are zero for unsampled columns.
    pub fn components(&self) -> Matrix {
        self.get_weights().transpose()
    }

    /// Returns the scores of `samples`. Those of the training samples are the left singular vectors of C U R, times
    /// its singular values.
    ///
    /// # Errors
    /// If `samples` has no rows, a non-finite value, or another feature count than the training samples.
    pub fn transform(&self, samples: &Matrix) -> Result<Matrix> {
        check_transform_input(samples, self.map.encoder.nrows())?;
        Ok(matmul(samples, &self.get_weights()))
    }

    /// Returns `scores` times the transposed right singular vectors of C U R.
    ///
    /// # Errors
    /// If `scores` has no rows, a non-finite value, or not one column per component.
    pub fn inverse_transform(&self, scores: &Matrix) -> Result<Matrix> {
        check_transform_input(scores, self.component_count)?;
        Ok(self.map.inverse_transform(scores))
    }

    /// Returns features by components.
    pub(crate) fn get_weights(&self) -> Matrix {
        copy_first_columns(&self.map.encoder, self.component_count)
    }

    /// Returns the relative error of the truncated SVD of the training `samples` at the rank of C U R, which is a
    /// lower bound for the error of C U R.
    pub(crate) fn compute_svd_error(&self, samples: &Matrix, rounding_errors: &[f64]) -> Result<f64> {
        let rank = self.map.rank();
        let axes = linalg::compute_principal_axes(samples, rank, rounding_errors)?.vectors;
        Ok((reconstruct_from_axes(samples, &axes, rank) - samples).norm() / samples.norm())
    }

    /// Warns about `MiddleMatrix::SquaredInverse`, with its error on the training `samples`.
    pub(crate) fn list_warnings(&self, samples: &Matrix) -> Vec<Message> {
        if self.middle_matrix != MiddleMatrix::SquaredInverse {
            return Vec::new();
        }
        vec![Message::CurSquaredInverse { relative_error: self.factors.compute_relative_error(samples, &self.u) }]
    }
}

/// C and R. The `samples` that its methods take are the matrix that they were drawn from.
#[derive(Clone, Debug)]
pub(crate) struct OuterFactors {
    pub columns: WeightedDraws,
    pub rows: WeightedDraws,
    c: Matrix,
    r: Matrix,
}

impl OuterFactors {
    pub fn compute_middle_matrix(&self, samples: &Matrix, definition: MiddleMatrix) -> Result<Matrix> {
        match definition {
            MiddleMatrix::Projection => {
                Ok(matmul(&compute_pseudo_inverse(&self.c, 1)?, &matmul(samples, &compute_pseudo_inverse(&self.r, 1)?)))
            }
            MiddleMatrix::Intersection => compute_pseudo_inverse(&self.compute_intersection(samples, definition), 1),
            MiddleMatrix::SquaredInverse => compute_pseudo_inverse(&self.compute_intersection(samples, definition), 2),
        }
    }

    /// Returns W, which is scaled like C and R only for `MiddleMatrix::Intersection`.
    pub fn compute_intersection(&self, samples: &Matrix, definition: MiddleMatrix) -> Matrix {
        if definition == MiddleMatrix::Intersection {
            self.rows.select_rows(&self.c)
        } else {
            samples.select_rows(&self.rows.indices).select_columns(&self.columns.indices)
        }
    }

    /// Returns ‖C U R - X‖ / ‖X‖ in the Frobenius norm.
    pub fn compute_relative_error(&self, samples: &Matrix, u: &Matrix) -> f64 {
        (matmul(&self.c, &matmul(u, &self.r)) - samples).norm() / samples.norm()
    }

    /// Returns the map onto the singular vectors of C U R, from two thin SVDs and without forming that product.
    fn compute_singular_map(&self, u: &Matrix) -> Result<LinearMap> {
        // U R = left right', so that C U R = (C left) right'.
        let Svd { u: mut left, values, v: right } = linalg::compute_svd(&matmul(u, &self.r))?;
        linalg::scale_columns(&mut left, values);
        let Svd { values: singular_values, v: rotation, .. } = linalg::compute_svd(&matmul(&self.c, &left))?;
        let rank = singular_values.iter().filter(|&&value| value > NOISE_RATIO * singular_values[0]).count();
        if rank == 0 {
            return Err(Error::EmptyIntersection);
        }
        let rotation = copy_first_columns(&rotation, rank);
        let draw_weights = matmul(&left, &rotation);
        let mut encoder = Matrix::zeros(self.r.ncols(), rank);
        for (draw, (&column, scale)) in self.columns.indices.iter().zip(&self.columns.scales).enumerate() {
            let weights = encoder.row(column) + draw_weights.row(draw) * *scale;
            encoder.set_row(column, &weights);
        }
        Ok(LinearMap { encoder, decoder: matmul(&right, &rotation) }.normalize_signs())
    }
}

/// Indices that are drawn with replacement, with probability proportional to squared norm. Each field has one entry
/// per draw.
#[derive(Clone, Debug)]
pub(crate) struct WeightedDraws {
    /// In ascending order.
    pub indices: Vec<usize>,
    pub probabilities: Vec<f64>,
    /// 1 / √(draw count × probability)
    pub scales: Vec<f64>,
}

impl WeightedDraws {
    fn new(squared_norms: &[f64], mut indices: Vec<usize>) -> Self {
        let total: f64 = squared_norms.iter().sum();
        let draw_count = indices.len();
        indices.sort_unstable();
        let probabilities: Vec<f64> = indices.iter().map(|&index| squared_norms[index] / total).collect();
        let scales = probabilities.iter().map(|probability| (draw_count as f64 * probability).sqrt().recip()).collect();
        Self { indices, probabilities, scales }
    }

    /// Returns the drawn rows of `matrix`, scaled.
    fn select_rows(&self, matrix: &Matrix) -> Matrix {
        matrix.select_rows(&self.indices).map_with_location(|draw, _, value| value * self.scales[draw])
    }

    /// Returns the drawn columns of `matrix`, scaled.
    fn select_columns(&self, matrix: &Matrix) -> Matrix {
        matrix.select_columns(&self.indices).map_with_location(|_, draw, value| value * self.scales[draw])
    }
}
