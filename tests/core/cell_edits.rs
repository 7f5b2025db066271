//! Edited cells, the card that shows them, and the typed data set.

use std::rc::Rc;

use super::support::*;
use crate::diagnostics::cell_grid::{self, CellGrid};
use crate::diagnostics::{ChartData, Diagnostic, LazyDiagnostic, Placement, Section};
use crate::io::{datasets, read_table};
use crate::linalg::Matrix;
use crate::params::Options;
use crate::table::{CellEdit, Role, Table};
use crate::workspace::{ViewRequest, Workspace};
use crate::{generate_methods_text, generate_script};

fn create_edit(row: usize, column: &str, value: f64) -> CellEdit {
    CellEdit { row, column: column.into(), value }
}

fn edit_dataset(id: &str, edits: &[CellEdit]) -> Rc<Table> {
    load_dataset(id).with_cells(edits).unwrap().into()
}

fn get_grid(diagnostic: Diagnostic) -> CellGrid {
    let ChartData::Cells(grid) = diagnostic.data else { panic!("expected a grid of cells") };
    grid
}

fn build_card(table: &Rc<Table>, method: &str, options: Options, focused_rows: Vec<usize>) -> Diagnostic {
    let fit = fit_method(table, method, options);
    cell_grid::create_card(table, fit.data.options.clone(), focused_rows).unwrap().build().unwrap()
}

#[test]
fn edited_table_fits_like_a_table_that_holds_the_new_values() {
    let values = generate_normal_matrix(12, 4, 3);
    let edited: Rc<Table> =
        create_table(&values).with_cells(&[create_edit(2, "x3", 9.0), create_edit(11, "x1", f64::NAN)]).unwrap().into();
    let mut expected_values = values;
    expected_values[(2, 2)] = 9.0;
    expected_values[(11, 0)] = f64::NAN;
    let expected = compute_coordinates(&create_table(&expected_values), "pca", options!("exclude": "1"));
    assert_eq!(compute_coordinates(&edited, "pca", options!("exclude": "1")), expected);
    assert!(has_warning(&fit_method(&edited, "pca", options!()), "Edited 2 cells."));
}

#[test]
fn with_cells_keeps_the_first_original_and_forgets_a_restored_cell() {
    let table = edit_dataset("ratings", &[create_edit(0, "Aelita", 0.0), create_edit(0, "Aelita", 1.0)]);
    assert_eq!(table.edited_cells.iter().map(|cell| cell.original_value).collect::<Vec<_>>(), [4.0]);
    assert!(table.with_cells(&[create_edit(0, "Aelita", 4.0)]).unwrap().edited_cells.is_empty());
}

#[test]
fn with_cells_keeps_a_distance_matrix_symmetric() {
    let table = edit_dataset("cities", &[create_edit(0, "x3", 1000.0), create_edit(2, "x1", 900.0)]);
    let mut expected = get_features(&load_dataset("cities"));
    expected[(0, 2)] = 900.0;
    expected[(2, 0)] = 900.0;
    assert_eq!(get_features(&table), expected);
    let paragraph = generate_methods_text(&fit_method(&table, "mds", options!()), "cities");
    assert!(paragraph.contains("Edited 1 cell (“Amsterdam” of Berlin from 574 to 900)."), "{paragraph}");
    let grid = get_grid(build_card(&table, "mds", options!("exclude": "2"), vec![11]));
    assert!(grid.is_symmetric);
    assert_eq!(grid.rows, [0, 2, 3, 4, 5, 11]);
    assert_eq!(grid.row_labels, grid.column_labels);
    assert_eq!([grid.cells.values.0[1], grid.original_cells.values.0[1]], [900.0, 574.0]);
}

#[test]
fn with_cells_edits_numbers_of_any_role() {
    let table = read_table(b"a,b,c\n1,5,2\n2,6,1\n1,8,7", "t.csv", &options!()).unwrap();
    let labeled = table.with_roles(&[("a".into(), Role::Label)].into()).unwrap();
    let edited = labeled.with_cells(&[create_edit(0, "a", 3.0)]).unwrap();
    let column = edited.column("a").unwrap();
    assert_eq!(column.role, Role::Label);
    assert_eq!(column.categories().unwrap().levels, ["1", "2", "3"]);
    assert_eq!(edited.cells(&[0, 1, 2], &[0]), [["3"], ["2"], ["1"]]);
}

#[test]
fn with_cells_rejects_a_cell_that_cannot_hold_the_value() {
    let table = load_dataset("ratings");
    for (edit, expected) in [
        (create_edit(0, "Nosferatu", 1.0), "no column “Nosferatu”"),
        (create_edit(9, "Aelita", 1.0), "an index below 9"),
        (create_edit(0, "viewer", 1.0), "holds text"),
        (create_edit(0, "Aelita", f64::INFINITY), "not a finite number"),
    ] {
        let actual = table.with_cells(&[edit]).unwrap_err().to_string();
        assert!(actual.contains(expected), "{actual}");
    }
}

#[test]
fn exports_state_and_hold_the_edits() {
    let fit = fit_method(&edit_dataset("ratings", &[create_edit(0, "Aelita", 0.25)]), "pca", options!());
    let paragraph = generate_methods_text(&fit, "ratings");
    assert!(paragraph.contains("Edited 1 cell (“Aelita” of Viewer A from 4 to 0.25)."), "{paragraph}");
    assert!(generate_script(&fit, "ratings").unwrap().unwrap().contains("1,5,5,0.25,0,0,0"));
}

#[test]
fn card_shows_a_corner_of_the_included_rows_with_clicked_and_edited_ones() {
    let table = edit_dataset("wine", &[create_edit(99, &load_dataset("wine").columns[1].name, 0.0)]);
    let card = build_card(&table, "pca", options!("exclude": "1-3,51"), vec![120, 50, 4]);
    assert!(card.caption.contains("first 5 of 13 columns. Shows 7 of 174 rows"), "{}", card.caption);
    let grid = get_grid(card);
    assert_eq!(grid.rows, [3, 4, 5, 6, 7, 99, 120]);
    for (actual, source) in [(&grid.cells, &table), (&grid.original_cells, &load_dataset("wine"))] {
        let expected = get_features(source).select_rows(&grid.rows).columns(0, 5).into_owned();
        assert_eq!(Matrix::from_row_slice(7, 5, &actual.values.0), expected);
    }
}

#[test]
fn card_precedes_the_worked_example_and_needs_one() {
    let fit = fit_method(&load_dataset("iris"), "pca", options!());
    let list_ids = |section| {
        let create_card = |section, id| LazyDiagnostic::new(Placement::Section(section), id, "", || unreachable!());
        let mut diagnostics = vec![create_card(Section::Fit, "first"), create_card(section, "second")];
        cell_grid::insert_card(&mut diagnostics, &fit.data, &[]);
        diagnostics.iter().map(|diagnostic| diagnostic.id).collect::<Vec<_>>()
    };
    assert_eq!(list_ids(Section::WorkedExample), ["first", "worked-data", "second"]);
    assert_eq!(list_ids(Section::Quality), ["first", "second"]);
}

#[test]
fn snapshot_keeps_the_open_card_if_an_edit_makes_preprocessing_fail() {
    let mut workspace = Workspace::new(edit_dataset("cities", &[create_edit(1, "x3", -1.0)]));
    workspace.configure("mds", &options!("exclude": "1"));
    let request = ViewRequest { section: Some(Section::WorkedExample), ..ViewRequest::default() };
    let snapshot = workspace.get_snapshot(&request, None);
    assert!(snapshot.error.unwrap().contains("negative"));
    assert_eq!(get_grid(snapshot.fallback_card.unwrap()).cells.values.0[..2], [0.0, -1.0]);
    assert!(workspace.get_snapshot(&ViewRequest::default(), None).fallback_card.is_none());
}

#[test]
fn typed_dataset_has_tidy_components_and_opens_on_its_card() {
    let table = load_dataset("typed");
    let fit = fit_method(&table, "pca", options!());
    assert_close(&get_spectrum(&fit).values.0, &[15.0, 2.5], 1e-12);
    assert_matrix_close_up_to_sign(&get_loadings(&fit), &Matrix::from_row_slice(2, 2, &[0.8, -0.6, 0.6, 0.8]), 1e-12);
    for method in ["pca", "lda", "isomap"] {
        let mut workspace = Workspace::new(table.clone());
        workspace.configure(method, &options!());
        let scene = workspace.get_snapshot(&ViewRequest::default(), None).scene.unwrap();
        assert_eq!(scene.cards[0].id, "worked-data", "{method}");
    }
}

#[test]
fn typed_dataset_reads_quoted_names_and_empty_cells_without_inference() {
    let table = generate_dataset("typed", &options!("csv": "name,\"a, b\",id,class\n1,-2.5,1,\n,,2,"));
    let summary = table.summary();
    let columns: Vec<_> = summary.columns.iter().map(|column| (column.name.as_str(), column.role)).collect();
    assert_eq!(columns, [("name", Role::Name), ("a, b", Role::Feature), ("id", Role::Feature)]);
    assert_eq!(summary.row_names.unwrap(), ["1", "Row 2"]);
    assert_eq!(table.cells(&[0, 1], &[1, 2]), [["-2.5", "1"], ["", "2"]]);
}

#[test]
fn typed_dataset_rejects_a_malformed_or_oversized_table() {
    for (csv, expected) in [
        (String::new(), "1 to 20 rows"),
        (format!("name,x,class{}", "\nA,1,a".repeat(21)), "not 21 rows"),
        (format!("name{0},class\nA{0},a", ",1".repeat(9)), "1 to 8 numbers"),
        ("name,x,class\nA,1".into(), "Expected 3 cells"),
        ("name,x,class\nA,one,a".into(), "not “one”"),
    ] {
        let actual = datasets::load("typed", &options!("csv": csv)).unwrap_err().to_string();
        assert!(actual.contains(expected), "{actual}");
    }
}
