// The Help dialog: the manual that is embedded in the page, with a list of its pages.
import { html, render } from "lit-html";
import { getElement } from "../dom.js";

const getDialog = () => /** @type {HTMLDialogElement} */ (getElement("#help"));

/** @param {HTMLDialogElement} dialog */
function renderManual(dialog) {
  const { content } = /** @type {HTMLTemplateElement} */ (getElement("#manual"));
  const articles = [...document.importNode(content, true).children];
  const pageLinks = articles.map(
    (article) => html`<a href="#${article.id}">${article.firstElementChild?.textContent}</a>`,
  );
  render(
    html`<header><h2>Help</h2><button class="tool" aria-label="Close" @click=${() => dialog.close()}>×</button></header>
      <div class="help-body"><nav aria-label="Manual">${pageLinks}</nav><div class="manual" tabindex="0" role="document" aria-label="Manual text" autofocus>${articles}</div></div>`,
    dialog,
  );
}

export function openHelpDialog() {
  const dialog = getDialog();
  renderManual(dialog);
  dialog.showModal();
}

/** @param {HTMLDialogElement} dialog */
export function mountHelpDialog(dialog) {
  // The event comes a task later, when the dialog may be open again.
  dialog.addEventListener("close", () => dialog.open || render(null, dialog));
  // The address bar holds the view, so a link must scroll without changing it.
  dialog.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link) return;
    event.preventDefault();
    document.getElementById(link.hash.slice(1))?.scrollIntoView();
    getElement("#help .manual").focus({ preventScroll: true });
  });
}
