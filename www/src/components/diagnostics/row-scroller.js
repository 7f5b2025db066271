// Scrolls the data table to the rows that were last found, clicked or selected outside it.
import { effect, signal } from "@preact/signals-core";
import { min } from "d3";
import { RowSet } from "../../lib/row-set.js";

/**
 * @template T
 * @typedef {import("@preact/signals-core").ReadonlySignal<T>} ReadonlySignal
 */

/**
 * @param {import("../../store/selection.js").SelectionSlice} selection
 * @param {object} table
 * @param {HTMLElement} table.scroller
 * @param {ReturnType<typeof import("./row-list.js").createRowList>} table.rowList
 * @param {ReadonlySignal<boolean>} table.isVisible
 * @param {ReadonlySignal<{ rows: number[], rowCount: number, rowCapacity: number }>} table.layout
 * @param {() => void} table.onScroll
 */
export function createRowScroller(selection, { scroller, rowList, isVisible, layout, onScroll }) {
  /** True until the table has scrolled to `targetRows`, for which it must be visible and sorted. */
  const isScrollPending = signal(false);
  /** @type {RowSet | null} */
  let targetRows = null;
  let isOwnChange = false;
  /** @type {{ search?: unknown, focusedRows?: number[] }} */
  let previous = {};

  /** Centers the first listed row of `rows`, unless one of them is wholly visible. @param {RowSet} rows */
  function scrollToRows(rows) {
    const { rows: visibleRows, rowCount, rowCapacity } = layout.peek();
    const wholeCount = Math.max(1, Math.floor(rowCapacity));
    if (visibleRows.slice(0, wholeCount).some((row) => rows.has(row))) return;
    const index = rowList.listedRows.peek()?.findIndex((row) => rows.has(row)) ?? min(rows) ?? -1;
    if (index < 0 || index >= rowCount) return;
    const fraction = (index - Math.floor(wholeCount / 2)) / Math.max(1, rowCount - wholeCount);
    scroller.scrollTop = fraction * (scroller.scrollHeight - scroller.clientHeight);
    onScroll();
  }

  function requestScroll() {
    isScrollPending.value = true;
  }

  effect(() => {
    const search = selection.search.value;
    const focusedRows = selection.focusedRows.value;
    const selectedRows = selection.selectedRows.value;
    const isNewSearch = search !== null && search !== previous.search;
    const isNewClick = focusedRows !== previous.focusedRows && focusedRows.length > 0;
    previous = { search, focusedRows };
    if (isNewClick) targetRows = new RowSet(focusedRows.slice(-1));
    else targetRows = selectedRows ?? (isNewSearch ? search.matches : null);
    if (!isOwnChange) requestScroll();
  });
  // Removing the table from the page resets its scroll position.
  isVisible.subscribe(requestScroll);
  rowList.showsOnlySelectedRows.subscribe(requestScroll);
  effect(() => {
    if (!isScrollPending.value || !isVisible.value || rowList.isSorting.value) return;
    // The microtask runs after the effect that renders the table's height.
    queueMicrotask(() => {
      if (!isScrollPending.peek() || rowList.isSorting.peek()) return;
      isScrollPending.value = false;
      if (targetRows) scrollToRows(targetRows);
    });
  });

  return {
    /** Runs `changeSelection` without scrolling to its result. @param {() => void} changeSelection */
    runWithoutScrolling(changeSelection) {
      isOwnChange = true;
      changeSelection();
      isOwnChange = false;
    },
  };
}
