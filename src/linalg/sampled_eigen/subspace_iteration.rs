//! Subspace iteration with products that are estimated from sampled columns.

use crate::base::random::Random;
use crate::base::work_meter::{NANOSECOND, WorkMeter};
use crate::base::{Error, Result};
use crate::linalg::implicit_matrix::list_batch_columns;
use crate::linalg::orthonormalization::orthonormalize_centered;
use crate::linalg::pairwise::compute_squared_row_norms;
use crate::linalg::sampled_eigen::estimate::NOISE_RATIO;
use crate::linalg::simd::{PANEL_SIZE, Tile, f32x4};
use crate::linalg::{
    BATCH_SIZE, Eigenpairs, ImplicitMatrix, Matrix, SampledEigenpairs, center_columns, compute_column_gram,
    compute_pseudo_inverse, compute_symmetric_eigenpairs, copy_first_columns, get_column, matmul, matmul_tn,
    sample_normal_matrix, scale_columns, top_k_indices, vector,
};

pub(super) struct SubspaceIteration<'a> {
    matrix: &'a dyn ImplicitMatrix,
    meter: &'a WorkMeter,
    component_count: usize,
    random: Random,
    /// K times the previous subspace. Its columns and the constant vector span the next subspace.
    image: Matrix,
    pub diagonal: Vec<f64>,
    /// The latest cost of computing one column, in seconds.
    pub column_cost: f64,
    /// The smallest Ritz value's magnitude over the last requested eigenvalue: the error factor of one exact iteration.
    pub convergence_ratio: f64,
}

struct ColumnSample {
    indices: Vec<usize>,
    /// The inverse of each column's inclusion probability.
    weights: Vec<f64>,
}

/// The eigenpairs of K within a subspace.
struct RitzSolution {
    /// Subspace dimensions by components. The subspace's image times this matrix gives the scores.
    axes: Matrix,
    positive_values: Vec<f64>,
    negative_values: Vec<f64>,
    convergence_ratio: f64,
}

impl<'a> SubspaceIteration<'a> {
    pub fn new(matrix: &'a dyn ImplicitMatrix, meter: &'a WorkMeter, component_count: usize, seed: u64) -> Self {
        Self {
            matrix,
            meter,
            component_count,
            random: Random::new(seed),
            image: Matrix::zeros(matrix.get_size(), 0),
            diagonal: matrix.get_diagonal(),
            column_cost: 0.0,
            convergence_ratio: 0.0,
        }
    }

    /// Returns the dimension of the subspace, including the constant vector.
    pub fn get_width(&self) -> usize {
        self.image.ncols() + 1
    }

    /// Frees the subspace's memory.
    pub fn clear_subspace(&mut self) {
        self.image = Matrix::zeros(self.matrix.get_size(), 0);
    }

    /// Appends random combinations of sampled columns to the subspace, until its dimension is `width`.
    pub async fn extend_subspace(&mut self, width: usize) {
        let added_count = width.saturating_sub(self.get_width());
        if added_count == 0 {
            return;
        }
        let columns = self.sample_columns(added_count.next_multiple_of(BATCH_SIZE), &[]).indices;
        let weights = sample_normal_matrix(&mut self.random, columns.len(), added_count);
        let added_vectors = self.multiply_columns(&columns, &weights).await;
        let previous_entry_count = self.image.len();
        self.image.resize_horizontally_mut(width - 1, 0.0);
        self.image.as_mut_slice()[previous_entry_count..].copy_from_slice(added_vectors.as_slice());
    }

    /// Multiplies the subspace by K, as estimated from `sample_size` columns, and returns the resulting eigenpairs.
    pub async fn step(&mut self, sample_size: usize) -> Result<SampledEigenpairs> {
        let size = self.matrix.get_size();
        let root_size = (size as f64).sqrt();
        let subspace = orthonormalize_centered(std::mem::take(&mut self.image))?;
        let rank = subspace.ncols();
        let sample = self.sample_columns(sample_size, &compute_squared_row_norms(&subspace));
        // The constant regressor makes each other column of `weights` sum to zero, which centers K from the right.
        let regressors = subspace.select_rows(&sample.indices).insert_column(rank, root_size.recip());
        drop(subspace);
        let weighted_regressors = regressors.map_with_location(|i, _, value| value * sample.weights[i]);
        let inverse_normal_matrix = compute_pseudo_inverse(&matmul_tn(&regressors, &weighted_regressors), 1)?;
        let weights = matmul(&weighted_regressors, &inverse_normal_matrix);
        let mut image = self.multiply_columns(&sample.indices, &weights).await;
        self.meter.add_cost((size * (rank + 20) * rank) as f64 * NANOSECOND).await;
        let grand_mean = center_columns(&mut image)[rank] / root_size;
        let mean_weights = get_column(&weights, rank).iter().map(|weight| weight / root_size).collect();
        image.resize_horizontally_mut(rank, 0.0);
        let weights = copy_first_columns(&weights, rank);

        // For a kernel, this is the Gram matrix in feature space of the functions that `weights` defines.
        let projected_matrix = matmul_tn(&weights, &image.select_rows(&sample.indices));
        let solution =
            solve_in_subspace(&compute_symmetric_eigenpairs(&projected_matrix)?, &image, self.component_count)?;
        let estimate = SampledEigenpairs {
            scores: matmul(&image, &solution.axes),
            positive_values: solution.positive_values,
            negative_values: solution.negative_values,
            trace: vector::sum(&self.diagonal) - size as f64 * grand_mean,
            column_indices: sample.indices,
            weights: matmul(&weights, &solution.axes),
            mean_weights,
            is_exact: false,
        };
        self.convergence_ratio = solution.convergence_ratio;
        self.image = image;
        Ok(estimate.normalize(self.matrix.get_scale()))
    }

    /// Draws `sample_size` columns by priority sampling. `leverages` has one entry per column, or none.
    fn sample_columns(&mut self, sample_size: usize, leverages: &[f64]) -> ColumnSample {
        let size = self.diagonal.len();
        if sample_size >= size {
            return ColumnSample { indices: (0..size).collect(), weights: vec![1.0; size] };
        }
        // An outlier can have an eigenvector of its own, which only its diagonal entry or its leverage reveals.
        let mut importances = vec![1.0 / size as f64; size];
        for values in [&self.diagonal, leverages] {
            let total: f64 = values.iter().map(|value| value.abs()).sum::<f64>().max(f64::MIN_POSITIVE);
            importances.iter_mut().zip(values).for_each(|(importance, value)| *importance += value.abs() / total);
        }
        let priorities: Vec<f64> =
            importances.iter().map(|value| value / self.random.sample_uniform(1e-12, 1.0)).collect();
        let mut indices = top_k_indices(&priorities, sample_size + 1);
        let threshold = indices.pop().map_or(0.0, |index| priorities[index]);
        let weights = indices.iter().map(|&index| (threshold / importances[index]).max(1.0)).collect();
        ColumnSample { indices, weights }
    }

    /// Returns the `columns` of K times `weights`, which has a row for each of them.
    async fn multiply_columns(&mut self, columns: &[usize], weights: &Matrix) -> Matrix {
        let size = self.matrix.get_size();
        let panels: Vec<usize> = (0..size.div_ceil(PANEL_SIZE)).collect();
        let quad_count = weights.ncols().div_ceil(4);
        let mut sums: Vec<Tile> = vec![[[f32x4::ZERO; 2]; 4]; panels.len() * quad_count];
        let mut total_cost = 0.0;
        for start in (0..columns.len()).step_by(BATCH_SIZE) {
            let batch_weights = broadcast_batch_weights(weights, start);
            let batch = list_batch_columns(start, |index| columns[index.min(columns.len() - 1)]);
            let cost = self.matrix.visit_columns(&batch, &panels, &mut |panel, entries| {
                for (tile, quad_weights) in sums[panel * quad_count..].iter_mut().zip(batch_weights.chunks(BATCH_SIZE))
                {
                    add_weighted_entries(tile, entries, quad_weights);
                }
            });
            total_cost += cost;
            self.meter.add_cost(cost + BATCH_SIZE as f64 * get_product_cost(size, weights.ncols())).await;
        }
        self.column_cost = total_cost / columns.len() as f64;
        let sums: &[[f32; PANEL_SIZE]] = bytemuck::cast_slice(&sums);
        Matrix::from_fn(size, weights.ncols(), |i, k| {
            f64::from(sums[i / PANEL_SIZE * 4 * quad_count + k][i % PANEL_SIZE])
        })
    }
}

/// Returns the cost of adding one column of length `size` to `width` sums, in seconds.
pub(super) fn get_product_cost(size: usize, width: usize) -> f64 {
    size as f64 * width as f64 * 0.11 * NANOSECOND
}

/// Returns `BATCH_SIZE` rows of `weights` from `first_row`, padded with zeros, with each weight in all four lanes.
/// Entry `quad * BATCH_SIZE + i` holds the four columns from `4 * quad` of row `first_row + i`.
fn broadcast_batch_weights(weights: &Matrix, first_row: usize) -> Vec<[f32x4; 4]> {
    let broadcast_quad = |index: usize| {
        let row = first_row + index % BATCH_SIZE;
        let first_column = index / BATCH_SIZE * 4;
        std::array::from_fn(|k| f32x4::splat(weights.get((row, first_column + k)).map_or(0.0, |&weight| weight as f32)))
    };
    (0..weights.ncols().div_ceil(4) * BATCH_SIZE).map(broadcast_quad).collect()
}

#[inline(always)]
fn add_weighted_entries(tile: &mut Tile, entries: &[[f32; PANEL_SIZE]], weights: &[[f32x4; 4]]) {
    let mut sums = [[f32x4::ZERO; 2]; 4];
    for (&column_entries, column_weights) in entries.iter().zip(weights) {
        let [low, high]: [f32x4; 2] = bytemuck::cast(column_entries);
        for (sum, &weight) in sums.iter_mut().zip(column_weights) {
            *sum = [sum[0] + low * weight, sum[1] + high * weight];
        }
    }
    tile.as_flattened_mut().iter_mut().zip(sums.as_flattened()).for_each(|(total, &sum)| *total += sum);
}

/// Selects the reliable positive pairs of `ritz`, and runs PCA on all rows' projections onto them.
/// `image` is K times the subspace.
fn solve_in_subspace(ritz: &Eigenpairs, image: &Matrix, component_count: usize) -> Result<RitzSolution> {
    let Eigenpairs { values, vectors, .. } = ritz;
    let rank = image.ncols();
    let image_gram = matmul_tn(vectors, &matmul(&compute_column_gram(image), vectors));
    let noise_threshold = NOISE_RATIO * vector::find_max_abs(values);
    // A Ritz value far below its image's norm mixes eigenvalues of both signs, and must not be a divisor.
    let is_reliable = |k: usize| values[k].abs() > noise_threshold.max(0.3 * image_gram[(k, k)].sqrt());
    let mut retained: Vec<usize> =
        (0..rank).filter(|&k| values[k] > noise_threshold && (k == 0 || is_reliable(k))).collect();
    let last_requested_value = values[*retained.iter().take(component_count).next_back().ok_or(Error::ZeroVariance)?];
    if values[rank - 1] < -noise_threshold {
        retained.retain(|&k| values[k] > 0.1 * last_requested_value);
    }
    let min_magnitude = values.iter().fold(f64::INFINITY, |min, value| min.min(value.abs()));

    let mut selection = Matrix::from_fn(rank, retained.len(), |i, k| f64::from(u8::from(i == retained[k])));
    scale_columns(&mut selection, retained.iter().map(|&k| values[k].sqrt().recip()));
    let mut pca = compute_symmetric_eigenpairs(&matmul_tn(&selection, &matmul(&image_gram, &selection)))?;
    // The smallest values of the subspace have not converged.
    pca.values.truncate((component_count + 1).max(rank.div_ceil(2)));
    Ok(RitzSolution {
        axes: matmul(vectors, &matmul(&selection, &copy_first_columns(&pca.vectors, component_count))),
        positive_values: pca.values,
        negative_values: (0..rank).filter(|&k| values[k] < 0.0 && is_reliable(k)).map(|k| values[k]).collect(),
        convergence_ratio: if rank <= component_count { 0.0 } else { min_magnitude / last_requested_value },
    })
}
