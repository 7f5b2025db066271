//! Oja's rule: w += rate y (x - y w), for a sample x and the output y.

use crate::algorithms::neural::HebbianRule;
use crate::methods::hebbian::parse_hebbian_params;
use crate::methods::{DataProfile, FitFn, MemoryCost, Method};
use crate::params::ParamParser;
use crate::table::InputKind;

pub static METHOD: Method = Method {
    id: "oja",
    name: "Oja's rule",
    family: "Learning rules",
    explanation: "One neuron sees one row at a time, and strengthens the weights that made it fire while a decay term keeps them in check. They settle on the first principal component, at length 1.",
    inputs: &[InputKind::Features],
    requirements: &[],
    scaling: None,
    memory: MemoryCost { bytes_per_cell: 24, bytes_per_row: 110 },
    presets: &[],
    configure: parse_params,
};

fn parse_params(parser: &mut ParamParser, _: &DataProfile) -> FitFn {
    let neuron_count = parser.add_dims(1, 1).visible(false).value();
    parse_hebbian_params(parser, HebbianRule::Sanger, neuron_count)
}
