//! Each row's nearest neighbors in the input space, for every kind of input.

use crate::algorithms::metrics::scores::NEIGHBOR_COUNT;
use crate::algorithms::neighbors::{Metric, select_nearest_rows};
use crate::base::{Message, Result, random};
use crate::diagnostics::{LazyDiagnostic, Mark, Space};
use crate::linalg::get_column;
use crate::preprocessing::{Input, PreparedData};

/// Documents are sampled down to this count, because their only search compares every pair.
const MAX_DOCUMENT_COUNT: usize = 3000;
const HOVER_HINT: &str = "Point at a row to see its neighbours in the data.";

pub(super) struct InputNeighbors {
    /// The prepared rows that were searched, ascending.
    pub rows: Vec<usize>,
    /// The neighbors of each of `rows`, as indices into `rows`.
    pub neighbor_lists: Vec<Vec<usize>>,
    pub warnings: Vec<Message>,
}

impl InputNeighbors {
    pub fn find(data: &PreparedData, seed: u64) -> Result<Self> {
        let row_count = data.table_rows.len();
        let neighbor_count = NEIGHBOR_COUNT.min(row_count - 1);
        let rows: Vec<usize> = match data.input {
            Input::Documents(_) => random::sample_indices(row_count, MAX_DOCUMENT_COUNT, seed),
            _ => (0..row_count).collect(),
        };
        if data.features().is_some() {
            let neighbors = data.find_neighbors(Metric::Euclidean, neighbor_count, seed)?;
            let neighbor_lists = neighbors
                .iter_neighbor_lists(neighbor_count)
                .map(|list| list.iter().map(|neighbor| neighbor.row).collect())
                .collect();
            return Ok(Self { rows, neighbor_lists, warnings: neighbors.list_warnings() });
        }
        let distances = data.get_distances(Metric::Euclidean)?.compute_submatrix(&rows);
        let neighbor_lists = (0..rows.len())
            .map(|index| select_nearest_rows(get_column(&distances, index), index, neighbor_count))
            .collect();
        let mut warnings = Vec::new();
        if rows.len() < row_count {
            warnings.push(Message::NeighborsAmongSampledDocuments { document_count: rows.len() });
        }
        Ok(Self { rows, neighbor_lists, warnings })
    }

    /// Returns the neighbors of prepared `row` as prepared rows. There are none if it was not searched.
    fn list_neighbors(&self, row: usize) -> impl Iterator<Item = usize> {
        let neighbors = self.rows.binary_search(&row).map_or(&[][..], |index| &self.neighbor_lists[index]);
        neighbors.iter().map(|&index| self.rows[index])
    }
}

/// Returns the overlay that links the hovered point of the projection to its neighbors in the input space.
pub fn create_overlay(data: &PreparedData, seed: u64) -> LazyDiagnostic<'_> {
    LazyDiagnostic::new(
        Space::Projection.to_overlay_placement(false),
        "true-neighbours",
        "Nearest neighbours",
        move || {
            let neighbors = InputNeighbors::find(data, seed)?;
            let links = Mark::from_adjacency_lists(
                (0..data.table_rows.len()).map(|row| neighbors.list_neighbors(row)),
                &[],
                false,
            );
            let warnings: String = neighbors.warnings.iter().map(Message::to_string).collect();
            Ok(Space::Projection
                .plot_marks(vec![links])
                .with_caption(format!("{HOVER_HINT} {warnings}"))
                .with_hint(HOVER_HINT))
        },
    )
}
