//! What the steps of PCA and of the SVD share: the eigenpairs to print, and the reconstruction from m of them.

use super::worksheet::{copy_corner, drop_noise, subtract};
use super::{Dimension, MAX_FULL_LENGTH, Worksheet};
use crate::algorithms::decomposition::rank_cache::RankCache;
use crate::base::Result;
use crate::diagnostics::DiagnosticContext;
use crate::linalg::{Eigenpairs, Matrix, copy_first_columns, matmul_nt, vector};

/// A fitted eigendecomposition.
pub(crate) struct Decomposition<'a> {
    /// The eigenpairs of the plot.
    pub fitted: &'a Eigenpairs,
    /// It is asked only if `fitted` has too few.
    pub cache: &'a RankCache<Eigenpairs>,
    /// The sum of all eigenvalues.
    pub total: f64,
}

pub(super) struct PrintedEigenpairs {
    pub components: Dimension,
    pub values: Vec<f64>,
    pub vectors: Matrix,
    pub total: f64,
    /// Whether no further eigenvalue is positive.
    pub is_complete: bool,
    /// The number of components that reconstructions use.
    rank: usize,
}

impl Decomposition<'_> {
    /// Returns all eigenpairs if `max_rank` is small, and otherwise those that are plotted or used in reconstructions.
    /// Their labels start with `prefix`.
    pub(super) fn select_printed(
        &self,
        context: &DiagnosticContext,
        prefix: &str,
        max_rank: usize,
    ) -> Result<PrintedEigenpairs> {
        let used_count = context.get_rank().max(context.params.get_number("dims") as usize);
        let requested_count = if max_rank <= MAX_FULL_LENGTH { max_rank } else { used_count };
        let is_fitted = requested_count <= self.fitted.vectors.ncols();
        let eigen = if is_fitted { self.fitted } else { &*self.cache.get_or_fit(requested_count)? };
        let count = requested_count.min(eigen.vectors.ncols());
        Ok(PrintedEigenpairs {
            components: Dimension::from_prefix(prefix, count),
            values: eigen.values[..count].to_vec(),
            vectors: copy_first_columns(&eigen.vectors, count),
            total: self.total,
            is_complete: count < requested_count || count == max_rank,
            rank: context.get_rank().min(count),
        })
    }
}

impl PrintedEigenpairs {
    /// Returns the sum of the eigenvalues that the reconstruction does not use.
    pub fn sum_dropped_values(&self) -> f64 {
        if self.is_complete {
            vector::sum(&self.values[self.rank..])
        } else {
            subtract(self.total, vector::sum(&self.values[..self.rank])).max(0.0)
        }
    }

    /// Adds the rank "m", and the reconstruction "Xhat" from `scores`, which has the printed rows. `get_offset(j)` is added
    /// to its column j.
    pub fn add_reconstruction(
        &self,
        sheet: &mut Worksheet,
        [rows, columns]: [&Dimension; 2],
        scores: &Matrix,
        get_offset: &dyn Fn(usize) -> f64,
    ) {
        let axes = copy_corner(&self.vectors, columns.printed_count, self.rank);
        let product = matmul_nt(&copy_first_columns(scores, self.rank), &axes);
        let magnitude = vector::find_max_abs(scores.as_slice());
        sheet.add_scalar("m", self.rank as f64);
        sheet.add_entries("Xhat", rows, columns, &|i, j| drop_noise(product[(i, j)] + get_offset(j), magnitude));
    }
}
