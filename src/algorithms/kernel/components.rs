//! The principal components of a kernel's feature space, and their construction from each solver's output.

use crate::algorithms::decomposition::rank_cache::LowRank;
use crate::algorithms::kernel::Kernel;
use crate::algorithms::kernel::cholesky::PivotedCholesky;
use crate::algorithms::kernel::eigendecomposition::{CenteredKernelEigen, drop_noise_eigenvalues};
use crate::algorithms::kernel::matrix_f32::KernelF32;
use crate::base::{Approximation, Error, Message, Result};
use crate::linalg::{
    self, Accuracy, Eigenpairs, Matrix, SampledEigenpairs, copy_first_columns, matmul, matmul_tn, vector,
};

/// Up to this many rows, the full kernel matrix is cheap enough that no Cholesky factor is tried.
const MAX_SMALL_ROW_COUNT: usize = 400;
/// Above this many rows, results must be accurate only to 1e-4, and single precision is used where it achieves that.
const MAX_FULL_ACCURACY_ROW_COUNT: usize = 2000;
/// The full kernel matrix of this many rows takes 290 MB.
pub(super) const MAX_FULL_MATRIX_ROW_COUNT: usize = 6000;
/// The trace error of a Cholesky factor, relative to the smallest eigenvalue that only pre-images need. The pre-images
/// then move by about 1e-5 of the data's scale, which is below the tolerance of their search.
const PREIMAGE_ERROR_RATIO: f64 = 0.03;
/// Points are transformed this many at a time, which bounds the size of the kernel matrix between them and the basis.
const TRANSFORM_BATCH_SIZE: usize = 256;

/// The score of a point x on component c is `sum_i weights[i, c] kernel(basis[i], x) - score_offsets[c]`.
#[derive(Clone, Debug)]
pub(crate) struct KernelComponents {
    pub(super) kernel: Kernel,
    /// From `Kernel::get_input_offset`.
    pub(super) input_offset: Vec<f64>,
    /// From `Kernel::prepare_points`: every training row, or a subset whose images span those of all rows.
    pub(super) basis: Matrix,
    pub(super) weights: Matrix,
    pub(super) score_offsets: Vec<f64>,
    /// The mean of the training rows in feature space, as weights on the basis.
    pub(super) mean_weights: Vec<f64>,
    /// Training rows by components.
    pub scores: Matrix,
    /// Along each component, with n - 1 degrees of freedom. There may be more than `scores` has columns.
    pub variances: Vec<f64>,
    pub total_variance: f64,
    pub(super) warnings: Vec<Message>,
    /// Set for an inexact result of a blocking fit. A progressive fit passes it beside each estimate instead.
    pub approximation: Option<Approximation>,
}

/// How many components to fit.
#[derive(Clone, Copy)]
pub(crate) struct ComponentCounts {
    /// The leading ones, which need full accuracy.
    pub exact: usize,
    /// Including those that only pre-images and the scree plot use.
    pub total: usize,
}

impl LowRank for KernelComponents {
    fn rank(&self) -> usize {
        self.scores.ncols()
    }
}

impl KernelComponents {
    /// Returns the scores of `centered` on the first `component_count` components.
    pub fn transform(&self, centered: &Matrix, component_count: usize) -> Matrix {
        self.transform_prepared(&self.kernel.prepare_points(centered, &self.input_offset), component_count)
    }

    /// Returns the fraction of the total variance of each of the first `component_count` components.
    pub fn compute_variance_ratios(&self, component_count: usize) -> Vec<f64> {
        self.variances.iter().take(component_count).map(|variance| variance / self.total_variance).collect()
    }

    /// Returns the solver's warnings, and one about near-equal eigenvalues among the first `axis_count`.
    pub fn list_warnings(&self, axis_count: usize) -> Vec<Message> {
        let mut warnings = self.warnings.clone();
        warnings.extend(linalg::check_eigengaps(&self.variances, axis_count));
        warnings
    }

    fn transform_prepared(&self, points: &Matrix, component_count: usize) -> Matrix {
        let weights = copy_first_columns(&self.weights, component_count);
        let mut scores = Matrix::zeros(points.nrows(), weights.ncols());
        for start in (0..points.nrows()).step_by(TRANSFORM_BATCH_SIZE) {
            let batch = points.rows(start, TRANSFORM_BATCH_SIZE.min(points.nrows() - start)).into_owned();
            let batch_scores = matmul_tn(&self.kernel.compute_matrix(&self.basis, &batch), &weights);
            scores.rows_mut(start, batch.nrows()).copy_from(&batch_scores);
        }
        linalg::shift_columns(&mut scores, &self.score_offsets[..weights.ncols()], -1.0);
        scores
    }

    /// Fits at least `counts.total` components without sampling. `points` were prepared with `input_offset`.
    /// Returns `None` if both a Cholesky factor and the full kernel matrix would be too large.
    pub(super) fn fit_directly(
        kernel: Kernel,
        input_offset: &[f64],
        points: &Matrix,
        counts: ComponentCounts,
    ) -> Result<Option<Self>> {
        let row_count = points.nrows();
        if !vector::are_all_finite(&kernel.compute_diagonal(points)) {
            return Err(Error::Overflow { operation: "the kernel matrix" });
        }
        let low_rank_fit = if row_count > MAX_SMALL_ROW_COUNT && kernel.is_positive_semidefinite() {
            Self::fit_with_cholesky(kernel, input_offset, points, counts)?
        } else {
            None
        };
        let mut components = match low_rank_fit {
            Some(components) => components,
            None if row_count <= MAX_FULL_MATRIX_ROW_COUNT => {
                Self::fit_with_full_matrix(kernel, input_offset, points, counts.total)?
            }
            None => return Ok(None),
        };
        components.normalize_signs();
        Ok(Some(components))
    }

    /// Negates each component whose largest-magnitude training score is negative.
    fn normalize_signs(&mut self) {
        let signs = linalg::compute_signs(&self.scores);
        linalg::scale_columns(&mut self.scores, signs.clone());
        linalg::scale_columns(&mut self.weights, signs.clone());
        for (offset, sign) in self.score_offsets.iter_mut().zip(signs) {
            *offset *= sign;
        }
    }

    pub(super) fn from_sampled_eigen(
        kernel: Kernel,
        input_offset: &[f64],
        points: &Matrix,
        eigen: SampledEigenpairs,
    ) -> Self {
        let degrees_of_freedom = (points.nrows() - 1) as f64;
        let trace = eigen.trace.max(vector::sum(&eigen.positive_values));
        let mut components = Self {
            kernel,
            input_offset: input_offset.to_vec(),
            basis: points.select_rows(&eigen.column_indices),
            score_offsets: vec![0.0; eigen.weights.ncols()],
            weights: eigen.weights,
            mean_weights: eigen.mean_weights,
            scores: eigen.scores,
            variances: eigen.positive_values.iter().map(|value| value / degrees_of_freedom).collect(),
            total_variance: trace / degrees_of_freedom,
            warnings: if kernel.is_positive_semidefinite() { Vec::new() } else { vec![Message::IndefiniteKernel] },
            approximation: None,
        };
        // Every row's uncentered projection exceeds its score by the same offsets, up to rounding, so 8 rows suffice.
        let rows: Vec<usize> = (0..8).collect();
        let projections = components.transform_prepared(&points.select_rows(&rows), components.weights.ncols());
        components.score_offsets = linalg::compute_column_means(&(projections - components.scores.select_rows(&rows)));
        components
    }

    fn fit_with_full_matrix(
        kernel: Kernel,
        input_offset: &[f64],
        points: &Matrix,
        component_count: usize,
    ) -> Result<Self> {
        let row_count = points.nrows();
        let single_precision_eigen = if row_count > MAX_FULL_ACCURACY_ROW_COUNT {
            CenteredKernelEigen::compute_f32(kernel, points, component_count)?
        } else {
            None
        };
        let mut centered = match single_precision_eigen {
            Some(eigen) => eigen,
            None => CenteredKernelEigen::compute_f64(kernel, points, component_count)?,
        };
        let mut warnings = centered.eigen.list_warnings();
        let mut trace = centered.trace;
        if !kernel.is_positive_semidefinite() {
            // Negative eigenvalues reduce the trace, so ratios refer to the sum of the computed positive ones.
            trace = trace.max(centered.eigen.values.iter().filter(|&&value| value > 0.0).sum());
            warnings.push(Message::IndefiniteKernel);
        }
        let (scores, weights, score_offsets) = centered.compute_projection()?;
        let degrees_of_freedom = (row_count - 1) as f64;
        Ok(Self {
            kernel,
            input_offset: input_offset.to_vec(),
            basis: points.clone(),
            weights,
            score_offsets,
            mean_weights: vec![1.0 / row_count as f64; row_count],
            scores,
            variances: centered.eigen.values.iter().map(|value| value / degrees_of_freedom).collect(),
            total_variance: trace / degrees_of_freedom,
            warnings,
            approximation: None,
        })
    }

    /// Computes the PCA of a Cholesky factor, which is extended until its error is far below the smallest requested
    /// eigenvalue. Returns `None` if that requires a rank at which another solver is faster.
    fn fit_with_cholesky(
        kernel: Kernel,
        input_offset: &[f64],
        points: &Matrix,
        counts: ComponentCounts,
    ) -> Result<Option<Self>> {
        let row_count = points.nrows();
        let tolerance = if row_count <= MAX_FULL_ACCURACY_ROW_COUNT { 1e-5 } else { 1e-4 };
        let component_count = counts.total;
        let max_rank = get_max_cholesky_rank(kernel, points);
        let mut cholesky = PivotedCholesky::new(kernel, points);
        let initial_error = tolerance * cholesky.get_trace();
        if component_count >= max_rank || !cholesky.extend_to_error(initial_error, max_rank) {
            return Ok(None);
        }
        // If only a few leading eigenvalues set the limit, their scores need a tighter one to be accurate to 1e-6.
        let has_margin = (1..component_count).contains(&counts.exact);
        let mut target_error = if has_margin { initial_error / 8.0 } else { initial_error };
        let exact_error_ratio = if has_margin { 2.5 * tolerance } else { 10.0 * tolerance };
        while cholesky.extend_to_error(target_error, max_rank) {
            if cholesky.pivots.is_empty() {
                return Err(Error::KernelConstant);
            }
            // The rows of the factor are the points' coordinates in feature space.
            let mut factor = cholesky.copy_factor();
            let lower_triangle = factor.select_rows(&cholesky.pivots);
            let factor_means = linalg::center_columns(&mut factor);
            let mut eigen = compute_factor_eigen(&factor, component_count)?;
            let error = cholesky.get_error();
            let get_last_value = |count: usize| eigen.values.get(count - 1).map_or(0.0, |value| value.max(0.0));
            let mut max_error = PREIMAGE_ERROR_RATIO * get_last_value(component_count);
            if counts.exact > 0 {
                max_error = max_error.min(exact_error_ratio * get_last_value(counts.exact));
            }
            if error > max_error && !cholesky.has_full_rank() {
                target_error = (0.5 * max_error).max(1e-4 * error);
                continue;
            }
            // Beyond the requested components, only eigenvalues well above the error are reliable enough to report.
            eigen.retain_above((100.0 * error).min(0.999 * get_last_value(component_count)));
            drop_noise_eigenvalues(&mut eigen, cholesky.get_trace())?;
            let axes = copy_first_columns(&eigen.vectors, component_count);
            let degrees_of_freedom = (row_count - 1) as f64;
            let factor_means = Matrix::from_vec(factor_means.len(), 1, factor_means);
            return Ok(Some(Self {
                kernel,
                input_offset: input_offset.to_vec(),
                basis: points.select_rows(&cholesky.pivots),
                score_offsets: matmul_tn(&axes, &factor_means).data.into(),
                mean_weights: linalg::solve_transposed_lower(&lower_triangle, factor_means).data.into(),
                scores: matmul(&factor, &axes),
                weights: linalg::solve_transposed_lower(&lower_triangle, axes),
                variances: eigen.values.iter().map(|value| value / degrees_of_freedom).collect(),
                total_variance: (vector::dot(factor.as_slice(), factor.as_slice()) + error) / degrees_of_freedom,
                warnings: eigen.list_warnings(),
                approximation: None,
            }));
        }
        Ok(None)
    }
}

/// Returns the rank above which the other solvers are faster than a Cholesky factor.
fn get_max_cholesky_rank(kernel: Kernel, points: &Matrix) -> usize {
    let row_count = points.nrows();
    let has_f32_matrix = (MAX_FULL_ACCURACY_ROW_COUNT + 1..=MAX_FULL_MATRIX_ROW_COUNT).contains(&row_count)
        && KernelF32::new(kernel, points).is_some();
    if has_f32_matrix { 5 * row_count.isqrt() } else { (row_count / 3).min(600).min(30_000_000 / row_count) }
}

/// Returns at least `component_count` leading eigenpairs of `factor' * factor`, which is formed only if it is small.
fn compute_factor_eigen(factor: &Matrix, component_count: usize) -> Result<Eigenpairs> {
    if factor.ncols() <= 60 + 10 * component_count {
        return linalg::compute_leading_eigenpairs(&linalg::compute_column_gram(factor), component_count);
    }
    let accuracy = if factor.nrows() > MAX_FULL_ACCURACY_ROW_COUNT { Accuracy::Reduced } else { Accuracy::Full };
    let multiply = |block: &Matrix| matmul_tn(factor, &matmul(factor, block));
    linalg::compute_operator_eigenpairs(&multiply, factor.ncols(), component_count, accuracy)
}
