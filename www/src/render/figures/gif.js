// Encodes a sequence of figures as an animated GIF, which every presentation program plays.
import { applyPalette, GIFEncoder, quantize } from "gifenc";
import { getContext2d } from "../canvas.js";
import { getPhysicalSize, MM_PER_INCH, rasterizeSvg } from "./raster.js";

const LONG_SIDE_PIXELS = 960;
const PALETTE_SIZE = 256;

/** All frames must have the same size. */
export function createGifWriter() {
  const encoder = GIFEncoder();
  return {
    /** @param {Element} svg @param {number} durationMs */
    async addFrame(svg, durationMs) {
      const { widthMm, heightMm } = getPhysicalSize(svg);
      const canvas = await rasterizeSvg(svg, (MM_PER_INCH * LONG_SIDE_PIXELS) / Math.max(widthMm, heightMm));
      const { data, width, height } = getContext2d(canvas).getImageData(0, 0, canvas.width, canvas.height);
      const palette = quantize(data, PALETTE_SIZE);
      encoder.writeFrame(applyPalette(data, palette), width, height, { palette, delay: durationMs });
    },
    finish() {
      encoder.finish();
      return new Blob([encoder.bytes()], { type: "image/gif" });
    },
  };
}
