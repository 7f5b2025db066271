//! A mirrored component is mirrored in every plot and table.

use super::support::*;
use crate::diagnostics::{ChartData, Diagnostic, Mark, Space};
use crate::export::ExportKind;
use crate::io::read_table;
use crate::linalg::{Matrix, RowMajorMatrix};
use crate::workspace::{PreviousEmbedding, Scene, TableRequest, ViewRequest, Workspace};

/// Returns the scene with the diagnostic `id`, as fitted and with its first axis mirrored.
fn get_scenes(workspace: &Workspace, id: &str) -> [Scene; 2] {
    let axis_count = workspace.get_snapshot(&ViewRequest::default(), None).scene.unwrap().projection.axes.len();
    [1.0, -1.0].map(|sign| {
        let mut alignment = Matrix::identity(axis_count, axis_count);
        alignment[0] = sign;
        let request = ViewRequest {
            alignment: alignment.data.into(),
            requested_diagnostics: vec![id.into()],
            ..Default::default()
        };
        workspace.get_snapshot(&request, None).scene.unwrap()
    })
}

/// Returns the values of `diagnostic` that belong to the first component, in an order that mirroring preserves.
fn get_first_component(diagnostic: &Diagnostic) -> Vec<f64> {
    let get_first_column = |cells: &RowMajorMatrix| cells.to_matrix().column(0).iter().copied().collect();
    let get_first_row = |cells: &RowMajorMatrix| cells.values.0[..cells.columns].to_vec();
    match &diagnostic.data {
        ChartData::Heatmap(heatmap) => get_first_column(&heatmap.cells),
        ChartData::Circle { tips, .. } => get_first_column(tips),
        ChartData::Signals { values, .. } => get_first_column(values),
        ChartData::Images { rows, .. } => get_first_row(&rows[0].pixels),
        ChartData::Fields { fields, .. } => fields[0].heights.values.0.clone(),
        ChartData::Equation { terms } => {
            [get_first_column(&terms[1].matrix.cells), get_first_row(&terms[3].matrix.cells)].concat()
        }
        ChartData::Network { weights, .. } => {
            [get_first_column(&weights[weights.len() / 2 - 1]), get_first_row(&weights[weights.len() / 2])].concat()
        }
        ChartData::Rankings { lists } => vec![lists[0].items.iter().map(|item| item.value).sum()],
        // The first moment of the first line.
        ChartData::Series(series) if diagnostic.id != "pair-x" => {
            vec![series.lines[0].x.0.iter().zip(&series.lines[0].y.0).map(|(x, y)| x * y).sum()]
        }
        ChartData::Series(series) => [series.lines[0].x.0.clone(), series.lines[0].y.0.clone()].concat(),
        ChartData::Geometry { space, marks } => match marks.last().unwrap() {
            Mark::Arrows { tips, .. } if *space == Space::Input => get_first_row(tips),
            Mark::Arrows { tips, .. } => get_first_column(tips),
            Mark::Contours(field) => field.heights.values.0.clone(),
            other => panic!("unexpected mark {other:?}"),
        },
        other => panic!("unexpected shape {other:?}"),
    }
}

#[test]
fn diagnostics_of_a_mirrored_component_are_negated() {
    let cases: &[(&str, &str, &[&str])] = &[
        ("iris", "pca", &["loadings", "biplot", "axes", "correlations", "correlation-table"]),
        ("digits", "pca", &["loadings"]),
        ("iris", "svd", &["loadings", "factors"]),
        ("documents", "svd", &["top-terms", "top-documents"]),
        ("iris", "lda", &["classes-x", "along-lda", "loadings", "axes"]),
        ("wine", "cca", &["pair-x", "loadings-x", "loadings-y"]),
        ("signals", "ica", &["sources", "mixing", "unmixing", "axes"]),
        ("parabola", "kpca", &["contours", "contour-lines"]),
        ("rings", "kda", &["classes-x", "contours", "contour-lines"]),
        ("iris", "gha", &["weights"]),
        ("iris", "linear-autoencoder", &["weights", "network"]),
        ("iris", "autoencoder", &["network"]),
    ];
    for &(dataset, method, ids) in cases {
        let mut workspace = Workspace::new(load_dataset(dataset));
        workspace.configure(method, &options!());
        for id in ids {
            let [fitted, mirrored] =
                get_scenes(&workspace, id).map(|scene| get_first_component(&scene.requested_diagnostics[0]));
            let max_magnitude = fitted.iter().fold(0.0, |max, value| value.abs().max(max));
            let is_negated = fitted
                .iter()
                .zip(&mirrored)
                .all(|(value, mirrored_value)| (value + mirrored_value).abs() < 1e-9 * max_magnitude);
            assert!(is_negated && !fitted.is_empty(), "{id} of {method} on {dataset}");
        }
    }
}

#[test]
fn correlation_circle_and_exports_agree_with_the_plotted_scores() {
    let iris = load_dataset("iris");
    let mut workspace = Workspace::new(iris.clone());
    workspace.configure("pca", &options!("dims": 4));
    let request = ViewRequest {
        axes: vec![2, 0],
        alignment: vec![-1.0, 0.0, 0.0, 1.0],
        requested_diagnostics: vec!["correlations".into()],
        ..Default::default()
    };
    let scene = workspace.get_snapshot(&request, None).scene.unwrap();
    let plotted = scene.projection.points.to_matrix();
    let values = center_columns(get_features(&iris));
    let ChartData::Circle { tips, .. } = &scene.requested_diagnostics[0].data else { panic!("expected a circle") };
    let expected = Matrix::from_fn(4, 2, |feature, axis| {
        compute_correlation(values.column(feature).as_slice(), plotted.column(axis).as_slice())
    });
    assert_matrix_close(&tips.to_matrix(), &expected, 1e-9);

    let [coordinates, loadings] = [ExportKind::Coordinates, ExportKind::Loadings].map(|kind| {
        let request = TableRequest {
            kind: Some(kind),
            axes: request.axes.clone(),
            alignment: request.alignment.clone(),
            ..Default::default()
        };
        get_last_columns(&parse_csv(&workspace.export_table(&request).unwrap()), 4)
    });
    assert_eq!(coordinates.select_columns(&[2, 0]), plotted);
    assert_matrix_close(&(values * loadings), &coordinates, 1e-9);
}

#[test]
fn weight_arrow_points_toward_positive_scores_for_every_seed() {
    let cloud = load_dataset("cloud");
    for seed in 1..=6 {
        let oja = fit_method(&cloud, "oja", options!("seed": seed, "scaling": "none"));
        let arrow = Matrix::from_vec(2, 1, get_first_component(&oja.diagnostic("weights").unwrap()));
        let projections = center_columns(get_features(&cloud)) * arrow;
        assert!(
            compute_correlation(projections.as_slice(), oja.coordinates().unwrap().as_slice()) > 0.999,
            "seed {seed}"
        );
    }
}

#[test]
fn precomputed_coordinates_are_mirrored_only_on_request_and_then_retitled() {
    let table = read_table(b"UMAP1,UMAP2\n1.5,2.5\n3.5,1.5\n4.5,7.5", "layout.csv", &options!()).unwrap();
    let values = get_features(&table);
    let mut workspace = Workspace::new(table.into());
    workspace.configure("coordinates", &options!());
    let previous = PreviousEmbedding { rows: vec![0, 1, 2], points: -&values };
    let plot = workspace.get_snapshot(&ViewRequest::default(), Some(&previous)).scene.unwrap().projection;
    assert_matrix_close(&plot.points.to_matrix(), &values, 1e-12);
    assert_eq!(
        get_scenes(&workspace, "spread").map(|scene| scene.projection.axes[0].title.clone()),
        ["UMAP1", "−UMAP1"]
    );
}
