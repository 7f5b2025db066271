//! A connected k-nearest-neighbor graph, and the geodesic (shortest-path) distances over it.

use std::cell::OnceCell;

use crate::algorithms::neighbors::bridges::{add_bridges, find_connected_components};
use crate::algorithms::neighbors::shortest_paths::{Path, compute_all_pairs_distances, run_dijkstra};
use crate::algorithms::neighbors::{KdTree, KnnResult, Metric, Neighbor, SampleSource};
use crate::algorithms::validation::check_range;
use crate::base::work_meter::WorkMeter;
use crate::base::{Message, Result};
use crate::linalg::{Matrix, top_k_indices};

/// It must stay below the smallest number of anchors in an `AnchorGraph`.
pub(crate) const MAX_NEIGHBOR_COUNT: usize = 200;

/// Checks the parameter `neighbor_count` of a graph over `row_count` rows, which is at least 1.
pub(crate) fn check_neighbor_count(neighbor_count: usize, row_count: usize) -> Result<()> {
    check_range("neighbor_count", neighbor_count, 1..=(row_count - 1).min(MAX_NEIGHBOR_COUNT))
}

pub(crate) struct Graph {
    /// Each row's nearest neighbors, followed by any bridges. A row is never its own neighbor.
    pub neighbor_lists: Vec<Vec<Neighbor>>,
    /// The number of connected components before bridges were added.
    original_component_count: usize,
    undirected_neighbor_lists: OnceCell<Vec<Vec<Neighbor>>>,
}

impl Graph {
    /// Connects every row to its `neighbor_count` exact neighbors. Returns `None` if `KnnResult::find_exact` does.
    pub async fn from_samples(
        samples: &dyn SampleSource,
        metric: Metric,
        neighbor_count: usize,
        seed: u64,
        meter: &WorkMeter,
    ) -> Result<Option<Self>> {
        let Some(knn) = KnnResult::find_exact(samples, metric, neighbor_count, seed, meter).await? else {
            return Ok(None);
        };
        Self::from_knn(&knn, samples, metric, neighbor_count).map(Some)
    }

    /// Connects every row to its first `neighbor_count` neighbors in `knn`, a search of `samples` by `metric`.
    pub fn from_knn(
        knn: &KnnResult,
        samples: &dyn SampleSource,
        metric: Metric,
        neighbor_count: usize,
    ) -> Result<Self> {
        let neighbor_lists = knn.iter_neighbor_lists(neighbor_count).map(<[Neighbor]>::to_vec).collect();
        Self::from_neighbor_lists(neighbor_lists, || metric.transform_points(samples), metric)
    }

    /// Builds the graph with a `KdTree`, which suits few rows. `points` must already be transformed for `metric`.
    pub fn from_points(points: &Matrix, metric: Metric, neighbor_count: usize) -> Result<Self> {
        let mut neighbor_lists = KdTree::new(points, metric.get_measure()).find_neighbors(neighbor_count, |row| row);
        metric.convert_neighbor_distances(&mut neighbor_lists);
        Self::from_neighbor_lists(neighbor_lists, || Ok(points.clone()), metric)
    }

    /// Calls `get_points`, for the points transformed for `metric`, only if the graph is disconnected.
    pub fn from_neighbor_lists(
        mut neighbor_lists: Vec<Vec<Neighbor>>,
        get_points: impl FnOnce() -> Result<Matrix>,
        metric: Metric,
    ) -> Result<Self> {
        let components = find_connected_components(&neighbor_lists);
        let original_component_count = components.set_count;
        if original_component_count > 1 {
            add_bridges(&mut neighbor_lists, components, &get_points()?, metric);
        }
        Ok(Self { neighbor_lists, original_component_count, undirected_neighbor_lists: OnceCell::new() })
    }

    pub fn list_warnings(&self) -> Vec<Message> {
        let component_count = self.original_component_count;
        if component_count > 1 { vec![Message::DisconnectedGraph { component_count }] } else { Vec::new() }
    }

    /// Returns the square matrix of the geodesic distances among all rows.
    pub fn compute_geodesic_distances(&self) -> Matrix {
        compute_all_pairs_distances(self.get_undirected_neighbors())
    }

    pub fn find_shortest_path(&self, start_row: usize, end_row: usize) -> Path {
        let tree = run_dijkstra(self.get_undirected_neighbors(), end_row);
        let rows = std::iter::successors(Some(start_row), |&row| (row != end_row).then(|| tree.predecessors[row]));
        Path { rows: rows.collect(), length: tree.distances[start_row] }
    }

    /// Selects up to `landmark_count` rows by farthest-point sampling. Returns them, and the geodesic distances with
    /// one row per row of the graph and one column per landmark.
    pub fn select_landmarks(&self, landmark_count: usize) -> (Vec<usize>, Matrix) {
        let neighbor_lists = self.get_undirected_neighbors();
        let row_count = neighbor_lists.len();
        let mut landmark_rows = Vec::new();
        let mut column_major_distances = Vec::new();
        let mut min_distances = vec![f64::INFINITY; row_count];
        while landmark_rows.len() < landmark_count.min(row_count) {
            let farthest_row = top_k_indices(&min_distances, 1)[0];
            let distances = run_dijkstra(neighbor_lists, farthest_row).distances;
            for (min_distance, &distance) in min_distances.iter_mut().zip(&distances) {
                *min_distance = min_distance.min(distance);
            }
            landmark_rows.push(farthest_row);
            column_major_distances.extend(distances);
        }
        let distances = Matrix::from_vec(row_count, landmark_rows.len(), column_major_distances);
        (landmark_rows, distances)
    }

    /// Returns each row's neighbors, followed by the other rows that have it as a neighbor.
    pub fn get_undirected_neighbors(&self) -> &[Vec<Neighbor>] {
        self.undirected_neighbor_lists.get_or_init(|| {
            let mut undirected = self.neighbor_lists.clone();
            for (row, neighbors) in self.neighbor_lists.iter().enumerate() {
                for neighbor in neighbors {
                    let is_mutual = self.neighbor_lists[neighbor.row].iter().any(|reverse| reverse.row == row);
                    if !is_mutual {
                        undirected[neighbor.row].push(Neighbor { row, distance: neighbor.distance });
                    }
                }
            }
            undirected
        })
    }
}
