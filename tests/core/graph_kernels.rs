//! Kernel PCA with the geodesic and diffusion kernels.

use std::assert_matches;
use std::f64::consts::{PI, TAU};
use std::rc::Rc;

use super::contract::assert_diagnostics_are_finite;
use super::support::*;
use crate::algorithms::kernel::graph::{GraphKernel, KernelGraph};
use crate::algorithms::kernel::{GraphKernelKind, GraphKernelPcaParams};
use crate::algorithms::neighbors::{Graph, Metric};
use crate::algorithms::samples::CenteredSamples;
use crate::base::random::Random;
use crate::base::{Error, Message};
use crate::export::generate_methods_text;
use crate::linalg::{self, Matrix, get_column};
use crate::params::{Options, Param};
use crate::table::Table;
use crate::workspace::{ViewRequest, Workspace};

const KERNELS: [(&str, GraphKernelKind); 2] =
    [("geodesic", GraphKernelKind::Geodesic), ("diffusion", GraphKernelKind::Diffusion)];

/// Returns the magnitude of Spearman's correlation between `positions` and the first column of `scores`.
fn compute_rank_correlation(positions: &[f64], scores: &Matrix) -> f64 {
    let [position_ranks, score_ranks] = [positions, get_column(scores, 0)].map(|values| {
        let ranks = linalg::invert_permutation(&linalg::top_k_indices(values, values.len()));
        ranks.into_iter().map(|rank| rank as f64).collect::<Vec<_>>()
    });
    compute_correlation(&position_ranks, &score_ranks).abs()
}

fn get_positions(table: &Table) -> &[f64] {
    table.column("position").unwrap().numbers().unwrap()
}

#[track_caller]
fn assert_unrolled(table: &Rc<Table>, positions: &[f64], context: &str) {
    for (kernel, _) in KERNELS {
        let scores = compute_coordinates(table, "kpca", options!("kernel": kernel, "scaling": "none"));
        let correlation = compute_rank_correlation(positions, &scores);
        assert!(correlation > 0.99, "{context}, {kernel}: {correlation}");
    }
}

/// Returns the root mean square distance of `points` from the curve through the rows of `curve`.
fn measure_curve_distance(points: &Matrix, curve: &Matrix) -> f64 {
    let squared_distances = linalg::pairwise::Measure::SquaredEuclidean.compute_pairwise(curve, points);
    (squared_distances.column_iter().map(|column| column.min()).sum::<f64>() / points.nrows() as f64).sqrt()
}

fn find_param(workspace: &mut Workspace, name: &str) -> Param {
    let params = workspace.get_snapshot(&ViewRequest::default(), None).params;
    params.into_iter().find(|param| param.name == name).unwrap()
}

#[test]
fn scores_variances_and_matrices_match_scipy() {
    let mut case_count = 0;
    for reference in load_fixture("graph-kernels").as_array().unwrap() {
        let samples = parse_matrix(&reference["rows"]);
        for case in reference["cases"].as_array().unwrap() {
            let options: Options = serde_json::from_value(case["options"].clone()).unwrap();
            let is_geodesic = case["options"]["kernel"] == "geodesic";
            let fit = fit_method(&create_table(&samples), "kpca", options.with("scaling", "none").with("dims", 3));
            let expected = parse_matrix(&case["scores"]);
            let scores = fit.coordinates().unwrap();
            let new_scores = fit.project(&parse_matrix(&reference["unseen"])).unwrap();
            let get_score = |row, axis| if row < 40 { scores[(row, axis)] } else { new_scores[(row - 40, axis)] };
            assert_matrix_close_up_to_sign(&Matrix::from_fn(expected.nrows(), 3, get_score), &expected, 1e-6);
            assert_sign_rule(&scores);
            let report = fit.report().unwrap();
            assert_close(&report.explained_variance.unwrap(), &parse_numbers(&case["variances"]), 1e-8);
            assert_close(&report.explained_variance_ratio.unwrap(), &parse_numbers(&case["shares"]), 1e-6);
            let decay_rate = fit.params.get_number(if is_geodesic { "gamma" } else { "t" });
            assert_close(&[decay_rate / case["decayRate"].as_f64().unwrap()], &[1.0], 1e-7);

            let kind = KERNELS[usize::from(!is_geodesic)].1;
            let graph = fit.data.get_kernel_graph(kind, fit.params.get_number("neighbors") as usize, 1).unwrap();
            let matrix = GraphKernel { graph, decay_rate }.compute_matrix(&[0, 1, 2, 3, 4, 5]).unwrap();
            assert_matrix_close(&matrix, &parse_matrix(&case["matrix"]), 1e-7);
            case_count += 1;
        }
    }
    assert_eq!(case_count, 12);
}

#[test]
fn typed_api_matches_scipy_on_the_defaults() {
    let reference = &load_fixture("graph-kernels")[1];
    let samples = parse_matrix(&reference["rows"]);
    for ((_, kind), case_index) in KERNELS.into_iter().zip([0, 2]) {
        let case = &reference["cases"][case_index];
        let model =
            GraphKernelPcaParams { component_count: 3, ..GraphKernelPcaParams::new(kind) }.fit(&samples).unwrap();
        let expected = get_first_rows(&parse_matrix(&case["scores"]), 40);
        assert_matrix_close_up_to_sign(&get_first_rows(&model.embedding(), 40), &expected, 1e-7);
        assert_close(&[model.decay_rate()], &[case["decayRate"].as_f64().unwrap()], 1e-7);
        assert_close(model.explained_variance(), &parse_numbers(&case["variances"]), 1e-9);
        assert_close(&model.explained_variance_ratio(), &parse_numbers(&case["shares"]), 1e-7);
        assert_matrix_close(&model.transform(&samples).unwrap(), &model.embedding(), 1e-12);
        let fit = fit_method(
            &create_table(&samples),
            "kpca",
            options!("kernel": case["options"]["kernel"], "scaling": "none"),
        );
        assert_matrix_close(
            &model.inverse_transform(&model.embedding()).unwrap(),
            &fit.reconstruct(3, None).unwrap(),
            1e-5,
        );
    }
}

#[test]
fn typed_api_rejects_parameters_that_are_out_of_range() {
    let samples = generate_normal_matrix(30, 2, 1);
    for (_, kind) in KERNELS {
        let defaults = GraphKernelPcaParams::new(kind);
        for (params, expected_name) in [
            (GraphKernelPcaParams { neighbor_count: 30, ..defaults }, "neighbor_count"),
            (GraphKernelPcaParams { component_count: 0, ..defaults }, "component_count"),
            (GraphKernelPcaParams { decay_rate: Some(0.0), ..defaults }, "decay_rate"),
        ] {
            assert_matches!(params.fit(&samples).err(), Some(Error::InvalidParameter { name, .. }) if name == expected_name);
        }
    }
}

#[test]
fn first_component_unrolls_the_built_in_shapes() {
    for (dataset, seed_count) in [("spiral", 60), ("parabola", 10), ("swiss-roll", 4), ("s-curve", 2)] {
        for seed in 1..=seed_count {
            let table = generate_dataset(dataset, &options!("seed": seed));
            assert_unrolled(&table, get_positions(&table), &format!("{dataset}, seed {seed}"));
        }
    }
}

#[test]
fn first_component_unrolls_other_shapes_in_more_dimensions() {
    type Shape = fn(f64, f64) -> Option<[f64; 3]>;
    let shapes: [(&str, Shape); 3] = [
        ("helix", |u, _| Some([(3.0 * TAU * u).cos(), (3.0 * TAU * u).sin(), 3.0 * u])),
        ("arc", |u, v| Some([(5.5 * u).cos() * (1.0 + 0.2 * v), (5.5 * u).sin() * (1.0 + 0.2 * v), 0.0])),
        ("roll with a hole", |u, v| {
            let angle = PI * (2.25 + 18.0 * u).sqrt();
            let is_in_hole = (0.4..0.55).contains(&u) && (0.35..0.65).contains(&v);
            (!is_in_hole).then(|| [0.1 * angle * angle.cos(), 2.0 * v, 0.1 * angle * angle.sin()])
        }),
    ];
    let rotation = linalg::find_nearest_orthogonal(&generate_normal_matrix(3, 12, 2)).unwrap();
    for (name, get_point) in shapes {
        let mut random = Random::new(3);
        let mut sample_point = |_| {
            let position = random.sample_uniform(0.0, 1.0);
            Some((position, get_point(position, random.sample_uniform(0.0, 1.0))?))
        };
        let (positions, points): (Vec<f64>, Vec<[f64; 3]>) = (0..1200).filter_map(&mut sample_point).unzip();
        let noise = generate_normal_matrix(points.len(), 12, 4) * 0.01;
        let samples = Matrix::from_row_slice(points.len(), 3, points.as_flattened()) * &rotation + noise;
        assert_unrolled(&create_table(&samples), &positions, name);
    }
}

#[test]
fn large_tables_unroll_and_project_their_training_rows() {
    let table = generate_dataset("swiss-roll", &options!("size": 12_000));
    let rows = get_first_rows(&get_features(&table), 50);
    for (kernel, _) in KERNELS {
        let fit = fit_method(&table, "kpca", options!("kernel": kernel));
        let scores = fit.coordinates().unwrap();
        assert!(compute_rank_correlation(get_positions(&table), &scores) > 0.99, "{kernel}");
        assert_eq!(has_warning(&fit, "kernel values of 512 rows. The measured error"), kernel == "geodesic");
        let expected = get_first_rows(&scores, 50);
        assert_matrix_close(&fit.project(&rows).unwrap(), &expected, 1e-12);
        assert_matrix_close(&fit.project(&rows.add_scalar(1e-5)).unwrap(), &expected, 1e-3 * scores.amax());
        assert!(fit.diagnostic("pre-images").unwrap().caption.contains("among 2,000 random rows"));
    }
}

#[test]
fn landmarks_approximate_the_exact_geodesic_components() {
    let samples = get_features(&generate_dataset("s-curve", &options!("size": 3100)));
    let model = GraphKernelPcaParams::new(GraphKernelKind::Geodesic).fit(&samples).unwrap();
    let distances = Graph::from_points(&samples, Metric::Euclidean, 10).unwrap().compute_geodesic_distances();
    let mut matrix = distances.map(|distance| (-model.decay_rate() * distance * distance).exp());
    linalg::double_center(&mut matrix);
    let eigen = linalg::compute_leading_eigenpairs(&matrix, 2).unwrap();
    let mut expected = eigen.vectors;
    linalg::scale_columns(&mut expected, eigen.values.iter().map(|value| value.sqrt()));
    assert!(linalg::compute_procrustes_distance(&model.embedding(), &expected).unwrap() < 0.01);
    let expected_ratios = [0, 1].map(|index| eigen.values[index] / matrix.trace());
    assert_close(&model.explained_variance_ratio(), &expected_ratios, 0.005);
    assert_matches!(model.warnings(), [Message::Approximation { error: Some(..0.02), .. }]);
}

#[test]
fn anchor_graph_replaces_a_graph_with_too_many_edges() {
    let table = generate_dataset("parabola", &options!("size": 50_001));
    let samples = CenteredSamples::new(&get_features(&table)).unwrap();
    for (kernel, kind) in KERNELS {
        let graph = Rc::new(KernelGraph::new(&samples, kind, 100, 1).unwrap());
        let components = GraphKernel { decay_rate: graph.get_default_decay_rate(), graph }.fit(1).unwrap();
        let scores = &components.axes.scores;
        assert!(compute_rank_correlation(get_positions(&table), scores) > 0.99, "{kernel}");
        assert!(components.list_warnings(1)[0].to_string().contains("links 2,000 random rows"));
        let points = get_first_rows(&samples.values, 20).add_scalar(1e-9);
        let projected = components.transform(&samples.values, &points, 1);
        assert_close(projected.as_slice(), &scores.as_slice()[..20], 1e-6);
    }
}

#[test]
fn new_rows_follow_their_true_position() {
    let table = load_dataset("spiral");
    let new_table = generate_dataset("spiral", &options!("seed": 2));
    for (kernel, _) in KERNELS {
        let scores = fit_method(&table, "kpca", options!("kernel": kernel)).project_table(&new_table).unwrap();
        assert!(compute_rank_correlation(get_positions(&new_table), &scores) > 0.99, "{kernel}");
    }
}

#[test]
fn preimages_are_nearer_the_true_shape_than_the_input() {
    type Curve = fn(f64) -> [f64; 2];
    let spiral: Curve = |u| [(5.0 * PI * u).cos() * u, (5.0 * PI * u).sin() * u];
    let roll: Curve = |u| [(4.5 * PI * u).cos(), (4.5 * PI * u).sin()].map(|value| value * 4.5 * PI * u);
    for (dataset, options, get_point, columns, rank, max_ratio) in [
        ("spiral", options!(), spiral, [0, 1], 4, 0.5),
        ("spiral", options!("size": 8000), spiral, [0, 1], 4, 0.6),
        ("swiss-roll", options!("noise": 0.4), roll, [0, 2], 10, 0.7),
    ] {
        let table = generate_dataset(dataset, &options);
        let curve = Matrix::from_fn(4000, 2, |row, column| get_point(0.2 + 0.8 * row as f64 / 3999.0)[column]);
        let input = get_first_rows(&get_features(&table), 500);
        for (kernel, _) in KERNELS {
            let preimages =
                fit_method(&table, "kpca", options!("kernel": kernel)).reconstruct(rank, Some(&input)).unwrap();
            let [preimage_distance, input_distance] =
                [&preimages, &input].map(|points| measure_curve_distance(&points.select_columns(&columns), &curve));
            let ratio = preimage_distance / input_distance;
            assert!(ratio < max_ratio, "{dataset}, {kernel}: {ratio}");
            assert!((preimages - &input).norm_squared() < 0.03 * center_columns(input.clone()).norm_squared());
        }
    }
}

#[test]
fn disconnected_graph_is_joined_with_a_warning() {
    for dataset in ["rings", "moons"] {
        for (kernel, _) in KERNELS {
            let fit = fit_method(&load_dataset(dataset), "kpca", options!("kernel": kernel));
            assert!(has_warning(&fit, "fell into 2 pieces"), "{dataset}, {kernel}");
            let positions: Vec<f64> = (0..600).map(|row| f64::from(row % 2)).collect();
            let correlation = compute_correlation(&positions, get_column(&fit.coordinates().unwrap(), 0));
            assert!(correlation.abs() > 0.8, "{dataset}, {kernel}: {correlation}");
        }
    }
}

#[test]
fn duplicates_and_tiny_tables_give_finite_results_and_reproduce_their_scores() {
    let distinct_rows = generate_normal_matrix(8, 2, 1);
    let repeat_rows =
        |row_count, period| Matrix::from_fn(row_count, 2, |row, column| distinct_rows[(row % period, column)]);
    let tables =
        [(3, 3), (4, 4), (8, 8), (16, 8), (60, 2), (240, 8)].map(|(row_count, period)| repeat_rows(row_count, period));
    for samples in tables.into_iter().chain([get_features(&load_dataset("iris"))]) {
        for (kernel, _) in KERNELS {
            let fit = fit_method(&create_table(&samples), "kpca", options!("kernel": kernel));
            assert_diagnostics_are_finite(&fit, &format!("{} rows, {kernel}", samples.nrows()));
            assert_matrix_close(&fit.project(&samples).unwrap(), &fit.coordinates().unwrap(), 1e-9);
        }
    }
}

#[test]
fn diffusion_matrix_is_a_semigroup_when_eigenvalues_underflow() {
    let samples = CenteredSamples::new(&get_features(&load_dataset("iris"))).unwrap();
    let graph = Rc::new(KernelGraph::new(&samples, GraphKernelKind::Diffusion, 10, 1).unwrap());
    let [half_time_matrix, matrix] = [30.0, 60.0].map(|decay_rate| {
        let kernel = GraphKernel { graph: graph.clone(), decay_rate };
        kernel.compute_matrix(&kernel.list_matrix_rows()).unwrap()
    });
    assert_matrix_close(&matrix, &(&half_time_matrix * &half_time_matrix), 1e-12);
    assert_close(matrix.column_sum().as_slice(), &[1.0; 150], 1e-9);
}

#[test]
fn diffusion_states_the_truncation_of_a_flat_spectrum() {
    let fit_cloud = |row_count| {
        fit_method(
            &create_table(&generate_normal_matrix(row_count, 3, 1)),
            "kpca",
            options!("kernel": "diffusion", "t": 0.01),
        )
    };
    assert!(has_warning(&fit_cloud(1001), "only the first 60 components"));
    assert!(!has_warning(&fit_cloud(300), "only the first"));
}

#[test]
fn fit_returns_error_for_a_degenerate_decay_rate() {
    let spiral = load_dataset("spiral");
    assert!(get_fit_error(&spiral, "kpca", options!("kernel": "geodesic", "gamma": 1e12)).contains("Lower gamma"));
    assert!(get_fit_error(&spiral, "kpca", options!("kernel": "geodesic", "gamma": 1e-30)).contains("constant"));
    assert!(get_fit_error(&spiral, "kpca", options!("kernel": "diffusion", "t": 1e12)).contains("a number below"));
}

#[test]
fn controls_show_the_default_in_use_and_reuse_the_graph() {
    let spiral = load_dataset("spiral");
    for ((kernel, _), [name, hidden_name]) in KERNELS.into_iter().zip([["gamma", "t"], ["t", "gamma"]]) {
        let mut workspace = Workspace::new(spiral.clone());
        let options = options!("kernel": kernel);
        workspace.configure("kpca", &options);
        let param = find_param(&mut workspace, name);
        assert!(param.is_visible && !find_param(&mut workspace, hidden_name).is_visible);
        assert!(!workspace.configure("kpca", &options.clone().with(name, param.default.clone())), "{kernel} refitted");
        workspace.configure("kpca", &options.clone().with("neighbors", 14));
        assert_ne!(find_param(&mut workspace, name).default, param.default);

        let fit = fit_method(&spiral, "kpca", options);
        assert!(generate_methods_text(&fit, "spiral").contains(&format!("{name} = {}", param.value)));
        let cached = fit.data.cache.kernel_graph.borrow().clone().unwrap();
        let kind = KERNELS[usize::from(kernel == "diffusion")].1;
        assert!(Rc::ptr_eq(&cached, &fit.data.get_kernel_graph(kind, 10, 1).unwrap()));
    }
}

#[test]
fn images_are_reconstructed_as_images() {
    let fit = fit_method(&load_dataset("digits"), "kpca", options!("kernel": "diffusion"));
    assert_matches!(fit.diagnostic("reconstruction").unwrap().data, crate::diagnostics::ChartData::Images { .. });
    assert!(get_diagnostic_number(&fit, "reconstruction", "share") < 0.5);
}

#[test]
fn kernel_lda_rejects_the_graph_kernels() {
    for (kernel, _) in KERNELS {
        assert!(get_fit_error(&load_dataset("rings"), "kda", options!("kernel": kernel)).contains("one of rbf"));
    }
}
