//! Fisher's linear discriminant analysis. Kernel LDA applies the same `Discriminant` to kernel principal components.

use crate::algorithms::decomposition::Classes;
use crate::algorithms::samples::{CenteredSamples, subtract_mean};
use crate::algorithms::validation::check_range;
use crate::base::error::check_limit;
use crate::base::{Error, Message, Result};
use crate::linalg::{
    self, CholeskySolver, Matrix, Whitening, compute_column_gram, copy_first_columns, matmul, matmul_nt, vector,
};

/// Replaces a shrinkage of zero if the within-class scatter is singular.
const FALLBACK_SHRINKAGE: f64 = 0.1;
/// The identity that shrinkage blends in has at least this scale, even if the classes have no scatter of their own.
pub(crate) const MIN_SHRINKAGE_SCALE: f64 = 1e-6;
const MAX_CLASS_COUNT: usize = 2000;
/// Scatter below this fraction of the total scatter is rounding error.
const NOISE_RATIO: f64 = 1e-12;

/// The parameters of linear discriminant analysis.
///
/// ```
/// use eigenlens::Matrix;
/// use eigenlens::algorithms::decomposition::{Classes, LdaParams};
///
/// // The first feature varies most, but the second separates the classes.
/// let samples = Matrix::from_row_slice(6, 2, &[-9.0, 0.1, 0.0, -0.2, 9.0, 0.1, -9.0, 1.1, 0.0, 0.8, 9.0, 1.1]);
/// let classes = Classes::from_labels(["a", "a", "a", "b", "b", "b"]);
/// let lda = LdaParams { component_count: 1, shrinkage: 0.0 }.fit(&samples, &classes)?;
/// let scores = lda.transform(&samples)?;
/// assert!(scores.rows(0, 3).max() < 0.0 && scores.rows(3, 3).min() > 0.0);
/// # Ok::<(), eigenlens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LdaParams {
    /// From 1 to the smaller of the feature count and the class count minus 1. The model has fewer components if the
    /// class means span fewer dimensions.
    pub component_count: usize,
    /// From 0 to 1: the weight of the identity, for standardized features, in the within-class scatter. If that scatter
    /// is singular, 0 is replaced by 0.1, with a warning.
    pub shrinkage: f64,
}

impl Default for LdaParams {
    fn default() -> Self {
        Self { component_count: 1, shrinkage: 0.0 }
    }
}

impl LdaParams {
    /// Fits LDA to `samples`, which has one row per sample. Unlabeled rows are embedded, but not fitted on.
    ///
    /// # Errors
    /// If `samples` has fewer than 2 rows, a non-finite value or no variation, if `classes` does not match it or has
    /// fewer than 2 classes, if a parameter is out of range, or if all class means are equal.
    pub fn fit(&self, samples: &Matrix, classes: &Classes) -> Result<Lda> {
        let centered = CenteredSamples::new(samples)?;
        classes.validate(samples.nrows())?;
        self.validate(centered.get_max_rank(), classes)?;
        let lda = self.fit_centered(&centered.values, &centered.rounding_errors, classes)?;
        Ok(Lda { mean: centered.mean, ..lda })
    }

    /// Checks the parameters for `classes`, and for features whose rank is at most `max_rank`.
    pub(crate) fn validate(&self, max_rank: usize, classes: &Classes) -> Result<()> {
        check_range("component_count", self.component_count, 1..=max_rank.min(classes.names.len() - 1))?;
        check_range("shrinkage", self.shrinkage, 0.0..=1.0)
    }

    pub(crate) fn fit_centered(&self, centered: &Matrix, rounding_errors: &[f64], classes: &Classes) -> Result<Lda> {
        let mut discriminant =
            Discriminant::fit(centered, rounding_errors, classes, self.shrinkage, self.component_count)?;
        linalg::apply_sign_rule(&mut discriminant.axes);
        let scores = matmul(centered, &discriminant.axes);
        Ok(Lda { mean: vec![0.0; centered.ncols()], discriminant, scores })
    }
}

/// A fitted LDA model. See [`LdaParams`] for an example.
#[derive(Clone, Debug)]
pub struct Lda {
    mean: Vec<f64>,
    pub(crate) discriminant: Discriminant,
    scores: Matrix,
}

impl Lda {
    /// Returns the discriminant axes, scaled to unit within-class variance: components by features.
    pub fn components(&self) -> Matrix {
        self.discriminant.axes.transpose()
    }

    /// Returns each component's fraction of the sum of all generalized eigenvalues.
    pub fn explained_variance_ratio(&self) -> Vec<f64> {
        self.discriminant.compute_eigenvalue_ratios()
    }

    /// Returns the scores of the training samples: samples by components.
    pub fn embedding(&self) -> &Matrix {
        &self.scores
    }

    /// Reports unlabeled rows, a singular within-class scatter and near-equal eigenvalues.
    pub fn warnings(&self) -> &[Message] {
        &self.discriminant.warnings
    }

    /// Returns the scores of `samples`: samples by components.
    ///
    /// # Errors
    /// If `samples` has no rows, a non-finite value, or another feature count than the training samples.
    pub fn transform(&self, samples: &Matrix) -> Result<Matrix> {
        Ok(self.transform_centered(&subtract_mean(samples, &self.mean)?))
    }

    pub(crate) fn transform_centered(&self, centered: &Matrix) -> Matrix {
        matmul(centered, &self.discriminant.axes)
    }
}

/// The solution of the generalized eigenproblem of the between-class and the within-class scatter.
#[derive(Clone, Debug)]
pub(crate) struct Discriminant {
    /// Features by axes, scaled to a within-class variance of 1.
    pub axes: Matrix,
    /// In descending order. There may be more than there are axes.
    pub eigenvalues: Vec<f64>,
    /// The value that was applied: the requested one, or `FALLBACK_SHRINKAGE`.
    pub shrinkage: f64,
    pub warnings: Vec<Message>,
}

impl Discriminant {
    /// Finds up to `axis_count` axes. `rounding_errors` has the absolute error of each column of `centered`.
    pub fn fit(
        centered: &Matrix,
        rounding_errors: &[f64],
        classes: &Classes,
        mut shrinkage: f64,
        axis_count: usize,
    ) -> Result<Self> {
        let class_count = classes.names.len();
        check_limit("Discriminant analysis", class_count, MAX_CLASS_COUNT, "classes")?;
        let mut warnings = Vec::new();
        let class_indices: Vec<usize> = classes.class_indices.iter().flatten().copied().collect();
        let row_count = class_indices.len();
        let points = if row_count < centered.nrows() {
            warnings.push(Message::UnlabeledRowsNotFitted { row_count: centered.nrows() - row_count });
            &center_labeled_rows(centered, classes)
        } else {
            centered
        };

        // Whitening makes the total scatter I. With the weighted class means M, the between-class scatter is then M'M,
        // and the within-class scatter is I - M'M.
        let whitening = Whitening::new(points, rounding_errors)?;
        let rank = whitening.get_rank();
        let means = matmul(&compute_weighted_means(points, &class_indices, class_count), &whitening.matrix)
            / ((row_count - 1) as f64).sqrt();
        let within_scatter = Matrix::identity(rank, rank) - compute_column_gram(&means);
        let is_singular = linalg::compute_svd(&means)?.values[0].powi(2) > 1.0 - NOISE_RATIO;
        if is_singular && shrinkage < NOISE_RATIO.sqrt() {
            shrinkage = FALLBACK_SHRINKAGE;
            warnings.push(Message::SingularScatterShrunk { shrinkage });
        }
        if !is_singular && rank < points.ncols() {
            warnings.push(Message::CollinearColumns { rank });
        }
        let shrunk_scatter = shrink_scatter(within_scatter, &whitening.variances, shrinkage);

        // The axes lie in the span of S⁻¹ M' for the shrunk scatter S, which reduces the eigenproblem to one row and
        // column per class.
        let cholesky = CholeskySolver::new(&shrunk_scatter).ok_or(Error::NotPositiveDefinite {
            matrix: "within-class scatter",
            size: rank,
            label: "Shrinkage",
            value: shrinkage,
        })?;
        let basis = cholesky.solve(means.transpose());
        let mut eigen = linalg::compute_leading_eigenpairs(&matmul_nt(&means, &basis.transpose()), axis_count)?;
        eigen.retain_above(NOISE_RATIO.max(1e-14 * eigen.values[0]));
        eigen.truncate(class_count - 1);
        if eigen.values.is_empty() {
            return Err(Error::EqualClassMeans);
        }
        let mut axes = matmul(&whitening.matrix, &matmul(&basis, &copy_first_columns(&eigen.vectors, axis_count)));
        let pooling_factor = (row_count - class_count).max(1) as f64 / (row_count - 1) as f64;
        linalg::scale_columns(&mut axes, eigen.values.iter().map(|eigenvalue| (pooling_factor / eigenvalue).sqrt()));
        warnings.extend(linalg::check_eigengaps(&eigen.values, axes.ncols()));
        Ok(Self { axes, eigenvalues: eigen.values, shrinkage, warnings })
    }

    /// Returns each axis's fraction of the sum of all eigenvalues.
    pub fn compute_eigenvalue_ratios(&self) -> Vec<f64> {
        let total = vector::sum(&self.eigenvalues);
        self.eigenvalues.iter().take(self.axes.ncols()).map(|eigenvalue| eigenvalue / total).collect()
    }
}

/// Blends `scatter`, which is in whitened coordinates, with the multiple of the identity that has the same trace in
/// standardized coordinates. `variances` are those of the standardized data along the whitened axes.
fn shrink_scatter(scatter: Matrix, variances: &[f64], shrinkage: f64) -> Matrix {
    let scale =
        (vector::dot(scatter.diagonal().as_slice(), variances) / vector::sum(variances)).max(MIN_SHRINKAGE_SCALE);
    let diagonal: Vec<f64> = variances.iter().map(|variance| scale / variance).collect();
    let target = Matrix::from_partial_diagonal(diagonal.len(), diagonal.len(), &diagonal);
    scatter * (1.0 - shrinkage) + target * shrinkage
}

/// Returns the rows of `points` that have a class, centered on their own mean.
fn center_labeled_rows(points: &Matrix, classes: &Classes) -> Matrix {
    let labeled_rows: Vec<usize> = (0..points.nrows()).filter(|&row| classes.class_indices[row].is_some()).collect();
    let mut centered = points.select_rows(&labeled_rows);
    linalg::center_columns(&mut centered);
    centered
}

/// Returns one row per class: its mean times the square root of its size.
fn compute_weighted_means(points: &Matrix, class_indices: &[usize], class_count: usize) -> Matrix {
    let mut class_sizes = vec![0.0_f64; class_count];
    for &class in class_indices {
        class_sizes[class] += 1.0;
    }
    let mut sums = Matrix::zeros(class_count, points.ncols());
    for feature in 0..points.ncols() {
        let class_sums = linalg::get_column_mut(&mut sums, feature);
        for (value, &class) in linalg::get_column(points, feature).iter().zip(class_indices) {
            class_sums[class] += value;
        }
    }
    sums.map_with_location(|class, _, sum| sum / class_sizes[class].sqrt())
}

/// Returns the between-class and the within-class scatter matrix of the rows of `points` that have a class.
pub(crate) fn compute_scatter_matrices(points: &Matrix, classes: &Classes) -> [Matrix; 2] {
    let centered = center_labeled_rows(points, classes);
    let class_indices: Vec<usize> = classes.class_indices.iter().flatten().copied().collect();
    let between_scatter = compute_column_gram(&compute_weighted_means(&centered, &class_indices, classes.names.len()));
    let within_scatter = compute_column_gram(&centered) - &between_scatter;
    [between_scatter, within_scatter]
}

/// Returns the between-class scatter of `values`, one per row, divided by their within-class scatter.
pub(crate) fn compute_fisher_criterion(values: &[f64], classes: &Classes) -> f64 {
    let points = Matrix::from_column_slice(values.len(), 1, values);
    let [between_scatter, within_scatter] = compute_scatter_matrices(&points, classes).map(|scatter| scatter[0]);
    between_scatter / within_scatter.max(1e-16 * between_scatter).max(f64::MIN_POSITIVE)
}
