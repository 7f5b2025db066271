//! The worked example: each step of a method as a formula and printed matrices.
//!
//! Each method has a table of `Step`s, which holds all text, and one function that fills a `Worksheet` with the matrices
//! that the steps name. That function computes only the printed corner of a matrix that the fit does not have.

pub mod cca;
pub mod cur;
mod double_centering;
pub mod kernel_pca;
pub mod lda;
pub mod learning;
pub mod lle;
mod low_rank;
pub mod mds;
pub mod pca;
mod preprocessing;
mod step;
pub mod svd;
mod worksheet;

pub(crate) use low_rank::Decomposition;
use step::{Step, list_steps};
use worksheet::{Dimension, Worksheet};

/// A dimension of up to this length is printed in full.
pub(super) const MAX_FULL_LENGTH: usize = 12;
/// Of a longer dimension, this many entries are printed.
pub(super) const CORNER_LENGTH: usize = 5;
