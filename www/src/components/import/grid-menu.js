// The menu of a line number, a column heading or a cell of the import view.
import { html, render } from "lit-html";
import { listCellEdits, listColumnEdits, listLineEdits } from "../../model/grid-edits.js";
import { ROLE_CHOICES } from "../controls/inputs.js";

/**
 * @typedef {import("../../store/index.js").Store} Store
 * @typedef {import("./grid-cells.js").LoadedWindow} LoadedWindow
 * @typedef {import("./grid-navigation.js").GridPosition} GridPosition
 * @typedef {Partial<import("eigenlens").Action> & { label: string, isChecked?: boolean }} MenuItem
 */

/** In pixels, between the menu and the edge of the browser's window. */
const MARGIN = 8;
/** @type {Record<string, number | undefined>} */
const OFFSET_BY_KEY = { ArrowDown: 1, ArrowUp: -1 };

/** @param {Store} store @param {LoadedWindow["columns"][number]["target"]} target @returns {MenuItem[]} */
function listRoleItems({ state, importView }, target) {
  if (!target || !importView.isApplied.peek()) return [];
  const currentRole = state.peek().roles[target.name] ?? target.role;
  return ROLE_CHOICES.map(({ id, label }) => ({ label, isChecked: id === currentRole, roles: { [target.name]: id } }));
}

/**
 * @param {Store} store
 * @param {LoadedWindow} window Holds `position`.
 * @param {GridPosition} position
 * @returns {{ title: string, groups: MenuItem[][] }}
 */
export function createMenuContent(store, window, position) {
  const { description, range } = window;
  const options = store.importView.options.peek();
  const rowOffset = position.row - range.firstRow;
  const columnOffset = position.column - range.firstColumn;
  const row = position.row < 0 ? null : { ...window.rows[rowOffset], index: position.row };
  const column = position.column < 0 ? null : window.columns[columnOffset];
  if (row && column) {
    const text = window.cells[rowOffset][columnOffset] ?? "";
    const value = window.values[rowOffset][columnOffset] ?? null;
    const columnName = (row.target ?? column.target)?.name;
    const cellEdits = row.kind === "data" ? listCellEdits({ text, value, columnName }, description, options) : [];
    const title = `Line ${row.line}, column ${position.column + 1}`;
    return { title, groups: [cellEdits, listLineEdits(row, description, options)] };
  }
  const { isTransposed } = description;
  const orientation = {
    label: `Samples are in ${isTransposed ? "rows" : "columns"}`,
    options: { transpose: !isTransposed },
  };
  const roleItems = listRoleItems(store, (row ?? column)?.target ?? null);
  if (row)
    return { title: `Line ${row.line}`, groups: [roleItems, listLineEdits(row, description, options), [orientation]] };
  if (!column) return { title: "Orientation", groups: [[orientation]] };
  const columnEdits = listColumnEdits(position.column, column.isSkipped, description, options);
  return { title: `Column ${position.column + 1}`, groups: [roleItems, columnEdits, [orientation]] };
}

/** @param {Store} store @param {() => void} restoreFocus Called when an item or a key closes the menu. */
export function createGridMenu(store, restoreFocus) {
  const element = Object.assign(document.createElement("div"), {
    className: "grid-menu",
    popover: "auto",
    role: "menu",
  });
  const listButtons = () => [...element.querySelectorAll("button")];

  function closeMenu() {
    element.hidePopover();
    restoreFocus();
  }

  /** @param {MenuItem} item */
  function renderItem(item) {
    const selectItem = () => {
      closeMenu();
      if (!item.isChecked) store.edits.applyAction(item);
    };
    if (item.isChecked === undefined) return html`<button role="menuitem" @click=${selectItem}>${item.label}</button>`;
    return html`<button role="menuitemradio" aria-checked=${item.isChecked} @click=${selectItem}>${item.label}</button>`;
  }

  element.addEventListener("keydown", (event) => {
    const offset = OFFSET_BY_KEY[event.key];
    if (!offset && event.key !== "Escape" && event.key !== "Tab") return;
    event.preventDefault();
    if (!offset) return closeMenu();
    const buttons = listButtons();
    const index = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    buttons.at((index + offset) % buttons.length)?.focus();
  });

  return {
    element,
    close: closeMenu,
    /** Does nothing if `content` has no item. @param {ReturnType<typeof createMenuContent>} content @param {DOMRect} anchor */
    open({ title, groups }, anchor) {
      const filledGroups = groups.filter((items) => items.length > 0);
      if (filledGroups.length === 0) return;
      element.ariaLabel = title;
      render(
        html`<p aria-hidden="true">${title}</p>${filledGroups.map((items) => html`<div role="group">${items.map(renderItem)}</div>`)}`,
        element,
      );
      element.togglePopover(true);
      const { width, height } = element.getBoundingClientRect();
      const top = anchor.bottom + height + MARGIN > innerHeight ? anchor.top - height : anchor.bottom;
      element.style.left = `${Math.max(MARGIN, Math.min(anchor.left, innerWidth - width - MARGIN))}px`;
      element.style.top = `${Math.max(MARGIN, top)}px`;
      listButtons()[0].focus();
    },
  };
}
