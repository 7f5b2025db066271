//! `Workspace`: the preprocessing and the fit that are reused between the page's requests.

use std::cell::OnceCell;
use std::rc::Rc;

use crate::base::{Error, Result};
use crate::diagnostics::Diagnostic;
use crate::fit::{Fit, ValidatedRequest};
use crate::methods::preset::ResolvedPreset;
use crate::methods::{DataProfile, MethodInfo, registry};
use crate::params::{Options, ParamParser, ResolvedParams};
use crate::preprocessing::{PreparedData, PreprocessingOptions};
use crate::table::Table;

pub struct Workspace {
    pub(super) table: Rc<Table>,
    /// Rows to project through the fit.
    pub new_rows: Option<Rc<Table>>,
    /// It outlives a failed fit, so that the input can still be drawn.
    pub(super) data: Option<Rc<PreparedData>>,
    /// The chart of `data`, if that is distances or documents.
    pub(super) input_chart: OnceCell<Option<Diagnostic>>,
    pub(super) params: ResolvedParams,
    fit: Result<Fit>,
}

impl Workspace {
    pub fn new(table: Rc<Table>) -> Self {
        Self {
            table,
            new_rows: None,
            data: None,
            input_chart: OnceCell::new(),
            params: ResolvedParams::default(),
            fit: Err(Error::NoFeatures),
        }
    }

    /// Fits the method, unless the last fit differs only in parameters that require no refit. Returns whether it did.
    pub fn configure(&mut self, method_id: &str, options: &Options) -> bool {
        let previous_data = self.data.as_ref().map(Rc::downgrade);
        let (params, request) = ValidatedRequest::new(&self.table, method_id, options, &mut self.data);
        if previous_data.map(|data| data.as_ptr()) != self.data.as_ref().map(Rc::as_ptr) {
            self.input_chart.take();
        }
        self.params = params.clone();
        if let (Ok(fit), Ok(request)) = (&mut self.fit, &request)
            && fit.method.id == request.method.id
            && fit.params.is_same_fit(&params)
        {
            fit.params = params;
            return false;
        }
        // The old fit is dropped first, since two may exceed the memory.
        self.fit = Err(Error::NoFeatures);
        self.fit = request.and_then(|request| request.start(params));
        true
    }

    /// As `Fit::step_toward`. An error ends the run, and is reported by the next snapshot.
    pub fn step_toward(&mut self, iteration: usize) -> bool {
        let Ok(fit) = &mut self.fit else { return true };
        fit.step_toward(iteration).unwrap_or_else(|error| {
            self.fit = Err(error);
            true
        })
    }

    /// Lists the methods, and whether each applies to this table. Their parameters come with each snapshot.
    pub fn list_methods(&mut self) -> Vec<MethodInfo> {
        if self.data.is_none() {
            let schema = self.table.compute_schema();
            let preprocessing = PreprocessingOptions::parse(&mut ParamParser::new(&Options::new()), &schema, None);
            self.data = PreparedData::new(&self.table, schema, preprocessing).ok().map(Rc::new);
        }
        registry::list_methods_for_profile(
            &self.data.as_ref().map_or_else(DataProfile::typical, DataProfile::from_data),
        )
    }

    /// As `Fit::resolve_preset`, for the last `configure` of `method_id`, also if its fit failed.
    pub fn resolve_preset(&self, method_id: &str, preset_id: &str) -> Result<ResolvedPreset> {
        let method = registry::find_method(method_id)?;
        let data = self.data.as_ref().ok_or(Error::NoFeatures)?;
        method.check_requirements(&DataProfile::from_data(data))?;
        method.resolve_preset(preset_id, data, &self.params)
    }

    pub(super) fn get_fit(&self) -> Result<&Fit> {
        self.fit.as_ref().map_err(Clone::clone)
    }
}
