// Connects a `ScatterCanvas` to the signals that it draws from.
import { signal, untracked } from "@preact/signals-core";
import { DEFAULT_CAMERA } from "../../lib/camera.js";
import { ScatterCanvas } from "../../render/scatter/scatter-canvas.js";
import { createWebglRenderer } from "../../render/scatter/webgl-renderer.js";

/**
 * @typedef {import("../../lib/camera.js").Camera} Camera
 * @typedef {import("../../render/plot-style.js").PlotStyle} PlotStyle
 * @typedef {import("../context.js").UiContext} UiContext
 * @typedef {ReturnType<typeof createScatterPlot>} ScatterPlot
 */

/** `?painter=webgl` or `?painter=pixels` overrides the choice by hardware. */
function createGpuRenderer() {
  const requestedRenderer = new URLSearchParams(location.search).get("painter");
  if (requestedRenderer === "pixels") return null;
  return createWebglRenderer({ allowsEmulation: requestedRenderer === "webgl" });
}

/**
 * @param {UiContext} context
 * @param {object} options
 * @param {import("eigenlens").Space} [options.space] The plot shares that space's camera. Without it, it has its own.
 * @param {boolean} [options.isCompact] Omits the axes' text.
 * @param {import("@preact/signals-core").ReadonlySignal<PlotStyle>} [options.style] By default, the page's.
 */
export function createScatterPlot(
  { store, plotStyle, highlightedRows },
  { space, isCompact = false, style = plotStyle },
) {
  const localCamera = signal(DEFAULT_CAMERA);
  const camera = space ? store.cameras[space] : localCamera;
  const frame = signal(/** @type {import("../../render/scatter/types.js").PlotFrame | null} */ (null));
  const reducedMotionQuery = matchMedia("(prefers-reduced-motion: reduce)");
  /** @type {ScatterCanvas} */
  const canvas = new ScatterCanvas({
    isCompact,
    // Browsers limit the number of WebGL contexts, so compact plots use none.
    gpuRenderer: isCompact ? null : createGpuRenderer(),
    getOptions: () => ({ camera: camera.peek(), style: style.peek(), highlightedRows: highlightedRows.peek() }),
    onDraw(nextFrame) {
      frame.value = nextFrame;
    },
    onPendingChange: (isPending) => store.tasks.setPending(canvas, isPending),
  });
  const subscriptions = [
    ...[camera, style, store.selection.previewRows].map((input) => input.subscribe(() => canvas.requestRedraw())),
    store.selection.selectedRows.subscribe(() => canvas.requestUrgentRedraw()),
  ];

  return {
    element: canvas.element,
    /** What is on screen, or null. */
    frame,
    /** @param {(camera: Camera) => Camera} update */
    updateCamera(update) {
      const nextCamera = update(camera.peek());
      if (space) store.setCamera(space, nextCamera);
      else localCamera.value = nextCamera;
    },
    /** @param {import("../../render/scatter/types.js").PlotContent | null} content */
    setContent(content, { animates = false } = {}) {
      untracked(() => canvas.setContent(content, { animates: animates && !reducedMotionQuery.matches }));
    },
    dispose() {
      for (const unsubscribe of subscriptions) unsubscribe();
      canvas.dispose();
    },
  };
}
