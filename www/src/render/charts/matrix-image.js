// A matrix as an image with one pixel per cell, and its row labels. Large heatmaps and matrix equations use it.
import { html } from "lit-html";
import { formatNumber } from "../../lib/format.js";
import { measureMaxWidth, truncateToWidth } from "../text-layout.js";
import { getDivergingColor } from "../theme.js";
import { createCellCanvas, getMaxMagnitude } from "./common.js";

/**
 * @typedef {import("eigenlens").Heatmap} Heatmap
 * @typedef {import("../theme.js").Theme} Theme
 */

/** Relative to the theme's font size. */
const MIN_FONT_RATIO = 0.8;

/** @param {Heatmap} heatmap @param {number} row @param {number} column */
export const formatCellTooltip = ({ cells, rowLabels, columnLabels }, row, column) =>
  `${rowLabels[row]} × ${columnLabels[column]}: ${formatNumber(cells.values[row * cells.columns + column])}`;

/**
 * Returns a canvas whose tooltip names the cell under the pointer.
 * @param {Heatmap} heatmap
 * @param {import("./common.js").Size} size
 * @param {Theme} theme
 */
export function createMatrixImage(heatmap, { width, height }, theme) {
  const { rows: rowCount, columns: columnCount, values } = heatmap.cells;
  const maxMagnitude = getMaxMagnitude(values);
  const canvas = createCellCanvas(rowCount, columnCount, (index) =>
    getDivergingColor(values[index] / maxMagnitude, theme),
  );
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
    const row = Math.trunc(Math.min(rowCount - 1, (offsetY / height) * rowCount));
    const column = Math.trunc(Math.min(columnCount - 1, (offsetX / width) * columnCount));
    canvas.title = formatCellTooltip(heatmap, row, column);
  });
  return canvas;
}

/**
 * Returns a column of row labels and its width. The column is empty if the labels would need too small a font.
 * @param {string[]} labels
 * @param {number} height
 * @param {number} maxWidth
 * @param {Theme} theme
 */
export function layoutMatrixRowLabels(labels, height, maxWidth, theme) {
  const fontSize = Math.min(theme.fontSize, height / labels.length);
  const isLegible = fontSize >= MIN_FONT_RATIO * theme.fontSize;
  const texts = isLegible ? labels.map((label) => truncateToWidth(label, maxWidth, theme, fontSize)) : [];
  return {
    width: Math.max(0, measureMaxWidth(texts, theme, fontSize) + 6),
    template: html`<div class="side-labels" style="font-size: ${fontSize}px; height: ${height}px">${texts.map((text) => html`<span>${text}</span>`)}</div>`,
  };
}
