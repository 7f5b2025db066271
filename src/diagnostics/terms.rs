//! Charts of documents and their terms.

use crate::base::format::{format_count, format_percent, truncate_text};
use crate::diagnostics::heatmap::{self, format_subset_note, sample_evenly, select_names};
use crate::diagnostics::{ChartData, DiagnosticContext, LazyDiagnostic, Placement, Ranking, Space};
use crate::linalg::{Matrix, get_column, top_k_indices};
use crate::preprocessing::{Documents, PreparedData};

const RANKING_LENGTH: usize = 10;
/// In characters.
const MAX_LABEL_LENGTH: usize = 120;
const HEATMAP_TERM_COUNT: usize = 20;

/// Returns the indices of the `term_count` terms with the largest total tf-idf weight, largest first.
pub fn find_top_terms(documents: &Documents, term_count: usize) -> Vec<usize> {
    let sum_weights = |term| documents.weights.iter_column(term).map(|(_, weight)| weight).sum();
    let total_weights: Vec<f64> = (0..documents.terms.len()).map(sum_weights).collect();
    top_k_indices(&total_weights, term_count)
}

/// Shows a part of the term-document matrix in place of the input plot.
pub fn create_matrix_overlay<'a>(data: &'a PreparedData, documents: &'a Documents) -> LazyDiagnostic<'a> {
    LazyDiagnostic::new(Space::Input.to_overlay_placement(true), "terms", "Term–document matrix", move || {
        let rows = sample_evenly(data.table_rows.len());
        let terms = find_top_terms(documents, HEATMAP_TERM_COUNT);
        let density =
            documents.weights.get_values().len() as f64 / (data.table_rows.len() as f64 * documents.terms.len() as f64);
        let caption = format!(
            "The commonest of {}, weighted by tf-idf, with a column per text; {} of all cells are filled.{}",
            format_count(documents.terms.len(), "term"),
            format_percent(density),
            format_subset_note(rows.len(), data.table_rows.len(), "texts")
        );
        let cells = documents.weights.select_dense(&rows, &terms).transpose();
        Ok(heatmap::create_heatmap(&cells, select_names(&documents.terms, &terms), data.row_names(&rows))
            .with_caption(caption)
            .with_number("terms", documents.terms.len() as f64)
            .with_number("filled", density))
    })
}

/// For each visible component, ranks the rows of `weights` with the largest magnitudes by their signed weight.
pub fn create_top_weights_card<'a>(
    (placement, id, title): (Placement, &'static str, &'static str),
    context: &'a DiagnosticContext,
    weights: &'a Matrix,
    get_row_name: impl Fn(usize) -> String + 'a,
) -> LazyDiagnostic<'a> {
    LazyDiagnostic::new(placement, id, title, move || {
        let create_ranking = |&component: &usize| {
            let magnitudes: Vec<f64> = get_column(weights, component).iter().map(|weight| weight.abs()).collect();
            let top_rows = top_k_indices(&magnitudes, RANKING_LENGTH);
            let top_weights: Vec<f64> =
                top_rows.iter().map(|&row| context.get_sign(component) * weights[(row, component)]).collect();
            let items = top_k_indices(&top_weights, RANKING_LENGTH)
                .into_iter()
                .map(|index| (truncate_text(&get_row_name(top_rows[index]), MAX_LABEL_LENGTH), top_weights[index]));
            Ranking::new(format!("SV{}", component + 1), items, |weight| format!("{weight:.2}")).with_signed_colors()
        };
        Ok(ChartData::Rankings { lists: context.projection_axes.iter().map(create_ranking).collect() }.with_caption(""))
    })
}
