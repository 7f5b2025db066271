//! The interface of a symmetric matrix that is too large to store.

use crate::linalg::simd::PANEL_SIZE;

/// Columns are computed this many at a time.
pub const BATCH_SIZE: usize = 32;

/// Receives the index of a panel of rows, and those rows' entries in each requested column.
pub type PanelVisitor<'a> = dyn FnMut(usize, &[[f32; PANEL_SIZE]]) + 'a;

/// A symmetric matrix whose entries are computed on demand.
pub trait ImplicitMatrix {
    fn get_size(&self) -> usize;

    /// Returns the factor by which the visited entries must be multiplied.
    fn get_scale(&self) -> f64;

    /// Returns the diagonal, in the units of the visited entries. Columns with a large diagonal entry are sampled
    /// more often.
    fn get_diagonal(&self) -> Vec<f64> {
        vec![0.0; self.get_size()]
    }

    /// Calls `visit` for each of `panels`, which are ascending, and returns the cost in seconds. The length of
    /// `columns` is a multiple of 4. Entries beyond the last row are finite.
    fn visit_columns(&self, columns: &[usize], panels: &[usize], visit: &mut PanelVisitor) -> f64;
}

/// Returns the `BATCH_SIZE` column indices at the positions from `start`.
pub(super) fn list_batch_columns(start: usize, get_column_index: impl Fn(usize) -> usize) -> [usize; BATCH_SIZE] {
    std::array::from_fn(|offset| get_column_index(start + offset))
}
