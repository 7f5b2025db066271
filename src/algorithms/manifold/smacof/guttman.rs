//! The Guttman transform in double precision, for metric and non-metric scaling.

use crate::linalg::pairwise::Measure;
use crate::linalg::{self, Matrix, get_column, get_column_mut, vector};

/// Two input distances that differ by at most this fraction have the same rank.
const TIE_TOLERANCE: f64 = 1e-10;
/// Added to an embedding distance before dividing by it. The offset between coincident points is zero, so any finite
/// ratio gives them the correct update.
const DISTANCE_EPSILON: f64 = 1e-200;

/// The upper triangle of the input distance matrix.
pub(super) struct CondensedDistances {
    /// The distances of the pairs (i, j) with i < j, ordered by j and then by i.
    values: Vec<f64>,
    sum_of_squares: f64,
    /// The pairs by ascending distance. `None` for metric scaling.
    ranked_pairs: Option<Vec<RankedPair>>,
}

struct RankedPair {
    rows: [u16; 2],
    /// Whether its distance equals that of the preceding pair, within `TIE_TOLERANCE`.
    is_tied: bool,
}

impl RankedPair {
    fn get_condensed_index(&self) -> usize {
        let [i, j] = self.rows.map(usize::from);
        j * (j - 1) / 2 + i
    }
}

/// `distances` is the condensed matrix of `row_count` rows, which must fit in `u16`.
fn rank_pairs(distances: &[f64], row_count: usize) -> Vec<RankedPair> {
    let mut pairs = Vec::with_capacity(distances.len());
    for j in 0..row_count as u16 {
        pairs.extend((0..j).map(|i| RankedPair { rows: [i, j], is_tied: false }));
    }
    pairs.sort_unstable_by_key(|pair| distances[pair.get_condensed_index()].to_bits());
    for rank in 1..pairs.len() {
        let previous = distances[pairs[rank - 1].get_condensed_index()];
        let current = distances[pairs[rank].get_condensed_index()];
        pairs[rank].is_tied = current - previous <= TIE_TOLERANCE * current;
    }
    pairs
}

impl CondensedDistances {
    pub fn new(square_matrix: Matrix, nonmetric: bool) -> Self {
        let row_count = square_matrix.nrows();
        let values: Vec<f64> = (0..row_count).flat_map(|j| &get_column(&square_matrix, j)[..j]).copied().collect();
        // Freed before the ranking is allocated, to lower the peak memory use.
        drop(square_matrix);
        let ranked_pairs = nonmetric.then(|| rank_pairs(&values, row_count));
        Self { sum_of_squares: vector::dot(&values, &values), values, ranked_pairs }
    }

    /// Returns the Guttman transform of `embedding`, and the normalized stress of `embedding`.
    pub fn compute_guttman_transform(&self, embedding: &Matrix) -> (Matrix, f64) {
        let row_count = embedding.nrows();
        let disparities = self.ranked_pairs.as_ref().map(|pairs| self.compute_disparities(pairs, embedding));
        let mut remaining_targets = disparities.as_deref().unwrap_or(&self.values);
        let mut transformed = Matrix::zeros(row_count, embedding.ncols());
        let mut scratch = vec![0.0; row_count];
        let mut raw_stress = 0.0;
        for row in 1..row_count {
            let targets = remaining_targets.split_off(..row).expect("there is one target per pair");
            let distances = &mut scratch[..row];
            Measure::SquaredEuclidean.compute_to_point(embedding, &linalg::copy_row(embedding, row), distances);
            vector::map_in_place(distances, |squared_distance| squared_distance.sqrt());
            raw_stress += vector::compute_squared_distance(distances, targets);
            for (distance, target) in distances.iter_mut().zip(targets) {
                *distance = target / (*distance + DISTANCE_EPSILON);
            }
            let ratios = &*distances;
            for axis in 0..embedding.ncols() {
                let coordinates = get_column(embedding, axis);
                let coordinate = coordinates[row];
                let sums = get_column_mut(&mut transformed, axis);
                for ((sum, other), ratio) in sums.iter_mut().zip(coordinates).zip(ratios) {
                    *sum += ratio * (other - coordinate);
                }
                sums[row] +=
                    vector::sum_pair_terms(&coordinates[..row], ratios, |other, ratio| ratio * (coordinate - other));
            }
        }
        (transformed / row_count as f64, (raw_stress / self.sum_of_squares).sqrt())
    }

    /// Returns the isotonic regression of the embedding distances on the input distances, in condensed order, and
    /// scaled to the sum of squares of the input distances.
    fn compute_disparities(&self, ranked_pairs: &[RankedPair], embedding: &Matrix) -> Vec<f64> {
        let mut ranked_values = vec![0.0; ranked_pairs.len()];
        for axis in 0..embedding.ncols() {
            let coordinates = get_column(embedding, axis);
            for (squared_distance, pair) in ranked_values.iter_mut().zip(ranked_pairs) {
                let offset = coordinates[usize::from(pair.rows[0])] - coordinates[usize::from(pair.rows[1])];
                *squared_distance += offset.powi(2);
            }
        }
        vector::map_in_place(&mut ranked_values, |squared_distance| squared_distance.sqrt());
        linalg::fit_isotonic(&mut ranked_values, |rank| ranked_pairs[rank].is_tied);
        let scale = self.sum_of_squares.sqrt() / vector::norm(&ranked_values);
        let mut disparities = vec![0.0; ranked_pairs.len()];
        for (pair, value) in ranked_pairs.iter().zip(ranked_values) {
            disparities[pair.get_condensed_index()] = value * scale;
        }
        disparities
    }
}
