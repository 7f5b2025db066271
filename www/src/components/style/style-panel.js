// The panel that styles the plots, and the button that opens it.
import { effect } from "@preact/signals-core";
import { html } from "lit-html";
import { mountTemplate } from "../dom.js";
import { renderStyleControls, renderTitleInput } from "./style-controls.js";

/** @typedef {import("../context.js").UiContext} UiContext */

/**
 * @param {UiContext} context
 * @param {string} sourceId The plot's space, or the id of another figure source, such as the comparison.
 */
export function renderStyleButton({ styledSourceId }, sourceId) {
  const togglePanel = () => {
    styledSourceId.value = styledSourceId.peek() === sourceId ? null : sourceId;
  };
  return html`<button class="chip" aria-controls="style" data-source=${sourceId} aria-expanded=${styledSourceId.value === sourceId} @click=${togglePanel}>Style</button>`;
}

/** @param {HTMLElement} element @param {UiContext} context */
export function mountStylePanel(element, context) {
  const { store, styledSourceId, isExportOpen } = context;
  /** Gets the focus back when the user closes the panel. @type {HTMLElement | null} */
  let opener = null;
  // Unlike an automatic popover, it stays open while the plot is rotated or a group is selected.
  element.popover = "manual";
  element.tabIndex = -1;

  function closePanel() {
    styledSourceId.value = null;
    opener?.focus();
  }

  addEventListener("keydown", ({ key, target }) => {
    // A plot clears its selection on Escape, and a dialog closes.
    const isHandledElsewhere = target instanceof Element && target.closest(".scatter, dialog");
    if (key === "Escape" && styledSourceId.peek() !== null && !isHandledElsewhere) closePanel();
  });

  mountTemplate(element, () => {
    const sourceId = styledSourceId.value;
    const result = sourceId === null ? null : store.result.value;
    if (sourceId === null || !result) return null;
    const isMainPlot = (sourceId === "input" || sourceId === "projection") && result.state.compareBy === null;
    return html`<header><h2>Style</h2><button class="tool" aria-label="Close" @click=${closePanel}>×</button></header>
      <div class="style-controls" ?inert=${store.isDataStale.value}>
        ${isMainPlot ? renderTitleInput(store, result, sourceId) : null}
        ${renderStyleControls(context, result, isMainPlot ? sourceId : undefined)}
      </div>`;
  });

  styledSourceId.subscribe((sourceId) => {
    element.togglePopover(sourceId !== null);
    if (sourceId === null) return;
    opener = document.querySelector(`[aria-controls="style"][data-source="${sourceId}"]`);
    element.focus();
    const isBottomSheet = element.offsetTop > 0;
    if (isBottomSheet) opener?.closest("section")?.scrollIntoView({ block: "start" });
  });

  // A lesson step and presenter mode hide the Style button, and the Export dialog has the same controls.
  effect(() => {
    if (store.lessons.activeStep.value || store.presentation.isActive.value || isExportOpen.value)
      styledSourceId.value = null;
  });
}
