// The hovered, selected and focused table rows. Each is its own signal, so that a hover does not redraw a plot.
// The selected and focused rows are always among the included rows, so no count or action needs to filter them.
import { batch, computed } from "@preact/signals-core";
import { RowSet } from "../lib/row-set.js";
import { createSignal } from "./signals.js";

/**
 * @typedef {ReturnType<typeof createSelectionSlice>} SelectionSlice
 *
 * @typedef {object} Hover
 * @property {number} row A table row, or with `isNewRow` an index among the projected new rows.
 * @property {boolean} [isNewRow]
 * @property {number[] | null} tooltipPosition In client pixels, or null for no tooltip.
 *
 * @typedef {object} RowSearch
 * @property {string} text As typed.
 * @property {RowSet} matches With those that are not included.
 */

export function createSelectionSlice() {
  const [includedRows, writeIncludedRows] = createSignal(new RowSet([]));
  const [hover, setHover] = createSignal(/** @type {Hover | null} */ (null));
  const [selectedRows, writeSelectedRows] = createSignal(/** @type {RowSet | null} */ (null));
  const [previewRows, setPreviewRows] = createSignal(/** @type {RowSet | null} */ (null));
  const [focusedRows, writeFocusedRows] = createSignal(/** @type {number[]} */ ([]));
  const [search, setSearch] = createSignal(/** @type {RowSearch | null} */ (null));
  const activeRows = computed(
    () => selectedRows.value ?? (focusedRows.value.length > 0 ? new RowSet([...new Set(focusedRows.value)]) : null),
  );

  /** @param {RowSet | null} rows */
  function selectIncludedRows(rows) {
    const intersection = rows?.intersection(includedRows.peek());
    writeSelectedRows(intersection?.size ? intersection : null);
  }

  /** @param {number[]} rows */
  function focusIncludedRows(rows) {
    const intersection = rows.filter((row) => includedRows.peek().has(row));
    // An equal new array would trigger a request.
    if (intersection.join() !== focusedRows.peek().join()) writeFocusedRows(intersection);
  }

  /** @param {RowSet | null} rows */
  function setSelectedRows(rows) {
    batch(() => {
      setSearch(null);
      selectIncludedRows(rows);
    });
  }

  return {
    /** The rows that the fit on screen uses: neither excluded nor dropped for missing values. */
    includedRows,
    hover,
    /** Null, and never empty, if no row is selected. */
    selectedRows,
    /** The rows that are highlighted while a legend entry is hovered. */
    previewRows,
    /** The most recently clicked rows, newest last. Some diagnostics describe them. */
    focusedRows,
    /** The rows that Exclude, Isolate and Export act on: the selected rows, or else the focused ones. */
    activeRows,
    /** The search by name that made the selection, if one did. */
    search,
    setHover,
    setSelectedRows,
    setPreviewRows,
    setFocusedRows: focusIncludedRows,
    /** Removes every other row from the selection. @param {RowSet} rows */
    setIncludedRows(rows) {
      if (rows.equals(includedRows.peek())) return;
      batch(() => {
        writeIncludedRows(rows);
        selectIncludedRows(selectedRows.peek());
        focusIncludedRows(focusedRows.peek());
        const hoveredRow = hover.peek()?.row;
        if (hoveredRow !== undefined && !rows.has(hoveredRow)) setHover(null);
      });
    },
    /** Selects the matches, and focuses the selected row if there is only one. @param {RowSearch} nextSearch */
    applySearch(nextSearch) {
      batch(() => {
        selectIncludedRows(nextSearch.matches);
        const rows = selectedRows.peek();
        focusIncludedRows(rows?.size === 1 ? [...rows] : []);
        setSearch(nextSearch);
      });
    },
    /** Adds `row` to the active rows, or removes it from them. @param {number} row */
    toggleRow(row) {
      if (!includedRows.peek().has(row)) return;
      const rows = [...(activeRows.peek() ?? [])];
      const otherRows = rows.filter((other) => other !== row);
      const isAdded = otherRows.length === rows.length;
      batch(() => {
        setSelectedRows(new RowSet(isAdded ? [...rows, row] : otherRows));
        // Without a selection, any focused row would become active.
        if (!isAdded) focusIncludedRows(focusedRows.peek().filter((other) => otherRows.includes(other)));
      });
    },
    clear() {
      batch(() => {
        setHover(null);
        setSelectedRows(null);
        setPreviewRows(null);
        focusIncludedRows([]);
      });
    },
  };
}
