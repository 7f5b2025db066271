//! The Lagrange condition of PCA in a plane: the gradient of the variance w'Cw at a point w of the unit circle.

use std::f64::consts::TAU;

use nalgebra::{Matrix2, Vector2};

use crate::base::format::format_significant;
use crate::diagnostics::{Chart, Emphasis, Mark, Space, linear};
use crate::linalg::{F64Array, RowMajorMatrix};

/// The drawn radius of the unit circle, in standard deviations along the first principal axis.
const CIRCLE_RADIUS: f64 = 1.4;
const SEGMENT_COUNT: usize = 180;
/// The level curve is clipped at this multiple of the circle's radius. It is unbounded if the covariance is singular.
const MAX_LEVEL_CURVE_RADIUS: f64 = 4.0;

/// Returns the derivative of the variance per radian, as the unit vector `direction` rotates counterclockwise. This is
/// the tangential component of the gradient.
fn compute_slope(covariance: &Matrix2<f64>, direction: Vector2<f64>) -> f64 {
    2.0 * direction.perp(&(covariance * direction))
}

fn scale_points(points: &[Vector2<f64>], scale: f64) -> RowMajorMatrix {
    let values = points.iter().flat_map(|point| [scale * point.x, scale * point.y]).collect();
    RowMajorMatrix { rows: points.len(), columns: 2, values: F64Array(values) }
}

/// Draws the unit circle, the unit vector `direction`, and at its tip the gradient, the gradient's tangential component
/// and the level curve of the variance.
pub fn plot_gradient(covariance: &Matrix2<f64>, direction: Vector2<f64>) -> Chart {
    let max_variance = (covariance.trace() / 2.0 + covariance.m12.hypot((covariance.m11 - covariance.m22) / 2.0))
        .max(f64::MIN_POSITIVE);
    let radius = CIRCLE_RADIUS * max_variance.sqrt();
    let gradient = 2.0 * covariance * direction;
    let variance = (direction.dot(&gradient) / 2.0).max(0.0);
    let slope = compute_slope(covariance, direction);

    let mut circle = Vec::new();
    let mut level_curve = Vec::new();
    let mut level_edges = Vec::new();
    for index in 0..=SEGMENT_COUNT {
        let (sin, cos) = (TAU * index as f64 / SEGMENT_COUNT as f64).sin_cos();
        let point = Vector2::new(cos, sin);
        let level_radius = (variance / point.dot(&(covariance * point)).max(f64::MIN_POSITIVE)).sqrt();
        let is_visible = level_radius < MAX_LEVEL_CURVE_RADIUS;
        if is_visible && level_curve.last().is_some_and(|previous| *previous != Vector2::zeros()) {
            level_edges.push([index - 1, index]);
        }
        circle.push(point);
        // A clipped vertex is stored as the origin, and has no edges.
        level_curve.push(point * if is_visible { level_radius } else { 0.0 });
    }

    // The longest gradient on the circle is drawn as long as the radius.
    let create_arrow = |label: &str, vector: Vector2<f64>, emphasis| Mark::Arrows {
        tail: Some(scale_points(&[direction], radius)),
        tips: scale_points(&[direction + vector / (2.0 * max_variance)], radius),
        labels: vec![label.into()],
        emphasis,
    };
    let marks = vec![
        Mark::from_edges(scale_points(&level_curve, radius), &level_edges),
        Mark::Path { points: scale_points(&circle, radius), emphasis: Emphasis::Result, dotted: false },
        create_arrow("2Cw", gradient, Emphasis::Result),
        create_arrow("tangential", gradient - 2.0 * variance * direction, Emphasis::Reference),
        Mark::Arrows {
            tail: None,
            tips: scale_points(&[direction], radius),
            labels: vec!["w".into()],
            emphasis: Emphasis::Result,
        },
    ];
    Space::Input
        .plot_marks(marks)
        .with_caption("Circle and arrows are scaled to fit; on the ellipse, the variance is constant.")
        .with_number("x", direction.x)
        .with_number("y", direction.y)
        .with_number("gradientX", gradient.x)
        .with_number("gradientY", gradient.y)
        .with_number("variance", variance)
        .with_number("tangential", slope.abs())
}

/// Plots the tangential component of the gradient against the angle, with a dot at the unit vector `direction`.
pub fn plot_slope(covariance: &Matrix2<f64>, direction: Vector2<f64>) -> Chart {
    let slope = compute_slope(covariance, direction);
    let evaluate = |[x, y]: [f64; 2]| compute_slope(covariance, Vector2::new(x, y));
    linear::plot_against_angle("Slope of the variance", evaluate, &[("Yours", direction.as_slice())])
        .with_caption(format!("Here it is {} per radian. It is 0 at each eigenvector.", format_significant(slope)))
        .with_number("slope", slope)
}
