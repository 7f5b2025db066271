// Draws the rows that are projected but not fitted: diamonds, and their names.
import { groups, range } from "d3";
import { projectPoints } from "../../lib/camera.js";
import { createColorLookup } from "../color-scale.js";
import { layoutCallouts } from "./callouts.js";
import { MAX_AUTO_LABELED_ROWS } from "./row-labels.js";

/**
 * @typedef {import("eigenlens").Mark} Mark
 * @typedef {import("./primitives.js").Primitive} Primitive
 */

/** @param {Mark[]} marks */
export const findNewRowsMark = (marks) => marks.find((mark) => mark.mark === "guests");

/** In pixels. @param {number} rowCount */
export const computeDiamondRadius = (rowCount) => Math.min(7, Math.max(2, 60 / Math.sqrt(rowCount)));

/**
 * The diamonds are on the color scale of the fitted rows.
 * @param {Extract<Mark, { mark: "guests" }>} mark
 * @param {import("./types.js").PointLayout} pointLayout That of the fitted rows.
 * @param {import("../plot-style.js").PlotStyle} style
 * @param {Primitive[]} obstacles No name overlaps the text among these.
 * @returns {{ primitives: Primitive[], omittedNameCount: number }} The count is of the names that did not fit.
 */
export function layoutNewRows({ points, names, colour: colorColumn }, pointLayout, { theme, colorScale }, obstacles) {
  const { transform } = pointLayout;
  const screenPoints = projectPoints(transform, points);
  const radius = computeDiamondRadius(points.rows);
  const getColor = createColorLookup(colorScale, colorColumn);
  /** @type {Primitive[]} */
  const diamonds = groups(range(points.rows), (row) => getColor(row) ?? theme.surface).map(([color, rows]) => ({
    kind: "diamonds",
    screenPoints: Float32Array.from(rows.flatMap((row) => [screenPoints[3 * row], screenPoints[3 * row + 1], 0])),
    color,
    radius,
    strokeColor: theme.foreground,
  }));
  if (!names || names.length > MAX_AUTO_LABELED_ROWS) return { primitives: diamonds, omittedNameCount: 0 };
  const diamondLayout = { transform, screenPoints, pointRadius: radius };
  const callouts = layoutCallouts(names, diamondLayout, pointLayout, theme, [...obstacles, ...diamonds]);
  const omittedNameCount = names.filter(Boolean).length - callouts.filter(({ kind }) => kind === "text").length;
  return { primitives: [...diamonds, ...callouts], omittedNameCount };
}
