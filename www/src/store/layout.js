// The visible panels, and the actions that rearrange them.
import { computed } from "@preact/signals-core";
import { clampDiagnosticsSize, isInputShownByDefault, resolveLayout } from "../model/layout.js";
import { createSignal } from "./signals.js";

/** @typedef {ReturnType<typeof createLayoutSlice>} LayoutSlice */

/**
 * @param {import("./state.js").StateSlice & import("./result.js").ResultSlice & {
 *   lessons: import("./lessons.js").LessonsSlice,
 * }} store
 */
export function createLayoutSlice({ state, result, updateState, lessons }) {
  const [windowSize, setWindowSize] = createSignal({ width: 1440, height: 900 });
  const panels = computed(() => resolveLayout(result.value, lessons.activeStep.value, windowSize.value));
  /** The `diagnosticsSize` from before the diagnostics were collapsed. @type {number | null} */
  let previousSize = null;

  /** Returns a `diagnosticsSize` at which the diagnostics are expanded, which is null if the default is. */
  function getExpandedSize() {
    const currentResult = result.peek();
    if (!currentResult || panels.peek().diagnostics !== "collapsed") return state.peek().diagnosticsSize;
    /** @param {number | null} diagnosticsSize @param {string | null} section */
    const resolveWith = (diagnosticsSize, section) => {
      const nextState = { ...currentResult.state, diagnosticsSize, section };
      return resolveLayout({ ...currentResult, state: nextState }, lessons.activeStep.peek(), windowSize.peek());
    };
    if (resolveWith(previousSize, null).diagnostics === "tabs") return previousSize;
    // An explicit size keeps them expanded when a change of method resets the section.
    return resolveWith(null, "").diagnosticsSize;
  }

  return {
    panels,
    setWindowSize,
    toggleInput() {
      const currentResult = result.peek();
      const showsInput = !panels.peek().plots.includes("input");
      const isDefault = currentResult && showsInput === isInputShownByDefault(currentResult);
      const visiblePlots = showsInput ? "both" : "projection";
      updateState({ visiblePlots: isDefault ? null : visiblePlots });
    },
    /** @param {import("eigenlens").Space | null} maximizedPlot */
    setMaximizedPlot: (maximizedPlot) => updateState({ maximizedPlot }),
    /** @param {number | null} size Null restores the default. */
    resizeDiagnostics: (size) =>
      updateState({ diagnosticsSize: size === null ? null : clampDiagnosticsSize(size) }, "drag"),
    toggleDiagnostics() {
      const isCollapsed = panels.peek().diagnostics === "collapsed";
      if (!isCollapsed) previousSize = state.peek().diagnosticsSize;
      updateState({ diagnosticsSize: isCollapsed ? getExpandedSize() : 0 });
    },
    /** Also expands the diagnostics. @param {string} section */
    openSection: (section) => updateState({ section, diagnosticsSize: getExpandedSize() }),
  };
}
