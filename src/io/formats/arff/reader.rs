//! Recognizing an ARFF file, and reading its header and its dense and sparse rows.

use crate::base::{Error, Result, StructuredMessage};
use crate::io::formats::arff::attribute::{Attribute, create_syntax_error};
use crate::io::formats::arff::tokens::{Token, split_tokens};
use crate::io::formats::fields::convert_fields;
use crate::io::formats::structured_text::{enumerate_lines, open_text, skip_preamble};
use crate::io::formats::{Content, Format};
use crate::io::read_options::ReadOptions;
use crate::io::report::ReadReport;
use crate::table::limits::{MAX_COLUMN_COUNT, check_column_count, check_shape};
use crate::table::{Note, Severity};

/// A sparse row has two tokens per attribute.
const MAX_TOKEN_COUNT: usize = 2 * MAX_COLUMN_COUNT + 1;

pub const FORMAT: Format =
    Format { matches: is_arff, open: |bytes, file_name| open_text(bytes, file_name, parse_arff) };

/// The value of each attribute, or `None` if a sparse row omits it; and whether the row has a weight.
type Instance<'a> = (Vec<Option<Token<'a>>>, bool);

fn is_arff(bytes: &[u8]) -> bool {
    let bytes = skip_preamble(bytes);
    let lines = bytes.split(|byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::trim_ascii);
    let mut statements = lines.filter(|line| !line.is_empty() && !line.starts_with(b"%"));
    matches!(bytes.first(), Some(b'%' | b'@'))
        && ["@relation", "@attribute"]
            .iter()
            .all(|keyword| statements.next().is_some_and(|line| has_keyword(line, keyword)))
}

fn has_keyword(line: &[u8], keyword: &str) -> bool {
    line.split(u8::is_ascii_whitespace).next().is_some_and(|word| word.eq_ignore_ascii_case(keyword.as_bytes()))
}

fn parse_arff(text: &str, file_name: &str, _options: &ReadOptions, report: &mut ReadReport) -> Result<Content> {
    let mut statements =
        enumerate_lines(text).map(|(line, text)| (line, text.trim())).filter(|(_, text)| !text.starts_with('%'));
    let mut attributes = Vec::new();
    let mut is_in_level_list = false;
    for (line, statement) in statements.by_ref() {
        if has_keyword(statement.as_bytes(), "@data") {
            break;
        } else if has_keyword(statement.as_bytes(), "@attribute") {
            attributes.push(Attribute::parse(&statement["@attribute".len()..], line, file_name)?);
            check_column_count(attributes.len())?;
        } else if !statement.starts_with('@') && !is_in_level_list {
            return Err(create_syntax_error(line, "expected @attribute or @data"));
        }
        // The levels of a nominal attribute may continue on further lines.
        is_in_level_list = (is_in_level_list || statement.contains('{')) && !statement.contains('}');
    }
    let row_count = statements.clone().count();
    check_shape(row_count, attributes.len())?;
    let mut weighted_lines = Vec::new();
    for (line, statement) in statements {
        let (tokens, has_weight) = match statement.strip_prefix('{') {
            Some(entries) => parse_sparse_row(entries, attributes.len(), line)?,
            None => parse_dense_row(statement, attributes.len(), line)?,
        };
        for (attribute, token) in attributes.iter_mut().zip(tokens) {
            attribute.push_value(token, line)?;
        }
        if has_weight {
            weighted_lines.push(line);
        }
    }
    if !weighted_lines.is_empty() {
        let message = StructuredMessage::InstanceWeightsIgnored { row_count: weighted_lines.len() };
        report.add_note(Note::new(Severity::Notice, message).with_lines(weighted_lines));
    }
    convert_fields(attributes.into_iter().map(Attribute::into_field).collect(), row_count, file_name, report)
}

/// Tries commas as the only delimiter first, because some writers do not quote values that contain spaces.
fn parse_dense_row(statement: &str, attribute_count: usize, line: usize) -> Result<Instance<'_>> {
    let mut actual = 0;
    for splits_at_whitespace in [false, true] {
        let (tokens, has_weight) =
            split_tokens(statement, splits_at_whitespace, MAX_TOKEN_COUNT).ok_or(Error::UnclosedQuote { line })?;
        actual = tokens.len();
        if actual == attribute_count {
            return Ok((tokens.into_iter().map(Some).collect(), has_weight));
        }
    }
    Err(Error::RaggedRow { line, actual, expected: attribute_count })
}

fn parse_sparse_row(entries: &str, attribute_count: usize, line: usize) -> Result<Instance<'_>> {
    let (tokens, has_weight) = split_tokens(entries, true, MAX_TOKEN_COUNT).ok_or(Error::UnclosedQuote { line })?;
    let mut values: Vec<Option<Token>> = (0..attribute_count).map(|_| None).collect();
    let mut tokens = tokens.into_iter();
    while let Some(index_token) = tokens.next() {
        let index = index_token.text.parse().ok().filter(|&index: &usize| index < attribute_count);
        let (Some(index), Some(token)) = (index, tokens.next()) else {
            let reason = format!("each entry of a sparse row must be an index below {attribute_count} and a value");
            return Err(create_syntax_error(line, reason));
        };
        values[index] = Some(token);
    }
    Ok((values, has_weight))
}
