// Loads pkg/ as a Node user does. The package tests and the benchmarks share it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { BUILD_DIRECTORY } from "../support/files.js";

export const PACKAGE_DIRECTORY = join(BUILD_DIRECTORY, "pkg");

const eigenlens = await import(pathToFileURL(join(PACKAGE_DIRECTORY, "eigenlens.js")));
const wasmExports = await eigenlens.default({
  module_or_path: readFileSync(join(PACKAGE_DIRECTORY, "eigenlens_bg.wasm")),
});

export const { datasets, methods, readTable, reduce, start, Table, Workspace } = eigenlens;

/** Returns the size of the wasm memory in bytes. It never shrinks, so this is also its peak. */
export const getWasmMemorySize = () => wasmExports.memory.buffer.byteLength;
