//! The leading eigenpairs of a double-centered symmetric matrix K that is too large to compute at once.
//!
//! This is subspace iteration in which each product K V is estimated from a sample of K's columns, by weighted least
//! squares. The estimate is exact if K's columns lie in the span of V, so its variance comes only from the part of K
//! that V does not capture. Each iteration draws a new sample, whose size doubles from the third iteration on. The
//! distance between the coordinates of consecutive iterations measures the error.

mod estimate;
mod exact;
mod solver;
mod subspace_iteration;

pub use estimate::SampledEigenpairs;
pub use solver::{SampledEigenParams, SampledEigensolver};
