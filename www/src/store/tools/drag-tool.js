// What a drag in each plot does, if it does not move the camera.
import { computed } from "@preact/signals-core";

/**
 * @typedef {(position: number[], pixelSize: number) => void} PointerHandler Both arguments are in plot coordinates.
 *
 * @typedef {object} DragTool
 * @property {string} hint Completes the sentence "Enter ..." in the plot's description for screen readers.
 * @property {PointerHandler} press
 * @property {PointerHandler} drag
 */

/**
 * @param {import("../state.js").StateSlice & import("../result.js").ResultSlice &
 *   import("../controls.js").ControlActions} store
 * @param {import("@preact/signals-core").ReadonlySignal<DragTool | null>} drawingTool
 */
export function createDragTools({ scene, setLineAngle, updateState }, drawingTool) {
  /** @type {PointerHandler} */
  const rotateLine = ([x, y]) => setLineAngle((Math.atan2(y, x) * 180) / Math.PI);
  /** @type {PointerHandler} */
  const setDecodePosition = (decodePosition) => updateState({ decodePosition }, "drag");

  /** By `Overlay.dragTarget`. @type {Record<string, DragTool>} */
  const overlayTools = {
    angle: { hint: "turns the line", press: rotateLine, drag: rotateLine },
    place: { hint: "decodes that place", press: setDecodePosition, drag: setDecodePosition },
  };

  /** @param {import("eigenlens").Space} space */
  function findOverlayTool(space) {
    const overlays = scene.value?.overlays ?? [];
    const target = overlays.find(
      (overlay) => overlay.space === space && overlay.figure && overlay.dragTarget,
    )?.dragTarget;
    return target ? overlayTools[target] : null;
  }

  return {
    input: computed(() => findOverlayTool("input") ?? drawingTool.value),
    projection: computed(() => findOverlayTool("projection")),
  };
}
