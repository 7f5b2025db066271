// The messages between the page and the worker.
import type { ExportCapabilities, Options, TableRequest } from "eigenlens";
import type {
  CachedFields,
  DataSource,
  FitRequest,
  FitResponse,
  GridDescription,
  GridRange,
  GridWindow,
  Inspection,
  InspectionRequest,
  WorkerStage,
} from "../lib/fit-types.js";
import type { SortDirection } from "../lib/row-order.js";

/** Remote calls on the table, the fit or the grid of the most recent request. */
export interface RpcMethods {
  getCells(args: { rows: number[]; columns: number[] }): string[][];
  sortRows(args: { columnName: string; direction: SortDirection }): Uint32Array;
  resolvePreset(args: { method: string; id: string }): import("eigenlens").ResolvedPreset;
  getExportCapabilities(dataName: string): ExportCapabilities;
  exportScript(dataName: string): string;
  exportTable(request: TableRequest): Blob;
  getGridWindow(range: GridRange): GridWindow;
  findGridRow(line: number): number;
  /** Needs no earlier request. */
  findMetadataIndex(files: File[]): Promise<number>;
}

export type CallWorker = <Method extends keyof RpcMethods>(
  method: Method,
  args: Parameters<RpcMethods[Method]>[0],
  abortSignal?: AbortSignal,
) => Promise<Awaited<ReturnType<RpcMethods[Method]>>>;

export type JobMessage =
  | { kind: "fit"; request: FitRequest }
  | { kind: "inspect"; request: InspectionRequest }
  | { kind: "grid"; request: { source: DataSource } };

export type ToWorker =
  | { kind: "init"; module: WebAssembly.Module }
  | JobMessage
  | { kind: "call"; id: number; method: keyof RpcMethods; args: unknown };

/** The messages that end a job. After "crashed", the worker's memory is in an unknown state. */
export type JobOutcome =
  | { kind: "result"; changedFields: Partial<CachedFields>; response: Omit<FitResponse, keyof CachedFields> }
  | { kind: "inspection"; inspection: Inspection }
  | { kind: "grid"; description: GridDescription }
  | { kind: "transposed"; options: Options }
  | { kind: "error"; message: string; isTableRefused: boolean }
  | { kind: "crashed" };

export type FromWorker =
  | { kind: "ack" }
  | { kind: "stage"; stage: WorkerStage }
  | { kind: "reply"; id: number; value?: unknown; errorMessage?: string }
  | JobOutcome;

export type SendMessage = (message: FromWorker, transfer?: Transferable[]) => void;
