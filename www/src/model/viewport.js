// The parts of a view that are outside the state, because they change on every frame or are set by the fit.
import { DEFAULT_CAMERA } from "../lib/camera.js";
import { parseRanges, RowRanges } from "../lib/row-ranges.js";
import { RowSet } from "../lib/row-set.js";

/**
 * @typedef {object} Viewport
 * @property {Record<import("eigenlens").Space, import("../lib/camera.js").Camera>} cameras
 * @property {number[]} alignment The orthogonal matrix, row by row, that mirrors or rotates the projection. If it is
 *   empty, an iterative fit plays.
 * @property {number | null} iteration Where an iterative fit is paused.
 * @property {number[]} focusedRows
 * @property {RowSet | RowRanges | null} selectedRows
 */

/** @type {Viewport} */
export const DEFAULT_VIEWPORT = {
  cameras: { input: DEFAULT_CAMERA, projection: DEFAULT_CAMERA },
  alignment: [],
  iteration: null,
  focusedRows: [],
  selectedRows: null,
};

/** @param {number[]} matrix Row by row. @param {number} dims */
const isIdentity = (matrix, dims) => matrix.every((value, index) => value === Number(index % (dims + 1) === 0));

/**
 * Returns the viewport fields that reproduce `scene`.
 * @param {import("eigenlens").Scene | null} scene
 * @param {boolean} isPlaying
 * @returns {Pick<Viewport, "alignment" | "iteration">}
 */
export function captureScene(scene, isPlaying) {
  if (!scene || (scene.progress && isPlaying)) return { alignment: [], iteration: null };
  const { alignment, progress, projection } = scene;
  // The alignment of an iterative fit depends on which frames were drawn, so it is recorded even if it is the identity.
  if (progress) return { alignment, iteration: progress.done ? null : progress.iteration };
  return { alignment: isIdentity(alignment, projection.axes.length) ? [] : alignment, iteration: null };
}

/**
 * Negates column `axisIndex` of `alignment`. Subtracting from 0 avoids negative zeros.
 * @param {number[]} alignment
 * @param {number} dims
 * @param {number} axisIndex
 */
export const mirrorAlignment = (alignment, dims, axisIndex) =>
  alignment.map((value, index) => (index % dims === axisIndex ? 0 - value : value));

/**
 * Returns the viewport's selected rows below `rowCount`, or null if there are none.
 * @param {Viewport} viewport
 * @param {number} rowCount
 */
export function resolveSelectedRows({ selectedRows }, rowCount) {
  const rows =
    selectedRows instanceof RowRanges
      ? parseRanges(selectedRows.toString(), rowCount)
      : [...(selectedRows ?? [])].filter((row) => row < rowCount);
  return rows.length > 0 ? new RowSet(rows) : null;
}
