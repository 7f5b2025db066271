// Upgrades a view of an earlier link version, so that it keeps its picture.
import { COMPARE_METHODS } from "./state.js";

/** The data sets that have had their own kernel PCA defaults since version 2. */
const TUNED_DATA_IDS = ["parabola", "spiral", "rings", "moons", "swiss-roll", "s-curve"];

/**
 * In version 1, kernel PCA had the same defaults on every table.
 * @param {import("./state.js").State} state
 * @returns {import("./state.js").State}
 */
export function upgradeVersion1State(state) {
  const mayFitKernelPca = state.method === "kpca" || state.compareBy === COMPARE_METHODS;
  if (!mayFitKernelPca || !TUNED_DATA_IDS.includes(state.dataId)) return state;
  return { ...state, dataOptions: { ...state.dataOptions, kernelDefaults: "false" } };
}
