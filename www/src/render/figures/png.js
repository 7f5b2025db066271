// Encodes a figure as a PNG.
import { buf as crc32 } from "crc-32";
import { rasterizeSvg } from "./raster.js";

/** The length of a PNG's signature and IHDR chunk. */
const HEADER_BYTE_COUNT = 33;
const METERS_PER_INCH = 0.0254;
const UNIT_METER = 1;

/** Returns a pHYs chunk: data length, type, pixels per unit in x and y, unit, and CRC. @param {number} dpi */
function createResolutionChunk(dpi) {
  const pixelsPerMeter = Math.round(dpi / METERS_PER_INCH);
  const chunk = new Uint8Array(21);
  const view = new DataView(chunk.buffer);
  view.setUint32(0, 9);
  new TextEncoder().encodeInto("pHYs", chunk.subarray(4));
  view.setUint32(8, pixelsPerMeter);
  view.setUint32(12, pixelsPerMeter);
  view.setUint8(16, UNIT_METER);
  view.setInt32(17, crc32(chunk.subarray(4, 17)));
  return chunk;
}

/**
 * The file records `dpi`, so that a document inserts it at its physical size.
 * @param {Element} svg
 * @param {number} dpi
 */
export async function encodePng(svg, dpi) {
  const canvas = await rasterizeSvg(svg, dpi);
  /** @type {Blob | null} */
  const png = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error("There is not enough memory for this picture. Lower the size or the resolution.");
  const parts = [png.slice(0, HEADER_BYTE_COUNT), createResolutionChunk(dpi), png.slice(HEADER_BYTE_COUNT)];
  return new Blob(parts, { type: "image/png" });
}
