import assert from "node:assert/strict";
import { test } from "node:test";
import { readFixture } from "../support/files.js";
import { assertAllClose } from "../support/numbers.js";
import { datasets, getWasmMemorySize, methods, readTable, reduce, start, Table } from "./harness.js";

const createTable = (rows) => Table.fromMatrix(Float64Array.from(rows.flat()), rows.length, rows[0].length);

test("readTable infers column roles, and reduce omits a row that has no values", () => {
  const table = readTable(Buffer.from("name,a,b,kind\np,1,2.5,x\nq,,,y\nr,2,1.5,x\ns,4,4.5,y"), "small.csv");
  assert.deepEqual(table.summary(), {
    rows: 4,
    columns: [
      { name: "name", role: "name" },
      { name: "a", role: "feature" },
      { name: "b", role: "feature" },
      { name: "kind", role: "label" },
    ],
    rowNames: ["p", "q", "r", "s"],
    notes: [],
  });
  const result = reduce(table, "pca");
  assert.equal(result.dims, 2);
  assert.ok(result.coordinates instanceof Float64Array);
  assert.equal(result.coordinates.length, 6);
  assert.deepEqual(result.rows, Uint32Array.of(0, 2, 3));
  assert.deepEqual(result.warnings, ["Left out 1 row with no values."]);
  assert.equal(result.diagnostics[0].data.shape, "spectrum");
});

test("PCA matches scikit-learn in the SIMD build", () => {
  const { iris } = JSON.parse(readFixture("pca.json"));
  assertAllClose(reduce(Table.builtIn("iris"), "pca", { dims: 4 }).coordinates, iris.scores.flat(), 1e-9);
});

test("kernel PCA matches scikit-learn in the SIMD build", () => {
  const { roll, rolls, kernels } = JSON.parse(readFixture("kpca.json"));
  const cases = [
    ...rolls.map(({ gamma, scores }) => ({ table: createTable(roll), options: { gamma, dims: 3 }, scores })),
    ...kernels.map(({ options, scores }) => ({ table: Table.builtIn("iris"), options, scores: scores.slice(0, 150) })),
  ];
  for (const { table, options, scores } of cases) {
    const { coordinates } = reduce(table, "kpca", { ...options, scaling: "none", seed: 1 });
    // scikit-learn has the same sign convention. The fixture holds only the first rows of a large table.
    const expected = scores.flat();
    assertAllClose(coordinates.slice(0, expected.length), expected, 1e-6);
  }
});

test("a run projects and reconstructs rows, and computes diagnostics on demand", () => {
  const run = start(Table.builtIn("iris"), "pca", { scaling: "standard" });
  assert.equal(run.step(), true);
  const firstRow = Float64Array.of(5.1, 3.5, 1.4, 0.2);
  assertAllClose(run.project(firstRow).values, run.frame().values.slice(0, 2), 1e-12);
  assertAllClose(run.reconstruct(4).values.slice(0, 4), firstRow, 1e-12);
  assertAllClose(run.reconstruct(1, firstRow).values, run.reconstruct(1).values.slice(0, 4), 1e-12);
  assert.ok(run.diagnosticIds().includes("biplot"));
  assert.equal(run.diagnostic("covariance-before").data.cells.rows, 4);
});

test("methods lists parameter choices, and datasets lists loadable tables", () => {
  const kpca = methods().find(({ id }) => id === "kpca");
  assert.equal(kpca.params.find(({ name }) => name === "kernel").control.choices.length, 8);
  for (const { id } of datasets()) assert.ok(Table.builtIn(id).summary().rows > 0);
});

test("invalid arguments throw a plain Error, and leave the table usable", () => {
  const table = Table.builtIn("iris");
  for (const [call, expectedMessage] of [
    [() => reduce(table, "nope"), /There is no method “nope”/],
    [() => reduce(table, "pca", { gamma: 1 }), /There is no parameter “gamma”/],
    [() => reduce(table, "pca", { dims: {} }), /Options must be/],
    [() => reduce(table, "pca", { dims: Number.NaN }), /whole number/],
    [() => start(table, "pca").project(Float64Array.of(1, 2, 3)), /Expected 4 values/],
    [() => readTable(new Uint8Array(), "empty.csv"), /empty.csv is empty/],
    [() => Table.fromMatrix(Float64Array.of(1, 2, 3), 2, 2), /Expected 4 values, but got 3/],
  ]) {
    assert.throws(call, (error) => error.constructor === Error && expectedMessage.test(error.message));
  }
  assert.equal(reduce(table, "pca", { dims: undefined }).dims, 2);
});

test("reduce throws, and leaves the table usable, when the fit would exhaust the memory", () => {
  const values = new Float64Array(3_000_000).map((_, index) => Math.sin(index * index));
  const table = Table.fromMatrix(values, 1_000_000, 3);
  const message = /^t-SNE has memory for [\d,]+ rows of 3 columns, and this table has 1,000,000/;
  assert.throws(() => reduce(table, "tsne"), { name: "Error", message });
  assert.equal(reduce(table, "pca").rows.length, 1_000_000);
  table.free();
});

test("repeated fits do not grow the wasm memory", () => {
  const fitAndFree = () => {
    const table = Table.builtIn("swiss-roll", { size: 20_000 });
    reduce(table, "pca");
    table.free();
  };
  fitAndFree();
  const initialSize = getWasmMemorySize();
  for (let repetition = 0; repetition < 50; repetition++) fitAndFree();
  assert.equal(getWasmMemorySize(), initialSize);
});

test("explained variances on iris match scikit-learn's, and are null where a method has none", () => {
  const reduceIris = (method) => reduce(Table.builtIn("iris"), method);
  assertAllClose(reduceIris("pca").explainedVariance, [4.22824171, 0.24267075], 1e-7);
  assertAllClose(reduceIris("pca").explainedVarianceRatio, [0.92461872, 0.05306648], 1e-7);
  assertAllClose(reduceIris("svd").explainedVarianceRatio, [0.52875361, 0.44845576], 1e-7);
  assertAllClose(reduceIris("lda").explainedVarianceRatio, [0.9912126, 0.0087874], 1e-7);
  assert.equal(reduceIris("lda").explainedVariance, null);
  assert.equal(reduceIris("tsne").explainedVarianceRatio, null);
});

test("the worked example of a graph kernel prints a matrix that has the printed eigenvectors", () => {
  const table = Table.builtIn("parabola", { size: 12 });
  for (const kernel of ["geodesic", "diffusion"]) {
    const run = start(table, "kpca", { kernel, neighbors: 3 });
    const numbers = {
      ...run.diagnostic("worked-centred-kernel").numbers,
      ...run.diagnostic("worked-eigenvectors").numbers,
    };
    for (let row = 1; row <= 12; row++) {
      let product = 0;
      for (let column = 1; column <= 12; column++) product += numbers[`Kc_${row}_${column}`] * numbers[`V_${column}_1`];
      assert.ok(Math.abs(product - numbers.lambda_1 * numbers[`V_${row}_1`]) < 1e-8, `${kernel}, row ${row}`);
    }
  }
});
