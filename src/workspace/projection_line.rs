//! The "Turn a line" tool: a projection onto a line that the user rotates in the input plane, and the optimal line.

use std::rc::Rc;

use nalgebra::{Matrix2, Vector2};

use crate::algorithms::decomposition::{Classes, lda};
use crate::base::format::{format_percent, format_significant};
use crate::base::{Result, random};
use crate::diagnostics::heatmap::format_subset_note;
use crate::diagnostics::{
    Chart, DiagnosticContext, DragTarget, Emphasis, LazyDiagnostic, Mark, Placement, Ranking, Section, Space,
    class_histograms, linear, variance_gradient,
};
use crate::fit::Fit;
use crate::linalg::pairwise::compute_squared_row_norms;
use crate::linalg::{Matrix, RowMajorMatrix, matmul, matmul_nt, top_k_indices, vector};
use crate::params::Value;
use crate::workspace::ViewRequest;

pub const OVERLAY_ID: &str = "line";
const BEST_LINE_ID: &str = "best-line";
const GRADIENT_ID: &str = "line-gradient";
const PLACEMENT: Placement = Placement::Section(Section::YourLine);
const MAX_RESIDUAL_COUNT: usize = 400;
const HINT: &str = "Drag to turn it.";

/// The list is empty unless the input plot has two axes. While the tool is disabled, only its overlay is listed.
pub fn list_diagnostics<'a>(
    fit: &'a Fit,
    context: &'a DiagnosticContext,
    request: &ViewRequest,
) -> Result<Vec<LazyDiagnostic<'a>>> {
    let create_overlay = |plot: Box<dyn Fn() -> Result<Chart> + 'a>| {
        LazyDiagnostic::new(Space::Input.to_overlay_placement(false), OVERLAY_ID, "Turn a line", plot)
            .with_drag_target(DragTarget::Angle)
    };
    if context.input_axes.len() != 2 {
        return Ok(Vec::new());
    }
    if !request.is_overlay_enabled(OVERLAY_ID) {
        return Ok(vec![create_overlay(Box::new(|| Ok(Space::Input.plot_marks(Vec::new()).with_caption(""))))]);
    }
    let plane = Rc::new(ProjectionPlane::new(fit, context, request.angle.rem_euclid(180.0))?);
    let [score_title, angles_title] = match plane.classes {
        Some(_) => ["Fisher's criterion", "Fisher's criterion by angle"],
        None => ["Explained variance", "Variance by angle"],
    };
    let bind = |plot: fn(&ProjectionPlane) -> Chart| {
        let plane = plane.clone();
        move || Ok(plot(&plane))
    };
    let shows_gradient = plane.classes.is_none() && request.is_overlay_enabled(GRADIENT_ID);
    let plot_line = if shows_gradient { ProjectionPlane::plot_thin_line } else { ProjectionPlane::plot_user_line };
    let mut diagnostics = vec![
        create_overlay(Box::new(bind(plot_line))),
        LazyDiagnostic::new(
            Space::Input.to_overlay_placement(false),
            BEST_LINE_ID,
            "Reveal the best",
            bind(ProjectionPlane::plot_best_line),
        ),
        LazyDiagnostic::new(PLACEMENT, "line-score", score_title, bind(ProjectionPlane::plot_score)),
    ];
    if plane.classes.is_some() {
        diagnostics.push(LazyDiagnostic::new(
            PLACEMENT,
            "line-classes",
            "Class histograms",
            bind(ProjectionPlane::plot_class_histogram),
        ));
    } else {
        diagnostics.push(LazyDiagnostic::new(
            Space::Input.to_overlay_placement(false),
            GRADIENT_ID,
            "Lagrange condition",
            bind(|plane| variance_gradient::plot_gradient(&plane.numerator, get_direction(plane.angle))),
        ));
    }
    if shows_gradient {
        diagnostics.push(LazyDiagnostic::new(
            PLACEMENT,
            "line-slope",
            "Tangential gradient by angle",
            bind(|plane| variance_gradient::plot_slope(&plane.numerator, get_direction(plane.angle))),
        ));
    }
    if request.is_overlay_enabled(BEST_LINE_ID) {
        diagnostics.push(LazyDiagnostic::new(
            PLACEMENT,
            "line-angles",
            angles_title,
            bind(ProjectionPlane::plot_objective),
        ));
    }
    Ok(diagnostics)
}

/// The two plotted features, and the objective of a direction d among them: d' `numerator` d / d' `denominator` d.
struct ProjectionPlane {
    points: Matrix,
    /// The angle of the user's line, in degrees from 0 to 180.
    angle: f64,
    /// Present if the method uses classes. The objective is then Fisher's criterion, and otherwise the variance.
    classes: Option<Classes>,
    /// The between-class scatter, or else the covariance.
    numerator: Matrix2<f64>,
    /// The within-class scatter.
    denominator: Option<Matrix2<f64>>,
    seed: u64,
}

fn get_direction(degrees: f64) -> Vector2<f64> {
    Vector2::new(degrees.to_radians().cos(), degrees.to_radians().sin())
}

fn get_direction_matrix(degrees: f64) -> Matrix {
    Matrix::from_column_slice(2, 1, get_direction(degrees).as_slice())
}

fn evaluate_quadratic_form(matrix: &Matrix2<f64>, direction: Vector2<f64>) -> f64 {
    direction.dot(&(matrix * direction)).max(0.0)
}

impl ProjectionPlane {
    fn new(fit: &Fit, context: &DiagnosticContext, angle: f64) -> Result<Self> {
        let points = fit.data.expect_features().centered.select_columns(&context.input_axes);
        let label = fit.params.get_value("label").and_then(Value::as_id);
        let classes = label.map(|label| fit.data.encode_classes(&label)).transpose()?;
        let to_fixed_size = |matrix: Matrix| Matrix2::from_column_slice(matrix.as_slice());
        let (numerator, denominator) =
            match classes.as_ref().map(|classes| lda::compute_scatter_matrices(&points, classes)) {
                Some([between, within]) => (to_fixed_size(between), Some(to_fixed_size(within))),
                None => (to_fixed_size(linear::compute_covariance(&points)), None),
            };
        Ok(Self { points, angle, classes, numerator, denominator, seed: fit.params.get_seed() })
    }

    fn evaluate_objective(&self, direction: Vector2<f64>) -> f64 {
        let floor = 1e-16 * self.numerator.trace();
        let denominator = self.denominator.map_or(1.0, |within| evaluate_quadratic_form(&within, direction).max(floor));
        evaluate_quadratic_form(&self.numerator, direction) / denominator.max(f64::MIN_POSITIVE)
    }

    /// Returns the angle that maximizes the objective, to 0.01°.
    fn find_best_angle(&self) -> f64 {
        let objectives: Vec<f64> =
            (0..18_000).map(|step| self.evaluate_objective(get_direction(f64::from(step) / 100.0))).collect();
        top_k_indices(&objectives, 1)[0] as f64 / 100.0
    }

    fn compute_endpoints(&self, angle: f64) -> RowMajorMatrix {
        let radius = 1.1 * vector::find_min_max(&compute_squared_row_norms(&self.points)).1.sqrt();
        (&matmul_nt(&Matrix::from_column_slice(2, 1, &[-radius, radius]), &get_direction_matrix(angle))).into()
    }

    fn create_line_mark(&self, angle: f64, emphasis: Emphasis) -> Mark {
        Mark::Path { points: self.compute_endpoints(angle), emphasis, dotted: false }
    }

    /// Omits the residuals, which would hide the gradient's arrows.
    fn plot_thin_line(&self) -> Chart {
        let line = Mark::from_edges(self.compute_endpoints(self.angle), &[[0, 1]]);
        Space::Input.plot_marks(vec![line]).with_caption(HINT).with_hint(HINT)
    }

    fn plot_user_line(&self) -> Chart {
        let rows = random::sample_indices(self.points.nrows(), MAX_RESIDUAL_COUNT, self.seed);
        let direction = get_direction_matrix(self.angle);
        let projections = matmul_nt(&matmul(&self.points.select_rows(&rows), &direction), &direction);
        let residuals = Mark::Residuals {
            rows: rows.as_slice().into(),
            positions: (&projections).into(),
            emphasis: Emphasis::Result,
        };
        let note = format_subset_note(rows.len(), self.points.nrows(), "rows' errors");
        let line = self.create_line_mark(self.angle, Emphasis::Result);
        Space::Input.plot_marks(vec![residuals, line]).with_caption(format!("{HINT}{note}")).with_hint(HINT)
    }

    fn plot_best_line(&self) -> Chart {
        let best_angle = self.find_best_angle();
        Space::Input
            .plot_marks(vec![self.create_line_mark(best_angle, Emphasis::Reference)])
            .with_caption(format!("The best lies at {best_angle:.0}°."))
            .with_number("angle", best_angle)
            .with_number("merit", self.evaluate_objective(get_direction(best_angle)))
    }

    fn plot_score(&self) -> Chart {
        let angle = self.angle;
        let direction = get_direction(angle);
        let numerator = evaluate_quadratic_form(&self.numerator, direction);
        let plot_bars = |names: [&str; 2], second_value: f64| {
            Ranking::new("", names.into_iter().map(String::from).zip([numerator, second_value]), format_significant)
                .into_chart_data()
        };
        let chart = match self.denominator {
            Some(within_scatter) => {
                let within = evaluate_quadratic_form(&within_scatter, direction);
                let criterion = self.evaluate_objective(direction);
                plot_bars(["Between-class scatter", "Within-class scatter"], within)
                    .with_caption(format!(
                        "At {angle:.0}°, Fisher's criterion, their ratio, is {}.",
                        format_significant(criterion)
                    ))
                    .with_number("between", numerator)
                    .with_number("within", within)
                    .with_number("criterion", criterion)
            }
            None => {
                let total = self.numerator.trace();
                let error = evaluate_quadratic_form(&self.numerator, get_direction(angle + 90.0));
                let ratio = format_percent(numerator / total.max(f64::MIN_POSITIVE));
                plot_bars(["Explained variance", "Reconstruction error"], error)
                    .with_caption(format!(
                        "At {angle:.0}° it keeps {ratio}. The two always add up to {}.",
                        format_significant(total)
                    ))
                    .with_number("kept", numerator)
                    .with_number("error", error)
                    .with_number("total", total)
            }
        };
        chart.with_number("angle", angle)
    }

    fn plot_class_histogram(&self) -> Chart {
        let classes = self.classes.as_ref().expect("this diagnostic is listed only if there are classes");
        let projections = matmul(&self.points, &get_direction_matrix(self.angle));
        class_histograms::plot_histogram(projections.as_slice(), classes, "Projection onto your line".into())
    }

    fn plot_objective(&self) -> Chart {
        let name = if self.classes.is_some() { "Fisher's criterion" } else { "Variance" };
        let user_direction = get_direction(self.angle);
        let best_direction = get_direction(self.find_best_angle());
        let markers = [("Yours", user_direction.as_slice()), ("The best", best_direction.as_slice())];
        linear::plot_against_angle(name, |[x, y]| self.evaluate_objective(Vector2::new(x, y)), &markers).with_caption(
            format!(
                "The maximum over all directions is {}.",
                format_significant(self.evaluate_objective(best_direction))
            ),
        )
    }
}
