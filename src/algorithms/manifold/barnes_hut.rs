//! The Barnes-Hut approximation of sums over all pairs under the kernel 1 / (1 + d²): a distant cell is replaced by its
//! center of mass.
//!
//! The tree is traversed once per group of nearby points, whose forces are then evaluated four points at a time.

use std::array;
use std::ops::Range;

use crate::linalg::simd::f32x4;

/// A cell is approximated if its squared diagonal is at most this fraction of its squared distance from the group.
const THETA_SQUARED: f32 = 0.55;
/// Added to that squared distance, because the kernel is nearly constant within it.
const SQUARED_DISTANCE_OFFSET: f32 = 0.1;
const MAX_LEAF_SIZE: usize = 8;
const MAX_GROUP_SIZE: usize = 32;
/// The tree is rebuilt when `measure_leaf_spread` has grown by this factor.
const MAX_SPREAD_GROWTH: f32 = 4.0;
/// Selects the fourth lane, which holds a mass or a kernel sum beside the three coordinates.
const LAST_LANE: f32x4 = f32x4::from_array([0.0, 0.0, 0.0, 1.0]);

/// A k-d tree. Its bounds are recomputed on each use, so it stays valid as the points move, but traversal degrades to
/// all pairs as the points of a leaf drift apart.
pub(crate) struct BarnesHutTree {
    /// The point indices, ordered so that each cell is a contiguous range.
    point_order: Vec<u32>,
    /// In preorder.
    cells: Vec<Cell>,
    /// The value of `measure_leaf_spread` when the tree was built.
    initial_spread: f32,
}

struct Cell {
    /// The cell's points, as indices into `point_order`.
    range: Range<usize>,
    /// The index of the first cell after this cell's descendants.
    subtree_end: usize,
}

#[derive(Clone, Copy)]
struct CellSummary {
    min_corner: f32x4,
    max_corner: f32x4,
    /// The mean position, with the point count in the last lane.
    center_of_mass: f32x4,
    /// The squared distance from which the cell is approximated.
    min_squared_distance: f32,
}

struct IndexedPoint {
    position: [f32; 3],
    index: u32,
}

impl BarnesHutTree {
    /// Each of `positions` has up to three coordinates, followed by zeros.
    pub(crate) fn new(positions: &[f32x4]) -> Self {
        let mut points: Vec<IndexedPoint> = (0..)
            .zip(positions.iter().map(f32x4::as_array))
            .map(|(index, &[x, y, z, _])| IndexedPoint { position: [x, y, z], index })
            .collect();
        let mut cells = Vec::new();
        build_subtree(&mut points, 0, &mut cells);
        let point_order: Vec<u32> = points.into_iter().map(|point| point.index).collect();
        Self { initial_spread: measure_leaf_spread(&point_order, positions), point_order, cells }
    }

    /// Returns, for each point i, the sum over j of kernel(i, j)² (yᵢ − yⱼ), where y is `positions`; and the sum of the
    /// kernel over all ordered pairs.
    pub(crate) fn compute_repulsive_forces(&mut self, positions: &[f32x4], axis_count: usize) -> (Vec<f32x4>, f64) {
        if measure_leaf_spread(&self.point_order, positions) > MAX_SPREAD_GROWTH * self.initial_spread {
            *self = Self::new(positions);
        }
        // In tree order, each with a mass of 1 in its last lane.
        let bodies: Vec<f32x4> = self.point_order.iter().map(|&index| positions[index as usize] + LAST_LANE).collect();
        let summaries = self.summarize_cells(&bodies);
        let mut forces = vec![f32x4::ZERO; positions.len()];
        // Cancels each point's interaction with itself, whose kernel is 1.
        let mut kernel_sum = -(positions.len() as f64);
        let mut sources = Vec::new();
        let mut cell_index = 0;
        while let Some(cell) = self.cells.get(cell_index) {
            if cell.range.len() > MAX_GROUP_SIZE {
                cell_index += 1;
                continue;
            }
            self.collect_sources(&summaries, &summaries[cell_index], &bodies, &mut sources);
            let index_chunks = self.point_order[cell.range.clone()].chunks(4);
            for (targets, indices) in bodies[cell.range.clone()].chunks(4).zip(index_chunks) {
                let targets = f32x4::transpose(array::from_fn(|lane| targets[lane.min(targets.len() - 1)]));
                let sums = if axis_count < 3 {
                    sum_interactions::<2>(targets, &sources)
                } else {
                    sum_interactions::<3>(targets, &sources)
                };
                for (&index, point_sums) in indices.iter().zip(f32x4::transpose(sums)) {
                    kernel_sum += f64::from(point_sums.as_array()[3]);
                    forces[index as usize] = point_sums * (f32x4::ONE - LAST_LANE);
                }
            }
            cell_index = cell.subtree_end;
        }
        (forces, kernel_sum)
    }

    /// Computes each cell's bounding box and center of mass, children before parents.
    fn summarize_cells(&self, bodies: &[f32x4]) -> Vec<CellSummary> {
        let placeholder = CellSummary {
            min_corner: f32x4::ZERO,
            max_corner: f32x4::ZERO,
            center_of_mass: f32x4::ZERO,
            min_squared_distance: 0.0,
        };
        let mut summaries = vec![placeholder; self.cells.len()];
        for (cell_index, Cell { range, .. }) in self.cells.iter().enumerate().rev() {
            let mut min_corner;
            let mut max_corner;
            let mut sum;
            if range.len() <= MAX_LEAF_SIZE {
                min_corner = bodies[range.start];
                max_corner = bodies[range.start];
                sum = bodies[range.start];
                for &body in &bodies[range.start + 1..range.end] {
                    min_corner = min_corner.fast_min(body);
                    max_corner = max_corner.fast_max(body);
                    sum += body;
                }
            } else {
                let left = summaries[cell_index + 1];
                let right = summaries[self.cells[cell_index + 1].subtree_end];
                min_corner = left.min_corner.fast_min(right.min_corner);
                max_corner = left.max_corner.fast_max(right.max_corner);
                sum = left.center_of_mass * left.center_of_mass.as_array()[3]
                    + right.center_of_mass * right.center_of_mass.as_array()[3];
            }
            let mass = range.len() as f32;
            let squared_diagonal = compute_squared_norm(max_corner - min_corner);
            summaries[cell_index] = CellSummary {
                min_corner,
                max_corner,
                center_of_mass: sum / mass * (f32x4::ONE - LAST_LANE) + LAST_LANE * mass,
                min_squared_distance: squared_diagonal / THETA_SQUARED - SQUARED_DISTANCE_OFFSET,
            };
        }
        summaries
    }

    /// Fills `sources` with the interaction list of `group`: the centers of mass of distant cells, and the bodies of the
    /// remaining leaves.
    fn collect_sources(
        &self,
        summaries: &[CellSummary],
        group: &CellSummary,
        bodies: &[f32x4],
        sources: &mut Vec<f32x4>,
    ) {
        sources.clear();
        let mut cell_index = 0;
        while let Some(summary) = summaries.get(cell_index)
            && let Some(cell) = self.cells.get(cell_index)
        {
            let center = summary.center_of_mass;
            let offset_from_box = (group.min_corner - center).fast_max(center - group.max_corner).fast_max(f32x4::ZERO);
            if compute_squared_norm(offset_from_box) >= summary.min_squared_distance {
                sources.push(center);
                cell_index = cell.subtree_end;
            } else {
                if cell.range.len() <= MAX_LEAF_SIZE {
                    sources.extend_from_slice(&bodies[cell.range.clone()]);
                }
                cell_index += 1;
            }
        }
    }
}

/// Ignores the last lane.
#[inline(always)]
fn compute_squared_norm(offset: f32x4) -> f32 {
    let [x, y, z, _] = (offset * offset).to_array();
    x + y + z
}

/// Returns the sum over the leaves of the squared distance between their first and last points.
fn measure_leaf_spread(point_order: &[u32], positions: &[f32x4]) -> f32 {
    let leaves = point_order.as_chunks::<MAX_LEAF_SIZE>().0.iter();
    leaves.map(|&[first, .., last]| compute_squared_norm(positions[first as usize] - positions[last as usize])).sum()
}

/// `targets` holds four points, one vector per axis. Returns their forces in the same layout, with their kernel sums as
/// the last vector.
#[inline(always)]
fn sum_interactions<const AXIS_COUNT: usize>(targets: [f32x4; 4], sources: &[f32x4]) -> [f32x4; 4] {
    let mut sums = [f32x4::ZERO; 4];
    for source in bytemuck::cast_slice::<_, [f32; 4]>(sources) {
        let offsets: [f32x4; AXIS_COUNT] = array::from_fn(|axis| targets[axis] - source[axis]);
        let kernel = f32x4::ONE / offsets.iter().fold(f32x4::ONE, |sum, &offset| sum + offset * offset);
        let weighted_kernel = kernel * source[3];
        sums[3] += weighted_kernel;
        for axis in 0..AXIS_COUNT {
            sums[axis] += (weighted_kernel * kernel) * offsets[axis];
        }
    }
    sums
}

/// Appends the cell of `points` and its descendants to `cells`, splitting near the median of the widest axis. `start` is
/// the offset of `points` among all points.
fn build_subtree(points: &mut [IndexedPoint], start: usize, cells: &mut Vec<Cell>) {
    let cell_index = cells.len();
    cells.push(Cell { range: start..start + points.len(), subtree_end: 0 });
    if points.len() > MAX_LEAF_SIZE {
        let axis = find_widest_axis(points);
        // Splitting at a multiple of the leaf size keeps the leaves full, so that no SIMD lane is unused.
        let split_index = (points.len() / 2).next_multiple_of(MAX_LEAF_SIZE).min(points.len() - 1);
        points.select_nth_unstable_by(split_index, |a, b| a.position[axis].total_cmp(&b.position[axis]));
        let (left, right) = points.split_at_mut(split_index);
        build_subtree(left, start, cells);
        build_subtree(right, start + split_index, cells);
    }
    cells[cell_index].subtree_end = cells.len();
}

fn find_widest_axis(points: &[IndexedPoint]) -> usize {
    let mut min_corner = f32x4::splat(f32::INFINITY);
    let mut max_corner = f32x4::splat(f32::NEG_INFINITY);
    for &IndexedPoint { position: [x, y, z], .. } in points {
        let position = f32x4::from_array([x, y, z, 0.0]);
        min_corner = min_corner.fast_min(position);
        max_corner = max_corner.fast_max(position);
    }
    let widths = (max_corner - min_corner).to_array();
    (0..3).max_by(|&a, &b| widths[a].total_cmp(&widths[b])).unwrap_or(0)
}
