//! The curve or surface in input space that is the image of a decoder.

use crate::base::sorting;
use crate::diagnostics::{DiagnosticContext, Emphasis, Mark, Space};
use crate::linalg::{Matrix, get_column, vector};

const CURVE_NODE_COUNT: usize = 200;

/// Decodes a grid over the range of the one or two columns of `codes`. A surface has only the cells that contain a code.
pub fn build_surface_mesh(context: &DiagnosticContext, codes: &Matrix, decode: impl Fn(&Matrix) -> Matrix) -> Mark {
    let axis_count = codes.ncols();
    let nodes_per_axis = if axis_count == 1 { CURVE_NODE_COUNT } else { (codes.nrows().isqrt() / 2).clamp(6, 24) };
    let mut origin = Vec::new();
    let mut spacings = Vec::new();
    for axis in 0..axis_count {
        let (min, max) = vector::find_min_max(get_column(codes, axis));
        origin.push(min);
        spacings.push((max - min).max(f64::MIN_POSITIVE) / (nodes_per_axis - 1) as f64);
    }
    let grid = Matrix::from_fn(nodes_per_axis.pow(axis_count as u32), axis_count, |node, axis| {
        let index = if axis == 0 { node % nodes_per_axis } else { node / nodes_per_axis };
        origin[axis] + spacings[axis] * index as f64
    });
    let points = context.select_visible_axes(Space::Input, &decode(&grid));
    if axis_count == 1 {
        return Mark::Path { points, emphasis: Emphasis::Result, dotted: false };
    }
    let get_cell_index =
        |row, axis| (((codes[(row, axis)] - origin[axis]) / spacings[axis]) as usize).min(nodes_per_axis - 2);
    let occupied_cells = (0..codes.nrows()).map(|row| get_cell_index(row, 0) + get_cell_index(row, 1) * nodes_per_axis);
    Mark::from_edges(points, &list_cell_edges(occupied_cells.collect(), nodes_per_axis))
}

/// Returns the distinct edges of `cells`, each of which is given by its lower left node.
fn list_cell_edges(mut cells: Vec<usize>, nodes_per_row: usize) -> Vec<[usize; 2]> {
    cells.sort_unstable();
    cells.dedup();
    let mut edges = Vec::new();
    for lower_left in cells {
        let upper_left = lower_left + nodes_per_row;
        edges.extend([
            [lower_left, lower_left + 1],
            [lower_left, upper_left],
            [lower_left + 1, upper_left + 1],
            [upper_left, upper_left + 1],
        ]);
    }
    edges = sorting::sort_by_key(edges, |&edge| edge);
    edges.dedup();
    edges
}
