// A labeled matrix on a diverging color scale.
import * as Plot from "@observablehq/plot";
import { format, range } from "d3";
import { html } from "lit-html";
import { formatNumber } from "../../lib/format.js";
import { measureMaxWidth, truncateToWidth } from "../text-layout.js";
import { getDivergingColor } from "../theme.js";
import { computeEnlargedFontSize, createPlot, getMaxMagnitude } from "./common.js";
import { createMatrixImage, formatCellTooltip, layoutMatrixRowLabels } from "./matrix-image.js";

/**
 * @typedef {import("eigenlens").Heatmap} Heatmap
 * @typedef {import("../theme.js").Theme} Theme
 * @typedef {import("./common.js").Size} Size
 */

/** Relative to the largest magnitude. A smaller value is rounding error. */
const ZERO_TOLERANCE = 1e-9;
const ROTATED_LABEL_DEGREES = -40;
/** The height of a rotated label per unit of its length. */
const ROTATED_LABEL_HEIGHT_RATIO = 0.66;

/** Returns a d3 format specifier. @param {Float64Array} values @param {number} maxMagnitude */
function chooseCellFormat(values, maxMagnitude) {
  if (values.every(Number.isInteger)) return "d";
  if (maxMagnitude >= 1e4 || maxMagnitude < 0.05) return ".1e";
  if (maxMagnitude >= 100) return ".0f";
  return maxMagnitude >= 10 ? ".1f" : ".2f";
}

/**
 * Returns the column labels, which are rotated if they are wider than a cell, and the height that they need.
 * @param {Heatmap} heatmap
 * @param {{ chartHeight: number, cellWidth: number, fontSize: number }} metrics
 * @param {Theme} theme
 */
function layoutColumnLabels({ cells, rowLabels, columnLabels }, { chartHeight, cellWidth, fontSize }, theme) {
  if (measureMaxWidth(columnLabels, theme, fontSize) <= cellWidth - 2)
    return { texts: columnLabels, degrees: 0, height: 1.5 * fontSize };
  const minLength = 3 * fontSize;
  const availableHeight = chartHeight - (cells.rows + 1) * fontSize;
  const maxLength = Math.min(7 * fontSize, availableHeight / ROTATED_LABEL_HEIGHT_RATIO);
  // The row labels also name the columns of a symmetric matrix.
  if (maxLength < minLength && `${rowLabels}` === `${columnLabels}`) return null;
  const texts = columnLabels.map((label) => truncateToWidth(label, Math.max(maxLength, minLength), theme, fontSize));
  const height = ROTATED_LABEL_HEIGHT_RATIO * measureMaxWidth(texts, theme, fontSize) + fontSize;
  return { texts, degrees: ROTATED_LABEL_DEGREES, height };
}

/** Labels the rows and the columns, and prints the values if all fit. @param {Heatmap} heatmap @param {Size} size @param {Theme} theme */
function renderSmallHeatmap(heatmap, size, theme) {
  const { rows: rowCount, columns: columnCount, values } = heatmap.cells;
  const contentSize = { width: 4 * columnCount + 9, height: 3.2 * rowCount + 5 };
  const fontSize = Math.min(computeEnlargedFontSize(size, contentSize, theme), size.height / (rowCount + 1.5) + 1);
  const rowTexts = heatmap.rowLabels.map((label) => truncateToWidth(label, 0.42 * size.width, theme, fontSize));
  const marginLeft = 6 + measureMaxWidth(rowTexts, theme, fontSize);
  const cellWidth = Math.min(6 * fontSize, (size.width - marginLeft) / columnCount);
  const columnLabels = layoutColumnLabels(heatmap, { chartHeight: size.height, cellWidth, fontSize }, theme);
  const marginBottom = columnLabels?.height ?? 0;
  const cellHeight = Math.min(3.2 * fontSize, (size.height - marginBottom) / rowCount);

  const maxMagnitude = getMaxMagnitude(values);
  const formatValue = format(chooseCellFormat(values, maxMagnitude));
  const cells = Array.from(values, (value, index) => ({
    value,
    text: Math.abs(value) < ZERO_TOLERANCE * maxMagnitude ? "0" : formatValue(value),
    row: Math.floor(index / columnCount),
    column: index % columnCount,
  }));
  const showsValues =
    cellHeight >= fontSize && cells.every(({ text }) => theme.measureText(text, fontSize) <= cellWidth - 2);

  const plotSize = { width: marginLeft + cellWidth * columnCount, height: marginBottom + cellHeight * rowCount };
  return createPlot(plotSize, theme, {
    marginTop: 0,
    marginRight: 0,
    marginLeft,
    marginBottom,
    padding: 0.04,
    x: { axis: null, domain: range(columnCount) },
    y: { axis: null, domain: range(rowCount) },
    marks: [
      Plot.axisY({ tickPadding: 4, fontSize, tickSize: 0, tickFormat: (row) => rowTexts[row], label: null }),
      columnLabels &&
        Plot.axisX({
          tickPadding: 3,
          fontSize,
          tickSize: 0,
          label: null,
          tickRotate: columnLabels.degrees,
          tickFormat: (column) => columnLabels.texts[column],
        }),
      Plot.cell(cells, {
        x: "column",
        y: "row",
        fill: ({ value }) => `${getDivergingColor(value / maxMagnitude, theme)}`,
        title: ({ row, column }) => formatCellTooltip(heatmap, row, column),
      }),
      showsValues
        ? Plot.text(cells, {
            x: "column",
            y: "row",
            text: "text",
            fontSize,
            fill: ({ value }) => (Math.abs(value) > 0.65 * maxMagnitude ? theme.surface : theme.foreground),
            pointerEvents: "none",
          })
        : null,
    ],
  });
}

/** Renders an image with a color bar, and row labels if they fit. @param {Heatmap} heatmap @param {Size} size @param {Theme} theme */
function renderLargeHeatmap(heatmap, size, theme) {
  const { rows: rowCount, columns: columnCount, values } = heatmap.cells;
  const isSquare = rowCount === columnCount;
  const maxHeight = isSquare ? Math.min(size.height, 1.1 * size.width) : size.height;
  const rowLabels = layoutMatrixRowLabels(heatmap.rowLabels, maxHeight, 0.3 * size.width, theme);
  const hasRowLabels = rowLabels.width > 0;
  const availableWidth = size.width - 4.5 * theme.fontSize - rowLabels.width;
  const height = isSquare && !hasRowLabels ? Math.min(maxHeight, availableWidth) : maxHeight;
  const width = Math.min(availableWidth, isSquare ? height : 40 * columnCount);

  const maxMagnitude = getMaxMagnitude(values);
  const scaleMin = values.some((value) => value < -ZERO_TOLERANCE * maxMagnitude) ? -1 : 0;
  const barColors = range(9).map((step) => getDivergingColor(1 - ((1 - scaleMin) * step) / 8, theme));
  /** @param {number} value */
  const formatLimit = (value) => formatNumber(Number(value.toPrecision(2)));
  return html`<div class="with-color-bar">
    ${hasRowLabels ? rowLabels.template : null}${createMatrixImage(heatmap, { width, height }, theme)}
    <i style="background: linear-gradient(${barColors.join()})"></i>
    <div class="limits"><span>${formatLimit(maxMagnitude)}</span><span>${formatLimit(scaleMin * maxMagnitude)}</span></div>
  </div>`;
}

/** @param {Heatmap} heatmap @param {Size} size @param {Theme} theme */
export function renderHeatmap(heatmap, size, theme) {
  const { rows: rowCount, columns: columnCount } = heatmap.cells;
  const canLabelRows = (rowCount + 1) * 0.8 * theme.fontSize <= size.height;
  const canLabelColumns = columnCount * theme.fontSize <= 0.7 * size.width;
  return canLabelRows && canLabelColumns
    ? renderSmallHeatmap(heatmap, size, theme)
    : renderLargeHeatmap(heatmap, size, theme);
}
