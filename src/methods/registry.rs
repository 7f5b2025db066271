//! The list of all methods.

use crate::base::{Error, Result};
use crate::methods::{
    DataProfile, Method, MethodInfo, autoencoder, cca, coordinates, cur, gha, ica, isomap, kda, kpca, lda,
    linear_autoencoder, lle, mds, oja, oja_subspace, pca, principal_curve, rayleigh, smacof, svd, tsne, umap,
};

/// In the order of the page's menu.
pub static METHODS: &[&Method] = &[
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

/// The methods that a comparison includes by default, where they apply.
const DEFAULT_COMPARISON_IDS: [&str; 9] = ["pca", "lda", "kpca", "mds", "smacof", "lle", "isomap", "tsne", "umap"];

pub fn find_method(id: &str) -> Result<&'static Method> {
    METHODS.iter().copied().find(|method| method.id == id).ok_or_else(|| Error::UnknownName {
        kind: "method",
        name: id.into(),
        valid_names: METHODS.iter().map(|method| method.id).collect::<Vec<_>>().join(", "),
    })
}

/// Describes every method for data with this `profile`, without its parameters.
pub fn list_methods_for_profile(profile: &DataProfile) -> Vec<MethodInfo> {
    let describe = |method: &&Method| MethodInfo {
        id: method.id,
        name: method.name,
        family: method.family,
        explanation: method.explanation,
        inputs: method.inputs.to_vec(),
        requirements: method.list_requirements(profile),
        params: Vec::new(),
        presets: method.presets.to_vec(),
        unavailable: method.check_requirements(profile).err().map(|error| error.to_string()),
        shortlisted: DEFAULT_COMPARISON_IDS.contains(&method.id),
    };
    METHODS.iter().map(describe).collect()
}

/// Describes every method, with its parameters' ranges and defaults for a typical table.
pub fn list_methods() -> Vec<MethodInfo> {
    let profile = DataProfile::typical();
    let add_params =
        |(info, method): (MethodInfo, &&Method)| MethodInfo { params: method.list_params(&profile), ..info };
    list_methods_for_profile(&profile).into_iter().zip(METHODS).map(add_params).collect()
}
