//! The true shapes of the generated sets, the scores against them, and the kernel PCA defaults that recover them.

use super::support::*;
use crate::algorithms::metrics::rank_correlation::compute_rank_correlation;
use crate::diagnostics::{ChartData, Mark};
use crate::linalg::Matrix;
use crate::table::{Role, Table};

const SHAPE_IDS: [&str; 6] = ["parabola", "spiral", "rings", "moons", "swiss-roll", "s-curve"];

fn measure_distance(table: &Table, points: &Matrix) -> f64 {
    table.ground_truth.as_ref().unwrap().shape.measure_distance(points)
}

#[test]
fn points_are_as_far_from_the_true_shape_as_their_noise() {
    for id in SHAPE_IDS {
        let clean = generate_dataset(id, &options!("noise": 0));
        assert!(measure_distance(&clean, &get_features(&clean)) < 5e-4, "{id}");
        // Each shape has one normal direction.
        let noisy = generate_dataset(id, &options!("noise": 0.02));
        let distance = measure_distance(&noisy, &get_features(&noisy));
        assert!((distance / 0.02 - 1.0).abs() < 0.1, "{id}: {distance}");
    }
}

#[test]
fn distance_from_a_sheet_includes_the_overhang_at_its_edges() {
    let table = load_dataset("s-curve");
    // The sheet passes through the y axis, from 0 to 2.
    for (y, expected) in [(-0.3, 0.3), (1.0, 0.0), (2.5, 0.5)] {
        assert_close(&[measure_distance(&table, &Matrix::from_row_slice(1, 3, &[0.0, y, 0.0]))], &[expected], 1e-9);
    }
}

#[test]
fn rank_correlation_gives_ties_their_mean_rank() {
    // The ranks are 1, 2.5, 2.5, 4, 5 and 2, 1, 4, 4, 4.
    let expected = compute_correlation(&[1.0, 2.5, 2.5, 4.0, 5.0], &[2.0, 1.0, 4.0, 4.0, 4.0]);
    let actual = compute_rank_correlation(&[0.1, 3.0, 3.0, 40.0, 500.0], &[-1.0, -2.0, 7.0, 7.0, 7.0]);
    assert_close(&[actual], &[expected], 1e-12);
    assert_eq!(compute_rank_correlation(&[1.0, 2.0], &[3.0, 3.0]), 0.0);
}

#[test]
fn quality_scores_the_included_rows_against_the_truth_in_the_units_of_the_table() {
    let table = generate_dataset("parabola", &options!("size": 200));
    let fit = fit_method(&table, "kpca", options!("scaling": "standard", "exclude": "1-50"));
    let scores = fit.quality().unwrap();
    let positions = &table.column("position").unwrap().numbers().unwrap()[50..];
    let coordinates = fit.coordinates().unwrap();
    let correlations = coordinates.column_iter().map(|axis| compute_rank_correlation(positions, axis.as_slice()).abs());
    assert_eq!(scores.position_correlation, correlations.reduce(f64::max));

    let rank = fit.params.get_number("rank") as usize;
    let expected = measure_distance(&table, &fit.reconstruct(rank, None).unwrap())
        / measure_distance(&table, &get_features(&table).remove_rows(0, 50));
    assert_close(&[scores.shape_distance_ratio.unwrap()], &[expected], 1e-6);
    assert_close(&[get_diagnostic_number(&fit, "shape-distance", "ratio")], &[expected], 1e-6);

    let isomap = fit_method(&table, "isomap", options!());
    let expected = compute_position_correlation(&table, &isomap.coordinates().unwrap());
    assert_close(&[get_diagnostic_number(&isomap, "true-position", "best")], &[expected], 1e-9);
}

#[test]
fn true_shape_is_not_offered_if_the_features_are_not_its_coordinates() {
    let roll = generate_dataset("swiss-roll", &options!("size": 100));
    let roles = [("y".into(), Role::Ignored), ("position".into(), Role::Feature)].into_iter().collect();
    let fits = [
        fit_method(&roll.with_roles(&roles).unwrap().into(), "pca", options!()),
        fit_method(&roll, "pca", options!("normalise": "length")),
        fit_method(&load_dataset("iris"), "pca", options!()),
    ];
    for fit in fits {
        assert!(!fit.diagnostic_ids().contains(&"true-shape"));
        assert_eq!(fit.quality().unwrap().shape_distance_ratio, None);
    }
    let clean = generate_dataset("spiral", &options!("noise": 0));
    assert_eq!(fit_method(&clean, "pca", options!()).quality().unwrap().shape_distance_ratio, None);
}

#[test]
fn true_shape_overlay_follows_the_scaling() {
    let fit = fit_method(&load_dataset("parabola"), "pca", options!("scaling": "standard"));
    let ChartData::Geometry { marks, .. } = fit.diagnostic("true-shape").unwrap().data else { panic!("not geometry") };
    let Mark::Mesh { points, .. } = &marks[0] else { panic!("not a mesh") };
    let plotted = Matrix::from_row_slice(points.rows, points.columns, &points.values.0);
    for point in fit.data.expect_features().inverse_transform(&plotted).row_iter() {
        assert_close(&[point[1]], &[point[0].powi(2)], 1e-9);
    }
}

#[test]
fn kernel_pca_defaults_denoise_each_shape() {
    let cases = [
        ("spiral", None, 0.5),
        ("spiral", Some(0.04), 0.5),
        ("parabola", None, 0.5),
        ("parabola", Some(0.1), 0.5),
        ("rings", None, 0.5),
        ("moons", None, 0.5),
        ("linked-rings", None, 0.6),
        ("s-curve", None, 0.7),
        ("swiss-roll", Some(0.5), 0.7),
        ("swiss-roll", None, 1.0),
    ];
    for (id, noise, max_ratio) in cases {
        for seed in [1, 77] {
            let table = generate_dataset(id, &options!("noise": noise, "seed": seed));
            let ratio = get_diagnostic_number(&fit_method(&table, "kpca", options!()), "shape-distance", "ratio");
            assert!(ratio < max_ratio, "{id}, noise {noise:?}, seed {seed}: {ratio}");
        }
    }
}

#[test]
fn kernel_pca_has_the_general_defaults_if_those_of_the_set_are_off() {
    for id in SHAPE_IDS {
        let table = generate_dataset(id, &options!("size": 100, "kernelDefaults": false));
        let actual = fit_method(&table, "kpca", options!()).params;
        let expected = fit_method(&create_table(&get_features(&table)), "kpca", options!("scaling": "none")).params;
        for name in ["gamma", "rank"] {
            assert_eq!(actual.get_number(name), expected.get_number(name), "{id}");
        }
    }
}
