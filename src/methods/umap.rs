//! The adapter for UMAP.

use std::rc::Rc;

use crate::algorithms::manifold::UmapParams;
use crate::algorithms::manifold::umap::{STEP_COUNT, UmapOptimizer};
use crate::algorithms::neighbors::KnnResult;
use crate::base::{Message, Result};
use crate::diagnostics::{DiagnosticContext, LazyDiagnostic, neighbor_embedding};
use crate::linalg::Matrix;
use crate::methods::model::{Invariance, IterationLimits, Iterative, Model, PythonExport};
use crate::methods::{AxisLabel, DataProfile, FitFn, MemoryCost, Method, box_fit_fn, shared_params};
use crate::params::ParamParser;
use crate::preprocessing::PreparedData;
use crate::table::InputKind;

pub static METHOD: Method = Method {
    id: "umap",
    name: "UMAP",
    family: "Distances and manifolds",
    explanation: "UMAP links each point to its neighbours, then lays that graph out with linked points close and others apart. As with t-SNE, the groups are more telling than the distances between them.",
    inputs: &[InputKind::Features],
    requirements: &[],
    scaling: None,
    memory: MemoryCost { bytes_per_cell: 32, bytes_per_row: 820 },
    presets: &[],
    configure: create_fit_fn,
};

fn parse_params(parser: &mut ParamParser, profile: &DataProfile) -> UmapParams {
    let defaults = UmapParams::default();
    let neighbor_count = shared_params::parse_neighbor_count(parser, profile, defaults.neighbor_count);
    let min_distance = parser
        .add_number(("minDistance", "Minimum distance"), 0.0..=1.0, defaults.min_distance)
        .help("How tightly points may pack in the projection.")
        .value();
    let metric = shared_params::parse_metric(parser, profile);
    let seed = parser.add_seed().value() as u64;
    let initialization = shared_params::parse_layout_start(parser);
    let component_count = parser.add_dims(3, defaults.component_count).advanced().value();
    UmapParams { component_count, neighbor_count, min_distance, metric, initialization, seed }
}

fn create_fit_fn(parser: &mut ParamParser, profile: &DataProfile) -> FitFn {
    let params = parse_params(parser, profile);
    box_fit_fn(move |data| {
        let features = data.expect_features();
        let optimizer = params.start(&features.centered, &features.rounding_errors())?;
        Ok(UmapModel { data: data.clone(), optimizer, neighbors: None })
    })
}

#[derive(Clone)]
struct UmapModel {
    data: Rc<PreparedData>,
    optimizer: UmapOptimizer,
    /// `None` before the first step.
    neighbors: Option<Rc<KnnResult>>,
}

impl Model for UmapModel {
    fn get_coordinates(&self) -> Matrix {
        self.optimizer.embedding.to_matrix()
    }

    fn list_axes(&self) -> Vec<AxisLabel> {
        AxisLabel::list_numbered("UMAP ", self.optimizer.params.component_count)
    }

    fn list_diagnostics<'a>(&'a self, context: &'a DiagnosticContext) -> Vec<LazyDiagnostic<'a>> {
        let UmapOptimizer { embedding, kernel, .. } = &self.optimizer;
        let neighbors = self.neighbors.as_deref();
        let searched_count = self.optimizer.get_neighbor_count();
        let mut diagnostics =
            neighbor_embedding::list_preservation_diagnostics(context, neighbors, searched_count, embedding);
        diagnostics.push(neighbor_embedding::create_umap_kernel_card(kernel, neighbors, embedding));
        diagnostics
    }

    fn list_warnings(&self) -> Vec<Message> {
        self.neighbors.as_deref().map(KnnResult::list_warnings).unwrap_or_default()
    }

    fn get_invariance(&self) -> Invariance {
        Invariance::Rotation
    }

    fn as_iterative(&mut self) -> Option<&mut dyn Iterative> {
        Some(self)
    }

    fn as_python_export(&self) -> Option<&dyn PythonExport> {
        Some(self)
    }
}

impl Iterative for UmapModel {
    fn get_iteration_limits(&self) -> IterationLimits {
        IterationLimits { max_step_count: STEP_COUNT, steps_per_second: 20.0 }
    }

    fn step(&mut self, iteration: usize) -> Result<bool> {
        // The neighbor search is deferred to the first step, so that the initial embedding is drawn without it.
        if iteration == 0 {
            let UmapParams { metric, seed, .. } = self.optimizer.params;
            let neighbors = self.data.find_neighbors(metric, self.optimizer.get_neighbor_count(), seed)?;
            self.optimizer.build_graph(&neighbors);
            self.neighbors = Some(neighbors);
        }
        self.optimizer.step(iteration);
        Ok(iteration + 1 == STEP_COUNT)
    }
}

impl PythonExport for UmapModel {
    fn generate_python(&self) -> String {
        "from umap import UMAP\n\
         Y = UMAP(n_neighbors=neighbors, n_components=dims, min_dist=minDistance, metric=metric, \
         init=choose_start(start, X, dims), random_state=seed).fit_transform(X)"
            .into()
    }
}
