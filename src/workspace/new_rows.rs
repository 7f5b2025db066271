//! Overlays of a second table's rows, which are projected but not fitted.

use crate::base::Result;
use crate::base::format::format_count;
use crate::diagnostics::{Chart, DiagnosticContext, LazyDiagnostic, Mark, Space};
use crate::fit::Fit;
use crate::table::{Column, Table};

/// Returns one overlay for each plot.
pub fn list_overlays<'a>(fit: &'a Fit, new_rows: &'a Table, context: &'a DiagnosticContext) -> [LazyDiagnostic<'a>; 2] {
    [(Space::Input, "guests-input"), (Space::Projection, "guests")].map(|(space, id)| {
        LazyDiagnostic::new(space.to_overlay_placement(true), id, "New rows", move || {
            // The fit is still valid, so an error here replaces only this overlay.
            let describe_error =
                |error| space.plot_marks(Vec::new()).with_caption(format!("The new rows are not shown. {error}"));
            Ok(plot_new_rows(fit, new_rows, context, space).unwrap_or_else(describe_error))
        })
    })
}

fn plot_new_rows(fit: &Fit, new_rows: &Table, context: &DiagnosticContext, space: Space) -> Result<Chart> {
    let (preprocessed, imputed_count) = fit.preprocess_table(new_rows)?;
    let points = if space == Space::Input { preprocessed } else { fit.transform_points(&preprocessed)? };
    let color_column = context.color_column.as_ref().and_then(|name| new_rows.column(name).ok());
    let mark = Mark::NewRows {
        points: context.select_visible_axes(space, &points),
        names: new_rows.summary().row_names,
        color_values: color_column.map(Column::to_column_values),
    };
    let imputation_note = match imputed_count {
        0 => String::new(),
        _ => format!(", with {} filled by the mean", format_count(imputed_count, "gap")),
    };
    Ok(space.plot_marks(vec![mark]).with_caption(format!(
        "Diamonds: {}, not fitted{imputation_note}.",
        format_count(new_rows.row_count(), "new row")
    )))
}
