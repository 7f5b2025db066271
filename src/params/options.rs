//! Unvalidated parameter values, as a caller passes them.

use std::fmt;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::base::format::{format_name_list, truncate_text};

/// The value of one option.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Value {
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<String>),
}

/// Values by parameter name. An absent or null value means the default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "{ [name: string]: Value | null | undefined }"))]
pub struct Options(IndexMap<String, Option<Value>>);

impl Options {
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns these options with `name` set to `value`.
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.set(name, Some(value.into()));
        self
    }

    pub(crate) fn set(&mut self, name: &str, value: Option<Value>) {
        self.0.insert(name.to_owned(), value);
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)?.as_ref()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

// A link holds only text, so each conversion also parses `Value::Text`.
impl Value {
    /// Returns `None` unless the value is a finite number.
    pub fn as_number(&self) -> Option<f64> {
        let number = match self {
            Self::Number(number) => *number,
            Self::Text(text) => text.parse().ok()?,
            _ => return None,
        };
        number.is_finite().then_some(number)
    }

    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Self::Bool(flag) => Some(*flag),
            Self::Text(text) => text.parse().ok(),
            _ => None,
        }
    }

    /// Returns a scalar value as text, such as the id of a choice.
    pub fn as_id(&self) -> Option<String> {
        match self {
            Self::Text(text) => Some(text.clone()),
            Self::List(_) => None,
            other => Some(other.to_string()),
        }
    }

    pub fn as_list(&self) -> Option<Vec<String>> {
        match self {
            Self::List(items) => Some(items.clone()),
            Self::Text(text) => Some(vec![text.clone()]),
            _ => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bool(flag) => write!(formatter, "{flag}"),
            Self::Number(number) => write!(formatter, "{number}"),
            Self::Text(text) => write!(formatter, "“{}”", truncate_text(text, 60)),
            Self::List(items) => write!(formatter, "[{}]", format_name_list(items)),
        }
    }
}

macro_rules! impl_from {
    ($($source:ty => $convert:expr),* $(,)?) => {
        $(impl From<$source> for Value {
            fn from(source: $source) -> Self {
                $convert(source)
            }
        })*
    };
}

impl_from! {
    bool => Value::Bool,
    f64 => Value::Number,
    usize => |count| Value::Number(count as f64),
    &str => |text: &str| Value::Text(text.to_owned()),
    String => Value::Text,
    Vec<String> => Value::List,
    &[&str] => |items: &[&str]| Value::List(items.iter().map(|&item| item.to_owned()).collect()),
}
