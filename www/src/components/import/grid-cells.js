// Renders the visible part of a file's raw cells, with the region that each belongs to.
import { html, nothing } from "lit-html";

/**
 * @typedef {import("../../lib/fit-types.js").GridWindow} GridWindow
 * @typedef {GridWindow & {
 *   range: import("../../lib/fit-types.js").GridRange,
 *   description: import("../../lib/fit-types.js").GridDescription,
 * }} LoadedWindow
 * @typedef {import("./grid-navigation.js").GridPosition} GridPosition
 * @typedef {import("eigenlens").Role | "header" | "skipped" | "plain"} Region "plain" is data that is not one table column.
 */

export const ACTIVE_CELL_ID = "import-active-cell";

/** @type {Region[]} */
const LEGEND_REGIONS = ["header", "feature", "label", "name", "ignored", "skipped"];

export const renderLegend = () => html`<ul class="regions" aria-label="Legend">
  ${LEGEND_REGIONS.map((region) => html`<li class="region-${region}">${region}</li>`)}
  <li>in the file <ins>as read</ins></li>
</ul>`;

/** @param {string} text @param {string | null} value As it was read, or null if that is `text`. */
function renderCellContent(text, value) {
  if (value === null) return text;
  return html`<span class="reinterpreted"><span>${text}</span> <ins>${value || "missing"}</ins></span>`;
}

/**
 * Returns the offset of the column that names the variables of a transposed file, or −1 if the window lacks it.
 * @param {LoadedWindow} window
 */
function findNameColumn({ rows, columns, cells }) {
  const variables = rows.flatMap(({ kind, target }, row) => (kind === "data" && target ? { target, row } : []));
  return columns.findIndex(({ isSkipped }, column) => {
    const matches = variables.filter(({ target, row }) => target.name === cells[row][column]);
    return !isSkipped && 2 * matches.length > variables.length;
  });
}

/**
 * @param {LoadedWindow} window
 * @param {import("../../lib/fit-types.js").Roles} userRoles
 * @param {GridPosition} active
 */
export function renderGridCells(window, userRoles, active) {
  const { rows, columns, cells, values, range, description } = window;
  const nameColumnOffset = findNameColumn(window);
  /** @param {GridWindow["rows"][number]["target"]} target */
  const getRole = (target) => target && (Object.hasOwn(userRoles, target.name) ? userRoles[target.name] : target.role);
  /** @param {number} row @param {number} column */
  const getId = (row, column) => (row === active.row && column === active.column ? ACTIVE_CELL_ID : nothing);

  /** @param {GridWindow["rows"][number]} row @param {number} columnOffset @returns {Region} */
  function getCellRegion(row, columnOffset) {
    const column = columns[columnOffset];
    if (row.kind === "skipped" || column.isSkipped) return "skipped";
    if (columnOffset === nameColumnOffset) return "header";
    return getRole(row.target) ?? (row.kind === "header" ? "header" : (getRole(column.target) ?? "plain"));
  }

  /** @param {GridWindow["columns"][number]} column @param {number} offset */
  function renderHeading({ isSkipped, target }, offset) {
    const index = range.firstColumn + offset;
    const region = isSkipped ? "skipped" : offset === nameColumnOffset ? "header" : getRole(target);
    return html`<th role="columnheader" id=${getId(-1, index)} class="region-${region ?? "plain"}" aria-colindex=${index + 2} title=${target?.name ?? nothing}>
      <div>${region} <b>${index + 1}</b></div><div>${target?.name}</div>
    </th>`;
  }

  /** @param {GridWindow["rows"][number]} row @param {number} rowOffset */
  function renderRow(row, rowOffset) {
    const index = range.firstRow + rowOffset;
    const region = getRole(row.target) ?? (row.kind === "data" ? null : row.kind);
    const isRefused = row.line === description.errorLine;
    // A title or a comment is one long cell, which may extend over the empty ones beside it.
    const isProse = row.kind === "skipped" && cells[rowOffset].slice(1).every((text) => !text);
    /** @param {number} offset */
    const renderCell = (offset) => {
      const columnIndex = range.firstColumn + offset;
      const text = cells[rowOffset][offset];
      const cellRegion = getCellRegion(row, offset);
      const isGap = text === "" && row.kind === "data" && ["feature", "label"].includes(cellRegion);
      const value = values[rowOffset][offset] ?? (isGap ? "" : null);
      const title = value === null ? text : `${text || "An empty cell"} is read as ${value || "missing"}`;
      return html`<td role="gridcell" id=${getId(index, columnIndex)} class="region-${cellRegion}" aria-colindex=${columnIndex + 2} title=${title || nothing}>${renderCellContent(text, value)}</td>`;
    };
    return html`<tr aria-rowindex=${index + 2} class="${isRefused ? "refused" : ""} ${isProse ? "prose" : ""}">
      <th role="rowheader" id=${getId(index, -1)} class="region-${region ?? "plain"}" aria-colindex="1" title=${row.target?.name ?? nothing}>${isRefused ? "error" : region} <b>${row.line}</b></th>${columns.map((_, offset) => renderCell(offset))}
    </tr>`;
  }

  return html`<thead><tr aria-rowindex="1"><th role="columnheader" id=${getId(-1, -1)} aria-colindex="1">Line</th>${columns.map(renderHeading)}</tr></thead>
    <tbody>${rows.map(renderRow)}</tbody>`;
}
