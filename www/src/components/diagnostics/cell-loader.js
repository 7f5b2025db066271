// Fetches the visible cells of the data table from the worker.
import { effect, signal } from "@preact/signals-core";

/**
 * @typedef {import("../context.js").UiContext} UiContext
 * @typedef {{ rows: number[], columns: number[] }} CellRange Indices in the table.
 */

/**
 * Returns a signal of the most recently fetched cells of `visibleRange`, with the range that they belong to.
 * @param {UiContext} context
 * @param {import("@preact/signals-core").ReadonlySignal<CellRange>} visibleRange
 */
export function createCellLoader({ store, services }, visibleRange) {
  const loadedCells = signal(/** @type {CellRange & { cells: string[][] }} */ ({ rows: [], columns: [], cells: [] }));
  let latestRequestId = 0;
  effect(() => {
    // Every result repeats the request, since the worker may have been replaced.
    store.result.value;
    const { rows, columns } = visibleRange.value;
    const requestId = ++latestRequestId;
    store.tasks.setPending(loadedCells, rows.length > 0);
    if (rows.length === 0) {
      loadedCells.value = { rows, columns, cells: [] };
      return;
    }
    /** @param {string[][] | null} cells Null if the request failed. */
    const handleResponse = (cells) => {
      if (requestId !== latestRequestId) return;
      if (cells) loadedCells.value = { rows, columns, cells };
      store.tasks.setPending(loadedCells, false);
    };
    services.callWorker("getCells", { rows, columns }).then(handleResponse, () => handleResponse(null));
  });
  return loadedCells;
}
