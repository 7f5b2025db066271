//! Recognizing a distance or similarity matrix, with or without names.

use crate::io::infer::similarity_matrix::{SquareMatrix, allows_similarities, convert_similarities};
use crate::io::infer::triangular_matrix::Triangle;
use crate::io::read_options::ReadOptions;
use crate::io::report::ReadReport;
use crate::table::{Column, Role, Table, TableKind};

pub use crate::io::infer::triangular_matrix::parse_triangular_matrix;

const MIN_SQUARE_ROW_COUNT: usize = 3;
const MAX_DIAGONAL_MAGNITUDE: f64 = 1e-6;
/// Entries (i, j) and (j, i) count as asymmetric if they differ by more than this fraction of the larger.
const SYMMETRY_TOLERANCE: f64 = 0.02;

/// Returns a table of distances or similarities, if the numeric columns among `all_columns` form such a matrix.
pub fn convert_square_matrix(all_columns: &[&Column], options: &ReadOptions, report: &mut ReadReport) -> Option<Table> {
    let table = convert_columns(all_columns, options, report);
    resolve_options(table.as_ref(), report);
    table
}

pub(super) fn allows_distances(options: &ReadOptions) -> bool {
    options.is_distance_matrix != Some(false) && options.is_similarity_matrix != Some(true)
}

/// Records which kind of matrix the file holds. `matrix` is `None` for an ordinary table.
pub(super) fn resolve_options(matrix: Option<&Table>, report: &mut ReadReport) {
    let kind = matrix.map(|table| table.table_kind);
    report.resolve_option("distances", kind == Some(TableKind::Distances));
    report.resolve_option("similarities", kind == Some(TableKind::Similarities));
}

/// Returns whether `headings` are `names`, apart from case and what R's `make.names` changes.
pub(super) fn are_same_names<'a>(names: &[String], headings: impl Iterator<Item = &'a str>) -> bool {
    let normalize = |name: &str| {
        name.trim_start_matches('X').replace(|character: char| !character.is_alphanumeric(), "").to_lowercase()
    };
    names.iter().map(|name| normalize(name)).eq(headings.map(normalize))
}

fn convert_columns(all_columns: &[&Column], options: &ReadOptions, report: &mut ReadReport) -> Option<Table> {
    let row_count = Some(all_columns.first()?.len()).filter(|&count| count >= MIN_SQUARE_ROW_COUNT)?;
    let numeric_columns: Vec<&Column> =
        all_columns.iter().copied().filter(|column| column.numbers().is_some()).collect();
    // One extra numeric column may hold the row names.
    let extra_column_count = numeric_columns.len().checked_sub(row_count).filter(|&count| count <= 1)?;
    let columns = &numeric_columns[extra_column_count..];
    let get_entry = &|i: usize, j: usize| columns[j].numbers().map_or(f64::NAN, |values| values[i]);
    let name_column = all_columns.first().filter(|first_column| first_column.name != columns[0].name);
    let names: &[String] = &(0..row_count)
        .map(|i| name_column.and_then(|column| column.format_cell(i)).unwrap_or_else(|| columns[i].name.clone()))
        .collect::<Vec<_>>();
    let headings = || columns.iter().map(|column| column.name.as_str());

    let matrix = SquareMatrix {
        names,
        has_matching_names: name_column.is_some() && are_same_names(names, headings()),
        get_entry,
    };
    if allows_similarities(options)
        && let Some(mut table) = convert_similarities(&matrix, options.is_similarity_matrix.is_some(), report)
    {
        let is_label = |column: &&&Column| column.categories().is_some() && table.column(&column.name).is_err();
        let labels: Vec<Column> = all_columns[1..]
            .iter()
            .filter(is_label)
            .map(|&column| Column { role: Role::Label, ..column.clone() })
            .collect();
        table.columns.extend(labels);
        return Some(table);
    }
    let matrix = SquareMatrix { has_matching_names: name_column.is_some() && headings().eq(names), ..matrix };
    allows_distances(options).then(|| convert_distances(&matrix, options.is_distance_matrix.is_some()))?
}

/// Returns `matrix` as a table of distances if its diagonal is zero or missing. Unless `is_forced`, it must also be
/// non-negative, and either have the same names on both axes, or be triangular, or be nearly symmetric.
fn convert_distances(matrix: &SquareMatrix, is_forced: bool) -> Option<Table> {
    let SquareMatrix { names, has_matching_names, get_entry } = *matrix;
    let row_count = names.len();
    if (0..row_count).any(|i| get_entry(i, i).abs() > MAX_DIAGONAL_MAGNITUDE) {
        return None;
    }
    let index_pairs = || (0..row_count).flat_map(|i| (0..row_count).map(move |j| (i, j)));
    // Some programs write one triangle and fill the other with zeros.
    let is_zero_only_in = |triangle: Triangle| {
        index_pairs().all(|(i, j)| {
            let is_in_triangle = (j > i) == (triangle == Triangle::Upper);
            i == j || is_in_triangle == (get_entry(i, j) == 0.0)
        })
    };
    let is_zero_padded =
        (has_matching_names || row_count > 4) && (is_zero_only_in(Triangle::Upper) || is_zero_only_in(Triangle::Lower));
    if !is_forced {
        let is_asymmetric = |&(i, j): &(usize, usize)| {
            (get_entry(i, j) - get_entry(j, i)).abs() > SYMMETRY_TOLERANCE * get_entry(i, j).max(get_entry(j, i))
        };
        let is_nearly_symmetric = 10 * index_pairs().filter(is_asymmetric).count() <= row_count * row_count;
        let has_negative_entry = index_pairs().any(|(i, j)| i != j && get_entry(i, j) < 0.0);
        if has_negative_entry || !(has_matching_names || is_zero_padded || is_nearly_symmetric) {
            return None;
        }
    }
    let entries = index_pairs().map(|(i, j)| get_entry(i, j));
    let distances: Vec<f64> =
        entries.map(|entry| if is_zero_padded && entry == 0.0 { f64::NAN } else { entry }).collect();
    Table::from_distances(&distances, Some(names)).ok()
}
