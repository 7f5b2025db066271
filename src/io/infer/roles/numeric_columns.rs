//! Finding the numeric columns that are not features, and the statistics on which the rules rest.

use crate::base::ExclusionReason;
use crate::io::infer::ParsedColumn;
use crate::io::infer::layout::TableRegion;
use crate::io::infer::roles::class_codes::{detect_class_codes, find_codes_among_descriptors};
use crate::io::infer::roles::companions::{
    count_survey_tool_columns, detect_code_of_label, detect_companion, detect_group_statistic, detect_numbering,
    find_series_stem,
};
use crate::io::infer::roles::dates::{detect_date, detect_date_parts, detect_year};
use crate::io::infer::roles::heading::Heading;
use crate::io::infer::roles::identifiers::{detect_id, detect_id_heading};
use crate::io::infer::roles::text_columns::is_documents;
use crate::io::infer::values::value_range::{ValueRange, are_integers_or_missing};
use crate::table::Role;

/// An integer column with more distinct values than this is not inferred to be a label.
const MAX_INTEGER_CLASS_COUNT: usize = 30;
/// A column of ids may repeat this share of its values.
const MAX_REPEATED_ID_SHARE: f64 = 0.1;

/// Integers in a range this many times their number are counted with flags, which is faster than sorting.
const MAX_FLAGS_PER_VALUE: f64 = 8.0;

/// Why a numeric column is not a feature.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Exclusion {
    pub reason: ExclusionReason,
    pub is_certain: bool,
    /// Whether the reader of version 1 projects lacked the rule.
    pub is_new_rule: bool,
}

pub struct IntegerColumn<'a> {
    pub index: usize,
    pub values: &'a [f64],
    pub heading: Heading,
    pub range: ValueRange,
    pub distinct_count: usize,
}

pub struct TableContext<'a> {
    pub columns: &'a [ParsedColumn],
    pub region: Option<&'a TableRegion<'a>>,
    pub integer_columns: Vec<IntegerColumn<'a>>,
    pub row_count: usize,
    pub numeric_column_count: usize,
    /// Whether at least half of the numeric columns have a value that is not an integer.
    pub is_mostly_fractional: bool,
    /// Whether there are documents and only one numeric column. Integers are then their rating or class.
    pub is_beside_documents: bool,
    /// The number of columns that hold a shuffled range of integers. Several of them are ranks.
    pub permutation_count: usize,
    /// The number of integer columns whose cells have leading zeros. If most do, that is the file's format.
    pub padded_column_count: usize,
    /// The number of integer columns that do not hold years, but values of that size.
    pub year_sized_column_count: usize,
    /// The letters of the headings, if nearly all numeric columns form a numbered series.
    pub series_stem: Option<String>,
}

impl Exclusion {
    /// Creates the result of a rule that the reader of version 1 projects also had.
    pub fn established(reason: ExclusionReason) -> Self {
        Self { reason, is_certain: true, is_new_rule: false }
    }

    pub fn inferred(reason: ExclusionReason, is_certain: bool) -> Self {
        Self { reason, is_certain, is_new_rule: true }
    }
}

impl<'a> IntegerColumn<'a> {
    fn new(index: usize, parsed: &'a ParsedColumn) -> Option<Self> {
        let values = parsed.column.numbers()?;
        if !are_integers_or_missing(values) {
            return None;
        }
        let range = ValueRange::from_slice(values);
        let heading = Heading::new(parsed.heading.as_deref());
        (range.count > 0).then(|| Self { index, values, heading, range, distinct_count: count_distinct(values, range) })
    }

    pub fn is_unique(&self) -> bool {
        self.distinct_count == self.values.len()
    }

    pub fn is_nearly_unique(&self) -> bool {
        self.distinct_count as f64 >= (1.0 - MAX_REPEATED_ID_SHARE) * self.values.len() as f64
    }

    pub fn has_few_values(&self) -> bool {
        self.distinct_count <= MAX_INTEGER_CLASS_COUNT && !self.is_unique()
    }

    /// Returns the number of integers from the minimum to the maximum.
    pub fn compute_span(&self) -> f64 {
        self.range.max - self.range.min + 1.0
    }

    /// Returns whether the distinct values are 0, 1, 2, ... or 1, 2, 3, ...
    pub fn is_consecutive_from_origin(&self) -> bool {
        self.compute_span() == self.distinct_count as f64 && (self.range.min == 0.0 || self.range.min == 1.0)
    }

    pub fn is_permutation(&self) -> bool {
        self.is_unique() && self.is_consecutive_from_origin() && !self.values.is_sorted()
    }

    /// Returns the role that the column has if it is not a feature.
    pub fn select_role(&self, reason: ExclusionReason) -> Role {
        if self.has_few_values() && reason != ExclusionReason::Date {
            Role::Label
        } else if self.is_unique() || (reason == ExclusionReason::Id && self.is_nearly_unique()) {
            Role::Name
        } else {
            Role::Ignored
        }
    }
}

impl<'a> TableContext<'a> {
    pub fn new(columns: &'a [ParsedColumn], region: Option<&'a TableRegion<'a>>) -> Self {
        let integer_columns: Vec<_> =
            columns.iter().enumerate().filter_map(|(index, parsed)| IntegerColumn::new(index, parsed)).collect();
        let numeric_column_count = columns.iter().filter(|parsed| parsed.column.numbers().is_some()).count();
        let mut table = Self {
            columns,
            region,
            row_count: columns.first().map_or(0, |parsed| parsed.column.len()),
            numeric_column_count,
            is_mostly_fractional: 2 * integer_columns.len() <= numeric_column_count,
            is_beside_documents: numeric_column_count == 1 && columns.iter().any(|parsed| is_documents(&parsed.column)),
            permutation_count: integer_columns.iter().filter(|column| column.is_permutation()).count(),
            padded_column_count: 0,
            year_sized_column_count: integer_columns.iter().filter(|column| column.is_year_sized()).count(),
            series_stem: integer_columns
                .iter()
                .any(IntegerColumn::has_few_values)
                .then(|| find_series_stem(columns))
                .flatten(),
            integer_columns,
        };
        table.padded_column_count =
            table.integer_columns.iter().filter(|column| table.has_leading_zeros(column)).count();
        table
    }

    /// Returns the exclusion of each column that is numeric but not a feature, and the role that it gets.
    pub fn find_exclusions(&self) -> Vec<Option<(Exclusion, Role)>> {
        let survey_tool_column_count = count_survey_tool_columns(self.columns);
        let exclude_any_number = |(index, parsed): (usize, &ParsedColumn)| {
            let values = parsed.column.numbers()?;
            let exclusion = if values.iter().all(|value| value.is_nan()) {
                Some(Exclusion::inferred(ExclusionReason::Empty, true))
            } else {
                detect_date(values, parsed.heading.as_deref())
                    .or(parsed.is_attribute.then(|| Exclusion::established(ExclusionReason::Attribute)))
                    .or((index < survey_tool_column_count)
                        .then(|| Exclusion::inferred(ExclusionReason::Attribute, true)))
                    .or_else(|| detect_code_of_label(self.columns, index))
                    .or_else(|| detect_numbering(self, index))
                    .or_else(|| detect_group_statistic(parsed))
            };
            Some((exclusion?, Role::Ignored))
        };
        let mut exclusions: Vec<_> = self.columns.iter().enumerate().map(exclude_any_number).collect();
        for column in &self.integer_columns {
            let general_exclusion = exclusions[column.index].map(|(exclusion, _)| exclusion);
            let exclusion = general_exclusion
                .filter(|exclusion| exclusion.reason == ExclusionReason::Date && !column.heading.is_id())
                .or_else(|| detect_id_heading(column))
                .or_else(|| detect_year(column, self))
                .or_else(|| detect_class_codes(column, self))
                .or_else(|| detect_id(column, self))
                .or_else(|| detect_companion(column, self))
                .map(|exclusion| Exclusion {
                    is_certain: exclusion.is_certain || general_exclusion.is_some(),
                    ..exclusion
                })
                .or(general_exclusion);
            exclusions[column.index] = exclusion.map(|exclusion| (exclusion, column.select_role(exclusion.reason)));
        }
        let is_year =
            |index: usize| exclusions[index].is_some_and(|(exclusion, _)| exclusion.reason == ExclusionReason::Year);
        for (column, exclusion) in detect_date_parts(self, is_year) {
            if exclusions[column.index].is_none_or(|(previous, _)| !previous.is_certain) {
                exclusions[column.index] = Some((exclusion, column.select_role(exclusion.reason)));
            }
        }
        for column in find_codes_among_descriptors(self, |index| exclusions[index].is_some()) {
            exclusions[column.index] = Some((Exclusion::inferred(ExclusionReason::ClassCode, false), Role::Label));
        }
        exclusions
    }
}

/// Counts the distinct integers in `values`, which have `range`. Missing values are ignored.
fn count_distinct(values: &[f64], range: ValueRange) -> usize {
    let observed_values = values.iter().copied().filter(|value| !value.is_nan());
    if range.max - range.min < MAX_FLAGS_PER_VALUE * values.len() as f64 {
        let mut is_present = vec![false; (range.max - range.min) as usize + 1];
        observed_values.for_each(|value| is_present[(value - range.min) as usize] = true);
        return is_present.into_iter().filter(|&is_present| is_present).count();
    }
    let mut sorted_values: Vec<f64> = observed_values.collect();
    sorted_values.sort_unstable_by(f64::total_cmp);
    sorted_values.dedup();
    sorted_values.len()
}
