// Applies a method's preset to the state.
import { filterKeys } from "../lib/objects.js";
import { getDataKey } from "./state.js";

/** @typedef {import("./state.js").State} State */

/** @param {State} state @param {import("eigenlens").ResolvedPreset} preset @returns {Partial<State>} */
export function applyPreset(state, { options, overlay }) {
  const mergedOptions = { ...state.options, ...options };
  return {
    options: /** @type {State["options"]} */ (filterKeys(mergedOptions, (name) => mergedOptions[name] !== null)),
    overlays: overlay ? { ...state.overlays, [overlay]: true } : state.overlays,
  };
}

/** @param {State} state */
const getFitKey = (state) => JSON.stringify([getDataKey(state), state.method, state.options]);

/** True if a preset that was resolved for `presetState` also holds for `state`. @param {State} state @param {State} presetState */
export const matchesPreset = (state, presetState) => getFitKey(state) === getFitKey(presetState);
