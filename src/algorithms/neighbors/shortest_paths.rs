//! Shortest paths in an undirected graph that is given as neighbor lists.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::algorithms::neighbors::Neighbor;
use crate::linalg::{Matrix, call_uninlined, get_column, get_column_mut};

/// Deriving a row's distances from those of this many neighbors costs about as much as Dijkstra's algorithm.
const MAX_ELIMINATION_DEGREE: usize = 150;

pub(crate) struct Path {
    /// In order, including both endpoints.
    pub rows: Vec<usize>,
    pub length: f64,
}

pub(super) struct ShortestPathTree {
    /// Each row's distance from the source.
    pub distances: Vec<f64>,
    /// Each row's next row toward the source.
    pub predecessors: Vec<usize>,
}

struct EliminatedRow {
    row: usize,
    /// Its neighbors at the time of elimination, including shortcuts.
    neighbors: Vec<Neighbor>,
}

pub(super) fn run_dijkstra(neighbor_lists: &[Vec<Neighbor>], source_row: usize) -> ShortestPathTree {
    let mut predecessors = vec![source_row; neighbor_lists.len()];
    let mut distances = vec![f64::INFINITY; neighbor_lists.len()];
    distances[source_row] = 0.0;
    // The bit patterns of non-negative floats have the same order as their values.
    let mut queue = BinaryHeap::from([Reverse((0, source_row))]);
    while let Some(Reverse((distance_bits, row))) = queue.pop() {
        if distance_bits > distances[row].to_bits() {
            continue;
        }
        for neighbor in &neighbor_lists[row] {
            let path_length = distances[row] + neighbor.distance;
            if path_length < distances[neighbor.row] {
                distances[neighbor.row] = path_length;
                predecessors[neighbor.row] = row;
                queue.push(Reverse((path_length.to_bits(), neighbor.row)));
            }
        }
    }
    ShortestPathTree { distances, predecessors }
}

/// Lowers each of `distances` to the length of the path through a neighbor, where that is shorter.
#[inline(always)]
pub(crate) fn relax_edge(distances: &mut [f64], neighbor_distances: &[f64], edge_length: f64) {
    for (distance, neighbor_distance) in distances.iter_mut().zip(neighbor_distances) {
        let path_length = neighbor_distance + edge_length;
        // Unlike `f64::min`, this comparison has no NaN case, so it compiles to one SIMD instruction.
        *distance = if path_length < *distance { path_length } else { *distance };
    }
}

/// Returns the square matrix of the shortest-path distances among all rows.
///
/// Rows of low degree are eliminated one by one, as in a contraction hierarchy, and only the remaining rows need
/// Dijkstra's algorithm. The eliminated rows are then restored in reverse order, each from its neighbors' distances.
pub(super) fn compute_all_pairs_distances(neighbor_lists: &[Vec<Neighbor>]) -> Matrix {
    let row_count = neighbor_lists.len();
    let mut distances = Matrix::repeat(row_count, row_count, f64::INFINITY);
    let (eliminated_rows, mut solved_rows) = eliminate_rows(neighbor_lists, &mut distances);
    for &row in &solved_rows {
        get_column_mut(&mut distances, row).copy_from_slice(&run_dijkstra(neighbor_lists, row).distances);
    }
    let mut row_distances = vec![0.0; row_count];
    for EliminatedRow { row, neighbors } in eliminated_rows.into_iter().rev() {
        call_uninlined(|| {
            row_distances.fill(f64::INFINITY);
            for neighbor in neighbors {
                relax_edge(&mut row_distances, get_column(&distances, neighbor.row), neighbor.distance);
            }
            row_distances[row] = 0.0;
            // The distances to rows that are still eliminated are upper bounds, until those rows are restored.
            get_column_mut(&mut distances, row).copy_from_slice(&row_distances);
            for &solved_row in &solved_rows {
                distances[(row, solved_row)] = row_distances[solved_row];
            }
            solved_rows.push(row);
        });
    }
    distances
}

/// Repeatedly removes the row of lowest degree, up to `MAX_ELIMINATION_DEGREE`, and adds shortcuts between its neighbors.
/// `edge_lengths` is square scratch space, filled with infinity. Returns the eliminated rows in order, and the others.
fn eliminate_rows(neighbor_lists: &[Vec<Neighbor>], edge_lengths: &mut Matrix) -> (Vec<EliminatedRow>, Vec<usize>) {
    let mut adjacent_rows: Vec<Vec<usize>> =
        neighbor_lists.iter().map(|neighbors| neighbors.iter().map(|neighbor| neighbor.row).collect()).collect();
    for (row, neighbors) in neighbor_lists.iter().enumerate() {
        neighbors.iter().for_each(|neighbor| edge_lengths[(neighbor.row, row)] = neighbor.distance);
    }
    let mut remaining_rows: Vec<usize> = (0..neighbor_lists.len()).collect();
    let mut eliminated_rows = Vec::new();
    while let Some(index) = (0..remaining_rows.len()).min_by_key(|&index| adjacent_rows[remaining_rows[index]].len())
        && adjacent_rows[remaining_rows[index]].len() <= MAX_ELIMINATION_DEGREE
    {
        let row = remaining_rows.swap_remove(index);
        let neighbors: Vec<Neighbor> = adjacent_rows[row]
            .iter()
            .map(|&adjacent_row| Neighbor { row: adjacent_row, distance: edge_lengths[(adjacent_row, row)] })
            .collect();
        for source in &neighbors {
            call_uninlined(|| {
                adjacent_rows[source.row].retain(|&adjacent_row| adjacent_row != row);
                let source_lengths = get_column_mut(edge_lengths, source.row);
                for target in neighbors.iter().filter(|target| target.row != source.row) {
                    if source_lengths[target.row] == f64::INFINITY {
                        adjacent_rows[source.row].push(target.row);
                    }
                    source_lengths[target.row] = source_lengths[target.row].min(source.distance + target.distance);
                }
            });
        }
        eliminated_rows.push(EliminatedRow { row, neighbors });
    }
    (eliminated_rows, remaining_rows)
}
