// The data table's column filter and column selection, and the control that assigns a role to the selected columns.
import { computed, signal } from "@preact/signals-core";
import { html } from "lit-html";
import { formatCount } from "../../lib/format.js";
import { findMatchingNames } from "../../model/name-search.js";
import { ROLE_CHOICES, renderSegmentedControl } from "../controls/inputs.js";
import { renderUndoButton } from "../controls/undo-button.js";
import { withInputValue } from "../dom.js";

/**
 * Columns are identified by their index in the table.
 * @param {import("../../store/index.js").Store} store
 * @param {import("@preact/signals-core").ReadonlySignal<import("./table-columns.js").TableColumns>} tableColumns
 */
export function createColumnTools(store, tableColumns) {
  const filterText = signal("");
  const selectedColumns = signal(/** @type {Set<number>} */ (new Set()));
  /** Where a Shift-click's range starts. @type {number | null} */
  let anchorColumn = null;
  tableColumns.subscribe(() => {
    selectedColumns.value = new Set();
    anchorColumn = null;
  });
  store.resultDataId.subscribe(() => setFilterText(""));

  const listedColumns = computed(() => {
    const { titles, nameColumn } = tableColumns.value;
    const columns = findMatchingNames(titles, filterText.value);
    return columns.sort((a, b) => Number(b === nameColumn) - Number(a === nameColumn));
  });

  /** @param {number} column @param {boolean} extendsRange Selects the listed columns from the last clicked one instead. */
  function toggleColumn(column, extendsRange) {
    const columns = new Set(selectedColumns.peek());
    const bounds = [anchorColumn ?? -1, column].map((bound) => listedColumns.peek().indexOf(bound));
    if (extendsRange && !bounds.includes(-1)) {
      for (const other of listedColumns.peek().slice(Math.min(...bounds), Math.max(...bounds) + 1)) columns.add(other);
    } else if (!columns.delete(column)) columns.add(column);
    anchorColumn = column;
    selectedColumns.value = columns;
  }

  /** @param {string} text */
  function setFilterText(text) {
    filterText.value = text;
  }

  function toggleAllColumns() {
    selectedColumns.value = new Set(selectedColumns.peek().size > 0 ? [] : listedColumns.peek());
  }

  /** @param {import("eigenlens").Role} role */
  const assignRole = (role) => store.edits.assignRole(selectedColumns.peek(), role);

  function renderToolbar() {
    const selectedCount = selectedColumns.value.size;
    const roleControl =
      selectedCount > 0
        ? html`<div class="role-control">Make ${formatCount(selectedCount, "column")}${renderSegmentedControl("Role", ROLE_CHOICES, null, assignRole)}</div>`
        : html`<div class="role-control">${listedColumns.value.length > 0 ? "Click a heading to sort, or a role to change it." : "No column matches."}</div>`;
    return html`<input type="search" aria-label="Find columns" placeholder="Find columns" .value=${filterText.value} @input=${withInputValue(setFilterText)} />
    <button class="chip" @click=${toggleAllColumns}>${selectedCount > 0 ? "Pick none" : "Pick all"}</button>
    ${store.undo.canUndo.value ? renderUndoButton(store) : null}${roleControl}`;
  }

  return {
    /** The columns that match the filter, in display order. */
    listedColumns,
    selectedColumns,
    toggleColumn,
    renderToolbar,
  };
}
