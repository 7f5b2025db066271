//! Prepared data as the input of the neighbor searches and of multidimensional scaling, with the kNN cache.

use std::rc::Rc;

use crate::algorithms::manifold::MdsInput;
use crate::algorithms::neighbors::{Distances, KnnResult, Metric, SampleSource};
use crate::base::Result;
use crate::linalg::Matrix;
use crate::preprocessing::{Input, PreparedData};

impl PreparedData {
    /// Returns each row's `neighbor_count` nearest neighbors. The latest result is cached, so another method, or a
    /// smaller `neighbor_count` after an exact search, needs no new search. `seed` affects only an approximate search.
    pub(crate) fn find_neighbors(&self, metric: Metric, neighbor_count: usize, seed: u64) -> Result<Rc<KnnResult>> {
        if let Some(cached) = self.cache.neighbors.borrow().as_ref()
            && cached.is_reusable_for(metric, neighbor_count, seed)
        {
            return Ok(cached.clone());
        }
        let neighbors = Rc::new(KnnResult::search(self, metric, neighbor_count, seed)?);
        self.cache.neighbors.replace(Some(neighbors.clone()));
        Ok(neighbors)
    }

    /// Returns the distances between the rows. `metric` applies only to features: documents are compared by the
    /// Euclidean distance between their tf-idf weights.
    pub(crate) fn get_distances(&self, metric: Metric) -> Result<Distances> {
        match &self.input {
            Input::Distances(matrix) => Ok(Distances::Precomputed(matrix.clone())),
            Input::Documents(documents) => Ok(Distances::SparseRows(documents.weights.clone())),
            Input::Features(_) => Distances::from_samples(self, metric),
        }
    }

    pub(crate) fn get_mds_input(&self, metric: Metric) -> Result<MdsInput> {
        let rounding_errors = self.features().map(|features| features.rounding_errors()).unwrap_or_default();
        Ok(MdsInput { distances: self.get_distances(metric)?, rounding_errors })
    }
}

/// Only for data whose input is `Input::Features`.
impl SampleSource for PreparedData {
    fn get_centered_samples(&self) -> &Matrix {
        &self.expect_features().centered
    }

    fn get_column_means(&self) -> Vec<f64> {
        self.expect_features().means()
    }

    fn get_sample_name(&self, row: usize) -> String {
        self.row_name(row)
    }

    fn find_nearest_neighbors(&self, metric: Metric, neighbor_count: usize, seed: u64) -> Result<Rc<KnnResult>> {
        self.find_neighbors(metric, neighbor_count, seed)
    }
}
