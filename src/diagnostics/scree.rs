//! The scree plot, and three criteria for choosing the number of components.

use crate::base::Result;
use crate::base::format::{format_count, format_percent, format_significant};
use crate::diagnostics::{
    Chart, ChartData, DiagnosticContext, LazyDiagnostic, Line, LineStyle, Placement, RankCriterion, Section, Series,
    Spectrum,
};
use crate::linalg::{self, F64Array};

pub const SECTION: Placement = Placement::Section(Section::Components);
/// The relative tolerance of the criteria's comparisons, so that rounding does not decide a tie.
const TOLERANCE: f64 = 1e-12;
/// The key in a diagnostic's `numbers` of each criterion of `Variances::list_rank_criteria`.
const CRITERION_KEYS: [&str; 3] = ["reached", "aboveMean", "gap"];

/// The leading part of a spectrum.
#[derive(Clone)]
pub struct Variances {
    /// The leading eigenvalues, in descending order.
    pub values: Vec<f64>,
    /// The sum of all eigenvalues.
    pub total: f64,
    /// The number of all eigenvalues.
    pub count: usize,
    /// The quantity that the eigenvalues measure, such as "variance".
    pub unit: &'static str,
}

impl Variances {
    /// Returns the sum of the first `rank` eigenvalues.
    pub fn sum_leading(&self, rank: usize) -> f64 {
        self.values.iter().take(rank).sum()
    }

    /// Plots the mean squared error against the number of components, with a marker at `rank`. The error is the sum of
    /// the dropped eigenvalues times `error_per_eigenvalue`.
    pub fn plot_error_curve(&self, rank: usize, error_per_eigenvalue: f64) -> ChartData {
        let get_error =
            |component_count| (self.total - self.sum_leading(component_count)).max(0.0) * error_per_eigenvalue;
        let line = Line::from_sequence("Error", LineStyle::Solid, 0, (0..=self.values.len()).map(get_error));
        let series = Series::new("Number of components, m", "Mean squared error", vec![line]);
        ChartData::Series(Series { marker: Some(rank as f64), ..series })
    }

    /// Returns the ranks selected by a cumulative ratio of `threshold`, by Kaiser's criterion, and by the largest
    /// eigengap.
    fn list_rank_criteria(&self, threshold: f64) -> Vec<RankCriterion> {
        let known_count = self.values.len();
        let threshold_rank =
            (1..=known_count).find(|&rank| self.sum_leading(rank) >= threshold * self.total * (1.0 - TOLERANCE));

        let mean = self.total / self.count as f64;
        let above_mean_count = self.values.iter().take_while(|&&value| value > mean * (1.0 + TOLERANCE)).count();
        let is_rest_below_mean = above_mean_count < known_count || self.total - self.sum_leading(known_count) <= mean;
        let kaiser_rank = is_rest_below_mean.then_some(above_mean_count.max(1));

        let eigengaps: Vec<f64> = self.values.array_windows().map(|[value, next]| value - next).collect();
        let eigengap_rank = linalg::top_k_indices(&eigengaps, 1).first().map_or(1, |index| index + 1);
        vec![
            RankCriterion {
                name: format!("{} % explained", format_significant(100.0 * threshold)),
                help: "Keeps the fewest components whose cumulative share reaches the threshold.",
                rank: threshold_rank,
            },
            RankCriterion {
                name: "Kaiser's criterion".into(),
                help: "Keeps the components whose eigenvalue is above the mean.",
                rank: kaiser_rank,
            },
            RankCriterion {
                name: "Eigengap".into(),
                help: "Cuts at the largest drop from one eigenvalue to the next.",
                rank: Some(eigengap_rank),
            },
        ]
    }
}

/// A click on a bar sets the parameter `param_name`. The criteria are included only if that is `rank`.
pub fn create_card<'a>(
    placement: Placement,
    context: &'a DiagnosticContext,
    param_name: &'static str,
    get_variances: impl Fn() -> Result<Variances> + 'a,
) -> LazyDiagnostic<'a> {
    LazyDiagnostic::new(placement, "scree", "Scree plot", move || {
        Ok(plot_spectrum(get_variances()?, context, param_name))
    })
}

fn plot_spectrum(variances: Variances, context: &DiagnosticContext, param_name: &'static str) -> Chart {
    let component_count = context.params.get_number(param_name) as usize;
    let known_count = component_count.min(variances.values.len());
    let cumulative_ratio = variances.sum_leading(known_count) / variances.total;
    let first_ratio = variances.values[0] / variances.total;
    let verb = if known_count == 1 { "holds" } else { "hold" };
    let caption = format!(
        "{} {verb} {} of the {}.",
        format_count(known_count, "component"),
        format_percent(cumulative_ratio),
        variances.unit
    );
    let criteria = if param_name == "rank" {
        variances.list_rank_criteria(context.params.get_number("threshold"))
    } else {
        Vec::new()
    };
    let selected_ranks: Vec<Option<usize>> = criteria.iter().map(|criterion| criterion.rank).collect();
    let spectrum = Spectrum {
        values: F64Array(variances.values),
        total: variances.total,
        unit: variances.unit,
        component_count,
        param_name,
        rank_criteria: criteria,
    };
    let mut chart = ChartData::Spectrum(spectrum)
        .with_caption(caption)
        .with_number("share", cumulative_ratio)
        .with_number("first", first_ratio);
    for (key, rank) in CRITERION_KEYS.into_iter().zip(selected_ranks) {
        chart = chart.with_optional_number(key, rank.map(|rank| rank as f64));
    }
    chart
}
