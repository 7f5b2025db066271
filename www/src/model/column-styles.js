// Edits and validates the styles of columns: their color scale, and the names, colors and order of their levels.
import { withEntry } from "../lib/objects.js";
import { COLOR_SCALE_KINDS, getColumnStyle, getOwnEntry } from "../lib/style-options.js";

/**
 * @typedef {import("../lib/style-options.js").ColumnStyle} ColumnStyle
 * @typedef {import("../lib/style-options.js").ColumnStyles} ColumnStyles
 */

/** @param {unknown} value */
const isText = (value) => typeof value === "string";

/** @param {unknown} value @param {(entry: any, key: string) => boolean | undefined} isValidEntry */
const isRecordOf = (value, isValidEntry) =>
  typeof value === "object" &&
  value !== null &&
  !Array.isArray(value) &&
  Object.entries(value).every(([key, entry]) => isValidEntry(entry, key));

/** @type {Record<keyof ColumnStyle, (value: any) => boolean>} */
const FIELD_VALIDATORS = {
  scale: (scale) => COLOR_SCALE_KINDS.includes(scale),
  order: (order) => Array.isArray(order) && order.every(isText),
  labels: (labels) => isRecordOf(labels, isText),
  colors: (colors) => isRecordOf(colors, (color) => isText(color) && /^#[\da-f]{6}$/i.test(color)),
};

/** @param {unknown} columnStyle */
const isValidColumnStyle = (columnStyle) =>
  isRecordOf(columnStyle, (value, field) => getOwnEntry(FIELD_VALIDATORS, field)?.(value));

/** Returns undefined unless `text` is valid `ColumnStyles` as JSON. @param {string} text @returns {ColumnStyles | undefined} */
export function parseColumnStyles(text) {
  try {
    const columnStyles = JSON.parse(text);
    return isRecordOf(columnStyles, isValidColumnStyle) ? columnStyles : undefined;
  } catch {
    return undefined;
  }
}

/** @template {object} T @param {T} record */
const omitIfEmpty = (record) => (Object.keys(record).length > 0 ? record : undefined);

/**
 * @template {keyof ColumnStyle} Field
 * @param {ColumnStyles} columnStyles
 * @param {string} columnName
 * @param {Field} field
 * @param {ColumnStyle[Field]} value Undefined restores the default.
 * @returns {ColumnStyles}
 */
export function setColumnField(columnStyles, columnName, field, value) {
  const columnStyle = withEntry(getColumnStyle(columnStyles, columnName), field, value);
  return withEntry(columnStyles, columnName, omitIfEmpty(columnStyle));
}

/**
 * @param {ColumnStyles} columnStyles
 * @param {string} columnName
 * @param {"labels" | "colors"} field
 * @param {string} level
 * @param {string | undefined} value Undefined restores the default.
 */
export function setLevelField(columnStyles, columnName, field, level, value) {
  const valueByLevel = withEntry(getColumnStyle(columnStyles, columnName)[field] ?? {}, level, value);
  return setColumnField(columnStyles, columnName, field, omitIfEmpty(valueByLevel));
}
