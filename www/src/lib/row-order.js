// Sorts the rows of a table by the values of one column.
import { range } from "d3";

/** @typedef {"ascending" | "descending"} SortDirection */

/** Returns a comparator for natural order, in which "s2" precedes "s10". */
export const createNaturalComparator = () => new Intl.Collator("en", { numeric: true }).compare;

/**
 * Returns a numeric sort key for each level: its value if every level is a number, and otherwise its rank in natural
 * order.
 * @param {string[]} levels
 */
function getLevelKeys(levels) {
  const numbers = levels.map(Number);
  if (!numbers.some(Number.isNaN)) return numbers;
  const compare = createNaturalComparator();
  const sortedLevels = range(levels.length).sort((a, b) => compare(levels[a], levels[b]));
  const ranks = new Uint32Array(levels.length);
  for (const [rank, level] of sortedLevels.entries()) ranks[level] = rank;
  return ranks;
}

/**
 * Returns every row index, in sorted order. In both directions, ties keep the table's order and missing values are last.
 * @param {Pick<import("eigenlens").ColumnValues, "values" | "levels">} column
 * @param {SortDirection} direction
 */
export function sortRows({ values, levels }, direction) {
  const levelKeys = levels && getLevelKeys(levels);
  const sign = direction === "ascending" ? 1 : -1;
  const keys = Float64Array.from(values, (value) => sign * (levelKeys?.[value] ?? value));
  /** @param {number} row */
  const isMissing = (row) => Number(Number.isNaN(keys[row]));
  return Uint32Array.from(keys.keys()).sort((a, b) => isMissing(a) - isMissing(b) || keys[a] - keys[b] || a - b);
}
