//! Full decompositions of dense matrices: symmetric eigendecomposition, SVD and Cholesky.

use faer::linalg::solvers::{Llt, Solve};
use faer::linalg::triangular_solve::solve_upper_triangular_in_place;
use faer::{Par, Side};

use crate::base::{Error, Message, Result};
use crate::linalg::faer_views::{as_faer, as_faer_mut, copy_from_faer};
use crate::linalg::{Matrix, matmul_nt, scale_columns, vector};

/// The pseudo-inverse treats singular values up to this fraction of the largest as zero.
const PSEUDO_INVERSE_CUTOFF: f64 = 1e-12;

/// Eigenvalues in descending order, and their eigenvectors as columns. There may be more values than vectors.
#[derive(Clone)]
pub struct Eigenpairs {
    pub values: Vec<f64>,
    pub vectors: Matrix,
    /// False if an iterative solver reached its maximum basis size first.
    pub has_converged: bool,
    /// For the principal axes of a wide matrix X, X times `vectors`, which is a by-product of computing them.
    pub scores: Option<Matrix>,
}

impl Eigenpairs {
    /// Keeps the first `count` values, and their vectors.
    #[inline(never)]
    pub fn truncate(&mut self, count: usize) {
        self.values.truncate(count);
        self.vectors.resize_horizontally_mut(count.min(self.vectors.ncols()), 0.0);
    }

    /// Keeps the values above `threshold`, and their vectors.
    #[inline(never)]
    pub fn retain_above(&mut self, threshold: f64) {
        self.truncate(self.values.iter().take_while(|&&value| value > threshold).count());
    }

    pub fn list_warnings(&self) -> Vec<Message> {
        if self.has_converged { Vec::new() } else { vec![Message::EigensolverNotConverged] }
    }
}

/// The thin singular value decomposition U diag(`values`) V', with `values` in descending order.
pub struct Svd {
    pub u: Matrix,
    pub values: Vec<f64>,
    pub v: Matrix,
}

/// Returns `matrix` divided by its largest magnitude, and that divisor. faer's thresholds assume entries of order 1.
fn scale_to_unit_magnitude(matrix: &Matrix) -> Result<(Matrix, f64)> {
    if !vector::are_all_finite(matrix.as_slice()) {
        return Err(Error::Overflow { operation: "the matrix to decompose" });
    }
    let scale = vector::find_max_abs(matrix.as_slice()).max(f64::MIN_POSITIVE);
    Ok((matrix / scale, scale))
}

fn create_failure(operation: &'static str, matrix: &Matrix) -> Error {
    Error::DecompositionFailed { operation, row_count: matrix.nrows(), column_count: matrix.ncols() }
}

/// Returns all eigenpairs of a symmetric `matrix`, as defined by its upper triangle.
pub fn compute_symmetric_eigenpairs(matrix: &Matrix) -> Result<Eigenpairs> {
    let (scaled, scale) = scale_to_unit_magnitude(matrix)?;
    let ascending =
        as_faer(&scaled).self_adjoint_eigen(Side::Upper).map_err(|_| create_failure("eigendecomposition", matrix))?;
    Ok(Eigenpairs {
        values: ascending.S().column_vector().iter().rev().map(|value| value * scale).collect(),
        vectors: copy_from_faer(ascending.U().reverse_cols()),
        has_converged: true,
        scores: None,
    })
}

pub fn compute_svd(matrix: &Matrix) -> Result<Svd> {
    let (scaled, scale) = scale_to_unit_magnitude(matrix)?;
    let factors = as_faer(&scaled).thin_svd().map_err(|_| create_failure("singular value decomposition", matrix))?;
    let values = factors.S().column_vector().iter().map(|value| value * scale).collect();
    Ok(Svd { u: copy_from_faer(factors.U()), values, v: copy_from_faer(factors.V()) })
}

/// Returns V S^-`power` U' for the SVD U S V' of `matrix`. A `power` of 1 gives the Moore-Penrose inverse.
pub fn compute_pseudo_inverse(matrix: &Matrix, power: i32) -> Result<Matrix> {
    let Svd { u, values, mut v } = compute_svd(matrix)?;
    let invert_value = |&value: &f64| if value > PSEUDO_INVERSE_CUTOFF * values[0] { value.powi(-power) } else { 0.0 };
    scale_columns(&mut v, values.iter().map(invert_value));
    Ok(matmul_nt(&v, &u))
}

/// Returns the solution X of L' X = `right_hand_side`, where L is the lower-triangular matrix `lower`.
pub fn solve_transposed_lower(lower: &Matrix, mut right_hand_side: Matrix) -> Matrix {
    solve_upper_triangular_in_place(as_faer(lower).transpose(), as_faer_mut(&mut right_hand_side), Par::Seq);
    right_hand_side
}

/// Solves linear systems through the Cholesky factorization A = L L'.
pub struct CholeskySolver(Llt<f64>);

impl CholeskySolver {
    /// Returns `None` if `matrix` is not positive definite.
    pub fn new(matrix: &Matrix) -> Option<Self> {
        as_faer(matrix).llt(Side::Lower).ok().map(Self)
    }

    /// Returns the solution X of A X = `right_hand_side`.
    pub fn solve(&self, mut right_hand_side: Matrix) -> Matrix {
        self.0.solve_in_place(as_faer_mut(&mut right_hand_side));
        right_hand_side
    }
}
