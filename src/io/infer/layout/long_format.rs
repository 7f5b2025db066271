//! Recognizing a long table: one column of values, and key columns that name each value's sample and variable.

use std::collections::HashMap;
use std::hash::Hash;

use crate::base::sorting;
use crate::io::infer::ParsedColumn;
use crate::io::infer::layout::annotation_columns::simplify_heading;
use crate::io::infer::layout::header::are_years;
use crate::io::infer::roles::is_code_of;
use crate::table::{Column, Values};

/// Headings in lower case without punctuation.
const VALUE_HEADINGS: [&str; 12] = [
    "value",
    "obsvalue",
    "values",
    "val",
    "result",
    "measurement",
    "valeur",
    "wert",
    "valor",
    "valore",
    "wartość",
    "érték",
];
/// A heading that contains one of these names the variables.
const VARIABLE_WORDS: [&str; 15] = [
    "variable",
    "indicator",
    "parameter",
    "measure",
    "metric",
    "feature",
    "item",
    "question",
    "analyte",
    "gene",
    "species",
    "taxon",
    "compound",
    "series",
    "element",
];
const MAX_COLUMN_COUNT: usize = 40;
/// Beside a column that is headed as the values, numbers are codes if they repeat this often on average.
const MIN_ROWS_PER_CODE: usize = 2;
const MIN_SAMPLE_COUNT: usize = 3;
/// Unless the user asks for it, a table is pivoted only if it then has a value in one cell out of this many.
const MAX_CELLS_PER_VALUE: usize = 8;

pub struct LongFormat {
    pub value_index: usize,
    /// The columns that together name a variable.
    pub variable_indices: Vec<usize>,
    /// The columns that together identify a sample.
    pub sample_indices: Vec<usize>,
    /// The other columns that have one value per sample.
    pub attribute_indices: Vec<usize>,
    pub samples: Grouping,
    pub variables: Grouping,
}

/// A partition of the rows into groups, which are numbered in order of appearance.
#[derive(Clone)]
pub struct Grouping {
    pub codes: Vec<usize>,
    /// The first row of each group.
    pub first_rows: Vec<usize>,
}

impl Grouping {
    fn from_keys<Key: Hash + Eq>(keys: impl Iterator<Item = Key>) -> Self {
        let mut code_by_key = HashMap::new();
        let mut first_rows = Vec::new();
        let encode = |(row, key)| {
            *code_by_key.entry(key).or_insert_with(|| {
                first_rows.push(row);
                first_rows.len() - 1
            })
        };
        Self { codes: keys.enumerate().map(encode).collect(), first_rows }
    }

    fn from_column(column: &Column) -> Self {
        Self::from_keys((0..column.len()).map(|row| match &column.values {
            Values::Numeric(numbers) => numbers[row].to_bits(),
            Values::Categorical(categories) => categories.codes[row].map_or(u64::MAX, u64::from),
        }))
    }

    /// Returns the groups of rows that agree in all of `groupings`, or `None` if there are no groupings.
    fn intersect<'a>(groupings: impl Iterator<Item = &'a Self>) -> Option<Self> {
        groupings.cloned().reduce(|left, right| Self::from_keys(left.codes.iter().zip(&right.codes)))
    }

    fn count_groups(&self) -> usize {
        self.first_rows.len()
    }

    /// Returns whether `other` is constant within each group.
    fn determines(&self, other: &Self) -> bool {
        self.codes.iter().zip(&other.codes).all(|(&code, &other_code)| other.codes[self.first_rows[code]] == other_code)
    }

    /// Returns how far apart the groups' mean logarithms of `values` are, as their mean square.
    fn compute_spread(&self, values: &[f64]) -> f64 {
        let mut totals = vec![(0.0, 0.0); self.count_groups()];
        for (&code, value) in self.codes.iter().zip(values).filter(|(_, value)| !value.is_nan()) {
            totals[code].0 += value.asinh();
            totals[code].1 += 1.0;
        }
        let compute_term = |&(sum, count): &(f64, f64)| if count > 0.0 { sum * sum / count } else { 0.0 };
        let grand_total = totals.iter().fold((0.0, 0.0), |(sum, count), total| (sum + total.0, count + total.1));
        (totals.iter().map(compute_term).sum::<f64>() - compute_term(&grand_total)) / (totals.len() - 1) as f64
    }
}

/// Returns the long format of `columns`, if they have it. Without `is_explicit`, there must be only one column of
/// measurements. `is_swapped` exchanges the variables with the first key of the samples.
pub fn find_long_format(columns: &[ParsedColumn], is_explicit: bool, is_swapped: bool) -> Option<LongFormat> {
    let value_index = find_value_column(columns, is_explicit)?;
    let values = columns[value_index].column.numbers()?;
    let row_count = values.len();
    let groupings: Vec<(usize, Grouping)> = (0..columns.len())
        .filter(|&index| index != value_index)
        .map(|index| (index, Grouping::from_column(&columns[index].column)))
        .collect();
    let is_repeated = |grouping: &Grouping| grouping.count_groups() > 1 && 2 * grouping.count_groups() <= row_count;
    let mut keys: Vec<&(usize, Grouping)> = groupings.iter().filter(|(_, grouping)| is_repeated(grouping)).collect();
    let group_rows = |keys: &[&(usize, Grouping)]| Grouping::intersect(keys.iter().map(|(_, grouping)| grouping));
    let cells = group_rows(&keys).filter(|_| keys.len() > 1)?;
    // A few rows may be exact repetitions.
    if 10 * cells.count_groups() < 9 * row_count
        || !cells.determines(&Grouping::from_column(&columns[value_index].column))
    {
        return None;
    }
    let identifies_rows = |keys: &[&(usize, Grouping)]| {
        group_rows(keys).is_some_and(|groups| groups.count_groups() == cells.count_groups())
    };
    // Of redundant keys, such as a country's code and its name, the one with the longest text stays.
    let removal_order = sorting::sort_by_key(keys.iter().map(|(index, _)| *index).collect(), |&index: &usize| {
        let column = &columns[index].column;
        (
            is_year_column(column),
            !column.has_missing_values(),
            column.categories().and_then(|levels| levels.get(0)).map(str::len),
        )
    });
    for removed_index in removal_order {
        let other_keys: Vec<_> = keys.iter().copied().filter(|(index, _)| *index != removed_index).collect();
        if identifies_rows(&other_keys) {
            keys = other_keys;
        }
    }

    let rank_as_variable = |(index, grouping): &(usize, Grouping)| {
        let heading = simplify_heading(&columns[*index].column.name);
        let has_variable_heading =
            VARIABLE_WORDS.iter().any(|word| heading.contains(word)) && !heading.starts_with("gender");
        let spread = if keys.len() > 2 { grouping.compute_spread(values) } else { *index as f64 };
        (has_variable_heading, keys.len() == 2 || !is_year_column(&columns[*index].column), spread)
    };
    let ranks: Vec<_> = keys.iter().map(|key| rank_as_variable(key)).collect();
    let best_position =
        (0..keys.len()).reduce(|best, position| if ranks[position] > ranks[best] { position } else { best })?;
    let (variable_index, variables) =
        keys.remove(if is_swapped { usize::from(best_position == 0) } else { best_position });
    let mut variable_indices = vec![*variable_index];
    let mut variables = variables.clone();
    // A key in which the variables are nested, such as their category, is part of their names.
    let nest_variables = |key: &&(usize, Grouping)| {
        Grouping::intersect([&variables, &key.1].into_iter())
            .filter(|nested| 2 * nested.count_groups() <= 3 * variables.count_groups())
    };
    if keys.len() > 1
        && let Some((position, nested)) =
            keys.iter().enumerate().find_map(|(position, key)| Some((position, nest_variables(key)?)))
    {
        variable_indices.insert(0, keys.remove(position).0);
        variables = nested;
    }
    let samples = Grouping::intersect(keys.iter().map(|(_, grouping)| grouping))?;
    let cell_count = samples.count_groups().saturating_mul(variables.count_groups());
    if !is_explicit && (samples.count_groups() < MIN_SAMPLE_COUNT || cell_count / MAX_CELLS_PER_VALUE > row_count) {
        return None;
    }
    let sample_indices: Vec<usize> = keys.iter().map(|(index, _)| *index).collect();
    let is_attribute = |(index, grouping): &&(usize, Grouping)| {
        !sample_indices.contains(index) && grouping.count_groups() > 1 && samples.determines(grouping)
    };
    let attribute_indices = groupings.iter().filter(is_attribute).map(|(index, _)| *index).collect();
    Some(LongFormat { value_index, variable_indices, sample_indices, attribute_indices, samples, variables })
}

/// Returns the index of the only column of measurements. Years, counters and numeric codes do not count as such.
fn find_value_column(columns: &[ParsedColumn], is_explicit: bool) -> Option<usize> {
    if !(3..=MAX_COLUMN_COUNT).contains(&columns.len()) {
        return None;
    }
    let numeric_indices = || (0..columns.len()).filter(|&index| columns[index].column.numbers().is_some());
    let has_value_heading =
        |index: &usize| VALUE_HEADINGS.contains(&simplify_heading(&columns[*index].column.name).as_str());
    let is_measured = |index: &usize| {
        let column = &columns[*index].column;
        let is_counter = |values: &[f64]| values.array_windows().all(|&[value, next_value]| next_value == value + 1.0);
        let is_label_code =
            |values: &[f64]| columns.get(index + 1).is_some_and(|next| is_code_of(values, &next.column));
        !is_year_column(column) && !column.numbers().is_some_and(|values| is_counter(values) || is_label_code(values))
    };
    let is_code = |index: &usize| {
        let column = &columns[*index].column;
        MIN_ROWS_PER_CODE * Grouping::from_column(column).count_groups() <= column.len()
    };
    match numeric_indices().find(has_value_heading) {
        Some(value_index) => {
            let mut other_indices = numeric_indices().filter(|&index| index != value_index).filter(is_measured);
            (is_explicit || other_indices.all(|index| is_code(&index))).then_some(value_index)
        }
        None => {
            let mut measured_indices = numeric_indices().rev().filter(is_measured);
            measured_indices.next().filter(|_| is_explicit || measured_indices.next().is_none())
        }
    }
}

fn is_year_column(column: &Column) -> bool {
    column.numbers().is_some_and(are_years)
}
