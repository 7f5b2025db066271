// Opens files from the picker, a drop or the clipboard: a table, a table with its metadata, a project, or
// the files that a linked lesson asks for.
import { batch } from "@preact/signals-core";
import { PROJECT_EXTENSION, unpackProject } from "../model/project-format.js";
import { WorkerClient } from "../worker/client.js";

/** Returns the pasted lines as a file, or else the pasted file. @param {DataTransfer | null} clipboard */
function getPastedFile(clipboard) {
  // A spreadsheet also puts an image of the cells on the clipboard, so text takes precedence.
  const text = clipboard?.getData("text/plain") ?? "";
  return /[\r\n]./.test(text) ? new File([text], "Pasted table") : clipboard?.files[0];
}

/** Returns the table and then its metadata. @param {File[]} pair @param {Promise<WebAssembly.Module>} core */
async function sortTableFirst(pair, core) {
  const client = new WorkerClient();
  try {
    client.start(await core);
    return (await client.call("findMetadataIndex", pair)) === 0 ? pair.toReversed() : pair;
  } finally {
    client.dispose();
  }
}

/**
 * @param {import("../store/index.js").Store} store
 * @param {Promise<WebAssembly.Module>} core
 * @param {import("./lesson-files.js").LessonFiles} lessonFiles
 */
export function startFileInput({ uploads, errors, tasks, lessons, openProject }, core, lessonFiles) {
  /** The files that were opened last. @type {File[]} */
  let latestFiles = [];

  /** @param {File[]} pair A table and its metadata, in either order. */
  async function openPair(pair) {
    tasks.setPending(pair, true);
    tasks.setStage("reading");
    const [outcome] = await Promise.allSettled([sortTableFirst(pair, core)]);
    batch(() => {
      tasks.setStage(null);
      if (pair !== latestFiles) return;
      if (outcome.status === "rejected") errors.show(outcome.reason.message);
      else uploads.openTable(outcome.value[0], outcome.value[1]);
    });
    tasks.setPending(pair, false);
  }

  /** @param {Iterable<File>} fileList */
  function openFiles(fileList) {
    const files = [...fileList];
    latestFiles = files;
    const projectFile = files.find(({ name }) => name.toLowerCase().endsWith(PROJECT_EXTENSION));
    if (projectFile)
      unpackProject(projectFile, projectFile.name).then(openProject, ({ message }) => errors.show(message));
    else if (lessons.missingUploadIds.peek().length > 0) lessonFiles.supplyFiles(files);
    else if (files.length > 2) errors.show("Open one table, or a table together with its metadata.");
    else if (!files.every(uploads.checkSize)) return;
    else if (files.length === 2) openPair(files);
    else uploads.openTable(files[0]);
  }

  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    uploads.setDragOver(true);
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) uploads.setDragOver(false);
  });
  addEventListener("drop", (event) => {
    uploads.setDragOver(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openFiles(event.dataTransfer.files);
  });
  addEventListener("paste", (event) => {
    if (event.target instanceof HTMLTextAreaElement) return;
    const file = getPastedFile(event.clipboardData);
    if (!file) return;
    event.preventDefault();
    openFiles([file]);
  });
  return { openFiles };
}
