//! The core's tests. They are compiled inside the crate, so that they can use its private modules.

mod contract;
mod datasets;
mod degenerate_inputs;
mod exports;
mod files;
mod formats;
mod interactive_tools;
mod kpca;
mod large_inputs;
mod layers;
mod learning;
mod limits;
mod linalg;
mod linear;
mod manifolds;
mod neighbor_embeddings;
mod orientation;
mod parameters;
mod pca;
mod preparation;
mod quality;
mod reader;
mod support;
mod workspace;
