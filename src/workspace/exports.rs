//! Exporting the fit in the orientation in which it is plotted.

use serde::{Deserialize, Serialize};

use crate::base::Result;
use crate::export::{self, ExportKind, NewRows};
use crate::linalg::{Matrix, matmul};
use crate::workspace::Workspace;
use crate::workspace::alignment::Alignment;
use crate::workspace::plot::resolve_projection_axes;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ExportCapabilities {
    pub tables: Vec<ExportKind>,
    /// The methods paragraph.
    pub paragraph: String,
    pub has_script: bool,
    /// The file name under which the script reads the cleaned table, unless the script holds its data itself.
    pub cleaned_table_name: Option<&'static str>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase")]
pub struct TableRequest {
    /// The coordinates, by default.
    pub kind: Option<ExportKind>,
    /// The plotted components.
    pub axes: Vec<usize>,
    /// The scene's `alignment`.
    pub alignment: Vec<f64>,
    pub selected_rows: Vec<usize>,
}

impl Workspace {
    pub fn get_export_capabilities(&self, data_name: &str) -> Result<ExportCapabilities> {
        let fit = self.get_fit()?;
        Ok(ExportCapabilities {
            tables: export::list_export_kinds(fit),
            paragraph: export::generate_methods_text(fit, data_name),
            has_script: fit.model.as_python_export().is_some(),
            cleaned_table_name: export::get_cleaned_table_name(fit),
        })
    }

    pub fn export_script(&self, data_name: &str) -> Result<String> {
        let fit = self.get_fit()?;
        export::generate_script(fit, data_name)?
            .ok_or(fit.create_unsupported_error("be run in scikit-learn, SciPy or umap-learn"))
    }

    pub fn export_table(&self, request: &TableRequest) -> Result<Vec<u8>> {
        let fit = self.get_fit()?;
        let coordinates = fit.coordinates()?;
        let axes = resolve_projection_axes(&request.axes, coordinates.ncols());
        let alignment = Alignment::resolve(fit, &axes, &coordinates.select_columns(&axes), &request.alignment, None)?;
        let align = |mut coordinates: Matrix| {
            let points = matmul(&coordinates.select_columns(&axes), &alignment.matrix);
            for (&axis, column) in axes.iter().zip(points.column_iter()) {
                coordinates.set_column(axis, &column);
            }
            coordinates
        };
        let kind = request.kind.unwrap_or(ExportKind::Coordinates);
        // New rows that cannot be projected are left out, as on the plot, whose caption gives the reason.
        let new_rows = (self.new_rows.as_deref().filter(|_| kind == ExportKind::Coordinates))
            .and_then(|table| Some(NewRows { table, coordinates: align(fit.project_table(table).ok()?) }));
        export::export_csv(fit, kind, &align(coordinates), &alignment.mirrored_axes, &request.selected_rows, new_rows)
    }
}
