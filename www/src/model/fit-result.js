// The worker's response together with the state that it was computed for. Components render from this.
import { selectDefaultMethod } from "../lib/default-method.js";
import { formatCount, truncateText } from "../lib/format.js";
import { haveEqualEntries } from "../lib/objects.js";
import { isUploadId } from "./state.js";

/**
 * @typedef {import("./state.js").State} State
 * @typedef {import("../lib/fit-types.js").FitResponse} FitResponse
 *
 * @typedef {object} FitContext
 * @property {State} state
 * @property {import("./state.js").ChangeKind | "frame" | "display"} changeKind "frame" if only the iteration or
 *   the selection changed, and "display" if only a display field did.
 * @property {import("./lesson.js").LessonPosition | null} lessonPosition
 *
 * @typedef {FitResponse & FitContext} FitResult
 */

const MAX_FIELD_LIST_LENGTH = 300;

/**
 * `context.state` keeps its identity unless the worker corrected it or selected the method.
 * @param {FitResponse} response
 * @param {FitContext} context Of the request.
 * @param {import("eigenlens").Scene | null} previousScene
 * @returns {FitResult}
 */
export function createFitResult(response, context, previousScene) {
  const { method, corrections } = response;
  // A link does not say who chose its method, but any other than the table's default was the user's choice.
  const preferredMethod = method === selectDefaultMethod(response.methods) ? context.state.preferredMethod : method;
  const isUnchanged =
    method === context.state.method &&
    preferredMethod === context.state.preferredMethod &&
    Object.keys(corrections).length === 0;
  const state = isUnchanged ? context.state : { ...context.state, ...corrections, method, preferredMethod };
  let { scene } = response.snapshot;
  // An intermediate frame has no diagnostics, so the previous ones stay on screen.
  if (scene?.cards.length === 0) {
    const { cards = [], requestedDiagnostics = [] } = previousScene ?? {};
    scene = { ...scene, cards, requestedDiagnostics };
  }
  const colorValues = scene?.distortion ?? response.colorValues;
  return { ...response, ...context, state, snapshot: { ...response.snapshot, scene }, colorValues };
}

/** True if `result` is of another table or method than `state`. @param {FitResult} result @param {State} state */
export function isResultStale(result, { dataId, dataOptions, method }) {
  const isReread = isUploadId(dataId) && !haveEqualEntries(result.state.dataOptions, dataOptions);
  return result.state.dataId !== dataId || result.state.method !== method || isReread;
}

/**
 * Returns a key that changes whenever the camera of `space` must be reset.
 * @param {FitResult | null} result
 * @param {import("eigenlens").Space} space
 */
export function getCameraKey(result, space) {
  if (!result) return "";
  const { state, method, snapshot } = result;
  if (space === "input") return `${state.dataId} ${snapshot.input?.axes.length}`;
  return `${state.dataId} ${method} ${snapshot.scene?.projection.axes.length}`;
}

/** "150 rows, 4 features". @param {FitResponse} response */
export function describeTableSize({ table }) {
  const { rows: rowCount, columns } = table.summary;
  if (table.kind === "distances") return `Distances between ${formatCount(rowCount, "row")}`;
  if (table.kind === "similarities") return `Similarities between ${formatCount(rowCount, "row")}`;
  if (table.kind === "documents") return formatCount(rowCount, "text");
  const featureCount = columns.filter(({ role }) => role === "feature").length;
  return `${formatCount(rowCount, "row")}, ${formatCount(featureCount, "feature")}`;
}

/**
 * Returns a message about the fields that the worker removed, or "".
 * @param {FitResponse} response
 * @param {boolean} isRestored True for a link, a project or a lesson step.
 */
export function describeRejections({ rejectedFields, snapshot }, isRestored) {
  if (isRestored && rejectedFields.length > 0) {
    const fieldList = truncateText(rejectedFields.join(", "), MAX_FIELD_LIST_LENGTH);
    return `Opened without these unknown or invalid fields: ${fieldList}.`;
  }
  const labels = snapshot.params.filter(({ name }) => rejectedFields.includes(name)).map(({ label }) => `“${label}”`);
  if (labels.length === 0) return "";
  return `Reset to the default, since the value does not fit this table: ${labels.join(", ")}.`;
}
