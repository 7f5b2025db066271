//! Finding the evident order of a label column's levels. Only the display uses it: the table and the fits do not.

mod quantities;
mod words;

use crate::io::infer::roles::Heading;
use crate::io::infer::values::likert_scales::is_non_answer;
use crate::linalg;
use crate::table::{Column, ColumnValues};

/// Two levels are classes, even if they are "low" and "high".
const MIN_LEVEL_COUNT: usize = 3;
const MAX_LEVEL_COUNT: usize = 100;

/// Returns the values of `column`, with its levels in ascending order if they have an evident one. Non-answers such as
/// "don't know" come last, and leave `ordered` false, since they are not above the highest answer.
pub fn to_ordered_values(column: &Column) -> ColumnValues {
    let mut values = column.to_column_values();
    let Some(levels) = values.levels.as_ref().filter(|levels| levels.len() <= MAX_LEVEL_COUNT) else { return values };
    // "None" is also a marker of missing values, so all levels are tried first.
    let all_indices: Vec<usize> = (0..levels.len()).collect();
    let (non_answer_indices, answer_indices) = all_indices.iter().partition(|&&index| is_non_answer(&levels[index]));
    let heading = Heading::new(Some(&column.name));
    for (indices, last_indices) in [(all_indices, Vec::new()), (answer_indices, non_answer_indices)] {
        let texts: Vec<&str> = indices.iter().map(|&index| levels[index].as_str()).collect();
        let Some(ranks) = rank_levels(&texts, &heading) else { continue };
        let negated_ranks: Vec<f64> = ranks.iter().map(|rank| -rank).collect();
        let ascending = linalg::top_k_indices(&negated_ranks, texts.len()).into_iter().map(|index| indices[index]);
        values.ordered = last_indices.is_empty();
        values.reorder_levels(&ascending.chain(last_indices).collect::<Vec<_>>());
        break;
    }
    values
}

/// Returns a sort key for each of `levels`, or `None` if they have no evident order.
fn rank_levels(levels: &[&str], heading: &Heading) -> Option<Vec<f64>> {
    let has_enough_ranks = |ranks: &Vec<f64>| {
        (0..ranks.len()).filter(|&index| !ranks[..index].contains(&ranks[index])).count() >= MIN_LEVEL_COUNT
    };
    words::rank_levels(levels).or_else(|| quantities::rank_levels(levels, heading)).filter(has_enough_ranks)
}

/// Returns whether `word` is one of the `alternatives`, which bars separate.
fn is_listed(word: &str, alternatives: &str) -> bool {
    alternatives.split('|').any(|alternative| alternative == word)
}
