//! How well classes are separated. `class_indices` holds each row's class, if it has one; every class below
//! `class_count` has a row.

use crate::linalg::{self, Matrix, vector};

/// A value is compared with no less than this fraction of the largest, so that a zero gives a finite ratio.
const MIN_RELATIVE_VALUE: f64 = 1e-6;

/// The scale-invariant sizes and spacing of the classes.
pub(crate) struct ClassGeometry {
    /// Each class's root mean square radius, divided by the smallest.
    pub(crate) relative_radii: Vec<f64>,
    /// The largest distance between two class centroids, divided by the smallest.
    pub(crate) centroid_distance_ratio: f64,
}

impl ClassGeometry {
    pub(crate) fn measure(points: &Matrix, class_indices: &[Option<usize>], class_count: usize) -> Self {
        let mut centroids: Vec<Vec<f64>> = Vec::new();
        let mut radii = Vec::new();
        let mut centroid_distances = Vec::new();
        for class in 0..class_count {
            let rows: Vec<usize> = (0..points.nrows()).filter(|&row| class_indices[row] == Some(class)).collect();
            let mut class_points = points.select_rows(&rows);
            let centroid = linalg::center_columns(&mut class_points);
            radii.push(class_points.norm() / (rows.len() as f64).sqrt());
            centroid_distances
                .extend(centroids.iter().map(|other| vector::compute_squared_distance(other, &centroid).sqrt()));
            centroids.push(centroid);
        }
        Self {
            relative_radii: divide_by_min(&radii),
            centroid_distance_ratio: vector::find_min_max(&divide_by_min(&centroid_distances)).1,
        }
    }
}

fn divide_by_min(values: &[f64]) -> Vec<f64> {
    let (min, max) = vector::find_min_max(values);
    let divisor = min.max(MIN_RELATIVE_VALUE * max).max(f64::MIN_POSITIVE);
    values.iter().map(|value| value / divisor).collect()
}

/// Returns the silhouette of `row`, given its `distances` to all rows, or `None` if it has no class. The only row of a
/// class scores 0, as in scikit-learn.
pub(crate) fn compute_silhouette(
    row: usize,
    distances: &[f64],
    class_indices: &[Option<usize>],
    class_count: usize,
) -> Option<f64> {
    let row_class = class_indices[row]?;
    let mut class_totals = vec![(0.0, 0.0); class_count];
    for (distance, class) in distances.iter().zip(class_indices) {
        let Some(class) = class else { continue };
        let (distance_sum, class_size) = &mut class_totals[*class];
        *distance_sum += distance;
        *class_size += 1.0;
    }
    let (within_sum, class_size) = class_totals.swap_remove(row_class);
    let between = class_totals.into_iter().map(|(distance_sum, size)| distance_sum / size).reduce(f64::min)?;
    let within = within_sum / (class_size - 1.0);
    Some(if class_size > 1.0 { (between - within) / between.max(within).max(f64::MIN_POSITIVE) } else { 0.0 })
}
