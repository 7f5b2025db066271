// The worker's entry point. It runs the core off the main thread, and holds nothing that the page cannot send again.
import init, { findMetadataIndex } from "eigenlens";
import { sortRows } from "../lib/row-order.js";
import { isUserError, TABLE_REFUSAL, TransposedByMetadata } from "./errors.js";
import { FileCache, readBytes } from "./file-cache.js";
import { createFitHandler } from "./fit-handler.js";
import { GridCache } from "./grid-cache.js";
import { createCellReader, TableCache } from "./table-cache.js";

/** @typedef {import("./protocol.js").ToWorker} ToWorker */

/** @type {import("./protocol.js").SendMessage} */
const sendMessage = (message, transfer = []) => postMessage(message, { transfer });

/** @param {TableCache} tableCache @param {GridCache} gridCache @returns {import("./protocol.js").RpcMethods} */
function createRpcMethods(tableCache, gridCache) {
  function getLoaded() {
    if (!tableCache.loaded) throw new Error("The data is being read again. Try once more.");
    return tableCache.loaded;
  }
  return {
    getCells: ({ rows, columns }) => createCellReader(getLoaded().table)(rows, columns),
    sortRows: ({ columnName, direction }) => sortRows(getLoaded().table.column(columnName), direction),
    resolvePreset: ({ method, id }) => getLoaded().workspace.resolvePreset(method, id),
    getExportCapabilities: (dataName) => getLoaded().workspace.getExportCapabilities(dataName),
    exportScript: (dataName) => getLoaded().workspace.exportScript(dataName),
    exportTable(request) {
      const bytes = /** @type {Uint8Array<ArrayBuffer>} */ (getLoaded().workspace.exportTable(request));
      return new Blob([bytes], { type: "text/csv" });
    },
    getGridWindow: ({ firstRow, rowCount, firstColumn, columnCount }) =>
      gridCache.grid.getWindow(firstRow, rowCount, firstColumn, columnCount),
    findGridRow: (line) => gridCache.grid.findRow(line),
    findMetadataIndex: async ([a, b]) =>
      findMetadataIndex(await readBytes(a, a.name), a.name, await readBytes(b, b.name), b.name),
  };
}

/** @param {Extract<ToWorker, { kind: "call" }>} call @param {import("./protocol.js").RpcMethods} rpcMethods */
async function handleCall({ id, method, args }, rpcMethods) {
  try {
    sendMessage({ kind: "reply", id, value: await rpcMethods[method](/** @type {never} */ (args)) });
  } catch (error) {
    if (!isUserError(error)) throw error;
    sendMessage({ kind: "reply", id, errorMessage: error.message });
  }
}

/** @param {unknown} error */
function reportError(error) {
  if (error instanceof TransposedByMetadata) sendMessage({ kind: "transposed", options: error.options });
  else if (!isUserError(error)) sendMessage({ kind: "crashed" });
  else sendMessage({ kind: "error", message: error.message, isTableRefused: error.cause === TABLE_REFUSAL });
}

function startWorker() {
  const files = new FileCache();
  const tableCache = new TableCache(files);
  const gridCache = new GridCache(files);
  const rpcMethods = createRpcMethods(tableCache, gridCache);
  const handleFitRequest = createFitHandler(tableCache, sendMessage);

  /** @param {ToWorker} message */
  async function handleMessage(message) {
    switch (message.kind) {
      case "init":
        return init({ module_or_path: message.module });
      case "fit":
        return handleFitRequest(message.request);
      case "inspect":
        sendMessage({ kind: "stage", stage: "reading" });
        return sendMessage({ kind: "inspection", inspection: await tableCache.inspect(message.request) });
      case "grid":
        return sendMessage({ kind: "grid", description: await gridCache.load(message.request.source) });
      case "call":
        return handleCall(message, rpcMethods);
    }
  }

  /** Messages are handled in order. @type {Promise<unknown>} */
  let queue = Promise.resolve();
  self.onmessage = ({ data }) => {
    sendMessage({ kind: "ack" });
    queue = queue.then(() => handleMessage(data)).catch(reportError);
  };
}

startWorker();
