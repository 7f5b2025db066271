// Keyboard input on a scatter plot: moving the camera, stepping through the points, and a cursor for the drag tools.
import { signal } from "@preact/signals-core";
import { zoomCamera } from "../../lib/camera.js";
import { findAdjacentTarget } from "../../render/scatter/picking.js";

/** @typedef {import("../../render/scatter/picking.js").PickTarget} PickTarget */

/** In pixels. */
const STEP_LENGTH = 12;
/** @type {Record<string, number[] | undefined>} */
const OFFSET_BY_KEY = {
  ArrowLeft: [-STEP_LENGTH, 0],
  ArrowRight: [STEP_LENGTH, 0],
  ArrowUp: [0, -STEP_LENGTH],
  ArrowDown: [0, STEP_LENGTH],
};
const ZOOM_FACTOR = 1.25;

/** For screen readers. @param {import("../../store/tools/drag-tool.js").DragTool | null} dragTool */
export const describeKeys = (dragTool) =>
  dragTool
    ? `Arrow keys move a cursor, Enter ${dragTool.hint}, and Shift with an arrow key drags.`
    : "Arrow keys move the view, plus and minus zoom, N and P step through the points, and Enter chooses one.";

/**
 * Returns a signal of the keyboard cursor's position in pixels, which is null while the cursor is hidden.
 * @param {import("./scatter-plot.js").ScatterPlot} plot
 * @param {import("../../store/index.js").Store} store
 * @param {import("./actions.js").PlotActions} actions
 * @param {import("./hover.js").PlotHover} hover
 */
export function addKeyboardInput({ element, frame, updateCamera }, { selection }, actions, hover) {
  const cursorPosition = signal(/** @type {number[] | null} */ (null));
  let isDragging = false;
  /** @type {PickTarget | null} */
  let steppedTarget = null;

  /** Continues from the hovered point, or else from the last one that it reached. @param {1 | -1} direction */
  function hoverAdjacentPoint(direction) {
    const currentFrame = frame.peek();
    steppedTarget =
      currentFrame &&
      findAdjacentTarget(currentFrame, selection.hover.peek() ?? steppedTarget, direction, hover.isVisible);
    hover.show(steppedTarget);
  }

  /** @param {PickTarget} target @param {boolean} keepsPrevious */
  function chooseTarget(target, keepsPrevious) {
    hover.showAfterClick(target);
    if (!target.isNewRow) actions.focusRow(target.row, keepsPrevious);
  }

  function clearHover() {
    steppedTarget = null;
    hover.hide();
  }

  /** The cursor starts at the center. Returns its old and its new position. @param {number[]} offset */
  function moveCursor(offset) {
    const size = [element.clientWidth, element.clientHeight];
    const start = cursorPosition.peek() ?? size.map((length) => length / 2);
    const end = start.map((coordinate, axis) => Math.max(0, Math.min(size[axis], coordinate + offset[axis])));
    cursorPosition.value = end;
    return { start, end };
  }

  function pressAtCursor() {
    actions.applyDragTool("press", moveCursor([0, 0]).start);
    isDragging = false;
  }

  /** @param {number[]} offset @param {boolean} shouldDrag */
  function stepCursor(offset, shouldDrag) {
    const { start, end } = moveCursor(offset);
    if (shouldDrag && !isDragging) actions.applyDragTool("press", start);
    isDragging = shouldDrag;
    if (isDragging) actions.applyDragTool("drag", end);
  }

  /** Returns whether `key` has a function. @param {KeyboardEvent} event */
  function handleKey({ key, shiftKey }) {
    const offset = OFFSET_BY_KEY[key];
    const hoveredTarget = selection.hover.peek();
    if (offset && actions.hasDragTool()) stepCursor(offset, shiftKey);
    else if (offset) actions.moveCamera(offset[0], offset[1], shiftKey);
    else if (key === "Enter" && actions.hasDragTool()) pressAtCursor();
    else if (key === "Enter" && hoveredTarget) chooseTarget(hoveredTarget, shiftKey);
    else if (key === "+" || key === "=") updateCamera((camera) => zoomCamera(camera, ZOOM_FACTOR));
    else if (key === "-") updateCamera((camera) => zoomCamera(camera, 1 / ZOOM_FACTOR));
    else if (key === "0") actions.resetCamera();
    else if (key.toLowerCase() === "n") hoverAdjacentPoint(1);
    else if (key.toLowerCase() === "p") hoverAdjacentPoint(-1);
    else if (key === "Escape") {
      selection.setSelectedRows(null);
      clearHover();
      // The pointer may rest on a point of another plot.
      selection.setHover(null);
    } else return false;
    return true;
  }

  element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (handleKey(event)) event.preventDefault();
  });
  element.addEventListener("blur", () => {
    cursorPosition.value = null;
    clearHover();
  });
  return cursorPosition;
}
