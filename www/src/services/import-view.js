// Loads the import view's grid, in a worker of its own: a fit neither delays it nor is delayed, and closing the view
// frees all of its memory.
import { batch, computed, effect, untracked } from "@preact/signals-core";
import { haveEqualEntries } from "../lib/objects.js";
import { createDataSource } from "../model/fit-request.js";
import { INITIAL_STATE } from "../model/state.js";
import { WorkerClient } from "../worker/client.js";

/**
 * @typedef {import("../model/state.js").OptionValues} OptionValues
 * @typedef {ReturnType<typeof createImportService>} ImportService
 */

/**
 * @param {import("../store/index.js").Store} store
 * @param {import("./upload-tracker.js").UploadTracker} uploadTracker
 */
export function createImportService(store, uploadTracker) {
  const { importView, tasks } = store;
  /** @type {WorkerClient | undefined} */
  let client;
  /** The options of the most recent job of `client`. @type {OptionValues | undefined} */
  let submittedOptions;

  /** Discards a file that was never read. */
  function closeView() {
    const refusedState = importView.session.peek()?.refusedState;
    batch(() => {
      if (refusedState) uploadTracker.discardRejectedFiles(refusedState);
      importView.close();
    });
  }

  /** @param {OptionValues} options @param {string} message */
  function handleGridError(options, message) {
    const description = importView.grid.peek()?.description;
    if (description) return importView.setGrid({ options, description, error: message });
    const refusal = importView.session.peek()?.refusal;
    batch(() => {
      closeView();
      store.errors.show(refusal || message);
    });
  }

  /** @param {string} dataId @param {OptionValues} options */
  function submitGridJob(dataId, options) {
    const source = () => createDataSource({ ...INITIAL_STATE, dataId, dataOptions: options }, store.uploads.all.peek());
    submittedOptions = options;
    client?.submit({
      topic: "grid",
      createMessage: () => ({ kind: "grid", request: { source: source() } }),
      onGrid(description) {
        if (options !== submittedOptions) return;
        const error = description.error ?? "";
        if (description.rowCount === 0 && !importView.grid.peek()) handleGridError(options, error);
        else importView.setGrid({ options, description, error });
      },
      onError: (message) => options === submittedOptions && handleGridError(options, message),
    });
  }

  const shownDataId = computed(() => importView.session.value?.dataId);
  const isLoading = computed(() => {
    const grid = importView.grid.value;
    return shownDataId.value !== undefined && !(grid && haveEqualEntries(grid.options, importView.options.value));
  });

  return {
    closeView,
    /** True until the grid is of the options that the view shows. */
    isLoading,
    /** @type {import("../worker/protocol.js").CallWorker} */
    callWorker: (method, args) => client?.call(method, args) ?? Promise.reject(new Error("The import view is closed.")),
    /** @param {WebAssembly.Module} core */
    start(core) {
      /** @type {string | undefined} */
      let clientDataId;
      effect(() => {
        const dataId = shownDataId.value;
        const options = importView.options.value;
        if (dataId !== clientDataId) {
          client?.dispose();
          client = dataId ? new WorkerClient() : undefined;
          client?.start(core, { onRestart: () => dataId && submitGridJob(dataId, importView.options.peek()) });
          clientDataId = dataId;
          submittedOptions = undefined;
        }
        if (dataId && !(submittedOptions && haveEqualEntries(submittedOptions, options)))
          untracked(() => submitGridJob(dataId, options));
      });
      effect(() => {
        const isReadable = !isLoading.value && !importView.error.value;
        if (isReadable && importView.session.value?.draftOptions) untracked(importView.applyDraft);
        tasks.setPending(importView, isLoading.value);
      });
      // Other data closes the view. Behind a refused file, the data that was open stays.
      effect(() => {
        const { dataId } = store.state.value;
        const session = importView.session.peek();
        const isBehindRefusedFile = session?.refusedState && dataId === (store.result.peek()?.state.dataId ?? dataId);
        if (session && dataId !== session.dataId && !isBehindRefusedFile) untracked(closeView);
      });
    },
  };
}
