//! What a generated table knows about itself: the noise-free shape, each row's position along it, and the kernel that
//! recovers it.

use std::ops::RangeInclusive;

use crate::linalg::Matrix;

/// The polylines then deviate from the built-in curves by under 1 % of the default noise.
const SEGMENT_COUNT: usize = 600;

#[derive(Clone, Debug)]
pub struct GroundTruth {
    pub shape: TrueShape,
    /// One per table row. `None` if the shape has no single direction.
    pub positions: Option<Vec<f64>>,
    pub kernel_defaults: Option<KernelDefaults>,
}

/// The Gaussian kernel PCA that denoises a table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KernelDefaults {
    /// Gamma times the total variance, so that it holds under any scaling.
    pub relative_gamma: f64,
    pub rank: usize,
}

/// Curves, or the sheets that they sweep along y.
#[derive(Clone, Debug)]
pub struct TrueShape {
    /// 2 or 3.
    pub dimension: usize,
    /// The vertices of each polyline. In two dimensions z is 0.
    pub curves: Vec<Vec<[f64; 3]>>,
    /// If it is positive, the curves lie in the plane y = 0, and the sheets extend to y = `width`.
    pub width: f64,
}

impl TrueShape {
    /// `get_point` takes a curve's index and a parameter within `range`.
    pub fn from_curves<const DIMENSION: usize>(
        curve_count: usize,
        range: RangeInclusive<f64>,
        get_point: fn(usize, f64) -> [f64; DIMENSION],
    ) -> Self {
        let step = (range.end() - range.start()) / SEGMENT_COUNT as f64;
        let get_vertex = |curve, index: usize| {
            let mut vertex = [0.0; 3];
            vertex[..DIMENSION].copy_from_slice(&get_point(curve, range.start() + step * index as f64));
            vertex
        };
        let sample_curve = |curve| (0..=SEGMENT_COUNT).map(|index| get_vertex(curve, index)).collect();
        Self { dimension: DIMENSION, curves: (0..curve_count).map(sample_curve).collect(), width: 0.0 }
    }

    pub fn with_width(self, width: f64) -> Self {
        Self { width, ..self }
    }

    /// Returns the root mean square distance of the rows of `points` from the shape.
    pub fn measure_distance(&self, points: &Matrix) -> f64 {
        let measure_row = |row| {
            let mut point = [0, 1, 2].map(|axis| if axis < self.dimension { points[(row, axis)] } else { 0.0 });
            point[1] -= point[1].clamp(0.0, self.width);
            let segments = self.curves.iter().flat_map(|curve| curve.array_windows());
            segments.map(|[start, end]| measure_squared_distance(point, *start, *end)).fold(f64::INFINITY, f64::min)
        };
        ((0..points.nrows()).map(measure_row).sum::<f64>() / points.nrows() as f64).sqrt()
    }
}

/// Returns the squared distance of `point` from the segment from `start` to `end`.
fn measure_squared_distance(point: [f64; 3], start: [f64; 3], end: [f64; 3]) -> f64 {
    let [point, start, end] = [point, start, end].map(nalgebra::Vector3::from);
    let direction = end - start;
    let fraction = ((point - start).dot(&direction) / direction.norm_squared()).clamp(0.0, 1.0);
    (point - start - fraction * direction).norm_squared()
}
