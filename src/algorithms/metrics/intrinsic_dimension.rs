//! Levina and Bickel's maximum-likelihood estimate of the local dimension of the data.

use crate::algorithms::neighbors::KdTree;
use crate::base::random::sample_indices;
use crate::linalg::Matrix;
use crate::linalg::pairwise::Measure;

const NEIGHBOR_COUNT: usize = 6;
/// With more columns, the distances between near neighbors are mostly noise.
const MAX_COLUMN_COUNT: usize = 2000;
const MIN_LOG_RATIO_COUNT: usize = 15 * NEIGHBOR_COUNT;

/// Pools the estimate over a sample of the rows of `points`, which `seed` selects. Returns `None` for too many columns
/// or too few distinct rows.
pub(crate) fn estimate_intrinsic_dimension(points: &Matrix, seed: u64) -> Option<f64> {
    if points.ncols() > MAX_COLUMN_COUNT {
        return None;
    }
    let max_row_count = if points.ncols() <= 100 { 500 } else { 200 };
    let sample = points.select_rows(&sample_indices(points.nrows(), max_row_count, seed));
    let mut log_ratios = Vec::new();
    for list in KdTree::new(&sample, Measure::SquaredEuclidean).find_neighbors(NEIGHBOR_COUNT, |row| row) {
        if list.len() == NEIGHBOR_COUNT && list[0].distance > 0.0 {
            let radius = list[NEIGHBOR_COUNT - 1].distance;
            // Halved, because the distances are squared.
            log_ratios
                .extend(list[..NEIGHBOR_COUNT - 1].iter().map(|neighbor| (radius / neighbor.distance).ln() / 2.0));
        }
    }
    let dimension = log_ratios.len() as f64 / log_ratios.iter().sum::<f64>();
    (log_ratios.len() >= MIN_LOG_RATIO_COUNT && dimension.is_finite()).then_some(dimension)
}
