// Builds the worker's requests from the state.
import { getDiagnosticIds, getStep } from "./lesson.js";
import { END_ITERATION } from "./playback.js";
import { DISTORTION_COLOR } from "./state.js";
import { findReading } from "./stored-readings.js";
import { findUpload } from "./upload.js";

/**
 * @typedef {import("./fit-result.js").FitResult} FitResult
 * @typedef {import("./state.js").State} State
 * @typedef {import("./upload.js").Upload} Upload
 * @typedef {import("../lib/fit-types.js").FitRequest} FitRequest
 *
 * @typedef {object} FitInputs What is fixed when a request is submitted.
 * @property {import("./fit-result.js").FitContext} context
 * @property {import("./view-state.js").ViewState | null} restoredView A restored view that is not yet on screen.
 * @property {number[]} focusedRows
 * @property {number} iteration
 * @property {number[] | null} pausedAlignment See `getPausedAlignment`.
 *
 * @typedef {object} SendTimeInputs What is read when the request is sent, which may be after another response.
 * @property {Upload[]} uploads
 * @property {FitResult | null} previousResult
 * @property {Iterable<number> | null} selectedRows
 * @property {boolean} isPlaying
 * @property {number[]} pinnedAlignment If it is empty, the embedding is aligned with the previous one.
 */

/** The fields of the state that determine the embedding. */
const EMBEDDING_FIELDS = /** @type {const} */ ([
  "dataId",
  "dataOptions",
  "roles",
  "cellEdits",
  "metadataId",
  "method",
  "options",
  "axes",
]);

/** @param {Upload | undefined} upload */
const toSourceFile = (upload) => upload && { id: upload.id, name: upload.name, content: upload.content };

/** @param {State} state @param {Upload[]} uploads @returns {import("../lib/fit-types.js").DataSource} */
export const createDataSource = ({ dataId, dataOptions, roles, cellEdits, metadataId, newRowsId }, uploads) => ({
  id: dataId,
  options: dataOptions,
  reading: findReading(findUpload(uploads, dataId), dataOptions),
  roles,
  cellEdits,
  file: toSourceFile(findUpload(uploads, dataId)),
  metadata: toSourceFile(findUpload(uploads, metadataId)),
  newRows: toSourceFile(findUpload(uploads, newRowsId)),
});

/**
 * Returns the alignment of `result` if `state` and `iteration` request the same embedding again, and otherwise null.
 * @param {FitResult | null} result Of a fit that is not playing.
 * @param {State} state
 * @param {number} iteration
 */
export function getPausedAlignment(result, state, iteration) {
  const scene = result?.snapshot.scene;
  if (!result || !scene || iteration !== (scene.progress?.iteration ?? 0)) return null;
  return EMBEDDING_FIELDS.every((field) => result.state[field] === state[field]) ? scene.alignment : null;
}

/**
 * Returns the iteration at which the fit must pause, or null if it may play. A view that was saved while paused opens
 * paused, and a paused fit stays paused even if a new worker has to run it again.
 * @param {FitInputs} inputs
 */
export function getStopIteration({ restoredView, pausedAlignment, iteration }) {
  if (!restoredView) return pausedAlignment ? iteration : null;
  const { viewport } = restoredView;
  return viewport.iteration ?? (viewport.alignment.length > 0 ? END_ITERATION : null);
}

/** @param {FitInputs} inputs */
function getNewFitIteration({ context, restoredView, iteration }) {
  if (context.changeKind === "drag") return END_ITERATION;
  return context.changeKind === "frame" && !restoredView ? iteration : 0;
}

/**
 * Returns the embedding of `result` if `state` plots the same data, method and axes.
 * @param {FitResult | null} result
 * @param {State} state
 */
function getComparableEmbedding(result, state) {
  if (!result?.snapshot.scene) return null;
  const isComparable =
    result.state.dataId === state.dataId &&
    result.method === state.method &&
    result.state.axes.join() === state.axes.join();
  return isComparable ? { rows: result.snapshot.rows, points: result.snapshot.scene.projection.points } : null;
}

/** @param {FitInputs} inputs @param {SendTimeInputs} sendTimeInputs @returns {FitRequest} */
export function createFitRequest(inputs, { uploads, previousResult, selectedRows, isPlaying, pinnedAlignment }) {
  const { context, restoredView } = inputs;
  const { state, lessonPosition } = context;
  const changeKind = restoredView ? "restore" : context.changeKind;
  const continuesPrevious = changeKind !== "data" && changeKind !== "restore";
  const stopIteration = getStopIteration(inputs);
  return {
    source: createDataSource(state, uploads),
    method: state.method,
    allowsMethodFallback: changeKind === "data",
    options: state.options,
    view: {
      inputAxes: state.inputAxes,
      circleFeatures: state.circleFeatures,
      axes: state.axes,
      section: state.section,
      overlays: state.overlays,
      angle: state.lineAngle,
      decodePosition: state.decodePosition,
      alignment: inputs.pausedAlignment ?? pinnedAlignment,
      requestedDiagnostics: lessonPosition ? getDiagnosticIds(getStep(lessonPosition)) : [],
      focusedRows: restoredView?.viewport.focusedRows ?? inputs.focusedRows,
      selectedRows: [...(selectedRows ?? [])],
      distortion: state.colorColumn === DISTORTION_COLOR,
      forComparison: false,
      isIntermediateFrame: changeKind === "frame" && isPlaying,
    },
    colorColumn: state.colorColumn,
    shapeColumn: state.shapeColumn,
    iteration: stopIteration ?? inputs.iteration,
    newFitIteration: stopIteration ?? getNewFitIteration(inputs),
    previousEmbedding: continuesPrevious ? getComparableEmbedding(previousResult, state) : null,
    repair: restoredView ? "all" : "choices",
    inheritedOptions: restoredView?.inheritedOptions,
  };
}

/**
 * @param {import("./comparison.js").ComparisonJob} job
 * @param {import("../lib/fit-types.js").DataSource} source
 * @param {boolean} needsDistortion
 * @returns {FitRequest}
 */
export const createComparisonRequest = ({ method, options, axes }, source, needsDistortion) => ({
  source,
  method,
  allowsMethodFallback: false,
  options,
  view: { forComparison: true, axes, distortion: needsDistortion },
  colorColumn: "",
  shapeColumn: null,
  iteration: END_ITERATION,
  newFitIteration: END_ITERATION,
  previousEmbedding: null,
});
