//! An attribute of an ARFF file: its declaration, and its values.

use std::borrow::Cow;

use crate::base::format::truncate_text;
use crate::base::{Error, Result};
use crate::io::formats::arff::tokens::{Token, split_tokens, take_token};
use crate::io::formats::fields::{Field, FieldValues};
use crate::table::Categories;

const MAX_QUOTED_LENGTH: usize = 40;

pub struct Attribute<'a> {
    name: String,
    values: AttributeValues<'a>,
}

enum AttributeValues<'a> {
    Numbers(Vec<f64>),
    /// `default` is the value that a sparse row omits.
    Texts {
        cells: Vec<Option<Cow<'a, str>>>,
        default: Option<Cow<'a, str>>,
    },
}

impl<'a> Attribute<'a> {
    /// Parses `declaration`, which is the text after `@attribute` on `line`.
    pub fn parse(declaration: &'a str, line: usize, file_name: &str) -> Result<Self> {
        let is_name_end = |character: char| character.is_whitespace() || character == '{';
        let (name, rest) = take_token(declaration, is_name_end).ok_or(Error::UnclosedQuote { line })?;
        let name = name.text.into_owned();
        let rest = rest.trim_start();
        if let Some(levels) = rest.strip_prefix('{') {
            let (mut levels, _) = split_tokens(levels, true, 1).ok_or(Error::UnclosedQuote { line })?;
            let default = levels.pop().map(|level| level.text);
            return Ok(Self { name, values: AttributeValues::Texts { cells: Vec::new(), default } });
        }
        let type_name = rest.split(|character: char| !character.is_alphabetic()).next().unwrap_or("");
        let values = match type_name.to_lowercase().as_str() {
            "numeric" | "real" | "integer" => AttributeValues::Numbers(Vec::new()),
            "string" | "date" => AttributeValues::Texts { cells: Vec::new(), default: None },
            "relational" => {
                return Err(Error::UnsupportedFileFeature {
                    file: file_name.into(),
                    feature: format!("the relational attribute “{name}”"),
                    advice: "Save it with one value per attribute and row.",
                });
            }
            _ => return Err(create_syntax_error(line, format!("attribute “{name}” has no known type"))),
        };
        Ok(Self { name, values })
    }

    /// Appends the value of `token` on `line`. `None` is a value that a sparse row omits.
    pub fn push_value(&mut self, token: Option<Token<'a>>, line: usize) -> Result<()> {
        match (&mut self.values, token) {
            (AttributeValues::Numbers(numbers), None) => numbers.push(0.0),
            (AttributeValues::Numbers(numbers), Some(token)) if token.is_missing() => numbers.push(f64::NAN),
            (AttributeValues::Numbers(numbers), Some(token)) => {
                numbers.push(fast_float2::parse(token.text.trim()).map_err(|_| {
                    let text = truncate_text(&token.text, MAX_QUOTED_LENGTH);
                    create_syntax_error(
                        line,
                        format!("attribute “{}” is numeric, but has the value “{text}”", self.name),
                    )
                })?);
            }
            (AttributeValues::Texts { cells, default }, None) => cells.push(default.clone()),
            (AttributeValues::Texts { cells, .. }, Some(token)) => {
                cells.push((!token.is_missing()).then_some(token.text))
            }
        }
        Ok(())
    }

    pub fn into_field(self) -> Field {
        let values = match self.values {
            AttributeValues::Numbers(numbers) => FieldValues::Numbers(numbers),
            AttributeValues::Texts { cells, .. } => FieldValues::Texts(Categories::new(cells.into_iter())),
        };
        Field { name: self.name, values }
    }
}

pub fn create_syntax_error(line: usize, reason: impl Into<String>) -> Error {
    Error::InvalidSyntax { format: "ARFF", line, reason: reason.into() }
}
