//! Chart data with its caption.

use indexmap::IndexMap;

use crate::diagnostics::ChartData;

/// What a `LazyDiagnostic` computes. The fields are those of `Diagnostic`.
pub struct Chart {
    pub data: ChartData,
    pub(super) caption: String,
    pub(super) hint: &'static str,
    pub(super) numbers: IndexMap<&'static str, f64>,
}

impl ChartData {
    pub fn with_caption(self, caption: impl Into<String>) -> Chart {
        Chart { data: self, caption: caption.into(), hint: "", numbers: IndexMap::new() }
    }
}

impl Chart {
    /// Marks `hint`, a sentence of the caption, as an instruction for the pointer.
    pub fn with_hint(self, hint: &'static str) -> Self {
        debug_assert!(self.caption.contains(hint));
        Self { hint, ..self }
    }

    /// Adds an unrounded `value`. Lessons refer to it by `name`, which therefore must not change.
    pub fn with_number(mut self, name: &'static str, value: f64) -> Self {
        self.numbers.insert(name, value);
        self
    }

    pub fn with_optional_number(self, name: &'static str, value: Option<f64>) -> Self {
        match value {
            Some(value) => self.with_number(name, value),
            None => self,
        }
    }
}
