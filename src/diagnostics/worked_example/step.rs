//! The text of a step, and its conversion to a diagnostic.

use std::cell::LazyCell;
use std::rc::Rc;

use super::{Worksheet, preprocessing};
use crate::base::Result;
use crate::diagnostics::chart_data::{PrintedMatrix, WorkedStep};
use crate::diagnostics::{Chart, ChartData, LazyDiagnostic, Placement, Section};
use crate::preprocessing::PreparedData;

/// In `formula` and `caption`, `$name$` stands for the worksheet's text `name`, or for nothing if that is not set.
pub(super) struct Step {
    pub id: &'static str,
    pub title: &'static str,
    /// TeX, with one equation per line.
    pub formula: &'static str,
    /// Each matrix's name in the worksheet, and its symbol in TeX. One that the worksheet lacks is omitted.
    pub matrices: &'static [(&'static str, &'static str)],
    pub caption: &'static str,
    /// The parameters whose controls the step offers.
    pub params: &'static [&'static str],
}

impl Step {
    pub const EMPTY: Self = Self { id: "", title: "", formula: "", matrices: &[], caption: "", params: &[] };
    /// The last step of a method that decomposes a matrix of inner products between rows.
    pub const COORDINATES: Self = Self {
        id: "worked-scores",
        title: "Coordinates",
        formula: r"y_k = \sqrt{\lambda_k}\, v_k",
        matrices: &[("Y", "Y")],
        ..Self::EMPTY
    };

    fn build_chart(&self, sheet: &Worksheet) -> Chart {
        let mut matrices = Vec::new();
        for &(name, symbol) in self.matrices {
            if let Some(matrix) = sheet.find_matrix(name) {
                matrices.push(PrintedMatrix { symbol, ..matrix.clone() });
            }
        }
        let step = WorkedStep { formula: sheet.substitute_texts(self.formula), matrices, params: self.params };
        ChartData::Worked(step).with_caption(sheet.substitute_texts(self.caption).trim())
    }
}

type FillFn<'a> = Box<dyn Fn(&mut Worksheet) -> Result<()> + 'a>;

/// Returns the steps that preprocess `data`, followed by those of `steps` whose id is not `omitted_id`. `fill_sheet` runs
/// once, when the first of them is built.
pub(super) fn list_steps<'a>(
    data: &'a PreparedData,
    steps: &'static [Step],
    omitted_id: Option<&str>,
    fill_sheet: FillFn<'a>,
) -> Vec<LazyDiagnostic<'a>> {
    let sheet = Rc::new(LazyCell::new(move || {
        let mut sheet = Worksheet::default();
        preprocessing::fill_sheet(&mut sheet, data);
        fill_sheet(&mut sheet).map(|()| sheet)
    }));
    let mut diagnostics = Vec::new();
    for step in preprocessing::select_steps(data).iter().chain(steps).filter(|step| Some(step.id) != omitted_id) {
        let sheet = sheet.clone();
        diagnostics.push(LazyDiagnostic::new(
            Placement::Section(Section::WorkedExample),
            step.id,
            step.title,
            move || LazyCell::force(&sheet).as_ref().map(|sheet| step.build_chart(sheet)).map_err(Clone::clone),
        ));
    }
    diagnostics
}
