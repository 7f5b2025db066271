// Converts the geometry that a method adds to a plot, such as arrows, paths and neighbor links, to primitives.
import { pairs } from "d3";
import { projectPoint, projectPoints } from "../../lib/camera.js";
import { truncateText } from "../../lib/format.js";
import { computeContours } from "../contours.js";
import { layoutArrowLabels } from "../text-layout.js";
import { getDivergingColor } from "../theme.js";
import { findNewRowsMark, layoutNewRows } from "./new-rows.js";

/**
 * @typedef {import("eigenlens").Mark} Mark
 * @typedef {import("../../lib/camera.js").ViewTransform} ViewTransform
 * @typedef {import("../plot-style.js").PlotStyle} PlotStyle
 * @typedef {import("../theme.js").Theme} Theme
 * @typedef {import("./primitives.js").Primitive} Primitive
 * @typedef {import("./types.js").PointLayout} PointLayout
 * @typedef {{ text: string, x: number, y: number, tail: number[], color: string, isDashed: boolean }} Arrow `x` and `y`
 *   are its tip. They and `tail` are in pixels.
 */

/**
 * @template {Mark["mark"]} Kind
 * @typedef {Extract<Mark, { mark: Kind }>} MarkOfKind
 */

/** Both are in pixels. */
const MIN_ARROW_LENGTH = 6;
const ARROWHEAD_LENGTH = 8;
/** Extends an arrow to where its label is. */
const ARROW_LABEL_FACTOR = 1.12;
const CONTOUR_LEVELS_PER_SIDE = 6;

/** Returns the point sets that the plot's bounds must contain for `mark`. @param {Mark} mark */
export function getMarkBounds(mark) {
  if (mark.mark === "guests") return [mark.points];
  if (mark.mark !== "arrows") return [];
  return [{ ...mark.tips, values: mark.tips.values.map((value) => ARROW_LABEL_FACTOR * value) }];
}

/** Returns [x, y] for each point. @param {Float32Array} screenPoints */
const toPositions = (screenPoints) =>
  Array.from({ length: screenPoints.length / 3 }, (_, point) => [screenPoints[3 * point], screenPoints[3 * point + 1]]);

/** @param {import("eigenlens").Tone} tone @param {Theme} theme */
const getToneColor = (tone, theme) => (tone === "reference" ? theme.reference : theme.foreground);

/**
 * Returns the arrows that are long enough to draw.
 * @param {MarkOfKind<"arrows">} mark
 * @param {number[]} origin In pixels. The arrows start there unless `mark` has a tail.
 * @param {ViewTransform} transform
 * @param {Theme} theme
 * @returns {Arrow[]}
 */
function projectArrows({ tail: tailPoint, tips, labels, tone }, origin, transform, theme) {
  const color = getToneColor(tone, theme);
  const isDashed = tone === "reference";
  const tail = tailPoint ? toPositions(projectPoints(transform, tailPoint))[0] : origin;
  return toPositions(projectPoints(transform, tips))
    .map(([x, y], index) => ({ text: truncateText(labels[index], 20), x, y, tail, color, isDashed }))
    .filter(({ x, y }) => Math.hypot(x - tail[0], y - tail[1]) >= MIN_ARROW_LENGTH);
}

/** @param {Arrow} arrow @returns {Primitive[]} */
function layoutArrow({ x, y, color, isDashed, tail }) {
  const angle = Math.atan2(y - tail[1], x - tail[0]);
  const [firstCorner, secondCorner] = [-0.4, 0.4].map((offset) => [
    x - ARROWHEAD_LENGTH * Math.cos(angle + offset),
    y - ARROWHEAD_LENGTH * Math.sin(angle + offset),
  ]);
  return [
    { kind: "polyline", points: [tail, [x, y]], color, width: 1.75, isDashed },
    { kind: "polyline", points: [firstCorner, [x, y], secondCorner, firstCorner], color, width: 1, isFilled: true },
  ];
}

/**
 * Labels the arrows whose tips are in or near the data area.
 * @param {Arrow[]} arrows
 * @param {number[]} origin
 * @param {ViewTransform} transform
 * @param {Theme} theme
 * @returns {Primitive[]}
 */
function labelArrows(arrows, origin, { area }, theme) {
  const visibleArrows = arrows.filter(
    ({ x, y }) => x > area.left - 40 && x < area.right + 40 && y > 0 && y < area.bottom + 20,
  );
  return layoutArrowLabels(visibleArrows, origin, area, theme).map(({ text, x, y }, index) => {
    return { kind: "text", text, x, y, color: visibleArrows[index].color, isBold: true, hasHalo: true };
  });
}

/**
 * Joins points to second positions, such as their reconstructions.
 * @param {MarkOfKind<"twins">} mark
 * @param {PointLayout} pointLayout
 * @param {Theme} theme
 * @returns {{ segments: Primitive, targets: Primitive }}
 */
function layoutResiduals({ of: sourcePoints, places, tone }, { transform, screenPoints, pointRadius }, theme) {
  const targets = projectPoints(transform, places);
  const endpoints = new Float32Array(4 * sourcePoints.length);
  sourcePoints.forEach((point, index) => {
    const segment = [screenPoints[3 * point], screenPoints[3 * point + 1], targets[3 * index], targets[3 * index + 1]];
    endpoints.set(segment, 4 * index);
  });
  const radius = Math.max(1, 0.42 * pointRadius);
  return {
    segments: { kind: "segments", endpoints, color: theme.muted, width: 1, opacity: 0.45 },
    targets: { kind: "circles", screenPoints: targets, color: getToneColor(tone, theme), radius, opacity: 0.8 },
  };
}

/** @param {MarkOfKind<"path">} mark @param {ViewTransform} transform @param {Theme} theme */
function layoutPath(mark, transform, theme) {
  const screenPoints = projectPoints(transform, mark.points);
  const points = toPositions(screenPoints);
  const color = mark.dotted ? theme.reference : getToneColor(mark.tone, theme);
  /** @type {Primitive[]} */
  const primitives = [
    { kind: "polyline", points, color: theme.surface, width: 5, opacity: 0.7 },
    { kind: "polyline", points, color, width: 2.5, isDashed: mark.tone === "reference" },
  ];
  if (mark.dotted) primitives.push({ kind: "circles", screenPoints, color, radius: 3.5 });
  return primitives;
}

/** @param {MarkOfKind<"mesh">} mark @param {ViewTransform} transform @param {Theme} theme @returns {Primitive} */
function layoutMesh({ points, ends: edgeVertices }, transform, theme) {
  const vertices = projectPoints(transform, points);
  const endpoints = Array.from(edgeVertices).flatMap((vertex) => [vertices[3 * vertex], vertices[3 * vertex + 1]]);
  return { kind: "segments", endpoints, color: theme.foreground, width: 1, opacity: 0.55 };
}

/** A ring with a halo. @param {MarkOfKind<"spot">} mark @param {ViewTransform} transform @param {Theme} theme @returns {Primitive[]} */
function layoutMarker({ points }, transform, { surface, reference, markScale }) {
  const screenPoints = projectPoints(transform, points);
  return [
    { kind: "circles", screenPoints, color: surface, radius: 11 * markScale },
    { kind: "circles", screenPoints, color: reference, radius: 9 * markScale },
    { kind: "circles", screenPoints, color: surface, radius: 3 * markScale },
  ];
}

/** @param {MarkOfKind<"links">} mark @param {Float32Array} screenPoints @param {Theme} theme @returns {Primitive} */
function layoutLinks({ starts, targets }, screenPoints, theme) {
  const endpoints = [];
  for (let source = 0; source + 1 < starts.length; source++) {
    for (const target of targets.subarray(starts[source], starts[source + 1])) {
      // A mutual link is drawn once.
      if (target < source && targets.subarray(starts[target], starts[target + 1]).includes(source)) continue;
      endpoints.push(screenPoints[3 * source], screenPoints[3 * source + 1]);
      endpoints.push(screenPoints[3 * target], screenPoints[3 * target + 1]);
    }
  }
  return { kind: "segments", endpoints, color: theme.muted, width: 1, opacity: 0.25 };
}

/** @param {import("eigenlens").Field} field @param {ViewTransform} transform @param {Theme} theme @returns {Primitive[]} */
function layoutContours(field, transform, theme) {
  /** d3 closes its rings just outside the field, and those segments are not contours. @param {number[]} point */
  const isInField = ([x, y]) => x >= field.x[0] && x <= field.x[1] && y >= field.y[0] && y <= field.y[1];
  return computeContours(field, CONTOUR_LEVELS_PER_SIDE).map(({ level, rings }) => {
    const segments = rings.flatMap((ring) => pairs(ring)).filter((segment) => segment.every(isInField));
    const endpoints = segments.flat().flatMap((point) => projectPoint(transform, point).slice(0, 2));
    const color = level === 0 ? theme.muted : `${getDivergingColor(Math.sign(level) * 0.55 + 0.45 * level, theme)}`;
    return { kind: "segments", endpoints, color, width: 1.25 };
  });
}

/**
 * Returns the primitives to draw below the points and those to draw above them, and how many names of new rows did
 * not fit.
 * @param {Mark[]} marks
 * @param {PointLayout} pointLayout
 * @param {PlotStyle} style
 * @param {Primitive[]} axisPrimitives The names of new rows avoid their text, which in 3D is inside the data area.
 */
export function layoutMarks(marks, pointLayout, style, axisPrimitives = []) {
  const { transform, screenPoints } = pointLayout;
  const { theme } = style;
  const origin = projectPoint(transform, [0, 0, 0]);
  /** @type {Primitive[]} */
  const belowPoints = [];
  /** @type {Primitive[]} */
  const abovePoints = [];
  /** @type {Arrow[]} */
  const arrows = [];
  for (const mark of marks) {
    switch (mark.mark) {
      case "arrows":
        for (const arrow of projectArrows(mark, origin, transform, theme)) {
          arrows.push(arrow);
          abovePoints.push(...layoutArrow(arrow));
        }
        break;
      case "twins": {
        const { segments, targets } = layoutResiduals(mark, pointLayout, theme);
        belowPoints.push(segments);
        abovePoints.push(targets);
        break;
      }
      case "path":
        abovePoints.push(...layoutPath(mark, transform, theme));
        break;
      case "mesh":
        abovePoints.push(layoutMesh(mark, transform, theme));
        break;
      case "spot":
        abovePoints.push(...layoutMarker(mark, transform, theme));
        break;
      case "links":
        if (mark.always) belowPoints.push(layoutLinks(mark, screenPoints, theme));
        break;
      case "contours":
        belowPoints.push(...layoutContours(mark, transform, theme));
        break;
    }
  }
  abovePoints.push(...labelArrows(arrows, origin, transform, theme));
  // They come last, so that their names can avoid the arrows' labels.
  const newRows = findNewRowsMark(marks);
  const newRowLayout = newRows && layoutNewRows(newRows, pointLayout, style, [...axisPrimitives, ...abovePoints]);
  abovePoints.push(...(newRowLayout?.primitives ?? []));
  return { belowPoints, abovePoints, omittedNameCount: newRowLayout?.omittedNameCount ?? 0 };
}
