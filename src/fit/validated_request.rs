//! Validating a method and its options against the data, before anything is fitted.

use std::rc::Rc;

use crate::base::Result;
use crate::fit::Fit;
use crate::fit::timeline::Timeline;
use crate::methods::registry::find_method;
use crate::methods::{DataProfile, FitFn, Method};
use crate::params::{Options, ParamParser, ResolvedParams};
use crate::preprocessing::{PreparedData, PreprocessingOptions};
use crate::table::Table;

pub(crate) struct ValidatedRequest {
    pub method: &'static Method,
    data: Rc<PreparedData>,
    fit_fn: FitFn,
}

impl ValidatedRequest {
    /// The parameters are returned on failure too, so that the page can offer the controls that fix it.
    /// `cached_data` holds the last preprocessing of `table`, and is replaced if the options differ.
    pub fn new(
        table: &Rc<Table>,
        method_id: &str,
        options: &Options,
        cached_data: &mut Option<Rc<PreparedData>>,
    ) -> (ResolvedParams, Result<Self>) {
        let mut parser = ParamParser::new(options);
        let request = Self::parse(table, method_id, &mut parser, cached_data);
        let (params, parse_result) = parser.finish();
        (params, request.and_then(|request| parse_result.map(|()| request)))
    }

    fn parse(
        table: &Rc<Table>,
        method_id: &str,
        parser: &mut ParamParser,
        cached_data: &mut Option<Rc<PreparedData>>,
    ) -> Result<Self> {
        let method = find_method(method_id)?;
        let schema = cached_data.as_ref().map_or_else(|| table.compute_schema(), |data| data.schema);
        let preprocessing = PreprocessingOptions::parse(parser, &schema, method.scaling);
        let data = match cached_data.take().filter(|data| data.options == preprocessing) {
            Some(data) => data,
            None => Rc::new(PreparedData::new(table, schema, preprocessing)?),
        };
        *cached_data = Some(data.clone());
        let profile = DataProfile::from_data(&data);
        method.check_requirements(&profile)?;
        Ok(Self { method, fit_fn: method.parse_all_params(parser, &profile), data })
    }

    pub fn start(self, params: ResolvedParams) -> Result<Fit> {
        if let Some(features) = self.data.features() {
            self.method.memory.check(self.method.name, self.data.table_rows.len(), features.columns.len())?;
        }
        let mut model = (self.fit_fn)(&self.data)?;
        let timeline = Timeline::new(model.as_iterative().map(|model| model.get_iteration_limits()));
        Ok(Fit { method: self.method, data: self.data, params, model, timeline })
    }
}
