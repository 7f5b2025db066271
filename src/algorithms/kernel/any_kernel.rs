//! A kernel of either family, for the code that needs only its matrix.

use crate::algorithms::kernel::Kernel;
use crate::algorithms::kernel::graph::GraphKernel;
use crate::base::Result;
use crate::linalg::Matrix;

#[derive(Clone, derive_more::From)]
pub(crate) enum AnyKernel {
    Function(Kernel),
    Graph(GraphKernel),
}

impl AnyKernel {
    /// Returns the training rows, out of `row_count`, among which `compute_matrix` is defined. Up to 3,000 rows, that
    /// is all of them.
    pub fn list_matrix_rows(&self, row_count: usize) -> Vec<usize> {
        match self {
            Self::Function(_) => (0..row_count).collect(),
            Self::Graph(kernel) => kernel.list_matrix_rows(),
        }
    }

    /// Returns the uncentered kernel matrix among `rows` of the training rows, which are `centered` on `mean`.
    pub fn compute_matrix(&self, centered: &Matrix, mean: &[f64], rows: &[usize]) -> Result<Matrix> {
        match self {
            Self::Function(kernel) => {
                let points = kernel.prepare_points(&centered.select_rows(rows), &kernel.get_input_offset(mean));
                Ok(kernel.compute_matrix(&points, &points))
            }
            Self::Graph(kernel) => kernel.compute_matrix(rows),
        }
    }
}
