//! The inferences that need only typed columns, and so apply to every format.

use crate::base::{Result, ValueMessage};
use crate::io::infer::ParsedColumn;
use crate::io::infer::values::group_labels::fill_group_labels;
use crate::io::infer::values::labels::normalize_levels;
use crate::io::infer::values::likert::convert_likert_columns;
use crate::io::infer::values::missing_codes::apply_missing_codes;
use crate::io::infer::values::sentinels::infer_missing_codes;
use crate::io::infer::values::value_range::ValueRange;
use crate::io::infer::values::vectors::expand_vector_columns;
use crate::io::read_options::ReadOptions;
use crate::io::report::ReadReport;
use crate::table::{Note, Severity, Values};

/// Expands vectors, normalizes labels, makes infinities and missing-value codes missing, and scores Likert answers.
pub fn interpret_columns(
    columns: &mut Vec<ParsedColumn>,
    options: &ReadOptions,
    report: &mut ReadReport,
) -> Result<()> {
    if !options.is_version_1 {
        expand_vector_columns(columns, report)?;
    }
    let mut ranges = Vec::with_capacity(columns.len());
    let mut infinite_columns = Vec::new();
    let mut merged_columns = Vec::new();
    for ParsedColumn { column, .. } in columns.iter_mut() {
        let mut range = ValueRange::from_slice(column.numbers().unwrap_or_default());
        match &mut column.values {
            Values::Numeric(values) if range.min == f64::NEG_INFINITY || range.max == f64::INFINITY => {
                values.iter_mut().filter(|value| value.is_infinite()).for_each(|value| *value = f64::NAN);
                range = ValueRange::new(&*values);
                infinite_columns.push(column.name.clone());
            }
            Values::Numeric(_) => {}
            Values::Categorical(categories) => {
                merged_columns.extend(normalize_levels(categories).then(|| column.name.clone()))
            }
        }
        ranges.push(range);
    }
    if !infinite_columns.is_empty() {
        let message = ValueMessage::InfinitiesReadAsMissing { column_names: infinite_columns.clone() };
        report.add_note(Note::new(Severity::Notice, message).with_columns(infinite_columns));
    }
    if !merged_columns.is_empty() {
        let message = ValueMessage::LabelsMerged { column_names: merged_columns.clone() };
        report.add_note(Note::new(Severity::Detail, message).with_columns(merged_columns));
    }
    let codes = options.missing_codes.clone().unwrap_or_else(|| infer_missing_codes(columns, &ranges, report));
    apply_missing_codes(columns, &codes, report);
    convert_likert_columns(columns, report);
    fill_group_labels(columns, report);
    Ok(())
}
