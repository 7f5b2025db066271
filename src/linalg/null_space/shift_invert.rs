//! The exact solver: Lanczos iteration on the inverse of the shifted A'A, through a sparse Cholesky factorization.

use faer::dyn_stack::{MemBuffer, MemStack};
use faer::sparse::linalg::cholesky::{SymbolicCholesky, SymbolicCholeskyRaw, factorize_symbolic_cholesky};
use faer::sparse::{SparseColMat, SymbolicSparseColMat};
use faer::{Conj, Par, Side};

use crate::base::work_meter::NANOSECOND;
use crate::base::{Error, Result};
use crate::linalg::faer_views::as_faer_mut;
use crate::linalg::null_space::CsrMatrix;
use crate::linalg::{Accuracy, Eigenpairs, Matrix, call_uninlined, center_columns, compute_operator_eigenpairs};

/// Added to the diagonal so that A'A, whose smallest eigenvalue is zero, can be factored.
const SHIFT: f64 = 1e-11;
/// The lower triangle of A'A is not formed beyond this many entries.
const MAX_GRAM_ENTRY_COUNT: usize = 8_100_000;
/// A Cholesky factor of this many entries takes 360 MB.
const MAX_FACTOR_ENTRY_COUNT: usize = 45_000_000;

/// Holds the symbolic Cholesky factorization of A'A, which predicts the cost of the numeric one.
pub struct ShiftInvertSolver {
    gram: SparseColMat<usize, f64>,
    symbolic: SymbolicCholesky<usize>,
}

/// The counts are floats because both can exceed 2³², the range of `usize` in wasm.
#[derive(Default)]
struct FactorizationSize {
    entry_count: f64,
    multiplication_count: f64,
}

impl ShiftInvertSolver {
    /// Returns `None` if A'A or its factor would exceed the memory limit.
    pub fn new(matrix: &CsrMatrix) -> Option<Self> {
        Self::from_product(&matrix.transpose(), matrix)
    }

    /// Like `new`, with `left` × `right` for A'A. That product must be symmetric and positive semidefinite.
    pub fn from_product(left: &CsrMatrix, right: &CsrMatrix) -> Option<Self> {
        let gram = compute_shifted_product(left, right)?;
        let symbolic =
            factorize_symbolic_cholesky(gram.symbolic(), Side::Lower, Default::default(), Default::default()).ok()?;
        let solver = Self { gram, symbolic };
        (solver.measure_factorization().entry_count <= MAX_FACTOR_ENTRY_COUNT as f64).then_some(solver)
    }

    fn measure_factorization(&self) -> FactorizationSize {
        let SymbolicCholeskyRaw::Supernodal(factor) = self.symbolic.raw() else {
            // faer chooses the simplicial form only for factors with a few dozen operations per entry.
            let entry_count = self.symbolic.len_val() as f64;
            return FactorizationSize { entry_count, multiplication_count: 40.0 * entry_count };
        };
        let mut size = FactorizationSize::default();
        for index in 0..factor.n_supernodes() {
            let column_count = (factor.supernode_end()[index] - factor.supernode_begin()[index]) as f64;
            let off_diagonal_row_count = factor.supernode(index).pattern().len() as f64;
            let row_count = column_count + off_diagonal_row_count;
            size.entry_count += column_count * row_count;
            size.multiplication_count += (row_count.powi(3) - off_diagonal_row_count.powi(3)) / 6.0;
        }
        size
    }

    /// Returns the cost of `solve`, in seconds.
    pub fn get_cost(&self) -> f64 {
        let FactorizationSize { entry_count, multiplication_count } = self.measure_factorization();
        (60.0 * entry_count + 0.3 * multiplication_count) * NANOSECOND
    }

    /// Returns `vector_count` eigenvectors and at least as many eigenvalues, in ascending order.
    pub fn solve(self, vector_count: usize) -> Result<Eigenpairs> {
        let Self { gram, symbolic } = self;
        let size = gram.nrows();
        let mut factor_values = vec![0.0; symbolic.len_val()];
        let mut scratch = MemBuffer::new(symbolic.factorize_numeric_llt_scratch::<f64>(Par::Seq, Default::default()));
        let factor = symbolic
            .factorize_numeric_llt(
                &mut factor_values,
                gram.as_ref(),
                Side::Lower,
                Default::default(),
                Par::Seq,
                MemStack::new(&mut scratch),
                Default::default(),
            )
            .map_err(|_| Error::DecompositionFailed {
                operation: "sparse Cholesky factorisation",
                row_count: size,
                column_count: size,
            })?;
        drop(scratch);
        drop(gram);
        let apply_inverse = |block: &Matrix| {
            let mut solution = block.clone();
            let mut scratch = MemBuffer::new(symbolic.solve_in_place_scratch::<f64>(block.ncols(), Par::Seq));
            let stack = MemStack::new(&mut scratch);
            center_columns(&mut solution);
            factor.solve_in_place_with_conj(Conj::No, as_faer_mut(&mut solution), Par::Seq, stack);
            center_columns(&mut solution);
            solution
        };
        let mut eigen = compute_operator_eigenpairs(&apply_inverse, size, vector_count, Accuracy::Full)?;
        eigen.truncate(size - 1);
        eigen.values.iter_mut().for_each(|value| *value = (value.recip() - SHIFT).max(0.0));
        Ok(eigen)
    }
}

/// Returns the lower triangle of `left` × `right` + `SHIFT` I, or `None` if it has over `MAX_GRAM_ENTRY_COUNT` entries.
fn compute_shifted_product(left: &CsrMatrix, right: &CsrMatrix) -> Option<SparseColMat<usize, f64>> {
    let size = right.get_size();
    let mut column_offsets = vec![0];
    let mut row_indices = Vec::new();
    let mut values = Vec::new();
    let mut sums = vec![0.0; size];
    let mut last_column_of_row = vec![usize::MAX; size];
    for column in 0..size {
        call_uninlined(|| {
            let mut add_entry = |row: usize, value: f64| {
                if std::mem::replace(&mut last_column_of_row[row], column) != column {
                    row_indices.push(row);
                }
                sums[row] += value;
            };
            add_entry(column, SHIFT);
            for (index, factor) in left.iter_row(column) {
                let lower_entries = right.iter_row(index).filter(|&(row, _)| row >= column);
                lower_entries.for_each(|(row, value)| add_entry(row, factor * value));
            }
            let column_start = values.len();
            row_indices[column_start..].sort_unstable();
            values.extend(row_indices[column_start..].iter().map(|&row| std::mem::take(&mut sums[row])));
            column_offsets.push(row_indices.len());
        });
        if row_indices.len() > MAX_GRAM_ENTRY_COUNT {
            return None;
        }
    }
    Some(SparseColMat::new(SymbolicSparseColMat::new_checked(size, size, column_offsets, None, row_indices), values))
}
