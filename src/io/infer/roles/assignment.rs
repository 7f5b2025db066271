//! Assigning the roles, and naming each numeric column that is not a feature.

use indexmap::IndexMap;

use crate::base::{ExclusionReason, ValueMessage};
use crate::io::infer::ParsedColumn;
use crate::io::infer::layout::TableRegion;
use crate::io::infer::roles::dates::is_date_heading;
use crate::io::infer::roles::heading::Heading;
use crate::io::infer::roles::identifiers::is_zero_padded;
use crate::io::infer::roles::numeric_columns::{Exclusion, TableContext};
use crate::io::infer::roles::text_columns::{
    NameQuality, assess_text_names, estimate_word_count, infer_text_role, is_documents,
};
use crate::io::infer::values::value_range::are_integers_or_missing;
use crate::io::report::ReadReport;
use crate::table::{Action, Categories, Note, Role, Severity, Values};

/// A plot needs this many features, so weak evidence does not exclude a column if fewer would remain.
const MIN_FEATURE_COUNT: usize = 2;

/// Sets the role of each of `columns`, which come from `region` unless the format is typed or the table was pivoted.
/// Numeric names and labels become categorical.
pub fn infer_roles(columns: &mut [ParsedColumn], region: Option<&TableRegion>, report: &mut ReadReport) {
    let mut exclusions = TableContext::new(columns, region).find_exclusions();
    for parsed in columns.iter_mut() {
        parsed.column.role = parsed.column.categories().map_or(Role::Feature, infer_text_role);
    }
    retain_enough_features(columns, &mut exclusions);
    for (parsed, exclusion) in columns.iter_mut().zip(&exclusions) {
        parsed.column.role = exclusion.map_or(parsed.column.role, |(_, role)| role);
    }
    let exclusions: Vec<Option<Exclusion>> = exclusions.into_iter().map(|entry| Some(entry?.0)).collect();
    if columns.iter().all(|parsed| parsed.column.role != Role::Feature) {
        let documents = columns.iter_mut().map(|parsed| &mut parsed.column).filter(|column| is_documents(column));
        if let Some(longest_documents) = documents.max_by_key(|column| estimate_word_count(column)) {
            longest_documents.role = Role::Feature;
        }
    }
    select_name_column(columns, &exclusions);
    for (parsed, exclusion) in columns.iter_mut().zip(&exclusions) {
        let is_id = exclusion.is_some_and(|exclusion| exclusion.reason == ExclusionReason::Id);
        let is_padded =
            |region: &TableRegion| region.body.iter().any(|row| is_zero_padded(row.get(parsed.source_index)));
        if matches!(parsed.column.role, Role::Name | Role::Label) || (is_id && region.is_some_and(is_padded)) {
            convert_to_categorical(parsed, region);
        }
    }
    add_notes(columns, &exclusions, report);
}

/// Withdraws the exclusions that rest on values alone, if they leave nothing to plot.
fn retain_enough_features(columns: &[ParsedColumn], exclusions: &mut [Option<(Exclusion, Role)>]) {
    let is_feature =
        |(parsed, exclusion): &(&ParsedColumn, &Option<_>)| parsed.column.role == Role::Feature && exclusion.is_none();
    let feature_count = columns.iter().zip(&*exclusions).filter(is_feature).count();
    let has_text_features =
        || columns.iter().any(|parsed| parsed.column.role == Role::Label || is_documents(&parsed.column));
    if feature_count >= MIN_FEATURE_COUNT || (feature_count == 0 && has_text_features()) {
        return;
    }
    for entry in exclusions {
        entry.take_if(|(exclusion, _)| {
            let is_weak = !exclusion.is_certain || exclusion.reason == ExclusionReason::Counter || feature_count == 0;
            exclusion.is_new_rule && is_weak && exclusion.reason != ExclusionReason::Empty
        });
    }
}

/// Keeps the name role of the best column, or of the first among equals. Distinct names are better than repeated ones.
fn select_name_column(columns: &mut [ParsedColumn], exclusions: &[Option<Exclusion>]) {
    let assess = |&index: &usize| {
        let ParsedColumn { column, heading, is_attribute, .. } = &columns[index];
        match (&column.values, exclusions[index].map(|exclusion| exclusion.reason)) {
            (Values::Categorical(categories), _) => {
                let is_distinct = 10 * categories.levels.len() >= 9 * categories.codes.len();
                // The layout puts the names first in a transposed or pivoted table.
                let is_designated = index == 0 && *is_attribute;
                (
                    is_distinct,
                    if is_designated {
                        NameQuality::HeadedText
                    } else {
                        assess_text_names(categories, heading.as_deref())
                    },
                )
            }
            (_, Some(ExclusionReason::Date | ExclusionReason::Year)) => (true, NameQuality::Date),
            (Values::Numeric(values), Some(ExclusionReason::Id)) if !is_row_number(values) => (true, NameQuality::Id),
            _ => (true, NameQuality::Counter),
        }
    };
    let candidates: Vec<usize> = (0..columns.len()).filter(|&index| columns[index].column.role == Role::Name).collect();
    let best_index = candidates.iter().copied().rev().max_by_key(assess);
    for index in candidates.into_iter().filter(|&index| Some(index) != best_index) {
        columns[index].column.role = Role::Ignored;
    }
}

fn is_row_number(values: &[f64]) -> bool {
    values[0] <= 1.0 && values.array_windows().all(|&[value, next]| next == value + 1.0)
}

/// Converts a numeric column. Names and codes such as 007 keep their spelling; labels 1 and 1.0 are one class.
fn convert_to_categorical(parsed: &mut ParsedColumn, region: Option<&TableRegion>) {
    let Some(values) = parsed.column.numbers() else { return };
    let format_cell = |row: usize| {
        let cell = region.map_or("", |region| region.body[row].get(parsed.source_index));
        let keeps_spelling = parsed.column.role == Role::Name || is_zero_padded(cell);
        if keeps_spelling && cell.parse() == Ok(values[row]) { cell.to_owned() } else { values[row].to_string() }
    };
    let cells = (0..values.len()).map(|row| (!values[row].is_nan()).then(|| format_cell(row)));
    parsed.column.values = Values::Categorical(Categories::new(cells));
}

fn add_notes(columns: &[ParsedColumn], exclusions: &[Option<Exclusion>], report: &mut ReadReport) {
    let mut names_by_exclusion = IndexMap::<Exclusion, Vec<String>>::new();
    let mut retained_names = Vec::new();
    for (ParsedColumn { column, heading, .. }, exclusion) in columns.iter().zip(exclusions) {
        if let Some(exclusion) = exclusion {
            names_by_exclusion.entry(*exclusion).or_default().push(column.name.clone());
        } else if column.numbers().is_some() {
            let heading = Heading::new(heading.as_deref());
            let is_integer = || column.numbers().is_some_and(are_integers_or_missing);
            retained_names
                .extend((is_date_heading(&heading) || (is_integer() && heading.is_id())).then(|| column.name.clone()));
        }
    }
    for (Exclusion { reason, is_certain, is_new_rule }, names) in names_by_exclusion {
        let action = Action::set_role("Use as a feature", &names, Role::Feature);
        let message = ValueMessage::NotFeatures { column_names: names.clone(), reason, is_new_rule };
        let severity = if is_certain { Severity::Detail } else { Severity::Doubt };
        report.add_note(Note::new(severity, message).with_columns(names).with_action(action));
    }
    if !retained_names.is_empty() {
        let action = Action::set_role("Leave out of the features", &retained_names, Role::Ignored);
        let message = ValueMessage::FeaturesDespiteHeading { column_names: retained_names.clone() };
        report.add_note(Note::new(Severity::Detail, message).with_columns(retained_names).with_action(action));
    }
}
