//! The smallest eigenpairs of A'A other than the constant vector, for a sparse square A whose rows sum to zero.
//!
//! Shift-invert is exact, but needs a Cholesky factor, which has much fill-in unless the graph of A is low-dimensional.
//! Preconditioned subspace iteration needs only A, but is slow where the eigenvalues are tiny, as on such graphs.

mod csr_matrix;
mod iterative;
mod preconditioner;
mod shift_invert;

pub use csr_matrix::CsrMatrix;
pub use iterative::IterativeSolver;
pub use preconditioner::LANE_COUNT;
pub use shift_invert::ShiftInvertSolver;
