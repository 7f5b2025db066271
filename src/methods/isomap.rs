//! The adapter for Isomap.

use std::rc::Rc;

use crate::algorithms::manifold::{Isomap, IsomapParams};
use crate::base::Message;
use crate::diagnostics::isomap::{build_geodesic_shepard_chart, create_path_overlay};
use crate::diagnostics::neighbor_graph::create_graph_overlay;
use crate::diagnostics::{DiagnosticContext, LazyDiagnostic, Placement, Section, Space};
use crate::linalg::Matrix;
use crate::methods::model::{Model, PythonExport};
use crate::methods::refinement::Refinement;
use crate::methods::{AxisLabel, DataProfile, FitFn, MemoryCost, Method, box_fit_fn, shared_params};
use crate::params::ParamParser;
use crate::preprocessing::PreparedData;
use crate::table::InputKind;

pub static METHOD: Method = Method {
    id: "isomap",
    name: "Isomap",
    family: "Distances and manifolds",
    explanation: "Isomap measures geodesic distances, along the data, by hopping from neighbour to neighbour, and draws a map that keeps them. A rolled-up sheet comes out flat, with its proportions.",
    inputs: &[InputKind::Features],
    requirements: &[],
    scaling: None,
    memory: MemoryCost { bytes_per_cell: 32, bytes_per_row: 1250 },
    presets: &[],
    configure: parse_params,
};

fn parse_params(parser: &mut ParamParser, profile: &DataProfile) -> FitFn {
    let defaults = IsomapParams::default();
    let neighbor_count = shared_params::parse_neighbor_count(parser, profile, defaults.neighbor_count);
    let metric = shared_params::parse_metric(parser, profile);
    let max_component_count = IsomapParams::get_max_component_count(profile.row_count);
    let component_count = parser.add_dims(max_component_count, defaults.component_count).advanced().value();
    let seed =
        parser.add_seed().advanced().visible(profile.row_count > IsomapParams::MAX_EXACT_ROW_COUNT).value() as u64;
    let params = IsomapParams { neighbor_count, component_count, metric, seed };
    box_fit_fn(move |data| {
        let data = data.clone();
        Refinement::start(async move |context| {
            let mut publish = |isomap, approximation| {
                context.publish_estimate(IsomapModel { isomap: Rc::new(isomap), data: data.clone() }, approximation);
            };
            params.fit_progressively(&*data, &context.meter, &mut publish).await
        })
    })
}

#[derive(Clone)]
struct IsomapModel {
    isomap: Rc<Isomap>,
    data: Rc<PreparedData>,
}

impl Model for IsomapModel {
    fn get_coordinates(&self) -> Matrix {
        self.isomap.embedding().clone()
    }

    fn list_axes(&self) -> Vec<AxisLabel> {
        AxisLabel::list_numbered("Isomap ", self.isomap.embedding().ncols())
    }

    fn list_diagnostics<'a>(&'a self, context: &'a DiagnosticContext) -> Vec<LazyDiagnostic<'a>> {
        let placement = Placement::Section(Section::Fit);
        vec![
            LazyDiagnostic::new(placement, "shepard", "Shepard diagram", || {
                Ok(build_geodesic_shepard_chart(&self.isomap, context.params.get_seed()))
            }),
            create_graph_overlay(Space::Input, &self.isomap.graph, &[], ""),
            create_path_overlay(Space::Input, &self.isomap, &self.data, context),
            create_path_overlay(Space::Projection, &self.isomap, &self.data, context),
        ]
    }

    fn list_warnings(&self) -> Vec<Message> {
        self.isomap.warnings().to_vec()
    }

    fn as_python_export(&self) -> Option<&dyn PythonExport> {
        Some(self)
    }
}

impl PythonExport for IsomapModel {
    fn generate_python(&self) -> String {
        [
            "from sklearn.manifold import Isomap",
            "Y = Isomap(n_neighbors=neighbors, n_components=dims, metric=metric).fit_transform(X)",
        ]
        .join("\n")
    }
}
