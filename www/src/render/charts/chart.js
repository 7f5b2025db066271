// Dispatches a diagnostic's data to the renderer of its kind of chart.
import { renderContourMaps } from "./contour-maps.js";
import { renderCorrelationCircle } from "./correlation-circle.js";
import { renderMatrixEquation } from "./equation.js";
import { renderHeatmap } from "./heatmap.js";
import { renderImageRows } from "./images.js";
import { renderNetwork } from "./network.js";
import { renderRankedWeights } from "./ranked-weights.js";
import { renderRankings } from "./rankings.js";
import { renderScreePlot } from "./scree-plot.js";
import { renderSeries } from "./series.js";
import { renderTraces } from "./traces.js";

/**
 * @typedef {Exclude<import("eigenlens").Shape, { shape: "cells" | "geometry" | "pairs" | "table" | "worked" }>} AnyChartData The
 *   other shapes have components of their own.
 * @typedef {import("./scree-plot.js").ScreePlotOptions & { inputPoints?: import("eigenlens").Grid, getClassGroups?: import("./series.js").ClassGroupLookup }} ChartOptions What
 *   some charts need beyond their own data.
 */

/**
 * @param {AnyChartData} data
 * @param {import("./common.js").Size} size
 * @param {import("../theme.js").Theme} theme
 * @param {ChartOptions} options
 * @returns {Element | import("lit-html").TemplateResult}
 */
export function renderChart(data, size, theme, options) {
  switch (data.shape) {
    case "spectrum":
      return renderScreePlot(data, size, theme, options);
    case "series":
      return renderSeries(data, size, theme, options.getClassGroups);
    case "heatmap":
      return data.ranking ? renderRankedWeights(data, data.ranking, size, theme) : renderHeatmap(data, size, theme);
    case "equation":
      return renderMatrixEquation(data, size, theme);
    case "rankings":
      return renderRankings(data, size, theme);
    case "signals":
      return renderTraces(data, size, theme);
    case "network":
      return renderNetwork(data, size, theme);
    case "circle":
      return renderCorrelationCircle(data, size, theme);
    case "fields":
      return renderContourMaps(data, size, theme, options.inputPoints);
    case "images":
      return renderImageRows(data, size, theme);
  }
}
