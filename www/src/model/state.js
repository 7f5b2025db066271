// The shape of the page's state: which data and method are selected, and how the result is displayed.
import { DEFAULT_APPEARANCE, DEFAULT_FIGURE_OPTIONS } from "../lib/style-options.js";

/**
 * @typedef {import("../lib/fit-types.js").OptionValues} OptionValues
 *
 * @typedef {object} State
 * @property {string} dataId The id of a built-in data set or of an upload.
 * @property {OptionValues} dataOptions The options of the generator or the file reader.
 * @property {OptionValues | null} previousDataOptions Set from a change of an upload's `dataOptions` until the other
 *   fields, which still refer to the table that these options give, have been migrated.
 * @property {import("../lib/fit-types.js").Roles} roles Only those that the user set, by column name.
 * @property {import("../lib/fit-types.js").CellEdits} cellEdits The values that the user typed over the table's.
 * @property {string | null} metadataId The id of an upload that describes the rows.
 * @property {string | null} newRowsId The id of an upload whose rows are transformed by the fit.
 * @property {string | null} method Null selects the first method that applies to the data.
 * @property {string | null} preferredMethod The method that the user chose, which other data opens with if it applies.
 * @property {OptionValues} options The preprocessing and method options that the user set.
 * @property {number[]} inputAxes The feature indices to plot, or empty for the default.
 * @property {number[]} axes The component indices to plot, or empty for the default.
 * @property {string | null} colorColumn A column name, `DISTORTION_COLOR`, "" for none, or null for the default.
 * @property {string | null} section The id of the open diagnostics tab, or null for the first.
 * @property {Record<string, boolean>} overlays Those that the user switched on or off, by id.
 * @property {string | null} compareBy `COMPARE_METHODS`, the name of a parameter to sweep, or null for a single fit.
 * @property {string[] | null} comparedMethods The ids of the methods to compare, or null for the default ones.
 * @property {number[]} circleFeatures The feature indices to draw in the correlation circle, or empty for the default.
 * @property {"projection" | "both" | null} visiblePlots Null selects them by the table's width.
 * @property {import("eigenlens").Space | null} maximizedPlot The plot that fills the window.
 * @property {number | null} diagnosticsSize Their fraction of the area beside the sidebar. 0 collapses them, and null
 *   is the default.
 * @property {string | null} shapeColumn The name of a label column.
 * @property {"data" | "mean" | "hull" | null} outline What is drawn around each group.
 * @property {"all" | "selected" | "none" | null} rowLabels Null labels the rows of a small table's projection.
 * @property {boolean} showDensity
 * @property {import("../lib/style-options.js").Appearance} appearance
 * @property {import("../lib/style-options.js").ColumnStyles} columnStyles Also of columns that are not on show.
 * @property {Record<string, string>} titles By the id of a figure source, which for a main plot is its space.
 * @property {import("../lib/style-options.js").FigureOptions} figureOptions
 * @property {number} lineAngle The angle of the draggable projection line, in degrees.
 * @property {number[]} decodePosition The position in the projection to decode.
 */

/**
 * What caused a change of the state.
 * - "drag": a continuous gesture. Points move without a transition.
 * - "choice": any other control.
 * - "data": new data. Another method is selected if the current one does not apply.
 * - "restore": a link, a project or a lesson step, which also supplies a viewport.
 * @typedef {"drag" | "choice" | "data" | "restore"} ChangeKind
 */

/** @type {State} */
export const INITIAL_STATE = {
  dataId: "iris",
  dataOptions: {},
  previousDataOptions: null,
  roles: {},
  cellEdits: {},
  metadataId: null,
  newRowsId: null,
  method: null,
  preferredMethod: null,
  options: {},
  inputAxes: [],
  axes: [],
  colorColumn: null,
  section: null,
  overlays: {},
  compareBy: null,
  comparedMethods: null,
  circleFeatures: [],
  visiblePlots: null,
  maximizedPlot: null,
  diagnosticsSize: null,
  shapeColumn: null,
  outline: null,
  rowLabels: null,
  showDensity: false,
  appearance: DEFAULT_APPEARANCE,
  columnStyles: {},
  titles: {},
  figureOptions: DEFAULT_FIGURE_OPTIONS,
  lineAngle: 0,
  decodePosition: [],
};

export const SPACES = /** @type {const} */ (["input", "projection"]);

/** The `colorColumn` that colors each row by its distortion. */
export const DISTORTION_COLOR = "(distortion)";

/** The `section` that shows the table itself. The core supplies all other sections. */
export const DATA_TABLE_SECTION = "data-table";

/** The `section` that holds the editable cells. */
export const WORKED_EXAMPLE_SECTION = "worked-example";

/** The `compareBy` that compares different methods. */
export const COMPARE_METHODS = "methods";

export const UPLOAD_ID_PREFIX = "upload-";

/** @param {string} id */
export const isUploadId = (id) => id.startsWith(UPLOAD_ID_PREFIX);

/** Returns the ids of the uploads that `state` uses, with the table first. @param {State} state */
export const getUploadIds = ({ dataId, metadataId, newRowsId }) =>
  [dataId, metadataId, newRowsId].flatMap((id) => (id && isUploadId(id) ? id : []));

/** Returns a key that is equal for states that fit the same table. @param {State} state */
export const getDataKey = ({ dataId, dataOptions, roles, cellEdits, metadataId }) =>
  JSON.stringify([dataId, dataOptions, roles, cellEdits, metadataId]);
