//! The result of a fit, as plain data.

use std::rc::Rc;

use serde::Serialize;

use crate::base::Result;
use crate::diagnostics::{Diagnostic, Placement};
use crate::fit::Fit;
use crate::linalg::{F64Array, RowMajorMatrix, U32Array};
use crate::params::Options;
use crate::table::Table;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Reduction {
    pub dims: usize,
    /// Row-major, with `dims` values per point.
    pub coordinates: F64Array,
    /// The table row of each point, counted from 0.
    pub rows: U32Array,
    /// The axes' titles.
    pub axes: Vec<String>,
    /// The variance along each axis, where the method decomposes the variance.
    pub explained_variance: Option<Vec<f64>>,
    /// Each axis's fraction of the total variance, or of the between-class variance for a discriminant.
    pub explained_variance_ratio: Option<Vec<f64>>,
    /// One row per feature column of the table, where the projection is linear.
    pub loadings: Option<RowMajorMatrix>,
    pub diagnostics: Vec<Diagnostic>,
    pub warnings: Vec<String>,
}

/// Fits the method with the id `method` to `table`, and runs it to its end.
pub fn reduce(table: &Rc<Table>, method: &str, options: &Options) -> Result<Reduction> {
    let mut fit = Fit::start(table, method, options)?;
    fit.finish()?;
    fit.report()
}

impl Fit {
    /// Returns the result so far, with the diagnostics of the method's first section.
    pub fn report(&self) -> Result<Reduction> {
        let coordinates = self.coordinates()?;
        let context = self.get_default_context();
        let diagnostics = self.model.list_diagnostics(&context);
        let first_section = diagnostics
            .iter()
            .map(|diagnostic| diagnostic.placement)
            .find(|placement| matches!(placement, Placement::Section(_)));
        let summary = diagnostics.iter().filter(|diagnostic| Some(diagnostic.placement) == first_section);
        let loadings = self.model.as_loadings().map(|model| self.data.expand_loadings(model.get_loadings()));
        let variance = self.model.as_explained_variance();
        let doubts = self.list_doubts().into_iter().map(|doubt| doubt.message.to_string());
        Ok(Reduction {
            dims: coordinates.ncols(),
            coordinates: RowMajorMatrix::from(&coordinates).values,
            rows: self.data.table_rows.as_slice().into(),
            axes: self.list_axes(&[]).iter().map(ToString::to_string).collect(),
            explained_variance: variance.and_then(|model| model.get_explained_variance()),
            explained_variance_ratio: variance.map(|model| model.get_explained_variance_ratio()),
            loadings: loadings.as_ref().map(RowMajorMatrix::from),
            diagnostics: summary.map(|diagnostic| diagnostic.build()).collect::<Result<_>>()?,
            warnings: self.warnings().into_iter().chain(doubts).collect(),
        })
    }
}
