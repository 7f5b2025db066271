//! The adapter for kernel discriminant analysis.

use std::rc::Rc;

use crate::algorithms::decomposition::Classes;
use crate::algorithms::kernel::{Kernel, KernelLda, KernelLdaParams, KernelPcaParams};
use crate::base::{Message, Result};
use crate::diagnostics::{
    DiagnosticContext, LazyDiagnostic, Placement, Section, class_histograms, discriminant, kernel,
};
use crate::linalg::Matrix;
use crate::methods::model::{ExplainedVariance, Model, NestedAxes, PythonExport, RefitCache, Transform};
use crate::methods::refinement::Refinement;
use crate::methods::shared_python::{generate_discriminant_python, generate_kernel_pca_python};
use crate::methods::{
    AxisLabel, AxisStatistic, DataProfile, FitFn, MemoryCost, Method, Requirement, box_fit_fn, shared_params,
};
use crate::params::ParamParser;
use crate::preprocessing::PreparedData;
use crate::table::InputKind;

pub static METHOD: Method = Method {
    id: "kda",
    name: "Kernel LDA",
    family: "Kernel",
    explanation: "Kernel discriminant analysis looks for the best separating axes in a kernel's feature space. Its boundaries are curves, so it can part classes that no straight line can, such as one ring inside another.",
    inputs: &[InputKind::Features],
    requirements: &[Requirement::Labels],
    scaling: None,
    memory: MemoryCost { bytes_per_cell: 24, bytes_per_row: 1800 },
    presets: &[],
    configure: parse_params,
};

const MAX_KERNEL_COMPONENT_COUNT: usize = 1000;

fn parse_params(parser: &mut ParamParser, profile: &DataProfile) -> FitFn {
    let (label_column, class_count) = shared_params::parse_label(parser, profile);
    let kernel = shared_params::parse_kernel(parser, profile);
    let max_rank = (profile.row_count - 1).min(MAX_KERNEL_COMPONENT_COUNT);
    let default_rank = (12 + 2 * class_count).min(profile.row_count / 3).max(class_count - 1);
    let kernel_component_count = parser
        .add_integer(("components", "Kernel components"), 1..=max_rank, default_rank)
        .help("How much of the feature space is searched. More fit these rows closer, and new rows worse.")
        .value();
    let shrinkage = shared_params::parse_shrinkage(parser);
    let component_count = parser.add_dims(kernel_component_count.min(class_count - 1), 2).advanced().value();
    let seed = parser.add_seed().advanced().visible(KernelPcaParams::is_sampled(profile.row_count)).value() as u64;
    let params = KernelLdaParams { kernel, kernel_component_count, component_count, shrinkage, seed };
    box_fit_fn(move |data| KernelLdaModel::start(data.clone(), Rc::new(data.encode_classes(&label_column)?), params))
}

#[derive(Clone)]
struct KernelLdaModel {
    data: Rc<PreparedData>,
    classes: Rc<Classes>,
    kernel: Kernel,
    kernel_lda: Rc<KernelLda>,
    refit_cache: Rc<RefitCache>,
}

impl KernelLdaModel {
    fn start(data: Rc<PreparedData>, classes: Rc<Classes>, params: KernelLdaParams) -> Result<Refinement> {
        let refit_cache = RefitCache::new({
            let (data, classes) = (data.clone(), classes.clone());
            move |component_count| {
                Ok(Box::new(Self::start(data.clone(), classes.clone(), KernelLdaParams { component_count, ..params })?))
            }
        });
        Refinement::start(async move |context| {
            let mut publish = |kernel_lda, approximation| {
                let kernel_lda = Rc::new(kernel_lda);
                let model = Self {
                    data: data.clone(),
                    classes: classes.clone(),
                    kernel: params.kernel,
                    kernel_lda,
                    refit_cache: refit_cache.clone(),
                };
                context.publish_estimate(model, approximation);
                Ok(())
            };
            let features = data.expect_features();
            params
                .fit_progressively(&features.centered, &features.means(), &classes, &context.meter, &mut publish)
                .await
        })
    }
}

impl Model for KernelLdaModel {
    fn get_coordinates(&self) -> Matrix {
        self.kernel_lda.embedding().clone()
    }

    fn list_axes(&self) -> Vec<AxisLabel> {
        let ratios = self.kernel_lda.explained_variance_ratio();
        AxisLabel::list_with_statistics("KD", ratios.into_iter().map(AxisStatistic::Ratio))
    }

    fn list_diagnostics<'a>(&'a self, context: &'a DiagnosticContext) -> Vec<LazyDiagnostic<'a>> {
        let section = Placement::Section(Section::Kernel);
        let scores = self.kernel_lda.embedding();
        let mut diagnostics: Vec<_> =
            class_histograms::list_diagnostics(context, scores, &self.classes, "KD").collect();
        diagnostics.push(kernel::create_matrix_heatmap(section, &self.data, self.kernel, scores));
        let transform = |points: &Matrix| self.transform(points);
        diagnostics.extend(kernel::list_contour_diagnostics(section, &self.data, context, "KD", transform));
        diagnostics.extend(discriminant::create_scree_plot(section, context, &self.kernel_lda.discriminant));
        diagnostics
    }

    fn list_warnings(&self) -> Vec<Message> {
        self.kernel_lda.warnings().to_vec()
    }

    fn as_transform(&self) -> Option<&dyn Transform> {
        Some(self)
    }

    fn as_explained_variance(&self) -> Option<&dyn ExplainedVariance> {
        Some(self)
    }

    fn as_nested_axes(&self) -> Option<&dyn NestedAxes> {
        Some(&*self.refit_cache)
    }

    fn as_python_export(&self) -> Option<&dyn PythonExport> {
        Some(self)
    }
}

impl Transform for KernelLdaModel {
    fn transform(&self, points: &Matrix) -> Matrix {
        self.kernel_lda.transform_centered(points)
    }
}

impl ExplainedVariance for KernelLdaModel {
    fn get_explained_variance(&self) -> Option<Vec<f64>> {
        None
    }

    fn get_explained_variance_ratio(&self) -> Vec<f64> {
        self.kernel_lda.explained_variance_ratio()
    }
}

impl PythonExport for KernelLdaModel {
    fn generate_python(&self) -> String {
        [generate_kernel_pca_python("components"), generate_discriminant_python(&self.kernel_lda.discriminant)]
            .join("\n")
    }
}
