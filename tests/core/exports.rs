//! Exported tables and the methods generate_methods_text agree with the page.

use std::rc::Rc;

use proptest::prelude::*;

use super::contract::list_fitted_methods;
use super::support::*;
use crate::diagnostics::{ChartData, Mark};
use crate::export::{ExportKind, export_csv, generate_methods_text};
use crate::fit::Fit;
use crate::io::read_table;
use crate::linalg::Matrix;
use crate::params::Options;
use crate::table::{Column, Role, Table};

fn export_table(fitted: &Fit, kind: ExportKind) -> Vec<u8> {
    export_csv(fitted, kind, &fitted.coordinates().unwrap(), &[], &[], None).unwrap()
}

fn read_test_table(bytes: &[u8], options: Options) -> Rc<Table> {
    read_table(bytes, "table", &options).unwrap().into()
}

/// Exports coordinates whose label column holds `labels`.
fn export_labels(labels: &[String]) -> Vec<u8> {
    let mut table = Table::clone(&create_table(&generate_normal_matrix(labels.len(), 2, 1)));
    table.columns.push(Column::new_categorical("label", Role::Label, labels.iter().map(Some)));
    export_table(&fit_method(&table.into(), "pca", options!()), ExportKind::Coordinates)
}

#[test]
fn exported_reconstructions_equal_the_plotted_ones() {
    let iris = load_dataset("iris");
    let means = get_features(&iris).row_mean();
    let mut checked_count = 0;
    for method in list_fitted_methods() {
        let fitted = fit_method(&iris, method.id, options!("scaling": "none"));
        let Ok(ChartData::Geometry { marks, .. }) = fitted.diagnostic("reconstruction").map(|card| card.data) else {
            continue;
        };
        let Mark::Residuals { positions, .. } = &marks[0] else { panic!("expected residuals") };
        let exported = get_last_columns(&parse_csv(&export_table(&fitted, ExportKind::Reconstructions)), 4);
        // The plot shows the three columns that vary most, centered.
        let centered = exported.map_with_location(|_, column, value| value - means[column]).select_columns(&[0, 2, 3]);
        assert!((centered - positions.to_matrix()).amax() < 1e-9, "{}", method.id);
        checked_count += 1;
    }
    assert_eq!(checked_count, 12);
}

#[test]
fn exported_mds_spectrum_holds_every_eigenvalue() {
    let points = generate_normal_matrix(60, 5, 1);
    let fitted = fit_method(&create_table(&points), "mds", options!("metric": "manhattan", "scaling": "none"));
    let centering = Matrix::identity(60, 60).add_scalar(-1.0 / 60.0);
    let squared_distances = Matrix::from_fn(60, 60, |i, j| (points.row(i) - points.row(j)).abs().sum().powi(2));
    let mut expected: Vec<f64> =
        (&centering * squared_distances * &centering * -0.5).symmetric_eigenvalues().data.into();
    expected.sort_by(|a, b| b.total_cmp(a));
    assert_close(
        get_last_columns(&parse_csv(&export_table(&fitted, ExportKind::Spectrum)), 1).as_slice(),
        &expected,
        1e-8,
    );
}

#[test]
fn cleaned_table_holds_whole_words_with_combining_marks() {
    let texts = ["हिन्दी और विज्ञान", "the Cafe\u{301}s·bars of Paris"];
    let table = Table::new(vec![Column::new_categorical("text", Role::Feature, texts.iter().map(Some))]);
    let records = parse_csv(&export_table(&fit_method(&table.into(), "svd", options!()), ExportKind::Cleaned));
    assert_eq!(records, [["row", "text"], ["1", texts[0]], ["2", "cafe\u{301}s bars paris"]]);
}

#[test]
fn exported_headers_keep_units_and_are_distinct() {
    let table =
        read_test_table(b"row,mass (g),mass (kg),PC1,PC2\na,1.5,2.5,1,2\nb,3.5,1.5,2,1\nc,4.5,7.5,4,4", options!());
    let fitted = fit_method(&table, "coordinates", options!("columns": ["mass (g)", "mass (kg)"]));
    assert_eq!(
        parse_csv(&export_table(&fitted, ExportKind::Coordinates))[0],
        ["row", "row (2)", "mass (g)", "mass (kg)"]
    );
    assert_eq!(
        parse_csv(&export_table(&fit_method(&table, "pca", options!()), ExportKind::Coordinates))[0][2..],
        ["PC1", "PC2"]
    );
}

#[test]
fn formula_guard_covers_inner_cells_and_full_width_signs() {
    let cases = [
        ("=1+1", "'=1+1"),
        ("x;=1+1", "x;'=1+1"),
        ("x\t @SUM(A1)", "x\t' @SUM(A1)"),
        ("x\n\"+1", "x\n'\"+1"),
        ("＝1+1", "'＝1+1"),
        ("x;－1", "x;'－1"),
        ("-1.5", "-1.5"),
        ("a-b; c=d", "a-b; c=d"),
    ];
    let records = parse_csv(&export_labels(&cases.map(|(label, _)| label.into())));
    let actual: Vec<&str> = records[1..].iter().map(|record| record[1].as_str()).collect();
    assert_eq!(actual, cases.map(|(_, expected)| expected));
}

proptest! {
    #![proptest_config(create_proptest_config(200))]

    #[test]
    fn no_cell_starts_a_formula_under_any_list_separator(labels in prop::collection::hash_set("[=+@＝;,\"' \t\r\na-]{1,6}", 8)) {
        let bytes = export_labels(&Vec::from_iter(labels));
        for delimiter in *b",;\t" {
            let mut reader = ::csv::ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(&bytes[..]);
            for record in reader.records().map(Result::unwrap) {
                let is_formula = |cell: &str| cell.trim().starts_with(['=', '+', '-', '@', '＝']) && cell.parse::<f64>().is_err();
                prop_assert!(!record.iter().any(is_formula), "{record:?}");
            }
        }
        let distinct: std::collections::HashSet<_> = parse_csv(&bytes).into_iter().skip(1).map(|record| record[1].clone()).collect();
        prop_assert_eq!(distinct.len(), 8);
    }
}

#[test]
fn paragraph_lists_each_excluded_row_once() {
    let cases = [
        ("7,3-5,4", "Excluded 4 rows (rows 3–5, row 7)."),
        ("900,2", "Excluded 1 row (row 2)."),
        ("101-999999,1-20", "Excluded 70 rows (rows 1–20, rows 101–150)."),
    ];
    for (exclude, expected) in cases {
        let text =
            generate_methods_text(&fit_method(&load_dataset("iris"), "pca", options!("exclude": exclude)), "Iris");
        assert!(text.contains(expected) && text.matches("Excluded").count() == 1, "{text}");
    }
    let named_table = read_test_table(b"name,x,y\np,1,2\nq,2,1\nr,4,4\ns,5,3\nt,0,1", options!());
    assert!(
        generate_methods_text(&fit_method(&named_table, "pca", options!("exclude": "4,1,4")), "t")
            .contains("Excluded 2 rows (p, s).")
    );
    assert!(
        !generate_methods_text(&fit_method(&named_table, "pca", options!("exclude": "9")), "t").contains("Excluded")
    );
}

#[test]
fn paragraph_states_how_the_table_was_read() {
    let describe = |table: Rc<Table>| generate_methods_text(&fit_method(&table, "pca", options!()), "t");
    let workbook = include_bytes!("../fixtures/workbook.xlsx");
    assert!(describe(read_test_table(workbook, options!("sheet": "2021"))).contains("sheet “2021”"));
    let text =
        describe(read_test_table(b"title\ngene,p,q,r\ng1,1.5,2,4\ng2,2,1.5,5", options!("transpose": true, "skip": 1)));
    assert!(text.contains("was transposed") && text.contains("read with: lines to skip = 1."), "{text}");
    assert!(
        describe(generate_dataset("swiss-roll", &options!("noise": 0.25))).contains("generated with: noise = 0.25.")
    );
    assert!(!describe(load_dataset("iris")).contains("The table"));
}
