//! Dot products and distances between sets of points, which are the rows of a matrix.

use crate::base::work_meter::NANOSECOND;
use crate::linalg::{Matrix, copy_row, get_column, get_column_mut, matmul_nt, vector};

/// A function of two points that is a sum over their coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Dot,
    SquaredEuclidean,
    Manhattan,
}

/// Up to this many columns, direct loops are faster than a matrix product.
const MAX_DIRECT_COLUMN_COUNT: usize = 6;

impl Measure {
    /// Returns the cost of one entry of `compute_pairwise` for points of `column_count` coordinates, in seconds.
    pub fn get_cost(self, column_count: usize) -> f64 {
        let nanoseconds_per_column = if self == Self::Manhattan { 0.6 } else { 0.3 };
        column_count as f64 * nanoseconds_per_column * NANOSECOND
    }

    /// Writes the measure between `point` and each of the first `output.len()` rows of `points` to `output`.
    pub fn compute_to_point(self, points: &Matrix, point: &[f64], output: &mut [f64]) {
        output.fill(0.0);
        for (j, &coordinate) in point.iter().enumerate() {
            let pairs = output.iter_mut().zip(get_column(points, j));
            match self {
                Self::Dot => pairs.for_each(|(sum, value)| *sum += value * coordinate),
                Self::SquaredEuclidean => {
                    pairs.for_each(|(sum, value)| *sum += (value - coordinate) * (value - coordinate));
                }
                Self::Manhattan => pairs.for_each(|(sum, value)| *sum += (value - coordinate).abs()),
            }
        }
    }

    /// Returns the gradient, with respect to `point`, of the weighted sum of its measures to the rows of `points`.
    pub fn compute_weighted_gradient(self, points: &Matrix, point: &[f64], weights: &[f64]) -> Vec<f64> {
        let compute_partial_derivative = |(j, &coordinate): (usize, &f64)| match self {
            Self::Dot => vector::dot(get_column(points, j), weights),
            Self::SquaredEuclidean => {
                2.0 * vector::sum_pair_terms(get_column(points, j), weights, |value, weight| {
                    (coordinate - value) * weight
                })
            }
            Self::Manhattan => vector::sum_pair_terms(get_column(points, j), weights, |value, weight| {
                let difference = coordinate - value;
                weight.flipsign(difference) & difference.simd_ne(vector::f64x4::ZERO)
            }),
        };
        point.iter().enumerate().map(compute_partial_derivative).collect()
    }

    /// Returns the matrix whose entry (i, j) is the measure between row i of `left` and row j of `right`.
    /// Squared distances are accurate only if the points are approximately centered.
    pub fn compute_pairwise(self, left: &Matrix, right: &Matrix) -> Matrix {
        if self == Self::Manhattan || left.ncols() <= MAX_DIRECT_COLUMN_COUNT {
            let mut result = Matrix::zeros(left.nrows(), right.nrows());
            for j in 0..right.nrows() {
                self.compute_to_point(left, &copy_row(right, j), get_column_mut(&mut result, j));
            }
            return result;
        }
        let mut result = matmul_nt(left, right);
        if self == Self::SquaredEuclidean {
            let left_squared_norms = compute_squared_row_norms(left);
            for (j, right_squared_norm) in compute_squared_row_norms(right).into_iter().enumerate() {
                for (entry, left_squared_norm) in get_column_mut(&mut result, j).iter_mut().zip(&left_squared_norms) {
                    let squared_norm_sum = left_squared_norm + right_squared_norm;
                    let distance = squared_norm_sum - 2.0 * *entry;
                    // For equal points the difference is rounding error, and their distance must be exactly zero.
                    *entry = if distance > 1e-14 * squared_norm_sum { distance } else { 0.0 };
                }
            }
        }
        result
    }
}

#[inline(never)]
pub fn compute_squared_row_norms(points: &Matrix) -> Vec<f64> {
    let mut squared_norms = vec![0.0; points.nrows()];
    Measure::SquaredEuclidean.compute_to_point(points, &vec![0.0; points.ncols()], &mut squared_norms);
    squared_norms
}

/// Scales each row of `points` to unit Euclidean norm. A row of zeros is unchanged.
pub fn normalize_rows(mut points: Matrix) -> Matrix {
    let mut norms = compute_squared_row_norms(&points);
    vector::map_in_place(&mut norms, |squared_norm| squared_norm.sqrt());
    for j in 0..points.ncols() {
        let entries = get_column_mut(&mut points, j).iter_mut().zip(&norms);
        entries.for_each(|(value, norm)| *value /= norm.max(f64::MIN_POSITIVE));
    }
    points
}
