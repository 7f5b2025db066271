// Shading by a kernel density estimate of the points, computed in the plane of the screen.
import { contourDensity, range } from "d3";

const BAND_COUNT = 5;

export const DENSITY_CAPTION = "Each shade is twice as dense as the last.";

/**
 * Returns nested translucent regions, the outermost first. The density threshold doubles from each to the next.
 * @param {Float32Array} screenPoints
 * @param {{ width: number, height: number }} size
 * @param {string} color
 * @returns {import("./primitives.js").Primitive[]}
 */
export function layoutDensityBands(screenPoints, { width, height }, color) {
  const pointCount = screenPoints.length / 3;
  // @types/d3 does not declare `contours`.
  const getContour = /** @type {any} */ (contourDensity())
    .x((/** @type {number} */ point) => screenPoints[3 * point])
    .y((/** @type {number} */ point) => screenPoints[3 * point + 1])
    .size([Math.ceil(width), Math.ceil(height)])
    .cellSize(2)
    .bandwidth(Math.max(4, 0.09 * Math.min(width, height) * pointCount ** (-1 / 6)))
    .contours(range(pointCount));
  return range(BAND_COUNT, 0, -1).map((exponent) => ({
    kind: "region",
    rings: getContour((1.5 * getContour.max) / 2 ** exponent).coordinates.flat(),
    color,
    opacity: 0.13,
  }));
}
