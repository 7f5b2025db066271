// The data set whose points the user draws. They are stored in a data option, as "x,y,class,x,y,class,...".
import { max, range } from "d3";
import { setExcludedRanges } from "./exclusion.js";
import { setOption } from "./reducers.js";
import { isUploadId } from "./state.js";

/**
 * @typedef {number[]} DrawnPoint Its x, y and class index.
 * @typedef {import("./fit-result.js").FitResult} FitResult
 * @typedef {import("./state.js").State} State
 * @typedef {Extract<import("eigenlens").Control, { kind: "points" }>} DrawingArea The limits of a drawing.
 */

export const DRAWING_DATA_ID = "drawn";
export const POINTS_OPTION = "points";

const COORDINATE_DECIMALS = 2;
// The limits for copying a data set into a drawing. They are below the drawing's own, which leaves room for outliers.
const COPY_MAX_COORDINATE = 6;
const COPY_MAX_CLASS_COUNT = 3;
const COPY_MAX_POINT_COUNT = 1500;

/** @param {string} text @returns {DrawnPoint[]} */
export function parsePoints(text) {
  const values = text ? text.split(",").map(Number) : [];
  return range(0, values.length, 3).map((start) => values.slice(start, start + 3));
}

/** @param {DrawnPoint[]} points */
export const formatPoints = (points) =>
  points.flatMap((point) => point.map((value) => Number(value.toFixed(COORDINATE_DECIMALS)))).join();

/** @param {FitResult | null} result */
const findPointsParam = (result) => result?.table.params.find(({ control }) => control.kind === "points");

/** Returns null unless `result` is of a drawing. @param {FitResult | null} result @returns {DrawingArea | null} */
export function getDrawingArea(result) {
  const control = findPointsParam(result)?.control;
  return control?.kind === "points" ? control : null;
}

/**
 * Returns the points of `state`, or the default ones that `result` declares.
 * @param {State} state
 * @param {FitResult | null} result
 */
export const getPointsText = (state, result) =>
  String(state.dataOptions[POINTS_OPTION] ?? findPointsParam(result)?.default);

/**
 * Removing points renumbers the rows, so it also clears the exclusions.
 * @param {State} state
 * @param {DrawnPoint[]} points
 * @param {number} previousPointCount
 */
export function setPoints(state, points, previousPointCount) {
  const next = points.length < previousPointCount ? setExcludedRanges(state, "") : state;
  return setOption(next, "dataOptions", POINTS_OPTION, formatPoints(points));
}

/**
 * Returns the input plot of a drawing. `frame` holds two opposite corners of the drawing area, which fix the plot's
 * extent so that it does not move under the pointer.
 * @param {FitResult} result
 */
export function getDrawingPlot(result) {
  const { plot, rows } = result.snapshot.input
    ? { plot: result.snapshot.input, rows: result.snapshot.rows }
    : createUnprocessedPlot(parsePoints(String(findPointsParam(result)?.value)));
  const maxCoordinate = getDrawingArea(result)?.reach ?? 1;
  const corners = [-maxCoordinate, maxCoordinate].flatMap((coordinate) =>
    plot.axes.map(({ offset, scale }) => (coordinate - offset) / scale),
  );
  return { plot, rows, frame: { rows: 2, columns: plot.axes.length, values: Float64Array.from(corners) } };
}

/**
 * Plots `points` as drawn. The core returns no plot if there are too few to preprocess.
 * @param {DrawnPoint[]} points
 */
function createUnprocessedPlot(points) {
  const axes = ["x", "y"].map((title, index) => ({ index, title, offset: 0, scale: 1 }));
  const values = Float64Array.from(points.flatMap((point) => point.slice(0, 2)));
  const plot = { points: { rows: points.length, columns: 2, values }, axes, choices: axes };
  return { plot, rows: Uint32Array.from(points.keys()) };
}

/**
 * Converts `position` from plot coordinates to the drawing's x and y.
 * @param {import("eigenlens").Axis[]} axes
 * @param {number[]} position
 */
export function toDrawingCoordinates(axes, position) {
  const coordinates = [0, 0];
  for (const [plotAxis, { index, offset, scale }] of axes.entries()) {
    if (index < 2) coordinates[index] = offset + scale * position[plotAxis];
  }
  return coordinates;
}

/** Uploads are never copied, because a drawing is part of the link. @param {FitResult} result */
export function canCopyToDrawing(result) {
  const { state, snapshot } = result;
  const isBuiltIn = !isUploadId(state.dataId) && !state.metadataId && !getDrawingArea(result);
  return isBuiltIn && snapshot.input?.choices.length === 2 && snapshot.rows.length <= COPY_MAX_POINT_COUNT;
}

/**
 * Returns the points of the input plot, scaled to the drawing area.
 * @param {FitResult} result
 * @returns {DrawnPoint[]}
 */
export function copyInputPoints({ snapshot: { input, rows }, colorValues }) {
  const values = input?.points.values ?? [];
  const scale = COPY_MAX_COORDINATE / (max(values, Math.abs) || 1);
  const hasClasses = colorValues?.levels && colorValues.levels.length <= COPY_MAX_CLASS_COUNT;
  return Array.from(rows, (row, index) => [
    scale * values[2 * index],
    scale * values[2 * index + 1],
    (hasClasses && colorValues.values[row]) || 0,
  ]);
}
