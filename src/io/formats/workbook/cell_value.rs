//! A cell's typed value, and the text that a CSV file would have for it.

use std::rc::Rc;

use calamine::{DataRef, ExcelDateTime, ExcelDateTimeType};

use crate::base::format::format_exact;

/// A date is stored as a count of days since 1900. Larger counts are past the year 9999, and are read as numbers.
const MAX_DATE_SERIAL: f64 = 3e6;
pub const SECONDS_PER_DAY: f64 = 86_400.0;
pub const ERROR_TEXT: &str = "#N/A";

#[derive(Clone)]
pub enum CellValue {
    Text(Rc<str>),
    Number(f64),
    /// 0.12 for a cell that shows 12%.
    Percentage(f64),
    /// In days.
    Duration(f64),
    /// In days: a duration that is shown as minutes and seconds.
    ShortDuration(f64),
    /// In days: a time without a date, which may be a time of day or a duration.
    Time(f64),
}

/// How a native number is written. The unambiguous styles append a zero to exactly three decimals, so that the decimal
/// separator cannot be taken for a thousands separator.
#[derive(Clone, Copy, PartialEq)]
pub enum NumberStyle {
    Shortest,
    UnambiguousPoint,
    UnambiguousComma,
}

/// What a number format shows.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum FormatKind {
    #[default]
    Other,
    Percentage,
    /// Minutes and seconds, without hours or a date.
    Duration,
    /// Hours, without a date.
    Time,
}

impl FormatKind {
    /// Classifies an Excel format code, such as `0.0%` or `mm:ss`.
    pub fn from_code(code: &str) -> Self {
        let mut symbols = String::new();
        let mut characters = code.chars();
        while let Some(character) = characters.next() {
            match character {
                ';' => break,
                '"' => _ = characters.find(|&next| next == '"'),
                '[' => _ = characters.find(|&next| next == ']'),
                '\\' | '_' | '*' => _ = characters.next(),
                _ => symbols.push(character.to_ascii_lowercase()),
            }
        }
        match symbols {
            _ if symbols.contains('%') => Self::Percentage,
            _ if symbols.contains(['y', 'd']) => Self::Other,
            _ if symbols.contains('h') => Self::Time,
            _ if symbols.contains('s') => Self::Duration,
            _ => Self::Other,
        }
    }
}

impl CellValue {
    /// Returns `None` for an empty cell.
    pub fn from_calamine(value: &DataRef, format_kind: FormatKind) -> Option<Self> {
        let convert_number = |number| {
            if format_kind == FormatKind::Percentage { Self::Percentage(number) } else { Self::Number(number) }
        };
        Some(match *value {
            DataRef::Empty => return None,
            DataRef::Int(number) => convert_number(number as f64),
            DataRef::Float(number) => convert_number(number),
            DataRef::String(ref text) | DataRef::DateTimeIso(ref text) | DataRef::DurationIso(ref text) => {
                Self::Text(text.as_str().into())
            }
            DataRef::SharedString(text) => Self::Text(text.into()),
            DataRef::Bool(boolean) => Self::Text(boolean.to_string().into()),
            DataRef::Error(_) => Self::Text(ERROR_TEXT.into()),
            DataRef::DateTime(time) if time.is_duration() => Self::Duration(time.as_f64()),
            DataRef::DateTime(time) if !(0.0..MAX_DATE_SERIAL).contains(&time.as_f64()) => Self::Number(time.as_f64()),
            DataRef::DateTime(time) => match format_kind {
                FormatKind::Duration if time.as_f64() < 1.0 => Self::ShortDuration(time.as_f64()),
                FormatKind::Time if time.as_f64() < 1.0 => Self::Time(time.as_f64()),
                _ => Self::Text(format_date(time).into()),
            },
        })
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Appends the value to `output`.
    pub fn write_text(&self, output: &mut String, style: NumberStyle) {
        let mut write_number = |number: f64, suffix: &str| {
            let text = format_exact(number);
            match style {
                NumberStyle::UnambiguousComma => output.push_str(&text.replace('.', ",")),
                _ => output.push_str(&text),
            }
            if style != NumberStyle::Shortest && matches!(text.as_bytes(), [.., b'.', _, b'0'..=b'9', _]) {
                output.push('0');
            }
            output.push_str(suffix);
        };
        match *self {
            Self::Text(ref text) => output.push_str(text),
            Self::Number(number) => write_number(number, ""),
            Self::Percentage(fraction) => write_number(round_to_excel_precision(100.0 * fraction), "%"),
            Self::Duration(days) | Self::ShortDuration(days) => {
                write_number((days * SECONDS_PER_DAY * 1e6).round() / 1e6, "");
            }
            Self::Time(days) => output.push_str(&format_time(days)),
        }
    }

    /// Returns the value as version 1 projects have it. A column that is headed by it has that name.
    pub fn to_version_1(&self) -> Self {
        match *self {
            Self::Text(_) => self.clone(),
            Self::Number(number) | Self::Percentage(number) | Self::Duration(number) => {
                Self::Text(number.to_string().into())
            }
            Self::ShortDuration(days) | Self::Time(days) => {
                Self::Text(format_date(ExcelDateTime::new(days, ExcelDateTimeType::DateTime, false)).into())
            }
        }
    }
}

/// Rounds to 15 significant digits, so that 100 × 0.07 is 7.
fn round_to_excel_precision(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}

fn format_date(date: ExcelDateTime) -> String {
    match date.to_ymd_hms_milli() {
        (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, second, _) => {
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
    }
}

/// Formats 0.5 as "12:00:00", with milliseconds if there are any.
fn format_time(days: f64) -> String {
    let milliseconds = (days * SECONDS_PER_DAY * 1000.0).round() as u32;
    let seconds = milliseconds / 1000;
    let time = format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    match milliseconds % 1000 {
        0 => time,
        fraction => format!("{time}.{fraction:03}"),
    }
}
