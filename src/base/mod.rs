//! What every other layer needs: errors, warnings, number formats, seeded random numbers and cost accounting.

pub mod approximation;
pub mod error;
pub mod format;
pub mod median;
pub mod messages;
pub mod number_parsing;
pub mod random;
pub mod sorting;
pub mod work_meter;

pub use approximation::Approximation;
pub use error::{Error, Result};
pub use messages::{
    Conversion, ExclusionReason, FormatMessage, LayoutMessage, Message, MetadataError, MetadataMessage,
    OrientationEvidence, SimilarityKind, StructuredMessage, ValueMessage,
};
