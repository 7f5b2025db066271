//! Reading delimited text into cells.

use std::borrow::Cow;

use crate::base::number_parsing::DecimalSeparator;
use crate::base::{Error, Result};
use crate::io::cells::{DecimalPolicy, RawTable, find_modal_length};
use crate::io::encoding::decode_text;
use crate::io::formats::delimited::detection::{DELIMITERS, detect_delimiter, take_sample};
use crate::io::formats::delimited::repairs::{remove_alignment_tabs, unwrap_lines};
use crate::io::formats::delimited::splitting::{find_unclosed_quote, split_cells};
use crate::io::formats::{Content, Format, FormatReader};
use crate::io::limits::{check_line_widths, check_text_size};
use crate::io::read_options::{DELIMITER_CHOICES, NO_DELIMITER, ReadOptions};
use crate::io::report::ReadReport;

pub const FORMAT: Format =
    Format { matches: |_| true, open: |bytes, file_name| Ok(Box::new(DelimitedReader { bytes, file_name })) };

pub struct DelimitedReader<'a> {
    pub bytes: Cow<'a, [u8]>,
    pub file_name: &'a str,
}

impl FormatReader for DelimitedReader<'_> {
    fn read_content(&mut self, _sheet_index: usize, options: &ReadOptions, report: &mut ReadReport) -> Result<Content> {
        let mut full_text = decode_text(&self.bytes, self.file_name, options, report)?;
        // Some spreadsheets end lines with only a carriage return.
        let first_line = full_text.split('\n').next().unwrap_or("");
        if first_line.trim_end_matches('\r').contains('\r') {
            full_text = full_text.replace("\r\n", "\n").replace('\r', "\n").into();
        }
        if !options.is_version_1
            && let Some(text) = unwrap_lines(&full_text)?
        {
            full_text = text.into();
        }
        let skipped_line_count = options.skipped_line_count.unwrap_or(0);
        let skipped_length = full_text.split_inclusive('\n').take(skipped_line_count).map(str::len).sum();
        let (skipped_text, text) = full_text.split_at(skipped_length);
        let sample = take_sample(text, options.is_version_1);
        check_line_widths(sample, options.delimiter.as_ref().map_or(&DELIMITERS[..], std::slice::from_ref))?;
        let delimiter = options.delimiter.unwrap_or_else(|| match detect_delimiter(sample, options.is_version_1) {
            // The sample may be all preamble.
            NO_DELIMITER if !options.is_version_1 && sample.len() < text.len() / 2 => {
                let second_half = &text[text.floor_char_boundary(text.len() / 2)..];
                detect_delimiter(take_sample(second_half.split_once('\n').unwrap_or_default().1, false), false)
            }
            delimiter => delimiter,
        });
        check_text_size(text, sample, delimiter)?;
        if let Some(&(id, ..)) = DELIMITER_CHOICES.iter().find(|(.., value)| *value == Some(delimiter)) {
            report.resolve_option("separator", id);
        }

        let unclosed_quote_offset = find_unclosed_quote(text, delimiter);
        let mut cells = split_cells(text, delimiter, unclosed_quote_offset.is_none(), options.is_version_1)?;
        // An unclosed quote is a literal character, provided that all rows have the same length without quoting.
        if let Some(offset) = unclosed_quote_offset
            && find_modal_length(cells.rows()).row_count < cells.count_rows()
        {
            // Quotes within a quoted cell may not be doubled. That is harmless unless it joins lines.
            let quoted_cells = split_cells(text, delimiter, true, options.is_version_1)?;
            let error = Error::UnclosedQuote { line: skipped_line_count + text[..offset].matches('\n').count() + 1 };
            if quoted_cells.count_rows() == cells.count_rows() {
                cells = quoted_cells;
            } else if options.lines.is_none() && report.tolerates_unclosed_quote {
                report.deferred_error = Some(error);
            } else if options.lines.is_none() {
                return Err(error);
            }
        }
        if delimiter == b'\t'
            && !options.is_version_1
            && let Some(collapsed_cells) = remove_alignment_tabs(&cells)?
        {
            cells = collapsed_cells;
        }
        if !skipped_text.is_empty() {
            let quoting = find_unclosed_quote(skipped_text, delimiter).is_none();
            cells.prepend(split_cells(skipped_text, delimiter, quoting, options.is_version_1)?, skipped_line_count);
        }
        let decimal_policy = match options.decimal_separator {
            Some(separator) => DecimalPolicy::Fixed(separator),
            None => DecimalPolicy::Infer { fallback: get_conventional_decimal_separator(delimiter) },
        };
        Ok(Content::Cells(RawTable { cells, decimal_policy, known_layout: None }))
    }

    fn is_text(&self) -> bool {
        true
    }
}

fn get_conventional_decimal_separator(delimiter: u8) -> Option<DecimalSeparator> {
    match delimiter {
        b',' => Some(DecimalSeparator::Point),
        b';' => Some(DecimalSeparator::Comma),
        _ => None,
    }
}
