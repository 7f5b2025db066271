// Mouse and touch input on a scatter plot: orbit, pan, zoom, hover, click, lasso and the drag tools.
import { signal } from "@preact/signals-core";
import { RowSet } from "../../lib/row-set.js";
import { findNearestTarget, findRowsInPolygon } from "../../render/scatter/picking.js";

/** In pixels. A press that moves less is a click. */
const DRAG_THRESHOLD = 4;
/** In pixels: how far outside its radius a point is still hit. */
const MOUSE_HIT_MARGIN = 7;
const TOUCH_HIT_MARGIN = 16;
/** The logarithm of the zoom factor per unit of a wheel event's `deltaY`. */
const ZOOM_RATE_PER_PIXEL = 0.002;
const ZOOM_RATE_PER_LINE = 0.05;

/** @param {number[]} a @param {number[]} b */
const getDistance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * Returns a signal of the lasso's vertices in pixels, which is null while no lasso is being drawn.
 * @param {import("./scatter-plot.js").ScatterPlot} plot
 * @param {import("../context.js").UiContext} context
 * @param {import("./actions.js").PlotActions} actions
 * @param {import("./hover.js").PlotHover} hover
 * @param {() => void} [onClick] Replaces focusing the clicked point.
 */
export function addPointerInput({ element, frame }, { store: { selection }, isLassoActive }, actions, hover, onClick) {
  const lassoVertices = signal(/** @type {number[][] | null} */ (null));
  /** The last position of each pressed pointer, by its id. @type {Map<number, number[]>} */
  const pressedPointers = new Map();
  let dragDistance = 0;
  let isUsingDragTool = false;

  /** @param {MouseEvent} event */
  function getPosition(event) {
    const { left, top } = element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** @param {PointerEvent} event */
  function findTargetAtPointer(event) {
    const currentFrame = frame.peek();
    const hitMargin = event.pointerType === "touch" ? TOUCH_HIT_MARGIN : MOUSE_HIT_MARGIN;
    return currentFrame && findNearestTarget(currentFrame, getPosition(event), hitMargin);
  }

  /** @param {PointerEvent} event */
  function handlePointerDown(event) {
    const position = getPosition(event);
    element.setPointerCapture(event.pointerId);
    pressedPointers.set(event.pointerId, position);
    const isOnlyPointer = pressedPointers.size === 1;
    dragDistance = isOnlyPointer ? 0 : Infinity;
    const startsLasso = isOnlyPointer && (isLassoActive.peek() || event.shiftKey);
    lassoVertices.value = startsLasso ? [position] : null;
    const isUnmodifiedPress = isOnlyPointer && !startsLasso && event.button === 0 && !event.ctrlKey && !event.metaKey;
    // In 3D a drag orbits the camera, so the drag tool gets only clicks.
    isUsingDragTool = isUnmodifiedPress && actions.hasDragTool() && frame.peek()?.transform.dims !== 3;
    if (isUsingDragTool) actions.applyDragTool("press", position);
  }

  /** @param {PointerEvent} event @param {number[]} previousPosition */
  function handleDrag(event, previousPosition) {
    const position = getPosition(event);
    const dx = position[0] - previousPosition[0];
    const dy = position[1] - previousPosition[1];
    const distance = Math.hypot(dx, dy);
    const vertices = lassoVertices.peek();
    if (vertices && distance < DRAG_THRESHOLD) return;
    pressedPointers.set(event.pointerId, position);
    dragDistance += distance;
    hover.hide();
    const pinchAnchor = [...pressedPointers].find(([id]) => id !== event.pointerId)?.[1];
    if (pinchAnchor) {
      const zoomFactor = getDistance(position, pinchAnchor) / (getDistance(previousPosition, pinchAnchor) || 1);
      actions.moveCamera(dx / 2, dy / 2, true);
      actions.zoomAtPosition(zoomFactor, pinchAnchor);
    } else if (vertices) lassoVertices.value = [...vertices, position];
    else if (isUsingDragTool) actions.applyDragTool("drag", position);
    else actions.moveCamera(dx, dy, event.buttons > 1 || event.ctrlKey || event.metaKey);
  }

  /** @param {PointerEvent} event @param {boolean} startedLasso */
  function handleClick(event, startedLasso) {
    if (onClick) return onClick();
    if (actions.hasDragTool() && !startedLasso && event.button === 0)
      return actions.applyDragTool("press", getPosition(event));
    const target = findTargetAtPointer(event);
    hover.showAfterClick(target);
    if (target?.isNewRow) return;
    if (target) return actions.focusRow(target.row, event.shiftKey);
    selection.setSelectedRows(null);
    // A new empty array would trigger a request.
    if (selection.focusedRows.peek().length > 0) selection.setFocusedRows([]);
  }

  /** @param {number[][]} polygon */
  function selectRowsInLasso(polygon) {
    const currentFrame = frame.peek();
    if (!currentFrame) return;
    const rows = findRowsInPolygon(currentFrame.screenPoints, currentFrame.content.rows, polygon);
    selection.setSelectedRows(rows.length > 0 ? new RowSet(rows) : null);
  }

  element.addEventListener("pointerdown", handlePointerDown);
  element.addEventListener("pointermove", (event) => {
    const previousPosition = pressedPointers.get(event.pointerId);
    if (previousPosition) handleDrag(event, previousPosition);
    else hover.show(findTargetAtPointer(event));
  });
  element.addEventListener("pointerup", (event) => {
    if (!pressedPointers.delete(event.pointerId) || isUsingDragTool) return;
    const vertices = lassoVertices.peek();
    lassoVertices.value = null;
    if (dragDistance < DRAG_THRESHOLD) handleClick(event, vertices !== null);
    else if (vertices) selectRowsInLasso(vertices);
  });
  element.addEventListener("pointercancel", (event) => {
    pressedPointers.delete(event.pointerId);
    lassoVertices.value = null;
  });
  element.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") hover.hide();
  });
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const zoomRate = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? ZOOM_RATE_PER_PIXEL : ZOOM_RATE_PER_LINE;
      actions.zoomAtPosition(Math.exp(-event.deltaY * zoomRate), getPosition(event));
    },
    { passive: false },
  );
  // The secondary button pans.
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("dblclick", () => {
    if (!actions.hasDragTool()) actions.resetCamera();
  });
  return lassoVertices;
}
