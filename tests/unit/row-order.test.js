import assert from "node:assert/strict";
import { test } from "node:test";
import { sortRows } from "../../www/src/lib/row-order.js";

/** Returns `cells` in sorted order. A null cell is missing. */
function sortTextCells(cells, direction) {
  const levels = [...new Set(cells)].filter((cell) => cell !== null);
  const values = cells.map((cell) => (cell === null ? Number.NaN : levels.indexOf(cell)));
  return Array.from(sortRows({ values, levels }, direction), (row) => cells[row]);
}

test("sortRows keeps ties in order and missing numbers last, in both directions", () => {
  const column = { values: [10, Number.NaN, -2, 9, 10, Number.NaN, 0.5], levels: null };
  assert.deepEqual([...sortRows(column, "ascending")], [2, 6, 3, 0, 4, 1, 5]);
  assert.deepEqual([...sortRows(column, "descending")], [0, 4, 3, 6, 2, 1, 5]);
});

test("sortRows sorts text in natural order", () => {
  const cells = ["s10", null, "Zoe", "s2", "Émile", "adam", "S3"];
  assert.deepEqual(sortTextCells(cells, "ascending"), ["adam", "Émile", "s2", "S3", "s10", "Zoe", null]);
  assert.deepEqual(sortTextCells(cells, "descending"), ["Zoe", "s10", "S3", "s2", "Émile", "adam", null]);
});

test("sortRows sorts categories that are all numbers by value", () => {
  assert.deepEqual(sortTextCells(["0.5", "-1", "0.25", "-10"], "ascending"), ["-10", "-1", "0.25", "0.5"]);
});
