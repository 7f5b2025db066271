//! Rows that are extreme within the principal subspace (Hotelling's T²), or far from it (the residual Q).

use std::rc::Rc;

use crate::algorithms::metrics::control_limits::{OutlierScores, compute_q_limit, compute_t2_limit};
use crate::base::Result;
use crate::base::format::format_significant;
use crate::diagnostics::heatmap::format_subset_note;
use crate::diagnostics::{Chart, ChartData, LazyDiagnostic, Line, LineStyle, Placement, Ranking, Section, Series};
use crate::linalg::{self, Eigenpairs};
use crate::preprocessing::PreparedData;

const SECTION: Placement = Placement::Section(Section::Outliers);
const RANKING_LENGTH: usize = 8;
const MAX_POINT_COUNT: usize = 1000;
/// A score that exceeds its limit by less than this fraction equals it up to rounding, and is not an outlier.
const LIMIT_TOLERANCE: f64 = 1e-6;

/// `get_components` returns at least `rank` principal components of `data`, or all if there are fewer.
pub fn list_diagnostics<'a>(
    data: &'a PreparedData,
    rank: usize,
    get_components: impl Fn() -> Result<Rc<Eigenpairs>> + Copy + 'a,
) -> [LazyDiagnostic<'a>; 2] {
    let compute_scores =
        move |components: &Eigenpairs| OutlierScores::compute(&data.expect_features().centered, components, rank);
    [
        LazyDiagnostic::new(SECTION, "outlier-map", "Outlier map", move || {
            let components = get_components()?;
            Ok(plot_outlier_map(&compute_scores(&components), rank.min(components.vectors.ncols())))
        }),
        LazyDiagnostic::new(SECTION, "outliers", "Largest outliers", move || {
            let components = get_components()?;
            Ok(plot_outlier_rankings(data, &compute_scores(&components)))
        }),
    ]
}

/// Plots Q against T², with their control limits for `rank` components.
fn plot_outlier_map(OutlierScores { t2, q }: &OutlierScores, rank: usize) -> Chart {
    let t2_limit = compute_t2_limit(t2.len(), rank);
    let q_limit = compute_q_limit(q);
    let limit_ratios: Vec<f64> =
        t2.iter().zip(q).map(|(t2, q)| (t2 / t2_limit).max(q / q_limit.max(f64::MIN_POSITIVE))).collect();
    let plotted_rows = linalg::top_k_indices(&limit_ratios, MAX_POINT_COUNT);
    let lines = vec![
        Line::new("Rows", LineStyle::Dots, plotted_rows.iter().map(|&row| (t2[row], q[row]))),
        Line::new("99 % control limits", LineStyle::Reference, [(0.0, q_limit), (t2_limit, q_limit), (t2_limit, 0.0)]),
    ];
    let outlier_count = limit_ratios.iter().filter(|&&ratio| ratio > 1.0 + LIMIT_TOLERANCE).count();
    let note = format_subset_note(plotted_rows.len(), t2.len(), "rows, the most extreme");
    ChartData::Series(Series::new("Hotelling's T²", "Residual Q", lines))
        .with_caption(format!("With m = {rank}, rows outside the box: {outlier_count}.{note}"))
        .with_number("t2Limit", t2_limit)
        .with_number("qLimit", q_limit)
        .with_number("outside", outlier_count as f64)
}

fn plot_outlier_rankings(data: &PreparedData, scores: &OutlierScores) -> Chart {
    let create_ranking = |title: &str, values: &[f64]| {
        let rows = linalg::top_k_indices(values, RANKING_LENGTH);
        Ranking::new(title, rows.into_iter().map(|row| (data.row_name(row), values[row])), format_significant)
    };
    let lists = vec![create_ranking("Hotelling's T²", &scores.t2), create_ranking("Residual Q", &scores.q)];
    ChartData::Rankings { lists }.with_caption("T² is the distance within the components, and Q the distance off them.")
}
