// The buttons that apply another reading, or an edit, in one click.
import { html } from "lit-html";

/** True if `action` refers to the rows or columns of the table on screen. @param {import("eigenlens").Action} action */
const editsTable = ({ roles, excludedRows }) => Object.keys(roles).length > 0 || excludedRows.length > 0;

/**
 * @param {import("../../store/index.js").Store} store
 * @param {import("eigenlens").Action[]} actions
 * @param {boolean} [canEditTable] False while the actions belong to another table than the result's.
 */
export const renderActionButtons = ({ edits }, actions, canEditTable = true) =>
  actions.map(
    (action) =>
      html`<button class="chip action" ?disabled=${!canEditTable && editsTable(action)} @click=${() => edits.applyAction(action)}>${action.label}</button> `,
  );
