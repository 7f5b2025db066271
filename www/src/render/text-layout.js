// Fits labels to a width, and positions them at arrow tips so that they neither overlap nor leave the plot.
import { least, range } from "d3";
import { truncateText } from "../lib/format.js";

/** @typedef {import("./theme.js").Theme} Theme */

/** Both are relative to the cost of moving a label by one line. */
const ARROW_OVERLAP_COST = 2;
const LABEL_OVERLAP_COST = 50;

/** @param {number} value @param {number} min @param {number} max */
const clamp = (value, min, max) => Math.max(min, Math.min(max, value));

/** Returns -Infinity if `texts` is empty. @param {string[]} texts @param {Theme} theme */
export const measureMaxWidth = (texts, theme, fontSize = theme.fontSize) =>
  Math.max(...texts.map((text) => theme.measureText(text, fontSize)));

/** @param {string} text @param {number} maxWidth In pixels. @param {Theme} theme */
export function truncateToWidth(text, maxWidth, theme, fontSize = theme.fontSize) {
  const fullWidth = theme.measureText(text, fontSize);
  return fullWidth <= maxWidth ? text : truncateText(text, Math.floor((text.length * maxWidth) / fullWidth) - 1);
}

/**
 * Returns the center of each arrow's label. Labels are positioned greedily, and move only vertically.
 * @param {{ text: string, x: number, y: number, tail?: number[] }[]} tips In pixels.
 * @param {number[]} origin Where an arrow without a `tail` starts.
 * @param {import("../lib/camera.js").Rectangle} area
 * @param {Theme} theme
 */
export function layoutArrowLabels(tips, origin, area, { fontSize, measureText }) {
  /** @type {{ text: string, x: number, y: number, width: number }[]} */
  const labels = [];
  const lineHeight = 1.1 * fontSize;
  const shaftSamples = tips.flatMap(({ x, y, tail: [originX, originY] = origin }) =>
    range(3, 13).map((step) => ({
      x: originX + ((x - originX) * step) / 12,
      y: originY + ((y - originY) * step) / 12,
    })),
  );
  for (const tip of tips) {
    const width = measureText(tip.text, fontSize) + 4;
    const [originX, originY] = tip.tail ?? origin;
    const angle = Math.atan2(tip.y - originY, tip.x - originX);
    const x = clamp(tip.x + Math.cos(angle) * (width / 2 + 4), area.left + width / 2, area.right - width / 2);
    const preferredY = tip.y + Math.sin(angle) * 0.9 * fontSize;
    /** @param {number} y */
    const computeCost = (y) => {
      const overlapsArrow = shaftSamples.some(
        (sample) => Math.abs(sample.x - x) < width / 2 && Math.abs(sample.y - y) < 0.6 * lineHeight,
      );
      const overlapsLabel = labels.some(
        (other) => Math.abs(other.y - y) < lineHeight - 0.5 && Math.abs(other.x - x) < (other.width + width) / 2,
      );
      return (
        Math.abs(y - preferredY) / lineHeight +
        ARROW_OVERLAP_COST * Number(overlapsArrow) +
        LABEL_OVERLAP_COST * Number(overlapsLabel)
      );
    };
    const candidateYs = range(-16, 17).map((step) =>
      clamp(preferredY + (step * lineHeight) / 2, area.top + lineHeight / 2, area.bottom - lineHeight / 2),
    );
    labels.push({ text: tip.text, x, y: least(candidateYs, computeCost) ?? preferredY, width });
  }
  return labels;
}
