// Measures each method's `MemoryCost`: how its peak wasm memory grows with the rows and with the cells.
// Usage: node benches/memory.js [METHOD]
import { execFileSync } from "node:child_process";
import { getWasmMemorySize, methods, Table, Workspace } from "../tests/package/harness.js";

/** Returns the peak memory, in bytes, of two steps and the page's first snapshot. */
function measurePeak(methodId, rowCount, columnCount) {
  const values = new Float64Array(rowCount * columnCount).map((_, index) => {
    const column = index % columnCount;
    return Math.sin(index * index) * (1 + (column % 3)) + (Math.floor(index / columnCount) % 10) * (column % 2);
  });
  const labels = Array.from({ length: rowCount }, (_, row) => `class ${row % 10}`);
  const workspace = new Workspace(Table.fromMatrix(values, rowCount, columnCount, labels));
  workspace.configure(methodId, {});
  while (!workspace.stepToward(2));
  workspace.getSnapshot({}, new Uint32Array(), new Float64Array());
  return getWasmMemorySize();
}

/** Wasm memory never shrinks, so each measurement has its own process. */
const measureInSubprocess = (...args) => Number(execFileSync(process.execPath, [import.meta.filename, ...args]));

const [methodId, ...shape] = process.argv.slice(2);
if (shape.length > 0) console.log(measurePeak(methodId, ...shape.map(Number)));
else {
  for (const { id } of methods().filter(({ id }) => (methodId ? id === methodId : id !== "coordinates"))) {
    const bytesPerCell = (measureInSubprocess(id, 20_000, 1000) - measureInSubprocess(id, 20_000, 500)) / 1e7;
    const bytesPerRow =
      (measureInSubprocess(id, 400_000, 3) - measureInSubprocess(id, 150_000, 3)) / 250_000 - 3 * bytesPerCell;
    console.log(`${id}: ${bytesPerCell.toFixed(0)} bytes per cell, ${bytesPerRow.toFixed(0)} bytes per row`);
  }
}
