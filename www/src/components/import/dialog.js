// The import view: a file's raw cells, how they were read, and every way to change that.
import { computed, effect } from "@preact/signals-core";
import { html, render } from "lit-html";
import { describeTableSize } from "../../model/fit-result.js";
import { renderActionButtons } from "../controls/note-actions.js";
import { renderUndoButton } from "../controls/undo-button.js";
import { createImportGrid } from "./grid.js";
import { renderLegend } from "./grid-cells.js";
import { renderLineButton, renderNoteList } from "./note-list.js";
import { renderOptionControls } from "./option-controls.js";

/** @typedef {import("../../store/import-view.js").ImportSession} ImportSession */

/** @param {HTMLDialogElement} dialog @param {import("../context.js").UiContext} context */
export function mountImportDialog(dialog, context) {
  const { store, services } = context;
  const { importView } = store;
  const grid = createImportGrid(context);
  const description = computed(() => importView.grid.value?.description);
  const errorLine = computed(() => description.value?.errorLine ?? null);
  /** The result, while it is of the file and the options on show. */
  const appliedResult = computed(() => (importView.isApplied.value ? store.result.value : null));

  /** @param {ImportSession} session */
  function renderHeader({ dataId, refusedState }) {
    const result = appliedResult.value;
    const hasError = importView.error.value !== "" && !services.importView.isLoading.value;
    const pendingText = hasError ? "Cannot be read this way" : "Reading…";
    const dismissLabel = refusedState ? "Discard the file" : "Discard this change";
    return html`<header class="import-header">
      <h2>${store.uploads.find(dataId)?.name}</h2>
      <p class="import-status" role="status">${result ? describeTableSize(result) : pendingText}</p>
      ${result && store.undo.canUndo.value ? renderUndoButton(store) : null}
      <button class="button ${hasError ? "" : "primary"}" @click=${services.importView.closeView}>${hasError ? dismissLabel : "Done"}</button>
    </header>`;
  }

  function renderMessage() {
    const error = importView.error.value;
    // The page's banner is behind the dialog.
    const message = error || store.errors.message.value;
    if (!message) return null;
    const isDescribed = error !== "" && error === description.value?.error;
    const line = isDescribed ? errorLine.value : null;
    const actions = isDescribed ? (description.value?.errorActions ?? []) : [];
    return html`<div class="import-message ${error ? "error" : ""}"><p role="alert">${message}</p>${renderActionButtons(store, actions, false)}${line !== null ? renderLineButton(line, grid.revealLine) : null}</div>`;
  }

  /** @param {import("../../lib/fit-types.js").GridDescription} gridDescription */
  function renderSidePanel(gridDescription) {
    const result = appliedResult.value;
    // The table's notes include those on its metadata and on a stored reading.
    const notes = result ? [...result.table.notes, ...result.snapshot.doubts] : gridDescription.notes;
    const hasOptions = Object.keys(importView.options.value).length > 0;
    return html`<section class="notes" aria-label="Notes" ?hidden=${notes.length === 0 && !result}><h3>Notes</h3>${renderNoteList(store, notes, grid.revealLine)}</section>
      <section class="options" aria-label="Read options">
        <header><h3>Read options</h3><button class="chip" ?disabled=${!hasOptions} @click=${importView.resetOptions}>Reset all</button></header>
        ${renderOptionControls(store, gridDescription)}
      </section>`;
  }

  /** @param {ImportSession} session */
  const renderContent = (session) => html`${renderHeader(session)}${renderMessage()}
    <div class="import-body">
      <div class="import-grid">
        ${grid.elements}
        <footer>${renderLegend()}<p id="import-hint">Click a line number, a heading or a cell to change how it is read.</p></footer>
      </div>
      <div class="import-panel">${description.value && renderSidePanel(description.value)}</div>
    </div>`;

  // The `close` event comes a task later, and a render in between would open the dialog again.
  dialog.addEventListener("cancel", services.importView.closeView);
  effect(() => {
    const session = importView.isVisible.value ? importView.session.value : null;
    const hadFocus = dialog.contains(document.activeElement);
    render(session && renderContent(session), dialog);
    if (!session) {
      // The grid is reused, and would otherwise retain the discarded content around it.
      for (const element of grid.elements) element.remove();
      return dialog.close();
    }
    const isOpening = !dialog.open;
    if (isOpening) {
      dialog.showModal();
      grid.measureViewport();
    }
    // An action's button disappears with its note.
    if (isOpening || (hadFocus && !dialog.contains(document.activeElement))) grid.focusGrid();
  });
  errorLine.subscribe((line) => line !== null && grid.revealLine(line));
}
