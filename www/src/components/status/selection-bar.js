// The search for rows by name, and the actions on the selected rows.
import { computed } from "@preact/signals-core";
import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { formatCount } from "../../lib/format.js";
import { RowSet } from "../../lib/row-set.js";
import { createRowFinder } from "../../model/name-search.js";
import { withInputValue } from "../dom.js";

/** Returns why a search selects fewer rows than expected, or "". @param {RowSet} matches @param {RowSet} includedRows */
function describeMatches(matches, includedRows) {
  if (matches.size === 0) return "No match";
  const excludedCount = matches.size - matches.intersection(includedRows).size;
  if (excludedCount === 0) return "";
  return matches.size === 1 ? "That row is excluded" : `${formatCount(excludedCount, "row")} excluded`;
}

/** Returns the bar's render function. @param {import("../../store/index.js").Store} store */
export function createSelectionBar({ result, selection, edits, undo }) {
  const rowNames = computed(() => result.value?.table.summary.rowNames);
  /** Computed at the first search in each table. */
  const rowFinder = computed(() => createRowFinder(rowNames.value ?? []));
  const searchMessage = computed(() => {
    const search = selection.search.value;
    return search ? describeMatches(search.matches, selection.includedRows.value) : "";
  });

  /** @param {string} text */
  function selectRowsByName(text) {
    const query = text.trim();
    if (query) selection.applySearch({ text, matches: new RowSet(rowFinder.peek()(query)) });
    else selection.clear();
  }

  const renderSearchBox = () =>
    html`<span class="search-message" aria-live="polite">${searchMessage.value}</span>
    <input type="search" aria-label="Find rows by name" placeholder="Find a row" .value=${live(selection.search.value?.text ?? "")} @input=${withInputValue(selectRowsByName)} />`;

  return () => {
    const rowCount = selection.activeRows.value?.size ?? 0;
    return html`${rowCount > 0 ? html`<button class="chip selected" title="Clear the selection" @click=${selection.clear}>${formatCount(rowCount, "row")} selected ×</button>` : null}
    ${rowCount > 0 ? html`<button class="chip" title="Refit without these rows" @click=${edits.excludeActiveRows}>Exclude</button>` : null}
    ${rowCount > 1 ? html`<button class="chip" title="Refit on only these rows" @click=${edits.isolateActiveRows}>Isolate</button>` : null}
    ${edits.hasExcludedRows.value ? html`<button class="chip" title="Bring the last excluded rows back (Ctrl+Z)" @click=${undo.undoLastExclusion}>Undo</button>` : null}
    ${edits.hasEditedCells.value ? html`<button class="chip" title="Bring back the original value of every edited cell" @click=${edits.resetCells}>Reset cells</button>` : null}
    ${rowNames.value && renderSearchBox()}`;
  };
}
