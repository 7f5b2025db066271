// Grid lines, tick labels and axis titles.
import { format, scaleLinear } from "d3";
import { projectPoint } from "../../lib/camera.js";
import { measureMaxWidth, truncateToWidth } from "../text-layout.js";

/**
 * @typedef {import("eigenlens").Axis} Axis
 * @typedef {import("../../lib/camera.js").ViewTransform} ViewTransform
 * @typedef {import("../theme.js").Theme} Theme
 * @typedef {import("./primitives.js").Primitive} Primitive
 * @typedef {{ coordinate: number, text: string }} Tick `coordinate` is a plot coordinate.
 */

/** Margins are in multiples of the font size. */
const COMPACT_MARGINS = { left: 0.2, top: 0.2, right: 0.2, bottom: 0.2 };
/** For 1D, 2D and 3D plots. */
const AXIS_MARGINS = [
  { left: 1, top: 0.5, right: 1, bottom: 3.2 },
  { left: 4.6, top: 0.5, right: 0.8, bottom: 3.2 },
  { left: 3.4, top: 0.4, right: 2.2, bottom: 3 },
];
/** In pixels. Tick marks replace the grid lines of a 1D or 2D plot without a grid. */
const TICK_LENGTH = 4;
const VERTICAL_TEXT_ANGLE = -Math.PI / 2;

/**
 * Returns the part of a plot that the axis labels leave for the data.
 * @param {{ width: number, height: number }} size
 * @param {{ dims: number, fontSize: number, isCompact: boolean }} options A compact plot has no labels.
 * @returns {import("../../lib/camera.js").Rectangle}
 */
export function computeDataArea({ width, height }, { dims, fontSize, isCompact }) {
  const margins = isCompact ? COMPACT_MARGINS : AXIS_MARGINS[dims - 1];
  const left = margins.left * fontSize;
  const top = margins.top * fontSize;
  const right = Math.max(left + 1, width - margins.right * fontSize);
  const bottom = Math.max(top + 1, height - margins.bottom * fontSize);
  return { left, top, right, bottom };
}

/**
 * Returns ticks at values that are round in the axis's own units.
 * @param {Axis} axis
 * @param {number[]} interval Two plot coordinates.
 * @param {number} approximateCount
 * @returns {Tick[]}
 */
export function computeTicks({ offset, scale }, interval, approximateCount) {
  const domain = interval.map((coordinate) => offset + scale * coordinate);
  const valueScale = scaleLinear(domain, [0, 1]);
  const values = valueScale.ticks(approximateCount);
  const maxMagnitude = Math.max(...values.map(Math.abs));
  const isFixedPoint = maxMagnitude < 1e5 && (maxMagnitude >= 1e-3 || maxMagnitude === 0);
  const hasSiPrefix = maxMagnitude > 1 && maxMagnitude < 1e15;
  const formatValue = isFixedPoint
    ? valueScale.tickFormat(approximateCount, "f")
    : format(hasSiPrefix ? ".12~s" : ".6~e");
  return values.map((value) => ({
    coordinate: (value - offset) / scale,
    text: value === 0 && !isFixedPoint ? "0" : formatValue(value),
  }));
}

/**
 * Returns the grid lines and the labels of one axis of a 1D or 2D plot.
 * @param {ViewTransform} transform
 * @param {Axis} axis
 * @param {number} axisIndex 0 is horizontal.
 * @param {Theme} theme
 */
function layoutAxis2d({ area, matrix }, axis, axisIndex, theme) {
  const { fontSize } = theme;
  const { left, top, right, bottom } = area;
  const isHorizontal = axisIndex === 0;
  const startPixel = isHorizontal ? left : top;
  const endPixel = isHorizontal ? right : bottom;
  const length = endPixel - startPixel;
  const pixelScale = matrix[axisIndex][axisIndex];
  const pixelOffset = matrix[axisIndex][3];
  const interval = [startPixel, endPixel].map((pixel) => (pixel - pixelOffset) / pixelScale);
  let ticks = computeTicks(axis, interval, Math.max(2, length / (6 * fontSize)));
  if (isHorizontal && ticks.some(({ text }) => text.length > 7)) ticks = computeTicks(axis, interval, 2);
  // Long labels on the y axis are rotated, so that they do not overlap its title.
  const yLabelPosition = ticks.some(({ text }) => text.length > 5)
    ? { x: left - fontSize, angle: VERTICAL_TEXT_ANGLE }
    : { x: left - 5, align: /** @type {const} */ ("right") };

  const gridEndpoints = [];
  const tickEndpoints = [];
  /** @type {Primitive[]} */
  const labels = [];
  for (const { coordinate, text } of ticks) {
    const pixel = Math.round(coordinate * pixelScale + pixelOffset) + 0.5;
    gridEndpoints.push(...(isHorizontal ? [pixel, top, pixel, bottom] : [left, pixel, right, pixel]));
    tickEndpoints.push(
      ...(isHorizontal ? [pixel, bottom - TICK_LENGTH, pixel, bottom] : [left, pixel, left + TICK_LENGTH, pixel]),
    );
    const position = isHorizontal ? { x: pixel, y: bottom + 0.9 * fontSize } : { ...yLabelPosition, y: pixel };
    labels.push({ kind: "text", text, color: theme.muted, ...position });
  }
  const centerPixel = (startPixel + endPixel) / 2;
  const titlePosition = isHorizontal
    ? { x: centerPixel, y: bottom + 2.3 * fontSize }
    : { x: 0.8 * fontSize, y: centerPixel, angle: VERTICAL_TEXT_ANGLE };
  const title = truncateToWidth(axis.title, length, theme);
  labels.push({ kind: "text", text: title, color: theme.foreground, isBold: true, ...titlePosition });
  return { gridEndpoints, tickEndpoints, labels };
}

/** @param {ViewTransform} transform @param {Axis[]} axes @param {Theme} theme @param {boolean} showsGrid @returns {Primitive[]} */
function layoutAxes2d(transform, axes, theme, showsGrid) {
  const { left, top, right, bottom } = transform.area;
  const layouts = axes.map((axis, axisIndex) => layoutAxis2d(transform, axis, axisIndex, theme));
  const yAxisLine = axes.length > 1 ? [left, top, left, bottom] : [];
  const endpoints = layouts.flatMap((layout) => (showsGrid ? layout.gridEndpoints : layout.tickEndpoints));
  return [
    { kind: "segments", endpoints, color: showsGrid ? theme.grid : theme.faint, width: 1 },
    { kind: "segments", endpoints: [...yAxisLine, left, bottom, right, bottom], color: theme.faint, width: 1 },
    ...layouts.flatMap((layout) => layout.labels),
  ];
}

/** Returns x1, y1, x2, y2. @param {ViewTransform} transform @param {number[]} start @param {number[]} end */
const projectSegment = (transform, start, end) =>
  [start, end].flatMap((point) => projectPoint(transform, point).slice(0, 2));

/**
 * Returns tick labels and a title on the outer side of an edge of a 3D plot's box.
 * @param {ViewTransform} transform
 * @param {object} edge
 * @param {string} edge.title
 * @param {number[]} edge.endpoints In pixels: x1, y1, x2, y2.
 * @param {{ text: string, position: number[] }[]} edge.ticks With positions in pixels.
 * @param {Theme} theme
 * @returns {Primitive[]}
 */
function layoutEdgeLabels(transform, { title, endpoints: [x1, y1, x2, y2], ticks }, theme) {
  const { fontSize } = theme;
  const length = Math.hypot(x2 - x1, y2 - y1);
  if (length < 1.5 * fontSize) return [];

  const midpointX = (x1 + x2) / 2;
  const midpointY = (y1 + y2) / 2;
  const [centerX, centerY] = projectPoint(transform, transform.box.center);
  const outwardSign = Math.sign((y1 - y2) * (midpointX - centerX) + (x2 - x1) * (midpointY - centerY)) || 1;
  const normalX = (outwardSign * (y1 - y2)) / length;
  const normalY = (outwardSign * (x2 - x1)) / length;

  const tickTexts = ticks.map(({ text }) => text);
  const maxLabelWidth = Math.max(0, measureMaxWidth(tickTexts, theme));
  const labelDepth = Math.abs(normalX) * maxLabelWidth + Math.abs(normalY) * fontSize;
  const labelLength = Math.abs(normalY) * maxLabelWidth + Math.abs(normalX) * fontSize + 2;
  const labelStride = Math.ceil((ticks.length * labelLength) / length);
  const labelDistance = 4 + labelDepth / 2;
  /** @type {Primitive[]} */
  const labels = ticks
    .filter((_, index) => index % labelStride === 0)
    .map(({ text, position: [x, y] }) => ({
      kind: "text",
      text,
      color: theme.muted,
      x: x + normalX * labelDistance,
      y: y + normalY * labelDistance,
    }));

  const titleDistance = labelDepth + 0.6 * fontSize + 8;
  labels.push({
    kind: "text",
    text: truncateToWidth(title, Math.max(10 * fontSize, length), theme),
    color: theme.foreground,
    isBold: true,
    x: midpointX + normalX * titleDistance,
    y: midpointY + normalY * titleDistance,
    angle: Math.abs(x2 - x1) < 1e-6 ? VERTICAL_TEXT_ANGLE : Math.atan((y2 - y1) / (x2 - x1)),
  });
  return labels;
}

/**
 * Lays out grids on the three faces of the box that are farthest from the viewer, with labels along its silhouette.
 * @param {ViewTransform} transform
 * @param {Axis[]} axes
 * @param {Theme} theme
 * @param {boolean} showsGrid
 * @returns {Primitive[]}
 */
function layoutAxes3d(transform, axes, theme, showsGrid) {
  const { center, halfExtents } = transform.box;
  const farOffsets = halfExtents.map((extent, index) => (transform.matrix[2][index] > 0 ? -extent : extent));
  const farCorner = center.map((coordinate, index) => coordinate + farOffsets[index]);
  const nearCorner = center.map((coordinate, index) => coordinate - farOffsets[index]);
  const gridEndpoints = [];
  const edgeEndpoints = [];
  const labels = [];
  for (const [axisIndex, axis] of axes.entries()) {
    /** Returns the edge that runs along this axis from `corner`. @param {number[]} corner */
    const projectEdge = (corner) => projectSegment(transform, corner, corner.with(axisIndex, nearCorner[axisIndex]));
    const otherAxes = [(axisIndex + 1) % 3, (axisIndex + 2) % 3];
    const silhouetteCorners = otherAxes.map((otherAxis) => farCorner.with(otherAxis, nearCorner[otherAxis]));
    edgeEndpoints.push(...[farCorner, ...silhouetteCorners].flatMap(projectEdge));

    // Of the two silhouette edges along this axis, the lower one is labeled; for the vertical axis, the left one.
    const [first, second] = silhouetteCorners.map((corner) => projectPoint(transform, corner));
    const isFirstLabeled = axisIndex === 2 ? first[0] < second[0] : first[1] > second[1];
    const labeledCorner = silhouetteCorners[isFirstLabeled ? 0 : 1];
    const endpoints = projectEdge(labeledCorner);
    const edgeLength = Math.hypot(endpoints[2] - endpoints[0], endpoints[3] - endpoints[1]);
    const interval = [-0.9, 0.9].map((factor) => center[axisIndex] + factor * halfExtents[axisIndex]);
    const ticks = computeTicks(axis, interval, Math.max(2.5, edgeLength / (3.5 * theme.fontSize)));

    for (const { coordinate } of ticks) {
      const start = farCorner.with(axisIndex, coordinate);
      for (const corner of silhouetteCorners)
        gridEndpoints.push(...projectSegment(transform, start, corner.with(axisIndex, coordinate)));
    }
    const edgeTicks = ticks.map(({ coordinate, text }) => ({
      text,
      position: projectPoint(transform, labeledCorner.with(axisIndex, coordinate)),
    }));
    labels.push(...layoutEdgeLabels(transform, { title: axis.title, endpoints, ticks: edgeTicks }, theme));
  }
  return [
    { kind: "segments", endpoints: showsGrid ? gridEndpoints : [], color: theme.grid, width: 1 },
    { kind: "segments", endpoints: edgeEndpoints, color: theme.faint, width: 1, opacity: 0.6 },
    ...labels,
  ];
}

/**
 * @param {ViewTransform} transform
 * @param {Axis[]} axes
 * @param {Theme} theme
 * @param {boolean} isCompact Omits all text.
 * @param {boolean} [showsGrid]
 */
export function layoutAxes(transform, axes, theme, isCompact, showsGrid = true) {
  const primitives = (transform.dims === 3 ? layoutAxes3d : layoutAxes2d)(transform, axes, theme, showsGrid);
  return isCompact ? primitives.filter(({ kind }) => kind !== "text") : primitives;
}
