//! The parameters and the result of SMACOF, and the initialization and stopping rule that both solvers use.

use crate::algorithms::manifold::MdsInput;
use crate::algorithms::manifold::progressive::compute_final_estimate;
use crate::algorithms::manifold::smacof::SmacofSolver;
use crate::algorithms::neighbors::Metric;
use crate::algorithms::validation::check_range;
use crate::base::error::check_limit;
use crate::base::{Message, Result};
use crate::linalg::{self, Matrix, SampledEigenParams};

/// A fit has converged when an update lowers the squared stress by less than this, or by less than
/// `RELATIVE_TOLERANCE` of it if that is smaller. The threshold is never below `MIN_TOLERANCE`.
const ABSOLUTE_TOLERANCE: f64 = 3e-7;
const RELATIVE_TOLERANCE: f64 = 1e-4;
const MIN_TOLERANCE: f64 = 1e-10;
const MAX_NONMETRIC_ROW_COUNT: usize = 2500;
/// The cost limit of the classical MDS initialization, in seconds.
const MAX_INITIALIZATION_COST: f64 = 20.0;

/// The parameters of SMACOF, which minimizes the squared differences between input and embedding distances.
///
/// ```
/// use eigenlens::Matrix;
/// use eigenlens::algorithms::manifold::SmacofParams;
///
/// // The distances among these points in three dimensions cannot be reproduced in two.
/// let samples = Matrix::from_fn(20, 3, |row, column| ((row * row * (column + 1)) as f64).sin());
/// let smacof = SmacofParams::default().fit(&samples)?;
/// assert_eq!(smacof.embedding().shape(), (20, 2));
/// let classical_mds_stress = smacof.stress_history()[0];
/// assert!(0.0 < smacof.stress() && smacof.stress() < classical_mds_stress);
/// # Ok::<(), eigenlens::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct SmacofParams {
    /// From 1 to 10, and less than the number of rows.
    pub component_count: usize,
    /// Ignored by `fit_precomputed`.
    pub metric: Metric,
    /// Whether to match only the rank order of the distances. This accepts at most 2,500 rows.
    pub nonmetric: bool,
    /// Draws the samples of rows that are used above 6,000 rows.
    pub seed: u64,
}

impl Default for SmacofParams {
    fn default() -> Self {
        Self { component_count: 2, metric: Metric::Euclidean, nonmetric: false, seed: 1 }
    }
}

impl SmacofParams {
    pub(crate) const MAX_UPDATE_COUNT: usize = 600;
    /// The row limit of `SmacofSolver`. A larger input needs `fit_progressively`.
    pub(crate) const MAX_EXACT_ROW_COUNT: usize = 6000;

    /// Embeds `samples`, which has one row per sample.
    pub fn fit(&self, samples: &Matrix) -> Result<Smacof> {
        self.fit_input(&MdsInput::from_samples(samples, self.metric)?)
    }

    /// Embeds the rows of `distances`, which must be symmetric and non-negative, with a zero diagonal.
    pub fn fit_precomputed(&self, distances: &Matrix) -> Result<Smacof> {
        self.fit_input(&MdsInput::from_precomputed(distances)?)
    }

    pub(crate) fn get_max_component_count(row_count: usize) -> usize {
        (row_count - 1).min(10)
    }

    /// Returns `Error::TooLarge` for a non-metric fit of more than `MAX_NONMETRIC_ROW_COUNT` rows.
    pub(crate) fn check_row_count(&self, row_count: usize) -> Result<()> {
        if self.nonmetric {
            check_limit("Non-metric scaling", row_count, MAX_NONMETRIC_ROW_COUNT, "rows")
        } else {
            Ok(())
        }
    }

    fn fit_input(&self, input: &MdsInput) -> Result<Smacof> {
        let row_count = input.distances.row_count();
        check_range("component_count", self.component_count, 1..=Self::get_max_component_count(row_count))?;
        self.check_row_count(row_count)?;
        if row_count <= Self::MAX_EXACT_ROW_COUNT {
            return Ok(SmacofSolver::start(self, input)?.run_to_convergence());
        }
        let (mut smacof, approximation) =
            compute_final_estimate(async |meter, publish| self.fit_progressively(input, meter, publish).await)?;
        smacof.warnings.extend(approximation.map(|approximation| approximation.to_warning(true)));
        Ok(smacof)
    }

    /// Returns the solver parameters of the classical MDS that gives the initial embedding.
    pub(super) fn get_initialization_params(&self) -> SampledEigenParams {
        SampledEigenParams {
            component_count: self.component_count,
            min_value_count: 0,
            min_sample_size: 128,
            max_cost: MAX_INITIALIZATION_COST,
            with_negative_values: false,
            seed: self.seed,
        }
    }
}

/// Returns whether an update that changed the stress from `previous` to `current` ends the fit.
pub(super) fn has_converged(previous: f64, current: f64) -> bool {
    let tolerance = ABSOLUTE_TOLERANCE.min(RELATIVE_TOLERANCE * current * current).max(MIN_TOLERANCE);
    previous.powi(2) - current.powi(2) < tolerance
}

/// A fitted SMACOF embedding.
#[derive(Clone, Debug)]
pub struct Smacof {
    pub(super) embedding: Matrix,
    /// Never empty.
    pub(super) stress_history: Vec<f64>,
    pub(super) warnings: Vec<Message>,
}

impl Smacof {
    pub(super) fn new(mut embedding: Matrix, stress_history: Vec<f64>) -> Self {
        linalg::apply_sign_rule(&mut embedding);
        Self { embedding, stress_history, warnings: Vec::new() }
    }

    /// Returns samples by components.
    pub fn embedding(&self) -> &Matrix {
        &self.embedding
    }

    /// Returns the normalized stress, √(Σ (target - distance)² / Σ target²) over all pairs of rows. The targets are the
    /// input distances, or their disparities in a non-metric fit. Above 12,000 rows, it is that of a random sample.
    pub fn stress(&self) -> f64 {
        self.stress_history[self.stress_history.len() - 1]
    }

    /// Returns the stress of the initial embedding, and after each update. It never increases.
    pub fn stress_history(&self) -> &[f64] {
        &self.stress_history
    }

    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }
}
