//! Statistics of an embedding that do not depend on the method that computed it.

pub(crate) mod class_separation;
pub(crate) mod control_limits;
pub(crate) mod distortion;
pub(crate) mod input_distances;
pub(crate) mod intrinsic_dimension;
pub(crate) mod rank_correlation;
pub(crate) mod scores;

pub use scores::Scores;
