//! The neighbor graph of a graph kernel, with everything that does not depend on the kernel's decay rate.

use std::rc::Rc;

use crate::algorithms::kernel::graph::GraphComponents;
use crate::algorithms::kernel::graph::diffusion::{LaplacianSpectrum, MAX_DENSE_NODE_COUNT};
use crate::algorithms::kernel::graph::geodesic::{LandmarkDistances, MAX_EXACT_NODE_COUNT};
use crate::algorithms::kernel::graph::local_average::extend_from_anchors;
use crate::algorithms::neighbors::knn::MAX_TOTAL_NEIGHBOR_COUNT;
use crate::algorithms::neighbors::{AnchorGraph, Graph, Metric, SampleSource};
use crate::base::{Error, Message, Result};
use crate::linalg::Matrix;

/// The graph is undirected: it links two rows if either is among the other's nearest neighbors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GraphKernelKind {
    /// exp(-gamma d²), where d is the shortest-path distance. The default gamma is 1 / (2 × the mean of all d²).
    Geodesic,
    /// The matrix exponential exp(-t L), where L = D - A is the Laplacian of the unweighted graph. The default t is
    /// 1 / (the smallest nonzero eigenvalue of L).
    Diffusion,
}

/// Returns the limit of the component count on a graph of `node_count` nodes.
pub(crate) fn get_max_component_count(node_count: usize) -> usize {
    match node_count {
        ..=MAX_DENSE_NODE_COUNT => node_count - 1,
        _ if node_count <= MAX_EXACT_NODE_COUNT => 60,
        _ => 30,
    }
}

pub(super) enum Geometry {
    Geodesic(LandmarkDistances),
    Diffusion(LaplacianSpectrum),
}

/// A node is an anchor of `edges`. Every row is one, unless the full graph exceeds the limits of memory or work.
pub(crate) struct KernelGraph {
    kind: GraphKernelKind,
    pub(super) neighbor_count: usize,
    pub(super) seed: u64,
    pub edges: AnchorGraph,
    pub(super) geometry: Geometry,
    warnings: Vec<Message>,
}

impl KernelGraph {
    pub fn new(samples: &dyn SampleSource, kind: GraphKernelKind, neighbor_count: usize, seed: u64) -> Result<Self> {
        let analyze_graph = |edges: AnchorGraph, mut warnings: Vec<Message>| {
            let geometry = match kind {
                GraphKernelKind::Geodesic => Geometry::Geodesic(LandmarkDistances::new(&edges.subgraph, seed)),
                GraphKernelKind::Diffusion => Geometry::Diffusion(LaplacianSpectrum::new(&edges.subgraph)?),
            };
            warnings.extend(edges.subgraph.list_warnings());
            Ok(Self { kind, neighbor_count, seed, edges, geometry, warnings })
        };
        if samples.get_centered_samples().nrows() * neighbor_count <= MAX_TOTAL_NEIGHBOR_COUNT {
            let knn = samples.find_nearest_neighbors(Metric::Euclidean, neighbor_count, seed)?;
            let graph = Graph::from_knn(&knn, samples, Metric::Euclidean, neighbor_count)?;
            match analyze_graph(AnchorGraph::from_graph(graph), knn.list_warnings()) {
                Err(Error::OutOfMemory) => {}
                result => return result,
            }
        }
        let edges = AnchorGraph::from_random_anchors(samples, Metric::Euclidean, neighbor_count, seed)?;
        let warning = edges.get_approximation().to_warning(true);
        analyze_graph(edges, vec![warning])
    }

    /// Returns whether `new` gives this graph for these arguments, on the same samples.
    pub fn is_reusable_for(&self, kind: GraphKernelKind, neighbor_count: usize, seed: u64) -> bool {
        self.kind == kind && self.neighbor_count == neighbor_count && self.seed == seed
    }

    /// Returns the default of gamma, or of t.
    pub fn get_default_decay_rate(&self) -> f64 {
        match &self.geometry {
            Geometry::Geodesic(distances) => distances.default_gamma,
            Geometry::Diffusion(spectrum) => spectrum.get_default_time(),
        }
    }
}

#[derive(Clone)]
pub(crate) struct GraphKernel {
    pub graph: Rc<KernelGraph>,
    /// gamma for the geodesic kernel, and t for the diffusion kernel.
    pub decay_rate: f64,
}

impl GraphKernel {
    pub fn get_kind(&self) -> GraphKernelKind {
        self.graph.kind
    }

    /// Returns at least `component_count` components, unless the kernel matrix has fewer positive eigenvalues or
    /// `get_max_component_count` is lower.
    pub fn fit(&self, component_count: usize) -> Result<GraphComponents> {
        let KernelGraph { edges, geometry, warnings, .. } = &*self.graph;
        let component_count = component_count.min(get_max_component_count(edges.anchor_rows.len()));
        let mut axes = match geometry {
            Geometry::Geodesic(distances) => distances.fit(self.decay_rate, component_count)?,
            Geometry::Diffusion(spectrum) => spectrum.fit(self.decay_rate, component_count)?,
        };
        if !edges.is_every_row_an_anchor() {
            axes.scores = extend_from_anchors(edges, &axes.scores);
            axes.projection = None;
        }
        axes.warnings = [warnings.as_slice(), &axes.warnings].concat();
        Ok(GraphComponents::new(self.clone(), axes))
    }

    /// Returns the rows among which `compute_matrix` is defined, ascending. Up to 3,000 rows, that is all of them.
    pub fn list_matrix_rows(&self) -> Vec<usize> {
        let anchor_rows = &self.graph.edges.anchor_rows;
        match &self.graph.geometry {
            Geometry::Geodesic(distances) => distances.landmark_nodes.iter().map(|&node| anchor_rows[node]).collect(),
            Geometry::Diffusion(_) => anchor_rows.clone(),
        }
    }

    /// Returns the uncentered kernel matrix among `rows`, which are from `list_matrix_rows`.
    pub fn compute_matrix(&self, rows: &[usize]) -> Result<Matrix> {
        let nodes: Vec<usize> = rows.iter().filter_map(|&row| self.graph.edges.find_anchor_index(row)).collect();
        match &self.graph.geometry {
            Geometry::Geodesic(distances) => Ok(distances.compute_matrix(self.decay_rate, &nodes)),
            Geometry::Diffusion(spectrum) => spectrum.compute_matrix(self.decay_rate, &nodes),
        }
    }
}
