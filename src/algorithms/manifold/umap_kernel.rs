//! UMAP's similarity of two points at distance d in the embedding, 1 / (1 + a d^2b), and the fit of a and b.

use nalgebra::{Matrix2, Vector2};

const MAX_DISTANCE: f64 = 3.0;
const DISTANCE_COUNT: u32 = 300;
const GAUSS_NEWTON_STEP_COUNT: usize = 40;
const DAMPING: f64 = 0.5;

#[derive(Clone, Copy)]
pub(crate) struct UmapKernel {
    pub(crate) a: f64,
    pub(crate) b: f64,
    min_distance: f64,
}

impl UmapKernel {
    /// Fits `a` and `b` to `evaluate_target` by least squares, with damped Gauss-Newton steps.
    pub(crate) fn fit(min_distance: f64) -> Self {
        let mut kernel = Self { a: 1.0, b: 1.0, min_distance };
        for _ in 0..GAUSS_NEWTON_STEP_COUNT {
            let mut normal_matrix = Matrix2::zeros();
            let mut right_hand_side = Vector2::zeros();
            // The first distance is 0, which has no logarithm and no residual.
            for distance in Self::list_distances().skip(1) {
                let similarity = kernel.evaluate(distance);
                let gradient = Vector2::new(1.0 / kernel.a, 2.0 * distance.ln()) * (similarity * (similarity - 1.0));
                normal_matrix += gradient * gradient.transpose();
                right_hand_side += gradient * (kernel.evaluate_target(distance) - similarity);
            }
            let step = normal_matrix.try_inverse().unwrap_or_default() * right_hand_side * DAMPING;
            kernel.a += step.x;
            kernel.b += step.y;
        }
        kernel
    }

    /// Returns the evenly spaced distances at which the kernel is fitted.
    pub(crate) fn list_distances() -> impl Iterator<Item = f64> {
        (0..DISTANCE_COUNT).map(|index| MAX_DISTANCE * f64::from(index) / f64::from(DISTANCE_COUNT - 1))
    }

    pub(crate) fn evaluate(self, distance: f64) -> f64 {
        1.0 / (1.0 + self.a * distance.powf(2.0 * self.b))
    }

    /// Returns the similarity that the kernel approximates: 1 up to `min_distance`, and then an exponential decay.
    pub(crate) fn evaluate_target(self, distance: f64) -> f64 {
        (self.min_distance - distance).exp().min(1.0)
    }
}
