// Positions row names beside their points, wherever they overlap nothing.
import { truncateText } from "../../lib/format.js";
import { createObstacleGrid, createPointGrid, getPointBox, isInside } from "./occupancy.js";

/**
 * @typedef {import("./primitives.js").Primitive} Primitive
 * @typedef {import("./types.js").PointLayout} PointLayout
 * @typedef {import("../theme.js").Theme} Theme
 * @typedef {import("./occupancy.js").CenteredBox} CenteredBox
 */

/** Rows are labeled by default if there are at most this many. */
export const MAX_AUTO_LABELED_ROWS = 60;
/** No plot has space for more labels. */
const MAX_CANDIDATE_COUNT = 1500;
/** Up to this many labels of a subset of the rows may cover points. */
const MAX_FORCED_LABEL_COUNT = 30;
export const MAX_LABEL_LENGTH = 24;
/** From a point to its label, in order of preference. */
const LABEL_DIRECTIONS = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [0.9, -0.8],
  [-0.9, -0.8],
  [0.9, 0.8],
  [-0.9, 0.8],
];

/**
 * Returns the boxes that `text` can have, one per direction, at `gap` pixels from the center of `anchor`.
 * @param {string} text
 * @param {{ x: number, y: number }} anchor
 * @param {number} gap
 * @param {Theme} theme
 * @returns {CenteredBox[]}
 */
export function listLabelBoxes(text, { x, y }, gap, { fontSize, measureText }) {
  const width = measureText(text, fontSize);
  const height = 0.95 * fontSize;
  return LABEL_DIRECTIONS.map(([dx, dy]) => ({
    x: x + dx * (width / 2 + gap),
    y: y + dy * (height / 2 + gap),
    width,
    height,
  }));
}

/**
 * Returns the labels that fit. Points farther from the center take precedence, since outliers are of most interest.
 * @param {(string | undefined)[]} texts Per point; undefined for a point without a label.
 * @param {PointLayout} pointLayout
 * @param {Theme} theme
 * @param {Primitive[]} obstacles No label overlaps the text or the diamonds among these.
 */
export function layoutRowLabels(texts, pointLayout, theme, obstacles = []) {
  const { screenPoints, pointRadius } = pointLayout;
  const { area } = pointLayout.transform;
  const candidatePoints = texts.flatMap((text, point) =>
    text && isInside(getPointBox(screenPoints, point, 0), area) ? point : [],
  );
  if (candidatePoints.length === 0) return [];
  const mayCoverPoints = candidatePoints.length <= MAX_FORCED_LABEL_COUNT && candidatePoints.length < texts.length;
  const pointGrid = createPointGrid(pointLayout);
  const obstacleGrid = createObstacleGrid(obstacles, area, theme);

  const centerX = (area.left + area.right) / 2;
  const centerY = (area.top + area.bottom) / 2;
  /** @param {number} point */
  const getDistanceFromCenter = (point) =>
    Math.hypot(screenPoints[3 * point] - centerX, screenPoints[3 * point + 1] - centerY);
  candidatePoints.sort((a, b) => getDistanceFromCenter(b) - getDistanceFromCenter(a));

  /** @type {Primitive[]} */
  const labels = [];
  for (const point of candidatePoints.slice(0, MAX_CANDIDATE_COUNT)) {
    const text = truncateText(texts[point] ?? "", MAX_LABEL_LENGTH);
    const availableBoxes = listLabelBoxes(text, getPointBox(screenPoints, point, 0), pointRadius + 3, theme).filter(
      (box) => isInside(box, area) && obstacleGrid.isFree(box),
    );
    const box = availableBoxes.find((box) => pointGrid.isFree(box)) ?? (mayCoverPoints ? availableBoxes[0] : undefined);
    if (!box) continue;
    obstacleGrid.occupy(box);
    labels.push({ kind: "text", text, x: box.x, y: box.y, color: theme.muted, hasHalo: mayCoverPoints });
  }
  return labels;
}
