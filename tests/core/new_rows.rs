//! Projected new rows in the exported coordinates.

use std::rc::Rc;

use super::support::*;
use crate::diagnostics::{ChartData, Mark};
use crate::io::read_table;
use crate::linalg::Matrix;
use crate::table::Table;
use crate::workspace::{TableRequest, ViewRequest, Workspace};

const NEW_FLOWERS: &str = "flower,species,petal width,petal length,sepal width,sepal length\n\
    =Ann,setosa,0.2,1.4,3.5,5.1\nBea,hybrid,2.1,5.5,3.0,6.5\nCat,setosa,0.3,1.6,3.1,4.8\n";
/// The rows of `NEW_FLOWERS`, in the column order of iris.
const NEW_VALUES: [f64; 12] = [5.1, 3.5, 1.4, 0.2, 6.5, 3.0, 5.5, 2.1, 4.8, 3.1, 1.6, 0.3];

fn read_csv(text: &str) -> Rc<Table> {
    read_table(text.as_bytes(), "table.csv", &options!()).unwrap().into()
}

fn create_workspace(table: Rc<Table>, method: &str, new_rows: Option<&str>) -> Workspace {
    let mut workspace = Workspace::new(table);
    workspace.new_rows = new_rows.map(read_csv);
    workspace.configure(method, &options!());
    while !workspace.step_toward(usize::MAX) {}
    workspace
}

fn export_coordinates(workspace: &Workspace, request: &TableRequest) -> Vec<Vec<String>> {
    parse_csv(&workspace.export_table(request).unwrap())
}

#[test]
fn exported_new_rows_equal_their_projection_and_their_plotted_position() {
    let iris = load_dataset("iris");
    for method in ["pca", "kpca", "lda"] {
        let workspace = create_workspace(iris.clone(), method, Some(NEW_FLOWERS));
        // The plot has the second component on x, mirrored.
        let axes = vec![1, 0];
        let alignment = vec![-1.0, 0.0, 0.0, 1.0];
        let request = TableRequest { axes: axes.clone(), alignment: alignment.clone(), ..Default::default() };
        let records = export_coordinates(&workspace, &request);
        assert_eq!(records.len(), 1 + 150 + 3);
        let actual = get_last_columns(&records, 2).rows(150, 3).into_owned();

        let new_values = Matrix::from_row_slice(3, 4, &NEW_VALUES);
        let mut expected = fit_method(&iris, method, options!()).project(&new_values).unwrap();
        expected.column_mut(1).neg_mut();
        assert_matrix_close(&actual, &expected, 1e-12);

        let scene = workspace.get_snapshot(&ViewRequest { axes, alignment, ..Default::default() }, None).scene.unwrap();
        let overlay = scene.overlays.into_iter().find(|overlay| overlay.id == "guests").unwrap();
        let ChartData::Geometry { marks, .. } = overlay.figure.unwrap().data else { panic!("expected geometry") };
        let [Mark::NewRows { points, .. }] = &marks[..] else { panic!("expected one mark of new rows") };
        assert_matrix_close(&points.to_matrix(), &actual.select_columns(&[1, 0]), 1e-12);
    }
}

#[test]
fn new_rows_are_marked_and_keep_their_names_and_labels() {
    let workspace = create_workspace(load_dataset("iris"), "pca", Some(NEW_FLOWERS));
    let records = export_coordinates(&workspace, &TableRequest::default());
    assert_eq!(records[0], ["row", "flower", "species", "source", "PC1", "PC2"]);
    assert_eq!(records[150][..4], ["150", "", "virginica", "fitted"]);
    assert_eq!(records[151][..4], ["1", "'=Ann", "setosa", "new"]);
    assert_eq!(records[152][..4], ["2", "Bea", "hybrid", "new"]);
}

#[test]
fn names_under_another_heading_share_the_name_column() {
    let table = read_csv("town,kind,a,b\nAsh,x,1.5,2.5\nElm,y,2.5,1.1\nOak,x,4.2,3.3\nYew,y,0.1,0.7\n");
    let workspace = create_workspace(table, "pca", Some("village,b,a\nFir,1.5,2.2\nBox,0.4,3.1\n"));
    let records = export_coordinates(&workspace, &TableRequest::default());
    assert_eq!(records[0][..4], ["row", "town", "kind", "source"]);
    assert_eq!(records[5][..4], ["1", "Fir", "", "new"]);
}

#[test]
fn new_rows_that_cannot_be_projected_leave_the_export_unchanged() {
    for (method, new_rows) in [("mds", NEW_FLOWERS), ("pca", "a,b\n1.5,2.5\n3.5,4.1\n")] {
        let [actual, expected] = [Some(new_rows), None].map(|new_rows| {
            export_coordinates(&create_workspace(load_dataset("iris"), method, new_rows), &TableRequest::default())
        });
        assert_eq!(actual, expected);
        assert_eq!(actual[0].len(), 4);
    }
}
