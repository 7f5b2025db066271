//! The diagnostics that follow from a model's capabilities: its loadings, and the pairs plot of its axes.

use crate::base::Result;
use crate::diagnostics::heatmap::format_subset_note;
use crate::diagnostics::weights::{self, ColumnGroup};
use crate::diagnostics::{Chart, ChartData, DiagnosticContext, LazyDiagnostic, Placement, Section, linear};
use crate::fit::Fit;
use crate::fit::fitted_method::check_finite;
use crate::linalg::{Matrix, RowMajorMatrix, copy_first_columns, matmul};
use crate::methods::model::Loadings;
use crate::params::{Control, Value};

const MIN_PAIRS_AXIS_COUNT: usize = 3;
const MAX_PAIRS_AXIS_COUNT: usize = 4;
const PAIRS_HINT: &str = "Click a panel to plot that pair.";
/// The loadings table has every component of a method that has at most this many.
const MAX_FULL_TABLE_COMPONENT_COUNT: usize = 100;
/// Otherwise it has at least this many, and follows `rank` up to `MAX_TABLE_CELL_COUNT`.
const MIN_TABLE_COMPONENT_COUNT: usize = 10;
const MAX_TABLE_CELL_COUNT: usize = 2_000_000;

impl Fit {
    /// Returns the ranked loadings and the loadings table, except those that `model_diagnostics` already has.
    pub(super) fn list_loadings_diagnostics<'a>(
        &'a self,
        context: &'a DiagnosticContext,
        model_diagnostics: &[LazyDiagnostic],
    ) -> Vec<LazyDiagnostic<'a>> {
        let has_diagnostic = |id: &str| model_diagnostics.iter().any(|diagnostic| diagnostic.id == id);
        let Some(model) = self.model.as_loadings().filter(|_| !has_diagnostic(weights::TABLE_ID)) else {
            return Vec::new();
        };
        let mut diagnostics = Vec::new();
        if !has_diagnostic("loadings") {
            diagnostics.push(LazyDiagnostic::new(weights::SECTION, "loadings", "Loadings", move || {
                Ok(linear::plot_ranked_loadings(context, &self.data, &model.get_loadings(), &self.get_axis_prefix()))
            }));
        }
        diagnostics.push(weights::create_table_card(move || self.build_loadings_table(context, model)));
        diagnostics
    }

    fn build_loadings_table(&self, context: &DiagnosticContext, model: &dyn Loadings) -> Result<Chart> {
        let fitted = model.get_loadings();
        let max_count = self.get_max_axis_count();
        let rank = self.params.get_value("rank").and_then(Value::as_number).map(|rank| rank as usize);
        let preferred_count = match rank {
            Some(rank) if max_count > MAX_FULL_TABLE_COMPONENT_COUNT => rank.max(MIN_TABLE_COMPONENT_COUNT),
            _ => max_count,
        };
        let requested_count = preferred_count.min(MAX_TABLE_CELL_COUNT / fitted.nrows()).max(fitted.ncols());
        let loadings = match model.compute_leading_loadings(requested_count)? {
            Some(leading) => append_further_columns(fitted, &leading, requested_count),
            None => fitted,
        };
        let mut caption = String::from(linear::LOADINGS_CAPTION);
        if self.model.as_nested_axes().is_some() && loadings.ncols() == requested_count {
            let follows_rank = requested_count == preferred_count;
            let description = if follows_rank { "components; a larger m adds more" } else { "components" };
            caption += &format_subset_note(requested_count, max_count, description);
        }
        let prefix = &self.get_axis_prefix();
        let group = ColumnGroup { quantity: "loading", prefix, values: context.orient_columns(loadings) };
        Ok(weights::create_table(weights::list_variable_names(&self.data), &[group]).with_caption(caption))
    }

    /// Returns `None` if fewer than `MIN_PAIRS_AXIS_COUNT` axes are fitted or can be added.
    pub(super) fn create_pairs_plot<'a>(&'a self, context: &'a DiagnosticContext) -> Option<LazyDiagnostic<'a>> {
        let is_nested = self.model.as_nested_axes().is_some();
        let axis_count =
            MAX_PAIRS_AXIS_COUNT.min(if is_nested { self.get_max_axis_count() } else { self.get_axis_count() });
        let section = Placement::Section(Section::PairsPlot);
        let build_chart = move || self.build_pairs_plot(context, axis_count);
        (axis_count >= MIN_PAIRS_AXIS_COUNT)
            .then(|| LazyDiagnostic::new(section, "pairs-plot", "Pairs plot", build_chart))
    }

    fn build_pairs_plot(&self, context: &DiagnosticContext, axis_count: usize) -> Result<Chart> {
        let mut coordinates = self.coordinates()?;
        let aligned = matmul(&coordinates.select_columns(&context.projection_axes), &context.alignment);
        for (index, &axis) in context.projection_axes.iter().enumerate() {
            coordinates.set_column(axis, &aligned.column(index));
        }
        let mut labels = self.list_axes(&context.mirrored_components);
        let mut caption = format!("Each axis is scaled to its own range. {PAIRS_HINT}");
        if let Some(model) = self.model.as_nested_axes().filter(|_| labels.len() < axis_count) {
            let extended = model.extend_axes(axis_count)?;
            coordinates = append_further_columns(coordinates, &check_finite(extended.get_coordinates())?, axis_count);
            labels.extend(extended.list_axes().into_iter().skip(labels.len()));
            let fitted_warnings = self.model.list_warnings();
            for warning in extended.list_warnings().iter().filter(|warning| !fitted_warnings.contains(warning)) {
                caption += &format!(" {warning}");
            }
        }
        let points = RowMajorMatrix::from(&copy_first_columns(&coordinates, axis_count));
        let titles = labels[..points.columns].iter().map(ToString::to_string).collect();
        Ok(ChartData::Pairs { titles, points }.with_caption(caption).with_hint(PAIRS_HINT))
    }

    /// Returns the largest valid value of the `dims` parameter.
    fn get_max_axis_count(&self) -> usize {
        match self.params.params.iter().find(|param| param.name == "dims").map(|param| &param.control) {
            Some(&Control::Integer { max, .. }) => max,
            _ => self.get_axis_count(),
        }
    }

    /// Returns the name of an axis without its number.
    fn get_axis_prefix(&self) -> String {
        self.model.list_axes()[0].name.trim_end_matches('1').into()
    }
}

/// Returns `fitted`, followed by the further columns of `extended`, up to `max_count` columns in total. The leading columns
/// of `extended` are not used, since a refit may negate them, or rotate them where eigenvalues are tied.
fn append_further_columns(fitted: Matrix, extended: &Matrix, max_count: usize) -> Matrix {
    if extended.ncols().min(max_count) <= fitted.ncols() {
        return fitted;
    }
    let mut combined = copy_first_columns(extended, max_count);
    combined.as_mut_slice()[..fitted.len()].copy_from_slice(fitted.as_slice());
    combined
}
