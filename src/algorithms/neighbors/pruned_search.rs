//! Exact nearest neighbors in many dimensions. The distance along the leading principal axes is a lower bound of the
//! full distance, so most cells and tiles of candidates are rejected without reading their other coordinates.

use crate::algorithms::neighbors::Neighbor;
use crate::algorithms::neighbors::partition::{Cell, partition_rows, project_on_principal_axes};
use crate::algorithms::neighbors::search_f32::{PackedRows, SearchF32};
use crate::algorithms::neighbors::top_k_buffer::{TopKBuffer, get_mask_within_radius};
use crate::base::Result;
use crate::base::random::Random;
use crate::base::work_meter::{NANOSECOND, WorkMeter};
use crate::linalg::pairwise::Measure;
use crate::linalg::simd::{PANEL_SIZE, PointPanels, Tile, TileOp, f32x4};
use crate::linalg::{self, Matrix, call_uninlined, top_k_indices, vector};

const CELL_SIZE: usize = 64;
/// Candidates are ranked in single precision, so this many more are retained for ranking in double precision.
const EXTRA_CANDIDATE_COUNT: usize = 3;
/// The total cost is extrapolated from that of this many cells.
const COST_SAMPLE_CELL_COUNT: usize = 16;
/// A lower bound must exceed the search radius by this factor to reject a candidate, which allows for rounding error.
const RADIUS_MARGIN: f32 = 1.001;
/// A tile holds the distances from a quad of query rows to a panel of candidate rows.
const TILE_ENTRY_COUNT: f64 = (4 * PANEL_SIZE) as f64;

struct ProjectedCell {
    packed: PackedRows,
    /// The rows' leading principal components, in the units of `packed`.
    projected: PointPanels,
    /// The minimum and the maximum of the first few components, in the same units.
    bounding_box: Vec<[f32; 2]>,
    centroid: Vec<f64>,
}

/// The numbers of tiles that were computed from the principal components, and from all coordinates.
#[derive(Default)]
struct TileCounts {
    projected: usize,
    full: usize,
}

/// Returns each row's `neighbor_count` nearest other rows, or `None` if the predicted cost exceeds `max_cost` seconds.
/// `seed` affects only the speed, and the choice among rows at equal distances.
pub(super) async fn find_exact_neighbors(
    points: &Matrix,
    measure: Measure,
    neighbor_count: usize,
    seed: u64,
    meter: &WorkMeter,
    max_cost: f64,
) -> Result<Option<Vec<Vec<Neighbor>>>> {
    let projected = project_on_principal_axes(points, (points.ncols() / 4).clamp(8, 48), seed)?;
    let search = SearchF32::new(points, measure);
    let cells: Vec<ProjectedCell> = partition_rows(&projected, CELL_SIZE)
        .into_iter()
        .map(|cell| ProjectedCell::new(cell, &projected, &search))
        .collect();
    meter.add_cost(points.len() as f64 * (20.0 + 0.3 * projected.ncols() as f64) * NANOSECOND).await;

    let candidate_count = neighbor_count + 1 + EXTRA_CANDIDATE_COUNT;
    let projected_entry_cost = TileOp::SquaredEuclidean.get_cost(projected.ncols()) + 0.2 * NANOSECOND;
    let full_entry_cost = TileOp::SquaredEuclidean.get_cost(points.ncols()) + 0.3 * NANOSECOND;
    let mut neighbor_lists = vec![Vec::new(); points.nrows()];
    let mut total_cost = 0.0;
    for (searched_count, cell_index) in Random::new(seed).sample_permutation(cells.len()).into_iter().enumerate() {
        if searched_count == COST_SAMPLE_CELL_COUNT
            && total_cost / searched_count as f64 * cells.len() as f64 > max_cost
        {
            return Ok(None);
        }
        let cell = &cells[cell_index];
        let mut buffers: Vec<TopKBuffer> = (0..cell.packed.rows.len().next_multiple_of(4))
            .map(|_| TopKBuffer::new(candidate_count, 2 * candidate_count))
            .collect();
        let similarities: Vec<f64> = cells
            .iter()
            .map(|other_cell| -vector::compute_squared_distance(&cell.centroid, &other_cell.centroid))
            .collect();
        let mut cell_cost = cells.len() as f64 * 500.0 * NANOSECOND;
        for other_index in top_k_indices(&similarities, cells.len()) {
            let tile_counts = call_uninlined(|| cell.collect_candidates(&cells[other_index], measure, &mut buffers));
            cell_cost += TILE_ENTRY_COUNT * tile_counts.projected as f64 * projected_entry_cost;
            cell_cost += TILE_ENTRY_COUNT * tile_counts.full as f64 * full_entry_cost;
        }
        for (&row, buffer) in cell.packed.rows.iter().zip(&mut buffers) {
            neighbor_lists[row] = search.rank_candidates(row, &buffer.list_nearest_rows(row));
            neighbor_lists[row].truncate(neighbor_count);
        }
        total_cost += cell_cost;
        meter.add_cost(cell_cost).await;
    }
    Ok(Some(neighbor_lists))
}

impl ProjectedCell {
    /// `projected` holds the principal components of all rows.
    fn new(cell: Cell, projected: &Matrix, search: &SearchF32) -> Self {
        let scale_bound = |bound: f64| (bound * search.scale) as f32;
        Self {
            projected: PointPanels::new(projected, &cell.rows, search.scale),
            bounding_box: cell.bounding_box.iter().map(|&(min, max)| [scale_bound(min), scale_bound(max)]).collect(),
            centroid: linalg::compute_column_means(&projected.select_rows(&cell.rows)),
            packed: search.pack_rows(cell.rows),
        }
    }

    /// Adds the rows of `other` to `buffers`, which has one buffer per row of this cell, padded to a multiple of 4.
    fn collect_candidates(&self, other: &Self, measure: Measure, buffers: &mut [TopKBuffer]) -> TileCounts {
        // The Euclidean distance is a lower bound of the Manhattan distance too, but too loose to reject anything.
        let has_lower_bound = measure != Measure::Manhattan;
        let operation = if has_lower_bound { TileOp::SquaredEuclidean } else { TileOp::Manhattan };
        let get_radii = |buffers: &[TopKBuffer; 4]| buffers.each_ref().map(|buffer| buffer.radius * RADIUS_MARGIN);
        let mut tile_counts = TileCounts::default();
        let (buffer_quads, _) = buffers.as_chunks_mut::<4>();
        for (quad_index, buffers) in buffer_quads.iter_mut().enumerate() {
            if has_lower_bound
                && !self.compute_box_distances(quad_index, other).simd_lt(f32x4::from_array(get_radii(buffers))).any()
            {
                continue;
            }
            for (panel_index, candidate_rows) in other.packed.rows.chunks(PANEL_SIZE).enumerate() {
                if has_lower_bound {
                    tile_counts.projected += 1;
                    let lower_bounds = self.projected.compute_tile(
                        quad_index,
                        &other.projected,
                        panel_index,
                        TileOp::SquaredEuclidean,
                    );
                    if !is_any_within_radius(lower_bounds, get_radii(buffers)) {
                        continue;
                    }
                }
                tile_counts.full += 1;
                let tile = self.packed.panels.compute_tile(quad_index, &other.packed.panels, panel_index, operation);
                for (distances, buffer) in tile.into_iter().zip(&mut *buffers) {
                    buffer.add_candidates(distances, candidate_rows);
                }
            }
        }
        tile_counts
    }

    /// Returns the squared distances from the 4 projected rows of quad `quad_index` to the bounding box of `other`.
    #[inline(always)]
    fn compute_box_distances(&self, quad_index: usize, other: &Self) -> f32x4 {
        let mut squared_distances = f32x4::ZERO;
        for (coordinates, &[min, max]) in self.projected.get_coordinates(quad_index).zip(&other.bounding_box) {
            let gaps = (min - coordinates).fast_max(coordinates - max).fast_max(f32x4::ZERO);
            squared_distances += gaps * gaps;
        }
        squared_distances
    }
}

/// `radii` has one entry per query row of `tile`.
#[inline(always)]
fn is_any_within_radius(tile: Tile, radii: [f32; 4]) -> bool {
    let mut mask = 0;
    for (distances, radius) in tile.into_iter().zip(radii) {
        mask |= get_mask_within_radius(distances, radius);
    }
    mask != 0
}
