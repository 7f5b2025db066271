//! Telling the samples of a transposed file from the columns that name and describe its features.

use std::collections::HashSet;

use crate::base::number_parsing::{is_number, parse_number};
use crate::io::cells::Row;
use crate::io::infer::layout::header::is_strictly_monotonic;
use crate::io::infer::layout::row_profile::SNIFF_ROW_COUNT;
use crate::io::infer::layout::table_region::TableRegion;
use crate::io::infer::layout::value_sample::{ValueSample, find_median};
use crate::io::infer::values::is_measurement_text;
use crate::io::infer::values::is_missing_marker;

/// In MaxQuant's tables, each of these is followed by a sample's name. The first that occurs is used.
const INTENSITY_PREFIXES: [&str; 4] = ["LFQ intensity ", "Reporter intensity corrected ", "Intensity ", "iBAQ "];
/// Headings of numbers that describe a gene or a peak, in lower case without punctuation.
const ANNOTATION_HEADINGS: [&str; 23] = [
    "chr",
    "chrom",
    "chromosome",
    "start",
    "end",
    "stop",
    "strand",
    "length",
    "width",
    "pos",
    "position",
    "mz",
    "rt",
    "mass",
    "retentiontime",
    "id",
    "geneid",
    "entrez",
    "entrezid",
    "gweight",
    "wavelength",
    "wavelengthnm",
    "wavenumber",
];
/// The number of numeric columns at either end that are compared with the others.
const EDGE_COLUMN_COUNT: usize = 20;
const MIN_COMPARED_ROW_COUNT: usize = 8;
/// If most columns correlate with the rows' medians by the first, one that does by less than the second is no sample.
const MIN_TYPICAL_AGREEMENT: f64 = 0.8;
const MAX_ANNOTATION_AGREEMENT: f64 = 0.4;
/// A column whose values are about 30 times those of the others is no sample. This is the logarithm of the factor.
const MAX_LEVEL_DIFFERENCE: f64 = 3.4;

pub struct ColumnSplit {
    /// The column that names the features.
    pub name_column: Option<usize>,
    pub sample_columns: Vec<usize>,
    /// All other columns that have cells.
    pub annotation_columns: Vec<usize>,
}

/// Splits the columns of `region`. If `is_selection_explicit`, every numeric column but the first is a sample.
pub fn split_columns(region: &TableRegion, is_selection_explicit: bool) -> ColumnSplit {
    let rows: Vec<Row> = region.body.iter().copied().step_by(region.body.len().div_ceil(SNIFF_ROW_COUNT)).collect();
    let mut columns = region.list_columns();
    columns.retain(|&column| {
        region.get_heading(column).is_some_and(|heading| !heading.is_empty())
            || region.body.iter().any(|row| !row.get(column).is_empty())
    });
    let (numeric_columns, text_columns): (Vec<usize>, Vec<usize>) =
        columns.iter().partition(|&&column| is_numeric(&rows, column));
    let mut sample_columns = select_samples(region, &rows, &numeric_columns, &text_columns);
    if is_selection_explicit {
        let has_names = text_columns.iter().any(|&column| is_mostly_distinct(&rows, column));
        let is_name =
            |column: &usize| !has_names && Some(column) == columns.first() && Some(column) != sample_columns.first();
        sample_columns = numeric_columns.iter().copied().filter(|column| !is_name(column)).collect();
    }
    let mut annotation_columns: Vec<usize> =
        columns.into_iter().filter(|column| sample_columns.binary_search(column).is_err()).collect();
    let is_text = |column: &usize| text_columns.binary_search(column).is_ok();
    let find_names = |is_candidate: &dyn Fn(&usize) -> bool| {
        annotation_columns.iter().position(|column| is_candidate(column) && is_mostly_distinct(&rows, *column))
    };
    let name_index =
        find_names(&is_text).or_else(|| find_names(&|_| true)).or_else(|| annotation_columns.iter().position(is_text));
    let name_column = name_index.map(|index| annotation_columns.remove(index));
    ColumnSplit { name_column, sample_columns, annotation_columns }
}

/// Returns the columns with MZmine's suffix or one of MaxQuant's prefixes, if at least two have it.
pub fn find_intensity_columns(region: &TableRegion) -> Option<Vec<usize>> {
    if region.get_heading(0) == Some("row ID") {
        let columns: Vec<usize> =
            (0..region.headings.len()).filter(|&column| region.headings[column].ends_with(" Peak area")).collect();
        return (columns.len() > 1).then_some(columns);
    }
    let has_protein_ids = region
        .headings
        .iter()
        .any(|heading| matches!(heading.as_str(), "Protein IDs" | "Majority protein IDs" | "Leading razor protein"));
    let list_columns = |prefix: &&str| {
        (0..region.headings.len()).filter(|&column| region.headings[column].starts_with(prefix)).collect()
    };
    INTENSITY_PREFIXES
        .iter()
        .filter(|_| has_protein_ids)
        .map(list_columns)
        .find(|columns: &Vec<usize>| columns.len() > 1)
}

/// Returns `heading` in lower case, with only its letters and digits.
pub fn simplify_heading(heading: &str) -> String {
    heading.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn select_samples(region: &TableRegion, rows: &[Row], numeric_columns: &[usize], text_columns: &[usize]) -> Vec<usize> {
    if let Some(mut columns) = find_intensity_columns(region) {
        columns.retain(|column| numeric_columns.binary_search(column).is_ok());
        return columns;
    }
    let get_heading = |column: usize| simplify_heading(region.get_heading(column).unwrap_or(""));
    // The samples stand side by side, so numbers that text separates from most of them describe the features.
    let count_text_before = |column: &usize| text_columns.partition_point(|text_column| text_column < column);
    let runs =
        numeric_columns.chunk_by(|column, next_column| count_text_before(column) == count_text_before(next_column));
    let longest_run =
        runs.max_by_key(|run| run.len()).filter(|run| 2 * run.len() > numeric_columns.len() || run.len() > 3);
    let mut columns = longest_run.unwrap_or(numeric_columns);

    let compared_columns: Vec<usize> = match columns.len().checked_sub(2 * EDGE_COLUMN_COUNT) {
        Some(_) => [&columns[..EDGE_COLUMN_COUNT], &columns[columns.len() - EDGE_COLUMN_COUNT..]].concat(),
        None => columns.to_vec(),
    };
    let sample = ValueSample::new(&region.body, &compared_columns);
    let agreements = sample.compute_agreements();
    let levels = sample.compute_levels();
    let typical_agreement = find_median(agreements.iter().copied());
    let typical_level = find_median(levels.iter().copied());
    let get_stem = |column: usize| get_heading(column).replace(|character: char| character.is_ascii_digit(), "");
    let is_annotation = |column: usize, neighbor: usize| {
        let is_unlabeled = |row: &Row| row.get(column).is_empty();
        let has_labels = |row: &&Row| 5 * row.count_non_empty() >= 4 * numeric_columns.len() && !row.get(0).is_empty();
        let label_rows: Vec<&Row> = region.annotations.iter().filter(has_labels).collect();
        if ANNOTATION_HEADINGS.contains(&get_heading(column).as_str()) {
            return true;
        }
        let is_first =
            text_columns.first().is_none_or(|&text_column| column < text_column) && column == numeric_columns[0];
        let has_blank_heading = region.get_heading(column) == Some("") && region.get_heading(neighbor) != Some("");
        if is_first && (has_blank_heading || is_axis(rows, column)) {
            return true;
        }
        // A heading such as S1 beside S2 is a sample's, however unusual its values are.
        let is_in_series = !region.headings.is_empty() && get_stem(column) == get_stem(neighbor);
        let Ok(index) = compared_columns.binary_search(&column) else { return false };
        let disagrees = sample.row_count() >= MIN_COMPARED_ROW_COUNT
            && typical_agreement >= MIN_TYPICAL_AGREEMENT
            && agreements[index] < MAX_ANNOTATION_AGREEMENT;
        let lacks_labels = !label_rows.is_empty() && label_rows.into_iter().all(is_unlabeled);
        !is_in_series && (lacks_labels || disagrees || (levels[index] - typical_level).abs() > MAX_LEVEL_DIFFERENCE)
    };
    while let [first, neighbor, _, ..] = *columns
        && is_annotation(first, neighbor)
    {
        columns = &columns[1..];
    }
    while let [.., _, neighbor, last] = *columns
        && is_annotation(last, neighbor)
    {
        columns = &columns[..columns.len() - 1];
    }
    columns.to_vec()
}

/// Returns whether `column` counts or measures the rows in order, as wavelengths do.
pub fn is_axis(rows: &[Row], column: usize) -> bool {
    let values: Option<Vec<f64>> = rows.iter().map(|row| parse_number(row.get(column))).collect();
    let is_ordered = |values: &Vec<f64>| values.len() >= MIN_COMPARED_ROW_COUNT && is_strictly_monotonic(values);
    let next_values: Vec<f64> = rows.iter().filter_map(|row| parse_number(row.get(column + 1))).collect();
    values.as_ref().is_some_and(is_ordered) && !is_ordered(&next_values)
}

/// A column without values counts as numeric: it is a sample that was not measured.
fn is_numeric(rows: &[Row], column: usize) -> bool {
    let cells = rows.iter().map(|row| row.get(column)).filter(|cell| !is_missing_marker(cell));
    let score: isize = cells.map(|cell| if is_number(cell) || is_measurement_text(cell) { 1 } else { -1 }).sum();
    score >= 0
}

pub fn is_mostly_distinct(rows: &[Row], column: usize) -> bool {
    let cells: HashSet<&str> = rows.iter().map(|row| row.get(column)).filter(|cell| !cell.is_empty()).collect();
    10 * cells.len() >= 9 * rows.len()
}
