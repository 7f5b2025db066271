//! The curse of dimensionality, shown on points that are uniformly distributed in a unit cube.

use std::collections::HashSet;

use crate::algorithms::neighbors::Metric;
use crate::base::Result;
use crate::base::format::{format_count, format_percent, format_significant, format_thousands};
use crate::base::random::sample_indices;
use crate::diagnostics::heatmap::format_subset_note;
use crate::diagnostics::{
    Chart, ChartData, DiagnosticContext, LazyDiagnostic, Line, LineStyle, Mark, Placement, Section, Series, Space,
};
use crate::linalg::{Matrix, RowMajorMatrix, get_column, vector};
use crate::preprocessing::{Features, PreparedData};
use crate::table::TableKind;

const SECTION: Placement = Placement::Section(Section::Dimensions);
/// The histogram of distances uses all pairs among a sample of this many rows.
const MAX_SAMPLE_SIZE: usize = 300;
const HISTOGRAM_BIN_COUNT: usize = 60;
/// The upper end of the histogram, in mean distances.
const MAX_RELATIVE_DISTANCE: f64 = 3.0;
/// The chart of cell counts extends to at least this dimension.
const MIN_PLOTTED_DIMENSION: usize = 6;

/// The list is empty unless `data` is the cube data set, without a logarithm or row normalization.
pub fn list_diagnostics<'a>(data: &'a PreparedData, context: &'a DiagnosticContext) -> Vec<LazyDiagnostic<'a>> {
    let TableKind::Hypercube { cells_per_axis } = data.table.table_kind else { return Vec::new() };
    if data.options.logarithm.is_some() || data.options.row_norm.is_some() {
        return Vec::new();
    }
    let features = data.expect_features();
    vec![
        LazyDiagnostic::new(SECTION, "cells", "Number of cells", move || {
            Ok(plot_cell_counts(features, cells_per_axis))
        }),
        LazyDiagnostic::new(SECTION, "spread", "Pairwise distances", move || {
            plot_distance_histogram(data, context.params.get_seed())
        }),
        LazyDiagnostic::new(Space::Input.to_overlay_placement(true), "grid", "Cells", move || {
            Ok(plot_grid(features, &context.input_axes, cells_per_axis))
        }),
    ]
}

/// Plots the number of cells against the dimension, with the row count as a reference.
fn plot_cell_counts(features: &Features, cells_per_axis: usize) -> Chart {
    let points = features.inverse_transform(&features.centered);
    let dimension = features.source_count();
    let get_cell = |row| points.row(row).iter().map(|value| (value * cells_per_axis as f64) as u8).collect::<Vec<_>>();
    let occupied_count = (0..points.nrows()).map(get_cell).collect::<HashSet<_>>().len();
    let count_cells = |dimension: usize| (cells_per_axis as f64).powi(dimension as i32);
    let max_dimension = dimension.max(MIN_PLOTTED_DIMENSION);
    let row_count = points.nrows() as f64;
    let lines = vec![
        Line::from_sequence("Cells", LineStyle::Solid, 1, (1..=max_dimension).map(count_cells)),
        Line::new("Points", LineStyle::Reference, [(1.0, row_count), (max_dimension as f64, row_count)]),
    ];
    let series =
        Series { logarithmic: true, marker: Some(dimension as f64), ..Series::new("Dimensions", "Count", lines) };
    let cell_count = count_cells(dimension);
    let cell_count_text =
        if cell_count < 1e9 { format_thousands(cell_count as usize) } else { format_significant(cell_count) };
    ChartData::Series(series)
        .with_caption(format!("The points occupy {} of {cell_count_text}.", format_count(occupied_count, "cell")))
        .with_number("cells", cell_count)
        .with_number("occupied", occupied_count as f64)
}

/// Plots the pairwise distances relative to their mean. The caption gives the mean ratio of a row's smallest distance
/// to its largest.
fn plot_distance_histogram(data: &PreparedData, seed: u64) -> Result<Chart> {
    let rows = sample_indices(data.table_rows.len(), MAX_SAMPLE_SIZE, seed);
    let distance_matrix = data.get_distances(Metric::Euclidean)?.compute_submatrix(&rows);
    let mut distances = Vec::new();
    let mut nearest_to_farthest_ratios = Vec::new();
    for index in 0..rows.len() {
        let mut row_distances = get_column(&distance_matrix, index).to_vec();
        row_distances.remove(index);
        let (nearest, farthest) = vector::find_min_max(&row_distances);
        nearest_to_farthest_ratios.push(nearest / farthest);
        distances.extend(row_distances);
    }
    let mean_distance = vector::mean(&distances);
    let bin_width = MAX_RELATIVE_DISTANCE / HISTOGRAM_BIN_COUNT as f64;
    let mut frequencies = [0.0; HISTOGRAM_BIN_COUNT];
    for distance in &distances {
        let bin = ((distance / mean_distance / bin_width) as usize).min(HISTOGRAM_BIN_COUNT - 1);
        frequencies[bin] += 1.0 / distances.len() as f64;
    }
    let bin_centers = (0..HISTOGRAM_BIN_COUNT).map(|bin| (bin as f64 + 0.5) * bin_width);
    let line = Line::new("Pairs", LineStyle::Area, bin_centers.zip(frequencies));
    let mean_ratio = vector::mean(&nearest_to_farthest_ratios);
    let note = format_subset_note(rows.len(), data.table_rows.len(), "rows, pair by pair");
    Ok(ChartData::Series(Series::new("Distance / mean distance", "Relative frequency", vec![line]))
        .with_caption(format!(
            "A point's nearest neighbour is {} as far as its farthest.{note}",
            format_percent(mean_ratio)
        ))
        .with_number("ratio", mean_ratio))
}

/// Draws the cell boundaries along the features in `input_axes`.
fn plot_grid(features: &Features, input_axes: &[usize], cells_per_axis: usize) -> Chart {
    let axis_count = input_axes.len();
    let nodes_per_axis = cells_per_axis + 1;
    let get_stride = |axis: usize| nodes_per_axis.pow(axis as u32);
    let get_grid_index = |node: usize, axis: usize| node / get_stride(axis) % nodes_per_axis;
    let nodes = Matrix::from_fn(nodes_per_axis.pow(axis_count as u32), axis_count, |node, axis| {
        let feature = &features.columns[input_axes[axis]];
        (get_grid_index(node, axis) as f64 / cells_per_axis as f64 - feature.center) / feature.scale
    });
    // One line runs across the cube from each node of a lower face.
    let mut edges = Vec::new();
    for node in 0..nodes.nrows() {
        for axis in (0..axis_count).filter(|&axis| get_grid_index(node, axis) == 0) {
            edges.push([node, node + cells_per_axis * get_stride(axis)]);
        }
    }
    let mesh = Mark::from_edges(RowMajorMatrix::from(&nodes), &edges);
    Space::Input.plot_marks(vec![mesh]).with_caption(format_subset_note(
        axis_count,
        features.columns.len(),
        "dimensions",
    ))
}
