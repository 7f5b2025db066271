//! Recognizing a distance or similarity matrix of which the file has one triangle, with or without names.

use crate::base::number_parsing::{is_number, parse_number};
use crate::io::cells::{Cells, Row};
use crate::io::infer::distance_matrix::{allows_distances, are_same_names, resolve_options};
use crate::io::infer::similarity_matrix::{SquareMatrix, allows_similarities, convert_similarities};
use crate::io::infer::values::missing_values::is_missing_number;
use crate::io::read_options::ReadOptions;
use crate::io::report::ReadReport;
use crate::table::Table;
use crate::table::limits::check_shape;

const MIN_TRIANGULAR_ROW_COUNT: usize = 4;
/// The number of rows that may precede a triangle: titles, a count, or a header.
const MAX_PREAMBLE_ROW_COUNT: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Triangle {
    Lower,
    Upper,
}

struct TriangleRow<'a> {
    cells: Row<'a>,
    distances: Vec<f64>,
}

/// Parses a triangular matrix: rows in which the count of numbers increases or decreases in steps of one.
/// Returns `None` if `cells` holds anything else.
pub fn parse_triangular_matrix(cells: &Cells, options: &ReadOptions, report: &mut ReadReport) -> Option<Table> {
    if !allows_distances(options) && !allows_similarities(options) {
        return None;
    }
    let (triangle, last_row_length) = detect_triangle(cells)?;
    let rows: Vec<Row> = cells.content_rows().collect();
    let body = parse_triangle_rows(&rows, triangle, last_row_length);
    let preamble = &rows[..rows.len() - body.len()];
    if preamble.len() > MAX_PREAMBLE_ROW_COUNT {
        return None;
    }
    let header = preamble.last().copied();
    let similarities = allows_similarities(options)
        .then(|| convert_similarity_triangle(&body, triangle, header, options, report))
        .flatten();
    let table = similarities
        .or_else(|| convert_distance_triangle(&body, triangle, header).filter(|_| allows_distances(options)))?;
    resolve_options(Some(&table), report);
    Some(table)
}

fn convert_similarity_triangle(
    body: &[TriangleRow],
    triangle: Triangle,
    header: Option<Row>,
    options: &ReadOptions,
    report: &mut ReadReport,
) -> Option<Table> {
    let mut convert = |has_diagonal, is_forced| {
        let (entries, mut names) = fill_matrix(body, triangle, header, has_diagonal)?;
        let size = names.len();
        let headings: Vec<&str> =
            header.iter().flat_map(|header| header.iter()).filter(|heading| !heading.is_empty()).collect();
        let headings = &headings[headings.len().saturating_sub(size)..];
        let has_row_names = !is_number(body[1].cells.get(0)) && !is_missing_number(body[1].cells.get(0));
        let has_matching_names = has_row_names && are_same_names(&names, headings.iter().copied());
        if !has_row_names && headings.len() == size {
            names = headings.iter().map(|&heading| heading.to_owned()).collect();
        }
        // Without the diagonal, padded rows may be ordinary data with missing values.
        if !has_diagonal
            && body[0].cells.len() == body[1].cells.len()
            && !has_matching_names
            && !has_name_in_header(body, header)
        {
            return None;
        }
        let matrix = SquareMatrix { names: &names, has_matching_names, get_entry: &|i, j| entries[i * size + j] };
        convert_similarities(&matrix, is_forced, report)
    };
    convert(true, false)
        .or_else(|| convert(false, false))
        .or_else(|| (options.is_similarity_matrix == Some(true)).then(|| convert(true, true))?)
}

fn convert_distance_triangle(body: &[TriangleRow], triangle: Triangle, header: Option<Row>) -> Option<Table> {
    let has_diagonal = body.iter().all(|row| match triangle {
        Triangle::Lower => row.distances.last() == Some(&0.0),
        Triangle::Upper => row.distances.first() == Some(&0.0),
    });
    let (matrix, names) = fill_matrix(body, triangle, header, has_diagonal)?;
    // Rows padded to equal lengths may be ordinary data with missing values, unless the diagonal or the names show
    // that they are distances.
    let is_padded = body[0].cells.len() == body[1].cells.len();
    if (is_padded && !has_diagonal && !has_name_in_header(body, header))
        || matrix.iter().any(|&distance| distance < 0.0)
    {
        return None;
    }
    Table::from_distances(&matrix, Some(&names)).ok()
}

fn has_name_in_header(body: &[TriangleRow], header: Option<Row>) -> bool {
    let second_row_name = body[1].cells.get(0);
    !second_row_name.is_empty()
        && !is_number(second_row_name)
        && header.is_some_and(|header| header.iter().any(|heading| heading == second_row_name))
}

/// Returns the row-major square matrix that has `body` as one triangle and NaN elsewhere, and the names of its rows.
fn fill_matrix(
    body: &[TriangleRow],
    triangle: Triangle,
    header: Option<Row>,
    has_diagonal: bool,
) -> Option<(Vec<f64>, Vec<String>)> {
    let max_row_length = body.iter().map(|row| row.distances.len()).max()?;
    let row_count = max_row_length + usize::from(!has_diagonal);
    if max_row_length > body.len() || body.len() > row_count || row_count < MIN_TRIANGULAR_ROW_COUNT {
        return None;
    }
    check_shape(row_count, row_count).ok()?;
    let mut names: Vec<String> = (1..=row_count).map(|row_number| format!("Row {row_number}")).collect();
    // Without the diagonal, the row that has no distances may be omitted. The header then provides its name.
    if let Some(header) = header {
        let mut headings = header.iter().filter(|heading| !heading.is_empty());
        match triangle {
            Triangle::Lower => names[0] = headings.next()?.to_owned(),
            Triangle::Upper => names[row_count - 1] = headings.last()?.to_owned(),
        }
    }
    let mut matrix = vec![f64::NAN; row_count * row_count];
    let first_row_index = if triangle == Triangle::Lower { row_count - body.len() } else { 0 };
    for (row_index, TriangleRow { cells, distances }) in (first_row_index..).zip(body) {
        let first_column = if triangle == Triangle::Lower { 0 } else { row_count - distances.len() };
        matrix[row_index * row_count + first_column..][..distances.len()].copy_from_slice(distances);
        let first_cell = cells.get(0);
        if !is_number(first_cell) && !is_missing_number(first_cell) {
            names[row_index] = first_cell.to_owned();
        }
    }
    Some((matrix, names))
}

/// Returns the triangle that the last three rows form, and the count of numbers in the last row.
fn detect_triangle(cells: &Cells) -> Option<(Triangle, usize)> {
    let mut rows_from_end = cells.content_rows().rev();
    let mut count_next_row = || Some(parse_distances(rows_from_end.next()?)?.len());
    let last_length = count_next_row()?;
    let second_last_length = count_next_row()?;
    let third_last_length = count_next_row()?;
    if last_length.abs_diff(second_last_length) != 1 || last_length.abs_diff(third_last_length) != 2 {
        return None;
    }
    let triangle = if last_length > second_last_length { Triangle::Lower } else { Triangle::Upper };
    Some((triangle, last_length))
}

/// Returns the longest suffix of `rows` that forms `triangle`.
fn parse_triangle_rows<'a>(rows: &[Row<'a>], triangle: Triangle, last_row_length: usize) -> Vec<TriangleRow<'a>> {
    let mut body = Vec::new();
    for &cells in rows.iter().rev() {
        let expected_length = match triangle {
            Triangle::Lower => last_row_length.checked_sub(body.len()),
            Triangle::Upper => Some(last_row_length + body.len()),
        };
        match parse_distances(cells) {
            Some(distances) if Some(distances.len()) == expected_length => body.push(TriangleRow { cells, distances }),
            _ => break,
        }
    }
    body.reverse();
    body
}

/// Returns the numbers in `row`, skipping a leading name and missing values. `None` if any other cell is text.
fn parse_distances(row: Row) -> Option<Vec<f64>> {
    let name_count = usize::from(!is_number(row.get(0)));
    row.iter().skip(name_count).filter(|cell| !is_missing_number(cell)).map(parse_number).collect()
}
