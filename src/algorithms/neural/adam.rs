//! The Adam optimizer, with a smaller step size for wide layers.

use crate::linalg::Matrix;

/// The decay rates of the first and the second moment.
const BETA1: f64 = 0.9;
const BETA2: f64 = 0.99;
const EPSILON: f64 = 1e-12;

#[derive(Clone)]
pub(super) struct Adam {
    /// One entry per parameter matrix.
    moments: Vec<Moments>,
    update_count: i32,
}

/// Exponential moving averages of the gradient and of its square.
#[derive(Clone)]
struct Moments {
    first: Matrix,
    second: Matrix,
}

impl Adam {
    pub fn new(parameters: &[Matrix]) -> Self {
        let create_moments = |values: &Matrix| Moments { first: values * 0.0, second: values * 0.0 };
        Self { moments: parameters.iter().map(create_moments).collect(), update_count: 0 }
    }

    /// `gradients` has the layout of `parameters`.
    pub fn update_parameters(&mut self, parameters: &mut [Matrix], gradients: Vec<Matrix>, learning_rate: f64) {
        self.update_count += 1;
        let bias_corrected_rate =
            learning_rate * (1.0 - BETA2.powi(self.update_count)).sqrt() / (1.0 - BETA1.powi(self.update_count));
        for ((values, gradient), Moments { first, second }) in
            parameters.iter_mut().zip(gradients).zip(&mut self.moments)
        {
            // The updates of a wide layer's weights add up in the same outputs, so each takes a smaller step.
            let layer_width = values.nrows().max(values.ncols());
            let step_size = bias_corrected_rate * (4.0 / layer_width as f64).sqrt().min(1.0);
            first.zip_apply(&gradient, |moment, derivative| *moment += (1.0 - BETA1) * (derivative - *moment));
            second.zip_apply(&gradient, |moment, derivative| {
                *moment += (1.0 - BETA2) * (derivative * derivative - *moment);
            });
            values.zip_zip_apply(first, second, |value, first, second| {
                *value -= step_size * first / (second.sqrt() + EPSILON);
            });
        }
    }
}
