//! The learning rules and autoencoders, against PCA.

use super::support::*;
use crate::algorithms::neural::{
    AutoencoderParams, HebbianParams, HebbianRule, LinearAutoencoderParams, Network, OnlinePca, RayleighParams,
};
use crate::base::{Error, Result};
use crate::fit::{Fit, reduce};
use crate::linalg::Matrix;
use crate::params::Options;

const DATASETS: [&str; 5] = ["iris", "wine", "cloud", "s-curve", "ratings"];

/// Returns the largest principal angle between the column spaces of two matrices, in degrees.
fn compute_subspace_angle(actual: &Matrix, expected: &Matrix) -> f64 {
    let cosines = actual.clone().qr().q().tr_mul(&expected.clone().qr().q()).singular_values();
    cosines.min().min(1.0).acos().to_degrees()
}

/// Returns the largest angle between corresponding columns, in degrees.
fn compute_max_axis_angle(actual: &Matrix, expected: &Matrix) -> f64 {
    let compute_angle = |k| compute_subspace_angle(&actual.columns(k, 1).into(), &expected.columns(k, 1).into());
    (0..actual.ncols()).map(compute_angle).fold(0.0, f64::max)
}

fn compute_reconstruction_error(model: &Fit, dataset: &str, rank: usize) -> f64 {
    (model.reconstruct(rank, None).unwrap() - get_features(&load_dataset(dataset))).norm_squared()
}

#[test]
fn ordered_rules_converge_to_unit_principal_axes() {
    for dataset in DATASETS {
        let input = load_dataset(dataset);
        for (method, dims) in [("oja", 1), ("gha", 2), ("rayleigh", 2)] {
            for (scaling, seed) in [("none", 1), ("standard", 2)] {
                if dataset == "s-curve" && scaling == "standard" {
                    continue;
                }
                let model = fit_method(&input, method, options!("scaling": scaling, "seed": seed, "dims": dims));
                let actual = get_loadings(&model);
                let expected = get_loadings(&fit_method(&input, "pca", options!("scaling": scaling, "dims": dims)));
                let angle = compute_max_axis_angle(&actual, &expected);
                assert!(angle < 2.0 && model.warnings().is_empty(), "{method} on {dataset}, {scaling}: {angle}°");
                let norms: Vec<f64> = actual.column_iter().map(|weights| weights.norm()).collect();
                assert_close(&norms, &vec![1.0; dims], 0.01);
                assert_close(&[get_diagnostic_number(&model, "angle", "axes")], &[angle], 1e-3);
            }
        }
    }
}

#[test]
fn subspace_rule_converges_to_principal_subspace_but_not_axes() {
    for dataset in DATASETS {
        let input = load_dataset(dataset);
        let expected = get_loadings(&fit_method(&input, "pca", options!()));
        let weights_by_seed =
            [1, 2, 3].map(|seed| get_loadings(&fit_method(&input, "oja-subspace", options!("seed": seed))));
        for weights in &weights_by_seed {
            let angle = compute_subspace_angle(weights, &expected);
            assert!(angle < 2.0, "{dataset}: {angle}°");
            assert_matrix_close(&weights.tr_mul(weights), &Matrix::identity(2, 2), 0.01);
        }
        assert!(weights_by_seed.iter().any(|weights| compute_max_axis_angle(weights, &expected) > 10.0), "{dataset}");
    }
}

#[test]
fn linear_autoencoder_matches_pca_error_and_matches_pca_axes_only_if_sequential() {
    for (dataset, scaling, dims) in
        [("iris", "none", 2), ("wine", "none", 2), ("wine", "standard", 3), ("cloud", "none", 1), ("digits", "none", 3)]
    {
        let input = load_dataset(dataset);
        let pca = fit_method(&input, "pca", options!("scaling": scaling, "dims": dims));
        for is_sequential in [false, true] {
            let options = options!("scaling": scaling, "dims": dims, "sequential": is_sequential);
            let model = fit_method(&input, "linear-autoencoder", options);
            let case = format!("{dataset}, {scaling}, sequential {is_sequential}");
            let error_ratio =
                get_diagnostic_number(&model, "error", "error") / get_diagnostic_number(&model, "error", "pca");
            let subspace_angle = get_diagnostic_number(&model, "angle", "subspace");
            let axis_angle = get_diagnostic_number(&model, "angle", "axes");
            assert!(error_ratio < 1.01, "{case}: {error_ratio}");
            assert!(subspace_angle < 2.0, "{case}: {subspace_angle}°");
            if is_sequential || dims == 1 {
                assert!(axis_angle < 2.0, "{case}: {axis_angle}°");
            } else {
                assert!(axis_angle > 5.0, "{case}: {axis_angle}°");
            }
            if scaling == "none" {
                let pca_error = compute_reconstruction_error(&pca, dataset, dims);
                assert!(compute_reconstruction_error(&model, dataset, dims) < 1.01 * pca_error, "{case}");
            }
        }
    }
}

#[test]
fn autoencoder_with_one_neuron_reconstructs_parabola() {
    let input = load_dataset("parabola");
    let pca_error = compute_reconstruction_error(&fit_method(&input, "pca", options!()), "parabola", 1);
    for seed in 1..=6 {
        let error =
            compute_reconstruction_error(&fit_method(&input, "autoencoder", options!("seed": seed)), "parabola", 1);
        assert!(error < pca_error / 10.0, "seed {seed}: {}", error / pca_error);
    }
}

#[test]
fn autoencoder_with_one_neuron_orders_steep_curves_on_nine_of_ten_seeds() {
    type Curve = fn(f64) -> [f64; 2];
    let curves: [(&str, Curve); 4] = [
        ("2x²", |t| [t, 2.0 * t * t]),
        ("10x²", |t| [t, 10.0 * t * t]),
        ("cubic", |t| [t, 4.0 * t.powi(3) - 3.0 * t]),
        ("arc", |t| [(2.6 * t).sin(), (2.6 * t).cos()]),
    ];
    let parameters: Vec<f64> = (0..300).map(|row| f64::from(row) / 150.0 - 1.0).collect();
    for (name, curve) in curves {
        let recovers_order = |&seed: &u64| {
            let samples = generate_normal_matrix(300, 2, seed)
                .map_with_location(|i, j, noise| curve(parameters[i])[j] + 0.05 * noise);
            let codes = compute_coordinates(
                &create_table(&samples),
                "autoencoder",
                options!("dims": 1, "seed": seed, "scaling": "none"),
            );
            let ranks: Vec<f64> =
                codes.iter().map(|code| codes.iter().filter(|other| *other < code).count() as f64).collect();
            compute_correlation(&ranks, &parameters).abs() > 0.98
        };
        let success_count = (1..=10).filter(recovers_order).count();
        assert!(success_count >= 9, "{name}: {success_count} of 10 seeds");
    }
}

#[test]
fn autoencoder_has_lower_error_than_pca_with_default_options() {
    for dataset in ["iris", "wine", "digits", "swiss-roll", "moons"] {
        let model = fit_method(&load_dataset(dataset), "autoencoder", options!());
        let error = get_diagnostic_number(&model, "error", "error");
        let pca_error = get_diagnostic_number(&model, "error", "pca");
        assert!(error < 0.9 * pca_error, "{dataset}: {error}, PCA {pca_error}");
    }
}

#[test]
fn network_gradient_matches_finite_differences() {
    let rows = generate_normal_matrix(7, 3, 2);
    for layer_sizes in [&[3, 2, 3][..], &[3, 5, 2, 5, 3]] {
        let network = Network::new(layer_sizes, 1.0, 1);
        for (matrix_index, actual) in network.compute_gradient(&rows, None).derivatives.iter().enumerate() {
            let compute_loss = |entry_index: usize, perturbation: f64| {
                let mut perturbed = network.clone();
                perturbed.parameters[matrix_index][entry_index] += perturbation;
                (perturbed.reconstruct(&rows) - &rows).norm_squared() / 7.0
            };
            let expected: Vec<f64> = (0..network.parameters[matrix_index].len())
                .map(|index| (compute_loss(index, 1e-6) - compute_loss(index, -1e-6)) / 2e-6)
                .collect();
            assert_close(actual.as_slice(), &expected, 1e-8);
        }
    }
}

#[test]
fn fit_returns_error_if_learning_rate_diverges() {
    for method in ["oja", "gha", "oja-subspace", "linear-autoencoder", "autoencoder"] {
        assert!(
            get_fit_error(&load_dataset("iris"), method, options!("rate": 50)).contains("Lower the rate"),
            "{method}"
        );
    }
}

#[test]
fn fit_warns_if_learner_has_not_converged_to_pca() {
    assert!(has_warning(&fit_method(&load_dataset("wine"), "gha", options!("rate": 1e-6)), "from PCA"));
}

/// Asserts that a typed model's `coordinates` and `reconstructed` rows of iris equal those of `method`.
#[track_caller]
fn assert_matches_method(coordinates: &Matrix, reconstructed: &Matrix, method: &str, options: Options) {
    let iris = load_dataset("iris");
    let options = options.with("scaling", "none").with("dims", coordinates.ncols());
    let expected = reduce(&iris, method, &options).unwrap().coordinates;
    assert_close(coordinates.transpose().as_slice(), &expected.0, 1e-9);
    assert_matrix_close(
        reconstructed,
        &fit_method(&iris, method, options).reconstruct(coordinates.ncols(), None).unwrap(),
        1e-9,
    );
}

#[track_caller]
fn assert_linear_model_matches_method(model: &OnlinePca, method: &str, options: Options) {
    let samples = get_features(&load_dataset("iris"));
    let coordinates = model.transform(&samples).unwrap();
    assert_matches_method(&coordinates, &model.inverse_transform(&coordinates).unwrap(), method, options);
    assert_matrix_close(&(center_columns(samples.clone()) * model.components().transpose()), &coordinates, 1e-9);
    assert_close(model.mean(), samples.row_mean().as_slice(), 1e-12);
    assert!(model.angle_to_pca() < 2.0, "{method}: {}°", model.angle_to_pca());
}

#[test]
fn hebbian_params_fit_matches_reduce() {
    let samples = get_features(&load_dataset("iris"));
    for (method, rule, component_count) in
        [("oja", HebbianRule::Sanger, 1), ("gha", HebbianRule::Sanger, 2), ("oja-subspace", HebbianRule::Subspace, 2)]
    {
        let model = HebbianParams { rule, component_count, ..Default::default() }.fit(&samples).unwrap();
        assert_linear_model_matches_method(&model, method, options!());
    }
}

#[test]
fn rayleigh_params_fit_matches_reduce() {
    let model = RayleighParams::default().fit(&get_features(&load_dataset("iris"))).unwrap();
    assert_linear_model_matches_method(&model, "rayleigh", options!());
}

#[test]
fn linear_autoencoder_params_fit_matches_reduce() {
    let samples = get_features(&load_dataset("iris"));
    for is_sequential in [false, true] {
        let model = LinearAutoencoderParams { is_sequential, ..Default::default() }.fit(&samples).unwrap();
        assert_linear_model_matches_method(&model, "linear-autoencoder", options!("sequential": is_sequential));
    }
}

#[test]
fn autoencoder_params_fit_matches_reduce() {
    let samples = get_features(&load_dataset("iris"));
    for component_count in [1, 2] {
        let model = AutoencoderParams { component_count, ..Default::default() }.fit(&samples).unwrap();
        let codes = model.transform(&samples).unwrap();
        assert_matches_method(&codes, &model.inverse_transform(&codes).unwrap(), "autoencoder", options!());
    }
}

/// Fits each algorithm through its typed parameters, and returns the errors.
fn collect_fit_errors(samples: &Matrix, component_count: usize, learning_rate: f64) -> [Option<Error>; 4] {
    [
        HebbianParams { component_count, learning_rate, ..Default::default() }.fit(samples).err(),
        RayleighParams { component_count, learning_rate, ..Default::default() }.fit(samples).err(),
        LinearAutoencoderParams { component_count, learning_rate, ..Default::default() }.fit(samples).err(),
        AutoencoderParams { component_count, learning_rate, ..Default::default() }.fit(samples).err(),
    ]
}

#[test]
fn typed_fit_returns_error_for_degenerate_samples() {
    let mut with_nan = generate_normal_matrix(5, 2, 1);
    with_nan[(2, 1)] = f64::NAN;
    let cases = [
        (Matrix::zeros(5, 0), Error::NoFeatures),
        (Matrix::zeros(0, 2), Error::TooFewRows { min_count: 2, actual: 0 }),
        (Matrix::repeat(5, 2, 1.0), Error::ZeroVariance),
        (with_nan, Error::NotFinite { column: "x2".into(), row: 3 }),
        (Matrix::identity(5, 1) * 1e-200, Error::ExtremeValues { column: "x1".into(), magnitude: 1e-200 }),
        (Matrix::identity(5, 1) * 1e200, Error::ExtremeValues { column: "x1".into(), magnitude: 1e200 }),
    ];
    for (samples, expected) in cases {
        for actual in collect_fit_errors(&samples, 1, 0.02) {
            assert_eq!(actual.as_ref(), Some(&expected));
        }
    }
}

#[test]
fn typed_fit_returns_error_for_parameters_out_of_range() {
    let samples = generate_normal_matrix(5, 2, 1);
    for (component_count, learning_rate, expected_name) in [
        (0, 0.02, "component_count"),
        (3, 0.02, "component_count"),
        (1, 0.0, "learning_rate"),
        (1, f64::NAN, "learning_rate"),
    ] {
        for error in collect_fit_errors(&samples, component_count, learning_rate) {
            assert!(error.unwrap().to_string().contains(expected_name), "{component_count}, {learning_rate}");
        }
    }
    let without_hidden_layer = AutoencoderParams { hidden_layer_size: 0, ..Default::default() }.fit(&samples);
    assert!(without_hidden_layer.err().unwrap().to_string().contains("hidden_layer_size"));
}

#[test]
fn typed_fit_accepts_two_samples() {
    assert_eq!(collect_fit_errors(&generate_normal_matrix(2, 3, 1), 1, 0.02), [None, None, None, None]);
}

#[test]
fn typed_transforms_return_error_for_wrong_column_count() {
    let samples = generate_normal_matrix(5, 3, 1);
    let linear = RayleighParams::default().fit(&samples).unwrap();
    let nonlinear = AutoencoderParams::default().fit(&samples).unwrap();
    let four_columns = generate_normal_matrix(5, 4, 1);
    let results: [Result<Matrix>; 4] = [
        linear.transform(&four_columns),
        linear.inverse_transform(&four_columns),
        nonlinear.transform(&four_columns),
        nonlinear.inverse_transform(&four_columns),
    ];
    for result in results {
        assert!(matches!(result, Err(Error::LengthMismatch { .. })));
    }
    assert_eq!(linear.transform(&Matrix::zeros(0, 3)).unwrap().shape(), (0, 2));
    assert_eq!(nonlinear.transform(&Matrix::zeros(0, 3)).unwrap().shape(), (0, 2));
}
