// Which cells of a virtualized table are visible.
import { range } from "d3";

/**
 * @typedef {object} ScrollViewport
 * @property {number} width In pixels. It is 0 while the table is hidden.
 * @property {number} height
 * @property {number} scrollFractionX From 0 to 1.
 * @property {number} scrollFractionY
 */

/** In pixels. Browsers cannot scroll much farther, so a longer table scrolls more than one row per row height. */
const MAX_SCROLL_LENGTH = 8e6;
/** The column headings are this many rows high. */
const HEADER_ROW_COUNT = 2;
/** Of a column and of the row numbers, in multiples of the font size. */
const DEFAULT_WIDTHS = { columnWidth: 9, headerWidth: 4.5 };

/** Returns the element that scrolls a table, also by keyboard. @param {string} ariaLabel */
export const createScroller = (ariaLabel) =>
  Object.assign(document.createElement("div"), { className: "scroller", tabIndex: 0, role: "region", ariaLabel });

/** @param {HTMLElement} scroller @returns {ScrollViewport} */
export const readViewport = ({ clientWidth, clientHeight, scrollLeft, scrollTop, scrollWidth, scrollHeight }) => ({
  width: clientWidth,
  height: clientHeight,
  scrollFractionX: Math.min(1, scrollLeft / (scrollWidth - clientWidth || 1)),
  scrollFractionY: Math.min(1, scrollTop / (scrollHeight - clientHeight || 1)),
});

/**
 * @param {number} itemCount
 * @param {number} capacity How many items fit, which need not be an integer.
 * @param {number} scrollFraction
 */
function listVisibleIndices(itemCount, capacity, scrollFraction) {
  const first = Math.round(scrollFraction * Math.max(0, itemCount - Math.max(1, Math.floor(capacity))));
  return range(first, Math.min(itemCount, first + Math.ceil(Math.max(1, capacity))));
}

/**
 * Returns the nearest scroll fraction at which item `index` is wholly visible, or null if it already is or is a header.
 * @param {number} index
 * @param {number} firstVisibleIndex
 * @param {number} capacity
 * @param {number} itemCount
 */
export function getScrollFraction(index, firstVisibleIndex, capacity, itemCount) {
  const wholeCount = Math.max(1, Math.floor(capacity));
  const first = Math.min(index, Math.max(firstVisibleIndex, index - wholeCount + 1));
  return index < 0 || first === firstVisibleIndex ? null : first / Math.max(1, itemCount - wholeCount);
}

/**
 * Lengths are in pixels, and indices are among the listed rows and columns.
 * @param {ScrollViewport} viewport
 * @param {{ rowCount: number, columnCount: number, fontSize: number }} table
 */
export function computeTableLayout(viewport, { rowCount, columnCount, fontSize }, widths = DEFAULT_WIDTHS) {
  const rowHeight = Math.round(1.7 * fontSize);
  const columnWidth = widths.columnWidth * fontSize;
  const headerWidth = widths.headerWidth * fontSize;
  const rowCapacity = viewport.height / rowHeight - HEADER_ROW_COUNT;
  const columnCapacity = (viewport.width - headerWidth) / columnWidth;
  const isVisible = viewport.width > 0;
  return {
    rowHeight,
    columnWidth,
    headerWidth,
    rowCapacity,
    columnCapacity,
    scrollWidth: Math.min(MAX_SCROLL_LENGTH, columnCount * columnWidth + headerWidth),
    scrollHeight: Math.min(MAX_SCROLL_LENGTH, (rowCount + HEADER_ROW_COUNT) * rowHeight),
    rowIndices: isVisible ? listVisibleIndices(rowCount, rowCapacity, viewport.scrollFractionY) : [],
    columnIndices: isVisible ? listVisibleIndices(columnCount, columnCapacity, viewport.scrollFractionX) : [],
  };
}
