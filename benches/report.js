// Selects benchmark cases from the command line, and prints their results.

const filters = process.argv.slice(2);

/** `node benches/package.js kpca` selects the cases whose name contains "kpca". No argument selects all cases. */
export const isSelected = (name) => filters.length === 0 || filters.some((filter) => name.includes(filter));

/** Prints one result. With `budgetMs`, it also prints the time as a fraction of that budget. */
export function printResult(name, elapsedMs, { budgetMs, details = "" } = {}) {
  const overrunFlag = elapsedMs > budgetMs ? "  OVER" : "";
  const budgetText = budgetMs ? `${(elapsedMs / budgetMs).toFixed(2)} of ${budgetMs} ms${overrunFlag}` : "";
  console.log(`${name.padEnd(58)}${elapsedMs.toFixed(1).padStart(9)} ms  ${budgetText}  ${details}`.trimEnd());
}

export const formatSlowest = (timesMs) => `slowest ${Math.max(...timesMs).toFixed(0)} ms`;
