//! The exact PCA solution, against which a learner's progress is measured. No learner's updates depend on it.

use crate::algorithms::decomposition::linear_map::LinearMap;
use crate::algorithms::decomposition::pca::compute_principal_components;
use crate::base::Result;
use crate::base::random::sample_indices;
use crate::linalg::{Matrix, compute_svd, copy_first_columns, get_column, matmul_tn, vector};

/// Reconstruction errors are measured on at most this many rows.
const MAX_EVALUATION_ROW_COUNT: usize = 2000;

pub(crate) struct PcaBaseline {
    /// Features by components.
    pub axes: Matrix,
    /// The centered rows on which reconstruction errors are measured.
    pub evaluation_rows: Matrix,
    /// Whether `evaluation_rows` is a random subset of the training rows.
    pub is_sampled: bool,
    /// PCA's mean squared reconstruction error per row.
    pub error: f64,
}

/// How far learned directions are from the principal axes, in degrees.
#[derive(Clone)]
pub(crate) struct AnglesToPca {
    /// The largest principal angle between the two subspaces.
    pub subspace: f64,
    /// The angle between each direction and the principal axis of the same index.
    pub per_axis: Vec<f64>,
}

impl PcaBaseline {
    /// Fits `component_count` components, or as many as the numerical rank of `centered` if that is lower.
    /// `rounding_errors[j]` bounds the error of the entries in column j.
    pub fn fit(centered: &Matrix, rounding_errors: &[f64], component_count: usize, seed: u64) -> Result<Self> {
        let axes = copy_first_columns(
            &compute_principal_components(centered, component_count, rounding_errors)?.vectors,
            component_count,
        );
        let evaluation_rows = centered.select_rows(&sample_indices(centered.nrows(), MAX_EVALUATION_ROW_COUNT, seed));
        let reconstructed =
            LinearMap::from_orthonormal_axes(axes.clone()).reconstruct(&evaluation_rows, component_count);
        Ok(Self {
            axes,
            is_sampled: evaluation_rows.nrows() < centered.nrows(),
            error: compute_mean_squared_error(&reconstructed, &evaluation_rows),
            evaluation_rows,
        })
    }

    pub fn get_component_count(&self) -> usize {
        self.axes.ncols()
    }

    /// Returns the mean squared error per row of `reconstructed`, which approximates `evaluation_rows`.
    pub fn compute_error(&self, reconstructed: &Matrix) -> f64 {
        compute_mean_squared_error(reconstructed, &self.evaluation_rows)
    }

    /// `directions` has the shape of `axes`. Its columns need not be orthonormal.
    pub fn compute_angles(&self, directions: &Matrix) -> Result<AnglesToPca> {
        let principal_cosines = compute_svd(&matmul_tn(&compute_svd(directions)?.u, &self.axes))?.values;
        let compute_axis_angle = |k| {
            let direction = get_column(directions, k);
            convert_cosine_to_degrees(vector::dot(direction, get_column(&self.axes, k)).abs() / vector::norm(direction))
        };
        Ok(AnglesToPca {
            subspace: convert_cosine_to_degrees(principal_cosines[principal_cosines.len() - 1]),
            per_axis: (0..directions.ncols()).map(compute_axis_angle).collect(),
        })
    }
}

impl AnglesToPca {
    pub fn get_max_axis_angle(&self) -> f64 {
        vector::find_min_max(&self.per_axis).1
    }

    /// Returns the angle between the subspaces or, if `includes_axes`, the largest of all angles.
    pub fn get_max_angle(&self, includes_axes: bool) -> f64 {
        if includes_axes { self.subspace.max(self.get_max_axis_angle()) } else { self.subspace }
    }
}

fn compute_mean_squared_error(reconstructed: &Matrix, rows: &Matrix) -> f64 {
    vector::compute_squared_distance(reconstructed.as_slice(), rows.as_slice()) / rows.nrows() as f64
}

fn convert_cosine_to_degrees(cosine: f64) -> f64 {
    cosine.min(1.0).acos().to_degrees()
}
