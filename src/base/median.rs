//! The median.

/// Returns the median of `values`, which must not be empty, and leaves them sorted.
pub fn compute_median(values: &mut [f64]) -> f64 {
    values.sort_unstable_by(f64::total_cmp);
    f64::midpoint(values[(values.len() - 1) / 2], values[values.len() / 2])
}
