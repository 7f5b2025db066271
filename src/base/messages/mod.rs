//! Every warning and note, as data. Only `Display` turns one into English.

mod format;
mod layout;
mod message;
mod metadata;
mod structured;
mod values;

pub use format::FormatMessage;
pub use layout::{LayoutMessage, OrientationEvidence};
pub use message::{Message, SimilarityKind};
pub use metadata::{MetadataError, MetadataMessage};
pub use structured::StructuredMessage;
pub use values::{Conversion, ExclusionReason, ValueMessage};
