//! SVD, CUR, LDA, kernel LDA, CCA and ICA, through `reduce` and through the typed API.

use std::f64::consts::TAU;
use std::rc::Rc;

use super::support::*;
use crate::algorithms::decomposition::truncated_svd::compute_sparse_total_variance;
use crate::algorithms::decomposition::{CcaParams, Classes, CurParams, IcaParams, LdaParams, TruncatedSvdParams};
use crate::algorithms::kernel::{Kernel, KernelKind, KernelLdaParams};
use crate::base::{Error, Message};
use crate::diagnostics::ChartData;
use crate::fit::Fit;
use crate::linalg::{Matrix, SparseMatrix};
use crate::table::{Column, Role, Table};

fn list_ranking_labels(model: &Fit, diagnostic_id: &str, list_index: usize) -> Vec<String> {
    let ChartData::Rankings { lists } = model.diagnostic(diagnostic_id).unwrap().data else {
        panic!("diagnostic {diagnostic_id} is not a ranking")
    };
    lists[list_index].items.iter().map(|item| item.label.clone()).collect()
}

/// Iris has three classes of 50 consecutive rows.
fn create_iris_classes() -> Classes {
    Classes::from_labels((0..150).map(|row| row / 50))
}

#[test]
fn svd_is_uncentered_and_its_error_is_the_dropped_squared_singular_values() {
    let samples = get_features(&load_dataset("iris"));
    let svd = fit_method(&create_table(&samples), "svd", options!("dims": 3));
    assert_matrix_close_up_to_sign(&svd.coordinates().unwrap(), &parse_matrix(&load_fixture("linear")["svd"]), 1e-8);
    let compute_residuals = |rank| svd.reconstruct(rank, None).unwrap() - &samples;
    for rank in 1..=4 {
        let dropped_squares = get_spectrum(&svd).values.0[rank..].iter().sum();
        assert_close(&[compute_residuals(rank).norm_squared()], &[dropped_squares], 1e-8);
    }
    assert_close(&[get_diagnostic_number(&svd, "factors", "error")], &[compute_residuals(2).norm()], 1e-8);
}

#[test]
fn typed_svd_equals_reduce() {
    let samples = get_features(&load_dataset("iris"));
    let expected = fit_method(&create_table(&samples), "svd", options!("dims": 3));
    let expected_scores = expected.coordinates().unwrap();
    let svd = TruncatedSvdParams { component_count: 3 }.fit(&samples).unwrap();
    assert_matrix_close(&svd.transform(&samples).unwrap(), &expected_scores, 1e-9);
    assert_matrix_close(&svd.components().transpose(), &get_loadings(&expected), 1e-9);
    assert_matrix_close(
        &svd.inverse_transform(svd.embedding()).unwrap(),
        &expected.reconstruct(3, None).unwrap(),
        1e-9,
    );

    let variances = expected_scores.row_variance();
    assert_close(&svd.explained_variance(), (&variances * 150.0 / 149.0).as_slice(), 1e-9);
    assert_close(&svd.explained_variance_ratio(), (&variances / samples.row_variance().sum()).as_slice(), 1e-9);
}

#[test]
fn sparse_total_variance_equals_dense_total_variance() {
    let dense = generate_normal_matrix(20, 5, 1).map(|value| value.max(0.0));
    let entries = (0..100).map(|index| (index % 20, index / 20, dense[index])).filter(|entry| entry.2 != 0.0);
    let actual = compute_sparse_total_variance(&SparseMatrix::new(20, 5, entries).unwrap());
    assert_close(&[actual], &[dense.row_variance().sum() * 20.0 / 19.0], 1e-12);

    let constant = SparseMatrix::new(7, 1, (0..7).map(|row| (row, 0, 0.1))).unwrap();
    assert_eq!(compute_sparse_total_variance(&constant), 0.0);
}

#[test]
fn latent_semantic_analysis_matches_scikit_learn() {
    let reference = &load_fixture("linear")["lsa"];
    let text_column =
        Column::new_categorical("text", Role::Feature, parse_strings(&reference["texts"]).iter().map(Some));
    let documents = Rc::new(Table::new(vec![text_column]));
    let svd = fit_method(&documents, "svd", options!());
    assert_matrix_close_up_to_sign(&svd.coordinates().unwrap(), &parse_matrix(&reference["scores"]), 1e-6);
    let mut terms = list_ranking_labels(&svd, "top-terms", 1);
    terms.sort();
    assert_eq!(terms, parse_strings(&reference["terms"]));
    assert_eq!(list_ranking_labels(&svd, "top-documents", 2).len(), 10);
    assert_eq!(get_fit_error(&documents, "pca", options!()), "PCA needs measurements, and this table holds text.");
}

#[test]
fn second_and_third_svd_components_separate_topics() {
    let points = compute_coordinates(&load_dataset("documents"), "svd", options!()).remove_column(0);
    let centroids: Vec<_> = (0..3).map(|topic| points.rows(100 * topic, 100).row_mean()).collect();
    for (row, point) in points.row_iter().enumerate() {
        let topic_distance = (point - &centroids[row / 100]).norm();
        assert!(centroids.iter().all(|centroid| (point - centroid).norm() >= topic_distance), "document {row}");
    }
}

#[test]
fn cur_recovers_rank_two_matrix_except_with_squared_inverse() {
    // A block-diagonal matrix of seven users' ratings of five films in two genres.
    let ratings =
        Matrix::from_fn(
            7,
            5,
            |user, film| {
                if (user < 4) == (film < 3) { [1.0, 3.0, 4.0, 5.0, 4.0, 5.0, 2.0][user] } else { 0.0 }
            },
        );
    let fit_cur = |samples: &Matrix, middle: &str, seed: usize| {
        Fit::start(
            &create_table(samples),
            "cur",
            &options!("scaling": "none", "draws": 2, "middle": middle, "seed": seed),
        )
    };
    // The expected errors hold for a draw of one column from each block, and of each block's largest row.
    let is_reference_draw = |seed: &usize| {
        fit_cur(&ratings, "projection", *seed).is_ok_and(|cur| {
            list_ranking_labels(&cur, "drawn", 1) == ["Row 4", "Row 6"] && cur.coordinates().unwrap().ncols() == 2
        })
    };
    let seed = (0..200).find(is_reference_draw).unwrap();
    let measure_error = |samples: &Matrix, middle| {
        let cur = fit_cur(samples, middle, seed).unwrap();
        let error = (cur.reconstruct(2, None).unwrap() - samples).norm() / samples.norm();
        assert_close(
            &[get_diagnostic_number(&cur, "errors", "error"), get_diagnostic_number(&cur, "errors", "svd")],
            &[error, 0.0],
            1e-9,
        );
        assert_eq!(has_warning(&cur, "does not approximate"), middle == "squared");
        error
    };
    assert_close(&[measure_error(&ratings, "projection"), measure_error(&ratings, "intersection")], &[0.0, 0.0], 1e-12);
    let squared_errors = [measure_error(&ratings, "squared"), measure_error(&(&ratings * 10.0), "squared")];
    assert_close(&squared_errors, &[0.57, 0.96], 0.005);
}

#[test]
fn cur_samples_by_squared_norm_and_scales_each_draw() {
    let samples = Matrix::from_row_slice(2, 2, &[3.0, 0.0, 0.0, 1.0]);
    let mut first_column_draw_count = 0;
    for seed in 0..20 {
        let cur = fit_method(&create_table(&samples), "cur", options!("scaling": "none", "draws": 100, "seed": seed));
        let ChartData::Equation { terms } = cur.diagnostic("factors").unwrap().data else {
            panic!("diagnostic factors is not an equation")
        };
        let c = &terms[1].matrix;
        // The squared norm of every scaled column is that of the matrix, divided by the draw count.
        assert!(c.cells.to_matrix().column_iter().all(|column| (column.norm_squared() - 0.1).abs() < 1e-12));
        first_column_draw_count += c.column_labels.iter().filter(|name| *name == "x1").count();
    }
    assert_close(&[first_column_draw_count as f64 / 2000.0], &[0.9], 0.02);
}

#[test]
fn cur_error_exceeds_svd_error() {
    for seed in 0..5 {
        let cur = fit_method(&load_dataset("digits"), "cur", options!("seed": seed));
        let cur_error = get_diagnostic_number(&cur, "errors", "error");
        assert!(get_diagnostic_number(&cur, "errors", "svd") < cur_error && cur_error < 0.6);
    }
}

#[test]
fn typed_cur_equals_reduce() {
    let samples = generate_normal_matrix(30, 12, 1).add_scalar(1.0);
    let expected = fit_method(&create_table(&samples), "cur", options!("scaling": "none", "seed": 3));
    let cur = CurParams { seed: 3, ..Default::default() }.fit(&samples).unwrap();
    let cur_scores = cur.transform(&samples).unwrap();
    assert_matrix_close(&cur_scores, &expected.coordinates().unwrap(), 1e-9);
    assert_matrix_close(&cur.components().transpose(), &get_loadings(&expected), 1e-9);
    assert_matrix_close(&cur.inverse_transform(&cur_scores).unwrap(), &expected.reconstruct(2, None).unwrap(), 1e-9);
    assert_matrix_close(&(cur.c() * cur.u() * cur.r()), &expected.reconstruct(8, None).unwrap(), 1e-9);
}

#[test]
fn lda_matches_generalized_eigenproblem() {
    let iris_spectrum = get_spectrum(&fit_method(&load_dataset("iris"), "lda", options!()));
    let ratios: Vec<f64> = iris_spectrum.values.0.iter().map(|value| value / iris_spectrum.total).collect();
    assert_close(&ratios, &[0.9912, 0.0088], 5e-5);
    let reference = load_fixture("linear");
    for (options, case_name) in [
        (options!("scaling": "none"), "lda"),
        (options!("scaling": "standard"), "lda"),
        (options!("shrinkage": 0.3), "lda-shrunk"),
    ] {
        assert_matrix_close_up_to_sign(
            &compute_coordinates(&load_dataset("wine"), "lda", options),
            &parse_matrix(&reference[case_name]),
            1e-8,
        );
    }
}

#[test]
fn two_class_lda_matches_fishers_formula_and_separates_better_than_pca() {
    let dataset = load_dataset("two-classes");
    let select_class = |class: usize| get_features(&dataset).select_rows(&(class..400).step_by(2).collect::<Vec<_>>());
    let compute_scatter = |class| center_columns(select_class(class)).tr_mul(&center_columns(select_class(class)));
    let within_scatter = compute_scatter(0) + compute_scatter(1);
    let mean_difference = (select_class(0).row_mean() - select_class(1).row_mean()).transpose();
    let expected_axis = (within_scatter.try_inverse().unwrap() * mean_difference).normalize();
    let lda = fit_method(&dataset, "lda", options!());
    assert_matrix_close_up_to_sign(
        &get_loadings(&lda).normalize(),
        &Matrix::from_column_slice(2, 1, expected_axis.as_slice()),
        1e-10,
    );
    assert!(
        get_diagnostic_number(&lda, "along-lda", "criterion") > 5.0
            && get_diagnostic_number(&lda, "along-pca", "criterion") < 0.05
    );
}

#[test]
fn lda_reports_singular_scatter_missing_labels_and_equal_means() {
    let labels: Vec<String> = (0..12).map(|row| (row % 2).to_string()).collect();
    assert!(has_warning(
        &fit_method(&create_labeled_table(&generate_normal_matrix(12, 40, 1), Some(&labels)), "lda", options!()),
        "shrunk by 0.1"
    ));
    assert!(has_warning(&fit_method(&load_dataset("digits"), "lda", options!()), "singular"));
    assert_eq!(
        get_fit_error(&create_table(&generate_normal_matrix(12, 2, 1)), "lda", options!()),
        "LDA needs a column of labels with two or more classes."
    );
    let duplicated_rows = Matrix::from_fn(12, 2, |row, column| generate_normal_matrix(6, 2, 1)[(row / 2, column)]);
    assert!(
        get_fit_error(&create_labeled_table(&duplicated_rows, Some(&labels)), "lda", options!()).contains("same mean")
    );
}

#[test]
fn lda_projects_unlabeled_rows_without_fitting_on_them() {
    let mut partly_labeled = Table::clone(&load_dataset("iris"));
    let species = partly_labeled.columns.pop().unwrap();
    let partial_labels = (0..150).map(|row| species.format_cell(row).filter(|_| row < 100));
    partly_labeled.columns.push(Column::new_categorical("species", Role::Label, partial_labels));
    let labels: Vec<String> = (0..100).map(|row| (row / 50).to_string()).collect();
    let labeled_rows = create_labeled_table(&get_first_rows(&get_features(&partly_labeled), 100), Some(&labels));
    let expected = fit_method(&labeled_rows, "lda", options!("scaling": "none"));
    let actual = fit_method(&partly_labeled.into(), "lda", options!());
    assert_matrix_close(&get_loadings(&actual), &get_loadings(&expected), 1e-9);
    assert!(actual.coordinates().unwrap().nrows() == 150 && has_warning(&actual, "50 rows with no class"));
}

#[test]
fn typed_lda_equals_reduce() {
    let samples = get_features(&load_dataset("iris"));
    let expected = fit_method(&load_dataset("iris"), "lda", options!("scaling": "none"));
    let params = LdaParams { component_count: 2, shrinkage: 0.0 };
    let lda = params.fit(&samples, &create_iris_classes()).unwrap();
    assert_matrix_close(&lda.transform(&samples).unwrap(), &expected.coordinates().unwrap(), 1e-9);
    assert_matrix_close(&lda.components().transpose(), &get_loadings(&expected), 1e-9);
    assert_close(&lda.explained_variance_ratio(), &[0.9912, 0.0088], 5e-5);

    let with_constant_column = params.fit(&samples.insert_column(0, 14.62), &create_iris_classes()).unwrap();
    assert_matrix_close(with_constant_column.embedding(), lda.embedding(), 1e-9);
    assert_eq!(with_constant_column.warnings(), [Message::CollinearColumns { rank: 4 }]);
}

#[test]
fn typed_lda_returns_error_for_invalid_classes() {
    let get_fit_error =
        |classes: Classes| LdaParams::default().fit(&generate_normal_matrix(4, 2, 1), &classes).unwrap_err();
    assert!(matches!(get_fit_error(Classes::from_labels([0, 1, 0])), Error::LengthMismatch { .. }));
    assert_eq!(get_fit_error(Classes::from_labels([0; 4])), Error::OneClass);
    let names = vec!["a".to_string(), "b".to_string()];
    assert!(matches!(
        get_fit_error(Classes { names: names.clone(), class_indices: vec![Some(0); 4] }),
        Error::LengthMismatch { .. }
    ));
    assert!(matches!(
        get_fit_error(Classes { names, class_indices: vec![Some(2); 4] }),
        Error::InvalidParameter { .. }
    ));
}

#[test]
fn kernel_lda_matches_reference_and_separates_nonlinear_classes() {
    let actual = compute_coordinates(&load_dataset("iris"), "kda", options!("gamma": 0.2, "components": 10));
    assert_matrix_close_up_to_sign(&actual, &parse_matrix(&load_fixture("linear")["kda"]), 1e-6);
    for dataset in ["rings", "moons"] {
        assert!(
            separates_even_and_odd_rows(compute_coordinates(&load_dataset(dataset), "kda", options!()).as_slice()),
            "{dataset}"
        );
        assert!(
            !separates_even_and_odd_rows(compute_coordinates(&load_dataset(dataset), "lda", options!()).as_slice()),
            "{dataset}"
        );
    }
}

#[test]
fn typed_kernel_lda_equals_reduce() {
    let samples = get_features(&load_dataset("iris"));
    let expected =
        fit_method(&load_dataset("iris"), "kda", options!("gamma": 0.2, "components": 10, "scaling": "none"));
    let kernel = Kernel::new(KernelKind::Rbf, 0.2);
    let params = KernelLdaParams { kernel, kernel_component_count: 10, component_count: 2, shrinkage: 0.0, seed: 1 };
    let kernel_lda = params.fit(&samples, &create_iris_classes()).unwrap();
    assert_matrix_close(kernel_lda.embedding(), &expected.coordinates().unwrap(), 1e-8);
    assert_matrix_close(&kernel_lda.transform(&samples).unwrap(), kernel_lda.embedding(), 1e-8);
    let first_ratio = get_diagnostic_number(&expected, "scree", "first");
    assert_close(&kernel_lda.explained_variance_ratio(), &[first_ratio, 1.0 - first_ratio], 1e-9);
}

#[test]
fn cca_matches_r_on_life_cycle_savings() {
    let reference = &load_fixture("linear")["cca"];
    let mut savings = Table::clone(&create_table(&parse_matrix(&reference["values"])));
    for (column, name) in savings.columns.iter_mut().zip(parse_strings(&reference["columns"])) {
        column.name = name;
    }
    let savings = Rc::new(savings);
    for options in [
        options!("x": ["pop15", "pop75"], "y": ["sr", "dpi", "ddpi"]),
        options!("x": ["pop75", "pop15"]),
        options!("y": ["sr", "dpi", "ddpi"], "scaling": "none"),
    ] {
        let cca = fit_method(&savings, "cca", options);
        assert_close(
            &["pair-x", "pair-y"].map(|pair| get_diagnostic_number(&cca, pair, "correlation")),
            &[0.824797, 0.365276],
            5e-7,
        );
        assert_matrix_close_up_to_sign(&cca.coordinates().unwrap(), &parse_matrix(&reference["variates"]), 1e-8);
    }
    assert!(
        get_fit_error(&savings, "cca", options!("x": ["sr"], "y": ["sr", "dpi"])).contains("“sr” is in both blocks")
    );
    assert!(get_fit_error(&savings, "cca", options!("x": ["age"])).contains("must be a list of columns"));
}

#[test]
fn cca_adds_ridge_and_warns_with_too_few_rows() {
    let cca = fit_method(&create_table(&generate_normal_matrix(10, 10, 1)), "cca", options!());
    assert!(has_warning(&cca, "a ridge of 0.5") && get_diagnostic_number(&cca, "pair-x", "correlation") < 0.99);
}

#[test]
fn cca_ignores_constant_column_in_block() {
    let dataset = create_table(&generate_normal_matrix(30, 3, 1).insert_column(0, 1.0));
    assert_eq!(
        compute_coordinates(&dataset, "cca", options!("x": ["x1", "x2"])),
        compute_coordinates(&dataset, "cca", options!("x": ["x2"]))
    );
}

#[test]
fn typed_cca_equals_reduce() {
    let samples = get_features(&load_dataset("iris"));
    let expected = fit_method(&create_table(&samples), "cca", options!("scaling": "none"));
    let x = samples.columns(0, 2).into_owned();
    let y = samples.columns(2, 2).into_owned();
    let cca = CcaParams::default().fit(&x, &y).unwrap();
    let x_variates = cca.transform(&x).unwrap();
    assert_matrix_close(&x_variates, &expected.coordinates().unwrap(), 1e-9);
    assert_close(
        cca.correlations(),
        &["pair-x", "pair-y"].map(|id| get_diagnostic_number(&expected, id, "correlation")),
        1e-9,
    );
    let cross_covariance = x_variates.tr_mul(&cca.transform_y(&y).unwrap()) / 149.0;
    assert_matrix_close(&cross_covariance, &Matrix::from_partial_diagonal(2, 2, cca.correlations()), 1e-9);
}

/// Returns the largest absolute correlation of `source` with a column of `estimates`.
fn compute_max_correlation(estimates: &Matrix, source: &[f64]) -> f64 {
    estimates.column_iter().map(|column| compute_correlation(column.as_slice(), source).abs()).fold(0.0, f64::max)
}

#[test]
fn ica_recovers_sources_with_unit_variance() {
    let waveforms: [fn(f64) -> f64; 3] =
        [|time| (time * TAU / 71.0).sin(), |time| (time * TAU / 113.3).sin().signum(), |time| (time / 47.0).fract()];
    for seed in 1..6 {
        let ica = fit_method(&load_dataset("signals"), "ica", options!("seed": seed));
        let estimates = ica.coordinates().unwrap();
        for waveform in waveforms {
            let source: Vec<f64> = (0..1000).map(|time| waveform(f64::from(time))).collect();
            assert!(compute_max_correlation(&estimates, &source) > 0.99);
        }
        assert_matrix_close(&(estimates.tr_mul(&estimates) / 999.0), &Matrix::identity(3, 3), 1e-9);
        assert_matrix_close(&ica.reconstruct(3, None).unwrap(), &get_features(&load_dataset("signals")), 1e-9);
        assert!(ica.warnings().is_empty());
    }
}

#[test]
fn ica_matches_scikit_learn() {
    let reference = &load_fixture("linear")["ica"];
    let estimates = compute_coordinates(&create_table(&parse_matrix(&reference["mixed"])), "ica", options!());
    for source in parse_matrix(&reference["sources"]).column_iter() {
        assert!(compute_max_correlation(&estimates, source.as_slice()) > 0.9999);
    }
}

#[test]
fn typed_ica_equals_reduce() {
    let samples = get_features(&load_dataset("signals"));
    let expected = fit_method(&create_table(&samples), "ica", options!("seed": 2, "scaling": "none"));
    let ica = IcaParams { component_count: 3, seed: 2 }.fit(&samples).unwrap();
    let sources = ica.transform(&samples).unwrap();
    assert!(ica.has_converged());
    assert_matrix_close(&sources, &expected.coordinates().unwrap(), 1e-6);
    assert_matrix_close(&(ica.components() * ica.mixing()), &Matrix::identity(3, 3), 1e-9);
    assert_matrix_close(&ica.inverse_transform(&sources).unwrap(), &samples, 1e-9);
}

/// Returns the error, if any, of each algorithm's typed fit on `samples`, with two alternating classes.
fn list_typed_fit_errors(samples: &Matrix, component_count: usize) -> [Option<Error>; 6] {
    let classes = Classes::from_labels((0..samples.nrows()).map(|row| row % 2));
    let kernel = Kernel::new(KernelKind::Rbf, 0.1);
    let kernel_lda = KernelLdaParams { kernel, kernel_component_count: 1, component_count, shrinkage: 0.0, seed: 1 };
    [
        TruncatedSvdParams { component_count }.fit(samples).err(),
        CurParams { component_count, ..Default::default() }.fit(samples).err(),
        LdaParams { component_count, shrinkage: 0.0 }.fit(samples, &classes).err(),
        kernel_lda.fit(samples, &classes).err(),
        CcaParams { component_count, ridge: 0.0 }.fit(samples, samples).err(),
        IcaParams { component_count, seed: 1 }.fit(samples).err(),
    ]
}

#[test]
fn typed_fits_return_errors_for_degenerate_input() {
    let samples = generate_normal_matrix(10, 3, 1);
    for invalid_samples in [
        Matrix::zeros(0, 0),
        Matrix::zeros(0, 3),
        generate_normal_matrix(1, 3, 1),
        Matrix::repeat(10, 3, 14.62),
        samples.add_scalar(f64::INFINITY),
        &samples * 1e200,
        &samples * 1e-200,
    ] {
        let errors = list_typed_fit_errors(&invalid_samples, 1);
        assert!(errors.iter().all(Option::is_some), "{errors:?}");
    }
    for component_count in [0, 4] {
        let errors = list_typed_fit_errors(&samples, component_count);
        assert!(errors.iter().all(|error| matches!(error, Some(Error::InvalidParameter { .. }))), "{errors:?}");
    }
}

#[test]
fn typed_fits_accept_two_samples() {
    let errors = list_typed_fit_errors(&Matrix::from_row_slice(2, 1, &[1.0, 2.0]), 1);
    assert!(errors.iter().all(Option::is_none), "{errors:?}");
}
