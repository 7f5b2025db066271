//! Correlation, covariance and similarity matrices: recognizing them, and PCA and MDS of them against NumPy.

use std::rc::Rc;

use super::contract::assert_diagnostics_are_finite;
use super::reader::read_file;
use super::support::*;
use crate::export::{generate_methods_text, generate_script};
use crate::io::read_table;
use crate::linalg::{Matrix, compute_symmetric_eigenpairs};
use crate::table::{InputKind, Table};
use crate::workspace::{TableRequest, ViewRequest, Workspace};

const CORRELATIONS: &str =
    ",a,b,c,d,e\na,1,.5,-.2,.1,.3\nb,.5,1,.3,.2,0\nc,-.2,.3,1,.4,.1\nd,.1,.2,.4,1,.6\ne,.3,0,.1,.6,1";

fn read_matrix(matrix: &Matrix) -> Rc<Table> {
    let mut text: String = (0..matrix.ncols()).map(|column| format!(",v{column}")).collect();
    for (index, row) in matrix.row_iter().enumerate() {
        text += &format!("\nv{index}{}", row.iter().map(|value| format!(",{value}")).collect::<String>());
    }
    read_file(text).into()
}

#[test]
fn pca_and_mds_of_a_matrix_match_numpy() {
    let fixture = load_fixture("matrices");
    for name in ["correlation", "covariance", "indefinite"] {
        let expected = &fixture[name];
        let table = read_matrix(&parse_matrix(&expected["matrix"]));
        let eigenvalues = parse_numbers(&expected["eigenvalues"]);
        let trace: f64 = eigenvalues.iter().sum();
        let fit = fit_method(&table, "pca", options!());
        let report = fit.report().unwrap();
        assert_close(&report.explained_variance.unwrap(), &eigenvalues[..2], 1e-8);
        assert_close(
            &report.explained_variance_ratio.unwrap(),
            &[eigenvalues[0] / trace, eigenvalues[1] / trace],
            1e-8,
        );
        let loadings = parse_matrix(&expected["loadings"]);
        assert_matrix_close_up_to_sign(&get_loadings(&fit), &loadings, 1e-8);
        let points = loadings.map_with_location(|_, axis, loading| loading * eigenvalues[axis].sqrt());
        assert_matrix_close_up_to_sign(&fit.coordinates().unwrap(), &points, 1e-8);
        assert_eq!(has_warning(&fit, "negative eigenvalues"), eigenvalues[4] < 0.0, "{name}");
        assert_diagnostics_are_finite(&fit, name);
        assert_matrix_close_up_to_sign(
            &compute_coordinates(&table, "mds", options!()),
            &parse_matrix(&expected["mds"]),
            1e-8,
        );
        assert_diagnostics_are_finite(&fit_method(&table, "smacof", options!()), name);
    }
    assert!(parse_numbers(&fixture["indefinite"]["eigenvalues"])[4] < 0.0);
}

#[test]
fn pca_of_a_covariance_matrix_equals_pca_of_its_samples() {
    // The last size is solved by iteration, and its matrix is singular.
    for (seed, size) in [(1, 3), (2, 12), (3, 130)] {
        let samples = center_columns(generate_normal_matrix(60, size, seed));
        let covariances = samples.transpose() * &samples / 59.0;
        let expected = fit_method(&create_table(&samples), "pca", options!("scaling": "none"));
        let fit = fit_method(&read_matrix(&covariances), "pca", options!());
        assert_matrix_close(&get_loadings(&fit), &get_loadings(&expected), 1e-5);
        assert_eq!(fit.report().unwrap().axes, expected.report().unwrap().axes);
        assert!(!has_warning(&fit, "negative"));
    }
}

#[test]
fn every_layout_of_a_correlation_matrix_gives_the_same_table() {
    let expected = get_features(&read_file(CORRELATIONS));
    for text in [
        CORRELATIONS,
        "a,b,c,d,e\n1,.5,-.2,.1,.3\n.5,1,.3,.2,0\n-.2,.3,1,.4,.1\n.1,.2,.4,1,.6\n.3,0,.1,.6,1",
        "1,.5,-.2,.1,.3\n.5,1,.3,.2,0\n-.2,.3,1,.4,.1\n.1,.2,.4,1,.6\n.3,0,.1,.6,1",
        ",a,b,c,d,e\na,1,,,,\nb,.5,1,,,\nc,-.2,.3,1,,\nd,.1,.2,.4,1,\ne,.3,0,.1,.6,1",
        ",a,b,c,d,e\na,1,0,0,0,0\nb,.5,1,0,0,0\nc,-.2,.3,1,0,0\nd,.1,.2,.4,1,0\ne,.3,0,.1,.6,1",
        ",a,b,c,d,e\na,1,.5,-.2,.1,.3\nb,,1,.3,.2,0\nc,,,1,.4,.1\nd,,,,1,.6\ne,,,,,1",
        ",a,b,c,d,e\na,-,,,,\nb,.5,-,,,\nc,-.2,.3,-,,\nd,.1,.2,.4,-,\ne,.3,0,.1,.6,-",
        "1\n.5 1\n-.2 .3 1\n.1 .2 .4 1\n.3 0 .1 .6 1",
    ] {
        let table = read_file(text);
        assert_eq!(table.kind(), InputKind::Similarities, "{text}");
        assert_eq!(get_features(&table), expected, "{text}");
        let replayed = read_table(text.as_bytes(), "test", &table.source.unwrap().resolved_options).unwrap();
        assert_eq!(get_features(&replayed), expected, "{text}");
    }
}

#[test]
fn covariances_and_percentages_are_recognized_and_other_square_tables_are_not() {
    for text in [
        ",a,b,c\na,100,91.5,40\nb,91.7,100,42\nc,40,42,100",
        ",a.x,X2,c\na-x,4,1,-2\n2,1,9,.5\nc,-2,.5,3",
        ",a,b,c,d\na,4,,,\nb,1,9,,\nc,-2,.5,3,\nd,1,1,1,7",
    ] {
        assert_eq!(read_file(text).kind(), InputKind::Similarities, "{text}");
    }
    for text in [
        // A confusion matrix, one-hot rows, a cumulative scale, trade flows, and an asymmetric table.
        ",a,b,c\na,500,1,0\nb,2,480,1\nc,0,3,510",
        "a,b,c\n1,0,0\n0,1,0\n0,0,1",
        "a,b,c,d\n1,0,0,0\n1,1,0,0\n1,1,1,0\n1,1,1,1",
        ",a,b,c\na,2,7,5\nb,7,3,9\nc,5,9,1",
        "a,b,c\n1,.2,.3\n.7,1,.1\n.9,.5,1",
    ] {
        assert_eq!(read_file(text).kind(), InputKind::Features, "{text}");
    }
}

#[test]
fn options_override_the_recognition() {
    let read_kind = |text: &str, options| read_table(text.as_bytes(), "test", &options).map(|table| table.kind());
    let table = read_file(CORRELATIONS);
    let note = table.notes.iter().find(|note| note.message.to_string().contains("correlation")).unwrap();
    assert_eq!(read_kind(CORRELATIONS, note.actions[0].options.clone()), Ok(InputKind::Features));
    assert_eq!(read_kind(CORRELATIONS, options!("reader": 1)), Ok(InputKind::Features));
    let flows = ",a,b,c\na,2,7,5\nb,7,3,9\nc,5,9,1";
    assert_eq!(read_kind(flows, options!("similarities": true)), Ok(InputKind::Similarities));
    assert!(read_kind("a,b\n1,2\n3,4\n5,7\n2,2", options!("similarities": true)).is_err());
}

#[test]
fn missing_similarity_is_named_and_its_row_can_be_excluded() {
    let table = read_file(CORRELATIONS.replace(".6", "NA")).into();
    assert!(get_fit_error(&table, "pca", options!()).starts_with("The similarity of “d” and “e” is missing."));
    let fit = fit_method(&table, "pca", options!("exclude": "4"));
    let submatrix = get_features(&table).remove_row(3).remove_column(3);
    let expected = compute_symmetric_eigenpairs(&submatrix).unwrap().values;
    assert_close(&fit.report().unwrap().explained_variance.unwrap(), &expected[..2], 1e-12);
    assert_eq!(get_loadings(&fit).row(3).norm(), 0.0);
}

#[test]
fn page_and_exports_describe_the_similarities() {
    let table: Rc<Table> = read_file(CORRELATIONS).into();
    for (method, phrase, code) in
        [("pca", "square roots of the eigenvalues", "eigh(S)"), ("mds", "became the distance", "2 * S")]
    {
        let fit = fit_method(&table, method, options!());
        assert!(generate_methods_text(&fit, "test").contains(phrase));
        assert!(generate_script(&fit, "test").unwrap().unwrap().contains(code));
        let mut workspace = Workspace::new(table.clone());
        workspace.configure(method, &options!());
        let snapshot = workspace.get_snapshot(&ViewRequest::default(), None);
        assert_eq!(snapshot.error, None);
        assert_eq!(snapshot.input_chart.unwrap().title, "Similarity matrix");
        for kind in workspace.get_export_capabilities("test").unwrap().tables {
            let request = TableRequest { kind: Some(kind), ..TableRequest::default() };
            assert!(parse_csv(&workspace.export_table(&request).unwrap()).len() > 2);
        }
        let cleaned = parse_csv(&crate::export::export_cleaned_table(&fit).unwrap());
        assert_eq!(get_last_columns(&cleaned, 5), get_features(&table));
    }
}
