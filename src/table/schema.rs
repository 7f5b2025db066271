//! The properties of a table that determine which preprocessing options and methods apply to it.

use serde::Serialize;

#[derive(Clone, Copy, Debug)]
pub struct TableSchema {
    pub kind: InputKind,
    /// The number of columns with the feature role.
    pub feature_count: usize,
    /// Whether any feature column has a missing value.
    pub has_missing_values: bool,
    /// Whether any label column is categorical.
    pub has_categorical_labels: bool,
    /// The scaling that applies if neither the method nor the options specify one.
    pub default_scaling: Scaling,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum InputKind {
    Features,
    Distances,
    /// Correlations, covariances or similarities between the rows.
    Similarities,
    Documents,
}

impl InputKind {
    /// The noun that messages use for this kind of input.
    pub fn description(self) -> &'static str {
        match self {
            Self::Features => "measurements",
            Self::Distances => "distances",
            Self::Similarities => "similarities",
            Self::Documents => "text",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scaling {
    None,
    /// Scales each feature to a sample variance of 1.
    Standard,
    /// Scales each feature to a range of 1.
    MinMax,
}
