// Plays an iterative fit, by requesting a later iteration after each result.
import { END_ITERATION, planNextFrame } from "../model/playback.js";

/**
 * @typedef {object} PlaybackOptions
 * @property {boolean} isUnthrottled Runs as fast as possible, instead of at a rate that can be watched.
 * @property {number} stopIteration
 *
 * @typedef {ReturnType<typeof startPlayback>} PlaybackService
 */

/** @type {PlaybackOptions} */
const DEFAULT_OPTIONS = { isUnthrottled: false, stopIteration: END_ITERATION };

/** @param {import("../store/index.js").Store} store */
export function startPlayback({ playback, scene, tasks }) {
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  let options = DEFAULT_OPTIONS;
  let frameTimer = 0;
  let requestTime = 0;

  const getIteration = () => scene.peek()?.progress?.iteration ?? 0;
  const cancelNextFrame = () => clearTimeout(frameTimer);

  /** @param {boolean} isPlaying */
  function setPlaying(isPlaying) {
    playback.setPlaying(isPlaying);
    tasks.setPending(playback, isPlaying);
  }

  /** @param {number} iteration */
  function requestIteration(iteration) {
    cancelNextFrame();
    requestTime = performance.now();
    playback.requestIteration(iteration);
  }

  /** @param {number} iteration @param {PlaybackOptions} nextOptions */
  function playFrom(iteration, nextOptions) {
    options = nextOptions;
    setPlaying(true);
    requestIteration(iteration);
  }

  /** Pauses at `iteration`. @param {number} iteration */
  function seekTo(iteration) {
    setPlaying(false);
    requestIteration(iteration);
  }

  /** @param {import("eigenlens").Progress} progress @param {number} elapsedMs */
  function scheduleNextFrame(progress, elapsedMs) {
    const { iteration, delayMs } = options.isUnthrottled
      ? { iteration: options.stopIteration, delayMs: 0 }
      : planNextFrame(progress, playback.speed.peek(), elapsedMs);
    frameTimer = window.setTimeout(() => requestIteration(iteration), delayMs);
  }

  return {
    /** Returns the iteration on screen. */
    getIteration,
    cancelNextFrame,
    seekTo,
    play: () => playFrom(scene.peek()?.progress?.done ? 0 : getIteration() + 1, DEFAULT_OPTIONS),
    restart: () => playFrom(0, DEFAULT_OPTIONS),
    finish: () => playFrom(END_ITERATION, { ...DEFAULT_OPTIONS, isUnthrottled: true }),
    /**
     * Call it after each result.
     * @param {PlaybackOptions | null} startOptions Given if the result starts or restores a fit.
     */
    handleResult(startOptions) {
      const progress = scene.peek()?.progress;
      cancelNextFrame();
      if (startOptions)
        options = { ...startOptions, isUnthrottled: startOptions.isUnthrottled || reducedMotion.matches };
      if (!progress || progress.done) return setPlaying(false);
      if (startOptions) setPlaying(true);
      if (!playback.isPlaying.peek()) {
        // A long seek takes several time slices.
        const { iteration } = playback.target.peek();
        if (progress.iteration < iteration) requestIteration(iteration);
      } else if (progress.iteration >= options.stopIteration) seekTo(options.stopIteration);
      else scheduleNextFrame(progress, startOptions ? 0 : performance.now() - requestTime);
    },
  };
}
