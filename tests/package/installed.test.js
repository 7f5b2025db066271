// Installs the package and the crate as a user would, and runs the examples in docs/api.md.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "../browser/support/harness.js";
import { createTempDirectory, REPOSITORY_ROOT, readRepositoryFile } from "../support/files.js";
import { PACKAGE_DIRECTORY } from "./harness.js";

const API_DOCS = readRepositoryFile("docs/api.md", "utf8");
const NODE_MODULES = join(REPOSITORY_ROOT, "www/node_modules");
const directory = createTempDirectory();

const extractCodeBlocks = (language) =>
  Array.from(API_DOCS.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs")), (match) => match[1]);

/** Returns the output lines that an example documents in comments after its print calls. */
const extractExpectedOutput = (example) =>
  Array.from(example.matchAll(/(?:console\.log|println!).*\/\/ (.*)/g), (match) => match[1]);

/** Returns the lines of the command's standard output. */
const runCommand = (command, args, { cwd = directory.path, env = {} } = {}) =>
  execFileSync(command, args, { cwd, encoding: "utf8", env: { ...process.env, ...env } })
    .trim()
    .split("\n");

const [NODE_EXAMPLE, BROWSER_EXAMPLE] = extractCodeBlocks("js");

before(() => {
  writeFileSync(join(directory.path, "package.json"), '{ "type": "module" }');
  const [tarball] = runCommand("npm", ["pack", "--silent", PACKAGE_DIRECTORY]);
  runCommand("npm", ["install", "--silent", "--offline", "--no-audit", `./${tarball}`]);
});
after(() => directory.remove());

test("the Node example prints its documented output with the installed package", () => {
  writeFileSync(join(directory.path, "node.js"), NODE_EXAMPLE);
  assert.deepEqual(runCommand(process.execPath, ["node.js"]), extractExpectedOutput(NODE_EXAMPLE));
});

test("the browser example prints its documented output when bundled", async () => {
  writeFileSync(join(directory.path, "app.js"), BROWSER_EXAMPLE);
  runCommand(join(NODE_MODULES, ".bin/esbuild"), API_DOCS.match(/^esbuild (.*)$/m)[1].split(" "));
  await using browser = await launchBrowser();
  const page = await browser.newPage();
  const consoleMessage = page.waitForEvent("console");
  await page.addScriptTag({ path: join(directory.path, "bundle.js"), type: "module" });
  assert.deepEqual([(await consoleMessage).text()], extractExpectedOutput(BROWSER_EXAMPLE));
});

test("the type declarations accept the example, describe its results, and reject invalid calls", () => {
  const typeChecks = `
    const coordinates: Float64Array = result.coordinates;
    const rows: Uint32Array = result.rows;
    const role: "feature" | "label" | "name" | "ignored" = table.summary().columns[0].role;
    const [{ data }] = result.diagnostics;
    const total: number = data.shape === "spectrum" ? data.total : 0;
    // @ts-expect-error
    reduce(table);
    // @ts-expect-error
    result.coordinate;
    // @ts-expect-error
    reduce(table, "pca", { dims: {} });`;
  writeFileSync(join(directory.path, "typed.ts"), NODE_EXAMPLE + typeChecks);
  const compilerArgs = ["--noEmit", "--strict", "--module", "nodenext", "--target", "esnext"];
  const nodeTypeArgs = ["--typeRoots", join(NODE_MODULES, "@types"), "--types", "node"];
  assert.deepEqual(runCommand(join(NODE_MODULES, ".bin/tsc"), [...compilerArgs, ...nodeTypeArgs, "typed.ts"]), [""]);
});

test("the Rust examples print their documented output with the crate as a git dependency", () => {
  const repositoryDirectory = join(directory.path, "repository");
  for (const path of ["Cargo.toml", "src", "assets"]) {
    cpSync(join(REPOSITORY_ROOT, path), join(repositoryDirectory, path), { recursive: true });
  }
  const identityArgs = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  const runGit = (...args) => runCommand("git", [...identityArgs, ...args], { cwd: repositoryDirectory });
  runGit("init", "--quiet");
  runGit("add", ".");
  runGit("commit", "--quiet", "--no-gpg-sign", "--message", "Copy");

  const projectDirectory = join(directory.path, "project");
  const dependencies = extractCodeBlocks("toml")[0].replace(
    /git = ".*?"/,
    `git = "${pathToFileURL(repositoryDirectory)}"`,
  );
  mkdirSync(join(projectDirectory, "src"), { recursive: true });
  writeFileSync(
    join(projectDirectory, "Cargo.toml"),
    `[package]\nname = "example"\nedition = "2024"\n\n[profile.dev]\ndebug = false\n\n${dependencies}`,
  );
  // With the same lock file and a persistent target directory, the dependencies are compiled only once.
  cpSync(join(REPOSITORY_ROOT, "Cargo.lock"), join(projectDirectory, "Cargo.lock"));
  const env = { CARGO_TARGET_DIR: join(REPOSITORY_ROOT, "target/example") };
  for (const example of extractCodeBlocks("rust")) {
    writeFileSync(join(projectDirectory, "src/main.rs"), example);
    const actual = runCommand("cargo", ["run", "--quiet"], { cwd: projectDirectory, env });
    assert.deepEqual(actual, extractExpectedOutput(example));
  }
});
