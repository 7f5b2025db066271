//! The matrix of classical scaling, -D²/2, for a large input, computed column by column in single precision.

use crate::algorithms::neighbors::{Distances, Metric};
use crate::base::work_meter::NANOSECOND;
use crate::linalg::simd::{PANEL_SIZE, PointPanels, Tile, TileOp};
use crate::linalg::{self, ImplicitMatrix, Matrix, PanelVisitor, vector};

/// The lower limit of a distance unit, which keeps its square and its reciprocal finite and nonzero.
pub(super) const MIN_UNIT: f64 = 1e-150;

/// Visited entries are -d²/2, for distances d in multiples of `unit`.
pub(crate) struct DistanceMatrix<'a> {
    source: Source<'a>,
    pub unit: f64,
}

enum Source<'a> {
    Precomputed(&'a Matrix),
    /// `packed_points` holds all `points`, which are centered, times `point_scale`.
    Points {
        points: Matrix,
        point_scale: f64,
        packed_points: PointPanels,
        metric: Metric,
    },
}

impl<'a> DistanceMatrix<'a> {
    /// # Panics
    /// If `distances` holds a sparse matrix.
    pub fn new(distances: &'a Distances) -> Self {
        let get_magnitude = |matrix: &Matrix| vector::find_max_abs(matrix.as_slice()).max(MIN_UNIT);
        match distances {
            Distances::Precomputed(matrix) => Self { unit: get_magnitude(matrix), source: Source::Precomputed(matrix) },
            Distances::SparseRows(_) => unreachable!("no scaling algorithm accepts sparse input"),
            Distances::Points { points, metric } => {
                // Unit vectors can all be close to each other, so they are centered before they are rounded to f32.
                let mut points = Matrix::clone(points);
                linalg::center_columns(&mut points);
                let magnitude = get_magnitude(&points);
                let point_scale = magnitude.recip();
                let packed_points = PointPanels::new(&points, &(0..points.nrows()).collect::<Vec<_>>(), point_scale);
                let unit = metric.convert_to_distance(if *metric == Metric::Manhattan {
                    magnitude
                } else {
                    magnitude * magnitude
                });
                Self { unit, source: Source::Points { points, point_scale, packed_points, metric: *metric } }
            }
        }
    }
}

impl ImplicitMatrix for DistanceMatrix<'_> {
    fn get_size(&self) -> usize {
        match &self.source {
            Source::Precomputed(matrix) => matrix.nrows(),
            Source::Points { points, .. } => points.nrows(),
        }
    }

    fn get_scale(&self) -> f64 {
        self.unit * self.unit
    }

    fn visit_columns(&self, columns: &[usize], panels: &[usize], visit: &mut PanelVisitor) -> f64 {
        let entry_count = columns.len() as f64 * (panels.len() * PANEL_SIZE) as f64;
        match &self.source {
            Source::Precomputed(matrix) => {
                let mut entries = vec![[0.0; PANEL_SIZE]; columns.len()];
                for &panel in panels {
                    for (column_entries, &column) in entries.iter_mut().zip(columns) {
                        let distances = &linalg::get_column(matrix, column)[panel * PANEL_SIZE..];
                        for (entry, distance) in column_entries.iter_mut().zip(distances) {
                            *entry = (-0.5 * (distance / self.unit).powi(2)) as f32;
                        }
                    }
                    visit(panel, &entries);
                }
                entry_count * 3.0 * NANOSECOND
            }
            Source::Points { points, point_scale, packed_points, metric } => {
                let operation = TileOp::select_for_measure(metric.get_measure(), points.ncols(), 1.0);
                let is_measure_squared = *metric == Metric::Euclidean;
                let convert_measures = |tiles: &mut [Tile]| {
                    for value in tiles.as_flattened_mut().as_flattened_mut() {
                        *value = if is_measure_squared { *value * -0.5 } else { *value * *value * -0.5 };
                    }
                };
                let packed_columns = PointPanels::new(points, columns, *point_scale);
                packed_columns.visit_tiles(columns.len(), packed_points, panels, operation, &convert_measures, visit);
                entry_count * (operation.get_cost(points.ncols()) + 0.3 * NANOSECOND)
            }
        }
    }
}
