// Finds the point under the pointer, the rows inside a lasso, and the point of a row.
import { bisectLeft } from "d3";
import { projectPoint, projectPoints } from "../../lib/camera.js";
import { computeDiamondRadius, findNewRowsMark } from "./new-rows.js";

/**
 * @typedef {import("./types.js").PlotFrame} PlotFrame
 * @typedef {{ row: number, isNewRow?: boolean }} PickTarget A table row, or an index among the projected new rows.
 */

/**
 * Returns the index of the point that shows table row `row`, or -1.
 * @param {ArrayLike<number>} rows The table row of each point, ascending.
 * @param {number} row
 */
export function findPointOfRow(rows, row) {
  const point = bisectLeft(rows, row);
  return rows[point] === row ? point : -1;
}

/**
 * Returns the index of the point nearest to `position`, or -1 if none is within `maxDistance` pixels.
 * @param {Float32Array} screenPoints
 * @param {number[]} position
 * @param {number} maxDistance
 */
export function findNearestPoint(screenPoints, [x, y], maxDistance) {
  let nearestPoint = -1;
  let minSquaredDistance = maxDistance * maxDistance;
  for (let point = 0; 3 * point < screenPoints.length; point++) {
    const squaredDistance = (screenPoints[3 * point] - x) ** 2 + (screenPoints[3 * point + 1] - y) ** 2;
    if (squaredDistance > minSquaredDistance) continue;
    nearestPoint = point;
    minSquaredDistance = squaredDistance;
  }
  return nearestPoint;
}

/**
 * Returns the point that is nearest to `position`, if that is within `margin` pixels of its edge. A diamond is drawn
 * above the points, so it takes precedence wherever it covers `position`.
 * @param {PlotFrame} frame
 * @param {number[]} position
 * @param {number} margin
 * @returns {PickTarget | null}
 */
export function findNearestTarget({ content, transform, screenPoints, pointRadius }, position, margin) {
  const point = findNearestPoint(screenPoints, position, pointRadius + margin);
  const newPoints = findNewRowsMark(content.marks)?.points;
  if (newPoints) {
    const radius = computeDiamondRadius(newPoints.rows);
    const rivalDistance =
      point < 0
        ? radius + margin
        : Math.hypot(...position.map((value, axis) => value - screenPoints[3 * point + axis]));
    const row = findNearestPoint(projectPoints(transform, newPoints), position, Math.max(radius, rivalDistance));
    if (row >= 0) return { row, isNewRow: true };
  }
  return point < 0 ? null : { row: content.rows[point] };
}

/**
 * Returns the position of `target` in pixels, or null if the plot has no such point or clips it.
 * @param {PlotFrame} frame
 * @param {PickTarget} target
 */
export function locateTarget({ content, transform, screenPoints }, { row, isNewRow }) {
  /** @type {ArrayLike<number> | undefined} */
  let position;
  if (isNewRow) {
    const points = findNewRowsMark(content.marks)?.points;
    if (!points || row >= points.rows) return null;
    position = projectPoint(transform, [...points.values.subarray(row * points.columns, (row + 1) * points.columns)]);
  } else {
    const point = findPointOfRow(content.rows, row);
    if (point < 0) return null;
    position = screenPoints.subarray(3 * point);
  }
  const x = position[0];
  const y = position[1];
  const { left, top, right, bottom } = transform.area;
  // A 3D plot also draws in the margins of its area.
  return transform.dims === 3 || (x >= left && x <= right && y >= top && y <= bottom) ? [x, y] : null;
}

/**
 * Returns the next visible point after `start`, or before it, wrapping around. New rows follow the fitted ones.
 * @param {PlotFrame} frame
 * @param {PickTarget | null} start Null gives the first point or the last.
 * @param {1 | -1} direction
 * @param {(target: PickTarget) => boolean} isVisible
 * @returns {PickTarget | null}
 */
export function findAdjacentTarget(frame, start, direction, isVisible) {
  const { rows, marks } = frame.content;
  const count = rows.length + (findNewRowsMark(marks)?.points.rows ?? 0);
  let index = start?.isNewRow ? rows.length + start.row : findPointOfRow(rows, start?.row ?? -1);
  if (index < 0 && direction < 0) index = 0;
  for (let step = 0; step < count; step++) {
    index = (index + direction + count) % count;
    const target = index < rows.length ? { row: rows[index] } : { row: index - rows.length, isNewRow: true };
    if (isVisible(target)) return target;
  }
  return null;
}

/**
 * Returns, for each row of pixels, the edges of `polygon` that intersect it. `slope` is dx/dy.
 * @param {number[][]} polygon
 */
function indexEdgesByScanline(polygon) {
  /** @type {{ startX: number, startY: number, endY: number, slope: number }[][]} */
  const edgesByScanline = [];
  polygon.forEach(([startX, startY], index) => {
    const [endX, endY] = polygon[(index + 1) % polygon.length];
    const edge = { startX, startY, endY, slope: (endX - startX) / (endY - startY) };
    const firstScanline = Math.max(0, Math.floor(Math.min(startY, endY)));
    for (let scanline = firstScanline; scanline <= Math.max(startY, endY); scanline++) {
      edgesByScanline[scanline] ??= [];
      edgesByScanline[scanline].push(edge);
    }
  });
  return edgesByScanline;
}

/**
 * Returns the rows whose points are inside `polygon`, by the even-odd rule.
 * @param {Float32Array} screenPoints
 * @param {Uint32Array} rows The table row of each point.
 * @param {number[][]} polygon In pixels.
 */
export function findRowsInPolygon(screenPoints, rows, polygon) {
  const edgesByScanline = indexEdgesByScanline(polygon);
  const insideRows = new Uint32Array(rows.length);
  let insideCount = 0;
  for (let point = 0; point < rows.length; point++) {
    const x = screenPoints[3 * point];
    const y = screenPoints[3 * point + 1];
    const edges = y >= 0 && y < edgesByScanline.length ? edgesByScanline[y | 0] : undefined;
    let crossingCount = 0;
    for (let index = 0; edges && index < edges.length; index++) {
      const edge = edges[index];
      if (edge.startY > y !== edge.endY > y && x < edge.startX + (y - edge.startY) * edge.slope) crossingCount++;
    }
    if (crossingCount % 2 === 1) insideRows[insideCount++] = rows[point];
  }
  return insideRows.subarray(0, insideCount);
}
