//! Helpers for the core's tests.

use std::rc::Rc;

use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::diagnostics::{ChartData, Spectrum};
use crate::fit::Fit;
use crate::linalg::Matrix;
use crate::params::Options;
use crate::table::{Role, Table};

/// Options from JSON-like pairs: `options!("dims": 2)`.
macro_rules! options {
    ($($body:tt)*) => {
        serde_json::from_value::<crate::params::Options>(serde_json::json!({$($body)*})).unwrap()
    };
}
pub(crate) use options;

pub fn create_proptest_config(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

pub fn load_fixture(name: &str) -> Value {
    let path = format!("{}/tests/fixtures/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

pub fn parse_numbers(value: &Value) -> Vec<f64> {
    serde_json::from_value(value.clone()).unwrap()
}

pub fn parse_matrix(value: &Value) -> Matrix {
    let rows: Vec<Vec<f64>> = serde_json::from_value(value.clone()).unwrap();
    Matrix::from_row_slice(rows.len(), rows[0].len(), &rows.concat())
}

pub fn generate_normal_matrix(rows: usize, columns: usize, seed: u64) -> Matrix {
    let mut random = rand_pcg::Pcg32::seed_from_u64(seed);
    Matrix::from_fn(rows, columns, |_, _| random.sample(rand_distr::StandardNormal))
}

pub fn create_labeled_table(values: &Matrix, labels: Option<&[String]>) -> Rc<Table> {
    Table::from_matrix(values.transpose().as_slice(), values.nrows(), values.ncols(), labels).unwrap().into()
}

pub fn create_table(values: &Matrix) -> Rc<Table> {
    create_labeled_table(values, None)
}

pub fn generate_dataset(id: &str, options: &Options) -> Rc<Table> {
    crate::io::datasets::load(id, options).unwrap().into()
}

pub fn load_dataset(id: &str) -> Rc<Table> {
    generate_dataset(id, &Options::new())
}

pub fn get_features(table: &Table) -> Matrix {
    let values: Vec<f64> =
        table.columns_with_role(Role::Feature).flat_map(|column| column.numbers().unwrap().to_vec()).collect();
    Matrix::from_vec(table.row_count(), values.len() / table.row_count(), values)
}

/// For a fixture that holds only the first `row_count` rows of a result.
pub fn get_first_rows(matrix: &Matrix, row_count: usize) -> Matrix {
    matrix.rows(0, row_count).into_owned()
}

pub fn center_columns(mut values: Matrix) -> Matrix {
    values.column_iter_mut().for_each(|mut column| column.add_scalar_mut(-column.mean()));
    values
}

#[track_caller]
pub fn fit_method(table: &Rc<Table>, method: &str, options: Options) -> Fit {
    let mut fit = Fit::start(table, method, &options).unwrap();
    fit.finish().unwrap();
    fit
}

#[track_caller]
pub fn compute_coordinates(table: &Rc<Table>, method: &str, options: Options) -> Matrix {
    fit_method(table, method, options).coordinates().unwrap()
}

#[track_caller]
pub fn get_fit_error(table: &Rc<Table>, method: &str, options: Options) -> String {
    crate::fit::reduce(table, method, &options).expect_err("the fit should fail").to_string()
}

pub fn get_spectrum(fit: &Fit) -> Spectrum {
    match fit.diagnostic("scree").unwrap().data {
        ChartData::Spectrum(spectrum) => spectrum,
        other => panic!("not a spectrum: {other:?}"),
    }
}

pub fn has_warning(fit: &Fit, text: &str) -> bool {
    fit.warnings().iter().any(|warning| warning.contains(text))
}

#[track_caller]
pub fn assert_close(actual: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(actual.len(), expected.len(), "number of values");
    for (index, (actual, expected)) in actual.iter().zip(expected).enumerate() {
        assert!((actual - expected).abs() <= tolerance, "value {index} is {actual}, not {expected}");
    }
}

#[track_caller]
pub fn assert_matrix_close(actual: &Matrix, expected: &Matrix, tolerance: f64) {
    assert_eq!(actual.shape(), expected.shape(), "shape");
    assert_close(actual.transpose().as_slice(), expected.transpose().as_slice(), tolerance);
}

#[track_caller]
pub fn assert_matrix_close_up_to_sign(actual: &Matrix, expected: &Matrix, tolerance: f64) {
    let mut flipped = actual.clone();
    assert_eq!(actual.shape(), expected.shape(), "shape");
    for (mut column, other) in flipped.column_iter_mut().zip(expected.column_iter()) {
        column *= column.dot(&other).signum();
    }
    assert_matrix_close(&flipped, expected, tolerance);
}

#[track_caller]
pub fn assert_sign_rule(axes: &Matrix) {
    for column in axes.column_iter() {
        assert!(column.max() >= -column.min() * (1.0 - 1e-8), "the largest entry is negative");
    }
}

pub fn compute_correlation(a: &[f64], b: &[f64]) -> f64 {
    let [a, b] = [a, b].map(|values| center_columns(Matrix::from_column_slice(values.len(), 1, values)).normalize());
    a.dot(&b)
}

/// The largest |Spearman correlation| of any axis with the data set's hidden position.
pub fn compute_position_correlation(table: &Table, coordinates: &Matrix) -> f64 {
    let ranks = |values: &[f64]| -> Vec<f64> {
        values.iter().map(|value| values.iter().filter(|other| *other < value).count() as f64).collect()
    };
    let position = ranks(table.column("position").unwrap().numbers().unwrap());
    coordinates
        .column_iter()
        .map(|axis| compute_correlation(&ranks(axis.as_slice()), &position).abs())
        .fold(0.0, f64::max)
}

pub fn get_diagnostic_number(fit: &Fit, diagnostic: &str, name: &str) -> f64 {
    fit.diagnostic(diagnostic).unwrap().numbers[name]
}

pub fn get_loadings(fit: &Fit) -> Matrix {
    fit.report().unwrap().loadings.unwrap().to_matrix()
}

pub fn parse_strings(value: &Value) -> Vec<String> {
    serde_json::from_value(value.clone()).unwrap()
}

/// Returns the records of exported CSV, the header first.
pub fn parse_csv(bytes: &[u8]) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(bytes);
    reader.records().map(|record| record.unwrap().iter().map(String::from).collect()).collect()
}

/// Returns the numbers below the header in the last `column_count` columns.
pub fn get_last_columns(records: &[Vec<String>], column_count: usize) -> Matrix {
    let first_column = records[0].len() - column_count;
    Matrix::from_fn(records.len() - 1, column_count, |row, column| {
        records[row + 1][first_column + column].parse().unwrap()
    })
}

/// Whether a threshold separates the even rows from the odd ones.
pub fn separates_even_and_odd_rows(values: &[f64]) -> bool {
    let (even, odd): (Vec<f64>, Vec<f64>) = values.chunks(2).map(|pair| (pair[0], pair[1])).unzip();
    even.iter().all(|a| odd.iter().all(|b| (a - b) * (even[0] - odd[0]) > 0.0))
}
