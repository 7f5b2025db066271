//! Inferring which columns are numeric, and parsing their values.

use crate::base::format::make_names_unique;
use crate::base::number_parsing::{DecimalSeparator, is_number, parse_unformatted, parse_unformatted_with_comma};
use crate::base::{Result, ValueMessage};
use crate::io::cells::DecimalPolicy;
use crate::io::infer::ParsedColumn;
use crate::io::infer::layout::TableRegion;
use crate::io::infer::values::conversion_notes::ConversionNotes;
use crate::io::infer::values::decimal_separators::DecimalSeparators;
use crate::io::infer::values::formatted_columns::{ColumnReading, FormattedColumn};
use crate::io::infer::values::labels::{has_ambiguous_na, parse_text_column};
use crate::io::infer::values::missing_codes::MissingCodes;
use crate::io::infer::values::missing_values::{is_below_detection, is_missing_number};
use crate::io::read_options::ReadOptions;
use crate::io::report::ReadReport;
use crate::linalg;
use crate::table::{Action, Column, Note, Role, Severity};

/// Returns the non-empty columns of `region`. Numeric columns get the feature role, and text columns the label role.
pub fn parse_columns(
    region: &TableRegion,
    policy: DecimalPolicy,
    options: &ReadOptions,
    report: &mut ReadReport,
) -> Result<Vec<ParsedColumn>> {
    let mut separators =
        DecimalSeparators::infer(region, options.decimal_separator.map_or(policy, DecimalPolicy::Fixed))?;
    let missing_codes = MissingCodes::new(options.missing_codes.as_deref().unwrap_or_default());
    let unformatted_columns = parse_unformatted_columns(region, &separators.by_column);
    let normalize_heading =
        |index| region.get_heading(index).unwrap_or("").split_whitespace().collect::<Vec<_>>().join(" ");
    let mut names: Vec<String> = (0..region.column_count).map(normalize_heading).collect();
    make_names_unique(names.iter_mut());
    let mut columns = Vec::new();
    let mut conversion_notes = ConversionNotes::default();
    let mut empty_columns = Vec::new();
    let mut well_columns = Vec::new();
    let mut na_columns = Vec::new();
    for (index, (name, unformatted_values)) in names.iter().zip(unformatted_columns).enumerate() {
        let iterate_cells = || region.body.iter().map(|row| row.get(index));
        let heading = region.get_heading(index).map(String::from);
        if iterate_cells().all(is_missing_number) {
            // An empty column without a heading is only spacing, and is not reported.
            empty_columns.extend(heading.filter(|heading| !heading.is_empty()).map(|_| name.clone()));
            continue;
        }
        let has_well_names = iterate_cells().all(|cell| is_well_name(cell) || is_missing_number(cell));
        let column = match unformatted_values {
            _ if has_well_names => {
                let cells: Vec<&str> = iterate_cells().collect();
                if cells.iter().all(|cell| is_number(cell) || is_missing_number(cell)) {
                    well_columns.push(name.clone());
                }
                parse_text_column(name, &cells)
            }
            Some(values) => Column::new_feature(name, values),
            None => {
                let cells: &[&str] = &iterate_cells().collect::<Vec<_>>();
                let separator = separators.reexamine_column(region, index);
                let missing_codes = missing_codes.select_column(name);
                match (FormattedColumn { cells, name, is_first: index == 0, separator, missing_codes }).parse() {
                    ColumnReading::Numeric(numeric_column) => {
                        conversion_notes.add_numeric_column(name, &numeric_column, cells, &region.body);
                        Column::new_feature(name, numeric_column.values)
                    }
                    reading => {
                        if let ColumnReading::PartlyNumeric(text_rows) = reading {
                            conversion_notes.add_partly_numeric_column(name, &text_rows, cells);
                        }
                        let column = parse_text_column(name, cells);
                        na_columns.extend(has_ambiguous_na(&column, cells).then(|| name.clone()));
                        column
                    }
                }
            }
        };
        let is_attribute = index < region.attribute_column_count;
        columns.push(ParsedColumn { column, source_index: index, heading, is_attribute });
    }
    if !empty_columns.is_empty() {
        let message = ValueMessage::EmptyColumnsDropped { column_count: empty_columns.len() };
        report.add_note(Note::new(Severity::Notice, message).with_columns(empty_columns));
    }
    if !well_columns.is_empty() {
        let message = ValueMessage::ExponentsReadAsNames { column_names: well_columns.clone() };
        let action = Action::set_role("Use as a feature", &well_columns, Role::Feature);
        report.add_note(Note::new(Severity::Doubt, message).with_columns(well_columns).with_action(action));
    }
    if !na_columns.is_empty() {
        let message = ValueMessage::NaReadAsMissing { column_names: na_columns.clone() };
        report.add_note(Note::new(Severity::Detail, message).with_columns(na_columns));
    }
    separators.write_to_report(&columns, report);
    conversion_notes.write_to_report(report);
    Ok(columns)
}

/// Recognizes a plate, a row letter and a column, such as 1E2 or 12B07.
fn is_well_name(cell: &str) -> bool {
    let are_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    cell.split_once(|letter: char| letter.is_ascii_uppercase())
        .is_some_and(|(plate, column)| are_digits(plate) && are_digits(column))
}

/// The fast path: parses, in one row-major pass, every column that has only unformatted numbers and missing values.
/// The other columns are `None`.
fn parse_unformatted_columns(region: &TableRegion, separators: &[DecimalSeparator]) -> Vec<Option<Vec<f64>>> {
    let mut columns: Vec<_> = (0..region.column_count).map(|_| Some(Vec::with_capacity(region.body.len()))).collect();
    for row in &region.body {
        linalg::call_uninlined(|| {
            let cells = row.iter_raw_bytes().chain(std::iter::repeat(&b""[..]));
            for (index, ((column, separator), bytes)) in columns.iter_mut().zip(separators).zip(cells).enumerate() {
                let Some(values) = column else { continue };
                let number = match separator {
                    DecimalSeparator::Point => parse_unformatted(bytes),
                    DecimalSeparator::Comma if bytes.contains(&b'.') => None,
                    DecimalSeparator::Comma => parse_unformatted_with_comma(row.get_raw(index)),
                };
                let is_missing = |cell| is_missing_number(cell) && !is_below_detection(cell);
                match number.or_else(|| is_missing(row.get_raw(index)).then_some(f64::NAN)) {
                    Some(value) => values.push(value),
                    None => *column = None,
                }
            }
        });
    }
    columns
}
