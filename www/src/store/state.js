// The state, the cause of its last change, and the last state of each upload, of the drawing and of the typed table.
import { batch, computed } from "@preact/signals-core";
import { DRAWING_DATA_ID, POINTS_OPTION } from "../model/drawing.js";
import { selectData } from "../model/reducers.js";
import { INITIAL_STATE, isUploadId } from "../model/state.js";
import { CSV_OPTION, TYPED_DATA_ID } from "../model/typed-table.js";
import { createSignal } from "./signals.js";

/**
 * @typedef {import("../model/state.js").State} State
 * @typedef {import("../model/state.js").ChangeKind} ChangeKind
 * @typedef {import("../model/view-state.js").ViewState} ViewState
 *
 * @typedef {object} StateChange
 * @property {State} state
 * @property {ChangeKind} kind
 * @property {ViewState} [restoredView] Present if `kind` is "restore".
 *
 * @typedef {ReturnType<typeof createStateSlice>} StateSlice
 */

/** By data id: the data option that holds a table that the user made. */
const AUTHORED_DATA_OPTIONS = new Map([
  [DRAWING_DATA_ID, POINTS_OPTION],
  [TYPED_DATA_ID, CSV_OPTION],
]);

/** @param {{ errors: import("./errors.js").ErrorsSlice }} store */
export function createStateSlice({ errors }) {
  const [stateChange, setStateChange] = createSignal(
    /** @type {StateChange} */ ({ state: INITIAL_STATE, kind: "choice" }),
  );
  const state = computed(() => stateChange.value.state);
  /** By data id. @type {Map<string, State>} */
  const rememberedStates = new Map();

  /** Does nothing unless `uploadState` is of an upload and has been migrated. @param {State} uploadState */
  function rememberUploadState(uploadState) {
    if (isUploadId(uploadState.dataId) && !uploadState.previousDataOptions)
      rememberedStates.set(uploadState.dataId, uploadState);
  }

  /** @param {Partial<State>} changes @param {Omit<StateChange, "state">} cause */
  function applyChanges(changes, cause) {
    rememberUploadState(state.peek());
    batch(() => {
      errors.clear();
      setStateChange({ ...cause, state: { ...state.peek(), ...changes } });
    });
  }

  /**
   * Opens `dataId` with default settings, apart from `overrides`.
   * @param {string} dataId
   * @param {Partial<State>} [overrides]
   */
  const openData = (dataId, overrides) =>
    applyChanges({ ...selectData(state.peek(), dataId), ...overrides }, { kind: "data" });

  return {
    state,
    stateChange,
    openData,
    rememberUploadState,
    /** Requests a new result, even if `changes` is empty. @param {Partial<State>} changes @param {ChangeKind} [kind] */
    updateState: (changes, kind = "choice") => applyChanges(changes, { kind }),
    /** @param {ViewState} view */
    restoreView: (view) => applyChanges(view.state, { kind: "restore", restoredView: view }),
    /** Sets the state that the worker corrected or last accepted, and keeps its identity. @param {State} next */
    replaceState: (next) => setStateChange({ state: next, kind: "choice" }),
    /** Returns to the remembered state of `dataId`, if there is one. @param {string} dataId */
    selectData(dataId) {
      const rememberedState = dataId === state.peek().dataId ? undefined : rememberedStates.get(dataId);
      if (rememberedState) applyChanges(rememberedState, { kind: "choice" });
      else openData(dataId);
    },
    /** @param {string} dataId */
    getRememberedState: (dataId) => rememberedStates.get(dataId),
    /** Does nothing unless `authoredState` is of the drawing or the typed table. @param {State} authoredState */
    rememberAuthoredState(authoredState) {
      const { dataId, dataOptions } = authoredState;
      const optionName = AUTHORED_DATA_OPTIONS.get(dataId);
      if (!optionName) return;
      if (optionName in dataOptions) rememberedStates.set(dataId, authoredState);
      else rememberedStates.delete(dataId);
    },
  };
}
