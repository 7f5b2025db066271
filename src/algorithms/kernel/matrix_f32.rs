//! The Gaussian and Laplacian kernels in single precision, for large inputs.

use std::f64::consts::LOG2_E;

use crate::algorithms::kernel::{Kernel, KernelKind};
use crate::algorithms::neighbors::compute_spatial_order;
use crate::linalg::pairwise::{Measure, compute_squared_row_norms};
use crate::linalg::simd::{PointPanels, Tile, TileOp, TiledSymmetricMatrix, exp2, f32x4};
use crate::linalg::{Matrix, invert_permutation, vector};

/// A tile is not stored if all of its measures reach this value, so that its kernel values are at most 2⁻¹⁷.
const MAX_STORED_MEASURE: f32 = 17.0;
/// The limit on the squared norm of a scaled point, beyond which single precision is too inaccurate.
const MAX_SQUARED_NORM: f64 = 1e5;

/// A kernel in the form 2^-m, where m is the measure between two scaled points.
pub(super) struct KernelF32 {
    /// The factor by which the points are scaled.
    pub scale: f64,
    /// The operation that computes m.
    pub tile_op: TileOp,
}

impl KernelF32 {
    /// Returns `None` for other kernels, and if some of the centered `points` are too many bandwidths from the origin.
    pub fn new(kernel: Kernel, points: &Matrix) -> Option<Self> {
        let measure = kernel.get_measure();
        let base_2_gamma = kernel.gamma * LOG2_E;
        let scale = if measure == Measure::Manhattan { base_2_gamma } else { base_2_gamma.sqrt() };
        let max_squared_norm = vector::find_min_max(&compute_squared_row_norms(points)).1 * scale * scale;
        let tile_op = TileOp::select_for_measure(measure, points.ncols(), 0.1 / max_squared_norm);
        let is_supported = matches!(kernel.kind, KernelKind::Rbf | KernelKind::Laplacian);
        (is_supported && max_squared_norm < MAX_SQUARED_NORM).then_some(Self { scale, tile_op })
    }

    /// Computes the kernel matrix of `points`, and returns a function that multiplies it by a block of vectors.
    pub fn create_matrix_operator(&self, points: &Matrix) -> impl Fn(&Matrix) -> Matrix + use<> {
        // In this order nearby points share tiles, so that most tiles of a narrow kernel are negligible.
        let order = compute_spatial_order(points);
        let panels = PointPanels::new(points, &order, self.scale);
        let matrix = TiledSymmetricMatrix::new(order.len(), |quad, panel| {
            let measures = panels.compute_tile(quad, &panels, panel, self.tile_op);
            let min_measures = measures.as_flattened().iter().fold(measures[0][0], |min, &lanes| min.fast_min(lanes));
            min_measures.simd_lt(f32x4::splat(MAX_STORED_MEASURE)).any().then(|| evaluate_tile(measures))
        });
        let inverse_order = invert_permutation(&order);
        move |block| matrix.multiply(&block.select_rows(&order)).select_rows(&inverse_order)
    }
}

/// Returns the kernel values 2^-m for a tile of `measures`.
#[inline(always)]
pub(super) fn evaluate_tile(mut measures: Tile) -> Tile {
    measures.as_flattened_mut().iter_mut().for_each(|measure| *measure = exp2(-*measure));
    measures
}
