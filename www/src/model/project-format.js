// The project file format: a zip of project.json and the files as they were uploaded. See docs/projects.md.
import { strFromU8 } from "fflate";
import { createZip, unzipVerified } from "../lib/zip.js";
import { validateProject } from "./project.js";
import { upgradeManifest } from "./stored-readings.js";
import { MAX_UPLOAD_MEGABYTES } from "./upload.js";

/** @typedef {import("./project.js").Project} Project */

export const PROJECT_EXTENSION = ".eigenlens";

const FORMAT = "eigenlens-project";
const VERSION = 2;
const MANIFEST_PATH = "project.json";
/** A table, its metadata and its new rows. */
const MAX_UNPACKED_MEGABYTES = 3 * MAX_UPLOAD_MEGABYTES;

/** @param {Project} project @returns {Promise<Blob>} */
export function packProject({ files, ...fields }) {
  const fileEntries = files.map(({ id, name, companion, readings }) => ({
    id,
    name,
    companion,
    path: `data/${id}/${name.replace(/[/\\]|^\.+/g, "_")}`,
    readings,
  }));
  const manifest = { format: FORMAT, version: VERSION, ...fields, files: fileEntries };
  return createZip({
    [MANIFEST_PATH]: new Blob([JSON.stringify(manifest, null, 2)]),
    ...Object.fromEntries(files.map(({ content }, index) => [fileEntries[index].path, content])),
  });
}

/** @param {any} storedManifest @param {Record<string, any>} zipEntries @returns {Project} */
function parseManifest(storedManifest, zipEntries) {
  const { format, version } = storedManifest;
  if (format !== FORMAT || (version !== 1 && version !== VERSION))
    throw new TypeError(`Expected ${FORMAT} version 1 or ${VERSION}, but found ${format} ${version}.`);
  const manifest = version === 1 ? upgradeManifest(storedManifest) : storedManifest;
  const files = manifest.files.map((/** @type {any} */ { id, name, companion, path, readings }) => ({
    id,
    name,
    companion: Boolean(companion),
    readings,
    content: zipEntries[path] && new Blob([zipEntries[path]]),
  }));
  return validateProject({ ...manifest, files });
}

/**
 * @param {Blob} archive
 * @param {string} displayName How error messages refer to `archive`.
 * @returns {Promise<Project>}
 * @throws {Error} If `archive` is damaged, too large or of a newer version.
 */
export async function unpackProject(archive, displayName) {
  let unpackedSize = 0;
  let version = 0;
  const isWithinLimit = () => unpackedSize <= MAX_UNPACKED_MEGABYTES * 1e6;
  try {
    const zipEntries = await unzipVerified(new Uint8Array(await archive.arrayBuffer()), ({ originalSize }) => {
      unpackedSize += originalSize;
      return isWithinLimit();
    });
    const manifest = JSON.parse(strFromU8(zipEntries[MANIFEST_PATH]));
    version = manifest.version;
    return parseManifest(manifest, zipEntries);
  } catch (cause) {
    if (version > VERSION) throw new Error(`${displayName} was saved by a newer Eigenlens than this one.`);
    if (!isWithinLimit())
      throw new Error(`Unpacked, ${displayName} is larger than the limit of ${MAX_UNPACKED_MEGABYTES} MB.`);
    throw new Error(`${displayName} is not a whole Eigenlens project. Save or download it again.`, { cause });
  }
}
