// Helpers for 2D canvases.

/** @param {number} width In device pixels. @param {number} height */
export const createCanvas = (width, height) => Object.assign(document.createElement("canvas"), { width, height });

/** @param {HTMLCanvasElement} canvas */
export const getContext2d = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/**
 * Gives `canvas` one pixel per device pixel. Setting a canvas's size reallocates it, so an equal size is not set.
 * @param {HTMLCanvasElement} canvas
 * @param {number} cssWidth
 * @param {number} cssHeight
 */
export function resizeCanvas(canvas, cssWidth, cssHeight) {
  const width = Math.max(1, Math.round(cssWidth * devicePixelRatio));
  const height = Math.max(1, Math.round(cssHeight * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

/** @param {number[][][]} rings Closed polygons, each a list of [x, y]. */
export const createRingsPath = (rings) => new Path2D(rings.map((ring) => `M${ring.join("L")}Z`).join(""));
