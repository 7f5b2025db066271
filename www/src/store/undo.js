// Applies edits through the undo history, and reverts them.
import { batch, computed } from "@preact/signals-core";
import { POINTS_OPTION } from "../model/drawing.js";
import { recordEdit, undoEdit } from "../model/undo-history.js";
import { createSignal } from "./signals.js";

/**
 * @typedef {import("../model/undo-history.js").Editable} Editable
 * @typedef {ReturnType<typeof createUndoSlice>} UndoSlice
 */

/** @param {import("./state.js").StateSlice & { lessons: import("./lessons.js").LessonsSlice }} store */
export function createUndoSlice({ state, updateState, lessons }) {
  const [history, setHistory] = createSignal(/** @type {import("../model/undo-history.js").UndoHistory} */ ([]));
  const editable = computed(() => ({
    state: state.value,
    draft: lessons.position.value ? null : lessons.draft.value,
  }));

  /** @param {Editable} next @param {import("../model/undo-history.js").UndoHistory} nextHistory */
  function commit(next, nextHistory) {
    const previous = editable.peek();
    // Drawn points move without a transition.
    const keepsPoints = next.state.dataOptions[POINTS_OPTION] === previous.state.dataOptions[POINTS_OPTION];
    const changeKind = keepsPoints ? "choice" : "drag";
    batch(() => {
      setHistory(nextHistory);
      if (next.state !== previous.state) updateState(next.state, changeKind);
      if (next.draft !== previous.draft) lessons.commitDraft(next.draft);
    });
  }

  /** @param {keyof import("../model/undo-history.js").EditableFields} [fieldName] */
  function undo(fieldName) {
    const reverted = undoEdit(history.peek(), editable.peek(), fieldName);
    if (reverted) commit(reverted.editable, reverted.history);
  }

  return {
    canUndo: computed(() => undoEdit(history.value, editable.value) !== null),
    /** @param {Partial<Editable>} changes @param {unknown} [mergeKey] See `recordEdit`. */
    applyEdit(changes, mergeKey) {
      const next = { ...editable.peek(), ...changes };
      commit(next, recordEdit(history.peek(), editable.peek(), next, mergeKey));
    },
    undoLastEdit: () => undo(),
    undoLastExclusion: () => undo("excludedRanges"),
  };
}
