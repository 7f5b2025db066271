// A feed-forward network: a column of neurons per layer, and a line per weight.
import * as Plot from "@observablehq/plot";
import { range } from "d3";
import { getDivergingColor } from "../theme.js";
import { createPlot, getMaxMagnitude } from "./common.js";

/**
 * @param {import("./common.js").ChartData<"network">} data `weights` may cover only a part of a large layer.
 * @param {import("./common.js").Size} size
 * @param {import("../theme.js").Theme} theme
 */
export function renderNetwork({ sizes: layerSizes, weights }, size, theme) {
  const { fontSize, foreground, surface } = theme;
  const neuronCounts = [weights[0].rows, ...weights.map(({ columns }) => columns)];
  /** @param {number} layer @param {number} neuron */
  const getNeuronY = (layer, neuron) => neuron - (neuronCounts[layer] - 1) / 2;
  const connections = weights.flatMap(({ columns: outputCount, values }, layer) => {
    const maxMagnitude = getMaxMagnitude(values);
    return Array.from(values, (value, index) => ({
      layer,
      sourceY: getNeuronY(layer, Math.floor(index / outputCount)),
      targetY: getNeuronY(layer + 1, index % outputCount),
      relativeWeight: value / maxMagnitude,
    }));
  });
  const neurons = neuronCounts.flatMap((neuronCount, layer) =>
    range(neuronCount).map((neuron) => [layer, getNeuronY(layer, neuron)]),
  );
  const maxY = Math.max(...neuronCounts) / 2;
  return createPlot(size, theme, {
    marginTop: 0,
    marginLeft: fontSize,
    marginBottom: 1.6 * fontSize,
    x: {
      label: null,
      tickSize: 0,
      ticks: range(layerSizes.length),
      tickFormat: (/** @type {number} */ layer) => layerSizes[layer],
    },
    y: { axis: null, domain: [maxY, -maxY] },
    marks: [
      Plot.link(connections, {
        x1: "layer",
        x2: ({ layer }) => layer + 1,
        y1: "sourceY",
        y2: "targetY",
        stroke: ({ relativeWeight }) => `${getDivergingColor(0.8 * Math.sign(relativeWeight), theme)}`,
        strokeWidth: ({ relativeWeight }) => 0.3 + 2.5 * Math.abs(relativeWeight),
      }),
      Plot.dot(neurons, { r: Math.min(7, size.height / (6 * maxY)), fill: surface, stroke: foreground }),
    ],
  });
}
