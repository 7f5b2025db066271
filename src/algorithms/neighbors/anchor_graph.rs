//! A neighbor graph for an input that is too large to search in full. A random sample of rows, the anchors, forms a
//! `Graph`, and every other row has edges to its nearest anchors.

use crate::algorithms::neighbors::approximate::find_nearest_anchors;
use crate::algorithms::neighbors::shortest_paths::{Path, relax_edge};
use crate::algorithms::neighbors::{Graph, Metric, Neighbor, SampleSource};
use crate::base::{Approximation, Message, Result, random};
use crate::linalg::simd::TileOp;
use crate::linalg::{Matrix, get_column};

const MIN_ANCHOR_COUNT: usize = 500;
const MAX_ANCHOR_COUNT: usize = 2000;
/// The cost of a fit on a graph from `AnchorGraph::from_random_anchors`, including its construction, in seconds.
pub(crate) const ANCHOR_FIT_COST: f64 = 1.5;

/// In every neighbor list of this graph, `Neighbor::row` is an index into `anchor_rows`.
pub(crate) struct AnchorGraph {
    /// Ascending.
    pub anchor_rows: Vec<usize>,
    /// The graph over the anchors alone.
    pub subgraph: Graph,
    /// Each row's nearest anchors. `None` if every row is an anchor.
    nearest_anchors: Option<Vec<Vec<Neighbor>>>,
}

impl AnchorGraph {
    /// Makes every row of `graph` an anchor.
    pub fn from_graph(graph: Graph) -> Self {
        Self { anchor_rows: (0..graph.neighbor_lists.len()).collect(), subgraph: graph, nearest_anchors: None }
    }

    /// Draws as many anchors as can be searched in one second, from `MIN_ANCHOR_COUNT` to `MAX_ANCHOR_COUNT`.
    pub fn from_random_anchors(
        samples: &dyn SampleSource,
        metric: Metric,
        neighbor_count: usize,
        seed: u64,
    ) -> Result<Self> {
        let points = metric.transform_points(samples)?;
        let cost_per_anchor = TileOp::SquaredEuclidean.get_cost(points.len());
        let anchor_count = (cost_per_anchor.recip() as usize).clamp(MIN_ANCHOR_COUNT, MAX_ANCHOR_COUNT);
        let anchor_rows = random::sample_indices(points.nrows(), anchor_count, seed);
        let mut anchor_index_of_row = vec![0; points.nrows()];
        for (anchor_index, &row) in anchor_rows.iter().enumerate() {
            anchor_index_of_row[row] = anchor_index;
        }
        let mut nearest_anchors = find_nearest_anchors(&points, &anchor_rows, metric.get_measure(), neighbor_count);
        for neighbor in nearest_anchors.iter_mut().flatten() {
            *neighbor = Neighbor {
                row: anchor_index_of_row[neighbor.row],
                distance: metric.convert_to_distance(neighbor.distance),
            };
        }
        let neighbor_lists = anchor_rows.iter().map(|&row| nearest_anchors[row].clone()).collect();
        let subgraph = Graph::from_neighbor_lists(neighbor_lists, || Ok(points.select_rows(&anchor_rows)), metric)?;
        // The subgraph's lists also hold any bridges.
        for (&row, neighbors) in anchor_rows.iter().zip(&subgraph.neighbor_lists) {
            nearest_anchors[row].clone_from(neighbors);
        }
        Ok(Self { anchor_rows, subgraph, nearest_anchors: Some(nearest_anchors) })
    }

    /// Describes a graph from `from_random_anchors`, whose error cannot be measured without the full graph.
    pub fn get_approximation(&self) -> Approximation {
        Approximation { description: Message::AnchorGraph { anchor_count: self.anchor_rows.len() }, error: None }
    }

    /// Returns each row's edges to anchors.
    pub fn get_neighbor_lists(&self) -> &[Vec<Neighbor>] {
        self.nearest_anchors.as_ref().unwrap_or(&self.subgraph.neighbor_lists)
    }

    pub fn is_every_row_an_anchor(&self) -> bool {
        self.anchor_rows.len() == self.get_neighbor_lists().len()
    }

    /// Returns the index of `row` in `anchor_rows`, or `None` if it is not an anchor.
    pub fn find_anchor_index(&self, row: usize) -> Option<usize> {
        self.anchor_rows.binary_search(&row).ok()
    }

    /// Extends `anchor_distances`, which has one row per anchor and one column of geodesic distances per source,
    /// to all rows of the graph.
    pub fn extend_distances(&self, anchor_distances: Matrix) -> Matrix {
        let Some(nearest_anchors) = &self.nearest_anchors else { return anchor_distances };
        let source_count = anchor_distances.ncols();
        let sources_by_anchors = anchor_distances.transpose();
        let mut sources_by_rows = Matrix::repeat(source_count, nearest_anchors.len(), f64::INFINITY);
        for (row, row_distances) in sources_by_rows.as_mut_slice().chunks_mut(source_count).enumerate() {
            for anchor in self.find_self_edge(row).iter().chain(&nearest_anchors[row]) {
                relax_edge(row_distances, get_column(&sources_by_anchors, anchor.row), anchor.distance);
            }
        }
        sources_by_rows.transpose()
    }

    /// Returns the shortest path between the anchors nearest to `start_row` and `end_row`, extended to those rows.
    pub fn find_shortest_path(&self, start_row: usize, end_row: usize) -> Path {
        let get_nearest_anchor = |row: usize| self.find_self_edge(row).unwrap_or(self.get_neighbor_lists()[row][0]);
        let start_anchor = get_nearest_anchor(start_row);
        let end_anchor = get_nearest_anchor(end_row);
        let anchor_path = self.subgraph.find_shortest_path(start_anchor.row, end_anchor.row);
        let mut rows = vec![start_row];
        rows.extend(anchor_path.rows.iter().map(|&anchor_index| self.anchor_rows[anchor_index]));
        rows.push(end_row);
        rows.dedup();
        Path { rows, length: start_anchor.distance + anchor_path.length + end_anchor.distance }
    }

    /// Returns the zero-length edge from `row` to itself, if it is an anchor.
    fn find_self_edge(&self, row: usize) -> Option<Neighbor> {
        self.find_anchor_index(row).map(|anchor_index| Neighbor { row: anchor_index, distance: 0.0 })
    }
}
