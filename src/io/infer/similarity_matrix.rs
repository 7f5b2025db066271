//! Recognizing a matrix of correlations, covariances or similarities.

use crate::base::{Message, SimilarityKind};
use crate::io::read_options::ReadOptions;
use crate::io::report::ReadReport;
use crate::linalg::{CholeskySolver, Matrix};
use crate::table::{Action, Note, Severity, Table, TableKind};

/// The diagonal of correlations, and that of percentages.
const CONSTANT_DIAGONALS: [f64; 2] = [1.0, 100.0];
/// The relative error of an entry that is due to rounding.
const ROUNDING_TOLERANCE: f64 = 1e-3;
/// With a constant diagonal, entries (i, j) and (j, i) may differ by this fraction of it.
const CONSTANT_DIAGONAL_SYMMETRY_TOLERANCE: f64 = 0.01;
/// A rounded covariance matrix is positive definite once its diagonal is raised by this fraction.
const DEFINITENESS_TOLERANCE: f64 = 0.05;
/// Definiteness is checked on at most this many leading rows and columns, since it takes cubic time.
const MAX_FACTORIZED_SIZE: usize = 300;

/// The entries of a file that may be a similarity matrix.
pub struct SquareMatrix<'a> {
    pub names: &'a [String],
    /// Whether the rows and the columns have the same names.
    pub has_matching_names: bool,
    /// Returns entry (i, j), or NaN if it is missing.
    pub get_entry: &'a dyn Fn(usize, usize) -> f64,
}

/// Returns `matrix` as a table of similarities if its entries show it to be one, or if `is_forced`.
pub fn convert_similarities(matrix: &SquareMatrix, is_forced: bool, report: &mut ReadReport) -> Option<Table> {
    let size = matrix.names.len();
    let has_diagonal = (0..size).any(|i| !(matrix.get_entry)(i, i).is_nan());
    let is_zero_padded = matrix.is_zero_padded();
    let get_entry = |i: usize, j: usize| match (matrix.get_entry)(i, j) {
        _ if i == j && !has_diagonal => 1.0,
        0.0 if is_zero_padded => (matrix.get_entry)(j, i),
        entry if entry.is_nan() => (matrix.get_entry)(j, i),
        entry => entry,
    };
    let completed = SquareMatrix { get_entry: &get_entry, ..*matrix };
    // Without the diagonal, only a negative entry tells correlations from distances.
    let kind = completed
        .infer_kind()
        .filter(|&kind| has_diagonal || (kind == SimilarityKind::Correlation && completed.has_negative_entry()))
        .or(is_forced.then_some(SimilarityKind::Similarity));
    let Some(kind) = kind else {
        if matrix.has_matching_names && matrix.is_symmetric() {
            let action = Action::set_option("Read as similarities", "similarities", true);
            report.add_note(Note::new(Severity::Doubt, Message::SimilaritiesSuggested).with_action(action));
        }
        return None;
    };
    let entries: Vec<f64> = (0..size * size).map(|index| get_entry(index / size, index % size)).collect();
    let table = Table::from_distances(&entries, Some(matrix.names)).ok()?;
    let action = Action::set_option("Read as an ordinary table", "similarities", false);
    report.add_note(Note::new(Severity::Notice, Message::ReadAsSimilarities { kind }).with_action(action));
    Some(Table { table_kind: TableKind::Similarities, ..table })
}

/// Returns whether `options` let a matrix be read as similarities.
pub fn allows_similarities(options: &ReadOptions) -> bool {
    options.is_similarity_matrix.unwrap_or(!options.is_version_1 && options.is_distance_matrix != Some(true))
}

impl SquareMatrix<'_> {
    /// Returns the pairs (i, j) with j < i.
    fn iter_pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        (0..self.names.len()).flat_map(|i| (0..i).map(move |j| (i, j)))
    }

    /// Returns whether the triangles are equal and not all zero, and the diagonal is not zero as for distances.
    fn is_symmetric(&self) -> bool {
        self.iter_pairs().all(|(i, j)| (self.get_entry)(i, j) == (self.get_entry)(j, i))
            && self.iter_pairs().any(|(i, j)| (self.get_entry)(i, j) != 0.0)
            && (0..self.names.len()).any(|i| (self.get_entry)(i, i) > 0.0)
    }

    fn has_negative_entry(&self) -> bool {
        self.iter_pairs().any(|(i, j)| (self.get_entry)(i, j) < 0.0)
    }

    /// Returns whether one triangle is all zeros, and the other is not a pattern of only zeros and ones.
    fn is_zero_padded(&self) -> bool {
        let has_one_triangle = |get_entry: &dyn Fn(usize, usize) -> f64| {
            self.iter_pairs().all(|(i, j)| get_entry(j, i) == 0.0)
                && self.iter_pairs().any(|(i, j)| ![0.0, 1.0].contains(&get_entry(i, j)))
        };
        has_one_triangle(self.get_entry) || has_one_triangle(&|i, j| (self.get_entry)(j, i))
    }

    fn infer_kind(&self) -> Option<SimilarityKind> {
        let diagonal: Vec<f64> = (0..self.names.len()).map(|i| (self.get_entry)(i, i)).collect();
        let constant = CONSTANT_DIAGONALS
            .into_iter()
            .find(|constant| diagonal.iter().all(|entry| (entry / constant - 1.0).abs() <= ROUNDING_TOLERANCE));
        if !diagonal.iter().all(|&entry| entry > 0.0) || !(constant.is_some() || self.has_matching_names) {
            return None;
        }
        let get_scale = |i: usize, j: usize| diagonal[i].sqrt() * diagonal[j].sqrt();
        let is_valid = |(i, j): (usize, usize)| {
            let entry = (self.get_entry)(i, j);
            let tolerance = match constant {
                Some(constant) => CONSTANT_DIAGONAL_SYMMETRY_TOLERANCE * constant,
                None => ROUNDING_TOLERANCE * (entry.abs() + ROUNDING_TOLERANCE * get_scale(i, j)),
            };
            // A pair that is missing in both triangles is named when the matrix is preprocessed.
            entry.is_nan()
                || (entry.abs() <= (1.0 + ROUNDING_TOLERANCE) * get_scale(i, j)
                    && (entry - (self.get_entry)(j, i)).abs() <= tolerance)
        };
        // An identity matrix is a table of one-hot rows.
        if !self.iter_pairs().all(is_valid) || !self.iter_pairs().any(|(i, j)| (self.get_entry)(i, j).abs() > 0.0) {
            return None;
        }
        match constant {
            Some(1.0) => Some(SimilarityKind::Correlation),
            Some(_) => Some(SimilarityKind::Similarity),
            None => {
                let size = diagonal.len().min(MAX_FACTORIZED_SIZE);
                let correlations = Matrix::from_fn(size, size, |i, j| {
                    if i == j { 1.0 + DEFINITENESS_TOLERANCE } else { (self.get_entry)(i, j) / get_scale(i, j) }
                });
                CholeskySolver::new(&correlations).map(|_| SimilarityKind::Covariance)
            }
        }
    }
}
