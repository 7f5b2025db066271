//! Writing a sheet's native numbers so that they agree with the numbers that it stores as text.

use super::cell_value::NumberStyle;
use super::worksheet::Worksheet;
use crate::base::FormatMessage;
use crate::base::number_parsing::{DecimalSeparator, parse_with_separator};
use crate::io::cells::DecimalPolicy;
use crate::io::read_options::ReadOptions;
use crate::io::report::ReadReport;
use crate::table::{Action, Note, Severity};

/// A native number says nothing about the separator in text cells, so it takes theirs and cannot outvote them.
pub fn select_decimal_policy(
    worksheet: &Worksheet,
    options: &ReadOptions,
    report: &mut ReadReport,
) -> (DecimalPolicy, NumberStyle) {
    let mut point_count = 0;
    let mut comma_count = 0;
    let mut first_ambiguous_text = None;
    let texts = worksheet.cells.iter().filter_map(|cell| cell.value.as_text());
    for text in texts.filter(|text| text.contains([',', '.'])) {
        let is_parsed = |separator| parse_with_separator(text.trim_start_matches(['<', '>']), separator).is_some();
        match (is_parsed(DecimalSeparator::Point), is_parsed(DecimalSeparator::Comma)) {
            (true, false) => point_count += 1,
            (false, true) => comma_count += 1,
            (true, true) if text.contains(',') => _ = first_ambiguous_text.get_or_insert(text),
            _ => {}
        }
    }
    let point_policy = DecimalPolicy::Fixed(DecimalSeparator::Point);
    let infer_with_fallback = |separator| DecimalPolicy::Infer { fallback: Some(separator) };
    match options.decimal_separator {
        _ if options.is_version_1 => (point_policy, NumberStyle::Shortest),
        Some(DecimalSeparator::Comma) => (DecimalPolicy::Fixed(DecimalSeparator::Comma), NumberStyle::UnambiguousComma),
        // A trailing zero would also change a numeric heading, so it is added only if a decimal comma is possible.
        Some(DecimalSeparator::Point) if comma_count == 0 => (point_policy, NumberStyle::Shortest),
        Some(DecimalSeparator::Point) => (point_policy, NumberStyle::UnambiguousPoint),
        None if comma_count > point_count => {
            (infer_with_fallback(DecimalSeparator::Comma), NumberStyle::UnambiguousComma)
        }
        None if comma_count > 0 => (infer_with_fallback(DecimalSeparator::Point), NumberStyle::UnambiguousPoint),
        None => {
            if let Some(text) = first_ambiguous_text.filter(|_| point_count == 0) {
                let note = Note::new(Severity::Doubt, FormatMessage::AmbiguousTextNumber { cell: text.trim().into() });
                report.add_note(note.with_action(Action::set_option("It is a decimal comma", "decimal", "comma")));
            }
            (point_policy, NumberStyle::Shortest)
        }
    }
}
