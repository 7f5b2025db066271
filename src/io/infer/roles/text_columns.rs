//! The roles of text columns, and the choice of the column that names the rows.

use std::collections::HashSet;

use crate::base::{Message, ValueMessage};
use crate::io::infer::roles::heading::Heading;
use crate::io::report::ReadReport;
use crate::table::{Action, Categories, Column, Note, Role, Severity, Table};

/// Text with at least this many words per cell is documents.
const MIN_DOCUMENT_WORD_COUNT: usize = 4;
/// Text with more words per cell than this is a poor name.
const MAX_NAME_WORD_COUNT: usize = 12;
/// The number of levels from which dates are recognized.
const DATE_SAMPLE_SIZE: usize = 20;
const MIN_SCORE_COLUMN_COUNT: usize = 3;
const NAME_WORDS: [&str; 3] = ["name", "names", "title"];

/// How well a column names the rows, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameQuality {
    LongText,
    Counter,
    Date,
    Id,
    Text,
    HeadedText,
}

pub fn infer_text_role(categories: &Categories) -> Role {
    let row_count = categories.codes.len();
    let level_count = categories.levels.len();
    let observed_count = categories.codes.iter().flatten().count();
    if level_count == 1 && observed_count == row_count {
        Role::Ignored
    } else if level_count < observed_count
        && (level_count <= Categories::FEW_LEVELS_COUNT || 2 * level_count <= observed_count)
    {
        Role::Label
    } else if 2 * observed_count > row_count {
        Role::Name
    } else {
        Role::Ignored
    }
}

pub fn estimate_word_count(column: &Column) -> usize {
    column.categories().map_or(0, Categories::estimate_word_count)
}

pub fn is_documents(column: &Column) -> bool {
    estimate_word_count(column) >= MIN_DOCUMENT_WORD_COUNT
        && !column.categories().is_some_and(Categories::has_few_repeated_levels)
}

pub fn assess_text_names(categories: &Categories, heading: Option<&str>) -> NameQuality {
    let is_date = |level: &String| {
        level.contains(['-', '/', ':', '.'])
            && level.len() >= "1/1/20".len()
            && level.chars().all(|character| character.is_ascii_digit() || "-/:.+ TZAPM".contains(character))
    };
    let heading = Heading::new(heading);
    if categories.estimate_word_count() > MAX_NAME_WORD_COUNT {
        NameQuality::LongText
    } else if categories.levels.iter().take(DATE_SAMPLE_SIZE).all(is_date) {
        NameQuality::Date
    } else if heading.ends_with(&NAME_WORDS) {
        NameQuality::HeadedText
    } else {
        NameQuality::Text
    }
}

/// Makes features of the classes that a format declares, if they are numbered scores and there is little else to
/// plot. The last column stays a label.
pub fn use_declared_scores_as_features(columns: &mut [Column], report: &mut ReadReport) {
    let is_score = |column: &&mut Column| {
        column.categories().is_some_and(|categories| categories.levels.iter().all(|level| level.parse::<u8>().is_ok()))
    };
    let numeric_count = columns.iter().filter_map(Column::numbers).count();
    let scores: Vec<&mut Column> = columns.iter_mut().rev().skip(1).rev().filter(is_score).collect();
    if numeric_count > 1 || scores.len() < MIN_SCORE_COLUMN_COUNT {
        return;
    }
    let column_names: Vec<String> = scores.iter().map(|column| column.name.clone()).collect();
    scores.into_iter().for_each(|column| column.set_role(Role::Feature));
    let action = Action::set_role("Use as labels", &column_names, Role::Label);
    let message = ValueMessage::ClassesReadAsScores { column_names: column_names.clone() };
    report.add_note(Note::new(Severity::Notice, message).with_columns(column_names).with_action(action));
}

/// Makes the text labels of a `table` without features its features, which preprocessing one-hot encodes.
pub fn use_categories_as_features(table: &mut Table) {
    if table.has_role(Role::Feature) {
        return;
    }
    let is_exclusion = |note: &&Note| matches!(note.message, Message::Value(ValueMessage::NotFeatures { .. }));
    let numeric_columns: HashSet<&String> =
        table.notes.iter().filter(is_exclusion).flat_map(|note| &note.columns).collect();
    let mut column_names = Vec::new();
    for column in &mut table.columns {
        let has_levels = column.categories().is_some_and(|categories| categories.levels.len() > 1);
        if column.role == Role::Label && has_levels && !numeric_columns.contains(&column.name) {
            column.role = Role::Feature;
            column_names.push(column.name.clone());
        }
    }
    if !column_names.is_empty() {
        let message = ValueMessage::CategoriesUsedAsFeatures { column_names: column_names.clone() };
        table.notes.push(Note::new(Severity::Notice, message).with_columns(column_names));
    }
}
