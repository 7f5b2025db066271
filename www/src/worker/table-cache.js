// The worker's copy of the data: the table as it was read, and that table with metadata, roles and edits.
import { Table, Workspace } from "eigenlens";
import { parseCellKey } from "../lib/cell-keys.js";
import { filterKeys, haveEqualEntries } from "../lib/objects.js";
import { ignoreUserError } from "./errors.js";
import { checkOrientation, readNewRows, readUpload } from "./readers.js";
import { areTablesAligned, createProfile } from "./table-profile.js";

/**
 * @typedef {import("../lib/fit-types.js").DataSource} DataSource
 * @typedef {import("../lib/fit-types.js").SourceFile} SourceFile
 * @typedef {import("../lib/fit-types.js").Roles} Roles
 * @typedef {import("../lib/fit-types.js").CellEdits} CellEdits
 * @typedef {import("eigenlens").Summary} Summary
 * @typedef {import("./readers.js").TrackTable} TrackTable
 * @typedef {{ key: string, table: Table, reading: import("eigenlens").Reading | null }} BaseTable
 *
 * @typedef {object} LoadedTable
 * @property {string} key
 * @property {Table} table
 * @property {Roles} roles Those that were applied.
 * @property {CellEdits} cellEdits Likewise.
 * @property {Summary} summary
 * @property {import("../lib/fit-types.js").TableProfile} profile Of the table without metadata and roles.
 * @property {BaseTable["reading"]} reading Likewise.
 * @property {Workspace} workspace
 */

/** @param {Summary} summary */
const getColumnNames = ({ columns }) => columns.map(({ name }) => name);

/** Returns the roles whose columns are in `summary`. @param {Roles} roles @param {Summary} summary */
function selectRoles(roles, summary) {
  if (Object.keys(roles).length === 0) return roles;
  const names = new Set(getColumnNames(summary));
  return filterKeys(roles, (name) => names.has(name));
}

/** @param {Table} table @returns {import("./table-profile.js").CellReader} */
export const createCellReader = (table) => (rows, columns) =>
  table.cells(Uint32Array.from(rows), Uint32Array.from(columns));

/**
 * Applies the roles whose columns exist in `joined`.
 * @param {Table} base
 * @param {Table} joined `base`, with or without metadata.
 * @param {Roles} requestedRoles
 * @param {TrackTable} trackTable
 */
function applyRoles(base, joined, requestedRoles, trackTable) {
  const baseSummary = base.summary();
  const joinedSummary = joined === base ? baseSummary : joined.summary();
  const roles = selectRoles(requestedRoles, joinedSummary);
  const table = Object.keys(roles).length > 0 ? trackTable(joined.withRoles(roles)) : joined;
  const profile = createProfile(baseSummary.rows, getColumnNames(baseSummary), createCellReader(base));
  return { table, roles, profile, summary: table === joined ? joinedSummary : table.summary() };
}

/**
 * Applies the edits whose cells exist in `table` and hold numbers.
 * @param {Table} table
 * @param {CellEdits} requestedEdits
 * @param {TrackTable} trackTable
 */
function applyCellEdits(table, requestedEdits, trackTable) {
  /** @type {CellEdits} */
  const cellEdits = {};
  const edits = [];
  for (const [key, text] of Object.entries(requestedEdits)) {
    const cell = parseCellKey(key);
    if (!cell || !table.canEditCell(cell.row, cell.column)) continue;
    cellEdits[key] = text;
    edits.push({ ...cell, value: text === "" ? Number.NaN : Number(text) });
  }
  return { table: edits.length > 0 ? trackTable(table.withCells(edits)) : table, cellEdits };
}

export class TableCache {
  #files;
  /** The table without metadata and roles. @type {BaseTable | undefined} */
  #base;
  /** @type {LoadedTable | undefined} */
  #loaded;

  /** @param {import("./file-cache.js").FileCache} files */
  constructor(files) {
    this.#files = files;
  }

  get loaded() {
    return this.#loaded;
  }

  /**
   * The previous table is freed only once the new one has been accepted. Roles and edits that do not apply are ignored.
   * @param {DataSource} source
   * @param {() => void} onCacheMiss
   */
  async load(source, onCacheMiss) {
    await this.#files.update(source);
    const { id, options, metadata, newRows, roles, cellEdits } = source;
    const key = JSON.stringify([id, options, metadata?.id, newRows?.id]);
    const previous = this.#loaded;
    if (
      previous?.key === key &&
      haveEqualEntries(cellEdits, previous.cellEdits) &&
      JSON.stringify(selectRoles(roles, previous.summary)) === JSON.stringify(previous.roles)
    )
      return previous;
    onCacheMiss();
    return this.#withTableTracking((trackTable) => {
      const base = this.#readBase(source, trackTable);
      const joined = metadata ? this.#joinMetadata(base, metadata, trackTable) : base.table;
      const fields = applyRoles(base.table, joined, roles, trackTable);
      const edited = applyCellEdits(fields.table, cellEdits, trackTable);
      const newRowsTable = this.#readNewRows(base, source, trackTable);
      previous?.workspace.free();
      this.#base = base;
      this.#loaded = { ...fields, ...edited, key, reading: base.reading, workspace: new Workspace(edited.table) };
      if (newRowsTable) this.#loaded.workspace.setNewRows(newRowsTable);
      return this.#loaded;
    });
  }

  /**
   * Returns the data options that the reader or generator accepts, by adding them one at a time. Call it after `load`
   * has failed. If the options are not the cause, it returns `source.options`.
   * @param {DataSource} source
   */
  findAcceptedOptions(source) {
    /** @param {DataSource["options"]} options */
    const readParams = (options) =>
      this.#withTableTracking((trackTable) =>
        ignoreUserError(() => this.#readBase({ ...source, options, reading: undefined }, trackTable).table.params()),
      );
    const params = readParams(source.options) ? undefined : readParams({});
    if (!params) return source.options;
    /** @type {DataSource["options"]} */
    let accepted = {};
    for (const { name } of params.filter(({ name }) => name in source.options)) {
      const candidate = { ...accepted, [name]: source.options[name] };
      if (readParams(candidate)) accepted = candidate;
    }
    return accepted;
  }

  /**
   * Reads the table into the cache and describes it. The loaded table and its fit are unchanged.
   * @param {import("../lib/fit-types.js").InspectionRequest} request
   * @returns {Promise<import("../lib/fit-types.js").Inspection>}
   */
  async inspect({ source, profiles }) {
    await this.#files.update(source);
    const { metadata, roles } = source;
    return this.#withTableTracking((trackTable) => {
      const base = this.#readBase(source, trackTable);
      this.#base = base;
      const joined = metadata && ignoreUserError(() => this.#joinMetadata(base, metadata, trackTable));
      const { profile, summary } = applyRoles(base.table, joined ?? base.table, roles, trackTable);
      return {
        profile,
        resolvedOptions: base.reading?.options ?? {},
        alignedFlags: profiles.map((previous) => areTablesAligned(previous, profile, createCellReader(base.table))),
        columnNames: getColumnNames(summary),
        rowNames: summary.rowNames,
        canJoinMetadata: Boolean(joined),
        canReadNewRows: Boolean(ignoreUserError(() => this.#readNewRows(base, source, trackTable))),
      };
    });
  }

  /**
   * Runs `action`, then frees every table that is no longer cached.
   * @template T
   * @param {(trackTable: TrackTable) => T} action
   */
  #withTableTracking(action) {
    const tables = new Set([this.#base?.table, this.#loaded?.table]);
    try {
      return action((table) => {
        tables.add(table);
        return table;
      });
    } finally {
      for (const table of tables) if (table !== this.#base?.table && table !== this.#loaded?.table) table?.free();
    }
  }

  /**
   * Reads the table without metadata and roles, unless it is cached.
   * @param {DataSource} source
   * @param {TrackTable} trackTable
   * @returns {BaseTable}
   */
  #readBase({ id, options, reading, file }, trackTable) {
    const key = JSON.stringify([id, options]);
    if (this.#base?.key === key) return this.#base;
    const table = trackTable(
      file ? readUpload(this.#files.getBytes(file), file.name, options, reading) : Table.builtIn(id, options),
    );
    return { key, table, reading: table.reading() ?? null };
  }

  /** @param {BaseTable} base @param {SourceFile} metadata @param {TrackTable} trackTable */
  #joinMetadata({ table, reading }, metadata, trackTable) {
    const joined = trackTable(table.withMetadata(this.#files.getBytes(metadata), metadata.name));
    if (reading) checkOrientation(joined, reading.options);
    return joined;
  }

  /** @param {BaseTable} base @param {DataSource} source @param {TrackTable} trackTable */
  #readNewRows({ reading }, { options, newRows }, trackTable) {
    const tableOptions = reading ? { ...options, ...reading.options } : {};
    return newRows && readNewRows(this.#files.getBytes(newRows), newRows.name, tableOptions, trackTable);
  }
}
