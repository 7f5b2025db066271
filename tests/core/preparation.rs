//! Each preprocessing option, compared with the equivalent operation on a matrix.

use std::rc::Rc;

use super::reader::read_file;
use super::support::*;
use crate::linalg::Matrix;
use crate::params::Options;
use crate::table::{Role, Table};

/// Returns the preprocessed values without the scaling, by reconstructing them from a full-rank PCA.
fn preprocess(table: &Rc<Table>, options: Options) -> Matrix {
    fit_method(table, "pca", options).reconstruct(100, None).unwrap()
}

fn make_incomplete_matrix() -> Matrix {
    generate_normal_matrix(20, 4, 1).map_with_location(|row, column, value| {
        let is_missing = (column == 3 && row > 2) || (column == 0 && row % 10 == 0);
        if is_missing { f64::NAN } else { value }
    })
}

#[test]
fn drop_rows_policy_drops_sparse_column_first() {
    let model = fit_method(&create_table(&make_incomplete_matrix()), "pca", options!("missing": "rows"));
    assert_eq!(
        model.report().unwrap().warnings,
        ["Left out 2 rows with gaps.", "Left out 1 column with too many gaps: “x4”."]
    );
    let complete_cases = make_incomplete_matrix().remove_column(3).remove_rows_at(&[0, 10]);
    assert_matrix_close(
        &model.coordinates().unwrap(),
        &compute_coordinates(&create_table(&complete_cases), "pca", options!()),
        1e-12,
    );
    assert_eq!(model.report().unwrap().rows.0[9], 11);
}

#[test]
fn drop_columns_policy_keeps_every_row() {
    for (max_missing_fraction, expected_columns) in [(0.2, vec![0, 1, 2]), (0.0, vec![1, 2])] {
        let actual = compute_coordinates(
            &create_table(&make_incomplete_matrix()),
            "pca",
            options!("missing": "columns", "sparseShare": max_missing_fraction),
        );
        assert_matrix_close(
            &actual,
            &compute_coordinates(
                &create_table(&make_incomplete_matrix().select_columns(&expected_columns)),
                "pca",
                options!(),
            ),
            1e-12,
        );
    }
}

#[test]
fn low_rank_imputation_recovers_low_rank_matrix() {
    let complete = (generate_normal_matrix(60, 2, 1) * generate_normal_matrix(2, 8, 2)).add_scalar(5.0);
    let incomplete = create_table(
        &complete.map_with_location(|row, column, value| if (3 * row + column) % 11 == 0 { f64::NAN } else { value }),
    );
    assert_matrix_close(&preprocess(&incomplete, options!("missing": "lowrank")), &complete, 0.01);
    assert!((preprocess(&incomplete, options!()) - complete).amax() > 1.0);
    assert!(has_warning(&fit_method(&incomplete, "pca", options!("missing": "lowrank")), "from a fit of rank 2"));
}

#[test]
fn row_normalization_precedes_logarithm() {
    let counts = create_table(&Matrix::from_row_slice(3, 2, &[1.0, 3.0, 5.0, 5.0, 0.0, 40.0]));
    let equal_sums = Matrix::from_row_slice(3, 2, &[2.5, 7.5, 5.0, 5.0, 0.0, 10.0]);
    assert_matrix_close(&preprocess(&counts, options!("normalise": "sum")), &equal_sums, 1e-12);
    assert_matrix_close(
        &preprocess(&counts, options!("normalise": "sum", "transform": "log1p")),
        &equal_sums.map(f64::ln_1p),
        1e-12,
    );
    assert_close(
        &preprocess(&counts, options!("normalise": "length")).row_iter().map(|row| row.norm()).collect::<Vec<_>>(),
        &[1.0; 3],
        1e-12,
    );
    assert!(get_fit_error(&counts, "pca", options!("transform": "log")).starts_with("“x1” is 0 for “Row 3”"));
    assert_matrix_close(
        &preprocess(&counts, options!("transform": "log", "exclude": "3")),
        &Matrix::from_row_slice(2, 2, &[1.0, 3.0, 5.0, 5.0]).map(f64::ln),
        1e-12,
    );
}

#[test]
fn feature_selection_uses_variance_before_scaling() {
    let wine = load_dataset("wine");
    let selected_columns = create_table(&get_features(&wine).select_columns(&[3, 4, 12]));
    assert_matrix_close(
        &compute_coordinates(&wine, "pca", options!("top": 3)),
        &compute_coordinates(&selected_columns, "pca", options!()),
        1e-12,
    );
}

#[test]
fn categorical_columns_are_one_hot_encoded() {
    let plants = read_file("height,soil\n1.5,clay\n2.5,sand\n2,clay\n4,peat");
    let expected =
        Matrix::from_row_slice(4, 4, &[1.5, 1.0, 0.0, 0.0, 2.5, 0.0, 1.0, 0.0, 2.0, 1.0, 0.0, 0.0, 4.0, 0.0, 0.0, 1.0]);
    assert_matrix_close(
        &preprocess(&plants.with_roles(&[("soil".into(), Role::Feature)].into()).unwrap().into(), options!()),
        &expected,
        1e-12,
    );
    assert_matrix_close(&preprocess(&plants.into(), options!("oneHot": true)), &expected, 1e-12);
}

#[test]
fn excluded_rows_are_omitted_from_fit() {
    let result = fit_method(&load_dataset("iris"), "pca", options!("exclude": "1-50,52,900")).report().unwrap();
    let expected_rows: Vec<usize> = [50].into_iter().chain(52..150).collect();
    assert!(result.rows.0.iter().map(|&row| row as usize).eq(expected_rows.iter().copied()));
    let expected = compute_coordinates(
        &create_table(&get_features(&load_dataset("iris")).select_rows(&expected_rows)),
        "pca",
        options!("scaling": "none"),
    );
    assert_close(&result.coordinates.0, expected.transpose().as_slice(), 1e-12);
    for (dataset, method, expected_row_count) in [("cities", "mds", 18), ("documents", "svd", 298)] {
        assert_eq!(
            compute_coordinates(&load_dataset(dataset), method, options!("exclude": "2-3")).nrows(),
            expected_row_count
        );
    }
    assert!(get_fit_error(&load_dataset("iris"), "pca", options!("exclude": "0")).contains("row numbers from 1 up"));
    assert!(get_fit_error(&load_dataset("iris"), "pca", options!("exclude": "2-150")).starts_with("At least 2 rows"));
}

#[test]
fn new_table_is_transformed_with_fitted_pipeline() {
    let training_table =
        read_file("a,b,c,soil\n1.5,20,3,clay\n2.5,31,1,sand\n2,12,0,clay\n4,50,9,sand\n3,11,2,peat").into();
    let model = fit_method(&training_table, "pca", options!("normalise": "sum", "transform": "log1p", "oneHot": true));
    let new_table = read_file("soil,extra,c,b,a\nsand,7,9,50,4\nclay,8,3,20,1.5");
    assert_matrix_close(
        &model.project_table(&new_table).unwrap(),
        &model.coordinates().unwrap().select_rows(&[3, 0]),
        1e-12,
    );
    assert_eq!(model.project_table(&read_file("a,b\n1.5,2\n3,4")).unwrap_err().to_string(), "There is no column “c”.");
}
