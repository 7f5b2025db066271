// The Style panel and the legend.
import assert from "node:assert/strict";
import { generateLines } from "../../support/csv.js";
import { range } from "../../support/numbers.js";
import {
  clickButton,
  clickTab,
  downloadFile,
  exportFile,
  pressKey,
  reloadPage,
  selectOption,
  setNumber,
  uploadFile,
} from "../support/actions.js";
import { createPageTest, REDUCED_MOTION, require, waitUntilIdle, withNewPage } from "../support/harness.js";
import { captureScreenshot } from "../support/queries.js";
import { inspectSvg } from "../support/svg-inspector.js";

const pageTest = createPageTest();

const openStylePanel = (page) => clickButton(page, "Style", "#projection");

/** Returns "label count" for each entry of the legend. */
const listLegendEntries = (page, selector = ".group") =>
  page
    .locator(`#legend ${selector}`)
    .evaluateAll((entries) => entries.map((entry) => `${entry.textContent} ${entry.dataset.count}`));

const exportAndInspectSvg = async (page) => inspectSvg(page, await exportFile(page, "Figure", "Save SVG"));

pageTest(
  "the legend counts plotted rows, and Shift-click adds and removes groups",
  "#data=iris&exclude=1-4",
  async (page) => {
    assert.deepEqual(await listLegendEntries(page), ["setosa 46", "versicolor 50", "virginica 50"]);
    const clickGroup = async (name, modifiers = []) => {
      await page.locator("#legend").getByRole("button", { name }).click({ modifiers });
      return listLegendEntries(page, '[aria-pressed="true"]');
    };
    assert.deepEqual(await clickGroup("versicolor"), ["versicolor 50"]);
    assert.deepEqual(await clickGroup("virginica", ["Shift"]), ["versicolor 50", "virginica 50"]);
    assert.match(await page.locator("#selection .selected").innerText(), /^100 /);
    assert.deepEqual(await clickGroup("versicolor", ["Shift"]), ["virginica 50"]);
    assert.deepEqual(await clickGroup("setosa"), ["setosa 46"]);
    assert.deepEqual(await clickGroup("setosa"), []);
  },
);

pageTest(
  "group styles are edited by keyboard, survive other choices, reach the histograms and the link, and can be reset",
  "#data=iris",
  async (page) => {
    await openStylePanel(page);
    await page.getByLabel("Name of setosa").clear();
    await page.keyboard.type("I. setosa");
    await page.getByLabel("Colour of setosa").fill("#aa0033");
    await page.getByRole("button", { name: "Move I. setosa down" }).focus();
    for (let pressCount = 0; pressCount < 3; pressCount++) await pressKey(page, "Enter");
    const expectedEntries = ["versicolor 50", "virginica 50", "I. setosa 50"];
    assert.deepEqual(await listLegendEntries(page), expectedEntries);

    await clickButton(page, "Reset", "#style");
    assert.deepEqual(await listLegendEntries(page), ["setosa 50", "versicolor 50", "virginica 50"]);
    await clickButton(page, "Undo reset", "#style");
    await pressKey(page, "Escape");
    assert.equal(await page.evaluate(() => document.activeElement.textContent), "Style");

    await selectOption(page, "Colour", "petal length");
    await selectOption(page, "Method", "lda");
    await clickTab(page, "Classes");
    const histogramKey = page.locator('[data-id="classes-x"] .key');
    const assertHistogramStyled = async () => {
      assert.match(await histogramKey.innerText(), /versicolor\s+virginica\s+I\. setosa/);
      assert.match(await histogramKey.locator(".swatch").last().getAttribute("style"), /#aa0033/);
    };
    await assertHistogramStyled();
    await selectOption(page, "Colour", "species");
    await assertHistogramStyled();
    await withNewPage(page, page.url(), async (otherPage) => {
      assert.deepEqual(await listLegendEntries(otherPage), expectedEntries);
    });
  },
);

for (const painter of ["webgl", "pixels"]) {
  pageTest(
    `each control redraws the plot with the ${painter} renderer`,
    `?painter=${painter}#data=iris`,
    async (page) => {
      await openStylePanel(page);
      const edits = [
        () => page.getByLabel("Point size").fill("2"),
        () => page.getByLabel("Opacity").fill("0.3"),
        () => page.getByLabel("Colour of setosa").fill("#aa0033"),
        () => clickButton(page, "Ordered"),
        () => page.getByLabel("Title").fill("Iris"),
        () => page.getByRole("checkbox", { name: "Grid" }).uncheck(),
        () => page.getByLabel("Group names").check(),
      ];
      let previousPixels = await captureScreenshot(page, "#projection");
      for (const applyEdit of edits) {
        await applyEdit();
        await waitUntilIdle(page);
        const pixels = await captureScreenshot(page, "#projection");
        assert.ok(pixels !== previousPixels, `${applyEdit}`);
        previousPixels = pixels;
      }
      assert.equal(await page.locator("#projection [data-painter]").getAttribute("data-painter"), painter);
    },
  );
}

pageTest(
  "an upload's style stays out of the address, and is restored by a reload",
  "",
  async (page) => {
    const levels = ["__proto__", '"a,b.<c>"', "constructor"];
    const lines = generateLines(
      30,
      (row) => `${Math.sin(row)},${Math.cos(3 * row)},${levels[row % 3]},${row % 5 && 10 ** (row % 5)}`,
    );
    await uploadFile(page, "wards.csv", `x,y,ward,dose\n${lines}`);
    await selectOption(page, "Colour", "ward");
    await openStylePanel(page);
    await page.getByLabel("Title").fill("Trial");
    await page.getByLabel("Name of __proto__").fill("<b>Oncology");
    await page.locator("#style").getByRole("combobox", { name: "Colour" }).selectOption("dose");
    await page.getByLabel("Log scale").check();
    await pressKey(page, "Escape");
    assert.deepEqual(await listLegendEntries(page), ["zero or less 6"]);
    assert.match(
      (await exportAndInspectSvg(page)).texts.join("|"),
      /^Trial\|.*dose\|10\|316\|10,000\|log scale\|zero or less \(6\)/,
    );
    assert.doesNotMatch(page.url(), /Trial|ward|dose|proto|Oncology/);

    await reloadPage(page);
    assert.match(await page.locator("#legend").innerText(), /log scale/);
    await selectOption(page, "Colour", "ward");
    assert.deepEqual((await listLegendEntries(page)).sort(), ["<b>Oncology 10", "a,b.<c> 10", "constructor 10"]);
  },
  REDUCED_MOTION,
);

pageTest("a figure's legend holds 30 long names in full at any size", "", async (page) => {
  const names = range(30).map((index) => `Triple-negative carcinoma ${"ABCDEFGHIJ".repeat(index % 6)}_cohort_${index}`);
  const lines = generateLines(90, (row) => `${Math.sin(row)},${Math.cos(3 * row)},${names[row % 30]}`);
  await uploadFile(page, "cohorts.csv", `x,y,cohort\n${lines}`);
  await clickButton(page, "Export");
  for (const [widthMm, heightMm] of [
    [50, 50],
    [85, 60],
    [160, 120],
    [400, 300],
  ]) {
    await setNumber(page, "Width, mm", widthMm);
    await setNumber(page, "Height, mm", heightMm);
    const figure = await inspectSvg(page, await downloadFile(page, "Save SVG"));
    assert.partialDeepStrictEqual(figure, { width: `${widthMm}mm`, clippedTextCount: 0, overlappingTextCount: 0 });
    assert.equal(figure.points.length, 90);
    assert.equal(figure.height === `${heightMm}mm`, widthMm === 400);
    const text = figure.texts.join("").replaceAll(" ", "");
    for (const name of names) assert.ok(text.includes(`${name.replaceAll(" ", "")}(3)`), `${name} at ${widthMm} mm`);
  }
});

for (const viewport of [
  { width: 1366, height: 657 },
  { width: 390, height: 844 },
]) {
  pageTest(
    `the panel passes axe and leaves the plot in view at ${viewport.width} px`,
    "#data=iris",
    async (page) => {
      await openStylePanel(page);
      const panel = await page.locator("#style").boundingBox();
      const plot = await page.locator("#projection .scatter").boundingBox();
      assert.ok(plot.y >= 0 && (plot.x >= panel.x + panel.width || plot.y + plot.height <= panel.y));
      await page.evaluate(require("axe-core").source);
      const { violations } = await page.evaluate(() => axe.run("#style, #legend"));
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
    },
    { viewport },
  );
}
