// Ctrl+Z and Cmd+Z. In a text field, they remain the browser's own.

const TEXT_FIELD_SELECTOR = "textarea, input:is(:not([type]), [type=text], [type=search], [type=number])";

/** @param {import("../store/index.js").Store} store */
export function startUndoShortcut({ undo, isResultStale }) {
  addEventListener("keydown", (event) => {
    if (event.key !== "z" || !(event.ctrlKey || event.metaKey)) return;
    if (event.target instanceof Element && event.target.matches(TEXT_FIELD_SELECTOR)) return;
    // Otherwise the browser also undoes the last typing, in a field that no longer has the focus.
    event.preventDefault();
    if (!isResultStale.peek()) undo.undoLastEdit();
  });
}
