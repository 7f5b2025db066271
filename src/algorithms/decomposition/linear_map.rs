//! A linear encoder and decoder: the fitted state of every linear method that has an inverse transform.

use crate::linalg::{self, Matrix, copy_first_columns, matmul, matmul_nt};

/// Both matrices are features by components.
#[derive(Clone, Debug)]
pub(crate) struct LinearMap {
    /// `scores = points * encoder`
    pub encoder: Matrix,
    /// `reconstruction = scores * decoder'`
    pub decoder: Matrix,
}

impl LinearMap {
    /// Returns the orthogonal projection onto the orthonormal columns of `axes`.
    pub fn from_orthonormal_axes(axes: Matrix) -> Self {
        Self { encoder: axes.clone(), decoder: axes }
    }

    pub fn rank(&self) -> usize {
        self.encoder.ncols()
    }

    /// Returns a copy with the first `rank` components, or with all if there are fewer.
    pub fn take_components(&self, rank: usize) -> Self {
        Self { encoder: copy_first_columns(&self.encoder, rank), decoder: copy_first_columns(&self.decoder, rank) }
    }

    /// Multiplies each component's scores by its entry of `factors`. Reconstructions do not change.
    pub fn scale_components(mut self, factors: &[f64]) -> Self {
        linalg::scale_columns(&mut self.encoder, factors.iter().copied());
        linalg::scale_columns(&mut self.decoder, factors.iter().map(|factor| factor.recip()));
        self
    }

    /// Negates each component whose largest-magnitude encoder weight is negative.
    pub fn normalize_signs(self) -> Self {
        let signs = linalg::compute_signs(&self.encoder);
        self.scale_components(&signs)
    }

    /// Returns the scores of `points`.
    pub fn transform(&self, points: &Matrix) -> Matrix {
        matmul(points, &self.encoder)
    }

    /// Returns the points that have these `scores`, which may have fewer columns than there are components.
    pub fn inverse_transform(&self, scores: &Matrix) -> Matrix {
        matmul_nt(scores, &copy_first_columns(&self.decoder, scores.ncols()))
    }

    /// Encodes and decodes `points` with the first `rank` components.
    pub fn reconstruct(&self, points: &Matrix, rank: usize) -> Matrix {
        let truncated = self.take_components(rank);
        truncated.inverse_transform(&truncated.transform(points))
    }
}

/// Returns the orthogonal projection of `points` onto the span of the first `rank` orthonormal columns of `axes`.
pub(crate) fn reconstruct_from_axes(points: &Matrix, axes: &Matrix, rank: usize) -> Matrix {
    let axes = copy_first_columns(axes, rank);
    matmul_nt(&matmul(points, &axes), &axes)
}
