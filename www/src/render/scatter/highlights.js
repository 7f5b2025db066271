// Rings around hovered, focused and selected points. They are SVG above the canvases, which then need no redraw.
import { svg } from "lit-html";
import { getDivergingColor } from "../theme.js";
import { computeDiamondRadius, findNewRowsMark } from "./new-rows.js";
import { findPointOfRow, locateTarget } from "./picking.js";

/**
 * @typedef {import("../theme.js").Theme} Theme
 * @typedef {import("./types.js").PlotFrame} PlotFrame
 */

/** A selection of at most this many rows would be hard to see among the dimmed points without rings. */
const MAX_RINGED_SELECTION_SIZE = 20;
/** For links that have no weights. */
const DEFAULT_LINK_WEIGHT = 0.1;

/** Renders the links from `point` to its neighbors. @param {number} point @param {PlotFrame} frame @param {Theme} theme */
function renderNeighborLinks(point, { content, screenPoints }, theme) {
  const linkMarks = content.marks.filter((mark) => mark.mark === "links");
  return linkMarks.map(({ starts, targets, weights }) =>
    Array.from(targets.subarray(starts[point], starts[point + 1]), (target, index) => {
      const weight = weights[starts[point] + index] ?? DEFAULT_LINK_WEIGHT;
      const color = `${getDivergingColor(Math.sign(weight), theme)}`;
      const width = 1 + 12 * Math.min(0.5, Math.abs(weight));
      return svg`<line x1=${screenPoints[3 * point]} y1=${screenPoints[3 * point + 1]} x2=${screenPoints[3 * target]} y2=${screenPoints[3 * target + 1]} stroke=${color} stroke-width=${width}></line>`;
    }),
  );
}

/** @param {import("./picking.js").PickTarget} target @param {PlotFrame} frame */
function renderNewRowRing(target, frame) {
  const position = locateTarget(frame, target);
  const radius = computeDiamondRadius(findNewRowsMark(frame.content.marks)?.points.rows ?? 0) + 3;
  return position && svg`<circle class="hovered" cx=${position[0]} cy=${position[1]} r=${radius}></circle>`;
}

/**
 * @param {PlotFrame} frame
 * @param {object} rows
 * @param {import("../../lib/row-set.js").RowSet | null} rows.selectedRows
 * @param {number[]} rows.focusedRows
 * @param {import("./picking.js").PickTarget | null} rows.hoveredTarget
 * @param {Theme} theme
 */
export function renderHighlights(frame, { selectedRows, focusedRows, hoveredTarget }, theme) {
  const { content, screenPoints, pointRadius } = frame;
  /** @param {number} row @param {"selected" | "focused" | "hovered"} kind */
  const renderHighlight = (row, kind) => {
    const point = findPointOfRow(content.rows, row);
    if (point < 0) return null;
    const links = kind === "selected" ? null : renderNeighborLinks(point, frame, theme);
    return svg`${links}<circle class=${kind} cx=${screenPoints[3 * point]} cy=${screenPoints[3 * point + 1]} r=${pointRadius + 3}></circle>`;
  };
  const ringedRows = selectedRows && selectedRows.size <= MAX_RINGED_SELECTION_SIZE ? [...selectedRows] : [];
  return [
    ...ringedRows.map((row) => renderHighlight(row, "selected")),
    ...focusedRows.map((row) => renderHighlight(row, "focused")),
    hoveredTarget &&
      (hoveredTarget.isNewRow ? renderNewRowRing(hoveredTarget, frame) : renderHighlight(hoveredTarget.row, "hovered")),
  ];
}
