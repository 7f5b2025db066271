//! Recognizing integers that count or identify rows.

use crate::base::ExclusionReason::{Counter, Id};
use crate::io::infer::roles::numeric_columns::{Exclusion, IntegerColumn, TableContext};
use crate::table::Values;

/// These headings name either an id or a measurement, such as a count or nitric oxide.
const AMBIGUOUS_HEADINGS: [&str; 3] = ["number", "no", "index"];
const NUMBER_WORDS: [&str; 8] = ["number", "no", "nr", "num", "nummer", "nro", "nº", "numero"];
/// Followed by a number word, these name an id.
const NUMBERED_NOUNS: [&str; 14] = [
    "sample",
    "subject",
    "patient",
    "participant",
    "case",
    "row",
    "record",
    "serial",
    "code",
    "id",
    "account",
    "customer",
    "specimen",
    "respondent",
];
/// Romance languages put the word for a code first.
const CODE_WORDS: [&str; 5] = ["code", "cod", "codigo", "código", "codice"];
const PLINK_HEADINGS: [&str; 2] = ["fid", "iid"];
/// A shorter permutation is a ranking, unless it is the first column.
const MIN_PERMUTATION_LENGTH: usize = 20;
const MIN_GROUP_COUNT: usize = 12;
const MIN_COUNTER_ROW_COUNT: usize = 8;
/// A first column that counts from 0 or 1 needs only this many rows.
const MIN_LEADING_COUNTER_ROW_COUNT: usize = 5;
/// In a counter with gaps, at least this share of the steps is 1.
const MIN_UNIT_STEP_SHARE: f64 = 0.7;
/// Integers are ids if they are unique although measurements in their range would have this many equal pairs.
const MIN_EXPECTED_COLLISION_COUNT: f64 = 10.0;
/// Long ids have at least six digits, and very long ones nine.
const MIN_LONG_ID: f64 = 1e5;
const MIN_VERY_LONG_ID: f64 = 1e8;
/// The ids of one series differ by less than this share of their size.
const MAX_SERIES_SPREAD: f64 = 0.01;
/// Without a header, ids must exceed the values of all other columns by this factor.
const MIN_ID_MAGNITUDE_RATIO: f64 = 100.0;
/// The number of columns that are searched for the groups of a restarting counter, or compared with ids.
const SEARCHED_COLUMN_COUNT: usize = 30;
const PADDING_SAMPLE_SIZE: usize = 32;
/// Shorter integers with leading zeros may be angles or other measurements.
const MIN_PADDED_CODE: f64 = 1000.0;

pub fn detect_id_heading(column: &IntegerColumn) -> Option<Exclusion> {
    let heading = &column.heading;
    if heading.equals(&AMBIGUOUS_HEADINGS)
        && !column.is_nearly_unique()
        && column.index > 0
        && !column.values.is_sorted()
    {
        return None;
    }
    if heading.is_id() || (heading.is_present && heading.words.is_empty() && column.index == 0 && column.is_unique()) {
        return Some(Exclusion::established(Id));
    }
    let is_numbered_noun = (heading.ends_with(&NUMBER_WORDS) && heading.contains(&NUMBERED_NOUNS))
        || heading.starts_with(&CODE_WORDS)
        || (column.index == 0 && (heading.equals(&NUMBER_WORDS) || heading.equals(&["ref", "reference"])))
        || heading.has_number_sign
        || heading.equals(&PLINK_HEADINGS);
    // Unlike "userid", "acid" and "paid" are short or not in the first column.
    let has_id_suffix =
        column.index == 0 && heading.words.last().is_some_and(|word| word.len() > 5 && word.ends_with("id"));
    (is_numbered_noun || (has_id_suffix && column.is_nearly_unique())).then(|| Exclusion::inferred(Id, true))
}

/// Recognizes counters and ids by their values.
pub fn detect_id(column: &IntegerColumn, table: &TableContext) -> Option<Exclusion> {
    if 2 * table.padded_column_count <= table.numeric_column_count.max(2) && table.has_leading_zeros(column) {
        return Some(Exclusion::inferred(Id, column.is_nearly_unique() || column.range.max >= MIN_PADDED_CODE));
    }
    detect_counter(column, table)
        .or_else(|| detect_rank(column, table))
        .or_else(|| detect_group_counter(column))
        .or_else(|| detect_restarting_counter(column, table))
        .or_else(|| detect_unique_id(column, table))
}

fn detect_counter(column: &IntegerColumn, table: &TableContext) -> Option<Exclusion> {
    let starts_at_origin = column.is_consecutive_from_origin();
    let is_leading = column.index == 0 && starts_at_origin;
    let min_row_count = if is_leading { MIN_LEADING_COUNTER_ROW_COUNT } else { MIN_COUNTER_ROW_COUNT };
    if !column.is_unique() || table.row_count < min_row_count {
        return None;
    }
    let direction = (column.values[1] - column.values[0]).signum();
    let steps = || column.values.array_windows().map(|[value, next]| direction * (next - value));
    let unit_step_share = steps().filter(|&step| step == 1.0).count() as f64 / (table.row_count - 1) as f64;
    // The rows of a first column may have been reordered in blocks.
    if (column.index > 0 && steps().any(|step| step < 0.0)) || unit_step_share < MIN_UNIT_STEP_SHARE {
        return None;
    }
    let is_established =
        is_leading && direction > 0.0 && table.row_count >= MIN_COUNTER_ROW_COUNT && table.numeric_column_count > 2;
    // Ages or heights may also be listed in steps of 1.
    let is_certain = column.range.min <= 1.0 && column.range.min >= 0.0 || column.range.min >= MIN_PADDED_CODE;
    Some(if is_established { Exclusion::established(Counter) } else { Exclusion::inferred(Counter, is_certain) })
}

/// Recognizes a first column that ranks the rows in their order, with some ties or unranked rows.
fn detect_rank(column: &IntegerColumn, table: &TableContext) -> Option<Exclusion> {
    let is_rank = column.index == 0
        && column.range.min == 1.0
        && column.range.max <= table.row_count as f64
        && column.distinct_count >= MIN_COUNTER_ROW_COUNT
        && column.distinct_count as f64 >= MIN_UNIT_STEP_SHARE * table.row_count as f64
        && column.values.iter().filter(|value| !value.is_nan()).is_sorted();
    is_rank.then(|| Exclusion::inferred(Counter, true))
}

/// Recognizes a first column that numbers many groups of rows: 1, 1, 2, 2, 2, 3, ...
fn detect_group_counter(column: &IntegerColumn) -> Option<Exclusion> {
    let is_group_counter = column.index == 0
        && !column.is_unique()
        && column.distinct_count >= MIN_GROUP_COUNT
        && column.is_consecutive_from_origin()
        && column.values.is_sorted();
    is_group_counter.then(|| Exclusion::inferred(Counter, true))
}

/// Recognizes 1, 2, 3, 1, 2, ... if another column changes exactly where it restarts.
fn detect_restarting_counter(column: &IntegerColumn, table: &TableContext) -> Option<Exclusion> {
    let (values, start) = (column.values, column.range.min);
    let is_restarting = column.is_consecutive_from_origin()
        && column.distinct_count > 2
        && !column.is_unique()
        && table.row_count >= MIN_COUNTER_ROW_COUNT
        && values[0] == start
        && values.array_windows().all(|&[value, next]| next == value + 1.0 || next == start);
    let marks_groups = |other: &Values| {
        (1..values.len()).all(|row| {
            let has_changed = match other {
                Values::Numeric(numbers) => numbers[row] != numbers[row - 1],
                Values::Categorical(categories) => categories.codes[row] != categories.codes[row - 1],
            };
            has_changed == (values[row] == start)
        })
    };
    let mut other_columns = table.columns.iter().take(SEARCHED_COLUMN_COUNT);
    (is_restarting && other_columns.any(|parsed| marks_groups(&parsed.column.values)))
        .then(|| Exclusion::inferred(Counter, false))
}

fn detect_unique_id(column: &IntegerColumn, table: &TableContext) -> Option<Exclusion> {
    let is_first = column.index == 0;
    if table.row_count < MIN_COUNTER_ROW_COUNT || !column.is_nearly_unique() || column.range.min < 0.0 {
        return None;
    }
    if column.is_permutation() {
        return (table.permutation_count == 1 && (is_first || table.row_count >= MIN_PERMUTATION_LENGTH))
            .then(|| Exclusion::inferred(Id, is_first));
    }
    // Prices, doses and wavelengths are round or evenly spaced.
    let step = column.values[1] - column.values[0];
    if column.values.array_windows().all(|[value, next]| next - value == step)
        || 2 * column.values.iter().filter(|&value| value % 10.0 == 0.0).count() > table.row_count
    {
        return None;
    }
    let expected_collision_count = (table.row_count as f64).powi(2) / (2.0 * column.compute_span());
    if column.is_unique() && expected_collision_count >= MIN_EXPECTED_COLLISION_COUNT && table.permutation_count <= 1 {
        return Some(Exclusion::inferred(Id, is_first));
    }
    let long_count = column.values.iter().filter(|&&value| value >= MIN_LONG_ID).count();
    if !is_first || 10 * long_count < 9 * table.row_count {
        return None;
    }
    let other_columns =
        table.columns.iter().skip(1).take(SEARCHED_COLUMN_COUNT).filter_map(|parsed| parsed.column.numbers());
    let is_largest = || {
        other_columns.flatten().all(|value| value.is_nan() || value.abs() * MIN_ID_MAGNITUDE_RATIO < column.range.max)
    };
    let is_series = column.compute_span() < MAX_SERIES_SPREAD * column.range.min;
    let is_very_long =
        column.range.min >= MIN_VERY_LONG_ID && column.range.min.log10().floor() == column.range.max.log10().floor();
    ((is_series || is_very_long || !column.heading.is_present) && is_largest())
        .then(|| Exclusion::inferred(Id, is_series))
}

impl TableContext<'_> {
    /// Returns whether any of some evenly spaced cells of `column` is written like 007.
    pub fn has_leading_zeros(&self, column: &IntegerColumn) -> bool {
        let Some(region) = self.region else { return false };
        let source_index = self.columns[column.index].source_index;
        let rows = region.body.iter().step_by((self.row_count / PADDING_SAMPLE_SIZE).max(1));
        // In a wide table, only the first columns can be ids.
        column.index < SEARCHED_COLUMN_COUNT && rows.map(|row| row.get(source_index)).any(is_zero_padded)
    }
}

pub fn is_zero_padded(cell: &str) -> bool {
    cell.len() > 1 && cell.starts_with('0') && cell.bytes().all(|byte| byte.is_ascii_digit())
}
