//! Embeddings that preserve distances or neighborhoods, and principal curves.

pub(crate) mod affinities;
pub(crate) mod barnes_hut;
pub(crate) mod classical_mds;
pub(crate) mod edge_weights;
pub(crate) mod embedding;
pub(crate) mod grid_spline;
pub(crate) mod isomap;
pub(crate) mod lle;
pub(crate) mod mds_input;
pub(crate) mod principal_curve;
pub(crate) mod progressive;
pub(crate) mod smacof;
pub(crate) mod stress;
pub(crate) mod tsne;
pub(crate) mod umap;
pub(crate) mod umap_kernel;

pub(crate) use classical_mds::embed_from_landmarks;
pub use classical_mds::{ClassicalMds, ClassicalMdsParams};
pub use embedding::Initialization;
pub use isomap::{Isomap, IsomapParams};
pub use lle::{Lle, LleParams};
pub(crate) use mds_input::MdsInput;
pub use principal_curve::{CurveInitialization, PrincipalCurve, PrincipalCurveParams};
pub use smacof::{Smacof, SmacofParams};
pub use tsne::{Tsne, TsneParams};
pub use umap::{Umap, UmapParams};
