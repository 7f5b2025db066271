//! Rows of untyped cells, stored in one buffer: the output of every format and the input of inference.

use crate::base::Result;
use crate::base::format::format_range;
use crate::base::number_parsing::DecimalSeparator;
use crate::io::limits::check_line_count;
use crate::table::limits::{check_cell_count, check_column_count};

const COMMENT_PREFIXES: [&str; 3] = ["#", "//", "```"];
/// Used only to preallocate the offsets.
const TYPICAL_BYTES_PER_CELL: usize = 6;

/// All cells of a file or sheet, including titles and footnotes.
#[derive(Clone)]
pub struct RawTable {
    pub cells: Cells,
    pub decimal_policy: DecimalPolicy,
    /// The layout, if the format declares it.
    pub known_layout: Option<KnownLayout>,
}

/// A layout whose first row is the header.
#[derive(Clone, Copy)]
pub struct KnownLayout {
    /// The number of rows below the header that describe the columns, and are not measurements.
    pub annotation_row_count: usize,
    pub has_samples_in_columns: bool,
}

/// How the decimal separator of the numbers in the cells is determined.
#[derive(Clone, Copy)]
pub enum DecimalPolicy {
    /// The format or the user specifies it.
    Fixed(DecimalSeparator),
    /// It is inferred from the cells. `fallback` applies if they are ambiguous.
    Infer { fallback: Option<DecimalSeparator> },
}

#[derive(Clone, Default)]
pub struct Cells {
    /// Whether runs of spaces separate the cells, so that none can be empty.
    pub is_split_at_spaces: bool,
    /// All cells, concatenated in row-major order.
    text: String,
    /// The byte offset in `text` at which each cell ends.
    end_offsets: Vec<u32>,
    row_starts: Vec<RowStart>,
}

#[derive(Clone)]
struct RowStart {
    cell_index: u32,
    line_number: u32,
}

/// A view of one row of `Cells`.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    text: &'a str,
    start_offset: u32,
    end_offsets: &'a [u32],
    /// Counted from 1, as in an editor.
    pub line_number: usize,
}

impl Cells {
    pub fn with_capacity(byte_count: usize) -> Self {
        Self {
            is_split_at_spaces: false,
            text: String::with_capacity(byte_count),
            end_offsets: Vec::with_capacity(byte_count / TYPICAL_BYTES_PER_CELL),
            row_starts: Vec::new(),
        }
    }

    /// Appends a row. Fails if the table then exceeds a size limit.
    pub fn push_row(&mut self, line_number: usize, cells: &[impl AsRef<str>]) -> Result<()> {
        let concatenated: String = cells.iter().map(AsRef::as_ref).collect();
        self.push_concatenated_row(line_number, &concatenated, cells.iter().map(|cell| cell.as_ref().len()))
    }

    /// Like `push_row`, for cells that are already concatenated. `cell_lengths` are in bytes.
    pub fn push_concatenated_row(
        &mut self,
        line_number: usize,
        concatenated: &str,
        cell_lengths: impl Iterator<Item = usize>,
    ) -> Result<()> {
        let first_cell_index = self.end_offsets.len();
        self.row_starts.push(RowStart { cell_index: first_cell_index as u32, line_number: line_number as u32 });
        let mut end_offset = self.text.len();
        self.text.push_str(concatenated);
        self.end_offsets.extend(cell_lengths.map(|length| {
            end_offset += length;
            end_offset as u32
        }));
        check_column_count(self.end_offsets.len() - first_cell_index)?;
        check_line_count(self.row_starts.len())?;
        check_cell_count(self.end_offsets.len())
    }

    /// Inserts the rows of `other`, which were split from the first `line_count` lines of the same text.
    pub fn prepend(&mut self, other: Self, line_count: usize) {
        for end_offset in &mut self.end_offsets {
            *end_offset += other.text.len() as u32;
        }
        for row_start in &mut self.row_starts {
            row_start.cell_index += other.end_offsets.len() as u32;
            row_start.line_number += line_count as u32;
        }
        self.text.insert_str(0, &other.text);
        self.end_offsets.splice(..0, other.end_offsets);
        self.row_starts.splice(..0, other.row_starts);
    }

    pub fn count_rows(&self) -> usize {
        self.row_starts.len()
    }

    #[inline]
    pub fn get_row(&self, row_index: usize) -> Row<'_> {
        let row_start = &self.row_starts[row_index];
        let start_index = row_start.cell_index as usize;
        let end_index =
            self.row_starts.get(row_index + 1).map_or(self.end_offsets.len(), |next| next.cell_index as usize);
        Row {
            text: &self.text,
            start_offset: start_index.checked_sub(1).map_or(0, |previous| self.end_offsets[previous]),
            end_offsets: &self.end_offsets[start_index..end_index],
            line_number: row_start.line_number as usize,
        }
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Row<'_>> {
        (0..self.count_rows()).map(|row_index| self.get_row(row_index))
    }

    /// Formats ascending `lines` as the `lines` option. A range may span blank lines.
    pub fn format_lines(&self, lines: &[usize]) -> String {
        if let [first, .., last] = *lines
            && last - first + 1 == lines.len()
        {
            return format_range(first, last);
        }
        let mut ranges = Vec::new();
        let mut current_range = None;
        let mut remaining_lines = lines.iter().peekable();
        for row in self.rows() {
            if let Some(&line) = remaining_lines.next_if_eq(&&row.line_number) {
                current_range.get_or_insert((line, line)).1 = line;
            } else if !row.is_blank() {
                ranges.extend(current_range.take());
            }
        }
        ranges
            .into_iter()
            .chain(current_range)
            .map(|(first, last)| format_range(first, last))
            .collect::<Vec<_>>()
            .join(",")
    }

    /// Returns the rows that are neither blank nor comments.
    pub fn content_rows(&self) -> impl DoubleEndedIterator<Item = Row<'_>> {
        self.rows().filter(|row| !row.is_blank() && !row.is_comment())
    }
}

impl<'a> Row<'a> {
    /// The number of cells, including empty ones.
    pub(crate) fn len(self) -> usize {
        self.end_offsets.len()
    }

    /// The number of cells, without trailing empty ones.
    pub fn trimmed_len(self) -> usize {
        (0..self.len()).rfind(|&column| !self.get(column).is_empty()).map_or(0, |last_column| last_column + 1)
    }

    /// Returns the cell at `column` exactly as it was split, or "" if `column` is out of range.
    #[inline]
    pub fn get_raw(self, column: usize) -> &'a str {
        let Some(&end_offset) = self.end_offsets.get(column) else { return "" };
        let start_offset = column.checked_sub(1).map_or(self.start_offset, |previous| self.end_offsets[previous]);
        &self.text[start_offset as usize..end_offset as usize]
    }

    /// Returns the cell at `column` without padding, and without the quotes that a CSV parser leaves in a padded cell.
    #[inline]
    pub fn get(self, column: usize) -> &'a str {
        let raw_cell = self.get_raw(column);
        // Fast path: the first and last bytes are printable ASCII other than a space or a quote.
        match raw_cell.as_bytes() {
            [] | [b'#'..=b'~'] | [b'#'..=b'~', .., b'#'..=b'~'] => raw_cell,
            _ => trim_cell(raw_cell),
        }
    }

    pub fn iter(self) -> impl Iterator<Item = &'a str> {
        (0..self.len()).map(move |column| self.get(column))
    }

    /// Returns the bytes of each cell exactly as it was split. It is faster than `get_raw`.
    #[inline]
    pub fn iter_raw_bytes(self) -> impl Iterator<Item = &'a [u8]> {
        let mut start_offset = self.start_offset as usize;
        self.end_offsets.iter().map(move |&end_offset| {
            &self.text.as_bytes()[std::mem::replace(&mut start_offset, end_offset as usize)..end_offset as usize]
        })
    }

    pub fn count_non_empty(self) -> usize {
        self.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// Returns the first cell that is not empty, or "".
    pub fn get_first_filled(self) -> &'a str {
        self.iter().find(|cell| !cell.is_empty()).unwrap_or("")
    }

    pub fn has_same_cells(self, other: Row) -> bool {
        self.iter().eq(other.iter())
    }

    /// Returns all cells, concatenated.
    fn get_text(self) -> &'a str {
        self.end_offsets.last().map_or("", |&end_offset| &self.text[self.start_offset as usize..end_offset as usize])
    }

    pub fn contains_comma(self) -> bool {
        memchr::memchr(b',', self.get_text().as_bytes()).is_some()
    }

    /// Returns whether there is a line between this row and `previous`, the last row before it that is not blank.
    pub fn is_after_blank_line(self, previous: Row) -> bool {
        let skipped_line_count = self.line_number.saturating_sub(previous.line_number + 1);
        // A quoted cell may span lines.
        skipped_line_count > 0 && skipped_line_count > previous.get_text().matches('\n').count()
    }

    pub fn is_blank(self) -> bool {
        self.iter().all(str::is_empty)
    }

    pub fn is_comment(self) -> bool {
        let first_cell = self.get(0);
        !first_cell.starts_with(char::is_alphanumeric)
            && COMMENT_PREFIXES.iter().any(|prefix| first_cell.starts_with(prefix))
    }
}

#[inline(never)]
fn trim_cell(raw_cell: &str) -> &str {
    let cell = raw_cell.trim_matches(is_padding);
    cell.strip_circumfix('"', '"').filter(|unquoted| !unquoted.contains('"')).unwrap_or(cell)
}

/// Matches whitespace, a byte-order mark, a zero-width space, and the end-of-file character of DOS.
fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// The most frequent number of cells among some rows.
#[derive(Default)]
pub struct ModalLength {
    pub length: usize,
    /// The number of rows that have `length` cells.
    pub row_count: usize,
}

/// Returns the most frequent length of `rows`. A tie goes to the greater length.
pub fn find_modal_length<'a>(rows: impl Iterator<Item = Row<'a>>) -> ModalLength {
    let mut lengths: Vec<usize> = rows.map(Row::len).collect();
    lengths.sort_unstable();
    lengths
        .chunk_by(|length, next_length| length == next_length)
        .map(|run| ModalLength { length: run[0], row_count: run.len() })
        .max_by_key(|candidate| candidate.row_count)
        .unwrap_or_default()
}

/// Returns the line numbers of `rows`, in ascending order.
pub fn list_lines<'a>(rows: impl IntoIterator<Item = &'a Row<'a>>) -> Vec<usize> {
    let mut lines: Vec<usize> = rows.into_iter().map(|row| row.line_number).collect();
    lines.sort_unstable();
    lines
}

pub fn sort_by_line_number(rows: &mut [Row]) {
    rows.sort_by_key(|row| row.line_number);
}
