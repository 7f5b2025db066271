// The state changes behind the controls. Each function returns a new state.
import { filterKeys, haveEqualEntries, withEntry } from "../lib/objects.js";
import { mergeReadOptions } from "./read-options.js";
import { DATA_TABLE_SECTION, INITIAL_STATE, isUploadId, WORKED_EXAMPLE_SECTION } from "./state.js";

/**
 * @typedef {import("./state.js").State} State
 * @typedef {import("eigenlens").Param} Param
 * @typedef {import("eigenlens").Value} Value
 * @typedef {"options" | "dataOptions"} OptionGroup
 */

const MAX_PLOT_DIMS = 3;

/**
 * Resets everything but a method that the user chose, the methods to compare, the diagnostics' size, the figure's
 * size and an open data table or worked example.
 * @param {State} state
 * @param {string} dataId
 * @returns {State}
 */
export function selectData({ preferredMethod, comparedMethods, diagnosticsSize, figureOptions, section }, dataId) {
  return {
    ...INITIAL_STATE,
    dataId,
    method: preferredMethod,
    preferredMethod,
    comparedMethods,
    diagnosticsSize,
    figureOptions,
    section: section === DATA_TABLE_SECTION || section === WORKED_EXAMPLE_SECTION ? section : null,
  };
}

/**
 * Keeps the preprocessing options and an open worked example, and resets what belongs to the previous method.
 * @param {State} state
 * @param {string} method
 * @param {Param[]} params Of the previous method.
 * @returns {State}
 */
export function selectMethod(state, method, params) {
  const options = filterKeys(state.options, (name) => params.some((param) => param.name === name && param.preparation));
  return {
    ...state,
    method,
    preferredMethod: method,
    options,
    axes: [],
    section: state.section === WORKED_EXAMPLE_SECTION ? state.section : null,
    overlays: {},
    compareBy: null,
    decodePosition: [],
  };
}

/**
 * True if changing an option of `group` reads an uploaded file again.
 * @param {State} state
 * @param {OptionGroup} group
 */
export const isReadOptionGroup = (state, group) => group === "dataOptions" && isUploadId(state.dataId);

/**
 * Replaces an upload's read options, and marks the other fields for migration.
 * @param {State} state
 * @param {State["dataOptions"]} dataOptions
 * @returns {State}
 */
export const setReadOptions = (state, dataOptions) => ({
  ...state,
  dataOptions,
  previousDataOptions: state.previousDataOptions ?? state.dataOptions,
});

/** @param {State} state @param {import("./read-options.js").OptionChanges} changes */
export const changeReadOptions = (state, changes) =>
  setReadOptions(state, mergeReadOptions(state.dataOptions, changes));

/**
 * @param {State} state
 * @param {OptionGroup} group
 * @param {string} name
 * @param {Value | undefined} value Undefined restores the default.
 * @returns {State}
 */
export function setOption(state, group, name, value) {
  if (isReadOptionGroup(state, group)) return changeReadOptions(state, { [name]: value });
  const next = { ...state, [group]: withEntry(state[group], name, value) };
  // A generator's options determine which sample each row is.
  if (group === "dataOptions" && !haveEqualEntries(state.dataOptions, next.dataOptions))
    return { ...next, cellEdits: INITIAL_STATE.cellEdits };
  return name === "dims" ? { ...next, axes: [] } : next;
}

/**
 * Removes `columnNames` from the column lists among `params`, since a column belongs to at most one list.
 * @param {State} state
 * @param {string[]} columnNames
 * @param {Param[]} params
 */
function removeFromColumnLists(state, columnNames, params) {
  let next = state;
  for (const { name, value } of params) {
    if (!Array.isArray(value)) continue;
    const remaining = value.filter((columnName) => !columnNames.includes(columnName));
    next = setOption(next, "options", name, remaining.length > 0 ? remaining : undefined);
  }
  return next;
}

/**
 * Sets the option of `param`, and updates the fields that depend on it.
 * @param {State} state
 * @param {OptionGroup} group
 * @param {Param} param
 * @param {Value | undefined} value Undefined restores the default.
 * @param {Param[]} siblingParams The parameters that are displayed with `param`.
 * @returns {State}
 */
export function setParam(state, group, param, value, siblingParams) {
  const next = setOption(state, group, param.name, value);
  if (Array.isArray(value)) {
    const otherParams = siblingParams.filter(({ name }) => name !== param.name);
    return removeFromColumnLists(next, value, otherParams);
  }
  // A private string option names the column that the method uses, such as LDA's classes.
  const namesColumn = group === "options" && param.private && typeof value === "string";
  return namesColumn ? { ...next, colorColumn: value } : next;
}

/**
 * Plots the components `axes`, and sets the `dims` option to fit as many as that needs.
 * @param {State} state
 * @param {number[]} axes
 * @param {number} fittedDims The current number of components. It is never reduced if it exceeds what a plot shows.
 * @returns {State}
 */
export function selectComponents(state, axes, fittedDims) {
  const requiredDims = Math.max(...axes) + 1;
  const dims = fittedDims > MAX_PLOT_DIMS ? Math.max(fittedDims, requiredDims) : requiredDims;
  const isDefault = axes.length === Math.min(dims, MAX_PLOT_DIMS) && axes.every((axis, index) => axis === index);
  return { ...state, axes: isDefault ? [] : axes, decodePosition: [], options: { ...state.options, dims } };
}

/**
 * @param {State} state
 * @param {import("eigenlens").ColumnSummary[]} columns All columns of the table.
 * @param {Iterable<number>} columnIndices
 * @param {import("eigenlens").Role} role
 * @returns {State}
 */
export function assignRole(state, columns, columnIndices, role) {
  // A table has at most one name column.
  const replacedColumns = role === "name" ? columns.filter((column) => column.role === "name") : [];
  const changedRoles = Object.fromEntries([
    ...replacedColumns.map(({ name }) => [name, "ignored"]),
    ...Array.from(columnIndices, (index) => [columns[index].name, role]),
  ]);
  return { ...state, roles: { ...state.roles, ...changedRoles }, inputAxes: [], circleFeatures: [] };
}

/** @param {State} state @param {import("eigenlens").Overlay} overlay @returns {State} */
export function toggleOverlay(state, { id, figure, dragTarget }) {
  // A draggable overlay adds a first section, which null opens.
  return { ...state, overlays: { ...state.overlays, [id]: !figure }, section: dragTarget ? null : state.section };
}

/**
 * Wraps `degrees` to a half turn, and rounds it to half a degree.
 * @param {State} state
 * @param {number} degrees
 * @returns {State}
 */
export const setLineAngle = (state, degrees) => ({ ...state, lineAngle: Math.round(2 * ((degrees + 360) % 180)) / 2 });
