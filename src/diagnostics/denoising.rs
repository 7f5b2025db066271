//! Denoising of held-out images by kernel PCA, compared with linear PCA at its best rank.

use crate::algorithms::decomposition::linear_map::reconstruct_from_axes;
use crate::algorithms::decomposition::pca::compute_principal_components;
use crate::algorithms::kernel::components::KernelComponents;
use crate::algorithms::kernel::preimage::PreimageSolver;
use crate::algorithms::samples::add_mean;
use crate::base::Result;
use crate::base::format::{format_significant, format_thousands};
use crate::base::random::Random;
use crate::diagnostics::reconstruction::create_image_row;
use crate::diagnostics::{Chart, ChartData, DiagnosticContext};
use crate::linalg::{self, Matrix};
use crate::params::ResolvedParams;
use crate::preprocessing::Features;

const MAX_TRAINING_ROW_COUNT: usize = 1000;
const MAX_TEST_ROW_COUNT: usize = 200;

/// Returns disjoint training and test rows, sampled with `seed`. At least a quarter of the rows is held out.
fn split_rows(features: &Features, seed: u64) -> [Matrix; 2] {
    let row_count = features.centered.nrows();
    let shuffled_rows = Random::new(seed).sample_permutation(row_count);
    let (training_rows, held_out_rows) = shuffled_rows.split_at(MAX_TRAINING_ROW_COUNT.min(row_count - row_count / 4));
    let test_rows = &held_out_rows[..MAX_TEST_ROW_COUNT.min(held_out_rows.len())];
    [training_rows, test_rows].map(|rows| features.centered.select_rows(rows))
}

pub(crate) fn select_training_rows(features: &Features, seed: u64) -> Matrix {
    let [training_rows, _] = split_rows(features, seed);
    training_rows
}

/// Returns the training rows, other rows with the pixel noise of `params`, and those rows without it. The test images
/// are among none of them.
pub(crate) fn create_tuning_rows(features: &Features, params: &ResolvedParams) -> [Matrix; 3] {
    let rows = select_training_rows(features, params.get_seed());
    let validation_count = (rows.nrows() / 10).max(1);
    let clean_rows = rows.rows(0, validation_count).into_owned();
    let noisy_rows = features.transform(&add_noise(&features.inverse_transform(&clean_rows), params));
    [rows.remove_rows(0, validation_count), noisy_rows, clean_rows]
}

fn add_noise(images: &Matrix, params: &ResolvedParams) -> Matrix {
    let noise = linalg::sample_normal_matrix(&mut Random::new(params.get_seed()), images.nrows(), images.ncols());
    images + noise * params.get_number("noise")
}

/// Plots test images with added noise, and both methods' reconstructions of them. `components` were fitted on
/// `select_training_rows`, with the seed of `context`.
pub(crate) fn plot_denoising(
    context: &DiagnosticContext,
    features: &Features,
    image_width: usize,
    components: &KernelComponents,
) -> Result<Chart> {
    let seed = context.params.get_seed();
    let [training_rows, test_rows] = split_rows(features, seed);
    let training_row_count = training_rows.nrows();
    let originals = features.inverse_transform(&test_rows);
    let noisy = add_noise(&originals, &context.params);
    let noisy_points = features.transform(&noisy);

    let preimages = PreimageSolver::new(components, &training_rows, context.get_rank()).reconstruct(&noisy_points);
    let kernel_denoised = features.inverse_transform(&preimages);
    let (linear_denoised, best_rank) = denoise_with_linear_pca(features, training_rows, noisy_points, &originals)?;

    let noisy_error = compute_mean_squared_error(&noisy, &originals);
    let linear_error = compute_mean_squared_error(&linear_denoised, &originals);
    let kernel_error = compute_mean_squared_error(&kernel_denoised, &originals);
    let create_row =
        |label, images, error| create_image_row(&format!("{label} · MSE {}", format_significant(error)), images);
    let rows = vec![
        create_image_row("Original", &originals),
        create_row("Noisy", &noisy, noisy_error),
        create_row("Linear PCA", &linear_denoised, linear_error),
        create_row("Kernel PCA", &kernel_denoised, kernel_error),
    ];
    let caption = format!(
        "MSE per pixel on {1} test images, after training on {0}. Linear PCA uses its best m, {best_rank}.",
        format_thousands(training_row_count),
        test_rows.nrows()
    );
    Ok(ChartData::Images { width: image_width, signed: false, rows }
        .with_caption(caption)
        .with_number("noisy", noisy_error)
        .with_number("linear", linear_error)
        .with_number("cleaned", kernel_error))
}

/// Fits PCA to `training_rows`. Returns the reconstruction of `noisy_points`, in the table's units, that is nearest to
/// `originals`, and its rank.
fn denoise_with_linear_pca(
    features: &Features,
    mut training_rows: Matrix,
    mut noisy_points: Matrix,
    originals: &Matrix,
) -> Result<(Matrix, usize)> {
    let mean = linalg::center_columns(&mut training_rows);
    linalg::shift_columns(&mut noisy_points, &mean, -1.0);
    let axes =
        compute_principal_components(&training_rows, training_rows.ncols(), &features.rounding_errors())?.vectors;
    let denoise =
        |rank| features.inverse_transform(&add_mean(reconstruct_from_axes(&noisy_points, &axes, rank), &mean));
    let negated_errors: Vec<f64> =
        (1..=axes.ncols()).map(|rank| -compute_mean_squared_error(&denoise(rank), originals)).collect();
    let best_rank = linalg::top_k_indices(&negated_errors, 1)[0] + 1;
    Ok((denoise(best_rank), best_rank))
}

fn compute_mean_squared_error(images: &Matrix, originals: &Matrix) -> f64 {
    (images - originals).norm_squared() / originals.len() as f64
}
