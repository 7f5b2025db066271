// Times every method and feature through the page, on small and large tables, and the page's responsiveness.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { clickButton, clickTab, downloadFile } from "../tests/browser/support/actions.js";
import {
  launchBrowser,
  openPage,
  REDUCED_MOTION,
  TASK_TIMEOUT_MS,
  waitUntilIdle,
} from "../tests/browser/support/harness.js";
import { methods } from "../tests/package/harness.js";
import { createTempDirectory } from "../tests/support/files.js";
import { median } from "../tests/support/numbers.js";
import { generateClustersCsv } from "./data.js";
import { instrumentPage, startMemorySampler } from "./instruments.js";
import { timeGestures, timeMethodChange, timeSliderDrag } from "./interactions.js";
import { formatSlowest, isSelected, printResult } from "./report.js";

const LARGE_SWISS_ROLL = "#data=swiss-roll&data.size=100000";

using directory = createTempDirectory();

function getMethodBudgetMs(methodId) {
  if (["pca", "svd", "cur", "lda", "cca", "ica"].includes(methodId)) return 1000;
  if (["kpca", "mds", "isomap"].includes(methodId)) return 3000;
  return 60_000;
}

/** Returns the path of a labeled CSV file of that shape, which the first call writes. */
function getOrCreateCsv(rowCount, columnCount) {
  const path = join(directory.path, `${rowCount}x${columnCount}.csv`);
  if (!existsSync(path)) writeFileSync(path, generateClustersCsv(rowCount, columnCount, { hasLabels: true }));
  return path;
}

async function uploadCsv(page, path) {
  await page.getByLabel("Open a file").setInputFiles(path);
  await page.locator(".summary strong", { hasText: ".csv" }).waitFor({ timeout: TASK_TIMEOUT_MS });
  await waitUntilIdle(page);
}

/**
 * Calls `body(page, stopMemorySampler)` in a new browser, so that no other case affects its memory. The page opens at
 * `address`, and then loads a file of `uploadShape`, if given. Reduced motion disables the throttling of small runs.
 */
async function runBenchmark(name, { address = "", uploadShape }, body) {
  if (!isSelected(name)) return;
  await using browser = await launchBrowser();
  const page = await openPage(browser, address, REDUCED_MOTION);
  await page.evaluate(instrumentPage);
  const stopMemorySampler = await startMemorySampler(browser);
  if (uploadShape) await uploadCsv(page, getOrCreateCsv(...uploadShape));
  await body(page, stopMemorySampler);
  stopMemorySampler();
}

const timeMethod = (page, methodId) =>
  page.getByRole("combobox", { name: "Method" }).evaluate(timeMethodChange, methodId);

const getLongestTaskMs = (page) => page.evaluate(() => window.longestTaskMs);

for (const [tableName, source] of Object.entries({
  "1000 x 20": { uploadShape: [1000, 20] },
  "roll 100000": { address: LARGE_SWISS_ROLL },
  "100000 x 50": { uploadShape: [100_000, 50] },
})) {
  for (const { id, needs } of methods()) {
    if (needs.includes("coordinates") || (needs.includes("labels") && !source.uploadShape)) continue;
    const name = `page: ${id}, ${tableName}`;
    await runBenchmark(name, source, async (page, stopMemorySampler) => {
      // PCA is the default method, so selecting it is a change only after another one.
      if (id === "pca") await timeMethod(page, "cca");
      const { firstRenderMs, firstStepMs, lastRenderMs, longestTaskMs, error } = await timeMethod(page, id);
      const stepDetails = firstStepMs
        ? `first render ${firstRenderMs.toFixed(0)}, first step ${firstStepMs.toFixed(0)} ms; `
        : "";
      const details = error ?? `${stepDetails}longest task ${longestTaskMs} ms; peak ${stopMemorySampler()} MB`;
      printResult(name, lastRenderMs ?? Number.NaN, { budgetMs: getMethodBudgetMs(id), details });
    });
  }
}

for (const methodId of ["tsne", "umap"]) {
  const name = `first step: ${methodId}, 10000 x 50`;
  await runBenchmark(name, { uploadShape: [10_000, 50] }, async (page) => {
    const { firstStepMs } = await timeMethod(page, methodId);
    printResult(name, firstStepMs, { budgetMs: 1000 });
  });
}

for (const [rowCount, columnCount] of [
  [100_000, 50],
  [100, 35_000],
  [1_000_000, 10],
]) {
  const name = `loading ${rowCount} x ${columnCount}`;
  await runBenchmark(name, {}, async (page, stopMemorySampler) => {
    const path = getOrCreateCsv(rowCount, columnCount);
    const startTime = performance.now();
    await uploadCsv(page, path);
    const elapsedMs = performance.now() - startTime;
    // Autosave runs after the render, and counts toward the peak memory and the longest task.
    await page.waitForTimeout(1500);
    printResult(`${name}, until idle`, elapsedMs, { details: `peak ${stopMemorySampler()} MB` });
    printResult(`${name}, longest task`, await getLongestTaskMs(page), { budgetMs: 100 });
  });
}

await runBenchmark("gestures", { address: LARGE_SWISS_ROLL }, async (page) => {
  const { orbitFrameMs, hoverTimesMs, lassoTimesMs } = await page.locator("#input .scatter").evaluate(timeGestures);
  printResult("gestures: a frame of orbiting 100000 points", orbitFrameMs, { budgetMs: 33 });
  printResult("gestures: hover", median(hoverTimesMs), { budgetMs: 50, details: formatSlowest(hoverTimesMs) });
  printResult("gestures: lasso", median(lassoTimesMs), { budgetMs: 50, details: formatSlowest(lassoTimesMs) });
});

await runBenchmark("dragging gamma", { address: "#data=swiss-roll&data.size=5000&method=kpca" }, async (page) => {
  const durationMs = 6000;
  const intervalsMs = await page.getByRole("slider", { name: "Gamma slider" }).evaluate(timeSliderDrag, durationMs);
  printResult("dragging gamma end to end, roll 5000: an update", durationMs / intervalsMs.length, {
    budgetMs: 100,
    details: formatSlowest(intervalsMs),
  });
});

for (const rowCount of [1000, 100_000]) {
  const name = `features ${rowCount} x 50`;
  await runBenchmark(name, { uploadShape: [rowCount, 50] }, async (page, stopMemorySampler) => {
    const timeFeature = async (featureName, action) => {
      await page.evaluate(() => (window.longestTaskMs = 0));
      const startTime = performance.now();
      await action();
      const elapsedMs = performance.now() - startTime;
      printResult(`${name}: ${featureName}`, elapsedMs, { details: `longest task ${await getLongestTaskMs(page)} ms` });
    };
    await timeFeature("quality scores", () => clickTab(page, "Quality"));
    await timeFeature("figure preview", async () => {
      await clickButton(page, "Export");
      await page.locator(".preview img").evaluate((image) => image.decode());
    });
    for (const [tabName, buttonNames] of Object.entries({
      Figure: ["Save SVG", "Save PNG"],
      Tables: ["Coordinates", "Reconstructions"],
      "Methods and script": ["Python script"],
      Project: ["Save project", "Save as web page"],
    })) {
      await clickButton(page, tabName);
      for (const buttonName of buttonNames) await timeFeature(buttonName, () => downloadFile(page, buttonName));
    }
    console.log(`${name}: peak ${stopMemorySampler()} MB`);
  });
}
