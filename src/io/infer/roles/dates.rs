//! Recognizing numbers that are dates, years, or the other parts of a date.

use std::ops::RangeInclusive;

use crate::base::ExclusionReason::{Date, DatePart, Year};
use crate::io::infer::roles::heading::Heading;
use crate::io::infer::roles::numeric_columns::{Exclusion, IntegerColumn, TableContext};
use crate::io::infer::values::value_range::ValueRange;

/// The years that are recognized without a heading.
pub const YEAR_RANGE: RangeInclusive<f64> = 1850.0..=2050.0;
const HEADED_YEAR_RANGE: RangeInclusive<f64> = 1000.0..=2200.0;
const DATE_WORDS: [&str; 3] = ["date", "datetime", "timestamp"];
const TIME_WORDS: [&str; 9] = ["time", "epoch", "unix", "ts", "created", "datum", "dátum", "fecha", "day"];
const YEAR_WORDS: [&str; 7] = ["year", "yr", "jahr", "année", "año", "rok", "vintage"];
/// Headings, and the greatest value under each.
const DATE_PARTS: [(&[&str], f64); 6] = [
    (&["month", "mon", "mo", "mm", "mnth", "monat", "mois", "mes"], 12.0),
    (&["day", "dy", "dd", "doy", "tag", "jour", "dia", "día"], 366.0),
    (&["hour", "hr", "hh"], 24.0),
    (&["minute", "mm", "mn"], 59.0),
    (&["week"], 53.0),
    (&["quarter", "qtr"], 4.0),
];
/// The values after which a part of a date restarts.
const PERIOD_ENDS: [f64; 12] = [4.0, 12.0, 23.0, 24.0, 28.0, 29.0, 30.0, 31.0, 52.0, 53.0, 365.0, 366.0];
/// From 1990 to 2049, in seconds since 1970 and in a spreadsheet's days since 1900.
const UNIX_TIME_RANGE: RangeInclusive<f64> = 6.3e8..=2.5e9;
const SERIAL_DATE_RANGE: RangeInclusive<f64> = 32874.0..=54789.0;
const UNIX_TIME_UNITS: [f64; 4] = [1.0, 1e3, 1e6, 1e9];
/// Unix times in irregular steps span at most this share of their size, which is about half a year.
const MAX_IRREGULAR_TIME_SPREAD: f64 = 0.01;
/// The numbers of days in a day, a weekend, a week, a month, a quarter and a year.
const CALENDAR_STEPS: [RangeInclusive<f64>; 6] =
    [1.0..=1.0, 3.0..=3.0, 7.0..=7.0, 28.0..=31.0, 90.0..=92.0, 365.0..=366.0];
const MIN_DATE_COUNT: usize = 5;
/// The share of the steps between rows that must be regular.
const MIN_REGULAR_STEP_SHARE: f64 = 0.9;
/// In a wide table, some columns look like years by chance, so only the first ones are examined.
const SEARCHED_COLUMN_COUNT: usize = 40;

/// Returns whether `heading` starts or ends with a word for a date.
pub fn is_date_heading(heading: &Heading) -> bool {
    heading.starts_with(&DATE_WORDS) || heading.ends_with(&DATE_WORDS)
}

pub fn detect_date(values: &[f64], heading_text: Option<&str>) -> Option<Exclusion> {
    let heading = Heading::new(heading_text);
    let first_value = *values.iter().find(|value| !value.is_nan())?;
    if is_date_heading(&heading) {
        // "Sales to date" and "days since date" are measurements.
        let is_qualifier = !heading.starts_with(&DATE_WORDS) && heading.contains(&["to", "since", "per", "until"]);
        return (!is_qualifier).then(|| Exclusion::established(Date));
    }
    if first_value < *SERIAL_DATE_RANGE.start() {
        return None;
    }
    let range = ValueRange::new(values);
    let has_time_heading = heading.contains(&TIME_WORDS);
    if range.count < MIN_DATE_COUNT && !has_time_heading || range.min == range.max {
        return None;
    }
    if are_digit_dates(values, &range) {
        return Some(Exclusion::inferred(Date, true));
    }
    let steps = || values.array_windows().map(|[value, next]| (next - value).abs()).filter(|&step| step > 0.0);
    let are_steps_mostly = |is_regular: &dyn Fn(f64) -> bool| {
        steps().filter(|&step| is_regular(step)).count() as f64
            >= MIN_REGULAR_STEP_SHARE * steps().count().max(1) as f64
    };
    if let Some(unit) = UNIX_TIME_UNITS
        .into_iter()
        .find(|unit| [range.min, range.max].iter().all(|end| UNIX_TIME_RANGE.contains(&(end / unit))))
    {
        // Amounts of money are multiples of 1000 rather than of a minute.
        let is_regular = are_steps_mostly(&|step| (step / unit) % 60.0 == 0.0);
        let is_narrow = range.max - range.min < MAX_IRREGULAR_TIME_SPREAD * range.min && values.is_sorted();
        return (has_time_heading || is_regular || is_narrow).then(|| Exclusion::inferred(Date, true));
    }
    let first_step = steps().next()?;
    // Amounts in constant steps of 30 or 90 are not months or quarters, whose lengths vary.
    let has_round_steps = steps().all(|step| step % 10.0 == 0.0);
    let is_calendar_step = |step: f64| !has_round_steps && CALENDAR_STEPS.iter().any(|days| days.contains(&step));
    let is_serial = range.is_within(SERIAL_DATE_RANGE)
        && steps().count() + 1 >= MIN_DATE_COUNT
        && (are_steps_mostly(&is_calendar_step)
            || are_steps_mostly(&|step| first_step < 1.0 && (step - first_step).abs() < 1e-4));
    is_serial.then(|| Exclusion::inferred(Date, true))
}

/// Recognizes YYYYMM and YYYYMMDD, with any hours, minutes and seconds after it.
fn are_digit_dates(values: &[f64], range: &ValueRange) -> bool {
    const FIELD_RANGES: [RangeInclusive<u64>; 5] = [1..=12, 1..=31, 0..=24, 0..=59, 0..=59];
    let is_date = |value: f64, field_count: usize| {
        let mut digits = value as u64;
        let has_valid_fields = FIELD_RANGES[..field_count].iter().rev().all(|field_range| {
            let field = digits % 100;
            digits /= 100;
            field_range.contains(&field)
        });
        value.fract() == 0.0 && has_valid_fields && YEAR_RANGE.contains(&(digits as f64))
    };
    (1..=FIELD_RANGES.len()).any(|field_count| {
        is_date(range.min, field_count) && values.iter().all(|&value| value.is_nan() || is_date(value, field_count))
    })
}

impl IntegerColumn<'_> {
    pub fn is_year_sized(&self) -> bool {
        self.range.is_within(YEAR_RANGE.start() / 2.0..=YEAR_RANGE.end() * 2.0) && !self.range.is_within(YEAR_RANGE)
    }
}

pub fn detect_year(column: &IntegerColumn, table: &TableContext) -> Option<Exclusion> {
    let IntegerColumn { heading, range, .. } = column;
    let is_established = match heading.is_present {
        // A model year often has two digits.
        true => {
            heading.contains(&YEAR_WORDS) && (range.is_within(HEADED_YEAR_RANGE) || heading.equals(&["model year"]))
        }
        false => range.is_within(1900.0..=2050.0) && table.is_mostly_fractional,
    };
    if is_established {
        return Some(Exclusion::established(Year));
    }
    if heading.equals(&YEAR_WORDS) && range.is_within(50.0..=99.0) {
        return Some(Exclusion::inferred(Year, true));
    }
    if !range.is_within(YEAR_RANGE) || range.count < MIN_DATE_COUNT || column.index >= SEARCHED_COLUMN_COUNT {
        return None;
    }
    let is_dense = column.distinct_count > 1 && 2.0 * column.distinct_count as f64 >= column.compute_span();
    let is_round = column.values.iter().all(|value| value % 50.0 == 0.0);
    (is_dense || (table.year_sized_column_count == 0 && !is_round))
        .then(|| Exclusion::inferred(Year, is_dense || column.distinct_count == 1))
}

/// Finds months, days and hours: by their headings in a table with other parts of a date, or by their values next to
/// a year. `is_year` takes a column index.
pub fn detect_date_parts<'a>(
    table: &'a TableContext,
    is_year: impl Fn(usize) -> bool,
) -> Vec<(&'a IntegerColumn<'a>, Exclusion)> {
    let columns = &table.integer_columns;
    let has_part_heading = |column: &IntegerColumn| {
        DATE_PARTS.iter().any(|&(headings, max)| column.heading.equals(headings) && column.range.is_within(0.0..=max))
    };
    let mut is_part: Vec<bool> =
        columns.iter().map(|column| is_year(column.index) || has_part_heading(column)).collect();
    if is_part.iter().filter(|&&is_part| is_part).count() < 2 {
        is_part = columns.iter().map(|column| is_year(column.index)).collect();
    }
    let following = (1..columns.len()).map(|position| (position - 1, position));
    let preceding = (1..columns.len()).rev().map(|position| (position, position - 1));
    for (known, position) in following.chain(preceding) {
        let is_adjacent = columns[known].index.abs_diff(columns[position].index) == 1;
        if is_part[known] && !is_part[position] && is_adjacent {
            is_part[position] = is_calendar_cycle(&columns[position], &columns[known]);
        }
    }
    let parts = columns.iter().zip(is_part).filter(|&(column, is_part)| is_part && !is_year(column.index));
    parts.map(|(column, _)| (column, Exclusion::inferred(DatePart, true))).collect()
}

/// Returns whether `column` stays, advances by 1, or restarts at the end of a period, in nearly all rows.
/// It must restart unless `known_part`, the part of the date next to it, is constant.
fn is_calendar_cycle(column: &IntegerColumn, known_part: &IntegerColumn) -> bool {
    let changes = || column.values.array_windows().filter(|[value, next]| value != next);
    let is_regular =
        |&&[value, next]: &&[f64; 2]| next == value + 1.0 || (next == column.range.min && PERIOD_ENDS.contains(&value));
    column.range.is_within(0.0..=366.0)
        && (column.range.min <= 1.0 || column.range.max <= 12.0 && column.has_few_values())
        && column.distinct_count > 1
        && (known_part.distinct_count == 1 || (PERIOD_ENDS.contains(&column.range.max) && !column.values.is_sorted()))
        && changes().filter(is_regular).count() as f64 >= MIN_REGULAR_STEP_SHARE * changes().count() as f64
}
