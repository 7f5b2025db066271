//! The range of a numeric column.

use std::ops::RangeInclusive;

use crate::linalg::vector::{are_all_finite, find_min_max};

/// Without values, `min` is infinity and `max` is its negative.
#[derive(Clone, Copy)]
pub struct ValueRange {
    pub min: f64,
    pub max: f64,
    /// The number of values that are not missing.
    pub count: usize,
}

impl ValueRange {
    pub fn new<'a>(values: impl IntoIterator<Item = &'a f64>) -> Self {
        let mut range = Self { min: f64::INFINITY, max: f64::NEG_INFINITY, count: 0 };
        for &value in values {
            // A comparison with NaN is false.
            range.min = if value < range.min { value } else { range.min };
            range.max = if value > range.max { value } else { range.max };
            range.count += usize::from(!value.is_nan());
        }
        range
    }

    /// Like `new`, and faster if no value is missing.
    pub fn from_slice(values: &[f64]) -> Self {
        if values.is_empty() || !are_all_finite(values) {
            return Self::new(values);
        }
        let (min, max) = find_min_max(values);
        Self { min, max, count: values.len() }
    }

    pub fn is_within(&self, bounds: RangeInclusive<f64>) -> bool {
        bounds.contains(&self.min) && bounds.contains(&self.max)
    }
}

pub fn are_integers_or_missing(values: &[f64]) -> bool {
    values.iter().all(|value| value.is_nan() || value.fract() == 0.0)
}
