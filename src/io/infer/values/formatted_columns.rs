//! Deciding whether a column with cells other than plain numbers is numeric, and reading its values.

use std::collections::HashSet;

use crate::base::Conversion;
use crate::base::number_parsing::{DecimalSeparator, has_digit};
use crate::io::infer::roles::{Heading, YEAR_RANGE};
use crate::io::infer::values::cell_values::{CellValue, parse_cell};
use crate::io::infer::values::durations::{ClockKind, classify_clock_values};
use crate::io::infer::values::likert_scales::parse_numbered_answer;
use crate::io::infer::values::missing_codes::ColumnCodes;
use crate::io::infer::values::value_range::are_integers_or_missing;

/// A long column is text if this many evenly spaced cells are all text.
const TEXT_SAMPLE_SIZE: usize = 64;
/// Quantities with at most this many distinct values, such as doses of 10 mg and 20 mg, are labels if they repeat.
const MAX_QUANTITY_LEVEL_COUNT: usize = 6;
/// Text with fewer distinct numbers than this is an ordinary label.
const MIN_DISTINCT_NUMBER_COUNT: usize = 5;
const MIN_MARKED_NUMBER_COUNT: usize = 8;
/// If every cell has a letter, smaller integers are names such as "1 a".
const MIN_FLAGGED_INTEGER: f64 = 100.0;

pub enum ColumnReading {
    Numeric(NumericColumn),
    /// At least half of the cells are numbers, but too many are not. It holds the rows of those.
    PartlyNumeric(Vec<usize>),
    Text,
}

#[derive(Default)]
pub struct NumericColumn {
    pub values: Vec<f64>,
    /// The rows whose cell is neither a plain number nor a missing value.
    pub conversions: Vec<(usize, Conversion)>,
    /// Whether its durations could be times of day.
    pub is_uncertain: bool,
}

pub struct FormattedColumn<'a> {
    pub cells: &'a [&'a str],
    pub name: &'a str,
    pub is_first: bool,
    pub separator: DecimalSeparator,
    pub missing_codes: ColumnCodes<'a>,
}

impl FormattedColumn<'_> {
    /// The column is numeric unless more than a quarter of its non-missing cells are text.
    pub fn parse(&self) -> ColumnReading {
        let parse = |&cell| match self.missing_codes.contains_text(cell) {
            true => CellValue::Missing,
            false => parse_cell(cell, self.separator),
        };
        let sample_step = (self.cells.len() / TEXT_SAMPLE_SIZE).max(1);
        if self.cells.iter().step_by(sample_step).all(|cell| parse(cell) == CellValue::Text) {
            return ColumnReading::Text;
        }
        let cell_values: Vec<CellValue> = self.cells.iter().map(parse).collect();
        let column = self.convert_cells(&cell_values);
        let select_rows = |kind| column.conversions.iter().filter(move |entry| entry.1 == kind).map(|entry| entry.0);
        let text_rows: Vec<usize> = select_rows(Conversion::Text).collect();
        let value_count = column.values.iter().filter(|value| !value.is_nan()).count();
        let bound_count = select_rows(Conversion::AboveLimit).count();
        // Bounds alone, such as <30 and >30, are categories.
        let has_only_bounds =
            bound_count > 0 && bound_count + select_rows(Conversion::BelowLimit).count() == value_count;
        // One word among many different numbers marks a missing value, however often it occurs.
        let has_one_marker = || {
            text_rows.iter().all(|&row| self.cells[row] == self.cells[text_rows[0]])
                && count_distinct(column.values.iter().copied()) >= MIN_MARKED_NUMBER_COUNT
        };
        if value_count == 0
            || has_only_bounds
            || text_rows.iter().any(|&row| parse_numbered_answer(self.cells[row]).is_some())
            || self.is_name_column(&column.values, &text_rows)
        {
            ColumnReading::Text
        } else if 3 * text_rows.len() <= value_count || has_one_marker() {
            ColumnReading::Numeric(column)
        } else if text_rows.len() <= value_count
            && count_distinct(column.values.into_iter()) >= MIN_DISTINCT_NUMBER_COUNT
        {
            ColumnReading::PartlyNumeric(text_rows)
        } else {
            ColumnReading::Text
        }
    }

    fn convert_cells(&self, cell_values: &[CellValue]) -> NumericColumn {
        let suffix_conversion = classify_suffixes(cell_values);
        let clock_values: Vec<_> = cell_values
            .iter()
            .filter_map(|value| if let CellValue::Clock(clock_value) = value { Some(*clock_value) } else { None })
            .collect();
        let number_count = cell_values.iter().filter(|value| matches!(value, CellValue::Number(_))).count();
        let clock_kind = classify_clock_values(&clock_values, self.name);
        // Among many plain numbers, only times under and over a minute, such as 58.2 and 1:01.5, are durations.
        let has_durations = clock_kind == ClockKind::Duration
            || (clock_kind == ClockKind::ProbableDuration && clock_values.len() > number_count);
        let is_uncertain = has_durations && clock_kind == ClockKind::ProbableDuration;
        let mut column = NumericColumn { is_uncertain, ..NumericColumn::default() };
        for (row, &cell_value) in cell_values.iter().enumerate() {
            let (value, conversion) = match cell_value {
                CellValue::Missing => (f64::NAN, None),
                CellValue::Number(number) => (number, None),
                CellValue::OtherNotation(number) => (number, Some(Conversion::Notation)),
                CellValue::Suffixed { number, is_unit, .. }
                    if is_unit && suffix_conversion == Some(Conversion::Unit) =>
                {
                    (number, suffix_conversion)
                }
                CellValue::Suffixed { number, is_flag: true, .. } if suffix_conversion.is_some() => {
                    (number, Some(Conversion::Flag))
                }
                CellValue::Clock(clock_value) if has_durations => (clock_value.seconds, Some(Conversion::Duration)),
                CellValue::BelowLimit(limit) if limit > 0.0 => (limit / 2.0, Some(Conversion::BelowLimit)),
                CellValue::AboveLimit(limit) => (limit, Some(Conversion::AboveLimit)),
                CellValue::BelowDetection => (f64::NAN, Some(Conversion::BelowDetection)),
                CellValue::Infinite => (f64::NAN, Some(Conversion::Infinity)),
                _ => (f64::NAN, Some(Conversion::Text)),
            };
            column.values.push(value);
            column.conversions.extend(conversion.map(|conversion| (row, conversion)));
        }
        column.fill_values_below_detection();
        column
    }

    /// Recognizes ids and classes of which only some are integers, such as 1, 2, 3a and 4-1.
    fn is_name_column(&self, values: &[f64], text_rows: &[usize]) -> bool {
        if text_rows.is_empty() || !are_integers_or_missing(values) {
            return false;
        }
        let heading = Heading::new(Some(self.name));
        let have_digits = text_rows.iter().all(|&row| has_digit(self.cells[row]));
        let are_distinct = || self.cells.iter().collect::<HashSet<_>>().len() == self.cells.len();
        heading.is_class()
            || (heading.is_id() && (have_digits || text_rows.len() > 1))
            || (self.is_first && (have_digits || text_rows.len() > 1) && are_distinct())
    }
}

impl NumericColumn {
    /// Sets them to half the minimum. Signed values and years have no detection limit, so there they stay missing.
    fn fill_values_below_detection(&mut self) {
        let observed = || self.values.iter().copied().filter(|value| !value.is_nan());
        let minimum = observed().reduce(f64::min).unwrap_or(f64::NAN);
        let has_limit = minimum >= 0.0 && !observed().all(|value| value.fract() == 0.0 && YEAR_RANGE.contains(&value));
        for (row, conversion) in self.conversions.iter_mut().filter(|entry| entry.1 == Conversion::BelowDetection) {
            match has_limit {
                true => self.values[*row] = minimum / 2.0,
                false => *conversion = Conversion::Text,
            }
        }
    }
}

/// Returns whether the suffixes in a column are one unit, or flags. `None` if they are part of names or categories.
fn classify_suffixes(cell_values: &[CellValue]) -> Option<Conversion> {
    let mut numbers = Vec::new();
    let mut units = HashSet::new();
    let mut flag_count = 0;
    let mut plain_count = 0;
    for &cell_value in cell_values {
        match cell_value {
            CellValue::Number(_) => plain_count += 1,
            CellValue::Suffixed { number, suffix, is_flag, is_unit } => {
                numbers.push(number);
                // "1 day" and "2 days" have the same unit, unlike "1 m" and "2 ms".
                units.extend(is_unit.then(|| suffix.strip_suffix('s').filter(|stem| stem.len() > 1).unwrap_or(suffix)));
                flag_count += usize::from(is_flag);
            }
            _ => {}
        }
    }
    let distinct_count = count_distinct(numbers.iter().copied());
    let are_levels = distinct_count <= MAX_QUANTITY_LEVEL_COUNT && 2 * distinct_count <= numbers.len();
    let are_measured = numbers.iter().any(|number| number.fract() != 0.0 || number.abs() >= MIN_FLAGGED_INTEGER);
    if units.len() == 1 && flag_count < numbers.len() && numbers.len() >= plain_count {
        (!are_levels).then_some(Conversion::Unit)
    } else if plain_count > 0 || (are_measured && !are_levels) {
        Some(Conversion::Flag)
    } else {
        (units.len() == 1 && !are_levels).then_some(Conversion::Unit)
    }
}

/// Ignores missing values.
fn count_distinct(values: impl Iterator<Item = f64>) -> usize {
    values.filter(|value| !value.is_nan()).map(f64::to_bits).collect::<HashSet<_>>().len()
}
