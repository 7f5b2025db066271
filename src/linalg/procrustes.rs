//! Orthogonal Procrustes analysis: aligning two embeddings by a rotation or reflection.

use crate::base::Result;
use crate::linalg::{Matrix, Svd, center_columns, compute_svd, matmul, matmul_nt, matmul_tn};

/// The estimated Procrustes distance from approximate coordinates to the exact ones, or `None` if it is unknown.
pub type MeasuredError = Option<f64>;

/// Returns the matrix with orthonormal rows or columns that is nearest to `matrix` in the Frobenius norm.
pub fn find_nearest_orthogonal(matrix: &Matrix) -> Result<Matrix> {
    let Svd { u, v, .. } = compute_svd(matrix)?;
    Ok(matmul_nt(&u, &v))
}

/// Returns the distance between two embeddings of the same rows, after both are centered and `source` is aligned to
/// `target`, relative to the larger of their norms. The one with fewer columns is padded with zeros.
pub fn compute_procrustes_distance(source: &Matrix, target: &Matrix) -> Result<f64> {
    let column_count = source.ncols().max(target.ncols());
    let source = pad_and_center(source, column_count);
    let target = pad_and_center(target, column_count);
    let aligned = matmul(&source, &find_nearest_orthogonal(&matmul_tn(&source, &target))?);
    Ok((aligned - &target).norm() / source.norm().max(target.norm()).max(f64::MIN_POSITIVE))
}

fn pad_and_center(embedding: &Matrix, column_count: usize) -> Matrix {
    let mut padded = embedding.clone().resize_horizontally(column_count, 0.0);
    center_columns(&mut padded);
    padded
}
