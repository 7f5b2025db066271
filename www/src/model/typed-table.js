// The data set that the user types. It is stored in a data option as CSV, and edited as records: a header, then a
// name, the numbers and a class for each row.
import { csvFormatRows, csvParseRows } from "d3";
import { CellInputError, normalizeNumber, quoteText, requireNumber } from "../lib/cell-text.js";
import { formatRanges, parseRanges } from "../lib/row-ranges.js";
import { getExcludedRanges, setExcludedRanges } from "./exclusion.js";
import { setOption } from "./reducers.js";

/**
 * @typedef {import("./state.js").State} State
 * @typedef {string[][]} Records
 * @typedef {Extract<import("eigenlens").Control, { kind: "table" }>} TableLimits
 */

export const TYPED_DATA_ID = "typed";
export const CSV_OPTION = "csv";

const MAX_NAME_LENGTH = 60;
const ROW_NAMES = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const FEATURE_NAMES = [..."xyzuvwpqrst"];

/** @param {State} state @param {import("eigenlens").Param} param Supplies the default. @returns {Records} */
export const getRecords = (state, param) => csvParseRows(String(state.dataOptions[CSV_OPTION] ?? param.default));

/** @param {State} state @param {Records} records */
const setRecords = (state, records) => setOption(state, "dataOptions", CSV_OPTION, csvFormatRows(records));

/** @param {Records} records */
export const countFeatures = ([header]) => header.length - 2;

/** @param {string[]} candidates @param {string[]} usedNames */
const findUnusedName = (candidates, usedNames) => candidates.find((name) => !usedNames.includes(name)) ?? "";

/** The row is zeros, in the class of the last one. @param {Records} records @returns {Records} */
function appendRow(records) {
  const names = records.map(([name]) => name);
  const className = records.length > 1 ? records[records.length - 1][records[0].length - 1] : "";
  return [...records, [findUnusedName(ROW_NAMES, names), ...Array(countFeatures(records)).fill("0"), className]];
}

/** @param {Records} records @returns {Records} */
const appendFeature = (records) =>
  records.map((record, row) => record.toSpliced(-1, 0, row === 0 ? findUnusedName(FEATURE_NAMES, record) : "0"));

/** @param {State} state @param {Records} records */
export const addRow = (state, records) => setRecords(state, appendRow(records));

/** @param {State} state @param {Records} records */
export const addColumn = (state, records) => setRecords(state, appendFeature(records));

/** The exclusions follow their rows. @param {State} state @param {Records} records @param {number} index Of a record. */
export function removeRow(state, records, index) {
  const excludedRows = parseRanges(getExcludedRanges(state), records.length - 1)
    .filter((row) => row !== index - 1)
    .map((row) => (row >= index ? row - 1 : row));
  return setRecords(setExcludedRanges(state, formatRanges(excludedRows)), records.toSpliced(index, 1));
}

/** @param {State} state @param {Records} records @param {number} index In a record. */
export function removeColumn(state, records, index) {
  const remainingRecords = records.map((record) => record.toSpliced(index, 1));
  return setRecords({ ...state, inputAxes: [], circleFeatures: [] }, remainingRecords);
}

/**
 * Moves the roles, the color and the shape to the new names of their columns.
 * @param {State} state
 * @param {string[]} header
 * @param {string[]} newHeader It may have more features.
 * @returns {State}
 */
function renameColumns(state, header, newHeader) {
  const renames = new Map(header.map((name, index) => [name, newHeader.at(index < header.length - 1 ? index : -1)]));
  /** @param {string} name */
  const renameColumn = (name) => renames.get(name) ?? name;
  /** @template T @param {Record<string, T>} object */
  const renameKeys = (object) =>
    Object.fromEntries(Object.entries(object).map(([name, value]) => [renameColumn(name), value]));
  return {
    ...state,
    roles: renameKeys(state.roles),
    columnStyles: renameKeys(state.columnStyles),
    colorColumn: state.colorColumn && renameColumn(state.colorColumn),
    shapeColumn: state.shapeColumn && renameColumn(state.shapeColumn),
  };
}

/** @param {number} rowCount @param {number} featureCount @param {TableLimits} limits */
function checkSize(rowCount, featureCount, { maxRowCount, maxFeatureCount }) {
  if (rowCount <= maxRowCount && featureCount <= maxFeatureCount) return;
  throw new CellInputError(
    `That makes ${rowCount} × ${featureCount} numbers, and the limit is ${maxRowCount} × ${maxFeatureCount}. ` +
      "Paste outside the cells to open it as a file.",
  );
}

/** Returns `records` with normalized numbers. @param {Records} records @throws {CellInputError} */
function validateRecords(records) {
  const [header] = records;
  if (header.includes("")) throw new CellInputError("A column needs a name.");
  const repeatedName = header.find((name, index) => header.indexOf(name) !== index);
  if (repeatedName) throw new CellInputError(`Two columns cannot both be named ${quoteText(repeatedName)}.`);
  return records.map((record, row) =>
    record.map((text, column) => {
      if (row > 0 && column > 0 && column < header.length - 1) return requireNumber(text);
      if (text.length <= MAX_NAME_LENGTH) return text;
      throw new CellInputError(`${quoteText(text)} is longer than ${MAX_NAME_LENGTH} characters.`);
    }),
  );
}

/** @param {string} text */
const isText = (text) => normalizeNumber(text) === null;

/**
 * Returns the table that `block` is: numbers, and any of a header, names on the left and classes on the right.
 * @param {string[][]} block
 * @param {TableLimits} limits
 */
function convertToRecords(block, limits) {
  /** @param {number} column */
  const hasText = (column) => block.slice(1).some((cells) => isText(cells[column]));
  const hasHeader = block[0].some((text, column) => isText(text) && !hasText(column));
  const rows = block.slice(hasHeader ? 1 : 0);
  const lastColumn = block[0].length - 1;
  const startsWithText = hasText(0) || (hasHeader && block[0][0] === "");
  const startsWithClasses =
    startsWithText && !hasText(lastColumn) && new Set(rows.map(([text]) => text)).size < rows.length;
  const classColumn = hasText(lastColumn) ? lastColumn : startsWithClasses ? 0 : -1;
  const nameColumn = startsWithText && !startsWithClasses ? 0 : -1;
  const featureColumns = [...block[0].keys()].filter((column) => column !== classColumn && column !== nameColumn);
  if (featureColumns.length === 0) throw new CellInputError("The pasted cells have no column of numbers.");
  checkSize(rows.length, featureColumns.length, limits);

  const columns = [nameColumn, ...featureColumns, classColumn];
  const header = columns.map((column) => (hasHeader ? (block[0][column] ?? "") : ""));
  for (const [index, name] of header.entries()) {
    const defaultNames = index === 0 ? ["name", "row"] : index === header.length - 1 ? ["class", "group"] : [];
    header[index] = name || findUnusedName([...defaultNames, ...FEATURE_NAMES], header);
  }
  const records = rows.map((cells, row) =>
    columns.map((column, index) => cells[column] ?? (index === 0 ? ROW_NAMES[row] : "")),
  );
  return [header, ...records];
}

/**
 * Writes `block` from `row` and `column` on, and adds the rows and columns that it needs. A block of several rows and
 * columns that has text is a table of its own, and replaces this one.
 * @param {State} state
 * @param {Records} records
 * @param {{ row: number, column: number }} position In `records`.
 * @param {string[][]} block
 * @param {TableLimits} limits
 * @returns {State}
 * @throws {CellInputError}
 */
export function writeBlock(state, records, { row, column }, block, limits) {
  const width = block[0].length;
  if (block.length > 1 && width > 1 && block.flat().some(isText)) {
    const resetState = { ...setExcludedRanges(state, ""), roles: {}, inputAxes: [], circleFeatures: [] };
    return setRecords(resetState, validateRecords(convertToRecords(block, limits)));
  }
  // The column of classes takes only a block that starts in it, or the text that ends a row.
  const endsWithClass = row > 0 && width > 1 && column + width === records[0].length && isText(block[0][width - 1]);
  const isInClassColumn = column === records[0].length - 1;
  if (isInClassColumn && width > 1) throw new CellInputError("Only one column fits here. Paste further left.");
  const featureCount = Math.max(countFeatures(records), isInClassColumn || endsWithClass ? 0 : column + width - 1);
  checkSize(row + block.length - 1, featureCount, limits);
  let next = records;
  while (countFeatures(next) < featureCount) next = appendFeature(next);
  while (next.length < row + block.length) next = appendRow(next);
  next = validateRecords(next.map((record, i) => record.map((text, j) => block[i - row]?.[j - column] ?? text)));
  return setRecords(row === 0 ? renameColumns(state, records[0], next[0]) : state, next);
}
