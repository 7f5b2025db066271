//! The validated parameters of one request.

use crate::base::Message;
use crate::params::{Param, Value};

#[derive(Clone, Debug, Default)]
pub struct ResolvedParams {
    pub params: Vec<Param>,
    /// One for each value that was clamped.
    pub warnings: Vec<Message>,
}

impl ResolvedParams {
    /// Returns the value of the numeric parameter `name`.
    ///
    /// # Panics
    /// If no such parameter was declared.
    pub fn get_number(&self, name: &str) -> f64 {
        self.get_value(name).and_then(Value::as_number).expect("a method reads only parameters that it declares")
    }

    /// Returns the `seed` parameter, which every method declares.
    pub fn get_seed(&self) -> u64 {
        self.get_number("seed") as u64
    }

    pub fn get_value(&self, name: &str) -> Option<&Value> {
        self.params.iter().find(|param| param.name == name).map(|param| &param.value)
    }

    /// Whether `other` differs only in parameters that require no refit.
    pub fn is_same_fit(&self, other: &Self) -> bool {
        self.iter_fit_values().eq(other.iter_fit_values())
    }

    fn iter_fit_values(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.params.iter().filter(|param| param.requires_refit).map(|param| (param.name, &param.value))
    }
}
