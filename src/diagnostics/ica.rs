//! The charts of independent component analysis.

use crate::algorithms::decomposition::ica::{FastIcaSolver, compute_mean_abs_excess_kurtosis};
use crate::algorithms::decomposition::linear_map::LinearMap;
use crate::base::format::make_numbered_names;
use crate::diagnostics::heatmap::{format_subset_note, select_names};
use crate::diagnostics::weights::{self, ColumnGroup};
use crate::diagnostics::{
    Chart, ChartData, DiagnosticContext, Emphasis, LazyDiagnostic, Placement, Section, Space, linear,
};
use crate::linalg::{Matrix, RowMajorMatrix};
use crate::preprocessing::{Features, PreparedData};

const MAX_TRACE_COUNT: usize = 4;
const MAX_TRACE_LENGTH: usize = 400;
/// An axis is drawn with a length of this many standard deviations.
const ARROW_SCALE: f64 = 2.0;

/// Returns the traces of the features, of the sources and of the whitened principal components.
pub(crate) fn list_signal_diagnostics<'a>(
    context: &'a DiagnosticContext,
    features: &'a Features,
    solver: &'a FastIcaSolver,
) -> [LazyDiagnostic<'a>; 3] {
    let section = Placement::Section(Section::Signals);
    let rank = solver.map.rank();
    [
        LazyDiagnostic::new(section, "mixed", "Observed signals", move || {
            let columns = features.select_most_variable(MAX_TRACE_COUNT);
            let names = select_names(&features.names(), &columns);
            Ok(plot_traces(&names, &features.centered.select_columns(&columns), "The columns, in row order."))
        }),
        LazyDiagnostic::new(section, "sources", "Independent components", move || {
            let sources = context.orient_columns(solver.map.transform(&features.centered));
            Ok(plot_traces(
                &make_numbered_names("IC", rank),
                &sources,
                "The recovered sources. Their order and sign are arbitrary.",
            ))
        }),
        LazyDiagnostic::new(Placement::Unlisted, "components", "Principal components", move || {
            Ok(plot_traces(&make_numbered_names("PC", rank), &solver.whitened, "Uncorrelated, but still mixed."))
        }),
    ]
}

/// Plots the first rows of the first columns of the centered `signals`. The kurtosis is that of all of them.
fn plot_traces(names: &[String], signals: &Matrix, caption: &str) -> Chart {
    let row_count = signals.nrows().min(MAX_TRACE_LENGTH);
    let trace_count = signals.ncols().min(MAX_TRACE_COUNT);
    let values = RowMajorMatrix::from(&signals.view((0, 0), (row_count, trace_count)).into_owned());
    let note = format_subset_note(row_count, signals.nrows(), "rows, the first");
    ChartData::Signals { names: names[..trace_count].to_vec(), values }
        .with_caption(format!("{caption}{note}"))
        .with_number("kurtosis", compute_mean_abs_excess_kurtosis(signals))
}

/// Returns ranked bars of the mixing matrix, which is the decoder of `map`, and of the unmixing matrix, which is its
/// encoder, and a table of both.
pub(crate) fn list_matrix_diagnostics<'a>(
    context: &'a DiagnosticContext,
    features: &'a Features,
    map: &'a LinearMap,
) -> [LazyDiagnostic<'a>; 3] {
    let create_card = |id, title, matrix: &'a Matrix, caption: &'static str| {
        LazyDiagnostic::new(Placement::Section(Section::Matrices), id, title, move || {
            Ok(weights::plot_ranked_weights(context, &features.names(), matrix, "IC").with_caption(caption))
        })
    };
    let build_table = || {
        let groups = [("mixing", &map.decoder), ("unmixing", &map.encoder)].map(|(quantity, matrix)| ColumnGroup {
            quantity,
            prefix: "IC",
            values: context.orient_columns(matrix.clone()),
        });
        Ok(weights::create_table(features.names(), &groups).with_caption("The mixing and unmixing matrices in full."))
    };
    [
        create_card("mixing", "Mixing matrix", &map.decoder, "How much of each source is in each column."),
        create_card("unmixing", "Unmixing matrix", &map.encoder, "The weights that recover each source."),
        weights::create_table_card(build_table),
    ]
}

/// Returns the overlay that draws the columns of the mixing matrix, and the principal axes, on the input plot.
pub(crate) fn create_axes_overlay<'a>(
    context: &'a DiagnosticContext,
    data: &PreparedData,
    solver: &'a FastIcaSolver,
) -> LazyDiagnostic<'a> {
    LazyDiagnostic::new(
        Space::Input.to_overlay_placement(data.image_width().is_none()),
        "axes",
        "Axes, and PCA's",
        || {
            let mixing = context.orient_columns(solver.map.decoder.clone());
            let marks = vec![
                linear::create_arrows(context, &(&solver.whitening.decoder * ARROW_SCALE), "PC", Emphasis::Reference),
                linear::create_arrows(context, &(&mixing * ARROW_SCALE), "IC", Emphasis::Result),
            ];
            Ok(Space::Input.plot_marks(marks).with_caption(""))
        },
    )
}
