//! Selecting features by their variance.

use crate::linalg;
use crate::preprocessing::features::SourceColumn;
use crate::preprocessing::missing_values::compute_observed_mean;

/// Drops all but the `max_count` used columns with the highest variance.
pub(crate) fn select_by_variance(columns: &mut [SourceColumn], max_count: usize) {
    // The negative score ranks the columns that are already dropped last.
    let score_column =
        |column: &SourceColumn| if column.is_used { compute_observed_variance(&column.values) } else { -1.0 };
    let scores: Vec<f64> = columns.iter().map(score_column).collect();
    for index in linalg::top_k_indices(&scores, columns.len()).into_iter().skip(max_count) {
        columns[index].is_used = false;
    }
}

/// Returns the sample variance of the values that are not missing.
fn compute_observed_variance(values: &[f64]) -> f64 {
    let mean = compute_observed_mean(values);
    let observed = values.iter().filter(|value| !value.is_nan());
    let degrees_of_freedom = observed.clone().count().max(2) - 1;
    observed.map(|value| (value - mean).powi(2)).sum::<f64>() / degrees_of_freedom as f64
}
