//! The charts of canonical correlation analysis.

use crate::algorithms::decomposition::Cca;
use crate::base::format::{format_significant, make_numbered_names};
use crate::base::random;
use crate::diagnostics::heatmap::{format_subset_note, select_names};
use crate::diagnostics::weights::{self, ColumnGroup};
use crate::diagnostics::{Chart, ChartData, DiagnosticContext, Line, LineStyle, Ranking, Series, linear};
use crate::linalg::Matrix;
use crate::preprocessing::Features;

/// A scatter plot of more rows shows a random sample of this size.
const MAX_POINT_COUNT: usize = 1000;

/// Plots the two variates of the pair with index `pair` against each other.
pub(crate) fn plot_variate_pair(context: &DiagnosticContext, cca: &Cca, pair: usize) -> Chart {
    let row_count = cca.x.variates.nrows();
    let rows = random::sample_indices(row_count, MAX_POINT_COUNT, context.params.get_seed());
    let sign = context.get_sign(pair);
    let points = rows.iter().map(|&row| (sign * cca.x.variates[(row, pair)], sign * cca.y.variates[(row, pair)]));
    let series = Series::new(
        format!("U{}, from block X", pair + 1),
        format!("V{}, from block Y", pair + 1),
        vec![Line::new("Rows", LineStyle::Dots, points)],
    );
    let correlation = cca.correlations[pair];
    let caption = format!(
        "Correlation {}.{}",
        format_significant(correlation),
        format_subset_note(rows.len(), row_count, "rows")
    );
    ChartData::Series(series).with_caption(caption).with_number("correlation", correlation)
}

/// Lists the correlation of every computed pair.
pub(crate) fn plot_correlations(cca: &Cca) -> Chart {
    let items = make_numbered_names("Pair ", cca.correlations.len()).into_iter().zip(cca.correlations.iter().copied());
    Ranking::new("", items, |correlation| format!("{correlation:.3}"))
        .into_chart_data()
        .with_caption("Each pair is the best that the earlier ones leave.")
}

/// Plots the correlations of a block's `columns` with its `variates`, whose names start with `prefix`.
pub(crate) fn plot_block_loadings(
    context: &DiagnosticContext,
    features: &Features,
    columns: &[usize],
    variates: &Matrix,
    prefix: &str,
) -> Chart {
    let correlations = linear::compute_correlations(features, variates).select_rows(columns);
    let caption = "The correlation of each column with its block's canonical variates.";
    weights::plot_ranked_weights(context, &select_names(&features.names(), columns), &correlations, prefix)
        .with_caption(caption)
}

/// Lists the correlation of every feature with the variates of both blocks, and its weight in those of its own block.
/// `block_columns` has the features of block X and of block Y.
pub(crate) fn create_loadings_table(
    context: &DiagnosticContext,
    features: &Features,
    block_columns: [&[usize]; 2],
    cca: &Cca,
) -> Chart {
    let mut correlation_groups = Vec::new();
    let mut weight_groups = Vec::new();
    for (prefix, block, columns) in [("U", &cca.x, block_columns[0]), ("V", &cca.y, block_columns[1])] {
        let correlations = linear::compute_correlations(features, &block.variates);
        let mut weights = Matrix::zeros(features.columns.len(), block.weights.ncols());
        for (index, &feature) in columns.iter().enumerate() {
            weights.set_row(feature, &block.weights.row(index));
        }
        correlation_groups.push(ColumnGroup {
            quantity: "correlation",
            prefix,
            values: context.orient_columns(correlations),
        });
        weight_groups.push(ColumnGroup { quantity: "weight", prefix, values: context.orient_columns(weights) });
    }
    correlation_groups.append(&mut weight_groups);
    weights::create_table(features.names(), &correlation_groups)
        .with_caption("Each column's correlation with the variates of both blocks, and its weight in those of its own.")
}
