import assert from "node:assert/strict";
import { test } from "node:test";
import { computeTableLayout, getScrollFraction } from "../../www/src/components/diagnostics/table-layout.js";
import { movePosition } from "../../www/src/components/import/grid-navigation.js";
import { listCellEdits, listColumnEdits, listLineEdits } from "../../www/src/model/grid-edits.js";
import { mergeReadOptions } from "../../www/src/model/read-options.js";

/** Two title lines, a header, and data with one line left out, followed by two lines of footnotes. */
const DESCRIPTION = {
  resolvedOptions: { skip: 2, header: true, lines: "4-9,11-20", decimal: "point", missingCodes: ["-999", "age=99"] },
  headerRow: 2,
  lastLine: 22,
  columnCount: 6,
};
const indexByLabel = (edits) => Object.fromEntries(edits.map(({ label, options }) => [label, options]));
const getLineEdits = (line, kind, options = {}) =>
  indexByLabel(listLineEdits({ line, kind, index: line - 1 }, DESCRIPTION, options));
const getCellEdits = (text, value, options = {}) =>
  indexByLabel(listCellEdits({ text, value, columnName: "age" }, DESCRIPTION, options));

test("a data line can become the header, bound the data, or be left out", () => {
  assert.deepEqual(getLineEdits(5, "data"), {
    "This line is the header": { skip: 4, header: "true", lines: null },
    "Lines 3–5 are the header": { skip: 2, header: "3", lines: null },
    "Data starts at this line": { lines: "5-9,11-20" },
    "Data ends at this line": { lines: "4-5" },
    "Leave out this line": { lines: "4,6-9,11-20" },
  });
});

test("a skipped line can be taken back alone, or with the lines between it and the data", () => {
  assert.deepEqual(getLineEdits(10, "skipped")["Take this line back"], { lines: "4-20" });
  assert.deepEqual(getLineEdits(22, "skipped")["Take this line back"], { lines: "4-9,11-20,22" });
  assert.deepEqual(getLineEdits(22, "skipped")["Data ends at this line"], { lines: "4-9,11-22" });
});

test("data that starts at the header removes it, and a new header is cut from explicit lines", () => {
  assert.deepEqual(getLineEdits(3, "header"), {
    "Data starts at this line": { skip: 2, header: "false", lines: "3-9,11-20" },
  });
  assert.equal(getLineEdits(5, "data", { lines: "4-8" })["This line is the header"].lines, "6-8");
});

test("a blank line does not count as a header row", () => {
  const edits = listLineEdits({ line: 5, kind: "data", index: 3 }, DESCRIPTION, {});
  assert.equal(indexByLabel(edits)["Lines 3–5 are the header"].header, "2");
});

test("the lines of a refused file default to all below the header", () => {
  const edits = listLineEdits(
    { line: 4, kind: "data", index: 3 },
    { resolvedOptions: {}, headerRow: 0, lastLine: 5 },
    {},
  );
  assert.deepEqual(indexByLabel(edits)["Leave out this line"], { lines: "2-3,5" });
});

test("no edit leaves a range empty, which would restore the guess", () => {
  assert.deepEqual(listColumnEdits(2, false, DESCRIPTION, { columns: "3" }), []);
  assert.deepEqual(indexByLabel(listColumnEdits(0, false, DESCRIPTION, {})), {
    "Data ends at this column": { columns: "1" },
    "Leave out this column": { columns: "2-6" },
  });
});

test("a cell's text is added to the inferred missing-value codes, or removed from them", () => {
  assert.deepEqual(getCellEdits("0", null), {
    "“0” is missing in this variable": { missingCodes: ["-999", "age=99", "age=0"] },
    "“0” is missing everywhere": { missingCodes: ["-999", "age=99", "0"] },
  });
  assert.deepEqual(getCellEdits("99", ""), { "“99” is a value": { missingCodes: ["-999"] } });
  assert.deepEqual(getCellEdits("-999.0", "", { missingCodes: "-999" }), {
    "“-999.0” is a value": { missingCodes: ["none"] },
    "The decimal mark is a comma": { decimal: "comma" },
  });
  assert.deepEqual(getCellEdits("NA", ""), {});
});

test("mergeReadOptions resets an option, and the positions that referred to another sheet", () => {
  const options = { sheet: "A", lines: "2-5", decimal: "comma" };
  assert.deepEqual(mergeReadOptions(options, { decimal: "auto", lines: null }), { sheet: "A" });
  assert.deepEqual(mergeReadOptions(options, { sheet: "B", skip: 1 }), { sheet: "B", decimal: "comma", skip: 1 });
  assert.deepEqual(mergeReadOptions(options, { sheet: "A" }), options);
});

test("movePosition stays within the grid and its headings", () => {
  const move = (key, ctrlKey) =>
    movePosition({ row: 3, column: -1 }, { key, ctrlKey }, { rowCount: 50, columnCount: 4, pageRowCount: 20 });
  assert.deepEqual(move("ArrowLeft"), { row: 3, column: -1 });
  assert.deepEqual(move("PageUp"), { row: -1, column: -1 });
  assert.deepEqual(move("End"), { row: 3, column: 3 });
  assert.deepEqual(move("End", true), { row: 49, column: -1 });
  assert.equal(move("a"), null);
});

test("getScrollFraction makes any row wholly visible", () => {
  const getLayout = (scrollFractionY) =>
    computeTableLayout(
      { width: 500, height: 310, scrollFractionX: 0, scrollFractionY },
      { rowCount: 100, columnCount: 1, fontSize: 14 },
    );
  const { rowIndices, rowCapacity } = getLayout(0.5);
  for (let row = 0; row < 100; row++) {
    const actual = getLayout(getScrollFraction(row, rowIndices[0], rowCapacity, 100) ?? 0.5).rowIndices;
    assert.ok(actual.slice(0, Math.floor(rowCapacity)).includes(row), `row ${row}`);
  }
});
