//! The single-precision positions that t-SNE and UMAP optimize.

use std::array;

use crate::algorithms::decomposition::pca::compute_principal_components;
use crate::base::Result;
use crate::base::random::Random;
use crate::linalg::simd::f32x4;
use crate::linalg::{self, Matrix, copy_first_columns, matmul};

/// A position is one SIMD vector, whose fourth lane is reserved.
pub(crate) const MAX_AXIS_COUNT: usize = 3;
/// The standard deviation of the noise that is added to the PCA scores, relative to that of the first component.
const JITTER: f64 = 0.01;

/// The initial embedding of t-SNE and UMAP.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Initialization {
    /// The leading principal components, which preserve more of the global structure.
    Pca,
    /// Independent normal coordinates.
    Random,
}

#[derive(Clone)]
pub(crate) struct Embedding {
    /// One per row. Lanes from `axis_count` on stay zero.
    pub(crate) positions: Vec<f32x4>,
    pub(crate) axis_count: usize,
}

impl Embedding {
    /// Returns the initial embedding of `centered`, whose first axis has a standard deviation of about `scale`.
    /// `rounding` is the absolute rounding error of each column.
    pub(crate) fn new(
        centered: &Matrix,
        rounding: &[f64],
        axis_count: usize,
        initialization: Initialization,
        scale: f64,
        random: &mut Random,
    ) -> Result<Self> {
        let mut coordinates = linalg::sample_normal_matrix(random, centered.nrows(), axis_count);
        if initialization == Initialization::Pca {
            let pca = compute_principal_components(centered, axis_count, rounding)?;
            let scores = matmul(centered, &copy_first_columns(&pca.vectors, axis_count)) / pca.values[0].sqrt();
            // The noise separates duplicate rows, and fills any axis beyond the rank of the data.
            coordinates = coordinates * JITTER + scores.resize_horizontally(axis_count, 0.0);
        }
        let get_position = |row: usize| {
            let get_lane = |axis| if axis < axis_count { (scale * coordinates[(row, axis)]) as f32 } else { 0.0 };
            f32x4::from_array(array::from_fn(get_lane))
        };
        Ok(Self { positions: (0..coordinates.nrows()).map(get_position).collect(), axis_count })
    }

    /// Centers the positions, and scales them up if their largest absolute coordinate is below `min_radius`.
    pub(crate) fn center_and_rescale(&mut self, min_radius: f64) {
        let positions = &mut self.positions;
        let mean = positions.iter().fold(f32x4::ZERO, |sum, &position| sum + position) / positions.len() as f32;
        let radii = positions.iter().fold(f32x4::ZERO, |radii, &position| radii.fast_max((position - mean).abs()));
        let factor = (min_radius as f32 / radii.reduce_max()).clamp(1.0, 1e12);
        for position in positions {
            *position = (*position - mean) * factor;
        }
    }

    /// Returns the positions as rows, centered and with normalized signs.
    pub(crate) fn to_matrix(&self) -> Matrix {
        let mut coordinates = self.center_positions();
        linalg::apply_sign_rule(&mut coordinates);
        coordinates
    }

    /// Returns `displacements` of the positions as rows, with the axes' signs of `to_matrix`.
    pub(crate) fn orient_displacements(&self, displacements: &[f32x4]) -> Matrix {
        let mut rows = self.convert_to_rows(displacements);
        linalg::scale_columns(&mut rows, linalg::compute_signs(&self.center_positions()));
        rows
    }

    fn center_positions(&self) -> Matrix {
        let mut coordinates = self.convert_to_rows(&self.positions);
        linalg::center_columns(&mut coordinates);
        coordinates
    }

    fn convert_to_rows(&self, vectors: &[f32x4]) -> Matrix {
        Matrix::from_fn(vectors.len(), self.axis_count, |row, axis| f64::from(vectors[row].as_array()[axis]))
    }
}
