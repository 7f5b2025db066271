//! The SMACOF iteration in double precision, over all pairs of rows.

use std::rc::Rc;

use crate::algorithms::manifold::progressive::compute_final_estimate;
use crate::algorithms::manifold::smacof::guttman::CondensedDistances;
use crate::algorithms::manifold::smacof::model::{Smacof, SmacofParams, has_converged};
use crate::algorithms::manifold::{ClassicalMds, MdsInput};
use crate::base::{Message, Result};
use crate::linalg::{self, Matrix};

/// Clones share the distances.
#[derive(Clone)]
pub(crate) struct SmacofSolver {
    distances: Rc<CondensedDistances>,
    estimate: Smacof,
    /// The Guttman transform of the estimate, which comes from the same pass over the pairs as its stress.
    next_embedding: Matrix,
}

impl SmacofSolver {
    /// The row count of `input` must be at most `SmacofParams::MAX_EXACT_ROW_COUNT`, and pass `check_row_count`.
    pub fn start(params: &SmacofParams, input: &MdsInput) -> Result<Self> {
        let (initial, _) = compute_final_estimate(async |meter, publish| {
            ClassicalMds::solve(input, params.get_initialization_params(), meter, publish).await
        })?;
        let distances = CondensedDistances::new(input.distances.compute_full_matrix()?, params.nonmetric);
        let (next_embedding, stress) = distances.compute_guttman_transform(&initial.embedding);
        Ok(Self {
            distances: Rc::new(distances),
            estimate: Smacof::new(initial.embedding, vec![stress]),
            next_embedding,
        })
    }

    pub fn get_estimate(&self) -> &Smacof {
        &self.estimate
    }

    /// Replaces the estimate by its Guttman transform. Returns whether the fit has converged.
    pub fn apply_update(&mut self) -> bool {
        let previous_stress = self.estimate.stress();
        let (transformed, stress) = self.distances.compute_guttman_transform(&self.next_embedding);
        // Only rounding error can increase the stress, and then the fit has converged.
        if stress < previous_stress {
            self.estimate.embedding = std::mem::replace(&mut self.next_embedding, transformed);
            linalg::apply_sign_rule(&mut self.estimate.embedding);
        }
        self.estimate.stress_history.push(stress.min(previous_stress));
        has_converged(previous_stress, stress)
    }

    /// Applies updates until the fit converges, or else `SmacofParams::MAX_UPDATE_COUNT` of them and adds a warning.
    pub(super) fn run_to_convergence(mut self) -> Smacof {
        for _ in 0..SmacofParams::MAX_UPDATE_COUNT {
            if self.apply_update() {
                return self.estimate;
            }
        }
        self.estimate.warnings.push(Message::SmacofNotConverged { update_count: SmacofParams::MAX_UPDATE_COUNT });
        self.estimate
    }
}
