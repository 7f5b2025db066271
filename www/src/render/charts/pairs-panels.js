// The panels of a pairs plot: the lower triangle of a matrix of scatter plots. The page and the figures both draw them.
import { randomLcg, range } from "d3";

/**
 * @typedef {import("./common.js").ChartData<"pairs">} PairsData
 * @typedef {{ axisIndices: number[], plot: import("eigenlens").Plot }} PairsPanel `axisIndices` are those of x and y.
 */

/**
 * Maps a column of `points` to [-1, 1]. A scatter plot has equal scales on both axes, so every panel is then square, and
 * the panels of one row or column share a scale.
 * @param {PairsData} data
 * @param {number} index
 * @returns {import("eigenlens").Axis}
 */
function createAxis({ titles, points: { columns, values } }, index) {
  let min = Infinity;
  let max = -Infinity;
  for (let cell = index; cell < values.length; cell += columns) {
    min = Math.min(min, values[cell]);
    max = Math.max(max, values[cell]);
  }
  return { index, title: titles[index], offset: (min + max) / 2, scale: (max - min) / 2 || 1 };
}

/**
 * Returns a seeded random sample of at most `maxCount` points, in their order.
 * @param {PairsData} data
 * @param {Uint32Array} rows The table row of each point.
 * @param {number} maxCount
 */
export function samplePairs(data, rows, maxCount) {
  const { columns, values } = data.points;
  const random = randomLcg(1);
  const sampledRows = new Uint32Array(Math.min(rows.length, maxCount));
  const sampledValues = new Float64Array(sampledRows.length * columns);
  for (let point = 0, count = 0; count < sampledRows.length; point++) {
    // Selection sampling: the probability is the missing count over the remaining count.
    if (random() * (rows.length - point) >= sampledRows.length - count) continue;
    sampledValues.set(values.subarray(point * columns, (point + 1) * columns), count * columns);
    sampledRows[count++] = rows[point];
  }
  return { data: { ...data, points: { rows: sampledRows.length, columns, values: sampledValues } }, rows: sampledRows };
}

/** Returns the panels row by row. @param {PairsData} data @returns {PairsPanel[]} */
export function listPairsPanels(data) {
  const { rows, columns, values } = data.points;
  const axes = range(columns).map((index) => createAxis(data, index));
  return axes.flatMap((yAxis) =>
    axes.slice(0, yAxis.index).map((xAxis) => {
      const pairValues = new Float64Array(2 * rows);
      for (let row = 0; row < rows; row++) {
        pairValues[2 * row] = (values[row * columns + xAxis.index] - xAxis.offset) / xAxis.scale;
        pairValues[2 * row + 1] = (values[row * columns + yAxis.index] - yAxis.offset) / yAxis.scale;
      }
      const plot = { points: { rows, columns: 2, values: pairValues }, axes: [xAxis, yAxis], choices: [] };
      return { axisIndices: [xAxis.index, yAxis.index], plot };
    }),
  );
}
