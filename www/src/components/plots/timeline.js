// The playback controls of an iterative fit.
import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { renderIconButton } from "../controls/icon-button.js";
import { renderOptions } from "../controls/inputs.js";
import { mountTemplate, withInputValue } from "../dom.js";

/** @typedef {import("../context.js").UiContext} UiContext */

const SPEEDS = [0.25, 0.5, 1, 2, 4];
const ICON_PATHS = {
  restart: "M5 5v10M15 5v10l-7-5z",
  pause: "M6 5h2v10H6zM12 5h2v10h-2z",
  play: "M6 4v12l10-6z",
  step: "M4 6v8l6-4zM14 5v10",
  finish: "M3 6v8l6-4zM10 6v8l6-4zM17 5v10",
};

/** @param {string} label @param {string} path @param {() => void} onClick */
const renderButton = (label, path, onClick, isDisabled = false) =>
  renderIconButton({ label, path, onClick, isDisabled });

/** @param {UiContext} context @param {import("eigenlens").Progress} progress */
function renderTimeline({ store, services: { playback } }, { iteration, last: lastIteration, done: isDone }) {
  const { isPlaying, target, speed, setSpeed } = store.playback;
  // While the user scrubs, the slider shows the requested iteration and not the one on screen.
  const sliderValue = isPlaying.value || isDone ? iteration : Math.min(lastIteration, target.value.iteration);
  const playButton = isPlaying.value
    ? renderButton("Pause", ICON_PATHS.pause, () => playback.seekTo(iteration))
    : renderButton("Play", ICON_PATHS.play, playback.play);
  const speedChoices = SPEEDS.map((id) => ({ id, label: `${id}×` }));
  return html`${renderButton("Restart", ICON_PATHS.restart, playback.restart)}
    ${playButton}
    ${renderButton("One step", ICON_PATHS.step, () => playback.seekTo(iteration + 1), isDone)}
    ${renderButton("Skip to the end", ICON_PATHS.finish, playback.finish, isDone)}
    <input type="range" aria-label="Timeline" min="0" max=${lastIteration} .value=${live(String(sliderValue))} @input=${withInputValue((value) => playback.seekTo(Number(value)))} />
    <output>Step ${iteration}</output>
    <select aria-label="Speed" @change=${withInputValue((value) => setSpeed(Number(value)))}>${renderOptions(speedChoices, speed.value)}</select>`;
}

/** @param {HTMLElement} element @param {UiContext} context */
export function mountTimeline(element, context) {
  mountTemplate(element, () => {
    const progress = context.store.scene.value?.progress;
    return progress ? renderTimeline(context, progress) : null;
  });
}
