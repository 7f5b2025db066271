// Converts between the numbers of a table and the text that the user types or pastes.
import { tsvParseRows } from "d3";
import { truncateText } from "./format.js";

/** What the core parses as a number. `Number` also accepts "", " 1" and "0x1". */
export const DECIMAL_NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

const MAX_QUOTED_LENGTH = 30;
/** A longer number is displayed with `ROUNDED_DIGIT_COUNT` significant digits. */
const MAX_EXACT_LENGTH = 9;
const ROUNDED_DIGIT_COUNT = 4;

/** Input that a table cannot take. Its message is for the user. */
export class CellInputError extends Error {}

/** @param {string} text */
export const quoteText = (text) => `“${truncateText(text, MAX_QUOTED_LENGTH)}”`;

/** NaN, a missing value, is "". @param {number} value */
export const formatCellValue = (value) => (Number.isNaN(value) ? "" : String(value));

/** Rounds a long fraction. It adds no thousands separator, which would be read back as a decimal comma. @param {string} text */
export function shortenNumber(text) {
  if (text.length <= MAX_EXACT_LENGTH) return text;
  const value = Number(text);
  return String(
    Math.abs(value) >= 10 ** ROUNDED_DIGIT_COUNT ? Math.round(value) : +value.toPrecision(ROUNDED_DIGIT_COUNT),
  );
}

/** True for "" and for a finite number that the core parses. @param {string} text */
export const isStoredNumber = (text) => text === "" || (DECIMAL_NUMBER.test(text) && Number.isFinite(Number(text)));

/**
 * Returns `text` as `formatCellValue` writes it, or null if it is neither blank nor a finite number. A comma is a
 * decimal mark.
 * @param {string} text
 */
export function normalizeNumber(text) {
  const plainText = text
    .trim()
    .replace(/[！-～]/g, (character) => character.normalize("NFKC"))
    .replace(/[−–]/g, "-")
    .replace(",", ".");
  return isStoredNumber(plainText) ? plainText && String(Number(plainText)) : null;
}

/** @param {string} text @throws {CellInputError} If `normalizeNumber` rejects it. */
export function requireNumber(text) {
  const numberText = normalizeNumber(text);
  if (numberText !== null) return numberText;
  throw new CellInputError(`${quoteText(text)} is not a number. Type one such as −2.5 or 3,75.`);
}

/**
 * Returns the cells that a spreadsheet put on the clipboard, with rows of equal length.
 * @param {string} text
 * @throws {CellInputError} If its numbers have both points and commas, so that a comma may separate thousands.
 */
export function parseBlock(text) {
  const rows = tsvParseRows(text.replace(/[\r\n]+$/, ""));
  const numberTexts = rows.flat().filter((cell) => normalizeNumber(cell));
  const textWithComma = numberTexts.find((cell) => cell.includes(","));
  if (textWithComma && numberTexts.some((cell) => cell.includes(".")))
    throw new CellInputError(`The comma in ${quoteText(textWithComma)} is ambiguous, since other cells have a point.`);
  const length = rows.reduce((maxLength, row) => Math.max(maxLength, row.length), 0);
  return rows.map((row) => Array.from({ length }, (_, index) => row[index]?.trim() ?? ""));
}
