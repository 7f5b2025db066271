//! Classical (Torgerson) multidimensional scaling: the leading eigenvectors of the double-centered matrix -D²/2.

use crate::algorithms::decomposition::pca::compute_principal_components;
use crate::algorithms::manifold::MdsInput;
use crate::algorithms::manifold::progressive::{EstimateCallback, compute_final_estimate};
use crate::algorithms::neighbors::{DistanceMatrix, Distances, Metric};
use crate::algorithms::validation::check_range;
use crate::base::work_meter::WorkMeter;
use crate::base::{Approximation, Error, Message, Result};
use crate::linalg::{
    self, Accuracy, ImplicitMatrix, Matrix, SampledEigenParams, SampledEigensolver, copy_first_columns, matmul,
    matmul_tn, scale_columns,
};

/// An eigenvalue whose magnitude is at most this fraction of the largest counts as zero.
const ZERO_EIGENVALUE_RATIO: f64 = 1e-10;
/// Above this many rows, distances that are not Euclidean are sampled.
const MAX_EXACT_ROW_COUNT: usize = 6000;
/// Up to this many rows, all eigenvalues are computed.
const MAX_FULL_SPECTRUM_ROW_COUNT: usize = 300;
/// `embed_from_landmarks` computes this many more axes than were requested, so that all rows, and not only the
/// landmarks, determine which axes lead.
const EXTRA_LANDMARK_AXIS_COUNT: usize = 6;

/// The parameters of classical multidimensional scaling, also known as principal coordinates analysis.
///
/// ```
/// use eigenlens::Matrix;
/// use eigenlens::algorithms::manifold::ClassicalMdsParams;
///
/// // The side lengths of a right triangle.
/// let distances = Matrix::from_row_slice(3, 3, &[0.0, 3.0, 4.0, 3.0, 0.0, 5.0, 4.0, 5.0, 0.0]);
/// let mds = ClassicalMdsParams::default().fit_precomputed(&distances)?;
/// let hypotenuse = (mds.embedding().row(1) - mds.embedding().row(2)).norm();
/// assert!((hypotenuse - 5.0).abs() < 1e-9);
/// assert!(mds.negative_eigenvalues().is_empty());
/// # Ok::<(), eigenlens::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ClassicalMdsParams {
    /// From 1 to 100, and less than the number of rows.
    pub component_count: usize,
    /// Ignored by `fit_precomputed`.
    pub metric: Metric,
    /// Draws the landmarks that are used above 6,000 rows, unless `metric` is Euclidean.
    pub seed: u64,
}

impl Default for ClassicalMdsParams {
    fn default() -> Self {
        Self { component_count: 2, metric: Metric::Euclidean, seed: 1 }
    }
}

impl ClassicalMdsParams {
    /// Embeds `samples`, which has one row per sample.
    pub fn fit(&self, samples: &Matrix) -> Result<ClassicalMds> {
        self.fit_input(&MdsInput::from_samples(samples, self.metric)?)
    }

    /// Embeds the rows of `distances`, which must be symmetric and non-negative, with a zero diagonal.
    pub fn fit_precomputed(&self, distances: &Matrix) -> Result<ClassicalMds> {
        self.fit_input(&MdsInput::from_precomputed(distances)?)
    }

    pub(crate) fn get_max_component_count(row_count: usize) -> usize {
        (row_count - 1).min(100)
    }

    fn fit_input(&self, input: &MdsInput) -> Result<ClassicalMds> {
        let max_component_count = Self::get_max_component_count(input.distances.row_count());
        check_range("component_count", self.component_count, 1..=max_component_count)?;
        let (mut mds, approximation) =
            compute_final_estimate(async |meter, publish| self.fit_progressively(input, meter, publish).await)?;
        mds.warnings.extend(approximation.map(|approximation| approximation.to_warning(true)));
        Ok(mds)
    }

    /// Passes each estimate to `publish`. There is one, which is exact, unless `input` is too large.
    pub(crate) async fn fit_progressively(
        &self,
        input: &MdsInput,
        meter: &WorkMeter,
        publish: &mut EstimateCallback<'_, ClassicalMds>,
    ) -> Result<()> {
        let solver_params = SampledEigenParams {
            component_count: self.component_count,
            min_value_count: 10,
            min_sample_size: 128,
            max_cost: 60.0,
            with_negative_values: true,
            seed: self.seed,
        };
        ClassicalMds::solve(input, solver_params, meter, publish).await
    }
}

/// A fitted classical MDS embedding.
#[derive(Clone, Debug)]
pub struct ClassicalMds {
    pub(super) embedding: Matrix,
    positive_eigenvalues: Vec<f64>,
    negative_eigenvalues: Vec<f64>,
    /// The number of computed eigenvalues that are zero up to rounding error.
    zero_eigenvalue_count: usize,
    has_all_negative_eigenvalues: bool,
    pub(super) warnings: Vec<Message>,
}

impl ClassicalMds {
    /// Returns samples by components. There are fewer components than were requested if fewer eigenvalues are positive.
    pub fn embedding(&self) -> &Matrix {
        &self.embedding
    }

    /// Returns the leading positive eigenvalues in descending order: at least one per component.
    pub fn eigenvalues(&self) -> &[f64] {
        &self.positive_eigenvalues
    }

    /// Returns negative eigenvalues in descending order. There are none if the distances are Euclidean.
    pub fn negative_eigenvalues(&self) -> &[f64] {
        &self.negative_eigenvalues
    }

    /// Returns false if only the most negative eigenvalues were searched for.
    pub fn has_all_negative_eigenvalues(&self) -> bool {
        self.has_all_negative_eigenvalues
    }

    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    /// Returns every computed eigenvalue in descending order, including the zeros.
    pub(crate) fn list_all_eigenvalues(&self) -> Vec<f64> {
        let zeros = vec![0.0; self.zero_eigenvalue_count];
        [self.positive_eigenvalues.as_slice(), &zeros, &self.negative_eigenvalues].concat()
    }

    /// Selects a solver for `input`, and passes each of its estimates to `publish`.
    /// Only `params.component_count` applies to an input that is solved exactly.
    pub(super) async fn solve(
        input: &MdsInput,
        params: SampledEigenParams,
        meter: &WorkMeter,
        publish: &mut EstimateCallback<'_, Self>,
    ) -> Result<()> {
        match &input.distances {
            Distances::Points { points, metric: Metric::Euclidean } => {
                publish(Self::from_centered_points(points, params.component_count, &input.rounding_errors)?, None);
            }
            distances if distances.row_count() <= MAX_EXACT_ROW_COUNT => {
                publish(
                    Self::from_distance_matrix(distances.compute_full_matrix()?, params.component_count, true)?,
                    None,
                );
            }
            distances => Self::solve_by_sampling(&DistanceMatrix::new(distances), params, meter, publish).await?,
        }
        Ok(())
    }

    /// Passes estimates from sampled columns of `matrix`, which is -D²/2, to `publish`, until the error is small enough
    /// or `params.max_cost` is exhausted.
    pub(super) async fn solve_by_sampling(
        matrix: &dyn ImplicitMatrix,
        params: SampledEigenParams,
        meter: &WorkMeter,
        publish: &mut EstimateCallback<'_, Self>,
    ) -> Result<()> {
        let mut solver = SampledEigensolver::new(matrix, meter, params);
        while let Some(eigen) = solver.compute_next_estimate().await? {
            let approximation = Approximation {
                description: Message::LandmarkScaling { landmark_count: eigen.column_indices.len() },
                error: solver.measure_error(&eigen.scores)?,
            };
            let estimate = Self {
                warnings: linalg::check_eigengaps(&eigen.positive_values, eigen.scores.ncols()).into_iter().collect(),
                embedding: eigen.scores,
                positive_eigenvalues: eigen.positive_values,
                negative_eigenvalues: eigen.negative_values,
                zero_eigenvalue_count: 0,
                has_all_negative_eigenvalues: false,
            };
            publish(estimate, (!eigen.is_exact).then_some(approximation));
        }
        Ok(())
    }

    /// With Euclidean distances, the embedding is the principal components, which need no n × n matrix.
    fn from_centered_points(centered: &Matrix, component_count: usize, rounding_errors: &[f64]) -> Result<Self> {
        let pca = compute_principal_components(centered, component_count, rounding_errors)?;
        let mut embedding = matmul(centered, &copy_first_columns(&pca.vectors, component_count));
        linalg::apply_sign_rule(&mut embedding);
        let positive_eigenvalues: Vec<f64> =
            pca.values.iter().map(|variance| variance * (centered.nrows() - 1) as f64).collect();
        let mut warnings = pca.list_warnings();
        warnings.extend(linalg::check_eigengaps(&positive_eigenvalues, embedding.ncols()));
        Ok(Self {
            embedding,
            positive_eigenvalues,
            negative_eigenvalues: Vec::new(),
            zero_eigenvalue_count: 0,
            has_all_negative_eigenvalues: true,
            warnings,
        })
    }

    /// Embeds the square matrix `distances` exactly. If only its leading eigenvalues are computed,
    /// `with_negative_eigenvalues` adds a search for the most negative ones.
    pub(crate) fn from_distance_matrix(
        distances: Matrix,
        component_count: usize,
        with_negative_eigenvalues: bool,
    ) -> Result<Self> {
        let row_count = distances.nrows();
        let mut gram = distances;
        gram.as_mut_slice().iter_mut().for_each(|entry| *entry = -0.5 * entry.powi(2));
        linalg::double_center(&mut gram);
        let mut eigen = if row_count <= MAX_FULL_SPECTRUM_ROW_COUNT {
            linalg::compute_symmetric_eigenpairs(&gram)?
        } else {
            linalg::compute_leading_eigenpairs(&gram, component_count)?
        };
        let zero_threshold = ZERO_EIGENVALUE_RATIO * eigen.values[0];
        let has_all_eigenvalues = eigen.values.len() == row_count;
        let mut negative_eigenvalues = if with_negative_eigenvalues && !has_all_eigenvalues {
            let negated =
                linalg::compute_operator_eigenpairs(&|block| -matmul_tn(&gram, block), row_count, 0, Accuracy::Full)?;
            negated.values.iter().rev().map(|value| -value).collect()
        } else {
            eigen.values.clone()
        };
        negative_eigenvalues.retain(|&value| value < -zero_threshold);
        eigen.retain_above(zero_threshold);
        if eigen.values.is_empty() {
            return Err(Error::ZeroVariance);
        }
        let zero_eigenvalue_count =
            if has_all_eigenvalues { row_count - eigen.values.len() - negative_eigenvalues.len() } else { 0 };
        let mut embedding = copy_first_columns(&eigen.vectors, component_count);
        scale_columns(&mut embedding, eigen.values.iter().map(|value| value.sqrt()));
        linalg::apply_sign_rule(&mut embedding);
        let mut warnings = eigen.list_warnings();
        warnings.extend(linalg::check_eigengaps(&eigen.values, embedding.ncols()));
        Ok(Self {
            embedding,
            positive_eigenvalues: eigen.values,
            negative_eigenvalues,
            zero_eigenvalue_count,
            has_all_negative_eigenvalues: has_all_eigenvalues,
            warnings,
        })
    }
}

/// Landmark MDS (de Silva and Tenenbaum): embeds every row from `landmark_distances`, which has one column per entry
/// of `landmark_rows`.
pub(crate) fn embed_from_landmarks(
    landmark_distances: Matrix,
    landmark_rows: &[usize],
    component_count: usize,
) -> Result<Matrix> {
    let landmark_mds = ClassicalMds::from_distance_matrix(
        landmark_distances.select_rows(landmark_rows),
        component_count + EXTRA_LANDMARK_AXIS_COUNT,
        false,
    )?;
    let eigenvalues = landmark_mds.eigenvalues();
    let min_eigenvalue = 0.1 * eigenvalues[component_count.min(eigenvalues.len()) - 1];
    let axis_count = eigenvalues.partition_point(|&eigenvalue| eigenvalue > min_eigenvalue);
    let mut weights = copy_first_columns(&landmark_mds.embedding, axis_count);
    scale_columns(&mut weights, eigenvalues.iter().map(|eigenvalue| -0.5 / eigenvalue));

    let mut squared_distances = landmark_distances;
    squared_distances.as_mut_slice().iter_mut().for_each(|entry| *entry *= *entry);
    let mut embedding = matmul(&squared_distances, &weights);
    linalg::center_columns(&mut embedding);
    let principal_axes = linalg::compute_symmetric_eigenpairs(&linalg::compute_column_gram(&embedding))?.vectors;
    Ok(matmul(&embedding, &copy_first_columns(&principal_axes, component_count)))
}
