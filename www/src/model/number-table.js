// Which rows of a table of numbers are listed, and in what order.
import { createNaturalComparator } from "../lib/row-order.js";
import { findMatchingNames } from "./name-search.js";

/**
 * @typedef {Extract<import("eigenlens").Shape, { shape: "table" }>} NumberTable
 *
 * @typedef {object} TableSort
 * @property {number} column An index among the table's columns, or `NAME_COLUMN`.
 * @property {boolean} isDescending
 */

export const NAME_COLUMN = -1;

/**
 * Returns the rows whose names contain `query`. Ties keep the table's order.
 * @param {NumberTable} table
 * @param {{ query: string, sort: TableSort | null, isByMagnitude: boolean }} view
 */
export function listTableRows({ rowLabels, cells }, { query, sort, isByMagnitude }) {
  const rows = findMatchingNames(rowLabels, query);
  if (!sort) return rows;
  const sign = sort.isDescending ? -1 : 1;
  if (sort.column === NAME_COLUMN) {
    const compare = createNaturalComparator();
    return rows.sort((a, b) => sign * compare(rowLabels[a], rowLabels[b]));
  }
  const values = Float64Array.from(rowLabels, (_, row) => cells.values[row * cells.columns + sort.column]);
  const keys = isByMagnitude ? values.map(Math.abs) : values;
  return rows.sort((a, b) => sign * (keys[a] - keys[b]));
}

/**
 * Returns the sort after a click on the heading of `column`. Clicks cycle through descending for numbers or ascending for
 * names, the reverse, and the table's order, which is null.
 * @param {TableSort | null} sort
 * @param {number} column
 * @returns {TableSort | null}
 */
export function getNextSort(sort, column) {
  const startsDescending = column !== NAME_COLUMN;
  if (sort?.column !== column) return { column, isDescending: startsDescending };
  return sort.isDescending === startsDescending ? { column, isDescending: !startsDescending } : null;
}

/** Returns, for each column, the largest magnitude among all columns of the same quantity. @param {NumberTable} table */
export function computeQuantityMagnitudes({ columns, cells }) {
  const magnitudes = new Float64Array(columns.length);
  for (let cell = 0; cell < cells.values.length; cell++) {
    const column = cell % columns.length;
    magnitudes[column] = Math.max(magnitudes[column], Math.abs(cells.values[cell]));
  }
  /** @type {Map<string, number>} */
  const magnitudeByQuantity = new Map();
  for (const [column, { quantity }] of columns.entries())
    magnitudeByQuantity.set(quantity, Math.max(magnitudeByQuantity.get(quantity) ?? 0, magnitudes[column]));
  return columns.map(({ quantity }) => magnitudeByQuantity.get(quantity) ?? 0);
}
