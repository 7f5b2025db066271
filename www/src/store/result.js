// The fit result on screen, and the cameras through which it is plotted.
import { batch, computed } from "@preact/signals-core";
import { DEFAULT_CAMERA } from "../lib/camera.js";
import { getIncludedRows } from "../model/exclusion.js";
import { getCameraKey, isResultStale } from "../model/fit-result.js";
import { SPACES } from "../model/state.js";
import { resolveSelectedRows } from "../model/viewport.js";
import { createSignal } from "./signals.js";

/**
 * @typedef {import("../model/fit-result.js").FitResult} FitResult
 * @typedef {import("../model/viewport.js").Viewport} Viewport
 * @typedef {ReturnType<typeof createResultSlice>} ResultSlice
 */

/**
 * @param {object} store
 * @param {import("./state.js").StateSlice["state"]} store.state
 * @param {import("./selection.js").SelectionSlice} store.selection
 * @param {import("./uploads.js").UploadsSlice} store.uploads
 */
export function createResultSlice({ state, selection, uploads }) {
  const [result, setResult] = createSignal(/** @type {FitResult | null} */ (null));
  const [inputCamera, setInputCamera] = createSignal(DEFAULT_CAMERA);
  const [projectionCamera, setProjectionCamera] = createSignal(DEFAULT_CAMERA);

  /** @param {import("eigenlens").Space} space @param {import("../lib/camera.js").Camera} camera */
  const setCamera = (space, camera) => (space === "input" ? setInputCamera(camera) : setProjectionCamera(camera));

  /** @param {Viewport} viewport @param {number} rowCount */
  function applyViewport(viewport, rowCount) {
    selection.clear();
    for (const space of SPACES) setCamera(space, viewport.cameras[space]);
    selection.setFocusedRows(viewport.focusedRows);
    selection.setSelectedRows(resolveSelectedRows(viewport, rowCount));
  }

  /** Resets the selection and the cameras that do not apply to `next`. @param {FitResult} next */
  function resetStaleViewport(next) {
    const previous = result.peek();
    if (previous?.state.dataId !== next.state.dataId || next.changeKind === "data") selection.clear();
    for (const space of SPACES) {
      if (getCameraKey(previous, space) !== getCameraKey(next, space)) setCamera(space, DEFAULT_CAMERA);
    }
  }

  return {
    /** The most recent result, or null until the first one. */
    result,
    scene: computed(() => result.value?.snapshot.scene ?? null),
    /** Changes once the result of another data set is on screen. */
    resultDataId: computed(() => result.value?.state.dataId),
    cameras: { input: inputCamera, projection: projectionCamera },
    /** True while the result is of another data set than the state's. */
    isDataStale: computed(() => result.value !== null && result.value.state.dataId !== state.value.dataId),
    /** True while the result is of another table or method than the state's, so that its controls do not apply. */
    isResultStale: computed(() => result.value !== null && isResultStale(result.value, state.value)),
    isColoredByDistortion: computed(() => Boolean(result.value?.snapshot.scene?.distortion)),
    setCamera,
    /** @param {FitResult} next @param {Viewport | null} restoredViewport */
    showResult(next, restoredViewport) {
      batch(() => {
        selection.setIncludedRows(getIncludedRows(next));
        if (restoredViewport) applyViewport(restoredViewport, next.table.summary.rows);
        else resetStaleViewport(next);
        setResult(next);
      });
    },
    /** Returns the name of the upload or the built-in data set. @param {FitResult} fitResult */
    getDataName({ state: { dataId }, datasets }) {
      return (uploads.find(dataId) ?? datasets.find(({ id }) => id === dataId))?.name ?? "";
    },
  };
}
