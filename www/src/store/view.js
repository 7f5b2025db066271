// Captures the view on screen, and opens a stored one.
import { computed } from "@preact/signals-core";
import { getUploadIds } from "../model/state.js";
import { INITIAL_VIEW } from "../model/view-state.js";
import { captureScene, mirrorAlignment } from "../model/viewport.js";

/**
 * @typedef {import("../model/view-state.js").ViewState} ViewState
 * @typedef {ReturnType<typeof createViewSlice>} ViewSlice
 */

/**
 * @param {import("./state.js").StateSlice & import("./result.js").ResultSlice & {
 *   errors: import("./errors.js").ErrorsSlice,
 *   playback: import("./playback.js").PlaybackSlice,
 *   selection: import("./selection.js").SelectionSlice,
 *   uploads: import("./uploads.js").UploadsSlice,
 * }} store
 */
export function createViewSlice({ result, scene, cameras, restoreView, errors, playback, selection, uploads }) {
  /** @type {import("@preact/signals-core").ReadonlySignal<ViewState | null>} */
  const currentView = computed(() => {
    if (!result.value) return null;
    const selectedRows = selection.selectedRows.value;
    const viewport = {
      cameras: { input: cameras.input.value, projection: cameras.projection.value },
      ...captureScene(scene.value, playback.isPlaying.value),
      focusedRows: selection.focusedRows.value,
      selectedRows: selectedRows?.size ? selectedRows : null,
    };
    return { state: result.value.state, viewport };
  });

  return {
    /** The view on screen, or null until the first result. */
    currentView,
    /** Restores `view`, or the initial view with an error if one of its uploads is missing. @param {ViewState} view */
    openView(view) {
      if (getUploadIds(view.state).every(uploads.find)) return restoreView(view);
      restoreView(INITIAL_VIEW);
      errors.show("This link was made with a file of your own, which a link never holds. Open the file again.");
    },
    /** Mirrors the projection along one of its plotted axes. @param {number} axisIndex */
    flipAxis(axisIndex) {
      const view = currentView.peek();
      const currentScene = scene.peek();
      if (!view || !currentScene) return;
      const alignment = mirrorAlignment(currentScene.alignment, currentScene.projection.axes.length, axisIndex);
      restoreView({ ...view, viewport: { ...view.viewport, alignment } });
    },
  };
}
