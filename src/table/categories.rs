//! A categorical column: its distinct levels, and one code per row.

use indexmap::IndexSet;

use crate::linalg;

/// The number of levels from which the mean word count is estimated.
const WORD_COUNT_SAMPLE_SIZE: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Categories {
    pub levels: Vec<String>,
    /// For each row, an index into `levels`, or `None` if the value is missing.
    pub codes: Vec<Option<u32>>,
}

impl Categories {
    /// A text column with at most this many levels is a label if any of them repeats.
    pub const FEW_LEVELS_COUNT: usize = 12;

    /// Encodes `cells`. The levels are in order of first appearance, or in ascending order if all are numbers.
    pub fn new<S: AsRef<str>>(cells: impl Iterator<Item = Option<S>>) -> Self {
        let mut levels = IndexSet::<String>::new();
        let mut encode =
            |cell: &str| levels.get_index_of(cell).unwrap_or_else(|| levels.insert_full(cell.to_owned()).0) as u32;
        let codes = cells.map(|cell| cell.map(|cell| encode(cell.as_ref()))).collect();
        let mut categories = Self { levels: levels.into_iter().collect(), codes };
        categories.sort_numeric_levels();
        categories
    }

    /// Sorts the levels in ascending order and updates the codes. Does nothing unless every level is a number.
    fn sort_numeric_levels(&mut self) {
        let negated_levels: Option<Vec<f64>> =
            self.levels.iter().map(|level| level.parse().ok().map(|number: f64| -number)).collect();
        let Some(negated_levels) = negated_levels else { return };
        let ascending_order = linalg::top_k_indices(&negated_levels, self.levels.len());
        let new_codes = linalg::invert_permutation(&ascending_order);
        for code in self.codes.iter_mut().flatten() {
            *code = new_codes[*code as usize] as u32;
        }
        self.levels = ascending_order.into_iter().map(|old_code| std::mem::take(&mut self.levels[old_code])).collect();
    }

    /// Returns the mean number of words in the first `WORD_COUNT_SAMPLE_SIZE` levels, rounded down.
    pub fn estimate_word_count(&self) -> usize {
        let sample = &self.levels[..self.levels.len().min(WORD_COUNT_SAMPLE_SIZE)];
        sample.iter().map(|level| level.split_whitespace().count()).sum::<usize>() / sample.len().max(1)
    }

    /// Returns whether the levels are few and fill two rows each on average, so that long ones are not documents.
    pub fn has_few_repeated_levels(&self) -> bool {
        self.levels.len() <= Self::FEW_LEVELS_COUNT && 2 * self.levels.len() <= self.codes.len()
    }

    /// Returns the level of `row`, or `None` if its value is missing.
    pub fn get(&self, row: usize) -> Option<&str> {
        self.codes[row].map(|code| self.levels[code as usize].as_str())
    }
}
