//! How a method describes itself, so that the page needs no code for any one method.

use std::rc::Rc;

use serde::Serialize;

use crate::base::error::UnmetRequirement;
use crate::base::{Error, Result};
use crate::methods::model::Model;
use crate::methods::preset::{Preset, ResolvedPreset};
use crate::methods::{DataProfile, MemoryCost};
use crate::params::{Options, Param, ParamParser, ResolvedParams};
use crate::preprocessing::{PreparedData, PreprocessingOptions};
use crate::table::{InputKind, Scaling};

/// Above this many rows, the quality scores and the reconstruction plots use a sample.
const MAX_UNSAMPLED_ROW_COUNT: usize = 2000;

pub struct Method {
    pub id: &'static str,
    pub name: &'static str,
    /// The heading under which the page's menu lists it.
    pub family: &'static str,
    /// Two sentences for the page.
    pub explanation: &'static str,
    pub inputs: &'static [InputKind],
    pub requirements: &'static [Requirement],
    /// Overrides the table's default scaling.
    pub scaling: Option<Scaling>,
    pub memory: MemoryCost,
    pub presets: &'static [Preset],
    /// Declares the method's parameters, and returns the fit for their values.
    pub(crate) configure: fn(&mut ParamParser, &DataProfile) -> FitFn,
}

/// A fit whose parameters are validated, and that has not run yet.
pub(crate) type FitFn = Box<dyn FnOnce(&Rc<PreparedData>) -> Result<Box<dyn Model>>>;

pub(crate) fn box_fit_fn<M: Model + 'static>(fit: impl FnOnce(&Rc<PreparedData>) -> Result<M> + 'static) -> FitFn {
    Box::new(move |data| Ok(Box::new(fit(data)?)))
}

/// What a method requires of the table, beside its kind of input.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Need"))]
#[serde(rename_all = "camelCase")]
pub enum Requirement {
    Labels,
    TwoBlocks,
    /// Columns that are already coordinates. The page prefers a method that lists this, wherever it applies.
    Coordinates,
}

/// One entry of the list of methods.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MethodInfo {
    pub id: &'static str,
    pub name: &'static str,
    pub family: &'static str,
    pub explanation: &'static str,
    pub inputs: Vec<InputKind>,
    #[serde(rename = "needs")]
    pub requirements: Vec<Requirement>,
    pub params: Vec<Param>,
    pub presets: Vec<Preset>,
    /// Why the method does not apply to this table.
    pub unavailable: Option<String>,
    /// Whether a comparison includes it by default.
    pub shortlisted: bool,
}

impl Method {
    /// Returns an error if the method does not apply to data with this `profile`.
    pub fn check_requirements(&self, profile: &DataProfile) -> Result<()> {
        let find_unmet = |requirement: &Requirement| match requirement {
            Requirement::Labels => profile.label_columns.is_empty().then_some(UnmetRequirement::Labels),
            Requirement::TwoBlocks => (profile.feature_names.len() < 2).then_some(UnmetRequirement::TwoBlocks),
            Requirement::Coordinates => (!profile.has_unnamed_features()
                && profile.find_coordinate_columns().is_empty())
            .then_some(UnmetRequirement::Coordinates),
        };
        let unmet = if self.inputs.contains(&profile.kind) {
            self.requirements.iter().find_map(find_unmet)
        } else {
            // Similarities are a form of the method's other inputs, so the message leaves them out.
            let kinds = self.inputs.iter().filter(|&&kind| kind != InputKind::Similarities);
            Some(UnmetRequirement::InputKind {
                expected: kinds.map(|kind| kind.description()).collect(),
                actual: profile.kind.description(),
            })
        };
        unmet.map_or(Ok(()), |reason| Err(Error::Unavailable { method: self.name, reason }))
    }

    /// Lists the requirements, without that of coordinates if the method applies only for lack of headings.
    pub fn list_requirements(&self, profile: &DataProfile) -> Vec<Requirement> {
        let is_waived = |requirement: &Requirement| {
            *requirement == Requirement::Coordinates
                && profile.has_unnamed_features()
                && profile.find_coordinate_columns().is_empty()
        };
        self.requirements.iter().copied().filter(|requirement| !is_waived(requirement)).collect()
    }

    /// Returns the method's parameters with their defaults, the preprocessing options first.
    pub fn list_params(&self, profile: &DataProfile) -> Vec<Param> {
        let defaults = Options::new();
        let mut parser = ParamParser::new(&defaults);
        PreprocessingOptions::parse(&mut parser, &profile.schema, self.scaling);
        if self.check_requirements(profile).is_ok() {
            drop(self.parse_all_params(&mut parser, profile));
        }
        parser.params().to_vec()
    }

    /// Resolves the preset `id`. `data` must meet the method's requirements.
    pub(crate) fn resolve_preset(
        &self,
        id: &str,
        data: &PreparedData,
        params: &ResolvedParams,
    ) -> Result<ResolvedPreset> {
        let preset = self.presets.iter().find(|preset| preset.id == id).ok_or_else(|| Error::UnknownName {
            kind: "preset",
            name: id.into(),
            valid_names: self.presets.iter().map(|preset| preset.id).collect::<Vec<_>>().join(", "),
        })?;
        (preset.resolve)(data, params)
    }

    /// Declares the method's parameters, and `seed` if it has none of its own.
    pub(crate) fn parse_all_params(&self, parser: &mut ParamParser, profile: &DataProfile) -> FitFn {
        let fit_fn = (self.configure)(parser, profile);
        // On a large table, every method's scores and diagnostics sample rows.
        if !parser.is_declared("seed") {
            parser.add_seed().advanced().visible(profile.row_count > MAX_UNSAMPLED_ROW_COUNT).value();
        }
        fit_fn
    }
}
