// Sends a request to the worker whenever the state, the iteration or the selection changes, and stores the result.
import { batch, computed, effect, untracked } from "@preact/signals-core";
import { copyDisplayFields, isDisplayChange } from "../model/display-fields.js";
import { createFitRequest, getPausedAlignment, getStopIteration } from "../model/fit-request.js";
import { createFitResult, describeRejections } from "../model/fit-result.js";
import { END_ITERATION } from "../model/playback.js";
import { changeReadOptions } from "../model/reducers.js";
import { INITIAL_STATE } from "../model/state.js";

/**
 * @typedef {import("../model/fit-request.js").FitInputs} FitInputs
 * @typedef {import("../model/fit-result.js").FitResult} FitResult
 * @typedef {import("../model/state.js").State} State
 * @typedef {import("../worker/client.js").Job} Job
 */

/** A fit of more rows runs as fast as it can, instead of at a rate that can be watched. */
const MAX_THROTTLED_ROW_COUNT = 5000;

/** The section whose diagnostics describe the selected rows. */
const SELECTION_SECTION = "selection";

/** @param {FitInputs} inputs @param {FitResult} result @returns {import("./playback.js").PlaybackOptions} */
function getPlaybackOptions(inputs, { changeKind, state, snapshot }) {
  const stopIteration = getStopIteration(inputs);
  const isUnthrottled =
    stopIteration !== null ||
    changeKind === "drag" ||
    state.compareBy !== null ||
    snapshot.rows.length > MAX_THROTTLED_ROW_COUNT;
  return { isUnthrottled, stopIteration: stopIteration ?? END_ITERATION };
}

/**
 * @param {import("../store/index.js").Store} store
 * @param {object} dependencies
 * @param {import("../worker/client.js").WorkerClient} dependencies.client Not yet started.
 * @param {WebAssembly.Module} dependencies.core
 * @param {import("./playback.js").PlaybackService} dependencies.playback
 * @param {import("./upload-tracker.js").UploadTracker} dependencies.uploadTracker
 */
export function startFitController(store, { client, core, playback, uploadTracker }) {
  const { selection, tasks } = store;
  /** @type {Job | undefined} */
  let latestJob;
  /** The state of `latestJob`, with the worker's corrections. @type {State | undefined} */
  let submittedState;
  /** A restored view that is not yet on screen. @type {FitInputs["restoredView"]} */
  let pendingView = null;
  /** The alignment that holds until the fit has reached its stop iteration. @type {number[]} */
  let pinnedAlignment = [];

  /** @param {State} state @param {Omit<Job, "onError">} fields */
  function submitJob(state, fields) {
    /** @type {Job} */
    const job = {
      ...fields,
      onTransposed: (options) => job === latestJob && store.updateState(changeReadOptions(state, options), "data"),
      onError: (message, isTableRefused) => job === latestJob && revertState(state, message, isTableRefused),
    };
    latestJob = job;
    tasks.setPending(client, true);
    client.submit(job);
    return job;
  }

  /**
   * Returns to the state of the last result.
   * @param {State} failedState
   * @param {string} message
   * @param {boolean} [isTableRefused] Other read options may help, so the import view takes over the file.
   */
  function revertState(failedState, message, isTableRefused) {
    const validState = store.result.peek()?.state ?? INITIAL_STATE;
    batch(() => {
      // An unchanged state triggers no further job.
      if (failedState === validState) tasks.setPending(client, false);
      store.replaceState(validState);
      if (isTableRefused) return store.importView.openRefused(failedState, message);
      uploadTracker.discardRejectedFiles(failedState);
      store.errors.show(message);
    });
  }

  /** Reads an upload under its new read options, and migrates `state` to that table. @param {State} state */
  function submitInspection(state) {
    const job = submitJob(state, {
      topic: `${state.dataId} inspection`,
      createMessage: () => ({ kind: "inspect", request: uploadTracker.createInspectionRequest(state) }),
      onInspection(inspection) {
        if (job === latestJob) uploadTracker.applyInspection(state, inspection);
      },
    });
  }

  /** @param {FitInputs} inputs */
  function submitFit(inputs) {
    const { state } = inputs.context;
    const job = submitJob(state, {
      topic: `${state.dataId} ${state.method}`,
      createMessage: () => ({
        kind: "fit",
        request: createFitRequest(inputs, {
          uploads: store.uploads.all.peek(),
          previousResult: store.result.peek(),
          selectedRows: selection.selectedRows.peek(),
          isPlaying: store.playback.isPlaying.peek(),
          pinnedAlignment,
        }),
      }),
      onResponse(response) {
        const context = { ...inputs.context, state: copyDisplayFields(state, submittedState ?? state) };
        const result = createFitResult(response, context, store.scene.peek());
        const isAmbiguous =
          uploadTracker.isNewFile(state.dataId) && result.table.notes.some(({ severity }) => severity === "ambiguity");
        uploadTracker.recordResult(result);
        batch(() => {
          applyResult(inputs, result, job === latestJob);
          if (isAmbiguous && job === latestJob && !store.importView.session.peek()) store.importView.open();
        });
        // The batch may have submitted another job.
        if (job === latestJob) tasks.setPending(client, false);
      },
    });
  }

  /** @param {FitInputs} inputs @param {FitResult} result @param {boolean} isLatest False if a newer job is queued. */
  function applyResult(inputs, result, isLatest) {
    const { restoredView, pausedAlignment } = inputs;
    if (isLatest) {
      submittedState = result.state;
      store.replaceState(result.state);
      store.errors.append(describeRejections(result, restoredView !== null));
    }
    if (restoredView === pendingView) pendingView = null;
    store.showResult(result, restoredView?.viewport ?? null);
    const isRerun = result.isNewFit && pausedAlignment !== null;
    if (isRerun) pinnedAlignment = pausedAlignment;
    const startsPlayback = restoredView !== null || isRerun || (result.isNewFit && result.changeKind !== "frame");
    playback.handleResult(startsPlayback ? getPlaybackOptions(inputs, result) : null);
    if (isLatest && !store.playback.isPlaying.peek()) pinnedAlignment = [];
  }

  /** @param {number} iteration */
  function submitRequest(iteration) {
    const { state, kind, restoredView = null } = store.stateChange.peek();
    const changeKind = state === submittedState ? "frame" : kind;
    submittedState = state;
    if (changeKind !== "frame") {
      playback.cancelNextFrame();
      pendingView = restoredView;
      pinnedAlignment = restoredView?.viewport.alignment ?? [];
    }
    if (state.previousDataOptions) return submitInspection(state);
    const isPaused = !pendingView && !store.playback.isPlaying.peek();
    submitFit({
      context: { state, changeKind, lessonPosition: store.lessons.position.peek() },
      restoredView: pendingView,
      focusedRows: selection.focusedRows.peek(),
      iteration,
      pausedAlignment: isPaused ? getPausedAlignment(store.result.peek(), state, iteration) : null,
    });
  }

  /** Redraws the result on screen with the display fields of `state`, which need no request. @param {State} state */
  function applyDisplayChange(state) {
    const result = store.result.peek();
    const previousState = submittedState;
    submittedState = state;
    if (!result) return;
    const resultState = result.state === previousState ? state : copyDisplayFields(result.state, state);
    const changeKind = store.stateChange.peek().kind === "drag" ? "drag" : "display";
    store.showResult({ ...result, state: resultState, changeKind }, null);
  }

  /** The core needs the selected rows only for `SELECTION_SECTION`, which it lists if some but not all are selected. */
  const selectionKey = computed(() => {
    const rows = selection.selectedRows.value;
    if (store.scene.value?.section === SELECTION_SECTION) return rows;
    return rows !== null && rows.size !== selection.includedRows.value.size;
  });

  client.start(core, { onStage: tasks.setStage, onRestart: () => playback.seekTo(playback.getIteration()) });

  /** @type {Record<string, unknown>} */
  let previousTriggers = {};
  effect(() => {
    const target = store.playback.target.value;
    const triggers = { target, focusedRows: selection.focusedRows.value, selectionKey: selectionKey.value };
    const hasNewTrigger = Object.entries(triggers).some(([name, value]) => value !== previousTriggers[name]);
    // Only the timeline moves a fit. Any other change leaves it at its iteration.
    const iteration = target === previousTriggers.target ? playback.getIteration() : target.iteration;
    previousTriggers = triggers;
    const state = store.state.value;
    untracked(() => {
      if (!hasNewTrigger && isDisplayChange(submittedState, store.stateChange.peek())) applyDisplayChange(state);
      // The worker's own corrections need no new request.
      else if (state !== submittedState || hasNewTrigger) submitRequest(iteration);
    });
  });
}
