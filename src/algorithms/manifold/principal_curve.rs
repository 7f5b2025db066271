//! Principal curves and surfaces (Hastie and Stuetzle): alternates projecting the rows onto a spline and refitting the
//! spline to those projections.

use std::sync::Arc;

use crate::algorithms::decomposition::pca::compute_principal_components;
use crate::algorithms::manifold::embed_from_landmarks;
use crate::algorithms::manifold::grid_spline::GridSpline;
use crate::algorithms::neighbors::{Graph, Metric};
use crate::algorithms::samples::CenteredSamples;
use crate::algorithms::validation::{check_magnitude, check_new_samples, check_positive, check_range};
use crate::base::{Result, random};
use crate::linalg::{self, Matrix, copy_first_columns, matmul};

pub(crate) const MAX_STEP_COUNT: usize = 100;
/// The initial spline is fitted on a sample of at most this many rows. Every step uses all rows.
pub(crate) const MAX_INITIAL_ROW_COUNT: usize = 3000;
const CANDIDATE_BANDWIDTHS: [f64; 7] = [0.2, 0.11, 0.06, 0.035, 0.02, 0.012, 0.007];
const MIN_BANDWIDTH: f64 = 1e-3;
/// At this bandwidth the spline is nearly a line or a plane.
const MAX_BANDWIDTH: f64 = 0.6;
/// With fewer rows, the first candidate bandwidth is used without validation.
const MIN_VALIDATION_ROW_COUNT: usize = 10;
/// A smaller bandwidth is selected only if its validation error is below this fraction of the best so far.
const MAX_BANDWIDTH_ERROR_RATIO: f64 = 0.95;
/// `CurveInitialization::Auto` selects the graph only if its validation error is below this fraction of PCA's.
const MAX_GRAPH_ERROR_RATIO: f64 = 0.35;
const GRAPH_NEIGHBOR_COUNT: usize = 8;
const LANDMARK_COUNT: usize = 30;
/// If the rows are not sampled, the first steps keep the initial parameters and lower the bandwidth from
/// `MAX_BANDWIDTH`, so that an animation shows the spline bending.
const ANNEALING_STEP_COUNT: usize = 10;
/// The fit has converged when a step lowers the error by at most this fraction of it, plus `ABSOLUTE_TOLERANCE`.
const RELATIVE_TOLERANCE: f64 = 2e-3;
/// As a fraction of the total variance.
const ABSOLUTE_TOLERANCE: f64 = 1e-8;

/// How the rows' initial parameters along a principal curve are computed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CurveInitialization {
    /// `Graph` if its validation error is much lower, and otherwise `Pca`.
    Auto,
    /// The leading principal components.
    Pca,
    /// Landmark Isomap, which can follow a spiral.
    Graph,
}

/// The parameters of a principal curve or surface.
///
/// ```
/// use eigenlens::Matrix;
/// use eigenlens::algorithms::manifold::PrincipalCurveParams;
///
/// // Points on the parabola y = x², for x from -1 to 1.
/// let samples = Matrix::from_fn(101, 2, |row, column| (row as f64 / 50.0 - 1.0).powi(column as i32 + 1));
/// let curve = PrincipalCurveParams::default().fit(&samples)?;
/// assert_eq!(curve.embedding().shape(), (101, 1));
/// assert!((curve.reconstruct(&samples)? - &samples).amax() < 0.05);
/// # Ok::<(), eigenlens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PrincipalCurveParams {
    /// 1 fits a curve, and 2 a surface.
    pub component_count: usize,
    pub initialization: CurveInitialization,
    /// Multiplies the bandwidth that cross-validation selects.
    pub smoothing: f64,
    /// Selects the rows of the initial fit, if there are more than 3,000.
    pub seed: u64,
}

impl Default for PrincipalCurveParams {
    fn default() -> Self {
        Self { component_count: 1, initialization: CurveInitialization::Auto, smoothing: 1.0, seed: 1 }
    }
}

impl PrincipalCurveParams {
    /// Fits `samples`, which has one row per sample, until convergence or for at most 100 steps.
    pub fn fit(&self, samples: &Matrix) -> Result<PrincipalCurve> {
        let CenteredSamples { values: centered, mean: means, .. } = CenteredSamples::new(samples)?;
        let degrees_of_freedom = centered.nrows() - 1;
        check_range("component_count", self.component_count, 1..=centered.ncols().min(degrees_of_freedom).min(2))?;
        check_positive("smoothing", self.smoothing)?;
        let total_variance = centered.norm_squared() / degrees_of_freedom as f64;
        let mut solver = self.start(&centered, &vec![0.0; centered.ncols()], total_variance)?;
        for iteration in 0..MAX_STEP_COUNT {
            if solver.step(&centered, iteration)? {
                return Ok(PrincipalCurve { solver, means, has_converged: true });
            }
        }
        Ok(PrincipalCurve { solver, means, has_converged: false })
    }

    /// Fits the initial spline to `centered`. `rounding` is the absolute rounding error of each column.
    pub(crate) fn start(
        &self,
        centered: &Matrix,
        rounding: &[f64],
        total_variance: f64,
    ) -> Result<PrincipalCurveSolver> {
        let row_count = centered.nrows();
        let pca = compute_principal_components(centered, self.component_count, rounding)?;
        let pca_axes = copy_first_columns(&pca.vectors, self.component_count);
        let pca_error =
            (centered.norm_squared() - matmul(centered, &pca_axes).norm_squared()).max(0.0) / row_count as f64;

        let sample = centered.select_rows(&random::sample_indices(row_count, MAX_INITIAL_ROW_COUNT, self.seed));
        let pca_fit = InitialFit::from_parameters(&sample, matmul(&sample, &pca_axes))?;
        let graph_fit = match self.initialization {
            CurveInitialization::Pca => None,
            CurveInitialization::Graph => Some(InitialFit::from_graph(&sample, pca_axes.ncols())?),
            CurveInitialization::Auto => InitialFit::from_graph(&sample, pca_axes.ncols())
                .ok()
                .filter(|fit| fit.validation_error < MAX_GRAPH_ERROR_RATIO * pca_fit.validation_error),
        };
        let is_graph_initialized = graph_fit.is_some();
        let initial_fit = graph_fit.unwrap_or(pca_fit);

        let bandwidth = (initial_fit.bandwidth * self.smoothing).clamp(MIN_BANDWIDTH, MAX_BANDWIDTH);
        let is_annealed = row_count <= MAX_INITIAL_ROW_COUNT;
        let initial_bandwidth = if is_annealed { MAX_BANDWIDTH } else { bandwidth };
        let mut solver = PrincipalCurveSolver {
            spline: GridSpline::fit(&sample, &initial_fit.parameters, initial_bandwidth)?,
            errors: Vec::new(),
            pca_error,
            is_graph_initialized,
            arc_lengths: Matrix::zeros(0, 0),
            bandwidth,
            initial_parameters: Arc::new(initial_fit.parameters),
            annealing_step_count: if is_annealed { ANNEALING_STEP_COUNT } else { 0 },
            total_variance,
        };
        solver.project_rows(centered);
        Ok(solver)
    }
}

/// A fitted principal curve or surface.
#[derive(Clone, Debug)]
pub struct PrincipalCurve {
    solver: PrincipalCurveSolver,
    means: Vec<f64>,
    has_converged: bool,
}

impl PrincipalCurve {
    /// Returns each training row's arc length along the curve, or its two parameters on the surface, centered.
    pub fn embedding(&self) -> Matrix {
        self.solver.get_embedding()
    }

    /// Returns the mean squared distance from the training rows to the curve.
    pub fn reconstruction_error(&self) -> f64 {
        self.solver.get_error()
    }

    /// Returns false if the fit stopped at its step limit.
    pub fn has_converged(&self) -> bool {
        self.has_converged
    }

    /// Returns the coordinates of the projections of `samples` onto the curve.
    pub fn transform(&self, samples: &Matrix) -> Result<Matrix> {
        Ok(self.solver.transform(&self.center_new_samples(samples)?))
    }

    /// Returns the nearest point of the curve to each row of `samples`.
    pub fn reconstruct(&self, samples: &Matrix) -> Result<Matrix> {
        let mut reconstructed = self.solver.reconstruct(&self.center_new_samples(samples)?);
        linalg::shift_columns(&mut reconstructed, &self.means, 1.0);
        Ok(reconstructed)
    }

    fn center_new_samples(&self, samples: &Matrix) -> Result<Matrix> {
        check_new_samples(samples, self.means.len())?;
        check_magnitude(samples)?;
        let mut centered = samples.clone();
        linalg::shift_columns(&mut centered, &self.means, -1.0);
        Ok(centered)
    }
}

/// The state of the iteration. All points are centered.
#[derive(Clone, Debug)]
pub(crate) struct PrincipalCurveSolver {
    pub(crate) spline: GridSpline,
    /// The mean squared distance from the rows to the spline, initially and after each step.
    pub(crate) errors: Vec<f64>,
    /// The same distance to the PCA subspace of equal dimension.
    pub(crate) pca_error: f64,
    pub(crate) is_graph_initialized: bool,
    /// Each row's projection: its arc length along a curve, or its parameters on a surface.
    arc_lengths: Matrix,
    bandwidth: f64,
    initial_parameters: Arc<Matrix>,
    annealing_step_count: usize,
    total_variance: f64,
}

impl PrincipalCurveSolver {
    /// Takes step number `iteration` on the `centered` training rows. Returns whether the fit has converged.
    pub(crate) fn step(&mut self, centered: &Matrix, iteration: usize) -> Result<bool> {
        let is_annealing = iteration < self.annealing_step_count;
        self.spline = if is_annealing {
            let progress = (iteration + 1) as f64 / self.annealing_step_count as f64;
            let bandwidth = MAX_BANDWIDTH * (self.bandwidth / MAX_BANDWIDTH).powf(progress);
            GridSpline::fit(centered, &self.initial_parameters, bandwidth)?
        } else {
            GridSpline::fit(centered, &self.arc_lengths, self.bandwidth)?
        };
        let previous_error = self.get_error();
        self.project_rows(centered);
        let tolerance = RELATIVE_TOLERANCE * previous_error + ABSOLUTE_TOLERANCE * self.total_variance;
        Ok(!is_annealing && previous_error - self.get_error() <= tolerance)
    }

    /// Returns the last of `errors`.
    pub(crate) fn get_error(&self) -> f64 {
        self.errors[self.errors.len() - 1]
    }

    pub(crate) fn get_embedding(&self) -> Matrix {
        self.center_and_orient(self.arc_lengths.clone())
    }

    pub(crate) fn transform(&self, points: &Matrix) -> Matrix {
        self.center_and_orient(self.spline.to_arc_lengths(&self.spline.project_points(points)))
    }

    pub(crate) fn reconstruct(&self, points: &Matrix) -> Matrix {
        self.spline.evaluate(&self.spline.project_points(points))
    }

    /// Updates `arc_lengths` for the current spline, and appends its error.
    fn project_rows(&mut self, centered: &Matrix) {
        let parameters = self.spline.project_points(centered);
        self.errors.push((self.spline.evaluate(&parameters) - centered).norm_squared() / centered.nrows() as f64);
        self.arc_lengths = self.spline.to_arc_lengths(&parameters);
    }

    /// Applies to `arc_lengths` the shift and the signs that center the training rows and normalize their signs.
    fn center_and_orient(&self, mut arc_lengths: Matrix) -> Matrix {
        let mut training_arc_lengths = self.arc_lengths.clone();
        let means = linalg::center_columns(&mut training_arc_lengths);
        linalg::shift_columns(&mut arc_lengths, &means, -1.0);
        linalg::scale_columns(&mut arc_lengths, linalg::compute_signs(&training_arc_lengths));
        arc_lengths
    }
}

/// Initial parameters for each row, and the bandwidth at which a spline on the even rows best predicts the odd rows.
struct InitialFit {
    parameters: Matrix,
    bandwidth: f64,
    /// The sum of squared errors on the odd rows.
    validation_error: f64,
}

impl InitialFit {
    fn from_parameters(points: &Matrix, parameters: Matrix) -> Result<Self> {
        let mut best = Self { parameters, bandwidth: CANDIDATE_BANDWIDTHS[0], validation_error: f64::INFINITY };
        if points.nrows() < MIN_VALIDATION_ROW_COUNT {
            return Ok(best);
        }
        let (training_rows, validation_rows): (Vec<usize>, Vec<usize>) =
            (0..points.nrows()).partition(|row| row % 2 == 0);
        let training_parameters = best.parameters.select_rows(&training_rows);
        let validation_parameters = best.parameters.select_rows(&validation_rows);
        for bandwidth in CANDIDATE_BANDWIDTHS {
            let spline = GridSpline::fit(&points.select_rows(&training_rows), &training_parameters, bandwidth)?;
            let error = (spline.evaluate(&validation_parameters) - points.select_rows(&validation_rows)).norm_squared();
            if error < MAX_BANDWIDTH_ERROR_RATIO * best.validation_error {
                best.bandwidth = bandwidth;
                best.validation_error = error;
            }
        }
        Ok(best)
    }

    /// Uses the landmark Isomap coordinates of `points` as their parameters.
    fn from_graph(points: &Matrix, parameter_count: usize) -> Result<Self> {
        let neighbor_count = GRAPH_NEIGHBOR_COUNT.min(points.nrows() - 1);
        let (landmarks, distances) =
            Graph::from_points(points, Metric::Euclidean, neighbor_count)?.select_landmarks(LANDMARK_COUNT);
        Self::from_parameters(points, embed_from_landmarks(distances, &landmarks, parameter_count)?)
    }
}
