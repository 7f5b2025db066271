//! Detecting the delimiter from a sample of the text.

use crate::base::number_parsing::is_number;
use crate::io::cells::{Row, find_modal_length};
use crate::io::formats::delimited::splitting::{find_unclosed_quote, is_line_break, is_triangular, split_cells};
use crate::io::read_options::NO_DELIMITER;

/// In order of preference. A space stands for any run of spaces and tabs.
pub const DELIMITERS: [u8; 5] = *b"\t;,| ";
/// The sample for detecting the delimiter ends after `MAX_SAMPLE_LINE_BREAKS`, or earlier if it has both
/// `MIN_SAMPLE_LINE_BREAKS` and `TARGET_SAMPLE_BYTES`.
const MAX_SAMPLE_LINE_BREAKS: usize = 400;
const MIN_SAMPLE_LINE_BREAKS: usize = 12;
const TARGET_SAMPLE_BYTES: usize = 100_000;
/// The number of cells per row that are parsed to score a delimiter.
const SNIFF_CELL_COUNT: usize = 200;
const MIN_CELLS_PER_UNSPLIT_NUMBER: usize = 5;

/// Returns the first whole lines of `text`, from which the delimiter is detected.
pub fn take_sample(text: &str, is_version_1: bool) -> &str {
    let break_offsets = text.bytes().enumerate().filter(|&(_, byte)| is_line_break(byte)).map(|(offset, _)| offset);
    for (break_count, offset) in break_offsets.enumerate() {
        if break_count >= MAX_SAMPLE_LINE_BREAKS
            || (break_count >= MIN_SAMPLE_LINE_BREAKS && offset > TARGET_SAMPLE_BYTES)
        {
            // A quoted cell may span lines, so the sample extends to the end of an open one.
            let is_in_quotes = !is_version_1 && text[..offset].matches('"').count() % 2 == 1;
            let rest =
                &text.as_bytes()[offset..text.len().min(offset + if is_in_quotes { TARGET_SAMPLE_BYTES } else { 0 })];
            let quoted_length =
                rest.array_windows().position(|&[byte, next_byte]| byte == b'"' && is_line_break(next_byte));
            return &text[..quoted_length.map_or(offset, |length| offset + length + 1)];
        }
    }
    text
}

/// The evidence against a delimiter. The fields are compared in order, and lower is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct DelimiterPenalty {
    has_irregular_rows: bool,
    has_unclosed_quote: bool,
    /// Twice the mean number per row, rounded down.
    unsplit_numbers: usize,
}

pub fn detect_delimiter(sample: &str, is_version_1: bool) -> u8 {
    let candidates =
        DELIMITERS.iter().filter_map(|&delimiter| Some((score_delimiter(sample, delimiter, is_version_1)?, delimiter)));
    let best_candidate = candidates.min_by(|(penalty, _), (other_penalty, _)| penalty.cmp(other_penalty));
    best_candidate.map_or(NO_DELIMITER, |(_, delimiter)| delimiter)
}

/// Returns `None` if `delimiter` does not split `sample` into a table.
fn score_delimiter(sample: &str, delimiter: u8, is_version_1: bool) -> Option<DelimiterPenalty> {
    // Splitting is slow on wide tables, especially at spaces.
    if !sample.contains(char::from(delimiter)) {
        return None;
    }
    let has_unclosed_quote = find_unclosed_quote(sample, delimiter).is_some();
    let cells = split_cells(sample, delimiter, !has_unclosed_quote, is_version_1).ok()?;
    let rows: Vec<Row> = cells.content_rows().collect();
    // The first third may be titles.
    let body = &rows[rows.len() / 3..];
    let mode = find_modal_length(body.iter().copied());
    let is_regular = is_triangular(body) || 10 * mode.row_count >= 7 * body.len();
    // Stacked tables differ in width, and some programs omit trailing empty cells.
    let is_numeric = |row: &&Row| {
        row.len() > 1 && row.iter().skip(1).any(is_number) && !(delimiter == b',' && is_number_split_at_comma(**row))
    };
    let is_ragged_table = || delimiter != b' ' && 2 * rows.iter().filter(is_numeric).count() > rows.len();
    if (mode.length < 2 || (!is_regular && 2 * mode.row_count < body.len())) && !is_ragged_table() {
        return None;
    }
    let is_decimal_comma_column = delimiter == b','
        && mode.length == 2
        && rows[0].len() == 1
        && rows[1..].iter().all(|&row| is_number_split_at_comma(row));
    if is_decimal_comma_column || (delimiter == b' ' && body.iter().all(|&row| is_prose(row))) {
        return None;
    }
    let unsplit_count: usize =
        body.iter().flat_map(|row| row.iter().take(SNIFF_CELL_COUNT)).map(count_unsplit_numbers).sum();
    // In a wide table, a few columns may hold text such as "50 + 24".
    let has_few_unsplit = !is_version_1 && MIN_CELLS_PER_UNSPLIT_NUMBER * unsplit_count <= mode.length * body.len();
    Some(DelimiterPenalty {
        has_irregular_rows: !is_regular || mode.length < 2,
        has_unclosed_quote,
        unsplit_numbers: if has_few_unsplit { 0 } else { 2 * unsplit_count / body.len() },
    })
}

fn is_number_split_at_comma(row: Row) -> bool {
    row.len() <= 2 && is_number(&row.iter().collect::<Vec<_>>().join(","))
}

/// Returns whether less than a quarter of the cells of `row` are numbers.
fn is_prose(row: Row) -> bool {
    let number_count = row.iter().take(SNIFF_CELL_COUNT).filter(|cell| is_number(cell)).count();
    4 * number_count < row.len().min(SNIFF_CELL_COUNT)
}

/// Returns how many numbers `cell` holds beyond the first. Any suggest that the wrong delimiter was used.
fn count_unsplit_numbers(cell: &str) -> usize {
    if is_number(cell) {
        return 0;
    }
    cell.split(DELIMITERS.map(char::from)).filter(|part| is_number(part)).count().saturating_sub(1)
}
