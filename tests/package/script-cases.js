// Inputs for the tests of exported Python scripts. A case has a `method`, its `options`, and one of:
// - `table`: a Table, whose values the script embeds or generates;
// - `content`: a file, optionally with `fileName`, `readOptions` and `metadata`. The script reads its cleaned table.
import { gzipSync } from "node:zlib";
import { joinRows, quoteCell, splitRows } from "../support/csv.js";
import { readFixture, readRepositoryFile } from "../support/files.js";
import { Table } from "./harness.js";

const WINE_ROWS = splitRows(readRepositoryFile("assets/wine.csv"));
export const WINE_CSV = joinRows(WINE_ROWS);
const CITY_ROWS = splitRows(readRepositoryFile("assets/cities.csv"));
const INCOMPLETE_WINE_ROWS = WINE_ROWS.map((cells, row) =>
  cells.map((cell, column) => (row > 0 && (7 * row + 3 * column) % 41 === 0 ? "NA" : cell)),
);
const INCOMPLETE_WINE_CSV = joinRows(INCOMPLETE_WINE_ROWS);

/** A script creates this file if it executes a name that it should have escaped. */
export const INJECTED_FILE_NAME = "injected";
const INJECTION_NAMES = [
  `x"); open("${INJECTED_FILE_NAME}", "w"); ("`,
  "a\\",
  '"""\nimport os',
  "{names} %s \u202e",
  "b\u2028c",
];

/** 赤ワイン, 白ワイン and ロゼワイン in Shift_JIS, with one character per byte. */
const SHIFT_JIS_LABELS = ["90d4838f83438393", "9492838f83438393", "838d835b838f83438393"].map((hex) =>
  Buffer.from(hex, "hex").toString("latin1"),
);
const HINDI_TEXTS = [
  "किसान खेत में गेहूँ और चावल उगाते हैं।",
  "बारिश से खेत में चावल की फसल अच्छी हुई।",
  "विद्यालय में बच्चे हिन्दी और विज्ञान पढ़ते हैं।",
  "शिक्षक ने बच्चों को विज्ञान की पुस्तक दी।",
  "किसान बारिश और अच्छी फसल चाहते हैं।",
  "बच्चे विद्यालय से हिन्दी की पुस्तक लाए।",
];

const createFileCase = (content, method = "pca", options = {}) => ({ content, method, options });
const createWineCase = (method, options) => createFileCase(WINE_CSV, method, options);
const createBuiltInCase = (id, size, method, options = {}) => ({ table: Table.builtIn(id, { size }), method, options });

const renameCultivars = (labels) => WINE_CSV.replace(/cultivar (\d)/g, (_, number) => labels[number - 1]);
const toFullWidthDigit = (digit) => String.fromCharCode(0xff10 + Number(digit));

/** Latin-1, with a title line, semicolons, decimal commas and dots as thousands separators. */
function createEuropeanFile() {
  const table = joinRows(WINE_ROWS, ";", "\r\n")
    .replaceAll(".", ",")
    .replace(/;1(\d{3});/g, ";1.$1;");
  return Buffer.from(`Weinprobe März\r\n\r\n${table}\r\n`, "latin1");
}

/** The first column holds negative amounts in accounting format, such as ($14.23). */
function createUtf16CurrencyFile() {
  const rows = WINE_ROWS.map((cells, row) => (row > 0 ? cells.with(0, `($${cells[0]})`) : cells));
  return Buffer.from(`\ufeff${joinRows(rows, "\t")}`, "utf16le");
}

/** A row's missing value is blank if it is in the fourth column, and "NA" otherwise. */
function createFixedWidthFile() {
  const formatCell = (cell, column) => (cell === "NA" && column === 3 ? "" : cell).padStart(24);
  const rows = INCOMPLETE_WINE_ROWS.map((cells) => cells.map(formatCell));
  return joinRows(rows, "");
}

function createTransposedFile() {
  const sampleNames = WINE_ROWS.map((_, row) => `s${row}`);
  const columns = WINE_ROWS[0].map((_, column) => WINE_ROWS.map((cells) => cells[column]));
  return joinRows([sampleNames, ...columns]);
}

function createMetadataCase() {
  const features = joinRows(WINE_ROWS.map((cells) => cells.slice(0, -1)));
  const labels = WINE_ROWS.slice(1).map((cells) => cells.at(-1));
  return { ...createFileCase(features, "lda"), metadata: ["kind", ...labels].join("\n") };
}

function createInjectedLabelsCase() {
  const values = Float64Array.of(1, 2, 2, 1, 3, 5, 5, 3, 6, 7, 4, 9);
  const classNames = INJECTION_NAMES.slice(1, 4);
  return { table: Table.fromMatrix(values, 6, 2, [...classNames, ...classNames]), method: "lda" };
}

function createInjectedNamesCase() {
  const header = WINE_ROWS[0].map((name, column) => quoteCell(INJECTION_NAMES[column] ?? name));
  const fileName = `a"\nopen("${INJECTED_FILE_NAME}", "w") #.csv`;
  return { ...createFileCase(joinRows(WINE_ROWS.with(0, header)), "cca"), fileName };
}

const lowerTriangle = CITY_ROWS.slice(1).map((cells, row) => cells.slice(0, row + 2));
const upperTriangle = CITY_ROWS.slice(1).map((cells, row) => [cells[0], ...cells.slice(row + 1)]);

/** Cases whose script must reproduce the embedding, up to the sign of each axis. */
export const EXACT_CASES = {
  "pca with whitening": createWineCase("pca", { dims: 4, whiten: true }),
  svd: createWineCase("svd", { scaling: "minmax" }),
  lda: createWineCase("lda"),
  "lda with shrinkage and unlabeled rows": createFileCase(INCOMPLETE_WINE_CSV, "lda", {
    shrinkage: 0.3,
    scaling: "none",
  }),
  "lda with fewer rows than features": createWineCase("lda", { exclude: "4-59,63-130,134-178" }),
  cca: createWineCase("cca", { x: ["alcohol", "hue", "ash"] }),
  "cca with a ridge": createWineCase("cca", { ridge: 0.4 }),
  ...Object.fromEntries(
    ["rbf", "poly", "sigmoid", "laplacian", "cosine", "linear", "geodesic", "diffusion"].map((kernel) => [
      `kpca with the ${kernel} kernel`,
      createWineCase("kpca", { kernel, scaling: "minmax" }),
    ]),
  ),
  "kpca with too many rows for the dense solver": createBuiltInCase("swiss-roll", 900, "kpca"),
  ...Object.fromEntries(
    ["geodesic", "diffusion"].flatMap((kernel) => [
      [`kpca with the ${kernel} kernel on a disconnected graph`, createBuiltInCase("blobs", 240, "kpca", { kernel })],
      [
        `kpca with the ${kernel} kernel and a duplicate row`,
        createFileCase(joinRows([...WINE_ROWS, WINE_ROWS[5]]), "kpca", { kernel, neighbors: 7, gamma: 0.02, t: 1.5 }),
      ],
    ]),
  ),
  kda: createWineCase("kda"),
  ...Object.fromEntries(
    ["euclidean", "manhattan", "cosine", "correlation"].map((metric) => [
      `mds with the ${metric} metric`,
      createWineCase("mds", { metric, scaling: "minmax" }),
    ]),
  ),
  lle: createBuiltInCase("swiss-roll", 500, "lle"),
  isomap: createBuiltInCase("s-curve", 500, "isomap"),
  "built-in documents": createBuiltInCase("documents", 60, "svd"),
  "a file of documents": createFileCase(Table.builtIn("documents", { size: 50 }).summary().rowNames.join("\n"), "svd"),
  "a distance matrix": createFileCase(joinRows(CITY_ROWS), "mds", { exclude: "3" }),
  "a lower triangular distance matrix": createFileCase(joinRows(lowerTriangle), "mds"),
  "an upper triangular distance matrix": createFileCase(joinRows(upperTriangle, "\t"), "mds"),
  "sum normalization with a log transform": createFileCase(INCOMPLETE_WINE_CSV, "pca", {
    normalise: "sum",
    transform: "log",
    top: 7,
    exclude: "2,9-12",
  }),
  "unit-length rows with one-hot encoding": createFileCase(INCOMPLETE_WINE_CSV, "pca", {
    normalise: "length",
    transform: "log1p",
    oneHot: true,
  }),
  "low-rank imputation": createFileCase(INCOMPLETE_WINE_CSV, "pca", { missing: "lowrank", fillRank: 3 }),
  "dropped rows": createFileCase(INCOMPLETE_WINE_CSV, "pca", { missing: "rows" }),
  "dropped columns": createFileCase(INCOMPLETE_WINE_CSV, "pca", { missing: "columns", sparseShare: 0.025 }),
  "a European file with a title": createFileCase(createEuropeanFile()),
  "UTF-16 with tabs and currency": createFileCase(createUtf16CurrencyFile()),
  "gzip with skipped lines": { ...createFileCase(gzipSync(`1,2\n3,4\n${WINE_CSV}`)), readOptions: { skip: 2 } },
  "fixed-width columns": createFileCase(createFixedWidthFile()),
  "samples in columns": { ...createFileCase(createTransposedFile(), "lda"), readOptions: { transpose: true } },
  "a workbook": createFileCase(readFixture("workbook.xlsx")),
  "labels from a metadata file": createMetadataCase(),
  "full-width digits": createFileCase(WINE_CSV.replace(/\d/g, toFullWidthDigit), "lda"),
  "CR line endings with a title": createFileCase(`Wines\r\r${joinRows(WINE_ROWS, ",", "\r")}`),
  "Shift_JIS labels": createFileCase(Buffer.from(renameCultivars(SHIFT_JIS_LABELS), "latin1"), "lda"),
  "labels that formula escaping changes": createFileCase(renameCultivars(["=a", "'=a", '"x;\r\n-b"']), "lda"),
  "Hindi text": createFileCase(HINDI_TEXTS.join("\n"), "svd"),
  "durations in a workbook": createFileCase(readFixture("durations.xlsx")),
  "embedded labels that contain Python code": createInjectedLabelsCase(),
  "column and file names that contain Python code": createInjectedNamesCase(),
};

/** Cases whose script uses another optimizer, and can only approximate the embedding. */
export const ITERATIVE_CASES = {
  ica: createBuiltInCase("signals", 1000, "ica"),
  smacof: createWineCase("smacof"),
  "non-metric smacof": createWineCase("smacof", { nonmetric: true }),
  tsne: createBuiltInCase("swiss-roll", 250, "tsne", { perplexity: 10 }),
  umap: createBuiltInCase("swiss-roll", 250, "umap", { neighbors: 6 }),
  "tsne in 3D": createBuiltInCase("blobs", 60, "tsne", { dims: 3, perplexity: 10 }),
  "umap in 3D": createBuiltInCase("blobs", 60, "umap", { dims: 3 }),
};
