// The worker's copy of the files of the most recent request.

/** @typedef {import("../lib/fit-types.js").SourceFile} SourceFile */

/** @param {Blob} content @param {string} name For the error message. */
export async function readBytes(content, name) {
  const buffer = await content.arrayBuffer().catch(() => {
    throw new Error(`${name} could not be read. If it is a folder, open a file inside it.`);
  });
  return new Uint8Array(buffer);
}

export class FileCache {
  /** @type {Map<string, Uint8Array>} */
  #bytesById = new Map();

  /**
   * Reads the files of `source` that come with content, and evicts those of other sources.
   * @param {import("../lib/fit-types.js").DataSource} source
   */
  async update({ file, metadata, newRows }) {
    const sourceFiles = [file, metadata, newRows].flatMap((sourceFile) => sourceFile ?? []);
    for (const cachedId of this.#bytesById.keys()) {
      if (!sourceFiles.some(({ id }) => id === cachedId)) this.#bytesById.delete(cachedId);
    }
    for (const { id, name, content } of sourceFiles) {
      if (content) this.#bytesById.set(id, await readBytes(content, name));
    }
  }

  /** @param {SourceFile} file */
  getBytes({ id }) {
    return this.#bytesById.get(id) ?? new Uint8Array();
  }
}
