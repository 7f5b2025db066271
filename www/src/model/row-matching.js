// Finds the same rows in two tables that were read from one file.
import { parseRanges, RowRanges } from "../lib/row-ranges.js";
import { isTransposed } from "./read-options.js";

/** @typedef {{ options: import("eigenlens").Options, rowCount: number }} TableSource `options` are resolved. */

/**
 * Returns the indices in `names` of the rows that have the same name as `rows` in `previousNames`. Row counters and
 * repeated names identify no row.
 * @param {number[]} rows
 * @param {string[] | null} previousNames
 * @param {string[] | null} names
 */
export function matchRowsByName(rows, previousNames, names) {
  /** @param {string[]} list */
  const identifiesRows = (list) =>
    new Set(list).size === list.length && list.some((name) => Number.isNaN(Number(name)));
  if (!previousNames || !names || ![previousNames, names].every(identifiesRows)) return [];
  const indexByName = new Map(names.map((name, index) => [name, index]));
  return rows.flatMap((row) => indexByName.get(previousNames[row]) ?? []);
}

/** True if each row of the table is one line of the `lines` option. @param {TableSource} table */
const hasRowPerLine = ({ options, rowCount }) =>
  !isTransposed(options) &&
  String(options.pivot) !== "true" &&
  new RowRanges(String(options.lines ?? "")).size === rowCount;

/**
 * Returns the indices in `current` of the rows that come from the same lines as `rows` in `previous`, or null if
 * lines do not identify the rows of both.
 * @param {number[]} rows
 * @param {TableSource} previous
 * @param {TableSource} current
 */
export function matchRowsByLine(rows, previous, current) {
  if (previous.options.sheet !== current.options.sheet || ![previous, current].every(hasRowPerLine)) return null;
  if (rows.length === 0) return rows;
  const previousLines = parseRanges(String(previous.options.lines), Number.POSITIVE_INFINITY);
  const matchedLines = new Set(rows.map((row) => previousLines[row]));
  const lines = parseRanges(String(current.options.lines), Number.POSITIVE_INFINITY);
  return lines.flatMap((line, row) => (matchedLines.has(line) ? row : []));
}
