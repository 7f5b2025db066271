//! The adapter for principal curves and surfaces.

use std::rc::Rc;

use crate::algorithms::manifold::principal_curve::{MAX_INITIAL_ROW_COUNT, MAX_STEP_COUNT, PrincipalCurveSolver};
use crate::algorithms::manifold::{CurveInitialization, PrincipalCurveParams};
use crate::base::Result;
use crate::diagnostics::reconstruction::Reconstructor;
use crate::diagnostics::{DiagnosticContext, Emphasis, LazyDiagnostic, principal_curve};
use crate::linalg::Matrix;
use crate::methods::model::{IterationLimits, Iterative, Model, Reconstruct, Transform};
use crate::methods::{AxisLabel, DataProfile, FitFn, MemoryCost, Method, box_fit_fn};
use crate::params::ParamParser;
use crate::preprocessing::PreparedData;
use crate::table::InputKind;

pub static METHOD: Method = Method {
    id: "principal-curve",
    name: "Principal curve",
    family: "Distances and manifolds",
    explanation: "A principal curve is a smooth line through the middle of the data, found by projecting the points onto it and smoothing, over and over. In two dimensions it is a principal surface.",
    inputs: &[InputKind::Features],
    requirements: &[],
    scaling: None,
    memory: MemoryCost { bytes_per_cell: 24, bytes_per_row: 120 },
    presets: &[],
    configure: create_fit_fn,
};

fn parse_params(parser: &mut ParamParser, profile: &DataProfile) -> PrincipalCurveParams {
    let defaults = PrincipalCurveParams::default();
    let component_count = parser
        .add_dims(profile.get_max_centered_rank().min(2), defaults.component_count)
        .help("1 fits a curve, and 2 a surface.")
        .value();
    let initializations = [
        ("auto", "Best of both", CurveInitialization::Auto),
        ("pca", "PCA", CurveInitialization::Pca),
        ("graph", "Neighbour graph", CurveInitialization::Graph),
    ];
    let initialization = parser
        .add_choice(("start", "Initialisation"), &initializations, defaults.initialization)
        .help("A straight start cannot wind itself round a spiral; one along the neighbour graph can.")
        .value();
    let smoothing = parser
        .add_positive_number(("smoothing", "Smoothing"), 0.3..=10.0, defaults.smoothing)
        .help("Multiplies the smoothing that cross-validation chose.")
        .value();
    let seed = parser.add_seed().advanced().visible(profile.row_count > MAX_INITIAL_ROW_COUNT).value() as u64;
    PrincipalCurveParams { component_count, initialization, smoothing, seed }
}

fn create_fit_fn(parser: &mut ParamParser, profile: &DataProfile) -> FitFn {
    let params = parse_params(parser, profile);
    box_fit_fn(move |data| {
        let features = data.expect_features();
        let solver = params.start(&features.centered, &features.rounding_errors(), features.total_variance())?;
        Ok(PrincipalCurveModel { data: data.clone(), solver })
    })
}

#[derive(Clone)]
struct PrincipalCurveModel {
    data: Rc<PreparedData>,
    solver: PrincipalCurveSolver,
}

impl Model for PrincipalCurveModel {
    fn get_coordinates(&self) -> Matrix {
        self.solver.get_embedding()
    }

    fn list_axes(&self) -> Vec<AxisLabel> {
        match self.solver.spline.parameter_count() {
            1 => vec![AxisLabel::from_name("Arc length".into())],
            axis_count => AxisLabel::list_numbered("Surface ", axis_count),
        }
    }

    fn list_diagnostics<'a>(&'a self, context: &'a DiagnosticContext) -> Vec<LazyDiagnostic<'a>> {
        let reconstructor = Reconstructor::new(&self.data, context, "Projected".into(), Emphasis::Result, |points| {
            Ok(self.solver.reconstruct(points))
        });
        let mut diagnostics = vec![
            principal_curve::create_spline_overlay(context, &self.solver),
            principal_curve::create_error_card(&self.solver),
        ];
        diagnostics.extend(reconstructor.list_diagnostics(false));
        diagnostics
    }

    fn as_iterative(&mut self) -> Option<&mut dyn Iterative> {
        Some(self)
    }

    fn as_transform(&self) -> Option<&dyn Transform> {
        Some(self)
    }

    fn as_reconstruct(&self) -> Option<&dyn Reconstruct> {
        Some(self)
    }
}

impl Iterative for PrincipalCurveModel {
    fn get_iteration_limits(&self) -> IterationLimits {
        IterationLimits { max_step_count: MAX_STEP_COUNT, steps_per_second: 4.0 }
    }

    fn step(&mut self, iteration: usize) -> Result<bool> {
        self.solver.step(&self.data.expect_features().centered, iteration)
    }
}

impl Transform for PrincipalCurveModel {
    fn transform(&self, points: &Matrix) -> Matrix {
        self.solver.transform(points)
    }
}

impl Reconstruct for PrincipalCurveModel {
    fn reconstruct(&self, points: &Matrix, _rank: usize) -> Result<Matrix> {
        Ok(self.solver.reconstruct(points))
    }
}
