//! The k-nearest-neighbor search that the algorithms share. It selects a search by the shape of the input.

use std::rc::Rc;

use crate::algorithms::neighbors::approximate::find_approximate_neighbors;
use crate::algorithms::neighbors::exact::MAX_LOW_DIMENSION;
use crate::algorithms::neighbors::pruned_search::find_exact_neighbors;
use crate::algorithms::neighbors::{KdTree, Metric, Neighbor, SampleSource};
use crate::base::work_meter::{NANOSECOND, WorkMeter};
use crate::base::{Message, Result};
use crate::linalg::Matrix;

/// Up to this many rows, `KdTree` is fast in any dimension.
const MAX_KD_TREE_ROW_COUNT: usize = 4000;
/// An exact search is abandoned if its predicted cost exceeds this many seconds.
const MAX_SEARCH_COST: f64 = 90.0;
/// The limit of rows × neighbors. Neighbor lists of this size take 80 MB, and an algorithm holds several copies.
pub(crate) const MAX_TOTAL_NEIGHBOR_COUNT: usize = 5_000_000;
/// Above this value of rows² × columns, an exact search in many dimensions can take several seconds.
const MAX_FAST_OPERATION_COUNT: f64 = 5e10;

pub(crate) struct KnnResult {
    metric: Metric,
    neighbor_lists: Vec<Vec<Neighbor>>,
    /// The fraction of true neighbors that were found for a sample of rows. `None` if the search was exact.
    recall: Option<f64>,
    seed: u64,
}

impl KnnResult {
    /// Finds each row's `neighbor_count` nearest other rows. The search is exact if `samples` has few rows or few
    /// columns. Otherwise it is approximate, and calibrated on rows that are drawn with `seed`.
    pub fn search(samples: &dyn SampleSource, metric: Metric, neighbor_count: usize, seed: u64) -> Result<Self> {
        let points = metric.transform_points(samples)?;
        if is_kd_tree_fast(&points) {
            let neighbor_lists = KdTree::new(&points, metric.get_measure()).find_neighbors(neighbor_count, |row| row);
            return Ok(Self::from_measures(neighbor_lists, metric, None, seed));
        }
        let result = find_approximate_neighbors(&points, metric.get_measure(), neighbor_count, seed)?;
        Ok(Self::from_measures(result.neighbor_lists, metric, Some(result.recall), seed))
    }

    /// Like `search`, but exact at any size. Returns `None` if that would exceed `MAX_SEARCH_COST` or
    /// `MAX_TOTAL_NEIGHBOR_COUNT`.
    pub async fn find_exact(
        samples: &dyn SampleSource,
        metric: Metric,
        neighbor_count: usize,
        seed: u64,
        meter: &WorkMeter,
    ) -> Result<Option<Rc<Self>>> {
        let centered = samples.get_centered_samples();
        let total_neighbor_count = centered.nrows() * neighbor_count;
        if total_neighbor_count > MAX_TOTAL_NEIGHBOR_COUNT {
            return Ok(None);
        }
        if is_kd_tree_fast(centered) {
            meter.add_cost(total_neighbor_count as f64 * 500.0 * NANOSECOND).await;
            return samples.find_nearest_neighbors(metric, neighbor_count, seed).map(Some);
        }
        // This search bypasses the cache: its recorded cost determines the steps of a fit, which must replay exactly.
        let points = metric.transform_points(samples)?;
        let result =
            find_exact_neighbors(&points, metric.get_measure(), neighbor_count, seed, meter, MAX_SEARCH_COST).await?;
        Ok(result.map(|neighbor_lists| Rc::new(Self::from_measures(neighbor_lists, metric, None, seed))))
    }

    /// Returns whether `find_exact` can take several seconds on `points`, or return `None`.
    pub fn is_exact_search_slow(points: &Matrix, neighbor_count: usize) -> bool {
        points.nrows() * neighbor_count > MAX_TOTAL_NEIGHBOR_COUNT
            || (!is_kd_tree_fast(points) && points.nrows() as f64 * points.len() as f64 > MAX_FAST_OPERATION_COUNT)
    }

    /// `neighbor_lists` holds values of the measure of `metric`.
    fn from_measures(mut neighbor_lists: Vec<Vec<Neighbor>>, metric: Metric, recall: Option<f64>, seed: u64) -> Self {
        metric.convert_neighbor_distances(&mut neighbor_lists);
        Self { metric, neighbor_lists, recall, seed }
    }

    /// Returns whether this result contains that of `search` with these arguments, on the same samples.
    pub fn is_reusable_for(&self, metric: Metric, neighbor_count: usize, seed: u64) -> bool {
        let stored_count = self.neighbor_lists[0].len();
        let is_exact = self.recall.is_none();
        self.metric == metric
            && if is_exact {
                stored_count >= neighbor_count
            } else {
                stored_count == neighbor_count && self.seed == seed
            }
    }

    /// Returns each row's `neighbor_count` nearest neighbors, nearest first.
    pub fn iter_neighbor_lists(&self, neighbor_count: usize) -> impl ExactSizeIterator<Item = &[Neighbor]> {
        self.neighbor_lists.iter().map(move |neighbors| &neighbors[..neighbor_count.min(neighbors.len())])
    }

    pub fn list_warnings(&self) -> Vec<Message> {
        self.recall.map(|recall| Message::ApproximateNeighbors { recall }).into_iter().collect()
    }
}

fn is_kd_tree_fast(points: &Matrix) -> bool {
    points.nrows() <= MAX_KD_TREE_ROW_COUNT || points.ncols() <= MAX_LOW_DIMENSION
}
