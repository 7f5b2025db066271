//! Kernel PCA and kernel LDA.
//!
//! Both start from `components::KernelComponents`, which has four solvers: a pivoted Cholesky factor, the full kernel
//! matrix in double or in single precision, and sampled columns of the kernel matrix. The kernels on the neighbor graph
//! have their own solvers, in `graph`.

pub(crate) mod any_kernel;
pub(crate) mod cholesky;
pub(crate) mod components;
pub(crate) mod eigendecomposition;
pub(crate) mod function;
pub(crate) mod graph;
pub(crate) mod implicit_matrix;
pub(crate) mod kernel_lda;
pub(crate) mod kernel_pca;
pub(crate) mod matrix_f32;
pub(crate) mod preimage;
pub(crate) mod tuning;

pub use function::{Kernel, KernelKind};
pub use graph::{GraphKernelKind, GraphKernelPca, GraphKernelPcaParams};
pub use kernel_lda::{KernelLda, KernelLdaParams};
pub use kernel_pca::{KernelPca, KernelPcaParams};
