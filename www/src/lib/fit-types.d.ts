// What the page and the worker exchange. The types are here because model/ and worker/ both use them.
import type {
  ColumnValues,
  Dataset,
  FileGrid,
  Grid,
  InputKind,
  MethodInfo,
  Note,
  Options,
  Param,
  Reading,
  Role,
  Snapshot,
  Summary,
  Value,
  ViewRequest,
} from "eigenlens";

export type OptionValues = Record<string, Value>;
export type Roles = Record<string, Role>;
/** A number as text, or "" for a missing value, by the key that `formatCellKey` gives. */
export type CellEdits = Record<string, string>;

/** What the worker is doing. */
export type WorkerStage = "reading" | "fitting" | "diagnostics";

export interface SourceFile {
  id: string;
  name: string;
  /** Omitted if the worker received it with the previous request. */
  content?: Blob;
}

/** Everything that determines a table. */
export interface DataSource {
  id: string;
  options: Options;
  /** How `file` was first read under `options`, if it has been. */
  reading?: Reading;
  roles: Roles;
  cellEdits: CellEdits;
  /** Absent for a built-in data set. */
  file?: SourceFile;
  metadata?: SourceFile;
  newRows?: SourceFile;
}

/** A table's size and a sample of its cells. */
export interface TableProfile {
  rowCount: number;
  columnNames: string[];
  sampleCells: string[][];
}

export interface FitRequest {
  source: DataSource;
  /** Null selects the first method that applies to the data. */
  method: string | null;
  /** Whether another method is selected if `method` does not apply to the data. */
  allowsMethodFallback: boolean;
  options: Options;
  view: Partial<ViewRequest>;
  colorColumn: string | null;
  shapeColumn: string | null;
  /** The iteration to advance an existing fit to. */
  iteration: number;
  /** The iteration to advance to if the request starts a new fit. */
  newFitIteration: number;
  /** The embedding on screen, if the new one is to be aligned with it. */
  previousEmbedding: { rows: Uint32Array; points: Grid } | null;
  /**
   * Which rejected fields are removed and listed in the response, instead of failing the request: with "choices",
   * options and column names; with "all", also data options and the method.
   */
  repair?: "choices" | "all";
  /** Those that the method declares as private are added to `options`. */
  inheritedOptions?: OptionValues;
}

/** The fields of a response that the worker sends only when they change. */
export interface CachedFields {
  datasets: Dataset[];
  table: {
    summary: Summary;
    kind: InputKind;
    params: Param[];
    notes: Note[];
    profile: TableProfile;
    /** Null for a built-in data set. */
    reading: Reading | null;
  };
  methods: MethodInfo[];
  colorValues: ColumnValues | null;
  shapeValues: ColumnValues | null;
}

export interface Repairs {
  /** The values that the worker used in place of the request's, by their names in the page's state. */
  corrections: {
    dataOptions?: OptionValues;
    roles?: Roles;
    cellEdits?: CellEdits;
    options?: OptionValues;
    colorColumn?: null;
    shapeColumn?: null;
  };
  /** What was removed from the request, by its name in a link. */
  rejectedFields: string[];
}

export interface FitResponse extends CachedFields, Repairs {
  method: string;
  /** True if the request started a new fit. */
  isNewFit: boolean;
  /** The time spent fitting for this request. */
  fitMs: number;
  snapshot: Snapshot;
}

/** Requests an `Inspection` of an upload, without a fit. */
export interface InspectionRequest {
  source: DataSource;
  profiles: TableProfile[];
}

export interface Inspection {
  profile: TableProfile;
  resolvedOptions: Options;
  /** For each of the request's `profiles`, the result of `areTablesAligned`. */
  alignedFlags: boolean[];
  /** Includes the metadata's columns, if it can be joined. */
  columnNames: string[];
  rowNames: string[] | null;
  canJoinMetadata: boolean;
  canReadNewRows: boolean;
}

/** How a file's raw cells are read under one set of read options. */
export type GridDescription = ReturnType<FileGrid["describe"]> & {
  /** The index of the first row below the skipped lines. A blank line is no row. */
  headerRow: number;
  lastLine: number;
};
export type GridWindow = ReturnType<FileGrid["getWindow"]>;

/** Indices among a file's raw cells. */
export interface GridRange {
  firstRow: number;
  rowCount: number;
  firstColumn: number;
  columnCount: number;
}
