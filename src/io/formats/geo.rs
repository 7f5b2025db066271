//! A series matrix of the Gene Expression Omnibus: lines that describe the study and its samples, and then a table
//! with a row per probe and a column per sample.

use indexmap::IndexMap;

use crate::base::{Error, Result, StructuredMessage};
use crate::io::cells::{Cells, KnownLayout, RawTable};
use crate::io::formats::structured_text::{enumerate_lines, get_decimal_policy, open_text, skip_preamble};
use crate::io::formats::{Content, Format};
use crate::io::limits::{check_line_widths, check_text_size};
use crate::io::read_options::ReadOptions;
use crate::io::report::ReadReport;
use crate::table::limits::check_shape;
use crate::table::{Note, Severity};

const TABLE_BEGIN: &str = "!series_matrix_table_begin";
const TABLE_END: &str = "!series_matrix_table_end";
/// The `!Sample_` lines that become annotation rows, apart from the characteristics.
const ANNOTATION_FIELDS: [&str; 3] = ["title", "source_name", "organism"];

pub const FORMAT: Format =
    Format { matches: is_series_matrix, open: |bytes, file_name| open_text(bytes, file_name, parse_series_matrix) };

struct Annotation {
    /// The first line that has a value of it.
    line_number: usize,
    /// One per sample.
    values: Vec<String>,
}

fn is_series_matrix(bytes: &[u8]) -> bool {
    let bytes = skip_preamble(bytes);
    // A spreadsheet program saves the marker with trailing tabs.
    let is_table_begin = |line: &[u8]| line.trim_ascii() == TABLE_BEGIN.as_bytes();
    ["!Series_", "!Sample_", TABLE_BEGIN].iter().any(|prefix| bytes.starts_with(prefix.as_bytes()))
        && bytes.split(|byte| matches!(byte, b'\n' | b'\r')).any(is_table_begin)
}

fn parse_series_matrix(text: &str, file_name: &str, options: &ReadOptions, report: &mut ReadReport) -> Result<Content> {
    check_line_widths(text, b"\t")?;
    check_text_size(text, text, b'\t')?;
    let description_lines = enumerate_lines(text).take_while(|(_, line)| line.trim() != TABLE_BEGIN);
    let mut table_lines = enumerate_lines(text)
        .skip(description_lines.clone().count() + 1)
        .take_while(|(_, line)| !line.starts_with(TABLE_END))
        .peekable();
    let (Some((_, header_line)), Some(_)) = (table_lines.next(), table_lines.peek()) else {
        return Err(Error::EmptySeriesMatrix { file: file_name.into() });
    };
    let header = split_tabs(header_line.trim_end());
    let mut annotations = parse_annotations(description_lines.clone(), header.len() - 1)?;
    annotations.retain(|_, Annotation { values, .. }| values.iter().any(|value| *value != values[0]));

    let mut cells = Cells::with_capacity(text.len());
    // The annotations move below the header, so the rows are numbered anew.
    cells.push_row(1, &header)?;
    for (name, Annotation { values, .. }) in &annotations {
        cells.push_row(cells.count_rows() + 1, &std::iter::once(name).chain(values).collect::<Vec<_>>())?;
    }
    for (line_number, line) in table_lines {
        cells.push_row(cells.count_rows() + 1, &split_table_row(line, line_number, header.len())?)?;
    }

    let is_used = |line_number: &usize| {
        annotations.as_slice().binary_search_by_key(line_number, |_, annotation| annotation.line_number).is_ok()
    };
    let skipped_lines: Vec<usize> =
        description_lines.map(|(number, _)| number).filter(|number| !is_used(number)).collect();
    if !skipped_lines.is_empty() {
        let message = StructuredMessage::SeriesLinesSkipped { line_count: skipped_lines.len() };
        report.add_note(Note::new(Severity::Detail, message));
    }
    Ok(create_expression_content(cells, annotations.len(), options))
}

/// Returns the annotations by name, in order of line number. A line of characteristics has cells like `key: value`,
/// and its key may differ between samples.
fn parse_annotations<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    sample_count: usize,
) -> Result<IndexMap<String, Annotation>> {
    let mut annotations = IndexMap::new();
    for (line_number, line) in lines {
        let cells = split_tabs(line);
        let Some(field) = cells[0].strip_prefix("!Sample_") else { continue };
        let (field, channel) = field.rsplit_once("_ch").unwrap_or((field, "1"));
        let has_keys = field == "characteristics";
        if !has_keys && !ANNOTATION_FIELDS.contains(&field) {
            continue;
        }
        let sample_cells = cells[1..].iter().take(sample_count).enumerate();
        for (sample_index, cell) in sample_cells.filter(|(_, cell)| !cell.is_empty()) {
            let (key, value) = cell.split_once(':').filter(|_| has_keys).unwrap_or((field, cell));
            let name = if channel == "1" { key.trim().to_owned() } else { format!("{} (ch{channel})", key.trim()) };
            check_shape(annotations.len(), sample_count)?;
            let create_annotation = || Annotation { line_number, values: vec![String::new(); sample_count] };
            let joined_value = &mut annotations.entry(name).or_insert_with(create_annotation).values[sample_index];
            if !joined_value.is_empty() {
                joined_value.push_str("; ");
            }
            joined_value.push_str(value.trim());
        }
    }
    Ok(annotations)
}

/// Splits `line` at tabs, and removes the quotes around each cell.
pub fn split_tabs(line: &str) -> Vec<&str> {
    line.split('\t').map(|cell| cell.strip_circumfix('"', '"').unwrap_or(cell)).collect()
}

/// Like `split_tabs`, but fails unless `line` has `expected` cells, apart from further empty ones.
pub fn split_table_row(line: &str, line_number: usize, expected: usize) -> Result<Vec<&str>> {
    let mut cells = split_tabs(line);
    let actual = cells.len();
    if actual < expected || cells.drain(expected..).any(|cell| !cell.trim().is_empty()) {
        return Err(Error::RaggedRow { line: line_number, actual, expected });
    }
    Ok(cells)
}

/// Declares that `cells` has a header of sample names, `annotation_row_count` annotations, and a row per feature.
pub fn create_expression_content(cells: Cells, annotation_row_count: usize, options: &ReadOptions) -> Content {
    let known_layout = Some(KnownLayout { annotation_row_count, has_samples_in_columns: true });
    Content::Cells(RawTable { cells, decimal_policy: get_decimal_policy(options), known_layout })
}
