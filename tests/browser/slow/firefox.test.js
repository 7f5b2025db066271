// Playwright drives only its own build of Firefox, so the released one is driven by Puppeteer.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { REPOSITORY_ROOT } from "../../support/files.js";
import { DEFAULT_VIEWPORT, findExecutable, PAGE_URL, require } from "../support/harness.js";

test("plots, uploads, iterative runs, reloads, lessons and figures work in Firefox", async (testContext) => {
  const browser = await require("puppeteer-core").launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? findExecutable("firefox", "firefox-esr"),
    defaultViewport: DEFAULT_VIEWPORT,
  });
  testContext.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => {
    if (message.type() === "error") errors.push(message.text());
  });
  const waitUntilRendered = async (selector) => {
    await page.waitForSelector(selector);
    await page.waitForSelector('main[aria-busy="false"]');
  };
  const getText = (selector) => page.$eval(selector, ({ textContent }) => textContent.trim());

  await page.goto(PAGE_URL);
  await waitUntilRendered('#projection .scatter[aria-label="Projection: PC1 (92.5 %), PC2 (5.3 %)"]');
  const plot = await page.$("#projection .scatter");
  const screenshotWithPoints = await plot.screenshot({ encoding: "base64" });
  await page.$eval("#projection [data-painter]", ({ style }) => style.setProperty("opacity", "0"));
  assert.ok((await plot.screenshot({ encoding: "base64" })) !== screenshotWithPoints, "no points were rendered");
  assert.equal((await page.$$(".card .body svg")).length, 1);
  assert.equal((await page.$$(".card .weights .track")).length, 8);

  const fileInput = await page.$("[aria-label='Open a file']");
  await fileInput.uploadFile(join(REPOSITORY_ROOT, "assets/wine.csv"));
  await waitUntilRendered('#projection .scatter[aria-label*="36.2 %"]');
  await page.select("select[aria-label=Method]", "umap");
  await waitUntilRendered('#projection .scatter[aria-label*="UMAP"]');
  assert.equal(await getText("#timeline output"), "Step 100");
  await page.waitForSelector("#sidebar ::-p-text(A reload restores it)");
  await page.reload();
  await waitUntilRendered('#projection .scatter[aria-label*="UMAP"]');
  assert.equal(await getText(".summary strong"), "wine.csv");

  await page.evaluate(() => location.assign("#lesson=rotation&step=2"));
  await waitUntilRendered(".formula math");
  assert.match(await getText(".words"), /keeps is 4.81/);
  assert.ok((await page.$eval(".formula math", (math) => math.getBoundingClientRect().height)) > 10);
  await page.click("button::-p-text(Export)");
  await waitUntilRendered(".preview img");
  assert.equal(await page.$eval(".preview img", (image) => image.decode().then(() => image.naturalWidth)), 605);
  assert.deepEqual(errors, []);
});
