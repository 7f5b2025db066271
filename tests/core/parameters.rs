//! Validation of options and of matrix inputs.

use super::support::*;
use crate::table::Table;

#[test]
fn invalid_value_error_names_the_label_and_the_value() {
    let iris = load_dataset("iris");
    for (options, message) in [
        (options!("dims": 0), "“Dimensions” must be a whole number from 1 up, not 0."),
        (options!("dims": 1.5), "“Dimensions” must be a whole number from 1 up, not 1.5."),
        (options!("gamma": -1), "“Gamma” must be a number above zero, not -1."),
        (options!("gamma": "NaN"), "“Gamma” must be a number above zero, not “NaN”."),
        (options!("scaling": "z"), "“Scaling” must be one of none, standard, minmax, not “z”."),
        (options!("noise": 2), "“Pixel noise” must be a number from 0 to 1, not 2."),
    ] {
        assert_eq!(get_fit_error(&iris, "kpca", options), message);
    }
    assert!(get_fit_error(&iris, "pcaa", options!()).starts_with("There is no method “pcaa”. Choose from: pca,"));
}

#[test]
fn options_accept_text_values_and_null() {
    let iris = load_dataset("iris");
    let parsed = compute_coordinates(&iris, "pca", options!("dims": "3", "whiten": "true", "scaling": null));
    assert_eq!(parsed, compute_coordinates(&iris, "pca", options!("dims": 3, "whiten": true)));
}

#[test]
fn matrix_inputs_are_validated() {
    let get_error = |values: &[f64], rows, columns, labels: Option<&[String]>| {
        Table::from_matrix(values, rows, columns, labels).unwrap_err().to_string()
    };
    assert_eq!(get_error(&[1.0; 5], 2, 3, None), "Expected 6 values, but got 5.");
    assert_eq!(get_error(&[1.0; 4], 2, 2, Some(&["a".to_owned()])), "Expected 2 labels, but got 1.");
    assert_eq!(get_error(&[1.0, 2.0, f64::INFINITY, 4.0], 2, 2, None), "Row 2 of column “x1” is not a finite number.");
    assert!(get_error(&[], usize::MAX, 2, None).contains("100,000,000 cells"));

    let fitted = fit_method(&load_dataset("iris"), "pca", options!());
    assert_eq!(
        fitted.project(&generate_normal_matrix(2, 3, 1)).unwrap_err().to_string(),
        "Expected 4 values a row, but got 3."
    );
    assert!(fitted.reconstruct(0, None).is_err());
}
