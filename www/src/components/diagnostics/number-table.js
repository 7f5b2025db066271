// A sortable, searchable table of numbers, such as all loadings. Only the visible cells are rendered.
import { computed, effect, signal } from "@preact/signals-core";
import { html, nothing, render } from "lit-html";
import { formatCount } from "../../lib/format.js";
import { computeQuantityMagnitudes, getNextSort, listTableRows, NAME_COLUMN } from "../../model/number-table.js";
import { createWeightFormatter } from "../../render/charts/weight-format.js";
import { getDivergingColor } from "../../render/theme.js";
import { renderCheckbox } from "../controls/inputs.js";
import { withInputValue } from "../dom.js";
import { computeTableLayout, createScroller, readViewport } from "./table-layout.js";

/**
 * @typedef {import("../../model/number-table.js").NumberTable} NumberTable
 * @typedef {import("../../model/number-table.js").TableSort} TableSort
 */

// Widths are in multiples of the font size.
const COLUMN_WIDTH = 6;
const MAX_NAME_WIDTH = 24;
const NAME_WIDTH_PER_CHARACTER = 0.6;
/** The names take at most this fraction of the table's width. */
const MAX_NAME_FRACTION = 0.48;
/** The position of the largest magnitude on the diverging color scale. Text needs a pale background. */
const MAX_TINT = 0.45;

/** @param {import("../context.js").UiContext} context @param {NumberTable} initialTable */
export function createNumberTable({ theme }, initialTable) {
  const element = Object.assign(document.createElement("div"), { className: "number-table" });
  const scroller = createScroller("Variables by components");
  const table = signal(initialTable);
  const query = signal("");
  const isByMagnitude = signal(true);
  const requestedSort = signal(/** @type {TableSort | null} */ ({ column: 0, isDescending: true }));
  const viewport = signal(readViewport(scroller));

  // A new fit may have fewer columns.
  const sort = computed(() =>
    (requestedSort.value?.column ?? 0) < table.value.columns.length ? requestedSort.value : null,
  );
  const listedRows = computed(() =>
    listTableRows(table.value, { query: query.value, sort: sort.value, isByMagnitude: isByMagnitude.value }),
  );
  const columnScales = computed(() =>
    computeQuantityMagnitudes(table.value).map((magnitude) => ({
      tintPerUnit: MAX_TINT / (magnitude || 1),
      formatValue: createWeightFormatter(magnitude, 3),
    })),
  );
  const maxNameLength = computed(() => table.value.rowLabels.reduce((max, { length }) => Math.max(max, length), 10));

  function measureViewport() {
    viewport.value = readViewport(scroller);
  }

  /** Changes which rows are listed, and scrolls to the first. @template T @param {import("@preact/signals-core").Signal<T>} option @param {T} value */
  function setListOption(option, value) {
    option.value = value;
    scroller.scrollTop = 0;
    measureViewport();
  }

  /** @param {number} column @param {string} name @param {string} quantity */
  function renderHeading(column, name, quantity) {
    const direction = sort.value?.column === column ? (sort.value.isDescending ? "descending" : "ascending") : null;
    const arrow = direction && html`<span aria-hidden="true">${direction === "descending" ? "↓" : "↑"} </span>`;
    return html`<th scope="col" aria-sort=${direction ?? nothing}><button @click=${() => setListOption(requestedSort, getNextSort(sort.peek(), column))}><strong>${arrow}${name}</strong><span>${quantity}</span></button></th>`;
  }

  /** @param {number} row @param {number} column */
  function renderCell(row, column) {
    const { cells } = table.value;
    const { tintPerUnit, formatValue } = columnScales.value[column];
    const value = cells.values[row * cells.columns + column];
    return html`<td title=${value} style="background: ${getDivergingColor(tintPerUnit * value, theme.value)}">${formatValue(value)}</td>`;
  }

  function renderGrid() {
    const { rowLabels, columns } = table.value;
    const { fontSize } = theme.value;
    const { width, height } = viewport.value;
    const rows = listedRows.value;
    const nameWidth = Math.min(
      MAX_NAME_WIDTH,
      NAME_WIDTH_PER_CHARACTER * maxNameLength.value + 1,
      (MAX_NAME_FRACTION * width) / fontSize,
    );
    const { rowHeight, columnWidth, headerWidth, scrollWidth, scrollHeight, rowIndices, columnIndices } =
      computeTableLayout(
        viewport.value,
        { rowCount: rows.length, columnCount: columns.length, fontSize },
        { columnWidth: COLUMN_WIDTH, headerWidth: nameWidth },
      );
    const bodyRows = rowIndices.map((index) => {
      const row = rows[index];
      return html`<tr aria-rowindex=${index + 2}><th scope="row" title=${rowLabels[row]}>${rowLabels[row]}</th>${columnIndices.map((column) => renderCell(row, column))}</tr>`;
    });
    const headings = columnIndices.map((column) =>
      renderHeading(column, columns[column].name, columns[column].quantity),
    );
    return html`<div style="width: ${scrollWidth}px; height: ${scrollHeight}px; min-width: 100%; min-height: 100%">
      <div class="window" style="width: ${width}px; height: ${height}px; --row-height: ${rowHeight}px; --column-width: ${columnWidth}px; --header-width: ${headerWidth}px">
        <table aria-rowcount=${rows.length + 1}>
          <thead><tr aria-rowindex="1">${renderHeading(NAME_COLUMN, "Variable", "")}${headings}</tr></thead>
          <tbody>${bodyRows}</tbody>
        </table>
      </div>
    </div>`;
  }

  function renderToolbar() {
    const totalCount = table.value.rowLabels.length;
    const listedCount = listedRows.value.length;
    const prefix = listedCount < totalCount ? `${listedCount.toLocaleString("en")} of ` : "";
    return html`<div class="tools">
      <input type="search" placeholder="Find a variable" aria-label="Find a variable" @input=${withInputValue((text) => setListOption(query, text))} />
      <span role="status">${prefix}${formatCount(totalCount, "variable")}</span>
      ${renderCheckbox("By magnitude", isByMagnitude.value, (isChecked) => setListOption(isByMagnitude, isChecked))}
    </div>`;
  }

  const resizeObserver = new ResizeObserver(measureViewport);
  resizeObserver.observe(scroller);
  scroller.addEventListener("scroll", measureViewport);
  const stopRendering = effect(() => {
    render(html`${renderToolbar()}${scroller}`, element);
    render(renderGrid(), scroller);
  });
  return {
    element,
    /** `element` must be in the document. @param {NumberTable} nextTable */
    draw(nextTable) {
      table.value = nextTable;
      measureViewport();
    },
    dispose() {
      stopRendering();
      resizeObserver.disconnect();
    },
  };
}
