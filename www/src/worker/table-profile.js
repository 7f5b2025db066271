// A small sample of a table, for testing whether the same file under other read options has the same rows.

/**
 * @typedef {(rows: number[], columns: number[]) => string[][]} CellReader
 * @typedef {import("../lib/fit-types.js").TableProfile} TableProfile
 */

const SAMPLE_ROW_COUNT = 64;
const SAMPLE_COLUMN_COUNT = 32;

/**
 * Up to `maxCount` evenly spaced indices below `length`, with the first and the last.
 * @param {number} length
 * @param {number} maxCount
 */
function sampleIndices(length, maxCount) {
  const count = Math.min(length, maxCount);
  return Array.from({ length: count }, (_, index) => Math.round((index * (length - 1)) / Math.max(1, count - 1)));
}

/** @param {number} rowCount @param {string[]} columnNames @param {CellReader} readCells @returns {TableProfile} */
export const createProfile = (rowCount, columnNames, readCells) => ({
  rowCount,
  columnNames,
  sampleCells: readCells(
    sampleIndices(rowCount, SAMPLE_ROW_COUNT),
    sampleIndices(columnNames.length, SAMPLE_COLUMN_COUNT),
  ),
});

/** "1.50" in a text column equals "1.5" in a numeric one. @param {string} a @param {string} b */
const areCellsEqual = (a, b) => a === b || (a !== "" && b !== "" && Number(a) === Number(b));

/**
 * True if `current` has the columns and rows of `previous` in the same order, apart from rows that were added or
 * removed at the top. Only the sampled cells of `previous` are compared.
 * @param {TableProfile} previous
 * @param {TableProfile} current
 * @param {CellReader} readCells Reads the table of `current`.
 */
export function areTablesAligned(previous, current, readCells) {
  if (previous.columnNames.length !== current.columnNames.length) return false;
  const rowOffset = current.rowCount - previous.rowCount;
  const columns = sampleIndices(current.columnNames.length, SAMPLE_COLUMN_COUNT);
  return sampleIndices(previous.rowCount, SAMPLE_ROW_COUNT).every((row, index) => {
    if (row + rowOffset < 0) return true;
    const [cells] = readCells([row + rowOffset], columns);
    return cells.every((cell, column) => areCellsEqual(cell, previous.sampleCells[index][column]));
  });
}
