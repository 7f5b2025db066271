// The list in which a column's groups are renamed, recolored and reordered.
import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import { getColumnStyle, getOwnEntry } from "../../lib/style-options.js";
import { withInputValue } from "../dom.js";

/** @typedef {import("../../render/color-scale.js").ColorGroup} ColorGroup */

const MOVES = [
  { offset: -1, direction: "up", path: "M6 12l4-4 4 4" },
  { offset: 1, direction: "down", path: "M6 8l4 4 4-4" },
];

/**
 * @param {import("../../store/index.js").Store} store
 * @param {import("../../model/fit-result.js").FitResult} result
 * @param {object} options
 * @param {string} options.columnName
 * @param {ColorGroup[]} options.groups In the legend's order.
 * @param {boolean} options.hasColors False for the shape column.
 */
export function renderGroupEditor({ style }, { state }, { columnName, groups, hasColors }) {
  const { labels = {} } = getColumnStyle(state.columnStyles, columnName);
  const levels = groups.flatMap(({ level }) => level ?? []);

  /** @param {number} index @param {(typeof MOVES)[number]} move */
  function renderMoveButton(index, { offset, direction, path }) {
    const targetIndex = index + offset;
    const isDisabled = targetIndex < 0 || targetIndex >= levels.length;
    /** @param {Event} event */
    const moveLevel = ({ currentTarget }) => {
      if (isDisabled) return;
      style.setLevelOrder(columnName, levels.with(index, levels[targetIndex]).with(targetIndex, levels[index]));
      // An element loses the focus when it is moved.
      const button = /** @type {HTMLElement} */ (currentTarget);
      button.focus();
      button.scrollIntoView({ block: "nearest" });
    };
    return html`<button class="tool" aria-label="Move ${groups[index].label} ${direction}" title="Move ${direction}" aria-disabled=${isDisabled} @click=${moveLevel}><svg viewBox="0 0 20 20" aria-hidden="true"><path d=${path}></path></svg></button>`;
  }

  /** @param {string} level @param {number} index */
  function renderRow(level, index) {
    /** @param {string} text */
    const previewLabel = (text) => style.setLevelField(columnName, "labels", level, text, "drag");
    /** @param {string} text */
    const commitLabel = (text) =>
      style.setLevelField(columnName, "labels", level, text.trim() && text !== level ? text : undefined);
    /** @param {string} color */
    const setColor = (color) => style.setLevelField(columnName, "colors", level, color, "drag");
    return html`<li>
      ${hasColors ? html`<input type="color" aria-label="Colour of ${level}" .value=${live(groups[index].color)} @input=${withInputValue(setColor)} />` : null}
      <input type="text" aria-label="Name of ${level}" title=${level} placeholder=${level} spellcheck="false" .value=${live(getOwnEntry(labels, level) ?? level)} @input=${withInputValue(previewLabel)} @change=${withInputValue(commitLabel)} />
      ${MOVES.map((move) => renderMoveButton(index, move))}
    </li>`;
  }

  return html`<ol class="group-editor" aria-label="Groups of ${columnName}" style="--row-count: ${levels.length}">${repeat(levels, (level) => level, renderRow)}</ol>`;
}
