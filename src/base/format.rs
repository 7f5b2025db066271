//! Formatting numbers and lists for messages and captions.

use std::collections::HashSet;

/// `format_name_list` quotes at most this many names, with about this many characters in all.
const MAX_LISTED_NAME_COUNT: usize = 4;
const MAX_LIST_LENGTH: usize = 48;

/// Formats `value` with three significant digits and no trailing zeros.
pub fn format_significant(value: f64) -> String {
    let value: f64 = format!("{value:.2e}").parse().unwrap_or(value);
    if value == 0.0 || (1e-4..1e6).contains(&value.abs()) { value.to_string() } else { format!("{value:e}") }
}

/// Returns `value` rounded as `format_significant` prints it.
pub fn round_significant(value: f64) -> f64 {
    format_significant(value).parse().unwrap_or(value)
}

/// Formats `value` with the fewest digits that parse back to it.
pub fn format_exact(value: f64) -> String {
    if value == 0.0 || (1e-5..1e16).contains(&value.abs()) { value.to_string() } else { format!("{value:e}") }
}

/// Formats 0.125 as "12.5 %".
pub fn format_percent(fraction: f64) -> String {
    format!("{:.1} %", 100.0 * fraction)
}

/// Formats 12345 as "12,345".
pub fn format_thousands(count: usize) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", format_thousands(count / 1000), count % 1000),
    }
}

/// Formats `count` with the singular or plural of `noun`: "1 row", "2 rows".
pub fn format_count(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", format_thousands(count), if count == 1 { "" } else { "s" })
}

/// Quotes the first few `names`, and counts the rest.
pub fn format_name_list<S: AsRef<str>>(names: &[S]) -> String {
    let lengths = names.iter().take(MAX_LISTED_NAME_COUNT).map(|name| name.as_ref().chars().count());
    let listed_count = (MAX_LIST_LENGTH / lengths.max().unwrap_or(0).max(1)).clamp(1, MAX_LISTED_NAME_COUNT);
    let quoted_names: Vec<String> = names
        .iter()
        .take(listed_count)
        .map(|name| format!("“{}”", truncate_text(name.as_ref(), MAX_LIST_LENGTH)))
        .collect();
    match names.len().saturating_sub(listed_count) {
        0 => quoted_names.join(", "),
        omitted_count => format!("{} and {} more", quoted_names.join(", "), format_thousands(omitted_count)),
    }
}

/// Formats ascending `numbers` as runs: "3", "7-10".
pub fn format_ranges(numbers: &[usize]) -> Vec<String> {
    let runs = numbers.chunk_by(|number, next_number| number + 1 == *next_number);
    runs.map(|run| format_range(run[0], run[run.len() - 1])).collect()
}

pub fn format_range(first: usize, last: usize) -> String {
    if first == last { first.to_string() } else { format!("{first}-{last}") }
}

/// Formats ascending `numbers` after the singular or plural of `noun`: "line 3", "lines 3, 7–10 and others".
pub fn format_number_list(numbers: &[usize], noun: &str) -> String {
    let ranges = format_ranges(numbers);
    let list = ranges[..ranges.len().min(MAX_LISTED_NAME_COUNT)].join(", ").replace('-', "–");
    let suffix = if ranges.len() > MAX_LISTED_NAME_COUNT { " and others" } else { "" };
    format!("{noun}{} {list}{suffix}", if numbers.len() == 1 { "" } else { "s" })
}

/// Returns the name of a column without a heading. `index` is counted from 0.
pub fn format_column_name(index: usize) -> String {
    format!("Column {}", index + 1)
}

/// Returns `count` names made of `prefix` and a number from 1: "PC1", "PC2", ...
pub fn make_numbered_names(prefix: &str, count: usize) -> Vec<String> {
    (1..=count).map(|number| format!("{prefix}{number}")).collect()
}

/// Truncates `text` to `max_length` characters, followed by an ellipsis if it was longer.
pub fn truncate_text(text: &str, max_length: usize) -> String {
    match text.char_indices().nth(max_length) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Numbers the empty and repeated ones among `names` by their position.
pub fn make_names_unique<'a>(names: impl Iterator<Item = &'a mut String>) {
    let mut used_names = HashSet::new();
    for (index, name) in names.enumerate() {
        if name.trim().is_empty() {
            *name = format_column_name(index);
        }
        while !used_names.insert(name.clone()) {
            *name = format!("{name} ({})", index + 1);
        }
    }
}
