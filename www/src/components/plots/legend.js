// The color menu, and the legend whose entries select their groups.
import { computed } from "@preact/signals-core";
import { range } from "d3";
import { html } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { formatCount } from "../../lib/format.js";
import { RowSet } from "../../lib/row-set.js";
import { DISTORTION_COLOR } from "../../model/state.js";
import { countRowsBySlot } from "../../render/groups.js";
import { listLegendSections, renderRampLegend } from "../../render/legend.js";
import { renderLazyOptions, renderOptions } from "../controls/inputs.js";
import { mountTemplate, withInputValue } from "../dom.js";

/** @typedef {import("../context.js").UiContext} UiContext */

const NON_COLUMN_CHOICES = [
  { id: "", label: "None" },
  { id: DISTORTION_COLOR, label: "Distortion" },
];

/** @param {UiContext} context */
export function renderColorMenu({ store, plotStyle, showsAllMenuOptions }) {
  const columns = store.result.value?.table.summary.columns ?? [];
  const { isDistortion, columnName } = plotStyle.value.colorScale;
  const selectedId = isDistortion ? DISTORTION_COLOR : (columnName ?? "");
  const showsAll = showsAllMenuOptions.value;
  const renderColumnOptions = () => {
    const choices = columns.map(({ name }) => ({ id: name, label: name }));
    return renderLazyOptions(choices, selectedId, showsAll);
  };
  const showAllOptions = () => {
    showsAllMenuOptions.value = true;
  };
  return html`<label>Colour
      <select @focus=${showAllOptions} @change=${withInputValue((colorColumn) => store.updateState({ colorColumn }))}>
        ${renderOptions(NON_COLUMN_CHOICES, selectedId)}${guard([columns, selectedId, showsAll], renderColumnOptions)}
      </select>
    </label>`;
}

/**
 * Returns the selection after a click on a group's entry.
 * @param {RowSet | null} selectedRows
 * @param {RowSet} groupRows
 * @param {{ isSelected: boolean, isOnlySelection: boolean, isAdditive: boolean }} options
 */
function toggleGroup(selectedRows, groupRows, { isSelected, isOnlySelection, isAdditive }) {
  if (isOnlySelection) return null;
  if (!isAdditive || !selectedRows) return groupRows;
  const otherRows = [...selectedRows].filter((row) => !groupRows.has(row));
  return new RowSet(isSelected ? otherRows : [...otherRows, ...groupRows]);
}

/**
 * @param {import("../../store/selection.js").SelectionSlice} selection
 * @param {import("../../render/legend.js").LegendSection} section
 * @param {Uint32Array} plottedRows
 * @param {Uint32Array} selectedPlottedRows
 */
function renderGroupButtons(selection, { scale, entries }, plottedRows, selectedPlottedRows) {
  const rowCounts = countRowsBySlot(scale, plottedRows);
  const selectedCounts = countRowsBySlot(scale, selectedPlottedRows);
  const slotByRow = scale.slotByRow ?? [];
  return entries.map(({ label, slot, glyph }) => {
    const rowCount = rowCounts[slot];
    const isSelected = rowCount > 0 && selectedCounts[slot] === rowCount;
    const isOnlySelection = isSelected && selectedPlottedRows.length === rowCount;
    const getGroupRows = () => new RowSet(range(slotByRow.length).filter((row) => slotByRow[row] === slot));
    /** @param {MouseEvent} event */
    const handleClick = ({ shiftKey, ctrlKey, metaKey }) => {
      const options = { isSelected, isOnlySelection, isAdditive: shiftKey || ctrlKey || metaKey };
      selection.setSelectedRows(toggleGroup(selection.selectedRows.peek(), getGroupRows(), options));
      selection.setPreviewRows(null);
    };
    const title = `${label}: ${formatCount(rowCount, "plotted row")}. Click to select, Shift-click to add or remove.`;
    return html`<button class="group" title=${title} data-count=${rowCount.toLocaleString("en")} aria-pressed=${isSelected} ?disabled=${rowCount === 0} @pointerenter=${() => selection.setPreviewRows(rowCount > 0 ? getGroupRows() : null)} @pointerleave=${() => selection.setPreviewRows(null)} @click=${handleClick}>${glyph}<span>${label}</span></button>`;
  });
}

/** @param {HTMLElement} element @param {UiContext} context */
export function mountLegend(element, context) {
  const { result, selection } = context.store;
  const plottedRows = computed(() => result.value?.snapshot.rows);
  mountTemplate(element, () => {
    const rows = plottedRows.value;
    if (!rows) return null;
    const selectedRows = selection.selectedRows.value;
    const selectedPlottedRows = selectedRows ? rows.filter((row) => selectedRows.has(row)) : new Uint32Array();
    const sections = listLegendSections(context.plotStyle.value).map(
      (section) =>
        // The color menu names the color column.
        html`${section.channel === "symbol" ? html`<strong>${section.columnName}</strong>` : null}${renderRampLegend(section.ramp)}${renderGroupButtons(selection, section, rows, selectedPlottedRows)}`,
    );
    return html`<div class="groups">${renderColorMenu(context)}${sections}</div>`;
  });
}
