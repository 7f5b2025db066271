// Formats the matrices of a worked step, for the page and as LaTeX.

/**
 * @typedef {import("eigenlens").PrintedMatrix} PrintedMatrix
 * @typedef {{ digits: string, exponent?: string }} PrintedNumber `exponent` is a power of ten. Both use a hyphen as minus.
 */

/** From this magnitude, a number has an exponent, unless it is an integer that f64 holds exactly. */
const MAX_FIXED_MAGNITUDE = 1e7;
const MIN_DECIMAL_COUNT = 2;
const DEFAULT_DECIMAL_COUNT = 3;
const MAX_DECIMAL_COUNT = 5;

/** @type {Record<string, string>} */
const TEX_BY_CHARACTER = {
  "\\": "\\textbackslash{}",
  "^": "\\textasciicircum{}",
  "~": "\\textasciitilde{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
};

/**
 * Whether `value` has at most `decimalCount` decimals, up to the rounding error of a matrix whose largest magnitude is
 * `maxMagnitude`.
 * @param {number} value
 * @param {number} decimalCount
 * @param {number} maxMagnitude
 */
function isExact(value, decimalCount, maxMagnitude) {
  const tolerance = Math.min(1e-9, 1e-12 * maxMagnitude) + 1e-14 * Math.abs(value);
  return Math.abs(value - Number(value.toFixed(decimalCount))) <= tolerance;
}

/** Returns the fewest decimals that print all `values` exactly, or else enough for their size. @param {number[]} values @param {number} maxMagnitude */
function getDecimalCount(values, maxMagnitude) {
  const significantCount = Math.max(DEFAULT_DECIMAL_COUNT, 2 - Math.floor(Math.log10(maxMagnitude)));
  const maxCount = maxMagnitude >= 100 ? MIN_DECIMAL_COUNT : Math.min(MAX_DECIMAL_COUNT, significantCount);
  let count = 1;
  while (count < maxCount && !values.every((value) => isExact(value, count, maxMagnitude))) count++;
  return count;
}

/**
 * Returns the entries of `cells` by row. Integers have no decimals, and all other entries the same number. A column that
 * would then be all zeros has exponents instead.
 * @param {import("eigenlens").Grid} cells
 * @returns {PrintedNumber[][]}
 */
export function formatCells({ rows, columns, values }) {
  const entries = [...values];
  const maxMagnitude = Math.max(...entries.map(Math.abs));
  const decimalCount = getDecimalCount(entries, maxMagnitude);
  /** @param {number} value */
  const roundsToZero = (value) => Number(value.toFixed(decimalCount)) === 0;
  /** @param {number} row @param {number} column */
  function formatCell(row, column) {
    const value = entries[row * columns + column];
    const isInteger = isExact(value, 0, maxMagnitude) && Number.isSafeInteger(Math.round(value));
    if (isInteger) return { digits: String(Math.round(value)) };
    const isColumnTiny = entries.every((other, index) => index % columns !== column || roundsToZero(other));
    // One entry of a row vector may be negligible beside the others.
    const needsExponent = isColumnTiny && (rows > 1 || roundsToZero(maxMagnitude));
    if (!needsExponent && Math.abs(value) < MAX_FIXED_MAGNITUDE)
      return { digits: (roundsToZero(value) ? 0 : value).toFixed(decimalCount) };
    const [digits, exponent] = value.toExponential(2).split(/e\+?/);
    return { digits, exponent };
  }
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => formatCell(row, column)),
  );
}

/** @param {PrintedMatrix} matrix */
export const isScalar = ({ rowLabels, columnLabels }) => rowLabels.length + columnLabels.length === 0;

/** @param {PrintedMatrix} matrix */
export const getOmissions = ({ cells, rowCount, columnCount }) => ({
  omitsRows: cells.rows < rowCount,
  omitsColumns: cells.columns < columnCount,
});

/** @param {string} text */
const formatTexText = (text) =>
  `\\text{${text.replace(/[\s\p{Cc}]+/gu, " ").replace(/[\\^~<>|#$%&_{}]/g, (character) => TEX_BY_CHARACTER[character] ?? `\\${character}`)}}`;

/** @param {PrintedNumber} number */
const formatTexNumber = ({ digits, exponent }) => (exponent ? `${digits} \\times 10^{${exponent}}` : digits);

/** Rules separate the labels from the entries. @param {PrintedMatrix} matrix */
function formatTexMatrix(matrix) {
  const { cells, rowLabels, columnLabels, rowCount, columnCount } = matrix;
  const numbers = formatCells(cells).map((row) => row.map(formatTexNumber));
  if (isScalar(matrix)) return numbers[0][0];
  const { omitsRows, omitsColumns } = getOmissions(matrix);
  /** @param {string} label @param {string[]} entries @param {string} ellipsis */
  const formatLine = (label, entries, ellipsis) =>
    [...(rowLabels.length > 0 ? [label] : []), ...entries, ...(omitsColumns ? [ellipsis] : [])].join(" & ");
  const lines = numbers.map((entries, row) => formatLine(formatTexText(rowLabels[row] ?? ""), entries, "\\cdots"));
  if (omitsRows) lines.push(formatLine("", Array(cells.columns).fill("\\vdots"), "\\ddots"));
  const header = columnLabels.length > 0 ? `${formatLine("", columnLabels.map(formatTexText), "")} \\\\ \\hline\n` : "";
  const alignment = (rowLabels.length > 0 ? "l|" : "") + "r".repeat(cells.columns + Number(omitsColumns));
  const size = omitsRows || omitsColumns ? `_{${rowCount} \\times ${columnCount}}` : "";
  return `\\left[\\begin{array}{${alignment}}\n${header}${lines.join(" \\\\\n")}\n\\end{array}\\right]${size}`;
}

/** @param {import("eigenlens").WorkedStep} step */
export const listEquations = ({ formula }) => formula.split("\n").filter(Boolean);

/** Returns a display that needs the amsmath package only. @param {import("eigenlens").WorkedStep} step */
export function formatStepLatex(step) {
  const matrices = step.matrices.map((matrix) => `${matrix.symbol} = ${formatTexMatrix(matrix)}`);
  return `\\begin{gather*}\n${[...listEquations(step), ...matrices].join(" \\\\\n")}\n\\end{gather*}\n`;
}
