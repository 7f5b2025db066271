// The point that one plot has hovered. Its tooltip closes once the point moves, disappears or the user presses elsewhere.
import { locateTarget } from "../../render/scatter/picking.js";

/**
 * @typedef {import("../../render/scatter/picking.js").PickTarget} PickTarget
 * @typedef {ReturnType<typeof createPlotHover>} PlotHover
 */

/** In pixels. A point that moves less keeps its tooltip. */
const MOVE_TOLERANCE = 2;
/** A click can change a caption, and so resize the plot. During this many frames the tooltip shifts with it. */
const CLICK_SETTLING_FRAME_COUNT = 3;

/**
 * @param {import("./scatter-plot.js").ScatterPlot} plot
 * @param {import("../../store/index.js").Store} store
 */
export function createPlotHover({ element, frame }, { selection }) {
  /** The hover that this plot set last. @type {import("../../store/selection.js").Hover | null} */
  let ownHover = null;
  let animationFrameId = 0;

  /** Returns the position of `target` in client pixels, or null if the plot does not show it. @param {PickTarget} target */
  function getClientPosition(target) {
    const currentFrame = frame.peek();
    const position = currentFrame && locateTarget(currentFrame, target);
    if (!position) return null;
    const [x, y] = position;
    const { left, top, width, height } = element.getBoundingClientRect();
    return x > 0 && x < width && y > 0 && y < height ? [left + x, top + y] : null;
  }

  /** Leaves a hover that another component has set since. */
  function hide() {
    cancelAnimationFrame(animationFrameId);
    document.removeEventListener("pointerdown", handlePress, true);
    if (selection.hover.peek() === ownHover) selection.setHover(null);
  }

  /** @param {PointerEvent} event */
  function handlePress(event) {
    if (event.pointerType !== "mouse" || !event.composedPath().includes(element)) hide();
  }

  /**
   * @param {PickTarget | null} target Null, or a point that is out of view, hides the tooltip.
   * @param {number} [settlingFrameCount] For this many frames, the tooltip follows the point instead of closing.
   */
  function show(target, settlingFrameCount = 0) {
    const tooltipPosition = target && getClientPosition(target);
    if (!target || !tooltipPosition) return hide();
    cancelAnimationFrame(animationFrameId);
    ownHover = { ...target, tooltipPosition };
    selection.setHover(ownHover);
    document.addEventListener("pointerdown", handlePress, true);
    // No event reports every way in which an element can move, so the position is compared at each frame.
    animationFrameId = requestAnimationFrame(function checkPosition() {
      const position = selection.hover.peek() === ownHover ? getClientPosition(target) : null;
      if (!position) hide();
      else if (settlingFrameCount > 0) show(target, settlingFrameCount - 1);
      else if (position.some((value, axis) => Math.abs(value - tooltipPosition[axis]) > MOVE_TOLERANCE)) hide();
      else animationFrameId = requestAnimationFrame(checkPosition);
    });
  }

  return {
    /** @param {PickTarget} target */
    isVisible: (target) => getClientPosition(target) !== null,
    /** @param {PickTarget | null} target */
    show: (target) => show(target),
    /** @param {PickTarget | null} target */
    showAfterClick: (target) => show(target, CLICK_SETTLING_FRAME_COUNT),
    hide,
  };
}
