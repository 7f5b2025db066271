//! The part of a snapshot that depends on the fit: the projection, and the visible diagnostics.

use serde::Serialize;

use crate::algorithms::metrics::Scores;
use crate::base::{Message, Result};
use crate::diagnostics::{
    ChartData, Diagnostic, DiagnosticContext, DragTarget, LazyDiagnostic, Placement, Section, Space, quality,
};
use crate::fit::{Fit, Progress};
use crate::linalg::{Matrix, RowMajorMatrix, matmul, matmul_nt};
use crate::preprocessing::PreparedData;
use crate::table::{ColumnValues, Table};
use crate::workspace::alignment::{Alignment, align_marks};
use crate::workspace::plot::{Plot, resolve_projection_axes};
use crate::workspace::{PreviousEmbedding, ViewRequest, decode, new_rows, projection_line, selection};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    pub projection: Plot,
    /// The orthogonal matrix, row-major, by which the coordinates were multiplied for plotting.
    pub alignment: Vec<f64>,
    pub overlays: Vec<Overlay>,
    pub sections: Vec<SectionInfo>,
    /// The section whose diagnostics are `cards`.
    #[cfg_attr(test, ts(type = "string | null"))]
    pub section: Option<Section>,
    pub cards: Vec<Diagnostic>,
    /// Those of the request's `requestedDiagnostics` that this fit has.
    pub requested_diagnostics: Vec<Diagnostic>,
    pub progress: Option<Progress>,
    pub scores: Option<Scores>,
    pub distortion: Option<ColumnValues>,
    /// Present if a card is a scree plot with criteria for the rank.
    pub intrinsic_dimension: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Overlay {
    pub id: &'static str,
    pub title: &'static str,
    pub space: Space,
    pub drag_target: Option<DragTarget>,
    /// Present while the overlay is enabled.
    pub figure: Option<Diagnostic>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SectionInfo {
    #[cfg_attr(test, ts(type = "string"))]
    pub id: Section,
    pub title: &'static str,
}

impl Scene {
    /// Appends to `warnings` whatever the distortion approximates.
    pub(super) fn new(
        fit: &Fit,
        new_rows: Option<&Table>,
        request: &ViewRequest,
        input_axes: Vec<usize>,
        previous: Option<&PreviousEmbedding>,
        warnings: &mut Vec<Message>,
    ) -> Result<Self> {
        let coordinates = fit.coordinates()?;
        let axes = resolve_projection_axes(&request.axes, coordinates.ncols());
        let points = coordinates.select_columns(&axes);
        let alignment = Alignment::resolve(fit, &axes, &points, &request.alignment, previous)?;
        let context = DiagnosticContext {
            params: fit.params.clone(),
            input_axes,
            projection_axes: axes,
            mirrored_components: alignment.mirrored_axes,
            alignment: alignment.matrix.clone(),
            circle_features: request.circle_features.clone(),
            color_column: request.color_column.clone(),
            focused_rows: find_prepared_rows(&fit.data, &request.focused_rows),
        };
        let mut scene = Self {
            projection: Plot::from_projection(fit, &context, &matmul(&points, &alignment.matrix)),
            alignment: RowMajorMatrix::from(&alignment.matrix).values.0,
            overlays: Vec::new(),
            sections: Vec::new(),
            section: None,
            cards: Vec::new(),
            requested_diagnostics: Vec::new(),
            progress: fit.progress(),
            scores: None,
            distortion: None,
            intrinsic_dimension: None,
        };
        if request.for_comparison && !fit.done() {
            return Ok(scene);
        }
        let seed = fit.params.get_seed();
        if request.distortion {
            let (distortion, mut distortion_warnings) = quality::compute_distortion(&fit.data, &points, seed)?;
            distortion_warnings.retain(|warning| !warnings.contains(warning));
            warnings.append(&mut distortion_warnings);
            scene.distortion = Some(distortion);
        }
        if request.for_comparison {
            scene.scores = Some(fit.compute_scores(&points, request.color_column.as_deref())?);
            return Ok(scene);
        }
        let diagnostics = list_diagnostics(fit, new_rows, request, &context)?;
        scene.add_overlays(&diagnostics, request, &alignment.matrix)?;
        scene.add_sections(&diagnostics, request.section);
        if fit.done() || !request.is_intermediate_frame {
            scene.add_cards(&diagnostics, &request.requested_diagnostics, fit)?;
        }
        Ok(scene)
    }

    fn add_overlays(
        &mut self,
        diagnostics: &[LazyDiagnostic],
        request: &ViewRequest,
        alignment: &Matrix,
    ) -> Result<()> {
        let is_line_enabled = request.is_overlay_enabled(projection_line::OVERLAY_ID)
            && diagnostics.iter().any(|diagnostic| diagnostic.drag_target == Some(DragTarget::Angle));
        for diagnostic in diagnostics {
            let Placement::Overlay { space, is_visible_by_default: is_default } = diagnostic.placement else {
                continue;
            };
            // The method's own axes would reveal the best line.
            let is_default = is_default && !(is_line_enabled && space == Space::Input);
            let is_enabled = request.overlays.get(diagnostic.id).copied().unwrap_or(is_default);
            let mut figure = is_enabled.then(|| diagnostic.build()).transpose()?;
            if let (Space::Projection, Some(figure)) = (space, &mut figure) {
                align_marks(&mut figure.data, alignment);
            }
            self.overlays.push(Overlay {
                id: diagnostic.id,
                title: diagnostic.title,
                space,
                drag_target: diagnostic.drag_target,
                figure,
            });
        }
        Ok(())
    }

    /// Lists the sections in order of first use, and opens `requested` or else the first.
    fn add_sections(&mut self, diagnostics: &[LazyDiagnostic], requested: Option<Section>) {
        for diagnostic in diagnostics {
            if let Placement::Section(id) = diagnostic.placement
                && self.sections.iter().all(|section| section.id != id)
            {
                self.sections.push(SectionInfo { id, title: id.get_title() });
            }
        }
        let section = self.sections.iter().find(|section| Some(section.id) == requested);
        self.section = section.or(self.sections.first()).map(|section| section.id);
    }

    fn add_cards(&mut self, diagnostics: &[LazyDiagnostic], requested_ids: &[String], fit: &Fit) -> Result<()> {
        let visible =
            diagnostics.iter().filter(|diagnostic| Some(diagnostic.placement) == self.section.map(Placement::Section));
        self.cards = visible.map(LazyDiagnostic::build).collect::<Result<_>>()?;
        for requested in requested_ids.iter().filter_map(|id| diagnostics.iter().find(|diagnostic| diagnostic.id == id))
        {
            let mut built = self.cards.iter().chain(self.overlays.iter().flat_map(|overlay| &overlay.figure));
            let result =
                built.find(|diagnostic| diagnostic.id == requested.id).cloned().map_or_else(|| requested.build(), Ok);
            // A requested diagnostic that fails for these parameters is omitted, so that the plot is still drawn.
            self.requested_diagnostics.extend(result);
        }
        let has_rank_criteria = |card: &Diagnostic| matches!(&card.data, ChartData::Spectrum(spectrum) if !spectrum.rank_criteria.is_empty());
        if self.cards.iter().any(has_rank_criteria) {
            self.intrinsic_dimension = quality::get_intrinsic_dimension(&fit.data, fit.params.get_seed());
        }
        Ok(())
    }
}

/// The interactive tools come first, so that an enabled tool's section opens by default.
fn list_diagnostics<'a>(
    fit: &'a Fit,
    new_rows: Option<&'a Table>,
    request: &ViewRequest,
    context: &'a DiagnosticContext,
) -> Result<Vec<LazyDiagnostic<'a>>> {
    let alignment = &context.alignment;
    let axis_count = alignment.nrows();
    let decode_position = (request.decode_position.len() == axis_count)
        .then(|| matmul_nt(&Matrix::from_row_slice(1, axis_count, &request.decode_position), alignment).data.into());
    let mut diagnostics = projection_line::list_diagnostics(fit, context, request)?;
    diagnostics.extend(decode::list_diagnostics(fit, context, request, decode_position));
    diagnostics.extend(fit.list_diagnostics(context));
    diagnostics.extend(selection::list_diagnostics(&fit.data, find_prepared_rows(&fit.data, &request.selected_rows)));
    diagnostics.extend(new_rows.into_iter().flat_map(|table| new_rows::list_overlays(fit, table, context)));
    Ok(diagnostics)
}

/// Converts `table_rows` to indices among the prepared rows, omitting those that are not fitted.
fn find_prepared_rows(data: &PreparedData, table_rows: &[usize]) -> Vec<usize> {
    table_rows.iter().filter_map(|row| data.table_rows.binary_search(row).ok()).collect()
}
