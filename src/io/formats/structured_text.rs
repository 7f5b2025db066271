//! The reader of the text formats that have a syntax of their own.

use std::borrow::Cow;

use crate::base::Result;
use crate::base::number_parsing::DecimalSeparator;
use crate::io::cells::DecimalPolicy;
use crate::io::encoding::decode_text;
use crate::io::formats::delimited::DelimitedReader;
use crate::io::formats::{Content, FormatReader};
use crate::io::read_options::ReadOptions;
use crate::io::report::ReadReport;

type ParseFn = fn(text: &str, file_name: &str, options: &ReadOptions, report: &mut ReadReport) -> Result<Content>;

struct StructuredTextReader<'a> {
    delimited_reader: DelimitedReader<'a>,
    parse: ParseFn,
}

/// Returns a reader that decodes `bytes` and passes the text to `parse`. In a version 1 project, or if the options
/// specify a delimiter, it reads delimited text instead.
pub fn open_text<'a>(bytes: Cow<'a, [u8]>, file_name: &'a str, parse: ParseFn) -> Result<Box<dyn FormatReader + 'a>> {
    Ok(Box::new(StructuredTextReader { delimited_reader: DelimitedReader { bytes, file_name }, parse }))
}

impl FormatReader for StructuredTextReader<'_> {
    fn read_content(&mut self, sheet_index: usize, options: &ReadOptions, report: &mut ReadReport) -> Result<Content> {
        if options.is_version_1 || options.delimiter.is_some() {
            return self.delimited_reader.read_content(sheet_index, options, report);
        }
        let file_name = self.delimited_reader.file_name;
        let mut text = decode_text(&self.delimited_reader.bytes, file_name, options, report)?;
        if !text.contains('\n') && text.contains('\r') {
            text = text.replace('\r', "\n").into();
        }
        (self.parse)(&text, file_name, options, report)
    }

    fn is_text(&self) -> bool {
        true
    }
}

/// Returns `bytes` without a UTF-8 byte-order mark and leading whitespace.
pub fn skip_preamble(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start()
}

/// Returns the lines of `text` that are not blank, each after its number from 1.
pub fn enumerate_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines()).filter(|(_, line)| !line.trim_start().is_empty())
}

/// Returns the policy of a format that prescribes a decimal point, which `options` may override.
pub fn get_decimal_policy(options: &ReadOptions) -> DecimalPolicy {
    DecimalPolicy::Fixed(options.decimal_separator.unwrap_or(DecimalSeparator::Point))
}
