// The raw cells of the file that the import view shows.
import { FileGrid } from "eigenlens";
import { filterKeys, haveEqualEntries } from "../lib/objects.js";
import { addLocale } from "./readers.js";

/** False if inference has changed since `reading` was stored. @param {FileGrid} grid @param {import("eigenlens").Reading} reading */
function matchesReading(grid, { options }) {
  const { resolvedOptions, error } = grid.describe();
  return !error && haveEqualEntries(options, { ...options, ...filterKeys(resolvedOptions, (name) => name in options) });
}

export class GridCache {
  #files;
  /** @type {FileGrid | undefined} */
  #grid;

  /** @param {import("./file-cache.js").FileCache} files */
  constructor(files) {
    this.#files = files;
  }

  get grid() {
    if (!this.#grid) throw new Error("The file is being read again.");
    return this.#grid;
  }

  /**
   * If the file has no cells under `source.options`, this throws and the previous grid stays.
   * @param {import("../lib/fit-types.js").DataSource} source Of an upload.
   * @returns {Promise<import("../lib/fit-types.js").GridDescription>}
   */
  async load(source) {
    await this.#files.update(source);
    const file = /** @type {import("../lib/fit-types.js").SourceFile} */ (source.file);
    /** @param {import("eigenlens").Options} options */
    const createGrid = (options) => new FileGrid(this.#files.getBytes(file), file.name, addLocale(options));
    let grid = createGrid(source.options);
    if (source.reading && !matchesReading(grid, source.reading)) {
      grid.free();
      grid = createGrid({ ...source.reading.options, ...source.options });
    }
    this.#grid?.free();
    this.#grid = grid;
    const description = grid.describe();
    const [lastRow] = grid.getWindow(Math.max(0, description.rowCount - 1), 1, 0, 0).rows;
    const headerRow = grid.findRow(Number(description.resolvedOptions.skip ?? source.options.skip ?? 0) + 1);
    return { ...description, headerRow, lastLine: lastRow?.line ?? 0 };
  }
}
