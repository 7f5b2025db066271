//! PCA, through `reduce` and through the typed API.

use proptest::prelude::*;

use super::support::*;
use crate::algorithms::decomposition::PcaParams;
use crate::base::Error;
use crate::diagnostics::Spectrum;
use crate::linalg::Matrix;

fn compute_ratios(spectrum: &Spectrum) -> Vec<f64> {
    spectrum.values.0.iter().map(|value| value / spectrum.total).collect()
}

#[test]
fn iris_eigenvalues_match_published_values() {
    let pca = fit_method(&load_dataset("iris"), "pca", options!());
    let actual = get_spectrum(&pca);
    assert_close(&actual.values.0, &[4.22824, 0.24267, 0.07821, 0.02384], 5e-6);
    assert_eq!(pca.report().unwrap().axes, ["PC1 (92.5 %)", "PC2 (5.3 %)"]);
    assert_close(&[(actual.values.0[2] + actual.values.0[3]) / actual.total], &[0.022], 5e-4);

    let standardized = get_spectrum(&fit_method(&load_dataset("iris"), "pca", options!("scaling": "standard")));
    assert_close(&compute_ratios(&standardized), &[0.7296, 0.2285, 0.0367, 0.0052], 5e-5);
}

#[test]
fn cloud_eigenvalues_sum_to_total_variance() {
    for seed in 1..4 {
        let actual = get_spectrum(&fit_method(&generate_dataset("cloud", &options!("seed": seed)), "pca", options!()));
        assert_close(&actual.values.0, &[4.81, 0.98], 5e-3);
        assert_close(&[actual.total, actual.values.0.iter().sum()], &[5.79, 5.79], 1e-9);
    }
}

#[test]
fn default_options_match_r_on_us_arrests() {
    let reference = &load_fixture("pca")["arrests"];
    let pca = fit_method(&create_table(&parse_matrix(&reference["values"])), "pca", options!("dims": 4));
    let standard_deviations: Vec<f64> = get_spectrum(&pca).values.0.iter().map(|value| value.sqrt()).collect();
    assert_close(&standard_deviations, &[1.57488, 0.99487, 0.59713, 0.41645], 5e-6);
    assert_matrix_close_up_to_sign(&pca.coordinates().unwrap(), &parse_matrix(&reference["scores"]), 1e-9);
}

#[test]
fn scores_loadings_and_reconstruction_match_scikit_learn() {
    let reference = load_fixture("pca");
    for (case_name, dataset, options) in [
        ("iris", "iris", options!("dims": 4)),
        ("iris-standard", "iris", options!("dims": 4, "scaling": "standard")),
        ("iris-whitened", "iris", options!("dims": 3, "whiten": true)),
        ("wine-minmax", "wine", options!("dims": 3, "scaling": "minmax")),
    ] {
        // scikit-learn has the same sign convention.
        assert_matrix_close(
            &compute_coordinates(&load_dataset(dataset), "pca", options),
            &parse_matrix(&reference[case_name]["scores"]),
            1e-9,
        );
    }
    let actual_loadings = get_loadings(&fit_method(&load_dataset("iris"), "pca", options!("dims": 4)));
    assert_matrix_close(&actual_loadings, &parse_matrix(&reference["iris-loadings"]), 1e-9);
    let reconstruction =
        fit_method(&load_dataset("wine"), "pca", options!("whiten": true)).reconstruct(2, None).unwrap();
    assert_matrix_close(&get_first_rows(&reconstruction, 20), &parse_matrix(&reference["wine-rebuilt"]), 1e-7);
}

/// Returns the matrix of the fixture's `shapes` cases: eight rank-one terms of decreasing weight, and hashed noise.
fn generate_wave_matrix(row_count: usize, column_count: usize) -> Matrix {
    Matrix::from_fn(row_count, column_count, |i, j| {
        let compute_term =
            |k: f64| 0.7_f64.powf(k) * (0.37 * (k + 1.0) * i as f64 + k).sin() * (0.11 * (k + 1.0) * j as f64).cos();
        let noise = ((i * i * 31 + j * j * 17 + i * j * 7) % 101) as f64 / 101.0;
        (0..8).map(|k| compute_term(f64::from(k))).sum::<f64>() + noise
    })
}

#[test]
fn tall_wide_and_large_tables_match_scikit_learn() {
    for case in load_fixture("pca")["shapes"].as_array().unwrap() {
        let row_count = case["rows"].as_u64().unwrap() as usize;
        let samples = generate_wave_matrix(row_count, case["columns"].as_u64().unwrap() as usize);
        let pca = fit_method(&create_table(&samples), "pca", options!("dims": 4, "scaling": "none"));
        let coordinates = pca.coordinates().unwrap();
        assert_matrix_close(&get_first_rows(&coordinates, row_count.min(200)), &parse_matrix(&case["scores"]), 1e-6);
        assert_matrix_close(&coordinates, &(center_columns(samples) * get_loadings(&pca)), 1e-6);
        assert_close(&compute_ratios(&get_spectrum(&pca))[..4], &parse_numbers(&case["shares"]), 1e-9);
    }
}

#[test]
fn rank_criteria_select_expected_component_counts() {
    let list_selected_ranks = |dataset, options| -> Vec<usize> {
        let criteria = get_spectrum(&fit_method(&load_dataset(dataset), "pca", options)).rank_criteria;
        criteria.iter().map(|criterion| criterion.rank.unwrap()).collect()
    };
    // The eigenvalues of standardized wine are 4.71, 2.50, 1.45, 0.92, ...; ten reach 95 %, and five reach 80 %.
    assert_eq!(list_selected_ranks("wine", options!()), [10, 3, 1]);
    assert_eq!(list_selected_ranks("wine", options!("threshold": 0.8)), [5, 3, 1]);
    assert_eq!(list_selected_ranks("iris", options!()), [2, 1, 1]);
}

#[test]
fn scaling_drops_constant_column_but_keeps_column_of_tiny_values() {
    let mut samples = generate_normal_matrix(30, 4, 1);
    samples.column_mut(1).fill(14.62);
    samples.column_mut(2).scale_mut(1e-200);
    for scaling in ["standard", "minmax"] {
        let pca = fit_method(&create_table(&samples), "pca", options!("dims": 3, "scaling": scaling));
        assert_eq!(pca.warnings(), ["Left out 1 column with no variation: “x2”."]);
        let expected = compute_coordinates(
            &create_table(&generate_normal_matrix(30, 4, 1).remove_column(1)),
            "pca",
            options!("dims": 3, "scaling": scaling),
        );
        assert_matrix_close(&pca.coordinates().unwrap(), &expected, 1e-9);
        assert_matrix_close(&pca.reconstruct(3, None).unwrap(), &samples, 1e-9);
    }
}

#[test]
fn small_components_are_accurate_beside_a_dominant_one() {
    let mut samples = generate_normal_matrix(50, 3, 2);
    samples.column_mut(0).scale_mut(1e8);
    let whitened =
        compute_coordinates(&create_table(&samples), "pca", options!("dims": 3, "scaling": "none", "whiten": true));
    assert_matrix_close(&(whitened.transpose() * &whitened / 49.0), &Matrix::identity(3, 3), 1e-6);
}

#[test]
fn component_count_is_limited_to_numerical_rank() {
    for offset in [0.0, 1e9] {
        let samples = (generate_normal_matrix(40, 2, 3) * generate_normal_matrix(2, 5, 4)).add_scalar(offset);
        let pca = fit_method(&create_table(&samples), "pca", options!("dims": 4, "whiten": true));
        assert_eq!(pca.coordinates().unwrap().ncols(), 2);
        assert!(has_warning(&pca, "only 2 independent directions"));
        assert_eq!(PcaParams { component_count: 4, whiten: true }.fit(&samples).unwrap().components().nrows(), 2);
    }
}

#[test]
fn missing_values_are_imputed_and_row_indices_skip_empty_rows() {
    let mut samples = generate_normal_matrix(6, 2, 5);
    samples.row_mut(2).fill(f64::NAN);
    samples[(4, 1)] = f64::NAN;
    let result = fit_method(&create_table(&samples), "pca", options!()).report().unwrap();
    assert_eq!(result.rows.0, [0, 1, 3, 4, 5]);
    assert_eq!(
        result.warnings,
        ["Left out 1 row with no values.", "Filled 1 missing value with the column's mean, in “x2”."]
    );
    samples[(4, 1)] = [0, 1, 3, 5].iter().map(|&row| samples[(row, 1)]).sum::<f64>() / 4.0;
    let expected = compute_coordinates(&create_table(&samples.remove_row(2)), "pca", options!());
    assert_close(&result.coordinates.0, expected.transpose().as_slice(), 1e-12);
}

proptest! {
    #![proptest_config(create_proptest_config(40))]

    #[test]
    fn axes_are_covariance_eigenvectors_and_error_is_dropped_variance(
        row_count in 4..40usize,
        column_count in 2..40usize,
        seed: u64,
        rank in 1..4usize,
    ) {
        let samples = generate_normal_matrix(row_count, column_count, seed) * generate_normal_matrix(column_count, column_count, seed ^ 1);
        let pca = fit_method(&create_table(&samples), "pca", options!("dims": 2, "scaling": "none"));
        let eigenvalues = get_spectrum(&pca).values.0;
        let axes = get_loadings(&pca);
        let centered = center_columns(samples.clone());
        let degrees_of_freedom = (row_count - 1) as f64;
        let tolerance = 1e-9 * get_spectrum(&pca).total;
        let variances = Matrix::from_partial_diagonal(2, 2, &eigenvalues[..2]);
        assert_matrix_close(&(axes.transpose() * &axes), &Matrix::identity(2, 2), 1e-9);
        assert_matrix_close(&(centered.transpose() * &centered * &axes / degrees_of_freedom), &(&axes * variances), tolerance);
        assert_sign_rule(&axes);
        let error = (pca.reconstruct(rank, None).unwrap() - samples).norm_squared() / degrees_of_freedom;
        assert_close(&[error], &[eigenvalues.iter().skip(rank).sum()], tolerance);
    }
}

#[test]
fn near_equal_eigenvalues_are_reported() {
    let circle = Matrix::from_fn(36, 3, |row, column| {
        let angle = (10.0 * row as f64).to_radians();
        [angle.cos(), angle.sin(), 0.1 * (3.0 * angle).cos()][column]
    });
    for method in ["pca", "svd"] {
        assert!(has_warning(
            &fit_method(&create_table(&circle), method, options!("scaling": "none")),
            "Axes 1 and 2 have near-equal"
        ));
        assert!(fit_method(&load_dataset("iris"), method, options!()).warnings().is_empty());
    }
}

#[test]
fn typed_pca_equals_reduce() {
    let samples = get_features(&load_dataset("iris"));
    for whiten in [false, true] {
        let expected =
            fit_method(&create_table(&samples), "pca", options!("dims": 3, "scaling": "none", "whiten": whiten));
        let pca = PcaParams { component_count: 3, whiten }.fit(&samples).unwrap();
        assert_matrix_close(pca.embedding(), &expected.coordinates().unwrap(), 1e-9);
        assert_matrix_close(&pca.transform(&samples).unwrap(), pca.embedding(), 1e-9);
        assert_matrix_close(&pca.components().transpose(), &get_loadings(&expected), 1e-9);
        assert_matrix_close(
            &pca.inverse_transform(pca.embedding()).unwrap(),
            &expected.reconstruct(3, None).unwrap(),
            1e-9,
        );
        assert_close(pca.explained_variance(), &[4.22824, 0.24267, 0.07821], 5e-6);
        assert_close(&pca.explained_variance_ratio(), &compute_ratios(&get_spectrum(&expected))[..3], 1e-12);
    }
}

#[test]
fn typed_pca_returns_error_for_invalid_input() {
    let samples = generate_normal_matrix(10, 3, 1);
    let get_fit_error = |samples: &Matrix| PcaParams::default().fit(samples).unwrap_err();
    assert_eq!(get_fit_error(&Matrix::zeros(0, 0)), Error::NoFeatures);
    assert!(matches!(get_fit_error(&generate_normal_matrix(1, 3, 1)), Error::TooFewRows { .. }));
    assert!(matches!(get_fit_error(&samples.add_scalar(f64::NAN)), Error::NotFinite { .. }));
    assert_eq!(get_fit_error(&Matrix::repeat(10, 3, 14.62)), Error::ZeroVariance);
    for scale in [1e-200, 1e200] {
        assert!(matches!(get_fit_error(&(&samples * scale)), Error::ExtremeValues { .. }));
    }
    for component_count in [0, 4] {
        let error = PcaParams { component_count, whiten: false }.fit(&samples).unwrap_err();
        assert!(matches!(error, Error::InvalidParameter { .. }), "{error}");
    }

    let pca = PcaParams::default().fit(&samples).unwrap();
    assert!(matches!(pca.transform(&generate_normal_matrix(2, 4, 1)), Err(Error::LengthMismatch { .. })));
    assert!(matches!(pca.transform(&Matrix::zeros(0, 3)), Err(Error::TooFewRows { .. })));
    assert!(matches!(pca.inverse_transform(&samples), Err(Error::LengthMismatch { .. })));
}
