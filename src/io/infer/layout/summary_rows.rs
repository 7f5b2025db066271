//! Recognizing rows that aggregate the others, such as totals, means and standard deviations.

use crate::base::LayoutMessage;
use crate::base::number_parsing::{has_digit, is_number, parse_number};
use crate::io::cells::{Row, list_lines, sort_by_line_number};
use crate::io::infer::layout::row_profile::RowProfile;
use crate::io::report::ReadReport;
use crate::table::{Action, Note, Severity};

/// Labels that name a sum wherever they stand. Others are recognized by their values.
const TOTAL_LABELS: [&str; 18] = [
    "total",
    "totals",
    "grand total",
    "subtotal",
    "summe",
    "gesamt",
    "insgesamt",
    "somme",
    "razem",
    "ogółem",
    "összesen",
    "итого",
    "всего",
    "jumlah",
    "toplam",
    "合計",
    "合计",
    "总计",
];
/// Labels that name another aggregate among the last rows.
const AGGREGATE_LABELS: [&str; 10] =
    ["sum", "mean", "average", "avg", "median", "standard deviation", "stdev", "mittelwert", "moyenne", "promedio"];
/// Labels that may also be names, such as SD for South Dakota. They count only beside another summary row.
const STATISTIC_LABELS: [&str; 17] = [
    "sd", "std", "std dev", "st dev", "stddev", "s d", "se", "sem", "cv", "rsd", "var", "variance", "min", "minimum",
    "max", "maximum", "count",
];
const MAX_LABEL_LENGTH: usize = 24;
const TOTAL_STEM: &str = "tota";
/// The number of rows at the end that may be summaries.
const MAX_SUMMARY_ROW_COUNT: usize = 10;
/// Longer tables are rarely typed by hand, and only the labels of their last rows are examined.
const MAX_EXAMINED_ROW_COUNT: usize = 2000;
const MIN_ROWS_PER_SUMMARY_ROW: usize = 8;
const MIN_AGGREGATED_ROW_COUNT: usize = 4;
const MAX_EXAMINED_COLUMN_COUNT: usize = 12;
/// A rounded mean must be this much closer to the mean than the standard deviation, so that chance cannot explain it.
const MAX_MEAN_ERROR_IN_DEVIATIONS: f64 = 0.02;
const MIN_MEAN_COLUMN_COUNT: usize = 3;
/// The relative error of a sum whose terms were rounded.
const SUM_TOLERANCE: f64 = 2e-3;

/// Removes the summary rows from `body`, and returns them.
pub fn remove_summary_rows<'a>(body: &mut Vec<Row<'a>>, profile: &RowProfile) -> Vec<Row<'a>> {
    if !profile.has_numeric_columns() {
        return Vec::new();
    }
    let is_short = body.len() <= MAX_EXAMINED_ROW_COUNT;
    let tail_start = body.len().saturating_sub(MAX_SUMMARY_ROW_COUNT).max(1);
    let is_labeled = |row: Row| has_aggregate_label(row) || has_label(row, &STATISTIC_LABELS);
    // A group named Total would occur throughout the table.
    let is_label_a_level = is_short
        && 4 * body[..tail_start.min(body.len())].iter().filter(|&&row| has_aggregate_label(row)).count() > body.len();
    let mut summary_start = if is_short { find_detached_tail(body) } else { body.len() };
    for index in tail_start..summary_start {
        let is_statistic = |row: &&Row| is_labeled(**row) || profile.is_sparse(**row) || !profile.has_value(**row);
        let starts_summary = || {
            let rows_below = &body[index + 1..];
            2 * rows_below.iter().filter(is_statistic).count() >= rows_below.len()
                || body[index].is_after_blank_line(body[index - 1])
        };
        let is_last_total =
            index + 1 == body.len() && starts_with_total(body[index]) && !starts_with_total(body[index - 1]);
        let is_labeled_summary =
            !is_label_a_level && (is_last_total || has_aggregate_label(body[index])) && starts_summary();
        let is_statistics_pair = body.len() - index > 1 && body[index..].iter().all(|&row| is_labeled(row));
        let may_aggregate = is_short && (body.len() - index) * 3 <= body.len() && !has_digit(body[index].get(0));
        if is_labeled_summary
            || (is_statistics_pair && !is_label_a_level)
            || (may_aggregate && is_aggregate(body[index], &body[..index], profile))
        {
            summary_start = index;
            break;
        }
    }
    while (2..body.len()).contains(&summary_start) && is_labeled(body[summary_start - 1]) {
        summary_start -= 1;
    }
    let mut summary_rows = body.split_off(summary_start);
    if is_short && !is_label_a_level && body.len() > MIN_AGGREGATED_ROW_COUNT {
        if !has_digit(body[0].get(0)) && is_aggregate(body[0], &body[1..], profile) {
            summary_rows.push(body.remove(0));
        }
        // Among words, a row named "total" is no subtotal unless it exceeds its neighbors.
        let rows = body.clone();
        let is_subtotal = |row: &mut Row| has_label(*row, &TOTAL_LABELS) && exceeds_neighbor(*row, &rows, profile);
        summary_rows.extend(body.extract_if(.., is_subtotal));
    }
    sort_by_line_number(&mut summary_rows);
    summary_rows
}

/// Returns the start of a short last part that follows the first blank line, if it is very short or leaves the first
/// column empty, as regions do below ranked countries. If there is none, it returns the length of `body`.
fn find_detached_tail(body: &[Row]) -> usize {
    let start = 1 + body.array_windows().take_while(|&&[row, next_row]| !next_row.is_after_blank_line(row)).count();
    let Some((main_rows, tail)) = body.split_at_checked(start) else { return body.len() };
    let count_named = |rows: &[Row]| rows.iter().filter(|row| !row.get(0).is_empty()).count();
    let is_detached =
        3 * tail.len() <= main_rows.len() && count_named(tail) == 0 && 10 * count_named(main_rows) >= 9 * start;
    let is_appendix = tail.len() <= MAX_SUMMARY_ROW_COUNT
        && MIN_ROWS_PER_SUMMARY_ROW * tail.len() <= start
        && !tail.iter().any(|row| has_digit(row.get(0)));
    if is_detached || is_appendix { start } else { body.len() }
}

/// Adds a note that names `rows`, unless there are none. `restore_action` reads them as samples.
pub fn note_summary_rows(rows: &[Row], restore_action: Option<Action>, report: &mut ReadReport) {
    if rows.is_empty() {
        return;
    }
    let describe_row = |row: &Row| match row.get_first_filled() {
        cell if is_number(cell) => format!("line {}", row.line_number),
        label => label.to_owned(),
    };
    let message = LayoutMessage::SummaryRowsDropped { labels: rows.iter().map(describe_row).collect() };
    let mut note = Note::new(Severity::Notice, message).with_lines(list_lines(rows));
    note.actions.extend(restore_action);
    report.add_note(note);
}

/// Recognizes "Total general", "Totale" and the like.
fn starts_with_total(row: Row) -> bool {
    row.get_first_filled().get(..TOTAL_STEM.len()).is_some_and(|start| start.eq_ignore_ascii_case(TOTAL_STEM))
}

/// Returns whether `row`, which is one of `rows`, is greater than a row next to it in most columns, and smaller in few.
fn exceeds_neighbor(row: Row, rows: &[Row], profile: &RowProfile) -> bool {
    let index = rows.partition_point(|other| other.line_number < row.line_number);
    let exceeds = |neighbor: &Row| {
        let differences = || {
            profile
                .numeric_columns
                .iter()
                .filter_map(|&column| Some(parse_number(row.get(column))? - parse_number(neighbor.get(column))?))
        };
        2 * differences().filter(|&difference| difference > 0.0).count() > differences().count()
            && 4 * differences().filter(|&difference| difference < 0.0).count() <= differences().count()
    };
    [index.checked_sub(1), Some(index + 1)].into_iter().filter_map(|other_index| rows.get(other_index?)).any(exceeds)
}

fn has_aggregate_label(row: Row) -> bool {
    has_label(row, &TOTAL_LABELS) || has_label(row, &AGGREGATE_LABELS)
}

fn has_label(row: Row, labels: &[&str]) -> bool {
    let cell = row.get_first_filled();
    if cell.len() > MAX_LABEL_LENGTH || has_digit(cell) {
        return false;
    }
    let words: Vec<&str> =
        cell.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    labels.contains(&words.join(" ").to_lowercase().as_str())
}

/// Returns whether `row` holds the sum or the mean of `other_rows` in most numeric columns.
fn is_aggregate(row: Row, other_rows: &[Row], profile: &RowProfile) -> bool {
    let filled_columns =
        profile.numeric_columns.iter().filter_map(|&column| Some((column, parse_number(row.get(column))?)));
    let cells: Vec<(usize, f64)> =
        filled_columns.filter(|&(_, value)| value != 0.0).take(MAX_EXAMINED_COLUMN_COUNT).collect();
    let mut sum_count = 0;
    let mut mean_count = 0;
    for (index, &(column, value)) in cells.iter().enumerate() {
        let values: Vec<f64> = other_rows.iter().filter_map(|other| parse_number(other.get(column))).collect();
        if values.iter().filter(|&&other| other != 0.0).count() >= MIN_AGGREGATED_ROW_COUNT {
            let sum: f64 = values.iter().sum();
            let mean = sum / values.len() as f64;
            let variance = values.iter().map(|other| (other - mean).powi(2)).sum::<f64>() / values.len() as f64;
            let is_new = !values.contains(&value);
            sum_count += usize::from(is_new && (value - sum).abs() <= SUM_TOLERANCE * sum.abs());
            mean_count += usize::from(
                is_new
                    && (value - mean).abs() < MAX_MEAN_ERROR_IN_DEVIATIONS * variance.sqrt()
                    && is_rounding_of(row.get(column), value, mean),
            );
        }
        if index + 1 >= MIN_MEAN_COLUMN_COUNT && sum_count + mean_count == 0 {
            return false;
        }
    }
    let is_mostly_sums = sum_count > 1 && 2 * sum_count >= cells.len();
    is_mostly_sums || (mean_count >= MIN_MEAN_COLUMN_COUNT && 2 * (sum_count + mean_count) > cells.len())
}

/// Returns whether `value`, which is written as `cell`, is `exact` rounded to the decimals of `cell`.
fn is_rounding_of(cell: &str, value: f64, exact: f64) -> bool {
    const MAX_DECIMAL_COUNT: usize = 6;
    let decimal_count = cell.rsplit_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len().min(MAX_DECIMAL_COUNT));
    (value - exact).abs() <= 10_f64.powi(-(decimal_count as i32))
}
