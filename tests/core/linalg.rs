//! The linear algebra routines, against nalgebra and the standard library.

use proptest::prelude::*;

use super::support::*;
use crate::linalg::pairwise::Measure;
use crate::linalg::simd::{self, f32x4};
use crate::linalg::vector::f64x4;
use crate::linalg::{
    Accuracy, Matrix, add_product, compute_column_gram, compute_operator_eigenpairs, compute_row_gram, exp_neg, matmul,
    matmul_nt, matmul_tn, tanh,
};

fn create_symmetric_matrix(eigenvalues: &[f64]) -> Matrix {
    let size = eigenvalues.len();
    let rotation = generate_normal_matrix(size, size, 1).qr().q();
    &rotation * Matrix::from_partial_diagonal(size, size, eigenvalues) * rotation.transpose()
}

#[test]
fn lanczos_finds_leading_eigenpairs_of_repeated_indefinite_singular_and_tiny_spectra() {
    type GetEigenvalue = fn(usize) -> f64;
    let cases: [(GetEigenvalue, f64); 5] = [
        (|i| if i < 7 { 5.0 } else { 1.0 / i as f64 }, 1.0),
        (|i| if i < 100 { 2.0 - i as f64 / 50.0 } else { -(i as f64) }, 1.0),
        (|i| [3.0, 1.0].get(i).copied().unwrap_or(0.0), 1.0),
        (|_| 1.0, 1.0),
        (|i| 0.8_f64.powi(i as i32), 1e-200),
    ];
    for (get_eigenvalue, scale) in cases {
        let eigenvalues: Vec<f64> = (0..200).map(get_eigenvalue).collect();
        let operator = create_symmetric_matrix(&eigenvalues);
        let actual = compute_operator_eigenpairs(&|block| &operator * block * scale, 200, 8, Accuracy::Full).unwrap();
        assert!(actual.has_converged);
        let unscaled_values: Vec<f64> = actual.values[..8].iter().map(|value| value / scale).collect();
        assert_close(&unscaled_values, &eigenvalues[..8], 1e-9);
        assert_matrix_close(&(actual.vectors.transpose() * &actual.vectors), &Matrix::identity(8, 8), 1e-10);
        let expected_image = &actual.vectors * Matrix::from_partial_diagonal(8, 8, &eigenvalues[..8]);
        assert_matrix_close(&(&operator * &actual.vectors), &expected_image, 1e-7);
    }
}

proptest! {
    #![proptest_config(create_proptest_config(100))]

    /// Up to 12 columns use the skinny product, and more use faer's.
    #[test]
    fn products_match_nalgebra(
        row_count in 1..70usize,
        inner_count in 1..70usize,
        skinny_count in 1..=12usize,
        seed: u64,
    ) {
        let left = generate_normal_matrix(row_count, inner_count, seed);
        for column_count in [skinny_count, 12 + 3 * skinny_count] {
            let right = generate_normal_matrix(inner_count, column_count, seed ^ 1);
            let expected = &left * &right;
            assert_matrix_close(&matmul(&left, &right), &expected, 1e-12);
            assert_matrix_close(&matmul_tn(&left.transpose(), &right), &expected, 1e-12);
            assert_matrix_close(&matmul_nt(&left, &right.transpose()), &expected, 1e-12);
            let mut sum = expected.clone();
            add_product(&mut sum, -3.0, &left, &right);
            assert_matrix_close(&sum, &(expected * -2.0), 1e-12);
        }
    }

    /// From 128 rows on, only one triangle is multiplied.
    #[test]
    fn gram_matrices_match_nalgebra(small_count in 1..128usize, column_count in 1..20usize, seed: u64) {
        for row_count in [small_count, 127 + small_count] {
            let points = generate_normal_matrix(row_count, column_count, seed);
            let expected = &points * points.transpose();
            assert_matrix_close(&compute_row_gram(&points), &expected, 1e-12);
            assert_matrix_close(&compute_column_gram(&points.transpose()), &expected, 1e-12);
        }
    }

    #[test]
    fn pairwise_distances_match_their_definitions(column_count in 1..12usize, seed: u64) {
        let left = generate_normal_matrix(5, column_count, seed);
        let right = generate_normal_matrix(7, column_count, seed ^ 1);
        let expected_squared = Matrix::from_fn(5, 7, |i, j| (left.row(i) - right.row(j)).norm_squared());
        let expected_manhattan = Matrix::from_fn(5, 7, |i, j| (left.row(i) - right.row(j)).abs().sum());
        assert_matrix_close(&Measure::SquaredEuclidean.compute_pairwise(&left, &right), &expected_squared, 1e-12);
        assert_matrix_close(&Measure::Manhattan.compute_pairwise(&left, &right), &expected_manhattan, 1e-12);
        prop_assert_eq!(Measure::SquaredEuclidean.compute_pairwise(&left, &left).diagonal().amax(), 0.0);
    }

    #[test]
    fn single_precision_powers_match_the_standard_library(log_base in -40.0..40.0f64, exponent in 0.0..2.0f64) {
        let base = f32x4::splat(log_base.exp() as f32);
        let actual = simd::exp2(simd::log2(base) * exponent as f32).to_array()[0];
        let expected = (log_base * exponent).exp().max(0.5_f64.powi(60));
        prop_assert!((f64::from(actual) / expected - 1.0).abs() < 3e-5);
    }

    #[test]
    fn negative_exponential_matches_the_standard_library(x in 0.0..200.0f64) {
        prop_assert!((exp_neg(f64x4::splat(x)).to_array()[0] / (-x).exp() - 1.0).abs() < 1e-15);
    }

    #[test]
    fn tanh_matches_the_standard_library_in_both_precisions(x in -20.0..20.0f64) {
        prop_assert!((tanh(f64x4::splat(x)).to_array()[0] - x.tanh()).abs() < 1e-15);
        let mut actual = [x / 10.0, x];
        simd::tanh_in_place(&mut actual);
        prop_assert!((actual[0] - (x / 10.0).tanh()).abs() < 3e-7);
        prop_assert!((actual[1] - x.tanh()).abs() < 3e-7);
    }
}
