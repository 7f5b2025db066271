// The properties of a view that a stored project, link or lesson must reproduce.
import assert from "node:assert/strict";
import { splitRows } from "../../support/csv.js";
import { exportFile } from "./actions.js";
import { selectFittedRows } from "./exported-tables.js";

/** Returns the data set's name, the color column, the selection, the open lesson step and the coordinates. */
export async function captureView(page) {
  const getText = async (selector) =>
    (await page.locator(selector).allTextContents()).join("\n").replace(/\s+/g, " ").trim();
  return {
    dataName: await getText(".summary strong"),
    color: await page.getByRole("combobox", { name: "Colour", includeHidden: true }).first().inputValue(),
    selectedRowCount: Number.parseInt(await getText("#selection .selected"), 10) || 0,
    newRowCount: Number((await getText("#projection .caption")).match(/(\d+) new rows/)?.[1] ?? 0),
    lesson: await getText(".lesson :is(h2, h3, .words, .task)"),
    coordinates: selectFittedRows(splitRows((await exportFile(page, "Tables", "Coordinates")).bytes)).map((cells) =>
      cells.join(),
    ),
  };
}

/** Compares two results of `captureView`. Coordinates must agree to 1e-9, up to the sign of each axis. */
export function assertSameView({ coordinates: actualLines, ...actual }, { coordinates: expectedLines, ...expected }) {
  assert.deepEqual(actual, expected);
  assert.equal(actualLines.length, expectedLines.length);
  assert.equal(actualLines[0], expectedLines[0]);
  const getColumn = (lines, index) => lines.slice(1).map((line) => line.split(",")[index]);
  for (const [index, name] of expectedLines[0].split(",").entries()) {
    const actualCells = getColumn(actualLines, index);
    const expectedCells = getColumn(expectedLines, index);
    const isAxis = /^[A-Z]+ ?\d$/.test(name);
    const matchesWithSign = (sign) =>
      actualCells.every((cell, row) => Math.abs(cell - sign * expectedCells[row]) < 1e-9);
    if (isAxis) assert.ok([1, -1].some(matchesWithSign), `column ${name} differs`);
    else assert.deepEqual(actualCells, expectedCells);
  }
}
