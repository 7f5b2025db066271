//! The description of one parameter, from which the page builds its control.

use serde::Serialize;

use crate::params::Value;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choice {
    pub id: String,
    pub label: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Control {
    /// A value above `max` is clamped to it, with a warning.
    Integer {
        min: usize,
        max: usize,
    },
    /// `min` and `max` are the ends of the slider. If it is logarithmic, any positive value is accepted.
    Number {
        min: f64,
        max: f64,
        logarithmic: bool,
    },
    Choice {
        choices: Vec<Choice>,
    },
    Toggle,
    /// Row numbers and ranges, as text.
    Rows,
    /// Numbers from 1 to `max`, as text.
    Indices {
        max: usize,
    },
    /// A list of strings.
    Texts,
    /// Drawn points, as text: x, y and a class index for each.
    Points {
        /// The largest magnitude of x and y.
        #[serde(rename = "reach")]
        max_coordinate: f64,
        /// The number of classes.
        #[serde(rename = "classes")]
        class_count: usize,
        /// The largest number of points.
        #[serde(rename = "most")]
        max_point_count: usize,
    },
    /// A typed table, as CSV: a header, then a name, the features and a class for each row.
    #[serde(rename_all = "camelCase")]
    Table {
        max_row_count: usize,
        max_feature_count: usize,
    },
    Columns {
        columns: Vec<String>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Param {
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub control: Control,
    pub default: Value,
    pub value: Value,
    /// False while the other parameters' values make it irrelevant.
    #[serde(rename = "shown")]
    pub is_visible: bool,
    #[serde(rename = "advanced")]
    pub is_advanced: bool,
    /// Whether it configures the preprocessing, and not the method.
    #[serde(rename = "preparation")]
    pub is_preprocessing: bool,
    /// False if it changes only the diagnostics, so that the fit can be reused.
    #[serde(rename = "refits")]
    pub requires_refit: bool,
    /// Whether its value reveals the table's content, such as a column's name.
    #[serde(rename = "private")]
    pub is_private: bool,
    /// Whether it is a fraction that the page shows as a percentage.
    #[serde(rename = "percentage")]
    pub is_percentage: bool,
}

/// A declared parameter whose description can still be changed, with its validated value.
#[must_use]
pub struct ParamBuilder<'a, T> {
    pub(super) param: &'a mut Param,
    pub(super) value: T,
}

impl<T> ParamBuilder<'_, T> {
    pub fn help(self, help: &'static str) -> Self {
        self.param.help = help;
        self
    }

    pub fn visible(self, is_visible: bool) -> Self {
        self.param.is_visible = is_visible;
        self
    }

    pub fn advanced(self) -> Self {
        self.param.is_advanced = true;
        self
    }

    pub fn percentage(self) -> Self {
        self.param.is_percentage = true;
        self
    }

    pub fn private(self) -> Self {
        self.param.is_private = true;
        self
    }

    /// Returns the value of a parameter that only the diagnostics read. Changing it causes no refit.
    pub fn display_only_value(self) -> T {
        self.param.requires_refit = false;
        self.value
    }

    pub fn value(self) -> T {
        self.value
    }
}
