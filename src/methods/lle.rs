//! The adapter for locally linear embedding.

use std::rc::Rc;

use crate::algorithms::manifold::{Lle, LleParams};
use crate::base::Message;
use crate::diagnostics::lle::{build_eigenvalue_chart, build_weight_chart};
use crate::diagnostics::neighbor_graph::create_graph_overlay;
use crate::diagnostics::{DiagnosticContext, LazyDiagnostic, Placement, Section, Space, worked_example};
use crate::linalg::Matrix;
use crate::methods::model::{Model, PythonExport};
use crate::methods::refinement::Refinement;
use crate::methods::{AxisLabel, DataProfile, FitFn, MemoryCost, Method, box_fit_fn, shared_params};
use crate::params::ParamParser;
use crate::preprocessing::PreparedData;
use crate::table::InputKind;

pub static METHOD: Method = Method {
    id: "lle",
    name: "LLE",
    family: "Distances and manifolds",
    explanation: "Locally linear embedding writes each point as a weighted average of its neighbours, then finds a flat picture in which the same weights still hold. A rolled-up sheet comes out unrolled.",
    inputs: &[InputKind::Features],
    requirements: &[],
    scaling: None,
    memory: MemoryCost { bytes_per_cell: 32, bytes_per_row: 2300 },
    presets: &[],
    configure: parse_params,
};

const GRAPH_HINT: &str = "Point at a row to see its weights: red is positive, blue negative.";

fn parse_params(parser: &mut ParamParser, profile: &DataProfile) -> FitFn {
    let defaults = LleParams::default();
    let neighbor_count = shared_params::parse_neighbor_count(parser, profile, defaults.neighbor_count);
    let regularization = parser
        .add_positive_number(("regularisation", "Regularisation"), 1e-5..=1.0, defaults.regularization)
        .help("A share of each neighbourhood's spread, added so that its weights are well defined.")
        .advanced()
        .value();
    let max_component_count = LleParams::get_max_component_count(profile.get_max_centered_rank());
    let component_count = parser.add_dims(max_component_count, defaults.component_count).advanced().value();
    let seed = parser.add_seed().advanced().visible(profile.row_count > LleParams::MAX_EXACT_ROW_COUNT).value() as u64;
    let params = LleParams { neighbor_count, component_count, regularization, seed };
    box_fit_fn(move |data| {
        let data = data.clone();
        Refinement::start(async move |context| {
            let mut publish = |lle, approximation| {
                context.publish_estimate(LleModel { lle: Rc::new(lle), data: data.clone() }, approximation);
            };
            params.fit_progressively(&*data, &context.meter, &mut publish).await
        })
    })
}

#[derive(Clone)]
struct LleModel {
    lle: Rc<Lle>,
    data: Rc<PreparedData>,
}

impl Model for LleModel {
    fn get_coordinates(&self) -> Matrix {
        self.lle.embedding().clone()
    }

    fn list_axes(&self) -> Vec<AxisLabel> {
        AxisLabel::list_numbered("LLE", self.lle.embedding().ncols())
    }

    fn list_diagnostics<'a>(&'a self, context: &'a DiagnosticContext) -> Vec<LazyDiagnostic<'a>> {
        let placement = Placement::Section(Section::Fit);
        let graph = &self.lle.graph;
        let mut diagnostics = vec![
            LazyDiagnostic::new(placement, "eigenvalues", "Smallest eigenvalues", || {
                Ok(build_eigenvalue_chart(&self.lle))
            }),
            LazyDiagnostic::new(placement, "weights", "Reconstruction weights", || {
                let row = context.focused_rows.last().copied().unwrap_or(0);
                Ok(build_weight_chart(&self.lle, row, &self.data.row_name(row)))
            }),
            create_graph_overlay(Space::Input, &graph.edges, &graph.weights, GRAPH_HINT),
            create_graph_overlay(Space::Projection, &graph.edges, &graph.weights, GRAPH_HINT),
        ];
        diagnostics.extend(worked_example::lle::list_diagnostics(context, &self.data, &self.lle));
        diagnostics
    }

    fn list_warnings(&self) -> Vec<Message> {
        self.lle.warnings().to_vec()
    }

    fn as_python_export(&self) -> Option<&dyn PythonExport> {
        Some(self)
    }
}

impl PythonExport for LleModel {
    fn generate_python(&self) -> String {
        [
            "from sklearn.manifold import LocallyLinearEmbedding",
            r#"solver = "dense" if len(X) <= 3000 else "arpack""#,
            "Y = LocallyLinearEmbedding(n_neighbors=neighbors, n_components=dims, reg=regularisation, eigen_solver=solver).fit_transform(X)",
        ]
        .join("\n")
    }
}
