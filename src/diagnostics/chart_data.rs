//! The chart types that the page can render.

use serde::Serialize;

use crate::diagnostics::cell_grid::CellGrid;
use crate::diagnostics::{Mark, ScalarField, Space};
use crate::linalg::{F64Array, RowMajorMatrix, U32Array};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "shape", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[cfg_attr(test, ts(rename = "Shape"))]
pub enum ChartData {
    Spectrum(Spectrum),
    Series(Series),
    Heatmap(Heatmap),
    /// Values of the table, which the page lets the user edit.
    Cells(CellGrid),
    /// Matrices side by side, with operators such as "≈" and "×" between them.
    Equation {
        terms: Vec<EquationTerm>,
    },
    /// Lists of named values, as bars.
    Rankings {
        lists: Vec<Ranking>,
    },
    /// One trace per column, against the row index.
    Signals {
        names: Vec<String>,
        values: RowMajorMatrix,
    },
    /// The weight matrices between layers, inputs by outputs. `sizes` holds each layer's neuron count, including the
    /// neurons that the matrices omit.
    Network {
        sizes: Vec<usize>,
        weights: Vec<RowMajorMatrix>,
    },
    /// Labeled arrows within the unit circle.
    Circle {
        x_title: String,
        y_title: String,
        labels: Vec<String>,
        tips: RowMajorMatrix,
        /// Absent if every feature is drawn.
        choices: Option<FeatureChoices>,
    },
    /// Numbers with a name per row, which the page sorts and searches.
    Table {
        row_labels: Vec<String>,
        columns: Vec<TableColumn>,
        cells: RowMajorMatrix,
    },
    /// A scatter plot of each pair of the columns of `points`, which has one row per fitted row.
    Pairs {
        titles: Vec<String>,
        points: RowMajorMatrix,
    },
    /// Marks in the coordinates of one of the two plots.
    Geometry {
        space: Space,
        marks: Vec<Mark>,
    },
    /// Small contour maps over the input plane.
    Fields {
        titles: Vec<String>,
        fields: Vec<ScalarField>,
    },
    /// If `signed`, the color scale is centered on zero. Otherwise pixels range from 0 to 1.
    Images {
        width: usize,
        signed: bool,
        rows: Vec<ImageRow>,
    },
    Worked(WorkedStep),
}

/// One step of a worked example.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WorkedStep {
    /// TeX, with one equation per line. It holds no text from the table.
    pub formula: String,
    pub matrices: Vec<PrintedMatrix>,
    /// The names of the parameters whose controls the step offers.
    pub params: &'static [&'static str],
}

/// A matrix, a vector or a scalar. The short side of a vector has no labels, and a scalar has none at all.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PrintedMatrix {
    /// The start of its entries' keys in the diagnostic's `numbers`.
    pub name: &'static str,
    /// In TeX.
    pub symbol: &'static str,
    /// The whole matrix, or its top left corner.
    pub cells: RowMajorMatrix,
    pub row_labels: Vec<String>,
    pub column_labels: Vec<String>,
    /// Of the whole matrix.
    pub row_count: usize,
    /// Of the whole matrix.
    pub column_count: usize,
}

impl PrintedMatrix {
    /// Returns the key of entry `index` of `cells`: the name, and a number from 1 for each side that has labels, such as
    /// `C_1_2`, `lambda_1` or `error`.
    pub(super) fn format_key(&self, index: usize) -> String {
        let mut key = String::from(self.name);
        let width = self.cells.columns;
        for (labels, position) in [(&self.row_labels, index / width), (&self.column_labels, index % width)] {
            if !labels.is_empty() {
                key += &format!("_{}", position + 1);
            }
        }
        key
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Spectrum {
    /// The leading eigenvalues, in descending order.
    pub values: F64Array,
    /// The sum of all eigenvalues, including those that are not listed.
    pub total: f64,
    /// The quantity that the eigenvalues measure, such as "variance".
    pub unit: &'static str,
    /// The number of components in use.
    #[serde(rename = "kept")]
    pub component_count: usize,
    /// The name of the parameter that a click on a bar sets.
    #[serde(rename = "sets")]
    pub param_name: &'static str,
    /// Empty unless that parameter is `rank`.
    #[serde(rename = "rules")]
    pub rank_criteria: Vec<RankCriterion>,
}

/// A criterion for choosing the number of components.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(rename = "Rule"))]
pub struct RankCriterion {
    pub name: String,
    /// The rule in plain words.
    pub help: &'static str,
    /// The number of components that it selects. Absent if that exceeds the number of listed eigenvalues.
    #[serde(rename = "keeps")]
    pub rank: Option<usize>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Series {
    pub x_title: String,
    pub y_title: String,
    pub logarithmic: bool,
    pub lines: Vec<Line>,
    /// An x value to highlight.
    pub marker: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Line {
    pub name: String,
    pub style: LineStyle,
    pub x: F64Array,
    pub y: F64Array,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum LineStyle {
    Solid,
    /// A dashed line to compare against.
    Reference,
    Dots,
    Bars,
    /// A histogram: x holds the bin centers.
    Area,
    /// A gray histogram, which takes no class color.
    Backdrop,
    /// A histogram in contrast to a gray one, which takes no class color either.
    Highlight,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Heatmap {
    pub cells: RowMajorMatrix,
    pub row_labels: Vec<String>,
    pub column_labels: Vec<String>,
    /// If it is present, the page draws ranked bars instead of cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub ranking: Option<HeatmapRanking>,
}

/// Describes a heatmap whose rows are the union of the largest entries, by magnitude, of some of its columns.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct HeatmapRanking {
    /// The indices of those columns, in the order of the plot's axes.
    pub columns: Vec<usize>,
    /// The number of entries down to which each column's ranking is complete.
    pub max_row_count: usize,
    /// The number of rows, including the omitted ones.
    pub total_row_count: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableColumn {
    /// Such as "PC1".
    pub name: String,
    /// Such as "loading". The columns of one quantity share a number format and a color scale.
    pub quantity: &'static str,
}

/// The features that a correlation circle can draw. Indices are among the table's feature columns.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct FeatureChoices {
    /// The feature with the longest arrow comes first.
    pub names: Vec<String>,
    /// One per entry of `names`.
    pub indices: U32Array,
    pub drawn_indices: Vec<usize>,
    pub max_drawn_count: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ImageRow {
    pub label: String,
    /// One image per row.
    pub pixels: RowMajorMatrix,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(rename = "Term"))]
pub struct EquationTerm {
    /// The operator to the left of the matrix.
    #[serde(rename = "sign")]
    pub operator: &'static str,
    pub name: String,
    pub matrix: Heatmap,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ranking {
    pub title: String,
    pub items: Vec<RankingItem>,
    /// Whether a bar's color shows its value's sign, also when no value is negative.
    pub signed: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(rename = "Ranked"))]
pub struct RankingItem {
    pub label: String,
    pub value: f64,
    /// The formatted value.
    pub text: String,
}

impl Ranking {
    pub fn new(
        title: impl Into<String>,
        items: impl IntoIterator<Item = (String, f64)>,
        format_value: fn(f64) -> String,
    ) -> Self {
        Self {
            title: title.into(),
            items: items
                .into_iter()
                .map(|(label, value)| RankingItem { label, value, text: format_value(value) })
                .collect(),
            signed: false,
        }
    }

    pub fn with_signed_colors(self) -> Self {
        Self { signed: true, ..self }
    }

    /// Returns a chart of this ranking alone.
    pub fn into_chart_data(self) -> ChartData {
        ChartData::Rankings { lists: vec![self] }
    }
}

impl Series {
    pub fn new(x_title: impl Into<String>, y_title: impl Into<String>, lines: Vec<Line>) -> Self {
        Self { x_title: x_title.into(), y_title: y_title.into(), logarithmic: false, lines, marker: None }
    }
}

impl Line {
    /// Returns a line with `values` at x = `first_x`, `first_x + 1`, ...
    pub fn from_sequence(
        name: impl Into<String>,
        style: LineStyle,
        first_x: usize,
        values: impl IntoIterator<Item = f64>,
    ) -> Self {
        Self::new(name, style, (first_x..).map(|x| x as f64).zip(values))
    }

    pub fn new(name: impl Into<String>, style: LineStyle, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let (x, y) = points.into_iter().unzip();
        Self { name: name.into(), style, x: F64Array(x), y: F64Array(y) }
    }
}
