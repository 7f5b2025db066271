import assert from "node:assert/strict";
import { methods } from "../../package/harness.js";
import { generateLines } from "../../support/csv.js";
import {
  clickButton,
  clickTab,
  dragThroughPixels,
  excludeRowsByName,
  navigateToHash,
  pressKey,
  selectOption,
  uploadFile,
} from "../support/actions.js";
import { createPageTest, REDUCED_MOTION, waitUntilIdle, withNewPage } from "../support/harness.js";
import { getHash, waitForHash } from "../support/queries.js";

const pageTest = createPageTest();

const LECTERN = { ...REDUCED_MOTION, viewport: { width: 1366, height: 657 } };
const PHONE = { ...REDUCED_MOTION, viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };
const DESKTOP_SIZES = [LECTERN.viewport, { width: 1440, height: 900 }, { width: 1920, height: 1080 }];

const formatSample = (row) => {
  const values = [3, 5, 7, 11, 13].map((period) => ((row * 17) % period) + row / 50);
  return `sample ${row},${row === 4 ? "" : values[0]},${values.slice(1)},1.5,${"ab"[row % 2]}`;
};
/** Its title, its missing value and its constant column each give a note. */
const NOTED_CSV = `Field season\nname,p,q,r,s,t,constant,site\n${generateLines(40, formatSample)}`;

const getPlotBox = (page, space) => page.locator(`#${space} .scatter`).boundingBox();

/** Returns whether the element is entirely in the window, and covered at neither end. */
const isInView = (locator) =>
  locator.evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint((left + right) / 2, y)));
  });

pageTest(
  "the projection of a wide table takes at least 35 % of the window",
  "",
  async (page) => {
    async function assertProjectionFraction(name) {
      for (const size of DESKTOP_SIZES) {
        await page.setViewportSize(size);
        await page.evaluate(() => new Promise(requestAnimationFrame));
        const { width, height } = await getPlotBox(page, "projection");
        const fraction = (width * height) / (size.width * size.height);
        assert.ok(fraction >= 0.35, `${name} at ${size.width}: ${fraction}`);
        assert.equal(await getPlotBox(page, "input"), null);
      }
    }
    await assertProjectionFraction("iris");
    await navigateToHash(page, "#data=digits&method=umap");
    await assertProjectionFraction("digits");
    await uploadFile(page, "samples.csv", NOTED_CSV);
    await assertProjectionFraction("an upload");
  },
  LECTERN,
);

pageTest(
  "the input, a maximized plot and the diagnostics' size are each one action, and are in the link",
  "",
  async (page) => {
    const getBoxes = (target) =>
      Promise.all(["#input", "#projection", "#diagnostics"].map((selector) => target.locator(selector).boundingBox()));
    async function assertLinkReproducesLayout(pattern) {
      const hash = await waitForHash(page, pattern);
      const expected = await getBoxes(page);
      await withNewPage(page, hash, async (other) => assert.deepEqual(await getBoxes(other), expected), LECTERN);
    }

    const splitter = await page.locator("#splitter").boundingBox();
    const { width: initialWidth } = await getPlotBox(page, "projection");
    const start = [splitter.x + splitter.width / 2, 300];
    await dragThroughPixels(page, [start, [start[0] - 200, 300]], 5);
    const { width: draggedWidth } = await getPlotBox(page, "projection");
    assert.ok(Math.abs(initialWidth - 200 - draggedWidth) < 12, `${initialWidth} to ${draggedWidth}`);
    await page.locator("#splitter").press("ArrowRight");
    assert.ok((await getPlotBox(page, "projection")).width > draggedWidth);
    await assertLinkReproducesLayout(/diagnostics=4\d/);

    await clickButton(page, "Hide the diagnostics");
    assert.equal(await page.locator(".cards").isVisible(), false);
    await clickButton(page, "Input");
    await assertLinkReproducesLayout(/plots=both&diagnostics=0/);

    await clickButton(page, "Maximise Input space");
    const { width, height } = await page.locator("#input").boundingBox();
    assert.ok(width * height > 0.85 * 1366 * 657);
    await assertLinkReproducesLayout(/maximise=input/);
    await pressKey(page, "Escape");
    await clickTab(page, "Quality");
    assert.match(getHash(page), /plots=both&diagnostics=4\d/);
    assert.ok(await page.locator(".cards .card").first().isVisible());
  },
  LECTERN,
);

pageTest(
  "the spiral's two plots are side by side and large on a short window",
  "#data=spiral&method=kpca",
  async (page) => {
    const input = await getPlotBox(page, "input");
    const projection = await getPlotBox(page, "projection");
    assert.ok(input.x + input.width < projection.x);
    for (const { width, height } of [input, projection]) assert.ok(Math.min(width, height) > 400);
  },
  LECTERN,
);

pageTest(
  "no method's main controls need scrolling at 1366x657",
  "#data=swiss-roll&data.size=200",
  async (page) => {
    async function assertControlsInView(dataName) {
      for (const { id } of methods()) {
        await selectOption(page, "Method", id);
        const bottom = await page
          .locator("#sidebar section:last-child > :is(.control, select)")
          .evaluateAll((controls) => Math.max(...controls.map((control) => control.getBoundingClientRect().bottom)));
        assert.ok(bottom <= 657, `${id} on ${dataName} ends at ${bottom}`);
      }
    }
    await assertControlsInView("the swiss roll");
    await uploadFile(page, "samples.csv", NOTED_CSV);
    await assertControlsInView("an upload");
  },
  LECTERN,
);

pageTest(
  "notes fold into one line, choices have their own color, and neither moves the plot",
  "",
  async (page) => {
    await uploadFile(page, "samples.csv", NOTED_CSV);
    const expectedBox = await getPlotBox(page, "projection");
    await excludeRowsByName(page, "sample 39");
    assert.deepEqual(await getPlotBox(page, "projection"), expectedBox);

    const getColor = (text) =>
      page.locator(".note", { hasText: text }).evaluate((note) => getComputedStyle(note).backgroundColor);
    assert.equal(await getColor("Filled"), await getColor("no variation"));
    assert.notEqual(await getColor("Filled"), await getColor("Excluded 1 row"));

    await page.setViewportSize({ width: 900, height: 657 });
    await clickButton(page, "4 notes");
    for (const note of await page.locator("#status .note").all()) assert.ok(await isInView(note));
    await pressKey(page, "Escape");
    assert.equal(await page.locator(".notes.expanded").count(), 0);
  },
  LECTERN,
);

pageTest(
  "a warning or an error on a built-in set does not move the plot",
  "#data=wine",
  async (page) => {
    const expectedBox = await getPlotBox(page, "projection");
    await navigateToHash(page, "#data=wine&exclude=1&nothing=1");
    assert.ok(await page.getByRole("alert").isVisible());
    assert.ok(await isInView(page.locator("#status .note")));
    assert.deepEqual(await getPlotBox(page, "projection"), expectedBox);
  },
  LECTERN,
);

pageTest(
  "on a phone, each slider is in view together with the plot",
  "#data=spiral&method=kpca",
  async (page) => {
    async function assertSlidersInView() {
      const sliders = await page.locator("#sidebar [type=range]:visible").all();
      assert.ok(sliders.length > 0);
      for (const slider of sliders) {
        await slider.evaluate((element) => element.scrollIntoView({ block: "center" }));
        assert.ok(await isInView(slider));
        assert.ok(await isInView(page.locator("#projection .scatter")));
      }
    }
    await clickButton(page, "Settings");
    await assertSlidersInView();
    await clickButton(page, "Hide settings");
    await navigateToHash(page, "#lesson=kernel&step=5");
    await assertSlidersInView();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  },
  PHONE,
);

pageTest(
  "Help opens offline at the gestures, and its links scroll without changing the address",
  "",
  async (page) => {
    const hash = await waitForHash(page, /iris/);
    await clickButton(page, "Help");
    assert.ok(await isInView(page.locator("#help th", { hasText: "Touch" })));
    const brokenLinks = await page
      .locator("#help a")
      .evaluateAll((links) => links.map(({ hash }) => hash).filter((id) => !document.getElementById(id.slice(1))));
    assert.deepEqual(brokenLinks, []);
    await page.locator("#help nav").getByRole("link", { name: "Methods" }).click();
    await waitUntilIdle(page);
    assert.ok(await isInView(page.locator("#manual-methods h1")));
    assert.equal(getHash(page), hash);
  },
  { ...LECTERN, offline: true },
);
