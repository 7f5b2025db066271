//! SMACOF: metric and non-metric multidimensional scaling by stress majorization, started from classical MDS.
//!
//! `solver` iterates in double precision, one update per step. `large_input` is the progressive solver for more rows
//! than that can hold. Each has its own implementation of the update, the Guttman transform.

pub mod guttman;
pub mod guttman_f32;
pub mod large_input;
pub mod model;
pub mod solver;

pub use model::{Smacof, SmacofParams};
pub(crate) use solver::SmacofSolver;
