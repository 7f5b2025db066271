//! Isomap, t-SNE and UMAP, the neighbor search that they share, and the typed API of t-SNE, UMAP and principal curves.

use std::rc::Rc;

use super::support::*;
use crate::algorithms::manifold::barnes_hut::BarnesHutTree;
use crate::algorithms::manifold::{CurveInitialization, Initialization, PrincipalCurveParams, TsneParams, UmapParams};
use crate::algorithms::neighbors::{KdTree, KnnResult, Metric, Neighbor};
use crate::base::work_meter::WorkMeter;
use crate::base::{Error, Message};
use crate::diagnostics::{ChartData, Mark};
use crate::fit::Fit;
use crate::linalg::Matrix;
use crate::linalg::pairwise::Measure;
use crate::linalg::simd::f32x4;
use crate::params::{Options, ParamParser};
use crate::preprocessing::{PreparedData, PreprocessingOptions};
use crate::workspace::{Scene, ViewRequest, Workspace};

fn to_simd_positions(points: &Matrix) -> Vec<f32x4> {
    points.row_iter().map(|row| f32x4::from_array([row[0] as f32, row[1] as f32, row[2] as f32, 0.0])).collect()
}

fn prepare_with_defaults(samples: &Matrix) -> PreparedData {
    let source = create_table(samples);
    let options = PreprocessingOptions::parse(&mut ParamParser::new(&Options::new()), &source.compute_schema(), None);
    PreparedData::new(&source, source.compute_schema(), options).unwrap()
}

fn list_neighbor_rows(neighbors: &[Neighbor]) -> Vec<usize> {
    neighbors.iter().map(|neighbor| neighbor.row).collect()
}

/// Returns the errors of t-SNE, UMAP and a principal curve on `samples`, with parameters that suit two rows.
fn list_typed_fit_errors(samples: &Matrix) -> [Option<Error>; 3] {
    [
        TsneParams { perplexity: 1, ..TsneParams::default() }.fit(samples).err(),
        UmapParams { neighbor_count: 1, ..UmapParams::default() }.fit(samples).err(),
        PrincipalCurveParams::default().fit(samples).err(),
    ]
}

#[test]
fn isomap_matches_scikit_learn() {
    let reference = load_fixture("manifolds");
    let actual = compute_coordinates(
        &create_table(&parse_matrix(&reference["roll"])),
        "isomap",
        options!("neighbors": 8, "scaling": "none"),
    );
    assert_matrix_close_up_to_sign(&actual, &parse_matrix(&reference["isomap"]), 1e-6);
}

#[test]
fn isomap_unrolls_swiss_roll_with_and_without_landmarks() {
    for (row_count, uses_landmarks) in [(1500, false), (4000, true)] {
        let roll = generate_dataset("swiss-roll", &options!("size": row_count));
        let isomap = fit_method(&roll, "isomap", options!());
        assert!(compute_position_correlation(&roll, &isomap.coordinates().unwrap()) > 0.99);
        assert_eq!(has_warning(&isomap, "landmarks"), uses_landmarks);
        // The unrolled surface is 89 long and 21 wide.
        assert!((40.0..100.0).contains(&get_diagnostic_number(&isomap, "path", "length")));
    }
}

#[test]
fn tsne_and_umap_are_trustworthy_on_digits() {
    let digits = load_dataset("digits");
    for (method, min_trustworthiness) in [("tsne", 0.99), ("umap", 0.98)] {
        for dims in [2, 3] {
            let actual = fit_method(&digits, method, options!("dims": dims)).quality().unwrap().trustworthiness;
            assert!(actual >= min_trustworthiness, "{method} in {dims}D: {actual}");
        }
    }
}

#[test]
fn tsne_kl_divergence_matches_scikit_learn() {
    let actual = get_diagnostic_number(&fit_method(&load_dataset("wine"), "tsne", options!()), "cost", "cost");
    let expected = load_fixture("manifolds")["tsne-cost"].as_f64().unwrap();
    assert_close(&[actual / expected], &[1.0], 0.1);
}

#[test]
fn umap_kernel_matches_scipy_curve_fit() {
    for case in load_fixture("manifolds")["umap-curves"].as_array().unwrap() {
        let values = parse_numbers(case);
        let (min_distance, expected) = values.split_first().unwrap();
        let umap = Fit::start(&load_dataset("iris"), "umap", &options!("minDistance": min_distance)).unwrap();
        assert_close(&["a", "b"].map(|name| get_diagnostic_number(&umap, "likeness", name)), expected, 1e-4);
    }
}

#[test]
fn tsne_and_umap_depend_on_seed() {
    let iris = load_dataset("iris");
    for method in ["tsne", "umap"] {
        assert_ne!(
            compute_coordinates(&iris, method, options!("seed": 1)),
            compute_coordinates(&iris, method, options!("seed": 2))
        );
    }
}

#[test]
fn tsne_warns_when_perplexity_is_clamped() {
    assert!(has_warning(
        &fit_method(&load_dataset("iris"), "tsne", options!("perplexity": 100)),
        "lowered from 100 to 49"
    ));
}

#[test]
fn typed_tsne_equals_reduce() {
    let samples = generate_normal_matrix(120, 5, 1).add_scalar(1.0);
    let cosine_params = TsneParams {
        component_count: 3,
        perplexity: 10,
        metric: Metric::Cosine,
        initialization: Initialization::Random,
        seed: 7,
    };
    let cosine_options =
        options!("scaling": "none", "dims": 3, "perplexity": 10, "metric": "cosine", "start": "random", "seed": 7);
    for (params, options) in [(TsneParams::default(), options!("scaling": "none")), (cosine_params, cosine_options)] {
        let actual = params.fit(&samples).unwrap();
        let expected = fit_method(&create_table(&samples), "tsne", options);
        assert_matrix_close(actual.embedding(), &expected.coordinates().unwrap(), 1e-9);
        assert_close(&[actual.kl_divergence()], &[get_diagnostic_number(&expected, "cost", "cost")], 1e-9);
    }
}

#[test]
fn typed_umap_equals_reduce() {
    let samples = generate_normal_matrix(120, 5, 1).add_scalar(1.0);
    let cosine_params =
        UmapParams { neighbor_count: 8, min_distance: 0.5, metric: Metric::Cosine, seed: 7, ..UmapParams::default() };
    let cosine_options = options!("scaling": "none", "neighbors": 8, "minDistance": 0.5, "metric": "cosine", "seed": 7);
    for (params, options) in [(UmapParams::default(), options!("scaling": "none")), (cosine_params, cosine_options)] {
        assert_matrix_close(
            params.fit(&samples).unwrap().embedding(),
            &compute_coordinates(&create_table(&samples), "umap", options),
            1e-9,
        );
    }
}

#[test]
fn typed_principal_curve_equals_reduce() {
    // Rounding in the column means can change the spline's node count by one. Here the row count, the column ranges and
    // the quantization step are powers of two, so both paths center exactly.
    let noise = generate_normal_matrix(128, 3, 1);
    let mut samples = Matrix::from_fn(128, 3, |row, column| {
        (row as f64 / 64.0 - 1.0).powi(column as i32 + 1) + 0.05 * noise[(row, column)]
    });
    for mut column in samples.column_iter_mut() {
        let min = column.min();
        let range = column.max() - min;
        column.apply(|value| *value = ((*value - min) / range * 1024.0).round() / 1024.0);
    }
    let curve_case = (PrincipalCurveParams::default(), options!("scaling": "none"));
    let surface_case = (
        PrincipalCurveParams { component_count: 2, initialization: CurveInitialization::Pca, smoothing: 2.0, seed: 1 },
        options!("scaling": "none", "dims": 2, "start": "pca", "smoothing": 2),
    );
    for (params, options) in [curve_case, surface_case] {
        let actual = params.fit(&samples).unwrap();
        let expected = fit_method(&create_table(&samples), "principal-curve", options);
        assert_eq!(actual.has_converged(), expected.warnings().is_empty());
        assert_matrix_close(&actual.embedding(), &expected.coordinates().unwrap(), 1e-12);
        assert_matrix_close(&actual.transform(&samples).unwrap(), &actual.embedding(), 1e-9);
        let measured_error = (actual.reconstruct(&samples).unwrap() - &samples).norm_squared() / samples.nrows() as f64;
        assert_close(
            &[actual.reconstruction_error(), measured_error],
            &[get_diagnostic_number(&expected, "error", "error"); 2],
            1e-9,
        );
        assert!(matches!(actual.transform(&generate_normal_matrix(3, 9, 1)), Err(Error::LengthMismatch { .. })));
    }
}

#[test]
fn typed_fit_returns_error_for_invalid_samples() {
    let mut non_finite = generate_normal_matrix(20, 3, 1);
    non_finite[(4, 1)] = f64::NAN;
    let constant = Matrix::from_element(20, 3, 2.0);
    for samples in [
        Matrix::zeros(0, 0),
        generate_normal_matrix(1, 3, 1),
        non_finite,
        constant,
        generate_normal_matrix(20, 3, 1) * 1e200,
    ] {
        assert!(list_typed_fit_errors(&samples).iter().all(Option::is_some), "{samples}");
    }
    assert_eq!(list_typed_fit_errors(&generate_normal_matrix(2, 1, 1)), [None, None, None]);
}

#[test]
fn typed_fit_names_out_of_range_parameter() {
    let samples = generate_normal_matrix(20, 3, 1);
    let cases = [
        ("perplexity", TsneParams::default().fit(&samples).err()),
        ("component_count", TsneParams { component_count: 4, ..TsneParams::default() }.fit(&samples).err()),
        ("neighbor_count", UmapParams { neighbor_count: 0, ..UmapParams::default() }.fit(&samples).err()),
        ("min_distance", UmapParams { min_distance: f64::NAN, ..UmapParams::default() }.fit(&samples).err()),
        ("component_count", PrincipalCurveParams { component_count: 3, ..Default::default() }.fit(&samples).err()),
        ("smoothing", PrincipalCurveParams { smoothing: 0.0, ..Default::default() }.fit(&samples).err()),
    ];
    for (expected_name, error) in cases {
        assert!(error.unwrap().to_string().contains(expected_name), "{expected_name}");
    }
}

#[test]
fn barnes_hut_approximates_exact_pairwise_sums() {
    let row_count = 300;
    let points = generate_normal_matrix(row_count, 3, 1) * 5.0;
    let kernel = Measure::SquaredEuclidean
        .compute_pairwise(&points, &points)
        .map(|squared_distance| 1.0 / (1.0 + squared_distance));
    let expected_forces = Matrix::from_fn(row_count, 3, |i, axis| {
        (0..row_count).map(|j| kernel[(i, j)].powi(2) * (points[(i, axis)] - points[(j, axis)])).sum()
    });
    let positions = to_simd_positions(&points);
    let (forces, kernel_sum) = BarnesHutTree::new(&positions).compute_repulsive_forces(&positions, 3);
    assert_close(&[kernel_sum / (kernel.sum() - row_count as f64)], &[1.0], 0.02);
    let actual_forces = Matrix::from_fn(row_count, 3, |i, axis| f64::from(forces[i].as_array()[axis]));
    let relative_error = (actual_forces - &expected_forces).norm() / expected_forces.norm();
    assert!(relative_error < 0.03, "{relative_error}");
}

#[test]
fn barnes_hut_tree_is_rebuilt_when_its_leaves_spread() {
    let initial_positions = to_simd_positions(&(generate_normal_matrix(5000, 3, 1) * 5.0));
    let moved_positions = to_simd_positions(&(generate_normal_matrix(5000, 3, 2) * 5.0));
    let actual = BarnesHutTree::new(&initial_positions).compute_repulsive_forces(&moved_positions, 3);
    let expected = BarnesHutTree::new(&moved_positions).compute_repulsive_forces(&moved_positions, 3);
    assert!(actual == expected);
}

#[test]
fn neighbor_search_on_large_table_exceeds_95_percent_recall_and_is_cached() {
    let neighbor_count = 15;
    let cluster_indices: Vec<usize> = (0..6000).map(|row| row % 10).collect();
    let clustered = (generate_normal_matrix(10, 8, 1).select_rows(&cluster_indices) * 2.0
        + generate_normal_matrix(6000, 8, 2))
        * generate_normal_matrix(8, 30, 3);
    let cases = [
        (clustered.clone(), Metric::Euclidean),
        (clustered, Metric::Cosine),
        (generate_normal_matrix(5000, 20, 4), Metric::Manhattan),
    ];
    for (samples, metric) in cases {
        let data = prepare_with_defaults(&samples);
        let tree = KdTree::new(&metric.transform_points(&data).unwrap(), metric.get_measure());
        let expected: Vec<_> =
            tree.find_neighbors(neighbor_count, |row| row).iter().map(|list| list_neighbor_rows(list)).collect();

        let search_with_seed = |seed| data.find_neighbors(metric, neighbor_count, seed).unwrap();
        let approximate = search_with_seed(1);
        let mut hit_count = 0;
        for (list, expected_rows) in approximate.iter_neighbor_lists(neighbor_count).zip(&expected) {
            hit_count += list.iter().filter(|neighbor| expected_rows.contains(&neighbor.row)).count();
        }
        let recall = hit_count as f64 / (neighbor_count * expected.len()) as f64;
        assert!(recall > 0.95, "{metric:?}: {recall}");
        assert!(matches!(approximate.list_warnings()[..], [Message::ApproximateNeighbors { .. }]));
        assert!(Rc::ptr_eq(&approximate, &search_with_seed(1)));
        assert!(!Rc::ptr_eq(&approximate, &search_with_seed(2)), "seed 2 reused the search of seed 1");

        let exact = WorkMeter::run_to_completion(async |meter| {
            KnnResult::find_exact(&data, metric, neighbor_count, 1, meter).await
        });
        for (list, expected_rows) in exact.unwrap().unwrap().iter_neighbor_lists(neighbor_count).zip(&expected) {
            assert_eq!(&list_neighbor_rows(list), expected_rows);
        }
    }
}

#[test]
fn recall_card_agrees_with_the_quality_scores() {
    for method in ["tsne", "umap"] {
        let wine = load_dataset("wine");
        let unstarted = Fit::start(&wine, method, &options!()).unwrap();
        assert!(unstarted.diagnostic("recall").unwrap().numbers.is_empty());

        let fit = fit_method(&wine, method, options!());
        let expected = fit.quality().unwrap().neighbor_recall;
        assert_close(&[get_diagnostic_number(&fit, "recall", "kept")], &[expected], 1e-12);
        let ChartData::Series(series) = fit.diagnostic("recall").unwrap().data else { panic!("expected a series") };
        let row_counts = &series.lines[0].y.0;
        let preserved_count: f64 = row_counts.iter().zip(&series.lines[0].x.0).map(|(rows, count)| rows * count).sum();
        assert_close(&[row_counts.iter().sum(), preserved_count], &[178.0, 1780.0 * expected], 1e-9);

        let first_ids: Vec<&str> = fit.report().unwrap().diagnostics.iter().map(|card| card.id).collect();
        assert_eq!(first_ids, if method == "umap" { vec!["recall"] } else { vec!["cost", "recall"] });
    }
}

/// At this perplexity, each of the 31 rows of `start_dense_tsne` has all other rows as neighbors.
const DENSE_PERPLEXITY: f64 = 10.0;

/// Returns the samples, and their t-SNE before its first step.
fn start_dense_tsne() -> (Matrix, Workspace) {
    let samples = generate_normal_matrix(31, 4, 1);
    let mut workspace = Workspace::new(create_table(&samples));
    workspace.configure("tsne", &options!("scaling": "none", "perplexity": DENSE_PERPLEXITY));
    (samples, workspace)
}

/// Returns the scene at `step`, rotated, with `row` clicked and the diagnostics `ids` both shown and requested.
fn get_scene_at_step(workspace: &mut Workspace, step: usize, row: usize, ids: &[&str]) -> Scene {
    while !workspace.step_toward(step) {}
    let request = ViewRequest {
        input_axes: vec![2, 0],
        alignment: vec![0.6, 0.8, -0.8, 0.6],
        focused_rows: vec![row],
        overlays: ids.iter().map(|&id| (id.into(), true)).collect(),
        requested_diagnostics: ids.iter().map(|&id| id.into()).collect(),
        ..Default::default()
    };
    workspace.get_snapshot(&request, None).scene.unwrap()
}

/// Returns p(j | `row`) for all j, and the bandwidth, by bisection on the perplexity.
fn compute_conditional_probabilities(samples: &Matrix, row: usize) -> (Matrix, f64) {
    let compute_probabilities = |bandwidth: f64| {
        let weights = Matrix::from_fn(samples.nrows(), 1, |other, _| {
            let squared_distance = (samples.row(row) - samples.row(other)).norm_squared();
            if other == row { 0.0 } else { (-squared_distance / (2.0 * bandwidth * bandwidth)).exp() }
        });
        &weights / weights.sum()
    };
    let [mut low, mut high] = [0.1, 10.0];
    for _ in 0..50 {
        let bandwidth = f64::midpoint(low, high);
        let perplexity = compute_probabilities(bandwidth).map(|p| p.powf(-p)).product();
        *if perplexity < DENSE_PERPLEXITY { &mut low } else { &mut high } = bandwidth;
    }
    (compute_probabilities(low), low)
}

#[test]
fn tsne_bandwidth_matches_a_bisection_on_the_perplexity() {
    let (samples, mut workspace) = start_dense_tsne();
    let bandwidths = Matrix::from_fn(31, 1, |row, _| compute_conditional_probabilities(&samples, row).1);
    for row in [0, 7, 30] {
        let scene = get_scene_at_step(&mut workspace, 1, row, &["bandwidth", "neighbourhood"]);
        let [card, overlay] = &scene.requested_diagnostics[..] else { panic!("expected two diagnostics") };
        assert_close(
            &["sigma", "minSigma", "maxSigma"].map(|name| card.numbers[name]),
            &[bandwidths[row], bandwidths.min(), bandwidths.max()],
            1e-3,
        );
        let probabilities = compute_conditional_probabilities(&samples, row).0;
        let mut expected = probabilities.as_slice().to_vec();
        expected.sort_by(|a, b| b.total_cmp(a));
        let ChartData::Series(series) = &card.data else { panic!("expected a series") };
        assert_close(&series.lines[1].y.0, &expected[..30], 1e-4);

        let ChartData::Geometry { marks, .. } = &overlay.data else { panic!("expected geometry") };
        let [Mark::Links { targets, .. }, Mark::Path { points, .. }] = &marks[..] else { panic!("unexpected marks") };
        let is_linked = |other: usize| targets.0.contains(&(other as u32));
        assert!((0..31).all(|other| is_linked(other) == (probabilities[other] > 0.1 * expected[0])));
        let center = center_columns(samples.clone()).select_columns(&[2, 0]).select_rows(&[row]);
        for point in points.to_matrix().row_iter() {
            assert_close(&[(point - center.row(0)).norm()], &[bandwidths[row]], 1e-3);
        }
    }
}

#[test]
fn tsne_forces_match_finite_differences_of_the_kl_divergence() {
    let (samples, mut workspace) = start_dense_tsne();
    let conditionals: Vec<Matrix> = (0..31).map(|row| compute_conditional_probabilities(&samples, row).0).collect();
    let joint = Matrix::from_fn(31, 31, |i, j| (conditionals[i][j] + conditionals[j][i]) / 62.0);
    // The two terms of the divergence that depend on the embedding: the attractive one and the repulsive one.
    let compute_cost_terms = |embedding: &Matrix| {
        let inverse_kernel = Measure::SquaredEuclidean.compute_pairwise(embedding, embedding).add_scalar(1.0);
        [joint.dot(&inverse_kernel.map(f64::ln)), (inverse_kernel.map(f64::recip).sum() - 31.0).ln()]
    };
    // With at most 32 points the tree is one group, so the Barnes-Hut sums are exact.
    for (step, exaggeration) in [(10, 12.0), (49, 12.0), (50, 1.0), (60, 1.0)] {
        let mut expected_means = [0.0; 3];
        for row in 0..31 {
            let scene = get_scene_at_step(&mut workspace, step, row, &["forces"]);
            let embedding = scene.projection.points.to_matrix();
            let compute_force = |term: usize| {
                Matrix::from_fn(1, 2, |_, axis| {
                    let [backward, forward] = [-1e-5, 1e-5].map(|offset| {
                        let mut displaced = embedding.clone();
                        displaced[(row, axis)] += offset;
                        compute_cost_terms(&displaced)[term]
                    });
                    (backward - forward) / 2e-5
                })
            };
            let expected = [compute_force(0) * exaggeration, compute_force(1)];
            let overlay = &scene.requested_diagnostics[0];
            let ChartData::Geometry { marks, .. } = &overlay.data else { panic!("expected geometry") };
            for ((mark, name), force) in marks.iter().zip(["attraction", "repulsion"]).zip(&expected) {
                let Mark::Arrows { tail: Some(tail), tips, .. } = mark else { panic!("expected an arrow with a tail") };
                assert_close(&tail.values.0, embedding.row(row).transpose().as_slice(), 1e-9);
                let actual = (tips.to_matrix() - tail.to_matrix()).normalize() * overlay.numbers[name];
                assert_matrix_close(&actual, force, 2e-3 * force.norm());
            }
            let net_force = &expected[0] + &expected[1];
            for (mean, force) in expected_means.iter_mut().zip([&expected[0], &expected[1], &net_force]) {
                *mean += force.norm() / 31.0;
            }
        }
        // The chart's last point is computed on request, and the earlier ones are recorded.
        for current_step in [step, step + 1] {
            let scene = get_scene_at_step(&mut workspace, current_step, 0, &["mean-forces"]);
            let ChartData::Series(series) = &scene.requested_diagnostics[0].data else { panic!("expected a series") };
            let actual_means: Vec<f64> = series.lines.iter().map(|line| line.y.0[step]).collect();
            assert_close(&actual_means, &expected_means, 1e-3 * expected_means[0]);
        }
    }
}

#[test]
fn neighbor_distances_and_tears_match_a_brute_force_search() {
    let table = generate_dataset("nested-clusters", &options!("size": 121));
    let samples = get_features(&table);
    let neighbor_lists: Vec<Vec<usize>> = (0..121)
        .map(|row| {
            let get_distance = |&other: &usize| (samples.row(row) - samples.row(other)).norm();
            let mut rows: Vec<usize> = (0..121).collect();
            rows.sort_by(|a, b| get_distance(a).total_cmp(&get_distance(b)));
            rows
        })
        .collect();
    for (method, options) in [("tsne", options!("perplexity": 4)), ("umap", options!())] {
        let fit = fit_method(&table, method, options);
        let embedding = fit.coordinates().unwrap();
        let list_distances = |rank: usize| -> Vec<f64> {
            (0..121).map(|row| (embedding.row(row) - embedding.row(neighbor_lists[row][rank])).norm()).collect()
        };
        let compute_median = |rank| {
            let mut distances = list_distances(rank);
            distances.sort_by(f64::total_cmp);
            distances[60]
        };
        let (id, name, rank) = if method == "tsne" { ("tails", "distance", 4) } else { ("likeness", "spacing", 1) };
        assert_close(&[get_diagnostic_number(&fit, id, name)], &[compute_median(rank)], 1e-9);
        let max_length = 4.0 * compute_median(10);
        let tear_count = (1..=10).flat_map(list_distances).filter(|&distance| distance > max_length).count();
        assert!(method == "umap" || tear_count > 0);
        assert_eq!(
            ["count", "links"].map(|name| get_diagnostic_number(&fit, "tears", name)),
            [tear_count as f64, 1210.0]
        );
    }
}

#[test]
fn tears_are_not_listed_for_a_large_table() {
    let fit = Fit::start(&generate_dataset("linked-rings", &options!("size": 5001)), "tsne", &options!()).unwrap();
    assert!(!fit.diagnostic_ids().contains(&"tears"));
}
