// The key of an edited cell, such as "3.mass": its row, counted from 1, and its column's name. Links store it.

/** @param {number} row Counted from 0. @param {string} column */
export const formatCellKey = (row, column) => `${row + 1}.${column}`;

/** Returns null if `key` is malformed. `row` is counted from 0. @param {string} key */
export function parseCellKey(key) {
  const match = /^([1-9]\d{0,8})\.(.*)$/s.exec(key);
  return match && { row: Number(match[1]) - 1, column: match[2] };
}
