//! A diagnostic before and after it is computed, and where the page shows it.

use indexmap::IndexMap;
use serde::Serialize;

use crate::base::Result;
use crate::diagnostics::{Chart, ChartData, Section, Space};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Diagnostic {
    pub id: &'static str,
    pub title: &'static str,
    pub caption: String,
    /// The part of the caption that asks for the pointer, which a printed figure omits.
    pub hint: &'static str,
    /// The numbers in the caption, or the entries of a worked step's matrices, unrounded.
    pub numbers: IndexMap<String, f64>,
    pub data: ChartData,
}

/// A diagnostic that has not been computed yet.
pub struct LazyDiagnostic<'a> {
    pub id: &'static str,
    pub title: &'static str,
    pub placement: Placement,
    pub drag_target: Option<DragTarget>,
    build_chart: Box<dyn Fn() -> Result<Chart> + 'a>,
}

impl<'a> LazyDiagnostic<'a> {
    pub fn new(
        placement: Placement,
        id: &'static str,
        title: &'static str,
        build_chart: impl Fn() -> Result<Chart> + 'a,
    ) -> Self {
        Self { id, title, placement, drag_target: None, build_chart: Box::new(build_chart) }
    }

    pub fn with_drag_target(self, target: DragTarget) -> Self {
        Self { drag_target: Some(target), ..self }
    }

    /// Appends the sentence that `get_note` returns, if any, to the caption.
    pub fn with_note(self, get_note: impl Fn() -> Result<Option<String>> + 'a) -> Self {
        let build_base_chart = self.build_chart;
        let build_chart = Box::new(move || {
            let mut chart = build_base_chart()?;
            chart.caption.extend(get_note()?.map(|note| format!(" {note}")));
            Ok(chart)
        });
        Self { build_chart, ..self }
    }

    pub fn build(&self) -> Result<Diagnostic> {
        let Chart { data, caption, hint, numbers: caption_numbers } = (self.build_chart)()?;
        let mut numbers = IndexMap::new();
        for (name, value) in caption_numbers {
            numbers.insert(name.into(), value);
        }
        if let ChartData::Worked(step) = &data {
            for matrix in &step.matrices {
                for (index, &value) in matrix.cells.values.0.iter().enumerate() {
                    numbers.insert(matrix.format_key(index), value);
                }
            }
        }
        Ok(Diagnostic { id: self.id, title: self.title, caption, hint, numbers, data })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placement {
    /// A card in a tab of the page. `reduce` builds a model's first section, so that one must be cheap.
    Section(Section),
    /// An overlay on the plot of `space`.
    Overlay { space: Space, is_visible_by_default: bool },
    /// A card that is built only when a lesson or an API call requests its id.
    Unlisted,
}

impl Space {
    pub const fn to_overlay_placement(self, is_visible_by_default: bool) -> Placement {
        Placement::Overlay { space: self, is_visible_by_default }
    }
}

/// What dragging in a plot changes while an overlay is visible.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum DragTarget {
    Angle,
    #[serde(rename = "place")]
    Position,
}
