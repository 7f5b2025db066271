//! The solver's control loop: it sizes each iteration, switches to the exact solution if that is cheap, and stops.

use crate::base::Result;
use crate::base::approximation::MAX_ERROR;
use crate::base::work_meter::WorkMeter;
use crate::linalg::sampled_eigen::exact::{MAX_STORED_SIZE, solve_exactly};
use crate::linalg::sampled_eigen::subspace_iteration::{SubspaceIteration, get_product_cost};
use crate::linalg::{
    BATCH_SIZE, ImplicitMatrix, Matrix, MeasuredError, SampledEigenpairs, compute_procrustes_distance, vector,
};

/// Refinement continues to this error, rather than to `MAX_ERROR`, while the total cost is at most `MAX_CHEAP_COST`.
const PREFERRED_ERROR: f64 = 0.01;
/// In seconds.
const MAX_CHEAP_COST: f64 = 1.0;
/// The subspace stops growing at this many entries (51 MB).
const MAX_SUBSPACE_ENTRY_COUNT: usize = 6_400_000;

pub struct SampledEigenParams {
    pub component_count: usize,
    /// At least this many eigenvalues are estimated, if the matrix has them.
    pub min_value_count: usize,
    /// The number of columns that the first iteration samples.
    pub min_sample_size: usize,
    /// After the second iteration, none is started whose predicted cost takes the total above this many seconds.
    pub max_cost: f64,
    /// Whether the exact solution also includes negative eigenvalues.
    pub with_negative_values: bool,
    pub seed: u64,
}

pub struct SampledEigensolver<'a> {
    matrix: &'a dyn ImplicitMatrix,
    meter: &'a WorkMeter,
    params: SampledEigenParams,
    iteration: SubspaceIteration<'a>,
    iteration_count: usize,
    sample_size: usize,
    /// The meter's total when this solver was created.
    initial_cost: f64,
    previous_coordinates: Option<Matrix>,
    error: MeasuredError,
    is_solved_exactly: bool,
}

impl<'a> SampledEigensolver<'a> {
    pub fn new(matrix: &'a dyn ImplicitMatrix, meter: &'a WorkMeter, params: SampledEigenParams) -> Self {
        Self {
            matrix,
            meter,
            iteration: SubspaceIteration::new(matrix, meter, params.component_count, params.seed),
            iteration_count: 0,
            sample_size: 0,
            initial_cost: meter.get_total_cost(),
            previous_coordinates: None,
            error: None,
            is_solved_exactly: false,
            params,
        }
    }

    /// Returns the next estimate, or `None` once the error is small enough or `max_cost` is exhausted.
    /// The caller passes the coordinates that it derives from each estimate to `measure_error`.
    ///
    /// # Errors
    /// `Error::NoVariation` if the centered matrix has no positive eigenvalue.
    pub async fn compute_next_estimate(&mut self) -> Result<Option<SampledEigenpairs>> {
        let size = self.matrix.get_size();
        self.sample_size = self.choose_sample_size();
        let width = self.choose_width();

        let column_cost = self.iteration.column_cost;
        let iteration_cost = self.sample_size as f64 * (column_cost + get_product_cost(size, width));
        // Lanczos iteration takes about 50 products with the stored matrix, plus a few per component.
        let lanczos_cost = (50 + self.params.component_count) as f64 * size as f64 * get_product_cost(size, 4);
        let exact_cost = 0.5 * size as f64 * column_cost + lanczos_cost;
        let spent_cost = self.meter.get_total_cost() - self.initial_cost;
        let is_within_budget = |cost: f64| spent_cost + cost <= self.params.max_cost;
        let is_exact_next = size <= MAX_STORED_SIZE && 4 * self.sample_size >= size && is_within_budget(exact_cost);
        let next_cost = if is_exact_next { exact_cost } else { iteration_cost };
        if self.is_solved_exactly || self.is_accurate_enough(next_cost) {
            return Ok(None);
        }
        if is_exact_next {
            self.is_solved_exactly = true;
            self.iteration.clear_subspace();
            let uncentered_trace = vector::sum(&self.iteration.diagonal);
            let estimate = solve_exactly(self.matrix, uncentered_trace, &self.params, self.meter).await?;
            self.meter.add_cost(lanczos_cost).await;
            return Ok(Some(estimate));
        }
        if self.iteration_count >= 2 && !is_within_budget(iteration_cost) {
            return Ok(None);
        }
        self.iteration.extend_subspace(width).await;
        self.iteration_count += 1;
        self.iteration.step(self.sample_size).await.map(Some)
    }

    /// Records the `coordinates` that were derived from the latest estimate, and returns their error.
    pub fn measure_error(&mut self, coordinates: &Matrix) -> Result<MeasuredError> {
        let previous = self.previous_coordinates.replace(coordinates.clone());
        let change = previous.map(|previous| compute_procrustes_distance(&previous, coordinates)).transpose()?;
        // The two samples are independent, so the change overstates the sampling error by √2 to √3. The
        // iteration's own error is a geometric series in the convergence ratio.
        let factor = 1.25 / (1.0 - self.iteration.convergence_ratio.min(0.9));
        self.error = change.map(|change| factor * change);
        Ok(self.error)
    }

    /// Returns the first iteration's subspace dimension.
    fn get_min_width(&self) -> usize {
        let component_count = self.params.component_count;
        let oversampling = (component_count / 2).max(10);
        (component_count + oversampling).max(2 * self.params.min_value_count).next_multiple_of(4)
    }

    fn choose_sample_size(&self) -> usize {
        // The second iteration repeats the first one's size, which is the cheapest way to confirm a low-rank matrix.
        let sample_size = if self.iteration_count < 2 {
            self.params.min_sample_size.max(5 * self.get_min_width() / 2).next_multiple_of(BATCH_SIZE)
        } else {
            2 * self.sample_size
        };
        sample_size.min(self.matrix.get_size())
    }

    /// Returns the next subspace dimension. It doubles if convergence is slow and the sample is large enough.
    fn choose_width(&self) -> usize {
        let min_width = self.get_min_width();
        let memory_limit = MAX_SUBSPACE_ENTRY_COUNT / self.matrix.get_size();
        let max_width = memory_limit.min(128.max(2 * min_width)).max(min_width) / 4 * 4;
        let is_slow = self.iteration.convergence_ratio > 0.1;
        match self.iteration.get_width() {
            1 => min_width,
            width if is_slow && self.sample_size >= 8 * width => (2 * width).min(max_width),
            width => width,
        }
    }

    /// `next_cost` is the cost of another estimate, in seconds.
    fn is_accurate_enough(&self, next_cost: f64) -> bool {
        let is_cheap = self.meter.get_total_cost() + next_cost <= MAX_CHEAP_COST;
        let max_error = if self.iteration_count > 2 && !is_cheap { MAX_ERROR } else { PREFERRED_ERROR };
        self.error.is_some_and(|error| error < max_error)
    }
}
