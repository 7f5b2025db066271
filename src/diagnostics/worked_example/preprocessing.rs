//! The steps from the table to the matrix X that a method works on. There are none if X is the table itself.

use super::worksheet::{copy_corner, create_matrix, list_indices, subtract};
use super::{Dimension, Step, Worksheet};
use crate::linalg::Matrix;
use crate::preprocessing::{Input, Logarithm, PreparedData};
use crate::table::Scaling;

const PREPARATION: Step =
    Step { id: "worked-preparation", title: "Prepared table", caption: "$changes$", ..Step::EMPTY };

static STEPS: [Step; 3] = [
    Step { matrices: &[("X", "X")], ..PREPARATION },
    Step { matrices: &[("T", "T")], ..PREPARATION },
    Step {
        id: "worked-scaling",
        title: "Scaling",
        formula: r"x_{ij} = \frac{t_{ij} - a_j}{s_j}",
        matrices: &[("offset", "a"), ("scale", "s"), ("X", "X")],
        caption: "For each column of the table T, a is the $scaling$. Set Scaling to None to work on T itself.",
        ..Step::EMPTY
    },
];

pub(super) fn select_steps(data: &PreparedData) -> &'static [Step] {
    let options = &data.options;
    let is_changed = !data.warnings.is_empty() || options.logarithm.is_some() || options.row_norm.is_some();
    match &data.input {
        Input::Features(_) if options.scaling != Scaling::None => &STEPS[if is_changed { 1 } else { 2 }..],
        Input::Features(_) if is_changed => &STEPS[..1],
        Input::Documents(_) => &STEPS[..1],
        _ => &[],
    }
}

/// Returns the top left `row_count` × `column_count` entries of X: the uncentered features, the tf-idf weights of
/// documents, or the distances.
pub(super) fn copy_samples(data: &PreparedData, row_count: usize, column_count: usize) -> Matrix {
    match &data.input {
        Input::Features(features) => create_matrix(row_count, column_count, &|i, j| {
            subtract(features.centered[(i, j)], -features.columns[j].mean)
        }),
        Input::Documents(documents) => {
            documents.weights.select_dense(&list_indices(row_count), &list_indices(column_count))
        }
        Input::Distances(distances) => copy_corner(distances, row_count, column_count),
    }
}

/// Adds X, and what the steps of `select_steps` print.
pub(super) fn fill_sheet(sheet: &mut Worksheet, data: &PreparedData) {
    let rows = &Dimension::from_rows(data);
    let columns = &Dimension::from_columns(data);
    sheet.add_matrix("X", rows, columns, &copy_samples(data, rows.printed_count, columns.printed_count));
    let mut changes = String::from(match (&data.input, data.options.row_norm) {
        (Input::Documents(_), _) => "The tf-idf weights of the terms, with each text scaled to length 1. ",
        (_, Some(_)) => "Each row is normalised. ",
        _ => "",
    });
    changes += match data.options.logarithm {
        Some(Logarithm::Log) => "Each value t is replaced by ln t. ",
        Some(Logarithm::Log1p) => "Each value t is replaced by ln(1 + t). ",
        None => "",
    };
    for warning in &data.warnings {
        changes += &format!("{warning} ");
    }
    sheet.add_text("changes", &changes);

    let Some(features) = data.features() else { return };
    let scalings = &features.columns;
    sheet.add_entries("T", rows, columns, &|i, j| {
        subtract(scalings[j].center, -scalings[j].scale * features.centered[(i, j)])
    });
    sheet.add_row_vector("offset", columns, &|j| subtract(scalings[j].center, scalings[j].scale * scalings[j].mean));
    sheet.add_row_vector("scale", columns, &|j| scalings[j].scale);
    sheet.add_text(
        "scaling",
        match data.options.scaling {
            Scaling::MinMax => "minimum and s the range",
            _ => "mean and s the standard deviation, with divisor n − 1",
        },
    );
}
