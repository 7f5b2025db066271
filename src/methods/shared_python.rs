//! Python fragments that several methods export.

use crate::algorithms::decomposition::lda::Discriminant;
use crate::algorithms::kernel::GraphKernelKind;

/// Defines the distances `E` between the rows of `X`, and the boolean adjacency matrix `A` of their connected graph.
const NEIGHBOR_GRAPH_PYTHON: &str = r#"from scipy.linalg import eigh
from scipy.sparse import csgraph
from scipy.spatial.distance import cdist

E = cdist(X, X)
np.fill_diagonal(E, np.inf)
A = np.zeros(E.shape, dtype=bool)
np.put_along_axis(A, np.argsort(E, axis=1, kind="stable")[:, :neighbors], True, axis=1)
# Joins a disconnected graph at its closest points.
while (component := csgraph.connected_components(A, directed=False)[1]).any():
    A.flat[np.where(component[:, None] != component, E, np.inf).argmin()] = True
A = A | A.T
"#;

const GEODESIC_PYTHON: &str = r#"edges = csgraph.csgraph_from_dense(np.where(A, E, np.inf), null_value=np.inf)
K = np.exp(-gamma * csgraph.shortest_path(edges, method="D") ** 2)
K = K - K.mean(axis=0) - K.mean(axis=1, keepdims=True) + K.mean()
values, vectors = eigh(K, subset_by_index=[len(K) - dims, len(K) - 1])
Y = (vectors * np.sqrt(values))[:, ::-1]"#;

const DIFFUSION_PYTHON: &str = r#"# The centred exp(-t L) has the eigenvectors of L, without the constant one.
values, vectors = eigh(np.diag(A.sum(axis=1)) - A.astype(float), subset_by_index=[1, dims])
Y = vectors * np.exp(-t * values / 2)
# Equal rows get their mean score.
is_equal = cdist(X, X) == 0
Y = is_equal @ Y / is_equal.sum(axis=1, keepdims=True)"#;

/// Returns Python that computes the kernel principal components `Y` of `X`, with a graph kernel.
pub(crate) fn generate_graph_kernel_pca_python(kind: GraphKernelKind) -> String {
    let kernel_python = match kind {
        GraphKernelKind::Geodesic => GEODESIC_PYTHON,
        GraphKernelKind::Diffusion => DIFFUSION_PYTHON,
    };
    [NEIGHBOR_GRAPH_PYTHON, kernel_python].join("\n")
}

/// Returns Python that replaces `X` by its kernel principal components. The Python variable `count_variable` has
/// their number.
pub(crate) fn generate_kernel_pca_python(count_variable: &str) -> String {
    [
        "from sklearn.decomposition import KernelPCA",
        "from sklearn.metrics import pairwise_kernels",
        "K = pairwise_kernels(X, metric=kernel, filter_params=True, gamma=gamma, degree=degree, coef0=coef0)",
        r#"solver = "dense" if len(X) <= 3000 else "arpack""#,
        &format!(r#"X = KernelPCA({count_variable}, kernel="precomputed", eigen_solver=solver).fit_transform(K)"#),
    ]
    .join("\n")
}

/// Returns Python that fits `discriminant` on `X`, with the shrinkage that was applied.
pub(crate) fn generate_discriminant_python(discriminant: &Discriminant) -> String {
    format!("Y = fit_discriminant(X, classes, {}, dims)", discriminant.shrinkage)
}
