//! Exact nearest neighbors in double precision. Pairs of k-d tree leaves whose bounding boxes are too far apart are
//! skipped. In many dimensions few are, and the search becomes brute force by matrix products.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::algorithms::neighbors::partition::{BoundingBox, Cell, partition_rows};
use crate::algorithms::neighbors::{Metric, Neighbor};
use crate::linalg::pairwise::Measure;
use crate::linalg::{Matrix, call_uninlined, get_column};

/// Up to this many columns, bounding boxes prune most pairs of leaves, so the search is fast for any row count.
pub(super) const MAX_LOW_DIMENSION: usize = 6;
const LOW_DIMENSION_LEAF_SIZE: usize = 32;
const HIGH_DIMENSION_LEAF_SIZE: usize = 128;

/// The leaves of a k-d tree. The search needs no inner nodes.
pub(crate) struct KdTree {
    measure: Measure,
    row_count: usize,
    leaves: Vec<Leaf>,
}

struct Leaf {
    rows: Vec<usize>,
    points: Matrix,
    bounding_box: BoundingBox,
}

impl KdTree {
    pub fn new(points: &Matrix, measure: Measure) -> Self {
        let leaf_size =
            if points.ncols() <= MAX_LOW_DIMENSION { LOW_DIMENSION_LEAF_SIZE } else { HIGH_DIMENSION_LEAF_SIZE };
        let create_leaf = |Cell { rows, bounding_box }| Leaf { points: points.select_rows(&rows), rows, bounding_box };
        let leaves = partition_rows(points, leaf_size).into_iter().map(create_leaf).collect();
        Self { measure, row_count: points.nrows(), leaves }
    }

    /// Returns each row's `neighbor_count` nearest rows in other groups, nearest first, with ties broken by row index.
    /// `get_group` maps a row to its group: `|row| row` gives the ordinary nearest neighbors.
    pub fn find_neighbors(&self, neighbor_count: usize, get_group: impl Fn(usize) -> usize) -> Vec<Vec<Neighbor>> {
        self.search(self, 0, neighbor_count, &get_group)
    }

    /// Returns the `neighbor_count` nearest rows of `points` for each row of `queries`, nearest first, with their
    /// Euclidean distances.
    pub fn find_euclidean_neighbors(points: &Matrix, queries: &Matrix, neighbor_count: usize) -> Vec<Vec<Neighbor>> {
        let [tree, query_tree] = [points, queries].map(|matrix| Self::new(matrix, Measure::SquaredEuclidean));
        let mut neighbor_lists = tree.search(&query_tree, tree.row_count, neighbor_count, &|row| row);
        Metric::Euclidean.convert_neighbor_distances(&mut neighbor_lists);
        neighbor_lists
    }

    /// Like `find_neighbors`, for the rows of `queries`. The group of query row i is `get_group(query_offset + i)`.
    fn search(
        &self,
        queries: &Self,
        query_offset: usize,
        neighbor_count: usize,
        get_group: &dyn Fn(usize) -> usize,
    ) -> Vec<Vec<Neighbor>> {
        let find_common_group = |leaf: &Leaf, offset: usize| {
            let group = get_group(offset + leaf.rows[0]);
            leaf.rows.iter().all(|&row| get_group(offset + row) == group).then_some(group)
        };
        let common_groups: Vec<Option<usize>> = self.leaves.iter().map(|leaf| find_common_group(leaf, 0)).collect();
        let mut neighbor_lists = vec![Vec::new(); queries.row_count];
        let mut radii = vec![f64::INFINITY; queries.row_count];
        for leaf in &queries.leaves {
            let common_group = find_common_group(leaf, query_offset);
            call_uninlined(|| {
                // The bit patterns of non-negative floats have the same order as their values.
                let mut leaf_queue: BinaryHeap<_> = (0..self.leaves.len())
                    .filter(|&index| common_group.is_none() || common_groups[index] != common_group)
                    .map(|index| Reverse((self.compute_lower_bound(leaf, &self.leaves[index]).to_bits(), index)))
                    .collect();
                while let Some(Reverse((lower_bound_bits, leaf_index))) = leaf_queue.pop() {
                    if leaf.rows.iter().all(|&row| radii[row] < f64::from_bits(lower_bound_bits)) {
                        break;
                    }
                    let other_leaf = &self.leaves[leaf_index];
                    let distances = self.measure.compute_pairwise(&other_leaf.points, &leaf.points);
                    for (index, &row) in leaf.rows.iter().enumerate() {
                        let group = get_group(query_offset + row);
                        add_candidates(
                            &mut neighbor_lists[row],
                            &mut radii[row],
                            neighbor_count,
                            get_column(&distances, index).iter().zip(&other_leaf.rows),
                            |candidate| get_group(candidate) != group,
                        );
                    }
                }
                for &row in &leaf.rows {
                    neighbor_lists[row].sort_unstable_by(Neighbor::compare_by_distance);
                    neighbor_lists[row].truncate(neighbor_count);
                    neighbor_lists[row].shrink_to_fit();
                }
            });
        }
        neighbor_lists
    }

    /// Returns a lower bound of the measure between any point of `first` and any point of `second`.
    fn compute_lower_bound(&self, first: &Leaf, second: &Leaf) -> f64 {
        let gaps = first.bounding_box.iter().zip(&second.bounding_box).map(
            |((first_min, first_max), (second_min, second_max))| {
                (first_min - second_max).max(second_min - first_max).max(0.0)
            },
        );
        if self.measure == Measure::Manhattan { gaps.sum() } else { gaps.map(|gap| gap * gap).sum() }
    }
}

/// Appends the eligible `candidates`, as (distance, row), that lie within `radius` to the unsorted list `neighbors`.
/// To amortize the selection, the list is pruned to `neighbor_count`, and `radius` lowered, only when it is 50 % longer.
fn add_candidates<'a>(
    neighbors: &mut Vec<Neighbor>,
    radius: &mut f64,
    neighbor_count: usize,
    candidates: impl Iterator<Item = (&'a f64, &'a usize)>,
    is_eligible: impl Fn(usize) -> bool,
) {
    let max_distance = *radius;
    let accepted = candidates.filter(|&(&distance, &row)| distance <= max_distance && is_eligible(row));
    neighbors.extend(accepted.map(|(&distance, &row)| Neighbor { row, distance }));
    let prune_length = if max_distance.is_finite() { neighbor_count + neighbor_count / 2 + 1 } else { neighbor_count };
    if neighbors.len() >= prune_length {
        let (_, farthest, _) = neighbors.select_nth_unstable_by(neighbor_count - 1, Neighbor::compare_by_distance);
        *radius = farthest.distance;
        neighbors.truncate(neighbor_count);
    }
}
