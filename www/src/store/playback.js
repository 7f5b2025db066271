// The timeline of an iterative fit. services/playback.js advances it.
import { createSignal } from "./signals.js";

/** @typedef {ReturnType<typeof createPlaybackSlice>} PlaybackSlice */

export function createPlaybackSlice() {
  const [isPlaying, setPlaying] = createSignal(false);
  const [speed, setSpeed] = createSignal(1);
  const [target, setTarget] = createSignal({ iteration: 0 });
  return {
    isPlaying,
    /** A multiple of the method's own rate. */
    speed,
    /** The requested iteration. It is a new object each time, so that repeating a request notifies subscribers. */
    target,
    setPlaying,
    setSpeed,
    /** @param {number} iteration */
    requestIteration: (iteration) => setTarget({ iteration }),
  };
}
