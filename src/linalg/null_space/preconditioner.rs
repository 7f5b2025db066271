//! An approximate inverse of A'A: Chebyshev iteration in single precision, with diagonal scaling.

use crate::base::work_meter::{NANOSECOND, WorkMeter};
use crate::linalg::null_space::CsrMatrix;
use crate::linalg::simd::f32x4;
use crate::linalg::{call_uninlined, invert_permutation};

/// The preconditioner is applied to this many vectors at a time.
pub const LANE_COUNT: usize = 8;

/// One entry of each of `LANE_COUNT` vectors.
pub(super) type Lanes = [f32x4; LANE_COUNT / 4];

/// A compressed sparse row matrix in single precision, for products with `LANE_COUNT` vectors.
struct CsrMatrixF32 {
    end_offsets: Vec<usize>,
    /// Each entry is a column index and a value.
    entries: Vec<(u32, f32)>,
}

impl CsrMatrixF32 {
    /// Permutes the rows and the columns: index `row_order[i]` becomes index i.
    fn from_permuted(matrix: &CsrMatrix, row_order: &[usize]) -> Self {
        let new_indices = invert_permutation(row_order);
        let mut end_offsets = Vec::with_capacity(row_order.len());
        let mut entries = Vec::with_capacity(matrix.get_entry_count());
        for &row in row_order {
            entries.extend(matrix.iter_row(row).map(|(column, value)| (new_indices[column] as u32, value as f32)));
            end_offsets.push(entries.len());
        }
        Self { end_offsets, entries }
    }

    #[inline(never)]
    fn multiply(&self, input: &[Lanes], output: &mut [Lanes]) {
        let mut start = 0;
        for (row_sums, &end) in output.iter_mut().zip(&self.end_offsets) {
            *row_sums = self.entries[start..end].iter().fold([f32x4::ZERO; 2], |[low, high], &(column, value)| {
                let [input_low, input_high] = input[column as usize];
                [low + input_low * value, high + input_high * value]
            });
            start = end;
        }
    }
}

pub(super) struct ChebyshevPreconditioner {
    /// The rows in breadth-first order. The other fields and all vectors are in this order, for cache locality.
    pub row_order: Vec<usize>,
    matrix: CsrMatrixF32,
    transposed: CsrMatrixF32,
    /// The inverse of a diagonal D for which the eigenvalues of D⁻¹A'A are at most 1.
    inverse_diagonal: Vec<f32>,
}

impl ChebyshevPreconditioner {
    pub fn new(matrix: &CsrMatrix, transposed: &CsrMatrix) -> Self {
        // The row sums of |A|'|A| bound A'A from above, by Gershgorin's theorem.
        let row_norms: Vec<f64> =
            (0..matrix.get_size()).map(|row| matrix.iter_row(row).map(|(_, value)| value.abs()).sum()).collect();
        let compute_bound =
            |row: usize| transposed.iter_row(row).map(|(index, value)| value.abs() * row_norms[index]).sum::<f64>();
        let row_order = compute_breadth_first_order(matrix, transposed);
        Self {
            inverse_diagonal: row_order.iter().map(|&row| compute_bound(row).recip() as f32).collect(),
            matrix: CsrMatrixF32::from_permuted(matrix, &row_order),
            transposed: CsrMatrixF32::from_permuted(transposed, &row_order),
            row_order,
        }
    }

    /// Converts `min_eigenvalue` of A'A to the lower end of the interval on which D⁻¹A'A is inverted.
    fn compute_lower_bound(&self, min_eigenvalue: f64) -> f64 {
        let diagonal_sum: f64 = self.inverse_diagonal.iter().map(|&value| f64::from(value.recip())).sum();
        let mean_diagonal = diagonal_sum / self.row_order.len() as f64;
        (min_eigenvalue / mean_diagonal).clamp(1e-14, 0.01)
    }

    /// Returns the degree that reduces the error on the eigenvalues above `min_eigenvalue` by cosh(3), which is 10.
    pub fn compute_degree(&self, min_eigenvalue: f64) -> usize {
        (1.5 / self.compute_lower_bound(min_eigenvalue).sqrt()) as usize
    }

    /// Returns the cost of one product of A'A with `LANE_COUNT` vectors, in seconds.
    pub fn get_product_cost(&self) -> f64 {
        (3.0 * self.matrix.entries.len() as f64 + 8.0 * self.row_order.len() as f64) * NANOSECOND
    }

    /// Returns a solution x of A'A x = `residual` that is approximate on the eigenvalues above `min_eigenvalue`.
    pub async fn solve(&self, mut residual: Vec<Lanes>, min_eigenvalue: f64, meter: &WorkMeter) -> Vec<Lanes> {
        let lower_bound = self.compute_lower_bound(min_eigenvalue);
        let center = 0.5 * (1.0 + lower_bound);
        let radius = 0.5 * (1.0 - lower_bound);
        let size = residual.len();
        let mut solution = vec![[f32x4::ZERO; 2]; size];
        let mut direction = vec![[f32x4::ZERO; 2]; size];
        let mut intermediate = vec![[f32x4::ZERO; 2]; size];
        let mut image = vec![[f32x4::ZERO; 2]; size];
        let mut ratio = radius / center;
        let mut momentum = 0.0;
        let mut step_size = center.recip();
        for _ in 0..self.compute_degree(min_eigenvalue) {
            call_uninlined(|| {
                for (row, &inverse) in self.inverse_diagonal.iter().enumerate() {
                    for half in 0..2 {
                        residual[row][half] -= image[row][half];
                        direction[row][half] =
                            direction[row][half] * momentum as f32 + residual[row][half] * (step_size as f32 * inverse);
                        solution[row][half] += direction[row][half];
                    }
                }
            });
            self.matrix.multiply(&direction, &mut intermediate);
            self.transposed.multiply(&intermediate, &mut image);
            let next_ratio = (2.0 * center / radius - ratio).recip();
            momentum = next_ratio * ratio;
            step_size = 2.0 * next_ratio / radius;
            ratio = next_ratio;
            meter.add_cost(self.get_product_cost()).await;
        }
        solution
    }
}

fn compute_breadth_first_order(matrix: &CsrMatrix, transposed: &CsrMatrix) -> Vec<usize> {
    let mut order = Vec::with_capacity(matrix.get_size());
    let mut is_visited = vec![false; matrix.get_size()];
    for index in 0..matrix.get_size() {
        // `order[index..]` is the queue. If it is empty, the first unvisited row starts the next connected component.
        let row = order.get(index).copied().or_else(|| is_visited.iter().position(|&visited| !visited)).unwrap_or(0);
        let neighbors = matrix.iter_row(row).chain(transposed.iter_row(row)).map(|(column, _)| column);
        for candidate in std::iter::once(row).chain(neighbors) {
            if !is_visited[candidate] {
                is_visited[candidate] = true;
                order.push(candidate);
            }
        }
    }
    order
}
