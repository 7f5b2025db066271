//! The model of kernel PCA with a graph kernel. `kpca` declares its parameters.

use std::rc::Rc;

use crate::algorithms::decomposition::rank_cache::{LowRank, RankCache};
use crate::algorithms::kernel::graph::{GraphComponents, GraphKernel, MAX_PREIMAGE_ROW_COUNT};
use crate::base::format::format_thousands;
use crate::base::{Message, Result};
use crate::diagnostics::neighbor_graph::create_graph_overlay;
use crate::diagnostics::worked_example::kernel_pca::{self, KernelValues};
use crate::diagnostics::{DiagnosticContext, LazyDiagnostic, Space, kernel, preimages, scree};
use crate::linalg::{Matrix, copy_first_columns};
use crate::methods::AxisLabel;
use crate::methods::kpca::list_kernel_axes;
use crate::methods::model::{
    ExplainedVariance, InverseTransform, Model, NestedAxes, PythonExport, Reconstruct, Transform,
};
use crate::methods::shared_python::generate_graph_kernel_pca_python;
use crate::preprocessing::PreparedData;

#[derive(Clone)]
pub(super) struct GraphKernelPcaModel {
    data: Rc<PreparedData>,
    axis_count: usize,
    /// The plotted fit. It may have more than `axis_count` components.
    components: Rc<GraphComponents>,
    /// Holds `components` until more are requested.
    rank_cache: Rc<RankCache<GraphComponents>>,
}

impl GraphKernelPcaModel {
    /// `component_count` is at least `axis_count`.
    pub fn fit(data: Rc<PreparedData>, kernel: GraphKernel, component_count: usize, axis_count: usize) -> Result<Self> {
        let rank_cache = RankCache::new(move |component_count| kernel.fit(component_count));
        let components = rank_cache.get_or_fit(component_count)?;
        Ok(Self { data, axis_count: axis_count.min(components.rank()), components, rank_cache })
    }

    fn get_training_rows(&self) -> &Matrix {
        &self.data.expect_features().centered
    }

    fn create_scree_card<'a>(&'a self, context: &'a DiagnosticContext) -> LazyDiagnostic<'a> {
        let rank = context.get_rank();
        let get_variances = move || {
            let axes = &self.rank_cache.get_or_fit(rank)?.axes;
            Ok(kernel::create_variances(&axes.variances, axes.total_variance, axes.scores.nrows()))
        };
        scree::create_card(scree::SECTION, context, "rank", get_variances).with_note(move || {
            let variances = get_variances()?;
            let exceeds_trace = variances.sum_leading(variances.values.len()) > 1.0005 * variances.total;
            Ok(exceeds_trace.then(|| "This kernel also has negative eigenvalues, so shares can exceed 100 %.".into()))
        })
    }
}

impl Model for GraphKernelPcaModel {
    fn get_coordinates(&self) -> Matrix {
        copy_first_columns(&self.components.axes.scores, self.axis_count)
    }

    fn list_axes(&self) -> Vec<AxisLabel> {
        list_kernel_axes(self)
    }

    fn list_diagnostics<'a>(&'a self, context: &'a DiagnosticContext) -> Vec<LazyDiagnostic<'a>> {
        let data = &*self.data;
        let GraphComponents { kernel: graph_kernel, axes } = &*self.components;
        let mut diagnostics = vec![
            self.create_scree_card(context),
            kernel::create_matrix_heatmap(scree::SECTION, data, graph_kernel.clone(), &axes.scores),
            kernel::create_centered_matrix_heatmap(data, graph_kernel.clone(), &axes.scores),
        ];
        let contour_count = self.axis_count.max(kernel::CONTOUR_MAP_COUNT);
        let transform =
            move |points: &Matrix| self.components.transform(self.get_training_rows(), points, contour_count);
        diagnostics.extend(kernel::list_contour_diagnostics(scree::SECTION, data, context, "KPC", transform));
        let find_preimages = move |points: &Matrix| self.reconstruct(points, context.get_rank());
        let get_note = move || {
            let note =
                format!("Pre-images are averages among {} random rows.", format_thousands(MAX_PREIMAGE_ROW_COUNT));
            Ok((data.table_rows.len() > MAX_PREIMAGE_ROW_COUNT).then_some(note))
        };
        diagnostics.extend(preimages::list_reconstructions(context, data, find_preimages, get_note));
        diagnostics.push(create_graph_overlay(Space::Input, &graph_kernel.graph.edges, &[], ""));
        if let Some(kernel_values) = KernelValues::from_graph(data, graph_kernel) {
            let variances = &axes.variances[..self.axis_count];
            diagnostics.extend(kernel_pca::list_diagnostics(context, data, kernel_values, &axes.scores, variances));
        }
        diagnostics
    }

    fn list_warnings(&self) -> Vec<Message> {
        self.components.list_warnings(self.axis_count)
    }

    fn as_transform(&self) -> Option<&dyn Transform> {
        Some(self)
    }

    fn as_reconstruct(&self) -> Option<&dyn Reconstruct> {
        Some(self)
    }

    fn as_inverse_transform(&self) -> Option<&dyn InverseTransform> {
        Some(self)
    }

    fn as_nested_axes(&self) -> Option<&dyn NestedAxes> {
        Some(self)
    }

    fn as_explained_variance(&self) -> Option<&dyn ExplainedVariance> {
        Some(self)
    }

    fn as_python_export(&self) -> Option<&dyn PythonExport> {
        Some(self)
    }
}

impl NestedAxes for GraphKernelPcaModel {
    fn extend_axes(&self, min_count: usize) -> Result<Box<dyn Model>> {
        let components = self.rank_cache.get_or_fit(min_count)?;
        Ok(Box::new(Self { axis_count: min_count.min(components.rank()), components, ..self.clone() }))
    }
}

impl Transform for GraphKernelPcaModel {
    fn transform(&self, points: &Matrix) -> Matrix {
        self.components.transform(self.get_training_rows(), points, self.axis_count)
    }
}

impl InverseTransform for GraphKernelPcaModel {
    fn inverse_transform(&self, coordinates: &Matrix) -> Matrix {
        self.components.inverse_transform(self.get_training_rows(), coordinates)
    }
}

impl Reconstruct for GraphKernelPcaModel {
    fn reconstruct(&self, points: &Matrix, rank: usize) -> Result<Matrix> {
        let rank = rank.min(self.data.table_rows.len());
        Ok(self.rank_cache.get_or_fit(rank)?.reconstruct(self.get_training_rows(), points, rank))
    }
}

impl ExplainedVariance for GraphKernelPcaModel {
    fn get_explained_variance(&self) -> Option<Vec<f64>> {
        Some(self.components.axes.variances[..self.axis_count].to_vec())
    }

    fn get_explained_variance_ratio(&self) -> Vec<f64> {
        self.components.compute_variance_ratios(self.axis_count)
    }
}

impl PythonExport for GraphKernelPcaModel {
    fn generate_python(&self) -> String {
        generate_graph_kernel_pca_python(self.components.kernel.get_kind())
    }
}
