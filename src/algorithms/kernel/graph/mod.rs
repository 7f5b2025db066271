//! Kernel PCA with the kernels that are defined on the neighbor graph, and not by a formula of two points.

mod components;
mod diffusion;
mod geodesic;
mod graph_pca;
mod kernel_graph;
mod local_average;

pub(crate) use components::GraphComponents;
pub use graph_pca::{GraphKernelPca, GraphKernelPcaParams};
pub use kernel_graph::GraphKernelKind;
pub(crate) use kernel_graph::{GraphKernel, KernelGraph, get_max_component_count};
pub(crate) use local_average::MAX_PREIMAGE_ROW_COUNT;
