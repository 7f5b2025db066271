//! The input checks that this module's public `fit` functions share.

use crate::algorithms::samples::CenteredSamples;
use crate::algorithms::validation::check_range;
use crate::base::Result;
use crate::linalg::Matrix;

/// Checks that `samples` can have `component_count` components. Returns a centered copy, and the column means.
pub(super) fn prepare_training_data(samples: &Matrix, component_count: usize) -> Result<(Matrix, Vec<f64>)> {
    let centered = CenteredSamples::new(samples)?;
    check_range("component_count", component_count, 1..=centered.get_max_rank())?;
    Ok((centered.values, centered.mean))
}
