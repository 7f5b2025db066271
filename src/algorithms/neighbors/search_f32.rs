//! What the searches of large inputs share: candidates are selected in single precision, and ranked in double precision.

use crate::algorithms::neighbors::Neighbor;
use crate::algorithms::neighbors::top_k_buffer::TopKBuffer;
use crate::linalg::pairwise::{Measure, compute_squared_row_norms};
use crate::linalg::simd::{PANEL_SIZE, PointPanels, TileOp};
use crate::linalg::{Matrix, call_uninlined, get_column, vector};

/// Points are scaled to this largest magnitude, so that the squares of small differences do not underflow in single
/// precision when there is an outlier.
const PACKED_MAGNITUDE: f64 = 1e12;

/// A subset of the rows, with their coordinates packed in single precision.
pub(super) struct PackedRows {
    pub rows: Vec<usize>,
    pub panels: PointPanels,
}

pub(super) struct SearchF32<'a> {
    points: &'a Matrix,
    /// One column per point, so that each point is contiguous.
    transposed_points: Matrix,
    measure: Measure,
    /// The factor by which coordinates are multiplied when they are packed.
    pub scale: f64,
}

impl<'a> SearchF32<'a> {
    pub fn new(points: &'a Matrix, measure: Measure) -> Self {
        let scale = PACKED_MAGNITUDE / vector::find_max_abs(points.as_slice()).max(f64::MIN_POSITIVE * 1e20);
        Self { points, transposed_points: points.transpose(), measure, scale }
    }

    pub fn pack_rows(&self, rows: Vec<usize>) -> PackedRows {
        PackedRows { panels: PointPanels::new(self.points, &rows, self.scale), rows }
    }

    /// Returns the tile operation that subtracts coordinates, which is accurate for any data.
    pub fn get_accurate_operation(&self) -> TileOp {
        TileOp::select_for_measure(self.measure, 0, 0.0)
    }

    /// Returns the fastest tile operation that resolves the smallest neighborhood in a sample.
    /// `neighbor_rows` holds the nearest rows of each of `sample_rows`, nearest first.
    pub fn select_fastest_operation(&self, sample_rows: &[usize], neighbor_rows: &[Vec<usize>]) -> TileOp {
        let mut min_radius = f64::INFINITY;
        for (&row, neighbors) in sample_rows.iter().zip(neighbor_rows) {
            min_radius = min_radius.min(self.compute_measure(row, neighbors[neighbors.len() - 1]));
        }
        let mean_squared_norm = vector::mean(&compute_squared_row_norms(self.points));
        TileOp::select_for_measure(self.measure, self.points.ncols(), min_radius / mean_squared_norm)
    }

    /// Returns, for each row of `queries`, the `neighbor_count` nearest other rows in `references`, nearest first.
    pub fn find_nearest_rows(
        &self,
        queries: &PackedRows,
        references: &[&PackedRows],
        neighbor_count: usize,
        operation: TileOp,
    ) -> Vec<Vec<usize>> {
        let mut buffers: [TopKBuffer; 4] =
            std::array::from_fn(|_| TopKBuffer::new(neighbor_count + 1, 2 * neighbor_count));
        let mut nearest_rows = Vec::with_capacity(queries.rows.len());
        for (quad_index, query_rows) in queries.rows.chunks(4).enumerate() {
            call_uninlined(|| {
                buffers.iter_mut().for_each(TopKBuffer::clear);
                for reference in references {
                    for (panel_index, candidate_rows) in reference.rows.chunks(PANEL_SIZE).enumerate() {
                        let tile = queries.panels.compute_tile(quad_index, &reference.panels, panel_index, operation);
                        for (buffer, &distances) in buffers.iter_mut().zip(&tile) {
                            buffer.add_candidates(distances, candidate_rows);
                        }
                    }
                }
                for (&row, buffer) in query_rows.iter().zip(&mut buffers) {
                    nearest_rows.push(buffer.list_nearest_rows(row));
                }
            });
        }
        nearest_rows
    }

    /// Returns `candidate_rows` with their measures from `query_row` in double precision, nearest first.
    pub fn rank_candidates(&self, query_row: usize, candidate_rows: &[usize]) -> Vec<Neighbor> {
        let mut neighbors: Vec<Neighbor> = candidate_rows
            .iter()
            .map(|&row| Neighbor { row, distance: self.compute_measure(query_row, row) })
            .collect();
        // The stable sort is the faster one on input that is almost sorted.
        neighbors.sort_by(Neighbor::compare_by_distance);
        neighbors
    }

    fn compute_measure(&self, first_row: usize, second_row: usize) -> f64 {
        let first_point = get_column(&self.transposed_points, first_row);
        let second_point = get_column(&self.transposed_points, second_row);
        match self.measure {
            Measure::Manhattan => vector::sum_pair_terms(first_point, second_point, |a, b| (a - b).abs()),
            _ => vector::compute_squared_distance(first_point, second_point),
        }
    }
}
