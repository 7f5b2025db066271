// Helpers that several charts share.
import * as Plot from "@observablehq/plot";
import { createCanvas, getContext2d } from "../canvas.js";

/**
 * @typedef {import("../theme.js").Theme} Theme
 * @typedef {{ width: number, height: number }} Size In pixels.
 */

/**
 * The core's data for one kind of chart.
 * @template {import("eigenlens").Shape["shape"]} Kind
 * @typedef {Extract<import("eigenlens").Shape, { shape: Kind }>} ChartData
 */

const MAX_FONT_ENLARGEMENT = 1.7;

/**
 * Calls Observable Plot with the default margins and the style of `theme`.
 * @param {Size} size
 * @param {Theme} theme
 * @param {Plot.PlotOptions} options
 */
export function createPlot({ width, height }, { fontSize, fontFamily, muted }, options) {
  const plot = Plot.plot({
    width,
    height,
    marginTop: 1.8 * fontSize,
    marginRight: fontSize,
    marginBottom: 2.9 * fontSize,
    marginLeft: 3.6 * fontSize,
    style: { fontSize: `${fontSize}px`, fontFamily, color: muted, background: "none", overflow: "visible" },
    ...options,
  });
  // A screen reader would announce every mark. The card's title and caption describe the chart instead.
  plot.ariaHidden = "true";
  return plot;
}

/**
 * Returns a font size of at least the theme's, enlarged where `contentSize` leaves space. A printed figure keeps the
 * font size that the user chose.
 * @param {Size} size
 * @param {Size} contentSize In multiples of the font size.
 * @param {Theme} theme
 */
export function computeEnlargedFontSize(size, contentSize, { fontSize, isPrint }) {
  const maxFontSize = isPrint ? fontSize : MAX_FONT_ENLARGEMENT * fontSize;
  return Math.max(fontSize, Math.min(maxFontSize, size.width / contentSize.width, size.height / contentSize.height));
}

/** @param {string | null} label @param {number} length In pixels. It sets the number of ticks. @param {Theme} theme */
export const getAxisOptions = (label, length, { fontSize }) => ({
  label,
  labelArrow: /** @type {const} */ ("none"),
  ticks: Math.max(2, Math.min(8, length / (5.5 * fontSize))),
  tickSize: 3,
});

/**
 * Returns a canvas with one pixel per cell, for CSS to scale.
 * @param {number} rowCount
 * @param {number} columnCount
 * @param {(cellIndex: number) => { r: number, g: number, b: number }} getColor Cells are in row-major order.
 */
export function createCellCanvas(rowCount, columnCount, getColor) {
  const canvas = createCanvas(columnCount, rowCount);
  canvas.className = "cells";
  const image = new ImageData(columnCount, rowCount);
  for (let cellIndex = 0; cellIndex < rowCount * columnCount; cellIndex++) {
    const { r, g, b } = getColor(cellIndex);
    image.data.set([r, g, b, 255], 4 * cellIndex);
  }
  getContext2d(canvas).putImageData(image, 0, 0);
  return canvas;
}

/** The result is positive even if all `values` are 0, so that it can be a divisor. @param {Iterable<number>} values */
export function getMaxMagnitude(values) {
  let maxMagnitude = Number.MIN_VALUE;
  for (const value of values) maxMagnitude = Math.max(maxMagnitude, Math.abs(value));
  return maxMagnitude;
}

/**
 * Returns how many of `listCount` lists go side by side: few enough that each gets its preferred width, unless the
 * further rows of lists would not fit.
 * @param {number} listCount
 * @param {Size} size
 * @param {Size} listSize The preferred width of a list with its gap, and its minimum height, in the unit of `size`.
 */
export function countListsPerRow(listCount, size, listSize) {
  const maxRowCount = Math.max(1, Math.floor(size.height / listSize.height));
  const preferredCount = Math.min(listCount, Math.floor(size.width / listSize.width));
  return Math.max(preferredCount, Math.ceil(listCount / maxRowCount));
}
