//! The single-precision, sampled and iterative solvers for large inputs, compared with exact solutions.

use super::contract::assert_diagnostics_are_finite;
use super::support::*;
use crate::algorithms::kernel::{Kernel, KernelKind};
use crate::algorithms::manifold::smacof::guttman_f32::PackedDistances;
use crate::algorithms::manifold::{ClassicalMds, ClassicalMdsParams};
use crate::algorithms::neighbors::{DistanceMatrix, Distances, Graph, Metric};
use crate::base::Message;
use crate::base::work_meter::WorkMeter;
use crate::fit::Fit;
use crate::linalg::null_space::{CsrMatrix, IterativeSolver, ShiftInvertSolver};
use crate::linalg::pairwise::Measure;
use crate::linalg::{self, Matrix, simd};

/// Returns ten latent factors of geometrically decaying scale, mixed into `column_count` columns, plus noise.
fn generate_low_rank_samples(row_count: usize, column_count: usize) -> Matrix {
    let scales = Matrix::from_fn(10, 10, |i, j| if i == j { 0.75_f64.powi(i as i32) } else { 0.0 });
    generate_normal_matrix(row_count, 10, 1) * scales * generate_normal_matrix(10, column_count, 2)
        + generate_normal_matrix(row_count, column_count, 3) * 0.1
}

/// Returns ten overlapping clusters of unit variance.
fn generate_clusters(row_count: usize, column_count: usize) -> Matrix {
    let centers = generate_normal_matrix(10, column_count, 1);
    generate_normal_matrix(row_count, column_count, 2)
        .map_with_location(|row, column, noise| centers[(row % 10, column)] + noise)
}

fn generate_swiss_roll(row_count: usize) -> Matrix {
    get_features(&generate_dataset("swiss-roll", &options!("size": row_count)))
}

fn compute_euclidean_distances(points: &Matrix) -> Matrix {
    Measure::SquaredEuclidean.compute_pairwise(points, points).map(f64::sqrt)
}

/// Returns the scores and the trace of the full centered kernel matrix, in double precision.
fn compute_exact_kernel_pca(samples: &Matrix, kind: KernelKind, gamma: f64, component_count: usize) -> (Matrix, f64) {
    let centered = center_columns(samples.clone());
    let mut kernel_matrix = Kernel { kind, gamma, degree: 3, coef0: 1.0 }.compute_matrix(&centered, &centered);
    linalg::double_center(&mut kernel_matrix);
    let eigen = linalg::compute_leading_eigenpairs(&kernel_matrix, component_count).unwrap();
    let embedding = eigen.vectors.map_with_location(|_, component, value| value * eigen.values[component].sqrt());
    (embedding, kernel_matrix.trace())
}

fn compute_exact_classical_mds(distances: Matrix) -> Matrix {
    ClassicalMds::from_distance_matrix(distances, 2, false).unwrap().embedding().clone()
}

/// Returns I - W for the default parameters of LLE.
fn compute_lle_matrix(points: &Matrix) -> CsrMatrix {
    let graph = Graph::from_points(points, Metric::Euclidean, 12).unwrap();
    let mut residual_matrix = CsrMatrix::default();
    for (row, neighbors) in graph.neighbor_lists.iter().enumerate() {
        let degree = neighbors.len();
        let offsets = Matrix::from_fn(points.ncols(), degree, |feature, index| {
            points[(neighbors[index].row, feature)] - points[(row, feature)]
        });
        let gram = offsets.tr_mul(&offsets);
        let regularized = &gram + Matrix::identity(degree, degree) * (1e-3 * gram.trace());
        let weights = regularized.lu().solve(&Matrix::repeat(degree, 1, 1.0)).unwrap();
        let off_diagonal =
            neighbors.iter().zip(&weights).map(|(neighbor, weight)| (neighbor.row, -weight / weights.sum()));
        residual_matrix.push_row(off_diagonal.chain([(row, 1.0)]));
    }
    residual_matrix
}

/// Returns the error that a warning of `result` reports, or `None` if none does.
fn get_reported_error(result: &Fit) -> Option<f64> {
    let warnings = result.warnings();
    let (_, suffix) = warnings.iter().find_map(|warning| warning.split_once("The measured error is "))?;
    Some(suffix.split(' ').next().unwrap().parse::<f64>().unwrap() / 100.0)
}

/// Asserts that `result` reports an error of at most 5 %, or none, and is within that error plus 1e-3 of `expected`.
#[track_caller]
fn assert_within_reported_error(result: &Fit, expected: &Matrix) {
    let actual_error = linalg::compute_procrustes_distance(&result.coordinates().unwrap(), expected).unwrap();
    let reported_error = get_reported_error(result).unwrap_or(0.0);
    assert!(
        actual_error < reported_error + 1e-3 && reported_error <= 0.05,
        "the error is {actual_error}: {:?}",
        result.warnings()
    );
}

#[test]
fn large_pca_is_accurate_to_1e_4_for_any_shape_and_spectrum() {
    let mut badly_scaled = generate_low_rank_samples(60_000, 60);
    badly_scaled.column_mut(0).scale_mut(1e4);
    for samples in [
        generate_low_rank_samples(60_000, 60),
        generate_low_rank_samples(90, 30_000),
        generate_low_rank_samples(1200, 500),
        badly_scaled,
        generate_normal_matrix(60_000, 60, 4),
    ] {
        let centered = center_columns(samples.clone());
        let is_wide = centered.nrows() < 100;
        let gram = if is_wide { linalg::compute_row_gram(&centered) } else { linalg::compute_column_gram(&centered) };
        let eigenvectors = linalg::copy_first_columns(&linalg::compute_symmetric_eigenpairs(&gram).unwrap().vectors, 5);
        let mut expected = if is_wide { eigenvectors } else { &centered * eigenvectors };
        let mut actual = compute_coordinates(&create_table(&samples), "pca", options!("dims": 5, "scaling": "none"));
        for embedding in [&mut expected, &mut actual] {
            embedding.column_iter_mut().for_each(|mut column| column /= column.amax());
        }
        assert_matrix_close_up_to_sign(&actual, &expected, 1e-4);
    }
}

#[test]
fn wide_pca_coordinates_match_the_transform_of_the_training_rows() {
    for (column_count, tolerance) in [(300, 1e-12), (12_000, 1e-6)] {
        let samples = generate_low_rank_samples(40, column_count);
        for whiten in [false, true] {
            let pca = fit_method(&create_table(&samples), "pca", options!("dims": 6, "whiten": whiten));
            let coordinates = pca.coordinates().unwrap();
            assert_matrix_close(&coordinates, &pca.project(&samples).unwrap(), tolerance * coordinates.amax());
        }
    }
}

#[test]
fn single_precision_gram_matrix_is_accurate_at_extreme_magnitudes() {
    for (row_count, column_count, magnitude) in [(300, 13, 1e-50), (7, 500, 1e50)] {
        let samples = generate_normal_matrix(row_count, column_count, 1) * magnitude;
        let expected =
            if row_count < column_count { &samples * samples.transpose() } else { samples.transpose() * &samples };
        assert_matrix_close(
            &(simd::compute_smaller_gram(&samples) / expected.amax()),
            &(&expected / expected.amax()),
            1e-6,
        );
    }
}

#[test]
fn single_precision_kernel_pca_is_accurate_to_1e_4() {
    for (samples, kernel_id, kind, gamma) in [
        (generate_low_rank_samples(2101, 30), "rbf", KernelKind::Rbf, 0.02),
        (generate_low_rank_samples(2101, 30), "laplacian", KernelKind::Laplacian, 0.03),
        (generate_swiss_roll(2101), "rbf", KernelKind::Rbf, 0.4),
    ] {
        let (expected, trace) = compute_exact_kernel_pca(&samples, kind, gamma, 3);
        let options = options!("dims": 3, "scaling": "none", "kernel": kernel_id, "gamma": gamma);
        let kpca = fit_method(&create_table(&samples), "kpca", options);
        let coordinates = kpca.coordinates().unwrap();
        assert_matrix_close_up_to_sign(&coordinates, &expected, 1e-4 * expected.amax());
        assert_matrix_close(
            &kpca.project(&get_first_rows(&samples, 9)).unwrap(),
            &get_first_rows(&coordinates, 9),
            1e-4,
        );
        assert_close(&[get_spectrum(&kpca).total * 2100.0 / trace], &[1.0], 1e-6);
    }
}

#[test]
fn sampled_kernel_pca_is_within_its_reported_error_and_matches_its_transform() {
    let samples = generate_low_rank_samples(6100, 20);
    let kpca = fit_method(&create_table(&samples), "kpca", options!("gamma": 0.03, "scaling": "none"));
    let transformed = kpca.project(&get_first_rows(&samples, 50)).unwrap();
    assert_matrix_close(&get_first_rows(&kpca.coordinates().unwrap(), 50), &transformed, 1e-4);
    let (expected, trace) = compute_exact_kernel_pca(&samples, KernelKind::Rbf, 0.03, 2);
    assert_within_reported_error(&kpca, &expected);
    assert_close(&[get_spectrum(&kpca).total * 6099.0 / trace], &[1.0], 0.01);
}

#[test]
fn preimage_caption_reports_the_error_of_a_sampled_fit() {
    let kpca = fit_method(&create_table(&generate_clusters(13_000, 20)), "kpca", options!("rank": 4));
    let caption = kpca.diagnostic("reconstruction").unwrap().caption;
    assert!(caption.contains("The measured error is"), "{caption}");
}

#[test]
fn sampled_kernel_pca_finds_components_that_belong_to_single_outliers() {
    let mut samples = generate_normal_matrix(6001, 40, 1);
    samples[(17, 0)] = 60.0;
    samples[(4321, 1)] = 50.0;
    let samples = center_columns(samples);
    let kpca =
        fit_method(&create_table(&samples), "kpca", options!("kernel": "poly", "gamma": 0.025, "scaling": "none"));
    let (expected, _) = compute_exact_kernel_pca(&samples, KernelKind::Poly, 0.025, 2);
    assert_within_reported_error(&kpca, &expected);
}

#[test]
fn all_pairs_geodesic_distances_match_dijkstra() {
    // Every row of the surface is eliminated, whereas the 15-dimensional data leaves rows for Dijkstra's algorithm.
    for points in [generate_swiss_roll(400), generate_normal_matrix(700, 15, 1)] {
        let graph = Graph::from_points(&points, Metric::Euclidean, 9).unwrap();
        let (source_rows, expected) = graph.select_landmarks(points.nrows());
        assert_matrix_close(&graph.compute_geodesic_distances().select_columns(&source_rows), &expected, 1e-10);
    }
}

#[test]
fn large_mds_is_within_its_reported_error_for_decaying_and_flat_spectra() {
    for samples in [generate_low_rank_samples(6100, 12), generate_normal_matrix(6100, 30, 1)] {
        let mds = fit_method(&create_table(&samples), "mds", options!("metric": "manhattan", "scaling": "none"));
        let expected = compute_exact_classical_mds(Measure::Manhattan.compute_pairwise(&samples, &samples));
        assert_within_reported_error(&mds, &expected);
        assert_diagnostics_are_finite(&mds, "mds");
    }
}

#[test]
fn typed_fit_of_a_large_input_returns_the_final_estimate_with_its_error() {
    // Above 12,000 rows, the solver never switches to the exact matrix.
    let samples = generate_low_rank_samples(12_100, 12);
    let actual = ClassicalMdsParams { metric: Metric::Manhattan, ..Default::default() }.fit(&samples).unwrap();
    let expected =
        compute_coordinates(&create_table(&samples), "mds", options!("metric": "manhattan", "scaling": "none"));
    assert_matrix_close(actual.embedding(), &expected, 1e-4 * expected.amax());
    assert!(
        matches!(actual.warnings(), [Message::Approximation { error: Some(..0.05), is_final: true, .. }]),
        "{:?}",
        actual.warnings()
    );
}

#[test]
fn isomap_above_3000_rows_is_within_its_reported_error() {
    for samples in [generate_clusters(3001, 20), generate_swiss_roll(3001)] {
        let isomap = fit_method(&create_table(&samples), "isomap", options!("scaling": "none"));
        let geodesic_distances =
            Graph::from_points(&samples, Metric::Euclidean, 10).unwrap().compute_geodesic_distances();
        assert_within_reported_error(&isomap, &compute_exact_classical_mds(geodesic_distances));
    }
}

#[test]
fn lle_above_4000_rows_uses_exact_neighbors() {
    let samples = generate_low_rank_samples(4100, 20);
    let expected = ShiftInvertSolver::new(&compute_lle_matrix(&samples)).unwrap().solve(2).unwrap().vectors;
    assert_within_reported_error(&fit_method(&create_table(&samples), "lle", options!("scaling": "none")), &expected);
}

#[test]
fn iterative_null_space_solver_matches_shift_invert() {
    for samples in [generate_low_rank_samples(2000, 20), generate_normal_matrix(2000, 3, 1)] {
        let residual_matrix = compute_lle_matrix(&samples);
        let mut solver = IterativeSolver::new(&residual_matrix, generate_normal_matrix(2000, 8, 5), 2).unwrap();
        while !solver.has_converged() {
            WorkMeter::run_to_completion(async |meter| solver.run_iteration(meter).await).unwrap();
        }
        let expected = ShiftInvertSolver::new(&residual_matrix).unwrap().solve(2).unwrap().vectors;
        let actual_error =
            linalg::compute_procrustes_distance(&linalg::copy_first_columns(&solver.ritz_pairs.vectors, 2), &expected)
                .unwrap();
        assert!(actual_error < solver.error.unwrap(), "the error is {actual_error}, not {:?}", solver.error);
    }
}

#[test]
fn lle_iterates_when_the_factorization_would_exceed_the_memory_limit() {
    let lle =
        Fit::start(&generate_dataset("cube", &options!("size": 40_000, "columns": 3)), "lle", &options!()).unwrap();
    assert!(!lle.done() && has_warning(&lle, "Refinement is in progress"), "{:?}", lle.warnings());
    assert_eq!(lle.coordinates().unwrap().shape(), (40_000, 2));
}

#[test]
fn single_precision_guttman_transform_matches_its_definition() {
    let samples = generate_normal_matrix(45, 9, 1) * 1e6;
    let embedding = generate_normal_matrix(45, 3, 2) * 1e6;
    let input_distances = compute_euclidean_distances(&samples);
    let embedding_distances = compute_euclidean_distances(&embedding);
    let compute_term = |i: usize, j: usize, axis: usize| {
        input_distances[(i, j)] / embedding_distances[(i, j)] * (embedding[(i, axis)] - embedding[(j, axis)])
    };
    let expected = Matrix::from_fn(45, 3, |i, axis| {
        (0..45).filter(|&j| j != i).map(|j| compute_term(i, j, axis)).sum::<f64>() / 45.0
    });
    let expected_stress = (&input_distances - &embedding_distances).norm() / input_distances.norm();
    for distances in [
        Distances::Precomputed(input_distances.into()),
        Distances::Points { points: samples.into(), metric: Metric::Euclidean },
    ] {
        let distance_matrix = DistanceMatrix::new(&distances);
        let packed = WorkMeter::run_to_completion(async |meter| PackedDistances::new(&distance_matrix, meter).await);
        let (actual, actual_stress) = packed.compute_guttman_transform(&embedding);
        assert_matrix_close(&actual, &expected, 1e-5 * expected.amax());
        assert_close(&[actual_stress], &[expected_stress], 1e-6);
    }
}

#[test]
fn sampled_smacof_lowers_the_stress_of_out_of_sample_rows() {
    let samples = generate_low_rank_samples(12_100, 5);
    let input_distances = compute_euclidean_distances(&get_first_rows(&center_columns(samples.clone()), 800));
    let compute_stress = |embedding: Matrix| {
        let embedding_distances = compute_euclidean_distances(&get_first_rows(&embedding, 800));
        (&input_distances - embedding_distances).norm() / input_distances.norm()
    };
    let smacof = fit_method(&create_table(&samples), "smacof", options!("scaling": "none"));
    let actual_stress = compute_stress(smacof.coordinates().unwrap());
    assert!(get_reported_error(&smacof).unwrap() < 0.05, "{:?}", smacof.warnings());
    assert!(
        actual_stress
            < 0.9 * compute_stress(compute_coordinates(&create_table(&samples), "mds", options!("scaling": "none")))
    );
    assert_close(&[actual_stress], &[get_diagnostic_number(&smacof, "stress", "stress")], 0.015);
}

#[test]
fn isomap_unrolls_a_large_noisy_swiss_roll_in_eight_columns() {
    let swiss_roll = generate_dataset("swiss-roll", &options!("size": 21_000, "noise": 0.3));
    let positions = swiss_roll.column("position").unwrap().numbers().unwrap();
    let rotated = create_table(
        &(get_features(&swiss_roll) * linalg::compute_svd(&generate_normal_matrix(8, 3, 1)).unwrap().u.transpose()),
    );
    let isomap = fit_method(&rotated, "isomap", options!("scaling": "none"));
    assert!(compute_correlation(linalg::get_column(&isomap.coordinates().unwrap(), 0), positions).abs() > 0.97);
    assert!(get_reported_error(&isomap).unwrap() < 0.05, "{:?}", isomap.warnings());
    assert_diagnostics_are_finite(&isomap, "isomap");
}

#[test]
fn large_disconnected_graph_is_bridged() {
    let clusters = generate_low_rank_samples(6000, 8)
        .map_with_location(|row, column, value| if column == row % 3 { value + 200.0 } else { value });
    assert!(has_warning(
        &fit_method(&create_table(&clusters), "isomap", options!("scaling": "none")),
        "fell into 3 pieces"
    ));
}

#[test]
fn refinement_starts_from_anchors_and_replays_exactly() {
    let dataset = create_table(&(generate_low_rank_samples(12_000, 3) * generate_normal_matrix(3, 400, 4)));
    let mut isomap = Fit::start(&dataset, "isomap", &options!()).unwrap();
    assert!(
        has_warning(&isomap, "hang on the nearest") && has_warning(&isomap, "in progress"),
        "{:?}",
        isomap.warnings()
    );
    assert_diagnostics_are_finite(&isomap, "isomap");
    let mut seek_iteration = |iteration: usize| {
        while !isomap.step_toward(iteration).unwrap() {}
        (isomap.coordinates().unwrap(), isomap.warnings())
    };
    let first_frame = seek_iteration(0);
    let last_frame = seek_iteration(usize::MAX);
    assert!(first_frame != last_frame);
    assert!(seek_iteration(0) == first_frame);
    assert!(seek_iteration(usize::MAX) == last_frame);
    assert!(!has_warning(&isomap, "in progress") && get_reported_error(&isomap).is_none_or(|error| error < 0.05));
}

#[test]
fn seed_determines_every_sampled_fit() {
    let dataset = create_table(&generate_low_rank_samples(12_100, 20));
    for (method, options) in [
        ("kpca", options!()),
        ("mds", options!("metric": "manhattan")),
        ("isomap", options!()),
        ("principal-curve", options!()),
    ] {
        let compute_coordinates =
            |seed| Fit::start(&dataset, method, &options.clone().with("seed", seed)).unwrap().coordinates().unwrap();
        let coordinates = compute_coordinates(1);
        assert!(compute_coordinates(1) == coordinates, "{method}");
        assert!(compute_coordinates(2) != coordinates, "{method}");
    }
}

#[test]
fn spectral_methods_warn_of_equal_eigenvalues_but_not_on_ordinary_data() {
    let circle = create_table(&Matrix::from_fn(60, 2, |row, column| {
        let angle = row as f64 * std::f64::consts::TAU / 60.0;
        if column == 0 { angle.cos() } else { angle.sin() }
    }));
    let dataset_ids =
        ["iris", "wine", "digits", "cloud", "parabola", "spiral", "rings", "moons", "swiss-roll", "s-curve"];
    for method in ["kpca", "mds", "isomap", "lle"] {
        assert!(
            has_warning(&fit_method(&circle, method, options!()), "Axes 1 and 2 have near-equal eigenvalues"),
            "{method}"
        );
        for dataset_id in dataset_ids {
            let result = fit_method(&load_dataset(dataset_id), method, options!());
            assert!(!has_warning(&result, "near-equal"), "{method} on {dataset_id}: {:?}", result.warnings());
        }
    }
    assert!(linalg::check_eigengaps(&[3.0, 2.0, 1.99], 2).unwrap().to_string().starts_with("Axes 2 and 3"));
    assert_eq!(linalg::check_eigengaps(&[3.0, 2.0, 1.99], 1), None);
}

#[test]
fn built_in_data_sets_raise_no_doubt() {
    for dataset in crate::io::datasets::ALL {
        let table = load_dataset(dataset.id);
        for method in super::contract::list_fitted_methods() {
            let Ok(mut fit) = Fit::start(&table, method.id, &options!()) else { continue };
            fit.finish().unwrap();
            assert_eq!(fit.list_doubts(), [], "{} of {}", method.id, dataset.id);
        }
    }
}
