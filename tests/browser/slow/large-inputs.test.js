// Progress, cancellation and refinement of long fits, and inputs that must not block the page.
import assert from "node:assert/strict";
import { clickButton, navigateToHash, selectOption } from "../support/actions.js";
import { assertWorkerCount } from "../support/assertions.js";
import { createPageTest, TASK_TIMEOUT_MS, waitUntilIdle } from "../support/harness.js";
import { getAxisTitles, getSummary, waitForHash } from "../support/queries.js";

const pageTest = createPageTest();

pageTest(
  "a large fit renders an estimate, and refines it until its error is under 5 %",
  "#data=swiss-roll&data.size=100000",
  async (page) => {
    await page.getByRole("combobox", { name: "Method" }).selectOption("isomap");
    await page
      .locator(".summary .note", { hasText: "Refinement is in progress" })
      .waitFor({ timeout: TASK_TIMEOUT_MS });
    await waitUntilIdle(page);
    const summary = await getSummary(page);
    assert.ok(Number(summary.match(/measured error is ([\d.]+) %/)[1]) < 5, summary);
    assert.doesNotMatch(summary, /in progress/);
  },
);

pageTest(
  "a long fit shows progress, and the next change cancels it",
  "#data=swiss-roll&data.size=6000",
  async (page) => {
    await page.evaluate(() => {
      location.hash = "#data=swiss-roll&data.size=6000&method=kpca&kernel=laplacian&dims=1000";
    });
    await page.locator(".progress", { hasText: "Fitting" }).waitFor();
    assert.equal(await page.locator("main").getAttribute("aria-busy"), "true");
    const workerClosed = new Promise((resolve) => page.workers()[0].once("close", resolve));
    await navigateToHash(page, "#data=iris&method=pca");
    await workerClosed;
    assert.match(await getAxisTitles(page), /92.5 %/);
    assert.equal(page.workers().length, 1);
  },
);

pageTest(
  "changing the method or the data set during a run takes effect, and leaks no worker",
  "#data=swiss-roll&data.size=20000",
  async (page) => {
    await page.getByRole("combobox", { name: "Method" }).selectOption("tsne");
    await page.locator("#timeline output").waitFor();
    await selectOption(page, "Method", "pca");
    assert.match(await getAxisTitles(page), /PC1/);
    await page.getByRole("button", { name: "Compare methods" }).click();
    await page.locator(".tile .scatter").first().waitFor();
    await selectOption(page, "Data set", "iris");
    assert.match(await getAxisTitles(page), /92.5 %/);
    await assertWorkerCount(page, 1);
  },
);

pageTest("row ranges in a link are clamped to the table without being expanded", "", async (page) => {
  const ranges = Array.from({ length: 300 }, (_, index) => `${101 + index}-999999999`).join();
  // Expanding these ranges would take 3e11 steps.
  await navigateToHash(page, "#data=iris&select=1-9999999");
  assert.match(await page.locator("#selection").innerText(), /150 rows selected/);
  await navigateToHash(page, `#data=iris&exclude=${ranges}&select=2,${ranges}&focus=2000000000`);
  await clickButton(page, "Exclude");
  await waitForHash(page, /exclude=2,101-150&/);
});
