//! Isomap: classical scaling of the geodesic distances over a neighbor graph.

use std::rc::Rc;

use crate::algorithms::manifold::progressive::{EstimateCallback, compute_final_estimate};
use crate::algorithms::manifold::{ClassicalMds, embed_from_landmarks};
use crate::algorithms::neighbors::anchor_graph::ANCHOR_FIT_COST;
use crate::algorithms::neighbors::graph::check_neighbor_count;
use crate::algorithms::neighbors::{AnchorGraph, Distances, GeodesicMatrix, Graph, KnnResult, Metric, SampleSource};
use crate::algorithms::samples::CenteredSamples;
use crate::algorithms::validation::check_range;
use crate::base::work_meter::{NANOSECOND, WorkMeter};
use crate::base::{Message, Result};
use crate::linalg::{self, Matrix, SampledEigenParams};

/// Above this many rows, paths over the full graph take seconds, so an anchor graph gives a first estimate.
const MAX_FAST_GRAPH_ROW_COUNT: usize = 50_000;
/// The number of landmarks in that first estimate, and in the Shepard diagram of an exact fit.
const LANDMARK_COUNT: usize = 60;

/// The parameters of Isomap. A disconnected neighbor graph is joined at its closest points, with a warning.
///
/// ```
/// use eigenlens::Matrix;
/// use eigenlens::algorithms::manifold::IsomapParams;
///
/// // An arc of length 3 on the unit circle, whose chord is shorter than 2.
/// let samples = Matrix::from_fn(31, 2, |row, column| {
///     let angle = 0.1 * row as f64;
///     if column == 0 { angle.cos() } else { angle.sin() }
/// });
/// let isomap = IsomapParams { neighbor_count: 2, component_count: 1, ..Default::default() }.fit(&samples)?;
/// let length = isomap.embedding().max() - isomap.embedding().min();
/// assert!((length - 3.0).abs() < 0.01);
/// # Ok::<(), eigenlens::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct IsomapParams {
    /// From 1 to 200, and less than the number of rows.
    pub neighbor_count: usize,
    /// From 1 to 10, and less than the number of rows.
    pub component_count: usize,
    pub metric: Metric,
    /// Draws the landmarks that are used above 3,000 rows.
    pub seed: u64,
}

impl Default for IsomapParams {
    fn default() -> Self {
        Self { neighbor_count: 10, component_count: 2, metric: Metric::Euclidean, seed: 1 }
    }
}

impl IsomapParams {
    /// Above this many rows, only the geodesic distances from a sample of landmarks are computed.
    pub(crate) const MAX_EXACT_ROW_COUNT: usize = 3000;

    /// Embeds `samples`, which has one row per sample.
    pub fn fit(&self, samples: &Matrix) -> Result<Isomap> {
        let centered = CenteredSamples::new(samples)?;
        check_neighbor_count(self.neighbor_count, samples.nrows())?;
        check_range("component_count", self.component_count, 1..=Self::get_max_component_count(samples.nrows()))?;
        let (mut isomap, approximation) =
            compute_final_estimate(async |meter, publish| self.fit_progressively(&centered, meter, publish).await)?;
        isomap.warnings.extend(approximation.map(|approximation| approximation.to_warning(true)));
        Ok(isomap)
    }

    pub(crate) fn get_max_component_count(row_count: usize) -> usize {
        (row_count - 1).min(10)
    }

    /// Passes each estimate to `publish`. If the exact neighbor search exceeds its limits, the estimate from an anchor
    /// graph is the last.
    pub(crate) async fn fit_progressively(
        &self,
        samples: &dyn SampleSource,
        meter: &WorkMeter,
        publish: &mut EstimateCallback<'_, Isomap>,
    ) -> Result<()> {
        let centered = samples.get_centered_samples();
        let row_count = centered.nrows();
        if row_count > MAX_FAST_GRAPH_ROW_COUNT || KnnResult::is_exact_search_slow(centered, self.neighbor_count) {
            let graph = AnchorGraph::from_random_anchors(samples, self.metric, self.neighbor_count, self.seed)?;
            let approximation = graph.get_approximation();
            publish(self.embed_graph(graph)?, Some(approximation));
            meter.add_cost(ANCHOR_FIT_COST).await;
        }
        let Some(graph) = Graph::from_samples(samples, self.metric, self.neighbor_count, self.seed, meter).await?
        else {
            return Ok(());
        };
        let graph = AnchorGraph::from_graph(graph);
        if row_count <= Self::MAX_EXACT_ROW_COUNT {
            publish(self.embed_graph(graph)?, None);
            return Ok(());
        }
        self.embed_graph_by_sampling(Rc::new(graph), meter, publish).await
    }

    /// Scales all geodesic distances if every row is an anchor of `graph`, and otherwise those to `LANDMARK_COUNT` anchors.
    fn embed_graph(&self, graph: AnchorGraph) -> Result<Isomap> {
        let (landmark_indices, distances_to_landmarks) = graph.subgraph.select_landmarks(LANDMARK_COUNT);
        let landmark_distances = distances_to_landmarks.select_rows(&landmark_indices);
        let landmark_rows: Vec<usize> = landmark_indices.into_iter().map(|index| graph.anchor_rows[index]).collect();
        let mut warnings = graph.subgraph.list_warnings();
        let mut embedding = if graph.is_every_row_an_anchor() {
            let geodesic_distances = graph.subgraph.compute_geodesic_distances();
            let mds = ClassicalMds::from_distance_matrix(geodesic_distances, self.component_count, false)?;
            warnings.extend(mds.warnings);
            mds.embedding
        } else {
            embed_from_landmarks(graph.extend_distances(distances_to_landmarks), &landmark_rows, self.component_count)?
        };
        linalg::apply_sign_rule(&mut embedding);
        Ok(Isomap {
            embedding,
            graph: Rc::new(graph),
            distant_rows: select_distant_rows(&landmark_rows),
            landmark_rows,
            landmark_distances: Distances::Precomputed(Rc::new(landmark_distances)),
            warnings,
        })
    }

    /// Publishes estimates from growing random samples of landmarks. Every row must be an anchor of `graph`.
    async fn embed_graph_by_sampling(
        &self,
        graph: Rc<AnchorGraph>,
        meter: &WorkMeter,
        publish: &mut EstimateCallback<'_, Isomap>,
    ) -> Result<()> {
        let matrix = GeodesicMatrix::new(&graph.subgraph);
        meter.add_cost(graph.anchor_rows.len() as f64 * 3000.0 * NANOSECOND).await;
        let mut publish_mds = |mds: ClassicalMds, approximation| {
            let (landmark_rows, landmark_distances) =
                matrix.first_batch.get().cloned().expect("an estimate needs at least one batch of columns");
            let isomap = Isomap {
                embedding: mds.embedding,
                graph: graph.clone(),
                distant_rows: select_distant_rows(&matrix.landmark_rows),
                landmark_rows,
                landmark_distances: Distances::Precomputed(Rc::new(landmark_distances)),
                warnings: [graph.subgraph.list_warnings(), mds.warnings].concat(),
            };
            publish(isomap, approximation);
        };
        let solver_params = SampledEigenParams {
            component_count: self.component_count,
            min_value_count: 0,
            min_sample_size: 32,
            max_cost: 60.0,
            with_negative_values: false,
            seed: self.seed,
        };
        ClassicalMds::solve_by_sampling(&matrix, solver_params, meter, &mut publish_mds).await
    }
}

/// Returns the third and the second of `landmark_rows`, which come from farthest-point sampling.
/// The first is skipped because it is arbitrary.
fn select_distant_rows(landmark_rows: &[usize]) -> [usize; 2] {
    [landmark_rows[landmark_rows.len().min(3) - 1], landmark_rows[1]]
}

/// A fitted Isomap embedding.
#[derive(Clone)]
pub struct Isomap {
    embedding: Matrix,
    pub(crate) graph: Rc<AnchorGraph>,
    /// Two rows that are far apart on the graph.
    pub(crate) distant_rows: [usize; 2],
    /// Rows that are distributed over the whole graph.
    pub(crate) landmark_rows: Vec<usize>,
    /// The geodesic distances among `landmark_rows`.
    pub(crate) landmark_distances: Distances,
    warnings: Vec<Message>,
}

impl Isomap {
    /// Returns samples by components. There are fewer components than were requested if fewer eigenvalues are positive.
    pub fn embedding(&self) -> &Matrix {
        &self.embedding
    }

    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }
}
