// Reads each file in tests/fixtures/cases, which has one for every kind of layout, value and format that is inferred.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readTable, reduce } from "./harness.js";

const readCaseFile = (name) => readFileSync(new URL(`../fixtures/cases/${name}`, import.meta.url));

/** `expected` is a number, or a minimum and a maximum. */
function assertCount(actual, expected) {
  const [min, max = min] = [expected].flat();
  assert.ok(min <= actual && actual <= max, `${actual} is not within ${min} and ${max}`);
}

function openCase({ file, options, metadata }) {
  const table = readTable(readCaseFile(file), file, options);
  return metadata ? table.withMetadata(readCaseFile(metadata), metadata) : table;
}

for (const expected of JSON.parse(readCaseFile("expected.json"))) {
  test(`readTable gives the expected table for ${expected.file}`, () => {
    const table = openCase(expected);
    const { rows, columns, rowNames, notes } = table.summary();
    const listNames = (role) => columns.filter((column) => column.role === role).map(({ name }) => name);
    assertCount(rows, expected.rows);
    if (typeof expected.features[0] === "string") assert.deepEqual(listNames("feature"), expected.features);
    else assertCount(listNames("feature").length, expected.features);
    for (const label of expected.labels ?? []) assert.ok(listNames("label").includes(label), label);
    for (const part of expected.namesContain ?? []) assert.match(listNames("feature").join(), new RegExp(part));
    if (expected.rowName) assert.ok(rowNames.includes(expected.rowName), expected.rowName);
    for (const { row, column, value } of expected.cells ?? []) {
      const columnIndex = columns.findIndex(({ name }) => name === column);
      assert.deepEqual(table.cells([row], [columnIndex]), [[String(value ?? "")]]);
    }
    const { coordinates, warnings } = reduce(table, expected.method ?? "pca", { dims: 2 });
    assert.ok(coordinates.every(Number.isFinite));
    if (expected.needsNote) assert.match([...notes, ...warnings].join(" "), new RegExp(expected.needsNote, "i"));
  });
}
