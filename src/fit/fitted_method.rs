//! `Fit`: a model together with its method, data and parameters.

use std::rc::Rc;

use crate::base::{Error, Message, Result};
use crate::diagnostics::{Diagnostic, DiagnosticContext, LazyDiagnostic, cell_grid, dimensionality, quality};
use crate::fit::ValidatedRequest;
use crate::fit::timeline::Timeline;
use crate::linalg::Matrix;
use crate::linalg::vector::are_all_finite;
use crate::methods::model::Model;
use crate::methods::preset::ResolvedPreset;
use crate::methods::{AxisLabel, Method, Requirement};
use crate::params::{Options, ResolvedParams};
use crate::preprocessing::PreparedData;
use crate::table::Table;

/// A method that is fitted to a table, or being fitted step by step.
pub struct Fit {
    pub(crate) method: &'static Method,
    pub(crate) data: Rc<PreparedData>,
    pub(crate) params: ResolvedParams,
    pub(crate) model: Box<dyn Model>,
    pub(super) timeline: Timeline,
}

impl Fit {
    /// Starts the method with the id `method`. A closed-form method is done at once, unless it needs refinement.
    pub fn start(table: &Rc<Table>, method: &str, options: &Options) -> Result<Self> {
        let (params, request) = ValidatedRequest::new(table, method, options, &mut None);
        request?.start(params)
    }

    /// Returns the current coordinates, with one row per fitted row.
    pub fn coordinates(&self) -> Result<Matrix> {
        check_finite(self.model.get_coordinates())
    }

    /// Returns everything that was imputed, dropped, clamped or approximated.
    pub fn warnings(&self) -> Vec<String> {
        self.list_warnings().iter().map(ToString::to_string).collect()
    }

    pub(crate) fn list_warnings(&self) -> Vec<Message> {
        [self.data.warnings.clone(), self.list_method_warnings()].concat()
    }

    /// Returns the warnings that are not about preprocessing.
    pub(crate) fn list_method_warnings(&self) -> Vec<Message> {
        let mut warnings = [self.params.warnings.clone(), self.model.list_warnings()].concat();
        let axis_count = self.get_axis_count();
        if axis_count < self.params.get_number("dims") as usize {
            warnings.push(Message::RankDeficient { axis_count });
        }
        warnings.extend(self.timeline.get_warning());
        warnings
    }

    /// Returns the options that the method's preset `id` comes to on this data.
    pub fn resolve_preset(&self, id: &str) -> Result<ResolvedPreset> {
        self.method.resolve_preset(id, &self.data, &self.params)
    }

    /// Returns the ids that `diagnostic` accepts.
    pub fn diagnostic_ids(&self) -> Vec<&'static str> {
        self.list_diagnostics(&self.get_default_context()).iter().map(|diagnostic| diagnostic.id).collect()
    }

    /// Computes the diagnostic `id`.
    pub fn diagnostic(&self, id: &str) -> Result<Diagnostic> {
        match self.list_diagnostics(&self.get_default_context()).iter().find(|diagnostic| diagnostic.id == id) {
            Some(diagnostic) => diagnostic.build(),
            None => Err(Error::UnknownName {
                kind: "diagnostic",
                name: id.into(),
                valid_names: self.diagnostic_ids().join(", "),
            }),
        }
    }

    /// Lists the diagnostics of the data, of the model, of its loadings, and of the embedding, in that order. The pairs
    /// plot is last, so that it never opens by default.
    pub(crate) fn list_diagnostics<'a>(&'a self, context: &'a DiagnosticContext) -> Vec<LazyDiagnostic<'a>> {
        let mut diagnostics = dimensionality::list_diagnostics(&self.data, context);
        diagnostics.extend(self.model.list_diagnostics(context));
        diagnostics.extend(self.list_loadings_diagnostics(context, &diagnostics));
        diagnostics.extend(self.list_ground_truth_diagnostics(context));
        diagnostics.extend(quality::list_diagnostics(&self.data, context, || {
            Ok(self.coordinates()?.select_columns(&context.projection_axes))
        }));
        diagnostics.extend(self.create_pairs_plot(context));
        cell_grid::insert_card(&mut diagnostics, &self.data, &context.focused_rows);
        diagnostics
    }

    pub(crate) fn get_axis_count(&self) -> usize {
        self.model.list_axes().len()
    }

    /// Whether the coordinates are columns of the table, which another program computed.
    pub(crate) fn is_precomputed(&self) -> bool {
        self.method.requirements.contains(&Requirement::Coordinates)
    }

    /// Returns the axes' labels. Precomputed axes among `mirrored_axes` get a minus sign; a fitted component needs none,
    /// since its sign is arbitrary.
    pub(crate) fn list_axes(&self, mirrored_axes: &[usize]) -> Vec<AxisLabel> {
        let mut axes = self.model.list_axes();
        if self.is_precomputed() {
            mirrored_axes.iter().for_each(|&axis| axes[axis].name.insert(0, '−'));
        }
        axes
    }

    /// Returns the error for a capability that the method lacks. `action` completes "cannot".
    pub(crate) fn create_unsupported_error(&self, action: &'static str) -> Error {
        Error::Unsupported { method: self.method.name, action }
    }

    pub(super) fn get_default_context(&self) -> DiagnosticContext {
        let plotted_axis_count = self.get_axis_count().min(3);
        DiagnosticContext {
            params: self.params.clone(),
            input_axes: self.data.features().map(|features| features.select_most_variable(3)).unwrap_or_default(),
            projection_axes: (0..plotted_axis_count).collect(),
            mirrored_components: Vec::new(),
            alignment: Matrix::identity(plotted_axis_count, plotted_axis_count),
            circle_features: Vec::new(),
            color_column: self.data.find_first_label().map(String::from),
            focused_rows: Vec::new(),
        }
    }
}

pub(super) fn check_finite(matrix: Matrix) -> Result<Matrix> {
    if are_all_finite(matrix.as_slice()) { Ok(matrix) } else { Err(Error::Overflow { operation: "the result" }) }
}
