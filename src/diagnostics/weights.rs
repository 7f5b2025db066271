//! Matrices of variables by components: ranked bars of the largest entries, and the full table.

use crate::base::Result;
use crate::base::format::make_numbered_names;
use crate::diagnostics::chart_data::{HeatmapRanking, TableColumn};
use crate::diagnostics::heatmap::select_names;
use crate::diagnostics::{Chart, ChartData, DiagnosticContext, Heatmap, LazyDiagnostic, Placement, Section};
use crate::linalg::{Matrix, RowMajorMatrix, get_column, top_k_indices};
use crate::preprocessing::{Input, PreparedData};

pub const SECTION: Placement = Placement::Section(Section::Loadings);
pub const TABLE_ID: &str = "loadings-table";
/// Per plotted component. It exceeds the number of bars that fit on a screen.
const MAX_RANKED_ROW_COUNT: usize = 100;
/// API callers get this many leading components, whichever are plotted.
const LEADING_COMPONENT_COUNT: usize = 5;

/// Returns the name of each row of a model's loadings: features, terms, or the rows of a similarity matrix.
pub fn list_variable_names(data: &PreparedData) -> Vec<String> {
    match &data.input {
        Input::Documents(documents) => documents.terms.clone(),
        Input::Distances(_) => (0..data.table_rows.len()).map(|row| data.row_name(row)).collect(),
        Input::Features(features) => features.names(),
    }
}

/// Plots the entries of `weights` with the largest magnitudes, separately for each plotted component. A component's name
/// is `prefix` and its number.
pub fn plot_ranked_weights(
    context: &DiagnosticContext,
    variable_names: &[String],
    weights: &Matrix,
    prefix: &str,
) -> ChartData {
    let mut components: Vec<usize> = (0..weights.ncols().min(LEADING_COMPONENT_COUNT)).collect();
    let mut ranked_columns = Vec::new();
    let mut rows = Vec::new();
    for &component in &context.projection_axes {
        if component < LEADING_COMPONENT_COUNT {
            ranked_columns.push(component);
        } else {
            ranked_columns.push(components.len());
            components.push(component);
        }
        let magnitudes: Vec<f64> = get_column(weights, component).iter().map(|weight| weight.abs()).collect();
        rows.extend(top_k_indices(&magnitudes, MAX_RANKED_ROW_COUNT));
    }
    rows.sort_unstable();
    rows.dedup();
    let cells = context.orient_columns(weights.select_rows(&rows)).select_columns(&components);
    ChartData::Heatmap(Heatmap {
        cells: RowMajorMatrix::from(&cells),
        row_labels: select_names(variable_names, &rows),
        column_labels: components.iter().map(|component| format!("{prefix}{}", component + 1)).collect(),
        ranking: Some(HeatmapRanking {
            columns: ranked_columns,
            max_row_count: MAX_RANKED_ROW_COUNT,
            total_row_count: weights.nrows(),
        }),
    })
}

/// The columns of one quantity in a table.
pub struct ColumnGroup<'a> {
    /// Such as "loading".
    pub quantity: &'static str,
    /// A component's name is this and its number.
    pub prefix: &'a str,
    /// Variables by components. A quantity that has a sign is passed through `DiagnosticContext::orient_columns`.
    pub values: Matrix,
}

/// Returns a table with a row per entry of `variable_names`, and `groups` side by side.
pub fn create_table(variable_names: Vec<String>, groups: &[ColumnGroup]) -> ChartData {
    let mut columns = Vec::new();
    let mut values = Vec::new();
    for group in groups {
        let names = make_numbered_names(group.prefix, group.values.ncols());
        columns.extend(names.into_iter().map(|name| TableColumn { name, quantity: group.quantity }));
        values.extend_from_slice(group.values.as_slice());
    }
    let cells = RowMajorMatrix::from(&Matrix::from_vec(variable_names.len(), columns.len(), values));
    ChartData::Table { row_labels: variable_names, columns, cells }
}

/// A model that lists this card fills the Loadings section itself. Any other model with loadings gets the default cards.
pub fn create_table_card<'a>(build_chart: impl Fn() -> Result<Chart> + 'a) -> LazyDiagnostic<'a> {
    LazyDiagnostic::new(SECTION, TABLE_ID, "Loadings table", build_chart)
}
