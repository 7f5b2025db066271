//! Distance metrics, each reduced to a squared Euclidean or Manhattan `Measure` between transformed points.

use crate::algorithms::neighbors::{Neighbor, SampleSource};
use crate::base::{Error, Result};
use crate::linalg::pairwise::{Measure, compute_squared_row_norms, normalize_rows};
use crate::linalg::{self, Matrix};

/// A row whose squared norm is at most this fraction of its value before row centering is only rounding error.
const MIN_SQUARED_NORM_RATIO: f64 = 1e-28;

/// The distance between two samples, as in `sklearn.metrics.pairwise_distances`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Metric {
    Euclidean,
    Manhattan,
    /// One minus the cosine of the angle between the samples, before column centering.
    Cosine,
    /// One minus the Pearson correlation between the samples.
    Correlation,
}

impl Metric {
    /// Returns the measure to compute between the rows that `transform_points` returns.
    pub(crate) fn get_measure(self) -> Measure {
        if self == Self::Manhattan { Measure::Manhattan } else { Measure::SquaredEuclidean }
    }

    /// Converts a `value` of this metric's measure to a distance.
    pub(crate) fn convert_to_distance(self, value: f64) -> f64 {
        match self {
            Self::Euclidean => value.sqrt(),
            Self::Manhattan => value,
            // For unit vectors, 1 - cosine is half the squared Euclidean distance.
            Self::Cosine | Self::Correlation => value / 2.0,
        }
    }

    /// Converts the values of this metric's measure in `neighbor_lists` to distances.
    pub(super) fn convert_neighbor_distances(self, neighbor_lists: &mut [Vec<Neighbor>]) {
        for neighbor in neighbor_lists.iter_mut().flatten() {
            neighbor.distance = self.convert_to_distance(neighbor.distance);
        }
    }

    /// Returns the points between which this metric's measure is computed: the centered `samples`, or unit vectors for
    /// `Cosine` and `Correlation`.
    ///
    /// # Errors
    /// `Error::NoDirection` if a row is zero (`Cosine`) or constant (`Correlation`).
    pub(crate) fn transform_points(self, samples: &dyn SampleSource) -> Result<Matrix> {
        let mut points = samples.get_centered_samples().clone();
        if matches!(self, Self::Euclidean | Self::Manhattan) {
            return Ok(points);
        }
        linalg::shift_columns(&mut points, &samples.get_column_means(), 1.0);
        let original_squared_norms = compute_squared_row_norms(&points);
        if self == Self::Correlation {
            let row_means = points.column_mean();
            points.column_iter_mut().for_each(|mut column| column -= &row_means);
        }
        let zero_row = compute_squared_row_norms(&points)
            .into_iter()
            .zip(original_squared_norms)
            .position(|(squared_norm, original)| squared_norm <= MIN_SQUARED_NORM_RATIO * original);
        if let Some(row) = zero_row {
            let metric = if self == Self::Cosine { "cosine" } else { "correlation" };
            return Err(Error::ZeroNormRow { row: samples.get_sample_name(row), metric });
        }
        Ok(normalize_rows(points))
    }
}
