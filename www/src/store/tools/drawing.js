// The tools that add, move and erase the points of the drawing.
import { batch, computed } from "@preact/signals-core";
import { leastIndex } from "d3";
import {
  copyInputPoints,
  DRAWING_DATA_ID,
  formatPoints,
  getDrawingArea,
  getDrawingPlot,
  getPointsText,
  POINTS_OPTION,
  parsePoints,
  setPoints,
  toDrawingCoordinates,
} from "../../model/drawing.js";
import { createSignal } from "../signals.js";

/**
 * @typedef {import("../../model/drawing.js").DrawnPoint} DrawnPoint
 * @typedef {"draw" | "move" | "erase"} DrawingToolId
 *
 * @typedef {object} Pointer
 * @property {number[]} position In the drawing's coordinates.
 * @property {number} pixelSize The length of a pixel in the drawing's coordinates.
 *
 * @typedef {object} Stroke The state of one gesture, from a press until the next press.
 * @property {number} [grabbedIndex] The point that is being moved.
 * @property {number[]} [lastDrawPosition] Where the pointer was when it last added a point.
 *
 * @typedef {(points: DrawnPoint[], pointer: Pointer) => DrawnPoint[]} PointsEdit
 * @typedef {ReturnType<typeof createDrawingSlice>} DrawingSlice
 */

const GRAB_RADIUS_PX = 18;
const ERASER_RADIUS_PX = 14;
const SPRAY_SPACING_PX = 7;
const SPRAY_JITTER_PX = 12;

/** @param {Pointer} pointer @param {number[]} point */
const getPixelDistance = ({ position, pixelSize }, point) =>
  Math.hypot(point[0] - position[0], point[1] - position[1]) / pixelSize;

/** @type {PointsEdit} */
const erasePoints = (points, pointer) => points.filter((point) => getPixelDistance(pointer, point) > ERASER_RADIUS_PX);

/**
 * @param {import("../state.js").StateSlice & import("../result.js").ResultSlice & { undo:
 *   import("../undo.js").UndoSlice }} store
 */
export function createDrawingSlice({ state, result, openData, undo }) {
  const [tool, selectTool] = createSignal(/** @type {DrawingToolId} */ ("draw"));
  const [activeClass, setActiveClass] = createSignal(0);
  const area = computed(() => getDrawingArea(result.value));
  /** Also the merge key of its edits, so that a stroke is undone as a whole. @type {Stroke} */
  let stroke = {};

  /** @param {number[]} position */
  function clampToArea(position) {
    const maxCoordinate = area.peek()?.reach ?? 0;
    return position.map((value) => Math.max(-maxCoordinate, Math.min(maxCoordinate, value)));
  }

  /** @param {DrawnPoint[]} points @param {Pointer} pointer @param {number} jitterPx */
  function addPoint(points, { position, pixelSize }, jitterPx) {
    stroke.lastDrawPosition = position;
    if (points.length >= (area.peek()?.most ?? 0)) return points;
    const jittered = position.map((value) => value + jitterPx * pixelSize * (Math.random() - Math.random()));
    return [...points, [...clampToArea(jittered), activeClass.peek()]];
  }

  /** @type {Record<DrawingToolId, { hint: string, press: PointsEdit, drag: PointsEdit }>} */
  const tools = {
    draw: {
      hint: "adds a point",
      press: (points, pointer) => addPoint(points, pointer, 0),
      drag(points, pointer) {
        const { lastDrawPosition } = stroke;
        const isTooClose = lastDrawPosition && getPixelDistance(pointer, lastDrawPosition) < SPRAY_SPACING_PX;
        return isTooClose ? points : addPoint(points, pointer, SPRAY_JITTER_PX);
      },
    },
    move: {
      hint: "takes hold of a point",
      press(points, pointer) {
        const index = leastIndex(points, (point) => getPixelDistance(pointer, point)) ?? -1;
        if (index >= 0 && getPixelDistance(pointer, points[index]) <= GRAB_RADIUS_PX) stroke.grabbedIndex = index;
        return points;
      },
      drag(points, { position }) {
        const index = stroke.grabbedIndex ?? -1;
        return points[index] ? points.with(index, [...clampToArea(position), points[index][2]]) : points;
      },
    },
    erase: { hint: "erases points", press: erasePoints, drag: erasePoints },
  };

  /** @param {(points: DrawnPoint[]) => DrawnPoint[]} edit */
  function editPoints(edit) {
    const previousText = getPointsText(state.peek(), result.peek());
    const previousPoints = parsePoints(previousText);
    const points = edit(previousPoints);
    if (points === previousPoints) return;
    const next = setPoints(state.peek(), points, previousPoints.length);
    if (next.dataOptions[POINTS_OPTION] !== previousText) undo.applyEdit({ state: next }, stroke);
  }

  /**
   * @param {PointsEdit} edit
   * @param {number[]} position In plot coordinates.
   * @param {number} pixelSize In plot coordinates.
   */
  function editAtPointer(edit, position, pixelSize) {
    const currentResult = result.peek();
    if (!currentResult) return;
    const { axes } = getDrawingPlot(currentResult).plot;
    const pointer = { position: toDrawingCoordinates(axes, position), pixelSize: pixelSize * axes[0].scale };
    editPoints((points) => edit(points, pointer));
  }

  /** @type {import("@preact/signals-core").ReadonlySignal<import("./drag-tool.js").DragTool | null>} */
  const dragTool = computed(() => {
    if (!area.value) return null;
    const { hint, press, drag } = tools[tool.value];
    return {
      hint,
      press(position, pixelSize) {
        stroke = {};
        editAtPointer(press, position, pixelSize);
      },
      drag: (position, pixelSize) => editAtPointer(drag, position, pixelSize),
    };
  });

  return {
    /** Null unless the result on screen is of the drawing. */
    area,
    tool,
    /** The class index of new points. */
    activeClass,
    dragTool,
    selectTool,
    /** @param {number} classIndex */
    selectClass(classIndex) {
      batch(() => {
        setActiveClass(classIndex);
        selectTool("draw");
      });
    },
    clear() {
      stroke = {};
      editPoints(() => []);
    },
    /**
     * Opens the input points of `source` as a new drawing.
     * @param {import("../../model/fit-result.js").FitResult} source
     */
    copyFromResult(source) {
      selectTool("move");
      openData(DRAWING_DATA_ID, { dataOptions: { [POINTS_OPTION]: formatPoints(copyInputPoints(source)) } });
    },
  };
}
