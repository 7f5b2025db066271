//! Deciding whether a file's samples are in its rows or in its columns.

use crate::base::{LayoutMessage, OrientationEvidence};
use crate::io::cells::KnownLayout;
use crate::io::infer::layout::annotation_columns::split_columns;
use crate::io::infer::layout::body::note_skipped_lines;
use crate::io::infer::layout::orientation_evidence::find_evidence;
use crate::io::infer::layout::table_region::TableRegion;
use crate::io::read_options::ReadOptions;
use crate::io::report::ReadReport;
use crate::table::{Action, Note, Severity};

pub struct Orientation {
    pub is_transposed: bool,
    /// In a file that is not transposed although its samples seem to be in columns, the columns that are no samples.
    pub annotation_columns: Vec<usize>,
}

/// Decides whether to transpose `region`, and reports the reason or the doubt.
pub fn resolve_orientation(
    region: &TableRegion,
    known_layout: Option<KnownLayout>,
    options: &ReadOptions,
    report: &mut ReadReport,
) -> Orientation {
    // In a long table, `transpose` applies to the pivoted table.
    let is_explicitly_transposed = options.transpose == Some(true) && options.pivot != Some(true);
    let evidence = match known_layout {
        _ if is_explicitly_transposed || options.is_version_1 => None,
        Some(layout) => layout.has_samples_in_columns.then_some(OrientationEvidence::KnownFormat),
        None => find_evidence(region),
    };
    let mut is_transposed = is_explicitly_transposed;
    match evidence.filter(|_| options.transpose.is_none()) {
        Some(evidence) if evidence.is_conclusive() => {
            is_transposed = true;
            report.resolve_option("transpose", true);
            let action = Action::set_option("Samples are in rows", "transpose", false);
            report.add_note(Note::new(Severity::Notice, LayoutMessage::Transposed(evidence)).with_action(action));
        }
        Some(evidence) => {
            let action = Action::set_option("Samples are in columns", "transpose", true);
            report.add_note(
                Note::new(Severity::Doubt, LayoutMessage::TranspositionSuggested(evidence)).with_action(action),
            );
        }
        None => {}
    }
    let mut annotation_columns = Vec::new();
    if !is_transposed {
        note_skipped_lines(&region.annotations, LayoutMessage::AnnotationRowsSkipped, report);
        if matches!(
            evidence,
            Some(OrientationEvidence::KnownFormat | OrientationEvidence::FeatureNames | OrientationEvidence::Spectra)
        ) {
            let split = split_columns(region, options.columns.is_some());
            annotation_columns = split.annotation_columns.into_iter().chain(split.name_column).collect();
        }
    }
    Orientation { is_transposed, annotation_columns }
}
