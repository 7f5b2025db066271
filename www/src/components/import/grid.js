// The import view's grid. Only the visible cells are rendered, and they are fetched from the worker as it scrolls.
import { computed, effect, signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { computeTableLayout, getScrollFraction, readViewport } from "../diagnostics/table-layout.js";
import { mountTemplate } from "../dom.js";
import { ACTIVE_CELL_ID, renderGridCells } from "./grid-cells.js";
import { createGridMenu, createMenuContent } from "./grid-menu.js";
import { movePosition } from "./grid-navigation.js";

/**
 * @typedef {import("../context.js").UiContext} UiContext
 * @typedef {import("./grid-navigation.js").GridPosition} GridPosition
 */

/** In multiples of the font size. */
const WIDTHS = { minColumn: 8, maxColumn: 14, header: 7.5 };
const INITIAL_POSITION = { row: 0, column: -1 };
/** How many rows are kept visible below a line that a note or an error refers to. */
const CONTEXT_ROW_COUNT = 4;

/**
 * Returns a signal of the most recently fetched window. One request runs at a time, so that none queue up in a scroll.
 * @param {UiContext} context
 * @param {import("@preact/signals-core").ReadonlySignal<ReturnType<typeof computeTableLayout>>} layout
 */
function createWindowLoader({ store, services }, layout) {
  const loadedWindow = signal(/** @type {import("./grid-cells.js").LoadedWindow | null} */ (null));
  const request = computed(() => {
    const description = store.importView.grid.value?.description;
    const { rowIndices, columnIndices } = layout.value;
    if (!description || services.importView.isLoading.value) return null;
    const range = {
      firstRow: rowIndices[0] ?? 0,
      rowCount: rowIndices.length,
      firstColumn: columnIndices[0] ?? 0,
      columnCount: columnIndices.length,
    };
    return { description, range };
  });
  let isFetching = false;

  async function fetchWindows() {
    isFetching = true;
    store.tasks.setPending(loadedWindow, true);
    for (let next = request.peek(); next; next = next === request.peek() ? null : request.peek()) {
      // The call fails if the worker is replaced, and a new request follows that.
      const window = await services.importView.callWorker("getGridWindow", next.range).catch(() => null);
      if (window && next.description === request.peek()?.description) loadedWindow.value = { ...window, ...next };
    }
    isFetching = false;
    store.tasks.setPending(loadedWindow, false);
  }

  effect(() => {
    if (!store.importView.grid.value) loadedWindow.value = null;
    if (request.value && !isFetching) fetchWindows();
  });
  return loadedWindow;
}

/** Call `measureViewport` after inserting `elements`. @param {UiContext} context */
export function createImportGrid(context) {
  const { store, services, theme } = context;
  const scroller = Object.assign(document.createElement("div"), { className: "scroller" });
  const viewport = signal(readViewport(scroller));
  const active = signal(/** @type {GridPosition} */ (INITIAL_POSITION));
  const size = computed(() => {
    const { rowCount = 0, columnCount = 0 } = store.importView.grid.value?.description ?? {};
    return { rowCount, columnCount };
  });
  const layout = computed(() => {
    const { fontSize } = theme.value;
    const fittingWidth = Math.floor((viewport.value.width / fontSize - WIDTHS.header) / size.value.columnCount);
    const columnWidth = Math.max(WIDTHS.minColumn, Math.min(WIDTHS.maxColumn, fittingWidth));
    return computeTableLayout(viewport.value, { ...size.value, fontSize }, { columnWidth, headerWidth: WIDTHS.header });
  });
  const loadedWindow = createWindowLoader(context, layout);
  const focusGrid = () => scroller.querySelector("table")?.focus({ preventScroll: true });
  const menu = createGridMenu(store, focusGrid);

  function measureViewport() {
    viewport.value = readViewport(scroller);
  }

  /** Activates `position`, and scrolls to it if it is not wholly visible. @param {GridPosition} position */
  function revealPosition(position) {
    const { rowIndices, columnIndices, rowCapacity, columnCapacity } = layout.peek();
    const { rowCount, columnCount } = size.peek();
    const fractionY = getScrollFraction(position.row, rowIndices[0], rowCapacity, rowCount);
    const fractionX = getScrollFraction(position.column, columnIndices[0], columnCapacity, columnCount);
    if (fractionY !== null) scroller.scrollTop = fractionY * (scroller.scrollHeight - scroller.clientHeight);
    if (fractionX !== null) scroller.scrollLeft = fractionX * (scroller.scrollWidth - scroller.clientWidth);
    active.value = position;
    measureViewport();
  }

  function openActiveMenu() {
    const cell = scroller.querySelector(`#${ACTIVE_CELL_ID}`);
    const window = loadedWindow.peek();
    if (cell && window) menu.open(createMenuContent(store, window, active.peek()), cell.getBoundingClientRect());
  }

  /** @param {MouseEvent} event */
  function handleClick({ target }) {
    const cell = /** @type {Element} */ (target).closest("td, th");
    if (!cell) return;
    active.value = { row: Number(cell.parentElement?.ariaRowIndex) - 2, column: Number(cell.ariaColIndex) - 2 };
    openActiveMenu();
  }

  /** @param {KeyboardEvent} event */
  function handleKeyDown(event) {
    const pageRowCount = Math.max(1, Math.floor(layout.peek().rowCapacity));
    const position = movePosition(active.peek(), event, { ...size.peek(), pageRowCount });
    if (!position && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    revealPosition(position ?? active.peek());
    if (!position) openActiveMenu();
  }

  scroller.addEventListener("scroll", () => {
    if (menu.element.matches(":popover-open")) menu.close();
    measureViewport();
  });
  new ResizeObserver(measureViewport).observe(scroller);
  store.importView.isVisible.subscribe(() => {
    active.value = INITIAL_POSITION;
  });
  mountTemplate(scroller, () => {
    const { rowHeight, columnWidth, headerWidth, scrollWidth, scrollHeight } = layout.value;
    const { width, height } = viewport.value;
    const { rowCount, columnCount } = size.value;
    const window = loadedWindow.value;
    const { row, column } = active.value;
    const isActiveRendered =
      window &&
      (row < 0 || window.rows[row - window.range.firstRow]) &&
      (column < 0 || window.columns[column - window.range.firstColumn]);
    const userRoles = store.importView.session.value?.refusedState ? {} : store.state.value.roles;
    return html`<div style="width: ${scrollWidth}px; height: ${scrollHeight}px; min-width: 100%; min-height: 100%">
      <div class="window" style="width: ${width}px; height: ${height}px; --row-height: ${rowHeight}px; --column-width: ${columnWidth}px; --header-width: ${headerWidth}px">
        <table role="grid" tabindex="0" aria-label="The file's cells" aria-describedby="import-hint" aria-rowcount=${rowCount + 1} aria-colcount=${columnCount + 1} aria-activedescendant=${isActiveRendered ? ACTIVE_CELL_ID : nothing} @click=${handleClick} @keydown=${handleKeyDown}>
          ${window && renderGridCells(window, userRoles, active.value)}
        </table>
      </div>
    </div>`;
  });

  return {
    elements: [scroller, menu.element],
    measureViewport,
    focusGrid,
    /** @param {number} line */
    async revealLine(line) {
      const row = await services.importView.callWorker("findGridRow", line).catch(() => null);
      if (row === null) return;
      revealPosition({ row: Math.min(size.peek().rowCount - 1, row + CONTEXT_ROW_COUNT), column: -1 });
      revealPosition({ row, column: -1 });
      scroller.scrollIntoView({ block: "nearest" });
      focusGrid();
    },
  };
}
