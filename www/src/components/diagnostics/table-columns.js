// The titles and widths of the data table's columns.
import { max } from "d3";

/**
 * @typedef {object} TableColumns
 * @property {string[]} titles By column index.
 * @property {number | null} nameColumn The column of row names, which stays in view.
 * @property {number} titleLength Of the longest title, in characters.
 * @property {number} nameLength Of the longest row name.
 * @property {number} digitCount Of the last row number.
 * @property {boolean} hasDocuments
 */

// Widths are in multiples of the font size.
const CHARACTER_WIDTH = 0.55;
const CELL_PADDING = 1;
const SORT_ICON_WIDTH = 0.8;
const MIN_COLUMN_WIDTH = 6;
const MAX_COLUMN_WIDTH = 11;
/** No column takes more of the table's width than this, unless it would be below `MIN_COLUMN_WIDTH`. */
const MAX_WIDTH_FRACTION = 0.3;

/**
 * Column `index` of a distance or similarity matrix belongs to row `index`, and takes its name.
 * @param {Pick<import("../../model/fit-result.js").FitResult["table"], "summary" | "kind"> | undefined} table
 * @returns {TableColumns}
 */
export function describeColumns(table) {
  const { columns = [], rowNames = null, rows: rowCount = 0 } = table?.summary ?? {};
  const matrixNames = table?.kind === "distances" || table?.kind === "similarities" ? rowNames : null;
  const titles = columns.map(({ name }, index) => matrixNames?.[index] ?? name);
  const nameColumn = columns.findIndex(({ role }) => role === "name");
  return {
    titles,
    nameColumn: nameColumn < 0 ? null : nameColumn,
    titleLength: max(titles, ({ length }) => length) ?? 0,
    nameLength: max(rowNames ?? [], ({ length }) => length) ?? 0,
    digitCount: String(rowCount).length,
    hasDocuments: table?.kind === "documents",
  };
}

/**
 * Lengths are in multiples of the font size. `headerWidth` covers the row numbers and the row names.
 * @param {TableColumns} columns
 * @param {number} scrollingColumnCount
 * @param {number} tableWidth
 */
export function computeColumnWidths(columns, scrollingColumnCount, tableWidth) {
  const maxWidth = Math.min(MAX_COLUMN_WIDTH, MAX_WIDTH_FRACTION * tableWidth);
  /** @param {number} length In characters. */
  const getTextWidth = (length) =>
    Math.max(MIN_COLUMN_WIDTH, Math.min(maxWidth, length * CHARACTER_WIDTH + CELL_PADDING + SORT_ICON_WIDTH));
  const numberWidth = Math.max(2, columns.digitCount) * CHARACTER_WIDTH + CELL_PADDING;
  const headerWidth = numberWidth + (columns.nameColumn === null ? 0 : getTextWidth(columns.nameLength));
  // A few columns share the free width. The margin keeps a rounding error from adding a scroll bar.
  const equalShare = (tableWidth - headerWidth - 0.2) / Math.max(1, scrollingColumnCount);
  const stretchedWidth = columns.hasDocuments ? equalShare : Math.min(MAX_COLUMN_WIDTH, equalShare);
  return { numberWidth, headerWidth, columnWidth: Math.max(getTextWidth(columns.titleLength), stretchedWidth) };
}
