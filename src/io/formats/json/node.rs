//! A JSON value that is parsed one level at a time, so that numbers keep their spelling and no tree is allocated.

use std::borrow::Cow;

use indexmap::IndexMap;
use serde_json::value::RawValue;

/// The text of a syntactically valid value, without surrounding whitespace.
#[derive(Clone, Copy)]
pub struct Node<'a>(pub &'a str);

pub type Members<'a> = IndexMap<String, Node<'a>>;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Null,
    Boolean,
    Number,
    String,
    Array,
    Object,
}

impl<'a> Node<'a> {
    pub const NULL: Self = Self("null");

    pub fn get_kind(self) -> Kind {
        match self.0.as_bytes()[0] {
            b'n' => Kind::Null,
            b't' | b'f' => Kind::Boolean,
            b'"' => Kind::String,
            b'[' => Kind::Array,
            b'{' => Kind::Object,
            _ => Kind::Number,
        }
    }

    pub fn is_container(self) -> bool {
        matches!(self.get_kind(), Kind::Array | Kind::Object)
    }

    /// Returns `None` unless this is an array.
    pub fn parse_elements(self) -> Option<Vec<Self>> {
        (self.get_kind() == Kind::Array).then_some(())?;
        let elements: Vec<&RawValue> = serde_json::from_str(self.0).ok()?;
        Some(elements.into_iter().map(|element| Self(element.get())).collect())
    }

    /// Returns `None` unless this is an object.
    pub fn parse_members(self) -> Option<Members<'a>> {
        (self.get_kind() == Kind::Object).then_some(())?;
        let members: IndexMap<String, &RawValue> = serde_json::from_str(self.0).ok()?;
        Some(members.into_iter().map(|(key, value)| (key, Self(value.get()))).collect())
    }

    /// Returns the content of a string, "" for null, and the source text of any other value.
    pub fn to_text(self) -> Cow<'a, str> {
        match self.0.strip_circumfix('"', '"') {
            // Unescaping fails on a lone surrogate.
            Some(content) if content.contains('\\') => serde_json::from_str(self.0).map_or(content.into(), Cow::Owned),
            Some(content) => content.into(),
            None if self.get_kind() == Kind::Null => "".into(),
            None => self.0.into(),
        }
    }

    /// Returns the numbers in an array, flattening nested arrays, or `None` if it holds anything but numbers and nulls.
    pub fn parse_vector(self) -> Option<Vec<f64>> {
        (self.get_kind() == Kind::Array).then_some(())?;
        let elements = self.0.split(',').map(|element| element.trim_matches(['[', ']', ' ', '\t', '\n', '\r']));
        let parse_element = |element| if element == "null" { Some(f64::NAN) } else { fast_float2::parse(element).ok() };
        elements.filter(|element| !element.is_empty()).map(parse_element).collect()
    }
}
