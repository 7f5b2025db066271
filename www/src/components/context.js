// What every component gets: the store, the services, and the display state that several components share.
import { computed, effect, signal } from "@preact/signals-core";
import { DEFAULT_APPEARANCE, getColumnStyle } from "../lib/style-options.js";
import { createColorScale } from "../render/color-scale.js";
import { createSymbolScale } from "../render/symbol-scale.js";
import { readTheme } from "../render/theme.js";

/**
 * @typedef {import("../store/index.js").Store} Store
 * @typedef {ReturnType<typeof createUiContext>} UiContext
 */

/** Returns the page's theme. It follows the color scheme, the window's size and presenter mode. @param {Store} store */
function createThemeSignal(store) {
  const root = document.documentElement;
  const darkSchemeQuery = matchMedia("(prefers-color-scheme: dark)");
  const readPageTheme = () => readTheme(root, { isPrint: false, isDark: darkSchemeQuery.matches });
  const theme = signal(readPageTheme());
  function refreshTheme() {
    const nextTheme = readPageTheme();
    if (JSON.stringify(nextTheme) !== JSON.stringify(theme.peek())) theme.value = nextTheme;
  }
  darkSchemeQuery.addEventListener("change", refreshTheme);
  addEventListener("resize", refreshTheme);
  effect(() => {
    root.classList.toggle("presenting", store.presentation.isActive.value);
    refreshTheme();
  });
  return computed(() => theme.value);
}

/**
 * Each input is a separate signal, so that a scale is recomputed only when its own column changes, and not with every
 * result.
 * @param {Store} store
 * @param {ReturnType<typeof createThemeSignal>} theme
 */
function createPlotStyleSignal({ result, scene }, theme) {
  const colorColumn = computed(() => result.value?.colorValues ?? null);
  const isDistortion = computed(() => Boolean(scene.value?.distortion));
  const symbolColumn = computed(() => result.value?.shapeValues ?? null);
  const columnStyles = computed(() => result.value?.state.columnStyles ?? {});
  const colorStyle = computed(() => getColumnStyle(columnStyles.value, colorColumn.value?.name));
  const symbolStyle = computed(() => getColumnStyle(columnStyles.value, symbolColumn.value?.name));
  const colorScale = computed(() =>
    createColorScale(colorColumn.value, isDistortion.value, theme.value, colorStyle.value),
  );
  const symbolScale = computed(() => createSymbolScale(symbolColumn.value, symbolStyle.value));
  const appearance = computed(() => result.value?.state.appearance ?? DEFAULT_APPEARANCE);
  return computed(() => ({
    theme: theme.value,
    colorScale: colorScale.value,
    symbolScale: symbolScale.value,
    appearance: appearance.value,
  }));
}

/** @param {import("../services/context.js").Context} context */
export function createUiContext({ store, services }) {
  const theme = createThemeSignal(store);
  return {
    store,
    services,
    theme,
    plotStyle: createPlotStyleSignal(store, theme),
    /** The rows whose points are not dimmed, or null for all. */
    highlightedRows: computed(() => store.selection.previewRows.value ?? store.selection.selectedRows.value),
    /** While it is true, a drag in any plot selects points. */
    isLassoActive: signal(false),
    isExportOpen: signal(false),
    /** The id of the figure source whose Style panel is open, or null. */
    styledSourceId: signal(/** @type {string | null} */ (null)),
    /** False until a long menu first gets the focus. See `renderLazyOptions`. */
    showsAllMenuOptions: signal(false),
  };
}
