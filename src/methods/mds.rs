//! The adapter for classical multidimensional scaling.

use std::rc::Rc;

use crate::algorithms::manifold::stress::STRESS_SAMPLE_SIZE;
use crate::algorithms::manifold::{ClassicalMds, ClassicalMdsParams};
use crate::algorithms::neighbors::{Distances, Metric};
use crate::base::{Message, Result};
use crate::diagnostics::distances::build_shepard_chart_with_sampled_stress;
use crate::diagnostics::mds::build_eigenvalue_chart;
use crate::diagnostics::{DiagnosticContext, LazyDiagnostic, Placement, Section, worked_example};
use crate::linalg::Matrix;
use crate::methods::distances_python::generate_distance_python;
use crate::methods::model::{Model, NestedAxes, PythonExport, RefitCache, Spectrum};
use crate::methods::refinement::Refinement;
use crate::methods::{AxisLabel, DataProfile, FitFn, MemoryCost, Method, box_fit_fn, shared_params};
use crate::params::ParamParser;
use crate::preprocessing::PreparedData;
use crate::table::InputKind;

pub static METHOD: Method = Method {
    id: "mds",
    name: "Classical MDS",
    family: "Distances and manifolds",
    explanation: "Multidimensional scaling draws a map from nothing but the distances between rows. With Euclidean distances it equals PCA; negative eigenvalues mean that no flat map could hold the distances exactly.",
    inputs: &[InputKind::Features, InputKind::Distances, InputKind::Similarities],
    requirements: &[],
    scaling: None,
    memory: MemoryCost { bytes_per_cell: 28, bytes_per_row: 120 },
    presets: &[],
    configure: parse_params,
};

fn parse_params(parser: &mut ParamParser, profile: &DataProfile) -> FitFn {
    let defaults = ClassicalMdsParams::default();
    let metric = shared_params::parse_metric(parser, profile);
    let max_component_count = ClassicalMdsParams::get_max_component_count(profile.row_count);
    let component_count = parser.add_dims(max_component_count, defaults.component_count).advanced().value();
    let seed = parser.add_seed().advanced().visible(profile.row_count > STRESS_SAMPLE_SIZE).value() as u64;
    let params = ClassicalMdsParams { component_count, metric, seed };
    box_fit_fn(move |data| MdsModel::start(data, params))
}

#[derive(Clone)]
struct MdsModel {
    data: Rc<PreparedData>,
    mds: Rc<ClassicalMds>,
    distances: Distances,
    refit_cache: Rc<RefitCache>,
}

impl MdsModel {
    fn start(data: &Rc<PreparedData>, params: ClassicalMdsParams) -> Result<Refinement> {
        let input = data.get_mds_input(params.metric)?;
        let refit_cache = RefitCache::new({
            let data = data.clone();
            move |component_count| Ok(Box::new(Self::start(&data, ClassicalMdsParams { component_count, ..params })?))
        });
        let data = data.clone();
        Refinement::start(async move |context| {
            let mut publish = |mds, approximation| {
                let model = Self {
                    data: data.clone(),
                    mds: Rc::new(mds),
                    distances: input.distances.clone(),
                    refit_cache: refit_cache.clone(),
                };
                context.publish_estimate(model, approximation);
            };
            params.fit_progressively(&input, &context.meter, &mut publish).await
        })
    }
}

impl Model for MdsModel {
    fn get_coordinates(&self) -> Matrix {
        self.mds.embedding().clone()
    }

    fn list_axes(&self) -> Vec<AxisLabel> {
        AxisLabel::list_numbered("MDS", self.mds.embedding().ncols())
    }

    fn list_diagnostics<'a>(&'a self, context: &'a DiagnosticContext) -> Vec<LazyDiagnostic<'a>> {
        let placement = Placement::Section(Section::Fit);
        let mut diagnostics = vec![
            LazyDiagnostic::new(placement, "eigenvalues", "Eigenvalues", || Ok(build_eigenvalue_chart(&self.mds))),
            LazyDiagnostic::new(placement, "shepard", "Shepard diagram", || {
                let seed = context.params.get_seed();
                Ok(build_shepard_chart_with_sampled_stress(&self.distances, self.mds.embedding(), seed))
            }),
        ];
        diagnostics.extend(worked_example::mds::list_diagnostics(context, &self.data, &self.distances, &self.mds));
        diagnostics
    }

    fn list_warnings(&self) -> Vec<Message> {
        self.mds.warnings().to_vec()
    }

    fn as_spectrum(&self) -> Option<&dyn Spectrum> {
        Some(self)
    }

    fn as_nested_axes(&self) -> Option<&dyn NestedAxes> {
        Some(&*self.refit_cache)
    }

    fn as_python_export(&self) -> Option<&dyn PythonExport> {
        Some(self)
    }
}

impl Spectrum for MdsModel {
    fn list_eigenvalues(&self) -> Vec<f64> {
        self.mds.list_all_eigenvalues()
    }
}

impl PythonExport for MdsModel {
    fn generate_python(&self) -> String {
        match &self.distances {
            Distances::Points { metric: Metric::Euclidean, .. } => [
                "from sklearn.decomposition import PCA",
                "# With Euclidean distances, the two are the same.",
                r#"Y = PCA(dims, svd_solver="full").fit_transform(X)"#,
            ]
            .join("\n"),
            distances => [generate_distance_python(distances), "Y = fit_classical_mds(D, dims)"].join("\n"),
        }
    }
}
