//! Deterministic cost accounting for long computations, which are `async` so that they can be suspended.
//!
//! A cost is a count of operations times their typical duration in wasm, in seconds. No clock is read, so a computation
//! takes the same route and is suspended at the same points on every machine.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

pub const NANOSECOND: f64 = 1e-9;

#[derive(Default)]
pub struct WorkMeter {
    total_cost: Cell<f64>,
    /// The total cost at which `add_cost` suspends its caller.
    suspend_at: Cell<f64>,
}

impl WorkMeter {
    pub fn get_total_cost(&self) -> f64 {
        self.total_cost.get()
    }

    /// Records `cost`, and suspends the caller while the limit that was given to `resume` is exhausted.
    pub fn add_cost(&self, cost: f64) -> impl Future<Output = ()> {
        self.total_cost.update(|total| total + cost);
        poll_fn(|_| if self.total_cost.get() < self.suspend_at.get() { Poll::Ready(()) } else { Poll::Pending })
    }

    /// Runs `computation` until it returns, or until it has recorded `max_cost` more on this meter.
    pub fn resume<T>(&self, computation: Pin<&mut (impl Future<Output = T> + ?Sized)>, max_cost: f64) -> Poll<T> {
        self.suspend_at.set(self.total_cost.get() + max_cost);
        computation.poll(&mut Context::from_waker(Waker::noop()))
    }

    /// Runs `computation` on a new meter, without suspending it.
    pub fn run_to_completion<T>(computation: impl AsyncFnOnce(&Self) -> T) -> T {
        let meter = Self::default();
        match meter.resume(pin!(computation(&meter)), f64::INFINITY) {
            Poll::Ready(output) => output,
            Poll::Pending => unreachable!("a finite cost cannot exhaust an infinite limit"),
        }
    }
}
