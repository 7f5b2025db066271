//! A method applied to a table: validating the request, stepping the model, and reporting its result.

mod axis_diagnostics;
mod dominance;
mod fitted_method;
mod reduction;
mod scoring;
mod timeline;
mod transform;
mod validated_request;

pub use fitted_method::Fit;
pub use reduction::{Reduction, reduce};
pub use timeline::Progress;
pub(crate) use validated_request::ValidatedRequest;
