// The table's values as a grid of text fields. Leaving a field applies what was typed in it.
import { batch, computed, effect, signal } from "@preact/signals-core";
import { html, nothing, render } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { CellInputError, parseBlock, shortenNumber } from "../../lib/cell-text.js";
import { haveEqualEntries } from "../../lib/objects.js";
import { createEditableGrid } from "../../model/editable-grid.js";
import { getEventInput } from "../dom.js";
import { renderGridTools } from "./cell-grid-tools.js";

/**
 * @typedef {import("../../model/editable-grid.js").GridPosition} GridPosition
 * @typedef {import("../../model/editable-grid.js").GridCell} GridCell
 * @typedef {import("../../model/editable-grid.js").EditableGrid} EditableGrid
 * @typedef {GridPosition & { text: string, gridKey: string }} Draft Text that is typed and not yet applied.
 */

/** The row and column offsets of each key. @type {Record<string, number[]>} */
const KEY_OFFSETS = { Enter: [1, 0], ArrowDown: [1, 0], ArrowUp: [-1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {GridPosition | null} a @param {GridPosition} b */
const isSamePosition = (a, b) => a?.row === b.row && a.column === b.column;

/** True if the left or right arrow `key` moves within the text of `input`. @param {HTMLInputElement} input @param {string} key */
function movesCaret({ selectionStart, selectionEnd, value }, key) {
  if (key === "ArrowLeft") return selectionStart !== 0;
  return key === "ArrowRight" && selectionEnd !== value.length;
}

/** @param {EditableGrid} grid @param {GridPosition} position */
function describeCell({ cells }, { row, column }) {
  if (row === 0) return `Name of column ${column}`;
  return column === 0 ? `Name of row ${row}` : `${cells[row][0].text || `Row ${row}`}, ${cells[0][column].text}`;
}

/** @param {import("../context.js").UiContext} context */
export function createCellGrid({ store }) {
  const element = Object.assign(document.createElement("div"), { className: "cell-grid" });
  const source = signal(
    /** @type {{ data: import("eigenlens").CellGrid, result: import("../../model/fit-result.js").FitResult } | null} */ (
      null
    ),
  );
  const draft = signal(/** @type {Draft | null} */ (null));
  /** Why the last input was rejected. */
  const error = signal({ message: "", gridKey: "" });
  /** The cell that last had the focus. */
  const activePosition = signal(/** @type {GridPosition | null} */ (null));

  /** False from a change of the data until its card arrives. A typed table or a drawing is read from the state. */
  const isCurrent = computed(() => {
    const state = store.state.value;
    const result = source.value?.result;
    if (result?.state.dataId !== state.dataId) return false;
    const isInState = result.table.params.some(({ control }) => control.kind === "table" || control.kind === "points");
    return isInState || haveEqualEntries(result.state.dataOptions, state.dataOptions);
  });
  const grid = computed(() => {
    if (!source.value) return null;
    const { data, result } = source.value;
    return createEditableGrid(isCurrent.value ? store.state.value : result.state, result, data);
  });
  const getDraft = () => (draft.value?.gridKey === grid.value?.key ? draft.value : null);

  function discardDraft() {
    batch(() => {
      draft.value = null;
      error.value = { message: "", gridKey: "" };
    });
  }

  /** Returns false, and changes nothing, if the cells are rejected. @param {GridPosition} position @param {() => string[][]} getBlock */
  function writeBlock(position, getBlock) {
    if (!grid.value || !isCurrent.value) return false;
    try {
      const state = grid.value.writeBlock(position, getBlock());
      batch(() => {
        discardDraft();
        store.undo.applyEdit({ state });
      });
      return true;
    } catch (cause) {
      if (!(cause instanceof CellInputError)) throw cause;
      error.value = { message: cause.message, gridKey: grid.value.key };
      return false;
    }
  }

  /** Returns false if the draft is rejected. */
  function applyDraft() {
    const currentDraft = getDraft();
    return !currentDraft || writeBlock(currentDraft, () => [[currentDraft.text.trim()]]);
  }

  /** Focuses the next field in a direction, or else selects the text of this one. @param {GridPosition} position @param {number[]} offsets */
  function moveFocus({ row, column }, [rowOffset, columnOffset]) {
    const rows = element.querySelector("table")?.rows;
    /** @param {number} distance */
    const getCell = (distance) => rows?.[row + distance * rowOffset]?.cells[column + distance * columnOffset];
    // The diagonal of a distance matrix has no field.
    const input = [1, 2, 0].map((distance) => getCell(distance)?.querySelector("input")).find(Boolean);
    input?.focus();
    input?.select();
  }

  /** @param {KeyboardEvent} event @param {GridPosition} position */
  function handleKeyDown(event, position) {
    const { key, shiftKey } = event;
    const input = getEventInput(event);
    const hasDraft = isSamePosition(getDraft(), position);
    if (event.isComposing) return;
    if (key === "Escape" && (hasDraft || error.value.message)) {
      event.stopPropagation();
      discardDraft();
      input.select();
    } else if (key === "z" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      if (hasDraft) discardDraft();
      else if (isCurrent.value) store.undo.undoLastEdit();
      input.select();
    } else if (key === "Tab") {
      if (hasDraft && !applyDraft()) event.preventDefault();
    } else if (KEY_OFFSETS[key] && !movesCaret(input, key) && (!shiftKey || key === "Enter")) {
      event.preventDefault();
      if (!hasDraft || applyDraft()) moveFocus(position, shiftKey ? KEY_OFFSETS.ArrowUp : KEY_OFFSETS[key]);
    }
  }

  /** @param {ClipboardEvent} event @param {GridPosition} position */
  function handlePaste(event, position) {
    // The window would open the cells as a file.
    event.stopPropagation();
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\t\r\n]/.test(text.replace(/^[\r\n]+$/, ""))) return;
    event.preventDefault();
    writeBlock(position, () => parseBlock(text));
  }

  /** A first click selects the whole text, so that typing replaces it. @param {MouseEvent} event */
  function handleMouseDown(event) {
    const input = getEventInput(event);
    if (input === document.activeElement) return;
    event.preventDefault();
    input.focus();
    input.select();
  }

  /** @param {EditableGrid} currentGrid @param {GridCell} cell @param {GridPosition} position @param {boolean} hasError */
  function renderField(currentGrid, { text, isNumber, exactText, originalText }, position, hasError) {
    const label = describeCell(currentGrid, position);
    const draftText = isSamePosition(getDraft(), position) ? getDraft()?.text : undefined;
    /** @param {Event} event */
    const handleInput = (event) => {
      draft.value = { ...position, text: getEventInput(event).value, gridKey: currentGrid.key };
    };
    const handleFocus = () => {
      activePosition.value = position;
    };
    // A switch to another window leaves the text half typed.
    const handleBlur = () => document.hasFocus() && isSamePosition(getDraft(), position) && applyDraft();
    const shownOriginal = originalText === undefined ? null : shortenNumber(originalText) || "empty";
    const resetButton =
      shownOriginal &&
      html`<button tabindex="-1" title="Back to ${originalText || "empty"}" aria-label="Reset ${label} to ${shownOriginal}" @click=${() => writeBlock(position, () => [[originalText ?? ""]])}>${shownOriginal}</button>`;
    return html`<div class="field" style="--length: ${(draftText ?? text).length}">${resetButton}<input class=${isNumber ? "number" : nothing} aria-label=${label} aria-description=${shownOriginal ? `Edited from ${shownOriginal}` : nothing} aria-invalid=${hasError && draftText !== undefined} title=${exactText ?? nothing} autocomplete="off" autocapitalize="off" spellcheck="false" .value=${live(draftText ?? text)} @input=${handleInput} @focus=${handleFocus} @blur=${handleBlur} @mousedown=${handleMouseDown} @keydown=${(/** @type {KeyboardEvent} */ event) => handleKeyDown(event, position)} @paste=${(/** @type {ClipboardEvent} */ event) => handlePaste(event, position)} /></div>`;
  }

  /** @param {EditableGrid} currentGrid */
  function renderGrid(currentGrid) {
    const message = error.value.gridKey === currentGrid.key ? error.value.message : "";
    const active = activePosition.value;
    /** @param {GridCell} cell @param {GridPosition} position */
    const renderCell = (cell, position) => {
      const { row, column } = position;
      const content = cell.isEditable
        ? renderField(currentGrid, cell, position, message !== "")
        : html`<span title=${cell.text}>${row + column > 0 ? cell.text : ""}</span>`;
      if ((row === 0) === (column === 0))
        return html`<td class=${cell.originalText === undefined ? nothing : "edited"}>${content}</td>`;
      const isActive = row === 0 ? active?.column === column : active?.row === row;
      return html`<th scope=${row === 0 ? "col" : "row"} class=${isActive ? "active" : nothing}>${content}</th>`;
    };
    const rows = currentGrid.cells.map(
      (cells, row) => html`<tr>${cells.map((cell, column) => renderCell(cell, { row, column }))}</tr>`,
    );
    return html`<div class="grid-scroller"><table aria-label="Editable cells">${rows}</table></div>
      ${renderGridTools(store, currentGrid, active)}
      <p role="status">${message}</p>`;
  }

  return {
    element,
    /** @param {import("eigenlens").CellGrid} data The card of the current result. */
    setData(data) {
      const result = store.result.peek();
      source.value = result && { data, result };
    },
    dispose: effect(() => {
      if (grid.value) render(renderGrid(grid.value), element);
    }),
  };
}
