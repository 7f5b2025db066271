//! Diagnostics of the features in which the selected rows differ most from the others.

use std::cell::LazyCell;
use std::rc::Rc;

use crate::algorithms::decomposition::Classes;
use crate::diagnostics::{Chart, ChartData, LazyDiagnostic, LineStyle, Placement, Ranking, Section, class_histograms};
use crate::linalg::{get_column, top_k_indices};
use crate::preprocessing::{Features, PreparedData};

const PLACEMENT: Placement = Placement::Section(Section::Selection);
const MAX_LISTED_FEATURE_COUNT: usize = 8;

/// A feature's index, and the selected rows' mean minus the other rows', in standard deviations.
type MeanDifference = (usize, f64);

/// `selected_rows` are indices among the prepared rows. The list is empty unless some but not all rows are selected.
pub fn list_diagnostics(data: &PreparedData, selected_rows: Vec<usize>) -> Vec<LazyDiagnostic<'_>> {
    let Some(features) = data.features().filter(|_| (1..data.table_rows.len()).contains(&selected_rows.len())) else {
        return Vec::new();
    };
    let selected_rows = Rc::new(selected_rows);
    let differences = Rc::new(LazyCell::new({
        let selected_rows = selected_rows.clone();
        move || find_largest_differences(features, &selected_rows)
    }));
    let mut diagnostics = vec![LazyDiagnostic::new(PLACEMENT, "differences", "Standardised mean differences", {
        let differences = differences.clone();
        move || Ok(plot_differences(features, &differences))
    })];
    let histograms = [("apart-first", "Largest difference"), ("apart-second", "Second largest difference")];
    for (rank, (id, title)) in histograms.into_iter().take(features.columns.len()).enumerate() {
        let differences = differences.clone();
        let selected_rows = selected_rows.clone();
        diagnostics.push(LazyDiagnostic::new(PLACEMENT, id, title, move || {
            Ok(plot_histograms(data, features, differences[rank].0, &selected_rows))
        }));
    }
    diagnostics
}

fn find_largest_differences(features: &Features, selected_rows: &[usize]) -> Vec<MeanDifference> {
    // The columns are centered, so the sum over the selected rows determines both means.
    let sum_to_difference =
        1.0 / selected_rows.len() as f64 + 1.0 / (features.centered.nrows() - selected_rows.len()) as f64;
    let compute_difference = |index: usize| {
        let sum: f64 = selected_rows.iter().map(|&row| features.centered[(row, index)]).sum();
        sum * sum_to_difference / features.columns[index].variance.sqrt().max(f64::MIN_POSITIVE)
    };
    let differences: Vec<f64> = (0..features.columns.len()).map(compute_difference).collect();
    let magnitudes: Vec<f64> = differences.iter().map(|difference| difference.abs()).collect();
    top_k_indices(&magnitudes, MAX_LISTED_FEATURE_COUNT).into_iter().map(|index| (index, differences[index])).collect()
}

fn plot_differences(features: &Features, differences: &[MeanDifference]) -> Chart {
    let items = differences.iter().map(|&(index, difference)| (features.columns[index].name.clone(), difference));
    Ranking::new("", items, |difference| format!("{difference:+.2}"))
        .with_signed_colors()
        .into_chart_data()
        .with_caption("What sets the selected rows apart: their mean less the rest's, in standard deviations.")
}

/// Plots the distribution of feature `index`, in the table's units, for the selected rows and for the others.
fn plot_histograms(data: &PreparedData, features: &Features, index: usize, selected_rows: &[usize]) -> Chart {
    let feature = &features.columns[index];
    let mut groups = Classes {
        names: vec!["The rest".into(), "Selected".into()],
        class_indices: vec![Some(0); data.table_rows.len()],
    };
    selected_rows.iter().for_each(|&row| groups.class_indices[row] = Some(1));
    let values: Vec<f64> =
        get_column(&features.centered, index).iter().map(|value| feature.center + feature.scale * value).collect();
    let mut chart = class_histograms::plot_histogram(&values, &groups, data.format_axis_title(feature.source_index));
    // The class colors are reserved for the legend's groups.
    if let ChartData::Series(series) = &mut chart.data {
        series.lines[0].style = LineStyle::Backdrop;
        series.lines[1].style = LineStyle::Highlight;
    }
    chart
}
