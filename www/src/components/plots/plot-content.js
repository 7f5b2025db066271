// Selects from a fit result what the plots and charts draw. The page and the exported figures both use it.
import { getColumnStyle } from "../../lib/style-options.js";
import { getDrawingArea, getDrawingPlot } from "../../model/drawing.js";
import { createColorScale } from "../../render/color-scale.js";
import { DENSITY_CAPTION } from "../../render/scatter/density.js";
import { OUTLINE_DESCRIPTIONS } from "../../render/scatter/outlines.js";
import { MAX_AUTO_LABELED_ROWS } from "../../render/scatter/row-labels.js";

/**
 * @typedef {import("eigenlens").Space} Space
 * @typedef {import("../../model/fit-result.js").FitResult} FitResult
 * @typedef {import("../../render/scatter/types.js").PlotContent} PlotContent
 */

export const SPACE_TITLES = { input: "Input space", projection: "Projection" };
export const AXIS_NAMES = ["x", "y", "z"];

/**
 * Returns the points of `space` without overlays, or null if the result has none.
 * @param {FitResult} result
 * @param {Space} space
 * @returns {Pick<PlotContent, "plot" | "rows" | "fixedBounds"> | null}
 */
export function getPlotPoints(result, space) {
  if (space === "input" && getDrawingArea(result)) {
    const { plot, rows, frame } = getDrawingPlot(result);
    return { plot, rows, fixedBounds: frame };
  }
  const { input, scene, rows } = result.snapshot;
  const plot = space === "input" ? input : scene?.projection;
  return plot ? { plot, rows } : null;
}

/** @param {FitResult} result @param {Space} space */
export const listOverlays = ({ snapshot }, space) =>
  snapshot.scene?.overlays.filter((overlay) => overlay.space === space) ?? [];

/** Returns the diagnostics of the overlays that are switched on. @param {FitResult} result @param {Space} space */
const listOverlayDiagnostics = (result, space) => listOverlays(result, space).flatMap(({ figure }) => figure ?? []);

/**
 * Returns the points of `space` with their overlays, outlines and labels, or null if the result has none.
 * @param {FitResult} result
 * @param {Space} space
 * @returns {PlotContent | null}
 */
export function getPlotContent(result, space) {
  const points = getPlotPoints(result, space);
  if (!points) return null;
  const { outline, showDensity, rowLabels, titles } = result.state;
  const { rowNames } = result.table.summary;
  const isLabeledByDefault = space === "projection" && rowNames && points.rows.length <= MAX_AUTO_LABELED_ROWS;
  const labelMode = rowLabels ?? (isLabeledByDefault ? "all" : "none");
  return {
    ...points,
    outline,
    showsDensity: showDensity,
    title: titles[space]?.trim(),
    marks: listOverlayDiagnostics(result, space).flatMap(({ data }) => (data.shape === "geometry" ? data.marks : [])),
    getRowLabel: labelMode === "none" ? null : (row) => rowNames?.[row] ?? String(row + 1),
    labelsOnlyHighlightedRows: labelMode === "selected",
  };
}

/** @param {PlotContent} content */
function listStyleCaptions({ plot, outline, showsDensity }) {
  if (plot.axes.length === 1) return ["Points are spread upwards only to keep them apart."];
  const captions = [];
  if (outline) captions.push(OUTLINE_DESCRIPTIONS[outline].caption);
  if (showsDensity) captions.push(DENSITY_CAPTION);
  return captions;
}

/**
 * Returns the captions of a plot's style and of its overlays.
 * @param {FitResult} result
 * @param {Space} space
 * @param {PlotContent} content The result of `getPlotContent`.
 * @param {(diagnostic: import("eigenlens").Diagnostic) => string} [getCaption]
 */
export const listPlotCaptions = (result, space, content, getCaption = ({ caption }) => caption) =>
  [...listStyleCaptions(content), ...listOverlayDiagnostics(result, space).map(getCaption)].filter(Boolean);

/**
 * Returns the styled groups of the column that the method takes its classes from, or else of the color column. Returns
 * null unless each of `classNames` has a group.
 * @param {FitResult} result
 * @param {string[]} classNames
 * @param {import("../../render/theme.js").Theme} theme
 */
function getClassGroups({ state, snapshot, colorValues }, classNames, theme) {
  const classParam = snapshot.params.find(
    (param) => param.private && !param.preparation && param.control.kind === "choice",
  );
  const name = String(classParam?.value ?? colorValues?.name);
  const column =
    colorValues?.name === name
      ? colorValues
      : { name, levels: classNames, values: Float64Array.from(classNames.keys()), ordered: false };
  const { groups } = createColorScale(column, false, theme, getColumnStyle(state.columnStyles, name));
  return classNames.every((className) => groups.some(({ level }) => level === className)) ? groups : null;
}

/** @param {FitResult} result @returns {import("../../render/charts/chart.js").ChartOptions} */
export const getChartOptions = (result) => ({
  inputPoints: result.snapshot.input?.points,
  intrinsicDimension: result.snapshot.scene?.intrinsicDimension,
  getClassGroups: (classNames, theme) => getClassGroups(result, classNames, theme),
});
