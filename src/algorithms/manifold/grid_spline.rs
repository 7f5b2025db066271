//! A smoothing spline for a curve or a surface: nodes on a regular grid of parameters, with bilinear interpolation.

use std::array;

use crate::base::{Error, Result};
use crate::linalg::pairwise::Measure;
use crate::linalg::{self, CholeskySolver, Matrix, get_column, get_column_mut, vector};

const CURVE_CELL_COUNT: f64 = 120.0;
/// This gives about 350 nodes.
const SURFACE_CELL_COUNT: f64 = 300.0;
const MAX_SURFACE_SIDE_CELL_COUNT: f64 = 50.0;
/// The weight of first differences relative to second differences. It determines the nodes that have no data.
const TENSION: f64 = 1e-9;
/// In cells.
const FINITE_DIFFERENCE_STEP: f64 = 0.01;

/// A position in parameter space, in cells from the first node.
type GridPosition = [f64; 2];

#[derive(Clone, Debug)]
pub(crate) struct GridSpline {
    /// The node count along each parameter. The second is 1 for a curve.
    shape: [usize; 2],
    /// The parameters of the first node.
    origin: [f64; 2],
    /// The parameter difference between adjacent nodes.
    spacing: f64,
    /// One column per node.
    nodes: Matrix,
    /// The nodes with data in an adjacent cell, ascending. The others are extrapolated.
    supported_nodes: Vec<usize>,
}

impl GridSpline {
    /// Fits `points` as a function of their one or two `parameters`, by least squares with a thin-plate penalty.
    ///
    /// `bandwidth` is the smoothing distance, as a fraction of the widest parameter range.
    pub(crate) fn fit(points: &Matrix, parameters: &Matrix, bandwidth: f64) -> Result<Self> {
        let extents: Vec<(f64, f64)> =
            (0..parameters.ncols()).map(|axis| vector::find_min_max(get_column(parameters, axis))).collect();
        let widths: Vec<f64> = extents.iter().map(|(min, max)| max - min).collect();
        let max_width = vector::find_min_max(&widths).1.max(f64::MIN_POSITIVE);
        let spacing = if parameters.ncols() == 1 {
            max_width / CURVE_CELL_COUNT
        } else {
            (widths[0] * widths[1] / SURFACE_CELL_COUNT).sqrt().max(max_width / MAX_SURFACE_SIDE_CELL_COUNT)
        };
        let mut shape = [1; 2];
        let mut origin = [0.0; 2];
        for (axis, (min, max)) in extents.into_iter().enumerate() {
            let cell_count = (widths[axis] / spacing).ceil().max(1.0) as usize;
            shape[axis] = cell_count + 1;
            origin[axis] = (min + max - spacing * cell_count as f64) / 2.0;
        }
        let node_count = shape[0] * shape[1];
        let mut spline = Self { shape, origin, spacing, nodes: Matrix::zeros(0, 0), supported_nodes: Vec::new() };

        let design_rows: Vec<_> = (0..points.nrows())
            .map(|row| spline.get_corner_weights(spline.to_grid_position(&linalg::copy_row(parameters, row))))
            .collect();
        let mut normal_matrix = Matrix::zeros(node_count, node_count);
        for corner_weights in &design_rows {
            add_outer_product(&mut normal_matrix, corner_weights, 1.0);
        }
        let mut right_hand_sides = Matrix::zeros(node_count, points.ncols());
        for feature in 0..points.ncols() {
            let right_hand_side = get_column_mut(&mut right_hand_sides, feature);
            for (corner_weights, value) in design_rows.iter().zip(get_column(points, feature)) {
                for &(node, weight) in corner_weights {
                    right_hand_side[node] += weight * value;
                }
            }
        }
        spline.supported_nodes = (0..node_count).filter(|&node| normal_matrix[(node, node)] > 0.0).collect();
        let stiffness = points.nrows() as f64 / node_count as f64 * (bandwidth * max_width / spacing).powi(4);
        spline.add_bending_penalty(&mut normal_matrix, stiffness);
        let cholesky = CholeskySolver::new(&normal_matrix).ok_or(Error::DecompositionFailed {
            operation: "Cholesky factorisation",
            row_count: node_count,
            column_count: node_count,
        })?;
        spline.nodes = cholesky.solve(right_hand_sides).transpose();
        Ok(spline)
    }

    /// Returns 1 for a curve, and 2 for a surface.
    pub(crate) fn parameter_count(&self) -> usize {
        if self.shape[1] == 1 { 1 } else { 2 }
    }

    /// Returns the point of the spline at each row of `parameters`.
    pub(crate) fn evaluate(&self, parameters: &Matrix) -> Matrix {
        let values = (0..parameters.nrows())
            .flat_map(|row| self.interpolate(self.to_grid_position(&linalg::copy_row(parameters, row))));
        Matrix::from_vec(self.nodes.nrows(), parameters.nrows(), values.collect()).transpose()
    }

    /// Returns, for each row of `points`, the parameters of the nearest point of the spline.
    pub(crate) fn project_points(&self, points: &Matrix) -> Matrix {
        let candidates = self.nodes.select_columns(&self.supported_nodes).transpose();
        let mut parameters = Matrix::zeros(points.nrows(), self.parameter_count());
        let mut squared_distances = vec![0.0; candidates.nrows()];
        for row in 0..points.nrows() {
            let point = linalg::copy_row(points, row);
            Measure::SquaredEuclidean.compute_to_point(&candidates, &point, &mut squared_distances);
            let min_squared_distance = vector::find_min_max(&squared_distances).0;
            let nearest_index = squared_distances.iter().position(|&value| value == min_squared_distance).unwrap_or(0);
            let node = self.supported_nodes[nearest_index];
            let node_position = [(node % self.shape[0]) as f64, (node / self.shape[0]) as f64];
            let position = self.refine_projection(&point, node_position, min_squared_distance);
            for axis in 0..self.parameter_count() {
                parameters[(row, axis)] = self.origin[axis] + self.spacing * position[axis];
            }
        }
        parameters
    }

    /// Converts a curve's `parameters` to arc lengths from its first node. A surface's are returned unchanged.
    pub(crate) fn to_arc_lengths(&self, parameters: &Matrix) -> Matrix {
        if self.parameter_count() == 2 {
            return parameters.clone();
        }
        let mut node_arc_lengths = vec![0.0];
        for node in 1..self.shape[0] {
            let segment_length =
                vector::compute_squared_distance(get_column(&self.nodes, node - 1), get_column(&self.nodes, node))
                    .sqrt();
            node_arc_lengths.push(node_arc_lengths[node - 1] + segment_length);
        }
        parameters.map(|parameter| {
            let corner_weights = self.get_corner_weights(self.to_grid_position(&[parameter]));
            corner_weights.iter().map(|&(node, weight)| weight * node_arc_lengths[node]).sum()
        })
    }

    /// Returns one row per node.
    pub(crate) fn get_nodes(&self) -> Matrix {
        self.nodes.transpose()
    }

    /// Returns the pairs of adjacent nodes that both have data.
    pub(crate) fn list_supported_edges(&self) -> Vec<[usize; 2]> {
        let width = self.shape[0];
        let node_count = self.nodes.ncols();
        let horizontal_edges = (0..node_count).filter(|node| node % width > 0).map(|node| [node - 1, node]);
        let vertical_edges = (width..node_count).map(|node| [node - width, node]);
        let is_supported = |node: &usize| self.supported_nodes.binary_search(node).is_ok();
        horizontal_edges.chain(vertical_edges).filter(|edge| edge.iter().all(is_supported)).collect()
    }

    fn to_grid_position(&self, parameters: &[f64]) -> GridPosition {
        [0, 1].map(|axis| parameters.get(axis).map_or(0.0, |parameter| (parameter - self.origin[axis]) / self.spacing))
    }

    /// Returns the four corner nodes of the cell at `position`, with their bilinear weights. Outside the grid, the
    /// nearest cell is extrapolated.
    fn get_corner_weights(&self, position: GridPosition) -> [(usize, f64); 4] {
        let [i, j] = [0, 1].map(|axis| (position[axis].max(0.0) as usize).min(self.shape[axis].saturating_sub(2)));
        let u = position[0] - i as f64;
        let v = position[1] - j as f64;
        let first_node = i + j * self.shape[0];
        let row_stride = if self.parameter_count() == 2 { self.shape[0] } else { 0 };
        [
            (first_node, (1.0 - u) * (1.0 - v)),
            (first_node + 1, u * (1.0 - v)),
            (first_node + row_stride, (1.0 - u) * v),
            (first_node + row_stride + 1, u * v),
        ]
    }

    fn interpolate(&self, position: GridPosition) -> Vec<f64> {
        let mut point = vec![0.0; self.nodes.nrows()];
        for (node, weight) in self.get_corner_weights(position) {
            vector::add_scaled(&mut point, weight, get_column(&self.nodes, node));
        }
        point
    }

    /// Moves `position` to the orthogonal projection of `point`, by coordinate descent. `min_squared_distance` is that
    /// from `point` to the spline at the initial `position`.
    fn refine_projection(
        &self,
        point: &[f64],
        mut position: GridPosition,
        mut min_squared_distance: f64,
    ) -> GridPosition {
        let mut projection = self.interpolate(position);
        let axes: &[usize] = if self.parameter_count() == 1 { &[0] } else { &[0, 1, 0, 1] };
        for &axis in axes {
            // The tangent is discontinuous at a node, so both one-sided differences are tried.
            for delta in [FINITE_DIFFERENCE_STEP, -FINITE_DIFFERENCE_STEP] {
                let shift_position =
                    |offset: f64| array::from_fn(|index| position[index] + if index == axis { offset } else { 0.0 });
                let shifted_point = self.interpolate(shift_position(delta));
                let tangent: Vec<f64> =
                    shifted_point.iter().zip(&projection).map(|(shifted, value)| (shifted - value) / delta).collect();
                let step = (vector::dot(&tangent, point) - vector::dot(&tangent, &projection))
                    / vector::dot(&tangent, &tangent).max(f64::MIN_POSITIVE);
                let candidate_position = shift_position(step.clamp(-1.0, 1.0));
                let candidate = self.interpolate(candidate_position);
                let squared_distance = vector::compute_squared_distance(&candidate, point);
                if squared_distance < min_squared_distance {
                    position = candidate_position;
                    projection = candidate;
                    min_squared_distance = squared_distance;
                }
            }
        }
        position
    }

    /// Adds the thin-plate penalty on second differences, and `TENSION` times the penalty on first differences.
    fn add_bending_penalty(&self, normal_matrix: &mut Matrix, stiffness: f64) {
        let [width, height] = self.shape;
        for node in 0..width * height {
            let i = node % width;
            let j = node / width;
            for (stride, remaining_count) in [(1, width - i), (width, height - j)] {
                if remaining_count > 1 {
                    let first_difference = [(node, 1.0), (node + stride, -1.0)];
                    add_outer_product(normal_matrix, &first_difference, TENSION * stiffness);
                }
                if remaining_count > 2 {
                    let second_difference = [(node, 1.0), (node + stride, -2.0), (node + 2 * stride, 1.0)];
                    add_outer_product(normal_matrix, &second_difference, stiffness);
                }
            }
            if i + 1 < width && j + 1 < height {
                let mixed_difference = [(node, 1.0), (node + 1, -1.0), (node + width, -1.0), (node + width + 1, 1.0)];
                add_outer_product(normal_matrix, &mixed_difference, 2.0 * stiffness);
            }
        }
    }
}

/// Adds `factor` × v vᵀ to `matrix`, where the sparse vector v has the given (index, value) `entries`.
fn add_outer_product(matrix: &mut Matrix, entries: &[(usize, f64)], factor: f64) {
    for &(i, row_value) in entries {
        for &(j, column_value) in entries {
            matrix[(i, j)] += factor * row_value * column_value;
        }
    }
}
