//! Inferring each column's decimal separator.

use crate::base::number_parsing::{DecimalSeparator, parse_with_separator};
use crate::base::{Error, Result};
use crate::io::cells::DecimalPolicy;
use crate::io::infer::layout::TableRegion;

/// Once a column has this many votes, its remaining cells are not examined.
const SUFFICIENT_VOTE_COUNT: usize = 10;

/// Returns one separator per column of `region`. Unless `policy` fixes it, the column's own cells decide; then the
/// cells of all columns; then the policy's fallback. Fails if none of them does and a cell has two possible values.
pub fn infer_decimal_separators(region: &TableRegion, policy: DecimalPolicy) -> Result<Vec<DecimalSeparator>> {
    let fallback = match policy {
        DecimalPolicy::Fixed(separator) => return Ok(vec![separator; region.column_count]),
        DecimalPolicy::Infer { fallback } => fallback,
    };
    if !region.body.iter().any(|row| row.contains_comma()) {
        return Ok(vec![DecimalSeparator::Point; region.column_count]);
    }
    let mut column_votes = vec![SeparatorVotes::default(); region.column_count];
    for row in &region.body {
        for (column, votes) in column_votes.iter_mut().enumerate() {
            if votes.point_count + votes.comma_count < SUFFICIENT_VOTE_COUNT {
                votes.add_cell(row.get(column), row.line_number);
            }
        }
    }
    let table_majority = select_majority(
        column_votes.iter().map(|votes| votes.point_count).sum(),
        column_votes.iter().map(|votes| votes.comma_count).sum(),
    );
    let select_separator = |votes: &SeparatorVotes| {
        if let Some(separator) = select_majority(votes.point_count, votes.comma_count).or(table_majority) {
            return Ok(separator);
        }
        match votes.first_ambiguous_cell {
            Some(AmbiguousCell { text, line_number }) if text.contains(',') => {
                fallback.ok_or_else(|| Error::AmbiguousNumber { line: line_number, cell: text.into() })
            }
            _ => Ok(DecimalSeparator::Point),
        }
    };
    column_votes.iter().map(select_separator).collect()
}

/// Returns `None` if there are no votes. A tie goes to the point.
fn select_majority(point_count: usize, comma_count: usize) -> Option<DecimalSeparator> {
    let majority = if point_count >= comma_count { DecimalSeparator::Point } else { DecimalSeparator::Comma };
    (point_count + comma_count > 0).then_some(majority)
}

/// The numbers of cells in a column that parse with only one of the separators.
#[derive(Clone, Copy, Default)]
struct SeparatorVotes<'a> {
    point_count: usize,
    comma_count: usize,
    first_ambiguous_cell: Option<AmbiguousCell<'a>>,
}

/// A cell such as "1,234", which parses to a different number with each separator.
#[derive(Clone, Copy)]
struct AmbiguousCell<'a> {
    text: &'a str,
    line_number: usize,
}

impl<'a> SeparatorVotes<'a> {
    fn add_cell(&mut self, text: &'a str, line_number: usize) {
        if !text.contains(['.', ',']) {
            return;
        }
        let with_point = parse_with_separator(text, DecimalSeparator::Point);
        let with_comma = parse_with_separator(text, DecimalSeparator::Comma);
        match (with_point, with_comma) {
            (Some(_), None) => self.point_count += 1,
            (None, Some(_)) => self.comma_count += 1,
            _ if with_point != with_comma => {
                self.first_ambiguous_cell.get_or_insert(AmbiguousCell { text, line_number });
            }
            _ => {}
        }
    }
}
