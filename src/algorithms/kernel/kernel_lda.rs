//! Kernel discriminant analysis: Fisher's discriminant on the leading kernel principal components.

use crate::algorithms::decomposition::lda::Discriminant;
use crate::algorithms::decomposition::{Classes, LdaParams};
use crate::algorithms::kernel::components::KernelComponents;
use crate::algorithms::kernel::kernel_pca::EstimateCallback;
use crate::algorithms::kernel::{Kernel, KernelPcaParams};
use crate::algorithms::samples::{CenteredSamples, subtract_mean};
use crate::algorithms::validation::check_range;
use crate::base::work_meter::WorkMeter;
use crate::base::{Approximation, Error, Message, Result};
use crate::linalg::{self, Matrix, copy_first_columns, matmul};

/// The parameters of kernel LDA.
///
/// ```
/// use eigenlens::Matrix;
/// use eigenlens::algorithms::decomposition::Classes;
/// use eigenlens::algorithms::kernel::{Kernel, KernelKind, KernelLdaParams};
///
/// // Even rows lie on a circle of radius 1, and odd rows on one of radius 3.
/// let samples = Matrix::from_fn(40, 2, |row, column| {
///     let (sine, cosine) = (row as f64).sin_cos();
///     [1.0, 3.0][row % 2] * [cosine, sine][column]
/// });
/// let classes = Classes::from_labels((0..40).map(|row| row % 2));
/// let kernel = Kernel::new(KernelKind::Rbf, 0.5);
/// let params = KernelLdaParams { kernel, kernel_component_count: 6, component_count: 1, shrinkage: 0.0, seed: 1 };
/// let scores = params.fit(&samples, &classes)?.transform(&samples)?;
/// assert!((0..40).all(|row| (scores[row] * scores[0] > 0.0) == (row % 2 == 0)));
/// # Ok::<(), eigenlens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KernelLdaParams {
    pub kernel: Kernel,
    /// The number of kernel principal components that the discriminant is fitted on, from 1 to the sample count
    /// minus 1. Higher values fit the training samples more closely, and generalize less.
    pub kernel_component_count: usize,
    /// From 1 to the smaller of `kernel_component_count` and the class count minus 1.
    pub component_count: usize,
    /// As in [`LdaParams`].
    pub shrinkage: f64,
    /// As in [`KernelPcaParams`].
    pub seed: u64,
}

impl KernelLdaParams {
    /// Fits kernel LDA to `samples`, which has one row per sample. Unlabeled rows take part only in the kernel PCA.
    ///
    /// # Errors
    /// Those of [`KernelPcaParams::fit`] and [`LdaParams::fit`].
    pub fn fit(&self, samples: &Matrix, classes: &Classes) -> Result<KernelLda> {
        let centered = CenteredSamples::new(samples)?;
        classes.validate(samples.nrows())?;
        self.kernel.validate()?;
        check_range("kernel_component_count", self.kernel_component_count, 1..=samples.nrows() - 1)?;
        let lda_params = LdaParams { component_count: self.component_count, shrinkage: self.shrinkage };
        lda_params.validate(self.kernel_component_count, classes)?;

        let mut last_estimate = Err(Error::KernelConstant);
        let mut on_estimate = |mut estimate: KernelLda, approximation: Option<Approximation>| {
            estimate.warnings.extend(approximation.map(|approximation| approximation.to_warning(true)));
            last_estimate = Ok(estimate);
            Ok(())
        };
        WorkMeter::run_to_completion(async |meter| {
            self.fit_progressively(&centered.values, &centered.mean, classes, meter, &mut on_estimate).await
        })?;
        last_estimate
    }

    /// Passes one model to `on_estimate` for each estimate of the kernel PCA of the points that are `centered` on `mean`.
    pub(crate) async fn fit_progressively(
        &self,
        centered: &Matrix,
        mean: &[f64],
        classes: &Classes,
        meter: &WorkMeter,
        on_estimate: &mut EstimateCallback<'_, KernelLda>,
    ) -> Result<()> {
        let get_coordinates = |components: &KernelComponents| Ok(self.fit_discriminant(components, classes)?.1);
        let mut on_components = |mut components: KernelComponents, approximation| {
            let (discriminant, scores) = self.fit_discriminant(&components, classes)?;
            // A caller may keep every estimate for replay, and `transform` does not read the training scores.
            components.scores = Matrix::zeros(0, 0);
            let mut warnings = components.warnings.clone();
            warnings.extend_from_slice(&discriminant.warnings);
            on_estimate(KernelLda { mean: mean.to_vec(), components, discriminant, scores, warnings }, approximation)
        };
        let params =
            KernelPcaParams { kernel: self.kernel, component_count: self.kernel_component_count, seed: self.seed };
        params
            .fit_progressively(params.component_count, centered, mean, meter, &get_coordinates, &mut on_components)
            .await
    }

    /// Returns the discriminant of the training scores in `components`, and the training rows' scores on its axes.
    fn fit_discriminant(&self, components: &KernelComponents, classes: &Classes) -> Result<(Discriminant, Matrix)> {
        let features = copy_first_columns(&components.scores, self.kernel_component_count);
        let rounding_errors = vec![0.0; features.ncols()];
        let mut discriminant =
            Discriminant::fit(&features, &rounding_errors, classes, self.shrinkage, self.component_count)?;
        let signs = linalg::compute_signs(&matmul(&features, &discriminant.axes));
        linalg::scale_columns(&mut discriminant.axes, signs);
        let scores = matmul(&features, &discriminant.axes);
        Ok((discriminant, scores))
    }
}

/// A fitted kernel LDA model. See [`KernelLdaParams`] for an example.
#[derive(Clone, Debug)]
pub struct KernelLda {
    mean: Vec<f64>,
    /// Without its training scores.
    components: KernelComponents,
    pub(crate) discriminant: Discriminant,
    scores: Matrix,
    warnings: Vec<Message>,
}

impl KernelLda {
    /// Returns each component's fraction of the sum of all generalized eigenvalues.
    pub fn explained_variance_ratio(&self) -> Vec<f64> {
        self.discriminant.compute_eigenvalue_ratios()
    }

    /// Returns the scores of the training samples: samples by components.
    pub fn embedding(&self) -> &Matrix {
        &self.scores
    }

    /// Returns the warnings of the kernel PCA and of the discriminant.
    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    /// Returns the scores of `samples`: samples by components.
    ///
    /// # Errors
    /// If `samples` has no rows, a non-finite value, or another feature count than the training samples.
    pub fn transform(&self, samples: &Matrix) -> Result<Matrix> {
        Ok(self.transform_centered(&subtract_mean(samples, &self.mean)?))
    }

    pub(crate) fn transform_centered(&self, centered: &Matrix) -> Matrix {
        let axes = &self.discriminant.axes;
        matmul(&self.components.transform(centered, axes.nrows()), axes)
    }
}
