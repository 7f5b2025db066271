// Times the wasm package in Node: the median of up to seven calls.
// Each case runs in a subprocess, whose wasm memory only grows, and therefore shows the case's peak.
import { spawnSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import { getWasmMemorySize, methods, readTable, reduce, start, Table, Workspace } from "../tests/package/harness.js";
import { median, sum } from "../tests/support/numbers.js";
import { generateClusters, generateClustersCsv, generateDocuments } from "./data.js";
import { isSelected, printResult } from "./report.js";

const MAX_CALL_COUNT = 7;
/** No further call starts once a case has taken this long. */
const MAX_TOTAL_MS = 3000;

function measureMedianTime(call) {
  const timesMs = [];
  while (timesMs.length < MAX_CALL_COUNT && sum(timesMs) < MAX_TOTAL_MS) {
    const startTime = performance.now();
    call();
    timesMs.push(performance.now() - startTime);
  }
  return median(timesMs);
}

/** A case that fails sets the exit code, and does not stop the other cases. */
function spawnCase(name) {
  const env = { ...process.env, BENCHMARK_CASE: name };
  const { status } = spawnSync(process.execPath, [import.meta.filename], { stdio: "inherit", env });
  if (status !== 0) {
    console.log(`${name}: FAILED`);
    process.exitCode = 1;
  }
}

/** `setUp` is not timed, and returns the call to time. */
function runBenchmark(name, setUp, budgetMs) {
  if (process.env.BENCHMARK_CASE === name) {
    const elapsedMs = measureMedianTime(setUp());
    printResult(name, elapsedMs, { budgetMs, details: `peak ${Math.round(getWasmMemorySize() / 1e6)} MB` });
  } else if (!process.env.BENCHMARK_CASE && isSelected(name)) {
    spawnCase(name);
  }
}

function createClusterTable(rowCount, columnCount) {
  const { values, labels } = generateClusters(rowCount, columnCount);
  return Table.fromMatrix(values, rowCount, columnCount, labels);
}

function createIncompleteTable(rowCount, columnCount) {
  const { values } = generateClusters(rowCount, columnCount);
  const incompleteValues = values.map((value, index) => (index % 197 === 0 ? Number.NaN : value));
  return Table.fromMatrix(incompleteValues, rowCount, columnCount);
}

const formatOptions = (options) =>
  Object.entries(options)
    .map(([name, value]) => ` ${name}=${value}`)
    .join("");

function benchmarkMethod(methodId, tableName, createTable, options = {}, budgetMs = undefined) {
  const setUp = () => {
    const table = createTable();
    return () => reduce(table, methodId, options);
  };
  runBenchmark(`${methodId} ${tableName}${formatOptions(options)}`, setUp, budgetMs);
}

const benchmarkOnClusters = (methodId, rowCount, columnCount, options, budgetMs) =>
  benchmarkMethod(
    methodId,
    `${rowCount} x ${columnCount}`,
    () => createClusterTable(rowCount, columnCount),
    options,
    budgetMs,
  );

const benchmarkOnSwissRoll = (methodId, size, options, budgetMs) =>
  benchmarkMethod(methodId, `swiss-roll ${size}`, () => Table.builtIn("swiss-roll", { size }), options, budgetMs);

for (const [rowCount, columnCount] of [
  [10_000, 50],
  [100_000, 50],
  [100, 35_000],
]) {
  runBenchmark(`read CSV and pca, ${rowCount} x ${columnCount}`, () => {
    const bytes = generateClustersCsv(rowCount, columnCount);
    return () => {
      const table = readTable(bytes, "data.csv");
      reduce(table, "pca");
      table.free();
    };
  });
}

for (const [format, convertCsv] of Object.entries({
  gzip: gzipSync,
  "decimal commas": (bytes) => Buffer.from(`${bytes}`.replaceAll(",", ";").replaceAll(".", ",")),
  "aligned by spaces": (bytes) => Buffer.from(`${bytes}`.replaceAll(",", "  ")),
})) {
  runBenchmark(`read 100000 x 50, ${format}`, () => {
    const bytes = convertCsv(generateClustersCsv(100_000, 50));
    return () => readTable(bytes, "data").free();
  });
}

for (const missing of ["mean", "lowrank", "rows"]) {
  benchmarkMethod("pca", "100000 x 50 with NaN", () => createIncompleteTable(100_000, 50), { missing });
}

benchmarkOnClusters("pca", 150_000, 40, { dims: 5 });
benchmarkOnClusters("pca", 8000, 600, { dims: 5 });
benchmarkOnClusters("pca", 120, 30_000, { dims: 5 });

benchmarkOnSwissRoll("kpca", 1000, {}, 100);
benchmarkOnSwissRoll("kpca", 5000);
benchmarkOnSwissRoll("kpca", 100_000);
benchmarkOnClusters("kpca", 1000, 40, {}, 100);
benchmarkOnClusters("kpca", 4000, 40);

for (const options of [
  {},
  { gamma: 10 },
  { gamma: 80 },
  { kernel: "poly" },
  { kernel: "sigmoid" },
  { kernel: "laplacian" },
]) {
  runBenchmark(`kpca with all pre-images, spiral 1000${formatOptions(options)}`, () => {
    const table = Table.builtIn("spiral", { size: 1000 });
    return () => {
      const run = start(table, "kpca", options);
      run.reconstruct(4);
      run.free();
    };
  });
}

for (const { id, needs } of methods()) {
  if (needs.includes("coordinates")) continue;
  benchmarkOnClusters(id, 1000, 20);
  benchmarkOnClusters(id, 100_000, 50);
}
benchmarkOnClusters("mds", 1000, 20, { metric: "manhattan" });
benchmarkOnClusters("smacof", 1000, 20, { nonmetric: true });

benchmarkMethod("svd", "3200 documents", () => readTable(generateDocuments(3200), "texts.txt"), { dims: 100 }, 2000);

for (const methodId of ["lle", "isomap"]) {
  benchmarkOnSwissRoll(methodId, 3000);
  benchmarkOnSwissRoll(methodId, 100_000);
}

for (const methodId of ["tsne", "umap"]) {
  benchmarkOnClusters(methodId, 10_000, 50);
  const setUpFirstStep = () => {
    const table = createClusterTable(10_000, 50);
    return () => {
      const run = start(table, methodId);
      run.step();
      run.free();
    };
  };
  runBenchmark(`${methodId} 10000 x 50, first step`, setUpFirstStep, 1000);
}

for (const rowCount of [1000, 100_000]) {
  runBenchmark(`quality scores ${rowCount} x 50`, () => {
    const run = start(createClusterTable(rowCount, 50), "pca");
    return () => run.quality();
  });
  runBenchmark(`export the script and its table, ${rowCount} x 50`, () => {
    const run = start(readTable(generateClustersCsv(rowCount, 50), "data.csv"), "pca");
    return () => [run.script("data.csv"), run.cleanedTable()];
  });
  for (const kind of ["coordinates", "reconstructions"]) {
    runBenchmark(`export ${kind}, ${rowCount} x 50`, () => {
      const workspace = new Workspace(createClusterTable(rowCount, 50));
      workspace.configure("pca", {});
      return () => workspace.exportTable({ kind });
    });
  }
}
