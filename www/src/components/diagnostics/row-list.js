// Which rows the data table lists, and in what order. The worker sorts them.
import { computed, effect, signal } from "@preact/signals-core";

/**
 * @typedef {import("../../lib/row-order.js").SortDirection} SortDirection
 * @typedef {{ columnName: string, direction: SortDirection }} Sort
 * @typedef {{ sort: Sort, summary: import("eigenlens").Summary }} SortRequest
 */

/**
 * @param {import("../context.js").UiContext} context
 * @param {import("@preact/signals-core").ReadonlySignal<boolean>} isVisible A hidden table is not sorted.
 */
export function createRowList({ store, services }, isVisible) {
  const summary = computed(() => store.result.value?.table.summary);
  const sort = signal(/** @type {Sort | null} */ (null));
  const showsOnlySelectedRows = signal(false);
  store.resultDataId.subscribe(() => {
    sort.value = null;
  });

  /** Null if there is no sort, or if the table no longer has its column. */
  const request = computed(() =>
    sort.value && summary.value?.columns.some(({ name }) => name === sort.value?.columnName)
      ? { sort: sort.value, summary: summary.value }
      : null,
  );
  const response = signal(/** @type {{ request: SortRequest, rows: Uint32Array } | null} */ (null));
  const runningRequest = signal(/** @type {SortRequest | null} */ (null));

  /** @param {SortRequest} sortRequest */
  async function loadOrder(sortRequest) {
    runningRequest.value = sortRequest;
    const rows = await services.callWorker("sortRows", sortRequest.sort).catch(() => null);
    if (runningRequest.peek() !== sortRequest) return;
    if (rows) response.value = { request: sortRequest, rows };
    runningRequest.value = null;
  }

  effect(() => {
    // A call fails if the worker is replaced, so the next result repeats it.
    store.result.value;
    const next = request.value;
    if (next && isVisible.value && next !== response.peek()?.request && next !== runningRequest.peek()) loadOrder(next);
  });
  runningRequest.subscribe((running) => store.tasks.setPending(runningRequest, running !== null));

  /** The previous order stays until the next one arrives, unless it is of another number of rows. */
  const sortedRows = computed(() =>
    request.value && response.value?.rows.length === request.value.summary.rows ? response.value.rows : null,
  );

  return {
    showsOnlySelectedRows,
    /** The requested sort, or null. */
    sort: computed(() => request.value?.sort ?? null),
    isSorting: computed(() => runningRequest.value !== null),
    /** The row at each index. Null lists every row in the table's order. */
    listedRows: computed(() => {
      const filter = showsOnlySelectedRows.value && store.selection.activeRows.value;
      if (!filter) return sortedRows.value;
      return sortedRows.value?.filter((row) => filter.has(row)) ?? Uint32Array.from(filter).sort();
    }),
    /** Cycles through ascending, descending and the table's order. @param {string} columnName */
    cycleSort(columnName) {
      const current = sort.peek();
      if (current?.columnName !== columnName) sort.value = { columnName, direction: "ascending" };
      else sort.value = current.direction === "ascending" ? { columnName, direction: "descending" } : null;
    },
  };
}
