//! The evidence that the cells of a column give for a decimal point or a decimal comma.

use crate::base::number_parsing::{DecimalSeparator, parse_with_separator};
use crate::io::infer::values::cell_values::split_number;

/// Once a column has this many votes, its remaining cells are not examined.
const SUFFICIENT_VOTE_COUNT: usize = 10;
/// Nor are they after this many cells with a dot or a comma that are not numbers.
const MAX_TEXT_CELL_COUNT: usize = 1_000;

#[derive(Clone, Copy, Default)]
pub struct SeparatorVotes<'a> {
    /// The numbers of cells that parse with only one of the separators.
    point_count: usize,
    comma_count: usize,
    /// The number of cells such as 1.234.567, which rule out a decimal point but have no decimal comma.
    dot_group_count: usize,
    text_count: usize,
    pub first_ambiguous_cell: Option<AmbiguousCell<'a>>,
    /// The first ambiguous cell that has a dot.
    pub first_dotted_cell: Option<&'a str>,
    has_trailing_zero: bool,
    has_short_integer: bool,
    has_long_integer: bool,
}

/// A cell such as "1,234", which parses to a different number with each separator.
#[derive(Clone, Copy)]
pub struct AmbiguousCell<'a> {
    pub text: &'a str,
    pub line_number: usize,
}

impl<'a> SeparatorVotes<'a> {
    pub fn sum(columns: &[Self]) -> Self {
        Self {
            point_count: columns.iter().map(|votes| votes.point_count).sum(),
            comma_count: columns.iter().map(|votes| votes.comma_count).sum(),
            dot_group_count: columns.iter().map(|votes| votes.dot_group_count).sum(),
            ..Self::default()
        }
    }

    pub fn add_cell(&mut self, text: &'a str, line_number: usize) {
        if self.point_count + self.comma_count >= SUFFICIENT_VOTE_COUNT || self.text_count >= MAX_TEXT_CELL_COUNT {
            return;
        }
        if !text.contains(['.', ',']) {
            if text.bytes().all(|byte| byte.is_ascii_digit()) {
                self.has_short_integer |= matches!(text.len(), 2 | 3);
                self.has_long_integer |= text.len() > 3;
            }
            return;
        }
        let parse =
            |text| [DecimalSeparator::Point, DecimalSeparator::Comma].map(|mark| parse_with_separator(text, mark));
        let numbers = match (parse(text), split_number(text)) {
            // A date, a list or a sentence that starts with a number does not vote.
            ([None, None], (number_text, suffix))
                if !number_text.trim_end().ends_with(['.', ',']) && !suffix.contains([' ', '.', ',']) =>
            {
                parse(number_text)
            }
            (numbers, _) => numbers,
        };
        match numbers {
            [None, None] => self.text_count += 1,
            [Some(_), None] => self.point_count += 1,
            [None, Some(_)] if text.contains(',') => self.comma_count += 1,
            [None, Some(_)] => self.dot_group_count += 1,
            [with_point, with_comma] if with_point != with_comma => {
                self.first_ambiguous_cell.get_or_insert(AmbiguousCell { text, line_number });
                if text.contains('.') {
                    self.first_dotted_cell.get_or_insert(text);
                    self.has_trailing_zero |= text.ends_with('0');
                }
            }
            _ => {}
        }
    }

    /// Returns `None` if there are no votes. A tie goes to the point, and one decimal point outweighs any groups.
    pub fn select_majority(&self) -> Option<DecimalSeparator> {
        if self.point_count > 0 && self.point_count >= self.comma_count {
            Some(DecimalSeparator::Point)
        } else {
            (self.comma_count + self.dot_group_count > 0).then_some(DecimalSeparator::Comma)
        }
    }

    /// Recognizes 1.480 beside 870. With a decimal point, a program would write either 1.48 or 870.000.
    pub fn has_padded_groups(&self) -> bool {
        self.has_trailing_zero && self.has_short_integer && !self.has_long_integer
    }
}
