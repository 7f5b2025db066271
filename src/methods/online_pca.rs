//! The model of every linear learning rule: a learner, and the history of its distance to PCA.

use std::rc::Rc;

use crate::algorithms::neural::{AnglesToPca, LinearLearner, PcaBaseline, WeightUpdate};
use crate::base::{Message, Result};
use crate::diagnostics::reconstruction::Reconstructor;
use crate::diagnostics::{DiagnosticContext, Emphasis, LazyDiagnostic, learning, worked_example};
use crate::linalg::Matrix;
use crate::methods::AxisLabel;
use crate::methods::model::{InverseTransform, IterationLimits, Iterative, Loadings, Model, Reconstruct, Transform};
use crate::preprocessing::PreparedData;

/// A finished fit that is more degrees from PCA than this gives a warning.
const MAX_CONVERGED_ANGLE: f64 = 2.0;

/// What differs between the learners in how they are displayed.
pub(crate) trait LearnerDisplay: LinearLearner + Clone + 'static {
    /// The playback rate of the animation.
    const STEPS_PER_SECOND: f64;

    /// Returns the diagnostic that only this learner has, if any.
    fn create_diagnostic<'a>(
        &'a self,
        _context: &'a DiagnosticContext,
        _centered: &'a Matrix,
    ) -> Option<LazyDiagnostic<'a>> {
        None
    }

    /// Returns the overlay that only this learner has, if any.
    fn create_overlay<'a>(
        &'a self,
        _context: &'a DiagnosticContext,
        _centered: &'a Matrix,
    ) -> Option<LazyDiagnostic<'a>> {
        None
    }
}

#[derive(Clone)]
pub(crate) struct OnlinePcaModel<L> {
    data: Rc<PreparedData>,
    baseline: Rc<PcaBaseline>,
    learner: L,
    is_finished: bool,
    /// Both histories have an entry for the initial weights, and one per step.
    angle_history: Vec<AnglesToPca>,
    error_history: Vec<f64>,
}

impl<L: LearnerDisplay> OnlinePcaModel<L> {
    /// `create_learner` receives the centered rows, and `component_count` limited to their numerical rank.
    pub fn new(
        data: &Rc<PreparedData>,
        component_count: usize,
        seed: u64,
        create_learner: impl FnOnce(&Matrix, usize) -> L,
    ) -> Result<Self> {
        let features = data.expect_features();
        let baseline = PcaBaseline::fit(&features.centered, &features.rounding_errors(), component_count, seed)?;
        let mut model = Self {
            data: data.clone(),
            learner: create_learner(&features.centered, baseline.get_component_count()),
            baseline: Rc::new(baseline),
            is_finished: false,
            angle_history: Vec::new(),
            error_history: Vec::new(),
        };
        model.record_progress()?;
        Ok(model)
    }

    /// Returns the last update, or the first one if no step has been taken, and the weights after it.
    fn get_displayed_update(&self) -> Result<(WeightUpdate, Matrix)> {
        let mut learner = self.learner.clone();
        if learner.get_last_update().is_none() {
            learner.step(&self.data.expect_features().centered, 0)?;
        }
        let update = learner.get_last_update().expect("every step makes an update");
        Ok((update.clone(), learner.get_linear_map().encoder))
    }

    fn record_progress(&mut self) -> Result<()> {
        let map = self.learner.get_linear_map();
        self.angle_history.push(self.baseline.compute_angles(&map.decoder)?);
        let reconstructed = map.reconstruct(&self.baseline.evaluation_rows, map.rank());
        self.error_history.push(self.baseline.compute_error(&reconstructed));
        Ok(())
    }
}

impl<L: LearnerDisplay> Model for OnlinePcaModel<L> {
    fn get_coordinates(&self) -> Matrix {
        self.transform(&self.data.expect_features().centered)
    }

    fn list_axes(&self) -> Vec<AxisLabel> {
        AxisLabel::list_numbered("Neuron ", self.baseline.get_component_count())
    }

    fn list_diagnostics<'a>(&'a self, context: &'a DiagnosticContext) -> Vec<LazyDiagnostic<'a>> {
        let features = self.data.expect_features();
        let mut diagnostics = vec![
            learning::create_weight_overlay(context, features, &self.learner, &self.baseline),
            learning::create_angle_chart(&self.angle_history),
            learning::create_error_chart(&self.baseline, &self.error_history),
        ];
        diagnostics.extend(self.learner.create_diagnostic(context, &features.centered));
        diagnostics.extend(self.learner.create_overlay(context, &features.centered));
        let rank = self.baseline.get_component_count();
        let reconstruct_points = move |points: &Matrix| self.reconstruct(points, rank);
        let reconstructor =
            Reconstructor::new(&self.data, context, format!("m = {rank}"), Emphasis::Result, reconstruct_points);
        diagnostics.extend(reconstructor.list_diagnostics(false));
        let step_count = self.error_history.len() - 1;
        let get_update = Box::new(|| self.get_displayed_update());
        diagnostics.extend(worked_example::learning::list_diagnostics(
            context,
            &self.data,
            &self.learner,
            step_count,
            get_update,
        ));
        diagnostics
    }

    fn list_warnings(&self) -> Vec<Message> {
        let current_angles = &self.angle_history[self.angle_history.len() - 1];
        let degrees = current_angles.get_max_angle(self.learner.converges_to_axes());
        if self.is_finished && degrees > MAX_CONVERGED_ANGLE {
            vec![Message::LearnerNotConverged { degrees }]
        } else {
            Vec::new()
        }
    }

    fn as_iterative(&mut self) -> Option<&mut dyn Iterative> {
        Some(self)
    }

    fn as_transform(&self) -> Option<&dyn Transform> {
        Some(self)
    }

    fn as_inverse_transform(&self) -> Option<&dyn InverseTransform> {
        Some(self)
    }

    fn as_reconstruct(&self) -> Option<&dyn Reconstruct> {
        Some(self)
    }

    fn as_loadings(&self) -> Option<&dyn Loadings> {
        Some(self)
    }
}

impl<L: LearnerDisplay> Iterative for OnlinePcaModel<L> {
    fn get_iteration_limits(&self) -> IterationLimits {
        IterationLimits { max_step_count: self.learner.get_max_step_count(), steps_per_second: L::STEPS_PER_SECOND }
    }

    fn step(&mut self, iteration: usize) -> Result<bool> {
        self.is_finished = self.learner.step(&self.data.expect_features().centered, iteration)?;
        self.record_progress()?;
        Ok(self.is_finished)
    }
}

impl<L: LearnerDisplay> Transform for OnlinePcaModel<L> {
    fn transform(&self, points: &Matrix) -> Matrix {
        self.learner.get_linear_map().normalize_signs().transform(points)
    }
}

impl<L: LearnerDisplay> InverseTransform for OnlinePcaModel<L> {
    fn inverse_transform(&self, coordinates: &Matrix) -> Matrix {
        self.learner.get_linear_map().normalize_signs().inverse_transform(coordinates)
    }
}

impl<L: LearnerDisplay> Reconstruct for OnlinePcaModel<L> {
    fn reconstruct(&self, points: &Matrix, rank: usize) -> Result<Matrix> {
        Ok(self.learner.get_linear_map().reconstruct(points, rank))
    }
}

impl<L: LearnerDisplay> Loadings for OnlinePcaModel<L> {
    fn get_loadings(&self) -> Matrix {
        self.learner.get_linear_map().normalize_signs().encoder
    }
}
