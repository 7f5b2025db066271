//! Input checks for the public `fit` and `transform` functions.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::base::{Error, Result};
use crate::linalg::{Matrix, vector};

/// Outside this range of magnitudes, fourth powers overflow or underflow f64.
const SAFE_MAGNITUDES: RangeInclusive<f64> = 1e-60..=1e60;

/// Checks that `samples` has a column and at least `min_row_count` rows, and that all of its values are finite.
pub(crate) fn check_samples(samples: &Matrix, min_row_count: usize) -> Result<()> {
    if samples.ncols() == 0 {
        return Err(Error::NoFeatures);
    }
    if samples.nrows() < min_row_count {
        return Err(Error::TooFewRows { min_count: min_row_count, actual: samples.nrows() });
    }
    match samples.iter().position(|value| !value.is_finite()) {
        Some(index) => Err(Error::NotFinite {
            column: format!("x{}", index / samples.nrows() + 1),
            row: index % samples.nrows() + 1,
        }),
        None => Ok(()),
    }
}

/// Checks `samples` for a fitted model that expects `column_count` columns.
pub(crate) fn check_new_samples(samples: &Matrix, column_count: usize) -> Result<()> {
    if samples.ncols() != column_count {
        return Err(Error::LengthMismatch { unit: "columns", expected: column_count, actual: samples.ncols() });
    }
    check_samples(samples, 0)
}

/// Checks that the parameter `name` has a `value` within `range`.
pub(crate) fn check_range<T: PartialOrd + Display>(
    name: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Error::InvalidParameter {
        name,
        expected: format!("from {} to {}", range.start(), range.end()),
        actual: value.to_string(),
    })
}

/// Checks that the parameter `name` has a finite `value` above zero.
pub(crate) fn check_positive(name: &'static str, value: f64) -> Result<()> {
    if value > 0.0 && value.is_finite() {
        return Ok(());
    }
    Err(Error::InvalidParameter { name, expected: "a number above zero".into(), actual: value.to_string() })
}

/// Checks that the largest magnitude in `samples` is zero or within `SAFE_MAGNITUDES`.
pub(crate) fn check_magnitude(samples: &Matrix) -> Result<()> {
    let magnitude = vector::find_max_abs(samples.as_slice());
    if magnitude == 0.0 || SAFE_MAGNITUDES.contains(&magnitude) {
        return Ok(());
    }
    let (_, column) = samples.iamax_full();
    Err(Error::ExtremeValues { column: format!("x{}", column + 1), magnitude })
}
