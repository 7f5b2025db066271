//! How an estimate differs from the exact result.

use crate::base::Message;

/// Refinement continues until the measured error is below this.
pub const MAX_ERROR: f64 = 0.05;

#[derive(Clone, Debug)]
pub struct Approximation {
    /// What was approximated.
    pub description: Message,
    /// The Procrustes distance to the exact coordinates, as measured; `None` if it has not been measured.
    pub error: Option<f64>,
}

impl Approximation {
    /// `is_final` is false while refinement continues.
    pub fn to_warning(&self, is_final: bool) -> Message {
        Message::Approximation { description: Box::new(self.description.clone()), error: self.error, is_final }
    }
}
