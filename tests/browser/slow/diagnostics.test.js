// Diagnostic cards and plot overlays.
import assert from "node:assert/strict";
import { clickButton, clickTab, hoverPoint, selectOption, setNumber } from "../support/actions.js";
import { createPageTest, waitUntilIdle } from "../support/harness.js";
import { getCaption, getSummary } from "../support/queries.js";

const pageTest = createPageTest();

pageTest("clicking a scree bar or a rank criterion sets the reconstruction's rank", "", async (page) => {
  await page.locator(".targets rect").nth(2).click();
  await waitUntilIdle(page);
  assert.equal(await getCaption(page, "scree"), "3 components hold 99.5 % of the variance.");
  await page.getByRole("button", { name: "Eigengap: 1" }).click();
  await waitUntilIdle(page);
  await clickTab(page, "Reconstruction");
  assert.equal(await getCaption(page, "reconstruction"), "m = 1: mean squared error 0.342, 7.5 % of the variance.");
});

pageTest("kernel PCA shows contours, and reconstructs better than PCA", "#data=parabola&method=kpca", async (page) => {
  assert.equal(await page.locator('.card[data-id="contours"] canvas').count(), 4);
  await clickTab(page, "Reconstruction");
  const getError = async (diagnosticId) => Number((await getCaption(page, diagnosticId)).match(/error ([\d.]+)/)[1]);
  assert.ok((await getError("reconstruction")) < (await getError("linear-reconstruction")) / 10);
});

pageTest("denoising errors follow the noise parameter", "#data=digits&method=kpca&section=De-noising", async (page) => {
  const getErrors = async () =>
    (await page.locator(".image-rows > span").allTextContents()).slice(1).map((text) => Number(text.split("MSE ")[1]));
  const [noisyError, linearError, kernelError] = await getErrors();
  assert.ok(kernelError <= 0.015 && kernelError < linearError && linearError < noisyError);
  await setNumber(page, "Pixel noise", 0.4);
  const [increasedNoisyError] = await getErrors();
  assert.ok(increasedNoisyError > 2 * noisyError);
});

pageTest("the Selection tab ranks features, and points can be colored by distortion", "", async (page) => {
  assert.match(await page.locator(".card .key").first().innerText(), /Intrinsic dimension about \d/);
  await clickButton(page, "setosa");
  await clickTab(page, "Selection");
  assert.equal(await page.locator(".ranking span").first().innerText(), "petal length");
  await selectOption(page, "Colour", { label: "Distortion" });
  assert.match(await getSummary(page), /coloured by share of neighbours lost/);
});

pageTest("quality scores use the displayed axes", "#data=iris&dims=4&axes=3,4&section=Quality", async (page) => {
  const cardText = await page.locator('.card[data-id="scores"]').innerText();
  assert.match(cardText, /Trustworthiness\s+0\.62/);
  assert.match(cardText, /“species”/);
});

pageTest("hovering a row links it to its 10 input neighbors", "#data=swiss-roll&show=true-neighbours", async (page) => {
  await hoverPoint(page, "#projection .scatter");
  const lineLengths = await page
    .locator("#projection .cursor line")
    .evaluateAll((lines) => lines.map((line) => line.getTotalLength()));
  assert.equal(lineLengths.length, 10);
  assert.ok(Math.max(...lineLengths) > 0);
});

pageTest("hovering a row shows its LLE weights", "#data=moons&method=lle&neighbors=7", async (page) => {
  await hoverPoint(page, "#input .scatter", { startX: 0.2, y: 0.4 });
  assert.equal(await page.locator("#input .cursor line").count(), 7);
});
