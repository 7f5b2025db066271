//! The workspace reuses fits, and builds snapshots.

use std::collections::BTreeSet;

use super::contract::list_fitted_methods;
use super::support::*;
use crate::workspace::{PreviousEmbedding, ViewRequest, Workspace};

#[test]
fn configure_reuses_the_fit_if_only_display_parameters_change() {
    let mut workspace = Workspace::new(load_dataset("iris"));
    assert!(workspace.configure("pca", &options!()));
    assert!(!workspace.configure("pca", &options!("rank": 1)));
    let cards = workspace.get_snapshot(&ViewRequest::default(), None).scene.unwrap().cards;
    assert_eq!(cards[0].caption, "1 component holds 92.5 % of the variance.");
    assert!(workspace.configure("pca", &options!("rank": 1, "scaling": "standard")));
    assert!(workspace.configure("kpca", &options!("rank": 1, "scaling": "standard")));
}

#[test]
fn snapshot_tells_user_choices_from_other_warnings() {
    let mut workspace = Workspace::new(load_dataset("digits"));
    workspace.configure("pca", &options!("exclude": "1-2", "transform": "log1p", "scaling": "standard"));
    let snapshot = workspace.get_snapshot(&ViewRequest::default(), None);
    assert_eq!(snapshot.user_choices, ["Excluded 2 rows.", "Values are log(1 + x)."]);
    assert!(snapshot.warnings.iter().any(|warning| warning.contains("no variation")), "{:?}", snapshot.warnings);
}

#[test]
fn snapshot_has_input_and_parameters_after_a_failed_fit() {
    let mut workspace = Workspace::new(load_dataset("iris"));
    workspace.configure("kpca", &options!("gamma": 1e12));
    let snapshot = workspace.get_snapshot(&ViewRequest::default(), None);
    assert!(snapshot.scene.is_none() && snapshot.error.unwrap().contains("Lower gamma"));
    assert_eq!(snapshot.input.unwrap().points.rows, 150);
    assert!(snapshot.params.iter().any(|param| param.name == "gamma"));
}

#[test]
fn projection_is_mirrored_to_match_the_previous_and_its_ticks_ascend() {
    let mut workspace = Workspace::new(load_dataset("iris"));
    workspace.configure("pca", &options!());
    let get_scene = |previous| workspace.get_snapshot(&ViewRequest::default(), previous).scene.unwrap();
    let unaligned = get_scene(None).projection.points.to_matrix();
    let mirrored = unaligned.map_with_location(|_, axis, value| if axis == 1 { -value } else { value });
    let previous = PreviousEmbedding { rows: (0..150).collect(), points: mirrored.clone() };
    let aligned = get_scene(Some(&previous)).projection;
    assert_eq!(aligned.points.to_matrix(), mirrored);
    assert_eq!([aligned.axes[0].scale, aligned.axes[1].scale], [1.0, 1.0]);
}

#[test]
fn input_axes_use_table_units_and_invalid_axes_are_ignored() {
    let wine = load_dataset("wine");
    let mut workspace = Workspace::new(wine.clone());
    workspace.configure("pca", &options!());
    let snapshot =
        workspace.get_snapshot(&ViewRequest { input_axes: vec![12, 0], axes: vec![0, 99], ..Default::default() }, None);
    let input = snapshot.input.unwrap();
    let proline = input.points.to_matrix().column(0).map(|value| input.axes[0].offset + input.axes[0].scale * value);
    assert_close(proline.as_slice(), wine.column("proline").unwrap().numbers().unwrap(), 1e-9);
    assert_eq!(snapshot.scene.unwrap().projection.axes[1].index, 1);
}

/// The page's link codec relies on these ids.
#[test]
fn section_ids_are_the_titles_in_kebab_case() {
    let mut titles = BTreeSet::new();
    for dataset in ["iris", "parabola"] {
        let mut workspace = Workspace::new(load_dataset(dataset));
        for method in list_fitted_methods() {
            workspace.configure(method.id, &options!());
            let scene = workspace.get_snapshot(&ViewRequest::default(), None).scene;
            for section in scene.iter().flat_map(|scene| &scene.sections) {
                let expected = section.title.to_lowercase().replace(' ', "-");
                assert_eq!(serde_json::to_value(section.id).unwrap(), expected);
                titles.insert(section.title);
            }
        }
    }
    assert!(titles.contains("Against PCA"), "{titles:?}");
}
