// Runs exported scripts, all in one interpreter, since importing the libraries takes longer than running them.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { splitRows } from "./csv.js";
import { createTempDirectory } from "./files.js";

const RUNNER_SOURCE = `
import contextlib, io, json, os, runpy, sys, traceback
# On tables this small, compiling umap-learn takes longer than interpreting it.
os.environ["NUMBA_DISABLE_JIT"] = "1"
results = []
for directory in sys.argv[1:]:
    os.chdir(directory)
    sys.argv = ["script.py"]
    stdout = io.StringIO()
    try:
        with contextlib.redirect_stdout(stdout):
            runpy.run_path("script.py", run_name="__main__")
        results.append({"stdout": stdout.getvalue(), "fileNames": os.listdir()})
    except BaseException:
        results.append({"error": traceback.format_exc()})
print(json.dumps(results))
`;

/**
 * Runs each `{ script, cleanedTable }` in a directory of its own; `cleanedTable` is optional. Returns, for each,
 * `{ embedding, fileNames }` with the rows that it printed and the directory's files, or `{ error }` with a traceback.
 */
export function runPythonScripts(jobs) {
  using root = createTempDirectory();
  const directories = jobs.map(({ script, cleanedTable }, index) => {
    const directory = join(root.path, String(index));
    mkdirSync(directory);
    writeFileSync(join(directory, "script.py"), script);
    if (cleanedTable) writeFileSync(join(directory, "cleaned-table.csv"), cleanedTable);
    return directory;
  });
  const args = ["-W", "ignore", "-c", RUNNER_SOURCE, ...directories];
  const output = execFileSync(process.env.PYTHON ?? "python3", args, { encoding: "utf8", maxBuffer: 1e8 });
  return JSON.parse(output).map(({ stdout, fileNames, error }) =>
    error ? { error } : { embedding: splitRows(stdout).map((cells) => cells.map(Number)), fileNames },
  );
}
