//! PCA by a linear autoencoder.

use crate::algorithms::neural::{LinearAutoencoderLearner, LinearAutoencoderParams, LinearLearner, Trainer};
use crate::diagnostics::{DiagnosticContext, LazyDiagnostic, learning};
use crate::linalg::{Matrix, compute_signs};
use crate::methods::online_pca::{LearnerDisplay, OnlinePcaModel};
use crate::methods::{DataProfile, FitFn, MemoryCost, Method, box_fit_fn, shared_params};
use crate::params::ParamParser;
use crate::table::InputKind;

pub static METHOD: Method = Method {
    id: "linear-autoencoder",
    name: "Linear autoencoder",
    family: "Learning rules",
    explanation: "A network learns to copy each row through a bottleneck, a narrow middle layer, by backpropagation. It reaches PCA's error and subspace, but PCA's axes only if its neurons are trained one at a time.",
    inputs: &[InputKind::Features],
    requirements: &[],
    scaling: None,
    memory: MemoryCost { bytes_per_cell: 24, bytes_per_row: 110 },
    presets: &[],
    configure: parse_params,
};

fn parse_params(parser: &mut ParamParser, profile: &DataProfile) -> FitFn {
    let default_count = profile.feature_names.len().saturating_sub(1).min(2);
    let component_count = shared_params::parse_neuron_count(parser, profile, default_count);
    let is_sequential = parser
        .add_bool(("sequential", "Sequential training"), false)
        .help("One neuron at a time: each learns what the ones before it leave unexplained.")
        .value();
    let learning_rate = shared_params::parse_network_rate(parser);
    let seed = parser.add_seed().advanced().value() as u64;
    let params = LinearAutoencoderParams { component_count, is_sequential, learning_rate, seed };
    box_fit_fn(move |data| {
        Trainer::check_feature_count(data.expect_features().centered.ncols())?;
        OnlinePcaModel::new(data, component_count, seed, |centered, neuron_count| {
            params.create_learner(centered, neuron_count)
        })
    })
}

impl LearnerDisplay for LinearAutoencoderLearner {
    const STEPS_PER_SECOND: f64 = 25.0;

    fn create_diagnostic<'a>(&'a self, context: &'a DiagnosticContext, _: &'a Matrix) -> Option<LazyDiagnostic<'a>> {
        let get_weights = || {
            let map = self.get_linear_map();
            vec![map.encoder, map.decoder.transpose()]
        };
        Some(learning::create_network_diagram(context, get_weights, || compute_signs(&self.get_linear_map().encoder)))
    }
}
