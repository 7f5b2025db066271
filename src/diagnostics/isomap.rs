//! Charts of Isomap: a shortest path over its graph, and the Shepard diagram of its geodesic distances.

use crate::algorithms::manifold::Isomap;
use crate::algorithms::manifold::stress::estimate_stress;
use crate::base::format::{format_significant, truncate_text};
use crate::diagnostics::{Chart, DiagnosticContext, Emphasis, LazyDiagnostic, Mark, Space, distances};
use crate::preprocessing::PreparedData;

/// Compares the geodesic distances among the landmarks of `isomap` with their embedding distances.
pub(crate) fn build_geodesic_shepard_chart(isomap: &Isomap, seed: u64) -> Chart {
    let landmark_embedding = isomap.embedding().select_rows(&isomap.landmark_rows);
    let stress = estimate_stress(&isomap.landmark_distances, &landmark_embedding, seed);
    let stress_note = format!(" among {} landmarks", isomap.landmark_rows.len());
    distances::build_shepard_chart(
        (&isomap.landmark_distances, "Geodesic distance"),
        &landmark_embedding,
        (stress, stress_note),
        false,
        seed,
    )
}

/// Draws the shortest path between the last two focused rows. `Isomap::distant_rows` supplies any missing endpoint.
pub(crate) fn create_path_overlay<'a>(
    space: Space,
    isomap: &'a Isomap,
    data: &'a PreparedData,
    context: &'a DiagnosticContext,
) -> LazyDiagnostic<'a> {
    const HINT: &str = "Click one point and Shift-click another to join them.";
    let id = if space == Space::Input { "path" } else { "path-projected" };
    LazyDiagnostic::new(space.to_overlay_placement(true), id, "Geodesic path", move || {
        let endpoints = [&isomap.distant_rows, context.focused_rows.as_slice()].concat();
        let start_row = endpoints[endpoints.len() - 2];
        let end_row = endpoints[endpoints.len() - 1];
        let path = isomap.graph.find_shortest_path(start_row, end_row);
        let points = if space == Space::Input { &data.expect_features().centered } else { isomap.embedding() };
        let geometry = space.plot_marks(vec![Mark::Path {
            points: context.select_visible_axes(space, &points.select_rows(&path.rows)),
            emphasis: Emphasis::Result,
            dotted: true,
        }]);
        let chart = match space {
            Space::Input => {
                let start_name = truncate_text(&data.row_name(start_row), 20);
                let end_name = truncate_text(&data.row_name(end_row), 20);
                geometry.with_caption(format!(
                    "{start_name} to {end_name}: geodesic distance {}.",
                    format_significant(path.length)
                ))
            }
            Space::Projection => geometry.with_caption(HINT).with_hint(HINT),
        };
        Ok(chart.with_number("length", path.length))
    })
}
