//! The charts of t-SNE's mechanism: one row's Gaussian kernel, the Student t kernel, and the two forces.

use std::f64::consts::TAU;

use crate::algorithms::manifold::tsne::{EXAGGERATED_STEP_COUNT, TsneOptimizer};
use crate::algorithms::neighbors::{KnnResult, Metric, Neighbor};
use crate::base::format::{format_count, format_significant, truncate_text};
use crate::diagnostics::neighbor_embedding::{UNSTARTED_CAPTION, compute_median_neighbor_distance};
use crate::diagnostics::{
    Chart, ChartData, DiagnosticContext, Emphasis, LazyDiagnostic, Line, LineStyle, Mark, Placement, Section, Series,
    Space,
};
use crate::linalg::{Matrix, RowMajorMatrix, copy_row, vector};
use crate::preprocessing::PreparedData;

const CLICK_HINT: &str = "Click another point to see its own.";
const CURVE_SEGMENT_COUNT: usize = 100;
/// The weight of the link to the nearest neighbor. The page converts a weight to a line width.
const MAX_LINK_WEIGHT: f64 = 0.15;
/// The least extent of the distance axis of the two kernels.
const MIN_KERNEL_RANGE: f64 = 5.0;
/// The length of the longer force arrow, relative to the largest coordinate of the embedding.
const FORCE_ARROW_SCALE: f64 = 0.4;

/// A t-SNE fit, and the view of it.
#[derive(Clone, Copy)]
pub(crate) struct TsneCharts<'a> {
    pub context: &'a DiagnosticContext,
    pub data: &'a PreparedData,
    pub optimizer: &'a TsneOptimizer,
    /// `None` before the first step.
    pub neighbors: Option<&'a KnnResult>,
}

fn sample_curve(name: &str, style: LineStyle, [min, max]: [f64; 2], evaluate: &dyn Fn(f64) -> f64) -> Line {
    let x_values = (0..=CURVE_SEGMENT_COUNT).map(|index| min + (max - min) * index as f64 / CURVE_SEGMENT_COUNT as f64);
    Line::new(name, style, x_values.map(|x| (x, evaluate(x))))
}

impl<'a> TsneCharts<'a> {
    pub fn list_diagnostics(self) -> Vec<LazyDiagnostic<'a>> {
        let create_diagnostic = |placement, id, title, plot: fn(Self, &KnnResult) -> Chart| {
            LazyDiagnostic::new(placement, id, title, move || {
                Ok(match (self.neighbors, placement) {
                    (Some(neighbors), _) => plot(self, neighbors),
                    (None, Placement::Overlay { space, .. }) => space.plot_marks(Vec::new()).with_caption(""),
                    (None, _) => {
                        let lines = vec![Line::new(title, LineStyle::Solid, [])];
                        ChartData::Series(Series::new("", "", lines)).with_caption(UNSTARTED_CAPTION)
                    }
                })
            })
        };
        let section = Placement::Section(Section::Kernel);
        let [input, projection] = [Space::Input, Space::Projection].map(|space| space.to_overlay_placement(false));
        vec![
            create_diagnostic(section, "bandwidth", "One point's Gaussian", Self::plot_bandwidth),
            create_diagnostic(section, "tails", "Student t against Gaussian", Self::plot_tails),
            create_diagnostic(input, "neighbourhood", "Bandwidth", Self::plot_neighborhood),
            create_diagnostic(projection, "forces", "Forces", |charts, _| charts.plot_forces()),
            create_diagnostic(Placement::Unlisted, "mean-forces", "Mean forces", |charts, _| charts.plot_mean_forces()),
        ]
    }

    /// Returns the clicked row, or else the first.
    fn get_row(self) -> usize {
        self.context.focused_rows.last().copied().unwrap_or(0)
    }

    fn format_row_name(self) -> String {
        truncate_text(&self.data.row_name(self.get_row()), 40)
    }

    /// Returns the neighbors of the clicked row, and its Gaussian as a function of the distance. That is scaled to 1 at
    /// the nearest neighbor, so that it cannot underflow there.
    fn get_row_kernel(self, neighbors: &KnnResult) -> (&[Neighbor], impl Fn(f64) -> f64) {
        let row = self.get_row();
        let list = neighbors.iter_neighbor_lists(self.optimizer.get_neighbor_count()).nth(row).unwrap_or_default();
        let min_distance = list[0].distance;
        let bandwidth = self.optimizer.bandwidths[row];
        (list, move |distance: f64| ((min_distance.powi(2) - distance.powi(2)) / (2.0 * bandwidth.powi(2))).exp())
    }

    fn plot_bandwidth(self, neighbors: &KnnResult) -> Chart {
        let (list, evaluate_kernel) = self.get_row_kernel(neighbors);
        let weight_sum: f64 = list.iter().map(|neighbor| evaluate_kernel(neighbor.distance)).sum();
        let get_probability = |distance| evaluate_kernel(distance) / weight_sum;
        let points = list.iter().map(|neighbor| (neighbor.distance, get_probability(neighbor.distance)));
        let range = [list[0].distance, list[list.len() - 1].distance];
        let lines = vec![
            sample_curve("Gaussian", LineStyle::Reference, range, &get_probability),
            Line::new(format_count(list.len(), "nearest neighbour"), LineStyle::Dots, points),
        ];
        let bandwidth = self.optimizer.bandwidths[self.get_row()];
        let (min_bandwidth, max_bandwidth) = vector::find_min_max(&self.optimizer.bandwidths);
        let caption = format!("{} has σ = {}. {CLICK_HINT}", self.format_row_name(), format_significant(bandwidth));
        ChartData::Series(Series::new("Distance in the data", "Probability", lines))
            .with_caption(caption)
            .with_hint(CLICK_HINT)
            .with_number("sigma", bandwidth)
            .with_number("minSigma", min_bandwidth)
            .with_number("maxSigma", max_bandwidth)
    }

    /// Links the clicked row to its neighbors. Where the bandwidth is a length in the plot, it also draws that circle.
    fn plot_neighborhood(self, neighbors: &KnnResult) -> Chart {
        let row = self.get_row();
        let (list, evaluate_kernel) = self.get_row_kernel(neighbors);
        let weights: Vec<f64> =
            list.iter().map(|neighbor| MAX_LINK_WEIGHT * evaluate_kernel(neighbor.distance)).collect();
        let link_count = weights.partition_point(|&weight| weight > 0.1 * MAX_LINK_WEIGHT);
        let adjacency_lists = (0..self.data.table_rows.len())
            .map(|source| list[..if source == row { link_count } else { 0 }].iter().map(|neighbor| neighbor.row));
        // The page draws a link's weight only at a clicked or hovered row.
        let are_all_visible = self.context.focused_rows.is_empty();
        let mut marks = vec![Mark::from_adjacency_lists(adjacency_lists, &weights[..link_count], are_all_visible)];
        let mut caption = String::from("Lines join the neighbours with over a tenth of the nearest one's weight.");
        if let [x_axis, y_axis] = self.context.input_axes[..]
            && self.optimizer.params.metric == Metric::Euclidean
        {
            let centered = &self.data.expect_features().centered;
            let circle = Matrix::from_fn(CURVE_SEGMENT_COUNT + 1, 2, |index, axis| {
                let (sin, cos) = (TAU * index as f64 / CURVE_SEGMENT_COUNT as f64).sin_cos();
                centered[(row, [x_axis, y_axis][axis])] + self.optimizer.bandwidths[row] * [cos, sin][axis]
            });
            marks.push(Mark::Path { points: (&circle).into(), emphasis: Emphasis::Result, dotted: false });
            caption += " The circle's radius is σ.";
        }
        Space::Input.plot_marks(marks).with_caption(caption)
    }

    fn plot_tails(self, neighbors: &KnnResult) -> Chart {
        let neighbor_rank = self.optimizer.params.perplexity;
        let distance =
            compute_median_neighbor_distance(neighbors, neighbor_rank, &self.optimizer.embedding.to_matrix());
        let evaluate_student = |distance: f64| 1.0 / (1.0 + distance * distance);
        let evaluate_gaussian = |distance: f64| (-distance * distance).exp();
        let range = [0.0, MIN_KERNEL_RANGE.max(1.2 * distance)];
        let lines = vec![
            sample_curve("Student t", LineStyle::Solid, range, &evaluate_student),
            sample_curve("Gaussian", LineStyle::Reference, range, &evaluate_gaussian),
            Line::new(format!("Neighbour {neighbor_rank}"), LineStyle::Dots, [(distance, evaluate_student(distance))]),
        ];
        let caption = format!(
            "A row's neighbour number {neighbor_rank} in the data is a median of {} away in the projection.",
            format_significant(distance)
        );
        ChartData::Series(Series::new("Embedding distance", "Similarity", lines))
            .with_caption(caption)
            .with_number("distance", distance)
            .with_number("student", evaluate_student(distance))
            .with_number("gaussian", evaluate_gaussian(distance))
    }

    fn plot_forces(self) -> Chart {
        let row = self.get_row();
        let axes = &self.context.projection_axes;
        let embedding = self.optimizer.embedding.to_matrix().select_columns(axes);
        let position = embedding.select_rows(&[row]);
        let forces = self.optimizer.compute_row_forces(row).select_columns(axes);
        let [attraction, repulsion] = [0, 1].map(|index| vector::norm(&copy_row(&forces, index)));
        let arrow_length = FORCE_ARROW_SCALE * vector::find_max_abs(embedding.as_slice());
        let max_force = attraction.max(repulsion).max(f64::MIN_POSITIVE);
        let create_arrow = |index, label: &str, emphasis| Mark::Arrows {
            tail: Some(RowMajorMatrix::from(&position)),
            tips: RowMajorMatrix::from(&(&position + forces.select_rows(&[index]) / max_force * arrow_length)),
            labels: vec![label.into()],
            emphasis,
        };
        let marks =
            vec![create_arrow(0, "attraction", Emphasis::Result), create_arrow(1, "repulsion", Emphasis::Reference)];
        Space::Projection
            .plot_marks(marks)
            .with_caption(format!("{}: its forces, stretched to fit. {CLICK_HINT}", self.format_row_name()))
            .with_hint(CLICK_HINT)
            .with_number("attraction", attraction)
            .with_number("repulsion", repulsion)
    }

    fn plot_mean_forces(self) -> Chart {
        let history = self.optimizer.list_mean_forces();
        let create_line =
            |index: usize, name, style| Line::from_sequence(name, style, 0, history.iter().map(|forces| forces[index]));
        let lines = vec![
            create_line(0, "Attraction", LineStyle::Solid),
            create_line(1, "Repulsion", LineStyle::Reference),
            create_line(2, "Net", LineStyle::Solid),
        ];
        let [attraction, repulsion, net] = history[history.len() - 1];
        ChartData::Series(Series { logarithmic: true, ..Series::new("Step", "Mean force on a point", lines) })
            .with_caption(format!("The attraction is exaggerated until step {EXAGGERATED_STEP_COUNT}."))
            .with_number("attraction", attraction)
            .with_number("repulsion", repulsion)
            .with_number("imbalance", net / attraction.max(f64::MIN_POSITIVE))
    }
}
