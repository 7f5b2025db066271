// Asks for the files of a lesson step that a link could not hold, in place of the plots.
import { html } from "lit-html";
import { formatCount } from "../../lib/format.js";
import { getStep } from "../../model/lesson.js";
import { renderFileButton } from "../controls/inputs.js";
import { mountTemplate } from "../dom.js";

/** @typedef {import("../../services/context.js").Context} Context */

/** @param {import("../../model/lesson.js").Step} step @param {string[]} missingIds */
function describeMissingFiles({ encryptedView }, missingIds) {
  if (encryptedView && !missingIds.includes(encryptedView.files[0].id))
    return `It still needs ${formatCount(missingIds.length, "file")}: the table's metadata or new rows.`;
  const fileText = missingIds.length === 1 ? "a file of its author's" : `${missingIds.length} files of its author's`;
  return `It was made with ${fileText}, which a link never holds. Open your copy, or drop it here. It stays on this computer.`;
}

/** @param {HTMLElement} main @param {Context} context */
export function mountFileRequest(main, { store: { lessons }, services }) {
  const element = main.appendChild(Object.assign(document.createElement("section"), { id: "file-request" }));
  mountTemplate(element, () => {
    const position = lessons.position.value;
    const missingIds = lessons.missingUploadIds.value;
    element.hidden = missingIds.length === 0;
    if (!position || element.hidden) return null;
    return html`<h2>This step needs its data</h2>
      <p>${describeMissingFiles(getStep(position), missingIds)}</p>
      ${renderFileButton("Open the file", services.openFiles)}`;
  });
}

/**
 * Renders nothing unless `result` is of a file that could not be compared with the author's.
 * @param {Context} context
 * @param {import("../../model/fit-result.js").FitResult} result
 */
export function renderUnverifiedFileNote({ store, services }, result) {
  const { dataId } = result.state;
  if (!store.lessons.unverifiedUploadIds.value.includes(dataId)) return null;
  const fileName = store.getDataName(result);
  const text = result.snapshot.error
    ? `This step fails on ${fileName}, so that may not be the author's file.`
    : `These numbers are from ${fileName}. The link cannot tell whether that is the author's file, and lacks the author's roles and exclusions.`;
  return html`<div class="step-note"><span class="note">${text}</span>${renderFileButton("Open another file", ([file]) => services.lessonFiles.replaceFile(dataId, file))}</div>`;
}
