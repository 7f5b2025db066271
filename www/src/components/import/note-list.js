// The import view's list of what was inferred, changed or doubted, with every column and line concerned.
import { html } from "lit-html";
import { formatCount } from "../../lib/format.js";
import { formatRanges } from "../../lib/row-ranges.js";
import { sortNotes } from "../../model/notes.js";
import { renderActionButtons } from "../controls/note-actions.js";

/** A longer list of columns or lines starts collapsed. */
const MAX_INLINE_LIST_LENGTH = 90;

/** @param {string} noun @param {number} count @param {string} list */
function renderSubjects(noun, count, list) {
  if (count === 0) return null;
  if (list.length > MAX_INLINE_LIST_LENGTH)
    return html`<details><summary>${formatCount(count, noun.toLowerCase())}</summary><p tabindex="0">${list}</p></details>`;
  return html`<p class="subjects">${noun}${count === 1 ? "" : "s"}: ${list}</p>`;
}

/** @param {number} line @param {(line: number) => void} revealLine */
export const renderLineButton = (line, revealLine) =>
  html`<button class="chip" @click=${() => revealLine(line)}>Show line ${line}</button>`;

/**
 * @param {import("../../store/index.js").Store} store
 * @param {import("eigenlens").Note[]} notes
 * @param {(line: number) => void} revealLine
 */
export function renderNoteList(store, notes, revealLine) {
  if (notes.length === 0) return html`<p class="subjects">There is nothing to note.</p>`;
  /** @param {import("eigenlens").Note} note */
  const renderNote = ({ text, severity, columns, lines, actions }) => {
    const lineList = formatRanges(lines.map((line) => line - 1))
      .replaceAll(",", ", ")
      .replaceAll("-", "–");
    const namesAllColumns = columns.every((name) => text.includes(`“${name}”`));
    return html`<li class=${severity}>
      <p>${text}</p>
      ${namesAllColumns ? null : renderSubjects("Column", columns.length, columns.join(", "))}
      ${text.includes(` ${lineList}.`) ? null : renderSubjects("Line", lines.length, lineList)}
      <div class="chips">${renderActionButtons(store, actions, store.importView.isApplied.value)}${lines.length > 0 ? renderLineButton(lines[0], revealLine) : null}</div>
    </li>`;
  };
  return html`<ul>${sortNotes(notes).map(renderNote)}</ul>`;
}
