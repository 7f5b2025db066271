//! Selects the gamma and the component count at which Gaussian kernel PCA denoises best.
//!
//! Without clean rows, the squared error is estimated by Stein's unbiased risk estimate (SURE). Its divergence term comes
//! from one refit on randomly perturbed rows (Ramani, Blu and Unser 2008).

use crate::algorithms::kernel::components::KernelComponents;
use crate::algorithms::kernel::preimage::PreimageSolver;
use crate::algorithms::kernel::{Kernel, KernelKind, KernelPcaParams};
use crate::base::random::Random;
use crate::base::{Error, Result};
use crate::linalg::{Matrix, top_k_indices};

/// The first pass tries these values of gamma times the total variance, with ranks that double.
const RELATIVE_GAMMAS: [f64; 5] = [0.125, 0.5, 2.0, 8.0, 32.0];
/// With validation rows it tries fewer, because every fit then has hundreds of components.
const VALIDATION_RELATIVE_GAMMAS: [f64; 2] = [0.5, 2.0];
const MAX_ROW_COUNT: usize = 1000;
/// Wide tables are tuned on fewer rows, down to this many, so that a kernel matrix takes `MAX_MATRIX_COST` products.
const MIN_ROW_COUNT: usize = 150;
const MAX_MATRIX_COST: usize = 200_000_000;
/// Pre-images are searched for as many rows, within these limits, as one step of all searches takes `MAX_SEARCH_COST`
/// products for.
const QUERY_COUNT_LIMITS: (usize, usize) = (8, 300);
const MAX_SEARCH_COST: usize = 3_000_000;
/// The first pass then ends at 64, and the second can reach 109.
const MAX_RANK: usize = 127;
/// A fit with up to this many components is cheap, and for a small gamma no more are needed.
const LOW_RANK: usize = 16;
/// The size of the perturbation, relative to a feature's standard deviation.
const PERTURBATION_SCALE: f64 = 0.02;
/// A reconstruction with fewer residual degrees of freedom per value is nearly the identity, as are all of higher rank.
const MIN_RESIDUAL_DEGREES: f64 = 0.1;

/// A candidate, and what was measured for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trial {
    pub gamma: f64,
    pub rank: usize,
    /// The mean squared difference, per value, between the reconstruction and its reference.
    pub mean_squared_error: f64,
    /// The residual degrees of freedom per value: 0 for the identity, and 1 for a constant.
    residual_degrees: f64,
}

pub(crate) struct Tuning {
    pub best: Trial,
    /// The estimated standard deviation of the noise in each feature.
    pub noise_deviation: f64,
    /// The number of rows that were fitted.
    pub row_count: usize,
}

/// Tunes on the noisy rows `centered` alone. It assumes independent noise of equal variance in all features.
pub(crate) fn tune_by_sure(centered: &Matrix, seed: u64) -> Result<Tuning> {
    let feature_count = centered.ncols();
    let row_count = (MAX_MATRIX_COST / feature_count).isqrt().clamp(MIN_ROW_COUNT, MAX_ROW_COUNT).min(centered.nrows());
    let (min_query_count, max_query_count) = QUERY_COUNT_LIMITS;
    // An exponential costs about 8 products.
    let query_count =
        (MAX_SEARCH_COST / (row_count * (feature_count + 8))).clamp(min_query_count, max_query_count).min(row_count);
    let mut random = Random::new(seed);
    let rows = centered.select_rows(&random.sample_permutation(centered.nrows())[..row_count]);
    let total_variance = compute_total_variance(centered);
    let step = PERTURBATION_SCALE * (total_variance / feature_count as f64).sqrt();
    let perturbation =
        Matrix::from_fn(row_count, feature_count, |_, _| step.copysign(random.sample_uniform(-1.0, 1.0)));
    let perturbed_rows = &rows + &perturbation;
    let copy_queries = |matrix: &Matrix| matrix.rows(0, query_count).into_owned();
    let query_perturbation = copy_queries(&perturbation);

    let run_trials = |gamma: f64, ranks: &[usize], trials: &mut Vec<Trial>| {
        for group in ranks.chunk_by(|&rank, &next_rank| (rank <= LOW_RANK) == (next_rank <= LOW_RANK)) {
            let fit = fit_components(&rows, gamma, group)?;
            let perturbed_fit = fit_components(&perturbed_rows, gamma, group)?;
            for &rank in group {
                let compute_residuals = |components, training_rows| {
                    let queries = copy_queries(training_rows);
                    &queries - PreimageSolver::new(components, training_rows, rank).reconstruct(&queries)
                };
                let residuals = compute_residuals(&fit, &rows);
                let response = compute_residuals(&perturbed_fit, &perturbed_rows) - &residuals;
                let residual_degrees = estimate_residual_degrees(&query_perturbation, &response);
                let mean_squared_error = residuals.norm_squared() / residuals.len() as f64;
                trials.push(Trial { gamma, rank, mean_squared_error, residual_degrees });
                if residual_degrees < MIN_RESIDUAL_DEGREES && response.norm() < 0.5 * query_perturbation.norm() {
                    return Ok(());
                }
            }
        }
        Ok(())
    };
    let select = |trials: &[Trial]| {
        let noise_variance = estimate_noise_variance(trials);
        find_minimum(trials, &|trial| trial.mean_squared_error - 2.0 * noise_variance * trial.residual_degrees)
    };
    let trials = search(&RELATIVE_GAMMAS, total_variance, MAX_RANK.min(row_count / 2), &run_trials, &select)?;
    Ok(Tuning { best: select(&trials), noise_deviation: estimate_noise_variance(&trials).sqrt(), row_count })
}

/// Tunes a fit on `training_rows` so that it maps the rows of `noisy_rows` to those of `clean_rows`.
pub(crate) fn tune_by_validation(training_rows: &Matrix, noisy_rows: &Matrix, clean_rows: &Matrix) -> Result<Trial> {
    let run_trials = |gamma: f64, ranks: &[usize], trials: &mut Vec<Trial>| {
        let components = fit_components(training_rows, gamma, ranks)?;
        for &rank in ranks {
            let errors = PreimageSolver::new(&components, training_rows, rank).reconstruct(noisy_rows) - clean_rows;
            let mean_squared_error = errors.norm_squared() / errors.len() as f64;
            trials.push(Trial { gamma, rank, mean_squared_error, residual_degrees: 0.0 });
        }
        Ok(())
    };
    let select = |trials: &[Trial]| find_minimum(trials, &|trial| trial.mean_squared_error);
    let max_rank = training_rows.nrows() * 2 / 3;
    Ok(select(&search(
        &VALIDATION_RELATIVE_GAMMAS,
        compute_total_variance(training_rows),
        max_rank,
        &run_trials,
        &select,
    )?))
}

/// Takes a gamma and ascending ranks, and appends their trials.
type TrialFn<'a> = dyn Fn(f64, &[usize], &mut Vec<Trial>) -> Result<()> + 'a;

/// Returns the trials of a coarse grid, and of a finer one around the trial that `select` picks from it.
fn search(
    relative_gammas: &[f64],
    total_variance: f64,
    max_rank: usize,
    run_trials: &TrialFn,
    select: &dyn Fn(&[Trial]) -> Trial,
) -> Result<Vec<Trial>> {
    let mut trials = Vec::new();
    let mut last_error = Error::KernelConstant;
    let coarse_ranks: Vec<usize> = (0..=max_rank.max(1).ilog2()).map(|exponent| 1 << exponent).collect();
    for relative_gamma in relative_gammas {
        // A gamma that is too large for the rows fails, and is no candidate.
        if let Err(error) = run_trials(relative_gamma / total_variance, &coarse_ranks, &mut trials) {
            last_error = error;
        }
    }
    if trials.is_empty() {
        return Err(last_error);
    }
    let Trial { gamma, rank, .. } = select(&trials);
    // The best rank grows with gamma.
    for (gamma_factor, rank_factors) in [(0.5, [0.6, 0.8, 1.1]), (1.0, [0.75, 1.2, 1.5]), (2.0, [1.0, 1.3, 1.7])] {
        let mut ranks =
            rank_factors.map(|factor| ((rank as f64 * factor).round() as usize).min(max_rank).max(1)).to_vec();
        ranks.dedup();
        run_trials(gamma * gamma_factor, &ranks, &mut trials).ok();
    }
    Ok(trials)
}

/// Fits as many components as the last of `ranks`.
fn fit_components(rows: &Matrix, gamma: f64, ranks: &[usize]) -> Result<KernelComponents> {
    let kernel = Kernel::new(KernelKind::Rbf, gamma);
    // The Gaussian kernel does not depend on the mean.
    KernelPcaParams { kernel, component_count: ranks[ranks.len() - 1], seed: 1 }
        .fit_blocking(rows, &vec![0.0; rows.ncols()])
}

fn compute_total_variance(centered: &Matrix) -> f64 {
    centered.norm_squared() / centered.nrows() as f64
}

/// `response` is the change of the residuals that `perturbation` causes. Its slope on `perturbation` estimates the trace
/// of the residuals' Jacobian, per value. For a projection, the slope equals the squared correlation of the two. A
/// pre-image that jumps to another local minimum inflates only the slope, so the smaller one is returned.
fn estimate_residual_degrees(perturbation: &Matrix, response: &Matrix) -> f64 {
    let product = perturbation.dot(response).max(0.0);
    let slope = product / perturbation.norm_squared();
    slope.min(slope * product / response.norm_squared().max(f64::MIN_POSITIVE))
}

/// Returns the residual variance per degree of freedom. Bias inflates it, and few degrees of freedom make it unreliable,
/// so it is taken from the trial for which it is smallest relative to their square.
fn estimate_noise_variance(trials: &[Trial]) -> f64 {
    let get_degrees = |trial: &Trial| trial.residual_degrees.max(1e-9);
    let trial = find_minimum(trials, &|trial| {
        if trial.residual_degrees < MIN_RESIDUAL_DEGREES {
            f64::MAX
        } else {
            trial.mean_squared_error / get_degrees(trial).powi(3)
        }
    });
    trial.mean_squared_error / get_degrees(&trial)
}

fn find_minimum(trials: &[Trial], get_cost: &dyn Fn(&Trial) -> f64) -> Trial {
    let negated_costs: Vec<f64> = trials.iter().map(|trial| -get_cost(trial)).collect();
    trials[top_k_indices(&negated_costs, 1)[0]]
}
