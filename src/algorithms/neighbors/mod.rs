//! Distances between rows, nearest-neighbor searches, and neighbor graphs with their shortest paths.

pub(crate) mod anchor_graph;
pub(crate) mod approximate;
pub(crate) mod bridges;
pub(crate) mod distance_matrix;
pub(crate) mod distances;
pub(crate) mod exact;
pub(crate) mod geodesic_matrix;
pub(crate) mod graph;
pub(crate) mod knn;
pub(crate) mod metric;
pub(crate) mod neighbor;
pub(crate) mod partition;
pub(crate) mod pruned_search;
pub(crate) mod sample_source;
pub(crate) mod search_f32;
pub(crate) mod shortest_paths;
pub(crate) mod top_k_buffer;
pub(crate) mod union_find;

pub(crate) use anchor_graph::AnchorGraph;
pub(crate) use distance_matrix::DistanceMatrix;
pub(crate) use distances::Distances;
pub(crate) use exact::KdTree;
pub(crate) use geodesic_matrix::GeodesicMatrix;
pub(crate) use graph::Graph;
pub(crate) use knn::KnnResult;
pub use metric::Metric;
pub(crate) use neighbor::{Neighbor, select_nearest_rows};
pub(crate) use partition::compute_spatial_order;
pub(crate) use sample_source::SampleSource;
