//! The overlay that draws a neighbor graph on a scatter plot.

use crate::algorithms::neighbors::AnchorGraph;
use crate::diagnostics::{LazyDiagnostic, Mark, Space};

/// With more rows than this, the edges would cover the plot, so they are not all drawn at once.
const MAX_FULLY_DRAWN_ROW_COUNT: usize = 5000;

/// `edge_weights` has one value per edge, or is empty. The overlay is initially visible only on the input plot, and only
/// if it has weights. `hint` is the whole caption, and may be empty.
pub(crate) fn create_graph_overlay<'a>(
    space: Space,
    graph: &'a AnchorGraph,
    edge_weights: &'a [f64],
    hint: &'static str,
) -> LazyDiagnostic<'a> {
    let id = if space == Space::Input { "graph" } else { "graph-projected" };
    let placement = space.to_overlay_placement(space == Space::Input && !edge_weights.is_empty());
    LazyDiagnostic::new(placement, id, "Neighbour graph", move || {
        let neighbor_lists = graph.get_neighbor_lists();
        let neighbor_rows =
            neighbor_lists.iter().map(|neighbors| neighbors.iter().map(|neighbor| graph.anchor_rows[neighbor.row]));
        let edges =
            Mark::from_adjacency_lists(neighbor_rows, edge_weights, neighbor_lists.len() <= MAX_FULLY_DRAWN_ROW_COUNT);
        Ok(space.plot_marks(vec![edges]).with_caption(hint).with_hint(hint))
    })
}
