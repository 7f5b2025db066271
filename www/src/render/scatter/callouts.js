// Labels a few points that are drawn above the others, with leader lines where they crowd.
import { range } from "d3";
import { truncateText } from "../../lib/format.js";
import { CELL_SIZE, createObstacleGrid, createPointGrid, getPointBox, isInside } from "./occupancy.js";
import { listLabelBoxes, MAX_LABEL_LENGTH } from "./row-labels.js";

/**
 * @typedef {import("./occupancy.js").CenteredBox} CenteredBox
 * @typedef {import("./primitives.js").Primitive} Primitive
 * @typedef {{ box: CenteredBox, leader: CenteredBox[] }} Placement `leader` has the cells of the line, if there is one.
 */

/** In font sizes, in order of preference. */
const LEADER_LENGTHS = [2.5, 4, 6];
const LEADER_DIRECTION_COUNT = 20;
/** In radii. A label beside a point that is this near to another could belong to either. */
const CROWDING_DISTANCE = 2.5;
/** More background points leave no gaps for labels, and would slow each frame. */
const MAX_AVOIDED_POINT_COUNT = 2000;

/**
 * Yields the positions of a label: beside its point, and then at the ends of ever longer leader lines.
 * @param {CenteredBox} anchor
 * @param {number} radius Of the point.
 * @param {CenteredBox[]} adjacentBoxes
 * @param {boolean} isCrowded Skips `adjacentBoxes`.
 * @param {number} fontSize
 * @returns {Generator<Placement>}
 */
function* generatePlacements(anchor, radius, adjacentBoxes, isCrowded, fontSize) {
  if (!isCrowded) yield* adjacentBoxes.map((box) => ({ box, leader: [] }));
  const { width, height } = adjacentBoxes[0];
  for (const length of LEADER_LENGTHS.map((length) => radius + length * fontSize)) {
    for (let index = 0; index < LEADER_DIRECTION_COUNT; index++) {
      const dx = Math.cos((2 * Math.PI * index) / LEADER_DIRECTION_COUNT);
      const dy = Math.sin((2 * Math.PI * index) / LEADER_DIRECTION_COUNT);
      const isVertical = Math.abs(dx) < 0.01;
      const x = anchor.x + dx * length + (isVertical ? 0 : Math.sign(dx) * (width / 2 + 2));
      const y = anchor.y + dy * (length + height / 2);
      const leader = range(radius, length, CELL_SIZE).map((distance) => ({
        x: anchor.x + dx * distance,
        y: anchor.y + dy * distance,
        width: CELL_SIZE,
        height: CELL_SIZE,
      }));
      yield { box: { x, y, width, height }, leader };
    }
  }
}

/**
 * Returns the labels that fit, and their leader lines, which cross no text and no other line's outer part. A label has a halo, since it may cover
 * background points.
 * @param {string[]} texts Per point.
 * @param {import("./types.js").PointLayout} pointLayout
 * @param {import("./types.js").PointLayout} background The points below, which labels avoid if they can.
 * @param {import("../theme.js").Theme} theme
 * @param {Primitive[]} obstacles No label overlaps the text or the diamonds among these.
 */
export function layoutCallouts(
  texts,
  { transform: { area }, screenPoints, pointRadius },
  background,
  theme,
  obstacles,
) {
  const obstacleGrid = createObstacleGrid(obstacles, area, theme);
  const textObstacles = obstacles.filter(({ kind }) => kind === "text");
  const uncrossableGrid = createObstacleGrid(textObstacles, area, theme);
  /** @param {Placement} placement */
  const isFree = ({ box, leader }) => {
    if (!isInside(box, area) || !obstacleGrid.isFree(box)) return false;
    // A point may itself lie under an arrow's label, which its leader then has to leave.
    const freeCells = leader.map((cell) => uncrossableGrid.isFree(cell));
    return !freeCells.includes(false, freeCells.indexOf(true));
  };
  const pointGrid = background.screenPoints.length <= 3 * MAX_AVOIDED_POINT_COUNT ? createPointGrid(background) : null;
  /** Returns the first free placement that covers no point, or else the first free one. @param {Iterable<Placement>} placements */
  const findFreePlacement = (placements) => {
    let fallback;
    for (const placement of placements) {
      if (!isFree(placement)) continue;
      if (!pointGrid || pointGrid.isFree(placement.box)) return placement;
      fallback ??= placement;
    }
    return fallback;
  };
  const anchors = texts.map((_, point) => getPointBox(screenPoints, point, 0));
  /** @type {Primitive[]} */
  const primitives = [];
  for (const [point, anchor] of anchors.entries()) {
    if (!texts[point] || !isInside(anchor, area)) continue;
    const text = truncateText(texts[point], MAX_LABEL_LENGTH);
    const adjacentBoxes = listLabelBoxes(text, anchor, pointRadius + 4, theme);
    const isCrowded = anchors.some(
      (other) =>
        other !== anchor && Math.hypot(other.x - anchor.x, other.y - anchor.y) < CROWDING_DISTANCE * pointRadius,
    );
    const placement = findFreePlacement(
      generatePlacements(anchor, pointRadius, adjacentBoxes, isCrowded, theme.fontSize),
    );
    if (!placement) continue;
    const { box, leader } = placement;
    const paddedBox = { ...box, width: box.width + theme.fontSize / 2 };
    // Leaders may cross near their points, or those of a crowd would block each other.
    for (const coveredBox of [paddedBox, ...leader.slice(leader.length / 3)]) uncrossableGrid.occupy(coveredBox);
    for (const coveredBox of [paddedBox, ...leader]) obstacleGrid.occupy(coveredBox);
    primitives.push({ kind: "text", text, x: box.x, y: box.y, color: theme.foreground, hasHalo: true });
    if (leader.length === 0) continue;
    const endpoints = [leader[0], leader[leader.length - 1]].flatMap((cell) => [cell.x, cell.y]);
    primitives.push({ kind: "segments", endpoints, color: theme.muted, width: 1 });
  }
  return primitives;
}
