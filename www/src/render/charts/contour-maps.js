// A grid of filled contour maps, one per component, with a sample of the input points on top.
import { greatest, range } from "d3";
import { html } from "lit-html";
import { createRingsPath, getContext2d, resizeCanvas } from "../canvas.js";
import { computeContours } from "../contours.js";
import { getDivergingColor } from "../theme.js";

/**
 * @typedef {import("eigenlens").Grid} Grid
 * @typedef {import("../theme.js").Theme} Theme
 * @typedef {import("./common.js").Size} Size
 */

const MAX_POINT_COUNT = 400;
const CONTOUR_LEVELS_PER_SIDE = 4;
/** In pixels. */
const COLUMN_GAP = 6;

/**
 * Returns the number of columns that makes the tiles largest, and their width.
 * @param {number} tileCount
 * @param {Size} size
 * @param {number} aspectRatio A tile's width divided by its height.
 * @param {number} titleHeight
 */
export function computeTileLayout(tileCount, { width, height }, aspectRatio, titleHeight) {
  const layouts = range(1, tileCount + 1).map((columnCount) => {
    const maxTileHeight = height / Math.ceil(tileCount / columnCount) - titleHeight;
    return { columnCount, tileWidth: Math.min(width / columnCount - COLUMN_GAP, maxTileHeight * aspectRatio) };
  });
  return greatest(layouts, ({ tileWidth }) => tileWidth) ?? layouts[0];
}

/** @param {import("eigenlens").Field} field @param {Grid | undefined} inputPoints @param {Size} size @param {Theme} theme */
function createContourMap(field, inputPoints, { width, height }, theme) {
  const canvas = document.createElement("canvas");
  resizeCanvas(canvas, width, height);
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const context = getContext2d(canvas);
  const scale = canvas.width / (field.x[1] - field.x[0]);
  /** @param {number} x @param {number} y @returns {[number, number]} */
  const toPixel = (x, y) => [(x - field.x[0]) * scale, (field.y[1] - y) * scale];

  context.fillStyle = `${getDivergingColor(-0.8, theme)}`;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.strokeStyle = "#0002";
  for (const { level, rings } of computeContours(field, CONTOUR_LEVELS_PER_SIDE)) {
    const path = createRingsPath(rings.map((ring) => ring.map(([x, y]) => toPixel(x, y))));
    // A band gets the color of its middle, which is half the level spacing above its contour.
    context.fillStyle = `${getDivergingColor(0.8 * (level + 0.11), theme)}`;
    context.fill(path, "evenodd");
    context.stroke(path);
  }

  const { values = [], rows: pointCount = 0 } = inputPoints ?? {};
  const stride = Math.max(1, pointCount / MAX_POINT_COUNT);
  context.fillStyle = theme.foreground;
  context.globalAlpha = 0.6;
  for (let sample = 0; sample < Math.min(pointCount, MAX_POINT_COUNT); sample++) {
    const point = Math.floor(sample * stride);
    context.fillRect(...toPixel(values[2 * point], values[2 * point + 1]), devicePixelRatio, devicePixelRatio);
  }
  return canvas;
}

/**
 * @param {import("./common.js").ChartData<"fields">} data
 * @param {Size} size
 * @param {Theme} theme
 * @param {Grid | undefined} inputPoints In 2D, in the fields' coordinates.
 */
export function renderContourMaps({ titles, fields }, size, theme, inputPoints) {
  const { x, y } = fields[0];
  const aspectRatio = (x[1] - x[0]) / (y[1] - y[0]);
  const { columnCount, tileWidth } = computeTileLayout(fields.length, size, aspectRatio, 1.5 * theme.fontSize);
  const tileSize = { width: tileWidth, height: tileWidth / aspectRatio };
  const tiles = fields.map(
    (field, index) => html`<div>${titles[index]}${createContourMap(field, inputPoints, tileSize, theme)}</div>`,
  );
  return html`<div class="contour-maps" style="grid-template-columns: repeat(${columnCount}, auto)">${tiles}</div>`;
}
