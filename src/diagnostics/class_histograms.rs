//! One histogram per class, along an axis.

use crate::algorithms::decomposition::Classes;
use crate::algorithms::decomposition::lda::compute_fisher_criterion;
use crate::base::format::format_significant;
use crate::diagnostics::heatmap::format_subset_note;
use crate::diagnostics::{
    Chart, ChartData, DiagnosticContext, LazyDiagnostic, Line, LineStyle, Placement, Section, Series,
};
use crate::linalg::{Matrix, vector};

pub const SECTION: Placement = Placement::Section(Section::Classes);
const BIN_COUNT: usize = 30;
const MAX_CLASS_COUNT: usize = 30;

/// Plots `values`, one per row. The caption gives their Fisher criterion.
pub fn plot_histogram(values: &[f64], classes: &Classes, axis_title: String) -> Chart {
    let (min, max) = vector::find_min_max(values);
    let bin_width = (max - min).max(f64::MIN_POSITIVE) / BIN_COUNT as f64;
    let mut histograms = vec![[0.0; BIN_COUNT]; classes.names.len()];
    for (value, class) in values.iter().zip(&classes.class_indices) {
        if let Some(class) = class {
            let bin = (((value - min) / bin_width) as usize).min(BIN_COUNT - 1);
            histograms[*class][bin] += 1.0;
        }
    }
    let bin_centers = (0..BIN_COUNT).map(|bin| min + (bin as f64 + 0.5) * bin_width);
    let lines = (classes.names.iter().zip(histograms).take(MAX_CLASS_COUNT))
        .map(|(name, counts)| Line::new(name, LineStyle::Area, bin_centers.clone().zip(counts)))
        .collect();
    let fisher_ratio = compute_fisher_criterion(values, classes);
    let note = format_subset_note(MAX_CLASS_COUNT, classes.names.len(), "classes");
    ChartData::Series(Series::new(axis_title, "Count", lines))
        .with_caption(format!(
            "Fisher's criterion, between-class over within-class scatter, is {}.{note}",
            format_significant(fisher_ratio)
        ))
        .with_number("criterion", fisher_ratio)
}

/// Lists one card per axis of the projection plot. A component's name is `prefix` and its number.
pub fn list_diagnostics<'a>(
    context: &'a DiagnosticContext,
    scores: &'a Matrix,
    classes: &'a Classes,
    prefix: &'static str,
) -> impl Iterator<Item = LazyDiagnostic<'a>> {
    let ids_and_titles = [
        ("classes-x", "Class histograms, x axis"),
        ("classes-y", "Class histograms, y axis"),
        ("classes-z", "Class histograms, z axis"),
    ];
    ids_and_titles.into_iter().zip(&context.projection_axes).map(move |((id, title), &component)| {
        LazyDiagnostic::new(SECTION, id, title, move || {
            Ok(plot_component_histogram(context, scores, component, classes, prefix))
        })
    })
}

/// Plots column `component` of `scores`, negated if `context` mirrors it.
pub fn plot_component_histogram(
    context: &DiagnosticContext,
    scores: &Matrix,
    component: usize,
    classes: &Classes,
    prefix: &str,
) -> Chart {
    let values = scores.column(component) * context.get_sign(component);
    plot_histogram(values.as_slice(), classes, format!("{prefix}{}", component + 1))
}
