//! The shape of a typical data row, against which titles, headers and remarks are recognized.

use crate::base::number_parsing::is_number;
use crate::io::cells::{Row, find_modal_length};
use crate::io::infer::values::missing_values::is_missing_number;
use crate::io::infer::values::{is_measurement_text, is_missing_marker};

/// The numbers of rows and columns that are examined to infer a table's structure.
pub const SNIFF_ROW_COUNT: usize = 200;
pub const SNIFF_COLUMN_COUNT: usize = 200;
/// Counting non-empty cells reads whole rows, so it uses fewer of them.
const NON_EMPTY_SNIFF_ROW_COUNT: usize = 30;
const MAX_COUNTED_CELL_COUNT: usize = 100_000;
/// If fewer rows than one in this many have a number, the table is text.
const MAX_ROWS_PER_NUMERIC_ROW: usize = 5;

type CellTest = fn(&str) -> bool;

pub struct RowProfile {
    /// The most frequent number of cells.
    pub length: usize,
    /// The least number of cells in a header. A header may lack one cell, and the trailing empty ones of the rows.
    min_header_length: usize,
    /// The median number of non-empty cells.
    pub non_empty_count: usize,
    /// The columns that hold mostly numbers, among up to `SNIFF_COLUMN_COUNT` evenly spaced ones.
    pub numeric_columns: Vec<usize>,
    /// For each numeric column, what counts as a number. "5 min" does only in a column with such cells, since it is
    /// otherwise a heading.
    value_tests: Vec<CellTest>,
    is_missing: CellTest,
}

/// What a row has in the numeric columns, apart from missing values.
#[derive(Clone, Copy, Default)]
pub struct CellCounts {
    pub number_count: usize,
    pub text_count: usize,
}

impl RowProfile {
    /// Profiles the first rows, as for a version 1 project. `rows` must not be empty, nor have a blank row.
    pub fn from_first_rows(rows: &[Row]) -> Self {
        let first_rows = &rows[..rows.len().min(SNIFF_ROW_COUNT)];
        Self::from_sample(&take_sample(first_rows), is_number, is_missing_number, NON_EMPTY_SNIFF_ROW_COUNT)
    }

    /// Profiles rows from all over the table. `rows` must not be empty, nor have a blank row.
    pub fn from_rows(rows: &[Row]) -> Self {
        let sample = take_sample(rows);
        // Below a short table, most rows may be notes.
        let numeric_rows: Vec<Row> = sample.iter().copied().filter(|&row| has_number(row)).collect();
        let has_numbers = MAX_ROWS_PER_NUMERIC_ROW * numeric_rows.len() >= sample.len();
        let has_notes =
            has_numbers && numeric_rows.iter().all(|row| row.iter().filter(|cell| !cell.is_empty()).nth(1).is_some());
        let sample = if has_notes { &numeric_rows } else { &sample };
        let counted_row_count = (MAX_COUNTED_CELL_COUNT / sample[0].len()).clamp(1, NON_EMPTY_SNIFF_ROW_COUNT);
        let profile = Self::from_sample(sample, is_measurement_text, is_missing_marker, counted_row_count);
        let trimmed_length = sample.iter().map(|row| row.trimmed_len()).max().unwrap_or(0);
        Self { min_header_length: profile.min_header_length.min(trimmed_length), ..profile }
    }

    fn from_sample(sample: &[Row], is_value: CellTest, is_missing: CellTest, counted_row_count: usize) -> Self {
        let length = find_modal_length(sample.iter().copied()).length;
        let mut non_empty_counts: Vec<usize> =
            sample.iter().take(counted_row_count).map(|row| row.count_non_empty()).collect();
        non_empty_counts.sort_unstable();
        let mut numeric_columns = Vec::new();
        let mut value_tests: Vec<CellTest> = Vec::new();
        for column in (0..length).step_by(length.div_ceil(SNIFF_COLUMN_COUNT)) {
            let count_types =
                |test| CellCounts::from_cells(sample.iter().map(|row| (row.get(column), test)), is_missing);
            let plain_counts = count_types(is_number as CellTest);
            let counts = if plain_counts.text_count > 0 { count_types(is_value) } else { plain_counts };
            if counts.number_count > counts.text_count {
                numeric_columns.push(column);
                value_tests.push(if counts.number_count > plain_counts.number_count { is_value } else { is_number });
            }
        }
        Self {
            length,
            min_header_length: length - 1,
            non_empty_count: non_empty_counts[non_empty_counts.len() / 2],
            numeric_columns,
            value_tests,
            is_missing,
        }
    }

    pub fn has_numeric_columns(&self) -> bool {
        !self.numeric_columns.is_empty()
    }

    /// Returns whether `column` is numeric, or is not among the sampled columns.
    pub fn may_be_numeric(&self, column: usize) -> bool {
        self.numeric_columns.binary_search(&column).is_ok()
            || (self.length > SNIFF_COLUMN_COUNT && column < self.length)
    }

    pub fn count_cell_types(&self, row: Row) -> CellCounts {
        // A row that is one cell short is aligned to the right, as R writes a header.
        let shift = usize::from(row.len() + 1 == self.length);
        let columns = self.numeric_columns.iter().zip(&self.value_tests);
        CellCounts::from_cells(
            columns.filter_map(|(column, &test)| Some((row.get(column.checked_sub(shift)?), test))),
            self.is_missing,
        )
    }

    /// Returns whether `row` has a number in a numeric column. It is fast if so.
    pub fn has_value(&self, row: Row) -> bool {
        self.numeric_columns.iter().zip(&self.value_tests).any(|(&column, test)| test(row.get(column)))
    }

    /// Returns whether at most half as many cells of `row` are filled as is typical.
    pub fn is_sparse(&self, row: Row) -> bool {
        2 * row.count_non_empty() <= self.non_empty_count
    }

    /// Returns whether `row` has text in the numeric columns, and at least as much text as numbers.
    pub fn is_mostly_text(&self, row: Row) -> bool {
        let counts = self.count_cell_types(row);
        counts.text_count > 0 && counts.text_count >= counts.number_count
    }

    /// Returns whether `row` has text and no numbers in the numeric columns.
    pub fn is_only_text(&self, row: Row) -> bool {
        let counts = self.count_cell_types(row);
        counts.text_count > 0 && counts.number_count == 0
    }

    pub fn is_long_enough(&self, row: Row) -> bool {
        row.len() >= self.min_header_length
    }

    /// Returns whether `row` has enough cells to be the header or a data row, and not a title.
    pub fn is_full_width(&self, row: Row) -> bool {
        let non_empty_count = row.count_non_empty();
        let lacks_only_first_cell = row.get(0).is_empty() && non_empty_count + 1 >= self.non_empty_count;
        let has_enough_cells =
            self.is_long_enough(row) && (2 * non_empty_count > self.non_empty_count || lacks_only_first_cell);
        let may_be_commented_header =
            non_empty_count >= self.non_empty_count.max(2) && row.trimmed_len() <= self.length + 1;
        has_enough_cells && (!row.is_comment() || may_be_commented_header)
    }

    /// Returns whether `row` can be data, even if most of its cells are empty.
    pub fn is_data(&self, row: Row) -> bool {
        row.len() == self.length
            && (!self.has_numeric_columns() || (!row.is_comment() && self.count_cell_types(row).number_count > 0))
    }

    /// Returns whether `row` is a comment or a footnote.
    pub fn is_remark(&self, row: Row) -> bool {
        let is_single_text_cell = row.count_non_empty() == 1
            && self.non_empty_count > 1
            && self.has_numeric_columns()
            && !is_number(row.get(0));
        let is_prose = row.get(0).contains(' ') || row.is_comment() || (row.len() == 1 && self.length > 2);
        let has_wrong_length = self.length > 1 && row.len() != self.length;
        (is_single_text_cell && is_prose)
            || (has_wrong_length && (row.is_comment() || (is_prose && !row.iter().any(is_number))))
    }
}

impl CellCounts {
    fn from_cells<'a>(cells: impl Iterator<Item = (&'a str, CellTest)>, is_missing: CellTest) -> Self {
        let mut counts = Self::default();
        for (cell, is_value) in cells.filter(|(cell, _)| !is_missing(cell)) {
            if is_value(cell) {
                counts.number_count += 1;
            } else {
                counts.text_count += 1;
            }
        }
        counts
    }
}

/// Returns whether `row` has a number and is not a comment. Numbers tend to come last, so it starts there.
pub fn has_number(row: Row) -> bool {
    (0..row.len()).rev().any(|column| is_number(row.get(column))) && !row.is_comment()
}

/// Returns evenly spaced rows that are not comments. The first third may be titles, and is left out.
fn take_sample<'a>(rows: &[Row<'a>]) -> Vec<Row<'a>> {
    let step = rows.len().div_ceil(SNIFF_ROW_COUNT);
    let sample: Vec<Row> =
        rows[rows.len() / 3..].iter().step_by(step).copied().filter(|row| !row.is_comment()).collect();
    if sample.is_empty() { rows.iter().step_by(step).copied().collect() } else { sample }
}
