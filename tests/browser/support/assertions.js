// Assertions on the page that several test files share.
import assert from "node:assert/strict";
import { captureScreenshot } from "./queries.js";

/** `expected` is a result of `captureScreenshot`. `assert.equal` would print both images on a failure. */
export async function assertScreenshot(page, panelSelector, expected) {
  const actual = await captureScreenshot(page, panelSelector);
  assert.ok(actual === expected, `the screenshot of ${panelSelector} differs`);
}

/** Allows 5 s for terminated workers to disappear. */
export async function assertWorkerCount(page, expectedCount) {
  for (let attempt = 0; attempt < 100 && page.workers().length !== expectedCount; attempt++) {
    await page.waitForTimeout(50);
  }
  assert.equal(page.workers().length, expectedCount);
}
