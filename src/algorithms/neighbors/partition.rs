//! The k-d split of rows into small cells of nearby points, which every neighbor search starts from.

use crate::base::{Result, random};
use crate::linalg::{self, Matrix, copy_first_columns, get_column, matmul, top_k_indices, vector};

/// Bounding boxes prune little in more dimensions than this, so only this many leading columns are split.
const MAX_SPLIT_COLUMN_COUNT: usize = 16;
/// The number of rows from which `project_on_principal_axes` estimates the axes.
const PCA_SAMPLE_SIZE: usize = 1000;

/// The minimum and the maximum of each of the first `MAX_SPLIT_COLUMN_COUNT` columns.
pub(super) type BoundingBox = Vec<(f64, f64)>;

pub(super) struct Cell {
    pub rows: Vec<usize>,
    pub bounding_box: BoundingBox,
}

/// Splits the rows of `points` recursively along the column with the largest range.
/// Every cell has `cell_size` rows, except for one that may have fewer.
pub(super) fn partition_rows(points: &Matrix, cell_size: usize) -> Vec<Cell> {
    let mut cells = Vec::new();
    let mut stack: Vec<Vec<usize>> = vec![(0..points.nrows()).collect()];
    while let Some(mut rows) = stack.pop() {
        let bounding_box = compute_bounding_box(points, &rows);
        if rows.len() <= cell_size {
            cells.push(Cell { rows, bounding_box });
            continue;
        }
        let ranges: Vec<f64> = bounding_box.iter().map(|(min, max)| max - min).collect();
        let split_column = get_column(points, top_k_indices(&ranges, 1)[0]);
        let split_index = (rows.len() / 2).next_multiple_of(cell_size);
        rows.select_nth_unstable_by(split_index, |&a, &b| split_column[a].total_cmp(&split_column[b]).then(a.cmp(&b)));
        stack.push(rows.split_off(split_index));
        stack.push(rows);
    }
    cells
}

fn compute_bounding_box(points: &Matrix, rows: &[usize]) -> BoundingBox {
    let compute_bounds = |column_index| {
        let values: Vec<f64> = rows.iter().map(|&row| get_column(points, column_index)[row]).collect();
        vector::find_min_max(&values)
    };
    (0..points.ncols().min(MAX_SPLIT_COLUMN_COUNT)).map(compute_bounds).collect()
}

/// Returns a permutation of the rows in which each consecutive group of 8 holds nearby points.
pub(crate) fn compute_spatial_order(points: &Matrix) -> Vec<usize> {
    partition_rows(points, 8).into_iter().flat_map(|cell| cell.rows).collect()
}

/// Projects `points` on up to `axis_count` principal axes of a random sample of its rows. Cells that are split along
/// these axes keep neighbors together far better than cells that are split along the original columns.
pub(super) fn project_on_principal_axes(points: &Matrix, axis_count: usize, seed: u64) -> Result<Matrix> {
    let mut sample = points.select_rows(&random::sample_indices(points.nrows(), PCA_SAMPLE_SIZE, seed));
    linalg::center_columns(&mut sample);
    let axes = linalg::compute_principal_axes(&sample, axis_count, &vec![0.0; points.ncols()])?.vectors;
    Ok(if axes.is_empty() {
        copy_first_columns(points, 1)
    } else {
        matmul(points, &copy_first_columns(&axes, axis_count))
    })
}
