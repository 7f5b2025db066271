// Undoable edits of the table's rows, columns and cells.
import { batch, computed } from "@preact/signals-core";
import { excludeRows, getExcludedRanges, isolateRows } from "../model/exclusion.js";
import { assignRole, changeReadOptions } from "../model/reducers.js";

/** @typedef {import("eigenlens").Action} Action */

/**
 * @param {import("./state.js").StateSlice & import("./result.js").ResultSlice & {
 *   importView: import("./import-view.js").ImportViewSlice,
 *   selection: import("./selection.js").SelectionSlice,
 *   undo: import("./undo.js").UndoSlice,
 * }} store
 */
export function createTableEditsSlice({ state, result, updateState, importView, selection, undo }) {
  /** Sets roles and excludes rows, as one undoable edit. @param {Pick<Action, "roles" | "excludedRows">} edits */
  function applyEdits({ roles, excludedRows }) {
    const { columns = [], rows: rowCount = 0 } = result.peek()?.table.summary ?? {};
    let next = state.peek();
    for (const role of new Set(Object.values(roles))) {
      const columnIndices = columns.flatMap(({ name }, index) => (roles[name] === role ? index : []));
      if (role) next = assignRole(next, columns, columnIndices, role);
    }
    if (excludedRows.length > 0) next = excludeRows(next, excludedRows, rowCount);
    undo.applyEdit({ state: next });
  }

  /** @param {typeof excludeRows | typeof isolateRows} reducer */
  function applyToActiveRows(reducer) {
    const rows = selection.activeRows.peek();
    if (!rows) return;
    const rowCount = result.peek()?.table.summary.rows ?? 0;
    batch(() => {
      selection.clear();
      undo.applyEdit({ state: reducer(state.peek(), rows, rowCount) });
    });
  }

  return {
    hasExcludedRows: computed(() => getExcludedRanges(state.value) !== ""),
    hasEditedCells: computed(() => Object.keys(state.value.cellEdits).length > 0),
    resetCells: () => undo.applyEdit({ state: { ...state.peek(), cellEdits: {} } }),
    excludeActiveRows: () => applyToActiveRows(excludeRows),
    isolateActiveRows: () => applyToActiveRows(isolateRows),
    /** Applies the action of a note or a menu. @param {Partial<Action>} action */
    applyAction({ options = {}, roles = {}, excludedRows = [] }) {
      batch(() => {
        applyEdits({ roles, excludedRows });
        if (Object.keys(options).length === 0) return;
        if (importView.session.peek()) importView.changeOptions(options);
        else updateState(changeReadOptions(state.peek(), options), "data");
      });
    },
    /** @param {Iterable<number>} columnIndices @param {import("eigenlens").Role} role */
    assignRole(columnIndices, role) {
      const columns = result.peek()?.table.summary.columns ?? [];
      undo.applyEdit({ state: assignRole(state.peek(), columns, columnIndices, role) });
    },
  };
}
