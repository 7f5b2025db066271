// Ranked loadings, the loadings table, the correlation circle's picker, the scree plot and the pairs plot.
import assert from "node:assert/strict";
import { clickButton, clickTab, hoverPoint, navigateToHash, pressKey, uploadFile } from "../support/actions.js";
import { createPageTest, REDUCED_MOTION, require, waitUntilIdle } from "../support/harness.js";
import { getAxisTitles, getCaption, waitForHash } from "../support/queries.js";

const pageTest = createPageTest();
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const getTexts = (page, selector) => page.locator(selector).allTextContents();

pageTest(
  "loadings are ranked, and an enlarged card lists more",
  "#data=wine&scaling=none",
  async (page) => {
    const getNames = () => getTexts(page, '[data-id="loadings"] .ranking:first-child span[title]');
    const names = await getNames();
    assert.deepEqual(names.slice(0, 2), ["proline", "magnesium"]);
    assert.deepEqual(await getTexts(page, ".weights > p"), [`Top ${names.length} of 13, by magnitude`]);
    await clickButton(page, "Enlarge Loadings");
    await page.locator(".weights > p").waitFor({ state: "detached" });
    assert.equal((await getNames()).length, 13);
  },
  { viewport: { width: 1366, height: 657 } },
);

pageTest(
  "the loadings table sorts, searches and scrolls 20,000 variables by keyboard",
  "#data=iris&method=svd",
  async (page) => {
    // Gene j is j times one pattern, so its loading on PC1 grows with j, and its sign alternates.
    const genes = Array.from({ length: 20_000 }, (_, index) => index + 1);
    const lines = [1, 2, 4, 7, 11, 16].map((level, row) =>
      genes.map((gene) => (gene % 2 === 0 ? 1 : -1) * gene * level + ((gene * row * row) % 7) / 100),
    );
    await uploadFile(page, "genes.csv", [genes.map((gene) => `g${gene}`), ...lines].join("\n"));
    await clickTab(page, "Loadings");
    const getNames = () => getTexts(page, ".number-table tbody th");
    assert.deepEqual((await getNames()).slice(0, 2), ["g20000", "g19999"]);
    assert.ok((await getNames()).length < 60);
    await page.getByRole("checkbox", { name: "By magnitude" }).press("Space");
    assert.deepEqual((await getNames()).slice(0, 2), ["g20000", "g19998"]);
    await page.getByRole("button", { name: /^SV1/ }).press("Enter");
    assert.deepEqual((await getNames()).slice(0, 2), ["g19999", "g19997"]);
    await page.getByRole("region", { name: "Variables by components" }).press("End");
    await page.getByRole("rowheader", { name: "g20000" }).waitFor();
    await page.getByRole("searchbox", { name: "Find a variable" }).fill("G12345");
    assert.deepEqual(await getNames(), ["g12345"]);
    assert.equal(await page.locator('.number-table [role="status"]').textContent(), "1 of 20,000 variables");
    await clickButton(page, "Export");
    assert.ok(!(await getTexts(page, "#export option")).includes("Loadings table"));
  },
);

pageTest("picked variables reach the circle and the link", "#data=digits&section=Correlations", async (page) => {
  const getLabels = () => page.locator(".circle-labels text > title").allTextContents();
  await clickButton(page, "Variables…");
  await clickButton(page, "Clear", ".feature-picker");
  await page.getByRole("searchbox", { name: "Find a variable" }).fill("pixel 3,");
  for (const name of ["pixel 3,2", "pixel 3,5"]) await page.getByRole("checkbox", { name }).check();
  await waitUntilIdle(page);
  assert.deepEqual((await getLabels()).map((text) => text.split("\n")[0]).sort(), ["pixel 3,2", "pixel 3,5"]);
  await waitForHash(page, /circle=/);
  await clickButton(page, "The strongest");
  assert.match(await getCaption(page, "correlations"), /12 of \d+ columns, the strongest/);
});

pageTest("the scree plot gives eigenvalues on hover and by keyboard", "#data=iris", async (page) => {
  assert.match((await getTexts(page, ".eigenvalues text")).join(), /0\.243.*4\.23/);
  await page.locator(".targets rect").nth(2).hover();
  assert.match(await page.locator(".readout").innerText(), /Eigenvalue 3: 0\.0782\s+Explained: 1\.7 %/);
  await navigateToHash(page, "#data=digits&rank=40");
  assert.equal(await page.locator(".targets rect").count(), 41);
  const slider = page.getByRole("slider", { name: "Scree plot" });
  await slider.focus();
  await pressKey(page, "ArrowLeft");
  await pressKey(page, "ArrowLeft");
  assert.match(await slider.getAttribute("aria-valuetext"), /^Eigenvalue 38: /);
});

pageTest(
  "a swipe over the scree plot scrolls, and a tap sets m",
  "#data=wine",
  async (page) => {
    const bar = page.locator(".targets rect").nth(5);
    await bar.evaluate((element) => element.scrollIntoView({ block: "center" }));
    const { x, y, width, height } = await bar.boundingBox();
    const session = await page.context().newCDPSession(page);
    const touch = (type, offsetY) =>
      session.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: type === "touchEnd" ? [] : [{ x: x + width / 2, y: y + height / 2 + offsetY }],
      });
    await touch("touchStart", 0);
    // The repeated last position ends the swipe without a fling.
    for (const offsetY of [20, 40, 60, 60]) await touch("touchMove", offsetY);
    await touch("touchEnd");
    await waitUntilIdle(page);
    assert.ok((await bar.boundingBox()).y > y + 20);
    assert.match(await getCaption(page, "scree"), /^2 components/);
    await bar.tap();
    await page.locator("figcaption", { hasText: /^6 components/ }).waitFor();
  },
  PHONE,
);

pageTest("the pairs plot links hover, and a click plots a pair", "#data=iris&section=Pairs+plot", async (page) => {
  await hoverPoint(page, ".pairs .scatter");
  assert.equal(await page.locator(".pairs .hovered").count(), 6);
  assert.equal(await page.locator("#projection .hovered").count(), 1);
  await clickButton(page, "Plot PC4 (0.5 %) against PC2 (5.3 %)");
  assert.match(await getAxisTitles(page), /PC2.*PC4/);
  assert.match(await page.locator('.pairs [aria-pressed="true"]').getAttribute("aria-label"), /PC4.*PC2/);
});

pageTest(
  "plotting a pair keeps a 3D embedding",
  "#data=iris&method=tsne&dims=3&section=Pairs+plot",
  async (page) => {
    await page.locator(".pairs button").first().click();
    await waitUntilIdle(page);
    assert.match(await waitForHash(page, /axes=1,2/), /dims=3/);
    assert.equal(await page.locator(".pairs button").count(), 3);
  },
  REDUCED_MOTION,
);

pageTest("the table, the pairs plot and the picker pass axe", "", async (page) => {
  await page.evaluate(require("axe-core").source);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    for (const section of ["Loadings", "Pairs+plot", "Correlations"]) {
      await navigateToHash(page, `#data=digits&section=${section}`);
      if (section === "Correlations") await clickButton(page, "Variables…");
      const { violations } = await page.evaluate(() => axe.run("#diagnostics", { preload: false }));
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      assert.deepEqual(
        serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
        section,
      );
    }
  }
});
