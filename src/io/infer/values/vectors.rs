//! Expanding a column whose cells are vectors, such as embeddings, to one feature per element.

use std::collections::HashSet;

use crate::base::number_parsing::parse_unformatted;
use crate::base::{Result, ValueMessage};
use crate::io::infer::ParsedColumn;
use crate::io::report::ReadReport;
use crate::table::limits::check_shape;
use crate::table::{Categories, Column, Note, Severity};

const WRAPPER_PREFIXES: [&str; 5] = ["array(", "np.array(", "tensor(", "list(", "c("];
const NUMPY_SCALAR_PREFIXES: [&str; 2] = ["np.float32", "np.float64"];
const ELLIPSIS: &str = "...";
/// Vectors with fewer elements, such as intervals and coordinates, are expanded only if there are no other features.
const MIN_EMBEDDING_LENGTH: usize = 3;

/// If it expands any column, it marks all others as attributes.
pub fn expand_vector_columns(columns: &mut Vec<ParsedColumn>, report: &mut ReadReport) -> Result<()> {
    let numeric_column_count = columns.iter().filter(|parsed| parsed.column.numbers().is_some()).count();
    let mut lengths = vec![0; columns.len()];
    let mut irregular_columns = Vec::new();
    for (ParsedColumn { column, .. }, length) in columns.iter().zip(&mut lengths) {
        let Some(level_lengths) = column.categories().and_then(measure_vectors) else { continue };
        let longest = level_lengths.iter().copied().flatten().max().unwrap_or(usize::MAX);
        // A short list beside many measurements is an annotation.
        if longest < 2 || (numeric_column_count > 1 && longest < MIN_EMBEDDING_LENGTH.max(numeric_column_count)) {
            continue;
        }
        match level_lengths.iter().all(|&length| length == Some(longest) || length == Some(0)) {
            true => *length = longest,
            false => irregular_columns.push(column.name.clone()),
        }
    }
    if !irregular_columns.is_empty() {
        let message = ValueMessage::IrregularVectors { column_names: irregular_columns.clone() };
        report.add_note(Note::new(Severity::Notice, message).with_columns(irregular_columns));
    }
    let feature_count: usize = lengths.iter().sum();
    if feature_count == 0 {
        return Ok(());
    }
    check_shape(columns[0].column.len(), columns.len() + feature_count)?;
    let mut used_names: HashSet<String> = columns.iter().map(|parsed| parsed.column.name.clone()).collect();
    let mut column_names = Vec::new();
    for (parsed, length) in std::mem::take(columns).into_iter().zip(lengths) {
        let Some(categories) = parsed.column.categories().filter(|_| length > 0) else {
            columns.push(ParsedColumn { is_attribute: true, ..parsed });
            continue;
        };
        for (index, values) in split_into_elements(categories, length).into_iter().enumerate() {
            let mut name = format!("{} {}", parsed.column.name, index + 1);
            while !used_names.insert(name.clone()) {
                name = format!("{name} ({})", columns.len() + 1);
            }
            let heading = Some(format!("element {}", index + 1));
            let column = Column::new_feature(name, values);
            columns.push(ParsedColumn { column, source_index: parsed.source_index, heading, is_attribute: false });
        }
        column_names.push(parsed.column.name);
    }
    let message = ValueMessage::VectorsExpanded { column_names: column_names.clone(), feature_count };
    report.add_note(Note::new(Severity::Notice, message).with_columns(column_names));
    Ok(())
}

/// Returns the length of each level, which is `None` if it is abbreviated. Returns `None` unless all are vectors.
fn measure_vectors(categories: &Categories) -> Option<Vec<Option<usize>>> {
    let measure = |level: &String| {
        let mut elements = split_vector(level)?;
        let length = elements.try_fold(0, |count, element| {
            (element == ELLIPSIS || parse_element(element).is_some()).then_some(count + 1)
        })?;
        Some((!level.contains(ELLIPSIS)).then_some(length))
    };
    categories.levels.iter().map(measure).collect::<Option<Vec<_>>>().filter(|lengths| lengths.len() > 1)
}

fn split_into_elements(categories: &Categories, length: usize) -> Vec<Vec<f64>> {
    let mut columns = vec![vec![f64::NAN; categories.codes.len()]; length];
    for row in 0..categories.codes.len() {
        let elements = categories.get(row).and_then(split_vector).into_iter().flatten();
        for (column, element) in columns.iter_mut().zip(elements) {
            column[row] = parse_element(element).unwrap_or(f64::NAN);
        }
    }
    columns
}

/// Returns the texts of the elements, or `None` if `cell` has no matching brackets. Nested lists are flattened.
fn split_vector(cell: &str) -> Option<impl Iterator<Item = &str>> {
    let content = match WRAPPER_PREFIXES.iter().find_map(|prefix| cell.strip_circumfix(*prefix, ')')) {
        // Arguments such as dtype follow the list.
        Some(arguments) => arguments.rsplit_once(']').map_or(arguments, |(list, _)| list),
        None => [('[', ']'), ('{', '}'), ('(', ')')]
            .into_iter()
            .find_map(|(open, close)| cell.strip_circumfix(open, close))?,
    };
    let elements = content.split(|character: char| character.is_whitespace() || ",;[]{}()".contains(character));
    Some(elements.filter(|element| !element.is_empty() && !NUMPY_SCALAR_PREFIXES.contains(element)))
}

fn parse_element(text: &str) -> Option<f64> {
    parse_unformatted(text).or_else(|| ["nan", "NaN", "NA", "None", "null"].contains(&text).then_some(f64::NAN))
}
