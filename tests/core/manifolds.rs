//! Classical MDS, SMACOF, LLE and principal curves, the typed API of the first three and of Isomap, and the k-d tree.

use std::rc::Rc;

use proptest::prelude::*;

use super::support::*;
use crate::algorithms::manifold::{ClassicalMdsParams, IsomapParams, LleParams, SmacofParams};
use crate::algorithms::neighbors::{KdTree, Metric};
use crate::base::{Error, Message};
use crate::diagnostics::{ChartData, Mark};
use crate::fit::Fit;
use crate::linalg::Matrix;
use crate::linalg::pairwise::Measure;
use crate::table::Table;

const METRICS: [(&str, Metric); 4] = [
    ("euclidean", Metric::Euclidean),
    ("manhattan", Metric::Manhattan),
    ("cosine", Metric::Cosine),
    ("correlation", Metric::Correlation),
];

fn create_distance_table(distances: &Matrix) -> Rc<Table> {
    Table::from_distances(distances.transpose().as_slice(), None).unwrap().into()
}

fn compute_euclidean_distances(points: &Matrix) -> Matrix {
    Matrix::from_fn(points.nrows(), points.nrows(), |i, j| (points.row(i) - points.row(j)).norm())
}

/// Returns three clusters of 30 rows, too far apart to share any neighbors.
fn generate_separated_clusters() -> Matrix {
    generate_normal_matrix(90, 2, 1).map_with_location(|row, _, value| value + 100.0 * (row / 30) as f64)
}

/// Returns 60 samples with nonzero column means, on which the cosine and correlation metrics depend.
fn generate_uncentered_samples() -> Matrix {
    generate_normal_matrix(60, 5, 1).map_with_location(|_, column, value| value + column as f64)
}

/// Returns the errors of classical MDS, SMACOF, Isomap and LLE on `samples`.
fn list_fit_errors(samples: &Matrix, component_count: usize) -> [Option<Error>; 4] {
    [
        ClassicalMdsParams { component_count, ..Default::default() }.fit(samples).err(),
        SmacofParams { component_count, ..Default::default() }.fit(samples).err(),
        IsomapParams { component_count, ..Default::default() }.fit(samples).err(),
        LleParams { component_count, ..Default::default() }.fit(samples).err(),
    ]
}

#[test]
fn mds_matches_r_on_eurodist_with_nine_negative_eigenvalues() {
    let reference = &load_fixture("manifolds")["eurodist"];
    let mds = fit_method(&create_distance_table(&parse_matrix(&reference["distances"])), "mds", options!());
    let embedding = mds.coordinates().unwrap();
    assert_matrix_close_up_to_sign(&embedding, &parse_matrix(&reference["map"]), 1e-6);
    assert_close(embedding.tr_mul(&embedding).diagonal().as_slice(), &[19538377.0, 11856555.0], 0.5);
    assert_eq!(get_diagnostic_number(&mds, "eigenvalues", "negative"), 9.0);
}

#[test]
fn mds_matches_scikit_learn_under_each_metric() {
    let reference = load_fixture("manifolds");
    for (metric_id, _) in METRICS {
        let actual = compute_coordinates(&load_dataset("wine"), "mds", options!("metric": metric_id));
        assert_matrix_close_up_to_sign(&actual, &parse_matrix(&reference["mds"][metric_id]), 1e-6);
    }
    let swiss_roll = create_table(&parse_matrix(&reference["roll"]));
    let mds = fit_method(&swiss_roll, "mds", options!("metric": "manhattan", "scaling": "none"));
    assert_matrix_close_up_to_sign(&mds.coordinates().unwrap(), &parse_matrix(&reference["mds-large"]), 1e-6);
    assert!(get_diagnostic_number(&mds, "eigenvalues", "negative") >= 10.0);
}

#[test]
fn precomputed_distances_give_the_same_embedding_as_features() {
    let points = generate_normal_matrix(30, 4, 1);
    let distance_table = create_distance_table(&compute_euclidean_distances(&points));
    for method in ["mds", "smacof"] {
        let expected = compute_coordinates(&create_table(&points), method, options!("scaling": "none"));
        assert_matrix_close(&compute_coordinates(&distance_table, method, options!()), &expected, 1e-8);
    }
}

#[test]
fn distance_table_is_repaired_if_nearly_symmetric_and_rejected_if_invalid() {
    let distances = compute_euclidean_distances(&generate_normal_matrix(6, 2, 1)) * 100.0;
    let replace_entry = |row: usize, column: usize, value: f64| {
        let mut modified = distances.clone();
        modified[(row, column)] = value;
        create_distance_table(&modified)
    };
    for method in ["mds", "smacof"] {
        assert!(has_warning(
            &fit_method(&replace_entry(1, 4, distances[(1, 4)] + 0.1), method, options!()),
            "Averaged"
        ));
        assert!(
            get_fit_error(&replace_entry(1, 4, 9000.0), method, options!())
                .starts_with("The distance from “Row 2” to “Row 5” is 9000,")
        );
        assert!(get_fit_error(&replace_entry(1, 4, -1.0), method, options!()).contains("is negative"));
        assert!(get_fit_error(&replace_entry(2, 2, 5.0), method, options!()).contains("is not zero"));
        assert_eq!(
            compute_coordinates(&replace_entry(1, 4, f64::NAN), method, options!()),
            compute_coordinates(&create_distance_table(&distances), method, options!())
        );
    }
}

#[test]
fn smacof_stress_decreases_at_every_step_and_matches_the_embedding() {
    let iris = load_dataset("iris");
    let input_distances = compute_euclidean_distances(&get_features(&iris));
    for nonmetric in [false, true] {
        let mut smacof = Fit::start(&iris, "smacof", &options!("nonmetric": nonmetric)).unwrap();
        assert_eq!(smacof.coordinates().unwrap(), compute_coordinates(&iris, "mds", options!()));
        let mut previous_stress = f64::INFINITY;
        while !smacof.done() {
            smacof.step().unwrap();
            let stress = get_diagnostic_number(&smacof, "stress", "stress");
            assert!(stress < previous_stress);
            if !nonmetric {
                let residuals = compute_euclidean_distances(&smacof.coordinates().unwrap()) - &input_distances;
                assert_close(&[stress], &[residuals.norm() / input_distances.norm()], 1e-12);
            }
            previous_stress = stress;
        }
        assert!(smacof.progress().unwrap().iteration > 5);
    }
}

#[test]
fn smacof_stress_matches_scikit_learn() {
    for (fixture_key, nonmetric) in [("metric", false), ("nonmetric", true)] {
        let actual = get_diagnostic_number(
            &fit_method(&load_dataset("wine"), "smacof", options!("nonmetric": nonmetric)),
            "stress",
            "stress",
        );
        assert_close(&[actual], &[load_fixture("manifolds")["stress"][fixture_key].as_f64().unwrap()], 5e-4);
    }
}

#[test]
fn only_nonmetric_smacof_fits_monotonically_transformed_distances() {
    let cubed_distances =
        compute_euclidean_distances(&generate_normal_matrix(40, 2, 1)).map(|distance| distance.powi(3));
    let distance_table = create_distance_table(&cubed_distances);
    let compute_stress = |nonmetric: bool| {
        get_diagnostic_number(
            &fit_method(&distance_table, "smacof", options!("nonmetric": nonmetric)),
            "stress",
            "stress",
        )
    };
    assert!(compute_stress(true) < 0.005);
    assert!(compute_stress(false) > 0.2);
}

#[test]
fn nonmetric_smacof_returns_error_above_2500_rows() {
    let swiss_roll = generate_dataset("swiss-roll", &options!("size": 7000));
    assert!(get_fit_error(&swiss_roll, "smacof", options!("nonmetric": true)).contains("at most 2,500 rows"));
    let actual = SmacofParams { nonmetric: true, ..Default::default() }.fit(&get_features(&swiss_roll));
    assert!(matches!(actual, Err(Error::LimitExceeded { .. })));
}

#[test]
fn lle_matches_scikit_learn_and_its_weights_sum_to_one() {
    let reference = load_fixture("manifolds");
    let lle = fit_method(
        &create_table(&parse_matrix(&reference["roll"])),
        "lle",
        options!("neighbors": 10, "scaling": "none"),
    );
    assert_matrix_close_up_to_sign(&lle.coordinates().unwrap(), &parse_matrix(&reference["lle"]), 1e-6);
    let ChartData::Geometry { marks, .. } = lle.diagnostic("graph").unwrap().data else { panic!("expected geometry") };
    let Mark::Links { weights, .. } = &marks[0] else { panic!("expected links") };
    let weight_sums: Vec<f64> = weights.0.chunks(10).map(|row_weights| row_weights.iter().sum()).collect();
    assert_close(&weight_sums, &[1.0; 400], 1e-12);
}

#[test]
fn lle_unrolls_the_swiss_roll() {
    let swiss_roll = load_dataset("swiss-roll");
    assert_eq!(swiss_roll.row_count(), 1500);
    let rank_correlation =
        compute_position_correlation(&swiss_roll, &compute_coordinates(&swiss_roll, "lle", options!()));
    assert!(rank_correlation > 0.99, "{rank_correlation}");
}

#[test]
fn lle_warns_of_a_disconnected_graph_and_of_a_clamped_neighbor_count() {
    let clusters = create_table(&generate_separated_clusters());
    assert!(has_warning(&fit_method(&clusters, "lle", options!()), "fell into 3 pieces"));
    assert!(has_warning(&fit_method(&clusters, "lle", options!("neighbors": 90)), "lowered from 90 to 89"));
}

#[test]
fn typed_classical_mds_matches_reduce() {
    let samples = generate_uncentered_samples();
    for (metric_id, metric) in METRICS {
        let actual = ClassicalMdsParams { metric, ..Default::default() }.fit(&samples).unwrap();
        let expected =
            compute_coordinates(&create_table(&samples), "mds", options!("metric": metric_id, "scaling": "none"));
        assert_matrix_close(actual.embedding(), &expected, 1e-9);
    }
    let distances = parse_matrix(&load_fixture("manifolds")["eurodist"]["distances"]);
    let actual = ClassicalMdsParams::default().fit_precomputed(&distances).unwrap();
    assert_eq!(actual.embedding(), &compute_coordinates(&create_distance_table(&distances), "mds", options!()));
    assert_close(&actual.eigenvalues()[..2], &[19538377.0, 11856555.0], 0.5);
    assert_eq!(actual.negative_eigenvalues().len(), 9);
}

#[test]
fn typed_smacof_matches_reduce() {
    let samples = generate_uncentered_samples();
    let distances = compute_euclidean_distances(&samples);
    for nonmetric in [false, true] {
        let params = SmacofParams { nonmetric, ..Default::default() };
        let expected =
            fit_method(&create_table(&samples), "smacof", options!("nonmetric": nonmetric, "scaling": "none"));
        for actual in [params.fit(&samples).unwrap(), params.fit_precomputed(&distances).unwrap()] {
            assert_matrix_close(actual.embedding(), &expected.coordinates().unwrap(), 1e-8);
            assert_close(&[actual.stress()], &[get_diagnostic_number(&expected, "stress", "stress")], 1e-10);
        }
    }
}

#[test]
fn typed_isomap_matches_reduce() {
    let samples = generate_uncentered_samples();
    for (metric_id, metric) in METRICS {
        let actual = IsomapParams { metric, ..Default::default() }.fit(&samples).unwrap();
        let expected =
            compute_coordinates(&create_table(&samples), "isomap", options!("metric": metric_id, "scaling": "none"));
        assert_matrix_close(actual.embedding(), &expected, 1e-9);
    }
    let disconnected = IsomapParams::default().fit(&generate_separated_clusters()).unwrap();
    assert!(disconnected.warnings().contains(&Message::DisconnectedGraph { component_count: 3 }));
}

#[test]
fn typed_lle_matches_reduce() {
    let samples = generate_uncentered_samples();
    let actual = LleParams::default().fit(&samples).unwrap();
    let expected = fit_method(&create_table(&samples), "lle", options!("scaling": "none"));
    assert_matrix_close(actual.embedding(), &expected.coordinates().unwrap(), 1e-6);
    assert_close(&[actual.reconstruction_error()], &[get_diagnostic_number(&expected, "eigenvalues", "cost")], 1e-10);
}

#[test]
fn typed_fits_return_error_for_invalid_samples() {
    let mut with_nan = generate_normal_matrix(30, 3, 1);
    with_nan[(4, 1)] = f64::NAN;
    for (samples, expected) in [
        (Matrix::zeros(30, 0), Error::NoFeatures),
        (Matrix::zeros(0, 3), Error::TooFewRows { min_count: 2, actual: 0 }),
        (with_nan, Error::NotFinite { column: "x2".into(), row: 5 }),
        (Matrix::repeat(30, 3, 1.0), Error::ZeroVariance),
        (Matrix::identity(30, 1) * 1e200, Error::ExtremeValues { column: "x1".into(), magnitude: 1e200 }),
    ] {
        for actual in list_fit_errors(&samples, 2) {
            assert_eq!(actual.as_ref(), Some(&expected));
        }
    }
}

#[test]
fn typed_fits_return_error_for_out_of_range_parameters() {
    let samples = generate_normal_matrix(30, 3, 1);
    let assert_rejected = |actual: Option<Error>, expected_name: &str| {
        assert!(matches!(actual, Some(Error::InvalidParameter { name, .. }) if name == expected_name), "{actual:?}");
    };
    for component_count in [0, 30] {
        for actual in list_fit_errors(&samples, component_count) {
            assert_rejected(actual, "component_count");
        }
    }
    for neighbor_count in [0, 30] {
        assert_rejected(IsomapParams { neighbor_count, ..Default::default() }.fit(&samples).err(), "neighbor_count");
        assert_rejected(LleParams { neighbor_count, ..Default::default() }.fit(&samples).err(), "neighbor_count");
    }
    assert_rejected(LleParams { regularization: f64::NAN, ..Default::default() }.fit(&samples).err(), "regularization");
}

#[test]
fn fit_precomputed_returns_error_for_invalid_distances() {
    let get_error = |distances: &Matrix| ClassicalMdsParams::default().fit_precomputed(distances).unwrap_err();
    let replace_entry = |row: usize, column: usize, value: f64| {
        let mut distances = compute_euclidean_distances(&generate_normal_matrix(6, 2, 1));
        distances[(row, column)] = value;
        distances
    };
    assert!(matches!(get_error(&Matrix::zeros(6, 5)), Error::NotSquare { .. }));
    assert!(matches!(get_error(&replace_entry(2, 2, 1.0)), Error::NotSquare { .. }));
    assert!(matches!(get_error(&replace_entry(4, 1, -1.0)), Error::InvalidDistance { .. }));
    assert!(matches!(get_error(&replace_entry(1, 4, 90.0)), Error::AsymmetricDistances { .. }));
    assert!(matches!(get_error(&replace_entry(1, 4, f64::INFINITY)), Error::NotFinite { .. }));
    assert_eq!(get_error(&Matrix::zeros(6, 6)), Error::ZeroVariance);
}

#[test]
fn principal_curve_recovers_the_position_on_the_parabola_and_the_spiral() {
    for dataset_id in ["parabola", "spiral"] {
        for seed in 1..6 {
            let dataset = generate_dataset(dataset_id, &options!("seed": seed));
            let curve = fit_method(&dataset, "principal-curve", options!());
            let rank_correlation = compute_position_correlation(&dataset, &curve.coordinates().unwrap());
            assert!(rank_correlation > 0.99 && curve.warnings().is_empty(), "{dataset_id} {seed}: {rank_correlation}");
        }
    }
    let spiral = load_dataset("spiral");
    assert!(
        compute_position_correlation(
            &spiral,
            &compute_coordinates(&spiral, "principal-curve", options!("start": "pca"))
        ) < 0.9
    );
}

#[test]
fn principal_curve_coordinate_is_arc_length() {
    let parabola = generate_dataset("parabola", &options!("noise": 0));
    let compute_arc_length = |x: f64| (2.0 * x * (1.0 + 4.0 * x * x).sqrt() + (2.0 * x).asinh()) / 4.0;
    let arc_lengths = get_features(&parabola).column(0).map(compute_arc_length);
    let expected = center_columns(Matrix::from_column_slice(500, 1, arc_lengths.as_slice()));
    let actual = center_columns(compute_coordinates(&parabola, "principal-curve", options!()));
    assert_matrix_close_up_to_sign(&actual, &expected, 0.005);
}

#[test]
fn principal_surface_unrolls_the_swiss_roll_and_the_s_curve() {
    for dataset_id in ["swiss-roll", "s-curve"] {
        let dataset = load_dataset(dataset_id);
        let surface = fit_method(&dataset, "principal-curve", options!("dims": 2));
        assert!(compute_position_correlation(&dataset, &surface.coordinates().unwrap()) > 0.99, "{dataset_id}");
        assert!(
            get_diagnostic_number(&surface, "error", "error") < 0.02 * get_diagnostic_number(&surface, "error", "pca"),
            "{dataset_id}"
        );
    }
}

proptest! {
    #![proptest_config(create_proptest_config(25))]

    #[test]
    fn kd_tree_matches_brute_force_search(
        row_count in 2..600usize,
        column_count in 1..20usize,
        neighbor_count in 1..15usize,
        seed: u64,
        [has_ties, is_manhattan]: [bool; 2],
    ) {
        let points = generate_normal_matrix(row_count, column_count, seed).map(|value| if has_ties { value.round() } else { value });
        let measure = if is_manhattan { Measure::Manhattan } else { Measure::SquaredEuclidean };
        let exponent = if is_manhattan { 1 } else { 2 };
        let compute_measure = |i: usize, j: usize| {
            (0..column_count).map(|k| (points[(i, k)] - points[(j, k)]).abs().powi(exponent)).sum::<f64>()
        };
        let neighbor_lists = KdTree::new(&points, measure).find_neighbors(neighbor_count, |row| row);
        for (row, neighbors) in neighbor_lists.iter().enumerate() {
            let mut candidates: Vec<(f64, usize)> =
                (0..row_count).filter(|&other| other != row).map(|other| (compute_measure(row, other), other)).collect();
            candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
            let expected: Vec<usize> = candidates.iter().take(neighbor_count).map(|&(_, other)| other).collect();
            let actual: Vec<usize> = neighbors.iter().map(|neighbor| neighbor.row).collect();
            prop_assert_eq!(actual, expected);
        }
    }
}
