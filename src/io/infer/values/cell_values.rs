//! Classifying one cell of a column that may be numeric.

use crate::base::number_parsing::{DecimalSeparator, is_number, parse_unformatted, parse_with_separator};
use crate::io::infer::values::durations::{ClockValue, parse_clock_value};
use crate::io::infer::values::missing_values::{is_below_detection, is_missing_number};

const INFINITY_SPELLINGS: [&str; 5] = ["inf", "infinity", "∞", "1.#inf", "#inf"];
/// Status flags of statistical offices and laboratories, and the letters of significance groups.
const FLAG_LETTERS: &str = "abcdefnprsuzEFJPU";
const FLAG_SYMBOLS: &str = "*†‡#";
const MISSING_SYMBOLS: &str = "-–—.…:/*_";
/// These follow a time of day.
const TIME_SUFFIXES: [&str; 4] = ["utc", "gmt", "am", "pm"];
const MAX_FLAG_LENGTH: usize = 3;
const MAX_UNIT_LENGTH: usize = 12;
/// The units that may follow an integer without a space. Other letters make it a name, such as 12a or 3rd.
const ATTACHED_UNITS: [&str; 34] = [
    "mm", "cm", "m", "km", "nm", "µm", "μm", "um", "ft", "in", "mg", "g", "kg", "lb", "lbs", "oz", "ml", "l", "ms",
    "s", "min", "h", "hz", "khz", "mhz", "ghz", "kb", "mb", "gb", "kw", "hp", "cc", "ppm", "mph",
];

#[derive(Clone, Copy, PartialEq)]
pub enum CellValue<'a> {
    Missing,
    Number(f64),
    /// A number with a trailing minus or a Fortran exponent.
    OtherNotation(f64),
    /// A number followed by a flag, a unit, or text that can be either.
    Suffixed {
        number: f64,
        suffix: &'a str,
        is_flag: bool,
        is_unit: bool,
    },
    Clock(ClockValue),
    BelowLimit(f64),
    AboveLimit(f64),
    BelowDetection,
    Infinite,
    Text,
}

/// Returns whether `cell` is a number in any spelling: also flagged, censored, with a unit, or a duration.
pub fn is_measurement_text(cell: &str) -> bool {
    !matches!(parse_cell(cell, DecimalSeparator::Point), CellValue::Missing | CellValue::Text)
}

/// `separator` is the decimal separator of a number that is valid with either.
pub fn parse_cell(cell: &str, separator: DecimalSeparator) -> CellValue<'_> {
    let parse =
        |text: &str| parse_with_separator(text, separator).or_else(|| parse_with_separator(text, separator.opposite()));
    if let Some(number) = parse(cell) {
        return CellValue::Number(number);
    }
    if is_below_detection(cell) {
        return CellValue::BelowDetection;
    }
    if is_missing_marker(cell) {
        return CellValue::Missing;
    }
    let unsigned = cell.trim_start_matches(['+', '-', '−']);
    if INFINITY_SPELLINGS.iter().any(|spelling| spelling.eq_ignore_ascii_case(unsigned)) {
        return CellValue::Infinite;
    }
    let (number_text, suffix) = split_number(cell);
    let value = if let Some(clock_value) = parse_clock_value(cell) {
        Some(CellValue::Clock(clock_value))
    } else if let Some(number) = parse_fortran_number(cell) {
        Some(CellValue::OtherNotation(number))
    } else {
        parse(number_text).and_then(|number| match cell.chars().next() {
            Some('<' | '≤') => suffix.is_empty().then_some(CellValue::BelowLimit(number)),
            Some('>' | '≥') => suffix.is_empty().then_some(CellValue::AboveLimit(number)),
            _ if suffix == "-" => (number >= 0.0).then_some(CellValue::OtherNotation(-number)),
            _ => classify_suffix(number, number_text, suffix),
        })
    };
    value.unwrap_or(CellValue::Text)
}

/// Splits `cell` into the text of a number, without a comparison sign, and the rest.
pub fn split_number(cell: &str) -> (&str, &str) {
    let text = cell.strip_prefix(['<', '>', '≤', '≥']).map_or(cell, |rest| rest.trim_start_matches(['=', ' ']));
    if parse_unformatted(text).is_some() {
        return (text, "");
    }
    let unsigned = text.trim_start_matches(['+', '-', '−', '$', '€', '£']);
    let is_number_part =
        |character: char| character.is_ascii_digit() || character.is_whitespace() || ".,'%".contains(character);
    let suffix = unsigned.trim_start_matches(is_number_part);
    (&text[..text.len() - suffix.len()], suffix)
}

/// Returns whether `cell` marks a missing number. Statistical offices write punctuation, or a colon with a flag.
pub fn is_missing_marker(cell: &str) -> bool {
    is_missing_number(cell)
        || cell.chars().all(|character| MISSING_SYMBOLS.contains(character))
        || cell.strip_prefix(": ").is_some_and(|flag| flag.len() <= MAX_FLAG_LENGTH)
        || cell.strip_prefix(':').is_some_and(is_letter_flag)
}

fn is_letter_flag(text: &str) -> bool {
    (1..=MAX_FLAG_LENGTH).contains(&text.len()) && text.chars().all(|letter| FLAG_LETTERS.contains(letter))
}

fn classify_suffix<'a>(number: f64, number_text: &str, suffix: &'a str) -> Option<CellValue<'a>> {
    let is_delimited = number_text.ends_with(char::is_whitespace) || number_text.contains(['.', ',']);
    let bracketed = suffix.strip_circumfix('(', ')').or_else(|| suffix.strip_circumfix('[', ']'));
    let uncertainty = suffix.strip_prefix('±').or_else(|| suffix.strip_prefix("+/-"));
    let is_flag = uncertainty.is_some_and(|uncertainty| is_number(uncertainty.trim_start()))
        || suffix.chars().all(|symbol| FLAG_SYMBOLS.contains(symbol))
        || bracketed.is_some_and(is_letter_flag)
        || (is_delimited && is_letter_flag(suffix));
    let has_unit_form = suffix.starts_with(|first: char| first.is_alphabetic() || "°‰".contains(first))
        && suffix.chars().count() <= MAX_UNIT_LENGTH
        && suffix.chars().all(|character| character.is_alphanumeric() || "°‰/^.".contains(character));
    let is_unit = has_unit_form
        && !TIME_SUFFIXES.iter().any(|time_suffix| time_suffix.eq_ignore_ascii_case(suffix))
        && (is_delimited
            || suffix.starts_with('°')
            || ATTACHED_UNITS
                .iter()
                .any(|&unit| unit == suffix || (unit.len() > 1 && unit.eq_ignore_ascii_case(suffix))));
    // "1. Low" and "2. High" are the items of a list.
    let is_list_item = number_text.trim_end().ends_with(['.', ',']);
    ((is_flag || is_unit) && !is_list_item).then_some(CellValue::Suffixed { number, suffix, is_flag, is_unit })
}

/// Parses 1.5D+03. Without a point or a sign, as in 1D2, the text is a name.
fn parse_fortran_number(cell: &str) -> Option<f64> {
    let (mantissa, exponent) = cell.split_once(['D', 'd'])?;
    parse_unformatted(mantissa).filter(|_| mantissa.contains('.') || exponent.starts_with(['+', '-']))?;
    parse_unformatted(format!("{mantissa}e{exponent}"))
}
