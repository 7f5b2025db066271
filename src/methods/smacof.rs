//! The adapter for SMACOF. A small input is stepped one update at a time, and a large one runs as a `Refinement`.

use crate::algorithms::manifold::smacof::SmacofSolver;
use crate::algorithms::manifold::{MdsInput, Smacof, SmacofParams};
use crate::algorithms::neighbors::Distances;
use crate::base::{Message, Result};
use crate::diagnostics::mds::build_stress_chart;
use crate::diagnostics::{DiagnosticContext, LazyDiagnostic, Placement, Section, distances};
use crate::linalg::Matrix;
use crate::methods::distances_python::generate_distance_python;
use crate::methods::model::{Invariance, IterationLimits, Iterative, Model, PythonExport};
use crate::methods::refinement::Refinement;
use crate::methods::{AxisLabel, DataProfile, FitFn, MemoryCost, Method, shared_params};
use crate::params::ParamParser;
use crate::table::InputKind;

pub static METHOD: Method = Method {
    id: "smacof",
    name: "Stress MDS (SMACOF)",
    family: "Distances and manifolds",
    explanation: "SMACOF moves the points step by step, so that their distances in the picture come ever closer to those in the data. The non-metric form matches only the order of the distances.",
    inputs: &[InputKind::Features, InputKind::Distances, InputKind::Similarities],
    requirements: &[],
    scaling: None,
    memory: MemoryCost { bytes_per_cell: 24, bytes_per_row: 180 },
    presets: &[],
    configure: parse_params,
};

fn parse_params(parser: &mut ParamParser, profile: &DataProfile) -> FitFn {
    let defaults = SmacofParams::default();
    let metric = shared_params::parse_metric(parser, profile);
    let nonmetric = parser
        .add_bool(("nonmetric", "Non-metric"), defaults.nonmetric)
        .help("Matches only the order of the distances: any monotonic relation is as good as a linear one.")
        .value();
    let max_component_count = SmacofParams::get_max_component_count(profile.row_count);
    let component_count = parser.add_dims(max_component_count, defaults.component_count).advanced().value();
    let seed =
        parser.add_seed().advanced().visible(profile.row_count > SmacofParams::MAX_EXACT_ROW_COUNT).value() as u64;
    let params = SmacofParams { component_count, metric, nonmetric, seed };
    Box::new(move |data| {
        params.check_row_count(data.table_rows.len())?;
        let input = data.get_mds_input(metric)?;
        if data.table_rows.len() > SmacofParams::MAX_EXACT_ROW_COUNT {
            return Ok(Box::new(start_refinement(params, input)?));
        }
        let state = FitState::Solver(SmacofSolver::start(&params, &input)?);
        Ok(Box::new(SmacofModel { state, distances: input.distances, nonmetric }))
    })
}

fn start_refinement(params: SmacofParams, input: MdsInput) -> Result<Refinement> {
    Refinement::start(async move |context| {
        let mut publish = |estimate, approximation| {
            let state = FitState::Estimate(estimate);
            let model = SmacofModel { state, distances: input.distances.clone(), nonmetric: params.nonmetric };
            context.publish_estimate(model, approximation);
        };
        params.fit_progressively(&input, &context.meter, &mut publish).await
    })
}

#[derive(Clone)]
struct SmacofModel {
    state: FitState,
    distances: Distances,
    nonmetric: bool,
}

#[derive(Clone)]
enum FitState {
    Solver(SmacofSolver),
    /// An estimate for a large input, which its `Refinement` replaces.
    Estimate(Smacof),
}

impl SmacofModel {
    fn get_estimate(&self) -> &Smacof {
        match &self.state {
            FitState::Solver(solver) => solver.get_estimate(),
            FitState::Estimate(estimate) => estimate,
        }
    }
}

impl Model for SmacofModel {
    fn get_coordinates(&self) -> Matrix {
        self.get_estimate().embedding().clone()
    }

    fn list_axes(&self) -> Vec<AxisLabel> {
        AxisLabel::list_numbered("MDS", self.get_estimate().embedding().ncols())
    }

    fn list_diagnostics<'a>(&'a self, context: &'a DiagnosticContext) -> Vec<LazyDiagnostic<'a>> {
        let placement = Placement::Section(Section::Fit);
        let smacof = self.get_estimate();
        vec![
            LazyDiagnostic::new(placement, "stress", "Stress", || Ok(build_stress_chart(smacof))),
            LazyDiagnostic::new(placement, "shepard", "Shepard diagram", || {
                let stress = (smacof.stress(), String::new());
                let seed = context.params.get_seed();
                let input = (&self.distances, distances::INPUT_DISTANCE_TITLE);
                Ok(distances::build_shepard_chart(input, smacof.embedding(), stress, self.nonmetric, seed))
            }),
        ]
    }

    fn list_warnings(&self) -> Vec<Message> {
        self.get_estimate().warnings().to_vec()
    }

    fn get_invariance(&self) -> Invariance {
        Invariance::Rotation
    }

    fn as_iterative(&mut self) -> Option<&mut dyn Iterative> {
        match &mut self.state {
            FitState::Solver(solver) => Some(solver),
            FitState::Estimate(_) => None,
        }
    }

    fn as_python_export(&self) -> Option<&dyn PythonExport> {
        Some(self)
    }
}

impl Iterative for SmacofSolver {
    fn get_iteration_limits(&self) -> IterationLimits {
        IterationLimits { max_step_count: SmacofParams::MAX_UPDATE_COUNT, steps_per_second: 8.0 }
    }

    fn step(&mut self, _iteration: usize) -> Result<bool> {
        Ok(self.apply_update())
    }
}

impl PythonExport for SmacofModel {
    fn generate_python(&self) -> String {
        [
            generate_distance_python(&self.distances),
            "from sklearn.manifold import smacof",
            "Y = smacof(D, metric=not nonmetric, init=fit_classical_mds(D, dims), n_init=1, max_iter=600, eps=1e-9)[0]",
            "if nonmetric:",
            "    # scikit-learn scales the disparities to a mean square of 1, and Eigenlens to that of the distances.",
            "    Y *= np.sqrt((D**2).sum() / (len(D) * (len(D) - 1)))",
        ]
        .join("\n")
    }
}
