//! Charts of pairwise distances: the heatmap of a distance matrix, and the Shepard diagram.

use crate::algorithms::manifold::stress::{STRESS_SAMPLE_SIZE, estimate_stress, sample_distance_pairs};
use crate::algorithms::neighbors::Distances;
use crate::base::format::{format_significant, format_thousands};
use crate::diagnostics::heatmap::{format_subset_note, sample_evenly};
use crate::diagnostics::{Chart, ChartData, LazyDiagnostic, Line, LineStyle, Series, Space, heatmap};
use crate::linalg::{self, Matrix, top_k_indices, vector};
use crate::preprocessing::PreparedData;

/// The 1,770 pairs among this many rows are as many dots as a small chart can show.
const SHEPARD_SAMPLE_SIZE: usize = 60;
pub(crate) const INPUT_DISTANCE_TITLE: &str = "Input distance";

/// Returns the heatmap of the precomputed `distances` of `data`, or of its similarities if it has any. It replaces the
/// input scatter plot.
pub(crate) fn create_distance_heatmap<'a>(data: &'a PreparedData, distances: &'a Matrix) -> LazyDiagnostic<'a> {
    let (matrix, title, noun) = match &data.similarities {
        Some(similarities) => (&**similarities, "Similarity matrix", "similarity"),
        None => (distances, "Distance matrix", "distance"),
    };
    LazyDiagnostic::new(Space::Input.to_overlay_placement(true), "distances", title, move || {
        let rows = sample_evenly(distances.nrows());
        let row_names = data.row_names(&rows);
        let subset_note = format_subset_note(rows.len(), distances.nrows(), "rows");
        let cells = matrix.select_rows(&rows).select_columns(&rows);
        Ok(heatmap::create_heatmap(&cells, row_names.clone(), row_names)
            .with_caption(format!("The input is only the {noun} between each pair.{subset_note}")))
    })
}

/// Plots embedding distances against input `distances`, whose axis has `input_title`, for the pairs among a random sample of rows.
///
/// The caption states `stress`, followed by `stress_note`. The reference line is the isotonic regression if `nonmetric`,
/// and otherwise the diagonal.
pub(crate) fn build_shepard_chart(
    (distances, input_title): (&Distances, &'static str),
    embedding: &Matrix,
    (stress, stress_note): (f64, String),
    nonmetric: bool,
    seed: u64,
) -> Chart {
    let pairs = sample_distance_pairs(distances, embedding, SHEPARD_SAMPLE_SIZE, seed);
    let negated_distances: Vec<f64> = pairs.iter().map(|(input_distance, _)| -input_distance).collect();
    let sorted_pairs: Vec<_> =
        top_k_indices(&negated_distances, pairs.len()).into_iter().map(|index| pairs[index]).collect();
    let (input_distances, embedding_distances): (Vec<f64>, Vec<f64>) = sorted_pairs.iter().copied().unzip();
    let reference_line = if nonmetric {
        let mut disparities = embedding_distances;
        linalg::fit_isotonic(&mut disparities, |index| input_distances[index] == input_distances[index - 1]);
        Line::new("Isotonic regression", LineStyle::Reference, input_distances.into_iter().zip(disparities))
    } else {
        let (_, max_distance) = vector::find_min_max(&input_distances);
        Line::new("Identity", LineStyle::Reference, [(0.0, 0.0), (max_distance, max_distance)])
    };
    let lines = vec![Line::new("Pairs", LineStyle::Dots, sorted_pairs), reference_line];
    let subset_note = format_subset_note(SHEPARD_SAMPLE_SIZE, distances.row_count(), "rows, pair by pair");
    ChartData::Series(Series::new(input_title, "Embedding distance", lines))
        .with_caption(format!("Stress {}{stress_note}; 0 is perfect.{subset_note}", format_significant(stress)))
        .with_number("stress", stress)
}

/// Returns the Shepard diagram of an `embedding` whose stress is not known, and is estimated on a random sample of rows.
pub(crate) fn build_shepard_chart_with_sampled_stress(distances: &Distances, embedding: &Matrix, seed: u64) -> Chart {
    let stress_note = if distances.row_count() > STRESS_SAMPLE_SIZE {
        format!(" among {} random rows", format_thousands(STRESS_SAMPLE_SIZE))
    } else {
        String::new()
    };
    build_shepard_chart(
        (distances, INPUT_DISTANCE_TITLE),
        embedding,
        (estimate_stress(distances, embedding, seed), stress_note),
        false,
        seed,
    )
}
