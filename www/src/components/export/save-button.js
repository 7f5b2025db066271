// The buttons that create and download a file. One file is created at a time.
import { signal } from "@preact/signals-core";
import { html } from "lit-html";
import { downloadFile } from "../../lib/download.js";
import { toFileStem } from "../../lib/format.js";

/**
 * @typedef {import("../../model/fit-result.js").FitResult} FitResult
 * @typedef {import("../../store/index.js").Store} Store
 * @typedef {ReturnType<typeof createFileSaver>} FileSaver
 *
 * @typedef {object} SaveAction
 * @property {string} label
 * @property {string} suffix Follows the result of `getFileStem` in the file's name.
 * @property {(result: FitResult) => Promise<Blob | null>} createFile Gets the final result. Null cancels the download.
 * @property {boolean} [isDisabled]
 */

/** @param {Store} store @param {FitResult} result */
export const getFileStem = (store, result) => `${toFileStem(store.getDataName(result))}-${result.method}`;

/** @param {Store} store */
export function createFileSaver(store) {
  const progressMessage = signal("");
  const errorMessage = signal("");

  /** @param {SaveAction} action */
  async function saveFile({ suffix, createFile }) {
    if (progressMessage.peek()) return;
    progressMessage.value = "Working…";
    errorMessage.value = "";
    try {
      await store.tasks.waitUntilIdle();
      const result = store.result.peek();
      const file = result && (await createFile(result));
      if (result && file) downloadFile(file, getFileStem(store, result) + suffix);
    } catch (error) {
      errorMessage.value = /** @type {Error} */ (error).message;
    }
    progressMessage.value = "";
  }

  return {
    /** "" unless a file is being created. */
    progressMessage,
    errorMessage,
    /** @param {SaveAction} action */
    renderButton: (action) =>
      html`<button class="button" ?disabled=${action.isDisabled} @click=${() => saveFile(action)}>${action.label}</button>`,
  };
}
