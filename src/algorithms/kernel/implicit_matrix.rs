//! The kernel matrix of a large input, whose columns are computed on demand.

use std::array;

use crate::algorithms::kernel::Kernel;
use crate::algorithms::kernel::eigendecomposition::check_bandwidth;
use crate::algorithms::kernel::matrix_f32::{KernelF32, evaluate_tile};
use crate::base::work_meter::NANOSECOND;
use crate::base::{Error, Result, random};
use crate::linalg::simd::{PANEL_SIZE, PointPanels, TileOp};
use crate::linalg::{BATCH_SIZE, ImplicitMatrix, Matrix, PanelVisitor, vector};

/// In double precision, this many panels of rows are computed at a time, so that they stay in the CPU cache.
const BAND_PANEL_COUNT: usize = 32;

pub(super) struct ImplicitKernelMatrix<'a> {
    kernel: Kernel,
    points: &'a Matrix,
    precision: Precision,
}

enum Precision {
    Single(KernelF32, PointPanels),
    /// Entry (i, j) is computed in double precision, reduced by `offsets[i] + offsets[j]` and divided by `scale`.
    /// Centering removes the offsets, which could otherwise exhaust the precision of the f32 entries.
    Double {
        offsets: Vec<f64>,
        scale: f64,
    },
}

impl<'a> ImplicitKernelMatrix<'a> {
    /// `points` are prepared for the kernel. `seed` samples the columns on which the kernel's bandwidth is checked.
    pub fn new(kernel: Kernel, points: &'a Matrix, seed: u64) -> Result<Self> {
        let columns = random::sample_indices(points.nrows(), BATCH_SIZE, seed);
        let sample = kernel.compute_matrix(points, &points.select_rows(&columns));
        check_bandwidth(kernel, &sample)?;
        // The row means of the sample estimate those of the full matrix.
        let mut offsets = vec![0.0; points.nrows()];
        vector::add_linear_combination(
            &mut offsets,
            sample.as_slice(),
            &vec![1.0 / columns.len() as f64; columns.len()],
        );
        let grand_mean = vector::mean(&offsets);
        if let Some(kernel_f32) = KernelF32::new(kernel, points).filter(|_| grand_mean < 0.99) {
            let panels = PointPanels::new(points, &(0..points.nrows()).collect::<Vec<_>>(), kernel_f32.scale);
            return Ok(Self { kernel, points, precision: Precision::Single(kernel_f32, panels) });
        }
        offsets.iter_mut().for_each(|offset| *offset -= 0.5 * grand_mean);
        let diagonal = kernel.compute_diagonal(points);
        let centered_sample = sample.map_with_location(|i, j, value| value - offsets[i] - offsets[columns[j]]);
        let scale = vector::find_max_abs(centered_sample.as_slice());
        if scale <= 1e-12 * vector::find_max_abs(sample.as_slice()) {
            return Err(Error::KernelConstant);
        }
        let scale = scale.max(1e-6 * vector::find_max_abs(&diagonal));
        Ok(Self { kernel, points, precision: Precision::Double { offsets, scale } })
    }
}

impl ImplicitMatrix for ImplicitKernelMatrix<'_> {
    fn get_size(&self) -> usize {
        self.points.nrows()
    }

    fn get_scale(&self) -> f64 {
        if let Precision::Double { scale, .. } = self.precision { scale } else { 1.0 }
    }

    fn get_diagonal(&self) -> Vec<f64> {
        let mut diagonal = self.kernel.compute_diagonal(self.points);
        if let Precision::Double { offsets, scale } = &self.precision {
            diagonal.iter_mut().zip(offsets).for_each(|(value, offset)| *value = (*value - 2.0 * offset) / scale);
        }
        diagonal
    }

    fn visit_columns(&self, columns: &[usize], panels: &[usize], visit: &mut PanelVisitor) -> f64 {
        let entry_count = columns.len() as f64 * (panels.len() * PANEL_SIZE) as f64;
        match &self.precision {
            Precision::Single(kernel_f32, row_panels) => {
                let column_panels = PointPanels::new(self.points, columns, kernel_f32.scale);
                column_panels.visit_tiles(
                    columns.len(),
                    row_panels,
                    panels,
                    kernel_f32.tile_op,
                    &|tiles| {
                        tiles.iter_mut().for_each(|tile| *tile = evaluate_tile(*tile));
                    },
                    visit,
                );
                entry_count * (TileOp::get_cost(kernel_f32.tile_op, self.points.ncols()) + NANOSECOND)
            }
            Precision::Double { offsets, scale } => {
                let column_points = self.points.select_rows(columns);
                let last_row = self.points.nrows() - 1;
                let inverse_scale = scale.recip();
                let mut entries = vec![[0.0; PANEL_SIZE]; columns.len()];
                for band in panels.chunks(BAND_PANEL_COUNT) {
                    let rows: Vec<usize> = band
                        .iter()
                        .flat_map(|panel| panel * PANEL_SIZE..(panel + 1) * PANEL_SIZE)
                        .map(|row| row.min(last_row))
                        .collect();
                    let band_values = self.kernel.compute_matrix(&self.points.select_rows(&rows), &column_points);
                    for (index, &panel) in band.iter().enumerate() {
                        let row_offsets: [f64; PANEL_SIZE] = array::from_fn(|i| offsets[rows[index * PANEL_SIZE + i]]);
                        for (j, (column_entries, &column)) in entries.iter_mut().zip(columns).enumerate() {
                            let values = &band_values.as_slice().as_chunks::<PANEL_SIZE>().0[j * band.len() + index];
                            let column_offset = offsets[column];
                            *column_entries = array::from_fn(|i| {
                                ((values[i] - row_offsets[i] - column_offset) * inverse_scale) as f32
                            });
                        }
                        visit(panel, &entries);
                    }
                }
                entry_count * (self.kernel.get_measure().get_cost(self.points.ncols()) + 4.0 * NANOSECOND)
            }
        }
    }
}
