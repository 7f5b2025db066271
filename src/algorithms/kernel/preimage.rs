//! Pre-images (Mika et al. 1999): the input point whose image is nearest to a given point in feature space.
//!
//! With that target written as `sum_i g_i Phi(x_i)`, the search minimizes the cost `k(z, z) - 2 sum_i g_i k(z, x_i)`
//! over z. The code calls g `target_weights`.

use crate::algorithms::kernel::KernelKind;
use crate::algorithms::kernel::components::KernelComponents;
use crate::linalg::pairwise::Measure;
use crate::linalg::vector::{add_scaled, dot, norm};
use crate::linalg::{self, Matrix, copy_first_columns, get_column, vector};

const MAX_STEP_COUNT: usize = 100;
/// A stalled search is restarted from this many training rows.
const RESTART_COUNT: usize = 3;
/// The search ends with a step that is shorter than this fraction of the data's scale.
const TOLERANCE: f64 = 5e-5;

/// The iterates of one search, from its start to the pre-image.
type SearchPath = Vec<Vec<f64>>;

/// Its public methods take and return centered points.
pub(crate) struct PreimageSolver<'a> {
    components: &'a KernelComponents,
    /// The number of components that define the target.
    rank: usize,
    /// The centered rows that `components` were fitted on.
    training_rows: &'a Matrix,
    /// The root mean square norm of the training rows.
    data_scale: f64,
    /// The search's lower and upper bound per feature. The cost of a sigmoid kernel may have no finite minimizer.
    bounds: Vec<(f64, f64)>,
}

/// An iterate, with its cost and a descent direction.
struct SearchPoint {
    position: Vec<f64>,
    cost: f64,
    direction: Vec<f64>,
    /// The kernel values at `position` are zero, or the denominator of the fixed-point iteration is not positive.
    is_stalled: bool,
}

/// Buffers with one entry per basis point, which are reused by all searches of one call.
struct KernelBuffers {
    /// `evaluate_kernel` writes the measures, and `evaluate_cost` replaces them by weighted derivatives.
    measures: Vec<f64>,
    values: Vec<f64>,
}

impl<'a> PreimageSolver<'a> {
    pub fn new(components: &'a KernelComponents, training_rows: &'a Matrix, rank: usize) -> Self {
        let data_scale = training_rows.norm() / (training_rows.nrows() as f64).sqrt();
        let compute_bounds = |feature: usize| {
            let (min, max) = vector::find_min_max(get_column(training_rows, feature));
            let offset = components.input_offset[feature];
            (offset + min - data_scale, offset + max + data_scale)
        };
        let bounds = (0..training_rows.ncols()).map(compute_bounds).collect();
        Self { components, rank: rank.min(components.scores.ncols()), training_rows, data_scale, bounds }
    }

    /// Returns the pre-image of the projection of each row of `points`. Each search starts from that row.
    pub fn reconstruct(&self, points: &Matrix) -> Matrix {
        self.collect_preimages(points.nrows(), |row, buffers| {
            self.search(&linalg::copy_row(points, row), None, buffers)
        })
    }

    /// Returns the pre-image of each row of `scores`. Each search starts from the training row with the nearest scores.
    pub fn inverse_transform(&self, scores: &Matrix) -> Matrix {
        self.collect_preimages(scores.nrows(), |row, buffers| {
            let target_scores = linalg::copy_row(scores, row);
            let start = linalg::copy_row(self.training_rows, self.find_nearest_training_rows(&target_scores)[0]);
            self.search(&start, Some(target_scores), buffers)
        })
    }

    /// Returns one row per iterate of the search that `reconstruct` runs for `point`.
    pub fn trace_search(&self, point: &[f64]) -> Matrix {
        let path = self.search(point, None, &mut self.allocate_buffers());
        Matrix::from_row_slice(path.len(), point.len(), &path.concat())
    }

    /// Returns the last iterate of `search_row` for each row index below `row_count`.
    fn collect_preimages(
        &self,
        row_count: usize,
        search_row: impl Fn(usize, &mut KernelBuffers) -> SearchPath,
    ) -> Matrix {
        let mut buffers = self.allocate_buffers();
        let mut preimages = Matrix::zeros(row_count, self.training_rows.ncols());
        for row in 0..row_count {
            let path = search_row(row, &mut buffers);
            preimages.row_mut(row).copy_from_slice(&path[path.len() - 1]);
        }
        preimages
    }

    fn allocate_buffers(&self) -> KernelBuffers {
        let basis_size = self.components.basis.nrows();
        KernelBuffers { measures: vec![0.0; basis_size], values: vec![0.0; basis_size] }
    }

    /// Searches from the centered `point` for the pre-image of `target_scores`, or else of the point's own scores.
    fn search(&self, point: &[f64], target_scores: Option<Vec<f64>>, buffers: &mut KernelBuffers) -> SearchPath {
        let KernelComponents { kernel, input_offset, weights, score_offsets, mean_weights, .. } = self.components;
        let prepared_point = kernel.prepare_points(&Matrix::from_row_slice(1, point.len(), point), input_offset);
        self.evaluate_kernel(prepared_point.as_slice(), buffers);
        let compute_score = |component| dot(get_column(weights, component), &buffers.values) - score_offsets[component];
        let target_scores = target_scores.unwrap_or_else(|| (0..self.rank).map(compute_score).collect());
        let mut target_weights = mean_weights.clone();
        vector::add_linear_combination(&mut target_weights, weights.as_slice(), &target_scores);

        let start = self.shift_point(point, 1.0);
        let mut path = match kernel.kind {
            KernelKind::Linear | KernelKind::Cosine => {
                let preimage = self.solve_closed_form(&start, &target_weights);
                vec![start, preimage]
            }
            _ => self.descend_with_restarts(start, &target_scores, &target_weights, buffers),
        };
        for iterate in &mut path {
            *iterate = self.shift_point(iterate, -1.0);
        }
        path
    }

    /// Returns `point` plus `sign` times the kernel's input offset.
    fn shift_point(&self, point: &[f64], sign: f64) -> Vec<f64> {
        point.iter().zip(&self.components.input_offset).map(|(value, offset)| value + sign * offset).collect()
    }

    /// For a dot product, the minimizer is `sum_i g_i x_i`. The cosine kernel does not determine the norm, so its
    /// result takes that of `start`.
    fn solve_closed_form(&self, start: &[f64], target_weights: &[f64]) -> Vec<f64> {
        let KernelComponents { kernel, basis, .. } = self.components;
        let minimizer: Vec<f64> =
            (0..start.len()).map(|feature| dot(get_column(basis, feature), target_weights)).collect();
        let scale = match kernel.kind {
            KernelKind::Cosine => norm(start) / norm(&minimizer).max(f64::MIN_POSITIVE),
            _ => 1.0,
        };
        minimizer.into_iter().map(|value| value * scale).collect()
    }

    /// Returns the `RESTART_COUNT` training rows whose scores are nearest to `scores`, the nearest first.
    fn find_nearest_training_rows(&self, scores: &[f64]) -> Vec<usize> {
        let training_scores = copy_first_columns(&self.components.scores, self.rank);
        let mut distances = vec![0.0; training_scores.nrows()];
        Measure::SquaredEuclidean.compute_to_point(&training_scores, scores, &mut distances);
        distances.iter_mut().for_each(|distance| *distance = -*distance);
        linalg::top_k_indices(&distances, RESTART_COUNT)
    }

    /// Descends from `start` and, if that stalls, also from the nearest training rows. Returns the path to the lowest
    /// cost, with `start` as its first iterate. `buffers` must hold the kernel's evaluation at `start`.
    fn descend_with_restarts(
        &self,
        start: Vec<f64>,
        target_scores: &[f64],
        target_weights: &[f64],
        buffers: &mut KernelBuffers,
    ) -> SearchPath {
        let (mut best_end, mut best_path) = self.descend(start, target_weights, buffers);
        if !best_end.is_stalled {
            return best_path;
        }
        for row in self.find_nearest_training_rows(target_scores) {
            let restart = self.shift_point(&linalg::copy_row(self.training_rows, row), 1.0);
            self.evaluate_kernel(&restart, buffers);
            let (end, path) = self.descend(restart, target_weights, buffers);
            if end.cost < best_end.cost {
                best_end = end;
                best_path = [&best_path[..1], &path].concat();
            }
        }
        best_path
    }

    /// Runs a backtracking descent with secant (Barzilai-Borwein) step sizes, which needs far fewer steps than the plain
    /// fixed-point iteration. `buffers` must hold the kernel's evaluation at `start`.
    fn descend(
        &self,
        start: Vec<f64>,
        target_weights: &[f64],
        buffers: &mut KernelBuffers,
    ) -> (SearchPoint, SearchPath) {
        let mut path = vec![start.clone()];
        let mut current = self.evaluate_cost(start, target_weights, buffers);
        let mut step_size = match self.components.kernel.kind {
            // This is the step of the fixed-point iteration.
            KernelKind::Rbf => 1.0,
            _ => 0.1 * self.data_scale / norm(&current.direction).max(f64::MIN_POSITIVE),
        };
        for _ in 0..MAX_STEP_COUNT {
            if current.is_stalled {
                break;
            }
            let direction_norm = norm(&current.direction);
            step_size = step_size.min(0.5 * self.data_scale / direction_norm);
            let position = self.take_bounded_step(&current, step_size);
            if direction_norm * step_size <= TOLERANCE * self.data_scale {
                path.push(position);
                break;
            }
            self.evaluate_kernel(&position, buffers);
            let next = self.evaluate_cost(position, target_weights, buffers);
            if next.cost >= current.cost || next.is_stalled {
                step_size *= 0.3;
                continue;
            }
            let step: Vec<f64> = next.position.iter().zip(&current.position).map(|(new, old)| new - old).collect();
            let curvature = dot(&step, &current.direction) - dot(&step, &next.direction);
            step_size = if curvature > 0.0 { dot(&step, &step) / curvature } else { 2.0 * step_size };
            path.push(next.position.clone());
            current = next;
        }
        (current, path)
    }

    /// Returns the position after a step from `current`, clamped to `bounds`, which are widened to include `current`.
    fn take_bounded_step(&self, current: &SearchPoint, step_size: f64) -> Vec<f64> {
        let mut position = current.position.clone();
        add_scaled(&mut position, step_size, &current.direction);
        for ((value, (min, max)), &previous) in position.iter_mut().zip(&self.bounds).zip(&current.position) {
            *value = value.clamp(min.min(previous), max.max(previous));
        }
        position
    }

    /// Writes the measures and the kernel values between `position` and each basis point to `buffers`.
    fn evaluate_kernel(&self, position: &[f64], buffers: &mut KernelBuffers) {
        let KernelComponents { kernel, basis, .. } = self.components;
        kernel.get_measure().compute_to_point(basis, position, &mut buffers.measures);
        buffers.values.copy_from_slice(&buffers.measures);
        kernel.evaluate_in_place(&mut buffers.values);
    }

    /// `buffers` must hold the kernel's evaluation at `position`.
    fn evaluate_cost(&self, position: Vec<f64>, target_weights: &[f64], buffers: &mut KernelBuffers) -> SearchPoint {
        let KernelComponents { kernel, basis, .. } = self.components;
        let measure = kernel.get_measure();
        let target_similarity = dot(&buffers.values, target_weights);
        let derivatives = &mut buffers.measures;
        kernel.differentiate_in_place(derivatives, &buffers.values);
        derivatives.iter_mut().zip(target_weights).for_each(|(derivative, weight)| *derivative *= weight);
        let mut direction = measure.compute_weighted_gradient(basis, &position, derivatives);

        // For a kernel of a distance, k(z, z) is constant and is omitted from the cost.
        let mut self_similarity = [0.0];
        if measure == Measure::Dot {
            let mut self_derivative = [dot(&position, &position)];
            self_similarity = self_derivative;
            kernel.evaluate_in_place(&mut self_similarity);
            kernel.differentiate_in_place(&mut self_derivative, &self_similarity);
            add_scaled(&mut direction, -self_derivative[0], &position);
        }
        let is_stalled = measure != Measure::Dot && target_similarity <= 1e-8;
        if kernel.kind == KernelKind::Rbf && !is_stalled {
            // With this scale, a step size of 1 is the fixed-point update z = sum_i g_i k_i x_i / sum_i g_i k_i.
            direction.iter_mut().for_each(|value| *value /= 2.0 * kernel.gamma * target_similarity);
        }
        SearchPoint { position, cost: self_similarity[0] - 2.0 * target_similarity, direction, is_stalled }
    }
}
