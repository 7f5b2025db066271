//! Reading the metadata file: as any table, or line by line as the Embedding Projector does.

use crate::base::Result;
use crate::base::format::format_column_name;
use crate::base::number_parsing::parse_number;
use crate::io::encoding::decode_text;
use crate::io::formats::{FormatReader, open_file};
use crate::io::read_options::ReadOptions;
use crate::io::reader::read_first_table;
use crate::io::report::ReadReport;
use crate::table::limits::check_shape;
use crate::table::{Categories, Column, Role, Table};

/// A character delimits cells if at least this fraction of the lines have it as often as the first line does.
const MIN_REGULAR_LINE_FRACTION: f64 = 0.7;
/// Text names the rows if more than this fraction of its cells are distinct.
const MIN_DISTINCT_NAME_FRACTION: f64 = 0.75;

pub struct MetadataFile<'a> {
    pub name: &'a str,
    bytes: &'a [u8],
    reader: Box<dyn FormatReader + 'a>,
}

impl<'a> MetadataFile<'a> {
    pub fn open(bytes: &'a [u8], name: &'a str) -> Result<Self> {
        Ok(Self { name, bytes, reader: open_file(bytes.into(), name)? })
    }

    /// Reads the file as a table with one row per sample. A `header_row_count` of `None` is inferred.
    pub fn read_table(&mut self, header_row_count: Option<usize>, is_version_1: bool) -> Result<Table> {
        let options = ReadOptions {
            header_row_count,
            is_version_1,
            is_similarity_matrix: Some(false),
            transpose: Some(false),
            pivot: Some(false),
            is_distance_matrix: Some(false),
            ..ReadOptions::default()
        };
        read_first_table(&mut *self.reader, self.name, &options, false)
    }

    /// Reads the file so that it has `row_count` rows, if a plausible reading does.
    pub fn read_rows(&mut self, row_count: usize) -> Result<Table> {
        let with_header = self.read_table(Some(1), false);
        // The Embedding Projector writes no header for a single column. With more columns, the header is inferred.
        let is_single_column = with_header.as_ref().is_ok_and(|table| table.columns.len() == 1);
        let alternative = self.read_table(is_single_column.then_some(0), false);
        let inferred = if alternative.as_ref().is_ok_and(|table| table.row_count() == row_count) {
            alternative
        } else {
            with_header
        };
        let fitting = inferred.as_ref().ok().filter(|table| table.row_count() == row_count);
        match self.read_lines(row_count, inferred.as_ref().ok()) {
            // Inference parses numbers and missing values, but among tokens, "null" is a word.
            Some(literal) if fitting.is_none_or(|table| is_better_reading(&literal, table)) => Ok(literal),
            _ => inferred,
        }
    }

    /// Reads each line as a row, split only at tabs, if that gives `row_count` rows. Quotes and `#` are ordinary text.
    fn read_lines(&self, row_count: usize, inferred: Option<&Table>) -> Option<Table> {
        if !self.reader.is_text() {
            return None;
        }
        let text = decode_text(self.bytes, self.name, &ReadOptions::default(), &mut ReadReport::default()).ok()?;
        let is_single_column = !text.contains('\t');
        let min_line_count = row_count + usize::from(!is_single_column);
        let mut all_lines = text.lines();
        let mut lines: Vec<&str> = all_lines.by_ref().take(row_count + 1).collect();
        if lines.len() > min_line_count {
            lines.pop_if(|line| line.is_empty());
        }
        if lines.len() < min_line_count || all_lines.any(|line| !line.is_empty()) {
            return None;
        }
        let is_regular = |delimiter: char| {
            let count = lines[0].matches(delimiter).count();
            let regular_count = lines.iter().filter(|line| line.matches(delimiter).count() == count).count();
            count > 0 && regular_count as f64 >= MIN_REGULAR_LINE_FRACTION * lines.len() as f64
        };
        // Two words on each line may be one label, such as "class 1", unless a header shows two columns.
        let is_space_delimited = is_regular(' ')
            && inferred
                .is_some_and(|table| table.columns.len() > 2 - usize::from(table.row_count() + 1 == lines.len()));
        if is_single_column && (is_space_delimited || [',', ';', '|'].into_iter().any(is_regular)) {
            return None;
        }
        let column_count = lines[0].split('\t').count();
        check_shape(row_count, column_count).ok()?;
        let rows: Vec<Vec<&str>> = lines.iter().map(|line| line.split('\t').map(str::trim).collect()).collect();
        if rows.iter().any(|cells| cells.len() != column_count) {
            return None;
        }
        let (header, body) = rows.split_at(rows.len() - row_count);
        let create_column = |index: usize| {
            let heading = header.first().map(|headings| headings[index]).filter(|heading| !heading.is_empty());
            let name = heading.map_or_else(|| format_column_name(index), str::to_owned);
            parse_literal_column(name, body.iter().map(|cells| cells[index]))
        };
        Some(Table::new((0..column_count).map(create_column).collect()))
    }
}

fn parse_literal_column<'a>(name: String, cells: impl Iterator<Item = &'a str> + Clone) -> Column {
    let parse_cell = |cell: &str| if cell.is_empty() { Some(f64::NAN) } else { parse_number(cell) };
    if let Some(numbers) = cells.clone().map(parse_cell).collect::<Option<Vec<f64>>>() {
        return Column::new_feature(name, numbers);
    }
    let mut column = Column::new_categorical(name, Role::Label, cells.map(|cell| (!cell.is_empty()).then_some(cell)));
    if column.categories().is_some_and(is_text_of_names) {
        column.role = Role::Name;
    }
    column
}

/// Returns whether `literal` is a single column of text that `inferred` has split or may have altered.
fn is_better_reading(literal: &Table, inferred: &Table) -> bool {
    let [column] = literal.columns.as_slice() else { return false };
    let Some(categories) = column.categories() else { return false };
    let is_quoted = categories.levels.iter().all(|level| level.strip_circumfix('"', '"').is_some());
    !is_quoted && (column.role == Role::Name || inferred.columns.len() > 1)
}

/// Returns whether nearly all cells are distinct, so that they are names and not classes.
pub fn is_text_of_names(categories: &Categories) -> bool {
    categories.levels.len() as f64 > MIN_DISTINCT_NAME_FRACTION * categories.codes.iter().flatten().count() as f64
}
