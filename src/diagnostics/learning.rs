//! Charts of a learning rule or a network in training, compared with PCA.

use crate::algorithms::neural::{AnglesToPca, LinearLearner, Network, PcaBaseline};
use crate::base::format::{format_significant, format_thousands};
use crate::diagnostics::{
    ChartData, DiagnosticContext, Emphasis, LazyDiagnostic, Line, LineStyle, Placement, Section, Series, Space,
    decoder_surface, linear,
};
use crate::linalg;
use crate::linalg::{Matrix, RowMajorMatrix, compute_column_gram, copy_first_columns, get_column};
use crate::preprocessing::Features;

const PLACEMENT: Placement = Placement::Section(Section::Learning);
/// The angle chart has a line for at most this many axes.
const MAX_ANGLE_LINE_COUNT: usize = 3;
/// The network diagram shows at most this many neurons per layer.
const MAX_DISPLAYED_LAYER_SIZE: usize = 8;

/// `error_history` has the reconstruction error before the first step, and after each step.
pub(crate) fn create_error_chart<'a>(baseline: &'a PcaBaseline, error_history: &'a [f64]) -> LazyDiagnostic<'a> {
    LazyDiagnostic::new(PLACEMENT, "error", "Reconstruction error", move || {
        let current_error = error_history[error_history.len() - 1];
        let mut lines = vec![Line::from_sequence("Learnt", LineStyle::Solid, 0, error_history.iter().copied())];
        // If PCA reconstructs exactly, its error is rounding error, which would distort the logarithmic axis.
        let is_pca_exact = baseline.error < 1e-20 * error_history[0];
        if !is_pca_exact {
            let last_step = error_history.len().max(2) as f64 - 1.0;
            lines.push(Line::new("PCA", LineStyle::Reference, [0.0, last_step].map(|step| (step, baseline.error))));
        }
        let pca_error = if is_pca_exact { 0.0 } else { baseline.error };
        let mut caption =
            format!("Now {}, against PCA's {}.", format_significant(current_error), format_significant(pca_error));
        if baseline.is_sampled {
            caption += &format!(" Measured on {} random rows.", format_thousands(baseline.evaluation_rows.nrows()));
        }
        let series = Series { logarithmic: true, ..Series::new("Step", "Mean squared error", lines) };
        Ok(ChartData::Series(series)
            .with_caption(caption)
            .with_number("error", current_error)
            .with_number("pca", baseline.error))
    })
}

/// `angle_history` has the angles before the first step, and after each step.
pub(crate) fn create_angle_chart(angle_history: &[AnglesToPca]) -> LazyDiagnostic<'_> {
    LazyDiagnostic::new(PLACEMENT, "angle", "Angle to PCA", || {
        let current_angles = &angle_history[angle_history.len() - 1];
        let axis_count = current_angles.per_axis.len();
        let subspace_angle = current_angles.subspace;
        let max_axis_angle = current_angles.get_max_axis_angle();
        let create_axis_line = |axis: usize| {
            let name = format!("w{number} to PC{number}", number = axis + 1);
            Line::from_sequence(name, LineStyle::Solid, 0, angle_history.iter().map(|angles| angles.per_axis[axis]))
        };
        let mut lines: Vec<Line> = (0..axis_count.min(MAX_ANGLE_LINE_COUNT)).map(create_axis_line).collect();
        let caption = if axis_count > 1 {
            let subspace_angles = angle_history.iter().map(|angles| angles.subspace);
            lines.push(Line::from_sequence("Subspace", LineStyle::Solid, 0, subspace_angles));
            format!("The subspace is {subspace_angle:.1}° from PCA's, and the worst axis {max_axis_angle:.1}°.")
        } else {
            format!("Now {subspace_angle:.1}° from the first component.")
        };
        Ok(ChartData::Series(Series::new("Step", "Angle (degrees)", lines))
            .with_caption(caption)
            .with_number("subspace", subspace_angle)
            .with_number("axes", max_axis_angle))
    })
}

/// Draws the weight vectors of `learner` and the principal axes as arrows on the input plot.
pub(crate) fn create_weight_overlay<'a>(
    context: &'a DiagnosticContext,
    features: &'a Features,
    learner: &'a dyn LinearLearner,
    baseline: &'a PcaBaseline,
) -> LazyDiagnostic<'a> {
    LazyDiagnostic::new(Space::Input.to_overlay_placement(true), "weights", "Weight vectors", move || {
        // All arrows share one scale, so that a weight vector of norm 1 is as long as its principal axis.
        let scale = linear::scale_to_data(features, &copy_first_columns(&baseline.axes, 1)).norm();
        let weights = context.orient_columns(learner.get_linear_map().normalize_signs().decoder) * scale;
        let principal_axes = linalg::align_signs(&baseline.axes * scale, &weights);
        let marks = vec![
            linear::create_arrows(context, &principal_axes, "PC", Emphasis::Reference),
            linear::create_arrows(context, &weights, "w", Emphasis::Result),
        ];
        Ok(Space::Input.plot_marks(marks).with_caption("Dashed arrows are PCA's axes."))
    })
}

/// Plots the Rayleigh quotient against the angle, and marks the directions of `learner`. `centered` has two columns.
pub(crate) fn create_quotient_chart<'a>(centered: &'a Matrix, learner: &'a dyn LinearLearner) -> LazyDiagnostic<'a> {
    LazyDiagnostic::new(PLACEMENT, "quotient", "Rayleigh quotient", move || {
        let covariance = compute_column_gram(centered) / (centered.nrows() - 1) as f64;
        let compute_variance =
            |[x, y]: [f64; 2]| x * x * covariance[0] + 2.0 * x * y * covariance[1] + y * y * covariance[3];
        let directions = learner.get_linear_map().encoder;
        let columns = (0..directions.ncols()).map(|k| get_column(&directions, k));
        let named_directions: Vec<_> = ["w1", "w2"].into_iter().zip(columns).collect();
        Ok(linear::plot_against_angle("Variance", compute_variance, &named_directions)
            .with_caption("The variance along every direction."))
    })
}

/// `get_weights` returns each layer's weights, inputs by outputs. `get_signs` returns the factor that makes each
/// bottleneck neuron follow the sign rule.
pub(crate) fn create_network_diagram<'a>(
    context: &'a DiagnosticContext,
    get_weights: impl Fn() -> Vec<Matrix> + 'a,
    get_signs: impl Fn() -> Vec<f64> + 'a,
) -> LazyDiagnostic<'a> {
    LazyDiagnostic::new(PLACEMENT, "network", "Network weights", move || {
        let mut weights = get_weights();
        // The bottleneck is linear, so negating a neuron's inputs and outputs gives an equivalent network.
        let first_decoder_layer = weights.len() / 2;
        for (neuron, sign) in context.orient_signs(get_signs()).into_iter().enumerate() {
            weights[first_decoder_layer - 1].column_mut(neuron).scale_mut(sign);
            weights[first_decoder_layer].row_mut(neuron).scale_mut(sign);
        }
        let layer_sizes: Vec<usize> =
            std::iter::once(weights[0].nrows()).chain(weights.iter().map(Matrix::ncols)).collect();
        let is_truncated = layer_sizes.iter().any(|&size| size > MAX_DISPLAYED_LAYER_SIZE);
        let truncation_note = if is_truncated {
            format!(" At most {MAX_DISPLAYED_LAYER_SIZE} neurons per layer are drawn.")
        } else {
            String::new()
        };
        Ok(ChartData::Network { weights: weights.iter().map(select_displayed_weights).collect(), sizes: layer_sizes }
            .with_caption(format!("Red weights are positive, blue negative.{truncation_note}")))
    })
}

fn select_displayed_weights(weights: &Matrix) -> RowMajorMatrix {
    let input_count = weights.nrows().min(MAX_DISPLAYED_LAYER_SIZE);
    let output_count = weights.ncols().min(MAX_DISPLAYED_LAYER_SIZE);
    RowMajorMatrix::from(&weights.view((0, 0), (input_count, output_count)).into_owned())
}

/// Draws the curve or surface that the decoder generates around the codes of the centered `rows`.
/// Returns `None` if `network` has more than two codes.
pub(crate) fn create_decoder_overlay<'a>(
    context: &'a DiagnosticContext,
    network: &'a Network,
    rows: &'a Matrix,
) -> Option<LazyDiagnostic<'a>> {
    let title = match network.get_code_size() {
        1 => "Decoded curve",
        2 => "Decoded surface",
        _ => return None,
    };
    Some(LazyDiagnostic::new(Space::Input.to_overlay_placement(true), "decoded", title, || {
        let surface =
            decoder_surface::build_surface_mesh(context, &network.encode(rows), |codes| network.decode(codes));
        Ok(Space::Input.plot_marks(vec![surface]).with_caption(""))
    }))
}
