//! Single rows of a double-centered symmetric matrix that is too large to form.

use super::worksheet::{create_matrix, drop_noise, list_indices};
use super::{MAX_FULL_LENGTH, Worksheet};
use crate::base::format::format_thousands;

use crate::diagnostics::heatmap::sample_indices;
use crate::linalg::{Matrix, get_column, vector};

/// The grand mean may take this many multiplications. If all entries take more, it is estimated.
const MAX_MULTIPLICATION_COUNT: usize = 100_000_000;
/// The cost of an entry besides its pass over the features, in multiplications.
const ENTRY_COST: usize = 20;
/// Entries are computed for this many rows at a time.
const BATCH_SIZE: usize = 256;

/// Returns the entries of a symmetric matrix in the given rows and columns.
pub(crate) type BlockFn<'a> = dyn Fn(&[usize], &[usize]) -> Matrix + 'a;

/// Returns the sum of each of `columns` over `rows`, and the sum of the diagonal entries among them.
fn sum_columns(compute_block: &BlockFn, rows: &[usize], columns: &[usize]) -> (Vec<f64>, f64) {
    let mut sums = vec![0.0; columns.len()];
    let mut trace = 0.0;
    for batch in rows.chunks(BATCH_SIZE) {
        let block = compute_block(batch, columns);
        for (j, column) in columns.iter().enumerate() {
            sums[j] += vector::sum(get_column(&block, j));
            trace += batch.binary_search(column).map_or(0.0, |i| block[(i, j)]);
        }
    }
    (sums, trace)
}

/// Returns the mean of all `size` × `size` entries, each of which reads `feature_count` features. If it is an estimate,
/// `sheet` gets a text "estimate" that says so.
pub(super) fn compute_grand_mean(
    sheet: &mut Worksheet,
    compute_block: &BlockFn,
    size: usize,
    feature_count: usize,
) -> f64 {
    let max_sample_size = (MAX_MULTIPLICATION_COUNT / (feature_count + ENTRY_COST)).isqrt().max(MAX_FULL_LENGTH);
    let sample = sample_indices(size, max_sample_size);
    if sample.len() < size {
        let count = format_thousands(sample.len());
        sheet.add_text(
            "estimate",
            &format!("Here g is estimated from {count} evenly spaced rows; the fit does not use it."),
        );
    }
    let (sums, trace) = sum_columns(compute_block, &sample, &sample);
    // The diagonal is a larger part of the sample's entries than of all entries, so the two parts are weighted apart.
    let sample_size = sample.len() as f64;
    let off_diagonal_weight = (size - 1) as f64 / (sample_size - 1.0);
    (trace + off_diagonal_weight * (vector::sum(&sums) - trace)) / (sample_size * size as f64)
}

/// The entries of a symmetric matrix among a few of its rows.
pub(super) struct CenteredBlock {
    pub entries: Matrix,
    /// Of those rows, over all columns.
    pub row_means: Vec<f64>,
    /// `entries`, less their row and column means, plus the grand mean.
    pub centered: Matrix,
}

impl CenteredBlock {
    /// The matrix is `size` × `size`.
    pub fn new(compute_block: &BlockFn, size: usize, rows: &[usize], grand_mean: f64) -> Self {
        let entries = compute_block(rows, rows);
        let (mut row_means, _) = sum_columns(compute_block, &list_indices(size), rows);
        row_means.iter_mut().for_each(|sum| *sum /= size as f64);
        let centered = create_matrix(rows.len(), rows.len(), &|i, j| {
            drop_noise(entries[(i, j)] - row_means[i] - row_means[j] + grand_mean, grand_mean)
        });
        Self { entries, row_means, centered }
    }
}
