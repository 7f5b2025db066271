//! The kernel functions. Each is an elementwise function of a pairwise measure: a dot product or a distance.

use crate::algorithms::validation::{check_positive, check_range};
use crate::base::{Error, Result};
use crate::linalg::pairwise::{Measure, compute_squared_row_norms, normalize_rows};
use crate::linalg::vector::{self, f64x4};
use crate::linalg::{self, Matrix, exp_neg, tanh};

const MAX_DEGREE: i32 = 100;

/// The kernels are defined as in scikit-learn's `pairwise_kernels`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KernelKind {
    /// x · y
    Linear,
    /// (gamma x · y + coef0) ^ degree
    Poly,
    /// exp(-gamma ‖x - y‖²)
    Rbf,
    /// tanh(gamma x · y + coef0)
    Sigmoid,
    /// exp(-gamma ‖x - y‖₁)
    Laplacian,
    /// x · y / (‖x‖ ‖y‖)
    Cosine,
}

/// A kernel function. It ignores the parameters that its formula does not have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kernel {
    pub kind: KernelKind,
    /// Above zero.
    pub gamma: f64,
    /// From 1 to 100.
    pub degree: i32,
    pub coef0: f64,
}

impl Kernel {
    /// Returns a kernel with scikit-learn's defaults for `degree` (3) and `coef0` (1).
    pub fn new(kind: KernelKind, gamma: f64) -> Self {
        Self { kind, gamma, degree: 3, coef0: 1.0 }
    }

    /// Checks the parameters that the kernel's formula has.
    pub(crate) fn validate(&self) -> Result<()> {
        if !matches!(self.kind, KernelKind::Linear | KernelKind::Cosine) {
            check_positive("gamma", self.gamma)?;
        }
        if self.kind == KernelKind::Poly {
            check_range("degree", self.degree, 1..=MAX_DEGREE)?;
        }
        if matches!(self.kind, KernelKind::Poly | KernelKind::Sigmoid) && !self.coef0.is_finite() {
            let expected = "a finite number".into();
            return Err(Error::InvalidParameter { name: "coef0", expected, actual: self.coef0.to_string() });
        }
        Ok(())
    }

    /// Returns the offset that `prepare_points` adds to points that were centered on `mean`. It is zero for the kernels
    /// whose components do not depend on the origin, so that a large mean costs them no precision.
    pub(crate) fn get_input_offset(&self, mean: &[f64]) -> Vec<f64> {
        match self.kind {
            KernelKind::Linear | KernelKind::Rbf | KernelKind::Laplacian => vec![0.0; mean.len()],
            KernelKind::Poly | KernelKind::Sigmoid | KernelKind::Cosine => mean.to_vec(),
        }
    }

    /// Returns `centered` as the other methods take it: shifted by `input_offset` and, for the cosine kernel,
    /// normalized to unit rows, on which that kernel is a dot product.
    pub(crate) fn prepare_points(&self, centered: &Matrix, input_offset: &[f64]) -> Matrix {
        let mut points = centered.clone();
        linalg::shift_columns(&mut points, input_offset, 1.0);
        if self.kind == KernelKind::Cosine { normalize_rows(points) } else { points }
    }

    /// Returns the matrix whose entry (i, j) is k(row i of `left`, row j of `right`).
    pub(crate) fn compute_matrix(&self, left: &Matrix, right: &Matrix) -> Matrix {
        let mut values = self.get_measure().compute_pairwise(left, right);
        self.evaluate_in_place(values.as_mut_slice());
        values
    }

    /// Writes k(row i of `points`, `point`) to `output[i]`.
    pub(super) fn compute_column(self, points: &Matrix, point: &[f64], output: &mut [f64]) {
        self.get_measure().compute_to_point(points, point, output);
        self.evaluate_in_place(output);
    }

    /// Returns k(x, x) for each row x of `points`.
    pub(super) fn compute_diagonal(&self, points: &Matrix) -> Vec<f64> {
        let mut values = match self.get_measure() {
            Measure::Dot => compute_squared_row_norms(points),
            _ => vec![0.0; points.nrows()],
        };
        self.evaluate_in_place(&mut values);
        values
    }

    /// Returns false if a kernel matrix may have negative eigenvalues.
    pub(super) fn is_positive_semidefinite(&self) -> bool {
        self.kind != KernelKind::Sigmoid && (self.kind != KernelKind::Poly || self.coef0 >= 0.0)
    }

    pub(super) fn get_measure(&self) -> Measure {
        match self.kind {
            KernelKind::Rbf => Measure::SquaredEuclidean,
            KernelKind::Laplacian => Measure::Manhattan,
            _ => Measure::Dot,
        }
    }

    /// Replaces each of `measures` by the kernel's value.
    pub(super) fn evaluate_in_place(&self, measures: &mut [f64]) {
        let Self { gamma, degree, coef0, .. } = *self;
        match self.kind {
            KernelKind::Linear | KernelKind::Cosine => {}
            KernelKind::Rbf | KernelKind::Laplacian => {
                vector::map_in_place(measures, |distance| exp_neg(distance * gamma));
            }
            KernelKind::Poly => vector::map_in_place(measures, |dot| powi(dot * gamma + coef0, degree)),
            KernelKind::Sigmoid => vector::map_in_place(measures, |dot| tanh(dot * gamma + coef0)),
        }
    }

    /// Replaces each of `measures` by the kernel's derivative with respect to it. `values` has the kernel's values.
    pub(super) fn differentiate_in_place(&self, measures: &mut [f64], values: &[f64]) {
        let Self { gamma, degree, coef0, .. } = *self;
        let pairs = measures.iter_mut().zip(values);
        match self.kind {
            KernelKind::Linear | KernelKind::Cosine => measures.fill(1.0),
            KernelKind::Rbf | KernelKind::Laplacian => {
                pairs.for_each(|(derivative, value)| *derivative = -gamma * value);
            }
            KernelKind::Sigmoid => pairs.for_each(|(derivative, value)| *derivative = gamma * (1.0 - value * value)),
            KernelKind::Poly => vector::map_in_place(measures, |dot| {
                powi(dot * gamma + coef0, degree - 1) * (gamma * f64::from(degree))
            }),
        }
    }
}

/// Raises each lane of `base` to a nonnegative `exponent`.
fn powi(base: f64x4, exponent: i32) -> f64x4 {
    (0..exponent).fold(f64x4::ONE, |product, _| product * base)
}
