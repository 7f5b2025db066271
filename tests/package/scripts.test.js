// Runs the exported Python scripts, and compares what they print with the core's embeddings.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose, computeMaxErrorUpToSign, mean, median, range } from "../support/numbers.js";
import { runPythonScripts } from "../support/python.js";
import { readTable, start, Table } from "./harness.js";
import { EXACT_CASES, INJECTED_FILE_NAME, ITERATIVE_CASES, WINE_CSV } from "./script-cases.js";

const toRows = ({ values, rows, columns }) =>
  range(rows).map((row) => [...values.subarray(row * columns, (row + 1) * columns)]);

function loadTable({ table, content, fileName, readOptions, metadata }) {
  if (table) return table;
  const fileTable = readTable(Buffer.from(content), fileName, readOptions);
  return metadata ? fileTable.withMetadata(Buffer.from(metadata), "kinds.csv") : fileTable;
}

/** Fits a case with the core, and returns its script, the script's input and the expected embedding. */
function createJob({ method, options, fileName = "data", ...source }) {
  const run = start(loadTable({ ...source, fileName }), method, options);
  run.step(1e6);
  return {
    script: run.script(fileName),
    cleanedTable: source.content && run.cleanedTable(),
    expected: toRows(run.frame()),
  };
}

const jobs = {};
for (const [name, scriptCase] of Object.entries({ ...EXACT_CASES, ...ITERATIVE_CASES }))
  jobs[name] = createJob(scriptCase);
const { script, cleanedTable } = jobs["pca with whitening"];
jobs["edited table"] = { script, cleanedTable: Buffer.from(cleanedTable).toString().replace("14.23", "14.24") };
jobs["original file"] = { script, cleanedTable: WINE_CSV };
jobs["missing table"] = { script };

const scriptResults = runPythonScripts(Object.values(jobs));
const getScriptResult = (name) => scriptResults[Object.keys(jobs).indexOf(name)];

/** Asserts that the script of the case `name` succeeded. Returns its embedding, and the core's. */
function getEmbeddings(name) {
  const { error, embedding } = getScriptResult(name);
  assert.equal(error, undefined);
  return { actual: embedding, expected: jobs[name].expected };
}

const computeDistance = (points, first, second) =>
  Math.hypot(...points[first].map((value, axis) => value - points[second][axis]));

const findNeighbors = (points, row, neighborCount) =>
  range(points.length)
    .filter((other) => other !== row)
    .sort((a, b) => computeDistance(points, row, a) - computeDistance(points, row, b))
    .slice(0, neighborCount);

/** Returns the fraction of each row's five nearest neighbors in `input` that it retains in `embedding`. */
function computeRecall(input, embedding) {
  const countShared = (row) =>
    new Set(findNeighbors(input, row, 5)).intersection(new Set(findNeighbors(embedding, row, 5))).size;
  return mean(range(input.length).map(countShared)) / 5;
}

for (const name of Object.keys(EXACT_CASES)) {
  test(`the script matches the core to 1e-6 for ${name}`, () => {
    const { actual, expected } = getEmbeddings(name);
    const maxError = computeMaxErrorUpToSign(actual, expected);
    assert.ok(maxError < 1e-6, `the maximum error is ${maxError}`);
    assert.ok(!getScriptResult(name).fileNames.includes(INJECTED_FILE_NAME));
  });
}

test("the ica script recovers the same sources, in any order", () => {
  const { actual, expected } = getEmbeddings("ica");
  const selectColumn = (rows, column) => rows.map((values) => [values[column]]);
  for (const source of range(3)) {
    const errors = range(3).map((column) =>
      computeMaxErrorUpToSign(selectColumn(actual, column), selectColumn(expected, source)),
    );
    assert.ok(
      errors.some((error) => error < 0.01),
      `source ${source} has the errors ${errors}`,
    );
  }
});

for (const name of ["smacof", "non-metric smacof"]) {
  test(`the ${name} script reproduces the distances between consecutive rows`, () => {
    const { actual, expected } = getEmbeddings(name);
    const errors = range(expected.length - 1).map((row) =>
      Math.abs(computeDistance(actual, row, row + 1) - computeDistance(expected, row, row + 1)),
    );
    assert.ok(median(errors) < 0.05, `the median error is ${median(errors)}`);
  });
}

for (const name of ["tsne", "umap"]) {
  test(`the ${name} script matches the core's neighbor recall on the swiss roll, and exceeds PCA's`, () => {
    const { actual, expected } = getEmbeddings(name);
    assert.equal(actual.length, 250);
    assert.equal(actual[0].length, 2);
    const input = toRows(start(Table.builtIn("swiss-roll", { size: 250 }), "pca", { dims: 3 }).frame());
    const pcaEmbedding = input.map((values) => values.slice(0, 2));
    const recall = computeRecall(input, actual);
    const pcaRecall = computeRecall(input, pcaEmbedding);
    assertClose(recall, computeRecall(input, expected), 0.05, "the recall");
    assert.ok(recall > pcaRecall + 0.15, `the recall is ${recall}, and PCA's is ${pcaRecall}`);
  });

  test(`the ${name} script separates three clusters when it embeds two columns in 3D`, () => {
    const { actual } = getEmbeddings(`${name} in 3D`);
    assert.equal(actual.length, 60);
    assert.equal(actual[0].length, 3);
    // A row's cluster is its index modulo 3.
    for (const row of range(60)) assert.equal(findNeighbors(actual, row, 1)[0] % 3, row % 3);
  });
}

test("a script exits with an error for an edited table, the original file and a missing table", () => {
  assert.match(getScriptResult("edited table").error, /SystemExit: These are not the numbers that Eigenlens read/);
  assert.match(getScriptResult("original file").error, /SystemExit: .* is not the cleaned table/);
  assert.match(getScriptResult("missing table").error, /SystemExit: cleaned-table.csv is missing/);
});

test("script returns undefined for a method that no Python library implements", () => {
  assert.equal(start(Table.builtIn("iris"), "oja").script("Iris"), undefined);
});
