// Collects the license notices of the libraries that are bundled into the page.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** @typedef {{ name: string, directory: string, license: string }} Library `license` is an SPDX expression. */

const WASM_TARGET = "wasm32-unknown-unknown";
const COPYRIGHT_LINE_PATTERN = /^\s*(Copyright (\(c\)|©|\d|[A-Z][a-z]+ (?!Holder))|©).*$/gm;

/** @param {string[]} bundledPaths @returns {Library[]} */
export function listBundledPackages(bundledPaths) {
  const directories = bundledPaths.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  return [...new Set(directories)].map((directory) => {
    const { name, license } = JSON.parse(readFileSync(join(directory, "package.json"), "utf8"));
    return { name, directory, license };
  });
}

/** @param {string} crateDirectory @returns {Library[]} */
export function listLinkedCrates(crateDirectory) {
  /** @param {string} args Separated by spaces. */
  const runCargo = (args) =>
    execFileSync("cargo", args.split(" "), { cwd: crateDirectory, encoding: "utf8", maxBuffer: 1e8 });
  const tree = runCargo(`tree --locked --target ${WASM_TARGET} --edges normal,no-proc-macro --prefix none`);
  const treeLines = tree.split("\n");
  const metadata = JSON.parse(runCargo(`metadata --locked --format-version 1 --filter-platform ${WASM_TARGET}`));
  /** @type {{ name: string, version: string, source: string | null, license: string, manifest_path: string }[]} */
  const crates = metadata.packages;
  return crates
    .filter(({ name, version, source }) => source && treeLines.some((line) => line.startsWith(`${name} v${version}`)))
    .map(({ name, license, manifest_path }) => ({ name, directory: dirname(manifest_path), license }));
}

/**
 * Selects MIT if `library` offers a choice. Without a license file, it returns the expression.
 * @param {Library} library
 */
function readLicenseTexts({ directory, license }) {
  const fileNames = readdirSync(directory, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying)/i.test(entry.name))
    .map(({ name }) => name);
  if (fileNames.length === 0) return [license];
  const mitFileNames = fileNames.filter((name) => /mit/i.test(name));
  const selectedNames = /AND/.test(license) || mitFileNames.length === 0 ? fileNames : mitFileNames;
  return selectedNames.map((name) => readFileSync(join(directory, name), "utf8"));
}

/** Returns each distinct license once, after its libraries and their copyright lines. @param {Library[]} libraries */
export function formatNotices(libraries) {
  /** By normalized terms. @type {Map<string, { credits: string[], terms: string }>} */
  const notices = new Map();
  for (const library of libraries) {
    for (const text of readLicenseTexts(library)) {
      const terms = text.replace(COPYRIGHT_LINE_PATTERN, "").replace(/\s+/g, " ").trim();
      const key = terms.replace(/\W|the mit license|mit license|\bmit\b/gi, "").toLowerCase();
      const notice = notices.get(key) ?? { credits: [], terms };
      const copyrightLines = (text.match(COPYRIGHT_LINE_PATTERN) ?? []).map((line) => line.trim());
      notice.credits.push([library.name, ...copyrightLines].join(": "));
      notices.set(key, notice);
    }
  }
  // Variants of one license have similar lengths, and compress well only if they are adjacent.
  const sortedNotices = [...notices.values()].sort((a, b) => a.terms.length - b.terms.length);
  return sortedNotices.map(({ credits, terms }) => `${credits.join("\n")}\n\n${terms}`).join("\n\n\n");
}
