// The tooltip of the hovered row: its name, its color value, and its coordinates in both plots.
import { effect } from "@preact/signals-core";
import { html, render } from "lit-html";
import { formatNumber, truncateText } from "../../lib/format.js";
import { MISSING_VALUE_LABEL } from "../../render/groups.js";
import { findNewRowsMark } from "../../render/scatter/new-rows.js";
import { findPointOfRow } from "../../render/scatter/picking.js";
import { listOverlays } from "./plot-content.js";

/**
 * @typedef {import("../../model/fit-result.js").FitResult} FitResult
 * @typedef {import("../../render/scatter/picking.js").PickTarget} PickTarget
 *
 * @typedef {object} RowDetails
 * @property {string} name
 * @property {import("eigenlens").ColumnValues | null} colorValues
 * @property {number} point The row's index in `pointSets`.
 * @property {(import("eigenlens").Grid | undefined)[]} pointSets The points in the input plot, and in the projection.
 */

/** In pixels. */
const POINT_GAP = 18;

/** @param {import("eigenlens").ColumnValues} column @param {number} row */
function formatCell({ values, levels }, row) {
  const value = values[row];
  return Number.isNaN(value) ? MISSING_VALUE_LABEL : (levels?.[value] ?? formatNumber(value));
}

/** @param {FitResult} result @param {import("eigenlens").Space} space */
const listMarks = (result, space) =>
  listOverlays(result, space).flatMap(({ figure }) => (figure?.data.shape === "geometry" ? figure.data.marks : []));

/** @param {FitResult} result @param {number} row @returns {RowDetails | null} */
function getFittedRowDetails({ snapshot, colorValues, table }, row) {
  const point = findPointOfRow(snapshot.rows, row);
  if (point < 0) return null;
  const name = table.summary.rowNames?.[row] ?? `Row ${row + 1}`;
  return { name, colorValues, point, pointSets: [snapshot.input?.points, snapshot.scene?.projection.points] };
}

/** @param {FitResult} result @param {number} row @returns {RowDetails | null} */
function getNewRowDetails(result, row) {
  const marks = [findNewRowsMark(listMarks(result, "input")), findNewRowsMark(listMarks(result, "projection"))];
  const mark = marks.find(Boolean);
  if (!mark || row >= mark.points.rows) return null;
  const name = mark.names?.[row] ?? `Row ${row + 1}`;
  return { name, colorValues: mark.colour, point: row, pointSets: marks.map((mark) => mark?.points) };
}

/**
 * Returns the formatted values of `row`, by column name or axis title.
 * @param {FitResult} result
 * @param {number} row
 * @param {RowDetails} details
 */
function getRowValues({ snapshot }, row, { colorValues, point, pointSets }) {
  /** @type {Map<string, string>} */
  const textByName = new Map();
  if (colorValues) textByName.set(colorValues.name, formatCell(colorValues, row));
  for (const [plotIndex, plot] of [snapshot.input, snapshot.scene?.projection].entries()) {
    const points = pointSets[plotIndex];
    if (!plot || !points) continue;
    plot.axes.forEach(({ title, offset, scale }, axisIndex) => {
      const value = offset + scale * points.values[point * points.columns + axisIndex];
      // Adding the mean back leaves rounding error where the original value was exactly 0.
      textByName.set(title, formatNumber(Math.abs(value) < 1e-12 * Math.abs(offset) ? 0 : value));
    });
  }
  return textByName;
}

/** True if hovering draws links to a point's neighbors. @param {FitResult} result */
const hasHoverLinks = (result) =>
  [...listMarks(result, "input"), ...listMarks(result, "projection")].some(
    (mark) => mark.mark === "links" && !mark.always,
  );

/** Returns null if `result` does not have the row. @param {FitResult} result @param {PickTarget} target */
function renderTooltip(result, { row, isNewRow }) {
  const details = isNewRow ? getNewRowDetails(result, row) : getFittedRowDetails(result, row);
  if (!details) return null;
  const entries = [...getRowValues(result, row, details)].map(
    ([name, text]) => html`<dt>${truncateText(name, 30)}</dt><dd>${truncateText(text, 40)}</dd>`,
  );
  const note = isNewRow ? html`<p>New row, not fitted</p>` : null;
  // The list would cover the links.
  return html`<strong>${truncateText(details.name, 160)}</strong>${note}<dl ?hidden=${!isNewRow && hasHoverLinks(result)}>${entries}</dl>`;
}

/**
 * Along one axis, positions the tooltip after the point, or before it if it would leave the window.
 * @param {number} pointCoordinate
 * @param {number} tooltipLength
 * @param {number} windowLength
 */
function getTooltipOffset(pointCoordinate, tooltipLength, windowLength) {
  const fitsAfter = pointCoordinate + POINT_GAP + tooltipLength <= windowLength;
  return Math.max(0, fitsAfter ? pointCoordinate + POINT_GAP : pointCoordinate - POINT_GAP - tooltipLength);
}

/** @param {HTMLElement} element @param {import("../../store/index.js").Store} store */
export function mountTooltip(element, store) {
  effect(() => {
    const hover = store.selection.hover.value;
    const result = store.result.value;
    const content = hover?.tooltipPosition && result && renderTooltip(result, hover);
    element.hidden = !content;
    if (!content || !hover.tooltipPosition) return;
    render(content, element);
    const left = getTooltipOffset(hover.tooltipPosition[0], element.offsetWidth, innerWidth);
    const top = getTooltipOffset(hover.tooltipPosition[1], element.offsetHeight, innerHeight);
    element.style.translate = `${left}px ${top}px`;
  });
}
