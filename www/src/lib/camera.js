// One camera for 1D, 2D and 3D plots: an affine map from plot coordinates to pixels, with equal scales on all axes.

/**
 * @typedef {object} Camera
 * @property {number} yaw In radians.
 * @property {number} pitch In radians.
 * @property {number} zoom
 * @property {number} panX In multiples of `ViewTransform.panUnit`, so that it is independent of the screen's size.
 * @property {number} panY
 *
 * @typedef {{ center: number[], halfExtents: number[] }} BoundingBox Both arrays have three entries.
 * @typedef {{ left: number, top: number, right: number, bottom: number }} Rectangle In pixels.
 *
 * @typedef {object} ViewTransform
 * @property {number} dims
 * @property {BoundingBox} box
 * @property {Rectangle} area Where the data is drawn.
 * @property {number} scale Pixels per plot coordinate.
 * @property {number} panUnit Pixels per half of the box's longest side.
 * @property {number[][]} matrix 3 x 4: for screen x, screen y and nearness to the viewer, three weights and an offset.
 */

/** @type {Camera} */
export const DEFAULT_CAMERA = { yaw: -0.38, pitch: 0.26, zoom: 1, panX: 0, panY: 0 };

const MIN_ZOOM = 0.2;
const MAX_ZOOM = 1000;
/** Slightly more than π/2, which a link rounds up. */
const MAX_VALID_PITCH = 1.571;
const ORBIT_PIXELS_PER_RADIAN = 120;
/** Relative to the longest side. A nearly flat axis still needs a grid plane to carry its labels. */
const MIN_BOX_SIDE_RATIO = 0.2;
const BOX_PADDING_FACTOR = 1.06;
/** Relative to the area's height. */
const JITTER_HEIGHT_RATIO = 0.3;

/** @param {Record<string, number>} camera */
export const isValidCamera = ({ zoom, pitch }) =>
  zoom >= MIN_ZOOM && zoom <= MAX_ZOOM && Math.abs(pitch) <= MAX_VALID_PITCH;

/**
 * Returns a padded box around all `pointSets`.
 * @param {import("eigenlens").Grid[]} pointSets One row per point, and the same axes in each.
 * @returns {BoundingBox}
 */
export function computeBoundingBox(pointSets) {
  const dims = pointSets[0].columns;
  const center = [0, 0, 0];
  const halfExtents = [0, 0, 0];
  for (let axis = 0; axis < dims; axis++) {
    let min = Infinity;
    let max = -Infinity;
    for (const { values } of pointSets) {
      for (let index = axis; index < values.length; index += dims) {
        if (values[index] < min) min = values[index];
        if (values[index] > max) max = values[index];
      }
    }
    center[axis] = (min + max) / 2;
    halfExtents[axis] = (max - min) / 2;
  }
  const minHalfExtent = MIN_BOX_SIDE_RATIO * (Math.max(...halfExtents) || 1);
  return { center, halfExtents: halfExtents.map((extent) => Math.max(extent, minHalfExtent) * BOX_PADDING_FACTOR) };
}

/**
 * Returns the directions of screen x, screen y and nearness, in plot coordinates.
 * @param {Camera} camera
 * @param {number} dims
 */
function getScreenBasis({ yaw, pitch }, dims) {
  if (dims !== 3) {
    return [
      [1, 0, 0],
      [0, -1, 0],
      [0, 0, 0],
    ];
  }
  const cosYaw = Math.cos(yaw);
  const sinYaw = Math.sin(yaw);
  const cosPitch = Math.cos(pitch);
  const sinPitch = Math.sin(pitch);
  return [
    [cosYaw, -sinYaw, 0],
    [-sinYaw * sinPitch, -cosYaw * sinPitch, -cosPitch],
    [-sinYaw * cosPitch, -cosYaw * cosPitch, sinPitch],
  ];
}

/**
 * Returns half the width and half the height of `box` on screen, in plot coordinates. In 3D they bound the box at
 * every yaw, so that the plot keeps its size while it is orbited.
 * @param {BoundingBox} box
 * @param {number} dims
 */
function getProjectedHalfExtents({ halfExtents: [x, y, z] }, dims) {
  if (dims === 1) return [x, 0];
  if (dims === 2) return [x, y];
  const radius = Math.hypot(x, y);
  return [radius, z * Math.cos(DEFAULT_CAMERA.pitch) + radius * Math.sin(DEFAULT_CAMERA.pitch)];
}

/**
 * Returns the transform that fits `box` into `area` at zoom 1.
 * @param {Camera} camera
 * @param {BoundingBox} box
 * @param {number} dims
 * @param {Rectangle} area
 * @returns {ViewTransform}
 */
export function createViewTransform(camera, box, dims, area) {
  const halfWidth = (area.right - area.left) / 2;
  const halfHeight = (area.bottom - area.top) / 2;
  const [halfExtentX, halfExtentY] = getProjectedHalfExtents(box, dims);
  const scale = camera.zoom * Math.min(halfWidth / halfExtentX, halfHeight / halfExtentY);
  const panUnit = scale * Math.max(...box.halfExtents);
  const screenCenter = [
    area.left + halfWidth + panUnit * camera.panX,
    area.top + halfHeight + panUnit * camera.panY,
    0,
  ];
  const matrix = getScreenBasis(camera, dims).map((direction, screenAxis) => {
    const weights = direction.map((weight) => weight * scale);
    const projectedCenter = weights.reduce((sum, weight, axis) => sum + weight * box.center[axis], 0);
    return [...weights, screenCenter[screenAxis] - projectedCenter];
  });
  return { dims, box, area, scale, panUnit, matrix };
}

/**
 * Returns the screen x, screen y and nearness of `point`.
 * @param {ViewTransform} transform
 * @param {ArrayLike<number>} point One to three plot coordinates.
 */
export function projectPoint({ matrix }, point) {
  return matrix.map(
    ([weightX, weightY, weightZ, offset]) =>
      weightX * point[0] + weightY * (point[1] ?? 0) + weightZ * (point[2] ?? 0) + offset,
  );
}

/**
 * Returns the plot coordinates under `pixel`; in 3D, those at the depth of the box's center.
 * @param {ViewTransform} transform
 * @param {number[]} pixel
 */
export function unprojectPixel(transform, [x, y]) {
  const { matrix, box, scale, dims } = transform;
  const [centerX, centerY] = projectPoint(transform, box.center);
  return box.center
    .slice(0, dims)
    .map((center, axis) => center + (matrix[0][axis] * (x - centerX) + matrix[1][axis] * (y - centerY)) / scale ** 2);
}

/**
 * Returns the screen x, screen y and nearness of each row of `points`, interleaved.
 * @param {ViewTransform} transform
 * @param {import("eigenlens").Grid} points
 */
export function projectPoints({ matrix }, { rows: pointCount, columns: dims, values }) {
  const screenPoints = new Float32Array(3 * pointCount);
  // A missing axis reads x with weight 0. The loop then has no branch, and one compiled version serves every plot.
  const yOffset = Number(dims > 1);
  const zOffset = 2 * Number(dims > 2);
  const weights = Float64Array.from(
    matrix.flatMap(([weightX, weightY, weightZ, offset]) => [weightX, yOffset && weightY, zOffset && weightZ, offset]),
  );
  for (let point = 0, start = 0; point < pointCount; point++, start += dims) {
    const x = values[start];
    const y = values[start + yOffset];
    const z = values[start + zOffset];
    screenPoints[3 * point] = weights[0] * x + weights[1] * y + weights[2] * z + weights[3];
    screenPoints[3 * point + 1] = weights[4] * x + weights[5] * y + weights[6] * z + weights[7];
    screenPoints[3 * point + 2] = weights[8] * x + weights[9] * y + weights[10] * z + weights[11];
  }
  return screenPoints;
}

/**
 * Offsets each point vertically by a hash of its index, so that the points of a 1D plot do not hide each other.
 * @param {ViewTransform} transform
 * @param {Float32Array} screenPoints The result of `projectPoints`, modified in place.
 */
export function addVerticalJitter({ area }, screenPoints) {
  const height = JITTER_HEIGHT_RATIO * (area.bottom - area.top);
  for (let point = 0; 3 * point < screenPoints.length; point++)
    screenPoints[3 * point + 1] += ((Math.imul(point * point + point, 0x9e3779b1) >>> 0) / 2 ** 32 - 0.5) * height;
}

/**
 * Zooms about (`x`, `y`), which is measured from the area's center in multiples of `ViewTransform.panUnit`.
 * @param {Camera} camera
 * @param {number} factor
 * @returns {Camera}
 */
export function zoomCamera(camera, factor, x = 0, y = 0) {
  const zoom = Math.min(MAX_ZOOM, Math.max(MIN_ZOOM, camera.zoom * factor));
  const shift = camera.zoom / zoom - 1;
  return { ...camera, zoom, panX: camera.panX + x * shift, panY: camera.panY + y * shift };
}

/**
 * @param {Camera} camera
 * @param {number} dx In multiples of `ViewTransform.panUnit`.
 * @param {number} dy
 * @returns {Camera}
 */
export const panCamera = (camera, dx, dy) => ({ ...camera, panX: camera.panX + dx, panY: camera.panY + dy });

/** @param {Camera} camera @param {number} dx In pixels. @param {number} dy @returns {Camera} */
export function orbitCamera(camera, dx, dy) {
  const pitch = Math.min(Math.PI / 2, Math.max(-Math.PI / 2, camera.pitch + dy / ORBIT_PIXELS_PER_RADIAN));
  return { ...camera, yaw: camera.yaw + dx / ORBIT_PIXELS_PER_RADIAN, pitch };
}
