//! Presets: settings of a method that one button applies.

use serde::Serialize;

use crate::base::Result;
use crate::diagnostics::Section;
use crate::params::{Options, ResolvedParams};
use crate::preprocessing::PreparedData;

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Preset {
    pub id: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    /// Takes the current parameters.
    #[serde(skip)]
    pub(crate) resolve: fn(&PreparedData, &ResolvedParams) -> Result<ResolvedPreset>,
}

/// What a preset comes to on one table.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ResolvedPreset {
    /// Null restores a default.
    pub options: Options,
    /// Says how the values were found, or is empty.
    pub message: String,
    /// The overlay that shows the effect.
    pub overlay: Option<&'static str>,
    /// The tab that shows the effect.
    #[cfg_attr(test, ts(type = "string | null"))]
    pub section: Option<Section>,
}
