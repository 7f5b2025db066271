// The tooltips of new rows, and when a tooltip closes.
import assert from "node:assert/strict";
import { assertAllClose } from "../../support/numbers.js";
import { addCompanionFile, hoverPoint, navigateToHash, pressKey } from "../support/actions.js";
import { exportTable, parseCoordinates } from "../support/exported-tables.js";
import { createPageTest, REDUCED_MOTION, waitUntilIdle } from "../support/harness.js";

const pageTest = createPageTest();
const PHONE = { ...REDUCED_MOTION, viewport: { width: 390, height: 600 }, hasTouch: true, isMobile: true };
const NEW_FLOWERS = [
  "flower,species,sepal length,sepal width,petal length,petal width",
  "Ann,setosa,5.1,3.5,1.4,0.2",
  "<b>Bea</b>,hybrid,5.5,3.9,3.1,0.9",
].join("\n");

const getPlot = (page) => page.locator("#projection .scatter");
const waitForTooltip = (page, state) => page.locator("#tooltip").waitFor({ state, timeout: 10_000 });

/** Steps to a point with `key`, and returns its position in client pixels. */
async function stepToPoint(page, key) {
  await getPlot(page).scrollIntoViewIfNeeded();
  await getPlot(page).press(key);
  await waitForTooltip(page, "visible");
  const { x, y, width, height } = await page.locator("#projection .hovered").boundingBox();
  return [x + width / 2, y + height / 2];
}

pageTest("a new row's tooltip has its name, its label and its exported coordinates", "", async (page) => {
  await addCompanionFile(page, "Project new rows", "new.csv", NEW_FLOWERS);
  const position = await stepToPoint(page, "p");
  const keyboardText = await page.locator("#tooltip").innerText();
  assert.match(keyboardText, /^<b>Bea<\/b>\s+New row, not fitted\s+species\s+hybrid/);
  await pressKey(page, "Escape");
  await waitForTooltip(page, "hidden");

  await page.mouse.click(...position);
  await waitUntilIdle(page);
  assert.equal(await page.locator("#tooltip").innerText(), keyboardText);
  assert.equal(await page.locator("#selection .selected").count(), 0);
  const values = (await page.locator("#tooltip dd").allInnerTexts()).map((text) => Number(text.replace("−", "-")));

  const rows = await exportTable(page, "Coordinates");
  assert.deepEqual(rows.at(-1).slice(0, 4), ["2", "<b>Bea</b>", "hybrid", "new"]);
  const coordinates = parseCoordinates(rows);
  assertAllClose(values.slice(-2), coordinates.at(-1), 0.01);
  // Ann has the measurements of the first iris.
  assertAllClose(coordinates.at(-2), coordinates[0], 1e-12);
});

pageTest(
  "a keyboard tooltip closes when its point moves or is excluded, and stepping resumes there",
  "#data=iris&method=pca",
  async (page) => {
    const changes = [
      () => pressKey(page, "ArrowDown"),
      () => pressKey(page, "-"),
      () => page.setViewportSize({ width: 1000, height: 700 }),
      () => navigateToHash(page, "data=iris&method=pca&exclude=4"),
    ];
    for (const [index, applyChange] of changes.entries()) {
      await stepToPoint(page, "n");
      assert.match(await page.locator("#tooltip").innerText(), new RegExp(`^Row ${index + 1}\\b`));
      await applyChange();
      await waitForTooltip(page, "hidden");
      await waitUntilIdle(page);
    }
    await stepToPoint(page, "n");
    await navigateToHash(page, "data=iris&method=lda&exclude=4");
    await waitForTooltip(page, "hidden");
  },
  REDUCED_MOTION,
);

pageTest(
  "a tapped tooltip stays until the page scrolls or the user taps elsewhere",
  "",
  async (page) => {
    const changes = [() => page.locator("#status .summary strong").tap(), () => page.evaluate(() => scrollBy(0, 60))];
    for (const applyChange of changes) {
      const position = await stepToPoint(page, "n");
      await getPlot(page).blur();
      await waitForTooltip(page, "hidden");
      await page.touchscreen.tap(...position);
      await waitUntilIdle(page);
      await page.evaluate(async () => {
        for (let frameCount = 0; frameCount < 10; frameCount++) await new Promise(requestAnimationFrame);
      });
      assert.ok(await page.locator("#tooltip").isVisible());
      await applyChange();
      await waitForTooltip(page, "hidden");
    }
  },
  PHONE,
);

pageTest(
  "Escape in one plot closes the tooltip of the other, so that N starts at the first row",
  "#data=spiral",
  async (page) => {
    const plot = page.locator("#projection .scatter");
    await plot.focus();
    await hoverPoint(page, "#input .scatter");
    assert.ok(await page.locator("#tooltip").isVisible());
    await plot.press("Escape");
    assert.equal(await page.locator("#tooltip").isVisible(), false);
    await plot.press("n");
    assert.equal(await page.locator("#tooltip strong").innerText(), "Row 1");
  },
);
