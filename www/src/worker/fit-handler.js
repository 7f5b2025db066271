// Handles a fit request inside the worker: loads the table, fits for one time slice, and sends a snapshot.
import { datasets } from "eigenlens";
import { filterKeys } from "../lib/objects.js";
import { isUserError } from "./errors.js";
import { recordRejections, resolveColumns, resolveMethod, resolveOptions } from "./repairs.js";
import { findRejectedOptions } from "./validation.js";

/**
 * @typedef {import("../lib/fit-types.js").FitRequest} FitRequest
 * @typedef {import("../lib/fit-types.js").Repairs} Repairs
 * @typedef {import("./table-cache.js").LoadedTable} LoadedTable
 * @typedef {ReturnType<typeof resolveColumns>} ColumnNames
 */

/** An iterative fit responds after the first step that exceeds this time. */
const TIME_SLICE_MS = 60;

/** While an iterative fit plays, its diagnostics get at most this fraction of the time. */
const MAX_DIAGNOSTICS_TIME_FRACTION = 0.2;

/**
 * @param {import("./table-cache.js").TableCache} tableCache
 * @param {import("./protocol.js").SendMessage} sendMessage
 */
export function createFitHandler(tableCache, sendMessage) {
  let nextDiagnosticsTime = 0;
  /** The columns whose values the page has. @type {ColumnNames} */
  let sentColumns = { colorColumn: null, shapeColumn: null };

  const reportReading = () => sendMessage({ kind: "stage", stage: "reading" });

  /**
   * If `request.repair` is "all", it retries without the rejected data options.
   * @param {FitRequest} request
   * @param {Repairs} repairs
   */
  async function loadTable({ source, repair }, repairs) {
    try {
      return await tableCache.load(source, reportReading);
    } catch (error) {
      if (repair !== "all" || !isUserError(error) || Object.keys(source.options).length === 0) throw error;
      const options = tableCache.findAcceptedOptions(source);
      if (options === source.options) throw error;
      recordRejections(repairs, "dataOptions", source.options, options);
      return tableCache.load({ ...source, options, reading: undefined }, reportReading);
    }
  }

  /**
   * Returns the cached fields that the page lacks.
   * @param {LoadedTable} loaded
   * @param {boolean} isNewTable
   * @param {ColumnNames} columns
   */
  function collectChangedFields({ table, workspace, summary, profile, reading }, isNewTable, columns) {
    /** @type {Partial<import("../lib/fit-types.js").CachedFields>} */
    const fields = {};
    if (isNewTable) {
      fields.datasets = datasets();
      fields.table = {
        summary,
        kind: table.kind(),
        params: table.params(),
        notes: table.listNotes(),
        profile,
        reading,
      };
      fields.methods = workspace.listMethods();
    }
    /** @param {string | null} name */
    const readColumn = (name) => (name === null ? null : table.column(name));
    if (isNewTable || columns.colorColumn !== sentColumns.colorColumn)
      fields.colorValues = readColumn(columns.colorColumn);
    if (isNewTable || columns.shapeColumn !== sentColumns.shapeColumn)
      fields.shapeValues = readColumn(columns.shapeColumn);
    sentColumns = columns;
    return fields;
  }

  /** @param {FitRequest & { method: string }} request As resolved. @param {import("eigenlens").Workspace} workspace */
  function fitTimeSlice(request, workspace) {
    sendMessage({ kind: "stage", stage: "fitting" });
    const startTime = performance.now();
    const isNewFit = workspace.configure(request.method, request.options);
    const targetIteration = isNewFit ? request.newFitIteration : request.iteration;
    const deadline = performance.now() + TIME_SLICE_MS;
    while (!workspace.stepToward(targetIteration) && performance.now() < deadline);
    const fitMs = performance.now() - startTime;

    sendMessage({ kind: "stage", stage: "diagnostics" });
    const { view, colorColumn, previousEmbedding } = request;
    const isIntermediateFrame = view.isIntermediateFrame === true && !isNewFit && startTime < nextDiagnosticsTime;
    const snapshot = workspace.getSnapshot(
      { ...view, colorColumn, isIntermediateFrame },
      previousEmbedding?.rows ?? new Uint32Array(),
      previousEmbedding?.points.values ?? new Float64Array(),
    );
    if (!isIntermediateFrame) {
      const diagnosticsMs = performance.now() - startTime - fitMs;
      nextDiagnosticsTime = startTime + fitMs + diagnosticsMs / MAX_DIAGNOSTICS_TIME_FRACTION;
    }
    return { isNewFit, fitMs, snapshot };
  }

  /**
   * If `request.repair` is set, it retries without the options that the core rejects.
   * @param {FitRequest & { method: string }} request As resolved.
   * @param {import("eigenlens").Workspace} workspace
   * @param {Repairs} repairs
   */
  function fitWithRepairs(request, workspace, repairs) {
    let { options } = request;
    let fit = fitTimeSlice(request, workspace);
    while (request.repair && fit.snapshot.error) {
      const rejectedNames = findRejectedOptions(options, fit.snapshot.params);
      if (rejectedNames.length === 0) break;
      const acceptedOptions = filterKeys(options, (name) => !rejectedNames.includes(name));
      recordRejections(repairs, "options", options, acceptedOptions);
      options = acceptedOptions;
      fit = fitTimeSlice({ ...request, options }, workspace);
    }
    return fit;
  }

  /** @param {FitRequest} request */
  return async function handleFitRequest(request) {
    /** @type {Repairs} */
    const repairs = { corrections: {}, rejectedFields: [] };
    const previouslyLoaded = tableCache.loaded;
    const loaded = await loadTable(request, repairs);
    recordRejections(repairs, "roles", request.source.roles, loaded.roles);
    recordRejections(repairs, "cellEdits", request.source.cellEdits, loaded.cellEdits);
    const columns = resolveColumns(request, loaded.summary, repairs);
    const changedFields = collectChangedFields(loaded, loaded !== previouslyLoaded, columns);
    const method = resolveMethod(request, loaded.workspace, repairs);
    const options = resolveOptions(request, method, repairs);
    const fit = fitWithRepairs({ ...request, ...columns, method, options }, loaded.workspace, repairs);

    const { rows, input, scene } = fit.snapshot;
    const largeArrays = [
      rows,
      input?.points.values,
      scene?.projection.points.values,
      changedFields.colorValues?.values,
    ];
    const transfer = largeArrays.flatMap((array) => (array ? [array.buffer] : []));
    sendMessage({ kind: "result", changedFields, response: { method, ...fit, ...repairs } }, transfer);
  };
}
