//! Bridges: the edges that are added to a disconnected neighbor graph to connect it.

use crate::algorithms::neighbors::exact::MAX_LOW_DIMENSION;
use crate::algorithms::neighbors::union_find::UnionFind;
use crate::algorithms::neighbors::{KdTree, Metric, Neighbor};
use crate::base::sorting;
use crate::linalg::pairwise::Measure;
use crate::linalg::{self, Matrix};

/// In many dimensions, the search for bridges compares all pairs, so it uses a subset of about this many rows at most.
const MAX_CANDIDATE_ROW_COUNT: usize = 5000;
/// With more components than this, each has few rows, and a scan of all rows per component would take too long.
const MAX_REFINED_COMPONENT_COUNT: usize = 100;

struct Bridge {
    source_row: usize,
    /// A row of another component.
    target: Neighbor,
}

pub(super) fn find_connected_components(neighbor_lists: &[Vec<Neighbor>]) -> UnionFind {
    let mut components = UnionFind::new(neighbor_lists.len());
    for (row, neighbors) in neighbor_lists.iter().enumerate() {
        for neighbor in neighbors {
            components.merge_sets(row, neighbor.row);
        }
    }
    components
}

/// Appends edges in both directions to `neighbor_lists` until its `components` are connected. As in Borůvka's minimum
/// spanning tree algorithm, each round adds every component's shortest edge to another component.
pub(super) fn add_bridges(
    neighbor_lists: &mut [Vec<Neighbor>],
    mut components: UnionFind,
    points: &Matrix,
    metric: Metric,
) {
    while components.set_count > 1 {
        let roots: Vec<usize> = (0..neighbor_lists.len()).map(|row| components.find_root(row)).collect();
        for Bridge { source_row, target } in find_bridges(points, metric.get_measure(), &roots) {
            if components.merge_sets(source_row, target.row) {
                let distance = metric.convert_to_distance(target.distance);
                neighbor_lists[source_row].push(Neighbor { row: target.row, distance });
                neighbor_lists[target.row].push(Neighbor { row: source_row, distance });
            }
        }
    }
}

/// Returns each component's shortest edge to another component. `roots` identifies each row's component by one of
/// the component's rows. With many rows and columns, the edge is the shortest in a subset, after `refine_bridge`.
fn find_bridges(points: &Matrix, measure: Measure, roots: &[usize]) -> Vec<Bridge> {
    let stride = if points.ncols() <= MAX_LOW_DIMENSION { 1 } else { roots.len().div_ceil(MAX_CANDIDATE_ROW_COUNT) };
    let candidate_rows: Vec<usize> = (0..roots.len()).filter(|&row| row % stride == 0 || roots[row] == row).collect();
    let neighbor_lists = KdTree::new(&points.select_rows(&candidate_rows), measure)
        .find_neighbors(1, |index| roots[candidate_rows[index]]);
    let create_bridge = |(&source_row, neighbors): (&usize, Vec<Neighbor>)| Bridge {
        source_row,
        target: Neighbor { row: candidate_rows[neighbors[0].row], distance: neighbors[0].distance },
    };
    let mut bridges: Vec<Bridge> = candidate_rows.iter().zip(neighbor_lists).map(create_bridge).collect();
    bridges = sorting::sort_by_key(bridges, |bridge| {
        (roots[bridge.source_row], bridge.target.distance.to_bits(), bridge.source_row)
    });
    bridges.dedup_by_key(|bridge| roots[bridge.source_row]);
    if stride > 1 && bridges.len() <= MAX_REFINED_COMPONENT_COUNT {
        bridges.iter_mut().for_each(|bridge| refine_bridge(bridge, points, measure, roots));
    }
    bridges
}

/// Alternately moves each endpoint of `bridge` to the eligible row nearest to the other, until it gets no shorter.
fn refine_bridge(bridge: &mut Bridge, points: &Matrix, measure: Measure, roots: &[usize]) {
    let mut distances = vec![0.0; roots.len()];
    let mut find_nearest_row = |query_row: usize, is_eligible: &dyn Fn(usize) -> bool| {
        measure.compute_to_point(points, &linalg::copy_row(points, query_row), &mut distances);
        (0..roots.len())
            .filter(|&row| is_eligible(row))
            .map(|row| Neighbor { row, distance: distances[row] })
            .min_by(Neighbor::compare_by_distance)
            .expect("there are at least two components, and none is empty")
    };
    let source_root = roots[bridge.source_row];
    loop {
        bridge.target = find_nearest_row(bridge.source_row, &|row| roots[row] != source_root);
        let source = find_nearest_row(bridge.target.row, &|row| roots[row] == source_root);
        if source.distance >= bridge.target.distance {
            break;
        }
        bridge.source_row = source.row;
    }
}
