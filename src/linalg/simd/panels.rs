//! Points packed into panels of eight, and the micro-kernel that compares four points with a panel.

use crate::base::work_meter::NANOSECOND;
use crate::linalg::pairwise::Measure;
use crate::linalg::simd::f32x4;
use crate::linalg::{Matrix, PanelVisitor, call_uninlined};

/// The number of points in a panel.
pub const PANEL_SIZE: usize = 8;

/// The values of a quad against a panel. `tile[i]` compares point i of the quad with both halves of the panel.
pub type Tile = [[f32x4; 2]; 4];

/// The function of two points that a tile holds, and how it is computed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TileOp {
    Dot,
    SquaredEuclidean,
    /// The squared distance as |a|² + |b|² - 2 a·b. It is a third faster, but its error scales with the squared norms.
    ExpandedSquaredEuclidean,
    Manhattan,
}

impl TileOp {
    /// Selects the fastest operation that is accurate enough. `resolution` is the smallest value of `measure` that
    /// must be accurate to about 0.1 %, as a fraction of a point's squared norm.
    pub fn select_for_measure(measure: Measure, column_count: usize, resolution: f64) -> Self {
        match measure {
            Measure::Dot => Self::Dot,
            Measure::Manhattan => Self::Manhattan,
            Measure::SquaredEuclidean if column_count > 6 && resolution > 1e-3 => Self::ExpandedSquaredEuclidean,
            Measure::SquaredEuclidean => Self::SquaredEuclidean,
        }
    }

    /// Returns the cost of comparing two points of `column_count` coordinates, in seconds.
    pub fn get_cost(self, column_count: usize) -> f64 {
        let nanoseconds_per_column =
            if matches!(self, Self::Dot | Self::ExpandedSquaredEuclidean) { 0.08 } else { 0.11 };
        column_count as f64 * nanoseconds_per_column * NANOSECOND
    }
}

/// Points in single precision. The last panel is padded with copies of the last point.
pub struct PointPanels {
    pub(super) dimension_count: usize,
    /// Entry `panel * dimension_count + k` holds coordinate k of that panel's points.
    pub(super) coordinates: Vec<[f32; PANEL_SIZE]>,
    squared_norms: Vec<[f32; PANEL_SIZE]>,
}

#[inline(always)]
fn load_halves(values: &[f32; PANEL_SIZE]) -> [f32x4; 2] {
    let [a, b, c, d, e, f, g, h] = *values;
    [f32x4::from_array([a, b, c, d]), f32x4::from_array([e, f, g, h])]
}

impl PointPanels {
    /// Packs the rows of `points` at `row_indices`, multiplied by `scale`, which should make them of order 1.
    pub fn new(points: &Matrix, row_indices: &[usize], scale: f64) -> Self {
        let mut panels = Self::from_strided(points.as_slice(), row_indices, points.ncols(), points.nrows(), scale);
        let sum_squares = |panel: &[[f32; PANEL_SIZE]]| {
            panel
                .iter()
                .fold([0.0; PANEL_SIZE], |sums, values| std::array::from_fn(|i| sums[i] + values[i] * values[i]))
        };
        panels.squared_norms = panels.coordinates.chunks(panels.dimension_count).map(sum_squares).collect();
        panels
    }

    /// Packs the points whose coordinate k is `data[offsets[i] + k * stride] * scale`.
    /// It does not compute their norms, so the result is only for dot products.
    pub(super) fn from_strided(
        data: &[f64],
        offsets: &[usize],
        dimension_count: usize,
        stride: usize,
        scale: f64,
    ) -> Self {
        let mut coordinates = vec![[0.0; PANEL_SIZE]; offsets.len().div_ceil(PANEL_SIZE) * dimension_count];
        // Contiguous points are read in storage order, a panel at a time.
        let is_contiguous = offsets.iter().copied().eq(0..offsets.len());
        let contiguous_count = if is_contiguous { offsets.len() / PANEL_SIZE } else { 0 };
        for k in 0..dimension_count {
            for (panel, values) in data[k * stride..].as_chunks::<PANEL_SIZE>().0[..contiguous_count].iter().enumerate()
            {
                coordinates[panel * dimension_count + k] = values.map(|value| (value * scale) as f32);
            }
        }
        let panels = offsets.chunks(PANEL_SIZE).zip(coordinates.chunks_mut(dimension_count));
        for (panel_offsets, panel) in panels.skip(contiguous_count) {
            let padded_offsets: [usize; PANEL_SIZE] =
                std::array::from_fn(|i| panel_offsets[i.min(panel_offsets.len() - 1)]);
            for (k, values) in panel.iter_mut().enumerate() {
                *values = std::array::from_fn(|i| (data[padded_offsets[i] + k * stride] * scale) as f32);
            }
        }
        Self { dimension_count, coordinates, squared_norms: Vec::new() }
    }

    #[inline(always)]
    fn get_panel(&self, panel: usize) -> &[[f32; PANEL_SIZE]] {
        &self.coordinates[panel * self.dimension_count..][..self.dimension_count]
    }

    /// Iterates over the coordinates of the four points from index `4 * quad`.
    #[inline(always)]
    pub fn get_coordinates(&self, quad: usize) -> impl Iterator<Item = f32x4> {
        self.get_panel(quad / 2).iter().map(move |values| load_halves(values)[quad % 2])
    }

    /// Compares the first `point_count` points, a multiple of 4, with each of the `panels` of `other`. Each panel's
    /// tiles are passed to `convert_tiles`, and then to `visit_panel`.
    pub fn visit_tiles(
        &self,
        point_count: usize,
        other: &Self,
        panels: &[usize],
        operation: TileOp,
        convert_tiles: &dyn Fn(&mut [Tile]),
        visit_panel: &mut PanelVisitor,
    ) {
        let mut tiles = vec![[[f32x4::ZERO; 2]; 4]; point_count / 4];
        for &panel in panels {
            call_uninlined(|| {
                tiles
                    .iter_mut()
                    .enumerate()
                    .for_each(|(quad, tile)| *tile = self.compute_tile(quad, other, panel, operation));
            });
            convert_tiles(&mut tiles);
            visit_panel(panel, bytemuck::cast_slice(&tiles));
        }
    }

    /// Compares the four points from index `4 * quad` with the points in `panel` of `other`.
    #[inline(always)]
    pub fn compute_tile(&self, quad: usize, other: &Self, panel: usize, operation: TileOp) -> Tile {
        match operation {
            TileOp::Dot => self.sum_terms(quad, other, panel, |a, b| a * b),
            TileOp::SquaredEuclidean => self.sum_terms(quad, other, panel, |a, b| (a - b) * (a - b)),
            TileOp::Manhattan => self.sum_terms(quad, other, panel, |a, b| (a - b).abs()),
            TileOp::ExpandedSquaredEuclidean => {
                let mut tile = self.sum_terms(quad, other, panel, |a, b| a * b);
                let quad_squared_norms = &self.squared_norms[quad / 2][4 * (quad % 2)..];
                let panel_squared_norms = load_halves(&other.squared_norms[panel]);
                for (tile_row, &squared_norm) in tile.iter_mut().zip(quad_squared_norms) {
                    for (entries, squared_norms) in tile_row.iter_mut().zip(panel_squared_norms) {
                        *entries = ((squared_norms + squared_norm) - (*entries + *entries)).fast_max(f32x4::ZERO);
                    }
                }
                tile
            }
        }
    }

    /// Sums `compute_term` over the coordinates of each pair of points in a tile.
    #[inline(always)]
    fn sum_terms(&self, quad: usize, other: &Self, panel: usize, compute_term: impl Fn(f32x4, f32x4) -> f32x4) -> Tile {
        let quad_offset = 4 * (quad % 2);
        let mut tile = [[f32x4::ZERO; 2]; 4];
        for (quad_values, panel_values) in self.get_panel(quad / 2).iter().zip(other.get_panel(panel)) {
            let [low, high] = load_halves(panel_values);
            for (i, sums) in tile.iter_mut().enumerate() {
                let value = f32x4::splat(quad_values[quad_offset + i]);
                *sums = [sums[0] + compute_term(value, low), sums[1] + compute_term(value, high)];
            }
        }
        tile
    }
}
