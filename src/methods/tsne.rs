//! The adapter for t-SNE.

use std::rc::Rc;

use crate::algorithms::manifold::TsneParams;
use crate::algorithms::manifold::tsne::{STEP_COUNT, TsneOptimizer};
use crate::algorithms::neighbors::KnnResult;
use crate::base::{Message, Result};
use crate::diagnostics::tsne::TsneCharts;
use crate::diagnostics::{DiagnosticContext, LazyDiagnostic, neighbor_embedding};
use crate::linalg::Matrix;
use crate::methods::model::{Invariance, IterationLimits, Iterative, Model, PythonExport};
use crate::methods::{AxisLabel, DataProfile, FitFn, MemoryCost, Method, box_fit_fn, shared_params};
use crate::params::ParamParser;
use crate::preprocessing::PreparedData;
use crate::table::InputKind;

pub static METHOD: Method = Method {
    id: "tsne",
    name: "t-SNE",
    family: "Distances and manifolds",
    explanation: "t-SNE pulls each point towards its neighbours and pushes it away from all others, so groups stand out. The sizes of the groups, and the gaps between them, mean little.",
    inputs: &[InputKind::Features],
    requirements: &[],
    scaling: None,
    memory: MemoryCost { bytes_per_cell: 32, bytes_per_row: 5700 },
    presets: &[],
    configure: create_fit_fn,
};

fn parse_params(parser: &mut ParamParser, profile: &DataProfile) -> TsneParams {
    let defaults = TsneParams::default();
    let max_perplexity = TsneParams::get_max_perplexity(profile.row_count).min(200);
    let perplexity = parser
        .add_integer(("perplexity", "Perplexity"), 1..=max_perplexity, defaults.perplexity)
        .help("Roughly how many neighbours each point pays attention to.")
        .value();
    let metric = shared_params::parse_metric(parser, profile);
    let seed = parser.add_seed().value() as u64;
    let initialization = shared_params::parse_layout_start(parser);
    let component_count = parser.add_dims(3, defaults.component_count).advanced().value();
    TsneParams { component_count, perplexity, metric, initialization, seed }
}

fn create_fit_fn(parser: &mut ParamParser, profile: &DataProfile) -> FitFn {
    let params = parse_params(parser, profile);
    box_fit_fn(move |data| {
        let features = data.expect_features();
        let optimizer = params.start(&features.centered, &features.rounding_errors())?;
        Ok(TsneModel { data: data.clone(), optimizer, neighbors: None })
    })
}

#[derive(Clone)]
struct TsneModel {
    data: Rc<PreparedData>,
    optimizer: TsneOptimizer,
    /// `None` before the first step.
    neighbors: Option<Rc<KnnResult>>,
}

impl Model for TsneModel {
    fn get_coordinates(&self) -> Matrix {
        self.optimizer.embedding.to_matrix()
    }

    fn list_axes(&self) -> Vec<AxisLabel> {
        AxisLabel::list_numbered("t-SNE ", self.optimizer.params.component_count)
    }

    fn list_diagnostics<'a>(&'a self, context: &'a DiagnosticContext) -> Vec<LazyDiagnostic<'a>> {
        let optimizer = &self.optimizer;
        let neighbors = self.neighbors.as_deref();
        let mut diagnostics = vec![neighbor_embedding::create_kl_divergence_card(&optimizer.kl_divergences)];
        diagnostics.extend(neighbor_embedding::list_preservation_diagnostics(
            context,
            neighbors,
            optimizer.get_neighbor_count(),
            &optimizer.embedding,
        ));
        diagnostics.extend(TsneCharts { context, data: &self.data, optimizer, neighbors }.list_diagnostics());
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

impl Iterative for TsneModel {
    fn get_iteration_limits(&self) -> IterationLimits {
        IterationLimits { max_step_count: STEP_COUNT, steps_per_second: 25.0 }
    }

    fn step(&mut self, iteration: usize) -> Result<bool> {
        // The neighbor search is deferred to the first step, so that the initial embedding is drawn without it.
        if iteration == 0 {
            let TsneParams { metric, seed, .. } = self.optimizer.params;
            let neighbors = self.data.find_neighbors(metric, self.optimizer.get_neighbor_count(), seed)?;
            self.optimizer.compute_affinities(&self.data.expect_features().centered, &neighbors);
            self.neighbors = Some(neighbors);
        }
        self.optimizer.step(iteration);
        Ok(iteration + 1 == STEP_COUNT)
    }
}

impl PythonExport for TsneModel {
    fn generate_python(&self) -> String {
        "from sklearn.manifold import TSNE\n\
         Y = TSNE(dims, perplexity=perplexity, metric=metric, init=choose_start(start, X, dims), \
         random_state=seed).fit_transform(X)"
            .into()
    }
}
