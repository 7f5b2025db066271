// The data table. Only the visible cells are rendered, and they are fetched from the worker as it scrolls.
import { computed, effect, signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { classMap } from "lit-html/directives/class-map.js";
import { formatCount } from "../../lib/format.js";
import { renderCheckbox } from "../controls/inputs.js";
import { mountTemplate } from "../dom.js";
import { createCellLoader } from "./cell-loader.js";
import { createColumnTools } from "./column-tools.js";
import { createRowList } from "./row-list.js";
import { createRowScroller } from "./row-scroller.js";
import { computeColumnWidths, describeColumns } from "./table-columns.js";
import { computeTableLayout, createScroller, readViewport } from "./table-layout.js";

/**
 * Keeps Tab off the row or column that is cut by the table's edge. The arrow keys scroll it into view.
 * @param {number} visibleIndex
 * @param {number} capacity
 */
const getTabIndex = (visibleIndex, capacity) => (visibleIndex < Math.max(1, Math.floor(capacity)) ? 0 : -1);

/** Call `measureViewport` after inserting or removing `element`. @param {import("../context.js").UiContext} context */
export function createDataTable(context) {
  const { store, theme } = context;
  const { selection } = store;
  const element = Object.assign(document.createElement("div"), { className: "data-table" });
  const scroller = createScroller("Data table");

  const table = computed(() => store.result.value?.table);
  const summary = computed(() => table.value?.summary);
  const tableColumns = computed(() => describeColumns(table.value));
  const viewport = signal(readViewport(scroller));
  const isVisible = computed(() => viewport.value.width > 0);
  const columnTools = createColumnTools(store, tableColumns);
  const rowList = createRowList(context, isVisible);
  const scrollingColumns = computed(() =>
    columnTools.listedColumns.value.filter((column) => column !== tableColumns.value.nameColumn),
  );
  const rowCount = computed(() => rowList.listedRows.value?.length ?? summary.value?.rows ?? 0);
  const layout = computed(() => {
    const { fontSize } = theme.value;
    const { nameColumn } = tableColumns.value;
    const size = { rowCount: rowCount.value, columnCount: scrollingColumns.value.length };
    const widths = computeColumnWidths(tableColumns.value, size.columnCount, viewport.value.width / fontSize);
    const { rowIndices, columnIndices, ...lengths } = computeTableLayout(viewport.value, { ...size, fontSize }, widths);
    const pinnedColumns = nameColumn === null ? [] : [nameColumn];
    return {
      ...size,
      ...lengths,
      numberWidth: widths.numberWidth * fontSize,
      columnCapacity: pinnedColumns.length + Math.max(1, lengths.columnCapacity),
      rows: rowIndices.map((index) => rowList.listedRows.value?.[index] ?? index),
      columns: [...pinnedColumns, ...columnIndices.map((index) => scrollingColumns.value[index])],
    };
  });
  const loadedCells = createCellLoader(context, layout);
  const rowScroller = createRowScroller(selection, { scroller, rowList, isVisible, layout, onScroll: measureViewport });

  /** The `<tr>` under the pointer. Scrolling, sorting and filtering change its row without a pointer event. */
  const hoveredIndex = signal(/** @type {number | null} */ (null));
  const pointerRow = computed(() => loadedCells.value.rows[hoveredIndex.value ?? -1]);
  const hoveredRow = computed(() => selection.hover.value?.row);
  effect(() => {
    const row = pointerRow.value;
    if (row === undefined) return;
    const hover = { row, tooltipPosition: null };
    selection.setHover(hover);
    return () => selection.hover.peek() === hover && selection.setHover(null);
  });

  function measureViewport() {
    viewport.value = readViewport(scroller);
    if (!isVisible.peek()) setHoveredIndex(null);
  }

  /** @param {number | null} index */
  function setHoveredIndex(index) {
    hoveredIndex.value = index;
  }

  /** @param {boolean} isChecked */
  function setShowsOnlySelectedRows(isChecked) {
    rowList.showsOnlySelectedRows.value = isChecked;
  }

  /** @param {string} columnName */
  function sortByColumn(columnName) {
    rowList.cycleSort(columnName);
    scroller.scrollTop = 0;
    measureViewport();
  }

  /** @param {number} column */
  const getCellClass = (column) => (column === tableColumns.value.nameColumn ? "row-name" : "");

  /** @param {number} column @param {number} visibleIndex */
  function renderColumnHeading(column, visibleIndex) {
    const { name = "", role = "" } = summary.value?.columns[column] ?? {};
    const title = tableColumns.value.titles[column] ?? "";
    const sort = rowList.sort.value;
    const tabIndex = getTabIndex(visibleIndex, layout.value.columnCapacity);
    return html`<th scope="col" class="${role} ${getCellClass(column)}" aria-sort=${sort?.columnName === name ? sort.direction : nothing}>
      <button class="sort" tabindex=${tabIndex} title="Sort by ${title}" aria-label="Sort by ${title}" @click=${() => sortByColumn(name)}><strong>${title}</strong></button>
      <button class="role" tabindex=${tabIndex} title="Pick this column, to change its role" aria-label="${title} ${role}" aria-pressed=${columnTools.selectedColumns.value.has(column)} @click=${(/** @type {MouseEvent} */ event) => columnTools.toggleColumn(column, event.shiftKey)}>${role}</button>
    </th>`;
  }

  /** @param {number} row @param {number} visibleIndex */
  function renderRow(row, visibleIndex) {
    const { columns, cells } = loadedCells.value;
    const isExcluded = !selection.includedRows.value.has(row);
    const classes = {
      excluded: isExcluded,
      "is-hovered": row === hoveredRow.value,
      "is-found":
        selection.focusedRows.value.includes(row) || (isExcluded && Boolean(selection.search.value?.matches.has(row))),
    };
    const toggleSelection = () => rowScroller.runWithoutScrolling(() => selection.toggleRow(row));
    return html`<tr class=${classMap(classes)} @click=${toggleSelection} @pointerenter=${() => setHoveredIndex(visibleIndex)} @pointerleave=${() => setHoveredIndex(null)}>
      <th scope="row"><button tabindex=${getTabIndex(visibleIndex, layout.value.rowCapacity)} aria-label="Select row ${row + 1}" aria-disabled=${isExcluded} aria-pressed=${selection.activeRows.value?.has(row) ?? false}>${row + 1}</button></th>
      ${cells[visibleIndex].map((cell, index) => html`<td class=${getCellClass(columns[index])} title=${cell}>${cell}</td>`)}
    </tr>`;
  }

  function describeListedRows() {
    if (rowList.isSorting.value) return "Sorting…";
    const totalText = formatCount(summary.value?.rows ?? 0, "row");
    if (!rowList.showsOnlySelectedRows.value) return totalText;
    if (!selection.activeRows.value) return `None selected: all ${totalText}`;
    return `${rowCount.value.toLocaleString("en")} of ${totalText}`;
  }

  scroller.addEventListener("scroll", measureViewport);
  // A row that is removed from under the pointer gets no event.
  scroller.addEventListener("pointerleave", () => setHoveredIndex(null));
  store.resultDataId.subscribe(() => {
    scroller.scrollTo(0, 0);
    measureViewport();
  });
  new ResizeObserver(measureViewport).observe(scroller);
  mountTemplate(scroller, () => {
    const { rowHeight, columnWidth, headerWidth, numberWidth, scrollWidth, scrollHeight } = layout.value;
    const { rows, columns } = loadedCells.value;
    const { width, height } = viewport.value;
    return html`<div style="width: ${scrollWidth}px; height: ${scrollHeight}px; min-width: 100%; min-height: 100%">
        <div class="window" style="width: ${width}px; height: ${height}px; --row-height: ${rowHeight}px; --column-width: ${columnWidth}px; --header-width: ${numberWidth}px; --name-width: ${headerWidth - numberWidth}px">
          <table>
            <thead><tr><td></td>${columns.map(renderColumnHeading)}</tr></thead>
            <tbody>${rows.map(renderRow)}</tbody>
          </table>
        </div>
      </div>`;
  });
  mountTemplate(element, () => {
    const rowFilter = renderCheckbox(
      "Selected rows only",
      rowList.showsOnlySelectedRows.value,
      setShowsOnlySelectedRows,
    );
    return html`<div class="tools">${columnTools.renderToolbar()}</div>${scroller}
      <div class="tools"><span class="row-count">${describeListedRows()}</span>${rowFilter}</div>`;
  });
  return { element, measureViewport };
}
