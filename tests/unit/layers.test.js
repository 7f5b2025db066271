// Enforces the structure of www/src that docs/architecture.md describes.
import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";
import { require } from "./support.js";

const { transformSync } = require("esbuild");

const SOURCE_DIRECTORY = new URL("../../www/src/", import.meta.url);
const LAYERS = { lib: 0, model: 1, worker: 1, render: 1, store: 2, services: 3, components: 4, "main.js": 5 };
const ENTRY_POINTS = ["main.js", "worker/entry.js"];
/** The directories that must not use signals at all. */
const SIGNAL_FREE_DIRECTORIES = ["lib", "model", "worker"];

const paths = globSync("**/*.*", { cwd: SOURCE_DIRECTORY }).map((path) => path.replaceAll("\\", "/"));
const sources = new Map(paths.map((path) => [path, readFileSync(new URL(path, SOURCE_DIRECTORY), "utf8")]));

const getTopLevelName = (path) => path.split("/")[0];

/** Returns the files that `path` imports, including through JSDoc types. */
function listImports(path) {
  const matches = sources.get(path).matchAll(/(?:from |import |import\()"(\.[^"]+)"/g);
  return Array.from(matches, ([, specifier]) => {
    const target = posix.join(posix.dirname(path), specifier);
    return sources.has(target) ? target : target.replace(/\.js$/, ".d.ts");
  });
}

/** Returns the paths along a cycle in `importsByPath`, or null. */
function findCycle(importsByPath) {
  const acyclicPaths = new Set();
  function searchFrom(path, ancestors) {
    if (ancestors.includes(path)) return [...ancestors.slice(ancestors.indexOf(path)), path];
    if (acyclicPaths.has(path)) return null;
    for (const target of importsByPath.get(path) ?? []) {
      const cycle = searchFrom(target, [...ancestors, path]);
      if (cycle) return cycle;
    }
    acyclicPaths.add(path);
    return null;
  }
  return [...importsByPath.keys()].map((path) => searchFrom(path, [])).find(Boolean) ?? null;
}

/** esbuild removes comments and template literals, so that only a top-level statement starts an unindented line. */
function listTopLevelStatements(source) {
  const { code } = transformSync(source, { supported: { "template-literal": false }, legalComments: "none" });
  return code.split(/^(?=[\w$([])/m).map((statement) => statement.replace(/^export /, "").trim());
}

/** True for a `let`, and for a constant that is a signal, an effect or an empty collection. */
function declaresMutableState(statement) {
  if (statement.startsWith("let ")) return true;
  const [eagerPart] = statement.split(/=>|\bfunction\b|\bclass\b|\) \{/);
  const createsState = /\b(signal|createSignal|computed|effect)\(|\bnew (Weak)?(Map|Set)\(\)/.test(eagerPart);
  return statement.startsWith("const ") && createsState;
}

const isDeclaration = (statement) => /^($|\{|(import|const|let|var|class|function|async function)\b)/.test(statement);

/** Returns the first line of each top-level statement of `modulePaths` that satisfies `predicate`. */
const findStatements = (modulePaths, predicate) =>
  modulePaths.flatMap((path) =>
    listTopLevelStatements(sources.get(path))
      .filter(predicate)
      .map((statement) => `${path}: ${statement.split("\n")[0]}`),
  );

const modulePaths = paths.filter((path) => path.endsWith(".js"));

test("every file but main.js is in a layer's directory, and every layer has files", () => {
  assert.deepEqual([...new Set(paths.map(getTopLevelName))].sort(), Object.keys(LAYERS).sort());
});

test("a module imports only existing files, from its own directory or a lower layer", () => {
  const violations = [];
  for (const path of paths) {
    const directory = getTopLevelName(path);
    for (const target of listImports(path)) {
      const targetDirectory = getTopLevelName(target);
      const isAllowed = targetDirectory === directory || LAYERS[targetDirectory] < LAYERS[directory];
      if (!sources.has(target) || !isAllowed) violations.push(`${path} -> ${target}`);
    }
  }
  assert.deepEqual(violations, []);
});

test("the imports have no cycle", () => {
  assert.equal(findCycle(new Map(paths.map((path) => [path, listImports(path)]))), null);
});

test("no module has a signal or other mutable state at its top level", () => {
  assert.deepEqual(findStatements(modulePaths, declaresMutableState), []);
});

test("only the entry points run a statement on import", () => {
  const libraryPaths = modulePaths.filter((path) => !ENTRY_POINTS.includes(path));
  assert.deepEqual(
    findStatements(libraryPaths, (statement) => !isDeclaration(statement)),
    [],
  );
});

test("lib, model and worker do not use signals", () => {
  const signalFreePaths = paths.filter((path) => SIGNAL_FREE_DIRECTORIES.includes(getTopLevelName(path)));
  assert.deepEqual(
    signalFreePaths.filter((path) => sources.get(path).includes("@preact/signals-core")),
    [],
  );
});

test("the checks detect a cycle, top-level state and a top-level call", () => {
  const importsByPath = new Map(Object.entries({ a: ["b"], b: ["c"], c: ["b"] }));
  assert.deepEqual(findCycle(importsByPath), ["b", "c", "b"]);
  const statements = listTopLevelStatements(`
    export const cameras = { input: signal(1) };
    let count = 0;
    const createCounter = () => signal(0);
    effect(() => count++);`);
  assert.deepEqual(statements.map(declaresMutableState), [true, true, false, false]);
  assert.deepEqual(statements.map(isDeclaration), [true, true, true, false]);
});
