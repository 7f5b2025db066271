//! The exact solution, for a matrix that is small enough to store.

use crate::base::work_meter::WorkMeter;
use crate::base::{Error, Result};
use crate::linalg::implicit_matrix::list_batch_columns;
use crate::linalg::sampled_eigen::estimate::NOISE_RATIO;
use crate::linalg::simd::{PANEL_SIZE, TiledSymmetricMatrix};
use crate::linalg::{
    Accuracy, BATCH_SIZE, ImplicitMatrix, Matrix, SampledEigenParams, SampledEigenpairs, center_columns,
    compute_operator_eigenpairs, scale_columns,
};

/// The lower triangle of a matrix of this size takes 290 MB in single precision.
pub(super) const MAX_STORED_SIZE: usize = 12_000;

/// Stores the lower triangle in single precision, and runs Lanczos iteration on it.
/// `uncentered_trace` is in the units of the visited entries.
pub(super) async fn solve_exactly(
    matrix: &dyn ImplicitMatrix,
    uncentered_trace: f64,
    params: &SampledEigenParams,
    meter: &WorkMeter,
) -> Result<SampledEigenpairs> {
    let size = matrix.get_size();
    let stored = store_lower_triangle(matrix, meter).await;
    let apply_centered = |block: &Matrix| {
        let mut centered = block.clone();
        center_columns(&mut centered);
        let mut image = stored.multiply(&centered);
        center_columns(&mut image);
        image
    };
    let mut eigen = compute_operator_eigenpairs(&apply_centered, size, params.component_count, Accuracy::Reduced)?;
    let noise_threshold = NOISE_RATIO * eigen.values[0].abs();
    eigen.retain_above(noise_threshold);
    if eigen.values.is_empty() {
        return Err(Error::ZeroVariance);
    }
    let mut negative_values = Vec::new();
    if params.with_negative_values {
        // The shift keeps the relative tolerance from being applied to rounding error.
        let shift = 100.0 * noise_threshold;
        let negated =
            compute_operator_eigenpairs(&|block| block * shift - apply_centered(block), size, 0, Accuracy::Reduced)?;
        let smallest_values = negated.values.iter().rev().map(|value| shift - value);
        negative_values.extend(smallest_values.filter(|&value| value < -noise_threshold));
    }
    let mut scores = eigen.vectors.clone();
    let mut weights = eigen.vectors;
    scale_columns(&mut scores, eigen.values.iter().map(|value| value.sqrt()));
    scale_columns(&mut weights, eigen.values.iter().map(|value| value.sqrt().recip()));
    center_columns(&mut weights);
    let mean_weights = Matrix::repeat(size, 1, 1.0 / size as f64);
    let estimate = SampledEigenpairs {
        scores,
        positive_values: eigen.values,
        negative_values,
        trace: uncentered_trace - stored.multiply(&mean_weights).sum(),
        column_indices: (0..size).collect(),
        weights,
        mean_weights: mean_weights.data.into(),
        is_exact: eigen.has_converged,
    };
    Ok(estimate.normalize(matrix.get_scale()))
}

async fn store_lower_triangle(matrix: &dyn ImplicitMatrix, meter: &WorkMeter) -> TiledSymmetricMatrix {
    let size = matrix.get_size();
    let mut stored = TiledSymmetricMatrix::with_capacity(size);
    for start in (0..size).step_by(BATCH_SIZE) {
        let panels: Vec<usize> = (0..(start + BATCH_SIZE).min(size).div_ceil(PANEL_SIZE)).collect();
        let mut tiles: Vec<[[f32; PANEL_SIZE]; 4]> = Vec::new();
        let batch = list_batch_columns(start, |index| index.min(size - 1));
        let cost = matrix.visit_columns(&batch, &panels, &mut |_, entries| tiles.extend(entries.as_chunks().0));
        for quad in 0..(panels.len() * PANEL_SIZE - start) / 4 {
            stored.push_rows(|panel| Some(bytemuck::cast(tiles[panel * BATCH_SIZE / 4 + quad])));
        }
        meter.add_cost(cost).await;
    }
    stored
}
