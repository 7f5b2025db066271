// The visible points in drawing order, with their colors: the input of both point renderers and of the SVG export.
import { rgb } from "d3";

/**
 * @typedef {object} PointBuffer
 * @property {Float32Array} positions x and y per point, in device pixels, the farthest point first.
 * @property {Uint32Array} colors Per point, the bytes red, green, blue and alpha, in memory order.
 * @property {Uint8Array | null} symbols Null if all points are circles.
 * @property {number} radius In device pixels.
 *
 * @typedef {{ canvas: HTMLCanvasElement, draw(pointBuffer: PointBuffer): void }} PointRenderer
 */

const DEPTH_BUCKET_COUNT = 256;
/** The dimmed points use the first half of the buckets and the highlighted points the second, which is drawn on top. */
const BUCKET_COUNT = 2 * DEPTH_BUCKET_COUNT;
/** Out of 255. */
const DIMMED_ALPHA = 28;
/** Relative to the opacity of highlighted points. */
const MAX_DIMMED_RATIO = 0.25;
/** In 3D, the fraction of its opacity that the farthest point loses. */
const MAX_DEPTH_FADE = 0.39;

/**
 * Returns a radius in pixels that shrinks as `pointCount` grows.
 * @param {number} pointCount
 * @param {number} plotSize The plot's shorter side, in pixels.
 */
export const computePointRadius = (pointCount, plotSize) =>
  Math.max(0.9, Math.min(6, plotSize / 85, 0.036 * plotSize * pointCount ** -0.25));

/** @param {string} cssColor */
function packColor(cssColor) {
  const { r, g, b } = rgb(cssColor);
  return r | (g << 8) | (b << 16);
}

/**
 * @param {Float32Array} screenPoints
 * @param {Uint32Array} rows The table row of each point, ascending.
 * @param {object} options
 * @param {import("../plot-style.js").PlotStyle} options.style
 * @param {import("../../lib/row-set.js").RowSet | null} options.highlightedRows Null highlights every row.
 * @param {import("../../lib/camera.js").Rectangle} options.clipArea Points outside it are omitted.
 * @param {number} options.pointRadius
 * @param {number} options.pixelRatio Device pixels per CSS pixel.
 * @param {number} options.opacity
 * @returns {PointBuffer}
 */
export function createPointBuffer(
  screenPoints,
  rows,
  { style, highlightedRows, clipArea, pointRadius, pixelRatio, opacity },
) {
  const pointCount = rows.length;
  const maskLength = (rows[pointCount - 1] ?? 0) + 1;
  // Always an array, so that the first selection does not deoptimize these loops.
  const highlightMask = highlightedRows ? highlightedRows.getMask(maskLength) : new Uint8Array(maskLength).fill(1);
  let minNearness = Infinity;
  let maxNearness = -Infinity;
  for (let point = 0; point < pointCount; point++) {
    const nearness = screenPoints[3 * point + 2];
    if (nearness < minNearness) minNearness = nearness;
    if (nearness > maxNearness) maxNearness = nearness;
  }

  // A counting sort by bucket. A clipped point keeps bucket -1.
  const bucketByPoint = new Int16Array(pointCount).fill(-1);
  const bucketOffsets = new Uint32Array(BUCKET_COUNT + 1);
  const bucketScale = (DEPTH_BUCKET_COUNT - 1) / (maxNearness - minNearness || 1);
  for (let point = 0; point < pointCount; point++) {
    const x = screenPoints[3 * point];
    const y = screenPoints[3 * point + 1];
    if (!(x >= clipArea.left && x <= clipArea.right && y >= clipArea.top && y <= clipArea.bottom)) continue;
    const depthBucket = ((screenPoints[3 * point + 2] - minNearness) * bucketScale + 0.5) | 0;
    const bucket = depthBucket + DEPTH_BUCKET_COUNT * highlightMask[rows[point]];
    bucketByPoint[point] = bucket;
    bucketOffsets[bucket + 1]++;
  }
  for (let bucket = 1; bucket < bucketOffsets.length; bucket++) bucketOffsets[bucket] += bucketOffsets[bucket - 1];

  const fadePerBucket = maxNearness > minNearness ? MAX_DEPTH_FADE / DEPTH_BUCKET_COUNT : 0;
  const dimmedAlpha = Math.min(DIMMED_ALPHA, 255 * opacity * MAX_DIMMED_RATIO);
  const alphaByBucket = new Uint8Array(BUCKET_COUNT).map((_, bucket) =>
    bucket < DEPTH_BUCKET_COUNT ? dimmedAlpha : 255 * opacity * (1 - fadePerBucket * (BUCKET_COUNT - bucket)),
  );
  const palette = Uint32Array.from(style.colorScale.palette, packColor);
  const colorSlotByRow = style.colorScale.slotByRow;
  const symbolByRow = style.symbolScale?.slotByRow ?? null;
  const visibleCount = bucketOffsets[BUCKET_COUNT];
  const positions = new Float32Array(2 * visibleCount);
  const colors = new Uint32Array(visibleCount);
  const symbols = symbolByRow && new Uint8Array(visibleCount);
  for (let point = 0; point < pointCount; point++) {
    const bucket = bucketByPoint[point];
    if (bucket < 0) continue;
    const index = bucketOffsets[bucket]++;
    if (symbols && symbolByRow) symbols[index] = symbolByRow[rows[point]];
    positions[2 * index] = screenPoints[3 * point] * pixelRatio;
    positions[2 * index + 1] = screenPoints[3 * point + 1] * pixelRatio;
    colors[index] = palette[colorSlotByRow ? colorSlotByRow[rows[point]] : 0] | (alphaByBucket[bucket] << 24);
  }
  return { positions, colors, symbols, radius: pointRadius * pixelRatio };
}
