//! The matrix of classical scaling, -D²/2, for shortest paths over a large graph, computed column by column.
//!
//! Paths from `BATCH_SIZE` sources are found together, one source per SIMD lane, by Bellman-Ford sweeps. Each sweep
//! visits the nodes in order of their distance from a peripheral node, so that most paths advance by many edges per sweep.

use std::cell::OnceCell;

use crate::algorithms::neighbors::Graph;
use crate::algorithms::neighbors::distance_matrix::MIN_UNIT;
use crate::base::work_meter::NANOSECOND;
use crate::linalg::simd::{PANEL_SIZE, f32x4};
use crate::linalg::{self, BATCH_SIZE, ImplicitMatrix, Matrix, PanelVisitor, call_uninlined, top_k_indices, vector};

/// Each landmark gives two sweep orders: by descending and by ascending distance from it.
const LANDMARK_COUNT: usize = 4;
/// A distance that decreases by less than this fraction is not propagated to the node's neighbors.
const RELATIVE_TOLERANCE: f32 = 1e-5;

/// One node's distances from a batch of sources.
type BatchDistances = [f32x4; BATCH_SIZE / 4];

#[derive(Clone, Copy)]
struct Edge {
    node: u32,
    /// In multiples of `GeodesicMatrix::unit`.
    length: f32,
}

pub(crate) struct GeodesicMatrix {
    /// Nodes are numbered by their distance from the second landmark, for cache locality.
    node_of_row: Vec<usize>,
    /// The edges of node i are `edges[edge_offsets[i]..edge_offsets[i + 1]]`.
    edge_offsets: Vec<usize>,
    edges: Vec<Edge>,
    sweep_orders: Vec<Vec<u32>>,
    unit: f64,
    /// Rows that were selected by farthest-point sampling.
    pub landmark_rows: Vec<usize>,
    /// The source rows of the first call to `visit_columns`, and the distances among them.
    pub first_batch: OnceCell<(Vec<usize>, Matrix)>,
}

impl GeodesicMatrix {
    pub fn new(graph: &Graph) -> Self {
        let (landmark_rows, landmark_distances) = graph.select_landmarks(LANDMARK_COUNT);
        let row_orders: Vec<Vec<usize>> = (0..landmark_rows.len())
            .map(|index| top_k_indices(linalg::get_column(&landmark_distances, index), landmark_distances.nrows()))
            .collect();
        let row_of_node = &row_orders[1.min(landmark_rows.len() - 1)];
        let node_of_row = linalg::invert_permutation(row_of_node);
        let unit = vector::find_max_abs(landmark_distances.as_slice()).max(MIN_UNIT);
        let mut edge_offsets = vec![0];
        let mut edges = Vec::new();
        for &row in row_of_node {
            edges.extend(graph.get_undirected_neighbors()[row].iter().map(|neighbor| Edge {
                node: node_of_row[neighbor.row] as u32,
                length: (neighbor.distance / unit) as f32,
            }));
            edge_offsets.push(edges.len());
        }
        let mut sweep_orders = Vec::new();
        for rows in &row_orders {
            sweep_orders.push(rows.iter().map(|&row| node_of_row[row] as u32).collect());
            sweep_orders.push(rows.iter().rev().map(|&row| node_of_row[row] as u32).collect());
        }
        Self { node_of_row, edge_offsets, edges, sweep_orders, unit, landmark_rows, first_batch: OnceCell::new() }
    }

    /// Returns the geodesic distances with one row for each of `source_rows`, and one column per row of the graph.
    pub fn compute_distances_from(&self, source_rows: &[usize]) -> Matrix {
        let mut result = Matrix::zeros(source_rows.len(), self.node_of_row.len());
        for (batch_index, batch_rows) in source_rows.chunks(BATCH_SIZE).enumerate() {
            let (distances, _) = self.compute_distances(batch_rows);
            let distances: &[[f32; BATCH_SIZE]] = bytemuck::cast_slice(&distances);
            for (row, &node) in self.node_of_row.iter().enumerate() {
                let entries = &mut linalg::get_column_mut(&mut result, row)[batch_index * BATCH_SIZE..];
                for (entry, &distance) in entries.iter_mut().zip(&distances[node]) {
                    *entry = self.unit * f64::from(distance);
                }
            }
        }
        result
    }

    fn get_edges(&self, node: usize) -> &[Edge] {
        &self.edges[self.edge_offsets[node]..self.edge_offsets[node + 1]]
    }

    /// Returns each node's distances from `source_rows`, and the number of edge relaxations.
    fn compute_distances(&self, source_rows: &[usize]) -> (Vec<BatchDistances>, f64) {
        let mut distances = vec![[f32x4::splat(f32::INFINITY); BATCH_SIZE / 4]; self.node_of_row.len()];
        let mut is_stale = vec![false; distances.len()];
        for (lane, &row) in source_rows.iter().enumerate() {
            let node = self.node_of_row[row];
            bytemuck::cast_mut::<_, [f32; BATCH_SIZE]>(&mut distances[node])[lane] = 0.0;
            self.get_edges(node).iter().for_each(|edge| is_stale[edge.node as usize] = true);
        }
        let mut total_relaxation_count = 0.0;
        for node_order in self.sweep_orders.iter().cycle() {
            match call_uninlined(|| self.relax_stale_nodes(node_order, &mut distances, &mut is_stale)) {
                0 => break,
                relaxation_count => total_relaxation_count += relaxation_count as f64,
            }
        }
        (distances, total_relaxation_count)
    }

    /// Runs one sweep, which recomputes the distances of each stale node from those of its neighbors.
    /// Returns the number of edge relaxations.
    fn relax_stale_nodes(&self, node_order: &[u32], distances: &mut [BatchDistances], is_stale: &mut [bool]) -> usize {
        let mut relaxation_count = 0;
        for node in node_order.iter().map(|&node| node as usize) {
            if !std::mem::take(&mut is_stale[node]) {
                continue;
            }
            let edges = self.get_edges(node);
            let mut min_distances = distances[node];
            for edge in edges {
                let length = f32x4::splat(edge.length);
                for (min_distance, &neighbor_distance) in min_distances.iter_mut().zip(&distances[edge.node as usize]) {
                    *min_distance = min_distance.fast_min(neighbor_distance + length);
                }
            }
            let mut improved_mask = f32x4::ZERO;
            for (&updated, &previous) in min_distances.iter().zip(&distances[node]) {
                improved_mask |= updated.simd_lt(previous * (1.0 - RELATIVE_TOLERANCE));
            }
            if improved_mask.any() {
                edges.iter().for_each(|edge| is_stale[edge.node as usize] = true);
                distances[node] = min_distances;
            }
            relaxation_count += edges.len();
        }
        relaxation_count
    }
}

impl ImplicitMatrix for GeodesicMatrix {
    fn get_size(&self) -> usize {
        self.node_of_row.len()
    }

    fn get_scale(&self) -> f64 {
        self.unit * self.unit
    }

    /// `columns` must have `BATCH_SIZE` entries.
    fn visit_columns(&self, columns: &[usize], panels: &[usize], visit: &mut PanelVisitor) -> f64 {
        assert_eq!(columns.len(), BATCH_SIZE);
        let (distances, relaxation_count) = self.compute_distances(columns);
        let distances: &[[f32; BATCH_SIZE]] = bytemuck::cast_slice(&distances);
        let get_row_distances = |row: usize| &distances[self.node_of_row[row.min(distances.len() - 1)]];
        self.first_batch.get_or_init(|| {
            let get_distance = |i: usize, j: usize| self.unit * f64::from(get_row_distances(columns[i])[j]);
            (columns.to_vec(), Matrix::from_fn(BATCH_SIZE, BATCH_SIZE, get_distance))
        });
        let mut entries = [[0.0; PANEL_SIZE]; BATCH_SIZE];
        for &panel in panels {
            for lane in 0..PANEL_SIZE {
                for (column_entries, distance) in entries.iter_mut().zip(get_row_distances(panel * PANEL_SIZE + lane)) {
                    column_entries[lane] = -0.5 * distance * distance;
                }
            }
            visit(panel, &entries);
        }
        (10.0 * relaxation_count + 200.0 * distances.len() as f64) * NANOSECOND
    }
}
