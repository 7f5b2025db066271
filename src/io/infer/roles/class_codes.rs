//! Recognizing integers that stand for classes.

use crate::base::ExclusionReason;
use crate::io::infer::roles::numeric_columns::{Exclusion, IntegerColumn, TableContext};

/// Class codes that no heading identifies must have at least this many rows per class, on average.
const MIN_ROWS_PER_CLASS: usize = 5;
/// Codes that are not consecutive, such as 2 and 4, need more rows and have few classes.
const MIN_ROW_COUNT: usize = 20;
const MAX_ARBITRARY_CODE_COUNT: usize = 3;
/// In a wider table, only the first and the last column are examined.
const MAX_SEARCHED_COLUMN_COUNT: usize = 200;
const MIN_RATING_COUNT: usize = 8;
const MAX_DESCRIPTOR_CODE: f64 = 12.0;
const MAX_DIGIT: f64 = 9.0;
const MIN_OTHER_COLUMN_COUNT: usize = 3;
/// The factors of an experiment's design, as the last word of a heading.
const DESIGN_HEADINGS: [&str; 18] = [
    "replicate",
    "round",
    "repeat",
    "repetition",
    "quadrat",
    "transect",
    "order",
    "fold",
    "rep",
    "block",
    "plot",
    "site",
    "station",
    "plate",
    "trial",
    "session",
    "condition",
    "season",
];

pub fn detect_class_codes(column: &IntegerColumn, table: &TableContext) -> Option<Exclusion> {
    if !column.has_few_values() {
        return None;
    }
    let is_at_edge = column.index == 0 || column.index + 1 == table.columns.len();
    let has_classes = column.distinct_count > 1 && table.row_count >= MIN_ROWS_PER_CLASS * column.distinct_count;
    let resembles_codes = is_at_edge && has_classes && column.is_consecutive_from_origin();
    let is_sorted = column.values.is_sorted();
    // A heading that does not name a class calls for stronger evidence than no heading.
    let has_supporting_evidence = match column.heading.is_present {
        true => table.is_mostly_fractional && is_sorted,
        false => table.is_mostly_fractional || is_sorted,
    };
    // Among ratings on one scale, "Status" is another rating.
    let has_same_range =
        |other: &&IntegerColumn| (other.range.min, other.range.max) == (column.range.min, column.range.max);
    let is_rating = || {
        !is_at_edge
            && column.distinct_count > MAX_ARBITRARY_CODE_COUNT
            && 2 * table.integer_columns.iter().filter(has_same_range).count()
                > table.numeric_column_count.max(MIN_RATING_COUNT)
    };
    if (column.heading.is_class() && !is_rating())
        || table.is_beside_documents
        || (resembles_codes && has_supporting_evidence)
    {
        return Some(Exclusion::established(ExclusionReason::ClassCode));
    }
    if column.heading.ends_with(&DESIGN_HEADINGS) && !column.heading.contains(&["per", "of", "in", "at"]) {
        return Some(Exclusion::inferred(ExclusionReason::ClassCode, true));
    }
    if !has_classes
        || table.row_count < MIN_ROW_COUNT
        || table.numeric_column_count <= MIN_OTHER_COLUMN_COUNT
        || table.numeric_column_count > MAX_SEARCHED_COLUMN_COUNT && !is_at_edge
    {
        return None;
    }
    let similar_count =
        table.integer_columns.iter().filter(|other| other.distinct_count <= 2 * column.distinct_count).count();
    let is_unusual = 3 * similar_count <= table.numeric_column_count;
    if !is_at_edge {
        return ((is_unusual || column.distinct_count > MAX_ARBITRARY_CODE_COUNT)
            && column.heading.is_present
            && has_equal_classes(column))
        .then(|| Exclusion::inferred(ExclusionReason::ClassCode, false));
    }
    // Ratings and counts take most values of their range.
    let has_gaps = column.compute_span() >= 2.0 * column.distinct_count as f64;
    let is_leading_code = column.index == 0
        && column.heading.is_present
        && is_unusual
        && table.is_mostly_fractional
        && column.distinct_count > 2
        && has_gaps;
    let is_trailing_code =
        column.index > 0 && similar_count == 1 && table.is_mostly_fractional && column.range.is_within(0.0..=MAX_DIGIT);
    let is_distinctive = match column.heading.is_present {
        true => {
            column.distinct_count == 2
                && column.range.is_within(-1.0..=MAX_DIGIT)
                && similar_count == 1
                && column.index > 0
                && table.is_mostly_fractional
        }
        false => column.distinct_count <= MAX_ARBITRARY_CODE_COUNT && is_unusual,
    };
    // Text columns stand between it and the measurements.
    let neighbor = &table.columns[if column.index == 0 { 1 } else { column.index - 1 }];
    let is_set_apart = neighbor.column.categories().is_some() && is_unusual;
    (is_distinctive
        || is_leading_code
        || is_trailing_code
        || (resembles_codes && (is_set_apart || is_balanced_design(column))))
    .then(|| Exclusion::inferred(ExclusionReason::ClassCode, false))
}

/// Recognizes the codes 1, 2, 3, ... if each occurs equally often, as in a designed experiment.
fn has_equal_classes(column: &IntegerColumn) -> bool {
    let count_rows = |code: usize| column.values.iter().filter(|&&value| value == code as f64).count();
    column.distinct_count > 2
        && (1..=column.distinct_count).all(|code| count_rows(code) * column.distinct_count == column.values.len())
}

/// Recognizes a first column of blocks of equal length, such as 1, 1, 1, 2, 2, 2.
fn is_balanced_design(column: &IntegerColumn) -> bool {
    let block_length = column.values.len() / column.distinct_count;
    column.index == 0 && column.values.chunk_by(|value, next| value == next).all(|block| block.len() == block_length)
}

/// Returns the columns of few small integers that adjoin several excluded columns, in a table of fractions. Such a
/// run describes the samples. `is_excluded` takes a column index.
pub fn find_codes_among_descriptors<'a>(
    table: &'a TableContext,
    is_excluded: impl Fn(usize) -> bool,
) -> Vec<&'a IntegerColumn<'a>> {
    let is_code = |column: &IntegerColumn| {
        column.range.is_within(0.0..=MAX_DESCRIPTOR_CODE)
            && table.row_count >= MIN_ROWS_PER_CLASS * column.distinct_count
    };
    let is_descriptor = |column: &IntegerColumn| is_excluded(column.index) || is_code(column);
    let fractional_count = table.numeric_column_count - table.integer_columns.len();
    let runs = table
        .integer_columns
        .chunk_by(|column, next| column.index + 1 == next.index && is_descriptor(column) && is_descriptor(next));
    let is_mostly_excluded = |run: &&[IntegerColumn]| {
        let excluded_count = run.iter().filter(|column| is_excluded(column.index)).count();
        fractional_count > MIN_OTHER_COLUMN_COUNT && excluded_count > 1 && 2 * excluded_count >= run.len()
    };
    runs.filter(is_mostly_excluded).flatten().filter(|column| !is_excluded(column.index)).collect()
}
