//! PCA by gradient ascent on the Rayleigh quotient.

use nalgebra::{Matrix2, Vector2};

use crate::algorithms::neural::{LinearLearner, RayleighAscent, RayleighParams};
use crate::diagnostics::{DiagnosticContext, LazyDiagnostic, Space, learning, linear, variance_gradient};
use crate::linalg::Matrix;
use crate::methods::online_pca::{LearnerDisplay, OnlinePcaModel};
use crate::methods::{DataProfile, FitFn, MemoryCost, Method, box_fit_fn, shared_params};
use crate::params::ParamParser;
use crate::table::InputKind;

pub static METHOD: Method = Method {
    id: "rayleigh",
    name: "Rayleigh quotient",
    family: "Learning rules",
    explanation: "The Rayleigh quotient is the data's variance along a direction, and this method climbs it to the top. That direction is then taken out of the data, and the climb starts again for the next.",
    inputs: &[InputKind::Features],
    requirements: &[],
    scaling: None,
    memory: MemoryCost { bytes_per_cell: 16, bytes_per_row: 110 },
    presets: &[],
    configure: parse_params,
};

fn parse_params(parser: &mut ParamParser, profile: &DataProfile) -> FitFn {
    let default_count = profile.feature_names.len().saturating_sub(1).min(2);
    let component_count = shared_params::parse_neuron_count(parser, profile, default_count);
    let learning_rate = parser
        .add_number(("rate", "Learning rate"), 0.01..=1.0, RayleighParams::default().learning_rate)
        .help("In units of 1 over the current quotient. At 1 this is the power method.")
        .value();
    let seed = parser.add_seed().advanced().value() as u64;
    let params = RayleighParams { component_count, learning_rate, seed };
    box_fit_fn(move |data| {
        OnlinePcaModel::new(data, component_count, seed, |centered, neuron_count| {
            params.create_learner(centered, neuron_count)
        })
    })
}

impl LearnerDisplay for RayleighAscent {
    const STEPS_PER_SECOND: f64 = 8.0;

    fn create_diagnostic<'a>(&'a self, _: &'a DiagnosticContext, centered: &'a Matrix) -> Option<LazyDiagnostic<'a>> {
        (centered.ncols() == 2).then(|| learning::create_quotient_chart(centered, self))
    }

    /// Draws the gradient at the first direction, if the input plot shows the whole feature space.
    fn create_overlay<'a>(
        &'a self,
        context: &'a DiagnosticContext,
        centered: &'a Matrix,
    ) -> Option<LazyDiagnostic<'a>> {
        let axes = &context.input_axes;
        let build_chart = move || {
            let covariance = linear::compute_covariance(&centered.select_columns(axes));
            let directions = context.orient_columns(self.get_linear_map().normalize_signs().encoder);
            let direction = Vector2::new(directions[axes[0]], directions[axes[1]]);
            Ok(variance_gradient::plot_gradient(&Matrix2::from_column_slice(covariance.as_slice()), direction))
        };
        (centered.ncols() == 2 && matches!(axes[..], [0, 1] | [1, 0]))
            .then(|| LazyDiagnostic::new(Space::Input.to_overlay_placement(false), "gradient", "Gradient", build_chart))
    }
}
