// Compares every number that the Worked example tab prints with NumPy, on a small table and on the corners of a larger one.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { readTable, start } from "../../package/harness.js";
import { REPOSITORY_ROOT } from "../../support/files.js";
import { createUint32Generator, range } from "../../support/numbers.js";
import { clickTab, navigateToHash, uploadFile } from "../support/actions.js";
import { createPageTest, REDUCED_MOTION } from "../support/harness.js";
import { getCaption, getHash, waitForHash } from "../support/queries.js";

const pageTest = createPageTest();

const MAX_FULL_LENGTH = 12;
const CORNER_LENGTH = 5;
const DRAWS = { drawnColumns: "2,4,4", drawnRows: "1,3,6,7" };
const PCA_NAMES = "n mean Xc S C lambda share V Y m Xhat squaredError";
const CUR_NAMES = "total p q a b c r C R W U Xhat E error";
const KERNEL_NAMES = "K r g Kc lambda V alpha k kc y";
const MDS_NAMES = "D2 r g B lambda V Y";
const HEBBIAN_NAMES = "x w y rate dw wNew";

/** Each is a method, its options, the names of the matrices in order, and the view's further state. */
const TABLE_CASES = [
  ["pca", { rank: 2 }, PCA_NAMES],
  ["pca", { rank: 3, divisor: "n", scaling: "standard" }, `offset scale X ${PCA_NAMES}`, { mirrored: [0] }],
  [
    "pca",
    { rank: 1, whiten: true, scaling: "minmax", transform: "log1p" },
    `T offset scale X ${PCA_NAMES.replace("Y", "Y deviation Z")}`,
  ],
  ["svd", { rank: 2 }, "XtX XXt lambda S V U Y m Xhat E error", { mirrored: [1] }],
  ...["projection", "intersection", "squared"].map((middle) => ["cur", { ...DRAWS, middle }, CUR_NAMES]),
  ["kpca", { kernel: "rbf", gamma: 0.005 }, KERNEL_NAMES, { row: 6, mirrored: [1] }],
  ["kpca", { kernel: "poly", gamma: 0.01 }, KERNEL_NAMES],
  ["kpca", { kernel: "linear" }, KERNEL_NAMES],
  ["lda", {}, "sizes M mean SW SB lambda w unit Y", { mirrored: [0] }],
  ["lda", { shrinkage: 0.3 }, "sizes M mean SW SB s t shrunk lambda w unit Y"],
  ["mds", { metric: "euclidean" }, MDS_NAMES, { mirrored: [0] }],
  ["mds", { metric: "manhattan" }, MDS_NAMES],
  ["cca", {}, "Cxx Cyy Cxy a b U V rho", { mirrored: [1] }],
  ["cca", { ridge: 0.4 }, "Cxx Cyy Cxy r a b U V rho"],
  ["lle", { neighbors: 4 }, "x Z G trace r w x xhat"],
  ["lle", { neighbors: 5 }, "x Z G trace r w x xhat", { row: 7 }],
  ["oja", {}, HEBBIAN_NAMES, { iteration: 1 }],
  ["gha", {}, HEBBIAN_NAMES, { iteration: 3, mirrored: [0] }],
  ["oja-subspace", {}, HEBBIAN_NAMES, { iteration: 5 }],
  ["rayleigh", {}, "w y R Cw rate dw wNew", { iteration: 2 }],
  ["linear-autoencoder", {}, "x w y dw wNew", { iteration: 4 }],
];

const SIMILARITY_CASES = [
  ["pca", {}, "lambda share V Y"],
  ["mds", {}, MDS_NAMES],
];

/** Returns named rows of numbers with one decimal, in three classes. */
function createTable(rowCount, columnCount) {
  const generateUint32 = createUint32Generator(rowCount);
  const values = range(rowCount).map(() =>
    range(columnCount)
      .map(() => (generateUint32() >>> 16) % 120)
      .map((tenths) => tenths / 10),
  );
  const labels = range(rowCount).map((row) => "abc"[row % 3]);
  const header = ["name", "group", ...range(columnCount).map((column) => `v${column + 1}`)];
  const lines = [header, ...values.map((entries, row) => [`sample-${row}`, labels[row], ...entries])];
  return { kind: "features", values, labels, csv: lines.join("\n") };
}

function createSimilarityMatrix() {
  const values = [
    [1, 0.6, 0.3, -0.2],
    [0.6, 1, 0.45, 0.1],
    [0.3, 0.45, 1, 0.25],
    [-0.2, 0.1, 0.25, 1],
  ];
  const names = ["ash", "elm", "fir", "oak"];
  const lines = [["", ...names], ...values.map((entries, row) => [names[row], ...entries])];
  return { kind: "similarities", values, csv: lines.join("\n") };
}

/** Runs in the page: returns each matrix's name, the text of its entries by row, and its stated size. */
function readPrintedMatrices() {
  return [...document.querySelectorAll(".printed-matrix")].map((matrix) => {
    const readEntries = (row) =>
      [...row.querySelectorAll("td:not(.corner, .ellipsis), data")].map((cell) => cell.textContent);
    const rowElements = matrix.querySelector("table") ? [...matrix.querySelectorAll("tbody tr")] : [matrix];
    return {
      name: matrix.dataset.name,
      rows: rowElements.map(readEntries).filter((entries) => entries.length > 0),
      size: matrix.querySelector("small")?.textContent.match(/\d+/g).map(Number),
    };
  });
}

/** Asserts that `text` is `expected`, rounded to the digits that it has. Only an integer may lack decimals. */
function assertPrintedNumber(text, expected, label) {
  const [, digits, decimals = "", exponent = "0"] = text
    .replaceAll("−", "-")
    .match(/^(-?\d+(?:\.(\d+))?)(?:×10(-?\d+))?$/);
  const tolerance = 1e-8 + (decimals ? 0.5 * 10 ** (exponent - decimals.length) : 0);
  assert.ok(
    Math.abs(Number(`${digits}e${exponent}`) - expected) <= tolerance,
    `${label} is ${text}, expected ${expected}`,
  );
  assert.doesNotMatch(text, /^−0(\.0+)?$/, label);
}

/** `expected` is a number, a vector or the rows of the whole matrix. */
function assertPrintedMatrix({ name, rows, size }, expected, caseLabel) {
  const label = `${caseLabel}: ${name}`;
  const isColumnVector = !Array.isArray(expected[0]) && rows.length > 1;
  const vectorRows = isColumnVector ? expected.map((value) => [value]) : [[expected].flat()];
  const expectedRows = Array.isArray(expected[0]) ? expected : vectorRows;
  const shape = [expectedRows.length, expectedRows[0].length];
  const printedShape = shape.map((length) => (length > MAX_FULL_LENGTH ? CORNER_LENGTH : length));
  assert.deepEqual([rows.length, rows[0].length], printedShape, label);
  assert.deepEqual(size, Math.max(...shape) > MAX_FULL_LENGTH ? shape : undefined, label);
  for (const [i, entries] of rows.entries())
    for (const [j, text] of entries.entries()) assertPrintedNumber(text, expectedRows[i][j], `${label}[${i}, ${j}]`);
}

/** Returns the package's loadings, by row, before and after step `iteration`. */
function getWeights(table, method, options, iteration) {
  const run = start(readTable(new TextEncoder().encode(table.csv), "table.csv"), method, options);
  return [iteration - 1, 1].map((stepCount) => {
    if (stepCount > 0) run.step(stepCount);
    const { rows, columns, values } = run.report().loadings;
    return range(rows).map((row) => [...values.subarray(row * columns, (row + 1) * columns)]);
  });
}

/** Opens a case, and returns its matrices and its input for NumPy. */
async function readCase(page, dataId, table, [method, methodOptions, names, { mirrored = [], row, iteration } = {}]) {
  const options = { scaling: "none", ...methodOptions };
  const fields = new URLSearchParams({ data: dataId, method, ...options, section: "Worked example" });
  const [first, second] = [0, 1].map((axis) => (mirrored.includes(axis) ? -1 : 1));
  fields.set("turn", method === "oja" ? "1" : `${first},0,0,${second}`);
  if (row) fields.set("focus", row + 1);
  if (iteration) fields.set("iteration", iteration);
  await navigateToHash(page, `#${fields}`);
  const matrices = await page.evaluate(readPrintedMatrices);
  const label = `${method} ${JSON.stringify(methodOptions)}`;
  assert.equal(matrices.map(({ name }) => name).join(" "), names, label);
  const input = { ...table, method, options, mirrored, row: row ?? 0 };
  if (iteration) {
    input.weights = getWeights(table, method, options, iteration);
    input.row = Number((await getCaption(page, "worked-input")).match(/sample-(\d+)/)?.[1] ?? 0);
  }
  return { label, matrices, input };
}

async function assertCasesMatchNumPy(page, table, cases) {
  await uploadFile(page, "table.csv", table.csv);
  await clickTab(page, "Worked example");
  await waitForHash(page, /data=upload-/);
  const dataId = new URLSearchParams(getHash(page).slice(1)).get("data");
  const results = [];
  for (const testCase of cases) results.push(await readCase(page, dataId, table, testCase));
  const output = execFileSync(
    process.env.PYTHON ?? "python3",
    [join(REPOSITORY_ROOT, "tests/support/worked_example.py")],
    {
      input: JSON.stringify(results.map(({ input }) => input)),
      maxBuffer: 1e8,
    },
  );
  for (const [index, expected] of JSON.parse(output).entries()) {
    const { label, matrices } = results[index];
    for (const matrix of matrices) assertPrintedMatrix(matrix, expected[matrix.name], label);
  }
}

for (const [name, table, cases] of [
  ["a 9 × 4 table", createTable(9, 4), TABLE_CASES],
  ["the corners of a 300 × 26 table", createTable(300, 26), TABLE_CASES],
  ["a correlation matrix", createSimilarityMatrix(), SIMILARITY_CASES],
]) {
  pageTest(
    `the printed numbers match NumPy for ${name}`,
    "",
    (page) => assertCasesMatchNumPy(page, table, cases),
    REDUCED_MOTION,
  );
}
