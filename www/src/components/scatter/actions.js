// The actions on a scatter plot that the pointer and the keyboard share. Positions are in pixels from its top left.
import { DEFAULT_CAMERA, orbitCamera, panCamera, unprojectPixel, zoomCamera } from "../../lib/camera.js";

/** @typedef {ReturnType<typeof createPlotActions>} PlotActions */

/**
 * @param {import("./scatter-plot.js").ScatterPlot} plot
 * @param {import("../../store/index.js").Store} store
 * @param {() => import("../../store/tools/drag-tool.js").DragTool | null} getDragTool
 */
export function createPlotActions({ frame, updateCamera }, { selection }, getDragTool) {
  const getTransform = () => frame.peek()?.transform;
  return {
    hasDragTool: () => getDragTool() !== null,
    /** @param {"press" | "drag"} phase @param {number[]} position */
    applyDragTool(phase, position) {
      const transform = getTransform();
      if (transform) getDragTool()?.[phase](unprojectPixel(transform, position), 1 / transform.scale);
    },
    /** Orbits a 3D plot unless `forcesPan`, and pans any other. @param {number} dx @param {number} dy @param {boolean} forcesPan */
    moveCamera(dx, dy, forcesPan) {
      const { dims, panUnit = 1 } = getTransform() ?? {};
      updateCamera((camera) =>
        dims === 3 && !forcesPan ? orbitCamera(camera, dx, dy) : panCamera(camera, dx / panUnit, dy / panUnit),
      );
    },
    /** @param {number} factor @param {number[]} position Stays fixed on screen. */
    zoomAtPosition(factor, [x, y]) {
      const transform = getTransform();
      if (!transform) return;
      const { area, panUnit } = transform;
      const offsetX = (x - (area.left + area.right) / 2) / panUnit;
      const offsetY = (y - (area.top + area.bottom) / 2) / panUnit;
      updateCamera((camera) => zoomCamera(camera, factor, offsetX, offsetY));
    },
    resetCamera: () => updateCamera(() => DEFAULT_CAMERA),
    /** @param {number} row @param {boolean} keepsPrevious Keeps the most recently focused row, which makes a pair. */
    focusRow(row, keepsPrevious) {
      const previousRows = keepsPrevious ? selection.focusedRows.peek().slice(-1) : [];
      selection.setFocusedRows([...previousRows, row]);
    },
  };
}
