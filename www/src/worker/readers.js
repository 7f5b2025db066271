// Reads an uploaded table and the files that accompany it.
import { readTable, restoreTable } from "eigenlens";
import { filterKeys } from "../lib/objects.js";
import { ignoreUserError, isUserError, TABLE_REFUSAL, TransposedByMetadata } from "./errors.js";

/**
 * @typedef {import("eigenlens").Options} Options
 * @typedef {import("eigenlens").Table} Table
 * @typedef {(table: Table) => Table} TrackTable Registers a new table, to be freed unless it is cached.
 */

/** The resolved options of a table that also hold for its new rows. */
const NEW_ROWS_OPTIONS = ["transpose", "missingCodes", "reader"];

/** Adds the hint for detecting the encoding. It is never part of the state. @param {Options} options */
export const addLocale = (options) => ({ locale: navigator.language, ...options });

/**
 * @param {Uint8Array} bytes
 * @param {string} name
 * @param {Options} options
 * @param {import("eigenlens").Reading} [reading] Reproduced, even if inference now gives another.
 * @throws {Error} With `TABLE_REFUSAL` as its cause, if the reader refuses the file.
 */
export function readUpload(bytes, name, options, reading) {
  try {
    return reading
      ? restoreTable(bytes, name, addLocale(options), reading)
      : readTable(bytes, name, addLocale(options));
  } catch (error) {
    throw isUserError(error) ? new Error(error.message, { cause: TABLE_REFUSAL }) : error;
  }
}

/**
 * @param {Table} joined A table with metadata.
 * @param {Options} resolvedOptions Of that table without metadata.
 * @throws {TransposedByMetadata} If joining has changed the table's orientation.
 */
export function checkOrientation(joined, resolvedOptions) {
  if (resolvedOptions.transpose !== false) return;
  const { transpose, columns } = joined.reading()?.options ?? {};
  if (transpose === true) throw new TransposedByMetadata({ transpose, columns });
}

/** @param {Table} table */
const countFeatures = (table) => table.summary().columns.filter(({ role }) => role === "feature").length;

/** @param {Table} table */
const countNotices = (table) => table.listNotes().filter(({ severity }) => severity === "notice").length;

/**
 * A few rows are little evidence, so they are read like the table. Its decimal mark applies unless the file reads
 * worse with it, as one from another program may.
 * @param {Uint8Array} bytes
 * @param {string} name
 * @param {Options} tableOptions The table's given and resolved read options.
 * @param {TrackTable} trackTable
 */
export function readNewRows(bytes, name, tableOptions, trackTable) {
  const inheritedOptions = filterKeys(tableOptions, (option) => NEW_ROWS_OPTIONS.includes(option));
  const options = addLocale({ transpose: false, distances: false, similarities: false, ...inheritedOptions });
  /** @param {Options[string]} [decimal] */
  const readWithDecimal = (decimal) => trackTable(readTable(bytes, name, { ...options, decimal }));
  const inherited = tableOptions.decimal && ignoreUserError(() => readWithDecimal(tableOptions.decimal));
  if (!inherited) return readWithDecimal();
  const inferred = ignoreUserError(() => readWithDecimal());
  if (!inferred) return inherited;
  const isWorse =
    countFeatures(inherited) < countFeatures(inferred) || countNotices(inherited) > countNotices(inferred);
  return isWorse ? inferred : inherited;
}
