import assert from "node:assert/strict";
import { createPageTest, REDUCED_MOTION, waitUntilIdle } from "../support/harness.js";

const pageTest = createPageTest();

pageTest(
  "Tab focuses every control, and keys step through a plot's points",
  "#data=parabola&method=oja",
  async (page) => {
    const controlCount = await page.evaluate(() => {
      const controls = document.querySelectorAll("button:enabled, select, input:enabled, summary, .panel > .scatter");
      window.unfocusedControls = new Set([...controls].filter((control) => control.checkVisibility()));
      addEventListener("focusin", ({ target }) => window.unfocusedControls.delete(target));
      return window.unfocusedControls.size;
    });
    for (let pressCount = 0; pressCount < controlCount + 3; pressCount++) await page.keyboard.press("Tab");
    assert.deepEqual(await page.evaluate(() => [...window.unfocusedControls].map((control) => control.outerHTML)), []);

    for (const key of ["n", "n", "n", "p", "Enter"]) await page.locator("#input .scatter").press(key);
    await waitUntilIdle(page);
    assert.match(await page.getByRole("tooltip").innerText(), /^Row 2\b/);
    assert.match(await page.locator("#selection").innerText(), /1 row selected/);
  },
  REDUCED_MOTION,
);
