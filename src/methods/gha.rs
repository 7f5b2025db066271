//! Sanger's generalized Hebbian algorithm: W += rate (y x' - lower_triangle(y y') W), for a sample x and the outputs y.

use crate::algorithms::neural::HebbianRule;
use crate::methods::hebbian::parse_hebbian_params;
use crate::methods::{DataProfile, FitFn, MemoryCost, Method, shared_params};
use crate::params::ParamParser;
use crate::table::InputKind;

pub static METHOD: Method = Method {
    id: "gha",
    name: "Sanger's rule (GHA)",
    family: "Learning rules",
    explanation: "Several neurons each follow Oja's rule on what the neurons before them leave unexplained. They settle on the principal components, in order.",
    inputs: &[InputKind::Features],
    requirements: &[],
    scaling: None,
    memory: MemoryCost { bytes_per_cell: 24, bytes_per_row: 110 },
    presets: &[],
    configure: parse_params,
};

fn parse_params(parser: &mut ParamParser, profile: &DataProfile) -> FitFn {
    let neuron_count = shared_params::parse_neuron_count(parser, profile, 2);
    parse_hebbian_params(parser, HebbianRule::Sanger, neuron_count)
}
