//! Results as CSV files.

use serde::{Deserialize, Serialize};

use crate::base::Result;
use crate::diagnostics::{ChartData, weights};
use crate::export::cleaned_table::CleanedTable;
use crate::export::csv_writer::CsvWriter;
use crate::fit::Fit;
use crate::linalg;
use crate::linalg::Matrix;
use crate::table::{Column, Role, Table};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ExportKind {
    Coordinates,
    Loadings,
    Spectrum,
    Reconstructions,
    Selection,
    /// The table that the script reads.
    Cleaned,
}

/// Returns the result tables that `fit` has. Every fit also has the selection and the cleaned table.
pub fn list_export_kinds(fit: &Fit) -> Vec<ExportKind> {
    let kinds = [
        (ExportKind::Coordinates, true),
        (ExportKind::Loadings, fit.model.as_loadings().is_some()),
        (ExportKind::Spectrum, find_spectrum_id(fit).is_some()),
        (ExportKind::Reconstructions, fit.data.features().is_some() && fit.model.as_reconstruct().is_some()),
    ];
    kinds.into_iter().filter_map(|(kind, is_available)| is_available.then_some(kind)).collect()
}

/// Rows that are projected but not fitted, and their coordinates as plotted.
pub struct NewRows<'a> {
    pub table: &'a Table,
    pub coordinates: Matrix,
}

/// `coordinates` are as plotted, with the components `mirrored_axes` negated. `selected_rows` holds table rows.
/// Only the table of coordinates includes `new_rows`.
pub fn export_csv(
    fit: &Fit,
    kind: ExportKind,
    coordinates: &Matrix,
    mirrored_axes: &[usize],
    selected_rows: &[usize],
    new_rows: Option<NewRows>,
) -> Result<Vec<u8>> {
    let data = &fit.data;
    let axes: Vec<String> = fit.list_axes(mirrored_axes).into_iter().map(|axis| axis.name).collect();
    let annotations = [Role::Name, Role::Label].into_iter().flat_map(|role| data.table.columns_with_role(role));
    let annotations: Vec<&Column> = annotations.chain(data.table.document_column()).collect();
    let writer = match kind {
        ExportKind::Coordinates => match new_rows {
            Some(new_rows) => write_with_new_rows(fit, &annotations, &axes, coordinates, &new_rows),
            None => write_rows(&data.table_rows, &annotations, &axes, |index| linalg::copy_row(coordinates, index)),
        },
        ExportKind::Selection => {
            let mut rows: Vec<usize> =
                selected_rows.iter().copied().filter(|&row| row < data.table.row_count()).collect();
            rows.sort_unstable();
            let get_coordinates = |index: usize| match data.table_rows.binary_search(&rows[index]) {
                Ok(point) => linalg::copy_row(coordinates, point),
                Err(_) => vec![f64::NAN; axes.len()],
            };
            write_rows(&rows, &data.table.columns.iter().collect::<Vec<_>>(), &axes, get_coordinates)
        }
        ExportKind::Reconstructions => {
            // A method without the parameter `rank` shows its reconstruction from all of its components.
            let rank = fit.params.get_value("rank").map_or(usize::MAX, |_| fit.params.get_number("rank") as usize);
            let reconstruction = fit.reconstruct(rank, None)?;
            let names: Vec<String> = (0..reconstruction.ncols()).map(|source| data.format_axis_title(source)).collect();
            write_rows(&data.table_rows, &annotations, &names, |index| linalg::copy_row(&reconstruction, index))
        }
        ExportKind::Loadings => write_loadings(fit, &axes, mirrored_axes)?,
        ExportKind::Spectrum => write_spectrum(fit)?,
        ExportKind::Cleaned => return CleanedTable::new(fit).to_csv(),
    };
    writer.into_bytes()
}

/// Writes each table row's number, its cells in `columns`, and `get_values` of its index in `rows`.
fn write_rows(
    rows: &[usize],
    columns: &[&Column],
    names: &[String],
    get_values: impl Fn(usize) -> Vec<f64>,
) -> CsvWriter {
    let column_names = columns.iter().map(|column| column.name.as_str());
    let mut writer = CsvWriter::new(["row"].into_iter().chain(column_names).chain(names.iter().map(String::as_str)));
    for (index, &row) in rows.iter().enumerate() {
        writer.write_number((row + 1) as f64);
        columns.iter().for_each(|column| write_cell(&mut writer, column, row));
        writer.end_record(get_values(index));
    }
    writer
}

fn write_cell(writer: &mut CsvWriter, column: &Column, row: usize) {
    match column.numbers() {
        Some(numbers) => writer.write_number(numbers[row]),
        None => writer.write_text(&column.format_cell(row).unwrap_or_default()),
    }
}

/// Writes the fitted rows and then `new_rows`, each numbered within its own file. The column "source" tells them apart.
fn write_with_new_rows(
    fit: &Fit,
    annotations: &[&Column],
    axes: &[String],
    coordinates: &Matrix,
    new_rows: &NewRows,
) -> CsvWriter {
    let column_pairs = match_annotations(annotations, new_rows.table);
    let column_names = column_pairs.iter().filter_map(|[fitted, new]| Some(fitted.or(*new)?.name.as_str()));
    let header = ["row"].into_iter().chain(column_names).chain(["source"]).chain(axes.iter().map(String::as_str));
    let mut writer = CsvWriter::new(header);
    let new_table_rows: Vec<usize> = (0..new_rows.table.row_count()).collect();
    let sources = [("fitted", &fit.data.table_rows, coordinates), ("new", &new_table_rows, &new_rows.coordinates)];
    for (source_index, (source, rows, coordinates)) in sources.into_iter().enumerate() {
        for (index, &row) in rows.iter().enumerate() {
            writer.write_number((row + 1) as f64);
            for pair in &column_pairs {
                match pair[source_index] {
                    Some(column) => write_cell(&mut writer, column, row),
                    None => writer.write_text(""),
                }
            }
            writer.write_text(source);
            writer.end_record(linalg::copy_row(coordinates, index));
        }
    }
    writer
}

/// Pairs each of `annotations` with the column of `new_table` that has its heading. If the names in `new_table` have
/// another heading, they share the column of the fitted rows' names, or else come first.
fn match_annotations<'a>(annotations: &[&'a Column], new_table: &'a Table) -> Vec<[Option<&'a Column>; 2]> {
    let mut pairs: Vec<_> =
        annotations.iter().map(|&column| [Some(column), new_table.column(&column.name).ok()]).collect();
    let new_names = new_table.columns_with_role(Role::Name).next();
    if let Some(new_names) = new_names.filter(|names| annotations.iter().all(|column| column.name != names.name)) {
        match pairs.first_mut() {
            Some([Some(fitted), new @ None]) if fitted.role == Role::Name => *new = Some(new_names),
            _ => pairs.insert(0, [None, Some(new_names)]),
        }
    }
    pairs
}

fn write_loadings(fit: &Fit, axes: &[String], mirrored_axes: &[usize]) -> Result<CsvWriter> {
    let mut loadings = fit.model.as_loadings().ok_or(fit.create_unsupported_error("give loadings"))?.get_loadings();
    mirrored_axes.iter().for_each(|&axis| loadings.column_mut(axis).neg_mut());
    let names = weights::list_variable_names(&fit.data);
    let mut writer = CsvWriter::new(["column"].into_iter().chain(axes.iter().map(String::as_str)));
    for (index, name) in names.iter().enumerate() {
        writer.write_text(name);
        writer.end_record(loadings.row(index).iter().copied());
    }
    Ok(writer)
}

fn find_spectrum_id(fit: &Fit) -> Option<&'static str> {
    fit.diagnostic_ids().into_iter().find(|id| ["scree", "eigenvalues"].contains(id))
}

fn write_spectrum(fit: &Fit) -> Result<CsvWriter> {
    if let Some(model) = fit.model.as_spectrum() {
        return Ok(write_eigenvalues(model.list_eigenvalues()));
    }
    match fit.diagnostic(find_spectrum_id(fit).ok_or(fit.create_unsupported_error("give a spectrum"))?)?.data {
        ChartData::Spectrum(spectrum) => {
            let mut writer = CsvWriter::new(["component", spectrum.unit, "share", "cumulative share"]);
            let mut sum = 0.0;
            for (number, value) in (1..).zip(spectrum.values.0) {
                sum += value;
                writer.end_record([f64::from(number), value, value / spectrum.total, sum / spectrum.total]);
            }
            Ok(writer)
        }
        ChartData::Series(series) => Ok(write_eigenvalues(series.lines.into_iter().flat_map(|line| line.y.0))),
        _ => Err(fit.create_unsupported_error("give a spectrum")),
    }
}

fn write_eigenvalues(eigenvalues: impl IntoIterator<Item = f64>) -> CsvWriter {
    let mut writer = CsvWriter::new(["eigenvalue"]);
    eigenvalues.into_iter().for_each(|value| writer.end_record([value]));
    writer
}
