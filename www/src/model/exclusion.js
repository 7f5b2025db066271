// Excludes rows from the fit, through the `exclude` option.
import { range } from "d3";
import { formatRanges, parseRanges } from "../lib/row-ranges.js";
import { RowSet } from "../lib/row-set.js";
import { setOption } from "./reducers.js";

/** @typedef {import("./state.js").State} State */

/** Returns the `exclude` option as row ranges, or "". @param {State} state */
export const getExcludedRanges = ({ options }) => String(options.exclude ?? "");

/** @param {State} state @param {string} ranges "" includes every row. */
export const setExcludedRanges = (state, ranges) => setOption(state, "options", "exclude", ranges || undefined);

/**
 * Returns the rows that the fit uses. If preprocessing failed, they are those that are not excluded, so that the user
 * can still select and exclude the rows that made it fail.
 * @param {import("./fit-result.js").FitResult} result
 */
export function getIncludedRows({ state, table, snapshot }) {
  if (snapshot.rows.length > 0) return new RowSet(snapshot.rows);
  const excludedRows = new RowSet(parseRanges(getExcludedRanges(state), table.summary.rows));
  return new RowSet(range(table.summary.rows).filter((row) => !excludedRows.has(row)));
}

/**
 * Returns `state` with `rows` added to the excluded rows.
 * @param {State} state
 * @param {Iterable<number>} rows
 * @param {number} rowCount
 */
export function excludeRows(state, rows, rowCount) {
  const alreadyExcluded = parseRanges(getExcludedRanges(state), rowCount);
  return setExcludedRanges(state, formatRanges([...alreadyExcluded, ...rows]));
}

/**
 * Returns `state` with every row outside `rows` added to the excluded rows.
 * @param {State} state
 * @param {{ has: (row: number) => boolean }} rows
 * @param {number} rowCount
 */
export function isolateRows(state, rows, rowCount) {
  const otherRows = range(rowCount).filter((row) => !rows.has(row));
  return excludeRows(state, otherRows, rowCount);
}
