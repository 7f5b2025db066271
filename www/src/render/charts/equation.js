// A matrix equation, such as X ≈ C U R, with dimensions that must agree drawn at matching lengths.
import { html } from "lit-html";
import { createMatrixImage, layoutMatrixRowLabels } from "./matrix-image.js";

/** A dimension of at least this size is drawn at the full length, so that small dimensions keep legible cells. */
const FULL_LENGTH_CELL_COUNT = 12;

/**
 * @param {import("./common.js").ChartData<"equation">} data
 * @param {import("./common.js").Size} size
 * @param {import("../theme.js").Theme} theme
 */
export function renderMatrixEquation({ terms }, size, theme) {
  const { fontSize } = theme;
  const maxLength = Math.min(size.height - 3 * fontSize, 0.45 * size.width);
  const rowLabels = layoutMatrixRowLabels(terms[0].matrix.rowLabels, maxLength, 0.12 * size.width, theme);
  const maxRowCount = Math.max(...terms.map(({ matrix }) => matrix.cells.rows));
  /** @param {number} cellCount */
  const getLength = (cellCount) => maxLength * Math.min(1, cellCount / Math.min(maxRowCount, FULL_LENGTH_CELL_COUNT));
  const availableWidth = size.width - rowLabels.width - (terms.length - 1) * 2.2 * fontSize;
  const totalWidth = terms.reduce((sum, { matrix }) => sum + getLength(matrix.cells.columns), 0);
  const widthScale = Math.min(1, availableWidth / totalWidth);
  const renderedTerms = terms.map(({ sign, name, matrix }) => {
    const { rows: rowCount, columns: columnCount } = matrix.cells;
    const imageSize = { width: widthScale * getLength(columnCount), height: getLength(rowCount) };
    const image = createMatrixImage(matrix, imageSize, theme);
    return html`${sign && html`<b>${sign}</b>`}<div class="term"><strong>${name}</strong>${image}<span>${rowCount} × ${columnCount}</span></div>`;
  });
  return html`<div class="equation">${rowLabels.template}${renderedTerms}</div>`;
}
