//! Ill-conditioned and degenerate tables, fitted by every registered method.

use std::assert_matches;

use proptest::prelude::*;

use super::contract::{assert_diagnostics_are_finite, list_fitted_methods};
use super::support::*;
use crate::base::{Error, Result};
use crate::fit::Fit;
use crate::linalg::Matrix;
use crate::methods::Requirement;

fn create_labels(rows: usize, class: impl Fn(usize) -> usize) -> Vec<String> {
    (0..rows).map(|row| format!("class {}", class(row))).collect()
}

fn is_numerical_failure(error: &Error) -> bool {
    matches!(error, Error::Overflow { .. } | Error::DecompositionFailed { .. } | Error::NotPositiveDefinite { .. })
}

/// Runs to the end. A result must be finite, with a coordinate for every row; an error must be a complete sentence.
fn check_fit(values: &Matrix, labels: &[String], method: &str, scaling: &str, case: &str) -> Result<()> {
    let context = format!("{method} on {case}, scaling {scaling}");
    let result = Fit::start(&create_labeled_table(values, Some(labels)), method, &options!("scaling": scaling))
        .and_then(|mut fitted| {
            fitted.finish()?;
            let coordinates = fitted.coordinates()?;
            assert_eq!(coordinates.nrows(), values.nrows(), "{context}");
            assert!(center_columns(coordinates).amax() > 0.0, "{context}: all points coincide");
            assert_diagnostics_are_finite(&fitted, &context);
            Ok(())
        });
    if let Err(error) = &result {
        assert!(error.to_string().ends_with('.') && !is_numerical_failure(error), "{context}: {error}");
    }
    result
}

#[test]
fn fit_succeeds_on_ill_conditioned_input() {
    let base = generate_normal_matrix(40, 4, 1);
    let cases = [
        ("a constant column", base.clone().insert_column(1, 14.62)),
        ("timestamps", base.map_with_location(|_, j, value| if j == 0 { 1.7e12 + 10.0 * value } else { value })),
        ("tiny values", &base * 1e-30),
        ("huge values", &base * 1e30),
        ("very unequal units", base.map_with_location(|_, j, value| value * 1e4_f64.powi(j as i32))),
        ("dependent columns", &base * generate_normal_matrix(4, 9, 2)),
        ("one direction", generate_normal_matrix(40, 1, 3) * generate_normal_matrix(1, 4, 4)),
        ("more columns than rows", generate_normal_matrix(12, 60, 5)),
        ("duplicate rows", Matrix::from_fn(60, 4, |i, j| base[(i % 21, j)])),
        ("mostly one row", Matrix::from_fn(60, 4, |i, j| base[(i.saturating_sub(45), j)])),
        ("far-apart clusters", base.map_with_location(|i, _, value| value + 1000.0 * (i / 20) as f64)),
        ("an extreme outlier", base.map_with_location(|i, _, value| if i == 7 { 1e3 * value } else { value })),
    ];
    for method in list_fitted_methods() {
        for (case, values) in &cases {
            for scaling in ["none", "standard"] {
                let result = check_fit(values, &create_labels(values.nrows(), |row| row % 3), method.id, scaling, case);
                assert_eq!(result, Ok(()), "{} on {case}, scaling {scaling}", method.id);
            }
        }
        let result = check_fit(
            &base,
            &create_labels(40, |row| if row == 0 { 9 } else { row % 2 }),
            method.id,
            "standard",
            "a class of one row",
        );
        assert_eq!(result, Ok(()), "{}", method.id);
    }
}

#[test]
fn fit_succeeds_on_tiny_tables_that_meet_its_requirements() {
    for method in list_fitted_methods() {
        for (rows, columns, class_count) in [(2, 3, 2), (3, 3, 2), (2, 1, 2), (30, 1, 2), (30, 3, 1), (5, 2, 5)] {
            let case = format!("{rows} x {columns} with {class_count} classes");
            let result = check_fit(
                &generate_normal_matrix(rows, columns, 1),
                &create_labels(rows, |row| row % class_count),
                method.id,
                "standard",
                &case,
            );
            let lacks_input = method.requirements.iter().any(|need| match need {
                Requirement::Labels => class_count == 1,
                _ => columns == 1,
            });
            if lacks_input {
                assert_matches!(result, Err(Error::Unavailable { .. }), "{} on {case}", method.id);
            } else {
                assert_eq!(result, Ok(()), "{} on {case}", method.id);
            }
        }
    }
}

#[test]
fn fit_returns_error_for_degenerate_input() {
    for method in list_fitted_methods() {
        let get_error = |values: &Matrix| {
            check_fit(values, &create_labels(values.nrows(), |row| row % 2), method.id, "none", "degenerate input")
                .unwrap_err()
        };
        assert_eq!(get_error(&Matrix::repeat(20, 3, 14.62)), Error::ZeroVariance);
        assert_eq!(get_error(&generate_normal_matrix(1, 3, 1)), Error::TooFewRows { min_count: 2, actual: 1 });
        assert_matches!(get_error(&(generate_normal_matrix(20, 3, 1) * 1e200)), Error::ExtremeValues { .. });
    }
}

proptest! {
    #![proptest_config(create_proptest_config(60))]

    /// Few distinct values make ties, duplicates and constant columns common.
    #[test]
    fn fit_succeeds_or_returns_expected_error_on_small_tables_with_ties(rows in 2..9usize, columns in 1..5usize, seed: u64) {
        let values = generate_normal_matrix(rows, columns, seed).map(f64::round);
        let is_constant = values.column_iter().all(|column| column.min() == column.max());
        let has_constant_column = values.column_iter().any(|column| column.min() == column.max());
        for method in list_fitted_methods() {
            let result = check_fit(&values, &create_labels(rows, |row| row % 2), method.id, "none", &values.to_string());
            let is_expected = match &result {
                Ok(()) => !is_constant,
                Err(Error::ZeroVariance) => is_constant,
                Err(Error::Unavailable { .. }) => columns == 1 && method.requirements.contains(&Requirement::TwoBlocks),
                Err(Error::EmptyBlock) => method.requirements.contains(&Requirement::TwoBlocks) && has_constant_column,
                Err(Error::EqualClassMeans) => method.requirements.contains(&Requirement::Labels),
                Err(_) => false,
            };
            prop_assert!(is_expected, "{} on {values}: {result:?}", method.id);
        }
    }
}
