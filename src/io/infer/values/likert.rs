//! Reading the answers of rating scales as ordered scores.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::ValueMessage;
use crate::io::infer::ParsedColumn;
use crate::io::infer::values::graded_words::{find_graded_position, find_graded_word, is_opposite};
use crate::io::infer::values::likert_scales::{SCALES, Scale, is_non_answer, normalize_answer, parse_numbered_answer};
use crate::io::report::ReadReport;
use crate::table::{Action, Categories, Note, Role, Severity, Values};

/// A column with more levels than this does not hold ratings.
const MAX_LEVEL_COUNT: usize = 24;
/// The columns of a scale must use at least this many of its positions. Two, such as good and bad, are classes.
const MIN_POSITION_COUNT: usize = 3;
const MAX_GRADED_WORD_COUNT: usize = 50;
const LAST_BIPOLAR_POSITION: usize = 6;

/// A column's index, and the position or the score of each of its levels. `None` is a non-answer.
type RatedColumn = (usize, Vec<Option<usize>>);

pub fn convert_likert_columns(columns: &mut [ParsedColumn], report: &mut ReadReport) {
    let numbered_columns =
        match_columns(columns, |level| parse_numbered_answer(level).or(level.parse().ok()).map(usize::from));
    let has_words = |(index, _): &RatedColumn| {
        get_levels(&columns[*index]).iter().any(|level| parse_numbered_answer(level).is_some())
    };
    let numbered_columns = numbered_columns.into_iter().filter(has_words).collect();
    convert_to_scores(columns, numbered_columns, |score| score, report);
    let scale_columns =
        SCALES.each_ref().map(|scale| match_columns(columns, |level| scale.find_position(&normalize_answer(level))));
    let rated_count = scale_columns.iter().flatten().map(|(index, _)| *index).collect::<BTreeSet<_>>().len();
    for (scale, mut rated_columns) in SCALES.iter().zip(scale_columns) {
        // A column that fits several scales keeps the first.
        rated_columns.retain(|(index, _)| columns[*index].column.categories().is_some());
        let used_positions: BTreeSet<usize> =
            rated_columns.iter().flat_map(|(_, positions)| positions).flatten().copied().collect();
        // A table's only grade, such as poor, fair or good, is its label.
        if used_positions.len() >= MIN_POSITION_COUNT && (scale.is_bipolar || rated_count > 1) {
            let positions = complete_positions(scale, used_positions);
            convert_to_scores(columns, rated_columns, |position| positions.range(..=position).count(), report);
        }
    }
    convert_graded_columns(columns, report);
}

/// Converts the columns whose answers grade the same word, if there are several.
fn convert_graded_columns(columns: &mut [ParsedColumn], report: &mut ReadReport) {
    let mut answers_by_word: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for levels in columns.iter().map(get_levels).filter(|levels| levels.len() <= MAX_LEVEL_COUNT) {
        let answers: Vec<String> = levels.iter().map(|level| normalize_answer(level)).collect();
        if let Some(word) = find_graded_word(&answers) {
            answers_by_word.entry(word.to_owned()).or_default().extend(answers);
        }
    }
    for (word, answers) in answers_by_word.iter().take(MAX_GRADED_WORD_COUNT) {
        let is_bipolar = answers.iter().any(|answer| is_opposite(answer, word));
        let rated_columns =
            match_columns(columns, |level| find_graded_position(&normalize_answer(level), word, is_bipolar));
        let positions: BTreeSet<usize> =
            rated_columns.iter().flat_map(|(_, positions)| positions).flatten().copied().collect();
        if rated_columns.len() > 1 && positions.len() >= MIN_POSITION_COUNT {
            convert_to_scores(columns, rated_columns, |position| positions.range(..=position).count(), report);
        }
    }
}

fn get_levels(parsed: &ParsedColumn) -> &[String] {
    parsed.column.categories().map_or(&[], |categories| &categories.levels)
}

/// Returns the text columns in which each level is a non-answer or has a position.
fn match_columns(columns: &[ParsedColumn], find_position: impl Fn(&str) -> Option<usize>) -> Vec<RatedColumn> {
    let match_column = |(index, parsed): (usize, &ParsedColumn)| {
        let levels =
            Some(get_levels(parsed)).filter(|levels| levels.len() <= MAX_LEVEL_COUNT && !parsed.is_attribute)?;
        let match_level =
            |level: &String| find_position(level).map(Some).or_else(|| is_non_answer(level).then_some(None));
        let positions: Vec<Option<usize>> = levels.iter().map(match_level).collect::<Option<_>>()?;
        positions.iter().any(Option::is_some).then_some((index, positions))
    };
    columns.iter().enumerate().filter_map(match_column).collect()
}

/// Adds the ends of a bipolar scale and the opposite of each answer, so that an answer nobody chose keeps its score.
fn complete_positions(scale: &Scale, mut positions: BTreeSet<usize>) -> BTreeSet<usize> {
    if scale.is_bipolar {
        positions.insert(0);
        positions.extend(positions.clone().into_iter().map(|position| LAST_BIPOLAR_POSITION - position));
    }
    positions
}

fn convert_to_scores(
    columns: &mut [ParsedColumn],
    rated_columns: Vec<RatedColumn>,
    compute_score: impl Fn(usize) -> usize,
    report: &mut ReadReport,
) {
    let mut answers = BTreeSet::new();
    let mut column_names = Vec::new();
    let mut has_non_answers = false;
    for (index, positions) in rated_columns {
        let column = &mut columns[index].column;
        let Some(Categories { levels, codes }) = column.categories() else { continue };
        let scores: Vec<Option<u8>> =
            positions.into_iter().map(|position| Some(compute_score(position?) as u8)).collect();
        answers.extend(scores.iter().zip(levels).filter_map(|(&score, level)| Some((score?, level.clone()))));
        has_non_answers |= scores.contains(&None);
        let values = codes.iter().map(|code| code.and_then(|code| scores[code as usize]).map_or(f64::NAN, f64::from));
        column.values = Values::Numeric(values.collect());
        column.role = Role::Feature;
        column_names.push(column.name.clone());
    }
    let (Some(lowest), Some(highest)) = (answers.first(), answers.last()) else { return };
    let [lowest, highest] = [lowest, highest].map(|(score, answer)| (answer.clone(), *score));
    let action = Action::set_role("Use as labels", &column_names, Role::Label);
    let message =
        ValueMessage::AnswersReadAsScores { column_names: column_names.clone(), lowest, highest, has_non_answers };
    report.add_note(Note::new(Severity::Notice, message).with_columns(column_names).with_action(action));
}
