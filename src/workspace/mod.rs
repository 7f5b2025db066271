//! The state of one page's worker: a table, the fit on it, and snapshots of that fit for the view that the page asks for.

mod alignment;
mod decode;
mod exports;
mod new_rows;
mod plot;
mod projection_line;
mod scene;
mod selection;
mod snapshot;
mod state;
mod view_request;

pub use alignment::PreviousEmbedding;
#[cfg(test)]
pub use exports::{ExportCapabilities, TableRequest};
pub use scene::Scene;
#[cfg(test)]
pub use snapshot::Snapshot;
pub use state::Workspace;
pub use view_request::ViewRequest;
