//! A fitted method as the rest of the crate sees it: the `Model` trait, and the capabilities that a model may declare.

use dyn_clone::DynClone;

use crate::algorithms::decomposition::rank_cache::{LowRank, RankCache};
use crate::base::{Message, Result};
use crate::diagnostics::{DiagnosticContext, LazyDiagnostic};
use crate::linalg::Matrix;
use crate::methods::AxisLabel;

/// A model declares a capability by implementing its trait and returning `Some(self)` from the matching `as_` method.
///
/// Models are cloned as checkpoints for the timeline, so they share their large fields.
pub trait Model: DynClone {
    /// Returns one row per prepared row, and one column per axis.
    fn get_coordinates(&self) -> Matrix;

    fn list_axes(&self) -> Vec<AxisLabel>;

    /// Lists every diagnostic. None is computed until it is built.
    fn list_diagnostics<'a>(&'a self, context: &'a DiagnosticContext) -> Vec<LazyDiagnostic<'a>>;

    fn list_warnings(&self) -> Vec<Message> {
        Vec::new()
    }

    fn get_invariance(&self) -> Invariance {
        Invariance::Sign
    }

    /// `None` for a closed-form method.
    fn as_iterative(&mut self) -> Option<&mut dyn Iterative> {
        None
    }

    fn as_transform(&self) -> Option<&dyn Transform> {
        None
    }

    fn as_inverse_transform(&self) -> Option<&dyn InverseTransform> {
        None
    }

    fn as_reconstruct(&self) -> Option<&dyn Reconstruct> {
        None
    }

    fn as_loadings(&self) -> Option<&dyn Loadings> {
        None
    }

    fn as_nested_axes(&self) -> Option<&dyn NestedAxes> {
        None
    }

    fn as_explained_variance(&self) -> Option<&dyn ExplainedVariance> {
        None
    }

    fn as_spectrum(&self) -> Option<&dyn Spectrum> {
        None
    }

    fn as_python_export(&self) -> Option<&dyn PythonExport> {
        None
    }
}

dyn_clone::clone_trait_object!(Model);

pub trait Iterative {
    fn get_iteration_limits(&self) -> IterationLimits;

    /// Takes step number `iteration`, counted from 0. Returns whether the fit has converged.
    fn step(&mut self, iteration: usize) -> Result<bool>;
}

pub trait Transform {
    /// Returns the coordinates of `points`, which are preprocessed like the training rows.
    fn transform(&self, points: &Matrix) -> Matrix;
}

pub trait InverseTransform {
    /// Returns the preprocessed points that have these `coordinates`.
    fn inverse_transform(&self, coordinates: &Matrix) -> Matrix;
}

pub trait Reconstruct {
    /// Returns the preprocessed `points` as reconstructed from `rank` components, or from all if there are fewer.
    fn reconstruct(&self, points: &Matrix, rank: usize) -> Result<Matrix>;
}

/// A linear projection.
pub trait Loadings {
    /// Returns features by axes.
    fn get_loadings(&self) -> Matrix;

    /// Returns the loadings of at least `min_count` components, or of all if there are fewer. Returns `None` if the model
    /// has no components beyond its axes.
    fn compute_leading_loadings(&self, _min_count: usize) -> Result<Option<Matrix>> {
        Ok(None)
    }
}

/// For a model whose leading axes do not depend on `dims`, and which can add further ones at about the cost of its fit.
pub trait NestedAxes {
    /// Returns a model with at least `min_count` axes, or with all if there are fewer.
    fn extend_axes(&self, min_count: usize) -> Result<Box<dyn Model>>;
}

/// Extends a model's axes by fitting it again.
pub(crate) type RefitCache = RankCache<Box<dyn Model>>;

impl LowRank for Box<dyn Model> {
    fn rank(&self) -> usize {
        self.list_axes().len()
    }
}

impl NestedAxes for RefitCache {
    fn extend_axes(&self, min_count: usize) -> Result<Box<dyn Model>> {
        Ok((*self.get_or_fit(min_count)?).clone())
    }
}

pub trait ExplainedVariance {
    /// Returns each axis's variance, or `None` if only its ratio is meaningful.
    fn get_explained_variance(&self) -> Option<Vec<f64>>;

    /// Returns each axis's fraction of the total.
    fn get_explained_variance_ratio(&self) -> Vec<f64>;
}

/// For a model whose chart shows only some of its eigenvalues.
pub trait Spectrum {
    /// Returns every eigenvalue that the fit computed, in descending order.
    fn list_eigenvalues(&self) -> Vec<f64>;
}

pub trait PythonExport {
    /// Returns Python that computes the coordinates `Y` with a library. It is given the preprocessed `X` (or the distances
    /// `D`, and any similarities `S`), its columns' `names`, the rows' `classes`, the functions in `export/helpers.py`, and
    /// each parameter by name.
    fn generate_python(&self) -> String;
}

/// The transformations of the coordinates that fit equally well, among which a display may choose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Invariance {
    Sign,
    Rotation,
}

#[derive(Clone, Copy, Debug)]
pub struct IterationLimits {
    pub max_step_count: usize,
    /// The playback rate of the animation.
    pub steps_per_second: f64,
}
