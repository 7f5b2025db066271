// The name and the encoding of each fixed field of a link. Both are a stored format; docs/links.md lists them.
import { DEFAULT_CAMERA, isValidCamera } from "../lib/camera.js";
import { formatRows, isValidRanges, RowRanges } from "../lib/row-ranges.js";
import { OPTION_RANGES } from "../lib/style-options.js";
import { parseColumnStyles } from "./column-styles.js";
import { DATA_TABLE_SECTION, isUploadId } from "./state.js";

/**
 * @typedef {object} Codec
 * @property {(text: string) => any} parse Returns undefined if `text` is invalid.
 * @property {(value: any) => string} format
 *
 * @typedef {Record<string, { name: string, codec: Codec }>} FieldTable By property name in the state or the viewport.
 */

const SIGNIFICANT_DIGITS = 7;
const CAMERA_DECIMALS = 4;
const CAMERA_KEYS = /** @type {(keyof typeof DEFAULT_CAMERA)[]} */ (Object.keys(DEFAULT_CAMERA));

/** How a link spells each section id. These are fixed, even if a tab's title changes. */
const SECTION_NAMES = [
  { id: "against-pca", name: "Against PCA" },
  { id: "axes", name: "Axes" },
  { id: "classes", name: "Classes" },
  { id: "components", name: "Components" },
  { id: "correlations", name: "Correlations" },
  { id: "covariance", name: "Covariance" },
  { id: DATA_TABLE_SECTION, name: "Data table" },
  { id: "decoded", name: "Decoded" },
  { id: "de-noising", name: "De-noising" },
  { id: "dimensions", name: "Dimensions" },
  { id: "draw", name: "Draw" },
  { id: "fit", name: "Fit" },
  { id: "kernel", name: "Kernel" },
  { id: "learning", name: "Learning" },
  { id: "loadings", name: "Loadings" },
  { id: "matrices", name: "Matrices" },
  { id: "outliers", name: "Outliers" },
  { id: "pairs", name: "Pairs" },
  { id: "pairs-plot", name: "Pairs plot" },
  { id: "quality", name: "Quality" },
  { id: "reconstruction", name: "Reconstruction" },
  { id: "selection", name: "Selection" },
  { id: "signals", name: "Signals" },
  { id: "spread", name: "Spread" },
  { id: "terms", name: "Terms" },
  { id: "texts", name: "Texts" },
  { id: "worked-example", name: "Worked example" },
  { id: "your-line", name: "Your line" },
];

/**
 * Returns undefined unless `text` is at most `maxLength` finite numbers.
 * @param {string} text
 * @param {number} maxLength
 */
function parseNumbers(text, maxLength) {
  const values = text.split(",").map((part) => (part ? Number(part) : Number.NaN));
  return values.length <= maxLength && values.every(Number.isFinite) ? values : undefined;
}

/** @param {number[]} values */
const formatNumbers = (values) => values.map((value) => Number(value.toPrecision(SIGNIFICANT_DIGITS))).join();

/** @param {number} value */
const isIndex = (value) => Number.isInteger(value) && value >= 0 && value < 2 ** 31;

/** @param {(string | boolean)[]} values @returns {Codec} */
const createEnumCodec = (values) => ({
  parse: (text) => values.find((value) => String(value) === text),
  format: String,
});

const BOOLEAN = createEnumCodec([true, false]);

/** @type {Codec} */
const TEXT = { parse: (text) => text, format: String };

/** @type {Codec} */
const UPLOAD_ID = { parse: (text) => (isUploadId(text) ? text : undefined), format: String };

/** A section that is not in `SECTION_NAMES` is spelled as its id. @type {Codec} */
const SECTION = {
  parse: (text) => SECTION_NAMES.find(({ name }) => name === text)?.id ?? text,
  format: (section) => SECTION_NAMES.find(({ id }) => id === section)?.name ?? section,
};

/** @type {Codec} */
const NUMBER = { parse: (text) => parseNumbers(text, 1)?.[0], format: (value) => formatNumbers([value]) };

/** @param {{ min: number, max: number }} range @returns {Codec} */
const createRangeCodec = ({ min, max }) => ({
  ...NUMBER,
  parse: (text) => parseNumbers(text, 1)?.find((value) => value >= min && value <= max),
});

/** @type {Codec} */
const ITERATION = { ...NUMBER, parse: (text) => parseNumbers(text, 1)?.find(isIndex) };

/** @type {Codec} */
const POSITION = { parse: (text) => parseNumbers(text, 3), format: formatNumbers };

/** It keeps every digit, since it changes the coordinates. @type {Codec} */
const ALIGNMENT = { parse: (text) => parseNumbers(text, 9), format: String };

/** Indices are 1-based in a link. @param {number} maxLength @returns {Codec} */
const createIndicesCodec = (maxLength) => ({
  parse(text) {
    const indices = parseNumbers(text, maxLength)?.map((value) => value - 1);
    return indices?.every(isIndex) ? indices : undefined;
  },
  format: (/** @type {number[]} */ indices) => formatNumbers(indices.map((index) => index + 1)),
});

const INDICES = createIndicesCodec(3);

/** @type {Codec} */
const IDS = { parse: (text) => text.split(",").filter(Boolean), format: String };

/** A fraction from 0 to 1, which is a whole percentage in a link. @type {Codec} */
const PERCENTAGE = {
  parse: (text) => (/^\d\d?$/.test(text) ? Number(text) / 100 : undefined),
  format: (fraction) => String(Math.round(100 * fraction)),
};

/** @type {Codec} */
const ROWS = { parse: (text) => (isValidRanges(text) ? new RowRanges(text) : undefined), format: formatRows };

/** @type {Codec} */
const CAMERA = {
  parse(text) {
    const values = parseNumbers(text, CAMERA_KEYS.length);
    if (values?.length !== CAMERA_KEYS.length) return undefined;
    const camera = Object.fromEntries(CAMERA_KEYS.map((key, index) => [key, values[index]]));
    return isValidCamera(camera) ? camera : undefined;
  },
  format: (camera) => formatNumbers(CAMERA_KEYS.map((key) => Number(camera[key].toFixed(CAMERA_DECIMALS)))),
};

/** @type {FieldTable} */
export const STATE_FIELDS = {
  metadataId: { name: "metadata", codec: UPLOAD_ID },
  newRowsId: { name: "guests", codec: UPLOAD_ID },
  inputAxes: { name: "input", codec: INDICES },
  axes: { name: "axes", codec: INDICES },
  colorColumn: { name: "colour", codec: TEXT },
  shapeColumn: { name: "shape", codec: TEXT },
  outline: { name: "outline", codec: createEnumCodec(["data", "mean", "hull"]) },
  rowLabels: { name: "names", codec: createEnumCodec(["all", "selected", "none"]) },
  showDensity: { name: "density", codec: BOOLEAN },
  columnStyles: { name: "style.columns", codec: { parse: parseColumnStyles, format: JSON.stringify } },
  section: { name: "section", codec: SECTION },
  compareBy: { name: "compare", codec: TEXT },
  comparedMethods: { name: "compare.methods", codec: IDS },
  circleFeatures: { name: "circle", codec: createIndicesCodec(Infinity) },
  visiblePlots: { name: "plots", codec: createEnumCodec(["projection", "both"]) },
  maximizedPlot: { name: "maximise", codec: createEnumCodec(["input", "projection"]) },
  diagnosticsSize: { name: "diagnostics", codec: PERCENTAGE },
  lineAngle: { name: "angle", codec: NUMBER },
  decodePosition: { name: "probe", codec: POSITION },
};

/** @type {FieldTable} */
export const APPEARANCE_FIELDS = {
  pointScale: { name: "style.size", codec: createRangeCodec(OPTION_RANGES.pointScale) },
  pointOpacity: { name: "style.opacity", codec: createRangeCodec(OPTION_RANGES.pointOpacity) },
  showsGrid: { name: "style.grid", codec: BOOLEAN },
  showsGroupNames: { name: "style.groupNames", codec: BOOLEAN },
};

/** @type {FieldTable} */
export const FIGURE_FIELDS = {
  widthMm: { name: "figure.width", codec: createRangeCodec(OPTION_RANGES.widthMm) },
  heightMm: { name: "figure.height", codec: createRangeCodec(OPTION_RANGES.heightMm) },
  fontSizePt: { name: "figure.type", codec: createRangeCodec(OPTION_RANGES.fontSizePt) },
  dpi: { name: "figure.dpi", codec: createRangeCodec(OPTION_RANGES.dpi) },
  showsNotes: { name: "figure.notes", codec: BOOLEAN },
  showsCounts: { name: "figure.counts", codec: BOOLEAN },
};

/** @type {FieldTable} */
export const CAMERA_FIELDS = {
  input: { name: "input.camera", codec: CAMERA },
  projection: { name: "camera", codec: CAMERA },
};

/** @type {FieldTable} */
export const VIEWPORT_FIELDS = {
  alignment: { name: "turn", codec: ALIGNMENT },
  iteration: { name: "iteration", codec: ITERATION },
  focusedRows: { name: "focus", codec: INDICES },
  selectedRows: { name: "select", codec: ROWS },
};
