// Finds the same cells in two tables that were read from one file. Unlike an exclusion, an edit is never matched by
// name, since equal names in another sheet or orientation stand for another value.
import { formatCellKey, parseCellKey } from "../lib/cell-keys.js";
import { filterKeys } from "../lib/objects.js";
import { parseRanges } from "../lib/row-ranges.js";
import { matchRowsByLine } from "./row-matching.js";

/**
 * @typedef {import("./row-matching.js").TableSource & { columnNames: string[] }} TableSource
 * @typedef {import("./state.js").State["cellEdits"]} CellEdits
 */

/** @param {TableSource} table */
const isMatrix = ({ options }) => [options.distances, options.similarities].some((flag) => String(flag) === "true");

/** Returns the file's column of each column, or null if they are not one to one. @param {TableSource} table */
function listFileColumns({ options, columnNames }) {
  const fileColumns = parseRanges(String(options.columns ?? ""), Number.POSITIVE_INFINITY);
  return fileColumns.length === columnNames.length ? fileColumns : null;
}

/**
 * Returns the name in `current` of the column at `index` in `previous`, if it has that column of the file.
 * @param {number} index
 * @param {TableSource} previous
 * @param {TableSource} current
 */
function matchColumn(index, previous, current) {
  // Each column of a matrix stands for a row, and its column of names comes last.
  if (isMatrix(previous) && isMatrix(current))
    return current.columnNames[matchRowsByLine([index], previous, current)?.[0] ?? -1];
  if (isMatrix(previous) || isMatrix(current) || previous.options.separator !== current.options.separator)
    return undefined;
  const previousColumns = listFileColumns(previous);
  const currentColumns = listFileColumns(current);
  if (previousColumns && currentColumns) return current.columnNames[currentColumns.indexOf(previousColumns[index])];
  const name = previous.columnNames[index];
  return previous.options.columns === current.options.columns && current.columnNames[index] === name ? name : undefined;
}

/**
 * Returns the edits of `previous` whose cells `current` has, under their keys in `current`.
 * @param {CellEdits} cellEdits
 * @param {TableSource} previous
 * @param {TableSource} current
 * @param {boolean} isAligned Whether both have the same columns, and the same rows apart from some at the top.
 * @returns {CellEdits}
 */
export function matchCellEdits(cellEdits, previous, current, isAligned) {
  if (previous.options.sheet !== current.options.sheet) return {};
  const rowOffset = current.rowCount - previous.rowCount;
  /** Matching one row takes time in proportion to the table. @type {Map<number, number | undefined>} */
  const matchedRows = new Map();
  /** @param {number} row */
  const matchRow = (row) => (matchRowsByLine([row], previous, current) ?? (isAligned ? [row + rowOffset] : []))[0];
  const entries = Object.entries(cellEdits).flatMap(([key, text]) => {
    const cell = parseCellKey(key);
    if (!cell) return [];
    if (!matchedRows.has(cell.row)) matchedRows.set(cell.row, matchRow(cell.row));
    const row = matchedRows.get(cell.row) ?? -1;
    const index = previous.columnNames.indexOf(cell.column);
    // Any other column is the metadata's, whose name no read option changes.
    const metadataColumn = current.columnNames.includes(cell.column) ? undefined : cell.column;
    const tableColumn = () => (isAligned ? current.columnNames[index] : matchColumn(index, previous, current));
    const column = index < 0 ? metadataColumn : tableColumn();
    return row < 0 || column === undefined ? [] : [[formatCellKey(row, column), text]];
  });
  return Object.fromEntries(entries);
}

/**
 * Returns the edits of `current` whose cells `previous` lacks.
 * @param {CellEdits} cellEdits
 * @param {TableSource} previous
 * @param {TableSource} current
 * @param {boolean} isAligned As for `matchCellEdits`.
 * @returns {CellEdits}
 */
export function findUnmatchedEdits(cellEdits, previous, current, isAligned) {
  const sharedEdits = matchCellEdits(
    matchCellEdits(cellEdits, current, previous, isAligned),
    previous,
    current,
    isAligned,
  );
  return filterKeys(cellEdits, (key) => !(key in sharedEdits));
}
