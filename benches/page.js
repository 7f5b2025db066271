// Times the page's start-up, sliders and uploads in Chromium, with the software renderer unless there is a GPU.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { launchBrowser, openPage, PAGE_URL, waitUntilIdle } from "../tests/browser/support/harness.js";
import { createTempDirectory } from "../tests/support/files.js";
import { median } from "../tests/support/numbers.js";
import { generateClustersCsv } from "./data.js";
import { instrumentPage } from "./instruments.js";
import { startUploadTimer, timeSliderSteps } from "./interactions.js";
import { formatSlowest, isSelected, printResult } from "./report.js";

const LOAD_COUNT = 5;

await using browser = await launchBrowser();
using directory = createTempDirectory();

async function benchmarkStartup() {
  const name = "first render, from navigation";
  if (!isSelected(name)) return;
  const timesMs = [];
  while (timesMs.length < LOAD_COUNT) {
    await using page = await browser.newPage();
    await page.goto(PAGE_URL);
    await waitUntilIdle(page);
    timesMs.push(await page.evaluate(() => performance.now()));
  }
  printResult(name, median(timesMs), { budgetMs: 1000 });
}

async function benchmarkSlider(name, address, label, budgetMs) {
  if (!isSelected(name)) return;
  await using page = await openPage(browser, address);
  await page.evaluate(instrumentPage);
  const timesMs = await page.getByRole("slider", { name: `${label} slider` }).evaluate(timeSliderSteps);
  printResult(name, median(timesMs), { budgetMs, details: formatSlowest(timesMs) });
}

/** Each upload has a new page. */
async function benchmarkUpload(rowCount, columnCount) {
  const name = `file to pca plot, ${rowCount} x ${columnCount}`;
  if (!isSelected(name)) return;
  const fileName = "data.csv";
  const path = join(directory.path, fileName);
  writeFileSync(path, generateClustersCsv(rowCount, columnCount));
  const timesMs = [];
  while (timesMs.length < LOAD_COUNT) {
    await using page = await openPage(browser);
    await page.evaluate(instrumentPage);
    await page.evaluate(startUploadTimer, fileName);
    await page.getByLabel("Open a file").setInputFiles(path);
    timesMs.push(await page.evaluate(() => window.uploadTimeMs));
  }
  printResult(name, median(timesMs), { budgetMs: 1000, details: formatSlowest(timesMs) });
}

await benchmarkStartup();

await benchmarkSlider("slider: pca, cloud 1000, noise", "#data=cloud&method=pca", "Noise", 16);
await benchmarkSlider("slider: pca, swiss roll 1000, noise", "#data=swiss-roll&data.size=1000&method=pca", "Noise", 16);
for (const datasetId of ["parabola", "spiral", "swiss-roll"]) {
  const address = `#data=${datasetId}&data.size=1000&method=kpca&show=pre-images`;
  await benchmarkSlider(`slider: kpca and pre-images, ${datasetId} 1000, gamma`, address, "Gamma", 100);
}
await benchmarkSlider(
  "slider: kpca de-noising, digits, noise",
  "#data=digits&method=kpca&section=De-noising",
  "Pixel noise",
);

await benchmarkUpload(10_000, 50);
await benchmarkUpload(100_000, 50);
await benchmarkUpload(100, 35_000);
