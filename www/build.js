// Bundles the page, the worker, the wasm core and the manual into dist/index.html.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync, constants as zlibConstants, zstdCompressSync } from "node:zlib";
import { build } from "esbuild";
import { FONT_PLUGIN } from "./font.js";
import { formatNotices, listBundledPackages, listLinkedCrates } from "./licences.js";
import { renderManual } from "./manual.js";

/** At this level the core is 15 % smaller than with gzip. */
const ZSTD_OPTIONS = { params: { [zlibConstants.ZSTD_c_compressionLevel]: 19 } };

/**
 * zstddec fetches its own wasm from a data URL, which the page's policy forbids, so it gets a `fetch` that only decodes.
 * @type {import("esbuild").Plugin}
 */
const ZSTD_DECODER_PLUGIN = {
  name: "zstddec-without-requests",
  setup(build) {
    const prelude = `import { decodeBase64 } from ${JSON.stringify(resolvePath("src/lib/blobs.js"))};
      const fetch = async (url) => new Response(decodeBase64(url.split(",")[1]));`;
    build.onLoad({ filter: /zstddec\.mjs$/ }, ({ path }) => ({ contents: prelude + readFileSync(path, "utf8") }));
  },
};

/** @param {string} relativePath */
const resolvePath = (relativePath) => join(import.meta.dirname, relativePath);

/**
 * Returns the minified bundle, and the paths of the files that contribute to it.
 * @param {string} entryPath
 * @param {Record<string, string>} [constants] Global names, and the source text that replaces each.
 */
async function buildBundle(entryPath, constants = {}) {
  const { outputFiles, metafile } = await build({
    entryPoints: [resolvePath(entryPath)],
    alias: { eigenlens: resolvePath("../pkg/eigenlens.js") },
    bundle: true,
    plugins: [FONT_PLUGIN, ZSTD_DECODER_PLUGIN],
    minify: true,
    // A page opened from file:// can start only a classic worker.
    format: "iife",
    target: "es2022",
    define: { "import.meta.url": '""', ...constants },
    write: false,
    metafile: true,
    legalComments: "none",
  });
  const contributions = Object.values(metafile.outputs)[0].inputs;
  // esbuild attributes no output bytes to a font.
  const inputPaths = Object.keys(metafile.inputs).filter(
    (path) => path.endsWith(".woff2") || contributions[path]?.bytesInOutput,
  );
  return { text: outputFiles[0].text, inputPaths };
}

/** Returns the lessons as a JSON array, ordered by file name. */
function readLessons() {
  const fileNames = readdirSync(resolvePath("lessons")).sort();
  return `[${fileNames.map((name) => readFileSync(resolvePath(`lessons/${name}`), "utf8")).join()}]`;
}

/**
 * The policy allows no network request, which is what keeps the user's data on their machine.
 * @param {string} script
 */
function createContentSecurityPolicy(script) {
  return [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data: blob:",
    "font-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

const workerBundle = await buildBundle("src/worker/entry.js");
const mainBundle = await buildBundle("src/main.js", {
  WORKER_SOURCE: JSON.stringify(workerBundle.text),
  LESSONS: readLessons(),
});
const styleBundle = await buildBundle("styles/index.css");
// Inside a script element, "<!--" changes how the HTML parser finds the end tag.
const script = mainBundle.text.replaceAll("<!--", "\\x3c!--");
const notices = formatNotices([
  { name: "Eigenlens", directory: resolvePath(".."), license: "MIT" },
  ...listBundledPackages([workerBundle, mainBundle, styleBundle].flatMap(({ inputPaths }) => inputPaths)),
  ...listLinkedCrates(resolvePath("..")),
]);

/** What replaces each `<!-- name -->` or `%name%` in index.html. @type {Record<string, string>} */
const substitutions = {
  policy: createContentSecurityPolicy(script),
  style: `<style>${styleBundle.text}</style>`,
  core: zstdCompressSync(readFileSync(resolvePath("../pkg/eigenlens_bg.wasm")), ZSTD_OPTIONS).toString("base64"),
  script: `<script>${script}</script>`,
  manual: `<template id="manual">${renderManual(resolvePath("../docs"))}</template>`,
  licences: `<template id="licences">${notices.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</template>`,
};
const page = readFileSync(resolvePath("index.html"), "utf8").replace(
  /<!-- (\w+) -->|%(\w+)%/g,
  (_, commentName, percentName) => substitutions[commentName ?? percentName],
);

mkdirSync(resolvePath("../dist"), { recursive: true });
writeFileSync(resolvePath("../dist/index.html"), page);
console.log(`dist/index.html: ${Math.round(gzipSync(page).length / 1000)} kB gzipped`);
