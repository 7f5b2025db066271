//! Charts of locally linear embedding: its eigenvalues, and one row's reconstruction weights.

use crate::algorithms::manifold::Lle;
use crate::base::format::{format_significant, truncate_text};
use crate::diagnostics::{Chart, ChartData, Line, LineStyle, Series};

pub(crate) fn build_eigenvalue_chart(lle: &Lle) -> Chart {
    let line = Line::from_sequence("Eigenvalue", LineStyle::Dots, 1, lle.eigenvalues().iter().copied());
    let error = lle.reconstruction_error();
    ChartData::Series(Series { logarithmic: true, ..Series::new("Component", "Eigenvalue", vec![line]) })
        .with_caption(format!(
            "Each is one axis's reconstruction error; those in use sum to {}.",
            format_significant(error)
        ))
        .with_number("cost", error)
}

/// Plots the weights with which `row` is reconstructed from its neighbors.
pub(crate) fn build_weight_chart(lle: &Lle, row: usize, row_name: &str) -> Chart {
    const HINT: &str = "Click another point to see its own.";
    let line = Line::from_sequence("Weight", LineStyle::Bars, 1, lle.graph.get_row_weights(row).iter().copied());
    ChartData::Series(Series::new("Neighbour, nearest first", "Weight", vec![line]))
        .with_caption(format!("{} as an average of its neighbours. {HINT}", truncate_text(row_name, 40)))
        .with_hint(HINT)
}
