//! Methods that learn from samples by gradient or Hebbian updates, without a covariance matrix.
//!
//! The Hebbian rules, Rayleigh quotient ascent and the linear autoencoder all approximate PCA, and return an
//! [`OnlinePca`]. The [`Autoencoder`] is nonlinear.

mod adam;
mod autoencoder;
mod batch_sampler;
mod graph_ordering;
mod hebbian;
mod linear_autoencoder;
mod network;
mod online_pca;
mod pca_baseline;
mod rayleigh;
mod trainer;
mod training_data;

pub use autoencoder::{Autoencoder, AutoencoderParams};
pub(crate) use hebbian::HebbianLearner;
pub use hebbian::{HebbianParams, HebbianRule};
pub(crate) use linear_autoencoder::LinearAutoencoderLearner;
pub use linear_autoencoder::LinearAutoencoderParams;
pub(crate) use network::Network;
pub use online_pca::OnlinePca;
pub(crate) use online_pca::{LinearLearner, UpdateRule, WeightUpdate};
pub(crate) use pca_baseline::{AnglesToPca, PcaBaseline};
pub(crate) use rayleigh::RayleighAscent;
pub use rayleigh::RayleighParams;
pub(crate) use trainer::Trainer;
