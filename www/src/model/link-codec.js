// Converts between a view and the text after "#" in a link. Lessons, projects and storage hold views as the same text.
import { isStoredNumber } from "../lib/cell-text.js";
import { MAX_TITLE_LENGTH } from "../lib/style-options.js";
import { APPEARANCE_FIELDS, CAMERA_FIELDS, FIGURE_FIELDS, STATE_FIELDS, VIEWPORT_FIELDS } from "./link-fields.js";
import { upgradeVersion1State } from "./link-upgrade.js";
import { INITIAL_STATE } from "./state.js";
import { DEFAULT_VIEWPORT } from "./viewport.js";

/**
 * @typedef {import("./link-fields.js").FieldTable} FieldTable
 * @typedef {import("./state.js").OptionValues} OptionValues
 * @typedef {import("./view-state.js").ViewState} ViewState
 */

export const LINK_VERSION = 2;

export const DATA_OPTION_PREFIX = "data.";
const ROLE_PREFIX = "role.";
const CELL_PREFIX = "cell.";
const TITLE_PREFIX = "style.title.";
const ROLES = ["feature", "label", "name", "ignored"];

/** The fields that list overlay ids, and the value that each gives them. */
const OVERLAY_FIELDS = { show: true, hide: false };

/** Removes field `name`, and returns its first value or null. @param {URLSearchParams} fields @param {string} name */
export function takeField(fields, name) {
  const value = fields.get(name);
  fields.delete(name);
  return value;
}

/**
 * Removes and parses the fields of `table`. One that is absent or invalid gets its value from `defaults`.
 * @param {URLSearchParams} fields
 * @param {FieldTable} table
 * @param {Record<string, unknown>} defaults
 * @param {string[]} invalidFields The names of invalid fields are appended to it.
 * @returns {any}
 */
function takeFixedFields(fields, table, defaults, invalidFields) {
  /** @type {Record<string, unknown>} */
  const values = {};
  for (const [key, { name, codec }] of Object.entries(table)) {
    const text = takeField(fields, name);
    const value = text === null ? defaults[key] : codec.parse(text);
    if (value === undefined) invalidFields.push(name);
    values[key] = value ?? defaults[key];
  }
  return values;
}

/** @param {URLSearchParams} fields */
function takeOverlays(fields) {
  const entries = Object.entries(OVERLAY_FIELDS).flatMap(([name, isVisible]) => {
    const ids = takeField(fields, name)?.split(",") ?? [];
    return ids.map((id) => [id, isVisible]);
  });
  return Object.fromEntries(entries);
}

/**
 * Removes the fields whose names start with `prefix`, and returns them without it. A repeated field gives an array.
 * @param {URLSearchParams} fields
 * @param {string} prefix
 * @returns {Record<string, string | string[]>}
 */
function takePrefixedFields(fields, prefix) {
  const entries = [];
  for (const name of new Set(fields.keys())) {
    if (!name.startsWith(prefix)) continue;
    const values = fields.getAll(name);
    fields.delete(name);
    entries.push([name.slice(prefix.length), values.length > 1 ? values : values[0]]);
  }
  return Object.fromEntries(entries);
}

/**
 * Like `takePrefixedFields`, but omits the fields that are repeated or invalid.
 * @param {URLSearchParams} fields
 * @param {string} prefix
 * @param {(text: string) => boolean} isValid
 * @param {string[]} invalidFields The names of the omitted fields are appended to it.
 */
function takeValidPrefixedFields(fields, prefix, isValid, invalidFields) {
  const values = takePrefixedFields(fields, prefix);
  for (const [name, value] of Object.entries(values)) {
    if (typeof value === "string" && isValid(value)) continue;
    invalidFields.push(prefix + name);
    delete values[name];
  }
  return values;
}

/**
 * Options stay strings, which the core parses by each parameter's type. A view without `v` is of version 1, which did
 * not store it.
 * @param {string | URLSearchParams} link
 * @returns {ViewState & { invalidFields: string[] }} `invalidFields` names the fields that could not be parsed.
 */
export function parseView(link) {
  const fields = new URLSearchParams(link);
  /** @type {string[]} */
  const invalidFields = [];
  const version = takeField(fields, "v") ?? "1";
  if (!/^[1-9]$/.test(version)) invalidFields.push("v");
  const viewport = {
    ...takeFixedFields(fields, VIEWPORT_FIELDS, DEFAULT_VIEWPORT, invalidFields),
    cameras: takeFixedFields(fields, CAMERA_FIELDS, DEFAULT_VIEWPORT.cameras, invalidFields),
  };
  const state = {
    dataId: takeField(fields, "data") ?? INITIAL_STATE.dataId,
    method: takeField(fields, "method"),
    preferredMethod: null,
    overlays: takeOverlays(fields),
    ...takeFixedFields(fields, STATE_FIELDS, INITIAL_STATE, invalidFields),
    dataOptions: takePrefixedFields(fields, DATA_OPTION_PREFIX),
    previousDataOptions: null,
    roles: takeValidPrefixedFields(fields, ROLE_PREFIX, (role) => ROLES.includes(role), invalidFields),
    cellEdits: takeValidPrefixedFields(fields, CELL_PREFIX, isStoredNumber, invalidFields),
    titles: takeValidPrefixedFields(fields, TITLE_PREFIX, (title) => title.length <= MAX_TITLE_LENGTH, invalidFields),
    appearance: takeFixedFields(fields, APPEARANCE_FIELDS, INITIAL_STATE.appearance, invalidFields),
    figureOptions: takeFixedFields(fields, FIGURE_FIELDS, INITIAL_STATE.figureOptions, invalidFields),
    // Every remaining field is an option.
    options: takePrefixedFields(fields, ""),
  };
  return { state: version === "1" ? upgradeVersion1State(state) : state, viewport, invalidFields };
}

/** Leaves commas unescaped, for legibility. @param {URLSearchParams} fields */
export const formatFields = (fields) => fields.toString().replaceAll("%2C", ",");

/** @param {URLSearchParams} fields @param {string} prefix @param {OptionValues} values */
function appendPrefixedFields(fields, prefix, values) {
  for (const [name, value] of Object.entries(values)) {
    for (const item of [value].flat()) fields.append(prefix + name, String(item));
  }
}

/**
 * Writes the fields of `table` whose values differ from `defaults`.
 * @param {URLSearchParams} fields
 * @param {FieldTable} table
 * @param {Record<string, unknown>} defaults
 * @param {Record<string, unknown>} values
 */
function setFixedFields(fields, table, defaults, values) {
  for (const [key, { name, codec }] of Object.entries(table)) {
    if (JSON.stringify(values[key]) !== JSON.stringify(defaults[key])) fields.set(name, codec.format(values[key]));
  }
}

/** @param {ViewState} view */
export function formatView({ state, viewport }) {
  const fields = new URLSearchParams({ data: state.dataId });
  appendPrefixedFields(fields, DATA_OPTION_PREFIX, state.dataOptions);
  appendPrefixedFields(fields, ROLE_PREFIX, state.roles);
  appendPrefixedFields(fields, CELL_PREFIX, state.cellEdits);
  if (state.method) fields.set("method", state.method);
  appendPrefixedFields(fields, "", state.options);
  setFixedFields(fields, STATE_FIELDS, INITIAL_STATE, state);
  appendPrefixedFields(fields, TITLE_PREFIX, state.titles);
  setFixedFields(fields, APPEARANCE_FIELDS, INITIAL_STATE.appearance, state.appearance);
  setFixedFields(fields, FIGURE_FIELDS, INITIAL_STATE.figureOptions, state.figureOptions);
  for (const [name, isVisible] of Object.entries(OVERLAY_FIELDS)) {
    const ids = Object.keys(state.overlays).filter((id) => state.overlays[id] === isVisible);
    if (ids.length > 0) fields.set(name, ids.join());
  }
  setFixedFields(fields, CAMERA_FIELDS, DEFAULT_VIEWPORT.cameras, viewport.cameras);
  setFixedFields(fields, VIEWPORT_FIELDS, DEFAULT_VIEWPORT, viewport);
  fields.set("v", String(LINK_VERSION));
  return formatFields(fields);
}
