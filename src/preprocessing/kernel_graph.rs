//! The cache of a graph kernel's neighbor graph.

use std::rc::Rc;

use crate::algorithms::kernel::GraphKernelKind;
use crate::algorithms::kernel::graph::KernelGraph;
use crate::base::Result;
use crate::preprocessing::PreparedData;

impl PreparedData {
    /// Returns the result of `KernelGraph::new`. The latest is cached, so a change of gamma or t repeats no graph work.
    pub(crate) fn get_kernel_graph(
        &self,
        kind: GraphKernelKind,
        neighbor_count: usize,
        seed: u64,
    ) -> Result<Rc<KernelGraph>> {
        let cached = self.cache.kernel_graph.take().filter(|graph| graph.is_reusable_for(kind, neighbor_count, seed));
        let graph = match cached {
            Some(graph) => graph,
            None => Rc::new(KernelGraph::new(self, kind, neighbor_count, seed)?),
        };
        self.cache.kernel_graph.replace(Some(graph.clone()));
        Ok(graph)
    }
}
