//! Numeric columns as a scaled, centered matrix, and the inverse transform to the table's units.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use crate::base::{Error, Message, Result};
use crate::linalg::{self, Matrix, get_column, get_column_mut, vector};
use crate::table::Scaling;

/// Outside this range, fourth powers come close to overflowing or underflowing f64.
pub(crate) const SAFE_MAGNITUDES: RangeInclusive<f64> = 1e-60..=1e60;

/// A numeric or one-hot column on its way through preprocessing. NaN marks a missing value.
pub(crate) struct SourceColumn<'a> {
    pub name: Cow<'a, str>,
    pub values: Cow<'a, [f64]>,
    /// False once a step has dropped the column. It stays in the list, so that the indices do not change.
    pub is_used: bool,
}

/// How one column of the feature matrix was scaled: a source value equals `center + scale * preprocessed_value`.
#[derive(Clone, Debug)]
pub struct Feature {
    pub name: String,
    /// Its index among the source columns, which include the dropped ones.
    pub source_index: usize,
    pub center: f64,
    pub scale: f64,
    /// The mean after scaling, which centering subtracted.
    pub mean: f64,
    /// The sample variance after scaling.
    pub variance: f64,
    /// A bound on the error of a preprocessed value that is due to the rounding of the source value.
    rounding_error: f64,
}

#[derive(Debug)]
pub struct Features {
    /// Samples by features. It is always centered, so that a large offset cannot cause cancellation in a product.
    pub centered: Matrix,
    pub columns: Vec<Feature>,
    sources: Vec<SourceSummary>,
}

/// What is retained of a source column, whether it is used or dropped.
#[derive(Debug)]
struct SourceSummary {
    /// The column's name if it is dropped, and otherwise `None`.
    dropped_name: Option<String>,
    mean: f64,
}

impl Features {
    /// Centers and scales the used `source_columns`, which must have no missing values. Unless `scaling` is `None`,
    /// constant columns are dropped with a warning.
    pub(crate) fn new(source_columns: &[SourceColumn], scaling: Scaling, warnings: &mut Vec<Message>) -> Result<Self> {
        let row_count = source_columns[0].values.len();
        let used_count = source_columns.iter().filter(|source| source.is_used).count();
        let mut values = Vec::with_capacity(row_count * used_count);
        let mut columns = Vec::with_capacity(source_columns.len());
        let mut sources = Vec::with_capacity(source_columns.len());
        let mut constant_names = Vec::new();
        for (source_index, source) in source_columns.iter().enumerate() {
            if !source.is_used {
                let mean = vector::mean(&source.values);
                sources.push(SourceSummary { dropped_name: Some(source.name.to_string()), mean });
                continue;
            }
            let start = values.len();
            values.extend_from_slice(&source.values);
            let feature =
                linalg::call_uninlined(|| center_and_scale(&mut values[start..], &source.name, source_index, scaling))?;
            let is_dropped = feature.variance == 0.0 && scaling != Scaling::None;
            let dropped_name = is_dropped.then(|| source.name.to_string());
            sources.push(SourceSummary { dropped_name, mean: feature.center });
            if is_dropped {
                values.truncate(start);
                constant_names.push(feature.name);
            } else {
                columns.push(feature);
            }
        }
        check_variation(&columns, source_columns)?;
        if !constant_names.is_empty() {
            warnings.push(Message::ConstantColumnsDropped { column_names: constant_names });
        }
        Ok(Self { centered: Matrix::from_vec(row_count, columns.len(), values), columns, sources })
    }

    pub fn names(&self) -> Vec<String> {
        self.columns.iter().map(|feature| feature.name.clone()).collect()
    }

    /// The names of the source columns that preprocessing dropped.
    pub fn dropped_names(&self) -> Vec<String> {
        self.sources.iter().filter_map(|source| source.dropped_name.clone()).collect()
    }

    /// Each feature's mean after scaling and before centering.
    pub fn means(&self) -> Vec<f64> {
        self.columns.iter().map(|feature| feature.mean).collect()
    }

    /// For each feature, a bound on the error that its values inherit from the rounding of the source values.
    pub fn rounding_errors(&self) -> Vec<f64> {
        self.columns.iter().map(|feature| feature.rounding_error).collect()
    }

    pub fn total_variance(&self) -> f64 {
        self.columns.iter().map(|feature| feature.variance).sum()
    }

    /// The number of source columns, including the dropped ones.
    pub fn source_count(&self) -> usize {
        self.sources.len()
    }

    pub fn is_used(&self, source_index: usize) -> bool {
        self.sources[source_index].dropped_name.is_none()
    }

    /// Returns centered `points` with the means added back, for methods that depend on the origin.
    pub fn add_means(&self, points: &Matrix) -> Matrix {
        let mut uncentered = points.clone();
        linalg::shift_columns(&mut uncentered, &self.means(), 1.0);
        uncentered
    }

    /// Returns uncentered `points` with the means subtracted.
    pub fn subtract_means(&self, mut points: Matrix) -> Matrix {
        linalg::shift_columns(&mut points, &self.means(), -1.0);
        points
    }

    /// Returns (`points` + means) × `weights`, without copying `points`.
    pub fn multiply_uncentered(&self, points: &Matrix, weights: &Matrix) -> Matrix {
        let mut product = linalg::matmul(points, weights);
        let means = self.means();
        let offsets: Vec<f64> =
            (0..weights.ncols()).map(|index| vector::dot(&means, get_column(weights, index))).collect();
        linalg::shift_columns(&mut product, &offsets, 1.0);
        product
    }

    /// Adds the means to centered `points`, applies `map`, and subtracts the means from its result.
    pub fn map_uncentered(&self, points: &Matrix, map: impl Fn(&Matrix) -> Matrix) -> Matrix {
        self.subtract_means(map(&self.add_means(points)))
    }

    /// Returns the indices of the `count` features with the highest variance, in ascending order.
    pub fn select_most_variable(&self, count: usize) -> Vec<usize> {
        // Rounding to f32 makes standardized features tie exactly, so that the first ones are selected.
        let deviations: Vec<f64> =
            self.columns.iter().map(|feature| f64::from(feature.variance.sqrt() as f32)).collect();
        let mut indices = linalg::top_k_indices(&deviations, count);
        indices.sort_unstable();
        indices
    }

    /// Centers and scales `rows`, which has one column per source column, as the training rows were. A missing value
    /// is imputed with the training mean.
    pub fn transform(&self, rows: &Matrix) -> Matrix {
        Matrix::from_fn(rows.nrows(), self.columns.len(), |row, feature_index| {
            let feature = &self.columns[feature_index];
            let value = rows[(row, feature.source_index)];
            if value.is_nan() { 0.0 } else { (value - feature.center) / feature.scale }
        })
    }

    /// Undoes the centering and scaling of `points`. The result has one column per source column, and a dropped column
    /// is filled with its mean.
    pub fn inverse_transform(&self, points: &Matrix) -> Matrix {
        let mut rows =
            Matrix::from_fn(points.nrows(), self.sources.len(), |_, source_index| self.sources[source_index].mean);
        for (feature_index, feature) in self.columns.iter().enumerate() {
            vector::add_scaled(
                get_column_mut(&mut rows, feature.source_index),
                feature.scale,
                get_column(points, feature_index),
            );
        }
        rows
    }
}

/// Checks that the largest standard deviation among `features` is positive and within `SAFE_MAGNITUDES`.
fn check_variation(features: &[Feature], source_columns: &[SourceColumn]) -> Result<()> {
    let most_variable = features
        .iter()
        .max_by(|feature, other| feature.variance.total_cmp(&other.variance))
        .filter(|feature| feature.variance > 0.0)
        .ok_or(Error::ZeroVariance)?;
    if !SAFE_MAGNITUDES.contains(&most_variable.variance.sqrt()) {
        let magnitude = vector::find_max_abs(&source_columns[most_variable.source_index].values);
        return Err(Error::ExtremeValues { column: most_variable.name.clone(), magnitude });
    }
    Ok(())
}

/// Centers and scales one column in place. A constant column becomes zeros, with a variance of 0.
fn center_and_scale(values: &mut [f64], name: &str, source_index: usize, scaling: Scaling) -> Result<Feature> {
    let (min, max) = vector::find_min_max(values);
    let magnitude = max.max(-min);
    let range = max - min;
    // Values that differ only in their last bits, such as 0.3 and 0.1 + 0.2, count as equal.
    if range <= 2.0 * f64::EPSILON * magnitude {
        values.fill(0.0);
        return Ok(Feature {
            name: name.into(),
            source_index,
            center: min,
            scale: 1.0,
            mean: min,
            variance: 0.0,
            rounding_error: 0.0,
        });
    }
    if !range.is_normal() {
        return Err(Error::ExtremeValues { column: name.into(), magnitude });
    }
    // The sums are over values mapped to [0, 1], so that no offset or unit causes a loss of precision.
    let inverse_range = range.recip();
    let unit_mean = vector::sum_terms(values, min, |value| (value - min) * inverse_range) / values.len() as f64;
    // The mean is subtracted in two parts, because their sum would be rounded if `min` is large.
    let mean_above_min = unit_mean * range;
    values.iter_mut().for_each(|value| *value = (*value - min) - mean_above_min);
    let center = min + mean_above_min;
    let unit_sum_of_squares = vector::sum_terms(values, 0.0, |value| (value * inverse_range) * (value * inverse_range));
    let deviation = (unit_sum_of_squares / (values.len() - 1) as f64).sqrt() * range;
    let scale = match scaling {
        Scaling::None => 1.0,
        Scaling::Standard => deviation,
        Scaling::MinMax => range,
    };
    let mean = match scaling {
        Scaling::None => center,
        Scaling::Standard => 0.0,
        Scaling::MinMax => unit_mean,
    };
    if scaling != Scaling::None {
        let inverse_scale = scale.recip();
        values.iter_mut().for_each(|value| *value *= inverse_scale);
    }
    Ok(Feature {
        name: name.into(),
        source_index,
        center,
        scale,
        mean,
        variance: (deviation / scale).powi(2).max(f64::MIN_POSITIVE),
        rounding_error: f64::EPSILON * magnitude / scale,
    })
}
