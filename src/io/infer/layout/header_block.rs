//! Finding the rows between the titles and the data: the header, units, and other descriptions of the columns.

use std::collections::HashSet;
use std::ops::Range;

use crate::base::number_parsing::{has_digit, is_number, parse_number};
use crate::io::cells::Row;
use crate::io::infer::layout::header::{are_years, find_single_header, is_header, is_strictly_monotonic};
use crate::io::infer::layout::row_profile::{RowProfile, SNIFF_COLUMN_COUNT, SNIFF_ROW_COUNT};
use crate::io::infer::values::value_range::ValueRange;
use crate::io::read_options::ReadOptions;

const MAX_BLOCK_ROW_COUNT: usize = 50;
/// The number of rows with which a row of numbers is compared.
const COMPARED_ROW_COUNT: usize = 30;
const MIN_COMPARED_ROW_COUNT: usize = 4;
/// The number of ordered values from which their order is unlikely to be chance.
const MIN_AXIS_VALUE_COUNT: usize = 5;

/// Returns the range of `rows` that describes the columns. If there is no header, it is empty and starts at the data.
pub fn find_header_block(rows: &[Row], profile: &RowProfile, options: &ReadOptions) -> Range<usize> {
    let single_header = || find_single_header(rows, profile, options);
    if !profile.has_numeric_columns() {
        let range = single_header();
        let is_header = options.header_row_count.is_none() && is_header_of_categories(&rows[range.start..]);
        return if is_header { range.start..range.start + 1 } else { range };
    }
    let Some(first_data_index) = find_first_full_data_row(rows, profile) else { return single_header() };
    let is_heading_row = |index: usize| is_heading_row(rows, index, first_data_index, profile);
    let Some(last_index) = (0..first_data_index).rev().find(|&index| is_heading_row(index)) else {
        let start = find_headerless_start(rows, first_data_index, profile);
        return start..start;
    };
    let mut start = last_index;
    // Rules, and headings that span columns, may stand among and above the heading rows.
    while start > 0 && last_index - start < MAX_BLOCK_ROW_COUNT {
        let row = rows[start - 1];
        let is_complete = rows[start..=last_index].iter().any(|&row| has_distinct_headings(row, profile));
        let is_rule_below_heading = !is_complete && start > 1 && is_filler(row) && is_heading_row(start - 2);
        if (is_complete && rows[start].is_after_blank_line(row))
            || !(is_heading_row(start - 1) || is_rule_below_heading || is_spanning_row(row, profile))
        {
            break;
        }
        start -= 1;
    }
    let is_part_of_block = |row: &&Row| {
        // pandas and statistical offices write the name of the index on a line of its own.
        let is_index_name = (last_index > start || profile.has_value(rows[last_index])) && row.count_non_empty() == 1;
        !profile.has_value(**row) && (is_filler(**row) || is_index_name || profile.is_only_text(**row))
    };
    start..last_index + 1 + rows[last_index + 1..first_data_index].iter().take_while(is_part_of_block).count()
}

/// Returns the index of the first row that has numbers in most columns, which are not headings.
fn find_first_full_data_row(rows: &[Row], profile: &RowProfile) -> Option<usize> {
    let mut has_header_above = false;
    for (index, &row) in rows.iter().enumerate().filter(|&(_, &row)| profile.is_full_width(row)) {
        let rows_below = &rows[index + 1..];
        if profile.is_mostly_text(row) {
            has_header_above |= !row.is_comment();
        } else if has_numeric_headings(row, rows_below, profile, has_header_above)
            || (!has_header_above && profile.has_value(row) && is_header(row, rows_below, profile))
        {
            has_header_above = true;
        } else if profile.has_value(row) && !row.is_comment() {
            return Some(index);
        }
    }
    None
}

/// Returns whether the row at `index`, which is above the first full row of data, holds headings.
fn is_heading_row(rows: &[Row], index: usize, first_data_index: usize, profile: &RowProfile) -> bool {
    let row = rows[index];
    if profile.is_full_width(row) {
        // A row with numbers is above the first row of data only if they are headings.
        // Over a column of row numbers, pandas and R write no heading.
        let has_empty_corner = index == 0 && row.get(0).is_empty() && profile.numeric_columns == [0];
        return !is_filler(row) && (profile.is_mostly_text(row) || profile.has_value(row) || has_empty_corner);
    }
    let is_directly_above_data = index + 1 == first_data_index && !rows[first_data_index].is_after_blank_line(row);
    is_directly_above_data && row.count_non_empty() > 1 && !profile.has_value(row) && is_spanning_row(row, profile)
}

/// Returns whether `row` may hold headings that span several columns. A title would be in the first cell.
fn is_spanning_row(row: Row, profile: &RowProfile) -> bool {
    let counts = profile.count_cell_types(row);
    profile.is_long_enough(row)
        && !row.is_comment()
        && row.trimmed_len() > 1
        && counts.text_count + counts.number_count > 0
}

fn has_distinct_headings(row: Row, profile: &RowProfile) -> bool {
    let headings: HashSet<&str> = profile.numeric_columns.iter().map(|&column| row.get(column)).collect();
    headings.len() == profile.numeric_columns.len() && profile.is_full_width(row)
}

/// Returns whether `row` is a rule, or has only dashes for units.
pub fn is_filler(row: Row) -> bool {
    row.iter().all(|cell| !cell.contains(char::is_alphanumeric)) && row.iter().any(|cell| cell.contains(['-', '=']))
}

/// Returns the index at which the data starts. Sparse rows directly above the first full one are data too.
fn find_headerless_start(rows: &[Row], first_full_index: usize, profile: &RowProfile) -> usize {
    let is_data = |index: &usize| profile.is_data(rows[*index]) && !rows[index + 1].is_after_blank_line(rows[*index]);
    (0..first_full_index).rev().take_while(is_data).last().unwrap_or(first_full_index)
}

/// Returns whether the numbers in `row` differ so much from those below that they are headings. Below another header,
/// they must be years, be in order, or have no name, since the first row of data may be a total.
fn has_numeric_headings(row: Row, rows_below: &[Row], profile: &RowProfile, has_header_above: bool) -> bool {
    let parse_cells = |row: Row, columns: &[usize]| -> Vec<f64> {
        columns.iter().filter_map(|&column| parse_number(row.get(column))).collect()
    };
    let columns: Vec<usize> =
        profile.numeric_columns.iter().copied().filter(|&column| is_number(row.get(column))).collect();
    let headings = parse_cells(row, &columns);
    let is_ordered = headings.len() > 1 && is_strictly_monotonic(&headings);
    let body: Vec<Row> = rows_below.iter().copied().take(COMPARED_ROW_COUNT).collect();
    if headings.len() < 2 && (has_header_above || headings.is_empty()) || body.is_empty() {
        return false;
    }
    let parse_body = |columns: &[usize]| body.iter().map(|&row| parse_cells(row, columns)).collect::<Vec<_>>();
    let has_years_below = || parse_body(&columns).iter().any(|values| values.len() > 1 && are_years(values));
    let is_named = |row: &Row| !row.get(0).is_empty() && !is_number(row.get(0));
    let lacks_name = has_header_above && row.get(0).is_empty() && body.iter().all(is_named);
    if lacks_name || (headings.len() > 1 && are_years(&headings) && !has_years_below()) {
        return true;
    }
    if body.len() < MIN_COMPARED_ROW_COUNT || (has_header_above && !is_ordered) {
        return false;
    }
    let body_values = parse_body(&columns);
    // The first row below may be a second row of headings.
    let is_atypical =
        |&(&column, &heading): &(&usize, &f64)| is_atypical_value(heading, &parse_body(&[column])[1..].concat());
    let is_mostly_atypical = 5 * columns.iter().zip(&headings).filter(is_atypical).count() >= 4 * columns.len();
    let ordered_row_count =
        body_values[1..].iter().filter(|values| values.len() > 1 && is_strictly_monotonic(values)).count();
    let is_axis = is_ordered && headings.len() >= MIN_AXIS_VALUE_COUNT && ordered_row_count == 0 && is_mostly_atypical;
    if has_header_above {
        return is_axis;
    }
    let is_text_above_numbers = |&column: &usize| {
        let cell = row.get(column);
        cell.starts_with(char::is_alphabetic) && body.iter().all(|row| is_number(row.get(column)))
    };
    let has_text_heading = profile.count_cell_types(row).text_count > 0
        && profile.numeric_columns.iter().any(is_text_above_numbers)
        && (is_ordered || is_mostly_atypical || is_text_above_numbers(&0));
    let are_distinct = headings.iter().map(|heading| heading.to_bits()).collect::<HashSet<_>>().len() == headings.len();
    // The cell above the row names is empty, or unlike them.
    let is_numbered = |row: &Row| has_digit(row.get(0));
    let has_empty_corner = row.get(0).is_empty() && body.iter().all(|row| !row.get(0).is_empty());
    let has_named_corner =
        is_named(&row) && (is_mostly_atypical || (!is_numbered(&row) && body.iter().all(is_numbered)));
    let is_scale = is_ordered
        && headings.len() > 2
        && (has_empty_corner || (has_named_corner && 4 * ordered_row_count < body.len()));
    is_axis
        || is_scale
        || has_text_heading
        || (are_distinct && headings.len() >= MIN_AXIS_VALUE_COUNT && is_mostly_atypical && !is_number(row.get(0)))
}

/// Returns whether `value` is far outside the range of `values`, or is a non-zero integer among fractions.
fn is_atypical_value(value: f64, values: &[f64]) -> bool {
    let ValueRange { min, max, .. } = ValueRange::new(values);
    let integer_count = values.iter().filter(|value| value.fract() == 0.0).count();
    let is_integer_among_fractions = value != 0.0 && value.fract() == 0.0 && 5 * integer_count < values.len();
    let is_far_outside = value > max + (max - min) || value < min - (max - min) || (value > 0.0 && value < min / 10.0);
    !values.is_empty() && (is_far_outside || is_integer_among_fractions)
}

/// Returns whether the first of `rows` occurs in few of the columns whose values repeat, as a survey's questions.
fn is_header_of_categories(rows: &[Row]) -> bool {
    let body: Vec<&Row> = rows.iter().take(SNIFF_ROW_COUNT).filter(|row| !row.has_same_cells(rows[0])).collect();
    let mut categorical_column_count = 0;
    let mut recurring_count = 0;
    for column in 0..rows[0].len().min(SNIFF_COLUMN_COUNT) {
        let levels: HashSet<&str> = body.iter().map(|row| row.get(column)).collect();
        if 2 * levels.len() <= body.len() {
            categorical_column_count += 1;
            recurring_count += usize::from(!rows[0].get(column).is_empty() && levels.contains(rows[0].get(column)));
        }
    }
    categorical_column_count > 1 && 2 * recurring_count < categorical_column_count
}
