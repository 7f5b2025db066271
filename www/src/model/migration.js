// Migrates the user's roles, exclusions, cells and column choices to the table that a file gives under other options.
import { formatList } from "../lib/format.js";
import { filterKeys, findChangedKeys, haveEqualEntries } from "../lib/objects.js";
import { formatRanges, parseRanges } from "../lib/row-ranges.js";
import { findUnmatchedEdits, matchCellEdits } from "./cell-matching.js";
import { copyDisplayFields } from "./display-fields.js";
import { getExcludedRanges } from "./exclusion.js";
import { isTransposed } from "./read-options.js";
import { matchRowsByLine, matchRowsByName } from "./row-matching.js";

/**
 * @typedef {import("./state.js").State} State
 * @typedef {import("../lib/fit-types.js").Inspection} Inspection
 *
 * @typedef {object} Reading One file under one set of read options.
 * @property {State} state The choices that were last made on it.
 * @property {import("../lib/fit-types.js").TableProfile} profile
 * @property {import("eigenlens").Options} resolvedOptions What the reader inferred or was given.
 * @property {string[] | null} rowNames
 * @property {number[]} [alignment] How its projection was last mirrored or rotated.
 *
 * @typedef {object} Migration
 * @property {"same" | "revisited" | "different"} relation Of the new table to the previous and earlier ones.
 * @property {State} state
 * @property {number[]} [alignment] That of the revisited reading.
 * @property {string} message What was reset or matched by name, or "".
 */

/** These change how a cell is decoded. If they also change where it is, other resolved options change with them. */
const DECODING_OPTIONS = ["encoding", "decimal", "missingCodes", "reader"];

/**
 * Returns the edits of `earlierState` on the rows and columns that the previous table lacked.
 * @param {State | undefined} earlierState Made on the current table.
 * @param {string[]} previousColumnNames
 * @param {import("./row-matching.js").TableSource} previous
 * @param {import("./row-matching.js").TableSource} current
 */
function getRegainedEdits(earlierState, previousColumnNames, previous, current) {
  const rows = earlierState ? parseRanges(getExcludedRanges(earlierState), current.rowCount) : [];
  const rowsInPrevious = matchRowsByLine(rows, current, previous);
  if (!earlierState || !rowsInPrevious) return { roles: {}, excludedRows: [] };
  const sharedRows = new Set(matchRowsByLine(rowsInPrevious, previous, current));
  const sharedNames = new Set(previousColumnNames);
  return {
    roles: filterKeys(earlierState.roles, (name) => !sharedNames.has(name)),
    excludedRows: rows.filter((row) => !sharedRows.has(row)),
  };
}

/**
 * Lists the keys of `conditions` whose value is truthy, or returns "".
 * @param {string} prefix
 * @param {Record<string, unknown>} conditions
 */
function formatSentence(prefix, conditions) {
  const items = Object.keys(conditions).filter((item) => conditions[item]);
  return items.length > 0 ? `${prefix} ${formatList(items)}.` : "";
}

/**
 * Returns `readings` with `reading` first, in place of any earlier one with the same read options.
 * @param {Reading[]} readings
 * @param {Reading} reading
 * @returns {Reading[]}
 */
export function addReading(readings, reading) {
  const otherReadings = readings
    .filter(({ state }) => !haveEqualEntries(state.dataOptions, reading.state.dataOptions))
    // Row names are large, and are needed only to migrate from the most recent reading.
    .map((other) => ({ ...other, rowNames: null }));
  return [reading, ...otherReadings];
}

/**
 * @param {State} state With the new `dataOptions`, and choices that were made under `previousDataOptions`.
 * @param {Reading[]} readings Of the same file, most recent first.
 * @param {Inspection} inspection Of the new table. `alignedFlags` has one flag for each of `readings`.
 * @param {string[]} columnOptionNames The options whose values are column names.
 * @returns {Migration}
 */
export function migrateState(state, readings, inspection, columnOptionNames) {
  const { profile, alignedFlags } = inspection;
  const previousDataOptions = state.previousDataOptions ?? state.dataOptions;
  const previousIndex = readings.findIndex((reading) =>
    haveEqualEntries(reading.state.dataOptions, previousDataOptions),
  );
  const previous = /** @type {Reading | undefined} */ (readings[previousIndex]);
  const previousColumnNames = previous?.profile.columnNames ?? [];
  const rowOffset = profile.rowCount - (previous?.profile.rowCount ?? 0);
  const hasSameShape = rowOffset === 0 && previousColumnNames.length === profile.columnNames.length;
  const previousOptions = { ...previousDataOptions, ...previous?.resolvedOptions };
  const currentOptions = { ...state.dataOptions, ...inspection.resolvedOptions };
  const changedOptions = findChangedKeys(previousOptions, currentOptions);
  const isAligned =
    alignedFlags[previousIndex] || (hasSameShape && changedOptions.every((name) => DECODING_OPTIONS.includes(name)));
  const isSame = isAligned && hasSameShape;

  const previousSource = {
    options: previousOptions,
    rowCount: previous?.profile.rowCount ?? 0,
    columnNames: previousColumnNames,
  };
  const currentSource = { options: currentOptions, rowCount: profile.rowCount, columnNames: profile.columnNames };
  const excludedRows = parseRanges(getExcludedRanges(state), previousSource.rowCount);
  const rowsByLine = matchRowsByLine(excludedRows, previousSource, currentSource);
  const hasNewMetadata = state.metadataId !== null && state.metadataId !== previous?.state.metadataId;

  const renames = new Map(
    isAligned ? previousColumnNames.map((name, index) => [name, profile.columnNames[index]]) : [],
  );
  /** @param {string} name */
  const renameColumn = (name) => renames.get(name) ?? name;
  // The style of a column that this table lacks is kept, so that it applies again after switching back.
  const columnStyles = Object.fromEntries(
    Object.entries(state.columnStyles).map(([name, columnStyle]) => [renameColumn(name), columnStyle]),
  );

  const revisited = readings.find(
    (reading, index) => alignedFlags[index] && JSON.stringify(reading.profile) === JSON.stringify(profile),
  );
  // Another range of the same lines is not another table, so the edits that were made on it since are kept.
  if (revisited && !isSame && !rowsByLine && !hasNewMetadata) {
    const { dataOptions, section } = state;
    // A reading is recorded with each fit, so it lacks later changes of the display fields.
    const restoredState = { ...copyDisplayFields(revisited.state, state), dataOptions, section, columnStyles };
    return { relation: "revisited", state: restoredState, alignment: revisited.alignment, message: "" };
  }
  const regained = getRegainedEdits(revisited?.state, previousColumnNames, previousSource, currentSource);

  // Generated names such as "column 2" would match across a transposition.
  const isReoriented = isTransposed(previousOptions) !== isTransposed(currentOptions);
  const columnNames = new Set(isReoriented && !isAligned ? [] : inspection.columnNames);
  const renamedRoles = Object.entries(state.roles).map(([name, role]) => [renameColumn(name), role]);
  const roles = filterKeys(Object.fromEntries(renamedRoles), (name) => columnNames.has(name));

  const shiftedRows = isAligned ? excludedRows.map((row) => row + rowOffset).filter((row) => row >= 0) : null;
  const matchedRows =
    rowsByLine ?? shiftedRows ?? matchRowsByName(excludedRows, previous?.rowNames ?? null, inspection.rowNames);
  const isMatchedByName = !isAligned && !rowsByLine;

  const options = filterKeys(state.options, (name) => name !== "exclude" && !columnOptionNames.includes(name));
  const excludedRanges = formatRanges([...matchedRows, ...regained.excludedRows]);
  if (excludedRanges) options.exclude = excludedRanges;
  // The worker resets those whose columns are missing.
  for (const name of columnOptionNames.filter((name) => name in state.options && columnNames.size > 0)) {
    const value = state.options[name];
    options[name] = Array.isArray(value) ? value.map(renameColumn) : renameColumn(String(value));
  }

  const cellEdits = previous ? matchCellEdits(state.cellEdits, previousSource, currentSource, isAligned) : {};
  const regainedCellEdits = findUnmatchedEdits(
    revisited?.state.cellEdits ?? {},
    previousSource,
    currentSource,
    isAligned,
  );

  const cellCount = Object.keys(cellEdits).length;
  const roleCount = Object.keys(roles).length;
  const lostRowCount = excludedRows.length - matchedRows.length;
  const lostRoleCount = renamedRoles.length - roleCount;
  const sentences = [
    formatSentence("Matched by name in this table:", {
      [`${matchedRows.length} of ${excludedRows.length} excluded rows`]: isMatchedByName && matchedRows.length > 0,
      [`${roleCount} of ${renamedRoles.length} column roles`]: isMatchedByName && roleCount > 0,
    }),
    !hasNewMetadata &&
      inspection.canJoinMetadata &&
      isMatchedByName &&
      "Check that the metadata describes these rows too.",
    formatSentence("Not applied to this table, until you switch back:", {
      [matchedRows.length > 0 ? "the other excluded rows" : "the excluded rows"]:
        lostRowCount > 0 || (state.options.exclude && !previous),
      [roleCount > 0 ? "the other column roles" : "the column roles"]: lostRoleCount > 0,
      [cellCount > 0 ? "the other edited cells" : "the edited cells"]: cellCount < Object.keys(state.cellEdits).length,
      "the metadata": state.metadataId && !inspection.canJoinMetadata,
      "the new rows": state.newRowsId && !inspection.canReadNewRows,
    }),
  ];
  return {
    relation: isSame ? "same" : "different",
    state: {
      ...state,
      previousDataOptions: null,
      roles: { ...regained.roles, ...roles },
      cellEdits: { ...regainedCellEdits, ...cellEdits },
      options,
      metadataId: inspection.canJoinMetadata ? state.metadataId : null,
      newRowsId: inspection.canReadNewRows ? state.newRowsId : null,
      colorColumn: state.colorColumn && renameColumn(state.colorColumn),
      shapeColumn: state.shapeColumn && renameColumn(state.shapeColumn),
      columnStyles,
      ...(!isSame && { method: state.preferredMethod, inputAxes: [], circleFeatures: [], decodePosition: [] }),
    },
    message: sentences.filter(Boolean).join(" "),
  };
}
