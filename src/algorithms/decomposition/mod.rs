//! Linear decompositions: PCA, truncated SVD, CUR, LDA, CCA and ICA.
//!
//! Every `fit` takes one row per sample and one column per feature, and does not scale the features.

pub(crate) mod cca;
pub(crate) mod classes;
pub(crate) mod cur;
pub(crate) mod ica;
pub(crate) mod lda;
pub(crate) mod linear_map;
pub(crate) mod pca;
pub(crate) mod rank_cache;
pub(crate) mod truncated_svd;

pub use cca::{Cca, CcaParams};
pub use classes::Classes;
pub use cur::{Cur, CurParams, MiddleMatrix};
pub use ica::{Ica, IcaParams};
pub use lda::{Lda, LdaParams};
pub use pca::{Pca, PcaParams};
pub use truncated_svd::{TruncatedSvd, TruncatedSvdParams};
