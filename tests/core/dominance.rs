//! The check after a fit for one row, or one id-like column, that carries the first axis.

use std::rc::Rc;

use super::support::*;
use crate::fit::{Fit, reduce};
use crate::table::{Role, Table};
use crate::workspace::{ViewRequest, Workspace};

fn create_table_with_outlier(row_count: usize) -> Rc<Table> {
    let mut values = generate_normal_matrix(row_count, 4, 1);
    values.row_mut(3).fill(500.0);
    create_table(&values)
}

#[test]
fn dominant_row_is_named_and_its_action_removes_the_doubt() {
    let table = create_table_with_outlier(30);
    let mut workspace = Workspace::new(table.clone());
    workspace.configure("pca", &options!("exclude": "1"));
    let snapshot = workspace.get_snapshot(&ViewRequest::default(), None);
    let text = "One row, “Row 4”, carries nearly all of the first axis.";
    assert_eq!(snapshot.doubts[0].message.to_string(), text);
    assert_eq!(snapshot.doubts[0].actions[0].excluded_rows, [3]);
    assert_eq!(snapshot.warnings, ["Excluded 1 row."]);
    assert_eq!(reduce(&table, "pca", &options!()).unwrap().warnings, [text]);
    assert_eq!(fit_method(&table, "pca", options!("exclude": "4")).list_doubts(), []);
}

#[test]
fn dominant_column_is_named_only_if_it_resembles_ids() {
    let list_doubts = |get_value: fn(usize) -> f64, scaling: &str| {
        let mut values = generate_normal_matrix(40, 4, 1);
        (0..40).for_each(|row| values[(row, 2)] = get_value(row));
        fit_method(&create_table(&values), "pca", options!("scaling": scaling)).list_doubts()
    };
    let id_generators: [fn(usize) -> f64; 3] =
        [|row| row as f64, |row| (row * 37 % 101 + 5000) as f64, |row| (row % 7 * 1000 + 900_000) as f64];
    for get_id in id_generators {
        let doubts = list_doubts(get_id, "none");
        assert_eq!(doubts[0].columns, ["x3"]);
        assert_eq!(doubts[0].actions[0].roles["x3"], Role::Ignored);
        assert_eq!(list_doubts(get_id, "standard"), []);
    }
    assert_eq!(list_doubts(|row| row as f64 * 10.25, "none"), []);
    assert_eq!(list_doubts(|row| (row % 9 * 100) as f64, "none"), []);
}

#[test]
fn tiny_and_ordinary_tables_raise_no_doubt() {
    assert_eq!(fit_method(&create_table_with_outlier(5), "pca", options!()).list_doubts(), []);
    for seed in 0..100 {
        let table = create_table(&generate_normal_matrix(3 + seed % 20, 2 + seed % 7, seed as u64));
        assert_eq!(fit_method(&table, "pca", options!()).list_doubts(), [], "seed {seed}");
    }
}

#[test]
fn iterative_fit_raises_a_doubt_only_at_its_last_step() {
    let mut fit = Fit::start(&create_table_with_outlier(30), "smacof", &options!()).unwrap();
    while !fit.done() {
        assert_eq!(fit.list_doubts(), []);
        fit.step().unwrap();
    }
    assert_eq!(fit.list_doubts().len(), 1);
}
