// What a click on a line number, a column heading or a cell of the import view can change, as read options.
import { truncateText } from "../lib/format.js";
import { addRange, getRangeBounds, removeRange } from "../lib/row-ranges.js";

/**
 * @typedef {import("./read-options.js").OptionChanges} OptionChanges
 * @typedef {import("../lib/fit-types.js").GridDescription} GridDescription
 * @typedef {import("../lib/fit-types.js").GridWindow} GridWindow
 * @typedef {{ label: string, options: OptionChanges }} GridEdit
 */

const MAX_HEADER_ROW_COUNT = 9;
const MAX_QUOTED_LENGTH = 20;
/** The value of `missingCodes` that stands for an empty list. */
const NO_CODES = "none";

/** @param {number} rowCount */
const formatHeaderOption = (rowCount) => (rowCount > 1 ? String(rowCount) : String(rowCount === 1));

/** @param {unknown} option */
const parseHeaderOption = (option) => (String(option) === "true" ? 1 : Number(option) || 0);

/**
 * Returns the edits of the ranges in option `name` at `number`. It omits those that change nothing or leave nothing.
 * @param {"lines" | "columns"} name
 * @param {string} ranges
 * @param {number} number From 1.
 * @param {boolean} isIncluded
 */
function listRangeEdits(name, ranges, number, isIncluded) {
  const [first, last] = getRangeBounds(ranges) ?? [number, number];
  const noun = name === "lines" ? "line" : "column";
  const fromHere = addRange(removeRange(ranges, 1, number), number, Math.max(number, first));
  const upToHere = addRange(removeRange(ranges, number, last), Math.min(number, last), number);
  const toggled = (isIncluded ? removeRange : addRange)(ranges, number, number);
  /** @param {string} label @param {string} value @returns {GridEdit[]} */
  const createEdit = (label, value) => (value && value !== ranges ? [{ label, options: { [name]: value } }] : []);
  return {
    start: createEdit(`Data starts at this ${noun}`, fromHere),
    end: createEdit(`Data ends at this ${noun}`, upToHere),
    toggle: createEdit(isIncluded ? `Leave out this ${noun}` : `Take this ${noun} back`, toggled),
  };
}

/**
 * @param {GridWindow["rows"][number] & { index: number }} row
 * @param {GridDescription} description
 * @param {OptionChanges} options Those that the user has set.
 * @returns {GridEdit[]}
 */
export function listLineEdits({ line, kind, index }, { resolvedOptions, headerRow, lastLine }, options) {
  const current = { ...resolvedOptions, ...options };
  const skip = Number(current.skip ?? 0);
  const headerRowCount = parseHeaderOption(resolvedOptions.header ?? options.header ?? true);
  /** Negative for a row above the header. */
  const offset = index - headerRow;
  const ranges = String(current.lines ?? addRange("", skip + headerRowCount + 1, lastLine));
  /** @param {string} label @param {number} skippedLineCount @param {number} rowCount @returns {GridEdit} */
  const createHeaderEdit = (label, skippedLineCount, rowCount) => ({
    label,
    options: {
      skip: skippedLineCount,
      header: formatHeaderOption(rowCount),
      lines: removeRange(String(options.lines ?? ""), 1, line) || null,
    },
  });

  const edits = [];
  const isOnlyHeaderRow = kind === "header" && headerRowCount === 1;
  if (!isOnlyHeaderRow && line < lastLine) edits.push(createHeaderEdit("This line is the header", line - 1, 1));
  const canEndHeader = offset > 0 && offset < MAX_HEADER_ROW_COUNT && offset + 1 !== headerRowCount;
  if (canEndHeader && line < lastLine)
    edits.push(createHeaderEdit(`Lines ${skip + 1}–${line} are the header`, skip, offset + 1));

  const { start, end, toggle } = listRangeEdits("lines", ranges, line, kind === "data");
  if (offset >= headerRowCount) return [...edits, ...start, ...end, ...toggle];
  // Data that starts within or above the header shortens or removes it.
  const header = { skip: Math.min(skip, line - 1), header: formatHeaderOption(Math.max(0, offset)) };
  return [...edits, ...start.map(({ label, options }) => ({ label, options: { ...header, ...options } }))];
}

/**
 * @param {number} columnIndex
 * @param {boolean} isSkipped
 * @param {GridDescription} description
 * @param {OptionChanges} options Those that the user has set.
 * @returns {GridEdit[]}
 */
export function listColumnEdits(columnIndex, isSkipped, { resolvedOptions, columnCount }, options) {
  const ranges = String(options.columns ?? resolvedOptions.columns ?? addRange("", 1, columnCount));
  const { start, end, toggle } = listRangeEdits("columns", ranges, columnIndex + 1, !isSkipped);
  return [...start, ...end, ...toggle];
}

/** "-999" is also the code of "-999.0". @param {string} code @param {string} text */
const isCodeOf = (code, text) => code === text || Number(code) === Number(text.replace(",", "."));

/**
 * @param {{ text: string, value: string | null, columnName: string | undefined }} cell `value` is "" if it is missing.
 * @param {GridDescription} description
 * @param {OptionChanges} options Those that the user has set.
 * @returns {GridEdit[]}
 */
export function listCellEdits({ text: rawText, value, columnName }, { resolvedOptions }, options) {
  const text = rawText.trim();
  if (text === "") return [];
  const current = { ...resolvedOptions, ...options };
  const quotedText = `“${truncateText(text, MAX_QUOTED_LENGTH)}”`;
  const codes = [current.missingCodes ?? []]
    .flat()
    .map(String)
    .filter((code) => code !== NO_CODES);
  const prefix = `${columnName}=`;
  const otherCodes = codes.filter(
    (code) => !isCodeOf(code.startsWith(prefix) ? code.slice(prefix.length) : code, text),
  );
  /** @param {string} label @param {string[]} list @returns {GridEdit} */
  const createCodeEdit = (label, list) => ({ label, options: { missingCodes: list.length > 0 ? list : [NO_CODES] } });

  const edits = [];
  if (value !== "" && columnName !== undefined)
    edits.push(createCodeEdit(`${quotedText} is missing in this variable`, [...codes, prefix + text]));
  if (value !== "") edits.push(createCodeEdit(`${quotedText} is missing everywhere`, [...codes, text]));
  if (value === "" && otherCodes.length < codes.length)
    edits.push(createCodeEdit(`${quotedText} is a value`, otherCodes));
  if (/\d[.,]\d/.test(text)) {
    for (const decimal of ["point", "comma"].filter((mark) => mark !== current.decimal))
      edits.push({ label: `The decimal mark is a ${decimal}`, options: { decimal } });
  }
  return edits;
}
