//! Durations such as 4:31.5 and 1:02:03, and how they differ from times of day.

use crate::base::number_parsing::parse_unformatted_with_comma;
use crate::io::infer::roles::Heading;

const DURATION_WORDS: [&str; 9] =
    ["duration", "elapsed", "pace", "lap", "split", "length", "runtime", "dauer", "durée"];
const SEXAGESIMAL_BASE: f64 = 60.0;
const HOURS_PER_DAY: f64 = 24.0;
/// Times of day rarely all precede this hour.
const MORNING_HOUR: f64 = 8.0;
/// Timetables and ratios such as 1:20 end in multiples of this.
const ROUND_FIELD_STEP: f64 = 5.0;

/// Two or three fields separated by colons.
#[derive(Clone, Copy, PartialEq)]
pub struct ClockValue {
    /// The total, if the last field is seconds.
    pub seconds: f64,
    first_field: f64,
    field_count: usize,
    has_fraction: bool,
}

#[derive(PartialEq)]
pub enum ClockKind {
    Duration,
    ProbableDuration,
    TimeOfDay,
}

pub fn parse_clock_value(cell: &str) -> Option<ClockValue> {
    let (first_text, rest) = cell.split_once(':')?;
    let first_field = f64::from(first_text.parse::<u16>().ok()?);
    let (middle_text, last_text) = rest.split_once(':').map_or((None, rest), |(middle, last)| (Some(middle), last));
    let parse_field = |text: &str| match text.as_bytes() {
        [b'0'..=b'5', b'0'..=b'9'] | [b'0'..=b'5', b'0'..=b'9', b'.' | b',', ..] => {
            parse_unformatted_with_comma(text).filter(|&field| field < SEXAGESIMAL_BASE)
        }
        _ => None,
    };
    let minutes = match middle_text {
        Some(text) => first_field * SEXAGESIMAL_BASE + parse_field(text)?,
        None => first_field,
    };
    Some(ClockValue {
        seconds: minutes * SEXAGESIMAL_BASE + parse_field(last_text)?,
        first_field,
        field_count: 2 + usize::from(middle_text.is_some()),
        has_fraction: last_text.contains(['.', ',']),
    })
}

/// Decides what the `values` of the column `column_name` are.
pub fn classify_clock_values(values: &[ClockValue], column_name: &str) -> ClockKind {
    let cannot_be_time =
        |value: &ClockValue| value.first_field > HOURS_PER_DAY || (value.field_count == 2 && value.has_fraction);
    let has_even_steps = values.len() > 2
        && values
            .array_windows()
            .all(|[first, second, third]| (third.seconds - 2.0 * second.seconds + first.seconds).abs() < 1e-6);
    if Heading::new(Some(column_name)).contains(&DURATION_WORDS) || values.iter().any(cannot_be_time) {
        ClockKind::Duration
    } else if values.iter().all(|value| value.first_field < MORNING_HOUR)
        && values.iter().any(|value| value.seconds % ROUND_FIELD_STEP != 0.0)
        && !has_even_steps
    {
        ClockKind::ProbableDuration
    } else {
        ClockKind::TimeOfDay
    }
}
