// The frame rate of an iterative fit. The clock determines which iteration is requested, and never its result.

/** Beyond the last iteration of any fit. */
export const END_ITERATION = 2 ** 31;

const MIN_FRAME_MS = 33;
/** A frame that takes longer than this slows playback down, instead of skipping more iterations. */
const MAX_FRAME_MS = 250;
/** After this long, playback accelerates in proportion to the iteration, since later iterations change little. */
const CONSTANT_RATE_SECONDS = 5;

/**
 * Returns the iteration to request next, and when. Slow rendering skips iterations, so that the rate is kept.
 * @param {import("eigenlens").Progress} progress
 * @param {number} speed A multiple of `progress.stepsPerSecond`.
 * @param {number} elapsedMs Since the current frame was requested.
 */
export function planNextFrame({ iteration, stepsPerSecond }, speed, elapsedMs) {
  const iterationsPerMs = (Math.max(stepsPerSecond, iteration / CONSTANT_RATE_SECONDS) * speed) / 1000;
  const frameMs = Math.max(MIN_FRAME_MS, 1 / iterationsPerMs);
  const stepCount = Math.max(1, Math.round(iterationsPerMs * Math.min(MAX_FRAME_MS, Math.max(frameMs, elapsedMs))));
  return { iteration: iteration + stepCount, delayMs: frameMs - elapsedMs };
}
