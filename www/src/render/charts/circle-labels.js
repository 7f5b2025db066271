// Positions the labels of a correlation circle: at the arrows' tips, or around the rim if they would collide there.
import { sort } from "d3";
import { layoutArrowLabels, measureMaxWidth, truncateToWidth } from "../text-layout.js";

/**
 * @typedef {import("../theme.js").Theme} Theme
 * @typedef {import("./common.js").Size} Size
 * @typedef {{ text: string, x: number, y: number }} Tip In the unit circle, with y upward.
 * @typedef {{ text: string, x: number, y: number, width: number, tipIndex: number }} Label Its center, in pixels.
 *
 * @typedef {object} CircleLayout The circle is at the chart's center.
 * @property {number} radius
 * @property {number} fontSize Of the labels.
 * @property {Label[]} labels Those of the shortest arrows are omitted if not all fit.
 * @property {boolean} isOnRim Whether the labels need leader lines.
 */

// Lengths are in multiples of the font size.
const LINE_HEIGHT = 1.1;
const RIM_GAP = 0.6;
/** A label that is farther above or below its tip would be taken for that of another arrow. */
const MAX_TIP_OFFSET = 1.8;
/** Kept free for the y title above the circle, and for a note under it. */
const VERTICAL_MARGIN = 1.3;
const MAX_RIM_LABEL_WIDTH = 14;
const MIN_FONT_RATIO = 0.85;
/** Relative to the chart's width. Rim labels are truncated rather than shrink the circle further. */
const MIN_RADIUS_RATIO = 0.19;
/** The label of an arrow that is this close to vertical can be on either side. */
const MAX_STEEP_COSINE = 0.4;

/** Returns the cosine of the arrow's angle with the x axis. @param {Tip} tip */
const getCosine = ({ x, y }) => x / (Math.hypot(x, y) || 1);

/** Returns null if a label would overlap another, or be far from its tip. @param {Tip[]} tips @param {Size} size @param {Theme} theme @returns {CircleLayout | null} */
function layoutAtTips(tips, { width, height }, theme) {
  const { fontSize } = theme;
  const radius = Math.min(width / 2 - 2.4 * fontSize, height / 2 - 1.1 * fontSize);
  const arrows = tips.map(({ text, x, y }) => ({
    text: truncateToWidth(text, 0.45 * width, theme),
    x: width / 2 + radius * x,
    y: height / 2 - radius * y,
  }));
  const area = { left: 0, top: fontSize, right: width, bottom: height };
  const labels = layoutArrowLabels(arrows, [width / 2, height / 2], area, theme).map((label, tipIndex) => ({
    ...label,
    tipIndex,
  }));
  /** @param {Label} a @param {Label} b */
  const overlaps = (a, b) => a !== b && Math.abs(a.y - b.y) < fontSize && Math.abs(a.x - b.x) < (a.width + b.width) / 2;
  const isReadable = labels.every(
    (label) =>
      Math.abs(label.y - arrows[label.tipIndex].y) <= MAX_TIP_OFFSET * fontSize &&
      !labels.some((other) => overlaps(label, other)),
  );
  return isReadable ? { radius, fontSize, labels, isOnRim: false } : null;
}

/**
 * Returns the positions nearest to the ascending `targets`, in the least-squares sense, that are `gap` apart and within
 * [`min`, `max`]. This is isotonic regression, by pooling adjacent violators.
 * @param {number[]} targets
 * @param {number} gap
 * @param {number} min
 * @param {number} max
 */
export function spreadPositions(targets, gap, min, max) {
  /** @type {{ sum: number, count: number }[]} */
  const blocks = [];
  for (const [index, target] of targets.entries()) {
    const block = { sum: target - index * gap, count: 1 };
    for (let last = blocks.at(-1); last && last.sum / last.count > block.sum / block.count; last = blocks.at(-1)) {
      block.sum += last.sum;
      block.count += last.count;
      blocks.pop();
    }
    blocks.push(block);
  }
  const maxStart = max - (targets.length - 1) * gap;
  return blocks
    .flatMap(({ sum, count }) => Array(count).fill(Math.max(min, Math.min(maxStart, sum / count))))
    .map((start, index) => start + index * gap);
}

/** Puts the labels in a column on each side, which follows the rim. @param {Tip[]} tips @param {Size} size @param {Theme} theme @returns {CircleLayout} */
function layoutOnRim(tips, { width, height }, theme) {
  const halfHeight = height / 2 - VERTICAL_MARGIN * theme.fontSize;
  const fittingFontSize = (2 * halfHeight) / (LINE_HEIGHT * Math.ceil(tips.length / 2));
  const maxTextWidth = measureMaxWidth(
    tips.map(({ text }) => text),
    theme,
  );
  const narrowFontSize =
    (theme.fontSize * (0.5 - MIN_RADIUS_RATIO) * width) / (maxTextWidth + RIM_GAP * theme.fontSize);
  const minFontSize = theme.isPrint ? theme.fontSize : MIN_FONT_RATIO * theme.fontSize;
  const fontSize = Math.max(minFontSize, Math.min(theme.fontSize, fittingFontSize, narrowFontSize));
  const lineHeight = LINE_HEIGHT * fontSize;
  const sideCapacity = Math.max(0, Math.floor((2 * halfHeight) / lineHeight + 1e-9));
  const indexedTips = tips.map((tip, tipIndex) => ({ ...tip, tipIndex }));

  const textWidth = (maxTextWidth * fontSize) / theme.fontSize;
  const reservedWidth = Math.min(textWidth, MAX_RIM_LABEL_WIDTH * fontSize) + RIM_GAP * fontSize;
  const radius = Math.min(halfHeight, Math.max(MIN_RADIUS_RATIO * width, width / 2 - reservedWidth));

  // A side that is full passes the labels of its steep arrows to the other, and then omits those of its shortest.
  const leftToRight = sort(indexedTips, getCosine);
  /** @param {number} cosine */
  const countLeftOf = (cosine) => leftToRight.filter((tip) => getCosine(tip) < cosine).length;
  const balancedCount = Math.max(tips.length - sideCapacity, Math.min(sideCapacity, countLeftOf(0)));
  const leftCount = Math.max(countLeftOf(-MAX_STEEP_COSINE), Math.min(countLeftOf(MAX_STEEP_COSINE), balancedCount));
  const sides = [
    { sign: -1, sideTips: leftToRight.slice(0, leftCount) },
    { sign: 1, sideTips: leftToRight.slice(leftCount) },
  ];
  const rimRadius = radius + RIM_GAP * fontSize;
  const maxOffset = halfHeight - lineHeight / 2;
  const labels = sides.flatMap(({ sign, sideTips }) => {
    const labeledTips = sort(sideTips, ({ x, y }) => -Math.hypot(x, y)).slice(0, sideCapacity);
    const topToBottom = sort(labeledTips, ({ x, y }) => -Math.atan2(y, sign * x));
    const targets = topToBottom.map(({ x, y }) =>
      sign * x < 0 ? -Math.sign(y) * maxOffset : (-rimRadius * y) / (Math.hypot(x, y) || 1),
    );
    return spreadPositions(targets, lineHeight, -maxOffset, maxOffset).map((offsetY, index) => {
      const innerY = Math.max(0, Math.abs(offsetY) - fontSize / 2);
      const offsetX = Math.max(0.4 * radius, Math.sqrt(Math.max(0, rimRadius ** 2 - innerY ** 2)));
      const { text: fullText, tipIndex } = topToBottom[index];
      const text = truncateToWidth(fullText, width / 2 - offsetX + 0.01, theme, fontSize);
      const labelWidth = theme.measureText(text, fontSize);
      return {
        text,
        x: width / 2 + sign * (offsetX + labelWidth / 2),
        y: height / 2 + offsetY,
        width: labelWidth,
        tipIndex,
      };
    });
  });
  return { radius, fontSize, labels, isOnRim: true };
}

/** @param {Tip[]} tips @param {Size} size @param {Theme} theme */
export const layoutCircle = (tips, size, theme) => layoutAtTips(tips, size, theme) ?? layoutOnRim(tips, size, theme);
