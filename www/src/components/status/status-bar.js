// The bar above the plots: a summary of the data, warnings, progress and errors.
import { signal, untracked } from "@preact/signals-core";
import { html } from "lit-html";
import { truncateText } from "../../lib/format.js";
import { describeTableSize } from "../../model/fit-result.js";
import { isUploadId } from "../../model/state.js";
import { mountTemplate } from "../dom.js";
import { renderRestoreOffer } from "../storage-controls.js";
import { createNoteLine } from "./note-line.js";
import { createSelectionBar } from "./selection-bar.js";

/**
 * @typedef {import("../../model/fit-result.js").FitResult} FitResult
 * @typedef {import("../../store/index.js").Store} Store
 */

/** Progress of shorter work is not shown, since it would flicker. */
const PROGRESS_DELAY_MS = 250;

/** @type {Record<import("../../store/pending-tasks.js").Stage, string>} */
const STAGE_LABELS = {
  restoring: "Restoring your files",
  reading: "Reading the data",
  fitting: "Fitting",
  diagnostics: "Working out the diagnostics",
};

/** By the value of the `scaling` parameter. @type {Record<string, string | undefined>} */
const SCALING_LABELS = { none: "not scaled", standard: "standardised", minmax: "scaled from 0 to 1" };

/** Returns a signal that is true once some stage has been active for `PROGRESS_DELAY_MS`. @param {Store} store */
function createProgressVisibility(store) {
  const isVisible = signal(false);
  let timeoutId = 0;
  const showProgress = () => {
    isVisible.value = true;
  };
  store.tasks.stage.subscribe((stage) => {
    if (stage) {
      timeoutId ||= window.setTimeout(showProgress, PROGRESS_DELAY_MS);
      return;
    }
    clearTimeout(timeoutId);
    timeoutId = 0;
    isVisible.value = false;
  });
  return isVisible;
}

/** @param {FitResult} result */
function describeTable(result) {
  const scaling = result.snapshot.params.find((param) => param.name === "scaling" && param.shown)?.value;
  const hasFeatures = !["distances", "documents"].includes(result.table.kind);
  return [describeTableSize(result), hasFeatures && SCALING_LABELS[String(scaling)]].filter(Boolean).join(", ");
}

/** @param {Store} store @param {FitResult} result */
function renderDescription(store, result) {
  const colorText = result.colorValues ? `, coloured by ${truncateText(result.colorValues.name, 30)}` : "";
  return html`<p class="description"><strong>${store.getDataName(result)}</strong> ${describeTable(result)}${colorText}.</p>`;
}

/** @param {Store} store */
const renderImportButton = ({ result, isResultStale, importView }) =>
  isUploadId(result.value?.state.dataId ?? "")
    ? html`<button class="chip open-import" title="See the file's cells, and change how they are read" ?inert=${isResultStale.value} @click=${importView.open}>How it was read</button>`
    : null;

/** @param {Store} store */
const renderErrorBanner = ({ errors }) =>
  errors.message.value
    ? html`<div class="alert" role="alert"><span>${errors.message.value}</span><button aria-label="Dismiss" @click=${errors.clear}>×</button></div>`
    : null;

/** @param {HTMLElement} element @param {import("../../services/context.js").Context} context */
export function mountStatus(element, context) {
  const { store } = context;
  const isProgressVisible = createProgressVisibility(store);
  const renderSelectionBar = createSelectionBar(store);
  /** Created with the first result, so that the bar can report an error in creating any component. @type {HTMLElement | undefined} */
  let noteLine;
  mountTemplate(element, () => {
    const startupError = store.errors.startupMessage.value;
    if (startupError) return html`<div class="alert" role="alert">${startupError}</div>`;
    const result = store.result.value;
    if (result) noteLine ??= untracked(() => createNoteLine(store));
    const stage = isProgressVisible.value ? store.tasks.stage.value : null;
    return html`<div class="status-lines">
      <div class="summary">${result && renderDescription(store, result)}${noteLine}</div>
      <div id="selection" ?inert=${store.isResultStale.value}>${renderSelectionBar()}</div>${renderImportButton(store)}
    </div>
    ${renderRestoreOffer(context)}
    <div class="toasts">${renderErrorBanner(store)}<div class="progress" role="status" ?hidden=${!stage}>${stage ? `${STAGE_LABELS[stage]}…` : ""}</div></div>`;
  });
}
