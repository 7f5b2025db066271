//! Kernel principal component analysis.

use crate::algorithms::kernel::Kernel;
use crate::algorithms::kernel::components::{ComponentCounts, KernelComponents, MAX_FULL_MATRIX_ROW_COUNT};
use crate::algorithms::kernel::implicit_matrix::ImplicitKernelMatrix;
use crate::algorithms::kernel::preimage::PreimageSolver;
use crate::algorithms::samples::{CenteredSamples, add_mean, check_transform_input, subtract_mean};
use crate::algorithms::validation::check_range;
use crate::base::work_meter::{NANOSECOND, WorkMeter};
use crate::base::{Approximation, Error, Message, Result};
use crate::linalg::{Matrix, SampledEigenParams, SampledEigensolver, copy_first_columns};

/// The cost limit of a fit that is refined to its end, in seconds.
const MAX_REFINEMENT_COST: f64 = 60.0;
/// The cost limit of a fit that blocks the display of a diagnostic, in seconds.
const MAX_BLOCKING_COST: f64 = 8.0;

/// A blocking fit of more components than this is only as accurate as pre-images need.
pub(crate) const MAX_EXACT_RANK: usize = 20;

/// Receives an estimate, and returns the coordinates on which its error is measured.
type CoordinateFn<'a> = dyn Fn(&KernelComponents) -> Result<Matrix> + 'a;
/// Receives an estimate, with `None` if it is exact.
pub(super) type EstimateCallback<'a, T> = dyn FnMut(T, Option<Approximation>) -> Result<()> + 'a;

/// The parameters of kernel PCA. Scores match scikit-learn's `KernelPCA`.
///
/// Above 6,000 samples the components may be estimated from a sample of the kernel matrix's columns. A warning then
/// states the measured error.
///
/// ```
/// use eigenlens::Matrix;
/// use eigenlens::algorithms::kernel::{Kernel, KernelKind, KernelPcaParams};
///
/// // Points on a parabola.
/// let samples = Matrix::from_fn(41, 2, |row, column| (row as f64 / 20.0 - 1.0).powi(column as i32 + 1));
/// let kernel = Kernel::new(KernelKind::Rbf, 1.0);
/// let kernel_pca = KernelPcaParams { kernel, component_count: 6, seed: 1 }.fit(&samples)?;
/// assert!(kernel_pca.explained_variance_ratio().iter().sum::<f64>() > 0.99);
///
/// let preimages = kernel_pca.inverse_transform(&kernel_pca.transform(&samples)?)?;
/// assert!((preimages - samples).amax() < 0.05);
/// # Ok::<(), eigenlens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KernelPcaParams {
    pub kernel: Kernel,
    /// From 1 to the sample count minus 1. The model has fewer components if the centered kernel matrix has fewer
    /// positive eigenvalues.
    pub component_count: usize,
    /// Determines the sampled columns of the kernel matrix. It has no effect up to 6,000 samples.
    pub seed: u64,
}

impl KernelPcaParams {
    /// Fits kernel PCA to `samples`, which has one row per sample.
    ///
    /// # Errors
    /// If `samples` has fewer than 2 rows, a non-finite value or no variation, if a parameter is out of range, or if
    /// the kernel matrix is constant, is the identity or overflows.
    pub fn fit(&self, samples: &Matrix) -> Result<KernelPca> {
        let CenteredSamples { values: centered, mean, .. } = CenteredSamples::new(samples)?;
        self.kernel.validate()?;
        check_range("component_count", self.component_count, 1..=samples.nrows() - 1)?;
        let get_coordinates =
            |estimate: &KernelComponents| Ok(copy_first_columns(&estimate.scores, self.component_count));
        let components =
            self.fit_last_estimate(MAX_REFINEMENT_COST, self.component_count, &centered, &mean, &get_coordinates)?;
        let component_count = self.component_count.min(components.scores.ncols());
        let mut warnings = components.list_warnings(component_count);
        warnings.extend(components.approximation.as_ref().map(|approximation| approximation.to_warning(true)));
        Ok(KernelPca { mean, centered_samples: centered, components, component_count, warnings })
    }

    /// Returns whether a fit on `row_count` rows can depend on `seed`.
    pub(crate) fn is_sampled(row_count: usize) -> bool {
        row_count > MAX_FULL_MATRIX_ROW_COUNT
    }

    /// Returns the best estimate within `MAX_BLOCKING_COST` for the points that are `centered` on `mean`. It may have
    /// more than `component_count` components.
    pub(crate) fn fit_blocking(&self, centered: &Matrix, mean: &[f64]) -> Result<KernelComponents> {
        let exact_count = if self.component_count <= MAX_EXACT_RANK { self.component_count } else { 0 };
        self.fit_last_estimate(MAX_BLOCKING_COST, exact_count, centered, mean, &|estimate| Ok(estimate.scores.clone()))
    }

    /// Passes each estimate for the points that are `centered` on `mean` to `on_estimate`, until the error of
    /// `get_coordinates` is small enough or `MAX_REFINEMENT_COST` is exhausted. The components after the first
    /// `exact_count` are only as accurate as pre-images need.
    pub(crate) async fn fit_progressively(
        &self,
        exact_count: usize,
        centered: &Matrix,
        mean: &[f64],
        meter: &WorkMeter,
        get_coordinates: &CoordinateFn<'_>,
        on_estimate: &mut EstimateCallback<'_, KernelComponents>,
    ) -> Result<()> {
        self.fit_within_cost((MAX_REFINEMENT_COST, exact_count), centered, mean, meter, get_coordinates, on_estimate)
            .await
    }

    fn fit_last_estimate(
        &self,
        max_cost: f64,
        exact_count: usize,
        centered: &Matrix,
        mean: &[f64],
        get_coordinates: &CoordinateFn<'_>,
    ) -> Result<KernelComponents> {
        let mut last_estimate = Err(Error::KernelConstant);
        let mut on_estimate = |components, approximation| {
            last_estimate = Ok(KernelComponents { approximation, ..components });
            Ok(())
        };
        WorkMeter::run_to_completion(async |meter| {
            self.fit_within_cost((max_cost, exact_count), centered, mean, meter, get_coordinates, &mut on_estimate)
                .await
        })?;
        last_estimate
    }

    async fn fit_within_cost(
        &self,
        (max_cost, exact_count): (f64, usize),
        centered: &Matrix,
        mean: &[f64],
        meter: &WorkMeter,
        get_coordinates: &CoordinateFn<'_>,
        on_estimate: &mut EstimateCallback<'_, KernelComponents>,
    ) -> Result<()> {
        let Self { kernel, component_count, seed } = *self;
        let input_offset = kernel.get_input_offset(mean);
        let points = kernel.prepare_points(centered, &input_offset);
        let counts = ComponentCounts { exact: exact_count, total: component_count };
        if let Some(components) = KernelComponents::fit_directly(kernel, &input_offset, &points, counts)? {
            return on_estimate(components, None);
        }
        let matrix = ImplicitKernelMatrix::new(kernel, &points, seed)?;
        // The cost of the abandoned Cholesky factor, and of the check of the kernel's bandwidth.
        meter.add_cost(points.len() as f64 * 60.0 * NANOSECOND).await;
        let params = SampledEigenParams {
            component_count,
            min_value_count: 10,
            min_sample_size: 128,
            max_cost,
            with_negative_values: false,
            seed,
        };
        let mut solver = SampledEigensolver::new(&matrix, meter, params);
        let convert_error = |error| if error == Error::ZeroVariance { Error::KernelConstant } else { error };
        while let Some(eigen) = solver.compute_next_estimate().await.map_err(convert_error)? {
            let is_exact = eigen.is_exact;
            let description = Message::SampledKernelMatrix { row_count: eigen.column_indices.len() };
            let components = KernelComponents::from_sampled_eigen(kernel, &input_offset, &points, eigen);
            let error = solver.measure_error(&get_coordinates(&components)?)?;
            on_estimate(components, (!is_exact).then_some(Approximation { description, error }))?;
        }
        Ok(())
    }
}

/// A fitted kernel PCA model. See [`KernelPcaParams`] for an example.
#[derive(Clone, Debug)]
pub struct KernelPca {
    mean: Vec<f64>,
    /// The training samples, from which pre-image searches start.
    centered_samples: Matrix,
    /// It may have more than `component_count` components.
    components: KernelComponents,
    component_count: usize,
    warnings: Vec<Message>,
}

impl KernelPca {
    /// Returns the variance of the training samples along each component, with n - 1 degrees of freedom. It is
    /// scikit-learn's `eigenvalues_` divided by n - 1.
    pub fn explained_variance(&self) -> &[f64] {
        &self.components.variances[..self.component_count]
    }

    /// Returns each component's fraction of the total variance in feature space.
    pub fn explained_variance_ratio(&self) -> Vec<f64> {
        self.components.compute_variance_ratios(self.component_count)
    }

    /// Returns the scores of the training samples: samples by components.
    pub fn embedding(&self) -> Matrix {
        copy_first_columns(&self.components.scores, self.component_count)
    }

    /// Reports an indefinite kernel, near-equal eigenvalues, and the error of an approximate fit.
    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    /// Returns the scores of `samples`: samples by components.
    ///
    /// # Errors
    /// If `samples` has no rows, a non-finite value, or another feature count than the training samples.
    pub fn transform(&self, samples: &Matrix) -> Result<Matrix> {
        Ok(self.components.transform(&subtract_mean(samples, &self.mean)?, self.component_count))
    }

    /// Returns the pre-image of each row of `scores`: the point whose image in feature space is nearest to it, by a
    /// local search (Mika et al. 1999). scikit-learn fits a kernel ridge regression instead, so its results differ.
    ///
    /// # Errors
    /// If `scores` has no rows, a non-finite value, or not one column per component.
    pub fn inverse_transform(&self, scores: &Matrix) -> Result<Matrix> {
        check_transform_input(scores, self.component_count)?;
        let solver = PreimageSolver::new(&self.components, &self.centered_samples, self.component_count);
        Ok(add_mean(solver.inverse_transform(scores), &self.mean))
    }
}
