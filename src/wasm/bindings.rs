//! The classes and functions that the package exports. No other file uses JavaScript types.

use std::rc::Rc;

use js_sys::{Float64Array, Uint32Array};
use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer};
use wasm_bindgen::prelude::*;

use crate::fit::Fit;
use crate::io::infer::level_order::to_ordered_values;
use crate::linalg::{F64Array, Matrix, RowMajorMatrix, U32Array};
use crate::methods::registry;
use crate::workspace::PreviousEmbedding;
use crate::{export, fit, io, table, workspace};

pub(super) type Result<T> = std::result::Result<T, JsError>;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");

#[wasm_bindgen(start)]
fn install_panic_hook() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}

impl Serialize for F64Array {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serde_wasm_bindgen::preserve::serialize(&Float64Array::from(self.0.as_slice()), serializer)
    }
}

impl Serialize for U32Array {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serde_wasm_bindgen::preserve::serialize(&Uint32Array::from(self.0.as_slice()), serializer)
    }
}

pub(super) fn to_js(value: &impl Serialize) -> Result<JsValue> {
    value
        .serialize(&serde_wasm_bindgen::Serializer::json_compatible())
        .map_err(|error| JsError::new(&error.to_string()))
}

pub(super) fn from_js<T: DeserializeOwned + Default>(value: JsValue) -> Result<T> {
    let parsed: Option<T> = serde_wasm_bindgen::from_value(value).map_err(|error| {
        JsError::new(&format!("Options must be a plain object with values of the documented kinds ({error})."))
    })?;
    Ok(parsed.unwrap_or_default())
}

/// Typed columns with their roles.
#[wasm_bindgen]
pub struct Table(pub(super) Rc<table::Table>);

impl From<table::Table> for Table {
    fn from(table: table::Table) -> Self {
        Self(Rc::new(table))
    }
}

#[wasm_bindgen]
impl Table {
    /// Features x1, x2, ... from values parsed row by row. NaN marks a missing value.
    #[wasm_bindgen(js_name = fromMatrix)]
    pub fn from_matrix(values: &[f64], rows: usize, columns: usize, labels: Option<Vec<String>>) -> Result<Table> {
        Ok(table::Table::from_matrix(values, rows, columns, labels.as_deref())?.into())
    }

    /// A square matrix of distances, parsed row by row, for the methods that take one.
    #[wasm_bindgen(js_name = fromDistances)]
    pub fn from_distances(values: &[f64], names: Option<Vec<String>>) -> Result<Table> {
        Ok(table::Table::from_distances(values, names.as_deref())?.into())
    }

    /// One of `datasets()`. Generated sets take `size`, `noise` and `seed`.
    #[wasm_bindgen(js_name = builtIn)]
    pub fn built_in(
        id: &str,
        #[wasm_bindgen(unchecked_optional_param_type = "Options")] options: JsValue,
    ) -> Result<Table> {
        Ok(io::datasets::load(id, &from_js(options)?)?.into())
    }

    /// A copy with the columns of a second file, joined by row name or else line by line.
    #[wasm_bindgen(js_name = withMetadata)]
    pub fn with_metadata(&self, bytes: &[u8], name: &str) -> Result<Table> {
        Ok(self.0.with_metadata(bytes, name)?.into())
    }

    /// A copy in which the named columns have these roles.
    #[wasm_bindgen(js_name = withRoles)]
    pub fn with_roles(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Record<string, Role>")] roles: JsValue,
    ) -> Result<Table> {
        Ok(self.0.with_roles(&from_js(roles)?)?.into())
    }

    /// A copy with these values. In a matrix of distances or similarities, each also sets the opposite entry.
    #[wasm_bindgen(js_name = withCells)]
    pub fn with_cells(&self, #[wasm_bindgen(unchecked_param_type = "CellEdit[]")] edits: JsValue) -> Result<Table> {
        Ok(self.0.with_cells(&from_js::<Vec<_>>(edits)?)?.into())
    }

    /// Some cells as text, row by row.
    #[wasm_bindgen(unchecked_return_type = "string[][]")]
    pub fn cells(&self, rows: &[usize], columns: &[usize]) -> Result<JsValue> {
        to_js(&self.0.cells(rows, columns))
    }

    #[wasm_bindgen(unchecked_return_type = "Summary")]
    pub fn summary(&self) -> Result<JsValue> {
        to_js(&self.0.summary())
    }

    #[wasm_bindgen(unchecked_return_type = "InputKind")]
    pub fn kind(&self) -> Result<JsValue> {
        to_js(&self.0.kind())
    }

    #[wasm_bindgen(unchecked_return_type = "ColumnValues")]
    pub fn column(&self, name: &str) -> Result<JsValue> {
        to_js(&to_ordered_values(self.0.column(name)?))
    }

    /// The controls of the generator or reader that made it.
    #[wasm_bindgen(unchecked_return_type = "Param[]")]
    pub fn params(&self) -> Result<JsValue> {
        to_js(&self.0.params)
    }
}

#[wasm_bindgen(js_name = readTable)]
pub fn read_table(
    bytes: &[u8],
    name: &str,
    #[wasm_bindgen(unchecked_optional_param_type = "Options")] options: JsValue,
) -> Result<Table> {
    Ok(io::read_table(bytes, name, &from_js(options)?)?.into())
}

/// Lists the methods, with parameter ranges and defaults for a typical table.
#[wasm_bindgen(unchecked_return_type = "MethodInfo[]")]
pub fn methods() -> Result<JsValue> {
    to_js(&registry::list_methods())
}

#[wasm_bindgen(unchecked_return_type = "Dataset[]")]
pub fn datasets() -> Result<JsValue> {
    to_js(&io::datasets::ALL)
}

/// Runs a method to its end.
#[wasm_bindgen(unchecked_return_type = "Reduction")]
pub fn reduce(
    table: &Table,
    method: &str,
    #[wasm_bindgen(unchecked_optional_param_type = "Options")] options: JsValue,
) -> Result<JsValue> {
    to_js(&fit::reduce(&table.0, method, &from_js(options)?)?)
}

/// Starts a method, and keeps its model. A closed-form method is done at once.
#[wasm_bindgen]
pub fn start(
    table: &Table,
    method: &str,
    #[wasm_bindgen(unchecked_optional_param_type = "Options")] options: JsValue,
) -> Result<Run> {
    Ok(Run(Fit::start(&table.0, method, &from_js(options)?)?))
}

#[wasm_bindgen]
pub struct Run(Fit);

#[wasm_bindgen]
impl Run {
    /// Takes `count` steps (one by default), and returns whether the run is done.
    pub fn step(&mut self, count: Option<usize>) -> Result<bool> {
        for _ in 0..count.unwrap_or(1) {
            if self.0.done() {
                break;
            }
            self.0.step()?;
        }
        Ok(self.0.done())
    }

    /// The current coordinates.
    #[wasm_bindgen(unchecked_return_type = "Grid")]
    pub fn frame(&self) -> Result<JsValue> {
        to_js(&RowMajorMatrix::from(&self.0.coordinates()?))
    }

    #[wasm_bindgen(unchecked_return_type = "Reduction")]
    pub fn report(&self) -> Result<JsValue> {
        to_js(&self.0.report()?)
    }

    /// Scores the coordinates against the preprocessed table.
    #[wasm_bindgen(unchecked_return_type = "Scores")]
    pub fn quality(&self) -> Result<JsValue> {
        to_js(&self.0.quality()?)
    }

    /// The options that one of the method's `presets` comes to on this table.
    #[wasm_bindgen(js_name = resolvePreset, unchecked_return_type = "ResolvedPreset")]
    pub fn resolve_preset(&self, id: &str) -> Result<JsValue> {
        to_js(&self.0.resolve_preset(id)?)
    }

    /// The methods paragraph, which calls the data `name`.
    pub fn paragraph(&self, name: &str) -> String {
        export::generate_methods_text(&self.0, name)
    }

    /// A Python script that repeats the fit, if a library has the method.
    pub fn script(&self, name: &str) -> Result<Option<String>> {
        Ok(export::generate_script(&self.0, name)?)
    }

    /// The fitted rows as plain CSV. The script of a table from `readTable` reads this, as `cleaned-table.csv`.
    #[wasm_bindgen(js_name = cleanedTable)]
    pub fn export_cleaned_table(&self) -> Result<Vec<u8>> {
        Ok(export::export_cleaned_table(&self.0)?)
    }

    #[wasm_bindgen(js_name = diagnosticIds)]
    pub fn diagnostic_ids(&self) -> Vec<String> {
        self.0.diagnostic_ids().into_iter().map(String::from).collect()
    }

    #[wasm_bindgen(unchecked_return_type = "Diagnostic")]
    pub fn diagnostic(&self, id: &str) -> Result<JsValue> {
        to_js(&self.0.diagnostic(id)?)
    }

    /// Coordinates for new rows, parsed row by row in the table's own units.
    #[wasm_bindgen(unchecked_return_type = "Grid")]
    pub fn project(&self, rows: &[f64]) -> Result<JsValue> {
        to_js(&RowMajorMatrix::from(&self.0.project(&self.0.reshape_rows(rows)?)?))
    }

    /// Coordinates for the rows of a table with the same column names.
    #[wasm_bindgen(js_name = projectTable, unchecked_return_type = "Grid")]
    pub fn project_table(&self, table: &Table) -> Result<JsValue> {
        to_js(&RowMajorMatrix::from(&self.0.project_table(&table.0)?))
    }

    /// `rows`, or else the training rows, reconstructed from `rank` components in the table's own units.
    #[wasm_bindgen(unchecked_return_type = "Grid")]
    pub fn reconstruct(&self, rank: usize, rows: Option<Vec<f64>>) -> Result<JsValue> {
        let rows = rows.map(|values| self.0.reshape_rows(&values)).transpose()?;
        to_js(&RowMajorMatrix::from(&self.0.reconstruct(rank, rows.as_ref())?))
    }
}

/// The page's interface to one table. It reuses the preprocessing and the fit between calls.
#[wasm_bindgen]
pub struct Workspace(workspace::Workspace);

#[wasm_bindgen]
impl Workspace {
    #[wasm_bindgen(constructor)]
    pub fn new(table: &Table) -> Self {
        Self(workspace::Workspace::new(table.0.clone()))
    }

    /// Sets the rows to project through the fit.
    #[wasm_bindgen(js_name = setNewRows)]
    pub fn set_new_rows(&mut self, table: &Table) {
        self.0.new_rows = Some(table.0.clone());
    }

    /// Returns whether a new fit was started.
    pub fn configure(
        &mut self,
        method: &str,
        #[wasm_bindgen(unchecked_param_type = "Options")] options: JsValue,
    ) -> Result<bool> {
        Ok(self.0.configure(method, &from_js(options)?))
    }

    /// Takes at most one step toward step `iteration`. Returns true once the fit is there, done or failed.
    #[wasm_bindgen(js_name = stepToward)]
    pub fn step_toward(&mut self, iteration: usize) -> bool {
        self.0.step_toward(iteration)
    }

    #[wasm_bindgen(js_name = listMethods, unchecked_return_type = "MethodInfo[]")]
    pub fn list_methods(&mut self) -> Result<JsValue> {
        to_js(&self.0.list_methods())
    }

    #[wasm_bindgen(js_name = resolvePreset, unchecked_return_type = "ResolvedPreset")]
    pub fn resolve_preset(&self, method: &str, id: &str) -> Result<JsValue> {
        to_js(&self.0.resolve_preset(method, id)?)
    }

    #[wasm_bindgen(js_name = getExportCapabilities, unchecked_return_type = "ExportCapabilities")]
    pub fn get_export_capabilities(&self, name: &str) -> Result<JsValue> {
        to_js(&self.0.get_export_capabilities(name)?)
    }

    #[wasm_bindgen(js_name = exportScript)]
    pub fn export_script(&self, name: &str) -> Result<String> {
        Ok(self.0.export_script(name)?)
    }

    #[wasm_bindgen(js_name = exportTable)]
    pub fn export_table(
        &self,
        #[wasm_bindgen(unchecked_param_type = "TableRequest")] request: JsValue,
    ) -> Result<Vec<u8>> {
        Ok(self.0.export_table(&from_js(request)?)?)
    }

    /// `points` is the row-major embedding on screen, of the table's `rows`. The new one is aligned with it.
    #[wasm_bindgen(js_name = getSnapshot, unchecked_return_type = "Snapshot")]
    pub fn get_snapshot(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Partial<ViewRequest>")] request: JsValue,
        rows: Vec<usize>,
        points: &[f64],
    ) -> Result<JsValue> {
        let previous = points.len().checked_div(rows.len()).map(|dims| PreviousEmbedding {
            points: Matrix::from_row_slice(rows.len(), dims, &points[..rows.len() * dims]),
            rows,
        });
        to_js(&self.0.get_snapshot(&from_js(request)?, previous.as_ref()))
    }
}
