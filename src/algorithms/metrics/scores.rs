//! Quality scores, which compare the distances in an embedding, and their ranks, with those in the input.

use serde::Serialize;

use crate::algorithms::metrics::class_separation::compute_silhouette;
use crate::algorithms::metrics::input_distances::InputMatrix;
use crate::algorithms::neighbors::select_nearest_rows;
use crate::base::random;
use crate::linalg::{F64Array, Matrix, call_uninlined, get_column, vector};

/// The neighborhood size of trustworthiness, continuity and neighbor recall.
pub(crate) const NEIGHBOR_COUNT: usize = 10;
/// Query rows are sampled so that they form about this many pairs with all rows, within the two limits below.
const TARGET_PAIR_COUNT: usize = 20_000_000;
const MIN_QUERY_COUNT: usize = 300;
const MAX_QUERY_COUNT: usize = 2000;
/// The size of one block of distances, in entries.
const BLOCK_SIZE: usize = 4_000_000;
const MAX_CURVE_LENGTH: usize = 100;

/// How well an embedding preserves its input.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Scores {
    /// The number of rows that were scored, each against all rows.
    #[serde(rename = "rows")]
    pub query_count: usize,
    /// The neighborhood size.
    #[serde(rename = "neighbors")]
    pub neighbor_count: usize,
    /// 1 if every neighbor in the embedding is a neighbor in the input.
    pub trustworthiness: f64,
    /// 1 if every neighbor in the input is a neighbor in the embedding.
    pub continuity: f64,
    /// The fraction of the neighbors in the input that are neighbors in the embedding.
    #[serde(rename = "kept")]
    pub neighbor_recall: f64,
    /// The same fraction for neighborhoods of size 1, 2, ...
    #[serde(rename = "keptCurve")]
    pub recall_curve: F64Array,
    /// The normalized stress of the embedding multiplied by `scale`.
    pub stress: f64,
    /// The factor that minimizes `stress`.
    pub scale: f64,
    /// The mean silhouette of the classes in the embedding.
    pub separation: Option<f64>,
    /// The name of the column that holds those classes.
    pub separation_column: Option<String>,
    /// For a generated set, the largest absolute rank correlation of an axis with the true position.
    pub position_correlation: Option<f64>,
    /// For a generated set with noise, the RMS distance of the reconstructed rows from the true shape, over that of the
    /// input rows.
    pub shape_distance_ratio: Option<f64>,
}

impl Scores {
    /// Scores `embedding` against `input`. For a large input, the rows that `seed` samples are each ranked against all
    /// rows, so every score estimates that of the whole input.
    ///
    /// `class_indices` holds each row's class, counted from 0 without gaps. The caller sets the last three fields.
    pub(crate) fn compute(
        input: InputMatrix,
        embedding: &Matrix,
        class_indices: Option<&[Option<usize>]>,
        seed: u64,
    ) -> Self {
        let row_count = embedding.nrows();
        let max_query_count = (TARGET_PAIR_COUNT / row_count).clamp(MIN_QUERY_COUNT, MAX_QUERY_COUNT);
        let queries = random::sample_indices(row_count, max_query_count, seed);
        let neighbor_count = NEIGHBOR_COUNT.min((row_count - 1) / 2).max(1);
        let curve_length = MAX_CURVE_LENGTH.min(row_count - 1);
        let class_count = class_indices.unwrap_or_default().iter().flatten().max().map_or(0, |class| class + 1);

        let mut totals = Totals { shared_neighbor_counts: vec![0.0; curve_length], ..Totals::default() };
        let mut silhouettes = Vec::new();
        for block in queries.chunks(BLOCK_SIZE.div_ceil(row_count)) {
            let input_block = input.measure_distances(block);
            let embedding_block = InputMatrix::Dense(embedding).measure_distances(block);
            for (index, &row) in block.iter().enumerate() {
                call_uninlined(|| {
                    let embedding_distances = get_column(&embedding_block, index);
                    totals.add_row(row, get_column(&input_block, index), embedding_distances, neighbor_count);
                    if let Some(class_indices) = class_indices {
                        silhouettes.extend(compute_silhouette(row, embedding_distances, class_indices, class_count));
                    }
                });
            }
        }

        let get_recall = |k: usize| vector::sum(&totals.shared_neighbor_counts[..k]) / (queries.len() * k) as f64;
        let max_penalty =
            (queries.len() * neighbor_count) as f64 * (2 * row_count - 3 * neighbor_count - 1).max(1) as f64 / 2.0;
        let input_norm = totals.input_sum_of_squares.sqrt().max(f64::MIN_POSITIVE);
        let embedding_norm = totals.embedding_sum_of_squares.sqrt().max(f64::MIN_POSITIVE);
        let cosine = totals.sum_of_products / input_norm / embedding_norm;
        Self {
            query_count: queries.len(),
            neighbor_count,
            trustworthiness: 1.0 - totals.intrusion_penalty / max_penalty,
            continuity: 1.0 - totals.extrusion_penalty / max_penalty,
            neighbor_recall: get_recall(neighbor_count),
            recall_curve: (1..=curve_length).map(get_recall).collect(),
            stress: (1.0 - cosine * cosine).max(0.0).sqrt(),
            scale: cosine * input_norm / embedding_norm,
            separation: (!silhouettes.is_empty()).then(|| vector::mean(&silhouettes)),
            separation_column: None,
            position_correlation: None,
            shape_distance_ratio: None,
        }
    }
}

/// Sums over the query rows.
#[derive(Default)]
struct Totals {
    /// Entry k counts the pairs that first become neighbors in both spaces at k + 1 neighbors.
    shared_neighbor_counts: Vec<f64>,
    intrusion_penalty: f64,
    extrusion_penalty: f64,
    input_sum_of_squares: f64,
    embedding_sum_of_squares: f64,
    sum_of_products: f64,
}

impl Totals {
    /// Adds query `row`, given its distances to all rows in both spaces.
    fn add_row(&mut self, row: usize, input_distances: &[f64], embedding_distances: &[f64], neighbor_count: usize) {
        let input_neighbors = select_nearest_rows(input_distances, row, self.shared_neighbor_counts.len());
        let embedding_neighbors = select_nearest_rows(embedding_distances, row, self.shared_neighbor_counts.len());
        let find_rank = |neighbors: &[usize], other: usize| neighbors.iter().position(|&neighbor| neighbor == other);
        // Sums how far the nearest of `neighbors` rank beyond `neighbor_count` in the reference space.
        let sum_excess_ranks = |neighbors: &[usize], reference_neighbors: &[usize], reference_distances: &[f64]| {
            let get_excess_rank = |&other: &usize| {
                let rank = find_rank(reference_neighbors, other)
                    .unwrap_or_else(|| count_nearer_rows(reference_distances, row, other));
                (rank + 1).saturating_sub(neighbor_count) as f64
            };
            neighbors[..neighbor_count].iter().map(get_excess_rank).sum::<f64>()
        };
        self.intrusion_penalty += sum_excess_ranks(&embedding_neighbors, &input_neighbors, input_distances);
        self.extrusion_penalty += sum_excess_ranks(&input_neighbors, &embedding_neighbors, embedding_distances);
        for (input_rank, &other) in input_neighbors.iter().enumerate() {
            if let Some(embedding_rank) = find_rank(&embedding_neighbors, other) {
                self.shared_neighbor_counts[input_rank.max(embedding_rank)] += 1.0;
            }
        }
        self.input_sum_of_squares += vector::dot(input_distances, input_distances);
        self.embedding_sum_of_squares += vector::dot(embedding_distances, embedding_distances);
        self.sum_of_products += vector::dot(input_distances, embedding_distances);
    }
}

/// Returns the rank, from 0, of `other_row` among the neighbors of `query_row`, which has these `distances` to all
/// rows. Ties are broken by row index.
fn count_nearer_rows(distances: &[f64], query_row: usize, other_row: usize) -> usize {
    let threshold = distances[other_row];
    let (earlier_distances, later_distances) = distances.split_at(other_row);
    let count = earlier_distances.iter().filter(|&&distance| distance <= threshold).count()
        + later_distances.iter().filter(|&&distance| distance < threshold).count();
    let is_query_counted = (distances[query_row], query_row) < (threshold, other_row);
    count - usize::from(is_query_counted)
}
