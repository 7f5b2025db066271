//! The Guttman transform for metric scaling of large inputs, in single precision, one panel of rows at a time.

use crate::algorithms::neighbors::DistanceMatrix;
use crate::base::work_meter::{NANOSECOND, WorkMeter};
use crate::linalg::simd::{PANEL_SIZE, f32x4};
use crate::linalg::{self, BATCH_SIZE, ImplicitMatrix, Matrix, call_uninlined};

/// Added to an embedding distance before dividing by it. The offset between coincident points is zero, so any finite
/// ratio gives them the correct update.
const DISTANCE_EPSILON: f32 = 1e-20;
const MAX_OUT_OF_SAMPLE_UPDATE_COUNT: usize = 60;
/// An out-of-sample row has converged once it moves by less than this fraction of the sample's root-mean-square radius.
const OUT_OF_SAMPLE_TOLERANCE: f64 = 2e-3;
/// A majorization step that is lengthened by any factor below 2 still lowers the stress.
const OVER_RELAXATION_FACTOR: f32 = 1.8;
/// `embed_out_of_sample_rows` records its cost after each chunk of this many panels.
const CHUNK_PANEL_COUNT: usize = 128;

/// One value for each row of a panel.
type PanelValues = [f32x4; 2];

/// Returns the cost of one update for one pair of rows, in seconds.
pub(super) fn get_pair_cost(component_count: usize) -> f64 {
    (0.5 + 0.4 * component_count as f64) * NANOSECOND
}

/// Converts `entries` of a `DistanceMatrix`, which are -d²/2, to the distances d.
fn convert_to_distances(entries: &[f32; PANEL_SIZE]) -> PanelValues {
    bytemuck::cast::<_, PanelValues>(*entries).map(|entry| (entry * -2.0).sqrt())
}

/// Returns each column of `embedding` in single precision, divided by `unit`.
fn convert_columns(embedding: &Matrix, unit: f64) -> Vec<Vec<f32>> {
    let convert_column = |axis| linalg::get_column(embedding, axis).iter().map(|value| (value / unit) as f32).collect();
    (0..embedding.ncols()).map(convert_column).collect()
}

/// Returns the coordinates of the rows of `panel` along each axis, divided by `unit`.
/// The last panel is padded with copies of the last row.
fn load_panel(embedding: &Matrix, panel: usize, unit: f64) -> Vec<PanelValues> {
    let last_row = embedding.nrows() - 1;
    let load_axis = |axis| {
        let values: [f32; PANEL_SIZE] =
            std::array::from_fn(|lane| (embedding[((panel * PANEL_SIZE + lane).min(last_row), axis)] / unit) as f32);
        bytemuck::cast(values)
    };
    (0..embedding.ncols()).map(load_axis).collect()
}

/// Writes `panel_coordinates`, times `unit`, to the rows of `panel`, without the padding.
fn store_panel(embedding: &mut Matrix, panel: usize, panel_coordinates: &[PanelValues], unit: f64) {
    for (axis, &coordinates) in panel_coordinates.iter().enumerate() {
        for (row, value) in (panel * PANEL_SIZE..embedding.nrows()).zip(unpack_values(coordinates)) {
            embedding[(row, axis)] = f64::from(value) * unit;
        }
    }
}

#[inline(always)]
fn unpack_values(values: PanelValues) -> [f32; PANEL_SIZE] {
    bytemuck::cast(values)
}

/// Sets `ratios[j]` to `targets[j]` divided by the embedding distances from a panel's rows to row j of `other_columns`.
/// Returns each panel row's raw stress: the sum of the squared differences between targets and distances.
fn compute_ratios(
    panel_coordinates: &[PanelValues],
    other_columns: &[Vec<f32>],
    targets: &[PanelValues],
    ratios: &mut Vec<PanelValues>,
) -> PanelValues {
    // `ratios` first accumulates the squared distances.
    ratios.clear();
    ratios.resize(targets.len(), [f32x4::ZERO; 2]);
    for (coordinates, other_column) in panel_coordinates.iter().zip(other_columns) {
        for (sums, &other) in ratios.iter_mut().zip(other_column) {
            let [low, high] = coordinates.map(|coordinate| coordinate - other);
            *sums = [sums[0] + low * low, sums[1] + high * high];
        }
    }
    let mut raw_stress = [f32x4::ZERO; 2];
    for (ratios, targets) in ratios.iter_mut().zip(targets) {
        for half in 0..2 {
            let distance = ratios[half].sqrt();
            raw_stress[half] += (distance - targets[half]) * (distance - targets[half]);
            ratios[half] = targets[half] / (distance + DISTANCE_EPSILON);
        }
    }
    raw_stress
}

/// The lower triangle of the input distance matrix.
pub(crate) struct PackedDistances {
    /// For each panel, the distances from its rows to every row up to the end of the panel, in multiples of `unit`.
    panel_distances: Vec<Vec<PanelValues>>,
    unit: f64,
    sum_of_squares: f64,
}

impl PackedDistances {
    pub async fn new(matrix: &DistanceMatrix<'_>, meter: &WorkMeter) -> Self {
        let row_count = matrix.get_size();
        let panels: Vec<usize> = (0..row_count.div_ceil(PANEL_SIZE)).collect();
        let mut panel_distances: Vec<Vec<PanelValues>> =
            panels.iter().map(|panel| Vec::with_capacity((panel + 1) * PANEL_SIZE)).collect();
        for first_column in (0..row_count).step_by(BATCH_SIZE) {
            let columns: Vec<usize> =
                (first_column..first_column + BATCH_SIZE).map(|column| column.min(row_count - 1)).collect();
            let cost = matrix.visit_columns(&columns, &panels[first_column / PANEL_SIZE..], &mut |panel, entries| {
                let column_count = ((panel + 1) * PANEL_SIZE).min(row_count) - first_column;
                panel_distances[panel].extend(entries.iter().take(column_count).map(convert_to_distances));
            });
            meter.add_cost(cost).await;
        }
        let mut distances = Self { panel_distances, unit: matrix.unit, sum_of_squares: 1.0 };
        // The raw stress of an all-zero embedding is the sum of the squared distances.
        let (_, distance_norm) = distances.compute_guttman_transform(&Matrix::zeros(row_count, 1));
        distances.sum_of_squares = distance_norm.powi(2).max(f64::MIN_POSITIVE);
        distances
    }

    /// Returns the Guttman transform of `embedding`, and the normalized stress of `embedding`.
    pub fn compute_guttman_transform(&self, embedding: &Matrix) -> (Matrix, f64) {
        let row_count = embedding.nrows();
        let columns = convert_columns(embedding, self.unit);
        let mut transformed = Matrix::zeros(row_count, embedding.ncols());
        // Each pair is visited once. Its term for the earlier row is accumulated here, by axis and row.
        let mut earlier_row_sums = vec![vec![f32x4::ZERO; row_count]; embedding.ncols()];
        let mut ratios = Vec::new();
        let mut raw_stress = 0.0;
        for (panel, targets) in self.panel_distances.iter().enumerate() {
            call_uninlined(|| {
                let first_row = panel * PANEL_SIZE;
                let remaining_row_count = row_count - first_row;
                let panel_coordinates = load_panel(embedding, panel, self.unit);
                let row_stresses =
                    unpack_values(compute_ratios(&panel_coordinates, &columns, &targets[..first_row], &mut ratios));
                raw_stress += row_stresses.iter().take(remaining_row_count).map(|&value| f64::from(value)).sum::<f64>();
                if remaining_row_count < PANEL_SIZE {
                    for lanes in bytemuck::cast_slice_mut::<_, [f32; PANEL_SIZE]>(&mut ratios) {
                        lanes[remaining_row_count..].fill(0.0);
                    }
                }
                for (axis, coordinates) in panel_coordinates.iter().enumerate() {
                    let mut sums = [f32x4::ZERO; 2];
                    for ((ratios, &other), other_sum) in
                        ratios.iter().zip(&columns[axis]).zip(&mut earlier_row_sums[axis])
                    {
                        let low = ratios[0] * (coordinates[0] - other);
                        let high = ratios[1] * (coordinates[1] - other);
                        sums = [sums[0] + low, sums[1] + high];
                        *other_sum -= low + high;
                    }
                    for (row, sum) in (first_row..row_count).zip(unpack_values(sums)) {
                        transformed[(row, axis)] += f64::from(sum);
                    }
                }
                add_pairs_within_panel(first_row, targets, &columns, &mut transformed, &mut raw_stress);
            });
        }
        for (sum, lanes) in transformed.iter_mut().zip(earlier_row_sums.iter().flatten()) {
            *sum += f64::from(lanes.reduce_add());
        }
        (transformed * (self.unit / row_count as f64), (raw_stress / self.sum_of_squares).sqrt())
    }
}

/// Adds the terms of the pairs within the panel that starts at `first_row` to `transformed` and `raw_stress`.
fn add_pairs_within_panel(
    first_row: usize,
    targets: &[PanelValues],
    columns: &[Vec<f32>],
    transformed: &mut Matrix,
    raw_stress: &mut f64,
) {
    for (j, &row_targets) in targets.iter().enumerate().skip(first_row) {
        for (i, target) in (first_row..j).zip(unpack_values(row_targets)) {
            let distance = columns.iter().map(|column| (column[i] - column[j]).powi(2)).sum::<f32>().sqrt();
            *raw_stress += f64::from(distance - target).powi(2);
            for (axis, column) in columns.iter().enumerate() {
                let term = f64::from(target / (distance + DISTANCE_EPSILON) * (column[i] - column[j]));
                transformed[(i, axis)] += term;
                transformed[(j, axis)] -= term;
            }
        }
    }
}

/// Moves the rows of `embedding` in `panels` to minimize their stress against `sample_rows`, which stay at
/// `sample_embedding`. The length of `sample_rows` must be a multiple of 4. Returns the cost in seconds.
pub(super) async fn embed_out_of_sample_rows(
    matrix: &DistanceMatrix<'_>,
    sample_rows: &[usize],
    sample_embedding: &Matrix,
    panels: &[usize],
    embedding: &mut Matrix,
    meter: &WorkMeter,
) -> f64 {
    let sample_size = sample_rows.len();
    let sample_columns = convert_columns(sample_embedding, matrix.unit);
    let sample_means: Vec<f32> =
        linalg::compute_column_means(sample_embedding).iter().map(|mean| (mean / matrix.unit) as f32).collect();
    let tolerance =
        (OUT_OF_SAMPLE_TOLERANCE * sample_embedding.norm() / (sample_size as f64).sqrt() / matrix.unit) as f32;
    let pair_cost = get_pair_cost(sample_embedding.ncols());
    let mut ratios = Vec::new();
    let mut total_cost = 0.0;
    for chunk in panels.chunks(CHUNK_PANEL_COUNT) {
        let mut update_count = 0;
        let distance_cost = matrix.visit_columns(sample_rows, chunk, &mut |panel, entries| {
            let targets: Vec<PanelValues> = entries.iter().map(convert_to_distances).collect();
            let mut panel_coordinates = load_panel(embedding, panel, matrix.unit);
            for _ in 0..MAX_OUT_OF_SAMPLE_UPDATE_COUNT {
                update_count += 1;
                compute_ratios(&panel_coordinates, &sample_columns, &targets, &mut ratios);
                if update_panel(&mut panel_coordinates, &sample_columns, &sample_means, &ratios) < tolerance {
                    break;
                }
            }
            store_panel(embedding, panel, &panel_coordinates, matrix.unit);
        });
        let cost = distance_cost + f64::from(update_count) * (PANEL_SIZE * sample_size) as f64 * pair_cost;
        total_cost += cost;
        meter.add_cost(cost).await;
    }
    total_cost
}

/// Applies one over-relaxed majorization step against a fixed sample to `panel_coordinates`.
/// `ratios` has one entry per sample row. Returns the largest change of any coordinate.
fn update_panel(
    panel_coordinates: &mut [PanelValues],
    sample_columns: &[Vec<f32>],
    sample_means: &[f32],
    ratios: &[PanelValues],
) -> f32 {
    let sample_size = ratios.len() as f32;
    let mut max_change = f32x4::ZERO;
    for ((coordinates, sample_column), &mean) in panel_coordinates.iter_mut().zip(sample_columns).zip(sample_means) {
        let mut sums = [f32x4::ZERO; 2];
        for (ratios, &other) in ratios.iter().zip(sample_column) {
            sums = [sums[0] + ratios[0] * (coordinates[0] - other), sums[1] + ratios[1] * (coordinates[1] - other)];
        }
        for (coordinate, sum) in coordinates.iter_mut().zip(sums) {
            let change = (sum / sample_size + mean - *coordinate) * OVER_RELAXATION_FACTOR;
            max_change = max_change.fast_max(change.abs());
            *coordinate += change;
        }
    }
    max_change.reduce_max()
}
