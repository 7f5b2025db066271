//! The quality of any embedding of prepared data: its scores, its per-row distortion, and their charts.

use std::cell::LazyCell;
use std::rc::Rc;

use crate::algorithms::metrics::Scores;
use crate::algorithms::metrics::distortion::compute_neighbor_loss;
use crate::algorithms::metrics::input_distances::InputMatrix;
use crate::algorithms::metrics::intrinsic_dimension::estimate_intrinsic_dimension;
use crate::algorithms::neighbors::Metric;
use crate::base::format::{format_thousands, truncate_text};
use crate::base::{Message, Result};
use crate::diagnostics::input_neighbors::{self, InputNeighbors};
use crate::diagnostics::{
    Chart, ChartData, DiagnosticContext, LazyDiagnostic, Line, LineStyle, Placement, Ranking, Section, Series,
    class_separation, distances,
};
use crate::linalg::{F64Array, Matrix};
use crate::preprocessing::{Input, PreparedData};
use crate::table::ColumnValues;

const SECTION: Placement = Placement::Section(Section::Quality);

/// Scores `coordinates` against `data`. `label` names the column whose separation is scored, if it has classes. `seed`
/// samples the rows of a large table.
pub fn compute_scores(data: &PreparedData, coordinates: &Matrix, label: Option<&str>, seed: u64) -> Result<Scores> {
    let input = match &data.input {
        Input::Features(features) => InputMatrix::Dense(&features.centered),
        Input::Documents(documents) => InputMatrix::Sparse(&documents.weights),
        Input::Distances(distances) => InputMatrix::Distances(distances),
    };
    let label = label.filter(|name| data.has_classes(name));
    let class_indices = label.map(|name| data.encode_classes(name)).transpose()?.map(|classes| classes.class_indices);
    let mut scores = Scores::compute(input, coordinates, class_indices.as_deref(), seed);
    scores.separation_column = scores.separation.and(label).map(String::from);
    Ok(scores)
}

/// Returns, for each table row, the fraction of its neighbors in `data` that are not its neighbors in `coordinates`,
/// or NaN if it was not searched; and the warnings of an approximate search.
pub fn compute_distortion(
    data: &PreparedData,
    coordinates: &Matrix,
    seed: u64,
) -> Result<(ColumnValues, Vec<Message>)> {
    let InputNeighbors { rows, neighbor_lists, warnings } = InputNeighbors::find(data, seed)?;
    let losses = compute_neighbor_loss(&neighbor_lists, &coordinates.select_rows(&rows));
    let mut values = vec![f64::NAN; data.table.row_count()];
    for (row, loss) in rows.into_iter().zip(losses) {
        values[data.table_rows[row]] = loss;
    }
    Ok((
        ColumnValues {
            name: "share of neighbours lost".into(),
            values: F64Array(values),
            levels: None,
            ordered: false,
        },
        warnings,
    ))
}

/// Returns the estimate for the rows that `seed` samples, which is cached in `data`. Returns `None` if `data` has no
/// features, too many columns or too few distinct rows.
pub fn get_intrinsic_dimension(data: &PreparedData, seed: u64) -> Option<f64> {
    if let Some((cached_seed, dimension)) = data.cache.dimension.get()
        && cached_seed == seed
    {
        return dimension;
    }
    let dimension = estimate_intrinsic_dimension(&data.features()?.centered, seed);
    data.cache.dimension.set(Some((seed, dimension)));
    dimension
}

/// Lists the diagnostics that every method has. `get_visible_coordinates` returns the embedding along the axes of
/// `context`, and is called only when a diagnostic is built.
pub fn list_diagnostics<'a>(
    data: &'a PreparedData,
    context: &'a DiagnosticContext,
    get_visible_coordinates: impl Fn() -> Result<Matrix> + Copy + 'a,
) -> Vec<LazyDiagnostic<'a>> {
    let seed = context.params.get_seed();
    // The three cards share one computation of the scores.
    let lazy_scores = Rc::new(LazyCell::new(move || {
        compute_scores(data, &get_visible_coordinates()?, context.color_column.as_deref(), seed)
    }));
    let get_scores = move || (**lazy_scores).clone();
    let get_recall_scores = get_scores.clone();
    let get_shepard_scores = get_scores.clone();
    let mut diagnostics = vec![
        LazyDiagnostic::new(SECTION, "scores", "Quality metrics", move || {
            Ok(plot_scores(&get_scores()?, data.table_rows.len()))
        }),
        LazyDiagnostic::new(SECTION, "kept", "k-NN recall", move || Ok(plot_recall_curve(get_recall_scores()?))),
        LazyDiagnostic::new(SECTION, "scaled-shepard", "Shepard diagram", move || {
            let Scores { stress, scale, .. } = get_shepard_scores()?;
            let input_distances = data.get_distances(Metric::Euclidean)?;
            let coordinates = get_visible_coordinates()? * scale;
            Ok(distances::build_shepard_chart(
                (&input_distances, distances::INPUT_DISTANCE_TITLE),
                &coordinates,
                (stress, " at the best scale".into()),
                false,
                seed,
            ))
        }),
        input_neighbors::create_overlay(data, seed),
    ];
    diagnostics.extend(class_separation::list_diagnostics(data, context, get_visible_coordinates));
    diagnostics
}

fn plot_scores(scores: &Scores, row_count: usize) -> Chart {
    let mut items = vec![
        ("Trustworthiness".into(), scores.trustworthiness),
        ("Continuity".into(), scores.continuity),
        ("k-NN recall".into(), scores.neighbor_recall),
    ];
    let mut caption = format!("Of the axes on show, with {} neighbours; 1 is best.", scores.neighbor_count);
    if let Some(separation) = scores.separation
        && let Some(column) = &scores.separation_column
    {
        items.push((format!("Silhouette: {}", truncate_text(column, 12)), separation));
        caption += &format!(" The silhouette is the separation of “{}”.", truncate_text(column, 30));
    }
    if scores.query_count < row_count {
        caption += &format!(
            " {} random rows are scored against all {}.",
            format_thousands(scores.query_count),
            format_thousands(row_count)
        );
    }
    Ranking::new("", items, |score| format!("{score:.3}"))
        .into_chart_data()
        .with_caption(caption)
        .with_number("trustworthiness", scores.trustworthiness)
        .with_number("kept", scores.neighbor_recall)
        .with_number("stress", scores.stress)
        .with_optional_number("separation", scores.separation)
}

fn plot_recall_curve(scores: Scores) -> Chart {
    let line = Line::from_sequence("Recall", LineStyle::Solid, 1, scores.recall_curve.0);
    ChartData::Series(Series::new("Number of neighbours, k", "Recall", vec![line]))
        .with_caption("The share of neighbours kept: local structure on the left, global on the right.")
}
