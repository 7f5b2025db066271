//! A block-sparse symmetric matrix in single precision.

use crate::linalg::simd::block_operator::apply_in_lanes;
use crate::linalg::simd::{PANEL_SIZE, Tile, f32x4};
use crate::linalg::{Matrix, call_uninlined};

/// Stores the tiles of the lower triangle, except those that are negligible.
pub struct TiledSymmetricMatrix {
    tiles: Vec<[[f32; PANEL_SIZE]; 4]>,
    /// The panel of columns that each tile covers.
    panel_indices: Vec<u32>,
    /// For each quad of rows, the index after its last tile.
    end_offsets: Vec<usize>,
}

impl TiledSymmetricMatrix {
    /// `get_tile(quad, panel)` returns the entries of four rows in a panel of columns, or `None` if they are negligible.
    #[inline(always)]
    pub fn new(size: usize, get_tile: impl Fn(usize, usize) -> Option<Tile>) -> Self {
        let mut matrix = Self::with_capacity(size);
        (0..2 * size.div_ceil(PANEL_SIZE)).for_each(|quad| matrix.push_rows(|panel| get_tile(quad, panel)));
        matrix
    }

    /// Returns a matrix without rows. `push_rows` must be called twice for each panel of the `size` rows.
    pub fn with_capacity(size: usize) -> Self {
        let panel_count = size.div_ceil(PANEL_SIZE);
        let tiles = Vec::with_capacity(panel_count * (panel_count + 1));
        Self { tiles, panel_indices: Vec::new(), end_offsets: Vec::new() }
    }

    /// Appends four rows. `get_tile` returns their entries in each panel up to the diagonal, as for `new`.
    #[inline(always)]
    pub fn push_rows(&mut self, get_tile: impl Fn(usize) -> Option<Tile>) {
        call_uninlined(|| {
            let diagonal_panel = self.end_offsets.len() / 2;
            for panel in 0..=diagonal_panel {
                let Some(tile) = get_tile(panel) else { continue };
                // A product applies each tile and its transpose, which would count a diagonal block twice.
                let weight = if panel == diagonal_panel { 0.5 } else { 1.0 };
                self.tiles.push(bytemuck::cast(tile.map(|[low, high]| [low * weight, high * weight])));
                self.panel_indices.push(panel as u32);
            }
            self.end_offsets.push(self.tiles.len());
        });
    }

    /// Returns this matrix times `block`, whose columns should have norms of about 1.
    pub fn multiply(&self, block: &Matrix) -> Matrix {
        apply_in_lanes(block, &|input| self.multiply_lanes(input))
    }

    fn multiply_lanes(&self, input: &[f32x4]) -> Vec<f32x4> {
        let mut result = vec![f32x4::ZERO; input.len()];
        let mut start = 0;
        for (quad, &end) in self.end_offsets.iter().enumerate() {
            let quad_input = input.as_chunks::<4>().0[quad];
            let mut row_sums = [f32x4::ZERO; 4];
            for (tile, &panel) in self.tiles[start..end].iter().zip(&self.panel_indices[start..end]) {
                let panel_input = &input.as_chunks::<PANEL_SIZE>().0[panel as usize];
                let panel_result = &mut result.as_chunks_mut::<PANEL_SIZE>().0[panel as usize];
                for j in 0..PANEL_SIZE {
                    let mut column_sum = panel_result[j];
                    for i in 0..4 {
                        let entry = f32x4::splat(tile[i][j]);
                        row_sums[i] += entry * panel_input[j];
                        column_sum += entry * quad_input[i];
                    }
                    panel_result[j] = column_sum;
                }
            }
            result[4 * quad..].iter_mut().zip(row_sums).for_each(|(total, row_sum)| *total += row_sum);
            start = end;
        }
        result
    }
}
