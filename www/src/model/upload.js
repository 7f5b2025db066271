// The user's own files, which never leave the browser.

/**
 * @typedef {object} StoredReading
 * @property {import("../lib/fit-types.js").OptionValues} dataOptions The read options that the user had set.
 * @property {import("eigenlens").Reading} reading What the reader made of the file under those.
 *
 * @typedef {object} Upload
 * @property {string} id
 * @property {string} name
 * @property {Blob} content
 * @property {boolean} companion True for another table's metadata or new rows, which are not listed as a data set.
 * @property {StoredReading[]} readings
 */

/** The core's limit on a file's size. The page checks it too, to reject a larger file before reading it. */
export const MAX_UPLOAD_MEGABYTES = 500;

/** @param {Upload[]} uploads @param {string | null} id */
export const findUpload = (uploads, id) => uploads.find((upload) => upload.id === id);
