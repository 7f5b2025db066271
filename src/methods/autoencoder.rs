//! Nonlinear PCA by a five-layer autoencoder.

use std::rc::Rc;

use crate::algorithms::neural::{AutoencoderParams, PcaBaseline, Trainer};
use crate::base::Result;
use crate::diagnostics::reconstruction::Reconstructor;
use crate::diagnostics::{DiagnosticContext, Emphasis, LazyDiagnostic, learning};
use crate::linalg::{Matrix, apply_sign_rule};
use crate::methods::model::{InverseTransform, IterationLimits, Iterative, Model, Reconstruct, Transform};
use crate::methods::{AxisLabel, DataProfile, FitFn, MemoryCost, Method, box_fit_fn, shared_params};
use crate::params::ParamParser;
use crate::preprocessing::PreparedData;
use crate::table::InputKind;

pub static METHOD: Method = Method {
    id: "autoencoder",
    name: "Autoencoder",
    family: "Learning rules",
    explanation: "A five-layer network learns to copy each row through a narrow middle layer, the bottleneck. Its nonlinear layers let the reconstructions lie on a curve or surface that bends through the data.",
    inputs: &[InputKind::Features],
    requirements: &[],
    scaling: None,
    memory: MemoryCost { bytes_per_cell: 32, bytes_per_row: 320 },
    presets: &[],
    configure: parse_params,
};

fn parse_params(parser: &mut ParamParser, profile: &DataProfile) -> FitFn {
    let default_count = profile.feature_names.len().saturating_sub(1).min(2);
    let component_count = shared_params::parse_neuron_count(parser, profile, default_count);
    let default_hidden_size = AutoencoderParams::default().hidden_layer_size.max(2 * component_count);
    let hidden_layer_size = parser
        .add_integer(("hidden", "Hidden neurons"), 1..=AutoencoderParams::MAX_HIDDEN_LAYER_SIZE, default_hidden_size)
        .help("The size of each nonlinear layer. More can follow more bends.")
        .value();
    let learning_rate = shared_params::parse_network_rate(parser);
    let seed = parser.add_seed().advanced().value() as u64;
    let params = AutoencoderParams { component_count, hidden_layer_size, learning_rate, seed };
    box_fit_fn(move |data| AutoencoderModel::new(data, &params))
}

#[derive(Clone)]
struct AutoencoderModel {
    data: Rc<PreparedData>,
    trainer: Trainer,
    baseline: Rc<PcaBaseline>,
    /// It has an entry for the initial weights, and one per step.
    error_history: Vec<f64>,
}

impl AutoencoderModel {
    fn new(data: &Rc<PreparedData>, params: &AutoencoderParams) -> Result<Self> {
        let features = data.expect_features();
        let trainer = params.create_trainer(&features.centered)?;
        let baseline =
            PcaBaseline::fit(&features.centered, &features.rounding_errors(), params.component_count, params.seed)?;
        let mut model = Self { data: data.clone(), trainer, baseline: Rc::new(baseline), error_history: Vec::new() };
        model.record_error();
        Ok(model)
    }

    fn record_error(&mut self) {
        let reconstructed = self.trainer.network.reconstruct(&self.baseline.evaluation_rows);
        self.error_history.push(self.baseline.compute_error(&reconstructed));
    }

    fn compute_code_signs(&self) -> Vec<f64> {
        self.trainer.network.compute_code_signs(&self.data.expect_features().centered)
    }
}

impl Model for AutoencoderModel {
    fn get_coordinates(&self) -> Matrix {
        let mut codes = self.trainer.network.encode(&self.data.expect_features().centered);
        apply_sign_rule(&mut codes);
        codes
    }

    fn list_axes(&self) -> Vec<AxisLabel> {
        AxisLabel::list_numbered("Neuron ", self.trainer.network.get_code_size())
    }

    fn list_diagnostics<'a>(&'a self, context: &'a DiagnosticContext) -> Vec<LazyDiagnostic<'a>> {
        let network = &self.trainer.network;
        let mut diagnostics = vec![
            learning::create_error_chart(&self.baseline, &self.error_history),
            learning::create_network_diagram(context, || network.get_weights().to_vec(), || self.compute_code_signs()),
        ];
        diagnostics.extend(learning::create_decoder_overlay(context, network, &self.baseline.evaluation_rows));
        let label = format!("m = {}", network.get_code_size());
        let reconstructor =
            Reconstructor::new(&self.data, context, label, Emphasis::Result, |points| Ok(network.reconstruct(points)));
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
}

impl Iterative for AutoencoderModel {
    fn get_iteration_limits(&self) -> IterationLimits {
        IterationLimits { max_step_count: Trainer::STEP_COUNT, steps_per_second: 20.0 }
    }

    fn step(&mut self, iteration: usize) -> Result<bool> {
        self.trainer.step(iteration)?;
        self.record_error();
        Ok(iteration + 1 == Trainer::STEP_COUNT)
    }
}

impl Transform for AutoencoderModel {
    fn transform(&self, points: &Matrix) -> Matrix {
        self.trainer.network.encode_with_signs(points, &self.compute_code_signs())
    }
}

impl InverseTransform for AutoencoderModel {
    fn inverse_transform(&self, coordinates: &Matrix) -> Matrix {
        self.trainer.network.decode_with_signs(coordinates, &self.compute_code_signs())
    }
}

impl Reconstruct for AutoencoderModel {
    /// The codes have no order, so all of them are used at any `rank`.
    fn reconstruct(&self, points: &Matrix, _rank: usize) -> Result<Matrix> {
        Ok(self.trainer.network.reconstruct(points))
    }
}
