// Generated from the Rust types by `make types`.

/**
 * A change of the reading or the fit.
 */
export type Action = { label: string,
/**
 * The read options to set. Null restores an option's default.
 */
options: Options,
/**
 * The roles to set, by column name.
 */
roles: { [key in string]: Role },
/**
 * The indices of the table rows to exclude.
 */
excludedRows: Array<number>, };

/**
 * The tick at the plotted coordinate c is labeled `offset + scale * c`.
 */
export type Axis = {
/**
 * Identifies the component, or the table's feature column.
 */
index: number, title: string, offset: number, scale: number, };

/**
 * A new value for one cell.
 */
export type CellEdit = {
/**
 * Counted from 0.
 */
row: number,
/**
 * The name of a column of numbers.
 */
column: string,
/**
 * NaN is a missing value.
 */
value: number, };

export type CellGrid = {
/**
 * The table row of each row.
 */
rows: Array<number>, rowLabels: Array<string>, columnLabels: Array<string>,
/**
 * The name of each column in the table. In a symmetric matrix, its label is that of its row.
 */
columnNames: Array<string>,
/**
 * Before any preprocessing. NaN is a missing value.
 */
cells: Grid,
/**
 * `cells` before they were edited.
 */
originalCells: Grid,
/**
 * Whether the columns stand for the same samples as the rows, so that an edit also sets the opposite entry.
 */
isSymmetric: boolean, };

export type Choice = { id: string, label: string, };

export type ColumnSummary = { name: string, role: Role, };

/**
 * A column as numbers. If it has `levels`, the values are indices into that list. NaN marks a missing value.
 */
export type ColumnValues = { name: string, values: Floats, levels: Array<string> | null,
/**
 * Whether `levels` ascend in an evident order, such as low, medium and high.
 */
ordered: boolean, };

export type Control = { "kind": "integer", min: number, max: number, } | { "kind": "number", min: number, max: number, logarithmic: boolean, } | { "kind": "choice", choices: Array<Choice>, } | { "kind": "toggle" } | { "kind": "rows" } | { "kind": "indices", max: number, } | { "kind": "texts" } | { "kind": "points",
/**
 * The largest magnitude of x and y.
 */
reach: number,
/**
 * The number of classes.
 */
classes: number,
/**
 * The largest number of points.
 */
most: number, } | { "kind": "table", maxRowCount: number, maxFeatureCount: number, } | { "kind": "columns", columns: Array<string>, };

export type Dataset = { id: string, name: string, group: string,
/**
 * What it is and where it comes from.
 */
description: string, };

export type Diagnostic = { id: string, title: string, caption: string,
/**
 * The part of the caption that asks for the pointer, which a printed figure omits.
 */
hint: string,
/**
 * The numbers in the caption, or the entries of a worked step's matrices, unrounded.
 */
numbers: { [key in string]: number }, data: Shape, };

/**
 * What dragging in a plot changes while an overlay is visible.
 */
export type DragTarget = "angle" | "place";

export type ExportCapabilities = { tables: Array<ExportKind>,
/**
 * The methods paragraph.
 */
paragraph: string, hasScript: boolean,
/**
 * The file name under which the script reads the cleaned table, unless the script holds its data itself.
 */
cleanedTableName: string | null, };

export type ExportKind = "coordinates" | "loadings" | "spectrum" | "reconstructions" | "selection" | "cleaned";

/**
 * The features that a correlation circle can draw. Indices are among the table's feature columns.
 */
export type FeatureChoices = {
/**
 * The feature with the longest arrow comes first.
 */
names: Array<string>,
/**
 * One per entry of `names`.
 */
indices: Indices, drawnIndices: Array<number>, maxDrawnCount: number, };

/**
 * A function sampled on a grid over the rectangle `x` by `y`. The row index increases with y, and the column index
 * with x.
 */
export type Field = { x: [number, number], y: [number, number], heights: Grid, };

export type Floats = Float64Array;

/**
 * A matrix in row-major order.
 */
export type Grid = {
/**
 * The number of rows.
 */
rows: number,
/**
 * The number of columns.
 */
columns: number, values: Floats, };

export type GridColumn = { isSkipped: boolean,
/**
 * The table column that this column became, unless the file is transposed.
 */
target: Target | null, };

export type GridDescription = { rowCount: number, columnCount: number, params: Array<Param>,
/**
 * The values that the options were inferred to have.
 */
resolvedOptions: Options, notes: Array<Note>,
/**
 * Why the file gives no table.
 */
error: string | null, errorActions: Array<Action>, errorLine: number | null, isTransposed: boolean, };

export type GridRow = { line: number, kind: RowKind,
/**
 * The table column that this row became, if the file is transposed.
 */
target: Target | null, };

export type GridWindow = { rows: Array<GridRow>, columns: Array<GridColumn>, cells: Array<Array<string>>,
/**
 * How a cell was read, where that differs from its text. A missing value is "".
 */
values: Array<Array<string | null>>, };

export type Heatmap = { cells: Grid, rowLabels: Array<string>, columnLabels: Array<string>,
/**
 * If it is present, the page draws ranked bars instead of cells.
 */
ranking?: HeatmapRanking, };

/**
 * Describes a heatmap whose rows are the union of the largest entries, by magnitude, of some of its columns.
 */
export type HeatmapRanking = {
/**
 * The indices of those columns, in the order of the plot's axes.
 */
columns: Array<number>,
/**
 * The number of entries down to which each column's ranking is complete.
 */
maxRowCount: number,
/**
 * The number of rows, including the omitted ones.
 */
totalRowCount: number, };

export type ImageRow = { label: string,
/**
 * One image per row.
 */
pixels: Grid, };

export type Indices = Uint32Array;

export type InputKind = "features" | "distances" | "similarities" | "documents";

export type Line = { name: string, style: LineStyle, x: Floats, y: Floats, };

export type LineStyle = "solid" | "reference" | "dots" | "bars" | "area" | "backdrop" | "highlight";

export type Mark = { "mark": "arrows",
/**
 * The point where they start. The default is the origin, which in input space is the mean.
 */
tail?: Grid, tips: Grid, labels: Array<string>, tone: Tone, } | { "mark": "twins", of: Indices, places: Grid, tone: Tone, } | { "mark": "path", points: Grid, tone: Tone, dotted: boolean, } | { "mark": "mesh", points: Grid,
/**
 * Two row indices per line.
 */
ends: Indices, } | { "mark": "links", starts: Indices, targets: Indices, weights: Floats,
/**
 * Whether all links are drawn. Those of the hovered point are drawn in either case, with their weights.
 */
always: boolean, } | { "mark": "guests", points: Grid, names: Array<string> | null, colour: ColumnValues | null, } | { "mark": "spot", points: Grid, } | { "mark": "contours" } & Field;

/**
 * One entry of the list of methods.
 */
export type MethodInfo = { id: string, name: string, family: string, explanation: string, inputs: Array<InputKind>, needs: Array<Need>, params: Array<Param>, presets: Array<Preset>,
/**
 * Why the method does not apply to this table.
 */
unavailable: string | null,
/**
 * Whether a comparison includes it by default.
 */
shortlisted: boolean, };

/**
 * What a method requires of the table, beside its kind of input.
 */
export type Need = "labels" | "twoBlocks" | "coordinates";

export type Note = { text: string, severity: Severity,
/**
 * The names of all columns that it concerns. The text may list only the first few.
 */
columns: Array<string>,
/**
 * The numbers of the file's lines that it concerns.
 */
lines: Array<number>, actions: Array<Action>, };

/**
 * Values by parameter name. An absent or null value means the default.
 */
export type Options = { [name: string]: Value | null | undefined };

export type Overlay = { id: string, title: string, space: Space, dragTarget: DragTarget | null,
/**
 * Present while the overlay is enabled.
 */
figure: Diagnostic | null, };

export type Param = { name: string, label: string, help: string, control: Control, default: Value, value: Value,
/**
 * False while the other parameters' values make it irrelevant.
 */
shown: boolean, advanced: boolean,
/**
 * Whether it configures the preprocessing, and not the method.
 */
preparation: boolean,
/**
 * False if it changes only the diagnostics, so that the fit can be reused.
 */
refits: boolean,
/**
 * Whether its value reveals the table's content, such as a column's name.
 */
private: boolean,
/**
 * Whether it is a fraction that the page shows as a percentage.
 */
percentage: boolean, };

export type Plot = {
/**
 * One column per axis.
 */
points: Grid, axes: Array<Axis>,
/**
 * What an axis can be set to.
 */
choices: Array<Axis>, };

export type Preset = { id: string, label: string, help: string, };

/**
 * A matrix, a vector or a scalar. The short side of a vector has no labels, and a scalar has none at all.
 */
export type PrintedMatrix = {
/**
 * The start of its entries' keys in the diagnostic's `numbers`.
 */
name: string,
/**
 * In TeX.
 */
symbol: string,
/**
 * The whole matrix, or its top left corner.
 */
cells: Grid, rowLabels: Array<string>, columnLabels: Array<string>,
/**
 * Of the whole matrix.
 */
rowCount: number,
/**
 * Of the whole matrix.
 */
columnCount: number, };

export type Progress = { iteration: number,
/**
 * The last step: the method's limit, until the run is known to end earlier.
 */
last: number, done: boolean,
/**
 * The playback rate of the animation, in steps per second.
 */
stepsPerSecond: number, };

export type Ranked = { label: string, value: number,
/**
 * The formatted value.
 */
text: string, };

export type Ranking = { title: string, items: Array<Ranked>,
/**
 * Whether a bar's color shows its value's sign, also when no value is negative.
 */
signed: boolean, };

export type Reading = {
/**
 * Read options that leave no part of the layout to inference.
 */
options: Options,
/**
 * The roles of the columns that are not features.
 */
roles: { [key in string]: Role },
/**
 * The CRC-32 of the columns' names and values.
 */
checksum: string, };

export type Reduction = { dims: number,
/**
 * Row-major, with `dims` values per point.
 */
coordinates: Floats,
/**
 * The table row of each point, counted from 0.
 */
rows: Indices,
/**
 * The axes' titles.
 */
axes: Array<string>,
/**
 * The variance along each axis, where the method decomposes the variance.
 */
explainedVariance: Array<number> | null,
/**
 * Each axis's fraction of the total variance, or of the between-class variance for a discriminant.
 */
explainedVarianceRatio: Array<number> | null,
/**
 * One row per feature column of the table, where the projection is linear.
 */
loadings: Grid | null, diagnostics: Array<Diagnostic>, warnings: Array<string>, };

/**
 * What a preset comes to on one table.
 */
export type ResolvedPreset = {
/**
 * Null restores a default.
 */
options: Options,
/**
 * Says how the values were found, or is empty.
 */
message: string,
/**
 * The overlay that shows the effect.
 */
overlay: string | null,
/**
 * The tab that shows the effect.
 */
section: string | null, };

export type Role = "feature" | "label" | "name" | "ignored";

export type RowKind = "header" | "data" | "skipped";

/**
 * A criterion for choosing the number of components.
 */
export type Rule = { name: string,
/**
 * The rule in plain words.
 */
help: string,
/**
 * The number of components that it selects. Absent if that exceeds the number of listed eigenvalues.
 */
keeps: number | null, };

export type Scene = { projection: Plot,
/**
 * The orthogonal matrix, row-major, by which the coordinates were multiplied for plotting.
 */
alignment: Array<number>, overlays: Array<Overlay>, sections: Array<SectionInfo>,
/**
 * The section whose diagnostics are `cards`.
 */
section: string | null, cards: Array<Diagnostic>,
/**
 * Those of the request's `requestedDiagnostics` that this fit has.
 */
requestedDiagnostics: Array<Diagnostic>, progress: Progress | null, scores: Scores | null, distortion: ColumnValues | null,
/**
 * Present if a card is a scree plot with criteria for the rank.
 */
intrinsicDimension: number | null, };

/**
 * How well an embedding preserves its input.
 */
export type Scores = {
/**
 * The number of rows that were scored, each against all rows.
 */
rows: number,
/**
 * The neighborhood size.
 */
neighbors: number,
/**
 * 1 if every neighbor in the embedding is a neighbor in the input.
 */
trustworthiness: number,
/**
 * 1 if every neighbor in the input is a neighbor in the embedding.
 */
continuity: number,
/**
 * The fraction of the neighbors in the input that are neighbors in the embedding.
 */
kept: number,
/**
 * The same fraction for neighborhoods of size 1, 2, ...
 */
keptCurve: Floats,
/**
 * The normalized stress of the embedding multiplied by `scale`.
 */
stress: number,
/**
 * The factor that minimizes `stress`.
 */
scale: number,
/**
 * The mean silhouette of the classes in the embedding.
 */
separation: number | null,
/**
 * The name of the column that holds those classes.
 */
separationColumn: string | null,
/**
 * For a generated set, the largest absolute rank correlation of an axis with the true position.
 */
positionCorrelation: number | null,
/**
 * For a generated set with noise, the RMS distance of the reconstructed rows from the true shape, over that of the
 * input rows.
 */
shapeDistanceRatio: number | null, };

export type SectionInfo = { id: string, title: string, };

export type Series = { xTitle: string, yTitle: string, logarithmic: boolean, lines: Array<Line>,
/**
 * An x value to highlight.
 */
marker: number | null, };

export type Severity = "detail" | "notice" | "doubt" | "ambiguity";

export type Shape = { "shape": "spectrum" } & Spectrum | { "shape": "series" } & Series | { "shape": "heatmap" } & Heatmap | { "shape": "cells" } & CellGrid | { "shape": "equation", terms: Array<Term>, } | { "shape": "rankings", lists: Array<Ranking>, } | { "shape": "signals", names: Array<string>, values: Grid, } | { "shape": "network", sizes: Array<number>, weights: Array<Grid>, } | { "shape": "circle", xTitle: string, yTitle: string, labels: Array<string>, tips: Grid,
/**
 * Absent if every feature is drawn.
 */
choices: FeatureChoices | null, } | { "shape": "table", rowLabels: Array<string>, columns: Array<TableColumn>, cells: Grid, } | { "shape": "pairs", titles: Array<string>, points: Grid, } | { "shape": "geometry", space: Space, marks: Array<Mark>, } | { "shape": "fields", titles: Array<string>, fields: Array<Field>, } | { "shape": "images", width: number, signed: boolean, rows: Array<ImageRow>, } | { "shape": "worked" } & WorkedStep;

export type Snapshot = { params: Array<Param>,
/**
 * The table row of each point.
 */
rows: Indices, input: Plot | null,
/**
 * Replaces `input` for distances and documents.
 */
inputChart: Diagnostic | null,
/**
 * Absent if there is an `error`.
 */
scene: Scene | null, error: string | null,
/**
 * The editable table, if it is open and there is an `error`, so that the edit that caused it can be corrected.
 */
fallbackCard: Diagnostic | null, warnings: Array<string>,
/**
 * Those of `warnings` that only repeat an option that the user set.
 */
userChoices: Array<string>,
/**
 * The result of the check after the fit. `warnings` does not repeat it.
 */
doubts: Array<Note>, };

/**
 * Identifies one of the two plots.
 */
export type Space = "input" | "projection";

export type Spectrum = {
/**
 * The leading eigenvalues, in descending order.
 */
values: Floats,
/**
 * The sum of all eigenvalues, including those that are not listed.
 */
total: number,
/**
 * The quantity that the eigenvalues measure, such as "variance".
 */
unit: string,
/**
 * The number of components in use.
 */
kept: number,
/**
 * The name of the parameter that a click on a bar sets.
 */
sets: string,
/**
 * Empty unless that parameter is `rank`.
 */
rules: Array<Rule>, };

export type Summary = {
/**
 * The number of rows.
 */
rows: number, columns: Array<ColumnSummary>, rowNames: Array<string> | null, notes: Array<string>, };

export type TableColumn = {
/**
 * Such as "PC1".
 */
name: string,
/**
 * Such as "loading". The columns of one quantity share a number format and a color scale.
 */
quantity: string, };

export type TableRequest = {
/**
 * The coordinates, by default.
 */
kind: ExportKind | null,
/**
 * The plotted components.
 */
axes: Array<number>,
/**
 * The scene's `alignment`.
 */
alignment: Array<number>, selectedRows: Array<number>, };

export type Target = { name: string, role: Role, };

export type Term = {
/**
 * The operator to the left of the matrix.
 */
sign: string, name: string, matrix: Heatmap, };

export type Tone = "result" | "reference";

/**
 * The value of one option.
 */
export type Value = boolean | number | string | Array<string>;

/**
 * Every field is optional. Indices that are out of range for the data are ignored.
 */
export type ViewRequest = {
/**
 * Indices among the table's feature columns.
 */
inputAxes: Array<number>,
/**
 * The features to draw in the correlation circle of a wide table, indexed like `input_axes`.
 */
circleFeatures: Array<number>,
/**
 * Indices of the components to plot.
 */
axes: Array<number>, section: string | null,
/**
 * By id, the overlays that the user has switched on or off.
 */
overlays: { [key in string]: boolean },
/**
 * Clicked table rows, the newest last.
 */
focusedRows: Array<number>,
/**
 * The name of the column that the points are colored by.
 */
colorColumn: string | null, selectedRows: Array<number>,
/**
 * Requests each row's distortion.
 */
distortion: boolean,
/**
 * Requests no diagnostics, and only scores and any distortion once the fit is done.
 */
forComparison: boolean,
/**
 * Requests no cards unless the fit is done, since slow ones would delay an animation.
 */
isIntermediateFrame: boolean,
/**
 * The `alignment` of an earlier scene. If it is empty, the projection is aligned with the previous embedding.
 */
alignment: Array<number>,
/**
 * The angle of the user's projection line, in degrees.
 */
angle: number,
/**
 * The position to decode, in plotted coordinates.
 */
decodePosition: Array<number>,
/**
 * The ids of diagnostics to compute, whichever section they are in.
 */
requestedDiagnostics: Array<string>, };

/**
 * One step of a worked example.
 */
export type WorkedStep = {
/**
 * TeX, with one equation per line. It holds no text from the table.
 */
formula: string, matrices: Array<PrintedMatrix>,
/**
 * The names of the parameters whose controls the step offers.
 */
params: Array<string>, };
