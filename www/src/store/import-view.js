// The import view: the file that it shows, and the read options that are being tried on it.
//
// A change of options is a draft until the file is known to read under it. Only then does it reach the state, so a
// change that makes the file unreadable leaves the plot and every edit as they are.
import { batch, computed } from "@preact/signals-core";
import { mergeReadOptions } from "../model/read-options.js";
import { setReadOptions } from "../model/reducers.js";
import { createSignal } from "./signals.js";

/**
 * @typedef {import("../model/state.js").State} State
 * @typedef {import("../model/state.js").OptionValues} OptionValues
 * @typedef {import("../lib/fit-types.js").GridDescription} GridDescription
 *
 * @typedef {object} ImportSession
 * @property {string} dataId
 * @property {OptionValues | null} draftOptions Null while the state's read options are shown.
 * @property {State | null} refusedState The state to open once its file reads. Null if the file is already open.
 * @property {string} refusal Why the fit's worker refused `draftOptions`, or "".
 *
 * @typedef {object} LoadedGrid
 * @property {OptionValues} options
 * @property {GridDescription | null} description That of earlier options, if `options` give no cells.
 * @property {string} error Why the file does not read under `options`, or "".
 *
 * @typedef {ReturnType<typeof createImportViewSlice>} ImportViewSlice
 */

/** @param {import("./state.js").StateSlice & import("./result.js").ResultSlice} store */
export function createImportViewSlice({ state, updateState, isResultStale }) {
  const [session, setSession] = createSignal(/** @type {ImportSession | null} */ (null));
  const [grid, setGrid] = createSignal(/** @type {LoadedGrid | null} */ (null));
  const options = computed(() => session.value?.draftOptions ?? state.value.dataOptions);

  /** @param {ImportSession | null} next */
  function replaceSession(next) {
    batch(() => {
      if (next?.dataId !== session.peek()?.dataId) setGrid(null);
      setSession(next);
    });
  }

  /** @param {OptionValues} draftOptions */
  function setDraftOptions(draftOptions) {
    const current = session.peek();
    if (current) setSession({ ...current, draftOptions, refusal: "" });
  }

  return {
    session,
    grid,
    /** The read options that the view shows. */
    options,
    /** The view of a refused file stays hidden until the file is known to have cells. */
    isVisible: computed(() => session.value !== null && (!session.value.refusal || Boolean(grid.value?.description))),
    /** True while the result on screen is of the file and the options that the view shows. */
    isApplied: computed(() => session.value?.draftOptions === null && !isResultStale.value),
    error: computed(() => grid.value?.error || session.value?.refusal || ""),
    setGrid,
    open: () => replaceSession({ dataId: state.peek().dataId, draftOptions: null, refusedState: null, refusal: "" }),
    /** Call it after the state has been reverted. @param {State} failedState @param {string} refusal */
    openRefused(failedState, refusal) {
      const { dataId, dataOptions } = failedState;
      const refusedState = dataId === state.peek().dataId ? null : failedState;
      replaceSession({ dataId, draftOptions: dataOptions, refusedState, refusal });
    },
    close: () => replaceSession(null),
    /** @param {import("../model/read-options.js").OptionChanges} changes */
    changeOptions: (changes) => setDraftOptions(mergeReadOptions(options.peek(), changes)),
    resetOptions: () => setDraftOptions({}),
    /** Moves the draft to the state. */
    applyDraft() {
      const current = session.peek();
      if (!current?.draftOptions) return;
      const next = setReadOptions(current.refusedState ?? state.peek(), current.draftOptions);
      batch(() => {
        setSession({ ...current, draftOptions: null, refusedState: null });
        updateState(next, "data");
      });
    },
  };
}
