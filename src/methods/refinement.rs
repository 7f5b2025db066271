//! A fit that returns its best estimate within the time budget, and refines it in the steps of an iterative run.

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::Poll;

use crate::base::work_meter::WorkMeter;
use crate::base::{Approximation, Message, Result};
use crate::diagnostics::{DiagnosticContext, LazyDiagnostic};
use crate::linalg::Matrix;
use crate::methods::AxisLabel;
use crate::methods::model::{
    ExplainedVariance, Invariance, InverseTransform, IterationLimits, Iterative, Loadings, Model, NestedAxes,
    PythonExport, Reconstruct, Spectrum, Transform,
};

/// The cost after which the first estimate is returned, in seconds.
const INITIAL_COST: f64 = 1.5;
const STEP_COST: f64 = 0.5;
/// Solvers limit their own cost to less than this many steps. The last step runs whatever remains.
const MAX_STEP_COUNT: usize = 360;

#[derive(Clone)]
struct Estimate {
    model: Rc<dyn Model>,
    approximation: Option<Approximation>,
    is_final: bool,
}

/// What a solver records its cost on, and publishes its estimates to.
#[derive(Default)]
pub struct SolverContext {
    pub meter: WorkMeter,
    estimate: RefCell<Option<Estimate>>,
}

impl SolverContext {
    /// Replaces the current estimate by the closed-form `model`. `approximation` is `None` if it is exact.
    pub fn publish_estimate(&self, model: impl Model + 'static, approximation: Option<Approximation>) {
        self.estimate.replace(Some(Estimate { model: Rc::new(model), approximation, is_final: false }));
    }
}

/// The state that all checkpoints of one run share. Replay reads `history`, so no checkpoint copies the solver.
struct SharedState {
    context: Rc<SolverContext>,
    solver: Pin<Box<dyn Future<Output = Result<()>>>>,
    /// The result of each step so far. The solver is not resumed after a final estimate or an error.
    history: Vec<Result<Estimate>>,
}

impl SharedState {
    /// Resumes the solver for `max_cost`, and for as long as it has published nothing.
    fn resume_solver(&mut self, max_cost: f64) -> Result<Estimate> {
        loop {
            let status = self.context.meter.resume(self.solver.as_mut(), max_cost)?;
            match (status, self.context.estimate.borrow().clone()) {
                (status, Some(estimate)) => return Ok(Estimate { is_final: status.is_ready(), ..estimate }),
                (Poll::Pending, None) => {}
                (Poll::Ready(()), None) => unreachable!("the solver returned without publishing an estimate"),
            }
        }
    }
}

#[derive(Clone)]
pub struct Refinement {
    estimate: Estimate,
    /// `None` if the solver finished within `INITIAL_COST`, which makes the run closed-form.
    shared: Option<Rc<RefCell<SharedState>>>,
}

impl Refinement {
    /// `solver` must publish at least one estimate before it returns `Ok`.
    pub fn start(solver: impl AsyncFnOnce(&SolverContext) -> Result<()> + 'static) -> Result<Self> {
        let context = Rc::new(SolverContext::default());
        let solver_context = context.clone();
        let solver = Box::pin(async move { solver(&solver_context).await });
        let mut shared = SharedState { context, solver, history: Vec::new() };
        let estimate = shared.resume_solver(INITIAL_COST)?;
        Ok(Self { shared: (!estimate.is_final).then(|| Rc::new(RefCell::new(shared))), estimate })
    }
}

impl Iterative for Refinement {
    fn get_iteration_limits(&self) -> IterationLimits {
        IterationLimits { max_step_count: MAX_STEP_COUNT, steps_per_second: 30.0 }
    }

    fn step(&mut self, iteration: usize) -> Result<bool> {
        let Some(mut shared) = self.shared.as_ref().map(|shared| shared.borrow_mut()) else { return Ok(true) };
        if iteration == shared.history.len() {
            let result = shared.resume_solver(if iteration + 1 < MAX_STEP_COUNT { STEP_COST } else { f64::INFINITY });
            shared.history.push(result);
        }
        self.estimate = shared.history[iteration].clone()?;
        Ok(self.estimate.is_final)
    }
}

/// Apart from its steps and its error, it is the current estimate.
impl Model for Refinement {
    fn as_iterative(&mut self) -> Option<&mut dyn Iterative> {
        if self.shared.is_some() { Some(self) } else { None }
    }

    fn list_warnings(&self) -> Vec<Message> {
        let Estimate { model, approximation, is_final } = &self.estimate;
        let mut warnings = model.list_warnings();
        warnings.extend(approximation.as_ref().map(|approximation| approximation.to_warning(*is_final)));
        warnings
    }

    fn list_diagnostics<'a>(&'a self, context: &'a DiagnosticContext) -> Vec<LazyDiagnostic<'a>> {
        self.estimate.model.list_diagnostics(context)
    }

    fn get_coordinates(&self) -> Matrix {
        self.estimate.model.get_coordinates()
    }

    fn list_axes(&self) -> Vec<AxisLabel> {
        self.estimate.model.list_axes()
    }

    fn get_invariance(&self) -> Invariance {
        self.estimate.model.get_invariance()
    }

    fn as_transform(&self) -> Option<&dyn Transform> {
        self.estimate.model.as_transform()
    }

    fn as_inverse_transform(&self) -> Option<&dyn InverseTransform> {
        self.estimate.model.as_inverse_transform()
    }

    fn as_reconstruct(&self) -> Option<&dyn Reconstruct> {
        self.estimate.model.as_reconstruct()
    }

    fn as_loadings(&self) -> Option<&dyn Loadings> {
        self.estimate.model.as_loadings()
    }

    fn as_explained_variance(&self) -> Option<&dyn ExplainedVariance> {
        self.estimate.model.as_explained_variance()
    }

    fn as_spectrum(&self) -> Option<&dyn Spectrum> {
        self.estimate.model.as_spectrum()
    }

    /// A fit that needs refinement is too slow to repeat.
    fn as_nested_axes(&self) -> Option<&dyn NestedAxes> {
        self.estimate.model.as_nested_axes().filter(|_| self.shared.is_none())
    }

    fn as_python_export(&self) -> Option<&dyn PythonExport> {
        self.estimate.model.as_python_export()
    }
}
