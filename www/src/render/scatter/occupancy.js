// Records the parts of a plot that points and text cover, so that labels can avoid them.

/**
 * @typedef {import("../../lib/camera.js").Rectangle} Rectangle
 * @typedef {import("../theme.js").Theme} Theme
 * @typedef {import("./primitives.js").Primitive} Primitive
 * @typedef {import("./types.js").PointLayout} PointLayout
 * @typedef {{ x: number, y: number, width: number, height: number }} CenteredBox In pixels.
 */

/** In pixels. */
export const CELL_SIZE = 2;

/** Records which square cells of a plot are covered. */
class OccupancyGrid {
  #height;
  #columnCount;
  #cells;

  /** @param {number} width In pixels. @param {number} height */
  constructor(width, height) {
    this.#height = height;
    this.#columnCount = Math.ceil(width / CELL_SIZE) + 1;
    this.#cells = new Uint8Array(this.#columnCount * (Math.ceil(height / CELL_SIZE) + 1));
  }

  /** @param {CenteredBox} box */
  occupy(box) {
    for (const span of this.#getSpans(box)) span.fill(1);
  }

  /** @param {CenteredBox} box */
  isFree(box) {
    return this.#getSpans(box).every((span) => !span.includes(1));
  }

  /** @param {number} x */
  #getColumn(x) {
    return Math.max(0, Math.min(this.#columnCount - 1, Math.floor(x / CELL_SIZE)));
  }

  /** Returns views of the cells under `box`, one per grid row. @param {CenteredBox} box */
  #getSpans({ x, y, width, height }) {
    const firstColumn = this.#getColumn(x - width / 2);
    const lastColumn = this.#getColumn(x + width / 2);
    const bottom = Math.min(y + height / 2, this.#height);
    const spans = [];
    for (let row = Math.max(0, Math.floor((y - height / 2) / CELL_SIZE)); row * CELL_SIZE < bottom; row++) {
      const rowStart = row * this.#columnCount;
      spans.push(this.#cells.subarray(rowStart + firstColumn, rowStart + lastColumn + 1));
    }
    return spans;
  }
}

/** @param {CenteredBox} box @param {Rectangle} area */
export const isInside = ({ x, y, width, height }, area) =>
  x - width / 2 > area.left && x + width / 2 < area.right && y - height / 2 > area.top && y + height / 2 < area.bottom;

/** @param {Float32Array} screenPoints @param {number} point @param {number} side @returns {CenteredBox} */
export const getPointBox = (screenPoints, point, side) => ({
  x: screenPoints[3 * point],
  y: screenPoints[3 * point + 1],
  width: side,
  height: side,
});

/** Returns the padded bounding box of `text`. @param {import("./primitives.js").Text} text @param {Theme} theme */
function getTextBox({ text, x, y, align = "center", angle = 0 }, { fontSize, measureText }) {
  const width = measureText(text, fontSize) + 6;
  const height = 1.2 * fontSize;
  const offset = ((Number(align === "left") - Number(align === "right")) * width) / 2;
  const cosine = Math.cos(angle);
  const sine = Math.sin(angle);
  return {
    x: x + offset * cosine,
    y: y + offset * sine,
    width: width * Math.abs(cosine) + height * Math.abs(sine),
    height: width * Math.abs(sine) + height * Math.abs(cosine),
  };
}

/** Returns the cells that the points cover. @param {PointLayout} pointLayout */
export function createPointGrid({ transform: { area }, screenPoints, pointRadius }) {
  const grid = new OccupancyGrid(area.right, area.bottom);
  for (let point = 0; 3 * point < screenPoints.length; point++)
    grid.occupy(getPointBox(screenPoints, point, 1.5 * pointRadius));
  return grid;
}

/** Returns the cells that the text and the diamonds cover. @param {Primitive[]} obstacles @param {Rectangle} area @param {Theme} theme */
export function createObstacleGrid(obstacles, area, theme) {
  const grid = new OccupancyGrid(area.right, area.bottom);
  for (const obstacle of obstacles) {
    if (obstacle.kind === "text") {
      grid.occupy(getTextBox(obstacle, theme));
    } else if (obstacle.kind === "diamonds") {
      for (let point = 0; 3 * point < obstacle.screenPoints.length; point++)
        grid.occupy(getPointBox(obstacle.screenPoints, point, 2 * obstacle.radius));
    }
  }
  return grid;
}
