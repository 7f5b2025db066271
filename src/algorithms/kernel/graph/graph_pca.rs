//! The typed interface of kernel PCA with a graph kernel.

use std::rc::Rc;

use crate::algorithms::kernel::graph::{
    GraphComponents, GraphKernel, GraphKernelKind, KernelGraph, get_max_component_count,
};
use crate::algorithms::neighbors::graph::check_neighbor_count;
use crate::algorithms::samples::{CenteredSamples, add_mean, check_transform_input, subtract_mean};
use crate::algorithms::validation::{check_positive, check_range};
use crate::base::{Message, Result};
use crate::linalg::{Matrix, copy_first_columns};

/// The parameters of kernel PCA with a kernel on the neighbor graph, which unrolls curves and sheets. A disconnected
/// graph is joined at its closest points, with a warning.
///
/// Above 3,000 samples the components may be approximate, and a warning then says so.
///
/// ```
/// use eigenlens::Matrix;
/// use eigenlens::algorithms::kernel::{GraphKernelKind, GraphKernelPcaParams};
///
/// // Two turns of a spiral.
/// let samples = Matrix::from_fn(200, 2, |row, column| {
///     let angle = 6.0 + 0.06 * row as f64;
///     angle * if column == 0 { angle.cos() } else { angle.sin() }
/// });
/// let params = GraphKernelPcaParams { neighbor_count: 2, ..GraphKernelPcaParams::new(GraphKernelKind::Diffusion) };
/// let embedding = params.fit(&samples)?.embedding();
/// let positions = &embedding.as_slice()[2..198];
/// assert!(positions.is_sorted() || positions.iter().rev().is_sorted());
/// # Ok::<(), eigenlens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GraphKernelPcaParams {
    pub kind: GraphKernelKind,
    /// From 1 to 200, and less than the number of samples.
    pub neighbor_count: usize,
    /// gamma for the geodesic kernel, and t for the diffusion kernel. Above zero, or `None` for the default of `kind`.
    pub decay_rate: Option<f64>,
    /// From 1 to the sample count minus 1; at most 60 above 1,000 samples, and 30 above 3,000. The model has fewer
    /// components if the centered kernel matrix has fewer positive eigenvalues.
    pub component_count: usize,
    /// Draws the rows that approximations use. It has no effect up to 2,000 samples.
    pub seed: u64,
}

impl GraphKernelPcaParams {
    /// Returns the defaults: 10 neighbors and 2 components.
    pub fn new(kind: GraphKernelKind) -> Self {
        Self { kind, neighbor_count: 10, decay_rate: None, component_count: 2, seed: 1 }
    }

    /// Fits kernel PCA to `samples`, which has one row per sample.
    ///
    /// # Errors
    /// If `samples` has fewer than 2 rows, a non-finite value or no variation, if a parameter is out of range, or if
    /// `decay_rate` makes the kernel matrix constant or the identity.
    pub fn fit(&self, samples: &Matrix) -> Result<GraphKernelPca> {
        let centered = CenteredSamples::new(samples)?;
        check_neighbor_count(self.neighbor_count, samples.nrows())?;
        check_range("component_count", self.component_count, 1..=get_max_component_count(samples.nrows()))?;
        if let Some(decay_rate) = self.decay_rate {
            check_positive("decay_rate", decay_rate)?;
        }
        let graph = Rc::new(KernelGraph::new(&centered, self.kind, self.neighbor_count, self.seed)?);
        let decay_rate = self.decay_rate.unwrap_or(graph.get_default_decay_rate());
        let components = GraphKernel { graph, decay_rate }.fit(self.component_count)?;
        let component_count = self.component_count.min(components.axes.scores.ncols());
        Ok(GraphKernelPca {
            mean: centered.mean,
            centered_samples: centered.values,
            warnings: components.list_warnings(component_count),
            components: Rc::new(components),
            component_count,
        })
    }
}

/// A fitted kernel PCA model with a graph kernel. See [`GraphKernelPcaParams`] for an example.
#[derive(Clone)]
pub struct GraphKernelPca {
    mean: Vec<f64>,
    centered_samples: Matrix,
    /// It may have more than `component_count` components.
    components: Rc<GraphComponents>,
    component_count: usize,
    warnings: Vec<Message>,
}

impl GraphKernelPca {
    /// Returns the gamma or t that was used.
    pub fn decay_rate(&self) -> f64 {
        self.components.kernel.decay_rate
    }

    /// Returns the eigenvalues of the centered kernel matrix, divided by n - 1.
    pub fn explained_variance(&self) -> &[f64] {
        &self.components.axes.variances[..self.component_count]
    }

    /// Returns each eigenvalue's fraction of the trace. The geodesic kernel also has negative eigenvalues, so its
    /// fractions can sum to over 1.
    pub fn explained_variance_ratio(&self) -> Vec<f64> {
        self.components.compute_variance_ratios(self.component_count)
    }

    /// Returns the scores of the training samples: samples by components.
    pub fn embedding(&self) -> Matrix {
        copy_first_columns(&self.components.axes.scores, self.component_count)
    }

    /// Reports a disconnected graph, near-equal eigenvalues, and each approximation.
    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    /// Returns the scores of `samples`, from their nearest training samples: samples by components.
    ///
    /// # Errors
    /// If `samples` has no rows, a non-finite value, or another feature count than the training samples.
    pub fn transform(&self, samples: &Matrix) -> Result<Matrix> {
        let points = subtract_mean(samples, &self.mean)?;
        Ok(self.components.transform(&self.centered_samples, &points, self.component_count))
    }

    /// Returns the pre-image of each row of `scores`: a local average of the training samples with the nearest scores.
    ///
    /// # Errors
    /// If `scores` has no rows, a non-finite value, or not one column per component.
    pub fn inverse_transform(&self, scores: &Matrix) -> Result<Matrix> {
        check_transform_input(scores, self.component_count)?;
        Ok(add_mean(self.components.inverse_transform(&self.centered_samples, scores), &self.mean))
    }
}
