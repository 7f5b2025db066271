//! Formatting values as Python source. A user's text reaches a script only through these functions.

use crate::base::format::format_exact;
use crate::params::Value;

const MAX_LINE_LENGTH: usize = 110;

pub fn format_string(text: &str) -> String {
    let escape = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        '\n' => "\\n".into(),
        ' '..='~' => character.into(),
        _ if character.is_alphanumeric() => character.into(),
        _ => format!("\\U{:08x}", u32::from(character)),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

pub fn format_number(value: f64) -> String {
    if value.is_nan() { "np.nan".into() } else { format_exact(value) }
}

pub fn format_value(value: &Value) -> String {
    match value {
        Value::Bool(true) => "True".into(),
        Value::Bool(false) => "False".into(),
        Value::Number(number) => format_number(*number),
        Value::Text(text) => format_string(text),
        Value::List(items) => format_list(items.iter().map(|item| format_string(item))),
    }
}

/// `items` are Python expressions.
pub fn format_list(items: impl IntoIterator<Item = String>) -> String {
    match &wrap_lines(items.into_iter().map(|item| item + ","))[..] {
        [] => "[]".into(),
        [line] => format!("[{}]", line.trim_end_matches(',')),
        lines => format!("[\n    {}\n]", lines.join("\n    ")),
    }
}

/// Formats `indices` as a list, with runs of four or more as ranges.
pub fn format_indices(indices: &[usize]) -> String {
    format_list(indices.chunk_by(|index, next| index + 1 == *next).flat_map(|run| match run {
        [first, _, _, .., last] => vec![format!("*range({first}, {})", last + 1)],
        _ => run.iter().map(usize::to_string).collect(),
    }))
}

/// Formats `text` as comment lines. Control characters become spaces, so none can end the comment.
pub fn format_comment(text: &str) -> String {
    let words = text
        .split(|character: char| character.is_whitespace() || character.is_control())
        .filter(|word| !word.is_empty());
    wrap_lines(words.map(String::from)).iter().map(|line| format!("# {line}\n")).collect()
}

fn wrap_lines(words: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| line.len() + word.len() < MAX_LINE_LENGTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word),
        }
    }
    lines
}
