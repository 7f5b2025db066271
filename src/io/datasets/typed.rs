//! A small table that the user types. It is the value of a parameter, so a link stores it.

use crate::base::format::{make_names_unique, truncate_text};
use crate::base::number_parsing::parse_unformatted;
use crate::base::{Error, Result};
use crate::io::datasets::dataset::{Dataset, OTHER_GROUP};
use crate::params::Control;
use crate::table::{Column, Role, Scaling, Table};

const MAX_ROW_COUNT: usize = 20;
/// Without the columns of names and classes.
const MAX_FEATURE_COUNT: usize = 8;
const MAX_QUOTED_CELL_LENGTH: usize = 40;
const PARAM_LABEL: &str = "Table";

/// Its means are (5, 4), and its covariance has the eigenvalues 15 and 2.5, with the first eigenvector (0.8, 0.6).
const DEFAULT_CSV: &str = "name,x,y,class\nA,1,1,a\nB,2,3,a\nC,7,3,b\nD,7,8,b\nE,8,5,b";

pub const TYPED: Dataset = Dataset {
    id: "typed",
    name: "Type a table",
    group: OTHER_GROUP,
    description: "Type or paste a small table in the Worked example tab. It is part of the link.",
    build: |parser| {
        let control = Control::Table { max_row_count: MAX_ROW_COUNT, max_feature_count: MAX_FEATURE_COUNT };
        let text = parser
            .add_text(("csv", PARAM_LABEL), control, DEFAULT_CSV)
            .help("A header, then a name, the numbers and a class for each row.")
            .visible(false)
            .value();
        Ok(Table { default_scaling: Scaling::None, ..Table::new(parse_columns(&text)?) })
    },
};

fn create_error(expected: String, actual: String) -> Error {
    Error::InvalidParameter { name: PARAM_LABEL, expected, actual }
}

/// The first column holds the names and the last the classes, which are omitted if all are empty. Nothing is inferred.
fn parse_columns(text: &str) -> Result<Vec<Column>> {
    let reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes());
    let records: Vec<csv::StringRecord> = reader.into_records().flatten().collect();
    let row_count = records.len().saturating_sub(1);
    if !(1..=MAX_ROW_COUNT).contains(&row_count) {
        return Err(create_error(format!("a header and 1 to {MAX_ROW_COUNT} rows"), format!("{row_count} rows")));
    }
    let header = &records[0];
    let rows = &records[1..];
    let feature_count = header.len().saturating_sub(2);
    if !(1..=MAX_FEATURE_COUNT).contains(&feature_count) {
        let expected = format!("a name, 1 to {MAX_FEATURE_COUNT} numbers and a class in each row");
        return Err(create_error(expected, format!("{} cells", header.len())));
    }
    if let Some(row) = rows.iter().find(|row| row.len() != header.len()) {
        return Err(Error::LengthMismatch { unit: "cells in each row", expected: header.len(), actual: row.len() });
    }
    let iter_cells = |index: usize| rows.iter().map(move |row| Some(row[index].trim()).filter(|cell| !cell.is_empty()));
    let parse_cell = |cell: Option<&str>| {
        let Some(cell) = cell else { return Ok(f64::NAN) };
        parse_unformatted(cell).ok_or_else(|| {
            let actual = format!("“{}”", truncate_text(cell, MAX_QUOTED_CELL_LENGTH));
            create_error("numbers between its first and last column".into(), actual)
        })
    };
    let mut columns = Vec::new();
    for (index, name) in header.iter().enumerate() {
        if (1..=feature_count).contains(&index) {
            columns.push(Column::new_feature(name, iter_cells(index).map(parse_cell).collect::<Result<_>>()?));
        } else if index == 0 || iter_cells(index).any(|cell| cell.is_some()) {
            let role = if index == 0 { Role::Name } else { Role::Label };
            columns.push(Column::new_categorical(name, role, iter_cells(index)));
        }
    }
    make_names_unique(columns.iter_mut().map(|column| &mut column.name));
    Ok(columns)
}
