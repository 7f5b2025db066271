// Reads the CSV tables of the Export dialog.
import { pathToFileURL } from "node:url";
import { exportFile } from "./actions.js";
import { require } from "./harness.js";

const { csvParseRows } = await import(pathToFileURL(require.resolve("d3-dsv")));

/** Returns the exported table `name` as rows of cells, header included. */
export async function exportTable(page, name) {
  const { bytes } = await exportFile(page, "Tables", name);
  return csvParseRows(String(bytes).replace(/^\ufeff/, ""));
}

/** Returns the `[x, y]` of each data row of a 2D Coordinates table. */
export const parseCoordinates = (rows) => rows.slice(1).map((cells) => cells.slice(-2).map(Number));

/** Returns a Coordinates table without its projected new rows, and without the column that marks them. */
export function selectFittedRows(rows) {
  const sourceIndex = rows[0].indexOf("source");
  if (sourceIndex < 0) return rows;
  return rows.filter((cells) => cells[sourceIndex] !== "new").map((cells) => cells.toSpliced(sourceIndex, 1));
}
