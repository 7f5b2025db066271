// Draws points by blending sprites into a pixel array. Without a GPU, this is many times faster than WebGL or canvas calls.
import { range } from "d3";
import { createCanvas, getContext2d } from "../canvas.js";
import { CIRCLE_SYMBOL, getSymbolPath, SYMBOL_COUNT } from "../symbol-scale.js";

/** Subpixel positions per axis. They keep small points from snapping to the pixel grid. */
const SUBPIXEL_COUNT = 4;
/** The largest distance of any symbol's vertex from its center, in radii. */
const MAX_SYMBOL_EXTENT = 1.9;
/** Out of 255. A sprite omits the pixels whose coverage is at most this. */
const COVERAGE_THRESHOLD = 20;

/**
 * Rasterizes a symbol once for each subpixel position. A sprite lists pairs of a pixel's offset from the center and
 * its coverage, from 0 to 256.
 * @param {CanvasRenderingContext2D} context A scratch canvas.
 * @param {number} symbolIndex
 * @param {number} radius
 * @param {number} stride The width of the image that the offsets refer to.
 */
function createSprites(context, symbolIndex, radius, stride) {
  const path = new Path2D(getSymbolPath(symbolIndex, radius));
  const halfSide = Math.ceil(MAX_SYMBOL_EXTENT * radius) + 1;
  const side = 2 * halfSide + 1;
  const spriteCount = SUBPIXEL_COUNT * SUBPIXEL_COUNT;
  Object.assign(context.canvas, { width: side, height: side * spriteCount });
  return range(spriteCount).map((spriteIndex) => {
    const centerX = halfSide + ((spriteIndex % SUBPIXEL_COUNT) + 0.5) / SUBPIXEL_COUNT;
    const centerY = halfSide + (Math.floor(spriteIndex / SUBPIXEL_COUNT) + 0.5) / SUBPIXEL_COUNT;
    const top = spriteIndex * side;
    context.setTransform(1, 0, 0, 1, centerX, centerY + top);
    context.fill(path);
    const { data } = context.getImageData(0, top, side, side);
    const sprite = [];
    for (let pixel = 0; pixel < side * side; pixel++) {
      const coverage = data[4 * pixel + 3];
      if (coverage <= COVERAGE_THRESHOLD) continue;
      const offset = (Math.floor(pixel / side) - halfSide) * stride + (pixel % side) - halfSide;
      sprite.push(offset, coverage + 1);
    }
    return Int32Array.from(sprite);
  });
}

/**
 * Composites the points over `pixels` (source-over, without premultiplied alpha).
 * @param {Int32Array} pixels
 * @param {number} stride
 * @param {number} padding The width of the border around the visible pixels.
 * @param {import("./point-buffer.js").PointBuffer} pointBuffer
 * @param {Int32Array[][]} spritesBySymbol
 */
function blendPoints(pixels, stride, padding, { positions, colors, symbols }, spritesBySymbol) {
  for (let point = 0; point < colors.length; point++) {
    const subpixelX = (positions[2 * point] * SUBPIXEL_COUNT) | 0;
    const subpixelY = (positions[2 * point + 1] * SUBPIXEL_COUNT) | 0;
    const center =
      (((subpixelY / SUBPIXEL_COUNT) | 0) + padding) * stride + ((subpixelX / SUBPIXEL_COUNT) | 0) + padding;
    const spriteIndex = (subpixelY % SUBPIXEL_COUNT) * SUBPIXEL_COUNT + (subpixelX % SUBPIXEL_COUNT);
    const sprite = spritesBySymbol[symbols ? symbols[point] : 0][spriteIndex];
    const opacity = colors[point] >>> 24;
    // Red and blue are 16 bits apart, so one multiplication scales both.
    const redBlue = colors[point] & 0xff00ff;
    const green = colors[point] & 0xff00;
    for (let index = 0; index < sprite.length; index += 2) {
      const backdrop = pixels[center + sprite[index]];
      const sourceAlpha = (opacity * sprite[index + 1]) >> 8;
      const resultAlpha = sourceAlpha + (((backdrop >>> 24) * (256 - sourceAlpha)) >> 8);
      const weight = ((sourceAlpha << 8) / resultAlpha) | 0;
      const resultRedBlue =
        ((Math.imul(redBlue, weight) + Math.imul(backdrop & 0xff00ff, 256 - weight)) >>> 8) & 0xff00ff;
      const resultGreen = ((green * weight + (backdrop & 0xff00) * (256 - weight)) >>> 8) & 0xff00;
      pixels[center + sprite[index]] = (resultAlpha << 24) | resultRedBlue | resultGreen;
    }
  }
}

/** @returns {import("./point-buffer.js").PointRenderer} */
export function createSoftwareRenderer() {
  const canvas = document.createElement("canvas");
  canvas.dataset.painter = "pixels";
  const spriteContext = /** @type {CanvasRenderingContext2D} */ (
    createCanvas(1, 1).getContext("2d", { willReadFrequently: true })
  );
  let image = new ImageData(1, 1);
  let spriteCacheKey = "";
  /** @type {Int32Array[][]} */
  let spritesBySymbol = [];
  return {
    canvas,
    draw(pointBuffer) {
      const { symbols, radius } = pointBuffer;
      // The padding saves a bounds check per pixel.
      const padding = Math.ceil(MAX_SYMBOL_EXTENT * radius) + 2;
      const stride = canvas.width + 2 * padding;
      const height = canvas.height + 2 * padding;
      if (image.width !== stride || image.height !== height) image = new ImageData(stride, height);
      const cacheKey = `${radius} ${stride} ${Boolean(symbols)}`;
      if (cacheKey !== spriteCacheKey) {
        spriteCacheKey = cacheKey;
        const symbolIndices = symbols ? range(SYMBOL_COUNT) : [CIRCLE_SYMBOL];
        spritesBySymbol = symbolIndices.map((symbolIndex) => createSprites(spriteContext, symbolIndex, radius, stride));
      }
      blendPoints(new Int32Array(image.data.buffer).fill(0), stride, padding, pointBuffer, spritesBySymbol);
      getContext2d(canvas).putImageData(image, -padding, -padding);
    },
  };
}
