//! The first card of the worked example: the table's own values, which the page lets the user edit.

use serde::Serialize;

use crate::base::format::{format_count, format_thousands};
use crate::diagnostics::worked_example::{CORNER_LENGTH, MAX_FULL_LENGTH};
use crate::diagnostics::{Chart, ChartData, LazyDiagnostic, Placement, Section};
use crate::linalg::{Matrix, RowMajorMatrix};
use crate::params::Control;
use crate::preprocessing::{PreparedData, PreprocessingOptions};
use crate::table::{Role, Table, TableKind};

pub const DIAGNOSTIC_ID: &str = "worked-data";
const PLACEMENT: Placement = Placement::Section(Section::WorkedExample);

/// At most this many clicked or edited rows are added below the corner.
const MAX_EXTRA_ROW_COUNT: usize = 6;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CellGrid {
    /// The table row of each row.
    pub rows: Vec<usize>,
    pub row_labels: Vec<String>,
    pub column_labels: Vec<String>,
    /// The name of each column in the table. In a symmetric matrix, its label is that of its row.
    pub column_names: Vec<String>,
    /// Before any preprocessing. NaN is a missing value.
    pub cells: RowMajorMatrix,
    /// `cells` before they were edited.
    pub original_cells: RowMajorMatrix,
    /// Whether the columns stand for the same samples as the rows, so that an edit also sets the opposite entry.
    pub is_symmetric: bool,
}

/// Inserts the card before the first step of the worked example in `diagnostics`, if there is one. A typed table has
/// no other editor, so it always gets the card, and its section comes first.
pub fn insert_card<'a>(diagnostics: &mut Vec<LazyDiagnostic<'a>>, data: &'a PreparedData, focused_rows: &[usize]) {
    let index = match get_typed_limits(&data.table) {
        Some(_) => Some(0),
        None => diagnostics.iter().position(|diagnostic| diagnostic.placement == PLACEMENT),
    };
    let table_rows = focused_rows.iter().map(|&row| data.table_rows[row]).collect();
    if let (Some(index), Some(card)) = (index, create_card(&data.table, data.options.clone(), table_rows)) {
        diagnostics.insert(index, card);
    }
}

/// Returns `None` if `table` has no numeric feature. `focused_rows` are table rows.
pub fn create_card(
    table: &Table,
    options: PreprocessingOptions,
    focused_rows: Vec<usize>,
) -> Option<LazyDiagnostic<'_>> {
    let has_numbers = table.columns_with_role(Role::Feature).any(|column| column.numbers().is_some());
    has_numbers.then(|| {
        LazyDiagnostic::new(PLACEMENT, DIAGNOSTIC_ID, "The table", move || {
            Ok(build_chart(table, &options, &focused_rows))
        })
    })
}

/// Returns the largest numbers of rows and features, if the user typed `table`.
pub fn get_typed_limits(table: &Table) -> Option<(usize, usize)> {
    table.params.iter().find_map(|param| match param.control {
        Control::Table { max_row_count, max_feature_count } => Some((max_row_count, max_feature_count)),
        _ => None,
    })
}

/// Returns all of `indices` if there are at most `max_count`, and otherwise the first `CORNER_LENGTH`.
fn select_corner(indices: &[usize], max_count: usize) -> Vec<usize> {
    indices[..if indices.len() > max_count { CORNER_LENGTH } else { indices.len() }].to_vec()
}

fn build_chart(table: &Table, options: &PreprocessingOptions, focused_rows: &[usize]) -> Chart {
    let typed_limits = get_typed_limits(table);
    let matrix_columns = table.list_symmetric_columns();
    let is_symmetric = !matrix_columns.is_empty();
    let is_excluded = options.build_exclusion_mask(table.row_count());
    let included_rows: Vec<usize> = (0..table.row_count()).filter(|&row| !is_excluded[row]).collect();

    let mut rows = select_corner(&included_rows, typed_limits.map_or(MAX_FULL_LENGTH, |(max_count, _)| max_count));
    let mut is_extra = vec![false; table.row_count()];
    let candidates = focused_rows.iter().copied().chain(table.edited_cells.iter().map(|cell| cell.row));
    let mut extra_count = 0;
    for row in candidates {
        if extra_count < MAX_EXTRA_ROW_COUNT && is_excluded.get(row) == Some(&false) && !rows.contains(&row) {
            extra_count += usize::from(!std::mem::replace(&mut is_extra[row], true));
        }
    }
    rows.extend((0..table.row_count()).filter(|&row| is_extra[row]));

    let features = table.list_numeric_features();
    let columns = if is_symmetric {
        rows.iter().map(|&row| matrix_columns[row]).collect()
    } else {
        select_corner(&features, MAX_FULL_LENGTH)
    };
    let cells = Matrix::from_fn(rows.len(), columns.len(), |i, j| {
        table.columns[columns[j]].numbers().unwrap_or_default()[rows[i]]
    });
    let original_cells = cells.map_with_location(|i, j, value| {
        let edit = table.edited_cells.iter().find(|cell| cell.row == rows[i] && cell.column_index == columns[j]);
        edit.map_or(value, |cell| cell.original_value)
    });

    let mut caption = match typed_limits {
        Some((max_row_count, max_feature_count)) => format!(
            "Type in any cell, or paste from a spreadsheet. Up to {max_row_count} × {max_feature_count} numbers."
        ),
        None => "Click a cell and type, to see what would change.".into(),
    };
    if is_symmetric {
        let noun = if table.table_kind == TableKind::Distances { "distance" } else { "similarity" };
        caption += &format!(" A {noun} changes in both directions.");
    } else if columns.len() < features.len() {
        caption += &format!(" Shows the first {} of {}.", columns.len(), format_count(features.len(), "column"));
    }
    if rows.len() < included_rows.len() {
        let total = format_thousands(included_rows.len());
        caption += &format!(" Shows {} of {total} rows; click a point to add its row.", rows.len());
    }
    ChartData::Cells(CellGrid {
        row_labels: rows.iter().map(|&row| table.row_name(row)).collect(),
        column_labels: columns.iter().map(|&index| table.get_column_label(index)).collect(),
        column_names: columns.iter().map(|&index| table.columns[index].name.clone()).collect(),
        cells: RowMajorMatrix::from(&cells),
        original_cells: RowMajorMatrix::from(&original_cells),
        rows,
        is_symmetric,
    })
    .with_caption(caption)
    .with_number("edited", table.iter_edited_cells().count() as f64)
}
