// Saves the last view of each upload, with its files.
import { parseView } from "../../model/link-codec.js";
import { createViewProject } from "../../model/project.js";
import { getUploadIds } from "../../model/state.js";
import { getOwnerId, getPlainKey, isKept, setPlainRecord } from "../../model/storage-records.js";
import { SAVE_FAILED } from "./messages.js";

/** @typedef {ReturnType<typeof createViewSaver>} ViewSaver Its views are in link format. */

/** @param {import("../../store/index.js").Store} store @param {import("./connection.js").Connection} connection */
export function createViewSaver({ storage, uploads }, connection) {
  const { tabStorage } = connection;

  /** Writes the encrypted record of `view`, unless one of its uploads is suspended. @param {string} view */
  async function saveView(view) {
    const ownerId = getOwnerId(view);
    const fullProject = createViewProject(uploads.all.peek(), view);
    if (!ownerId || fullProject.files.some(({ id }) => storage.getSaveStatus(id) === "suspended")) return;
    const project = connection.selectSavableFiles(fullProject);
    if (project.files.length === 0) return;
    const key = tabStorage.getKey("view", ownerId);
    try {
      const at = connection.createTimestamp();
      connection.publishEntries(await tabStorage.writeRecords([{ kind: "view", key, at, project }]));
    } catch (error) {
      const ids = project.files.map(({ id }) => id);
      const unsavedIds = ids.filter((id) => storage.getSaveStatus(id) !== "saved");
      storage.suspendUploads(unsavedIds.length > 0 ? unsavedIds : ids);
      throw error;
    }
  }

  /** @param {import("../../model/storage-records.js").Entries} entries @param {string} ownerId @param {string} view */
  function setKeptView(entries, ownerId, view) {
    const project = createViewProject(uploads.all.peek(), view);
    setPlainRecord(entries, getPlainKey(ownerId), project, connection.createTimestamp());
  }

  return {
    saveView,
    setKeptView,
    /** Updates the unencrypted record of `view`, if its upload is kept. @param {string} view */
    async updateKeptView(view) {
      const ownerId = getOwnerId(view);
      if (!ownerId || !storage.isUploadKept(ownerId)) return;
      await connection.updateEntries((entries) => {
        if (isKept(entries, ownerId)) setKeptView(entries, ownerId, view);
      });
    },
    /** Saves `views` again, after they were forgotten or failed to save. @param {string[]} views */
    resumeSaving(views) {
      connection.enqueue(async () => {
        // A clearing that is not yet acknowledged would suspend the uploads again.
        await connection.refreshEntries();
        storage.resumeUploads(views.flatMap((view) => getUploadIds(parseView(view).state)));
        for (const view of views) await saveView(view);
      }, SAVE_FAILED);
    },
  };
}
