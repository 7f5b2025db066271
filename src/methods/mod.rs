//! One short recipe per method, and the one list that registers them.

pub mod autoencoder;
pub mod cca;
pub mod coordinates;
pub mod cur;
pub mod data_profile;
pub mod gha;
pub mod ica;
pub mod isomap;
pub mod kda;
pub mod kpca;
pub mod lda;
pub mod linear_autoencoder;
pub mod lle;
pub mod mds;
pub mod memory;
pub mod method;
pub mod model;
pub mod oja;
pub mod oja_subspace;
pub mod online_pca;
pub mod pca;
pub mod principal_curve;
pub mod rayleigh;
pub mod refinement;
pub mod shared_python;
pub mod smacof;
pub mod svd;
pub mod tsne;
pub mod umap;

use crate::base::{Error, Result};

/// In the order of the page's menu.
pub static ALL: &[&Method] = &[
    &pca::METHOD,
    &svd::METHOD,
    &cur::METHOD,
    &lda::METHOD,
    &cca::METHOD,
    &ica::METHOD,
    &oja::METHOD,
    &gha::METHOD,
    &oja_subspace::METHOD,
    &rayleigh::METHOD,
    &linear_autoencoder::METHOD,
    &autoencoder::METHOD,
    &kpca::METHOD,
    &kda::METHOD,
    &mds::METHOD,
    &smacof::METHOD,
    &lle::METHOD,
    &isomap::METHOD,
    &principal_curve::METHOD,
    &tsne::METHOD,
    &umap::METHOD,
    &coordinates::METHOD,
];

/// The methods that a comparison starts with, where they apply.
pub const SHORTLIST: [&str; 9] = ["pca", "lda", "kpca", "mds", "smacof", "lle", "isomap", "tsne", "umap"];

pub fn find(id: &str) -> Result<&'static Method> {
    let known = || ALL.iter().map(|method| method.id).collect::<Vec<_>>().join(", ");
    ALL.iter().copied().find(|method| method.id == id).ok_or_else(|| Error::Unknown {
        what: "method",
        name: id.into(),
        known: known(),
    })
}

pub fn catalogue(profile: &DataProfile) -> Vec<MethodInfo> {
    ALL.iter().map(|method| method.info(profile)).collect()
}
pub mod legacy;
pub mod shared_params;
pub use data_profile::DataProfile;
pub use memory::MemoryCost;
pub(crate) use method::{FitFn, plan};
pub use method::{Method, MethodInfo, Requirement};
pub mod axis_label;
pub use axis_label::{AxisLabel, AxisStatistic};
