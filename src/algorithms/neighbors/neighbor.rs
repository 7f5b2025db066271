//! One entry of a neighbor list, and the selection of neighbors from distances that are already computed.

use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Neighbor {
    pub row: usize,
    /// A search that takes a `Measure` returns that measure, which may be squared. One that takes a `Metric` returns
    /// the distance itself.
    pub distance: f64,
}

impl Neighbor {
    /// Orders by distance, and breaks ties by row index.
    pub fn compare_by_distance(&self, other: &Self) -> Ordering {
        self.distance.total_cmp(&other.distance).then(self.row.cmp(&other.row))
    }
}

/// Returns the `neighbor_count` rows nearest to `query_row`, given its `distances` to all rows.
/// `query_row` is excluded, and ties are broken by row index.
pub(crate) fn select_nearest_rows(distances: &[f64], query_row: usize, neighbor_count: usize) -> Vec<usize> {
    // The bit patterns of non-negative floats have the same order as their values.
    let mut candidates: Vec<(u64, usize)> = Vec::with_capacity(4 * neighbor_count);
    let mut max_distance_bits = u64::MAX;
    for (row, distance) in distances.iter().enumerate() {
        if distance.to_bits() >= max_distance_bits || row == query_row {
            continue;
        }
        candidates.push((distance.to_bits(), row));
        if candidates.len() == 4 * neighbor_count {
            let (_, farthest, _) = candidates.select_nth_unstable(neighbor_count - 1);
            max_distance_bits = farthest.0;
            candidates.truncate(neighbor_count);
        }
    }
    candidates.select_nth_unstable(neighbor_count - 1);
    candidates[..neighbor_count].sort_unstable();
    candidates[..neighbor_count].iter().map(|&(_, row)| row).collect()
}
