// The options that style plots and size figures, with their defaults and ranges. The state holds them.

/**
 * @typedef {object} Appearance Applies to every scatter plot.
 * @property {number} pointScale Multiplies the automatic point radius.
 * @property {number | null} pointOpacity Null is automatic.
 * @property {boolean} showsGrid
 * @property {boolean} showsGroupNames
 *
 * @typedef {object} ColumnStyle A level is identified by its text, which may be any string: use `getOwnEntry`.
 * @property {(typeof COLOR_SCALE_KINDS)[number]} [scale] By default, it follows the column's type.
 * @property {string[]} [order] These levels precede all others.
 * @property {Record<string, string>} [labels] By level.
 * @property {Record<string, string>} [colors] By level, as #rrggbb.
 *
 * @typedef {Record<string, ColumnStyle>} ColumnStyles By column name.
 *
 * @typedef {object} FigureOptions
 * @property {number} widthMm
 * @property {number} heightMm
 * @property {number} fontSizePt
 * @property {number} dpi
 * @property {boolean} showsNotes
 * @property {boolean} showsCounts Whether the legend gives each group's row count.
 */

export const COLOR_SCALE_KINDS = /** @type {const} */ (["distinct", "ordered", "log"]);

/** @type {Appearance} */
export const DEFAULT_APPEARANCE = { pointScale: 1, pointOpacity: null, showsGrid: true, showsGroupNames: false };

/** @type {FigureOptions} */
export const DEFAULT_FIGURE_OPTIONS = {
  widthMm: 160,
  heightMm: 120,
  fontSizePt: 9,
  dpi: 300,
  showsNotes: true,
  showsCounts: true,
};

/** Of the numeric fields of `Appearance` and `FigureOptions`. */
export const OPTION_RANGES = {
  pointScale: { min: 0.3, max: 3 },
  pointOpacity: { min: 0.05, max: 1 },
  widthMm: { min: 40, max: 600 },
  heightMm: { min: 30, max: 600 },
  fontSizePt: { min: 5, max: 36 },
  dpi: { min: 72, max: 1200 },
};

export const MAX_TITLE_LENGTH = 200;

/**
 * Unlike `record[key]`, returns undefined for an absent key such as "constructor".
 * @template T
 * @param {Record<string, T>} record
 * @param {string} key
 */
export const getOwnEntry = (record, key) => (Object.hasOwn(record, key) ? record[key] : undefined);

/** @type {ColumnStyle} */
const DEFAULT_COLUMN_STYLE = {};

/** @param {ColumnStyles} columnStyles @param {string | null | undefined} columnName */
export const getColumnStyle = (columnStyles, columnName) =>
  (typeof columnName === "string" && getOwnEntry(columnStyles, columnName)) || DEFAULT_COLUMN_STYLE;

/** Returns the name that the user gave to `level`, unless it is blank. @param {ColumnStyle} columnStyle @param {string} level */
export const getLevelLabel = ({ labels = {} }, level) => getOwnEntry(labels, level)?.trim() || level;

/** @param {Appearance} appearance @param {boolean | undefined} showsDensity Density bands need fainter points. */
export const getPointOpacity = ({ pointOpacity }, showsDensity) => pointOpacity ?? (showsDensity ? 0.45 : 0.9);
