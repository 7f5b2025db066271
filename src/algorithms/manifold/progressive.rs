//! The interface of a progressive solver: an `async` function that records its cost on a `WorkMeter`, and passes
//! successively better estimates to a callback.

use crate::base::work_meter::WorkMeter;
use crate::base::{Approximation, Error, Result};

/// Receives an estimate, and how it differs from the exact result: `None` if it does not.
pub(crate) type EstimateCallback<'a, T> = dyn FnMut(T, Option<Approximation>) + 'a;

/// Runs `solver` to completion, and returns its last estimate.
///
/// # Errors
/// The solver's own, or `Error::OutOfMemory` if its limits allowed no estimate.
pub(super) fn compute_final_estimate<T>(
    solver: impl AsyncFnOnce(&WorkMeter, &mut EstimateCallback<'_, T>) -> Result<()>,
) -> Result<(T, Option<Approximation>)> {
    let mut latest = None;
    let mut store_estimate = |estimate, approximation| latest = Some((estimate, approximation));
    WorkMeter::run_to_completion(async |meter| solver(meter, &mut store_estimate).await)?;
    latest.ok_or(Error::OutOfMemory)
}
