// Sets of rows as text, such as "3,7-10". The text is 1-based, and row indices are 0-based.

/** @typedef {[start: number, end: number]} Interval Row indices, with `end` exclusive. */

/** @param {Interval[]} intervals */
const formatIntervals = (intervals) =>
  intervals.map(([start, end]) => (end === start + 1 ? `${end}` : `${start + 1}-${end}`)).join(",");

/** Returns sorted, disjoint intervals. Its cost does not depend on their lengths. @param {string} text */
function parseIntervals(text) {
  /** @type {Interval[]} */
  const intervals = [];
  const bounds = text.split(",").map((part) => part.split("-").map(Number));
  for (const [first, last = first] of bounds.filter(([first]) => first >= 1).sort(([a], [b]) => a - b)) {
    const previous = intervals.at(-1);
    if (!(last >= first)) continue;
    if (previous && first - 1 <= previous[1]) previous[1] = Math.max(previous[1], last);
    else intervals.push([first - 1, last]);
  }
  return intervals;
}

/** @param {Iterable<number>} rows In any order, with or without duplicates. */
export function formatRanges(rows) {
  /** @type {Interval[]} */
  const intervals = [];
  for (const row of Uint32Array.from(rows).sort()) {
    const previous = intervals.at(-1);
    if (previous && row <= previous[1]) previous[1] = row + 1;
    else intervals.push([row, row + 1]);
  }
  return formatIntervals(intervals);
}

/** @param {string} text */
export const isValidRanges = (text) =>
  text.split(",").every((part) => {
    const [first, last = first] = part.split("-").map(Number);
    return /^[1-9]\d{0,8}(-[1-9]\d{0,8})?$/.test(part) && first <= last;
  });

/**
 * Returns the row indices in `text` that are below `rowCount`, ascending.
 * @param {string} text
 * @param {number} rowCount
 */
export function parseRanges(text, rowCount) {
  const rows = [];
  for (const [start, end] of parseIntervals(text)) {
    for (let row = start; row < Math.min(end, rowCount); row++) rows.push(row);
  }
  return rows;
}

/** Returns the first and the last number in `text`, or null if it has none. @param {string} text */
export function getRangeBounds(text) {
  const intervals = parseIntervals(text);
  return intervals.length > 0 ? [intervals[0][0] + 1, intervals[intervals.length - 1][1]] : null;
}

/** @param {string} text @param {number} first From 1, as in `text`. @param {number} last Inclusive. */
export const addRange = (text, first, last) => formatIntervals(parseIntervals(`${text},${first}-${last}`));

/** @param {string} text @param {number} first From 1, as in `text`. @param {number} last Inclusive. */
export function removeRange(text, first, last) {
  if (last < first) return text;
  /** @type {Interval[]} */
  const parts = parseIntervals(text).flatMap(([start, end]) => [
    [start, Math.min(end, first - 1)],
    [Math.max(start, last), end],
  ]);
  return formatIntervals(parts.filter(([start, end]) => start < end));
}

/** A link's selection. It stays as intervals, since the table's row count is not known when the link is parsed. */
export class RowRanges {
  #intervals;

  /** @param {string} text */
  constructor(text) {
    this.#intervals = parseIntervals(text);
  }

  get size() {
    return this.#intervals.reduce((sum, [start, end]) => sum + end - start, 0);
  }

  toString() {
    return formatIntervals(this.#intervals);
  }
}

/** @param {RowRanges | Iterable<number>} rows */
export const formatRows = (rows) => (rows instanceof RowRanges ? rows.toString() : formatRanges(rows));
