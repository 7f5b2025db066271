// Lays out a scatter plot as primitives and a point buffer. The screen and the exported figures both draw this layout.
import { addVerticalJitter, computeBoundingBox, createViewTransform, projectPoints } from "../../lib/camera.js";
import { DEFAULT_APPEARANCE, getPointOpacity } from "../../lib/style-options.js";
import { truncateToWidth } from "../text-layout.js";
import { computeDataArea, layoutAxes } from "./axes.js";
import { layoutDensityBands } from "./density.js";
import { layoutGroupLabels } from "./group-labels.js";
import { getMarkBounds, layoutMarks } from "./marks.js";
import { getOutlineBounds, layoutOutlines } from "./outlines.js";
import { computePointRadius, createPointBuffer } from "./point-buffer.js";
import { layoutRowLabels } from "./row-labels.js";
import { layoutSheetEdge } from "./sheet.js";

/**
 * @typedef {import("./primitives.js").Primitive} Primitive
 * @typedef {import("./types.js").PlotContent} PlotContent
 *
 * @typedef {object} LayoutOptions
 * @property {import("../../lib/camera.js").BoundingBox} box What is visible at zoom 1.
 * @property {{ width: number, height: number }} size
 * @property {boolean} isCompact Omits the axes' text.
 * @property {number} pixelRatio Device pixels per CSS pixel, for the point buffer.
 * @property {(screenPoints: Float32Array) => number} [applyTransition] May move the points in place. Returns the
 *   transition's progress from 0 to 1, with which the marks fade in.
 *
 * @typedef {object} PlotLayout
 * @property {import("./types.js").PointLayout} pointLayout
 * @property {import("../../lib/camera.js").Rectangle} clipArea
 * @property {Primitive[]} belowPoints
 * @property {import("./point-buffer.js").PointBuffer} pointBuffer
 * @property {Primitive[]} abovePoints
 * @property {number} transitionProgress
 * @property {number} omittedLabelCount The number of row and group labels that did not fit.
 */

/** Outlines may enlarge the bounds by less than this factor. The confidence region of three points is huge. */
const MAX_OUTLINE_GROWTH = 2;
/** These three are in multiples of the font size. */
const TITLE_FONT_SIZE = 1.25;
const TITLE_HEIGHT = 2;
/** A compact plot with a shorter side has no space for group names. */
const MIN_LABELED_SIDE = 10;

/**
 * Returns the box that a plot of `content` shows at zoom 1.
 * @param {PlotContent} content
 * @param {import("../color-scale.js").ColorScale} colorScale Defines the outlined groups.
 */
export function computeContentBox(content, colorScale) {
  if (content.fixedBounds) return computeBoundingBox([content.fixedBounds]);
  const pointSets = [content.plot.points, ...content.marks.flatMap(getMarkBounds)];
  const dataBox = computeBoundingBox(pointSets);
  const outlineBounds = getOutlineBounds(content, colorScale);
  if (outlineBounds.length === 0) return dataBox;
  const outlineBox = computeBoundingBox([...pointSets, ...outlineBounds]);
  const areOutlinesSmall = Math.max(...outlineBox.halfExtents) < MAX_OUTLINE_GROWTH * Math.max(...dataBox.halfExtents);
  return areOutlinesSmall ? outlineBox : dataBox;
}

/**
 * Returns each point's label, or undefined if it has none.
 * @param {PlotContent} content
 * @param {import("../../lib/row-set.js").RowSet | null} highlightedRows
 */
function listRowLabels({ rows, getRowLabel, labelsOnlyHighlightedRows }, highlightedRows) {
  if (!getRowLabel) return [];
  return Array.from(rows, (row) =>
    !labelsOnlyHighlightedRows || highlightedRows?.has(row) ? getRowLabel(row) : undefined,
  );
}

/**
 * @param {string} title
 * @param {import("../../lib/camera.js").Rectangle} dataArea
 * @param {import("../theme.js").Theme} theme
 * @returns {Primitive}
 */
function layoutTitle(title, { left, right }, theme) {
  const fontSize = TITLE_FONT_SIZE * theme.fontSize;
  const text = truncateToWidth(title, right - left, theme, fontSize);
  const y = 0.6 * TITLE_HEIGHT * theme.fontSize;
  return { kind: "text", text, x: (left + right) / 2, y, fontSize, color: theme.foreground, isBold: true };
}

/**
 * @param {PlotContent} content
 * @param {import("./types.js").PlotOptions & LayoutOptions} options
 * @returns {PlotLayout}
 */
export function layoutPlot(
  content,
  { camera, style, highlightedRows, box, size, isCompact, pixelRatio, applyTransition },
) {
  const { plot, rows, marks, outline, showsDensity, title } = content;
  const { theme, colorScale, appearance = DEFAULT_APPEARANCE } = style;
  const dims = plot.axes.length;
  const dataArea = computeDataArea(size, { dims, fontSize: theme.fontSize, isCompact });
  const titleHeight = title ? TITLE_HEIGHT * theme.fontSize : 0;
  dataArea.top = Math.min(dataArea.top + titleHeight, dataArea.bottom - 1);
  const transform = createViewTransform(camera, box, dims, dataArea);
  const screenPoints = projectPoints(transform, plot.points);
  if (dims === 1) addVerticalJitter(transform, screenPoints);
  const transitionProgress = applyTransition?.(screenPoints) ?? 1;
  const shorterSide = Math.min(size.width, size.height);
  const pointRadius = appearance.pointScale * Math.sqrt(theme.markScale) * computePointRadius(rows.length, shorterSide);
  const pointLayout = { transform, screenPoints, pointRadius };

  const axes = layoutAxes(transform, plot.axes, theme, isCompact, appearance.showsGrid);
  const { belowPoints, abovePoints, omittedNameCount } = layoutMarks(marks, pointLayout, style, axes);
  if (content.fixedBounds && dims === 2) belowPoints.unshift(...layoutSheetEdge(content.fixedBounds, transform, theme));
  if (outline && dims > 1) abovePoints.unshift(...layoutOutlines(screenPoints, rows, outline, colorScale));
  if (showsDensity && dims > 1) abovePoints.unshift(...layoutDensityBands(screenPoints, size, theme.foreground));
  const hasGroupLabels = appearance.showsGroupNames && (!isCompact || shorterSide >= MIN_LABELED_SIDE * theme.fontSize);
  const groupLabels = hasGroupLabels
    ? layoutGroupLabels(pointLayout, rows, style, [...(dims === 3 ? axes : []), ...abovePoints])
    : null;
  abovePoints.push(...(groupLabels?.primitives ?? []));
  const labelTexts = listRowLabels(content, highlightedRows);
  const rowLabels = layoutRowLabels(labelTexts, pointLayout, theme, abovePoints);
  abovePoints.push(...rowLabels);
  for (const primitive of [...belowPoints, ...abovePoints]) {
    primitive.isClipped = true;
    primitive.opacity = (primitive.opacity ?? 1) * transitionProgress ** 3;
  }

  const clipArea = dims === 3 ? { left: 0, top: titleHeight, right: size.width, bottom: size.height } : dataArea;
  const opacity = getPointOpacity(appearance, showsDensity);
  const bufferOptions = { style, highlightedRows, clipArea, pointRadius, pixelRatio, opacity };
  return {
    pointLayout,
    clipArea,
    belowPoints: [...axes, ...(title ? [layoutTitle(title, dataArea, theme)] : []), ...belowPoints],
    pointBuffer: createPointBuffer(screenPoints, rows, bufferOptions),
    abovePoints,
    transitionProgress,
    omittedLabelCount:
      labelTexts.filter(Boolean).length - rowLabels.length + omittedNameCount + (groupLabels?.omittedCount ?? 0),
  };
}
