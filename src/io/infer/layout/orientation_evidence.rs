//! The evidence that a file's samples are in its columns.

use crate::base::OrientationEvidence;
use crate::base::number_parsing::{has_digit, is_number, parse_number};
use crate::io::cells::Row;
use crate::io::infer::layout::annotation_columns::{
    find_intensity_columns, is_axis, is_mostly_distinct, simplify_heading,
};
use crate::io::infer::layout::annotation_rows::{count_attribute_rows, is_label_row};
use crate::io::infer::layout::header::are_years;
use crate::io::infer::layout::table_region::TableRegion;
use crate::io::infer::layout::value_sample::{MainEffects, ValueSample, find_median};
use crate::io::infer::roles::detect_date;

const MIN_SAMPLE_COUNT: usize = 3;
const MAX_COMPARED_COLUMN_COUNT: usize = 40;
/// The first headings that featureCounts writes, in lower case without punctuation.
const FEATURE_COUNTS_HEADINGS: [&str; 6] = ["geneid", "chr", "start", "end", "strand", "length"];
/// A first heading that starts with one of these names features.
const FEATURE_HEADINGS: [&str; 18] = [
    "gene",
    "probe",
    "protein",
    "transcript",
    "metabolite",
    "compound",
    "otu",
    "asv",
    "taxon",
    "ensembl",
    "idref",
    "wave",
    "species",
    "taxa",
    "feature",
    "element",
    "variable",
    "parameter",
];
/// Rows and columns that explain these fractions of the variance are features and samples.
const MIN_ROW_FRACTION: f64 = 0.75;
const MAX_COLUMN_FRACTION: f64 = 0.1;
/// Columns that are sorted into groups may differ more.
const MAX_LABELED_COLUMN_FRACTION: f64 = 0.3;
/// With at most this many rows per column, the first of those fractions must be `MIN_SHORT_TABLE_ROW_FRACTION`.
const MAX_SHORT_TABLE_RATIO: usize = 10;
const MIN_SHORT_TABLE_ROW_FRACTION: f64 = 0.9;
/// Headings such as S1, S2, ... call for less, unless they number questions.
const MIN_NUMBERED_ROW_FRACTION: f64 = 0.55;
/// Columns of this length that correlate this much with the rows' medians are curves of the same kind.
const MIN_SPECTRUM_LENGTH: usize = 50;
const MIN_SPECTRUM_AGREEMENT: f64 = 0.9;
/// So are this many columns, if the rows' means, and those with the columns' means, explain these fractions of the variance.
const MIN_SPECTRUM_COUNT: usize = 10;
const MIN_SPECTRUM_ROW_FRACTION: f64 = 0.15;
const MIN_SPECTRUM_TOTAL_FRACTION: f64 = 0.3;
/// Along an axis whose heading starts with one of these, the rows are the samples.
const TIME_HEADINGS: [&str; 5] = ["time", "date", "year", "depth", "id"];
/// A table of counts is sparse if this fraction of them is zero, and some are at least `MIN_ABUNDANCE`.
const MIN_ZERO_FRACTION: f64 = 0.3;
const MIN_TALL_TABLE_RATIO: usize = 100;
const MIN_ABUNDANCE: f64 = 20.0;
/// A heading such as 400nm or 2020-Jan is a number or a date.
const MAX_HEADING_UNIT_LENGTH: usize = 3;
const MIN_ROW_COUNT: usize = 4;
const FIRST_ROW_COUNT: usize = 100;

struct Examination<'a> {
    region: &'a TableRegion<'a>,
    first_rows: &'a [Row<'a>],
    /// The simplified headings of the first columns.
    first_headings: Vec<String>,
    /// The number of numeric columns after the first column, among the sampled ones.
    value_column_count: usize,
    /// An evenly spaced subset of those columns.
    compared_columns: Vec<usize>,
    /// Whether the first column has numbers in order.
    has_axis: bool,
}

/// Returns the strongest evidence that the samples of `region` are in its columns.
pub fn find_evidence(region: &TableRegion) -> Option<OrientationEvidence> {
    if region.numeric_columns.len() < MIN_SAMPLE_COUNT {
        return None;
    }
    let examination = Examination::new(region);
    if examination.is_known_format() {
        return Some(OrientationEvidence::KnownFormat);
    }
    let are_spectra = examination.are_spectra();
    let has_feature_heading = examination.has_feature_heading();
    let has_names = region.numeric_columns[0] > 0 || has_feature_heading || examination.has_axis;
    if region.headings.is_empty() || !has_names || region.body.len() < MIN_ROW_COUNT {
        return are_spectra.then_some(OrientationEvidence::Spectra);
    }
    let effects = examination.take_sample().compute_main_effects();
    let is_label = |row: &&Row| is_label_row(**row, &region.numeric_columns);
    let label_rows: Vec<&Row> = region.annotations.iter().filter(is_label).collect();
    let attribute_rows = &region.body[..count_attribute_rows(region)];
    let has_attribute_rows =
        attribute_rows.len() > 1 && attribute_rows.iter().filter(is_label).count() + label_rows.len() > 1;
    let has_named_label_row = label_rows.iter().any(|row| !row.get(0).is_empty());
    let may_be_groups = effects.column_fraction < MAX_LABELED_COLUMN_FRACTION;
    let are_columns_alike = effects.column_fraction < MAX_COLUMN_FRACTION;
    if (has_attribute_rows && may_be_groups) || (has_named_label_row && are_columns_alike && effects.do_rows_dominate())
    {
        Some(OrientationEvidence::AnnotationRows)
    } else if are_spectra {
        Some(OrientationEvidence::Spectra)
    } else if has_feature_heading && effects.column_fraction < effects.row_fraction + MAX_COLUMN_FRACTION {
        Some(OrientationEvidence::FeatureNames)
    } else if may_be_groups && !label_rows.is_empty() {
        Some(OrientationEvidence::LabelRow)
    } else {
        let are_similar =
            (are_columns_alike && examination.do_rows_differ(&effects)) || examination.are_counts_of_numbered_samples();
        are_similar.then_some(OrientationEvidence::SimilarColumns)
    }
}

impl<'a> Examination<'a> {
    fn new(region: &'a TableRegion<'a>) -> Self {
        let first_rows = &region.body[..region.body.len().min(FIRST_ROW_COUNT)];
        let starts_with_numbers = region.numeric_columns[0] == 0;
        let value_columns = &region.numeric_columns[usize::from(starts_with_numbers)..];
        let step = value_columns.len().div_ceil(MAX_COMPARED_COLUMN_COUNT);
        Self {
            region,
            first_rows,
            first_headings: region
                .headings
                .iter()
                .take(FEATURE_COUNTS_HEADINGS.len())
                .map(|heading| simplify_heading(heading))
                .collect(),
            value_column_count: value_columns.len(),
            compared_columns: value_columns.iter().copied().step_by(step).collect(),
            has_axis: starts_with_numbers && is_axis(first_rows, 0),
        }
    }

    fn take_sample(&self) -> ValueSample {
        ValueSample::new(&self.region.body, &self.compared_columns)
    }

    fn list_compared_headings(&self) -> impl Iterator<Item = &str> {
        self.compared_columns.iter().filter_map(|&column| self.region.get_heading(column))
    }

    fn heading_starts_with(&self, column: usize, prefixes: &[&str]) -> bool {
        self.first_headings.get(column).is_some_and(|heading| prefixes.iter().any(|prefix| heading.starts_with(prefix)))
    }

    fn is_known_format(&self) -> bool {
        (self.first_headings == FEATURE_COUNTS_HEADINGS && self.region.column_count > FEATURE_COUNTS_HEADINGS.len() + 1)
            || self.region.get_heading(0) == Some("#OTU ID")
            || find_intensity_columns(self.region).is_some()
    }

    fn has_feature_heading(&self) -> bool {
        self.heading_starts_with(0, &FEATURE_HEADINGS)
            && !self.heading_starts_with(0, &["gener"])
            && is_mostly_distinct(self.first_rows, 0)
    }

    /// Returns whether the columns are long curves of the same kind, along an axis that is not time or along none.
    fn are_spectra(&self) -> bool {
        // pandas writes a row number before the wavelengths.
        if self.region.numeric_columns[0] == 0 && self.heading_starts_with(1, &["wave"]) && is_axis(self.first_rows, 1)
        {
            return true;
        }
        let are_many = self.value_column_count >= MIN_SPECTRUM_COUNT;
        let are_bare = !self.has_axis && self.region.headings.is_empty() && are_many;
        if self.region.body.len() < MIN_SPECTRUM_LENGTH || !(are_bare || (self.has_axis && !self.has_axis_of_samples()))
        {
            return false;
        }
        let sample = self.take_sample();
        let effects = sample.compute_main_effects();
        let do_agree = find_median(sample.compute_agreements().into_iter()) >= MIN_SPECTRUM_AGREEMENT;
        let share_shape = effects.row_fraction >= MIN_SPECTRUM_ROW_FRACTION
            && effects.row_fraction + effects.column_fraction >= MIN_SPECTRUM_TOTAL_FRACTION;
        if are_bare { do_agree && effects.do_rows_dominate() } else { do_agree || (are_many && share_shape) }
    }

    /// Returns whether the axis counts or dates the rows.
    fn has_axis_of_samples(&self) -> bool {
        let values: Vec<f64> = self.first_rows.iter().filter_map(|row| parse_number(row.get(0))).collect();
        matches!(values[..], [0.0, 1.0, ..] | [1.0, 2.0, ..])
            || self.heading_starts_with(0, &TIME_HEADINGS)
            || detect_date(&values, None).is_some()
    }

    /// Returns whether the rows differ as features do. Rows of dates, and columns of years or wavelengths, never count.
    fn do_rows_differ(&self, effects: &MainEffects) -> bool {
        let is_numbered_sample =
            |heading: &str| heading.ends_with(|last: char| last.is_ascii_digit()) && !heading.starts_with(['q', 'Q']);
        let min_row_fraction = if self.region.body.len() <= MAX_SHORT_TABLE_RATIO * self.value_column_count {
            MIN_SHORT_TABLE_ROW_FRACTION
        } else if self.list_compared_headings().all(is_numbered_sample) {
            MIN_NUMBERED_ROW_FRACTION
        } else {
            MIN_ROW_FRACTION
        };
        let is_numeric = |heading: &str| {
            heading.starts_with(|first: char| first.is_ascii_digit())
                && heading.chars().filter(|character| character.is_alphabetic()).count() <= MAX_HEADING_UNIT_LENGTH
        };
        let is_dated = |row: &Row| row.get(0).split_once(['-', '/', ':']).is_some_and(|(start, _)| is_number(start));
        effects.row_fraction >= min_row_fraction
            && self.value_column_count > MIN_SAMPLE_COUNT
            && !self.list_compared_headings().all(is_numeric)
            && !self.first_rows.iter().all(is_dated)
            && !(self.has_axis && self.heading_starts_with(0, &TIME_HEADINGS))
    }

    /// Returns whether the columns hold sparse or very many counts, and mostly have digits in their headings. The rows
    /// must be more than the columns, or be many and have names without digits. An empty cell counts as zero.
    fn are_counts_of_numbered_samples(&self) -> bool {
        let rows = self.first_rows;
        let is_sample_id = |heading: &&str| {
            has_digit(heading)
                && !heading.trim_matches(|character: char| !character.is_alphabetic()).contains(' ')
                && !parse_number(heading).is_some_and(|number| are_years(&[number]))
        };
        let has_worded_rows =
            rows.len() == FIRST_ROW_COUNT && 2 * rows.iter().filter(|row| has_digit(row.get(0))).count() <= rows.len();
        let rows_per_column = self.region.body.len() / self.region.column_count;
        if (rows_per_column == 0 && !has_worded_rows)
            || 5 * self.list_compared_headings().filter(is_sample_id).count() < 4 * self.compared_columns.len()
        {
            return false;
        }
        let parse_cell = |cell: &str| if cell.is_empty() { Some(0.0) } else { parse_number(cell) };
        let values: Vec<f64> = rows
            .iter()
            .flat_map(|row| self.compared_columns.iter().filter_map(|&column| parse_cell(row.get(column))))
            .collect();
        let is_sparse =
            values.iter().filter(|&&value| value == 0.0).count() as f64 >= MIN_ZERO_FRACTION * values.len() as f64;
        let is_tall = rows_per_column >= MIN_TALL_TABLE_RATIO && values.iter().all(|value| value.fract() == 0.0);
        (is_sparse || is_tall)
            && is_mostly_distinct(rows, 0)
            && values.iter().all(|&value| value >= 0.0)
            && values.iter().any(|&value| value >= MIN_ABUNDANCE)
    }
}
