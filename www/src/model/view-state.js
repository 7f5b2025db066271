// A view is a state with a viewport: everything that a link, a lesson step or a project restores.
import { filterKeys, haveEqualEntries } from "../lib/objects.js";
import { INITIAL_STATE, isUploadId } from "./state.js";
import { DEFAULT_VIEWPORT } from "./viewport.js";

/**
 * @typedef {object} ViewState
 * @property {import("./state.js").State} state
 * @property {import("./viewport.js").Viewport} viewport
 * @property {import("./state.js").OptionValues} [inheritedOptions] Those that are private are added to `state.options`.
 */

/** @type {ViewState} */
export const INITIAL_VIEW = { state: INITIAL_STATE, viewport: DEFAULT_VIEWPORT };

/** A larger selection would make a link too long. */
const MAX_LINK_SELECTION_SIZE = 1000;

/** The fields of the state that reveal nothing about an upload's content. */
const PUBLIC_FIELDS = [
  "dataId",
  "method",
  "inputAxes",
  "axes",
  "section",
  "overlays",
  "compareBy",
  "comparedMethods",
  "circleFeatures",
  "visiblePlots",
  "maximizedPlot",
  "diagnosticsSize",
  "lineAngle",
  "outline",
  "rowLabels",
  "showDensity",
  "appearance",
  "figureOptions",
];

/**
 * Returns `view` without the fields that reveal an upload's content, such as its column names.
 * @param {ViewState} view
 * @param {string[]} publicOptionNames The options that are known to reveal nothing.
 * @returns {ViewState}
 */
export function removePrivateFields({ state, viewport }, publicOptionNames) {
  if (![state.dataId, state.metadataId ?? ""].some(isUploadId)) {
    const fitsInLink = (viewport.selectedRows?.size ?? 0) <= MAX_LINK_SELECTION_SIZE;
    return {
      state: { ...state, newRowsId: null },
      viewport: { ...viewport, selectedRows: fitsInLink ? viewport.selectedRows : null },
    };
  }
  return {
    state: {
      ...INITIAL_STATE,
      ...filterKeys(state, (field) => PUBLIC_FIELDS.includes(field)),
      dataOptions: isUploadId(state.dataId) ? {} : state.dataOptions,
      options: filterKeys(state.options, (name) => publicOptionNames.includes(name)),
    },
    viewport: { ...viewport, focusedRows: [], selectedRows: null },
  };
}

/**
 * Adds to `linkView` the fields of `source` that `removePrivateFields` removes. Returns `linkView` unchanged if its
 * data or data options differ from those of `source`, since the rows and columns then differ too.
 * @param {ViewState} linkView
 * @param {ViewState} source
 * @returns {ViewState}
 */
export function inheritPrivateFields(linkView, source) {
  const { state, viewport } = linkView;
  const { dataId, metadataId, newRowsId, dataOptions, roles, colorColumn, shapeColumn, method, options } = source.state;
  const linkDataOptions = isUploadId(dataId) ? { ...dataOptions, ...state.dataOptions } : state.dataOptions;
  if (state.dataId !== dataId || !haveEqualEntries(linkDataOptions, dataOptions)) return linkView;
  const stateWithNewRows = { ...state, newRowsId: state.newRowsId ?? newRowsId };
  if (!isUploadId(dataId) && !metadataId) return { state: stateWithNewRows, viewport };
  const inheritsDecodePosition = state.decodePosition.length === 0 && state.method === method;
  return {
    state: {
      ...stateWithNewRows,
      dataOptions,
      metadataId: state.metadataId ?? metadataId,
      roles: { ...roles, ...state.roles },
      cellEdits: { ...source.state.cellEdits, ...state.cellEdits },
      colorColumn: state.colorColumn ?? colorColumn,
      shapeColumn: state.shapeColumn ?? shapeColumn,
      columnStyles: { ...source.state.columnStyles, ...state.columnStyles },
      titles: { ...source.state.titles, ...state.titles },
      decodePosition: inheritsDecodePosition ? source.state.decodePosition : state.decodePosition,
    },
    viewport: {
      ...viewport,
      focusedRows: viewport.focusedRows.length > 0 ? viewport.focusedRows : source.viewport.focusedRows,
      selectedRows: viewport.selectedRows ?? source.viewport.selectedRows,
    },
    inheritedOptions: options,
  };
}
