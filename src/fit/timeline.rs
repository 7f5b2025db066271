//! Stepping an iterative model, and seeking to any step by replaying from a checkpoint.

use serde::Serialize;

use crate::base::{Message, Result};
use crate::fit::Fit;
use crate::methods::model::{IterationLimits, Model};

/// At this many checkpoints, every second one is dropped.
const MAX_CHECKPOINT_COUNT: usize = 16;

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    pub iteration: usize,
    /// The last step: the method's limit, until the run is known to end earlier.
    #[serde(rename = "last")]
    pub last_iteration: usize,
    #[serde(rename = "done")]
    pub is_done: bool,
    /// The playback rate of the animation, in steps per second.
    pub steps_per_second: f64,
}

#[derive(Clone, Copy)]
struct Termination {
    iteration: usize,
    has_converged: bool,
}

pub(super) struct Timeline {
    /// `None` for a closed-form method.
    limits: Option<IterationLimits>,
    iteration: usize,
    /// `None` until the last step has been taken once.
    termination: Option<Termination>,
    /// Entry i is the model as it was before step `i * checkpoint_interval`.
    checkpoints: Vec<Box<dyn Model>>,
    checkpoint_interval: usize,
}

impl Timeline {
    pub fn new(limits: Option<IterationLimits>) -> Self {
        let termination = limits.is_none().then_some(Termination { iteration: 0, has_converged: true });
        Self { limits, iteration: 0, termination, checkpoints: Vec::new(), checkpoint_interval: 1 }
    }

    /// Returns the termination, if the current step is the last.
    fn get_current_termination(&self) -> Option<Termination> {
        self.termination.filter(|termination| termination.iteration == self.iteration)
    }

    /// Returns a warning if the current step is the last, and the model has not converged.
    pub fn get_warning(&self) -> Option<Message> {
        (!self.get_current_termination()?.has_converged)
            .then_some(Message::StepLimitReached { step_count: self.iteration })
    }

    /// Stores a clone of `model` if the current step is the next one that is due a checkpoint.
    fn save_checkpoint_if_due(&mut self, model: &(dyn Model + 'static)) {
        if self.iteration != self.checkpoints.len() * self.checkpoint_interval {
            return;
        }
        if self.checkpoints.len() == MAX_CHECKPOINT_COUNT {
            self.checkpoints = self.checkpoints.drain(..).step_by(2).collect();
            self.checkpoint_interval *= 2;
        }
        self.checkpoints.push(dyn_clone::clone_box(model));
    }

    /// Moves to the last checkpoint at or before `target`, and returns its model, unless stepping from here is shorter.
    fn restore_checkpoint(&mut self, target: usize) -> Option<Box<dyn Model>> {
        let index = (target / self.checkpoint_interval).min(self.checkpoints.len().checked_sub(1)?);
        let iteration = index * self.checkpoint_interval;
        if (iteration..=target).contains(&self.iteration) {
            return None;
        }
        self.iteration = iteration;
        Some(self.checkpoints[index].clone())
    }
}

impl Fit {
    /// Whether the current step is the last.
    pub fn done(&self) -> bool {
        self.timeline.get_current_termination().is_some()
    }

    /// Returns `None` for a closed-form method.
    pub fn progress(&self) -> Option<Progress> {
        let limits = self.timeline.limits?;
        Some(Progress {
            iteration: self.timeline.iteration,
            last_iteration: self
                .timeline
                .termination
                .map_or(limits.max_step_count, |termination| termination.iteration),
            is_done: self.done(),
            steps_per_second: limits.steps_per_second,
        })
    }

    /// Takes one step, unless the fit is done.
    pub fn step(&mut self) -> Result<()> {
        let Some(progress) = self.progress().filter(|progress| !progress.is_done) else { return Ok(()) };
        // Without the initial checkpoint, `step_toward` could not seek backward.
        if self.timeline.checkpoints.is_empty() {
            self.timeline.save_checkpoint_if_due(&*self.model);
        }
        let model = self.model.as_iterative().expect("only an iterative model has iteration limits");
        let has_converged = model.step(self.timeline.iteration)?;
        self.timeline.iteration += 1;
        if has_converged || self.timeline.iteration == progress.last_iteration {
            self.timeline.termination = Some(Termination { iteration: self.timeline.iteration, has_converged });
        }
        Ok(())
    }

    /// Takes all remaining steps.
    pub fn finish(&mut self) -> Result<()> {
        while !self.done() {
            self.step()?;
        }
        Ok(())
    }

    /// Takes at most one step toward step `target`, from a checkpoint if that is nearer. Returns true once the fit is at
    /// `target` or done.
    pub fn step_toward(&mut self, target: usize) -> Result<bool> {
        if let Some(model) = self.timeline.restore_checkpoint(target) {
            self.model = model;
        }
        if self.timeline.iteration < target && !self.done() {
            self.timeline.save_checkpoint_if_due(&*self.model);
            self.step()?;
        }
        Ok(self.timeline.iteration == target || self.done())
    }
}
