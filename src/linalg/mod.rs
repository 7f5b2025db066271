//! Linear algebra. nalgebra's matrix is the type of every interface; faer operates on the same memory, and only here.
//!
//! Functions over a whole matrix are `#[inline(never)]`: inlining them saves no time, and the page has a size limit.
//! In comments, A' is the transpose of A.

mod arrays;
mod call_boundary;
mod decompositions;
mod eigengap;
mod faer_views;
mod implicit_matrix;
mod isotonic;
mod lanczos;
mod linear_operator;
mod math_f64;
mod matrix;
pub mod null_space;
mod orthonormalization;
pub mod pairwise;
mod procrustes;
mod products;
mod sampled_eigen;
mod sign_rule;
pub mod simd;
mod skinny_product;
mod sorting;
mod sparse;
mod truncated_svd;
pub mod vector;
mod whitening;

pub use arrays::{F64Array, RowMajorMatrix, U32Array};
pub use call_boundary::call_uninlined;
pub use decompositions::{
    CholeskySolver, Eigenpairs, Svd, compute_pseudo_inverse, compute_svd, compute_symmetric_eigenpairs,
    solve_transposed_lower,
};
pub use eigengap::check_eigengaps;
pub use implicit_matrix::{BATCH_SIZE, ImplicitMatrix, PanelVisitor};
pub use isotonic::fit_isotonic;
pub use lanczos::{Accuracy, compute_leading_eigenpairs, compute_operator_eigenpairs};
pub use linear_operator::LinearOperator;
pub use math_f64::{exp_neg, tanh};
pub use matrix::{
    Matrix, center_columns, compute_column_means, copy_first_columns, copy_row, double_center, get_column,
    get_column_mut, sample_normal_matrix, scale_columns, shift_columns,
};
pub use procrustes::{MeasuredError, compute_procrustes_distance, find_nearest_orthogonal};
pub use products::{add_product, compute_column_gram, compute_row_gram, matmul, matmul_nt, matmul_tn};
pub use sampled_eigen::{SampledEigenParams, SampledEigenpairs, SampledEigensolver};
pub use sign_rule::{align_signs, apply_sign_rule, compute_signs};
pub use sorting::{invert_permutation, top_k_indices};
pub use sparse::SparseMatrix;
pub use truncated_svd::{compute_operator_principal_axes, compute_principal_axes};
pub use whitening::Whitening;
