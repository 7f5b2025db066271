//! The parameters and the model that the three Hebbian methods share.

use crate::algorithms::neural::{HebbianLearner, HebbianParams, HebbianRule};
use crate::methods::online_pca::{LearnerDisplay, OnlinePcaModel};
use crate::methods::{FitFn, box_fit_fn};
use crate::params::ParamParser;

pub(crate) fn parse_hebbian_params(parser: &mut ParamParser, rule: HebbianRule, component_count: usize) -> FitFn {
    let learning_rate = parser
        .add_positive_number(("rate", "Learning rate"), 0.005..=50.0, HebbianParams::default().learning_rate)
        .help("In units of 1 over the longest row's squared length, so that it suits any scale. It falls towards the end.")
        .value();
    let seed = parser.add_seed().advanced().value() as u64;
    let params = HebbianParams { rule, component_count, learning_rate, seed };
    box_fit_fn(move |data| {
        OnlinePcaModel::new(data, component_count, seed, |centered, neuron_count| {
            params.create_learner(centered, neuron_count)
        })
    })
}

impl LearnerDisplay for HebbianLearner {
    const STEPS_PER_SECOND: f64 = 20.0;
}
