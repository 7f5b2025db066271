//! Approximate nearest neighbors for large inputs, as in an inverted-file index: the rows of each cell are compared
//! only with those of the cells that have the nearest centroids.

use crate::algorithms::neighbors::Neighbor;
use crate::algorithms::neighbors::partition::{partition_rows, project_on_principal_axes};
use crate::algorithms::neighbors::search_f32::{PackedRows, SearchF32};
use crate::base::{Result, random};
use crate::linalg::pairwise::Measure;
use crate::linalg::{self, Matrix, get_column, top_k_indices};

/// The number of principal axes along which the rows are partitioned.
const PARTITION_AXIS_COUNT: usize = 12;
const CELL_SIZE: usize = 64;
/// The number of rows whose true neighbors are found by brute force, to calibrate a search and to measure its recall.
const CALIBRATION_ROW_COUNT: usize = 160;
const TARGET_RECALL: f64 = 0.975;

pub(super) struct ApproximateNeighbors {
    pub neighbor_lists: Vec<Vec<Neighbor>>,
    /// The fraction of the calibration rows' true neighbors that were found.
    pub recall: f64,
}

/// Finds each row's `neighbor_count` nearest other rows. Each cell probes as many cells as a random sample of rows
/// needs to reach `TARGET_RECALL`.
pub(super) fn find_approximate_neighbors(
    points: &Matrix,
    measure: Measure,
    neighbor_count: usize,
    seed: u64,
) -> Result<ApproximateNeighbors> {
    let cells = partition_rows(&project_on_principal_axes(points, PARTITION_AXIS_COUNT, seed)?, CELL_SIZE);
    let search = SearchF32::new(points, measure);
    let cells: Vec<PackedRows> = cells.into_iter().map(|cell| search.pack_rows(cell.rows)).collect();
    let cell_similarities = compute_cell_similarities(points, &cells, measure);

    let sample = search.pack_rows(random::sample_indices(points.nrows(), CALIBRATION_ROW_COUNT, seed));
    let all_cells: Vec<&PackedRows> = cells.iter().collect();
    let true_neighbors = search.find_nearest_rows(&sample, &all_cells, neighbor_count, search.get_accurate_operation());
    let min_probe_count = neighbor_count / CELL_SIZE + 3;
    let probe_count =
        calibrate_probe_count(&cells, &cell_similarities, &sample.rows, &true_neighbors).max(min_probe_count);
    let operation = search.select_fastest_operation(&sample.rows, &true_neighbors);

    let mut neighbor_lists = vec![Vec::new(); points.nrows()];
    for (cell_index, cell) in cells.iter().enumerate() {
        let probed_indices = top_k_indices(get_column(&cell_similarities, cell_index), probe_count);
        let probed_cells: Vec<&PackedRows> = probed_indices.into_iter().map(|index| &cells[index]).collect();
        let candidate_lists = search.find_nearest_rows(cell, &probed_cells, neighbor_count, operation);
        for (&row, candidate_rows) in cell.rows.iter().zip(candidate_lists) {
            neighbor_lists[row] = search.rank_candidates(row, &candidate_rows);
        }
    }

    // To allow for ties, any row that is no farther than the last true neighbor counts as a hit.
    let mut hit_count = 0;
    for (&row, true_rows) in sample.rows.iter().zip(&true_neighbors) {
        let radius = search.rank_candidates(row, true_rows)[neighbor_count - 1].distance;
        hit_count += neighbor_lists[row].iter().filter(|neighbor| neighbor.distance <= radius).count();
    }
    let recall = hit_count as f64 / (sample.rows.len() * neighbor_count) as f64;
    Ok(ApproximateNeighbors { neighbor_lists, recall })
}

/// Returns the negated `measure` between the centroids of every two cells.
fn compute_cell_similarities(points: &Matrix, cells: &[PackedRows], measure: Measure) -> Matrix {
    let means: Vec<f64> =
        cells.iter().flat_map(|cell| linalg::compute_column_means(&points.select_rows(&cell.rows))).collect();
    let centroids = Matrix::from_row_slice(cells.len(), points.ncols(), &means);
    -measure.compute_pairwise(&centroids, &centroids)
}

/// Returns how many cells must be probed to cover `TARGET_RECALL` of the `true_neighbors` of `sample_rows`.
fn calibrate_probe_count(
    cells: &[PackedRows],
    cell_similarities: &Matrix,
    sample_rows: &[usize],
    true_neighbors: &[Vec<usize>],
) -> usize {
    let mut cell_of_row = vec![0; cells.iter().map(|cell| cell.rows.len()).sum()];
    for (cell_index, cell) in cells.iter().enumerate() {
        cell.rows.iter().for_each(|&row| cell_of_row[row] = cell_index);
    }
    let mut cell_ranks = Vec::new();
    for (&row, neighbor_rows) in sample_rows.iter().zip(true_neighbors) {
        let similarities = get_column(cell_similarities, cell_of_row[row]);
        for &neighbor_row in neighbor_rows {
            let min_similarity = similarities[cell_of_row[neighbor_row]];
            cell_ranks.push(similarities.iter().filter(|&&similarity| similarity >= min_similarity).count());
        }
    }
    cell_ranks.sort_unstable();
    cell_ranks[(TARGET_RECALL * cell_ranks.len() as f64) as usize]
}

/// Returns each row's `neighbor_count` nearest rows among `anchor_rows`, excluding the row itself.
pub(super) fn find_nearest_anchors(
    points: &Matrix,
    anchor_rows: &[usize],
    measure: Measure,
    neighbor_count: usize,
) -> Vec<Vec<Neighbor>> {
    let search = SearchF32::new(points, measure);
    let anchors = search.pack_rows(anchor_rows.to_vec());
    let sample = search.pack_rows(anchor_rows[..CALIBRATION_ROW_COUNT.min(anchor_rows.len())].to_vec());
    let true_neighbors =
        search.find_nearest_rows(&sample, &[&anchors], neighbor_count, search.get_accurate_operation());
    let operation = search.select_fastest_operation(&sample.rows, &true_neighbors);

    let queries = search.pack_rows((0..points.nrows()).collect());
    let candidate_lists = search.find_nearest_rows(&queries, &[&anchors], neighbor_count, operation);
    candidate_lists
        .iter()
        .enumerate()
        .map(|(row, candidate_rows)| search.rank_candidates(row, candidate_rows))
        .collect()
}
