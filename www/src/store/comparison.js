// The panels of the compare view, and the choice of methods. services/comparison.js runs the fits.
import { computed } from "@preact/signals-core";
import { openPanel, resolveMethodIds } from "../model/comparison.js";
import { createSignal } from "./signals.js";

/** @typedef {import("../model/comparison.js").ComparisonPanel} ComparisonPanel */

/** @param {import("./state.js").StateSlice & import("./result.js").ResultSlice} store */
export function createComparisonSlice({ state, result, updateState }) {
  const [panels, setPanels] = createSignal(/** @type {ComparisonPanel[]} */ ([]));
  const compareBy = computed(() => result.value?.state.compareBy ?? null);
  const methodIds = computed(() =>
    resolveMethodIds(result.value?.methods ?? [], result.value?.state.comparedMethods ?? null),
  );
  return {
    panels,
    /** Of the result on screen. */
    compareBy,
    isActive: computed(() => compareBy.value !== null),
    methodIds,
    setPanels,
    /** @param {string} id */
    toggleMethod(id) {
      const ids = methodIds.peek();
      updateState({ comparedMethods: ids.includes(id) ? ids.filter((otherId) => otherId !== id) : [...ids, id] });
    },
    /** @param {ComparisonPanel} panel */
    openPanel: (panel) => updateState(openPanel(state.peek(), panel)),
  };
}
