//! A paragraph for a paper's methods section: the data, its preprocessing, the method and its parameters.

use crate::base::Message;
use crate::base::format::{format_count, format_exact, format_thousands};
use crate::fit::Fit;
use crate::params::{Control, Param, Value};
use crate::preprocessing::{Input, PreparedData};
use crate::table::{EditedCell, Role, Scaling, Severity, Table};

/// Longer lists of columns or rows are only counted.
const MAX_LISTED_COUNT: usize = 15;

/// Returns the methods paragraph of `fit`, which calls the data `data_name`.
pub fn generate_methods_text(fit: &Fit, data_name: &str) -> String {
    let data = &fit.data;
    let input = describe_input(data);
    let version = env!("CARGO_PKG_VERSION");
    let mut sentences =
        vec![format!("{} was applied to {input} of {data_name}, in Eigenlens {version}.", fit.method.name)];
    sentences.extend(describe_source(&data.table));
    let read_notes = data.table.notes.iter().filter(|note| note.severity == Severity::Notice);
    sentences.extend(read_notes.map(|note| &note.message).chain(&data.warnings).map(|note| match note {
        Message::RowsExcluded { .. } => describe_exclusions(data),
        Message::CellsEdited { .. } => describe_edits(&data.table),
        _ => note.to_string(),
    }));
    sentences.extend(data.features().map(|_| describe_scaling(data.options.scaling).into()));
    sentences.extend(data.similarities.as_ref().map(|_| describe_similarity_use(fit).into()));
    let method_params =
        fit.params.params.iter().filter(|param| param.is_visible && param.requires_refit && !param.is_preprocessing);
    sentences.push(format!("The settings were: {}.", method_params.map(format_param).collect::<Vec<_>>().join("; ")));
    if let Some(progress) = fit.progress() {
        let outcome = if progress.is_done { "ran for" } else { "was stopped by hand after" };
        sentences.push(format!("It {outcome} {} steps.", format_thousands(progress.iteration)));
    }
    sentences.extend(fit.list_method_warnings().iter().map(ToString::to_string));
    let axes = fit.list_axes(&[]);
    let titles: Vec<String> = axes.iter().take(MAX_LISTED_COUNT).map(ToString::to_string).collect();
    let omission = if axes.len() > titles.len() { " and others" } else { "" };
    sentences.push(format!("The axes are {}{omission}.", titles.join(", ")));
    sentences.join(" ")
}

fn describe_input(data: &PreparedData) -> String {
    let row_count = data.table_rows.len();
    match &data.input {
        Input::Features(features) => format!(
            "{} and {}{}",
            format_count(row_count, "row"),
            format_count(features.columns.len(), "column"),
            format_short_list(&features.names())
        ),
        Input::Distances(_) if data.similarities.is_some() => {
            format!("the similarities between {}", format_count(row_count, "row"))
        }
        Input::Distances(_) => format!("the distances between {}", format_count(row_count, "row")),
        Input::Documents(documents) => format!(
            "{}, as tf-idf weights of length 1 over {} without English stop words,",
            format_count(row_count, "text"),
            format_count(documents.terms.len(), "term")
        ),
    }
}

/// States the sheet, the orientation, and every other option of the reader or generator that is not at its default.
fn describe_source(table: &Table) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some(source) = &table.source {
        sentences.extend(source.sheet_name.as_ref().map(|sheet| format!("The table is that of sheet “{sheet}”.")));
        if source.is_transposed {
            sentences.push("The file was transposed, so that each of its columns became a row.".into());
        }
    }
    let is_listed = |param: &&Param| {
        param.value != param.default
            && !matches!(param.name, "sheet" | "transpose" | "locale" | "reader")
            && !matches!(param.control, Control::Points { .. } | Control::Table { .. })
    };
    let options: Vec<String> = table.params.iter().filter(is_listed).map(format_param).collect();
    if !options.is_empty() {
        let verb = if table.source.is_some() { "read" } else { "generated" };
        sentences.push(format!("The table was {verb} with: {}.", options.join("; ")));
    }
    sentences
}

/// Lists the excluded rows once each and in order: by name if they are few and have names, and otherwise as ranges.
fn describe_exclusions(data: &PreparedData) -> String {
    let is_excluded = data.options.build_exclusion_mask(data.table.row_count());
    let rows: Vec<usize> = (0..is_excluded.len()).filter(|&row| is_excluded[row]).collect();
    let format_range = |range: &[usize]| match range {
        [first, .., last] => format!("rows {}–{}", first + 1, last + 1),
        _ => format!("row {}", range[0] + 1),
    };
    let items: Vec<String> =
        if rows.len() <= MAX_LISTED_COUNT && data.table.columns_with_role(Role::Name).next().is_some() {
            rows.iter().map(|&row| data.table.row_name(row)).collect()
        } else {
            rows.chunk_by(|row, next| row + 1 == *next).map(format_range).collect()
        };
    format!("Excluded {}{}.", format_count(rows.len(), "row"), format_short_list(&items))
}

/// Lists each edited cell with its original and its new value, if they are few.
fn describe_edits(table: &Table) -> String {
    let format_value = |value: f64| if value.is_nan() { "missing".into() } else { format_exact(value) };
    let describe_cell = |cell: &EditedCell| {
        let column = &table.columns[cell.column_index];
        let value = column.to_numbers().map_or(f64::NAN, |numbers| numbers[cell.row]);
        let original = format_value(cell.original_value);
        let label = table.get_column_label(cell.column_index);
        format!("“{label}” of {} from {original} to {}", table.row_name(cell.row), format_value(value))
    };
    let items: Vec<String> = table.iter_edited_cells().map(describe_cell).collect();
    format!("Edited {}{}.", format_count(items.len(), "cell"), format_short_list(&items))
}

fn describe_similarity_use(fit: &Fit) -> &'static str {
    if fit.model.as_loadings().is_some() {
        "The matrix was decomposed as given, and each row was placed at its loadings times the square roots of the eigenvalues."
    } else {
        "Each similarity s(i, j) became the distance √(s(i, i) + s(j, j) − 2 s(i, j))."
    }
}

fn describe_scaling(scaling: Scaling) -> &'static str {
    match scaling {
        Scaling::None => "Columns were not scaled.",
        Scaling::Standard => "Each column was standardised to mean 0 and variance 1, dividing by n − 1.",
        Scaling::MinMax => "Each column was scaled to run from 0 to 1.",
    }
}

/// Returns " (a, b, c)", or nothing if there are too many `items`.
fn format_short_list(items: &[String]) -> String {
    if items.len() > MAX_LISTED_COUNT { String::new() } else { format!(" ({})", items.join(", ")) }
}

/// Returns "label = value".
fn format_param(Param { label, control, value, .. }: &Param) -> String {
    let value = match (control, value) {
        (Control::Choice { choices }, Value::Text(id)) => {
            choices.iter().filter(|choice| choice.id == *id).map(|choice| choice.label.as_str()).collect()
        }
        (_, Value::Bool(true)) => "yes".into(),
        (_, Value::Bool(false)) => "no".into(),
        (_, Value::List(names)) => format_count(names.len(), "column") + &format_short_list(names),
        (_, other) => other.to_string(),
    };
    format!("{}{} = {value}", label[..1].to_lowercase(), &label[1..])
}
