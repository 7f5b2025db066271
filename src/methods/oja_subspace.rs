//! Oja's subspace rule: W += rate (y x' - y y' W), for a sample x and the outputs y.

use crate::algorithms::neural::HebbianRule;
use crate::methods::hebbian::parse_hebbian_params;
use crate::methods::{DataProfile, FitFn, MemoryCost, Method, shared_params};
use crate::params::ParamParser;
use crate::table::InputKind;

pub static METHOD: Method = Method {
    id: "oja-subspace",
    name: "Oja's subspace rule",
    family: "Learning rules",
    explanation: "Several neurons learn together, all on equal terms. They find the same subspace as PCA, but an arbitrary set of axes within it.",
    inputs: &[InputKind::Features],
    requirements: &[],
    scaling: None,
    memory: MemoryCost { bytes_per_cell: 24, bytes_per_row: 110 },
    presets: &[],
    configure: parse_params,
};

fn parse_params(parser: &mut ParamParser, profile: &DataProfile) -> FitFn {
    let neuron_count = shared_params::parse_neuron_count(parser, profile, 2);
    parse_hebbian_params(parser, HebbianRule::Subspace, neuron_count)
}
