// The shapes, in pixels, that make up everything in a plot but its points, and how a canvas draws them.
import { createRingsPath, getContext2d } from "../canvas.js";

/**
 * @typedef {import("../theme.js").Theme} Theme
 * @typedef {{ color: string, opacity?: number, isClipped?: boolean }} Paint
 * @typedef {Paint & { kind: "segments", endpoints: ArrayLike<number>, width: number, isDashed?: boolean }} Segments `endpoints` holds x1, y1, x2, y2 per segment.
 * @typedef {Paint & { kind: "polyline", points: number[][], width: number, isDashed?: boolean, isFilled?: boolean }} Polyline
 * @typedef {Paint & { kind: "circles", screenPoints: Float32Array, radius: number }} Circles `screenPoints` holds three numbers per point.
 * @typedef {Paint & { kind: "diamonds", screenPoints: Float32Array, radius: number, strokeColor: string }} Diamonds
 * @typedef {Paint & { kind: "text", text: string, x: number, y: number, align?: CanvasTextAlign, angle?: number, fontSize?: number, isBold?: boolean, hasHalo?: boolean }} Text
 * @typedef {Paint & { kind: "region", rings: number[][][] }} Region Filled by the even-odd rule.
 * @typedef {Segments | Polyline | Circles | Diamonds | Text | Region} Primitive
 */

/** A closed polygon of radius 1. */
export const DIAMOND_VERTICES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
  [1, 0],
];

export const DASH_PATTERN = [6, 4];

/** @param {CanvasRenderingContext2D} context @param {Segments | Polyline} primitive @param {Theme} theme */
function drawLines(context, primitive, theme) {
  context.lineWidth = primitive.width * theme.markScale;
  if (primitive.isDashed) context.setLineDash(DASH_PATTERN);
  context.beginPath();
  if (primitive.kind === "polyline") {
    for (const [x, y] of primitive.points) context.lineTo(x, y);
    if (primitive.isFilled) context.fill();
  } else {
    const { endpoints } = primitive;
    for (let start = 0; start < endpoints.length; start += 4) {
      context.moveTo(endpoints[start], endpoints[start + 1]);
      context.lineTo(endpoints[start + 2], endpoints[start + 3]);
    }
  }
  if (primitive.width > 0) context.stroke();
}

/** @param {CanvasRenderingContext2D} context @param {Circles} circles */
function drawCircles(context, { screenPoints, radius }) {
  for (let start = 0; start < screenPoints.length; start += 3) {
    // One path each: filling a single path of many overlapping circles is far slower.
    context.beginPath();
    context.arc(screenPoints[start], screenPoints[start + 1], radius, 0, 2 * Math.PI);
    context.fill();
  }
}

/** @param {CanvasRenderingContext2D} context @param {Diamonds} diamonds */
function drawDiamonds(context, { screenPoints, radius, strokeColor }) {
  context.strokeStyle = strokeColor;
  for (let start = 0; start < screenPoints.length; start += 3) {
    context.beginPath();
    for (const [dx, dy] of DIAMOND_VERTICES)
      context.lineTo(screenPoints[start] + dx * radius, screenPoints[start + 1] + dy * radius);
    context.fill();
    context.stroke();
  }
}

/** @param {CanvasRenderingContext2D} context @param {Text} primitive @param {Theme} theme */
function drawText(context, { text, x, y, align = "center", angle = 0, fontSize, isBold, hasHalo }, theme) {
  context.font = `${isBold ? 600 : 400} ${fontSize ?? theme.fontSize}px ${theme.fontFamily}`;
  context.textAlign = align;
  context.textBaseline = "middle";
  context.translate(x, y);
  context.rotate(angle);
  if (hasHalo) {
    context.strokeStyle = theme.surface;
    context.lineWidth = 4;
    context.strokeText(text, 0, 0);
  }
  context.fillText(text, 0, 0);
}

/**
 * Clears `canvas`, then draws `primitives` in order.
 * @param {HTMLCanvasElement} canvas
 * @param {Primitive[]} primitives
 * @param {import("../../lib/camera.js").Rectangle} clipArea Applies to the primitives with `isClipped`.
 * @param {Theme} theme
 */
export function drawPrimitives(canvas, primitives, { left, top, right, bottom }, theme) {
  const context = getContext2d(canvas);
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  for (const primitive of primitives) {
    context.save();
    if (primitive.isClipped) {
      context.beginPath();
      context.rect(left, top, right - left, bottom - top);
      context.clip();
    }
    context.globalAlpha = primitive.opacity ?? 1;
    context.fillStyle = primitive.color;
    context.strokeStyle = primitive.color;
    context.lineJoin = "round";
    if (primitive.kind === "text") drawText(context, primitive, theme);
    else if (primitive.kind === "circles") drawCircles(context, primitive);
    else if (primitive.kind === "diamonds") drawDiamonds(context, primitive);
    else if (primitive.kind === "region") context.fill(createRingsPath(primitive.rings), "evenodd");
    else drawLines(context, primitive, theme);
    context.restore();
  }
}
