//! The leading eigenpairs of a full kernel matrix, centered in feature space.

use crate::algorithms::kernel::matrix_f32::KernelF32;
use crate::algorithms::kernel::{Kernel, KernelKind};
use crate::base::{Error, Result};
use crate::linalg::{self, Accuracy, Eigenpairs, Matrix, vector};

/// Eigenvalues below this fraction of the kernel matrix's magnitude are rounding error.
const NOISE_RATIO: f64 = 1e-12;

pub(super) struct CenteredKernelEigen {
    pub eigen: Eigenpairs,
    /// Of the uncentered matrix.
    pub column_means: Vec<f64>,
    /// Of the centered matrix.
    pub trace: f64,
    /// The scale of the uncentered matrix, to which rounding errors are proportional.
    pub magnitude: f64,
}

impl CenteredKernelEigen {
    /// Returns at least `component_count` eigenpairs, in double precision.
    pub fn compute_f64(kernel: Kernel, points: &Matrix, component_count: usize) -> Result<Self> {
        Self::from_matrix(kernel, kernel.compute_matrix(points, points), component_count)
    }

    /// Returns at least `component_count` eigenpairs of `matrix`, which has the uncentered values of `kernel`.
    pub fn from_matrix(kernel: Kernel, mut matrix: Matrix, component_count: usize) -> Result<Self> {
        check_bandwidth(kernel, &matrix)?;
        let magnitude = matrix.diagonal().abs().sum().max(vector::find_max_abs(matrix.as_slice()));
        let column_means = linalg::double_center(&mut matrix);
        let eigen = linalg::compute_leading_eigenpairs(&matrix, component_count)?;
        Ok(Self { eigen, column_means, trace: matrix.trace(), magnitude })
    }

    /// Returns `None` if single precision cannot distinguish the requested eigenvalues, or the off-diagonal kernel
    /// values, from rounding error.
    pub fn compute_f32(kernel: Kernel, points: &Matrix, component_count: usize) -> Result<Option<Self>> {
        let row_count = points.nrows();
        let Some(kernel_f32) = KernelF32::new(kernel, points).filter(|_| 20 * component_count < row_count) else {
            return Ok(None);
        };
        let multiply = kernel_f32.create_matrix_operator(points);
        let column_means: Vec<f64> = multiply(&Matrix::repeat(row_count, 1, 1.0 / row_count as f64)).data.into();
        // The diagonal is 1, so a column sum just above 1 means that the point has no neighbor within the bandwidth.
        let connected_count = column_means.iter().filter(|&&mean| mean * row_count as f64 > 1.01).count();
        if 2 * connected_count < row_count {
            return Ok(None);
        }
        let center = |mut block: Matrix| {
            linalg::center_columns(&mut block);
            block
        };
        let multiply_centered = |block: &Matrix| center(multiply(&center(block.clone())));
        let eigen =
            linalg::compute_operator_eigenpairs(&multiply_centered, row_count, component_count, Accuracy::Reduced)?;
        // It approximates the largest eigenvalue of the uncentered matrix.
        let mean_row_sum = vector::sum(&column_means);
        let uncentered_trace = row_count as f64;
        let is_accurate = eigen.values[component_count - 1] > 1e-4 * mean_row_sum;
        let trace = uncentered_trace - mean_row_sum;
        Ok(is_accurate.then_some(Self { eigen, column_means, trace, magnitude: uncentered_trace }))
    }

    /// Drops the eigenvalues that are not positive beyond rounding error. Returns the training rows' scores, and the
    /// weights and offsets that give a point's scores from its uncentered kernel values.
    pub fn compute_projection(&mut self) -> Result<(Matrix, Matrix, Vec<f64>)> {
        drop_noise_eigenvalues(&mut self.eigen, self.magnitude)?;
        let mut scores = self.eigen.vectors.clone();
        let mut weights = self.eigen.vectors.clone();
        linalg::scale_columns(&mut scores, self.eigen.values.iter().map(|value| value.sqrt()));
        linalg::scale_columns(&mut weights, self.eigen.values.iter().map(|value| value.sqrt().recip()));
        // Weights that sum to zero center the kernel row of a new point.
        linalg::center_columns(&mut weights);
        let compute_offset = |component| vector::dot(linalg::get_column(&weights, component), &self.column_means);
        let score_offsets = (0..weights.ncols()).map(compute_offset).collect();
        Ok((scores, weights, score_offsets))
    }
}

/// Drops the eigenvalues that are rounding error in a kernel matrix of this `magnitude`. Fails if none remains.
pub(super) fn drop_noise_eigenvalues(eigen: &mut Eigenpairs, magnitude: f64) -> Result<()> {
    eigen.retain_above(NOISE_RATIO * magnitude);
    if eigen.values.is_empty() { Err(Error::KernelConstant) } else { Ok(()) }
}

/// Fails if under 10 % of the `columns` of a kernel matrix have a neighbor within the bandwidth. The matrix is then
/// close to the identity, whose eigenvectors are arbitrary.
pub(super) fn check_bandwidth(kernel: Kernel, columns: &Matrix) -> Result<()> {
    let has_neighbor =
        |index: &usize| linalg::get_column(columns, *index).iter().any(|value| (1e-4..1.0).contains(value));
    let is_nearly_constant = || columns.iter().all(|&value| value > 0.5);
    let has_few_distinct_points = || columns.mean() > 0.2 && columns.nrows() > 10;
    let is_too_narrow = matches!(kernel.kind, KernelKind::Rbf | KernelKind::Laplacian)
        && 10 * (0..columns.ncols()).filter(has_neighbor).count() < columns.ncols()
        && !is_nearly_constant()
        && !has_few_distinct_points();
    if is_too_narrow { Err(Error::KernelTooNarrow { gamma: kernel.gamma }) } else { Ok(()) }
}
