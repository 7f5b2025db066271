//! Everything that the page draws for one state. Only the visible parts are computed.

use serde::Serialize;

use crate::diagnostics::{Diagnostic, Section, cell_grid, distances, terms};
use crate::fit::Fit;
use crate::linalg::U32Array;
use crate::params::{Options, Param, ParamParser};
use crate::preprocessing::{Input, PreparedData, PreprocessingOptions};
use crate::table::Note;
use crate::workspace::plot::{Plot, resolve_input_axes};
use crate::workspace::{PreviousEmbedding, Scene, ViewRequest, Workspace};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Snapshot {
    pub params: Vec<Param>,
    /// The table row of each point.
    pub rows: U32Array,
    pub input: Option<Plot>,
    /// Replaces `input` for distances and documents.
    pub input_chart: Option<Diagnostic>,
    /// Absent if there is an `error`.
    pub scene: Option<Scene>,
    pub error: Option<String>,
    /// The editable table, if it is open and there is an `error`, so that the edit that caused it can be corrected.
    pub fallback_card: Option<Diagnostic>,
    pub warnings: Vec<String>,
    /// Those of `warnings` that only repeat an option that the user set.
    pub user_choices: Vec<String>,
    /// The result of the check after the fit. `warnings` does not repeat it.
    pub doubts: Vec<Note>,
}

impl Workspace {
    /// `previous` is the embedding on screen, with which the new one is aligned.
    pub fn get_snapshot(&self, request: &ViewRequest, previous: Option<&PreviousEmbedding>) -> Snapshot {
        let data = self.data.as_deref();
        let features = data.and_then(PreparedData::features);
        let input_axes = features.map(|features| resolve_input_axes(features, &request.input_axes)).unwrap_or_default();
        let mut warnings = match self.get_fit() {
            Ok(fit) => fit.list_warnings(),
            Err(_) => data.map(|data| data.warnings.clone()).unwrap_or_default(),
        };
        let scene = self.get_fit().and_then(|fit| {
            Scene::new(fit, self.new_rows.as_deref(), request, input_axes.clone(), previous, &mut warnings)
        });
        let input = data.filter(|_| !request.for_comparison);
        Snapshot {
            params: self.params.params.clone(),
            rows: data.map(|data| data.table_rows.as_slice().into()).unwrap_or_default(),
            input: input.zip(features).map(|(data, features)| Plot::from_input(data, features, &input_axes)),
            input_chart: input.and_then(|data| self.input_chart.get_or_init(|| build_input_chart(data)).clone()),
            error: scene.as_ref().err().map(ToString::to_string),
            fallback_card: if scene.is_err() { self.build_fallback_card(request) } else { None },
            scene: scene.ok(),
            warnings: warnings.iter().map(ToString::to_string).collect(),
            user_choices: warnings.iter().filter(|warning| warning.is_user_choice()).map(ToString::to_string).collect(),
            doubts: self.get_fit().map(Fit::list_doubts).unwrap_or_default(),
        }
    }

    fn build_fallback_card(&self, request: &ViewRequest) -> Option<Diagnostic> {
        let is_default = request.section.is_none() && cell_grid::get_typed_limits(&self.table).is_some();
        let is_open = is_default
            || request.section == Some(Section::WorkedExample)
            || request.requested_diagnostics.iter().any(|id| id == cell_grid::DIAGNOSTIC_ID);
        if !is_open || request.for_comparison {
            return None;
        }
        // There is no prepared data if preprocessing failed, so the exclusions are parsed again.
        let options = Options::new().with("exclude", self.params.get_value("exclude")?.clone());
        let options = PreprocessingOptions::parse(&mut ParamParser::new(&options), &self.table.compute_schema(), None);
        cell_grid::create_card(&self.table, options, request.focused_rows.clone())?.build().ok()
    }
}

fn build_input_chart(data: &PreparedData) -> Option<Diagnostic> {
    let diagnostic = match &data.input {
        Input::Features(_) => return None,
        Input::Distances(matrix) => distances::create_distance_heatmap(data, matrix),
        Input::Documents(documents) => terms::create_matrix_overlay(data, documents),
    };
    diagnostic.build().ok()
}
