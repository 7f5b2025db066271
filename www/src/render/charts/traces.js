// Stacked line plots of columns against the row index, each scaled to its own range.
import * as Plot from "@observablehq/plot";
import { extent, range } from "d3";
import { getCategoryColor } from "../color-scale.js";
import { measureMaxWidth, truncateToWidth } from "../text-layout.js";
import { createPlot, getAxisOptions } from "./common.js";

/**
 * @param {import("./common.js").ChartData<"signals">} data
 * @param {import("./common.js").Size} size
 * @param {import("../theme.js").Theme} theme
 */
export function renderTraces({ names, values: matrix }, size, theme) {
  const traceCount = matrix.columns;
  const labels = names.map((name) => truncateToWidth(name, 0.25 * size.width, theme));
  // Trace i is centered on y = -i.
  const traces = range(traceCount).map((traceIndex) => {
    const values = range(matrix.rows).map((row) => matrix.values[row * traceCount + traceIndex]);
    const [min = 0, max = 0] = extent(values);
    return Plot.lineY(values, {
      y: (value) => 0.8 * ((value - min) / (max - min || 1) - 0.5) - traceIndex,
      stroke: getCategoryColor(traceIndex, theme),
      strokeWidth: 1.5 * theme.markScale,
    });
  });
  return createPlot(size, theme, {
    marginTop: 4,
    marginBottom: 1.6 * theme.fontSize,
    marginLeft: 10 + measureMaxWidth(labels, theme),
    x: getAxisOptions(null, size.width, theme),
    y: {
      label: null,
      tickSize: 0,
      domain: [0.5 - traceCount, 0.5],
      ticks: range(traceCount).map((traceIndex) => -traceIndex),
      tickFormat: (/** @type {number} */ y) => labels[Math.abs(y)],
    },
    marks: traces,
  });
}
