// Records an iterative fit, or a rotation of a 3D plot, as a GIF. It steps the page itself through the frames.
import { range } from "d3";
import { createGifWriter } from "../../render/figures/gif.js";
import { getPlotPoints } from "../plots/plot-content.js";
import { COMPARISON_SOURCE_ID, drawFigureSource, listFigureSources } from "./figure-sources.js";

/**
 * @typedef {import("../context.js").UiContext} UiContext
 *
 * @typedef {object} Animation
 * @property {string} id Part of the file's name.
 * @property {string} label
 * @property {(() => void)[]} frames Each puts the page in the state of its frame.
 * @property {boolean} pausesAtEnd
 */

const FRAME_COUNT = 60;
const TOTAL_DURATION_MS = 4800;
const MAX_FRAME_DURATION_MS = 500;
const END_PAUSE_MS = 2000;

/** @param {UiContext} context @param {number} lastIteration @returns {Animation} */
function createFitAnimation({ services }, lastIteration) {
  const intervalCount = Math.min(FRAME_COUNT, lastIteration);
  const iterations = range(intervalCount + 1).map((index) => Math.round((index * lastIteration) / intervalCount));
  const frames = iterations.map((iteration) => () => services.playback.seekTo(iteration));
  return { id: "run", label: "Record the run", frames, pausesAtEnd: true };
}

/** @param {UiContext} context @param {import("eigenlens").Space} space @returns {Animation} */
function createRotationAnimation({ store }, space) {
  const camera = store.cameras[space].peek();
  const yaws = range(FRAME_COUNT).map((index) => camera.yaw + (2 * Math.PI * index) / FRAME_COUNT);
  const frames = yaws.map((yaw) => () => store.setCamera(space, { ...camera, yaw }));
  return { id: "turn", label: "Record a full turn", frames, pausesAtEnd: false };
}

/**
 * @param {UiContext} context
 * @param {import("../../model/fit-result.js").FitResult} result
 * @param {import("./figure-sources.js").FigureSource} source
 */
export function listAnimations(context, result, { id, space }) {
  const animations = [];
  const lastIteration = result.snapshot.scene?.progress?.last ?? 0;
  if (lastIteration > 0 && id !== COMPARISON_SOURCE_ID) animations.push(createFitAnimation(context, lastIteration));
  if (space && getPlotPoints(result, space)?.plot.axes.length === 3)
    animations.push(createRotationAnimation(context, space));
  return animations;
}

/**
 * Restores the page's view afterward. Returns null if the Export dialog is closed before the last frame.
 * @param {UiContext} context
 * @param {Animation} animation
 * @param {object} options
 * @param {string} options.sourceId
 * @param {import("../../render/figures/figure.js").FigureOptions} options.figureOptions
 * @param {(fraction: number) => void} options.onProgress
 * @throws {Error} If a frame has no figure source with the id `sourceId`.
 */
export async function recordGif(context, { frames, pausesAtEnd }, { sourceId, figureOptions, onProgress }) {
  const { store, isExportOpen } = context;
  const initialView = store.currentView.peek();
  const writer = createGifWriter();
  const frameDurationMs = Math.min(MAX_FRAME_DURATION_MS, TOTAL_DURATION_MS / frames.length);
  try {
    for (const [index, showFrame] of frames.entries()) {
      if (!isExportOpen.peek()) return null;
      onProgress(index / frames.length);
      showFrame();
      await store.tasks.waitUntilIdle();
      const result = store.result.peek();
      const source = result?.snapshot.scene && listFigureSources(store, result).find(({ id }) => id === sourceId);
      if (!result || !source) throw new Error("The picture changed while it was being recorded.");
      const durationMs = pausesAtEnd && index === frames.length - 1 ? END_PAUSE_MS : frameDurationMs;
      await writer.addFrame(drawFigureSource(context, result, source, figureOptions), durationMs);
    }
    return writer.finish();
  } finally {
    if (initialView) store.restoreView(initialView);
  }
}
