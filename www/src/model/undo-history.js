// The undo history of all edits: exclusions, roles, cells, drawn points and lessons.
//
// An entry holds the fields that its edit changed, before and after. It can be undone only while its table is open and
// those fields have their `after` values. So navigating never discards an entry, and never lets one apply to another
// table, drawing or lesson.
import { filterKeys, haveEqualEntries } from "../lib/objects.js";
import { POINTS_OPTION } from "./drawing.js";
import { getExcludedRanges, setExcludedRanges } from "./exclusion.js";
import { setOption } from "./reducers.js";
import { isUploadId } from "./state.js";
import { CSV_OPTION } from "./typed-table.js";

/**
 * @typedef {import("./state.js").State} State
 * @typedef {import("./lesson-draft.js").LessonDraft} LessonDraft
 *
 * @typedef {object} Editable Everything that an edit can change.
 * @property {State} state
 * @property {LessonDraft | null} draft Null unless the lesson editor is visible.
 *
 * @typedef {object} EditableFields
 * @property {string} excludedRanges
 * @property {State["roles"]} roles
 * @property {State["cellEdits"]} cellEdits
 * @property {import("eigenlens").Value | undefined} points
 * @property {import("eigenlens").Value | undefined} typedCsv
 * @property {LessonDraft | null} draft
 *
 * @typedef {object} UndoEntry
 * @property {string | null} tableKey Null for a lesson edit, since a lesson can span several tables.
 * @property {Partial<EditableFields>} before
 * @property {Partial<EditableFields>} after
 * @property {unknown} mergeKey
 *
 * @typedef {readonly UndoEntry[]} UndoHistory Oldest first.
 */

/** The limit for each table, and for all lessons together. */
export const MAX_UNDO_DEPTH = 100;

/**
 * Identifies the table that row indices and column names refer to. Read options can change both, and
 * a generator's options change the value of every cell.
 * @param {State} state
 * @param {Partial<EditableFields>} changedFields
 */
function getTableKey({ dataId, dataOptions }, changedFields) {
  const changesOnlyValues = "cellEdits" in changedFields && !("points" in changedFields || "typedCsv" in changedFields);
  if (!isUploadId(dataId) && !changesOnlyValues) return dataId;
  const options = Object.entries(dataOptions).map(([name, value]) => `${name}=${value}`);
  return JSON.stringify([dataId, ...options.sort()]);
}

/** @param {Editable} editable @returns {EditableFields} */
const getFields = ({ state, draft }) => ({
  excludedRanges: getExcludedRanges(state),
  roles: state.roles,
  cellEdits: state.cellEdits,
  points: state.dataOptions[POINTS_OPTION],
  typedCsv: state.dataOptions[CSV_OPTION],
  draft,
});

/** @param {Editable} editable @param {Partial<EditableFields>} fields @returns {Editable} */
function setFields({ state, draft }, fields) {
  let next = state;
  if (fields.excludedRanges !== undefined) next = setExcludedRanges(next, fields.excludedRanges);
  // Input axes are indices among the feature columns, which depend on the roles.
  if (fields.roles) next = { ...next, roles: fields.roles, inputAxes: [], circleFeatures: [] };
  if ("points" in fields) next = setOption(next, "dataOptions", POINTS_OPTION, fields.points);
  if ("typedCsv" in fields) next = setOption(next, "dataOptions", CSV_OPTION, fields.typedCsv);
  if (fields.cellEdits) next = { ...next, cellEdits: fields.cellEdits };
  return { state: next, draft: fields.draft ?? draft };
}

/** @param {string} name @param {Record<string, any>} a @param {Record<string, any>} b */
function isFieldEqual(name, a, b) {
  if (name === "roles" || name === "cellEdits") return haveEqualEntries(a[name], b[name]);
  if (name === "draft") return a.draft?.lesson === b.draft?.lesson;
  return a[name] === b[name];
}

/** @param {UndoEntry} entry @param {Editable} editable */
function isApplicable({ tableKey, after }, editable) {
  const fields = getFields(editable);
  const isInScope = tableKey === null || tableKey === getTableKey(editable.state, after);
  return isInScope && Object.keys(after).every((name) => isFieldEqual(name, after, fields));
}

/**
 * Returns `history` with the edit from `previous` to `next`, unless that changes nothing.
 * @param {UndoHistory} history
 * @param {Editable} previous
 * @param {Editable} next
 * @param {unknown} [mergeKey] Consecutive edits with the same key, such as those of one stroke, are undone together.
 * @returns {UndoHistory}
 */
export function recordEdit(history, previous, next, mergeKey) {
  const previousFields = getFields(previous);
  const nextFields = getFields(next);
  /** @param {string} name */
  const isChanged = (name) => !isFieldEqual(name, previousFields, nextFields);
  const before = filterKeys(previousFields, isChanged);
  const after = filterKeys(nextFields, isChanged);
  if (Object.keys(after).length === 0) return history;

  const last = history.at(-1);
  if (last && mergeKey !== undefined && last.mergeKey === mergeKey && isApplicable(last, previous))
    return history.with(-1, { ...last, before: { ...before, ...last.before }, after: { ...last.after, ...after } });

  const tableKey = isChanged("draft") ? null : getTableKey(previous.state, after);
  const expiredEntry = history.filter((entry) => entry.tableKey === tableKey).at(-MAX_UNDO_DEPTH);
  return [...history.filter((entry) => entry !== expiredEntry), { tableKey, before, after, mergeKey }];
}

/**
 * Reverts the most recent applicable edit. If there is none but rows are excluded, as after following a link, it
 * includes every row.
 * @param {UndoHistory} history
 * @param {Editable} editable
 * @param {keyof EditableFields} [fieldName] Skips the edits that did not change this field.
 * @returns {{ history: UndoHistory, editable: Editable } | null} Null if there is nothing to undo.
 */
export function undoEdit(history, editable, fieldName) {
  const index = history.findLastIndex(
    (entry) => (fieldName === undefined || fieldName in entry.after) && isApplicable(entry, editable),
  );
  if (index >= 0) return { history: history.toSpliced(index, 1), editable: setFields(editable, history[index].before) };
  if (!getExcludedRanges(editable.state)) return null;
  return { history, editable: setFields(editable, { excludedRanges: "" }) };
}
