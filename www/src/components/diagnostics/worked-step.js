// One step of a worked example: its formula and its printed matrices.
import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import temml from "temml";
import { truncateText } from "../../lib/format.js";
import { formatCells, getOmissions, isScalar, listEquations } from "../../model/printed-matrix.js";
import { renderParamControls } from "../controls/params.js";

/**
 * @typedef {import("eigenlens").PrintedMatrix} PrintedMatrix
 * @typedef {import("../../model/printed-matrix.js").PrintedNumber} PrintedNumber
 */

const MAX_ROW_LABEL_LENGTH = 18;
/** A column's label is split in two if it is longer than this, or than its share of `MAX_HEADER_LENGTH`. */
const MAX_UNBROKEN_LENGTH = 8;
const MAX_HEADER_LENGTH = 48;
/** Of one line of a column's label. */
const MAX_LINE_LENGTH = 11;

/** @param {string} tex */
function renderTex(tex) {
  return guard([tex], () => {
    const element = document.createElement("span");
    temml.render(`\\displaystyle ${tex}`, element, { wrap: "none" });
    return element;
  });
}

/** @param {string} text */
const useMinusSign = (text) => text.replace("-", "−");

/** Returns the number of characters from the decimal point on. @param {PrintedNumber} number */
const getFractionLength = ({ digits, exponent }) => (exponent ? 0 : digits.replace(/^[^.]*/, "").length);

/** @param {PrintedNumber} number */
const renderNumber = ({ digits, exponent }) =>
  html`${useMinusSign(digits)}${exponent && html`×10<sup>${useMinusSign(exponent)}</sup>`}`;

/** An integer is padded by the hidden decimals of `longestFraction`. @param {PrintedNumber} number @param {string} longestFraction */
function renderCell(number, longestFraction) {
  const isPadded = !number.exponent && getFractionLength(number) === 0 && longestFraction;
  return html`<td data-padding=${isPadded || nothing}>${renderNumber(number)}</td>`;
}

/** Returns one line, or two of similar length that break after a space or punctuation. @param {string} label @param {number} columnCount */
function splitColumnLabel(label, columnCount) {
  const middle = Math.min(label.length / 2, MAX_LINE_LENGTH);
  const [offset = label.length] = Array.from(label.matchAll(/[ _.-](?=.)/g), ({ index }) => index + 1).sort(
    (first, second) => Math.abs(first - middle) - Math.abs(second - middle),
  );
  const isSplit = label.length > Math.min(MAX_UNBROKEN_LENGTH, MAX_HEADER_LENGTH / columnCount);
  const lines = isSplit ? [label.slice(0, offset), label.slice(offset)] : [label];
  return lines.filter(Boolean).map((line) => truncateText(line.trim(), MAX_LINE_LENGTH));
}

/** @param {PrintedMatrix} matrix @param {PrintedNumber[][]} numbers */
function renderTable(matrix, numbers) {
  const { rowLabels, columnLabels } = matrix;
  const { omitsRows, omitsColumns } = getOmissions(matrix);
  const fractions = numbers[0].map((_, column) => {
    const length = Math.max(...numbers.map((row) => getFractionLength(row[column])));
    return length > 0 ? ".".padEnd(length, "0") : "";
  });
  /** @param {string} ellipsis */
  const renderEllipsis = (ellipsis) => html`<td class="ellipsis">${ellipsis}</td>`;
  const cornerCell = rowLabels.length > 0 ? html`<td class="corner"></td>` : null;
  const headings = columnLabels.map(
    (label) => html`<th scope="col" title=${label}>${splitColumnLabel(label, columnLabels.length).join("\n")}</th>`,
  );
  /** @param {PrintedNumber[]} row @param {number} index */
  const renderRow = (row, index) =>
    html`<tr>${cornerCell && html`<th scope="row" title=${rowLabels[index]}>${truncateText(rowLabels[index], MAX_ROW_LABEL_LENGTH)}</th>`}${row.map((number, column) => renderCell(number, fractions[column]))}${omitsColumns ? renderEllipsis("⋯") : null}</tr>`;
  const ellipsisRow = html`<tr>${cornerCell}${fractions.map(() => renderEllipsis("⋮"))}${omitsColumns ? renderEllipsis("⋱") : null}</tr>`;
  return html`<table>
    ${headings.length > 0 ? html`<thead><tr>${cornerCell}${headings}</tr></thead>` : null}
    <tbody>${numbers.map(renderRow)}${omitsRows ? ellipsisRow : null}</tbody>
  </table>`;
}

/** @param {PrintedMatrix} matrix */
function renderMatrix(matrix) {
  const { name, symbol, rowCount, columnCount } = matrix;
  const numbers = formatCells(matrix.cells);
  const equals = renderTex(`${symbol} =`);
  if (isScalar(matrix))
    return html`<div class="printed-matrix" data-name=${name}>${equals}<data>${renderNumber(numbers[0][0])}</data></div>`;
  const { omitsRows, omitsColumns } = getOmissions(matrix);
  const size = html`<small>${rowCount.toLocaleString("en")}&nbsp;×&nbsp;${columnCount.toLocaleString("en")}</small>`;
  return html`<div class="printed-matrix" data-name=${name}>
    <div class="symbol" style="height: ${numbers.length + Number(omitsRows)}lh">${equals}${omitsRows || omitsColumns ? size : null}</div>${renderTable(matrix, numbers)}
  </div>`;
}

/** @param {import("../../store/index.js").Store} store @param {string} title @param {import("eigenlens").WorkedStep} step */
export function renderWorkedStep(store, title, step) {
  const params = (store.result.peek()?.snapshot.params ?? [])
    .filter(({ name }) => step.params.includes(name))
    .map((param) => ({ ...param, shown: true }));
  const equations = listEquations(step).map(renderTex);
  // It scrolls sideways if a matrix is too wide, so it takes the keyboard focus.
  return html`<div class="worked-step" role="group" aria-label=${title} tabindex="0">
    ${equations.length > 0 ? html`<div class="equations">${equations}</div>` : null}
    ${params.length > 0 ? html`<div class="step-controls">${renderParamControls(store, params, "options")}</div>` : null}
    ${step.matrices.map(renderMatrix)}
  </div>`;
}

/**
 * Records the width of each matrix in `container`, from which the style sheet shrinks its type to fit.
 * @param {HTMLElement} container
 */
export function measureMatrices(container) {
  const matrices = /** @type {HTMLElement[]} */ ([...container.querySelectorAll(".printed-matrix")]);
  const widths = matrices.map((matrix) => matrix.offsetWidth / Number.parseFloat(getComputedStyle(matrix).fontSize));
  // Rounding up to a whole em keeps the type from changing with every frame of an animation.
  for (const [index, matrix] of matrices.entries())
    matrix.style.setProperty("--width", String(Math.ceil(widths[index]) + 1));
}
