//! Geometry that is drawn among a plot's points. Every matrix has one row per point, and one column per plot axis.

use serde::Serialize;

use crate::diagnostics::ChartData;
use crate::linalg::{F64Array, Matrix, RowMajorMatrix, U32Array, get_column, vector};
use crate::table::ColumnValues;

/// The number of samples of a `ScalarField` along each axis.
const FIELD_RESOLUTION: usize = 48;
/// The margin of a `ScalarField` around the points, as a fraction of their widest range.
const FIELD_MARGIN: f64 = 0.12;

/// Identifies one of the two plots.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Space {
    Input,
    Projection,
}

impl Space {
    pub fn plot_marks(self, marks: Vec<Mark>) -> ChartData {
        ChartData::Geometry { space: self, marks }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, ts(rename = "Tone"))]
pub enum Emphasis {
    /// The method's result.
    Result,
    /// The baseline that the result is compared with.
    Reference,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "mark", rename_all = "camelCase")]
pub enum Mark {
    Arrows {
        /// The point where they start. The default is the origin, which in input space is the mean.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        tail: Option<RowMajorMatrix>,
        tips: RowMajorMatrix,
        labels: Vec<String>,
        #[serde(rename = "tone")]
        emphasis: Emphasis,
    },
    /// A second position for each of some rows, joined to the row's point by a line.
    #[serde(rename = "twins")]
    Residuals {
        #[serde(rename = "of")]
        rows: U32Array,
        #[serde(rename = "places")]
        positions: RowMajorMatrix,
        #[serde(rename = "tone")]
        emphasis: Emphasis,
    },
    /// A polyline.
    Path {
        points: RowMajorMatrix,
        #[serde(rename = "tone")]
        emphasis: Emphasis,
        dotted: bool,
    },
    /// Lines between rows of `points`.
    Mesh {
        points: RowMajorMatrix,
        /// Two row indices per line.
        #[serde(rename = "ends")]
        edges: U32Array,
    },
    /// Lines between the plot's points. Point i links to `targets[starts[i]..starts[i + 1]]`.
    Links {
        starts: U32Array,
        targets: U32Array,
        weights: F64Array,
        /// Whether all links are drawn. Those of the hovered point are drawn in either case, with their weights.
        #[serde(rename = "always")]
        are_all_visible: bool,
    },
    /// Out-of-sample rows.
    #[serde(rename = "guests")]
    NewRows {
        points: RowMajorMatrix,
        names: Option<Vec<String>>,
        #[serde(rename = "colour")]
        color_values: Option<ColumnValues>,
    },
    /// A position that the user picked, or its counterpart in the other plot.
    #[serde(rename = "spot")]
    Marker {
        points: RowMajorMatrix,
    },
    Contours(ScalarField),
}

impl Mark {
    /// `adjacency_lists` yields each point's targets. `weights` has one value per link, or is empty.
    pub fn from_adjacency_lists(
        adjacency_lists: impl Iterator<Item = impl Iterator<Item = usize>>,
        weights: &[f64],
        are_all_visible: bool,
    ) -> Self {
        let mut starts = vec![0];
        let mut targets = Vec::new();
        for list in adjacency_lists {
            targets.extend(list.map(|target| target as u32));
            starts.push(targets.len() as u32);
        }
        let weights = weights.iter().copied().collect();
        Self::Links { starts: U32Array(starts), targets: U32Array(targets), weights, are_all_visible }
    }

    /// `edges` holds pairs of row indices into `points`.
    pub fn from_edges(points: RowMajorMatrix, edges: &[[usize; 2]]) -> Self {
        Self::Mesh { points, edges: edges.as_flattened().into() }
    }
}

/// A function sampled on a grid over the rectangle `x` by `y`. The row index increases with y, and the column index
/// with x.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(rename = "Field"))]
pub struct ScalarField {
    pub x: [f64; 2],
    pub y: [f64; 2],
    pub heights: RowMajorMatrix,
}

impl ScalarField {
    /// Samples `evaluate` on a grid around the two-column `points`. Returns one field per column of its output.
    pub fn sample(points: &Matrix, evaluate: impl Fn(&Matrix) -> Matrix) -> Vec<Self> {
        let extents = [0, 1].map(|axis| vector::find_min_max(get_column(points, axis)));
        let margin = FIELD_MARGIN * extents.iter().map(|(min, max)| max - min).fold(0.0, f64::max);
        let ranges = extents.map(|(min, max)| [min - margin, max + margin]);
        let grid = Matrix::from_fn(FIELD_RESOLUTION * FIELD_RESOLUTION, 2, |node, axis| {
            let index = if axis == 0 { node % FIELD_RESOLUTION } else { node / FIELD_RESOLUTION };
            let [min, max] = ranges[axis];
            min + (max - min) * index as f64 / (FIELD_RESOLUTION - 1) as f64
        });
        let outputs = evaluate(&grid);
        let create_field = |output_index| {
            let values = get_column(&outputs, output_index).iter().copied().collect();
            let heights = RowMajorMatrix { rows: FIELD_RESOLUTION, columns: FIELD_RESOLUTION, values };
            Self { x: ranges[0], y: ranges[1], heights }
        };
        (0..outputs.ncols()).map(create_field).collect()
    }
}
