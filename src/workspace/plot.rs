//! The points and axes of the two large plots.

use serde::Serialize;

use crate::diagnostics::DiagnosticContext;
use crate::fit::Fit;
use crate::linalg::{Matrix, RowMajorMatrix};
use crate::preprocessing::{Features, PreparedData};

/// The most entries in a menu of axes.
const MAX_AXIS_CHOICE_COUNT: usize = 300;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Plot {
    /// One column per axis.
    pub points: RowMajorMatrix,
    pub axes: Vec<Axis>,
    /// What an axis can be set to.
    pub choices: Vec<Axis>,
}

/// The tick at the plotted coordinate c is labeled `offset + scale * c`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Axis {
    /// Identifies the component, or the table's feature column.
    pub index: usize,
    pub title: String,
    pub offset: f64,
    pub scale: f64,
}

impl Plot {
    /// Plots the columns `axes` of `features`, with ticks in the table's units.
    pub fn from_input(data: &PreparedData, features: &Features, axes: &[usize]) -> Self {
        let get_axis = |&index: &usize| {
            let feature = &features.columns[index];
            Axis {
                index: feature.source_index,
                title: data.format_axis_title(feature.source_index),
                offset: feature.center,
                scale: feature.scale,
            }
        };
        let mut choices = [features.select_most_variable(MAX_AXIS_CHOICE_COUNT), axes.to_vec()].concat();
        choices.sort_unstable();
        choices.dedup();
        Self {
            points: RowMajorMatrix::from(&features.centered.select_columns(axes)),
            axes: axes.iter().map(get_axis).collect(),
            choices: choices.iter().map(get_axis).collect(),
        }
    }

    /// Plots `points`, the aligned coordinates along the axes of `context`.
    pub fn from_projection(fit: &Fit, context: &DiagnosticContext, points: &Matrix) -> Self {
        let labels = fit.list_axes(&context.mirrored_components);
        let get_axis = |index: usize| Axis { index, title: labels[index].to_string(), offset: 0.0, scale: 1.0 };
        Self {
            points: RowMajorMatrix::from(points),
            axes: context.projection_axes.iter().copied().map(get_axis).collect(),
            choices: (0..labels.len().min(MAX_AXIS_CHOICE_COUNT)).map(get_axis).collect(),
        }
    }
}

/// Converts `requested` indices among the table's feature columns to indices in `features`. If any of them is not in
/// use, it returns the three features of largest variance.
pub fn resolve_input_axes(features: &Features, requested: &[usize]) -> Vec<usize> {
    let find_feature = |source: &usize| features.columns.iter().position(|feature| feature.source_index == *source);
    let axes: Option<Vec<usize>> = requested.iter().take(3).map(find_feature).collect();
    axes.filter(|axes| !axes.is_empty()).unwrap_or_else(|| features.select_most_variable(3))
}

/// Returns `requested` if it names one to three distinct components below `dims`, and otherwise the first three.
pub fn resolve_projection_axes(requested: &[usize], dims: usize) -> Vec<usize> {
    let is_valid = |(index, axis): (usize, &usize)| *axis < dims && !requested[..index].contains(axis);
    if (1..=3).contains(&requested.len()) && requested.iter().enumerate().all(is_valid) {
        requested.to_vec()
    } else {
        (0..dims.min(3)).collect()
    }
}
