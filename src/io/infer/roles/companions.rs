//! Recognizing numeric columns that are not features by the columns around them.

use std::collections::HashMap;

use crate::base::ExclusionReason;
use crate::io::infer::ParsedColumn;
use crate::io::infer::roles::heading::Heading;
use crate::io::infer::roles::numeric_columns::{Exclusion, IntegerColumn, TableContext};
use crate::io::infer::roles::text_columns::{infer_text_role, is_documents};
use crate::table::{Categories, Column, Role};

/// Qualtrics writes these two, and before them the others, which describe a response and are not answers.
const QUALTRICS_MARKERS: [&str; 2] = ["RecordedDate", "UserLanguage"];
const LABEL_WORDS: [&str; 4] = ["name", "label", "description", "desc"];
const STATISTIC_WORDS: [&str; 6] = ["mean", "average", "avg", "sd", "std", "stdev"];
const CODE_WORDS: [&str; 2] = ["code", "id"];
/// A series, such as X1, X2, ... or wavelengths, has at least this many columns.
const MIN_SERIES_LENGTH: usize = 20;
const MIN_ROWS_PER_CLASS: usize = 3;
const MIN_CODED_LEVEL_COUNT: usize = 4;
const MIN_ID_COUNT: usize = 20;

/// Returns the number of leading `columns` that a survey tool adds to the answers.
pub fn count_survey_tool_columns(columns: &[ParsedColumn]) -> usize {
    let [first_index, last_index] =
        QUALTRICS_MARKERS.map(|marker| columns.iter().position(|parsed| parsed.column.name == marker));
    first_index.and(last_index).map_or(0, |index| index + 1)
}

/// Recognizes the column at `index` as the code of a text column beside it: "Area Code (M49)" beside "Area", or
/// "Bureau" beside "Bureau name".
pub fn detect_code_of_label(columns: &[ParsedColumn], index: usize) -> Option<Exclusion> {
    let neighbors =
        [index.checked_sub(1), Some(index + 1)].into_iter().filter_map(|other_index| columns.get(other_index?));
    let is_label = |neighbor: &ParsedColumn| {
        let [words, label_words] =
            [&columns[index], neighbor].map(|parsed| Heading::new(parsed.heading.as_deref()).words);
        let is_followed_by = |words: &[String], stem: &[String], suffixes: &[&str]| {
            !stem.is_empty()
                && words
                    .strip_prefix(stem)
                    .and_then(<[String]>::first)
                    .is_some_and(|word| suffixes.contains(&word.as_str()))
        };
        is_followed_by(&words, &label_words, &CODE_WORDS) || is_followed_by(&label_words, &words, &LABEL_WORDS)
    };
    let mut text_neighbors = neighbors.filter(|neighbor| neighbor.column.categories().is_some());
    text_neighbors.any(is_label).then(|| Exclusion::inferred(ExclusionReason::Id, true))
}

/// Recognizes integers by their position: ids or codes before the text that they stand for, and classes beside a series.
pub fn detect_companion(column: &IntegerColumn, table: &TableContext) -> Option<Exclusion> {
    let next_column = table.columns.get(column.index + 1).map(|parsed| &parsed.column);
    let is_name = |next: &Column| {
        !is_documents(next) && next.categories().is_some_and(|names| infer_text_role(names) == Role::Name)
    };
    let precedes_names = column.index == 0
        && column.is_nearly_unique()
        && column.distinct_count >= MIN_ID_COUNT
        && table.numeric_column_count > 2
        && next_column.is_some_and(is_name);
    if precedes_names || next_column.is_some_and(|next| is_code_of(column.values, next)) {
        return Some(Exclusion::inferred(ExclusionReason::Id, false));
    }
    let is_beside_series =
        table.series_stem.as_ref().is_some_and(|stem| *stem != get_stem(&table.columns[column.index]));
    (is_beside_series && column.has_few_values() && MIN_ROWS_PER_CLASS * column.distinct_count <= table.row_count)
        .then(|| Exclusion::inferred(ExclusionReason::ClassCode, false))
}

/// Returns whether `values` repeat, and correspond one to one to the levels of `label_column`.
pub fn is_code_of(values: &[f64], label_column: &Column) -> bool {
    let Some(Categories { levels, codes }) = label_column.categories() else { return false };
    let mut value_by_code = HashMap::new();
    let mut code_by_value = HashMap::new();
    (MIN_CODED_LEVEL_COUNT..=values.len() / 2).contains(&levels.len())
        && values.iter().map(|value| value.to_bits()).zip(codes).all(|(value, code)| {
            *value_by_code.entry(code).or_insert(value) == value && *code_by_value.entry(value).or_insert(code) == code
        })
}

/// Returns the heading, without its number, that at least nine in ten numeric `columns` have.
pub fn find_series_stem(columns: &[ParsedColumn]) -> Option<String> {
    let numeric_columns: Vec<&ParsedColumn> =
        columns.iter().filter(|parsed| parsed.column.numbers().is_some()).collect();
    let stem = get_stem(numeric_columns.get(numeric_columns.len() / 2)?);
    let length = numeric_columns.iter().filter(|parsed| get_stem(parsed) == stem).count();
    (length >= MIN_SERIES_LENGTH && 10 * length >= 9 * numeric_columns.len()).then_some(stem)
}

fn get_stem(parsed: &ParsedColumn) -> String {
    parsed.column.name.chars().filter(|character| character.is_alphabetic()).collect()
}

/// Recognizes a first column of ascending fractions before text, such as the stations 1, 2, 2.1 before their river.
pub fn detect_numbering(table: &TableContext, index: usize) -> Option<Exclusion> {
    let [first, second, ..] = table.columns else { return None };
    let is_ascending = |values: &[f64]| {
        values.is_sorted_by(|value, next| value < next) && values.iter().any(|value| value.fract() != 0.0)
    };
    let is_numbering = index == 0
        && table.row_count >= MIN_ID_COUNT
        && table.numeric_column_count > 3
        && second.column.categories().is_some()
        && first.column.numbers().is_some_and(is_ascending);
    is_numbering.then(|| Exclusion::inferred(ExclusionReason::Id, false))
}

/// Recognizes a statistic of groups of rows, which is written beside only one row of each group.
pub fn detect_group_statistic(parsed: &ParsedColumn) -> Option<Exclusion> {
    let values = parsed.column.numbers()?;
    let is_sparse = || 2 * values.iter().filter(|value| !value.is_nan()).count() <= values.len();
    let starts_group = values.get(..2).is_some_and(|first_values| first_values.iter().any(|value| value.is_nan()));
    (starts_group && Heading::new(parsed.heading.as_deref()).starts_with(&STATISTIC_WORDS) && is_sparse())
        .then(|| Exclusion::inferred(ExclusionReason::Attribute, false))
}
