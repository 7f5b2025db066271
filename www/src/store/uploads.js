// The files that the user has opened in this tab.
import { UPLOAD_ID_PREFIX } from "../model/state.js";
import { addReadings, findReading } from "../model/stored-readings.js";
import { findUpload, MAX_UPLOAD_MEGABYTES } from "../model/upload.js";
import { createSignal } from "./signals.js";

/**
 * @typedef {import("../model/upload.js").Upload} Upload
 * @typedef {ReturnType<typeof createUploadsSlice>} UploadsSlice
 */

/** Random, so that a link from another tab never matches a different file in this one. */
const createUploadId = () => UPLOAD_ID_PREFIX + crypto.getRandomValues(new Uint32Array(1))[0].toString(36);

/** @param {import("./state.js").StateSlice & { errors: import("./errors.js").ErrorsSlice }} store */
export function createUploadsSlice({ errors, openData, updateState }) {
  const [all, setAll] = createSignal(/** @type {Upload[]} */ ([]));
  const [isDragOver, setDragOver] = createSignal(false);

  /** @param {string | null} id */
  const find = (id) => findUpload(all.peek(), id);

  /** An upload whose id is present is the same file, so only its readings are added. @param {Upload[]} uploads */
  function add(uploads) {
    const merged = all.peek().map((upload) => addReadings(upload, findUpload(uploads, upload.id)?.readings ?? []));
    setAll([...merged, ...uploads.filter(({ id }) => !find(id))]);
  }

  /** Shows an error and returns false if `file` is too large. @param {File} file */
  function checkSize({ name, size }) {
    if (size <= MAX_UPLOAD_MEGABYTES * 1e6) return true;
    errors.show(`${name} is larger than the limit of ${MAX_UPLOAD_MEGABYTES} MB. Save fewer rows or columns.`);
    return false;
  }

  /** Returns the new upload's id. @param {File} file @param {boolean} companion */
  function addFile(file, companion) {
    const id = createUploadId();
    add([{ id, name: file.name, content: file, companion, readings: [] }]);
    return id;
  }

  return {
    all,
    /** True while a file is dragged over the page. */
    isDragOver,
    find,
    add,
    addFile,
    setDragOver,
    checkSize,
    /** Does nothing if the upload has a reading under the same options. @param {string} id @param {import("../model/upload.js").StoredReading} stored */
    addReading(id, stored) {
      const upload = find(id);
      if (upload && !findReading(upload, stored.dataOptions)) add([{ ...upload, readings: [stored] }]);
    },
    /** @param {string} id */
    remove: (id) => setAll(all.peek().filter((upload) => upload.id !== id)),
    /** @param {string} id @param {Blob} content */
    replaceContent: (id, content) =>
      setAll(all.peek().map((upload) => (upload.id === id ? { ...upload, content } : upload))),
    /** @param {File} tableFile @param {File} [metadataFile] */
    openTable(tableFile, metadataFile) {
      openData(addFile(tableFile, false), { metadataId: metadataFile ? addFile(metadataFile, true) : null });
    },
    /** @param {"metadataId" | "newRowsId"} field @param {File} file */
    addCompanion(field, file) {
      if (checkSize(file)) updateState({ [field]: addFile(file, true) });
    },
  };
}
