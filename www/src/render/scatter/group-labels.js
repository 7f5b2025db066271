// Positions each color group's name at the center of its visible points, or as near as other text allows.
import { cross, least, median, range } from "d3";
import { formatCount } from "../../lib/format.js";
import { countRowsBySlot } from "../groups.js";
import { truncateToWidth } from "../text-layout.js";

/**
 * @typedef {import("../../lib/camera.js").Rectangle} Rectangle
 * @typedef {import("./primitives.js").Primitive} Primitive
 * @typedef {import("../theme.js").Theme} Theme
 * @typedef {{ x: number, y: number, width: number, height: number }} CenteredBox In pixels.
 */

/** A larger group is located from evenly spaced rows. */
const MAX_SAMPLE_SIZE = 500;
/** These three are in multiples of the font size. */
const LABEL_HEIGHT = 1.4;
const LABEL_PADDING = 0.4;
/** A center that is farther from all of its group's points, as that of a ring is, moves to the nearest one. */
const MAX_CENTER_DISTANCE = 3;
/** In pixels, between two labels. */
const LABEL_GAP = 2;
/** A label moves by up to this many half heights along each axis. */
const MAX_OFFSET = 12;
/** In half heights, the nearest first. */
const CANDIDATE_OFFSETS = cross(range(-MAX_OFFSET, MAX_OFFSET + 1), range(-MAX_OFFSET, MAX_OFFSET + 1)).sort(
  (a, b) => Math.hypot(...a) - Math.hypot(...b),
);

/**
 * Returns, by slot, a sample of the positions that are inside the data area.
 * @param {import("./types.js").PointLayout} pointLayout
 * @param {Uint32Array} rows
 * @param {Uint8Array} slotByRow
 * @param {Uint32Array} rowCounts By slot.
 */
function samplePositions({ transform: { area }, screenPoints }, rows, slotByRow, rowCounts) {
  const positionsBySlot = Array.from(rowCounts, () => /** @type {number[][]} */ ([]));
  const visibleCounts = new Uint32Array(rowCounts.length);
  for (let point = 0; point < rows.length; point++) {
    const x = screenPoints[3 * point];
    const y = screenPoints[3 * point + 1];
    if (!(x >= area.left && x <= area.right && y >= area.top && y <= area.bottom)) continue;
    const slot = slotByRow[rows[point]];
    if (visibleCounts[slot]++ % Math.ceil(rowCounts[slot] / MAX_SAMPLE_SIZE) === 0) positionsBySlot[slot].push([x, y]);
  }
  return positionsBySlot;
}

/** Returns the median along each axis, which outliers do not move. @param {number[][]} positions @param {number} maxDistance */
function computeCenter(positions, maxDistance) {
  const center = [0, 1].map((axis) => median(positions, (position) => position[axis]) ?? 0);
  /** @param {number[]} position */
  const getDistance = ([x, y]) => Math.hypot(x - center[0], y - center[1]);
  const nearestPosition = least(positions, getDistance) ?? center;
  return getDistance(nearestPosition) > maxDistance ? nearestPosition : center;
}

/** @param {import("./primitives.js").Text} primitive @param {Theme} theme @returns {CenteredBox} */
function measureTextBox({ text, x, y, angle = 0 }, { fontSize, measureText }) {
  const length = measureText(text, fontSize);
  const cos = Math.abs(Math.cos(angle));
  const sin = Math.abs(Math.sin(angle));
  return { x, y, width: cos * length + sin * fontSize, height: sin * length + cos * fontSize };
}

/** @param {number} omittedCount @param {Rectangle} area @param {Theme} theme @returns {Primitive} */
function layoutOmissionNote(omittedCount, { right, top }, { fontSize, muted }) {
  const text = `${formatCount(omittedCount, "name")} left out`;
  return { kind: "text", text, x: right - 2, y: top + 0.7 * fontSize, align: "right", color: muted, hasHalo: true };
}

/** @param {CenteredBox} a @param {CenteredBox} b */
const areOverlapping = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 + LABEL_GAP &&
  Math.abs(a.y - b.y) < (a.height + b.height) / 2 + LABEL_GAP;

/**
 * Returns the box nearest to `preferred` that is inside `area` and overlaps none of `obstacles`, or null.
 * @param {CenteredBox} preferred
 * @param {Rectangle} area
 * @param {CenteredBox[]} obstacles
 */
function findFreeBox(preferred, area, obstacles) {
  const { width, height } = preferred;
  const step = (height + LABEL_GAP) / 2 + 0.1;
  for (const [dx, dy] of CANDIDATE_OFFSETS) {
    const x = Math.max(area.left + width / 2 + 1, Math.min(area.right - width / 2 - 1, preferred.x + dx * step));
    const y = Math.max(area.top + height / 2 + 1, Math.min(area.bottom - height / 2 - 1, preferred.y + dy * step));
    const box = { x, y, width, height };
    if (!obstacles.some((obstacle) => areOverlapping(box, obstacle))) return box;
  }
  return null;
}

/** Returns a closed polygon. @param {CenteredBox} box */
const getCorners = ({ x, y, width, height }) =>
  [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
    [-1, -1],
  ].map(([dx, dy]) => [x + (dx * width) / 2, y + (dy * height) / 2]);

/**
 * Each name is framed in its group's color. One that had to leave its center is joined to it by a line.
 * @param {import("./types.js").PointLayout} pointLayout
 * @param {Uint32Array} rows The table row of each point.
 * @param {import("../plot-style.js").PlotStyle} style
 * @param {Primitive[]} obstacles No label overlaps the text among these.
 * @returns {{ primitives: Primitive[], omittedCount: number }}
 */
export function layoutGroupLabels(pointLayout, rows, { colorScale, theme }, obstacles) {
  if (!colorScale.slotByRow || colorScale.ramp) return { primitives: [], omittedCount: 0 };
  const { area } = pointLayout.transform;
  const { fontSize, measureText } = theme;
  const rowCounts = countRowsBySlot(colorScale, rows);
  const positionsBySlot = samplePositions(pointLayout, rows, colorScale.slotByRow, rowCounts);
  const visibleGroups = colorScale.groups
    .filter(({ slot, isRemainder }) => !isRemainder && positionsBySlot[slot].length > 0)
    .sort((a, b) => rowCounts[b.slot] - rowCounts[a.slot] || a.slot - b.slot);
  const occupiedBoxes = obstacles.flatMap((obstacle) =>
    obstacle.kind === "text" ? measureTextBox(obstacle, theme) : [],
  );

  /** @type {Primitive[]} */
  const leaderLines = [];
  /** @type {Primitive[][]} */
  const labels = [];
  for (const { label, color, slot } of visibleGroups) {
    const padding = 2 * LABEL_PADDING * fontSize;
    const text = truncateToWidth(label, area.right - area.left - 2 * padding, theme);
    const [x, y] = computeCenter(positionsBySlot[slot], MAX_CENTER_DISTANCE * fontSize);
    const preferredBox = { x, y, width: measureText(text, fontSize) + padding, height: LABEL_HEIGHT * fontSize };
    const box = findFreeBox(preferredBox, area, occupiedBoxes);
    if (!box) continue;
    occupiedBoxes.push(box);
    if (!areOverlapping(box, { x, y, width: 0, height: 0 }))
      leaderLines.push({ kind: "segments", endpoints: [x, y, box.x, box.y], color: theme.foreground, width: 1 });
    const points = getCorners(box);
    labels.push([
      { kind: "polyline", points, color: theme.surface, width: 0, isFilled: true, opacity: 0.9 },
      { kind: "polyline", points, color, width: 1.5 },
      { kind: "text", text, x: box.x, y: box.y, color: theme.foreground },
    ]);
  }
  const omittedCount = visibleGroups.length - labels.length;
  // A figure states the count in its notes.
  const notes = omittedCount > 0 && !theme.isPrint ? [layoutOmissionNote(omittedCount, area, theme)] : [];
  return { primitives: [...leaderLines, ...notes, ...labels.flat()], omittedCount };
}
