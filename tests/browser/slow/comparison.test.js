// The comparison of several methods is in slow/method-comparison.test.js.
import assert from "node:assert/strict";
import { hoverPoint } from "../support/actions.js";
import { createPageTest } from "../support/harness.js";

const pageTest = createPageTest();

pageTest(
  "a parameter sweep shows six tiles with linked hover",
  "#data=moons&method=kpca&compare=gamma",
  async (page) => {
    assert.equal(await page.locator(".tile .scatter").count(), 6);
    assert.equal(new Set(await page.locator(".tile figcaption").allInnerTexts()).size, 6);
    await hoverPoint(page, ".tile .scatter");
    assert.equal(await page.locator(".tile .hovered").count(), 6);
  },
);
