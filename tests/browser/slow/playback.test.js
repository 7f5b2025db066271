// The timeline of iterative methods.
import assert from "node:assert/strict";
import { clickButton, seekToStep, selectOption } from "../support/actions.js";
import { createPageTest, REDUCED_MOTION, waitUntilIdle } from "../support/harness.js";
import { getCaption, getStepLabel } from "../support/queries.js";

const pageTest = createPageTest();

pageTest("the timeline plays, pauses, steps, seeks, restarts and skips to the end", "#data=cloud", async (page) => {
  const getStep = async () => Number((await getStepLabel(page)).replace("Step ", ""));
  await page.getByRole("combobox", { name: "Method" }).selectOption("oja");
  await page.locator("#timeline output", { hasText: /Step ([3-9]|\d\d)$/ }).waitFor();
  assert.equal(await page.locator("main").getAttribute("aria-busy"), "true");
  await clickButton(page, "Pause");
  const pausedStep = await getStep();
  await clickButton(page, "One step");
  assert.equal(await getStep(), pausedStep + 1);

  await seekToStep(page, 2);
  const captionAtStep2 = await getCaption(page, "angle");
  await clickButton(page, "Residuals");
  assert.equal(await getStep(), 2);
  await clickButton(page, "Skip to the end");
  assert.match(await getCaption(page, "angle"), /Now 0\.\d° from the first component/);
  await seekToStep(page, 2);
  assert.equal(await getCaption(page, "angle"), captionAtStep2);

  await selectOption(page, "Speed", "4");
  await clickButton(page, "Play");
  assert.equal(await getStep(), 200);
  await selectOption(page, "Speed", "0.25");
  await page.getByRole("button", { name: "Restart" }).click();
  await page.locator("#timeline output", { hasText: /Step \d$/ }).waitFor();
  await selectOption(page, "Method", "pca");
  assert.equal(await page.locator("#timeline button").count(), 0);
});

pageTest(
  "selecting points leaves a finished run at its last step",
  "#data=iris&method=oja",
  async (page) => {
    await page.getByRole("slider", { name: "Timeline" }).fill("3");
    await page.getByRole("slider", { name: "Learning rate slider" }).fill("150");
    await waitUntilIdle(page);
    await clickButton(page, "setosa");
    assert.equal(await getStepLabel(page), "Step 200");
  },
  REDUCED_MOTION,
);
