//! Choosing which of two files is the metadata, from the start of each.

use std::collections::HashSet;

use crate::io::read_table;
use crate::params::Options;
use crate::table::{Role, Table};

/// At most this many bytes of a file are read.
const MAX_SAMPLE_BYTES: usize = 1 << 19;
/// Two tables are told apart by the fraction of their columns that are features if it differs by at least this.
const MIN_FEATURE_FRACTION_DIFFERENCE: f64 = 0.25;

/// How well a file would serve as the data, in ascending order.
#[derive(PartialEq, PartialOrd)]
enum Suitability {
    NoFeatures,
    OneFeature,
    Documents,
    /// The file is large, and its start cannot be read alone, as in a workbook.
    Unknown,
    SeveralFeatures,
}

/// Returns the index of the metadata in `files`, each of which is the bytes and the name of a file. The names have no
/// effect. If the contents do not tell, it is the smaller file.
pub fn find_metadata_index(files: [(&[u8], &str); 2]) -> usize {
    let [(first, first_suitability), (second, second_suitability)] = files.map(read_sample);
    let is_second_smaller = files[1].0.len() <= files[0].0.len();
    let is_second_metadata = match (first, second) {
        (Some(first), Some(second)) if describes_columns(&second, &first) != describes_columns(&first, &second) => {
            describes_columns(&second, &first)
        }
        (Some(first), Some(second))
            if first_suitability == Suitability::SeveralFeatures && first_suitability == second_suitability =>
        {
            has_more_measurements(&first, &second).unwrap_or(is_second_smaller)
        }
        _ if first_suitability == second_suitability => is_second_smaller,
        _ if first_suitability >= Suitability::Unknown && second_suitability >= Suitability::Unknown => {
            is_second_smaller
        }
        _ => second_suitability < first_suitability,
    };
    usize::from(is_second_metadata)
}

/// Reads the whole lines in the first `MAX_SAMPLE_BYTES` of a file.
fn read_sample((bytes, file_name): (&[u8], &str)) -> (Option<Table>, Suitability) {
    let is_truncated = bytes.len() > MAX_SAMPLE_BYTES;
    let sample_length = if is_truncated {
        bytes[..MAX_SAMPLE_BYTES].iter().rposition(|byte| b"\r\n".contains(byte)).unwrap_or(0)
    } else {
        bytes.len()
    };
    let Ok(table) = read_table(&bytes[..sample_length], file_name, &Options::new()) else {
        return (None, if is_truncated { Suitability::Unknown } else { Suitability::NoFeatures });
    };
    let suitability = match count_numeric_features(&table) {
        0 if table.documents().is_some() => Suitability::Documents,
        0 => Suitability::NoFeatures,
        1 => Suitability::OneFeature,
        _ => Suitability::SeveralFeatures,
    };
    (Some(table), suitability)
}

fn count_numeric_features(table: &Table) -> usize {
    table.columns_with_role(Role::Feature).filter(|column| column.numbers().is_some()).count()
}

/// Returns whether most rows of `sheet` are named after a feature of `table`.
fn describes_columns(sheet: &Table, table: &Table) -> bool {
    let headings: HashSet<&str> = table.columns_with_role(Role::Feature).map(|column| column.name.as_str()).collect();
    let match_count = (0..sheet.row_count()).filter(|&row| headings.contains(sheet.row_name(row).as_str())).count();
    2 * match_count > sheet.row_count()
}

/// Returns whether `first` is more a table of measurements than `second` is, or `None` if they are alike.
fn has_more_measurements(first: &Table, second: &Table) -> Option<bool> {
    let compute_feature_fraction = |table: &Table| {
        let column_count = table.columns.len() - table.columns_with_role(Role::Name).count();
        count_numeric_features(table) as f64 / column_count as f64
    };
    let difference = compute_feature_fraction(first) - compute_feature_fraction(second);
    if difference.abs() >= MIN_FEATURE_FRACTION_DIFFERENCE {
        return Some(difference > 0.0);
    }
    let ordering = count_numeric_features(first).cmp(&count_numeric_features(second));
    ordering.is_ne().then_some(ordering.is_gt())
}
