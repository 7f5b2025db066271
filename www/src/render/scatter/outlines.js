// Ellipses and convex hulls around the color groups, computed in the plane of the screen.
import { polygonHull, range, rgb } from "d3";

/**
 * @typedef {import("../color-scale.js").ColorScale} ColorScale
 * @typedef {import("./types.js").OutlineKind} OutlineKind
 * @typedef {[number, number]} Position
 */

const COVERAGE_PROBABILITY = 0.95;
const MIN_GROUP_SIZE = 3;
/** In radians. */
const ELLIPSE_ANGLE_STEP = Math.PI / 45;

/** @type {Record<OutlineKind, { label: string, caption: string }>} */
export const OUTLINE_DESCRIPTIONS = {
  data: {
    label: "Ellipses covering the data",
    caption: "Ellipses cover 95 % of a normal distribution with each group's mean and covariance.",
  },
  mean: {
    label: "Confidence in the mean",
    caption: "Ellipses are 95 % confidence regions for each group's mean (Hotelling's T²).",
  },
  hull: { label: "Hulls", caption: "Outlines are each group's convex hull." },
};

/**
 * Returns an ellipse's squared Mahalanobis radius. In two dimensions, the chi-squared and F quantiles have closed forms.
 * @param {"data" | "mean"} kind
 * @param {number} pointCount
 */
function computeSquaredRadius(kind, pointCount) {
  if (kind === "data") return -2 * Math.log(1 - COVERAGE_PROBABILITY);
  return ((pointCount - 1) / pointCount) * ((1 - COVERAGE_PROBABILITY) ** (-2 / (pointCount - 2)) - 1);
}

/** @param {Position[]} positions @param {"data" | "mean"} kind */
function computeEllipse(positions, kind) {
  const pointCount = positions.length;
  const meanX = positions.reduce((sum, [x]) => sum + x, 0) / pointCount;
  const meanY = positions.reduce((sum, [, y]) => sum + y, 0) / pointCount;
  const squaredRadius = computeSquaredRadius(kind, pointCount);
  /** @param {(dx: number, dy: number) => number} getProduct */
  const computeScaledCovariance = (getProduct) =>
    (squaredRadius * positions.reduce((sum, [x, y]) => sum + getProduct(x - meanX, y - meanY), 0)) / (pointCount - 1);
  // The Cholesky factor of the scaled covariance maps the unit circle to the ellipse.
  const factorXX = Math.sqrt(computeScaledCovariance((dx) => dx * dx));
  const factorYX = computeScaledCovariance((dx, dy) => dx * dy) / factorXX || 0;
  const factorYY = Math.sqrt(Math.max(0, computeScaledCovariance((_, dy) => dy * dy) - factorYX * factorYX));
  return range(0, 2 * Math.PI - 1e-9, ELLIPSE_ANGLE_STEP).map((angle) => [
    meanX + factorXX * Math.cos(angle),
    meanY + factorYX * Math.cos(angle) + factorYY * Math.sin(angle),
  ]);
}

/**
 * Returns a polygon for each color group that has enough points. Without categories, all points are one group.
 * @param {ArrayLike<number>} coordinates Point by point. Only the first two of each point are used.
 * @param {Uint32Array} rows The table row of each point.
 * @param {OutlineKind} kind
 * @param {ColorScale} colorScale
 */
function computeOutlines(coordinates, rows, kind, colorScale) {
  const stride = coordinates.length / rows.length;
  const slotByRow = colorScale.ramp ? null : colorScale.slotByRow;
  const groups = slotByRow ? colorScale.groups : [{ color: colorScale.palette[0], slot: 0, isRemainder: false }];
  const positionsBySlot = groups.map(() => /** @type {Position[]} */ ([]));
  rows.forEach((row, point) => {
    positionsBySlot[slotByRow?.[row] ?? 0].push([coordinates[stride * point], coordinates[stride * point + 1]]);
  });
  return groups.flatMap(({ color, slot, isRemainder }) => {
    const positions = positionsBySlot[slot];
    if (isRemainder || positions.length < MIN_GROUP_SIZE) return [];
    return { color, vertices: kind === "hull" ? (polygonHull(positions) ?? []) : computeEllipse(positions, kind) };
  });
}

/**
 * Returns the vertices of a 2D plot's outlines in plot coordinates, so that its bounds can contain them.
 * @param {import("./types.js").PlotContent} content
 * @param {ColorScale} colorScale
 * @returns {import("eigenlens").Grid[]}
 */
export function getOutlineBounds({ plot, rows, outline }, colorScale) {
  if (!outline || plot.axes.length !== 2) return [];
  const outlines = computeOutlines(plot.points.values, rows, outline, colorScale);
  const values = Float64Array.from(outlines.flatMap(({ vertices }) => vertices.flat()));
  return [{ rows: values.length / 2, columns: 2, values }];
}

/**
 * @param {Float32Array} screenPoints
 * @param {Uint32Array} rows
 * @param {OutlineKind} kind
 * @param {ColorScale} colorScale
 * @returns {import("./primitives.js").Primitive[]}
 */
export function layoutOutlines(screenPoints, rows, kind, colorScale) {
  return computeOutlines(screenPoints, rows, kind, colorScale).flatMap(({ color, vertices }) => {
    const points = [...vertices, ...vertices.slice(0, 1)];
    return [
      { kind: "polyline", points, color, width: 0, isFilled: true, opacity: 0.1 },
      { kind: "polyline", points, color: `${rgb(color).darker(0.6)}`, width: 1.25 },
    ];
  });
}
