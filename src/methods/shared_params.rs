//! Parameters that several methods declare.

use std::ops::RangeInclusive;

use crate::algorithms::kernel::{Kernel, KernelKind};
use crate::algorithms::manifold::Initialization;
use crate::algorithms::neighbors::Metric;
use crate::algorithms::neighbors::graph::MAX_NEIGHBOR_COUNT;
use crate::algorithms::neural::Trainer;
use crate::methods::DataProfile;
use crate::params::{ParamBuilder, ParamParser};
use crate::table::InputKind;

/// The id, label and kind of each kernel that is a function of two points.
pub const KERNEL_KINDS: [(&str, &str, KernelKind); 6] = [
    ("rbf", "Gaussian (RBF)", KernelKind::Rbf),
    ("linear", "Linear", KernelKind::Linear),
    ("poly", "Polynomial", KernelKind::Poly),
    ("sigmoid", "Sigmoid", KernelKind::Sigmoid),
    ("laplacian", "Laplacian", KernelKind::Laplacian),
    ("cosine", "Cosine", KernelKind::Cosine),
];

/// Declares the choice among `KERNEL_KINDS`, and their parameters.
pub fn parse_kernel(parser: &mut ParamParser, profile: &DataProfile) -> Kernel {
    let kind = parse_kernel_choice(parser, &KERNEL_KINDS, KernelKind::Rbf);
    parse_kernel_function(parser, profile, kind, 1.0)
}

pub fn parse_kernel_choice<T: Copy + PartialEq>(
    parser: &mut ParamParser,
    choices: &[(&str, &str, T)],
    default: T,
) -> T {
    parser
        .add_choice(("kernel", "Kernel"), choices, default)
        .help("How the similarity of two points is measured.")
        .value()
}

/// Returns the slider's range for a kernel's scale parameter.
pub fn get_scale_range(default: f64) -> RangeInclusive<f64> {
    default / 50.0..=default * 50.0
}

/// `gamma_factor` multiplies the default gamma, but not the ends of its slider.
pub fn parse_kernel_function(
    parser: &mut ParamParser,
    profile: &DataProfile,
    kind: KernelKind,
    gamma_factor: f64,
) -> Kernel {
    // Each default makes gamma times the kernel's distance or dot product about 1 for a typical pair.
    let default_gamma = 1.0
        / match kind {
            KernelKind::Poly | KernelKind::Sigmoid => profile.mean_squared_norm,
            KernelKind::Laplacian => profile.total_deviation,
            _ => profile.total_variance,
        };
    let gamma = parser
        .add_positive_number(("gamma", "Gamma"), get_scale_range(default_gamma), gamma_factor * default_gamma)
        .help("Small values come close to linear PCA; large ones follow finer bends.")
        .visible(!matches!(kind, KernelKind::Linear | KernelKind::Cosine))
        .value();
    let (degree, coef0) = parse_polynomial(parser, Some(kind));
    Kernel { kind, gamma, degree, coef0 }
}

/// Returns `degree` and `coef0`, which are hidden unless the formula of `kind` has them.
pub fn parse_polynomial(parser: &mut ParamParser, kind: Option<KernelKind>) -> (i32, f64) {
    let degree = parser
        .add_integer(("degree", "Degree"), 1..=10, 3)
        .help("The polynomial's highest power.")
        .visible(kind == Some(KernelKind::Poly))
        .value();
    let coef0 = parser
        .add_number(("coef0", "Constant term"), -10.0..=10.0, 1.0)
        .help("Added to gamma times the dot product.")
        .visible(matches!(kind, Some(KernelKind::Poly | KernelKind::Sigmoid)))
        .advanced()
        .value();
    (degree as i32, coef0)
}

pub fn parse_threshold(parser: &mut ParamParser) {
    parser
        .add_number(("threshold", "Explained variance"), 0.5..=1.0, 0.95)
        .help("The scree plot marks the fewest components that together explain this share of the variance.")
        .percentage()
        .advanced()
        .display_only_value();
}

/// Returns the label column's name and class count.
pub fn parse_label(parser: &mut ParamParser, profile: &DataProfile) -> (String, usize) {
    let columns: Vec<_> = profile
        .label_columns
        .iter()
        .enumerate()
        .map(|(index, (name, _))| (name.as_str(), name.as_str(), index))
        .collect();
    let param =
        parser.add_choice(("label", "Classes"), &columns, 0).help("The column whose classes are to be separated.");
    profile.label_columns[param.private().visible(columns.len() > 1).value()].clone()
}

pub fn parse_shrinkage(parser: &mut ParamParser) -> f64 {
    let param = parser.add_number(("shrinkage", "Shrinkage"), 0.0..=1.0, 0.0);
    param.help("Blends the within-class scatter towards a sphere, which steadies a fit on few rows.").advanced().value()
}

pub fn parse_layout_start(parser: &mut ParamParser) -> Initialization {
    let starts = [("pca", "PCA", Initialization::Pca), ("random", "Random", Initialization::Random)];
    parser
        .add_choice(("start", "Initialisation"), &starts, Initialization::Pca)
        .help("The layout to start from. A start from PCA keeps more of the overall arrangement.")
        .advanced()
        .value()
}

pub fn parse_neuron_count(parser: &mut ParamParser, profile: &DataProfile, default: usize) -> usize {
    parser
        .add_dims(profile.get_max_centered_rank().min(20), default)
        .help("How many neurons learn, each giving one coordinate.")
        .value()
}

pub fn parse_network_rate(parser: &mut ParamParser) -> f64 {
    let param = parser.add_positive_number(("rate", "Learning rate"), 1e-4..=10.0, Trainer::DEFAULT_LEARNING_RATE);
    param.help("The size of each move, on data rescaled to a total variance of 1. It falls towards the end.").value()
}

pub fn parse_metric(parser: &mut ParamParser, profile: &DataProfile) -> Metric {
    let metrics = [
        ("euclidean", "Euclidean", Metric::Euclidean),
        ("manhattan", "Manhattan", Metric::Manhattan),
        ("cosine", "Cosine", Metric::Cosine),
        ("correlation", "Correlation", Metric::Correlation),
    ];
    let param = parser.add_choice(("metric", "Distance metric"), &metrics, Metric::Euclidean);
    param.help("How far apart two rows are.").visible(profile.kind == InputKind::Features).value()
}

pub fn parse_neighbor_count(parser: &mut ParamParser, profile: &DataProfile, default: usize) -> usize {
    add_neighbor_count(parser, profile, default).value()
}

pub fn add_neighbor_count<'a>(
    parser: &'a mut ParamParser,
    profile: &DataProfile,
    default: usize,
) -> ParamBuilder<'a, usize> {
    parser
        .add_integer(
            ("neighbors", "Number of neighbours"),
            1..=(profile.row_count - 1).min(MAX_NEIGHBOR_COUNT),
            default,
        )
        .help("Too few tear the shape apart; too many link across its folds.")
}
