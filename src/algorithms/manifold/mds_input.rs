//! The input that classical MDS and SMACOF share.

use std::rc::Rc;

use crate::algorithms::neighbors::sample_source::format_row_number;
use crate::algorithms::neighbors::{Distances, Metric};
use crate::algorithms::samples::CenteredSamples;
use crate::algorithms::validation::{check_magnitude, check_samples};
use crate::base::{Error, Result};
use crate::linalg::{Matrix, get_column, vector};

/// The two distances between a pair of rows may differ by this fraction of the larger one.
const SYMMETRY_TOLERANCE: f64 = 1e-10;

pub(crate) struct MdsInput {
    pub distances: Distances,
    /// The absolute rounding error of each feature, below which a principal component is dropped.
    /// Empty for precomputed distances.
    pub rounding_errors: Vec<f64>,
}

impl MdsInput {
    /// Validates raw `samples`, with one row per sample.
    pub(super) fn from_samples(samples: &Matrix, metric: Metric) -> Result<Self> {
        let distances = Distances::from_samples(&CenteredSamples::new(samples)?, metric)?;
        let get_rounding_error = |index| f64::EPSILON * vector::find_max_abs(get_column(samples, index));
        Ok(Self { distances, rounding_errors: (0..samples.ncols()).map(get_rounding_error).collect() })
    }

    /// Validates that `distances` is square, symmetric and non-negative, with a zero diagonal.
    pub(super) fn from_precomputed(distances: &Matrix) -> Result<Self> {
        check_samples(distances, 2)?;
        check_magnitude(distances)?;
        if !distances.is_square() || distances.diagonal().iter().any(|&distance| distance != 0.0) {
            return Err(Error::NotSquare { row_count: distances.nrows() });
        }
        for j in 0..distances.ncols() {
            for i in 0..j {
                check_distance_pair(i, j, distances[(i, j)], distances[(j, i)])?;
            }
        }
        // `abs` clears the sign of -0.0, because distances are sorted by their bit patterns.
        Ok(Self { distances: Distances::Precomputed(Rc::new(distances.abs())), rounding_errors: Vec::new() })
    }
}

fn check_distance_pair(first_row: usize, second_row: usize, forward: f64, backward: f64) -> Result<()> {
    let is_negative = forward.min(backward) < 0.0;
    if !is_negative && (forward - backward).abs() <= SYMMETRY_TOLERANCE * forward.max(backward) {
        return Ok(());
    }
    let from = format_row_number(first_row);
    let to = format_row_number(second_row);
    Err(if is_negative {
        Error::InvalidDistance { from, to, reason: "negative" }
    } else {
        Error::AsymmetricDistances { from, to, forward, backward }
    })
}
