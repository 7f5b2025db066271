//! Kernel PCA and its pre-images, through `reduce` and through the typed API.

use super::support::*;
use crate::algorithms::kernel::{Kernel, KernelKind, KernelPcaParams};
use crate::base::{Error, Message};
use crate::linalg::Matrix;
use crate::params::Options;

fn parse_case_options(case: &serde_json::Value) -> Options {
    serde_json::from_value::<Options>(case["options"].clone()).unwrap().with("scaling", "none")
}

#[test]
fn all_kernels_match_scikit_learn_on_training_and_new_points() {
    let reference = load_fixture("kpca");
    assert_eq!(reference["kernels"].as_array().unwrap().len(), 6);
    for case in reference["kernels"].as_array().unwrap() {
        let kernel_pca = fit_method(&load_dataset("iris"), "kpca", parse_case_options(case));
        let training_scores = kernel_pca.coordinates().unwrap();
        let new_scores = kernel_pca.project(&parse_matrix(&reference["unseen"])).unwrap();
        let all_scores = Matrix::from_fn(160, 2, |row, axis| {
            if row < 150 { training_scores[(row, axis)] } else { new_scores[(row - 150, axis)] }
        });
        assert_matrix_close_up_to_sign(&all_scores, &parse_matrix(&case["scores"]), 1e-6);
        assert_close(&get_spectrum(&kernel_pca).values.0[..2], &parse_numbers(&case["variances"]), 1e-8);
        assert_sign_rule(&training_scores);
    }
}

#[test]
fn wide_and_narrow_kernels_match_scikit_learn_on_swiss_roll() {
    let reference = load_fixture("kpca");
    for case in reference["rolls"].as_array().unwrap() {
        let options = options!("dims": 3, "gamma": case["gamma"], "scaling": "none");
        let actual = compute_coordinates(&create_table(&parse_matrix(&reference["roll"])), "kpca", options);
        assert_matrix_close(&get_first_rows(&actual, 200), &parse_matrix(&case["scores"]), 1e-6);
        assert_sign_rule(&actual);
    }
}

#[test]
fn linear_kernel_equals_pca() {
    for dataset in ["wine", "swiss-roll", "digits"] {
        let kernel_pca = fit_method(&load_dataset(dataset), "kpca", options!("kernel": "linear"));
        let pca = fit_method(&load_dataset(dataset), "pca", options!());
        assert_matrix_close_up_to_sign(&kernel_pca.coordinates().unwrap(), &pca.coordinates().unwrap(), 1e-6);
        assert_matrix_close(&kernel_pca.reconstruct(2, None).unwrap(), &pca.reconstruct(2, None).unwrap(), 1e-6);
        assert_close(&[get_spectrum(&kernel_pca).total], &[get_spectrum(&pca).total], 1e-6);
    }
}

#[test]
fn preimages_match_general_purpose_optimizer() {
    let reference = load_fixture("kpca");
    for case in reference["pre-images"].as_array().unwrap() {
        let curve = get_first_rows(&parse_matrix(&reference["curve"]), case["rows"].as_u64().unwrap() as usize);
        let preimages =
            fit_method(&create_table(&curve), "kpca", parse_case_options(case)).reconstruct(3, None).unwrap();
        assert_matrix_close(&get_first_rows(&preimages, 12), &parse_matrix(&case["points"]), 5e-4);
    }
}

#[test]
fn preimages_equal_training_points_at_full_rank() {
    let samples = generate_normal_matrix(25, 3, 1).add_scalar(2.0) * 10.0;
    for kernel in ["linear", "poly", "rbf", "laplacian", "cosine"] {
        let preimages =
            fit_method(&create_table(&samples), "kpca", options!("kernel": kernel)).reconstruct(24, None).unwrap();
        assert_matrix_close(&preimages, &samples, 1e-2);
    }
}

#[test]
fn preimage_search_reduces_feature_space_distance() {
    type KernelFn = fn(&[f64], &[f64]) -> f64;
    let laplacian: KernelFn = |x, y| (-(x[0] - y[0]).abs() - (x[1] - y[1]).abs()).exp();
    let sigmoid: KernelFn = |x, y| (x[0] * y[0] + x[1] * y[1]).tanh();
    let samples = get_features(&generate_dataset("parabola", &options!("size": 60, "noise": 0.1)));
    let get_point = |points: &Matrix, row: usize| [points[(row, 0)], points[(row, 1)]];
    for (name, kernel) in [("laplacian", laplacian), ("sigmoid", sigmoid)] {
        let options = options!("kernel": name, "gamma": 1, "coef0": 0, "scaling": "none");
        let kernel_pca = fit_method(&create_table(&samples), "kpca", options);
        let coordinates = kernel_pca.coordinates().unwrap();
        let variances = get_spectrum(&kernel_pca).values.0;
        // The weight of `basis_row` in the projection of `row` onto two components.
        let compute_weight = |row: usize, basis_row: usize| {
            let compute_term =
                |axis: usize| coordinates[(row, axis)] * coordinates[(basis_row, axis)] / (59.0 * variances[axis]);
            1.0 / 60.0 + (0..2).map(compute_term).sum::<f64>()
        };
        // The squared feature-space distance from `point` to the projection of `row`, up to a constant.
        let compute_cost = |row: usize, point: [f64; 2]| {
            let compute_term =
                |basis_row| compute_weight(row, basis_row) * kernel(&point, &get_point(&samples, basis_row));
            kernel(&point, &point) - 2.0 * (0..60).map(compute_term).sum::<f64>()
        };
        let preimages = kernel_pca.reconstruct(2, None).unwrap();
        let cost_reductions: Vec<f64> = (0..60)
            .map(|row| compute_cost(row, get_point(&samples, row)) - compute_cost(row, get_point(&preimages, row)))
            .collect();
        assert!(cost_reductions.iter().all(|&reduction| reduction > -1e-4), "{name}: {cost_reductions:?}");
        let improved_count = cost_reductions.iter().filter(|&&reduction| reduction > 1e-4).count();
        assert!(improved_count > 50, "{name}: {cost_reductions:?}");
    }
}

#[test]
fn preimage_search_restarts_from_training_rows_for_distant_point() {
    let kernel_pca = fit_method(&load_dataset("parabola"), "kpca", options!("gamma": 5));
    let preimage = kernel_pca.reconstruct(4, Some(&Matrix::from_row_slice(1, 2, &[40.0, -40.0]))).unwrap();
    assert!((preimage[1] - preimage[0].powi(2)).abs() < 0.2, "{preimage}");
}

#[test]
fn denoising_error_on_held_out_digits_is_at_most_0_015() {
    let digits = get_features(&load_dataset("digits"));
    let (training_rows, test_rows): (Vec<usize>, Vec<usize>) = (0..1797).partition(|row| row * 1000 % 1797 < 1000);
    assert_eq!(training_rows.len(), 1000);
    let originals = digits.select_rows(&test_rows);
    let noisy = &originals + generate_normal_matrix(797, 64, 1) * 0.25;
    let kernel_pca = fit_method(
        &create_table(&digits.select_rows(&training_rows)),
        "kpca",
        options!("gamma": 0.2, "scaling": "none"),
    );
    let denoised = kernel_pca.reconstruct(400, Some(&noisy)).unwrap();
    let mean_squared_error = (denoised - &originals).norm_squared() / originals.len() as f64;
    assert!(mean_squared_error <= 0.015, "{mean_squared_error}");
}

#[test]
fn default_denoising_diagnostic_has_lower_error_than_linear_pca() {
    let errors = fit_method(&load_dataset("digits"), "kpca", options!()).diagnostic("denoising").unwrap().numbers;
    assert_close(&[errors["noisy"], errors["linear"]], &[0.063, 0.028], 0.002);
    assert!(errors["cleaned"] <= 0.015, "{errors:?}");
}

#[test]
fn default_gamma_separates_rings() {
    assert!(separates_even_and_odd_rows(
        compute_coordinates(&load_dataset("rings"), "kpca", options!("dims": 1)).as_slice()
    ));
}

#[test]
fn extreme_gamma_returns_error_that_names_the_remedy() {
    for dataset in ["iris", "parabola"] {
        assert!(get_fit_error(&load_dataset(dataset), "kpca", options!("gamma": 1e12)).contains("Lower gamma"));
        assert!(get_fit_error(&load_dataset(dataset), "kpca", options!("gamma": 1e-18)).contains("Change gamma"));
    }
    assert!(
        get_fit_error(&load_dataset("iris"), "kpca", options!("kernel": "poly", "gamma": 1e200))
            .contains("overflow in the kernel matrix")
    );
}

#[test]
fn indefinite_kernel_keeps_only_positive_eigenvalues_and_warns() {
    let kernel_pca =
        fit_method(&load_dataset("wine"), "kpca", options!("kernel": "sigmoid", "gamma": 0.5, "dims": 170));
    assert!(get_spectrum(&kernel_pca).values.0.iter().all(|&value| value > 0.0));
    assert!(kernel_pca.coordinates().unwrap().ncols() < 170);
    assert!(has_warning(&kernel_pca, "negative eigenvalues"));
}

#[test]
fn sampled_fit_embeds_every_row_and_warns() {
    let rings = generate_dataset("rings", &options!("size": 12_500));
    let kernel_pca = fit_method(&rings, "kpca", options!("kernel": "laplacian"));
    assert_eq!(kernel_pca.coordinates().unwrap().nrows(), 12_500);
    assert!(has_warning(&kernel_pca, "estimated from the kernel values of"));
}

#[test]
fn typed_sampled_fit_embeds_every_row_and_warns() {
    let samples = get_features(&generate_dataset("rings", &options!("size": 12_500)));
    let params = KernelPcaParams { kernel: Kernel::new(KernelKind::Laplacian, 1.0), component_count: 2, seed: 1 };
    let kernel_pca = params.fit(&samples).unwrap();
    assert_eq!(kernel_pca.embedding().shape(), (12_500, 2));
    assert!(matches!(kernel_pca.warnings().last(), Some(Message::Approximation { .. })));
}

#[test]
fn typed_kernel_pca_equals_reduce() {
    let samples = get_features(&load_dataset("iris"));
    for (name, kind, gamma) in [("rbf", KernelKind::Rbf, 0.2), ("poly", KernelKind::Poly, 0.02)] {
        let expected = fit_method(
            &create_table(&samples),
            "kpca",
            options!("kernel": name, "gamma": gamma, "dims": 4, "scaling": "none"),
        );
        let expected_spectrum = get_spectrum(&expected);
        let params = KernelPcaParams { kernel: Kernel::new(kind, gamma), component_count: 4, seed: 1 };
        let kernel_pca = params.fit(&samples).unwrap();
        assert_matrix_close(&kernel_pca.embedding(), &expected.coordinates().unwrap(), 1e-6);
        assert_matrix_close(&kernel_pca.transform(&samples).unwrap(), &kernel_pca.embedding(), 1e-6);
        assert_close(kernel_pca.explained_variance(), &expected_spectrum.values.0[..4], 1e-8);
        let expected_ratio = expected_spectrum.values.0[0] / expected_spectrum.total;
        assert_close(&kernel_pca.explained_variance_ratio()[..1], &[expected_ratio], 1e-9);
        let preimages = kernel_pca.inverse_transform(&kernel_pca.embedding()).unwrap();
        assert_matrix_close(&preimages, &expected.reconstruct(4, None).unwrap(), 1e-2);
    }
}

#[test]
fn typed_kernel_pca_returns_error_for_invalid_params() {
    let polynomial = Kernel::new(KernelKind::Poly, 1.0);
    for (kernel, component_count) in [
        (polynomial, 0),
        (polynomial, 10),
        (Kernel::new(KernelKind::Rbf, -1.0), 2),
        (Kernel { degree: 0, ..polynomial }, 2),
        (Kernel { coef0: f64::NAN, ..polynomial }, 2),
    ] {
        let error =
            KernelPcaParams { kernel, component_count, seed: 1 }.fit(&generate_normal_matrix(10, 3, 1)).unwrap_err();
        assert!(matches!(error, Error::InvalidParameter { .. }), "{error}");
    }
}

#[test]
fn components_that_only_preimages_use_give_the_preimages_of_an_exact_fit() {
    let roll = generate_dataset("swiss-roll", &options!("noise": 0.5));
    let default_fit = fit_method(&roll, "kpca", options!());
    let rank = default_fit.params.get_number("rank") as usize;
    let exact_fit = fit_method(&roll, "kpca", options!("dims": rank));
    let exact_coordinates = exact_fit.coordinates().unwrap().columns(0, 2).into_owned();
    assert_matrix_close_up_to_sign(&default_fit.coordinates().unwrap(), &exact_coordinates, 1e-6);

    let rows = get_first_rows(&get_features(&roll), 200);
    let [actual, expected] = [&default_fit, &exact_fit].map(|fit| fit.reconstruct(rank, Some(&rows)).unwrap());
    let root_mean_square = (actual - expected).norm() / 200_f64.sqrt();
    // The noise is 0.5.
    assert!(root_mean_square < 2e-3, "{root_mean_square}");
}
