//! The projection line and its gradient, the biplot's checks, the Decode tool, and the data sets made for teaching.

use super::support::*;
use crate::diagnostics::{ChartData, Diagnostic, Mark};
use crate::io::datasets;
use crate::linalg::Matrix;
use crate::params::Options;
use crate::workspace::{Scene, ViewRequest, Workspace};

fn get_scene(data: &str, method: &str, options: Options, overlay_ids: &str, request: ViewRequest) -> Scene {
    let mut workspace = Workspace::new(load_dataset(data));
    workspace.configure(method, &options);
    while !workspace.step_toward(usize::MAX) {}
    let overlays = overlay_ids.split(' ').map(|id| (id.to_owned(), true)).collect();
    workspace.get_snapshot(&ViewRequest { overlays, ..request }, None).scene.unwrap()
}

fn get_overlay<'a>(scene: &'a Scene, id: &str) -> &'a Diagnostic {
    scene.overlays.iter().find(|overlay| overlay.id == id).unwrap().figure.as_ref().unwrap()
}

fn get_decoded_point(scene: &Scene) -> Vec<f64> {
    let Mark::Marker { points } = &get_marks(get_overlay(scene, "decoded-point"))[0] else { panic!("not a spot") };
    points.values.0.clone()
}

#[test]
fn projection_line_variance_matches_the_covariance() {
    for angle in [0.0_f64, 30.0, 90.0, 200.0] {
        let cards = get_scene("cloud", "pca", options!(), "line", ViewRequest { angle, ..Default::default() }).cards;
        let (sin, cos) = angle.to_radians().sin_cos();
        let variance = 2.84 * cos * cos + 2.0 * 1.914 * sin * cos + 2.95 * sin * sin;
        assert_close(&[cards[0].numbers["kept"], cards[0].numbers["error"]], &[variance, 5.79 - variance], 1e-9);
    }
}

#[test]
fn best_line_matches_the_first_fitted_axis() {
    for method in ["pca", "lda"] {
        let axis = get_loadings(&fit_method(&load_dataset("two-classes"), method, options!()));
        let actual = get_scene("two-classes", method, options!(), "line best-line", ViewRequest::default());
        let angle = axis[1].atan2(axis[0]).to_degrees().rem_euclid(180.0);
        assert_close(&[get_overlay(&actual, "best-line").numbers["angle"]], &[angle], 0.01);
    }
}

fn get_marks(diagnostic: &Diagnostic) -> &[Mark] {
    let ChartData::Geometry { marks, .. } = &diagnostic.data else { panic!("not geometry") };
    marks
}

/// Returns the arrow named `label`, from its tail to its tip.
fn get_arrow(diagnostic: &Diagnostic, label: &str) -> Matrix {
    let arrow = get_marks(diagnostic).iter().find_map(|mark| match mark {
        Mark::Arrows { tail, tips, labels, .. } if labels[0] == label => {
            Some(tips.to_matrix() - tail.as_ref().map_or(Matrix::zeros(1, 2), |tail| tail.to_matrix()))
        }
        _ => None,
    });
    arrow.unwrap()
}

#[test]
fn line_gradient_matches_finite_differences_of_the_projected_variance() {
    let points = center_columns(get_features(&load_dataset("cloud")));
    let compute_variance = |x: f64, y: f64| (points.column(0) * x + points.column(1) * y).norm_squared() / 999.0;
    let differentiate = |evaluate: &dyn Fn(f64) -> f64| (evaluate(1e-5) - evaluate(-1e-5)) / 2e-5;
    for angle in [0.0_f64, 20.0, 100.0, 170.0] {
        let scene =
            get_scene("cloud", "pca", options!(), "line line-gradient", ViewRequest { angle, ..Default::default() });
        let radians = angle.to_radians();
        let (y, x) = radians.sin_cos();
        let gradient = [
            differentiate(&|step| compute_variance(x + step, y)),
            differentiate(&|step| compute_variance(x, y + step)),
        ];
        let slope = differentiate(&|step| compute_variance((radians + step).cos(), (radians + step).sin()));
        let overlay = get_overlay(&scene, "line-gradient");
        assert_close(
            &["x", "y", "variance", "gradientX", "gradientY", "tangential"].map(|name| overlay.numbers[name]),
            &[x, y, compute_variance(x, y), gradient[0], gradient[1], slope.abs()],
            1e-6,
        );
        assert_close(&[scene.cards[1].numbers["slope"]], &[slope], 1e-6);

        let gradient_arrow = get_arrow(overlay, "2Cw");
        let scale = gradient_arrow.norm() / gradient[0].hypot(gradient[1]);
        assert_close((gradient_arrow / scale).as_slice(), &gradient, 1e-6);
        assert_close((get_arrow(overlay, "tangential") / scale).as_slice(), &[-y * slope, x * slope], 1e-6);

        let tip = get_arrow(overlay, "w");
        let Mark::Mesh { points: level_curve, .. } = &get_marks(overlay)[0] else { panic!("not a mesh") };
        for point in level_curve.values.0.chunks(2) {
            assert_close(&[compute_variance(point[0], point[1])], &[compute_variance(tip[0], tip[1])], 1e-9);
        }
    }
}

#[test]
fn line_gradient_is_finite_for_a_singular_covariance() {
    let mut workspace = Workspace::new(generate_dataset("drawn", &options!("points": "1,1,0,2,2,0,4,4,0")));
    workspace.configure("pca", &options!());
    for angle in [0.0, 45.0, 135.0] {
        let overlays = ["line", "line-gradient"].map(|id| (id.to_owned(), true)).into();
        let scene = workspace.get_snapshot(&ViewRequest { overlays, angle, ..Default::default() }, None).scene.unwrap();
        let text = format!("{:?}", get_overlay(&scene, "line-gradient"));
        assert!(!text.contains("NaN") && !text.contains("inf"), "at {angle}°");
    }
}

#[test]
fn line_gradient_is_not_listed_for_fishers_criterion() {
    let scene = get_scene("two-classes", "lda", options!(), "line line-gradient", ViewRequest::default());
    assert!(scene.overlays.iter().all(|overlay| overlay.id != "line-gradient"));
}

#[test]
fn rayleigh_ascent_steps_along_the_drawn_tangential_gradient() {
    let learning_rate = 0.2;
    for input_axes in [vec![0, 1], vec![1, 0]] {
        let mut workspace = Workspace::new(load_dataset("cloud"));
        workspace.configure("rayleigh", &options!("rate": learning_rate));
        let overlays = [("gradient".to_owned(), true)].into();
        let request = ViewRequest { overlays, input_axes, ..Default::default() };
        let [initial, next, last] = [0, 1, usize::MAX].map(|step| {
            while !workspace.step_toward(step) {}
            get_overlay(&workspace.get_snapshot(&request, None).scene.unwrap(), "gradient").clone()
        });
        let step_length = learning_rate * initial.numbers["tangential"] / (2.0 * initial.numbers["variance"]);
        let expected =
            get_arrow(&initial, "w").normalize() + get_arrow(&initial, "tangential").normalize() * step_length;
        assert_close(&[get_arrow(&next, "w").normalize().dot(&expected.normalize()).abs()], &[1.0], 1e-12);
        let max_eigenvalue = 2.895 + 0.055_f64.hypot(1.914);
        assert_close(&[last.numbers["tangential"], last.numbers["variance"]], &[0.0, max_eigenvalue], 1e-3);
    }
}

#[test]
fn biplot_reading_equals_the_rank_two_reconstruction() {
    let iris = load_dataset("iris");
    let reconstruction = fit_method(&iris, "pca", options!()).reconstruct(2, None).unwrap();
    let create_request = |name: &str, row| ViewRequest {
        color_column: Some(name.into()),
        focused_rows: vec![row],
        alignment: vec![-1.0, 0.0, 0.0, 1.0],
        ..Default::default()
    };
    for (row, feature) in [(0, 0), (60, 1), (109, 2)] {
        let request = create_request(&iris.columns[feature].name, row);
        let scene = get_scene("iris", "pca", options!(), "reading", request);
        let overlay = get_overlay(&scene, "reading");
        assert_close(
            &[overlay.numbers["estimate"], overlay.numbers["actual"]],
            &[reconstruction[(row, feature)], get_features(&iris)[(row, feature)]],
            1e-9,
        );
        let Mark::Path { points, .. } = &get_marks(overlay)[1] else { panic!("not a path") };
        let Mark::Arrows { tips, .. } = &get_marks(get_overlay(&scene, "biplot"))[0] else { panic!("not arrows") };
        let [points, tips] = [points, tips].map(|grid| grid.to_matrix());
        assert_eq!(points.row(0), scene.projection.points.to_matrix().row(row));
        let arrow = tips.row(feature).normalize();
        assert_close(&[(points.row(1) - points.row(0)).dot(&arrow)], &[0.0], 1e-9);
        assert_close(&[points.row(1).normalize().dot(&arrow).abs()], &[1.0], 1e-9);
    }
    for (column, options) in [(4, options!()), (0, options!("whiten": true))] {
        let scene = get_scene("iris", "pca", options, "reading", create_request(&iris.columns[column].name, 0));
        assert!(scene.overlays.iter().all(|overlay| overlay.id != "reading"));
    }
}

#[test]
fn arrow_angles_equal_the_correlations_only_if_the_plane_holds_all_variance() {
    let planar = generate_normal_matrix(50, 2, 1) * generate_normal_matrix(2, 6, 2);
    let numbers = fit_method(&create_table(&planar), "pca", options!()).diagnostic("arrow-angles").unwrap().numbers;
    assert_close(&numbers.into_values().collect::<Vec<_>>(), &[0.0], 1e-9);

    let wine = load_dataset("wine");
    let fitted = fit_method(&wine, "pca", options!());
    let [values, scores] = [get_features(&wine), fitted.coordinates().unwrap()];
    let correlate = |feature, other: &Matrix, column| {
        compute_correlation(values.column(feature).as_slice(), other.column(column).as_slice())
    };
    let tips = Matrix::from_fn(13, 2, |feature, axis| correlate(feature, &scores, axis));
    let mut errors = [Vec::new(), Vec::new()];
    for (first, second) in (0..13).flat_map(|first| (0..first).map(move |second| (first, second))) {
        let cosine = tips.row(first).normalize().dot(&tips.row(second).normalize());
        let has_short_arrow = tips.row(first).norm().min(tips.row(second).norm()) < 0.8;
        errors[usize::from(has_short_arrow)].push((cosine - correlate(first, &values, second)).abs());
    }
    assert_close(
        &["longError", "shortError"].map(|name| get_diagnostic_number(&fitted, "arrow-angles", name)),
        &errors.map(|errors| errors.iter().sum::<f64>() / errors.len() as f64),
        1e-9,
    );
    let shares = tips.component_mul(&tips).column_sum();
    assert_close(
        &["minShare", "maxShare"].map(|name| get_diagnostic_number(&fitted, "correlations", name)),
        &[shares.min(), shares.max()],
        1e-9,
    );
}

#[test]
fn decode_returns_the_reconstruction_at_a_training_position() {
    let table = load_dataset("parabola");
    let means = get_features(&table).row_mean();
    for method in ["pca", "svd", "ica", "oja", "linear-autoencoder", "autoencoder", "kpca"] {
        let fitted = fit_method(&table, method, options!("dims": 1));
        // The plot is mirrored, as it may be on the page.
        let request = ViewRequest {
            decode_position: vec![-fitted.coordinates().unwrap()[7]],
            alignment: vec![-1.0],
            ..Default::default()
        };
        let reconstruction = fitted.reconstruct(1, None).unwrap().row(7) - &means;
        let actual = get_decoded_point(&get_scene("parabola", method, options!("dims": 1), "decode", request));
        assert_close(&actual, reconstruction.as_slice(), if method == "kpca" { 1e-3 } else { 1e-9 });
    }
}

#[test]
fn decode_averages_neighbors_if_the_method_has_no_inverse() {
    let table = load_dataset("swiss-roll");
    let decode_position = compute_coordinates(&table, "isomap", options!()).row(3).iter().copied().collect();
    let actual =
        get_scene("swiss-roll", "isomap", options!(), "decode", ViewRequest { decode_position, ..Default::default() });
    assert!(get_overlay(&actual, "decode").caption.contains("no inverse"));
    assert_close(&get_decoded_point(&actual), center_columns(get_features(&table)).row(3).transpose().as_slice(), 0.8);
}

#[test]
fn drawn_dataset_parses_valid_points_and_rejects_invalid_ones() {
    let table = generate_dataset("drawn", &options!("points": "1.5,-2,1,3,4,0"));
    assert_eq!(table.cells(&[0, 1], &[0, 1, 2]), [["1.5", "-2", "B"], ["3", "4", "A"]]);
    for points in ["1,2", "1,2,3", "11,0,0", "NaN,0,0", &["0"; 6003].join(",")] {
        assert!(datasets::load("drawn", &options!("points": points)).is_err(), "{points}");
    }
}

#[test]
fn cube_cell_occupancy_matches_its_expected_value() {
    let fitted =
        fit_method(&generate_dataset("cube", &options!("size": 5000, "columns": 4, "parts": 8)), "pca", options!());
    let expected = 4096.0 * (1.0 - (1.0 - 1.0 / 4096.0_f64).powi(5000));
    assert_close(
        &[get_diagnostic_number(&fitted, "cells", "cells"), get_diagnostic_number(&fitted, "cells", "occupied")],
        &[4096.0, expected],
        60.0,
    );
}
