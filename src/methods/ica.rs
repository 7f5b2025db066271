//! The adapter for independent component analysis.

use std::rc::Rc;

use crate::algorithms::decomposition::IcaParams;
use crate::algorithms::decomposition::ica::{FastIcaSolver, MAX_STEP_COUNT};
use crate::base::Result;
use crate::diagnostics::reconstruction::Reconstructor;
use crate::diagnostics::{DiagnosticContext, Emphasis, LazyDiagnostic, ica};
use crate::linalg::Matrix;
use crate::methods::model::{
    InverseTransform, IterationLimits, Iterative, Loadings, Model, PythonExport, Reconstruct, Transform,
};
use crate::methods::{AxisLabel, DataProfile, FitFn, MemoryCost, Method, box_fit_fn};
use crate::params::ParamParser;
use crate::preprocessing::PreparedData;
use crate::table::InputKind;

pub static METHOD: Method = Method {
    id: "ica",
    name: "ICA",
    family: "Linear",
    explanation: "Independent component analysis treats each column as a mixture of hidden sources, and unmixes them. It whitens the data, then turns it until each axis looks as non-Gaussian as it can.",
    inputs: &[InputKind::Features],
    requirements: &[],
    scaling: None,
    memory: MemoryCost { bytes_per_cell: 16, bytes_per_row: 165 },
    presets: &[],
    configure: parse_params,
};

const MAX_COMPONENT_COUNT: usize = 100;

fn parse_params(parser: &mut ParamParser, profile: &DataProfile) -> FitFn {
    let max_rank = profile.get_max_centered_rank().min(MAX_COMPONENT_COUNT);
    let component_count = parser.add_dims(max_rank, 3).help("How many sources to look for.").value();
    let seed = parser.add_seed().advanced().value() as u64;
    let params = IcaParams { component_count, seed };
    box_fit_fn(move |data| {
        let features = data.expect_features();
        Ok(IcaModel { data: data.clone(), solver: params.start(&features.centered, &features.rounding_errors())? })
    })
}

#[derive(Clone)]
struct IcaModel {
    data: Rc<PreparedData>,
    solver: FastIcaSolver,
}

impl Model for IcaModel {
    fn get_coordinates(&self) -> Matrix {
        self.transform(&self.data.expect_features().centered)
    }

    fn list_axes(&self) -> Vec<AxisLabel> {
        AxisLabel::list_numbered("IC", self.solver.map.rank())
    }

    fn list_diagnostics<'a>(&'a self, context: &'a DiagnosticContext) -> Vec<LazyDiagnostic<'a>> {
        let features = self.data.expect_features();
        let rank = self.solver.map.rank();
        let mut diagnostics = Vec::from(ica::list_signal_diagnostics(context, features, &self.solver));
        diagnostics.extend(ica::list_matrix_diagnostics(context, features, &self.solver.map));
        diagnostics.push(ica::create_axes_overlay(context, &self.data, &self.solver));
        let reconstruct = move |points: &Matrix| self.reconstruct(points, rank);
        let reconstructor =
            Reconstructor::new(&self.data, context, format!("m = {rank}"), Emphasis::Result, reconstruct);
        diagnostics.extend(reconstructor.list_diagnostics(false));
        diagnostics
    }

    fn as_iterative(&mut self) -> Option<&mut dyn Iterative> {
        Some(self)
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

    fn as_loadings(&self) -> Option<&dyn Loadings> {
        Some(self)
    }

    fn as_python_export(&self) -> Option<&dyn PythonExport> {
        Some(self)
    }
}

impl Iterative for IcaModel {
    fn get_iteration_limits(&self) -> IterationLimits {
        IterationLimits { max_step_count: MAX_STEP_COUNT, steps_per_second: 3.0 }
    }

    fn step(&mut self, iteration: usize) -> Result<bool> {
        self.solver.step(iteration)
    }
}

impl Transform for IcaModel {
    fn transform(&self, points: &Matrix) -> Matrix {
        self.solver.map.transform(points)
    }
}

impl InverseTransform for IcaModel {
    fn inverse_transform(&self, coordinates: &Matrix) -> Matrix {
        self.solver.map.inverse_transform(coordinates)
    }
}

impl Reconstruct for IcaModel {
    fn reconstruct(&self, points: &Matrix, rank: usize) -> Result<Matrix> {
        Ok(self.solver.map.reconstruct(points, rank))
    }
}

impl Loadings for IcaModel {
    fn get_loadings(&self) -> Matrix {
        self.solver.map.encoder.clone()
    }
}

impl PythonExport for IcaModel {
    fn generate_python(&self) -> String {
        [
            "from sklearn.decomposition import FastICA",
            "# The sources may come in another order.",
            r#"Y = FastICA(dims, whiten="unit-variance", tol=1e-10, max_iter=1000, random_state=seed).fit_transform(X)"#,
            "Y /= Y.std(axis=0, ddof=1)",
        ]
        .join("\n")
    }
}
