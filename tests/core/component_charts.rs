//! Ranked loadings, the loadings table, the correlation circle, the scree plot's extent and the pairs plot.

use std::rc::Rc;

use super::contract::list_fitted_methods;
use super::support::*;
use crate::diagnostics::{ChartData, Diagnostic, Section};
use crate::fit::Fit;
use crate::linalg::{Matrix, get_column};
use crate::params::Options;
use crate::table::Table;
use crate::workspace::{Scene, ViewRequest, Workspace};

fn get_scene(table: &Rc<Table>, method: &str, options: Options, request: &ViewRequest) -> Scene {
    let mut workspace = Workspace::new(table.clone());
    workspace.configure(method, &options);
    workspace.get_snapshot(request, None).scene.unwrap()
}

/// Returns the diagnostic `id` as the page gets it for `request`, and the plotted points.
fn get_diagnostic(
    table: &Rc<Table>,
    method: &str,
    options: Options,
    id: &str,
    request: ViewRequest,
) -> (Diagnostic, Matrix) {
    let mut scene =
        get_scene(table, method, options, &ViewRequest { requested_diagnostics: vec![id.into()], ..request });
    (scene.requested_diagnostics.remove(0), scene.projection.points.to_matrix())
}

fn get_table_cells(diagnostic: &Diagnostic) -> Matrix {
    let ChartData::Table { row_labels, columns, cells } = &diagnostic.data else { panic!("expected a table") };
    assert_eq!((row_labels.len(), columns.len()), (cells.rows, cells.columns));
    cells.to_matrix()
}

fn get_pairs_points(diagnostic: &Diagnostic) -> Matrix {
    let ChartData::Pairs { titles, points } = &diagnostic.data else { panic!("expected a pairs plot") };
    assert_eq!(titles.len(), points.columns);
    points.to_matrix()
}

#[test]
fn ranked_loadings_include_the_largest_of_each_plotted_component() {
    let table = create_table(&generate_normal_matrix(30, 900, 1));
    let expected = get_loadings(&fit_method(&table, "pca", options!("dims": 8)));
    let request = ViewRequest { axes: vec![7, 0], ..Default::default() };
    let (diagnostic, _) = get_diagnostic(&table, "pca", options!("dims": 8), "loadings", request);
    let ChartData::Heatmap(heatmap) = diagnostic.data else { panic!("expected a heatmap") };
    let ranking = heatmap.ranking.unwrap();
    assert_eq!(ranking.total_row_count, 900);
    assert!(heatmap.cells.rows <= 2 * ranking.max_row_count);
    let list_largest = |matrix: &Matrix, column| {
        let mut values = get_column(matrix, column).to_vec();
        values.sort_by(|a, b| b.abs().total_cmp(&a.abs()));
        values[..ranking.max_row_count].to_vec()
    };
    for (index, (component, label)) in [(7, "PC8"), (0, "PC1")].into_iter().enumerate() {
        let column = ranking.columns[index];
        assert_eq!(heatmap.column_labels[column], label);
        assert_close(&list_largest(&heatmap.cells.to_matrix(), column), &list_largest(&expected, component), 1e-9);
    }
}

#[test]
fn every_method_with_loadings_has_a_table_that_contains_them() {
    let wine = load_dataset("wine");
    for method in list_fitted_methods() {
        let fit = Fit::start(&wine, method.id, &options!()).unwrap();
        let Some(expected) = fit.report().unwrap().loadings.map(|loadings| loadings.to_matrix()) else {
            assert!(fit.diagnostic("loadings-table").is_err(), "{}", method.id);
            continue;
        };
        let cells = get_table_cells(&fit.diagnostic("loadings-table").unwrap());
        for column in expected.column_iter() {
            assert!(cells.column_iter().any(|actual| actual == column), "{}", method.id);
        }
    }
}

#[test]
fn loadings_table_of_pca_is_a_complete_orthonormal_basis_with_the_plotted_signs() {
    let wine = load_dataset("wine");
    let request = ViewRequest { alignment: vec![-1.0, 0.0, 0.0, 1.0], ..Default::default() };
    let (diagnostic, plotted) = get_diagnostic(&wine, "pca", options!("scaling": "none"), "loadings-table", request);
    let cells = get_table_cells(&diagnostic);
    assert_matrix_close(&(cells.transpose() * &cells), &Matrix::identity(13, 13), 1e-6);
    assert_matrix_close(&(center_columns(get_features(&wine)) * cells.columns(0, 2)), &plotted, 1e-6);
}

#[test]
fn loadings_table_of_a_large_rank_follows_m_and_says_so() {
    let table = create_table(&generate_normal_matrix(120, 150, 1));
    for (rank, expected_count) in [(2, 10), (25, 25)] {
        let diagnostic = fit_method(&table, "pca", options!("rank": rank)).diagnostic("loadings-table").unwrap();
        assert_eq!(get_table_cells(&diagnostic).shape(), (150, expected_count));
        assert!(diagnostic.caption.contains(&format!("{expected_count} of 119 components")), "{}", diagnostic.caption);
    }
}

#[test]
fn correlation_circle_draws_all_of_30_features_and_the_picks_of_more() {
    let get_circle = |values: &Matrix, circle_features: Vec<usize>| {
        let request = ViewRequest { circle_features, ..Default::default() };
        let (diagnostic, plotted) = get_diagnostic(&create_table(values), "pca", options!(), "correlations", request);
        let ChartData::Circle { tips, choices, .. } = diagnostic.data else { panic!("expected a circle") };
        (tips.to_matrix(), choices, plotted)
    };
    let (tips, choices, _) = get_circle(&generate_normal_matrix(50, 30, 1), Vec::new());
    assert!(tips.nrows() == 30 && choices.is_none());

    // The constant column is dropped, which shifts the indices of the others.
    let mut values = generate_normal_matrix(50, 40, 1);
    values.column_mut(0).fill(1.0);
    let (tips, choices, _) = get_circle(&values, vec![999]);
    let choices = choices.unwrap();
    assert_eq!(tips.nrows(), 12);
    assert!(choices.indices.0[..12].iter().all(|&index| choices.drawn_indices.contains(&(index as usize))));

    let (tips, choices, plotted) = get_circle(&values, vec![39, 5, 999]);
    assert_eq!(choices.unwrap().drawn_indices, [5, 39]);
    let expected = Matrix::from_fn(2, 2, |row, axis| {
        compute_correlation(get_column(&values, [5, 39][row]), get_column(&plotted, axis))
    });
    assert_matrix_close(&tips, &expected, 1e-9);
}

#[test]
fn scree_plot_has_at_least_m_eigenvalues() {
    for (dataset, method, rank, id) in [
        ("digits", "pca", 40, "scree"),
        ("digits", "svd", 40, "scree"),
        ("documents", "svd", 25, "scree"),
        ("wine", "kpca", 70, "scree"),
        ("digits", "kpca", 40, "denoising-scree"),
    ] {
        let (diagnostic, _) =
            get_diagnostic(&load_dataset(dataset), method, options!("rank": rank), id, ViewRequest::default());
        let ChartData::Spectrum(spectrum) = diagnostic.data else { panic!("expected a spectrum") };
        assert!(spectrum.values.0.len() >= rank, "{method} on {dataset}");
        assert_eq!(spectrum.component_count, rank);
    }
}

#[test]
fn pairs_plot_extends_the_plotted_axes_like_a_fit_with_more_dims() {
    let values = generate_normal_matrix(100, 6, 1)
        .map_with_location(|row, column, value| value + ((row % 5) * column % 7) as f64);
    let labels: Vec<String> = (0..100).map(|row| format!("class {}", row % 5)).collect();
    let table = create_labeled_table(&values, Some(&labels));
    for method in ["pca", "svd", "kpca", "mds", "lda", "kda"] {
        let request = ViewRequest { alignment: vec![1.0, 0.0, 0.0, -1.0], ..Default::default() };
        let (diagnostic, plotted) = get_diagnostic(&table, method, options!(), "pairs-plot", request);
        let points = get_pairs_points(&diagnostic);
        assert_eq!(points.columns(0, 2), plotted, "{method}");
        let mut expected = compute_coordinates(&table, method, options!("dims": 4));
        expected.column_mut(1).neg_mut();
        assert_matrix_close(&points, &expected, 1e-6);
    }
}

#[test]
fn pairs_plot_follows_the_rotation_of_an_embedding() {
    let request = ViewRequest { alignment: vec![0.6, -0.8, 0.0, 0.8, 0.6, 0.0, 0.0, 0.0, 1.0], ..Default::default() };
    let (diagnostic, plotted) =
        get_diagnostic(&load_dataset("iris"), "tsne", options!("dims": 3), "pairs-plot", request);
    assert_eq!(get_pairs_points(&diagnostic), plotted);
}

#[test]
fn pairs_plot_needs_three_axes_and_is_never_the_first_section() {
    let get_position = |dataset, method| {
        let scene = get_scene(&load_dataset(dataset), method, options!(), &ViewRequest::default());
        scene.sections.iter().position(|section| section.id == Section::PairsPlot)
    };
    assert!(get_position("iris", "pca").unwrap() > 0);
    for (dataset, method) in [("iris", "tsne"), ("iris", "lda"), ("cloud", "pca")] {
        assert_eq!(get_position(dataset, method), None, "{method} on {dataset}");
    }
}
