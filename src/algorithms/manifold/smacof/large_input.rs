//! The progressive solver for metric SMACOF on large inputs, in single precision.
//!
//! Up to `MAX_STORED_ROW_COUNT` rows are fitted on all pairs. A larger input is fitted on random samples of doubling size.
//! Every other row is embedded by its distances to the whole sample, and the Procrustes distance between the embeddings
//! that two samples give to the same probe rows measures the error.

use crate::algorithms::manifold::progressive::EstimateCallback;
use crate::algorithms::manifold::smacof::guttman_f32::{PackedDistances, embed_out_of_sample_rows, get_pair_cost};
use crate::algorithms::manifold::smacof::model::{Smacof, SmacofParams, has_converged};
use crate::algorithms::manifold::stress::estimate_stress;
use crate::algorithms::manifold::{ClassicalMds, MdsInput};
use crate::algorithms::neighbors::{DistanceMatrix, Distances};
use crate::base::approximation::MAX_ERROR;
use crate::base::work_meter::WorkMeter;
use crate::base::{Approximation, Error, Message, Result, random};
use crate::linalg::simd::PANEL_SIZE;
use crate::linalg::{self, Matrix};

/// The distances among this many rows take 290 MB.
const MAX_STORED_ROW_COUNT: usize = 12_000;
const FIRST_SAMPLE_SIZE: usize = 1500;
/// The error of a sampled fit is measured on this many panels of rows.
const PROBE_PANEL_COUNT: usize = 128;
/// The cost limit of a sampled fit, including its initialization, in seconds.
const MAX_SAMPLED_COST: f64 = 60.0;

impl SmacofParams {
    /// Passes each estimate to `publish`, beginning with those of classical MDS. `input` must have more than
    /// `MAX_EXACT_ROW_COUNT` rows.
    pub(crate) async fn fit_progressively(
        &self,
        input: &MdsInput,
        meter: &WorkMeter,
        publish: &mut EstimateCallback<'_, Smacof>,
    ) -> Result<()> {
        let distances = &input.distances;
        let mut initial_estimate = None;
        let mut publish_initial_estimate = |mds: ClassicalMds, approximation| {
            let stress = estimate_stress(distances, &mds.embedding, self.seed);
            publish(Smacof::new(mds.embedding.clone(), vec![stress]), None);
            initial_estimate = Some((mds.embedding, approximation));
        };
        ClassicalMds::solve(input, self.get_initialization_params(), meter, &mut publish_initial_estimate).await?;
        let (initial_embedding, initial_approximation) = initial_estimate.ok_or(Error::ZeroVariance)?;
        if distances.row_count() > MAX_STORED_ROW_COUNT {
            return fit_random_samples(distances, &initial_embedding, self.seed, meter, publish).await;
        }
        fit_all_pairs(distances, initial_embedding, initial_approximation, meter, publish).await;
        Ok(())
    }
}

/// Publishes an estimate after each update. `initial_approximation` describes `initial_embedding`.
async fn fit_all_pairs(
    distances: &Distances,
    initial_embedding: Matrix,
    initial_approximation: Option<Approximation>,
    meter: &WorkMeter,
    publish: &mut EstimateCallback<'_, Smacof>,
) {
    let initial_error = initial_approximation.map(|approximation| approximation.error.unwrap_or(1.0).min(1.0));
    let mut publish_update = |embedding: &Matrix, stress_history: &[f64]| {
        let mut estimate = Smacof::new(embedding.clone(), stress_history.to_vec());
        estimate.warnings.extend(initial_error.map(|error| Message::ApproximateSmacofStart { error }));
        if stress_history.len() > SmacofParams::MAX_UPDATE_COUNT {
            estimate.warnings.push(Message::SmacofNotConverged { update_count: SmacofParams::MAX_UPDATE_COUNT });
        }
        publish(estimate, None);
    };
    minimize_stress(distances, initial_embedding, meter, &mut publish_update).await;
}

/// Publishes the estimates from the first sample and from the last. The last is the first whose error is below
/// `MAX_ERROR`, or after which the memory or cost limit allows no other.
async fn fit_random_samples(
    distances: &Distances,
    initial_embedding: &Matrix,
    seed: u64,
    meter: &WorkMeter,
    publish: &mut EstimateCallback<'_, Smacof>,
) -> Result<()> {
    let row_count = distances.row_count();
    let matrix = DistanceMatrix::new(distances);
    let all_panels: Vec<usize> = (0..row_count.div_ceil(PANEL_SIZE)).collect();
    let probe_panels = random::sample_indices(row_count / PANEL_SIZE, PROBE_PANEL_COUNT, seed);
    let probe_rows: Vec<usize> =
        probe_panels.iter().flat_map(|panel| panel * PANEL_SIZE..(panel + 1) * PANEL_SIZE).collect();
    let mut previous_probes = None;
    let mut sample_size = FIRST_SAMPLE_SIZE;
    loop {
        let initial_cost = meter.get_total_cost();
        let sample_rows = random::sample_indices(row_count, sample_size, seed.wrapping_add((sample_size as u64) << 32));
        let sample_distances = distances.select_rows(&sample_rows);
        let (sample_embedding, stress_history) =
            minimize_stress(&sample_distances, initial_embedding.select_rows(&sample_rows), meter, &mut |_, _| {})
                .await;
        let fit_cost = meter.get_total_cost() - initial_cost;

        let mut embedding = initial_embedding.clone();
        let probe_cost =
            embed_out_of_sample_rows(&matrix, &sample_rows, &sample_embedding, &probe_panels, &mut embedding, meter)
                .await;
        let probes = embedding.select_rows(&probe_rows);
        let error =
            previous_probes.map(|previous| linalg::compute_procrustes_distance(&previous, &probes)).transpose()?;
        previous_probes = Some(probes);

        // Doubling the sample quadruples the cost of its fit, and doubles that of every other row.
        let next_cost = 4.0 * fit_cost + 2.0 * probe_cost * (1 + all_panels.len() / PROBE_PANEL_COUNT) as f64;
        let is_next_within_limits =
            2 * sample_size <= MAX_STORED_ROW_COUNT && meter.get_total_cost() + next_cost <= MAX_SAMPLED_COST;
        let is_first = error.is_none();
        let is_last = error.is_some_and(|error| error < MAX_ERROR || !is_next_within_limits);
        // Embedding every row is most of the cost, so the intermediate rounds skip it.
        if is_first || is_last {
            embed_out_of_sample_rows(&matrix, &sample_rows, &sample_embedding, &all_panels, &mut embedding, meter)
                .await;
            for (index, &row) in sample_rows.iter().enumerate() {
                embedding.set_row(row, &sample_embedding.row(index));
            }
            let approximation = Approximation { description: Message::SampledSmacof { sample_size }, error };
            publish(Smacof::new(embedding, stress_history), Some(approximation));
        }
        if is_last {
            return Ok(());
        }
        sample_size *= 2;
    }
}

/// Applies updates to `embedding` until convergence or `SmacofParams::MAX_UPDATE_COUNT`. Returns the final embedding and
/// the stress history. `on_update` receives both before the first update, and after each one.
async fn minimize_stress(
    distances: &Distances,
    mut embedding: Matrix,
    meter: &WorkMeter,
    on_update: &mut dyn FnMut(&Matrix, &[f64]),
) -> (Matrix, Vec<f64>) {
    let packed_distances = PackedDistances::new(&DistanceMatrix::new(distances), meter).await;
    let update_cost = 0.5 * (embedding.nrows() as f64).powi(2) * get_pair_cost(embedding.ncols());
    let (mut next_embedding, mut stress) = packed_distances.compute_guttman_transform(&embedding);
    let mut stress_history = vec![stress];
    loop {
        on_update(&embedding, &stress_history);
        if stress_history.len() > SmacofParams::MAX_UPDATE_COUNT
            || stress_history.last_chunk().is_some_and(|&[previous, current]| has_converged(previous, current))
        {
            return (embedding, stress_history);
        }
        meter.add_cost(update_cost).await;
        let (transformed, next_stress) = packed_distances.compute_guttman_transform(&next_embedding);
        // Only rounding error can increase the stress, and then the fit has converged.
        if next_stress < stress {
            embedding = std::mem::replace(&mut next_embedding, transformed);
            stress = next_stress;
        }
        stress_history.push(stress);
    }
}
