//! The principal components of preprocessed features.

use crate::algorithms::decomposition::pca::compute_principal_components;
use crate::base::Result;
use crate::linalg::Eigenpairs;
use crate::preprocessing::Features;

impl Features {
    pub fn compute_principal_components(&self, count: usize) -> Result<Eigenpairs> {
        compute_principal_components(&self.centered, count, &self.rounding_errors())
    }
}
