//! Recognizing JSON and JSON Lines, and checking their syntax.

use std::borrow::Cow;

use serde::de::IgnoredAny;
use serde_json::Deserializer;
use serde_json::value::RawValue;

use crate::base::{Error, Result};
use crate::io::formats::json::node::Node;
use crate::io::formats::json::shapes::TableFinder;
use crate::io::formats::structured_text::{get_decimal_policy, open_text, skip_preamble};
use crate::io::formats::{Content, Format};
use crate::io::read_options::ReadOptions;
use crate::io::report::ReadReport;
use crate::table::limits::{MAX_CELL_COUNT, check_cell_count};

/// What Python writes for numbers that are not finite, and the valid JSON that replaces each.
const PYTHON_CONSTANTS: [(&str, &str); 2] = [("NaN", "null"), ("Infinity", "1e999")];

pub const FORMAT: Format =
    Format { matches: is_json, open: |bytes, file_name| open_text(bytes, file_name, parse_json) };

/// Delimited text may start with a valid value too, such as `[1]`, but a delimiter or a line of other text follows it.
fn is_json(bytes: &[u8]) -> bool {
    let bytes = skip_preamble(bytes);
    if !matches!(bytes.first(), Some(b'[' | b'{')) {
        return false;
    }
    let mut values = Deserializer::from_slice(bytes).into_iter::<IgnoredAny>();
    if !matches!(values.next(), Some(Ok(_))) {
        return starts_like_table(bytes);
    }
    let rest = &bytes[values.byte_offset()..];
    let next_value = rest.trim_ascii_start();
    let is_on_new_line = rest[..rest.len() - next_value.len()].iter().any(|byte| matches!(byte, b'\n' | b'\r'));
    match next_value.first() {
        None | Some(b'{') => true,
        Some(b'[') => is_on_new_line,
        Some(_) => is_on_new_line && bytes[0] == b'{' && starts_like_table(bytes),
    }
}

/// Returns whether `bytes`, which may have a syntax error, start with an object's key or with nested arrays.
fn starts_like_table(bytes: &[u8]) -> bool {
    let mut content = bytes;
    let mut depth = 0;
    while let Some(rest) = content.strip_prefix(b"[") {
        content = rest.trim_ascii_start();
        depth += 1;
    }
    match content {
        [b'{', members @ ..] => {
            let mut values = Deserializer::from_slice(members).into_iter::<String>();
            matches!(values.next(), Some(Ok(_))) && members[values.byte_offset()..].trim_ascii_start().starts_with(b":")
        }
        [b'0'..=b'9' | b'-' | b'"', ..] | [b'N', b'a', b'N', ..] => depth > 1,
        _ => false,
    }
}

fn parse_json(text: &str, file_name: &str, options: &ReadOptions, report: &mut ReadReport) -> Result<Content> {
    if text.len() > MAX_CELL_COUNT {
        check_cell_count(text.bytes().filter(|&byte| byte == b',' || byte == b'\n').count())?;
    }
    let text = replace_python_constants(text);
    let values =
        Deserializer::from_str(&text).into_iter::<&RawValue>().map(|value| value.map(|value| Node(value.get())));
    let nodes: Vec<Node> = values.collect::<serde_json::Result<_>>().map_err(|error| {
        let reason = error.to_string().replace(&format!(" at line {} column", error.line()), " at column");
        Error::InvalidSyntax { format: "JSON", line: error.line(), reason }
    })?;
    let mut finder =
        TableFinder { file_name, decimal_policy: get_decimal_policy(options), transpose: options.transpose, report };
    match nodes[..] {
        [root] => finder.read_node(root, &[]),
        _ => finder.read_rows(&nodes),
    }
}

/// Replaces the `PYTHON_CONSTANTS` that are outside strings.
fn replace_python_constants(text: &str) -> Cow<'_, str> {
    if !PYTHON_CONSTANTS.iter().any(|(constant, _)| text.contains(constant)) {
        return text.into();
    }
    let mut replaced = String::with_capacity(text.len());
    let mut copied_length = 0;
    let mut is_in_string = false;
    let mut bytes = text.bytes().enumerate();
    while let Some((offset, byte)) = bytes.next() {
        match byte {
            b'"' => is_in_string = !is_in_string,
            b'\\' => _ = bytes.next(),
            b'N' | b'I' if !is_in_string && offset >= copied_length => {
                if let Some((constant, json)) =
                    PYTHON_CONSTANTS.iter().find(|(constant, _)| text[offset..].starts_with(constant))
                {
                    replaced.extend([&text[copied_length..offset], json]);
                    copied_length = offset + constant.len();
                }
            }
            _ => {}
        }
    }
    (replaced + &text[copied_length..]).into()
}
