//! What the page asks a snapshot to contain.

use std::collections::HashMap;

use serde::Deserialize;

use crate::diagnostics::Section;

/// Every field is optional. Indices that are out of range for the data are ignored.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase")]
pub struct ViewRequest {
    /// Indices among the table's feature columns.
    pub input_axes: Vec<usize>,
    /// The features to draw in the correlation circle of a wide table, indexed like `input_axes`.
    pub circle_features: Vec<usize>,
    /// Indices of the components to plot.
    pub axes: Vec<usize>,
    #[cfg_attr(test, ts(type = "string | null"))]
    pub section: Option<Section>,
    /// By id, the overlays that the user has switched on or off.
    pub overlays: HashMap<String, bool>,
    /// Clicked table rows, the newest last.
    pub focused_rows: Vec<usize>,
    /// The name of the column that the points are colored by.
    pub color_column: Option<String>,
    pub selected_rows: Vec<usize>,
    /// Requests each row's distortion.
    pub distortion: bool,
    /// Requests no diagnostics, and only scores and any distortion once the fit is done.
    pub for_comparison: bool,
    /// Requests no cards unless the fit is done, since slow ones would delay an animation.
    pub is_intermediate_frame: bool,
    /// The `alignment` of an earlier scene. If it is empty, the projection is aligned with the previous embedding.
    pub alignment: Vec<f64>,
    /// The angle of the user's projection line, in degrees.
    pub angle: f64,
    /// The position to decode, in plotted coordinates.
    pub decode_position: Vec<f64>,
    /// The ids of diagnostics to compute, whichever section they are in.
    pub requested_diagnostics: Vec<String>,
}

impl ViewRequest {
    /// For an overlay that is off by default.
    pub(super) fn is_overlay_enabled(&self, id: &str) -> bool {
        self.overlays.get(id) == Some(&true)
    }
}
