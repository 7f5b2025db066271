//! The charts of t-SNE and UMAP.

use crate::algorithms::manifold::embedding::Embedding;
use crate::algorithms::manifold::tsne::{DIVERGENCE_INTERVAL, EXAGGERATED_STEP_COUNT};
use crate::algorithms::manifold::umap_kernel::UmapKernel;
use crate::algorithms::metrics::distortion::compute_neighbor_loss;
use crate::algorithms::metrics::scores::NEIGHBOR_COUNT;
use crate::algorithms::neighbors::KnnResult;
use crate::base::format::{format_count, format_percent, format_significant};
use crate::base::median::compute_median;
use crate::diagnostics::{
    Chart, ChartData, DiagnosticContext, LazyDiagnostic, Line, LineStyle, Mark, Placement, Section, Series, Space,
};
use crate::linalg::{Matrix, vector};

const SECTION: Placement = Placement::Section(Section::Fit);
pub(super) const UNSTARTED_CAPTION: &str = "The neighbours are found at the first step.";
/// A link between input neighbors is torn if it is this many times as long as a typical neighborhood's radius.
const TEAR_FACTOR: f64 = 4.0;
/// With more rows, the torn links would cover the plot, so their overlay is not listed.
const MAX_TEAR_ROW_COUNT: usize = 5000;

/// Plots t-SNE's objective against the step. `kl_divergences` has one value per `DIVERGENCE_INTERVAL` steps.
pub fn create_kl_divergence_card(kl_divergences: &[f64]) -> LazyDiagnostic<'_> {
    LazyDiagnostic::new(SECTION, "cost", "KL divergence", || {
        let steps = (0..).map(|index| (index * DIVERGENCE_INTERVAL) as f64);
        let line = Line::new("KL divergence", LineStyle::Solid, steps.zip(kl_divergences.iter().copied()));
        let latest_divergence = kl_divergences.last().copied();
        let status =
            latest_divergence.map(|divergence| format!(": {}", format_significant(divergence))).unwrap_or_default();
        let caption = format!(
            "The mismatch between the neighbourhoods{status}. Early exaggeration ends at step {EXAGGERATED_STEP_COUNT}."
        );
        Ok(ChartData::Series(Series::new("Step", "KL divergence", vec![line]))
            .with_caption(caption)
            .with_optional_number("cost", latest_divergence))
    })
}

/// Lists the diagnostics of how well `embedding` preserves the input `neighbors`. They reuse the fit's search for
/// `searched_count` neighbors per row, whose result is `None` before the first step.
pub(crate) fn list_preservation_diagnostics<'a>(
    context: &'a DiagnosticContext,
    neighbors: Option<&'a KnnResult>,
    searched_count: usize,
    embedding: &'a Embedding,
) -> Vec<LazyDiagnostic<'a>> {
    let neighbor_count = NEIGHBOR_COUNT.min(searched_count);
    let get_embedding = || embedding.to_matrix().select_columns(&context.projection_axes);
    let mut diagnostics = vec![create_recall_card(neighbors, neighbor_count, get_embedding)];
    if embedding.positions.len() <= MAX_TEAR_ROW_COUNT {
        diagnostics.push(LazyDiagnostic::new(
            Space::Projection.to_overlay_placement(false),
            "tears",
            "Tears",
            move || {
                Ok(match neighbors {
                    Some(neighbors) => plot_tears(neighbors, neighbor_count, &get_embedding()),
                    None => Space::Projection.plot_marks(Vec::new()).with_caption(""),
                })
            },
        ));
    }
    diagnostics
}

fn compute_row_distance(points: &Matrix, first_row: usize, second_row: usize) -> f64 {
    (0..points.ncols()).map(|axis| (points[(first_row, axis)] - points[(second_row, axis)]).powi(2)).sum::<f64>().sqrt()
}

/// Returns the median distance in `embedding` from a row to its input neighbor number `rank`, counted from 1.
pub(super) fn compute_median_neighbor_distance(neighbors: &KnnResult, rank: usize, embedding: &Matrix) -> f64 {
    let mut distances: Vec<f64> = (neighbors.iter_neighbor_lists(rank).enumerate())
        .map(|(row, list)| compute_row_distance(embedding, row, list[list.len() - 1].row))
        .collect();
    compute_median(&mut distances)
}

/// Links each row to those of its `neighbor_count` nearest input `neighbors` that are distant in `embedding`.
fn plot_tears(neighbors: &KnnResult, neighbor_count: usize, embedding: &Matrix) -> Chart {
    let max_length = TEAR_FACTOR * compute_median_neighbor_distance(neighbors, neighbor_count, embedding);
    let mut edges = Vec::new();
    for (row, list) in neighbors.iter_neighbor_lists(neighbor_count).enumerate() {
        for neighbor in list {
            if compute_row_distance(embedding, row, neighbor.row) > max_length {
                edges.push([row, neighbor.row]);
            }
        }
    }
    let caption = format!(
        "Lines join a row to those of its {} that land far away.",
        format_count(neighbor_count, "nearest neighbour")
    );
    Space::Projection
        .plot_marks(vec![Mark::from_edges(embedding.into(), &edges)])
        .with_caption(caption)
        .with_number("count", edges.len() as f64)
        .with_number("links", (neighbor_count * embedding.nrows()) as f64)
}

/// Plots how many rows keep 0, 1, ... of their `neighbor_count` nearest input `neighbors` in the embedding that
/// `get_embedding` returns.
fn create_recall_card<'a>(
    neighbors: Option<&'a KnnResult>,
    neighbor_count: usize,
    get_embedding: impl Fn() -> Matrix + 'a,
) -> LazyDiagnostic<'a> {
    LazyDiagnostic::new(SECTION, "recall", "Neighbourhood preservation", move || {
        let plot_counts = |row_counts: &[f64]| {
            let line = Line::from_sequence("Rows", LineStyle::Bars, 0, row_counts.iter().copied());
            ChartData::Series(Series::new("Nearest neighbours preserved", "Rows", vec![line]))
        };
        let Some(neighbors) = neighbors else {
            return Ok(plot_counts(&[]).with_caption(UNSTARTED_CAPTION));
        };
        let neighbor_lists: Vec<Vec<usize>> = (neighbors.iter_neighbor_lists(neighbor_count))
            .map(|list| list.iter().map(|neighbor| neighbor.row).collect())
            .collect();
        let losses = compute_neighbor_loss(&neighbor_lists, &get_embedding());
        let mut row_counts = vec![0.0; neighbor_count + 1];
        for loss in &losses {
            row_counts[((1.0 - loss) * neighbor_count as f64).round() as usize] += 1.0;
        }
        let recall = 1.0 - vector::mean(&losses);
        let caption = format!(
            "On average a row keeps {} of its {} in the projection.",
            format_percent(recall),
            format_count(neighbor_count, "nearest neighbour")
        );
        Ok(plot_counts(&row_counts).with_caption(caption).with_number("kept", recall))
    })
}

/// Plots the fitted `kernel` and its target against the distance in `embedding`. `neighbors` is `None` before the first
/// step.
pub(crate) fn create_umap_kernel_card<'a>(
    kernel: &'a UmapKernel,
    neighbors: Option<&'a KnnResult>,
    embedding: &'a Embedding,
) -> LazyDiagnostic<'a> {
    LazyDiagnostic::new(Placement::Section(Section::Kernel), "likeness", "Similarity kernel", move || {
        let fitted_points = UmapKernel::list_distances().map(|distance| (distance, kernel.evaluate(distance)));
        let target_points = UmapKernel::list_distances().map(|distance| (distance, kernel.evaluate_target(distance)));
        let lines = vec![
            Line::new("Fitted", LineStyle::Solid, fitted_points),
            Line::new("Target", LineStyle::Reference, target_points),
        ];
        let caption = format!(
            "How close counts as alike: the minimum distance sets a = {}, b = {}.",
            format_significant(kernel.a),
            format_significant(kernel.b)
        );
        let spacing = neighbors.map(|neighbors| compute_median_neighbor_distance(neighbors, 1, &embedding.to_matrix()));
        Ok(ChartData::Series(Series::new("Embedding distance", "Similarity", lines))
            .with_caption(caption)
            .with_number("a", kernel.a)
            .with_number("b", kernel.b)
            .with_optional_number("spacing", spacing))
    })
}
