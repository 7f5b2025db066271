//! The check after a fit: whether one row, or one column of ids, accounts for nearly all of the first axis.

use std::collections::HashSet;

use crate::base::Message;
use crate::fit::Fit;
use crate::linalg::{get_column, vector};
use crate::preprocessing::PreparedData;
use crate::table::{Action, Note, Role, Severity};

/// With fewer rows, one of them often dominates by chance.
const MIN_ROW_COUNT: usize = 8;
/// The least fraction of the first axis's variance that counts as nearly all.
const MIN_DOMINANT_FRACTION: f64 = 0.9;
/// A dominant column has at least this many times the variance of any other.
const MIN_VARIANCE_RATIO: f64 = 10.0;
/// With fewer rows, integer measurements are often distinct by chance.
const MIN_UNIQUE_ROW_COUNT: usize = 20;
/// Integers that are all at least this large may be codes, even if they repeat.
const MIN_CODE_MAGNITUDE: f64 = 1e5;

impl Fit {
    /// Returns a doubt if one row, or one id-like column, dominates the first axis. Returns none before the last step.
    pub(crate) fn list_doubts(&self) -> Vec<Note> {
        if !self.done() || self.data.table_rows.len() < MIN_ROW_COUNT || self.get_axis_count() == 0 {
            return Vec::new();
        }
        let coordinates = self.model.get_coordinates();
        let first_axis = get_column(&coordinates, 0);
        let mean = vector::mean(first_axis);
        let mut axis: Vec<f64> = first_axis.iter().map(|value| value - mean).collect();
        let norm = vector::dot(&axis, &axis).sqrt();
        if !norm.is_normal() {
            return Vec::new();
        }
        axis.iter_mut().for_each(|value| *value /= norm);
        let column_doubt = || find_dominant_column(&self.data, &axis).filter(|_| !self.is_precomputed());
        find_dominant_row(&self.data, &axis).or_else(column_doubt).into_iter().collect()
    }
}

/// `axis` is centered and has a norm of 1.
fn find_dominant_row(data: &PreparedData, axis: &[f64]) -> Option<Note> {
    // Centering moves 1 / n of a lone outlier's sum of squares to the other rows.
    let max_fraction = 1.0 - 1.0 / axis.len() as f64;
    let row = axis.iter().position(|value| value * value >= MIN_DOMINANT_FRACTION * max_fraction)?;
    let action =
        Action { label: "Leave this row out".into(), excluded_rows: vec![data.table_rows[row]], ..Action::default() };
    Some(Note::new(Severity::Doubt, Message::DominantRow { row_name: data.row_name(row) }).with_action(action))
}

/// `axis` is centered and has a norm of 1.
fn find_dominant_column(data: &PreparedData, axis: &[f64]) -> Option<Note> {
    let features = data.features().filter(|features| features.columns.len() > 1)?;
    let (index, feature) =
        features.columns.iter().enumerate().max_by(|(_, a), (_, b)| a.variance.total_cmp(&b.variance))?;
    let rivals = features.columns.iter().filter(|other| MIN_VARIANCE_RATIO * other.variance > feature.variance);
    if rivals.count() > 1 {
        return None;
    }
    let centered = get_column(&features.centered, index);
    let squared_correlation = vector::dot(centered, axis).powi(2) / vector::dot(centered, centered);
    let (_, _, column) = data.iter_feature_specs().nth(feature.source_index)?;
    if squared_correlation < MIN_DOMINANT_FRACTION || !resembles_ids(column.numbers()?, &data.table_rows) {
        return None;
    }
    let column_names = vec![column.name.clone()];
    let action = Action::set_role("Leave this column out", &column_names, Role::Ignored);
    let message = Message::DominantIdColumn { column_name: column.name.clone() };
    Some(Note::new(Severity::Doubt, message).with_columns(column_names).with_action(action))
}

/// Returns whether the `values` at `rows` are integers that are a counter, many and all distinct, or all huge.
fn resembles_ids(values: &[f64], rows: &[usize]) -> bool {
    let observed: Vec<f64> = rows.iter().map(|&row| values[row]).filter(|value| !value.is_nan()).collect();
    if observed.iter().any(|&value| value < 0.0 || value.fract() != 0.0) {
        return false;
    }
    let min = observed.iter().copied().fold(f64::INFINITY, f64::min);
    let max = observed.iter().copied().fold(0.0, f64::max);
    let is_consecutive = max - min < values.len() as f64;
    let are_distinct = || observed.iter().map(|value| value.to_bits()).collect::<HashSet<_>>().len() == observed.len();
    min >= MIN_CODE_MAGNITUDE || ((is_consecutive || observed.len() >= MIN_UNIQUE_ROW_COUNT) && are_distinct())
}
