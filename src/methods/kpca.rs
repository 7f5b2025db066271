//! The adapter for kernel PCA, which reconstructs points as pre-images.

use std::rc::Rc;

use crate::algorithms::decomposition::rank_cache::RankCache;
use crate::algorithms::kernel::any_kernel::AnyKernel;
use crate::algorithms::kernel::components::KernelComponents;
use crate::algorithms::kernel::graph;
use crate::algorithms::kernel::kernel_pca::MAX_EXACT_RANK;
use crate::algorithms::kernel::preimage::PreimageSolver;
use crate::algorithms::kernel::{Kernel, KernelKind, KernelPcaParams};
use crate::base::{Message, Result};
use crate::diagnostics::scree::Variances;
use crate::diagnostics::worked_example::kernel_pca::{self, KernelValues};
use crate::diagnostics::{DiagnosticContext, LazyDiagnostic, Placement, Section, denoising, kernel, preimages, scree};
use crate::linalg::{Matrix, copy_first_columns};
use crate::methods::graph_kpca::GraphKernelPcaModel;
use crate::methods::model::{
    ExplainedVariance, InverseTransform, Model, NestedAxes, PythonExport, Reconstruct, Transform,
};
use crate::methods::refinement::Refinement;
use crate::methods::shared_python::generate_kernel_pca_python;
use crate::methods::{
    AxisLabel, AxisStatistic, DataProfile, FitFn, MemoryCost, Method, box_fit_fn, kpca_kernel, kpca_presets,
    shared_params,
};
use crate::params::ParamParser;
use crate::preprocessing::PreparedData;
use crate::table::InputKind;

pub static METHOD: Method = Method {
    id: "kpca",
    name: "Kernel PCA",
    family: "Kernel",
    explanation: "Kernel PCA does PCA in a far larger feature space, using only the similarity of each pair of points. Straight axes there are curves here, so it can follow bent shapes and reconstruct points along them.",
    inputs: &[InputKind::Features],
    requirements: &[],
    scaling: None,
    memory: MemoryCost { bytes_per_cell: 24, bytes_per_row: 500 },
    presets: kpca_presets::PRESETS,
    configure: parse_params,
};

/// More components are slow to compute and too many to display.
const MAX_COMPONENT_COUNT: usize = 1000;

fn parse_params(parser: &mut ParamParser, profile: &DataProfile) -> FitFn {
    let kernel = kpca_kernel::parse_kernel(parser, profile);
    let is_function = matches!(kernel, Ok(AnyKernel::Function(_)));
    let is_gaussian = matches!(kernel, Ok(AnyKernel::Function(Kernel { kind: KernelKind::Rbf, .. })));
    let max_rank = if is_function {
        (profile.row_count - 1).min(MAX_COMPONENT_COUNT)
    } else {
        graph::get_max_component_count(profile.row_count)
    };
    let has_denoising = profile.has_images && is_function;
    let default_rank = match profile.feature_names.len() {
        _ if has_denoising => 400,
        _ if is_gaussian && let Some(defaults) = profile.kernel_defaults => defaults.rank,
        3.. => 10,
        _ => 4,
    };
    let rank = parser.add_rank(max_rank, default_rank);
    parser
        .add_number(("noise", "Pixel noise"), 0.0..=1.0, 0.25)
        .help("The standard deviation of the noise added to each pixel before de-noising.")
        .visible(has_denoising)
        .display_only_value();
    let axis_count = parser.add_dims(max_rank, 2).advanced().value();
    shared_params::parse_threshold(parser);

    let mut component_count =
        axis_count.max(if profile.feature_names.len() == 2 { kernel::CONTOUR_MAP_COUNT } else { 2 });
    // On a small table, one fit that also serves the pre-images is faster than two.
    if profile.row_count <= 2000 && (rank <= MAX_EXACT_RANK || (rank <= default_rank && !has_denoising)) {
        component_count = component_count.max(rank);
    }
    match kernel {
        Ok(AnyKernel::Function(kernel)) => {
            let is_seed_visible = has_denoising || KernelPcaParams::is_sampled(profile.row_count);
            let seed = parser.add_seed().advanced().visible(is_seed_visible).value() as u64;
            let params = KernelPcaParams { kernel, component_count, seed };
            box_fit_fn(move |data| KernelPcaModel::start(data.clone(), params, axis_count))
        }
        Ok(AnyKernel::Graph(kernel)) => {
            box_fit_fn(move |data| GraphKernelPcaModel::fit(data.clone(), kernel, component_count, axis_count))
        }
        Err(error) => Box::new(|_| Err(error)),
    }
}

pub(super) fn list_kernel_axes(model: &dyn ExplainedVariance) -> Vec<AxisLabel> {
    AxisLabel::list_with_statistics("KPC", model.get_explained_variance_ratio().into_iter().map(AxisStatistic::Ratio))
}

#[derive(Clone)]
struct KernelPcaModel {
    data: Rc<PreparedData>,
    kernel: Kernel,
    axis_count: usize,
    /// The plotted fit. It may have more than `axis_count` components.
    components: Rc<KernelComponents>,
    /// Fitted only when a diagnostic requests more components than `components` has.
    higher_rank_cache: Rc<RankCache<KernelComponents>>,
    /// Fitted on a subset of the rows, to denoise the others.
    denoising_cache: Rc<RankCache<KernelComponents>>,
}

impl KernelPcaModel {
    fn start(data: Rc<PreparedData>, params: KernelPcaParams, axis_count: usize) -> Result<Refinement> {
        let higher_rank_cache = RankCache::new({
            let features = data.expect_features().clone();
            move |component_count| {
                KernelPcaParams { component_count, ..params }.fit_blocking(&features.centered, &features.means())
            }
        });
        let denoising_cache = RankCache::new({
            let features = data.expect_features().clone();
            move |component_count| {
                let training_rows = denoising::select_training_rows(&features, params.seed);
                KernelPcaParams { component_count, ..params }.fit_blocking(&training_rows, &features.means())
            }
        });
        Refinement::start(async move |context| {
            let mut publish = |components: KernelComponents, approximation| {
                let model = Self {
                    data: data.clone(),
                    kernel: params.kernel,
                    axis_count: axis_count.min(components.scores.ncols()),
                    components: Rc::new(components),
                    higher_rank_cache: higher_rank_cache.clone(),
                    denoising_cache: denoising_cache.clone(),
                };
                context.publish_estimate(model, approximation);
                Ok(())
            };
            let get_coordinates =
                |components: &KernelComponents| Ok(copy_first_columns(&components.scores, axis_count));
            let features = data.expect_features();
            let mean = features.means();
            let exact_count =
                if params.component_count <= MAX_EXACT_RANK { params.component_count } else { axis_count };
            params
                .fit_progressively(
                    exact_count,
                    &features.centered,
                    &mean,
                    &context.meter,
                    &get_coordinates,
                    &mut publish,
                )
                .await
        })
    }

    /// Returns a fit with at least `rank` components, unless the kernel matrix has a lower rank.
    fn get_preimage_fit(&self, rank: usize) -> Result<Rc<KernelComponents>> {
        if rank <= self.components.scores.ncols() {
            Ok(self.components.clone())
        } else {
            self.higher_rank_cache.get_or_fit(rank)
        }
    }

    /// Returns a fit with at least `rank` eigenvalues, unless the kernel matrix has a lower rank.
    fn get_scree_fit(&self, rank: usize) -> Result<Rc<KernelComponents>> {
        if rank <= self.components.variances.len() {
            Ok(self.components.clone())
        } else {
            self.higher_rank_cache.get_or_fit(rank)
        }
    }
}

fn list_variances(components: &KernelComponents) -> Variances {
    kernel::create_variances(&components.variances, components.total_variance, components.scores.nrows())
}

impl Model for KernelPcaModel {
    fn get_coordinates(&self) -> Matrix {
        copy_first_columns(&self.components.scores, self.axis_count)
    }

    fn list_axes(&self) -> Vec<AxisLabel> {
        list_kernel_axes(self)
    }

    fn list_diagnostics<'a>(&'a self, context: &'a DiagnosticContext) -> Vec<LazyDiagnostic<'a>> {
        let data = &*self.data;
        let rank = context.get_rank();
        let scores = &self.components.scores;
        // For images, `rank` is in the hundreds and applies only to the denoising fit, which has its own scree plot.
        let scree_param = if data.image_width().is_some() { "dims" } else { "rank" };
        let get_scree_fit = move || self.get_scree_fit(context.params.get_number(scree_param) as usize);
        let mut diagnostics = vec![
            scree::create_card(scree::SECTION, context, scree_param, move || Ok(list_variances(&*get_scree_fit()?)))
                .with_note(move || Ok(kernel::format_approximation_note(&*get_scree_fit()?))),
            kernel::create_matrix_heatmap(scree::SECTION, data, self.kernel, scores),
            kernel::create_centered_matrix_heatmap(data, self.kernel, scores),
        ];
        let contour_count = self.axis_count.max(kernel::CONTOUR_MAP_COUNT);
        let transform = move |points: &Matrix| self.components.transform(points, contour_count);
        diagnostics.extend(kernel::list_contour_diagnostics(scree::SECTION, data, context, "KPC", transform));
        if let Some(image_width) = data.image_width() {
            let section = Placement::Section(Section::DeNoising);
            diagnostics.push(LazyDiagnostic::new(section, "denoising", "De-noising of test images", move || {
                denoising::plot_denoising(
                    context,
                    data.expect_features(),
                    image_width,
                    &*self.denoising_cache.get_or_fit(rank)?,
                )
            }));
            let get_variances = move || Ok(list_variances(&*self.denoising_cache.get_or_fit(rank)?));
            let mut training_scree = scree::create_card(section, context, "rank", get_variances);
            training_scree.id = "denoising-scree";
            training_scree.title = "Scree plot of the training images";
            diagnostics.push(training_scree);
        } else {
            diagnostics.extend(preimages::list_diagnostics(context, data, move || self.get_preimage_fit(rank)));
        }
        let kernel_values = KernelValues::from_function(data, self.kernel);
        let variances = &self.components.variances[..self.axis_count];
        diagnostics.extend(kernel_pca::list_diagnostics(context, data, kernel_values, scores, variances));
        diagnostics
    }

    fn list_warnings(&self) -> Vec<Message> {
        self.components.list_warnings(self.axis_count)
    }

    fn as_transform(&self) -> Option<&dyn Transform> {
        Some(self)
    }

    fn as_inverse_transform(&self) -> Option<&dyn InverseTransform> {
        Some(self)
    }

    fn as_reconstruct(&self) -> Option<&dyn Reconstruct> {
        Some(self)
    }

    fn as_explained_variance(&self) -> Option<&dyn ExplainedVariance> {
        Some(self)
    }

    fn as_nested_axes(&self) -> Option<&dyn NestedAxes> {
        Some(self)
    }

    fn as_python_export(&self) -> Option<&dyn PythonExport> {
        Some(self)
    }
}

impl NestedAxes for KernelPcaModel {
    fn extend_axes(&self, min_count: usize) -> Result<Box<dyn Model>> {
        let components = self.get_preimage_fit(min_count)?;
        Ok(Box::new(Self { axis_count: min_count.min(components.scores.ncols()), components, ..self.clone() }))
    }
}

impl Transform for KernelPcaModel {
    fn transform(&self, points: &Matrix) -> Matrix {
        self.components.transform(points, self.axis_count)
    }
}

impl InverseTransform for KernelPcaModel {
    fn inverse_transform(&self, coordinates: &Matrix) -> Matrix {
        let training_rows = &self.data.expect_features().centered;
        PreimageSolver::new(&self.components, training_rows, self.axis_count).inverse_transform(coordinates)
    }
}

impl Reconstruct for KernelPcaModel {
    fn reconstruct(&self, points: &Matrix, rank: usize) -> Result<Matrix> {
        let rank = rank.min(MAX_COMPONENT_COUNT);
        let components = self.get_preimage_fit(rank)?;
        Ok(PreimageSolver::new(&components, &self.data.expect_features().centered, rank).reconstruct(points))
    }
}

impl ExplainedVariance for KernelPcaModel {
    fn get_explained_variance(&self) -> Option<Vec<f64>> {
        Some(self.components.variances[..self.axis_count].to_vec())
    }

    fn get_explained_variance_ratio(&self) -> Vec<f64> {
        self.components.compute_variance_ratios(self.axis_count)
    }
}

impl PythonExport for KernelPcaModel {
    fn generate_python(&self) -> String {
        generate_kernel_pca_python("dims") + "\nY = X"
    }
}
