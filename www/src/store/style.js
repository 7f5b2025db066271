// The actions behind the style controls and the figure's size.
import { computed } from "@preact/signals-core";
import { filterKeys, withEntry } from "../lib/objects.js";
import { setColumnField, setLevelField } from "../model/column-styles.js";
import { INITIAL_STATE } from "../model/state.js";
import { createSignal } from "./signals.js";

/**
 * @typedef {import("../model/state.js").State} State
 * @typedef {import("../model/state.js").ChangeKind} ChangeKind
 */

const STYLE_FIELDS = ["appearance", "columnStyles", "titles", "shapeColumn", "outline", "rowLabels", "showDensity"];

/** @param {State} state @returns {Partial<State>} */
const getStyleFields = (state) => filterKeys(state, (field) => STYLE_FIELDS.includes(field));

/** @param {import("./state.js").StateSlice} store */
export function createStyleSlice({ state, updateState }) {
  const [stateBeforeReset, setStateBeforeReset] = createSignal(/** @type {State | null} */ (null));
  const isDefault = computed(() => {
    const defaults = Object.entries(getStyleFields(INITIAL_STATE));
    return defaults.every(
      ([field, value]) => JSON.stringify(state.value[/** @type {keyof State} */ (field)]) === JSON.stringify(value),
    );
  });

  return {
    isDefault,
    canUndoReset: computed(() => isDefault.value && stateBeforeReset.value?.dataId === state.value.dataId),
    reset() {
      setStateBeforeReset(state.peek());
      updateState(getStyleFields(INITIAL_STATE));
    },
    undoReset() {
      updateState(getStyleFields(stateBeforeReset.peek() ?? state.peek()));
      setStateBeforeReset(null);
    },
    /** @param {Partial<State["appearance"]>} changes @param {ChangeKind} [changeKind] */
    updateAppearance: (changes, changeKind) =>
      updateState({ appearance: { ...state.peek().appearance, ...changes } }, changeKind),
    /** @param {Partial<State["figureOptions"]>} changes */
    updateFigureOptions: (changes) => updateState({ figureOptions: { ...state.peek().figureOptions, ...changes } }),
    /** @param {string} sourceId @param {string} title @param {ChangeKind} [changeKind] */
    setTitle: (sourceId, title, changeKind) =>
      updateState({ titles: withEntry(state.peek().titles, sourceId, title || undefined) }, changeKind),
    /** @param {string} columnName @param {import("../lib/style-options.js").ColumnStyle["scale"]} scale */
    setColorScale: (columnName, scale) =>
      updateState({ columnStyles: setColumnField(state.peek().columnStyles, columnName, "scale", scale) }),
    /** @param {string} columnName @param {string[]} levels */
    setLevelOrder: (columnName, levels) =>
      updateState({ columnStyles: setColumnField(state.peek().columnStyles, columnName, "order", levels) }),
    /**
     * @param {string} columnName
     * @param {"labels" | "colors"} field
     * @param {string} level
     * @param {string | undefined} value Undefined restores the default.
     * @param {ChangeKind} [changeKind]
     */
    setLevelField(columnName, field, level, value, changeKind) {
      updateState(
        { columnStyles: setLevelField(state.peek().columnStyles, columnName, field, level, value) },
        changeKind,
      );
    },
  };
}
