// Paths and files that the tests and the benchmarks share.
import { mkdtempDisposableSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const REPOSITORY_ROOT = join(import.meta.dirname, "../..");

/** The directory that holds the pkg/ and dist/ under test. EIGENLENS_BUILD selects another build, for A/B timing. */
export const BUILD_DIRECTORY = resolve(process.env.EIGENLENS_BUILD || REPOSITORY_ROOT);

export const readRepositoryFile = (path, encoding) => readFileSync(join(REPOSITORY_ROOT, path), encoding);

export const readFixture = (name) => readRepositoryFile(`tests/fixtures/${name}`);

/** Returns `{ path, remove }`. A `using` declaration removes the directory at the end of its scope. */
export const createTempDirectory = () => mkdtempDisposableSync(join(tmpdir(), "eigenlens-"));
