//! The algorithms, on plain matrices with one row per sample.
//!
//! Each has a parameter struct whose `fit` returns a typed model:
//!
//! ```
//! use eigenlens::Matrix;
//! use eigenlens::algorithms::decomposition::PcaParams;
//!
//! let samples = Matrix::from_row_slice(4, 2, &[-2.0, 0.0, 2.0, 0.0, 0.0, -1.0, 0.0, 1.0]);
//! let pca = PcaParams { component_count: 1, whiten: false }.fit(&samples)?;
//! assert!((pca.explained_variance_ratio()[0] - 0.8).abs() < 1e-12);
//! # Ok::<(), eigenlens::Error>(())
//! ```

pub mod decomposition;
pub mod kernel;
pub mod manifold;
pub(crate) mod metrics;
pub mod neighbors;
pub mod neural;
pub(crate) mod samples;
pub(crate) mod validation;
