// Exports every plot of views that together contain each kind of chart.
import assert from "node:assert/strict";
import { clickButton, downloadFile, selectOption } from "../support/actions.js";
import { createPageTest, REDUCED_MOTION } from "../support/harness.js";
import { inspectSvg } from "../support/svg-inspector.js";

const pageTest = createPageTest();

async function exportEveryPlot(page) {
  await clickButton(page, "Export");
  for (const title of await page.getByRole("combobox", { name: "Plot" }).locator("option").allTextContents()) {
    await selectOption(page, "Plot", { label: title });
    const file = await downloadFile(page, "Save SVG");
    const { texts, clippedTextCount, tagNames, points } = await inspectSvg(page, file);
    assert.ok(texts.length > 2 && tagNames.length > 1, `${title} is empty`);
    assert.equal(clippedTextCount, 0, `${title} has clipped text`);
    const sourceWithoutDataUrls = file.bytes.toString().replace(/"data:.*?"/g, "");
    assert.doesNotMatch(sourceWithoutDataUrls, /NaN|undefined|currentColor|var\(/, title);
    if (title === "Comparison") assert.equal(points.length, 9 * 150);
  }
}

for (const link of [
  "#data=digits&dims=3",
  "#data=parabola&method=kpca",
  "#data=parabola&method=kpca&section=Reconstruction",
  "#data=documents",
  "#data=ratings&method=svd&section=Matrices",
  "#data=signals&method=ica",
  "#data=iris&method=autoencoder",
  "#data=wine&section=Correlations",
  "#data=digits&section=Correlations",
  "#data=wine&section=Pairs+plot",
  "#data=wine&method=cca&section=Loadings",
  "#data=iris&method=pca&compare=methods",
]) {
  pageTest(`every plot exports as a self-contained, unclipped SVG at ${link}`, link, exportEveryPlot, REDUCED_MOTION);
}
