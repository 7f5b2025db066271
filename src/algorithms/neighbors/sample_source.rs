//! The input of the algorithms that search for neighbors.

use std::rc::Rc;

use crate::algorithms::neighbors::{KnnResult, Metric};
use crate::algorithms::samples::CenteredSamples;
use crate::base::Result;
use crate::linalg::Matrix;

/// Samples that can be searched for neighbors. Through this trait, a caller supplies its own row names and cache.
pub(crate) trait SampleSource {
    /// Returns samples by features, with zero column means.
    fn get_centered_samples(&self) -> &Matrix;

    /// Returns the column means that centering subtracted.
    fn get_column_means(&self) -> Vec<f64>;

    /// Returns the name of `row` in error messages.
    fn get_sample_name(&self, row: usize) -> String;

    /// Returns the result of `KnnResult::search`, or a cached one that is equivalent.
    fn find_nearest_neighbors(&self, metric: Metric, neighbor_count: usize, seed: u64) -> Result<Rc<KnnResult>>;
}

impl SampleSource for CenteredSamples {
    fn get_centered_samples(&self) -> &Matrix {
        &self.values
    }

    fn get_column_means(&self) -> Vec<f64> {
        self.mean.clone()
    }

    fn get_sample_name(&self, row: usize) -> String {
        format_row_number(row)
    }

    fn find_nearest_neighbors(&self, metric: Metric, neighbor_count: usize, seed: u64) -> Result<Rc<KnnResult>> {
        KnnResult::search(self, metric, neighbor_count, seed).map(Rc::new)
    }
}

/// Returns the name of an unnamed `row` in error messages, counted from 1.
pub(crate) fn format_row_number(row: usize) -> String {
    format!("Row {}", row + 1)
}
