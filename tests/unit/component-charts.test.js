import assert from "node:assert/strict";
import { test } from "node:test";
import {
  computeQuantityMagnitudes,
  getNextSort,
  listTableRows,
  NAME_COLUMN,
} from "../../www/src/model/number-table.js";
import { layoutCircle, spreadPositions } from "../../www/src/render/charts/circle-labels.js";
import { countListsPerRow } from "../../www/src/render/charts/common.js";
import { listPairsPanels, samplePairs } from "../../www/src/render/charts/pairs-panels.js";
import { layoutRankedWeights, rankColumn } from "../../www/src/render/charts/ranked-weights.js";
import { chooseBarLabels, computeBars } from "../../www/src/render/charts/scree-plot.js";
import { createWeightFormatter } from "../../www/src/render/charts/weight-format.js";
import { THEME as BASE_THEME } from "./render-fixtures.js";

const THEME = { ...BASE_THEME, fontSize: 12 };
const createGrid = (rows) => ({ rows: rows.length, columns: rows[0].length, values: Float64Array.from(rows.flat()) });
const TABLE = {
  rowLabels: ["gene 10", "Gene 2", "age"],
  columns: ["loading", "loading", "weight"].map((quantity) => ({ name: "PC", quantity })),
  cells: createGrid([
    [0.2, 0.1, 5],
    [-0.9, 0.3, -7],
    [0.4, 0.2, 1],
  ]),
};

test("rankColumn orders by magnitude and keeps the signs", () => {
  assert.deepEqual(rankColumn(TABLE, 0, 2), [
    { label: "Gene 2", value: -0.9 },
    { label: "age", value: 0.4 },
  ]);
});

test("ranked weights fill the height without exceeding it", () => {
  for (const columns of [[0], [0, 1], [0, 1, 2]]) {
    for (const width of [300, 560, 1100]) {
      const rowCounts = [120, 300, 900].map((height) => {
        const ranking = { columns, maxRowCount: 100, totalRowCount: 784 };
        const { fontSize, lineHeight, listsPerRow, rowCount } = layoutRankedWeights(
          TABLE,
          ranking,
          { width, height },
          THEME,
        );
        const lineCount = Math.ceil(columns.length / listsPerRow) * (rowCount + 1) + 1;
        assert.ok(lineHeight >= 1.3 && lineCount * lineHeight * fontSize <= height + 1e-6);
        return rowCount;
      });
      assert.ok(rowCounts[0] < rowCounts[1] && rowCounts[1] < rowCounts[2], `${rowCounts}`);
    }
  }
});

test("createWeightFormatter adapts its decimals to the largest magnitude", () => {
  const actual = [0, 0.86, 1.02, 0.021, 4321, 3e-9].map((value) => createWeightFormatter(value, 2)(value));
  assert.deepEqual(actual, ["0.00", "0.86", "1.02", "0.021", "4321", "3.0e-9"]);
});

test("listTableRows sorts by value, by magnitude and by name, and filters", () => {
  const listRows = (column, isDescending, view) =>
    listTableRows(TABLE, { query: "", isByMagnitude: false, sort: { column, isDescending }, ...view });
  assert.deepEqual(listRows(0, true), [2, 0, 1]);
  assert.deepEqual(listRows(0, true, { isByMagnitude: true }), [1, 2, 0]);
  assert.deepEqual(listRows(NAME_COLUMN, false), [2, 1, 0]);
  assert.deepEqual(listRows(0, false, { query: " GENE" }), [1, 0]);
  assert.deepEqual(listRows(0, false, { sort: null }), [0, 1, 2]);
});

test("getNextSort cycles back to the table's order", () => {
  const descending = getNextSort({ column: 0, isDescending: false }, 1);
  assert.deepEqual(descending, { column: 1, isDescending: true });
  assert.deepEqual(getNextSort(descending, 1), { column: 1, isDescending: false });
  assert.equal(getNextSort(getNextSort(descending, 1), 1), null);
  assert.equal(getNextSort(null, NAME_COLUMN).isDescending, false);
});

test("columns of one quantity share a scale", () => {
  assert.deepEqual(computeQuantityMagnitudes(TABLE), [0.9, 0.9, 7]);
});

test("spreadPositions moves colliding positions symmetrically, within the bounds", () => {
  assert.deepEqual(spreadPositions([0, 50, 50, 50], 10, 0, 100), [0, 40, 50, 60]);
  assert.deepEqual(spreadPositions([0, 0, 100, 100], 10, 0, 100), [0, 10, 90, 100]);
});

test("the labels of 30 arrows neither overlap nor leave the chart", () => {
  for (const angleStep of [0, 0.02, 0.21, 2.4]) {
    const tips = Array.from({ length: 30 }, (_, index) => ({
      text: `variable ${index}`,
      x: (1 - index / 60) * Math.cos(index * angleStep),
      y: (1 - index / 60) * Math.sin(index * angleStep),
    }));
    for (const size of [
      { width: 310, height: 200 },
      { width: 1000, height: 560 },
    ]) {
      const { labels, fontSize } = layoutCircle(tips, size, THEME);
      assert.ok(labels.length >= (size.height > 500 ? 30 : 14));
      for (const [index, { x, y, width }] of labels.entries()) {
        assert.ok(x >= width / 2 - 0.1 && x + width / 2 <= size.width + 0.1 && y > 0 && y < size.height);
        const overlaps = (other) =>
          Math.abs(other.y - y) < fontSize && Math.abs(other.x - x) < (other.width + width) / 2;
        assert.ok(!labels.slice(0, index).some(overlaps));
      }
    }
  }
});

test("the scree plot reaches m, and prints eigenvalues only if they fit", () => {
  const values = Float64Array.from({ length: 300 }, (_, index) => 8 / (index + 1));
  const getBars = (kept) => computeBars({ values, total: 60, kept, rules: [{ keeps: 200 }] });
  assert.deepEqual(
    [2, 150, 300].map((kept) => getBars(kept).length),
    [10, 151, 300],
  );
  assert.deepEqual(
    [80, 30, 16, 5].map((width) => chooseBarLabels(getBars(2), width, THEME)?.texts[9]),
    ["λ = 0.800", "0.800", ".80", undefined],
  );
});

test("the panels of a pairs plot map back to the coordinates", () => {
  const points = [
    [1, 10, 5],
    [3, -10, 5],
    [2, 30, 5],
  ];
  const panels = listPairsPanels({ titles: ["a", "b", "c"], points: createGrid(points) });
  assert.deepEqual(
    panels.map(({ axisIndices }) => axisIndices.join()),
    ["0,1", "0,2", "1,2"],
  );
  for (const { axisIndices, plot } of panels) {
    const actual = Array.from(
      plot.points.values,
      (value, index) => plot.axes[index % 2].offset + plot.axes[index % 2].scale * value,
    );
    assert.deepEqual(
      actual,
      points.flatMap((point) => axisIndices.map((axis) => point[axis])),
    );
  }
});

test("samplePairs keeps each sampled point with its row", () => {
  const rows = Uint32Array.from({ length: 1000 }, (_, index) => 2 * index);
  const data = { titles: ["a", "b"], points: createGrid(Array.from(rows, (row) => [row, -row - 1])) };
  const sample = samplePairs(data, rows, 100);
  assert.equal(new Set(sample.rows).size, 100);
  assert.ok(sample.rows[0] < 200 && sample.rows.at(-1) > 1800);
  assert.deepEqual(sample.data.points, createGrid(Array.from(sample.rows, (row) => [row, -row - 1])));
  assert.deepEqual(samplePairs(data, rows, 5000), { data, rows });
});

test("countListsPerRow wraps narrow lists only as far as the height allows", () => {
  const listSize = { width: 100, height: 50 };
  assert.equal(countListsPerRow(3, { width: 400, height: 500 }, listSize), 3);
  assert.equal(countListsPerRow(3, { width: 90, height: 150 }, listSize), 1);
  assert.equal(countListsPerRow(3, { width: 90, height: 100 }, listSize), 2);
  assert.equal(countListsPerRow(3, { width: 90, height: 20 }, listSize), 3);
});
