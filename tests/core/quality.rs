//! Quality scores, outliers, the intrinsic dimension, and the features that distinguish a selection.

use super::support::*;
use crate::algorithms::metrics::Scores;
use crate::diagnostics::{ChartData, Diagnostic, Section};
use crate::io::read_table;
use crate::linalg::Matrix;
use crate::workspace::{Scene, ViewRequest, Workspace};

fn get_scene(dataset: &str, method: &str, request: ViewRequest) -> Scene {
    let dataset_options = if dataset == "spiral" { options!("noise": 0) } else { options!() };
    let mut workspace = Workspace::new(generate_dataset(dataset, &dataset_options));
    workspace.configure(method, &options!());
    workspace.get_snapshot(&request, None).scene.unwrap()
}

fn get_ranking_items(diagnostic: &Diagnostic, list_index: usize) -> Vec<(String, f64)> {
    let ChartData::Rankings { lists } = &diagnostic.data else { panic!("expected a ranking") };
    lists[list_index].items.iter().map(|item| (item.label.clone(), item.value)).collect()
}

/// Returns 1 minus the mean distortion of `scene`, whose table must have `row_count` rows.
fn get_mean_recall(scene: &Scene, row_count: usize) -> f64 {
    let losses = &scene.distortion.as_ref().unwrap().values.0;
    assert_eq!(losses.len(), row_count);
    1.0 - losses.iter().sum::<f64>() / row_count as f64
}

/// Returns the scores in the order of the fixture.
fn list_scores(scores: &Scores) -> [f64; 6] {
    [
        scores.trustworthiness,
        scores.continuity,
        scores.neighbor_recall,
        scores.recall_curve.0[29],
        scores.stress,
        scores.separation.unwrap(),
    ]
}

#[test]
fn scores_match_scikit_learn() {
    let scores = fit_method(&load_dataset("wine"), "pca", options!()).quality().unwrap();
    assert_close(&list_scores(&scores), &parse_numbers(&load_fixture("quality")["scores"]), 1e-9);
}

#[test]
fn scores_and_distortion_measure_only_the_visible_axes() {
    let expected = parse_numbers(&load_fixture("quality")["minorAxesScores"]);
    let mut workspace = Workspace::new(load_dataset("wine"));
    workspace.configure("pca", &options!("dims": 4));
    let request = ViewRequest {
        axes: vec![2, 3],
        color_column: Some("cultivar".into()),
        section: Some(Section::Quality),
        distortion: true,
        ..Default::default()
    };
    for for_comparison in [false, true] {
        let scene = workspace.get_snapshot(&ViewRequest { for_comparison, ..request.clone() }, None).scene.unwrap();
        assert_close(&[get_mean_recall(&scene, 178)], &[expected[2]], 1e-9);
        if for_comparison {
            assert_close(&list_scores(&scene.scores.unwrap()), &expected, 1e-9);
        } else {
            let actual = ["trustworthiness", "kept", "stress", "separation"].map(|name| scene.cards[0].numbers[name]);
            assert_close(&actual, &[0, 2, 4, 5].map(|index| expected[index]), 1e-9);
        }
    }
}

#[test]
fn sampled_scores_estimate_those_of_all_rows() {
    let values = Matrix::from_fn(8000, 4, |row, column| {
        ((row * row) as f64 * [2.0_f64, 3.0, 5.0, 7.0][column].sqrt() % 1000.0).sin() * [4.0, 3.0, 1.0, 0.5][column]
    });
    let labels: Vec<String> = values.column(0).iter().map(|value| (*value > 0.0).to_string()).collect();
    let table = create_labeled_table(&values, Some(&labels));
    let estimates =
        [1, 2].map(|seed| fit_method(&table, "pca", options!("scaling": "none", "seed": seed)).quality().unwrap());
    for scores in &estimates {
        assert!(scores.query_count < 8000);
        assert_close(&list_scores(scores), &parse_numbers(&load_fixture("quality")["largeScores"]), 0.01);
    }
    assert_ne!(estimates[0].neighbor_recall, estimates[1].neighbor_recall, "the seed selects the sample");
}

#[test]
fn label_separation_follows_and_names_the_color_column() {
    let records: String = (0..40)
        .map(|row| {
            format!("{},{},{},{}\n", 50 * (row % 2) + row / 8, row % 5, ["a", "b"][row / 20], ["p", "q"][row % 2])
        })
        .collect();
    let table = read_table(format!("x,y,batch,kind\n{records}").as_bytes(), "groups.csv", &options!()).unwrap();
    let mut workspace = Workspace::new(table.into());
    workspace.configure("pca", &options!("scaling": "none"));
    let get_card = |color: Option<&str>| {
        let request = ViewRequest {
            color_column: color.map(String::from),
            section: Some(Section::Quality),
            ..Default::default()
        };
        workspace.get_snapshot(&request, None).scene.unwrap().cards.remove(0)
    };
    for (column, expected_range) in [("batch", -0.1..0.1), ("kind", 0.9..1.0)] {
        let card = get_card(Some(column));
        assert!(expected_range.contains(&card.numbers["separation"]), "{card:?}");
        assert!(card.caption.contains(&format!("“{column}”")));
    }
    for color in [None, Some("x")] {
        assert!(!get_card(color).numbers.contains_key("separation"));
    }
}

#[test]
fn control_limits_match_scipy() {
    let reference = load_fixture("quality");
    for case in parse_matrix(&reference["t2Limits"]).row_iter() {
        let row_count = case[0] as usize;
        let rank = case[1] as usize;
        let pca =
            fit_method(&create_table(&generate_normal_matrix(row_count, rank + 1, 1)), "pca", options!("rank": rank));
        assert_close(&[get_diagnostic_number(&pca, "outlier-map", "t2Limit")], &[case[2]], 1e-6);
    }
    let q_limit = get_diagnostic_number(&fit_method(&load_dataset("wine"), "pca", options!()), "outlier-map", "qLimit");
    assert_close(&[q_limit], &[reference["qLimit"].as_f64().unwrap()], 1e-8);
}

#[test]
fn outlier_does_not_raise_the_limits_that_detect_it() {
    for (seed, scaling) in (1..=10).zip(["none", "standard"].into_iter().cycle()) {
        let mut values = generate_normal_matrix(20, 5, seed);
        values.row_mut(7).add_scalar_mut(1000.0);
        let pca = fit_method(&create_table(&values), "pca", options!("scaling": scaling));
        let (name, t2) = get_ranking_items(&pca.diagnostic("outliers").unwrap(), 0).remove(0);
        assert!(name == "Row 8" && t2 > get_diagnostic_number(&pca, "outlier-map", "t2Limit"), "seed {seed}");
        assert!(get_diagnostic_number(&pca, "outlier-map", "outside") >= 1.0);

        // This row lies off a plane whose variance is larger still, so only Q can detect it.
        let mut values =
            generate_normal_matrix(20, 5, seed) * Matrix::from_partial_diagonal(5, 5, &[1e5, 1e5, 1.0, 1.0, 1.0]);
        values[(7, 4)] = 1000.0;
        let pca = fit_method(&create_table(&values), "pca", options!("scaling": "none"));
        let (name, q) = get_ranking_items(&pca.diagnostic("outliers").unwrap(), 1).remove(0);
        assert!(name == "Row 8" && q > get_diagnostic_number(&pca, "outlier-map", "qLimit"), "seed {seed}");
    }
}

#[test]
fn control_limits_flag_two_percent_of_normal_rows() {
    for column_count in [3, 5, 30] {
        let pca =
            fit_method(&create_table(&generate_normal_matrix(20_000, column_count, 1)), "pca", options!("rank": 2));
        assert_close(&[get_diagnostic_number(&pca, "outlier-map", "outside") / 20_000.0], &[0.02], 0.005);
    }
}

#[test]
fn decoded_values_keep_signed_colors_when_all_are_above_the_mean() {
    let overlays = [("decode".into(), true)].into();
    let cards =
        get_scene("iris", "pca", ViewRequest { overlays, decode_position: vec![2.0, 1.0], ..Default::default() }).cards;
    let ChartData::Rankings { lists } = &cards[0].data else { panic!("expected a ranking") };
    assert!(lists[0].signed && lists[0].items.iter().all(|item| item.value > 0.0));
}

#[test]
fn rotation_has_perfect_scores() {
    let scores = fit_method(&load_dataset("parabola"), "pca", options!()).quality().unwrap();
    assert_close(
        &[scores.trustworthiness, scores.continuity, scores.neighbor_recall, scores.stress],
        &[1.0, 1.0, 1.0, 0.0],
        1e-6,
    );
}

#[test]
fn mean_distortion_is_one_minus_neighbor_recall() {
    let scene = get_scene("wine", "pca", ViewRequest { distortion: true, ..Default::default() });
    let expected_recall = parse_numbers(&load_fixture("quality")["scores"])[2];
    assert_close(&[get_mean_recall(&scene, 178)], &[expected_recall], 1e-9);
}

#[test]
fn outlier_scores_match_reference() {
    let diagnostic = fit_method(&load_dataset("wine"), "pca", options!()).diagnostic("outliers").unwrap();
    for (list_index, name) in ["t2", "q"].into_iter().enumerate() {
        let actual: Vec<f64> = get_ranking_items(&diagnostic, list_index).into_iter().map(|(_, value)| value).collect();
        assert_close(&actual, &parse_numbers(&load_fixture("quality")[name]), 1e-8);
    }
}

#[test]
fn intrinsic_dimension_is_one_for_spiral_and_two_for_swiss_roll() {
    let estimates = ["spiral", "swiss-roll"]
        .map(|dataset| get_scene(dataset, "pca", ViewRequest::default()).intrinsic_dimension.unwrap());
    assert_close(&estimates, &[1.0, 2.0], 0.15);
}

#[test]
fn selection_of_setosa_differs_most_in_petal_length() {
    let request =
        ViewRequest { selected_rows: (0..50).collect(), section: Some(Section::Selection), ..Default::default() };
    let cards = get_scene("iris", "pca", request).cards;
    let (name, difference) = get_ranking_items(&cards[0], 0).swap_remove(0);
    assert_eq!(name, "petal length");
    assert_eq!(cards.len(), 3);
    assert_close(&[difference], &[(1.462 - 4.906) / 1.7653], 1e-3);
}

#[test]
fn distortion_warns_when_neighbors_are_approximate() {
    let mut workspace = Workspace::new(create_table(&generate_normal_matrix(4100, 8, 1)));
    workspace.configure("pca", &options!());
    let get_warnings =
        |distortion| workspace.get_snapshot(&ViewRequest { distortion, ..Default::default() }, None).warnings;
    assert!(get_warnings(false).is_empty());
    assert!(get_warnings(true)[0].starts_with("Neighbours are approximate"));
}

#[test]
fn documents_are_scored_by_tfidf_distances() {
    let documents = generate_dataset("documents", &options!("size": 40));
    // With every component, the SVD only rotates the documents.
    let full_rank = fit_method(&documents, "svd", options!("dims": 40)).quality().unwrap();
    assert_close(&[full_rank.stress, full_rank.scale, full_rank.trustworthiness], &[0.0, 1.0, 1.0], 1e-6);
    assert!(fit_method(&documents, "svd", options!()).quality().unwrap().stress > 0.1);
    let scene = get_scene("documents", "svd", ViewRequest { distortion: true, ..Default::default() });
    let expected_recall = fit_method(&load_dataset("documents"), "svd", options!()).quality().unwrap().neighbor_recall;
    assert_close(&[get_mean_recall(&scene, 300)], &[expected_recall], 1e-9);
}
