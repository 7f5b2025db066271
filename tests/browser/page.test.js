// The built page: its default view, its content security policy, its size and its responsive layout.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { clickButton } from "./support/actions.js";
import { createPageTest, discardExpectedErrors, PAGE_PATH } from "./support/harness.js";
import { getAxisTitles, getHash } from "./support/queries.js";

const pageTest = createPageTest();

pageTest("the page opens with PCA on iris by default", "", async (page) => {
  assert.equal(await getAxisTitles(page), "Projection: PC1 (92.5 %), PC2 (5.3 %)");
  assert.deepEqual(await page.locator(".card h3").allTextContents(), ["Scree plot", "Loadings"]);
  assert.deepEqual(await page.locator("#legend .group").allInnerTexts(), ["setosa", "versicolor", "virginica"]);
  assert.equal(getHash(page), "#data=iris&method=pca&v=2");
});

pageTest("the content security policy blocks every request", "", async (page) => {
  const violatedDirective = await page.evaluate(() => {
    const violation = new Promise((resolve) => addEventListener("securitypolicyviolation", resolve));
    fetch("data:text/plain,probe").catch(() => {});
    return violation.then((event) => event.effectiveDirective);
  });
  assert.equal(violatedDirective, "connect-src");
  assert.match(await page.locator("meta[http-equiv]").getAttribute("content"), /^default-src 'none'/);
  discardExpectedErrors(page, "data:text/plain,probe");
});

pageTest("the page is under 2.2 MB gzipped, and contains its libraries' licenses", "", async (page) => {
  const gzippedSize = gzipSync(readFileSync(PAGE_PATH)).length;
  assert.ok(gzippedSize < 2.2e6, `${gzippedSize} bytes`);
  const licenses = await page.locator("#licences").evaluate(({ content }) => content.textContent);
  for (const name of ["faer", "nalgebra", "@observablehq/plot", "temml", "SIL OPEN FONT LICENSE"]) {
    assert.ok(licenses.includes(name), name);
  }
});

for (const viewport of [
  { width: 1024, height: 768 },
  { width: 390, height: 800 },
]) {
  pageTest(
    `the layout does not overflow a viewport ${viewport.width} px wide`,
    "",
    async (page) => {
      for (const selector of ["html", "main"]) {
        assert.equal(await page.locator(selector).evaluate((element) => element.scrollWidth - element.clientWidth), 0);
      }
      if (viewport.width > 1000) {
        assert.ok(await page.locator("main").evaluate((main) => main.scrollHeight <= main.clientHeight));
      }
      assert.ok((await page.locator("#projection .scatter").boundingBox()).height > 240);
    },
    { viewport },
  );
}

pageTest(
  "a phone shows both menus and the projection without scrolling, and the settings on request",
  "",
  async (page) => {
    const box = await page.locator("#projection").boundingBox();
    assert.equal(await page.locator("#sidebar select:visible").count(), 2);
    assert.ok(box.y + box.height < 844 && box.x + box.width <= 390, JSON.stringify(box));
    assert.equal(await page.locator("#sidebar .control:visible").count(), 0);
    await clickButton(page, "Settings");
    await clickButton(page, "Standard");
    assert.match(await getAxisTitles(page), /73.0 %/);
  },
  { viewport: { width: 390, height: 844 }, hasTouch: true },
);
