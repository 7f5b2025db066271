//! Recognizing the features that are another program's coordinates, by their names or by their values.

use crate::linalg::vector;
use crate::preprocessing::PreparedData;
use crate::table::{Column, Role, Table};

/// With a number, these name coordinates in any table.
const PREFIXES: [&str; 10] = ["pc", "pca", "pco", "pcoa", "umap", "tsne", "mds", "nmds", "phate", "principalcomponent"];
/// These name coordinates in at most `MAX_REDUCED_COUNT` columns. More are an embedding that is yet to be reduced.
const DIMENSION_PREFIXES: [&str; 4] = ["comp", "component", "dim", "dimension"];
const MAX_REDUCED_COUNT: usize = 5;
/// These also name measurements, so they count only if most features have them.
const AMBIGUOUS_PREFIXES: [&str; 7] = ["axis", "dc", "dca", "diffmap", "coord", "coordinate", "eigenvector"];
/// What programs call columns without a meaning of their own.
const GENERIC_PREFIXES: [&str; 4] = ["", "column", "v", "x"];
/// PLINK writes 10 or 20 eigenvectors by default.
const MAX_EIGENVECTOR_COUNT: usize = 40;
/// The number of leading columns whose values are compared.
const MAX_COMPARED_COUNT: usize = 6;
const MIN_ROW_COUNT: usize = 5;
/// Scores are centered and uncorrelated to within this fraction of the standard error of random data.
const MAX_STANDARD_ERROR_FRACTION: f64 = 0.05;
/// The relative error of a sum of squares that is due to rounding.
const ROUNDING_TOLERANCE: f64 = 0.02;

/// Returns the indices of the features among `names` that are named like coordinates: PC1, UMAP_2, Axis.1 [23%], ...
pub fn find_named_coordinates(names: &[String]) -> Vec<usize> {
    let stems: Vec<Option<String>> = names.iter().map(|name| parse_stem(name)).collect();
    let find_family = |prefix: &str, is_accepted: &dyn Fn(usize) -> bool| {
        // Scanpy writes X_umap.
        let has_prefix = |stem: &str| stem == prefix || stem.strip_prefix('x') == Some(prefix);
        let indices: Vec<usize> =
            (0..names.len()).filter(|&index| stems[index].as_deref().is_some_and(has_prefix)).collect();
        (indices.len() >= 2 && is_accepted(indices.len())).then_some(indices)
    };
    let families = [
        PREFIXES.map(|prefix| find_family(prefix, &|_| true)).to_vec(),
        DIMENSION_PREFIXES.map(|prefix| find_family(prefix, &|count| count <= MAX_REDUCED_COUNT)).to_vec(),
        AMBIGUOUS_PREFIXES.map(|prefix| find_family(prefix, &|count| 2 * count > names.len())).to_vec(),
    ];
    families.into_iter().flatten().flatten().min().unwrap_or_default()
}

/// Returns the indices of the features that a user's file shows to be coordinates, other than by their names alone.
pub fn find_unnamed_coordinates(data: &PreparedData) -> Vec<usize> {
    let table = &data.table;
    let Some(features) = data.features().filter(|features| table.source.is_some() && features.columns.len() >= 2)
    else {
        return Vec::new();
    };
    let names = || features.columns.iter().map(|feature| feature.name.as_str());
    // PLINK's .mds file.
    if table.column("IID").is_ok() && table.column("C2").is_ok() {
        return names()
            .zip(0..)
            .filter(|(name, _)| parse_stem(name).as_deref() == Some("c"))
            .map(|(_, index)| index)
            .collect();
    }
    let is_generic = |name: &str| {
        parse_stem(name).is_some_and(|stem| {
            GENERIC_PREFIXES.contains(&stem.as_str()) || DIMENSION_PREFIXES.contains(&stem.as_str())
        })
    };
    let are_coordinates = names().map(str::to_lowercase).eq(["x", "y"])
        && table.columns_with_role(Role::Feature).count() == 2
        || (table.row_count() >= MIN_ROW_COUNT && names().all(is_generic) && has_coordinate_values(table));
    if are_coordinates { (0..features.columns.len()).collect() } else { Vec::new() }
}

/// Returns the lower-case letters of `name` before its axis, which is a number, or x, y or z after a separator. Ignores
/// punctuation, and a share in brackets.
fn parse_stem(name: &str) -> Option<String> {
    let name = name.split(['(', '[']).next()?.trim_end().to_lowercase();
    let lettered_stem = name.strip_suffix(['x', 'y', 'z']).and_then(|stem| stem.strip_suffix(['_', '.', ' ', '-']));
    let keep_alphanumeric = |text: &str| text.replace(|character: char| !character.is_alphanumeric(), "");
    let normalized = keep_alphanumeric(&name);
    let numbered_stem = normalized.trim_end_matches(|character: char| character.is_ascii_digit());
    lettered_stem
        .map(keep_alphanumeric)
        .or_else(|| (numbered_stem.len() < normalized.len()).then(|| numbered_stem.to_owned()))
}

fn has_coordinate_values(table: &Table) -> bool {
    let columns: Vec<&[f64]> = table.columns_with_role(Role::Feature).filter_map(Column::numbers).collect();
    let leading_columns = &columns[..columns.len().min(MAX_COMPARED_COUNT)];
    // PLINK's .eigenvec has two ids, and smartpca's .evec an id and a population.
    let has_eigenvector_layout = table.columns.len() == columns.len() + 2 && columns.len() <= MAX_EIGENVECTOR_COUNT;
    columns.len() >= 2
        && ((has_eigenvector_layout && leading_columns.iter().all(|column| is_within_unit_vector(column)))
            || are_scores(leading_columns))
}

/// Returns whether `values` may be all or some of the entries of a centered unit vector.
fn is_within_unit_vector(values: &[f64]) -> bool {
    let (min, max) = vector::find_min_max(values);
    min < 0.0 && max > 0.0 && vector::dot(values, values) <= 1.0 + ROUNDING_TOLERANCE
}

/// Returns whether `columns` are centered and orthogonal, with norms that are 1 or that decrease.
fn are_scores(columns: &[&[f64]]) -> bool {
    let is_centered =
        |column: &&[f64]| column.iter().sum::<f64>().abs() < MAX_STANDARD_ERROR_FRACTION * vector::norm(column);
    if !columns.iter().all(is_centered) {
        return false;
    }
    let norms: Vec<f64> = columns.iter().map(|column| vector::norm(column)).collect();
    let max_cosine = MAX_STANDARD_ERROR_FRACTION / (columns[0].len() as f64).sqrt();
    let is_orthogonal =
        |i: usize| (0..i).all(|j| vector::dot(columns[i], columns[j]).abs() < max_cosine * norms[i] * norms[j]);
    let are_unit_vectors = norms.iter().all(|norm| (norm - 1.0).abs() <= ROUNDING_TOLERANCE);
    let are_decreasing =
        norms.is_sorted_by(|norm, next| norm >= next) && norms[0] > (1.0 + ROUNDING_TOLERANCE) * norms[norms.len() - 1];
    (are_unit_vectors || are_decreasing) && (0..columns.len()).all(is_orthogonal)
}
