//! Gene Cluster Text, versions 1.2 and 1.3: a version line, a line of dimensions, and a table with a column per sample.

use crate::base::{Error, Result, StructuredMessage};
use crate::io::cells::Cells;
use crate::io::formats::geo::{create_expression_content, split_table_row, split_tabs};
use crate::io::formats::structured_text::{enumerate_lines, open_text, skip_preamble};
use crate::io::formats::{Content, Format};
use crate::io::limits::{check_line_widths, check_text_size};
use crate::io::read_options::ReadOptions;
use crate::io::report::ReadReport;
use crate::table::{Note, Severity};

pub const FORMAT: Format = Format { matches: is_gct, open: |bytes, file_name| open_text(bytes, file_name, parse_gct) };

struct Dimensions {
    sample_count: usize,
    annotation_column_count: usize,
    annotation_row_count: usize,
}

fn is_gct(bytes: &[u8]) -> bool {
    let bytes = skip_preamble(bytes);
    let mut lines = bytes.split(|&byte| byte == b'\n').map(String::from_utf8_lossy);
    bytes.starts_with(b"#1.")
        && lines.next().zip(lines.next()).is_some_and(|(version, counts)| parse_dimensions(&version, &counts).is_some())
        // The header, which a table of numbers under a comment lacks.
        && lines.next().is_some_and(|header| header.contains('\t') && header.contains(char::is_alphabetic))
}

fn parse_dimensions(version_line: &str, counts_line: &str) -> Option<Dimensions> {
    let counts: Vec<usize> = counts_line.split_whitespace().map(|count| count.parse().ok()).collect::<Option<_>>()?;
    match (version_line.trim(), &counts[..]) {
        ("#1.2", &[_, sample_count]) => {
            Some(Dimensions { sample_count, annotation_column_count: 1, annotation_row_count: 0 })
        }
        ("#1.3", &[_, sample_count, annotation_column_count, annotation_row_count]) => {
            Some(Dimensions { sample_count, annotation_column_count, annotation_row_count })
        }
        _ => None,
    }
}

fn parse_gct(text: &str, file_name: &str, options: &ReadOptions, report: &mut ReadReport) -> Result<Content> {
    check_line_widths(text, b"\t")?;
    check_text_size(text, text, b'\t')?;
    let create_error = || Error::CorruptFile { file: file_name.into(), kind: "GCT file" };
    let mut lines = enumerate_lines(text);
    let (_, version_line) = lines.next().ok_or_else(create_error)?;
    let (_, counts_line) = lines.next().ok_or_else(create_error)?;
    let dimensions = parse_dimensions(version_line, counts_line).ok_or_else(create_error)?;
    let (header_line_number, header_line) = lines.clone().next().ok_or_else(create_error)?;
    let header = split_tabs(header_line.trim_end());
    let first_sample_index = dimensions.annotation_column_count.saturating_add(1);
    if header.len() != first_sample_index.saturating_add(dimensions.sample_count) {
        let reason = format!("it does not name the {} samples that the line above declares", dimensions.sample_count);
        return Err(Error::InvalidSyntax { format: "GCT", line: header_line_number, reason });
    }
    let mut cells = Cells::with_capacity(text.len());
    for (line_number, line) in lines {
        let mut row = split_table_row(line, line_number, header.len())?;
        row.drain(1..first_sample_index);
        cells.push_row(line_number, &row)?;
    }
    if cells.rows().count() - 1 <= dimensions.annotation_row_count {
        return Err(Error::NoRows { file: file_name.into() });
    }
    let column_names: Vec<String> = header[1..first_sample_index].iter().map(|&heading| heading.into()).collect();
    if !column_names.is_empty() {
        let message = StructuredMessage::FeatureAnnotationSkipped { column_names: column_names.clone() };
        report.add_note(Note::new(Severity::Detail, message).with_columns(column_names));
    }
    Ok(create_expression_content(cells, dimensions.annotation_row_count, options))
}
