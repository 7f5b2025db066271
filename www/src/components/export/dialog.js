// The Export dialog.
import { effect, signal } from "@preact/signals-core";
import { html, render } from "lit-html";
import { renderSegmentedControl } from "../controls/inputs.js";
import { createDataTabs } from "./data-tabs.js";
import { createFigureTab } from "./figure-tab.js";
import { createFileSaver } from "./save-button.js";

/**
 * @typedef {import("../context.js").UiContext} UiContext
 * @typedef {(typeof TABS)[number]["id"]} TabId
 */

const TABS = /** @type {const} */ ([
  { id: "figure", label: "Figure" },
  { id: "tables", label: "Tables" },
  { id: "methods", label: "Methods and script" },
  { id: "project", label: "Project" },
]);

/** @param {UiContext} context */
export function openExportDialog({ store, services, isExportOpen }) {
  // An iterative fit that is playing would otherwise be exported unfinished.
  if (store.playback.isPlaying.peek()) services.playback.finish();
  isExportOpen.value = true;
}

/** @param {HTMLDialogElement} dialog @param {UiContext} context */
export function mountExportDialog(dialog, context) {
  const { store, isExportOpen } = context;
  const saver = createFileSaver(store);
  const { progressMessage, errorMessage } = saver;
  const tabRenderers = { figure: createFigureTab(context, saver), ...createDataTabs(context, saver) };
  const selectedTabId = signal(/** @type {TabId} */ ("figure"));

  /** @param {TabId} id */
  function selectTab(id) {
    selectedTabId.value = id;
    errorMessage.value = "";
  }

  /** @param {import("../../model/fit-result.js").FitResult} result */
  const renderContent = (result) =>
    html`<header><h2>Export</h2>${renderSegmentedControl("What to export", TABS, selectedTabId.value, selectTab)}<button class="tool" aria-label="Close" @click=${() => dialog.close()}>×</button></header>
        ${tabRenderers[selectedTabId.value](result)}
        <p class="export-status" role="status">${errorMessage.value ? html`<span class="note">${errorMessage.value}</span>` : progressMessage.value}</p>`;

  dialog.addEventListener("close", () => {
    isExportOpen.value = false;
  });
  isExportOpen.subscribe(() => {
    errorMessage.value = "";
  });
  effect(() => {
    const result = isExportOpen.value ? store.result.value : null;
    render(result && renderContent(result), dialog);
    if (result && !dialog.open) dialog.showModal();
  });
}
