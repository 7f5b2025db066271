// The buttons that add and remove the rows and columns of a typed table.
import { batch } from "@preact/signals-core";
import { html } from "lit-html";
import { addColumn, addRow, countFeatures, removeColumn, removeRow } from "../../model/typed-table.js";
import { renderUndoButton } from "../controls/undo-button.js";

/** A fit needs this many. */
const MIN_ROW_COUNT = 2;

/**
 * @param {import("../../store/index.js").Store} store
 * @param {import("../../model/editable-grid.js").EditableGrid} grid
 * @param {import("../../model/editable-grid.js").GridPosition | null} activePosition Its row or column is the one to
 *   remove. The default is the last.
 */
export function renderGridTools(store, { typedTable }, activePosition) {
  const { state, undo, selection } = store;
  if (!typedTable) return null;
  const { records, limits } = typedTable;
  const rowCount = records.length - 1;
  const featureCount = countFeatures(records);
  const row = Math.min(activePosition?.row || rowCount, rowCount);
  const column = Math.min(activePosition?.column || featureCount, featureCount);
  const removeActiveRow = () => {
    // The selection holds row indices, which a removal shifts.
    selection.clear();
    return removeRow(state.peek(), records, row);
  };
  /** @param {string} label @param {boolean} isEnabled @param {() => import("../../model/state.js").State} edit */
  const renderButton = (label, isEnabled, edit) =>
    html`<button class="chip" ?disabled=${!isEnabled} @click=${() => batch(() => undo.applyEdit({ state: edit() }))}>${label}</button>`;
  return html`<div class="grid-tools" ?inert=${store.isDataStale.value}>
    ${renderButton("Add a row", rowCount < limits.maxRowCount, () => addRow(state.peek(), records))}
    ${renderButton(`Remove row ${records[row][0] || row}`, rowCount > MIN_ROW_COUNT, removeActiveRow)}
    ${renderButton("Add a column", featureCount < limits.maxFeatureCount, () => addColumn(state.peek(), records))}
    ${renderButton(`Remove column ${records[0][column]}`, featureCount > 1, () => removeColumn(state.peek(), records, column))}
    ${renderUndoButton(store)}
  </div>`;
}
