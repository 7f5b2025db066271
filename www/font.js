// An esbuild plugin that inlines a font without the weights and the OpenType features that the page does not use.
import { readFileSync } from "node:fs";
import subsetFont from "subset-font";

const SUBSET_OPTIONS = /** @type {const} */ ({
  targetFormat: "woff2",
  keepAllGlyphs: true,
  variationAxes: { wght: { min: 400, max: 700 } },
  keepFeatures: ["kern", "tnum"],
});

/** @type {import("esbuild").Plugin} */
export const FONT_PLUGIN = {
  name: "subset-font",
  setup(build) {
    build.onLoad({ filter: /\.woff2$/ }, async ({ path }) => ({
      contents: await subsetFont(readFileSync(path), "", SUBSET_OPTIONS),
      loader: "dataurl",
    }));
  },
};
