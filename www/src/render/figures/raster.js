// Rasterizes a figure's SVG.
import { createCanvas, getContext2d } from "../canvas.js";
import { serializeSvg } from "./svg.js";

export const MM_PER_INCH = 25.4;
/** Every browser supports a canvas within these limits. */
const MAX_CANVAS_SIDE = 16_000;
const MAX_CANVAS_AREA = 1e8;

/** @param {Element} svg A result of `createFigureSvg`. */
export const getPhysicalSize = (svg) => ({
  widthMm: Number.parseFloat(svg.getAttribute("width") ?? ""),
  heightMm: Number.parseFloat(svg.getAttribute("height") ?? ""),
});

/**
 * Returns a canvas with `svg` on a white background.
 * @param {Element} svg
 * @param {number} dpi
 * @throws {Error} If the canvas would exceed the browsers' limits.
 */
export async function rasterizeSvg(svg, dpi) {
  const { widthMm, heightMm } = getPhysicalSize(svg);
  const width = Math.round((widthMm / MM_PER_INCH) * dpi);
  const height = Math.round((heightMm / MM_PER_INCH) * dpi);
  if (Math.max(width, height) > MAX_CANVAS_SIDE || width * height > MAX_CANVAS_AREA)
    throw new Error(`${width} × ${height} pixels is more than a browser can draw. Lower the size or the resolution.`);
  const image = new Image();
  image.src = URL.createObjectURL(serializeSvg(svg));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = createCanvas(width, height);
  const context = getContext2d(canvas);
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0, width, height);
  return canvas;
}
